use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::spoil;
use crate::campaign::tests::{Browser, Session};
use crate::campaign::{Campaign, FORMAT_VERSION, Library, MemoryShelf, Reversed, Shelf};
use crate::dice::{Random, Role};
use crate::exchange::backup::{self, Backup, RestoreAction, RestoreChoice};
use crate::fight::tests::{sample_in_a_fight, seeded};
use crate::fight::{Phase, TableAction};
use crate::rules::aids::Item;
use crate::rules::{SystemId, sheet};
use crate::schema::SortedMap;
use crate::schema::json::{encode, parse, unpack};

const BACKUP_1: &str = include_str!("../../../tests/samples/backup-v1.json");
const STORAGE_1: &str = include_str!("../../../tests/samples/storage-v1.json");
const BACKUP_2: &str = include_str!("../../../tests/samples/backup-v2.json");
const STORAGE_2: &str = include_str!("../../../tests/samples/storage-v2.json");
const BACKUP_3: &str = include_str!("../../../tests/samples/backup-v3.json");
const STORAGE_3: &str = include_str!("../../../tests/samples/storage-v3.json");
pub(super) const BACKUP_4: &str = include_str!("../../../tests/samples/backup-v4.json");
const STORAGE_4: &str = include_str!("../../../tests/samples/storage-v4.json");

/// Asserts that every value that was stored is at the same place in what was read, and counts them.
fn assert_holds(read: &Value, stored: &Value, place: &str) -> usize {
    match stored {
        Value::Object(values) => {
            let holds = |(key, value): (&String, &Value)| match key.as_str() {
                "modifiers" if read[key].is_null() => assert_are_conditions(read, value),
                "remarks" if read[key].is_null() => assert_are_deeds(read, value),
                // Every target is now on offer, and an item's user is in its deed.
                "allies_too" | "user" if read[key].is_null() => 0,
                "used_an_item" if read[key].is_null() => {
                    assert_holds(&read["free_moves"].is_u64().into(), value, place)
                }
                _ => assert_holds(&read[key], value, &format!("{place}.{key}")),
            };
            values.iter().map(holds).sum()
        }
        Value::Array(values) => {
            assert_eq!(read.as_array().map_or(0, Vec::len), values.len(), "the length of {place}");
            values
                .iter()
                .enumerate()
                .map(|(index, value)| assert_holds(&read[index], value, &format!("{place}[{index}]")))
                .sum()
        }
        _ => {
            assert_eq!(read, stored, "{place}");
            1
        }
    }
}

/// Asserts that modifiers are among their holder's one-offs or conditions, and counts their values.
pub(super) fn assert_are_conditions(holder: &Value, modifiers: &Value) -> usize {
    let conditions = [&holder["one_offs"], &holder["sheet"]["conditions"]].map(Value::as_array);
    for modifier in modifiers.as_array().unwrap() {
        let is_it = |condition: &Value| {
            condition["stats"][modifier["stat"].as_str().unwrap()] == modifier["amount"]
                && condition["turns"] == modifier["turns"]
                && modifier["name"] == condition["name"].as_str().unwrap_or_default()
        };
        assert!(conditions.into_iter().flatten().flatten().any(is_it), "{modifier} is not in {holder}");
    }
    count_values(modifiers)
}

/// Asserts that an entry's last deeds say what its remarks did, and counts their values.
pub(super) fn assert_are_deeds(entry: &Value, remarks: &Value) -> usize {
    let deeds = entry["deeds"].as_array().unwrap();
    let old = remarks.as_array().unwrap();
    for (deed, remark) in deeds[deeds.len() - old.len()..].iter().zip(old) {
        let text = deed["cause"].as_object().and_then(|cause| cause.values().next());
        let read = [text.unwrap().as_str(), deed["working"].as_str().or(Some("")), deed["who"]["cover"].as_str()];
        assert_eq!(read, ["text", "detail", "cover"].map(|key| remark[key].as_str()));
    }
    count_values(remarks)
}

fn count_values(data: &Value) -> usize {
    assert_holds(data, data, "")
}

/// Takes the changes out of a version 1 entry, asserts that `read` has each under its shorter keys, and counts their values.
fn take_changes_found_in(read: &Value, stored: &mut Value) -> usize {
    let changes = stored.as_object_mut().unwrap().remove("changes").unwrap();
    let read_changes = read["changes"].as_array().unwrap();
    for mut change in changes.as_array().unwrap().clone() {
        let keys = change[0].as_array_mut().unwrap();
        keys.retain(|key| key != "fighters" && key != "combatant");
        // One that reached into a list is now a change of that list.
        let list = keys.iter().skip(1).position(|key| key.as_str().unwrap().parse::<usize>().is_ok());
        let mut list = list.map(|place| json!(keys[..=place]));
        if keys.get(1).is_some_and(|part| part == "modifiers") {
            list = Some(json!([keys[0], "sheet", "conditions"]));
        }
        let is_it = |read: &Value| *read == change || Some(&read[0]) == list.as_ref();
        assert!(read_changes.iter().any(is_it), "{change} is not in {read_changes:?}");
    }
    let earlier = stored.get_mut("earlier_versions").and_then(Value::as_array_mut).into_iter().flatten().enumerate();
    let in_earlier = earlier.map(|(place, stored)| take_changes_found_in(&read["earlier_versions"][place], stored));
    in_earlier.sum::<usize>() + count_values(&changes)
}

/// Checks a library against version 1 documents, which it takes apart without the app's reader.
fn assert_opened_whole(library: &Library, documents: &SortedMap<String, Value>) {
    let mut values = 0;
    for (name, document) in documents {
        let mut stored = document["data"].clone();
        let parts = name.split(':').collect::<Vec<_>>();
        let campaign = || library.campaign(&parts[1].into()).unwrap();
        let read = match parts[1..] {
            ["settings"] => encode(&library.settings),
            [_, "campaign"] => encode(&campaign().head),
            [_, "sheet", id] => encode(&campaign().sheets[id]),
            [_, "lab"] => {
                // These two have moved into the line-up since.
                let mut read = encode(&campaign().lab);
                let lineup = campaign().lab_lineup();
                assert_eq!(lineup.targeting.heroes, lineup.targeting.foes);
                (read["targeting"], read["rested"]) = (encode(&lineup.targeting.foes), lineup.rested.into());
                read
            }
            [_, "calculator"] => {
                let mut calculation = campaign().calculation.clone();
                for (slot, role) in calculation.slots.iter_mut().zip(Role::BOTH) {
                    slot.tried = slot.is_unsaved().then(|| campaign().combatant(role).sheet);
                }
                encode(&calculation)
            }
            [campaign_id, "fight", id] => {
                let pages = stored.as_object_mut().unwrap().remove("pages").unwrap();
                let page =
                    |label: &Value| &documents[&format!("reckoner:{campaign_id}:log:{id}:{}", label.as_str().unwrap())];
                let entries = |label| {
                    unpack(page(label)["data"].as_str().unwrap(), usize::MAX).unwrap().as_array().unwrap().clone()
                };
                let mut entries: Vec<Value> = pages.as_array().unwrap().iter().flat_map(entries).collect();
                let read = encode(&campaign().fights[id]);
                for (entry, read) in entries.iter_mut().zip(read["log"]["entries"].as_array().unwrap()) {
                    values += take_changes_found_in(read, entry);
                    // A private note has moved out of the narration since.
                    if read["note"].as_str().is_some_and(|note| !note.is_empty()) {
                        entry["note"] = entry.as_object_mut().unwrap().remove("narration").unwrap();
                    }
                }
                let undone = stored["log"].get_mut("undone_corrections").and_then(Value::as_array_mut);
                for (place, entry) in undone.into_iter().flatten().enumerate() {
                    values += take_changes_found_in(&read["log"]["undone_corrections"][place], entry);
                }
                stored["log"]["entries"] = entries.into();
                read
            }
            _ => continue,
        };
        values += assert_holds(&read, &stored, name);
    }
    assert!(values > 2_500, "only {values} values were compared");
}

#[test]
fn a_version_1_backup_opens_value_for_value_and_so_does_one_made_from_it() {
    let documents =
        serde_json::from_value(serde_json::from_str::<Value>(BACKUP_1).unwrap()["documents"].take()).unwrap();
    let read = backup::read(BACKUP_1.as_bytes()).unwrap();
    assert_eq!((read.campaigns.len(), read.problems.len()), (3, 0));
    assert_opened_whole(&Library { campaigns: read.campaigns.clone(), ..Library::default() }, &documents);
    assert_eq!(backup::read(backup::write(&read.campaigns).as_bytes()), Ok(read));
}

#[test]
fn a_version_1_fight_still_waits_for_its_die_and_undoes_to_its_start() {
    let mut d10 = Campaign::clone(&backup::read(BACKUP_1.as_bytes()).unwrap().campaigns[1]);
    let (id, fight) = d10.fights.clone().into_iter().find(|(_, fight)| fight.scene.phase == Phase::Running).unwrap();
    assert!(fight.progress().unwrap()[0].resolution.after.is_err());
    while d10.step_back(&id).is_ok() {}
    assert_eq!((fight.log.cursor, d10.fights[&id].log.cursor), (12, 1));
}

#[test]
fn version_1_storage_opens_value_for_value_and_only_what_changes_is_rewritten() {
    let texts: SortedMap<String, String> = serde_json::from_str(STORAGE_1).unwrap();
    let documents = texts.iter().map(|(name, text)| (name.clone(), serde_json::from_str(text).unwrap())).collect();
    let browser = Browser::with_texts(texts);
    let mut tab = browser.open();
    assert_opened_whole(tab.tab.library(), &documents);
    assert!(browser.written().iter().all(|name| name == "reckoner-mark" || name.ends_with(":calculator")));
    let warrior = tab.id_of("Warrior");
    tab.set(&warrior, "luck", 3);
    let sheet = format!("reckoner:xibalba.sample:sheet:{warrior}");
    assert_eq!(browser.written(), [&sheet, "reckoner:settings", "reckoner-reserve"]);
    assert_eq!(&browser.stored(), tab.tab.library());
}

/// The data of each document in a backup, with the pages of its logs unpacked, and named by their first entries alone.
fn data_in(backup: &str) -> Value {
    let documents: SortedMap<String, Value> =
        serde_json::from_value(parse(backup).unwrap()["documents"].take()).unwrap();
    let data = |(name, mut document): (String, Value)| match document["data"].take() {
        Value::String(page) if name.contains(":log:") => {
            (name.rsplit_once('-').unwrap().0.to_owned(), unpack(&page, usize::MAX).unwrap())
        }
        Value::Object(mut fight) if name.contains(":fight:") => {
            fight["pages"] = fight["pages"].as_array().unwrap().len().into();
            (name, fight.into())
        }
        data => (name, data),
    };
    documents.into_iter().map(data).collect()
}

/// Asserts that storage and a backup of it open as so many campaigns, with every value of the backup.
fn assert_both_open_whole(storage: &str, file: &str, count: usize, with_rulebooks: usize) {
    let restored = backup::read(file.as_bytes()).unwrap();
    assert_eq!((restored.campaigns.len(), restored.problems.len()), (count, 0));
    let opened = Browser::with_texts(serde_json::from_str(storage).unwrap()).open();
    for campaigns in [&restored.campaigns, &opened.tab.library().campaigns] {
        let values = assert_holds(&data_in(&backup::write(campaigns)), &data_in(file), "");
        assert!(values > 1_500, "only {values} values were compared");
        let rulebooks = campaigns.iter().filter(|campaign| campaign.system.text().is_some());
        assert_eq!(rulebooks.map(|campaign| campaign.system.fault()).collect::<Vec<_>>(), vec![None; with_rulebooks]);
    }
}

#[test]
fn version_2_storage_and_its_backup_open_value_for_value() {
    assert_both_open_whole(STORAGE_2, BACKUP_2, 4, 2);
}

#[test]
fn version_3_storage_and_its_backup_open_value_for_value() {
    assert_both_open_whole(STORAGE_3, BACKUP_3, 4, 1);
}

#[test]
fn version_4_storage_and_its_backup_open_value_for_value() {
    assert_both_open_whole(STORAGE_4, BACKUP_4, 5, 1);
}

#[test]
fn a_version_3_fight_keeps_its_one_off_resumes_its_delayed_turn_and_undoes_to_its_start() {
    let library = Browser::with_texts(serde_json::from_str(STORAGE_3).unwrap()).stored();
    let mut d10 = Campaign::clone(library.campaign(&"d10.sample".into()).unwrap());
    let (id, fight) = d10.fights.clone().into_iter().next().unwrap();
    assert_eq!(encode(&fight.draft().attack.one_offs), json!([{"stats": {"str": 3}}]));
    let fighter = |d10: &Campaign, name: &str| {
        let mut fighters = d10.fights[&id].scene.in_order();
        fighters.find(|(_, fighter)| fighter.name() == name).map(|(id, fighter)| (id, fighter.clone())).unwrap()
    };
    let firepots = |d10: &Campaign| {
        let knight = fighter(d10, "Knight").1;
        knight.left_of(&Item::all(fight.system.about(), &knight.combatant.sheet)[0])
    };
    let marked = fighter(&d10, "Ogre 2").1.combatant.conditions()[0].badge(fight.system.about());
    assert_eq!((firepots(&d10), marked.as_str()), (Some(2), "Marked, 2 rounds"));

    d10.play(&id, |fight| fight.act(TableAction::Pass, "", &mut Random::seeded(1))).unwrap();
    let scene = &d10.fights[&id].scene;
    assert_eq!((scene.round, scene.turn), (2, Some(fighter(&d10, "Knight").0)));
    while d10.step_back(&id).is_ok() {}
    assert_eq!((d10.fights[&id].log.cursor, firepots(&d10)), (1, Some(3)));
    assert_eq!(d10.fights[&id].scene.in_order().next().unwrap().1.name(), "Knight");
}

/// A browser in which the D10 sample has been played in, and a backup of it.
fn played() -> (Browser, Session, Backup) {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let mut tab = browser.open();
    tab.play(&id, 20);
    tab.edit(|campaign, _| campaign.fights.insert("second".into(), campaign.fights[&id].clone()));
    let backup = backup::read(backup::write(&tab.tab.library().campaigns).as_bytes()).unwrap();
    (browser, tab, backup)
}

fn restore(tab: &mut Session, backup: &Backup, choose: impl FnOnce(&mut RestoreChoice)) -> Result<(), String> {
    let mut choices = backup.suggestions(tab.tab.library());
    choose(&mut choices[0]);
    let restored = backup.restored_into(tab.tab.library(), &choices, &mut tab.random)?;
    tab.tab.commit_if_it_fits(restored, 1)
}

fn names(tab: &Session) -> Vec<&str> {
    let mut names: Vec<_> = tab.tab.library().campaigns.iter().map(|campaign| campaign.name()).collect();
    names.sort_unstable();
    names
}

#[test]
fn an_untouched_sample_is_replaced_and_restoring_again_adds_nothing() {
    let (_, source, backup) = played();
    let mut fresh = Browser::holding(Vec::new()).open();
    for _ in 0..2 {
        restore(&mut fresh, &backup, |_| {}).unwrap();
        assert_eq!(names(&fresh), ["D10 sample", "Golden Rule sample", "Xibalba sample"]);
        assert_eq!(fresh.tab.library().campaign(&source.campaign), Some(&source.now().into()));
    }
}

#[test]
fn a_backups_untouched_sample_leaves_one_that_has_been_played_in() {
    let (_, mut tab, _) = played();
    let before = tab.tab.library().clone();
    let backup = Backup { campaigns: vec![Campaign::sample(SystemId::D10).into()], problems: Vec::new() };
    restore(&mut tab, &backup, |_| {}).unwrap();
    assert_eq!(tab.tab.library(), &before);
}

#[test]
fn a_different_version_is_kept_beside_mine_once_and_a_second_copy_has_another_name() {
    let (_, mut tab, backup) = played();
    tab.set(&tab.id_of("Knight"), "str", 18);
    let mine = tab.now();
    for _ in 0..2 {
        restore(&mut tab, &backup, |_| {}).unwrap();
        assert_eq!((names(&tab), &tab.now()), (vec!["D10 sample", "D10 sample copy"], &mine));
    }
    restore(&mut tab, &backup, |choice| choice.fate = RestoreAction::KeepBoth).unwrap();
    assert_eq!(names(&tab), ["D10 sample", "D10 sample copy", "D10 sample copy 2"]);
}

#[test]
fn replacing_mine_says_what_it_overwrites_and_can_be_undone() {
    let (_, mut tab, backup) = played();
    tab.set(&tab.id_of("Knight"), "str", 18);
    tab.edit(|campaign, random| campaign.duplicate_sheet(&campaign.slot(Role::Defender).source, random)).unwrap();
    let mine = tab.now();
    assert_eq!(
        backup::overwritten(&mine, &backup.campaigns[0]),
        ["Knight: Strength 18 → 14.", "Ogre copy is deleted."]
    );
    let step = tab.undoably(|tab| restore(tab, &backup, |choice| choice.fate = RestoreAction::Replace).unwrap());
    assert_eq!(tab.now(), *backup.campaigns[0]);
    assert_eq!((tab.reverse(step), tab.now()), (Reversed::Wholly, mine));
}

/// Fills a browser with copies of a sheet, and restores its rescue backup into an empty one that holds just as much.
fn assert_restores_when_full(browser: &Browser, tab: &mut Session, empty: &Browser) {
    browser.leave_room(30_000);
    while tab.tab.fault().is_none() {
        let knight = tab.id_of("Knight");
        tab.edit(|campaign, random| campaign.duplicate_sheet(&knight, random)).unwrap();
    }
    let rescue = json!({"format": "reckoner-backup", "version": 1, "documents": browser.texts()});
    let backup = backup::read(rescue.to_string().as_bytes()).unwrap();
    let mut restored = empty.open();
    empty.leave_room(browser.used() - empty.used());
    assert_eq!(restore(&mut restored, &backup, |_| {}), Ok(()));
    assert_eq!((restored.tab.fault(), empty.stored().campaigns), (None, browser.stored().campaigns));
}

#[test]
fn all_that_a_full_browser_saved_restores_from_a_rescue_backup_into_an_empty_one_of_its_size() {
    let (browser, mut tab, _) = played();
    assert_restores_when_full(&browser, &mut tab, &Browser::holding(vec![Campaign::sample(SystemId::D10)]));
}

#[test]
fn a_full_browser_restores_into_an_empty_one_though_every_sample_sheet_is_overwritten_or_deleted() {
    for keeps_sheets in [true, false] {
        let browser = Browser::holding(Vec::new());
        let mut tab = browser.open();
        for system in [SystemId::GoldenRule, SystemId::Xibalba, SystemId::D10] {
            tab.campaign = Campaign::sample(system).id;
            tab.edit(|campaign, _| {
                campaign.sheets.retain(|_, held| keeps_sheets || sheet::name(held) == "Knight");
                campaign.sheets.values_mut().for_each(|held| held.set("notes", "Ours"));
            });
        }
        assert_restores_when_full(&browser, &mut tab, &Browser::holding(Vec::new()));
    }
}

#[test]
fn a_backup_that_does_not_fit_restores_by_chosen_fights_and_the_rest_can_follow() {
    let (browser, source, backup) = played();
    let small = Browser::holding(vec![Campaign::sample(SystemId::D10)]);
    let mut tab = small.open();
    small.leave_room((MemoryShelf::holding(&browser.stored()).used() - small.used()) * 3 / 4);
    assert!(restore(&mut tab, &backup, |_| {}).unwrap_err().starts_with("That does not fit"));
    restore(&mut tab, &backup, |choice| choice.fights_left_out = ["second".into()].into()).unwrap();
    assert_eq!(small.stored().campaigns[0].fights.len(), 1);
    small.leave_room(100_000);
    restore(&mut tab, &backup, |_| {}).unwrap();
    assert_eq!(small.stored().campaigns, [Arc::new(source.now())]);
}

#[test]
fn an_unread_document_downloads_as_a_backup_that_restores_once_it_can_be_read() {
    let (browser, source, _) = played();
    let mut texts = browser.texts();
    let fight = texts.get_mut("reckoner:d10.sample:fight:second").unwrap();
    *fight = fight.replace(&format!("\"version\":{FORMAT_VERSION}"), "\"version\":99");
    let tab = Browser::with_texts(texts).open().tab;
    let file = backup::write_unread(&tab.unread()[0], tab.shelf());
    assert_eq!(
        backup::read(file.as_bytes()).unwrap().problems,
        ["A fight of D10 sample: A newer version of Reckoner wrote it."]
    );
    let mended = file.replace("version\\\":99", &format!("version\\\":{FORMAT_VERSION}"));
    assert_eq!(backup::read(mended.as_bytes()).unwrap().campaigns, [Arc::new(source.now())]);
}

#[test]
fn a_file_that_is_no_backup_is_refused_with_the_cause() {
    let refusal = |text: &str| backup::read(text.as_bytes()).unwrap_err();
    assert!(refusal(&BACKUP_1[..500]).starts_with("That is not a whole Reckoner backup"));
    assert!(refusal("{}").contains("not a Reckoner backup"));
    assert!(refusal(r#"{"format":"reckoner-backup","version":99}"#).starts_with("A newer version"));
    assert!(refusal(&" ".repeat(50_000_001)).contains("limit of 50 MB"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_backup_is_refused_or_gives_campaigns_that_save_and_open(seed: u64) {
        let mut file = serde_json::from_str(BACKUP_1).unwrap();
        let random = &mut Random::seeded(seed);
        (0..4).for_each(|_| spoil(&mut file, random));
        if let Ok(read) = backup::read(file.to_string().as_bytes()) {
            prop_assert_eq!(backup::read(backup::write(&read.campaigns).as_bytes()).map(|again| again.problems), Ok(Vec::new()));
        }
    }
}
