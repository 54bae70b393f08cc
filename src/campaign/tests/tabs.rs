//! What two tabs do to each other.

use std::sync::Arc;

use super::browser::settle;
use super::{Browser, Session};
use crate::campaign::{Campaign, SaveFault};
use crate::exchange::backup;
use crate::fight::tests::sample_in_a_fight;
use crate::rules::{SystemId, sheet};
use crate::schema::{FightId, Sheet};

fn two_tabs() -> (Browser, Session, Session, FightId) {
    let (campaign, fight) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let [one, other] = [browser.open(), browser.open()];
    (browser, one, other, fight)
}

/// Lets them hear each other, and gives what is then set aside.
fn agreed(browser: &Browser, one: &mut Session, other: &mut Session) -> Vec<Campaign> {
    settle(vec![one, other]);
    let stored = browser.stored();
    assert_eq!((one.tab.library(), other.tab.library()), (&stored, &stored));
    assert_eq!((one.tab.fault(), other.tab.fault()), (None, None));
    stored.set_aside().map(|aside| Campaign::clone(aside)).collect()
}

#[test]
fn a_tab_that_follows_another_ends_up_the_same_and_writes_nothing() {
    let (browser, mut leader, mut follower, fight) = two_tabs();
    for turns in [1, 30, 1] {
        leader.play(&fight, turns);
        leader.edit(|campaign, _| campaign.sheets.pop_last());
        browser.written();
        assert_eq!((agreed(&browser, &mut leader, &mut follower), browser.written()), (Vec::new(), Vec::new()));
    }
}

#[test]
fn changes_to_different_values_of_one_sheet_both_stand_even_from_a_stalled_tab() {
    for stalled in [false, true] {
        let (browser, mut one, mut other, _) = two_tabs();
        let knight = one.id_of("Knight");
        if stalled {
            other.stall();
        }
        one.set(&knight, "str", 18);
        other.set(&knight, "notes", "Brave");
        assert_eq!(agreed(&browser, &mut one, &mut other), []);
        let sheet = one.sheet(&knight);
        assert_eq!((sheet.get("str"), sheet.get("notes")), (Some(&18.into()), Some(&"Brave".into())));
    }
}

#[test]
fn of_two_changes_to_one_value_the_one_that_was_saved_stands_and_the_other_can_be_put_back() {
    let (browser, mut one, mut other, _) = two_tabs();
    let knight = one.id_of("Knight");
    one.set(&knight, "str", 18);
    other.set(&knight, "str", 3);
    let aside = agreed(&browser, &mut one, &mut other).remove(0);
    assert_eq!((aside.name(), one.sheet(&knight).get("str")), ("Knight, set aside from D10 sample", Some(&18.into())));
    one.change(|library, random| library.put_back(&aside.id, random)).unwrap();
    assert_eq!(agreed(&browser, &mut one, &mut other), []);
    assert_eq!(other.sheet(&other.id_of("Knight copy")).get("str"), Some(&3.into()));
}

#[test]
fn a_stalled_tabs_attacks_never_replace_others_silently_whichever_has_the_higher_revision() {
    for (turns, stalled_turns) in [(3, 1), (3, 3), (1, 30)] {
        let (browser, mut one, mut stalled, id) = two_tabs();
        stalled.stall();
        one.play(&id, turns);
        stalled.play(&id, stalled_turns);
        let [ours, theirs] = [&one, &stalled].map(|tab| tab.now().fights[&id].clone());
        let (winner, loser) = if turns > stalled_turns { (ours, theirs) } else { (theirs, ours) };
        let aside = agreed(&browser, &mut one, &mut stalled);
        assert_eq!((aside.len(), &one.now().fights[&id], &aside[0].fights[&id]), (1, &winner, &loser));
    }
}

#[test]
fn a_fight_that_was_set_aside_downloads_with_its_log_and_restores_in_another_browser() {
    let (browser, mut one, mut stalled, id) = two_tabs();
    stalled.stall();
    one.play(&id, 3);
    stalled.play(&id, 1);
    let lost = stalled.now().fights[&id].clone();
    let aside = agreed(&browser, &mut one, &mut stalled).remove(0);
    let file = backup::read(backup::write(&[aside.clone().into()]).as_bytes()).unwrap();
    let mut elsewhere = Browser::holding(vec![Campaign::sample(SystemId::Xibalba)]).open();
    elsewhere.change(|library, random| {
        *library = file.restored_into(library, &file.suggestions(library), random).unwrap();
        library.put_back(&aside.id, random).unwrap();
    });
    let restored = elsewhere.tab.library().holder_of(&id, &aside.id).unwrap();
    assert_eq!((&restored.fights[&id], lost.log.cursor > 1), (&lost, true));
}

#[test]
fn renaming_a_fight_in_one_tab_while_it_is_played_in_another_is_no_clash() {
    let (browser, mut one, mut stalled, id) = two_tabs();
    stalled.stall();
    one.play(&id, 30);
    let log = one.now().fights[&id].log.clone();
    stalled.edit(|campaign, _| Arc::make_mut(campaign.fights.get_mut(&id).unwrap()).name = "Ambush".to_owned());
    assert_eq!(agreed(&browser, &mut one, &mut stalled), []);
    assert_eq!((one.now().fights[&id].name.as_str(), &one.now().fights[&id].log), ("Ambush", &log));
}

#[test]
fn a_version_with_no_room_to_be_set_aside_is_shown_as_not_saved() {
    let (browser, mut one, mut stalled, id) = two_tabs();
    stalled.stall();
    one.play(&id, 1);
    stalled.play(&id, 3);
    browser.leave_room(0);
    one.wake();
    assert_eq!((one.tab.library().set_aside().count(), one.tab.fault()), (1, Some(SaveFault::Full)));
}

#[test]
fn work_in_a_campaign_outlives_its_deletion_in_another_tab() {
    let (browser, mut one, mut other, _) = two_tabs();
    one.change(|library, _| library.put(Campaign::sample(SystemId::Xibalba)));
    let id = one.campaign.clone();
    one.change(|library, _| library.remove(&id));
    other.edit(|campaign, random| campaign.add_sheet(Sheet::default().with("name", "Xan"), random)).unwrap();
    agreed(&browser, &mut one, &mut other);
    let kept = one.now();
    assert_eq!(
        (kept.name(), kept.sheets.values().map(|sheet| sheet::name(sheet)).collect()),
        ("D10 sample", vec!["Xan"])
    );
}

#[test]
fn a_stalled_tab_does_not_delete_turns_that_it_has_not_seen() {
    let (browser, mut one, mut stalled, id) = two_tabs();
    stalled.stall();
    one.play(&id, 30);
    let played = one.now().fights;
    stalled.edit(|campaign, _| campaign.fights.clear());
    agreed(&browser, &mut one, &mut stalled);
    assert_eq!(stalled.now().fights, played);
    stalled.edit(|campaign, _| campaign.fights.clear());
    agreed(&browser, &mut one, &mut stalled);
    assert!(one.now().fights.is_empty());
}

#[test]
fn making_room_leaves_the_log_of_a_fight_that_another_tab_has_just_played() {
    let (browser, mut one, mut other, id) = two_tabs();
    one.play(&id, 3);
    browser.leave_room(0);
    other.set(&other.id_of("Knight"), "notes", "Long. ".repeat(100));
    assert_eq!(
        (other.tab.fault(), browser.stored().campaigns[0].fights.clone()),
        (Some(SaveFault::Full), one.now().fights)
    );
}

#[test]
fn of_two_drafts_of_a_rulebook_one_stands_and_the_other_can_be_used_instead() {
    let (browser, mut one, mut other, _) = two_tabs();
    one.edit(|campaign, _| campaign.workshop.draft = Some("First".to_owned()));
    other.edit(|campaign, _| campaign.workshop.draft = Some("Second".to_owned()));
    let aside = agreed(&browser, &mut one, &mut other).remove(0);
    assert_eq!(other.now().workshop.draft.unwrap(), "First");
    other.change(|library, random| library.put_back(&aside.id, random)).unwrap();
    assert_eq!(browser.open().now().workshop.draft.unwrap(), "Second");
}

#[test]
fn cleared_storage_is_filled_again_even_if_a_new_tab_got_there_first() {
    for new_tab_first in [false, true] {
        let (browser, mut one, _, id) = two_tabs();
        one.play(&id, 30);
        one.edit(|campaign, random| campaign.add_sheet(Sheet::default(), random)).unwrap();
        let work = one.now();
        browser.clear();
        if new_tab_first {
            browser.open();
        }
        one.tab.catch_up();
        assert_eq!((one.tab.fault(), browser.stored().campaign(&work.id)), (None, Some(&work.into())));
    }
}
