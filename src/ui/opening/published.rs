//! A published calculator, as anyone opens it.

use std::sync::Arc;

use super::greeting::unplayable;
use crate::exchange::origin::Origin;
use crate::exchange::published::Published;
use crate::ui::calculator::calculator_alone;
use crate::ui::prelude::*;

/// It runs in a campaign of its own, which the style sheet keeps out of sight with the rest of the app.
pub(super) fn opened_calculator(Published { title, note, excerpt }: Published, text: &str) -> AnyView {
    let app = app();
    let mut campaign = excerpt.visiting_campaign(text);
    campaign.head.name = Origin { name: title.clone(), ..Origin::default() }.visit_name();
    let id = campaign.id.clone();
    if app.library.read_untracked().campaign(&id).is_none() {
        app.adopt(campaign);
    }
    // The reader's own campaign stays the one that the app opens on.
    app.current.set(id);
    let fault = unplayable(&excerpt.system);
    let excerpt = Arc::new(excerpt);
    let start_again = button("Start again", move || {
        app.edit_undoably("It is as its author made it.", |campaign| excerpt.put_into(campaign));
    });
    let ways_on = vec![
        start_again,
        link("Read the rules", "button", &Route::Rules(String::new())),
        link("Open it in Reckoner", "button", &Route::Calculator),
    ];
    let body = vec![line("gm-note", note), fault, calculator_alone(), block("row no-print", ways_on)];
    screen("stack published", title, Vec::new(), body)
}
