//! The dice that a handful keeps, walked as sorted sets: from the best face down, how many dice show each.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::spread::{LEAST_CHANCE, Spread, throws};
use crate::dice::Paths;
use crate::rulebook::handful::{DiceReading, Handful, Keep, Thrown};
use crate::rulebook::number::Number;
use crate::rulebook::stop::Halt;

/// Kept dice, highest first, with their chance.
pub(super) type Set = (Vec<Thrown>, f64);

/// Sets by all that tells them apart: how many of their dice are placed so far, and then what is read of them.
type Sets = IndexMap<Vec<i64>, Set, FxBuildHasher>;

/// Sets on which all of `readings` agree are merged, and one stands for the rest. With `None`, every set is its own.
pub(super) fn kept_sets(
    handful: Handful,
    readings: Option<&[DiceReading]>,
    paths: &mut Paths,
) -> Result<Vec<Set>, Halt> {
    let Handful { count, kept, keep, .. } = handful;
    if kept == 0 {
        return Ok(vec![(Vec::new(), 1.0)]);
    }
    let faces = faces(handful, readings, paths)?;
    let mut open = Sets::default();
    let mut full = Sets::default();
    let mut key = Vec::new();
    open.insert(vec![0], (vec![Thrown::default(); kept], 1.0));
    for &(face, odds) in &faces {
        let mut showing = Vec::new();
        for (known, (mut set, before)) in std::mem::take(&mut open) {
            let placed = known[0] as usize;
            paths.spend(((kept - placed + 1) * (1 + kept / 16) + count / 16) as u64)?;
            chances_of_showing(count - placed, odds, kept - placed, &mut showing);
            for (more, chance) in showing.iter().enumerate() {
                let placed = placed + more;
                if more > 0 {
                    set[if keep == Keep::Highest { placed - 1 } else { kept - placed }] = face;
                }
                if *chance == 0.0 {
                    continue;
                }
                key.clear();
                key.push(placed as i64);
                match readings {
                    Some(readings) => key.extend(readings.iter().map(|reading| reading.of(&set))),
                    None => key.extend(set.iter().flat_map(|die| [die.total, die.explosions.into()])),
                }
                let sets = if placed == kept { &mut full } else { &mut open };
                let chance = (before * chance).max(LEAST_CHANCE);
                if let Some((_, sum)) = sets.get_mut(&key) {
                    *sum += chance;
                } else {
                    paths.spend(4 + kept as u64 / 2)?;
                    sets.insert(key.clone(), (set.clone(), chance));
                }
            }
        }
    }
    Ok(full.into_values().collect())
}

/// What is read of the one die that a handful keeps, as with advantage. That needs no sets.
pub(super) fn kept_die(handful: Handful, reading: DiceReading, paths: &mut Paths) -> Result<Spread, Halt> {
    let mut outcomes = Vec::new();
    let mut showing = Vec::new();
    let mut none_better = 1.0;
    for (face, odds) in faces(handful, None, paths)? {
        paths.spend(1 + handful.count as u64 / 16)?;
        chances_of_showing(handful.count, odds, 1, &mut showing);
        outcomes.push((Number::whole(reading.of(&[face])), none_better * showing[1]));
        none_better = (none_better * showing[0]).max(LEAST_CHANCE);
    }
    Ok(Spread::gathered(outcomes))
}

/// A die's faces, the first to be kept first, each with its odds against all that come after it. Neighbours that no
/// reading tells apart are one face.
fn faces(handful: Handful, readings: Option<&[DiceReading]>, paths: &mut Paths) -> Result<Vec<(Thrown, f64)>, Halt> {
    let alike = |a: Thrown, b: Thrown| {
        let agrees = |reading: &DiceReading| {
            matches!(reading, DiceReading::Count { .. }) && reading.of(&[a]) == reading.of(&[b])
        };
        readings.is_some_and(|readings| readings.iter().all(agrees))
    };
    let mut faces: Vec<(Thrown, f64)> = Vec::new();
    for (face, chance) in throws(handful, paths)? {
        match faces.last_mut() {
            Some((last, sum)) if alike(*last, face) => *sum += chance,
            _ => faces.push((face, chance)),
        }
    }
    if handful.keep == Keep::Highest {
        faces.reverse();
    }
    let mut after = 0.0;
    for (_, chance) in faces.iter_mut().rev() {
        (*chance, after) = (*chance / after, after + *chance);
    }
    Ok(faces)
}

/// Fills in the chances that 0, 1, … of `dice` show a face with these `odds`. The last is for `enough` or more.
fn chances_of_showing(dice: usize, odds: f64, enough: usize, chances: &mut Vec<f64>) {
    chances.clear();
    chances.resize(dice + 1, 0.0);
    // Working outwards from the likeliest number keeps every term within what an `f64` can hold.
    let likeliest = (((dice + 1) as f64 / (1.0 + odds.recip())) as usize).min(dice);
    chances[likeliest] = 1.0;
    if odds.is_finite() {
        for showing in likeliest..dice {
            chances[showing + 1] =
                (chances[showing] * odds * (dice - showing) as f64 / (showing + 1) as f64).max(LEAST_CHANCE);
        }
        for showing in (0..likeliest).rev() {
            chances[showing] =
                (chances[showing + 1] / odds * (showing + 1) as f64 / (dice - showing) as f64).max(LEAST_CHANCE);
        }
    }
    let total: f64 = chances.iter().sum();
    chances[enough] = chances[enough..].iter().sum();
    chances.truncate(enough + 1);
    for chance in chances {
        *chance /= total;
    }
}
