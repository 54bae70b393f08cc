//! The button that gives the sheets a best play, under what that would do to the prepared fights.

use std::sync::Arc;

use super::running::seed;
use super::series::{RUNS, rest};
use crate::analysis::{Scenario, Series, Tactics};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::ui::figures::{counted, percent};
use crate::ui::prelude::*;
use crate::ui::progress::progress_if_slow;
use crate::ui::questions::Study;

/// A fall in the heroes' chance of getting through that is more than the luck of the dice.
const A_REAL_FALL: f64 = 0.02;

/// What adopting would do to the campaign.
#[derive(Clone, PartialEq)]
struct AdoptionPreview {
    /// The prepared fights in a row, as they are and as they would be.
    series: Option<[Series; 2]>,
    fights: usize,
    copies_a_sheet: bool,
}

pub(super) fn adopt(label: String, usual: Scenario, tactics: Vec<Arc<Tactics>>) -> AnyView {
    let whose = if let [only] = &tactics[..] { format!("The {}", only.side.name()) } else { "Both sides".to_owned() };
    let give = Arc::new(move |campaign: &mut Campaign, dice: &mut Random| {
        campaign.adopt_tactics(&usual, &tactics.iter().map(Arc::as_ref).collect::<Vec<_>>(), dice)
    });
    let previewed = give.clone();
    let preview = memo(move || {
        let before = Campaign::clone(&app().campaign.read());
        let mut after = before.clone();
        // The button gives the reason for a refusal.
        previewed(&mut after, &mut Random::seeded(0)).ok();
        let in_a_row = |campaign: &Campaign| {
            let scenarios: Vec<Scenario> = campaign.series().into_iter().map(|(_, scenario)| scenario).collect();
            Series::new(&scenarios, rest(), seed(), RUNS)
        };
        AdoptionPreview {
            series: in_a_row(&before).zip(in_a_row(&after)).map(Into::into),
            fights: before.series().len(),
            copies_a_sheet: after.sheets.len() > before.sheets.len(),
        }
    });
    let effect = RwSignal::new(None::<(&str, String)>);
    let study = Study::new(move |study| {
        let preview = preview.get();
        effect.set(None);
        Box::pin(async move {
            effect.try_set(on_the_series(study, preview).await?);
            Ok(())
        })
    });
    let said = live(move || match (effect.get(), study.fault.get()) {
        (Some((class, words)), _) => line(class, words),
        (None, Some(cause)) => fault(&format!("What it does to the prepared fights is not known. {cause}")),
        (None, None) if study.is_running() => hint("Trying it in the prepared fights…"),
        (None, None) => nothing(),
    });
    let copied = when(
        move || preview.read().copies_a_sheet,
        || hint("A sheet fights on both sides, so in the lab one side will get a copy of it."),
    );
    let press = move || {
        let done = format!("{whose} now play that way: their sheets, and their aim in the lab, have it.");
        app().attempt_undoably(&done, |campaign| give(campaign, &mut app().dice()));
    };
    let button = Button::new(&label, press).enabled(move || !study.is_running());
    block("stack tight", vec![said, progress_if_slow(study), copied, row(vec![button.view()])])
}

/// A sentence with its class, if there are any prepared fights.
async fn on_the_series(study: Study, preview: AdoptionPreview) -> Result<Option<(&'static str, String)>, String> {
    let Some([before, after]) = preview.series else { return Ok(None) };
    if before == after {
        return Ok(Some(("", "It changes none of your prepared fights.".to_owned())));
    }
    study.expect(2 * u64::from(RUNS));
    let mut chances = Vec::new();
    for series in [before, after] {
        let tallies = study.play_series(&series, &|_| {}).await?;
        chances.push(tallies.first().zip(tallies.last()).map_or(0.0, |(first, last)| first.per_run(last.wins[0])));
    }
    let fights = match preview.fights {
        1 => "your prepared fight".to_owned(),
        count => format!("your {} in a row", counted(count, "prepared fight")),
    };
    let [was, is] = [chances[0], chances[1]].map(|chance| percent(chance, Some(RUNS)));
    let class = if chances[0] - chances[1] > A_REAL_FALL { "advice" } else { "" };
    Ok(Some((class, format!("With it, the heroes win {fights} {is} of the time. Now they win {was}."))))
}
