//! One step of a fight on the felt: its dice, its story, and what followed by itself.

use std::sync::Arc;

use super::settling::settling;
use super::tray::{ONE_ROW, Retype, thrown, tray_of};
use super::working::figured;
use crate::fight::LogRow;
use crate::ui::prelude::*;

/// `rows` are the step's own and then its sequels. It keeps its height, so that a button below stays under the finger.
pub(in crate::ui) fn felt(rows: Memo<Vec<LogRow>>, throw: Getter<u32>, retype: Option<Retype>) -> AnyView {
    let dice = memo(move || thrown(&rows.read().first()?.reports));
    let count = memo(move || dice.read().as_ref().map_or(0, Vec::len));
    let thrown = throw.clone();
    let tray = when(move || count.get() > 0, move || tray_of(dice, thrown.clone(), retype.clone(), ONE_ROW));
    let fall = Arc::new(move || {
        let was_rolled = dice.read().iter().filter_map(|dice| dice.last()).any(|die| !die.face.typed);
        Some((format!("{} {}", throw(), count.get()), was_rolled))
    });
    block("felt", vec![tray, settling(fall, Arc::new(move || live(move || story(&rows.read()))))])
}

fn story(rows: &[LogRow]) -> AnyView {
    let Some((step, sequels)) = rows.split_first() else { return nothing() };
    let headline = step.story.join(" ");
    let result = match &step.reports[..] {
        // What followed takes the place of the HP left, so that the felt need not grow.
        [only] if !only.headline.is_empty() => figured(only, headline, sequels.is_empty()),
        _ => block("contents", vec![line("headline", headline), line("aftermath", step.remarks.join("; "))]),
    };
    let narration = if step.reports.is_empty() { line("story", step.narration.clone()) } else { nothing() };
    let sequels: Vec<String> = sequels.iter().map(|sequel| sequel.story.join(" ")).collect();
    block("contents", vec![narration, result, line("sequel", sequels.join(" "))])
}
