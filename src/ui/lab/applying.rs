//! What taking up one of the lab's findings would change, and the buttons that change it.

use crate::analysis::{Scenario, TableCell};
use crate::browser::page;
use crate::campaign::Onto;
use crate::ui::assumptions::some_names;
use crate::ui::prelude::*;

/// `found` differs from the lab's sides in their numbers or their stats, and `change` says how in a few words.
pub(super) fn changes_to_sides(found: Scenario, change: String) -> AnyView {
    live(move || {
        let campaign = app().campaign.read();
        let apply = |label, onto| {
            let found = found.clone();
            let done = format!("Applied: {change}.{}", also_changes(&campaign.fights_changed_by(&found, onto)));
            Button::new(label, move || {
                app().attempt_undoably(&done, |campaign| campaign.adopt_sides(&found, onto, &mut app().dice()));
            })
        };
        let fights = campaign.fights_changed_by(&found, Onto::Sheets);
        let (buttons, subject) = if campaign.offers_copies(&found) {
            let copies = apply("Apply to copies", Onto::Copies).primary().view();
            (vec![copies, apply("Apply to their sheets", Onto::Sheets).view()], "Applying to their sheets")
        } else {
            (vec![apply("Apply it", Onto::Sheets).primary().view()], "That")
        };
        block("stack tight", vec![bullets("facts", campaign.changes_to(&found)), row(buttons), reach(subject, &fights)])
    })
}

pub(super) fn change_to_a_cell(cell: TableCell, value: String) -> AnyView {
    let fights = app().campaign.read().fights_reached_by(&cell);
    let change = format!("{}: {} → {value}", cell.title(), cell.value);
    let done = format!("The rules now have {change}.{}", also_changes(&fights));
    let apply = Button::new("Put it in the rules", move || {
        app().attempt_undoably(&done, |campaign| campaign.adopt_cell(&cell, &value, page::now()));
    });
    block(
        "stack tight",
        vec![bullets("facts", vec![change]), row(vec![apply.primary().view()]), reach("That", &fights)],
    )
}

fn reach(subject: &str, fights: &[String]) -> AnyView {
    match fights {
        [] => hint("No other prepared fight changes."),
        names => line("", format!("{subject} also changes {}.", some_names(names))),
    }
}

/// A sentence to follow another, if there are any such fights.
fn also_changes(fights: &[String]) -> String {
    if fights.is_empty() { String::new() } else { format!(" It also changes {}.", some_names(fights)) }
}
