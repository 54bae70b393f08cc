//! A change to several documents is found whole or not at all, whatever interrupts it and whoever looks.

use std::sync::Arc;

use serde_json::json;

use crate::campaign::tests::browser::settle;
use crate::campaign::tests::{Browser, Session};
use crate::campaign::{Campaign, Library, MemoryShelf, SaveFault, Shelf};
use crate::dice::Random;
use crate::exchange::backup::{self, RestoreAction};
use crate::exchange::spreadsheet::{self, Answers, ImportPlan};
use crate::fight::TableAction;
use crate::rules::{Ruleset, SystemId};
use crate::schema::{Sheet, SortedSet};

const RULEBOOK: &str = "Rulebook: Brawl\nSheet:\nMax HP = 30\nMight = 1\nAttack:\nDamage = attacker's Might";

/// The campaigns before a change and after it.
struct Case {
    name: &'static str,
    old: Vec<Arc<Campaign>>,
    new: Vec<Arc<Campaign>>,
}

fn add_a_played_fight(campaign: &mut Campaign, random: &mut Random) {
    let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
    campaign.start_fight(&id, random).unwrap();
    for _ in 0..30 {
        campaign.play(&id, |fight| fight.act(TableAction::Pass, "", random)).unwrap();
    }
}

fn brawl() -> Campaign {
    let random = &mut Random::seeded(3);
    let mut campaign = Campaign::new(Ruleset::from_text(RULEBOOK).unwrap(), "Brawl", random);
    for might in 2..6 {
        let sheet = json!({"name": format!("Brawler {might}"), "player": might == 2, "might": might});
        campaign.add_sheet(Sheet::from(&sheet), random).unwrap();
    }
    add_a_played_fight(&mut campaign, random);
    campaign
}

impl Case {
    fn of(name: &'static str, change: impl FnOnce(&mut Library, &mut Random)) -> Case {
        let mut library = Library::default();
        library.put(brawl());
        library.put(Campaign::new(SystemId::D10, "Another", &mut Random::seeded(4)));
        let old = library.campaigns.clone();
        change(&mut library, &mut Random::seeded(5));
        Case { name, old, new: library.campaigns }
    }

    fn browser(&self) -> Browser {
        Browser::holding(self.old.iter().map(|campaign| Campaign::clone(campaign)).collect())
    }

    fn make_in(&self, tab: &mut Session) {
        tab.change(|library, _| library.campaigns = self.new.clone());
    }

    /// Whether a library is the new one. Anything but that or the old one fails the test.
    #[track_caller]
    fn is_made_in(&self, library: &Library, step: usize) -> bool {
        let is_new = library.campaigns == self.new;
        assert!(is_new || library.campaigns == self.old, "half of {} is found after step {step}", self.name);
        is_new
    }

    /// Opens the app again, and says whether the change is there. Nothing may be left over in storage.
    #[track_caller]
    fn is_made_after_a_restart(&self, browser: &Browser, step: usize) -> bool {
        let reopened = browser.open().tab;
        assert_eq!((reopened.fault(), reopened.unread()), (None, &[][..]), "{} at step {step}", self.name);
        assert!(!reopened.shelf().is_mid_change());
        let documents: Vec<_> = browser.texts().into_keys().filter(|name| name.starts_with("reckoner:")).collect();
        let named = MemoryShelf::holding(reopened.library()).names();
        assert!(named.iter().all(|name| documents.contains(name)), "{} at step {step}", self.name);
        let is_made = self.is_made_in(reopened.library(), step);
        assert!(is_made || documents == named, "{} leaves litter at step {step}", self.name);
        is_made
    }
}

fn putting_to_use() -> Case {
    Case::of("putting a rename to use", |library, _| {
        let campaign = library.campaign_mut(&brawl().id).unwrap();
        let system = Ruleset::from_text(&RULEBOOK.replace("Might", "Sinew")).unwrap();
        let renames = campaign.conversion_to(&system).renames;
        campaign.put_to_use(system, renames, 5);
        assert!(campaign.sheets.values().all(|sheet| sheet.get("sinew").is_some()));
    })
}

fn importing() -> Case {
    Case::of("an import", |library, random| {
        let campaign = library.campaign_mut(&brawl().id).unwrap();
        let grids = spreadsheet::grids(b"Name,Might\nBrawler 2,9\nBrawler 3,8\nAna,7\nBo,6").unwrap();
        ImportPlan::new(&grids, campaign, &Answers::default()).unwrap().apply(campaign, random).unwrap();
    })
}

/// It adds a campaign, and in another overwrites, adds and removes sheets and fights.
fn restoring() -> Case {
    Case::of("a restore", |library, random| {
        let mut other = brawl();
        other.sheets.pop_last();
        other.sheets.values_mut().for_each(|sheet| sheet.set("might", 9));
        other.add_sheet(Sheet::default(), random).unwrap();
        other.fights.clear();
        add_a_played_fight(&mut other, random);
        let file = backup::write(&[other.into(), Campaign::sample(SystemId::Xibalba).into()]);
        let backup = backup::read(file.as_bytes()).unwrap();
        let mut choices = backup.suggestions(library);
        choices.iter_mut().for_each(|choice| choice.fate = RestoreAction::Replace);
        *library = backup.restored_into(library, &choices, random).unwrap();
    })
}

fn deleting() -> Case {
    Case::of("deleting a campaign", |library, _| library.remove(&brawl().id))
}

fn cases() -> [Case; 4] {
    [putting_to_use(), importing(), restoring(), deleting()]
}

#[test]
fn a_tab_killed_after_any_write_of_putting_to_use_an_import_a_restore_or_a_deletion_leaves_the_old_data_or_the_new() {
    for case in cases() {
        let mut found = Vec::new();
        for step in 0.. {
            let browser = case.browser();
            let mut tab = browser.open();
            tab.die_after(step);
            case.make_in(&mut tab);
            found.push(case.is_made_after_a_restart(&browser, step));
            if !tab.is_dead() {
                break;
            }
        }
        assert!(found.len() > 6 && found.is_sorted(), "{}: {found:?}", case.name);
        assert_eq!((found.first(), found.last()), (Some(&false), Some(&true)));
    }
}

#[test]
fn storage_that_refuses_any_write_of_a_change_keeps_the_old_data_and_says_not_saved_until_it_takes_all_of_it() {
    for case in [putting_to_use(), importing(), restoring()] {
        for writes in 0.. {
            let browser = case.browser();
            let mut tab = browser.open();
            browser.break_after(Some(writes));
            case.make_in(&mut tab);
            let is_made = case.is_made_after_a_restart(&Browser::with_texts(browser.texts()), writes);
            if is_made {
                assert!(writes > 4, "{}", case.name);
                break;
            }
            assert_eq!(tab.tab.fault(), Some(SaveFault::Full));
            browser.break_after(None);
            tab.change(|_, _| {});
            assert!(tab.tab.fault().is_none() && case.is_made_after_a_restart(&browser, writes));
        }
    }
}

#[test]
fn another_tab_that_hears_of_a_change_write_by_write_never_shows_half_of_it() {
    for case in cases() {
        let browser = case.browser();
        let [mut tab, mut other] = [browser.open(), browser.open()];
        other.stall();
        case.make_in(&mut tab);
        browser.written();
        let mut shown = Vec::new();
        for step in 0..60 {
            other.hear(1);
            shown.push(case.is_made_in(other.tab.library(), step));
        }
        assert!(shown.is_sorted() && shown[59], "{}: {shown:?}", case.name);
        assert_eq!(browser.written(), [""; 0]);
    }
}

#[test]
fn a_campaign_that_was_brought_back_stays_deleted_the_second_time() {
    let case = deleting();
    let browser = case.browser();
    let [mut tab, mut other] = [browser.open(), browser.open()];
    case.make_in(&mut tab);
    settle(vec![&mut tab, &mut other]);
    other.change(|library, _| library.put(brawl()));
    settle(vec![&mut tab, &mut other]);
    other.stall();
    case.make_in(&mut tab);
    for step in 0..20 {
        other.hear(1);
        assert!(case.is_made_in(other.tab.library(), step));
    }
}

#[test]
fn a_tab_told_of_only_the_first_writes_of_a_finished_change_takes_in_all_of_it() {
    let case = putting_to_use();
    let browser = case.browser();
    let [mut tab, mut other] = [browser.open(), browser.open()];
    browser.written();
    case.make_in(&mut tab);
    other.tab.follow(&SortedSet::from_iter(browser.written().into_iter().take(4)));
    assert!(case.is_made_in(other.tab.library(), 4));
}

#[test]
fn work_done_in_a_tab_that_outlived_an_interrupted_change_survives_the_rolling_back() {
    let case = putting_to_use();
    let browser = case.browser();
    let [mut killed, mut other] = [browser.open(), browser.open()];
    killed.die_after(5);
    case.make_in(&mut killed);
    other.wake();
    assert!(other.tab.shelf().is_mid_change() && !case.is_made_in(other.tab.library(), 5));
    other.campaign = brawl().id;
    other.set(&other.id_of("Brawler 2"), "might", 20);
    let work = other.tab.library().clone();
    let mut reopened = browser.open();
    settle(vec![&mut other, &mut reopened]);
    assert_eq!([reopened.tab.library(), other.tab.library(), &browser.stored()], [&work; 3]);
}

#[test]
fn a_rescue_backup_of_an_interrupted_change_holds_the_old_data() {
    let case = putting_to_use();
    let browser = case.browser();
    let mut tab = browser.open();
    tab.die_after(5);
    case.make_in(&mut tab);
    let file = json!({"format": "reckoner-backup", "version": 1, "documents": browser.texts()});
    assert_eq!(backup::read(file.to_string().as_bytes()).unwrap().campaigns, case.old);
}

#[test]
fn a_change_is_made_in_just_the_room_that_it_asks_for_and_refused_whole_in_less() {
    for case in [putting_to_use(), importing(), restoring()] {
        let browser = case.browser();
        let mut tab = browser.open();
        tab.change(|library, _| library.settings.unbacked_since = Some(1));
        let changed = Library { campaigns: case.new.clone(), ..tab.tab.library().clone() };
        let before = browser.texts();
        let mut room = 0;
        browser.leave_room(room);
        while tab.tab.commit_if_it_fits(changed.clone(), 1).is_err() {
            assert_eq!(browser.texts(), before, "{}", case.name);
            room += 200;
            browser.leave_room(room);
        }
        assert!(room > 0 && tab.tab.fault().is_none() && case.is_made_after_a_restart(&browser, room));
    }
}

#[test]
fn a_campaign_is_deleted_from_storage_that_has_no_room_for_a_journal() {
    let case = deleting();
    let browser = case.browser();
    let mut tab = browser.open();
    browser.leave_room(0);
    case.make_in(&mut tab);
    assert!(tab.tab.fault().is_none() && case.is_made_after_a_restart(&browser, 0));
}

#[test]
fn later_edits_wait_with_new_rules_that_did_not_fit_and_cutting_a_log_still_makes_room() {
    let case = putting_to_use();
    let browser = case.browser();
    let mut tab = browser.open();
    tab.campaign = brawl().id;
    browser.leave_room(300);
    case.make_in(&mut tab);
    tab.set(&tab.id_of("Brawler 2"), "sinew", 9);
    tab.edit(|campaign, random| campaign.add_sheet(Sheet::default().with("sinew", 3), random)).unwrap();
    assert!(tab.tab.fault() == Some(SaveFault::Full) && !case.is_made_in(&browser.stored(), 0));
    let fight = tab.now().fights.into_keys().next().unwrap();
    tab.edit(|campaign, _| campaign.cut_fight(&fight));
    assert_eq!(browser.stored().campaign(&tab.campaign).unwrap().fights, tab.now().fights);
}

#[test]
fn a_change_that_would_overwrite_an_unreadable_document_writes_nothing() {
    let case = putting_to_use();
    let mut texts = case.browser().texts();
    texts.insert(format!("reckoner:{}:workshop", brawl().id), "{broken".to_owned());
    let browser = Browser::with_texts(texts);
    let mut tab = browser.open();
    tab.change(|library, _| library.settings.unbacked_since = Some(1));
    browser.written();
    case.make_in(&mut tab);
    assert_eq!((tab.tab.fault(), browser.written()), (Some(SaveFault::Occupied), Vec::new()));
}

#[test]
fn a_restore_that_storage_refuses_leaves_what_another_tab_has_just_restored() {
    let browser = Browser::holding(vec![brawl()]);
    let [mut tab, mut other] = [browser.open(), browser.open()];
    let [both, only_here] = [SystemId::D10, SystemId::Xibalba].map(Campaign::sample);
    other.change(|library, _| library.put(both.clone()));
    let mut restored = tab.tab.library().clone();
    restored.put(both);
    restored.put(only_here);
    browser.fail_after(Some(2));
    assert!(tab.tab.commit_if_it_fits(restored, 1).is_err());
    assert_eq!(browser.stored().campaigns, other.tab.library().campaigns);
}

#[test]
fn saving_one_sheet_is_one_write() {
    let browser = Browser::holding(vec![brawl()]);
    let mut tab = browser.open();
    let id = tab.id_of("Brawler 2");
    tab.set(&id, "might", 7);
    browser.written();
    tab.set(&id, "might", 8);
    assert_eq!(browser.written().len(), 1);
}

#[test]
fn a_tab_that_cannot_read_rulebooks_yet_neither_takes_in_nor_overwrites_what_another_stored() {
    let case = putting_to_use();
    let browser = case.browser();
    let [mut tab, mut waiting] = [browser.open(), browser.open()];
    waiting.campaign = brawl().id;
    waiting.lack_the_second_file(true);
    case.make_in(&mut tab);
    waiting.wake();
    assert!(!case.is_made_in(waiting.tab.library(), 0));
    let id = waiting.id_of("Brawler 2");
    waiting.set(&id, "notes", "Brave");
    assert!(waiting.tab.fault() == Some(SaveFault::Behind) && case.is_made_in(&browser.stored(), 0));
    waiting.lack_the_second_file(false);
    waiting.tab.catch_up();
    let sheet = &browser.stored().campaign(&waiting.campaign).unwrap().sheets[&id].clone();
    assert_eq!((sheet.get("sinew"), sheet.get("notes")), (Some(&2.into()), Some(&"Brave".into())));
}
