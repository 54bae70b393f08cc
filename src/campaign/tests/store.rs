mod unsaved;
mod whole_changes;

use proptest::prelude::*;
use serde_json::json;

use super::{Browser, Session};
use crate::campaign::{Campaign, MemoryShelf, SaveFault, Shelf};
use crate::dice::{Role, Script, Typists};
use crate::fight::TableAction;
use crate::fight::tests::{any_step, any_system, sample_in_a_fight, seeded};
use crate::rules::SystemId;
use crate::schema::Sheet;

fn name_with(browser: &Browser, part: &str) -> String {
    browser.texts().into_keys().find(|name| name.contains(part)).unwrap()
}

#[test]
fn a_d10_attack_costs_under_400_characters_and_a_turn_writes_two_documents() {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let mut tab = browser.open();
    let used = |tab: &Session| browser.used() - tab.tab.shelf().size_of("reckoner-reserve");
    let before = used(&tab);
    tab.play(&id, 30);
    let cost = (used(&tab) - before) / tab.now().fights[&id].summary().attacks;
    assert!(cost <= 400, "{cost} characters");
    browser.written();
    tab.edit(|campaign, random| campaign.play(&id, |fight| fight.act(TableAction::Pass, "", random))).unwrap();
    assert_eq!(browser.written().len(), 2);
}

#[test]
fn a_save_that_fails_at_any_write_leaves_a_state_that_opens_and_the_next_save_finishes() {
    for writes in 0..6 {
        let (campaign, id) = sample_in_a_fight(SystemId::D10);
        let browser = Browser::holding(vec![campaign.clone()]);
        let mut tab = browser.open();
        browser.fail_after(Some(writes));
        tab.edit(|campaign, random| {
            for _ in 0..30 {
                campaign.play(&id, |fight| fight.play_turn(random)).ok();
            }
            for _ in 0..3 {
                campaign.add_sheet(Sheet::default(), random).unwrap();
            }
        });
        assert_eq!(tab.tab.fault(), Some(SaveFault::Full));
        assert_eq!(browser.stored().campaigns[0].fights[&id].scene, campaign.fights[&id].scene);
        browser.fail_after(None);
        tab.edit(|_, _| {});
        assert_eq!((tab.tab.fault(), &browser.stored()), (None, tab.tab.library()));
    }
}

#[test]
fn a_turn_that_does_not_fit_leaves_the_last_save_whole() {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let mut tab = browser.open();
    tab.play(&id, 5);
    let saved = browser.texts();
    browser.leave_room(0);
    tab.play(&id, 3);
    assert_eq!((tab.tab.fault(), browser.texts()), (Some(SaveFault::Full), saved));
}

#[test]
fn cutting_a_log_frees_full_storage_and_what_was_waiting_is_saved() {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let mut tab = browser.open();
    tab.play(&id, 30);
    browser.leave_room(0);
    let full = browser.used();
    tab.edit(|campaign, random| campaign.add_sheet(Sheet::default(), random)).unwrap();
    assert_eq!(tab.tab.fault(), Some(SaveFault::Full));
    tab.edit(|campaign, _| campaign.cut_fight(&id));
    assert_eq!((tab.tab.fault(), &browser.stored()), (None, tab.tab.library()));
    assert!(browser.used() < full - 2_000);
}

#[test]
fn an_import_that_does_not_fit_is_refused_whole_by_the_figures_that_saving_goes_by() {
    let browser = Browser::holding(vec![Campaign::sample(SystemId::D10)]);
    let mut tab = browser.open();
    tab.set(&tab.id_of("Knight"), "str", 15);
    let before = tab.tab.library().clone();
    let mut grown = tab.tab.library().clone();
    for _ in 0..100 {
        grown.campaign_mut(&tab.campaign).unwrap().add_sheet(Sheet::default(), &mut tab.random).unwrap();
    }
    browser.leave_room(50);
    let refusal = tab.tab.commit_if_it_fits(grown.clone(), 1).unwrap_err();
    let needed: usize = refusal.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(refusal.ends_with("and 50 are free."), "{refusal}");
    browser.leave_room(needed - 1);
    assert!(tab.tab.room_for(&grown).is_err());
    browser.leave_room(needed);
    browser.fail_after(Some(40));
    assert!(tab.tab.commit_if_it_fits(grown.clone(), 1).is_err(), "it had less room than it claimed");
    assert_eq!((tab.tab.fault(), tab.tab.library(), &browser.stored()), (None, &before, &before));
    browser.fail_after(None);
    browser.leave_room(needed);
    assert_eq!((tab.tab.commit_if_it_fits(grown.clone(), 1), browser.stored()), (Ok(()), grown));
}

#[test]
fn damaged_and_newer_documents_and_other_apps_keys_are_left_untouched_while_the_rest_opens() {
    let browser = Browser::holding(vec![Campaign::sample(SystemId::D10)]);
    let kept = [
        (name_with(&browser, ":sheet:"), "{\"version\":1,\"revis".to_owned()),
        (name_with(&browser, ":campaign"), json!({"version": 99, "revision": 9, "data": []}).to_string()),
        ("another app".to_owned(), "its data".to_owned()),
    ];
    let browser = Browser::with_texts(browser.texts().into_iter().chain(kept.clone()).collect());
    let mut tab = browser.open();
    assert_eq!((tab.tab.unread().len(), tab.now().sheets.len(), tab.tab.fault()), (2, 7, None));
    assert_eq!(tab.tab.unread()[0].why, "A newer version of Reckoner wrote it.");
    tab.edit(|campaign, _| campaign.head.name = "Renamed".to_owned());
    assert_eq!(tab.tab.fault(), Some(SaveFault::Occupied));
    assert_eq!(tab.tab.unread()[1].title(tab.tab.library()), "A sheet of Renamed");
    assert!(kept.iter().all(|(name, text)| browser.texts()[name] == *text));
    tab.tab.discard(&tab.tab.unread()[0].clone());
    assert_eq!((tab.tab.fault(), browser.open().now().name()), (None, "Renamed"));
}

#[test]
fn a_damaged_page_leaves_a_gap_in_the_log_and_the_fight_goes_on() {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let mut tab = browser.open();
    tab.play(&id, 30);
    let mut texts = browser.texts();
    texts.insert(
        name_with(&browser, &format!("{id}:1-")),
        json!({"version": 2, "revision": 1, "data": "junk"}).to_string(),
    );
    let reopened = Browser::with_texts(texts).open();
    let fight = &reopened.now().fights[&id];
    assert_eq!(
        (reopened.tab.unread().len(), &fight.scene, fight.log.entries[0].number),
        (1, &tab.now().fights[&id].scene, 25)
    );
}

#[test]
fn a_campaign_from_a_link_is_kept_once_it_is_worked_in_and_opening_the_link_again_finds_it() {
    let browser = Browser::holding(vec![Campaign::sample(SystemId::D10)]);
    let mut tab = browser.open();
    let link = Campaign { id: "d10.link".into(), visiting: true, ..Campaign::sample(SystemId::D10) };
    let untouched = browser.texts();
    tab.change(|library, _| library.visit(link.clone()));
    tab.campaign = link.id.clone();
    tab.edit(|campaign, random| campaign.roll(Script::default(), Typists::default(), random)).unwrap();
    assert_eq!(browser.texts(), untouched);
    tab.edit(|campaign, _| campaign.try_sheet(Role::Attacker, campaign.combatant(Role::Attacker).sheet.with("str", 3)));
    assert_eq!(tab.tab.library().settings.unbacked_since, Some(1), "work that came by a link wants a backup too");
    let mut reloaded = browser.open();
    reloaded.change(|library, _| library.visit(link.clone()));
    assert_eq!((reloaded.tab.library(), tab.now().visiting), (tab.tab.library(), false));
}

#[test]
fn a_first_visit_and_a_roll_are_not_work_that_wants_a_backup() {
    let mut tab = Browser::holding(Vec::new()).open();
    tab.edit(|campaign, random| campaign.roll(Script::default(), Typists::default(), random)).unwrap();
    assert_eq!((tab.tab.library().campaigns.len(), tab.tab.library().settings.unbacked_since), (3, None));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn saving_and_loading_at_any_point_changes_nothing(
        system in any_system(),
        seeds in prop::collection::vec(any::<u64>(), 1..50),
    ) {
        let (campaign, id) = sample_in_a_fight(system);
        let sheets = campaign.sheets.values().cloned().collect::<Vec<_>>();
        let browser = Browser::holding(vec![campaign]);
        let mut tab = browser.open();
        for seed in seeds {
            tab.edit(|campaign, _| match seed % 8 {
                0 => campaign.step_back(&id).is_ok(),
                1 => campaign.redo(&id).is_ok(),
                _ => campaign.play(&id, |fight| {
                    any_step(fight, &sheets, seed);
                    Ok(())
                }).is_ok(),
            });
            prop_assert_eq!(tab.tab.fault(), None);
            prop_assert_eq!(&browser.stored(), tab.tab.library());
            let names: Vec<_> = browser.texts().into_keys().filter(|name| name.starts_with("reckoner:")).collect();
            prop_assert_eq!(names, MemoryShelf::holding(tab.tab.library()).names());
        }
    }
}
