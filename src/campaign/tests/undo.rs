use serde_json::json;

use super::browser::settle;
use super::{Browser, Session};
use crate::campaign::{Campaign, Reversed};
use crate::fight::tests::sample_in_a_fight;
use crate::rules::SystemId;
use crate::schema::{Sheet, SheetId};

fn with_the_knight() -> (Browser, Session, SheetId) {
    let browser = Browser::holding(vec![sample_in_a_fight(SystemId::D10).0]);
    let tab = browser.open();
    let knight = tab.id_of("Knight");
    (browser, tab, knight)
}

#[test]
fn a_run_of_edits_is_one_step_until_something_else_touches_what_it_edited() {
    let (_, mut tab, knight) = with_the_knight();
    let original = tab.sheet(&knight);
    let edit = |tab: &mut Session, earlier, key, value| {
        tab.tab.begin_step();
        tab.set(&knight, key, value);
        tab.tab.end_step_joining(earlier, "Edited.")
    };
    let first = edit(&mut tab, None, "str", 1);
    assert_eq!([edit(&mut tab, first, "str", 15), edit(&mut tab, first, "dex", 11)], [first; 2]);
    tab.set(&knight, "agi", 20);
    let second = edit(&mut tab, first, "wil", 3);
    assert_ne!(second, first);
    assert_eq!([second, first].map(|step| tab.reverse(step.unwrap())), [Reversed::Wholly; 2]);
    assert_eq!(tab.sheet(&knight), original.with("agi", 20));
}

#[test]
fn undoing_rolled_stats_keeps_the_name_and_the_skill_typed_since_and_can_be_redone() {
    let (_, mut tab, knight) = with_the_knight();
    let before = tab.sheet(&knight);
    let step = tab.undoably(|tab| ["str", "agi"].map(|stat| tab.set(&knight, stat, 1)));
    tab.set(&knight, "name", "Dame");
    tab.set(&knight, "skills", json!([{"name": "Parry"}]));
    let latest = tab.sheet(&knight);
    assert_eq!(tab.reverse(step), Reversed::Wholly);
    assert_eq!(tab.sheet(&knight), before.with("name", "Dame").with("skills", json!([{"name": "Parry"}])));
    assert_eq!((tab.reverse(step), tab.sheet(&knight)), (Reversed::Wholly, latest));
}

#[test]
fn a_value_that_was_changed_again_stays_and_the_undo_says_so() {
    let (_, mut tab, knight) = with_the_knight();
    let before = tab.sheet(&knight);
    let both = tab.undoably(|tab| ["str", "agi"].map(|stat| tab.set(&knight, stat, 1)));
    let one = tab.undoably(|tab| tab.set(&knight, "wil", 1));
    tab.set(&knight, "str", 18);
    tab.set(&knight, "wil", 18);
    assert_eq!([both, one].map(|step| tab.reverse(step)), [Reversed::Partly, Reversed::NotAtAll]);
    assert_eq!(tab.sheet(&knight), before.with("str", 18).with("wil", 18));
}

#[test]
fn undoing_a_rest_keeps_what_another_tab_did_even_during_the_rest() {
    let (browser, mut tab, knight) = with_the_knight();
    tab.set(&knight, "hp", 40);
    let mut other = browser.open();
    let before = tab.sheet(&knight);
    other.set(&knight, "str", 18);
    let step = tab.undoably(|tab| tab.edit(|campaign, _| campaign.rest()));
    other.set(&knight, "notes", "Rested");
    assert_eq!(tab.reverse(step), Reversed::Wholly);
    settle(vec![&mut tab, &mut other]);
    assert_eq!(other.sheet(&knight), before.with("str", 18).with("notes", "Rested"));
}

#[test]
fn deletions_are_undone_in_any_order() {
    let (_, mut tab, knight) = with_the_knight();
    let before = tab.now();
    let sheet = tab.undoably(|tab| tab.edit(|campaign, _| campaign.sheets.remove(&knight)));
    let fight = tab.undoably(|tab| tab.edit(|campaign, _| campaign.fights.clear()));
    assert_eq!([sheet, fight].map(|step| tab.reverse(step)), [Reversed::Wholly; 2]);
    assert_eq!(tab.now(), before);
}

#[test]
fn undoing_the_deletion_of_the_last_campaign_brings_it_back_in_place_of_the_samples() {
    let (browser, mut tab, knight) = with_the_knight();
    tab.set(&knight, "str", 18);
    let before = browser.stored();
    let id = tab.campaign.clone();
    let step = tab.undoably(|tab| tab.change(|library, _| library.remove(&id)));
    assert_eq!(browser.stored().campaigns.len(), 3);
    assert_eq!((tab.reverse(step), browser.stored()), (Reversed::Wholly, before));
}

#[test]
fn undoing_an_import_keeps_a_new_sheet_that_has_been_worked_on() {
    let (_, mut tab, _) = with_the_knight();
    let import = |campaign: &mut Campaign, random: &mut _| {
        ["Xan", "Yara"].map(|name| campaign.add_sheet(Sheet::default().with("name", name), random).unwrap())
    };
    let step = tab.undoably(|tab| tab.edit(import));
    let xan = tab.id_of("Xan");
    tab.set(&xan, "str", 18);
    assert_eq!((tab.reverse(step), tab.now().sheets.len(), tab.id_of("Xan")), (Reversed::Partly, 9, xan));
}

#[test]
fn a_step_in_a_campaign_that_has_gone_waits_for_it_to_come_back() {
    let (_, mut tab, knight) = with_the_knight();
    tab.change(|library, _| library.put(Campaign::sample(SystemId::Xibalba)));
    let before = tab.now();
    let id = tab.campaign.clone();
    let sheet = tab.undoably(|tab| tab.edit(|campaign, _| campaign.sheets.remove(&knight)));
    let campaign = tab.undoably(|tab| tab.change(|library, _| library.remove(&id)));
    let outcomes = [sheet, campaign, sheet].map(|step| tab.reverse(step));
    assert_eq!((outcomes, tab.now()), ([Reversed::NotAtAll, Reversed::Wholly, Reversed::Wholly], before));
}
