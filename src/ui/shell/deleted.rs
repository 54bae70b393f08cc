//! What a tab shows in place of a campaign that another tab has deleted.

use std::sync::Arc;

use crate::campaign::Campaign;
use crate::ui::prelude::*;

/// The deleted campaign, on a screen that would otherwise show some other campaign as if it were this one.
pub(super) fn in_view() -> Option<Arc<Campaign>> {
    let app = app();
    app.deleted_campaign().filter(|_| !matches!(*app.route.read(), Route::Campaigns | Route::Open(_)))
}

pub(super) fn deleted(campaign: Arc<Campaign>) -> AnyView {
    let words = format!("“{}” was deleted in another tab. This tab can still bring it back.", campaign.name());
    let bring_back = Button::new("Bring it back", move || app().adopt(Campaign::clone(&campaign)));
    let choices = vec![bring_back.primary().view(), link("Choose another campaign", "button", &Route::Campaigns)];
    screen("stack", "Campaign deleted", Vec::new(), vec![fault(&words), row(choices)])
}
