//! Takes every path through some statements at once, merging those that no later statement can tell apart.

use std::hash::BuildHasher;
use std::ops::Range;

use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use rustc_hash::FxBuildHasher;

use super::formulas::OddsWalk;
use super::spread::{LEAST_CHANCE, Spread};
use crate::rulebook::formula::Formula;
use crate::rulebook::handful::DiceReading;
use crate::rulebook::number::Number;
use crate::rulebook::program::{Action, Change, Statement};
use crate::rulebook::run::{Progress, Run, WorkedChange};
use crate::rulebook::stop::Halt;

type Merged = IndexMap<Progress, f64, FxBuildHasher>;

/// What is done on one path, which has this chance, to give the paths that come of it.
type PathStep<'s, 'a, 'p> = &'s mut dyn FnMut(&mut OddsWalk<'a, 'p>, f64, &mut Merged) -> Result<(), Halt>;

/// Gives a line one of its values, and returns that one's chance.
fn settle(run: &mut Run, statement: &Statement, line: usize, (value, chance): (Number, f64)) -> f64 {
    run.settle(line, value);
    run.forget(statement);
    chance
}

impl<'a, 'p> OddsWalk<'a, 'p> {
    pub(super) fn statements(&mut self, range: Range<usize>) -> Result<Vec<(Progress, f64)>, Halt> {
        let mut paths = Merged::default();
        paths.insert(std::mem::take(&mut self.run.progress), 1.0);
        for place in range {
            let statement = &self.run.book.statements[place];
            let after = match &statement.action {
                Action::Line(line, formula) if self.merges(statement, *line, &paths) => {
                    self.merging_line(statement, *line, formula, paths)
                }
                _ => self.on_each(paths, &mut |walk, chance, after| walk.statement(statement, chance, after)),
            };
            paths = after.map_err(|halt| Halt { statement: place as u16, ..halt })?;
        }
        Ok(paths.into_iter().collect())
    }

    fn on_each(&mut self, paths: Merged, step: PathStep<'_, 'a, 'p>) -> Result<Merged, Halt> {
        let before = self.run.work;
        let mut most = self.run.work;
        let mut after = Merged::with_capacity_and_hasher(paths.len(), FxBuildHasher);
        for (progress, chance) in paths {
            self.follow(progress, before);
            step(self, chance, &mut after)?;
            most = most.max(self.run.work);
        }
        self.run.work = most;
        Ok(after)
    }

    fn statement(&mut self, statement: &'a Statement, chance: f64, after: &mut Merged) -> Result<(), Halt> {
        match &statement.action {
            _ if self.run.skips(statement) => {}
            Action::Line(line, formula) => return self.line(statement, *line, formula, chance, after),
            Action::Changes(condition, changes) => {
                return self.changes(statement, condition.as_ref(), changes, chance, after);
            }
            Action::Land => self.run.land(self.run.progress.damage()),
        }
        self.run.forget(statement);
        self.arrive(chance, after)
    }

    /// Adds the run's progress to `paths`. The run is left with none to rely on.
    fn arrive(&mut self, chance: f64, paths: &mut Merged) -> Result<(), Halt> {
        let progress = &mut self.run.progress;
        let chance = chance.max(LEAST_CHANCE);
        let size = (progress.lines.len() + progress.dice.iter().map(Vec::len).sum::<usize>()) as u64;
        let hash = FxBuildHasher.hash_one(&progress);
        let work = match paths.raw_entry_mut_v1().from_hash(hash, |known| known == progress) {
            RawEntryMut::Occupied(known) => {
                *known.into_mut() += chance;
                1 + size / 8
            }
            RawEntryMut::Vacant(new) => {
                new.insert_hashed_nocheck(hash, std::mem::take(progress), chance);
                // A new path also takes memory, which counts against the budget.
                4 + size / 2
            }
        };
        Ok(self.paths.spend(work)?)
    }

    /// Forks the run's path `count` ways. `take` makes the run one of them, and gives its chance.
    fn fork(
        &mut self,
        count: usize,
        after: &mut Merged,
        take: &mut dyn FnMut(&mut Run, usize) -> f64,
    ) -> Result<(), Halt> {
        let mut start = std::mem::take(&mut self.run.progress);
        after.reserve(count.saturating_sub(after.len()).min(256));
        for way in 0..count {
            if way + 1 == count {
                self.run.progress = std::mem::take(&mut start);
            } else {
                self.run.progress.copy(&start);
            }
            let chance = take(&mut self.run, way);
            self.arrive(chance, after)?;
        }
        Ok(())
    }

    fn line(
        &mut self,
        statement: &Statement,
        line: usize,
        formula: &'a Formula,
        before: f64,
        after: &mut Merged,
    ) -> Result<(), Halt> {
        let settle = |run: &mut Run, outcome| before * settle(run, statement, line, outcome);
        let Some(dice) = &self.run.book.lines[line].dice else {
            let spread = self.spread(formula)?;
            let outcomes = spread.outcomes();
            return self.fork(outcomes.len(), after, &mut |run, way| settle(run, outcomes[way]));
        };
        let sets = self.sets(formula, dice)?;
        self.fork(sets.len(), after, &mut |run, way| {
            let (set, chance) = &sets[way];
            run.kept.clone_from(set);
            settle(run, (Number::whole(DiceReading::Sum.of(set)), *chance))
        })
    }

    /// Whether a line is the last to read another, so that paths which differ only in that one can fork as one.
    fn merges(&self, statement: &Statement, line: usize, paths: &Merged) -> bool {
        paths.len() > 1 && !statement.forgets.is_empty() && self.run.book.lines[line].dice.is_none()
    }

    /// As `line` on each path, but mixes the values of those that become alike before it forks them.
    fn merging_line(
        &mut self,
        statement: &'a Statement,
        line: usize,
        formula: &'a Formula,
        paths: Merged,
    ) -> Result<Merged, Halt> {
        let mut mixtures = IndexMap::<Progress, Vec<(Number, f64)>, FxBuildHasher>::default();
        let mut after = self.on_each(paths, &mut |walk, before, after| {
            if walk.run.skips(statement) {
                return walk.statement(statement, before, after);
            }
            let spread = walk.spread(formula)?;
            walk.run.forget(statement);
            let mixture = mixtures.entry(std::mem::take(&mut walk.run.progress)).or_default();
            let moved = spread.mix_into(mixture, before);
            Ok(walk.paths.spend(1 + spread.outcomes().len() as u64 + moved / 16)?)
        })?;
        for (progress, outcomes) in mixtures {
            self.run.progress = progress;
            self.fork(outcomes.len(), &mut after, &mut |run, way| settle(run, statement, line, outcomes[way]))?;
        }
        Ok(after)
    }

    /// All that a change can come to, each with its chance.
    fn deeds(&mut self, change: &'a Change) -> Result<Vec<(WorkedChange, f64)>, Halt> {
        let nothing = || Ok(Spread::certain(Number::ZERO));
        let subjects = change.subject().map_or_else(nothing, |formula| self.spread(formula))?;
        let mut deeds = Vec::with_capacity(subjects.outcomes().len());
        for &(subject, chance) in subjects.outcomes() {
            let counts = change.duration(subject).map_or_else(nothing, |formula| self.spread(formula))?;
            for &(count, its_chance) in counts.outcomes() {
                deeds.push((self.run.deed(change, subject, count)?, chance * its_chance));
            }
        }
        Ok(deeds)
    }

    fn changes(
        &mut self,
        statement: &Statement,
        condition: Option<&'a Formula>,
        changes: &'a [Change],
        before: f64,
        after: &mut Merged,
    ) -> Result<(), Halt> {
        let condition = condition.map(|condition| self.spread(condition)).transpose()?;
        let mut changed = Merged::default();
        if let Some(chance) = condition.as_ref().map_or(Some(1.0), |condition| condition.chance_of(true)) {
            changed.insert(self.run.progress.clone(), before * chance);
        }
        if let Some(chance) = condition.and_then(|condition| condition.chance_of(false)) {
            self.run.forget(statement);
            self.arrive(before * chance, after)?;
        }
        for change in changes {
            changed = self.on_each(changed, &mut |walk, before, changed| {
                let deeds = walk.deeds(change)?;
                walk.fork(deeds.len(), changed, &mut |run, way| {
                    let (deed, chance) = deeds[way];
                    run.commit(deed);
                    before * chance
                })
            })?;
        }
        for (progress, chance) in changed {
            self.run.progress = progress;
            self.run.forget(statement);
            self.arrive(chance, after)?;
        }
        Ok(())
    }
}
