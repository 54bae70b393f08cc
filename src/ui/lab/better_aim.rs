//! A warning that a balanced fight is fair only while the heroes aim badly.

use strum::VariantArray;

use super::running::trials;
use crate::analysis::{Scenario, Tally};
use crate::fight::{BySide, Targeting};
use crate::ui::figures::{aim, method, win_rate};
use crate::ui::prelude::*;
use crate::ui::simulating::run_trials;

const RUNS: u32 = 2_000;
/// A gain in the heroes' chance that upsets a balance, and is well past the luck of so many runs.
const A_LOT: f64 = 0.1;

/// It shows only if another aim gives the heroes a much better chance in `balanced`.
pub(super) fn better_aim(balanced: Scenario) -> AnyView {
    let present = balanced.targeting.heroes;
    let (study, tallies) = run_trials(move || {
        let aiming = |&heroes| Scenario { targeting: BySide { heroes, ..balanced.targeting }, ..balanced.clone() };
        trials(Targeting::VARIANTS.iter().map(aiming).collect(), RUNS)
    });
    live(move || {
        let tallies = tallies.read();
        let Some((better, tally)) = much_better(present, &tallies).filter(|_| study.is_complete()) else {
            return nothing();
        };
        let words = format!(
            "This holds only while the heroes aim at {}. If they aim at {}, they win {} ({}).",
            aim(present),
            aim(better),
            win_rate(tally),
            method(Some(tally.runs))
        );
        let adopt = button("Balance for that aim", move || {
            app().edit(|campaign| {
                let mut lineup = campaign.lab_lineup();
                lineup.targeting.heroes = better;
                campaign.set_lab_lineup(lineup);
            });
        });
        block("stack tight", vec![bullets("warnings", vec![words]), row(vec![adopt])])
    })
}

/// `tallies` has one for each way of aiming.
fn much_better(present: Targeting, tallies: &[Tally]) -> Option<(Targeting, &Tally)> {
    let aims = || Targeting::VARIANTS.iter().copied().zip(tallies);
    let (_, now) = aims().find(|(aim, _)| *aim == present)?;
    aims().max_by_key(|(_, tally)| tally.wins[0]).filter(|(_, best)| best.win_rate() - now.win_rate() >= A_LOT)
}
