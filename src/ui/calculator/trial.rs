//! Whether the calculator differs from what is saved, and the ways to end that.

use crate::campaign::calculation::TrialSubject;
use crate::ui::later::with_later;
use crate::ui::prelude::*;

/// It is always there, so that a first change moves no control from under the finger.
pub(super) fn trial_bar(subject: TrialSubject) -> AnyView {
    let app = app();
    let is_changed = memo(move || app.campaign.read().count_tried(subject) > 0);
    let (label, [changed, same]) = match subject {
        TrialSubject::Sheet(_) => ("Save to sheet", ["Changed here, not on their sheet.", "As on their sheet."]),
        TrialSubject::Rules => ("Save to campaign", ["Changed here, not in the campaign.", "As in the campaign."]),
    };
    let save = Button::new(label, move || with_later(move |later| (later.save_trial)(subject)));
    let reset = Button::new("Reset", move || {
        let done = format!("What was tried on {} has been dropped.", name(subject));
        app.edit_undoably(&done, |campaign| campaign.drop_trial(subject));
    });
    let buttons = [save, reset].map(|button| button.enabled(move || is_changed.get()).view());
    let state = text(move || if is_changed.get() { changed } else { same }.to_owned());
    block("tried", vec![hint(state), row(buttons.into())])
}

pub(super) fn name(subject: TrialSubject) -> String {
    match subject {
        TrialSubject::Sheet(role) => app().now().combatant(role).name().to_owned(),
        TrialSubject::Rules => "the rule options".to_owned(),
    }
}
