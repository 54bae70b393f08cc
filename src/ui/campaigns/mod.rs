//! Campaigns, backups and storage.

mod creating;
mod restore;
mod set_aside;
mod storage;

use std::sync::Arc;

use super::figures::counted;
use super::prelude::*;
use super::sharing::{back_up, share_button};
use crate::browser::{files, page};
use crate::campaign::{Campaign, Theme};
use crate::exchange::backup;
use crate::schema::{CampaignId, SheetId, limits};

pub(super) fn campaigns() -> AnyView {
    let app = app();
    let ids = move || {
        app.library
            .read()
            .campaigns
            .iter()
            .filter(|campaign| campaign.is_in_use())
            .map(|campaign| campaign.id.clone())
            .collect()
    };
    let backups = vec![
        line("", "Everything lives in this browser alone, and a browser can clear it. A file is the only real backup."),
        row(vec![Button::new("Back up everything", back_up_all).primary().view(), restore::picker()]),
        row(vec![link("Open a link or a fight file", "button", &Route::Open(String::new()))]),
    ];
    let body = vec![
        block(
            "stack",
            vec![
                set_aside::set_aside(),
                card("", "Your campaigns", vec![each(ids, entry)]),
                card("", "New campaign", creating::new_campaign()),
            ],
        ),
        block("stack", vec![card("", "Backups", backups), storage::storage(), card("", "This device", preferences())]),
    ];
    screen("halves", "Campaigns", Vec::new(), body)
}

/// A page is not told whether its download was saved, so only the person can end the reminder.
pub(super) fn back_up_all() {
    let app = app();
    let taken = page::now();
    let campaigns = app.library.read_untracked().without_visits().campaigns;
    files::download(&format!("reckoner {}", page::today()), "json", &backup::write(&campaigns));
    let confirm = move || {
        app.change(|library| {
            let has_changed = library.without_visits().campaigns != campaigns;
            library.settings.unbacked_since = has_changed.then_some(taken);
        });
        app.tell("Backed up.");
    };
    app.ask("Was the backup saved? Until it is, you will be reminded.", "It was saved", Arc::new(confirm));
}

fn entry(id: CampaignId) -> AnyView {
    let app = app();
    let id = StoredValue::new(id);
    let campaign = memo(move || app.library.read().campaign(&id.read_value()).cloned().unwrap_or_default());
    let rename = move |name| {
        app.change(|library| {
            if let Some(campaign) = library.campaign_mut(&id.read_value()) {
                campaign.head.name = name;
            }
        })
    };
    let contents = move || {
        let campaign = campaign.read();
        format!(
            "{} · {} · {}",
            campaign.about().name,
            counted(campaign.sheets.len(), "sheet"),
            counted(campaign.fights.len(), "fight")
        )
    };
    let open = button("Open", move || {
        app.switch_to(&id.get_value());
        app.go(Route::Sheets(SheetId::default()));
    });
    let back_up = button("Back up", move || back_up(campaign.get_untracked()));
    let delete = Button::new("Delete", move || confirm_deletion(campaign.get_untracked())).danger().view();
    let name = text_input("Name", limits::NAME, Bind::new(move || campaign.read().head.name.clone(), rename));
    let parts = vec![name, hint(text(contents)), row(vec![open, share_button(id.get_value()), back_up, delete])];
    let label = move || campaign.read().name().to_owned();
    view! { <div class="entry stack tight" role="group" aria-label=label>{parts}</div> }.into_any()
}

fn confirm_deletion(campaign: Arc<Campaign>) {
    let app = app();
    app.open_dialog("Delete a campaign", move || {
        let words = format!(
            "Delete “{}”, with its {} and {}?",
            campaign.name(),
            counted(campaign.sheets.len(), "sheet"),
            counted(campaign.fights.len(), "fight")
        );
        let campaign = campaign.clone();
        let delete = Button::new("Delete it", move || {
            let is_last = app.library.read_untracked().campaigns.iter().filter(|held| held.is_in_use()).count() == 1;
            let samples = if is_last { " It was the last, so the samples are back." } else { "" };
            app.close_dialog();
            let done = format!("{} was deleted.{samples}", campaign.name());
            app.change_undoably(&done, |library| library.remove(&campaign.id));
        });
        block(
            "stack",
            vec![line("", words), row(vec![delete.danger().view(), button("Keep it", move || app.close_dialog())])],
        )
    });
}

fn preferences() -> Vec<AnyView> {
    let theme = app().setting(
        |settings| settings.theme as usize,
        |settings, index| settings.theme = [Theme::Device, Theme::Light, Theme::Dark][index],
    );
    let shortcuts = [
        "Alt+R: roll, or attack",
        "Alt+N: pass, and go to the next turn",
        "Alt+P: play the foes' turns",
        "Ctrl+Z and Ctrl+Y: undo and redo in a fight",
    ];
    vec![
        segmented("Theme", &["As the device", "Light", "Dark"], theme),
        subheading("Keyboard"),
        bullets("facts", shortcuts.map(String::from).into()),
    ]
}
