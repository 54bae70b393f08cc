//! The spread of a formula, given the lines above it. Its parts are then independent, so each is worked out once.

use super::kept::{Set, kept_die, kept_sets};
use super::spread::{Spread, SpreadSums};
use crate::dice::Paths;
use crate::rulebook::formula::{Formula, FormulaTraits, Op, Whose};
use crate::rulebook::handful::{DiceQuestion, DiceReading, DiceTerm, Handful, TERM_PARTS};
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, branch, repeats};
use crate::rulebook::program::LineDice;
use crate::rulebook::run::evaluate::Cell;
use crate::rulebook::run::{NoDice, Progress, Run};
use crate::rulebook::stop::{Halt, HaltCause};

type SpreadResult = Result<Spread, Halt>;

/// A level of this walk takes more stack than one of a roll, so deeper formulas are left to sampling.
const MOST_DEPTH: usize = 120;
/// How many dice terms' spreads are kept for the next path that rolls the same.
const REMEMBERED: usize = 64;

/// Is given one way that some spreads fall, and its chance.
type Visit<'v, OddsWalk> = &'v mut dyn FnMut(&mut OddsWalk, &[Number], f64) -> Result<(), Halt>;

pub(super) struct OddsWalk<'a, 'p> {
    /// Its `work` is the most that any path could have done so far.
    pub run: Run<'a>,
    pub paths: &'p mut Paths,
    sums: SpreadSums,
    known_dice: Vec<(Handful, DiceReading, Spread)>,
    /// The helpers with no values that this path has called, each with its spread and its work.
    known_calls: Vec<(usize, Spread, usize)>,
    depth: usize,
}

impl<'a, 'p> OddsWalk<'a, 'p> {
    pub(super) fn new(run: Run<'a>, paths: &'p mut Paths) -> Self {
        OddsWalk { run, paths, sums: SpreadSums::default(), known_dice: Vec::new(), known_calls: Vec::new(), depth: 0 }
    }

    /// Turns to another path, which has done so much work.
    pub(super) fn follow(&mut self, progress: Progress, work: usize) {
        (self.run.progress, self.run.work) = (progress, work);
        self.known_calls.clear();
    }

    pub(super) fn spread(&mut self, formula: &'a Formula) -> SpreadResult {
        if !formula.has(FormulaTraits::ROLLS) {
            return self.certain(formula).map(Spread::certain);
        }
        if self.depth == MOST_DEPTH {
            return Err(HaltCause::OverBudget.into());
        }
        self.depth += 1;
        let spread = self.rolled(formula);
        self.depth -= 1;
        spread
    }

    /// What has no dice is left to the evaluator.
    fn certain(&mut self, formula: &'a Formula) -> Result<Number, Halt> {
        let before = self.run.work;
        let value = self.run.work_out(formula, &mut NoDice)?;
        self.paths.spend(1 + (self.run.work - before) as u64 / 2)?;
        Ok(value)
    }

    fn rolled(&mut self, formula: &'a Formula) -> SpreadResult {
        let parts = formula.parts.as_slice();
        self.run.spend(parts.len().max(1))?;
        match &formula.op {
            Op::DiceField(field, who) => self.dice_field(*field, *who),
            Op::Cell(table) => self.for_each_of(parts, &mut |walk, keys| {
                let book = walk.run.book;
                walk.run.spend(book.tables[*table].work())?;
                walk.cell(book.cell(*table, [keys[0], keys[1]], formula.traits)?)
            }),
            Op::Total { table, field, who } => {
                self.for_each_of(parts, &mut |walk, column| walk.total(*table, (*field, *who), column[0]))
            }
            Op::IsIn(field, who) => {
                self.for_each_of(parts, &mut |walk, word| Ok(Spread::certain(walk.run.is_in(word[0], *field, *who))))
            }
            Op::If | Op::Pick => self.branch(matches!(formula.op, Op::Pick), parts),
            Op::And | Op::Or => self.tests(matches!(formula.op, Op::Or), parts),
            Op::Unary(sign) => self.spread(&parts[0])?.map(self.paths, &|value| sign.apply(value)),
            Op::Chain(signs) => self.chain(signs, parts),
            Op::Repeat => self.repeat(parts),
            Op::Helper(helper) if parts.is_empty() => self.call_with_no_values(*helper),
            Op::Helper(helper) => self.for_each_of(parts, &mut |walk, values| walk.call(*helper, values)),
            Op::Dice(term, asked) => self.for_each_of(parts, &mut |walk, numbers| walk.dice(*term, *asked, numbers)),
            Op::DiceOf(line, asked) => self.for_each_of(parts, &mut |walk, numbers| {
                walk.run.read_line(*line, DiceReading::new(*asked, numbers)).map(Spread::certain)
            }),
            _ => self.certain(formula).map(Spread::certain),
        }
    }

    fn dice_field(&mut self, field: usize, who: Whose) -> SpreadResult {
        let (owner, formula) = self.run.dice_of(field, who);
        let outer = std::mem::replace(&mut self.run.owner, owner);
        let spread = self.spread(formula);
        self.run.owner = outer;
        spread
    }

    fn cell(&mut self, cell: Cell<'a>) -> SpreadResult {
        match cell {
            Cell::Written(formula) => self.spread(formula),
            Cell::Blank(blank) => Ok(Spread::certain(blank)),
        }
    }

    fn total(&mut self, table: usize, field: (usize, Whose), column: Number) -> SpreadResult {
        let mut sum = Spread::certain(Number::ZERO);
        for cell in self.run.held_cells(table, field, column)? {
            sum = sum.combine(Binary::Add, &self.cell(cell)?, self.paths)?;
        }
        Ok(sum)
    }

    /// Goes through every way that some independent spreads can fall, each time from the same amount of work.
    fn each_way(&mut self, spreads: &[Spread], visit: Visit<Self>) -> Result<(), Halt> {
        let before = self.run.work;
        let mut most = self.run.work;
        let mut places = vec![0; spreads.len()];
        let mut values = Vec::with_capacity(spreads.len());
        loop {
            self.paths.spend(1 + spreads.len() as u64 / 8)?;
            let mut chance = 1.0;
            values.clear();
            for (spread, place) in spreads.iter().zip(&places) {
                let (value, its_chance) = spread.outcomes()[*place];
                values.push(value);
                chance *= its_chance;
            }
            self.run.work = before;
            visit(self, &values, chance)?;
            most = most.max(self.run.work);
            let Some(turning) = (0..spreads.len()).find(|part| places[*part] + 1 < spreads[*part].outcomes().len())
            else {
                self.run.work = most;
                return Ok(());
            };
            places[..turning].fill(0);
            places[turning] += 1;
        }
    }

    /// The spread of whatever `then` makes of the values of `spreads`.
    fn mix(&mut self, spreads: &[Spread], then: &mut dyn FnMut(&mut Self, &[Number]) -> SpreadResult) -> SpreadResult {
        if let [Spread::Certain((only, _))] = spreads {
            return then(self, &[*only]);
        }
        let mut outcomes = Vec::new();
        self.each_way(spreads, &mut |walk, values, chance| {
            let spread = then(walk, values)?;
            outcomes.extend(spread.outcomes().iter().map(|(value, its_chance)| (*value, chance * its_chance)));
            Ok(walk.paths.spend(spread.outcomes().len() as u64)?)
        })?;
        Ok(Spread::gathered(outcomes))
    }

    fn spreads(&mut self, parts: &'a [Formula]) -> Result<Vec<Spread>, Halt> {
        let mut spreads = Vec::with_capacity(parts.len());
        for part in parts {
            spreads.push(self.spread(part)?);
        }
        Ok(spreads)
    }

    fn for_each_of(
        &mut self,
        parts: &'a [Formula],
        then: &mut dyn FnMut(&mut Self, &[Number]) -> SpreadResult,
    ) -> SpreadResult {
        if parts.iter().any(|part| part.has(FormulaTraits::ROLLS)) {
            let spreads = self.spreads(parts)?;
            return self.mix(&spreads, then);
        }
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            values.push(self.certain(part)?);
        }
        then(self, &values)
    }

    fn branch(&mut self, is_pick: bool, parts: &'a [Formula]) -> SpreadResult {
        if !parts[0].has(FormulaTraits::ROLLS) {
            let taken = branch(is_pick, self.certain(&parts[0])?, parts.len());
            return self.spread(&parts[taken]);
        }
        let taken = |first| Ok(Number::whole(branch(is_pick, first, parts.len()) as i64));
        let taken = self.spread(&parts[0])?.map(self.paths, &taken)?;
        self.mix(&[taken], &mut |walk, taken| walk.spread(&parts[taken[0].floor() as usize]))
    }

    fn tests(&mut self, deciding: bool, parts: &'a [Formula]) -> SpreadResult {
        let mut outcomes = Vec::new();
        let mut undecided = 1.0;
        for part in parts {
            let spread = self.spread(part)?;
            outcomes.extend(spread.chance_of(deciding).map(|chance| (deciding.into(), undecided * chance)));
            let Some(chance) = spread.chance_of(!deciding) else { return Ok(Spread::gathered(outcomes)) };
            undecided *= chance;
        }
        outcomes.push(((!deciding).into(), undecided));
        Ok(Spread::gathered(outcomes))
    }

    fn chain(&mut self, signs: &[Binary], parts: &'a [Formula]) -> SpreadResult {
        let mut so_far = self.spread(&parts[0])?;
        for (sign, part) in signs.iter().zip(&parts[1..]) {
            so_far = so_far.combine(*sign, &self.spread(part)?, self.paths)?;
        }
        Ok(so_far)
    }

    fn repeat(&mut self, parts: &'a [Formula]) -> SpreadResult {
        let times = self.spread(&parts[0])?.map(self.paths, &|times| Ok(Number::whole(repeats(times)? as i64)))?;
        let most = times.outcomes().last().map_or(0, |(most, _)| most.floor() as usize);
        if most == 0 {
            return Ok(Spread::certain(Number::ZERO));
        }
        let before = self.run.work;
        let once = self.spread(&parts[1])?;
        self.run.spend((self.run.work - before) * (most - 1) + most)?;
        self.mix(&[times], &mut |walk, times| walk.sums.of(&once, times[0].floor() as usize, walk.paths))
    }

    fn call_with_no_values(&mut self, helper: usize) -> SpreadResult {
        if let Some((_, spread, work)) = self.known_calls.iter().find(|(known, ..)| *known == helper) {
            self.run.spend(*work)?;
            self.paths.spend(1 + spread.outcomes().len() as u64 / 8)?;
            return Ok(spread.clone());
        }
        let before = self.run.work;
        let spread = self.call(helper, &[])?;
        self.known_calls.push((helper, spread.clone(), self.run.work - before));
        Ok(spread)
    }

    fn call(&mut self, helper: usize, values: &[Number]) -> SpreadResult {
        let first = self.run.values.len();
        self.run.values.extend_from_slice(values);
        let outer = std::mem::replace(&mut self.run.first_value, first);
        let spread = self.spread(&self.run.book.helpers[helper].formula);
        self.run.values.truncate(first);
        self.run.first_value = outer;
        spread.map_err(|halt| halt.inside(self.run.book.helpers[helper].line))
    }

    fn dice(&mut self, term: DiceTerm, asked: DiceQuestion, numbers: &[Number]) -> SpreadResult {
        let handful = Handful::new(term, numbers)?;
        let reading = DiceReading::new(asked, &numbers[TERM_PARTS..]);
        self.run.spend(handful.most_rolls())?;
        if let Some((.., spread)) = self.known_dice.iter().find(|known| (known.0, known.1) == (handful, reading)) {
            self.paths.spend(spread.outcomes().len() as u64 / 8)?;
            return Ok(spread.clone());
        }
        let spread = if handful.kept == 0 {
            Spread::certain(Number::ZERO)
        } else if handful.keeps_all() && asked != DiceQuestion::Highest {
            let die = Spread::of_die(handful, reading, self.paths)?;
            self.sums.of(&die, handful.count, self.paths)?
        } else if handful.kept == 1 {
            kept_die(handful, reading, self.paths)?
        } else {
            let sets = kept_sets(handful, Some(&[reading]), self.paths)?;
            Spread::gathered(sets.iter().map(|(set, chance)| (Number::whole(reading.of(set)), *chance)).collect())
        };
        if self.known_dice.len() < REMEMBERED {
            self.known_dice.push((handful, reading, spread.clone()));
        }
        Ok(spread)
    }

    /// The dice of a line that `count` or `highest` reads, told apart no more finely than they will be read.
    pub(super) fn sets(&mut self, formula: &'a Formula, dice: &'a LineDice) -> Result<Vec<Set>, Halt> {
        let Op::Dice(term, _) = formula.op else { return Err(HaltCause::OverBudget.into()) };
        let readings = self.readings(dice);
        let spreads = self.spreads(&formula.parts)?;
        let mut sets = Vec::new();
        self.each_way(&spreads, &mut |walk, numbers, chance| {
            let handful = Handful::new(term, numbers)?;
            walk.run.spend(handful.most_rolls().max(1))?;
            let kept = kept_sets(handful, readings.as_deref(), walk.paths)?;
            sets.extend(kept.into_iter().map(|(set, its_chance)| (set, chance * its_chance)));
            Ok(())
        })?;
        Ok(sets)
    }

    /// A question whose numbers would stop the attack may never be reached, so that too only means "not known".
    fn readings(&self, dice: &'a LineDice) -> Option<Vec<DiceReading>> {
        let mut run = self.run.clone();
        let mut readings = Vec::new();
        for (asked, parts) in dice.questions.as_ref()? {
            let reading = DiceReading::new(*asked, &run.numbers_of(parts, &mut NoDice).ok()?);
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
        Some(readings)
    }
}
