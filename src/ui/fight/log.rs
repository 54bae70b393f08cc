use super::FightHandle;
use crate::fight::{Audience, LogRow};
use crate::rules::Report;
use crate::ui::attack::working;
use crate::ui::prelude::*;

const PAGE: usize = 20;

pub(super) fn log(handle: FightHandle) -> AnyView {
    let cut = when(
        move || handle.get().kept_summary.is_some(),
        || hint("The log was downloaded, and only the summary is kept."),
    );
    card("log no-print", "Log", vec![entries(handle), cut])
}

/// Newest first, a page at a time.
fn entries(handle: FightHandle) -> AnyView {
    let shown = RwSignal::new(PAGE);
    let keys = move || {
        handle
            .get()
            .log
            .done()
            .iter()
            .rev()
            .take(shown.get())
            .map(|entry| format!("{} {}", entry.number, entry.id))
            .collect()
    };
    let entry = move |key: String| {
        let number = key.split(' ').next().and_then(|number| number.parse().ok()).unwrap_or(0);
        let rows = handle.get().log.numbered(number).map(|entry| entry.told(Audience::Gm)).unwrap_or_default();
        rows.into_iter().rev().map(told).collect::<Vec<_>>().into_any()
    };
    let older = when(move || handle.get().log.done().len() > shown.get(), move || show_older(shown));
    block("entries", vec![each(keys, entry), older])
}

/// As `entries`. Secret ones take no room on a page, so that not even its length gives them away.
pub(in crate::ui) fn for_the_players(telling: Memo<Vec<LogRow>>) -> AnyView {
    let shown = RwSignal::new(PAGE);
    let newest = live(move || told_list(telling.read().iter().rev().take(shown.get()).cloned().collect()));
    let older = when(move || telling.read().len() > shown.get(), move || show_older(shown));
    block("stack tight", vec![newest, older])
}

fn show_older(shown: RwSignal<usize>) -> AnyView {
    button("Show older", move || shown.update(|shown| *shown += 5 * PAGE))
}

/// Entries that will not change, in the order given.
pub(in crate::ui) fn told_list(entries: Vec<LogRow>) -> AnyView {
    block("entries", entries.into_iter().map(told).collect())
}

fn told(told: LogRow) -> AnyView {
    let was_rolled = told.reports.iter().filter_map(|report| report.faces.last()).any(|face| !face.typed);
    let round = line("round", format!("R{}", told.round));
    let narration = line("story", told.narration.clone());
    let story = told.story.join(" ");
    let story = if has_working(&told) { fold(story, move || working_of(&told)) } else { line("remark", story) };
    block(if was_rolled { "logged rolled" } else { "logged" }, vec![round, block("", vec![narration, story])])
}

pub(super) fn has_working(told: &LogRow) -> bool {
    let has_figures =
        |report: &Report| !report.lines.is_empty() || !report.faces.is_empty() || !report.aftermath.is_empty();
    !told.remarks.is_empty() || told.reports.iter().any(has_figures)
}

/// Where a move had several targets or replies, each has its own headline.
pub(in crate::ui) fn working_of(told: &LogRow) -> AnyView {
    let of_a_report = |report: &Report| {
        let headline = if told.reports.len() > 1 { report.headline.clone() } else { String::new() };
        let parts = vec![
            line("part-title", headline),
            working(&report.lines),
            hint(report.dice_text()),
            hint(report.aftermath.clone()),
        ];
        block("stack tight", parts)
    };
    let remarks = told.remarks.iter().map(|remark| hint(remark.clone()));
    block("stack tight", told.reports.iter().map(of_a_report).chain(remarks).collect())
}
