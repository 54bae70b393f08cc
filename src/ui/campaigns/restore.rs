use std::sync::Arc;

use crate::campaign::{Campaign, Library};
use crate::exchange::backup::{self, Backup, RestoreAction, RestoreChoice};
use crate::schema::sort_by_key;
use crate::ui::figures::counted;
use crate::ui::prelude::*;

const LINES_SHOWN: usize = 20;
const FATES: [(RestoreAction, &str); 4] = [
    (RestoreAction::KeepBoth, "Keep both"),
    (RestoreAction::Add, "Add what is missing"),
    (RestoreAction::Replace, "Replace mine"),
    (RestoreAction::Skip, "Skip"),
];

pub(super) fn picker() -> AnyView {
    let picked = |bytes: Result<Vec<u8>, String>| match bytes.and_then(|bytes| backup::read(&bytes)) {
        Ok(backup) => app().open_dialog("Restore a backup", move || preview(Arc::new(backup.clone()))),
        Err(refusal) => app().complain(&refusal),
    };
    file_input("Restore a backup", ".json,application/json", Arc::new(picked))
}

fn preview(backup: Arc<Backup>) -> AnyView {
    let app = app();
    let choices = RwSignal::new(backup.suggestions(&app.library.read_untracked()));
    let choice =
        |index: usize| Bind::new(move || choices.read()[index].clone(), move |choice| choices.write()[index] = choice);
    let mut parts: Vec<_> =
        backup.campaigns.iter().enumerate().map(|(index, campaign)| entry(campaign.clone(), choice(index))).collect();
    if !backup.problems.is_empty() {
        parts.extend([
            line("", "These parts cannot be read, and are left out:"),
            first_lines("fault", backup.problems.clone()),
        ]);
    }
    let restored = memo(move || backup.restored_into(&app.library.read(), &choices.read(), &mut app.dice()));
    let refusal = memo(move || {
        let fits = |library: &Library| {
            app.room_for_all(library).map_err(|refusal| refusal + " Leave out some campaigns or fights.")
        };
        restored.read().as_ref().map_err(String::clone).and_then(fits).err()
    });
    let is_news = memo(move || restored.read().as_ref().is_ok_and(|restored| *restored != *app.library.read()));
    let verdict = live(move || match refusal.get() {
        Some(refusal) => fault(&refusal),
        None if is_news.get() => nothing(),
        None => hint("With these choices there is nothing to restore."),
    });
    let confirm = Button::new("Restore", move || restore(restored.get_untracked()));
    let confirm = confirm.primary().enabled(move || is_news.get() && refusal.read().is_none());
    parts.push(block("stack tight restore-foot", vec![verdict, row(vec![confirm.view()])]));
    block("stack", parts)
}

fn entry(campaign: Arc<Campaign>, choice: Bind<RestoreChoice>) -> AnyView {
    let title = campaign.name().to_owned();
    let about = campaign.about().name.clone();
    let contents =
        format!("{about} · {} · {}", counted(campaign.sheets.len(), "sheet"), counted(campaign.fights.len(), "fight"));
    let restored = campaign.clone();
    let chosen = choice.clone();
    let held = memo(move || app().library.read().campaign(&restored.id).cloned());
    let restored = campaign.clone();
    let listed = choice.clone();
    let fate = live(move || {
        held.track();
        fate(&app().library.read_untracked(), &restored, &chosen)
    });
    let mut parts = vec![line("prompt-title", title.clone()), hint(contents), fate];
    if !campaign.fights.is_empty() {
        let is_restored = move || choice.get().fate != RestoreAction::Skip;
        parts.push(when(is_restored, move || {
            let campaign = campaign.clone();
            let choice = listed.clone();
            fold("Choose its fights", move || fights(&campaign, &choice))
        }));
    }
    view! { <div class="entry stack tight" role="group" aria-label=title>{parts}</div> }.into_any()
}

fn fate(library: &Library, campaign: &Arc<Campaign>, choice: &Bind<RestoreChoice>) -> AnyView {
    let held = library.campaign(&campaign.id);
    if held.is_some_and(|held| held == campaign) {
        return hint("The same as the one held here.");
    }
    let Some(rival) = backup::rival(library, campaign).cloned() else {
        let label = if held.is_some() { "Restore it in place of the untouched sample" } else { "Restore it" };
        let set = |choice: &mut RestoreChoice, wanted| {
            choice.fate = if wanted { RestoreAction::Add } else { RestoreAction::Skip }
        };
        return toggle(label, choice.part(|choice| choice.fate != RestoreAction::Skip, set));
    };
    let place = choice.part(
        |choice| FATES.iter().position(|(fate, _)| *fate == choice.fate).unwrap_or_default(),
        |choice, place| choice.fate = FATES[place].0,
    );
    let taker = backup::taker(library, campaign, &rival).clone();
    let campaign = campaign.clone();
    let choice = choice.clone();
    let effects = live(move || match choice.get() {
        choice if choice.fate == RestoreAction::Add => {
            let Ok(restored) = backup::with_missing(&taker, &choice.of(&campaign)) else { return nothing() };
            let added = backup::added(&taker, &restored);
            let words = if added.is_empty() { "Nothing is missing." } else { "This adds:" };
            let kept = hint("Where both have a version of something, yours stays.");
            block("stack tight", vec![line("", words), first_lines("facts", added), kept])
        }
        choice if choice.fate == RestoreAction::Replace => {
            let losses = backup::overwritten(&rival, &backup::replacement(&rival, &campaign, &choice));
            let words = if losses.is_empty() { "Nothing of yours is lost." } else { "This overwrites what is here:" };
            block("stack tight", vec![line("", words), first_lines("facts", losses)])
        }
        _ => nothing(),
    });
    block(
        "stack tight",
        vec![segmented("A different version is held here", &FATES.map(|(_, label)| label), place), effects],
    )
}

fn fights(campaign: &Campaign, choice: &Bind<RestoreChoice>) -> AnyView {
    let left_out = choice.part(|choice| choice.fights_left_out.clone(), |choice, ids| choice.fights_left_out = ids);
    let mut fights: Vec<_> = campaign.fights.iter().collect();
    sort_by_key(&mut fights, |(_, fight)| std::cmp::Reverse(fight.created));
    let emptied = left_out.clone();
    let filled = left_out.clone();
    let all = campaign.fights.clone();
    let mut parts = vec![row(vec![
        button("All", move || emptied.update(|ids| ids.clear())),
        button("None", move || filled.set(all.keys().cloned().collect())),
    ])];
    for (id, fight) in fights {
        let read = id.clone();
        let written = id.clone();
        let wanted = left_out.part(
            move |ids| !ids.contains(&read),
            move |ids, wanted| {
                ids.remove(&written);
                ids.extend((!wanted).then(|| written.clone()));
            },
        );
        parts.push(toggle(&format!("{} ({})", fight.name, fight.stage()), wanted));
    }
    block("stack tight", parts)
}

fn first_lines(class: &'static str, mut lines: Vec<String>) -> AnyView {
    if lines.len() > LINES_SHOWN {
        let more = lines.split_off(LINES_SHOWN).len();
        lines.push(format!("And {more} more."));
    }
    bullets(class, lines)
}

fn restore(restored: Result<Library, String>) {
    let app = app();
    let unbacked_since = app.settings.read_untracked().unbacked_since;
    if app.replace_undoably("The backup was restored.", restored) {
        app.close_dialog();
        // What came from a backup has one.
        app.change(|library| library.settings.unbacked_since = unbacked_since);
    }
}
