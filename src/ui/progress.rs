//! How far a study has got and how long it has to go, with a button that stops it.

use super::prelude::*;
use super::questions::Study;

/// For work that starts by itself. It goes once the work is done.
pub(super) fn progress(study: Study) -> AnyView {
    when(
        move || !study.is_complete(),
        move || with_buttons(study, when(move || !study.is_running(), move || again(study, "Start again"))),
    )
}

/// As `progress`, for a figure that is usually there at once: it shows only if that is not so.
pub(super) fn progress_if_slow(study: Study) -> AnyView {
    when(move || study.is_stopped() || study.time_left().is_some(), move || progress(study))
}

/// For the lab, where it stays, so that nothing moves when the work ends.
pub(super) fn controls(study: Study) -> AnyView {
    with_buttons(study, again(study, "Simulate"))
}

fn again(study: Study, label: &str) -> AnyView {
    button(label, move || study.restart())
}

fn with_buttons(study: Study, again: AnyView) -> AnyView {
    let state = memo(move || match () {
        () if study.is_running() => "Running…",
        () if study.is_stopped() => "Stopped early",
        () if study.is_complete() => "Done",
        () => "Could not finish",
    });
    let bar = view! {
        <progress aria-label="Progress" value=following(move || study.share().to_string())></progress>
        <span class="hint state" role="status">{text(move || state.get().to_owned())}</span>
    };
    let stop = Button::new("Stop", move || study.stop()).enabled(move || study.is_running());
    // Outside the status, or a screen reader would read out every change.
    let time_left = live(move || study.time_left().map_or_else(nothing, |words| line("hint time-left", words)));
    let refusal = live(move || study.fault.get().map_or_else(nothing, |refusal| fault(&refusal)));
    block("stack tight", vec![block("row progress", vec![again, stop.view(), bar.into_any(), time_left]), refusal])
}
