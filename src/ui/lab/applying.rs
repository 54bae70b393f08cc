//! What taking up one of the lab's findings would change, and the buttons that change it.

use crate::analysis::Scenario;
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
        let reach = match &fights[..] {
            [] => "No other prepared fight changes.".to_owned(),
            names => format!("{subject} also changes {}.", some_names(names)),
        };
        block("stack tight", vec![bullets("facts", campaign.changes_to(&found)), row(buttons), hint(reach)])
    })
}

/// A sentence to follow another, if there are any such fights.
pub(super) fn also_changes(fights: &[String]) -> String {
    if fights.is_empty() { String::new() } else { format!(" It also changes {}.", some_names(fights)) }
}
