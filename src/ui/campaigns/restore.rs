use std::sync::Arc;

use crate::browser::storage::LocalShelf;
use crate::campaign::{CAPACITY, Campaign, SaveFault};
use crate::exchange::backup::{self, Backup, Clash};
use crate::ui::figures::counted;
use crate::ui::prelude::*;

pub(super) fn picker() -> AnyView {
    let picked = |bytes: Result<Vec<u8>, String>| match bytes.and_then(|bytes| backup::read(&bytes)) {
        Ok(backup) => app().open_dialog("Restore a backup", move || preview(backup.clone())),
        Err(refusal) => app().complain(&refusal),
    };
    file_input("Restore a backup", ".json,application/json", Arc::new(picked))
}

fn preview(backup: Backup) -> AnyView {
    let library = app().library.get_untracked();
    let clashes = RwSignal::new(vec![Clash::KeepBoth; backup.campaigns.len()]);
    let entry = |(index, campaign): (usize, &Arc<Campaign>)| {
        let (sheets, fights) = (counted(campaign.sheets.len(), "sheet"), counted(campaign.fights.len(), "fight"));
        let fate = match library.campaign(&campaign.id) {
            None => hint("New here: it will be added."),
            Some(held) if held == campaign => hint("The same as the one held here: nothing will change."),
            Some(_) => {
                let choice = Bind::new(
                    move || clashes.read()[index] as usize,
                    move |choice| clashes.write()[index] = Clash::ALL[choice],
                );
                segmented("A different version is held here", &["Keep both", "Replace mine", "Skip"], choice)
            }
        };
        block(
            "entry stack tight",
            vec![
                line("prompt-title", campaign.name().to_owned()),
                hint(format!("{} · {sheets} · {fights}", campaign.about().name)),
                fate,
            ],
        )
    };
    let mut parts: Vec<_> = backup.campaigns.iter().enumerate().map(entry).collect();
    if !backup.problems.is_empty() {
        parts.extend([
            line("", "These parts cannot be read, and are left out:"),
            bullets("fault", backup.problems.iter().take(20).cloned().collect()),
        ]);
    }
    parts.push(row(vec![Button::new("Restore", move || restore(&backup, &clashes.get_untracked())).primary().view()]));
    block("stack", parts)
}

fn restore(backup: &Backup, clashes: &[Clash]) {
    let (app, before) = (app(), app().library.get_untracked());
    let room = CAPACITY.saturating_sub(LocalShelf::open().used());
    match backup.restored_into(&before, clashes, room, &mut app.dice()) {
        Ok(restored) => app.change(|library| *library = restored),
        Err(refusal) => return app.complain(&refusal),
    }
    // A browser may have less room than it should.
    if app.unsaved.get_untracked() == Some(SaveFault::Full) {
        app.change(|library| *library = before);
        return app.complain("That backup does not fit in this browser's storage, so nothing was restored.");
    }
    app.close_dialog();
    app.tell("Restored.");
}
