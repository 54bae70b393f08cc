//! Every value that a formula can have, with its chance.

use std::rc::Rc;

use crate::dice::Paths;
use crate::rulebook::handful::{DiceReading, Handful, Thrown};
use crate::rulebook::limits;
use crate::rulebook::number::{Number, Worked};
use crate::rulebook::operators::Binary;
use crate::rulebook::stop::Halt;

/// No chance is kept below this. What can happen then never seems impossible, and no product of two chances is one
/// of the denormal numbers on which processors crawl.
pub(super) const LEAST_CHANCE: f64 = 1e-150;

/// Least value first, each once. Never empty. Most are certain or are copies, and neither of those allocates.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Spread {
    Certain((Number, f64)),
    Listed(Rc<Vec<(Number, f64)>>),
}

impl Spread {
    pub(super) fn certain(value: Number) -> Self {
        Spread::Certain((value, 1.0))
    }

    /// From outcomes in any order, with repeats.
    pub(super) fn gathered(mut outcomes: Vec<(Number, f64)>) -> Self {
        outcomes.sort_unstable_by_key(|(value, _)| *value);
        outcomes.dedup_by(|(value, chance), (kept, sum)| {
            if value == kept {
                *sum += *chance;
            }
            value == kept
        });
        for (_, chance) in &mut outcomes {
            *chance = chance.max(LEAST_CHANCE);
        }
        Spread::Listed(Rc::new(outcomes))
    }

    /// What is read of one die of a handful.
    pub(super) fn of_die(handful: Handful, reading: DiceReading, paths: &mut Paths) -> Result<Self, Halt> {
        let read = |(die, chance)| (Number::whole(reading.of(&[die])), chance);
        Ok(Spread::gathered(throws(handful, paths)?.into_iter().map(read).collect()))
    }

    #[inline]
    pub(super) fn outcomes(&self) -> &[(Number, f64)] {
        match self {
            Spread::Certain(only) => std::slice::from_ref(only),
            Spread::Listed(outcomes) => outcomes,
        }
    }

    pub(super) fn into_outcomes(self) -> Vec<(Number, f64)> {
        match self {
            Spread::Certain(only) => vec![only],
            Spread::Listed(outcomes) => Rc::unwrap_or_clone(outcomes),
        }
    }

    /// Adds its outcomes, at this share of their chances, to some that are in order. Returns how many of those it moved.
    pub(super) fn mix_into(&self, mixture: &mut Vec<(Number, f64)>, share: f64) -> u64 {
        let mut place = 0;
        let mut moved = 0;
        for &(value, chance) in self.outcomes() {
            if mixture.get(place).is_some_and(|(next, _)| *next < value) {
                place += mixture[place..].partition_point(|(other, _)| *other < value);
            }
            match mixture.get_mut(place) {
                Some((known, sum)) if *known == value => *sum += share * chance,
                None => mixture.push((value, share * chance)),
                Some(_) => {
                    moved += (mixture.len() - place) as u64;
                    mixture.insert(place, (value, share * chance));
                }
            }
            place += 1;
        }
        moved
    }

    /// The chance that it comes out as `yes`, if it can.
    pub(super) fn chance_of(&self, yes: bool) -> Option<f64> {
        self.outcomes()
            .iter()
            .filter(|(value, _)| value.is_yes() == yes)
            .map(|(_, chance)| *chance)
            .reduce(|sum, more| sum + more)
    }

    pub(super) fn map(self, paths: &mut Paths, change: &dyn Fn(Number) -> Worked) -> Result<Self, Halt> {
        paths.spend(self.outcomes().len() as u64)?;
        if let Spread::Certain((value, _)) = self {
            return Ok(Spread::certain(change(value)?));
        }
        let mut outcomes = self.into_outcomes();
        for (value, _) in &mut outcomes {
            *value = change(*value)?;
        }
        Ok(Spread::gathered(outcomes))
    }

    /// The two must be independent.
    pub(super) fn combine(&self, sign: Binary, other: &Spread, paths: &mut Paths) -> Result<Self, Halt> {
        let pairs = self.outcomes().len() as u64 * other.outcomes().len() as u64;
        if matches!(sign, Binary::Add | Binary::Subtract) && self.is_dense(pairs) && other.is_dense(pairs) {
            return self.dense_sum(sign, other, pairs, paths);
        }
        paths.spend(pairs)?;
        let mut outcomes: Vec<(Number, f64)> = Vec::new();
        for (left, left_chance) in self.outcomes() {
            for (right, right_chance) in other.outcomes() {
                let value = sign.apply(*left, *right)?;
                let chance = left_chance * right_chance;
                match outcomes.last_mut() {
                    Some((last, sum)) if *last == value => *sum += chance,
                    _ => outcomes.push((value, chance)),
                }
            }
        }
        Ok(Spread::gathered(outcomes))
    }

    fn ends(&self) -> [Number; 2] {
        let outcomes = self.outcomes();
        [outcomes[0].0, outcomes[outcomes.len() - 1].0]
    }

    /// Whether a slot for each whole number between its ends is worth having for so many pairs.
    fn is_dense(&self, pairs: u64) -> bool {
        let [least, most] = self.ends();
        most.floor().abs_diff(least.floor()) <= 2 * pairs && self.outcomes().iter().all(|(value, _)| value.is_whole())
    }

    /// A sum or difference of whole numbers, with nothing to sort. Nearly all the time of large odds is spent here.
    fn dense_sum(&self, sign: Binary, other: &Spread, pairs: u64, paths: &mut Paths) -> Result<Self, Halt> {
        let [own_least, own_most] = self.ends();
        let [mut lowering, mut raising] = other.ends();
        if sign == Binary::Subtract {
            (lowering, raising) = (raising, lowering);
        }
        let least = sign.apply(own_least, lowering)?.floor();
        let most = sign.apply(own_most, raising)?.floor();
        paths.spend(1 + pairs / 16 + most.abs_diff(least) / 8)?;
        let mut chances = vec![0.0; (most - least) as usize + 1];
        let own = self.outcomes();
        for (right, right_chance) in other.outcomes() {
            let shift = if sign == Binary::Add { right.floor() } else { -right.floor() } - least;
            for (left, left_chance) in own {
                chances[(left.parts().0 + shift) as usize] += left_chance * right_chance;
            }
        }
        let mut outcomes = Vec::with_capacity(chances.len().min(pairs as usize));
        for (value, chance) in (least..).zip(chances) {
            if chance > 0.0 {
                outcomes.push((Number::whole(value), chance.max(LEAST_CHANCE)));
            }
        }
        Ok(Spread::Listed(Rc::new(outcomes)))
    }
}

/// Every way that one die of a handful can fall, the least first, with its chance.
pub(super) fn throws(handful: Handful, paths: &mut Paths) -> Result<Vec<(Thrown, f64)>, Halt> {
    let Handful { low, high, explodes, .. } = handful;
    let sides = (high - low + 1) as usize;
    let last = if explodes { limits::EXPLOSIONS } else { 0 };
    paths.spend((sides * (last + 1)) as u64)?;
    let mut throws = Vec::with_capacity(sides * (last + 1));
    let mut chance = 1.0;
    for explosions in 0..=last {
        chance = (chance / sides as f64).max(LEAST_CHANCE);
        let top = if explosions == last { high } else { high - 1 };
        throws.extend((low..=top).map(|face| (Thrown::new(handful, explosions, face), chance)));
    }
    throws.sort_unstable_by_key(|(die, _)| *die);
    Ok(throws)
}

/// Sums of independent copies of a spread. It remembers its last, because the next is often one more of the same.
#[derive(Default)]
pub(super) struct SpreadSums(Option<(Spread, usize, Spread)>);

impl SpreadSums {
    pub(super) fn of(&mut self, one: &Spread, copies: usize, paths: &mut Paths) -> Result<Spread, Halt> {
        match (copies, one.outcomes()) {
            (1, _) => return Ok(one.clone()),
            (_, [(only, _)]) => return Ok(Spread::certain(only.times(Number::whole(copies as i64))?)),
            _ => {}
        }
        let known = self.0.take().filter(|(known, summed, _)| known == one && *summed <= copies);
        let (one, summed, mut sum) = known.unwrap_or_else(|| (one.clone(), 0, Spread::certain(Number::ZERO)));
        for _ in summed..copies {
            sum = sum.combine(Binary::Add, &one, paths)?;
        }
        Ok(self.0.insert((one, copies, sum)).2.clone())
    }
}
