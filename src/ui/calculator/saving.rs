//! The values that were tried, listed before any is saved. The first screen reaches it only through `Later`.

use super::trial::name;
use crate::campaign::Campaign;
use crate::campaign::calculation::{TrialSubject, TriedValue, ValuePath};
use crate::exchange::spreadsheet::changes_in;
use crate::ui::figures::counted;
use crate::ui::prelude::*;

#[derive(Clone, Default, PartialEq)]
struct TriedChange {
    place: ValuePath,
    words: String,
    /// How the saved value has changed since this was tried, if it has.
    since: Option<String>,
}

pub(in crate::ui) fn open(subject: TrialSubject) {
    let title = match subject {
        TrialSubject::Sheet(_) => format!("Save to {}'s sheet", name(subject)),
        TrialSubject::Rules => "Save to the campaign".to_owned(),
    };
    app().open_dialog(&title, move || {
        let changes = memo(move || changes(&app().campaign.read(), subject));
        // An answer is to a change as it was shown, so it lapses if another tab makes that something else.
        let flipped = RwSignal::new(Vec::<TriedChange>::new());
        let ticked = memo(move || {
            let ticked = changes.get().into_iter().filter(|change| is_ticked(change, &flipped.read()));
            ticked.map(|change| change.place).collect::<Vec<_>>()
        });
        let list = live(move || match &changes.read()[..] {
            [] => line("empty", "There is nothing left to save."),
            changes => block("stack tight", changes.iter().map(|change| choice(change, flipped)).collect()),
        });
        let label = move || format!("Save {}", counted(ticked.read().len(), "change"));
        let confirm = Button::labelled(label, move || save(subject, &ticked.get_untracked()));
        let confirm = confirm.primary().enabled(move || !ticked.read().is_empty()).view();
        let cancel = button("Cancel", || app().close_dialog());
        block("stack", vec![list, hint("What is not ticked stays in the calculator only."), row(vec![confirm, cancel])])
    });
}

fn changes(campaign: &Campaign, subject: TrialSubject) -> Vec<TriedChange> {
    let Some((fields, saved)) = campaign.saved_values(subject) else { return Vec::new() };
    let change = |TriedValue { place, alone, overtaken }| TriedChange {
        place,
        words: changes_in(&fields, saved, &alone).join(", "),
        since: overtaken.map(|was| changes_in(&fields, &was, saved).join(", ")),
    };
    campaign.tried_values(subject).into_iter().map(change).collect()
}

/// Newer work is written over only by someone who has ticked it.
fn is_ticked(change: &TriedChange, flipped: &[TriedChange]) -> bool {
    change.since.is_none() != flipped.contains(change)
}

fn choice(change: &TriedChange, flipped: RwSignal<Vec<TriedChange>>) -> AnyView {
    let [shown, answered] = [change.clone(), change.clone()];
    let answer = move |is_on: bool| {
        let mut flipped = flipped.write();
        flipped.retain(|other| *other != answered);
        flipped.extend((is_on != answered.since.is_none()).then(|| answered.clone()));
    };
    let tick = toggle(&change.words, Bind::new(move || is_ticked(&shown, &flipped.read()), answer));
    let Some(since) = &change.since else { return tick };
    block("overtaken", vec![tick, line("", format!("Changed since you tried this: {since}. Tick to save over that."))])
}

fn save(subject: TrialSubject, places: &[ValuePath]) {
    let done = match subject {
        TrialSubject::Sheet(_) => format!("Saved to the sheets: {}.", name(subject)),
        TrialSubject::Rules => "The campaign now has these rule options.".to_owned(),
    };
    if app().attempt_undoably(&done, |campaign| campaign.save_tried(subject, places)) {
        app().close_dialog();
    }
}
