//! Undo and other tabs, across a change of rules or to a fight's sides.

use super::renames::table;
use super::table::*;
use crate::analysis::Lever;
use crate::campaign::Onto;
use crate::campaign::tests::browser::settle;
use crate::campaign::tests::{Browser, Session};
use crate::campaign::{Campaign, Reversed};
use crate::fight::Side;

/// Gives the number of the step that puts it to use.
fn swap_the_stats(tab: &mut Session) -> u32 {
    tab.edit(|campaign, _| swap(campaign, "Might", "Grace"));
    tab.undoably(|tab| tab.edit(|campaign, _| use_draft(campaign)))
}

fn edit(tab: &mut Session, name: &str, key: &str, value: i32) {
    tab.edit(|campaign, _| set(campaign, name, key, value));
}

/// Ana's Might and Grace, and then Bo's.
fn stats(campaign: &Campaign) -> String {
    ["Ana", "Bo"].map(|name| shown(campaign, name, &["might", "grace"])).join(", ")
}

#[test]
fn an_edit_to_a_renamed_field_outlives_undoing_and_redoing_the_rename() {
    let mut tab = Browser::holding(vec![table()]).open();
    let step = swap_the_stats(&mut tab);
    edit(&mut tab, "Ana", "grace", 8);
    edit(&mut tab, "Bo", "grace", 9);
    assert_eq!(tab.reverse(step), Reversed::Wholly);
    assert_eq!((stats(&tab.now()), tab.now().system), ("8 5, 9 2".to_owned(), table().system));
    edit(&mut tab, "Ana", "grace", 6);
    assert_eq!(tab.reverse(step), Reversed::Wholly);
    assert_eq!(stats(&tab.now()), "6 8, 2 9");
}

#[test]
fn undoing_a_rename_gives_back_the_draft_with_its_renames() {
    let mut tab = Browser::holding(vec![table()]).open();
    let step = swap_the_stats(&mut tab);
    tab.reverse(step);
    tab.edit(|campaign, _| use_draft(campaign));
    assert_eq!(stats(&tab.now()), "5 7, 2 1");
}

#[test]
fn an_edit_or_a_deletion_from_before_a_rename_is_undone_under_the_new_name() {
    let mut tab = Browser::holding(vec![table()]).open();
    let edited = tab.undoably(|tab| edit(tab, "Ana", "might", 8));
    edit(&mut tab, "Bo", "might", 9);
    let deleted = tab.undoably(|tab| tab.edit(|campaign, _| campaign.sheets.remove(&id_of(campaign, "Bo"))));
    swap_the_stats(&mut tab);
    assert_eq!([edited, deleted].map(|step| tab.reverse(step)), [Reversed::Wholly; 2]);
    assert_eq!(stats(&tab.now()), "5 7, 2 9");
}

#[test]
fn a_second_tabs_edit_to_a_renamed_field_outlives_undoing_the_rename() {
    let browser = Browser::holding(vec![table()]);
    let [mut one, mut other] = [browser.open(), browser.open()];
    let step = swap_the_stats(&mut one);
    other.wake();
    edit(&mut other, "Ana", "grace", 8);
    assert_eq!(one.reverse(step), Reversed::Wholly);
    settle(vec![&mut one, &mut other]);
    assert_eq!([stats(&one.now()), stats(&other.now())], ["8 5, 1 2"; 2]);
}

#[test]
fn an_edit_in_a_tab_that_has_not_heard_of_a_rename_follows_its_field() {
    for (is_stalled, edits_first) in [(false, false), (true, false), (true, true)] {
        let browser = Browser::holding(vec![table()]);
        let [mut one, mut other] = [browser.open(), browser.open()];
        let edits = |tab: &mut Session| {
            tab.edit(|campaign, _| [("Ana", 8), ("Bo", 9)].map(|(name, might)| set(campaign, name, "might", might)));
        };
        if is_stalled {
            one.stall();
            other.stall();
        }
        if edits_first {
            edits(&mut other);
            swap_the_stats(&mut one);
        } else {
            swap_the_stats(&mut one);
            edits(&mut other);
        }
        settle(vec![&mut one, &mut other]);
        for library in [one.tab.library(), other.tab.library(), &browser.stored()] {
            assert_eq!(stats(library.campaign(&one.campaign).unwrap()), "5 8, 2 9", "{is_stalled} {edits_first}");
            assert_eq!(library.set_aside().count(), 0);
        }
    }
}

#[test]
fn undoing_a_balanced_copy_leaves_it_to_the_fight_that_has_since_taken_it() {
    for is_used in [true, false] {
        let mut tab = Browser::holding(vec![table()]).open();
        let id = tab.edit(|campaign, random| campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random));
        tab.edit(|campaign, _| campaign.take_to_the_lab(&id));
        let scenario = tab.now().scenario();
        let fair = Lever::Hp.on(&scenario, "").unwrap().applied(&scenario, 200);
        let step =
            tab.undoably(|tab| tab.edit(|campaign, random| campaign.adopt_sides(&fair, Onto::Copies, random).unwrap()));
        if is_used {
            tab.edit(|campaign, _| campaign.return_from_the_lab());
        }
        assert_eq!(tab.reverse(step), if is_used { Reversed::Partly } else { Reversed::Wholly });
        let campaign = tab.now();
        let squads = campaign.squads(&campaign.fights[&id].lineup);
        let foes = squads.iter().filter(|squad| squad.pick.side == Side::Foes);
        let max_hp: Vec<i32> = foes.map(|foe| campaign.about().max_hp.number(&foe.sheet)).collect();
        assert_eq!((max_hp, campaign.sheets.len()), if is_used { (vec![40], 3) } else { (vec![20], 2) });
    }
}
