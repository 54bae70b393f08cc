//! A search for falls of the dice that stop a rule, but are too rare for a sample to meet.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::analysis::MOST_LABOUR;
use crate::dice::{Random, Script, ScriptThenSource};
use crate::rules::{Declared, Stop};

const TRIALS: u32 = 400;
/// How many dice in a row fall alike, trial by trial.
const STREAKS: [u32; 4] = [u32::MAX, 64, 16, 4];

/// A rule divides by 0 or passes a limit where its dice all fall one way, so this runs it on such dice.
pub(super) fn look_for_a_stop(declared: &Declared, given: &Script) -> Result<(), Stop> {
    let mut labour = 0;
    for trial in 0..TRIALS {
        let mut dice = falling_alike(trial);
        declared.run(&mut ScriptThenSource::new(given, &mut dice))?;
        labour += dice.labour_done();
        if labour > MOST_LABOUR / 8 {
            break;
        }
    }
    Ok(())
}

/// In each streak, all dice of one size show their lowest face, their highest, or one other.
fn falling_alike(trial: u32) -> Random {
    let streak = STREAKS[trial as usize % STREAKS.len()];
    let rolled = AtomicU32::new(0);
    Random::loaded(Arc::new(move |low, high| {
        let nth_streak = rolled.fetch_add(1, Ordering::Relaxed) / streak;
        let mut chooser = Random::for_run(trial << 16 ^ nth_streak, high as u32);
        match chooser.below(3) {
            0 => low,
            1 => high,
            _ => chooser.between(low, high),
        }
    }))
}
