//! The attack's odds and the duel, each beside its value before this edit. It stays in view above the text.

use super::desk::Desk;
use super::figures::{Figures, VersionFigures, roughly};
use super::putting_to_use::open_preview;
use crate::ui::figures::{decimal, percent};
use crate::ui::prelude::*;

const MEANINGS: [&str; 4] = ["to hit", "avg damage", "wins a duel", "rounds"];

pub(super) fn scoreboard(desk: Desk, figures: Figures) -> AnyView {
    let app = app();
    let scores = live(move || {
        let [now, before] = [figures.now, figures.before].map(scores);
        let is_faulty = !desk.editing.read().faults.is_empty();
        let score = |((now, before), meaning): ((String, String), &'static str)| {
            let was = if before == now || before == "…" { String::new() } else { format!("was {before}") };
            block("score", vec![line("now", now), line("meaning", meaning), line("was", was)])
        };
        let class = if is_faulty {
            "scores stale"
        } else if figures.now.study.is_running() {
            "scores awaited"
        } else {
            "scores"
        };
        block(class, now.into_iter().zip(before).zip(MEANINGS).map(score).collect())
    });
    let has_draft = move || app.campaign.read().workshop.draft.is_some();
    let label = move || if has_draft() { "Put to use" } else { "In use" }.to_owned();
    let put_to_use = Button::labelled(label, move || {
        if let Some(aligned) = desk.take_alignment() {
            app.edit(|campaign| campaign.set_draft(aligned));
        }
        let editing = desk.editing.get_untracked();
        match editing.faults.first() {
            None => open_preview(editing.system),
            Some(fault) => app.complain(&format!("Mend the draft first. {fault}")),
        }
    });
    block("scoreboard", vec![scores, put_to_use.primary().never_held().enabled(has_draft).view()])
}

fn scores(outlook: VersionFigures) -> [String; 4] {
    let none = |has_answer: bool| [(); 2].map(|()| if has_answer { "–" } else { "…" }.to_owned());
    let [hit, damage] = match outlook.attack() {
        Some(Ok(odds)) => [percent(odds.hit, odds.runs), decimal(odds.mean)].map(|figure| roughly(odds.runs, figure)),
        other => none(other.is_some()),
    };
    let [wins, rounds] = match outlook.duel() {
        Some(Ok(duel)) => [percent(duel.first, duel.runs), duel.mean_rounds().map_or("∞".to_owned(), decimal)]
            .map(|figure| roughly(duel.runs, figure)),
        other => none(other.is_some()),
    };
    [hit, damage, wins, rounds]
}
