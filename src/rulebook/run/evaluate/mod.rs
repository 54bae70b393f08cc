//! Works a formula out with one fall of the dice. Play, typed dice and simulation differ only in the source.

mod fighters;
mod tables;

pub(in crate::rulebook) use self::fighters::FighterView;
pub(in crate::rulebook) use self::tables::{Axis, Cell};
use super::{Host, Run};
use crate::dice::{Die, Mark, Question, Umpire};
use crate::rulebook::formula::{Formula, FormulaTraits, Op, Whose};
use crate::rulebook::handful::{DiceQuestion, DiceReading, DiceTerm, Handful, TERM_PARTS, Thrown};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, branch, repeats};
use crate::rulebook::program::LineDice;
use crate::rulebook::setting::Order;
use crate::rulebook::stop::{Halt, HaltCause};
use crate::rulebook::trace::{RolledDice, SHOWN_DICE, Trace};

type Evaluated = Result<Number, Halt>;

impl<'a> Run<'a> {
    pub(in crate::rulebook) fn value(&mut self, formula: &'a Formula, host: &mut dyn Host) -> Evaluated {
        if self.traces.is_some() {
            return self.traced(formula, host);
        }
        if formula.traits & (FormulaTraits::ROLLS | FormulaTraits::BOOK | FormulaTraits::CHOICE) == FormulaTraits::ROLLS
            && let Some(paths) = host.umpire().paths(self.stage)
        {
            return self.draw_value(formula, paths);
        }
        self.work_out(formula, host)
    }

    #[cold]
    fn traced(&mut self, formula: &'a Formula, host: &mut dyn Host) -> Evaluated {
        let mut siblings = self.traces.replace(Vec::new()).unwrap_or_default();
        let value = self.work_out(formula, host)?;
        let role = self.whom(formula.op.who().unwrap_or_default()).role();
        siblings.push(Trace::Formula { formula, value, role, parts: self.traces.take().unwrap_or_default() });
        self.traces = Some(siblings);
        Ok(value)
    }

    /// The value of a line whose dice are read again. They are left in `kept`.
    pub(in crate::rulebook) fn dice_to_keep(
        &mut self,
        formula: &'a Formula,
        dice: &'a LineDice,
        host: &mut dyn Host,
    ) -> Evaluated {
        if self.traces.is_some() {
            return self.traced(formula, host);
        }
        match host.umpire().paths(self.stage).filter(|_| !formula.has(FormulaTraits::BOOK | FormulaTraits::CHOICE)) {
            Some(paths) => self.draw_kept(formula, dice, paths),
            None => self.work_out(formula, host),
        }
    }

    #[inline]
    pub(in crate::rulebook) fn spend(&mut self, work: usize) -> Result<(), HaltCause> {
        self.work += work;
        if self.work > limits::WORK { Err(HaltCause::TooMuchWork) } else { Ok(()) }
    }

    pub(in crate::rulebook) fn work_out(&mut self, formula: &'a Formula, host: &mut dyn Host) -> Evaluated {
        let parts = formula.parts.as_slice();
        match &formula.op {
            Op::Number(number) => Ok(*number),
            Op::Word(word) => Ok(Number::whole(*word as i64)),
            Op::Field(field, who) => self.field(self.whom(*who), *field),
            Op::Renumbered(field, who, words) => {
                let option = self.field(self.whom(*who), *field)?.floor();
                Ok(Number::whole(words[option as usize - 1]))
            }
            Op::State(state, who) => Ok(self.state_of(self.whom(*who), *state).into()),
            Op::Bears(condition, who) => Ok(self.bears(self.whom(*who), *condition).into()),
            Op::IsIn(field, who) => {
                self.spend(1)?;
                let word = self.value(&parts[0], host)?;
                Ok(self.is_in(word, *field, *who))
            }
            Op::Cell(table) => self.cell(*table, formula, host),
            Op::Total { table, field, who } => self.total(*table, (*field, *who), &parts[0], host),
            Op::Crowd { of_allies } => self.crowd(*of_allies, &parts[0]),
            Op::Line(line) => Ok(self.progress.lines[*line]),
            Op::Value(value) => Ok(self.values[self.first_value + value]),
            Op::Book => Ok(self.book_value(host)),
            Op::DiceField(field, who) => self.dice_field(*field, *who, host),
            Op::If | Op::Pick => self.branch(matches!(formula.op, Op::Pick), parts, host),
            Op::And | Op::Or => self.tests(matches!(formula.op, Op::Or), parts, host),
            Op::Unary(sign) => {
                self.spend(1)?;
                Ok(sign.apply(self.value(&parts[0], host)?)?)
            }
            Op::Chain(signs) => self.chain(signs, parts, host),
            Op::Repeat => self.repeat(parts, host),
            Op::Helper(helper) => self.call(*helper, parts, host),
            Op::Choice(choice) => self.choice(*choice, &parts[0], host),
            Op::Dice(term, asked) => self.dice(*term, *asked, parts, host),
            Op::DiceOf(line, asked) => {
                let reading = self.reading(*asked, parts, host)?;
                self.read_line(*line, reading)
            }
        }
    }

    fn book_value(&mut self, host: &mut dyn Host) -> Number {
        if let Some(known) = self.by_the_book {
            return known;
        }
        let mut state = self.state();
        let value = Number::whole(host.book(&mut state).clamp(-limits::BOOK, limits::BOOK));
        self.set_state(&state);
        *self.by_the_book.insert(value)
    }

    fn dice_field(&mut self, field: usize, who: Whose, host: &mut dyn Host) -> Evaluated {
        let (owner, formula) = self.dice_of(field, who);
        let outer = std::mem::replace(&mut self.owner, owner);
        let value = self.value(formula, host);
        self.owner = outer;
        value
    }

    fn branch(&mut self, is_pick: bool, parts: &'a [Formula], host: &mut dyn Host) -> Evaluated {
        self.spend(1)?;
        let taken = branch(is_pick, self.value(&parts[0], host)?, parts.len());
        self.value(&parts[taken], host)
    }

    /// The first test that comes out as `deciding` settles them all.
    fn tests(&mut self, deciding: bool, parts: &'a [Formula], host: &mut dyn Host) -> Evaluated {
        for part in parts {
            self.spend(1)?;
            if self.value(part, host)?.is_yes() == deciding {
                return Ok(deciding.into());
            }
        }
        Ok((!deciding).into())
    }

    fn chain(&mut self, signs: &[Binary], parts: &'a [Formula], host: &mut dyn Host) -> Evaluated {
        self.spend(signs.len().max(1))?;
        let mut so_far = self.value(&parts[0], host)?;
        for (sign, part) in signs.iter().zip(&parts[1..]) {
            so_far = sign.apply(so_far, self.value(part, host)?)?;
        }
        Ok(so_far)
    }

    fn repeat(&mut self, parts: &'a [Formula], host: &mut dyn Host) -> Evaluated {
        let times = repeats(self.value(&parts[0], host)?)?;
        self.spend(times.max(1))?;
        let mut sum = Number::ZERO;
        for _ in 0..times {
            sum = sum.plus(self.value(&parts[1], host)?)?;
        }
        Ok(sum)
    }

    fn call(&mut self, helper: usize, parts: &'a [Formula], host: &mut dyn Host) -> Evaluated {
        self.spend(parts.len().max(1))?;
        let first = self.values.len();
        for part in parts {
            let value = self.value(part, host)?;
            self.values.push(value);
        }
        let outer = std::mem::replace(&mut self.first_value, first);
        let value = self.value(&self.book.helpers[helper].formula, host);
        self.values.truncate(first);
        self.first_value = outer;
        value.map_err(|halt| halt.inside(self.book.helpers[helper].line))
    }

    fn choice(&mut self, place: usize, test: &'a Formula, host: &mut dyn Host) -> Evaluated {
        let choice = &self.book.choices[place];
        let key = &choice.label.key;
        let name = &choice.label.text;
        let explanation = &choice.note;
        let question = Question { owner: choice.owner, key, name, explanation, yes: "Yes", no: "No", cost: None };
        let answer = match self.setting.orders[place] {
            Order::ByTheTest => None,
            Order::Never => Some(false),
            Order::Ask => host.umpire().ask(&question),
        };
        Ok(match answer {
            Some(answer) => answer.into(),
            None => self.value(test, host)?.is_yes().into(),
        })
    }

    fn reading(&mut self, asked: DiceQuestion, parts: &'a [Formula], host: &mut dyn Host) -> Result<DiceReading, Halt> {
        Ok(DiceReading::new(asked, &self.numbers_of(parts, host)?))
    }

    /// The values of a dice term's parts, or of those of what is asked of it.
    pub(in crate::rulebook) fn numbers_of(
        &mut self,
        parts: &'a [Formula],
        host: &mut dyn Host,
    ) -> Result<[Number; TERM_PARTS], Halt> {
        let mut numbers = [Number::ZERO; TERM_PARTS];
        for (number, part) in numbers.iter_mut().zip(parts) {
            *number = self.value(part, host)?;
        }
        Ok(numbers)
    }

    pub(in crate::rulebook) fn read_line(&mut self, line: usize, reading: DiceReading) -> Evaluated {
        let kept = self.kept_by(line);
        let value = reading.of(kept);
        let work = DiceReading::work(kept.len());
        self.spend(work)?;
        Ok(Number::whole(value))
    }

    fn dice(&mut self, term: DiceTerm, asked: DiceQuestion, parts: &'a [Formula], host: &mut dyn Host) -> Evaluated {
        let (own, of_question) = parts.split_at(TERM_PARTS);
        let handful = Handful::new(term, &self.numbers_of(own, host)?)?;
        self.spend(handful.count.max(1))?;
        let owner = term.owner.unwrap_or(self.owner.role());
        let stage = self.stage;
        let die = |low, high| Die { owner, stage, purpose: stage, low, high };
        let is_shown = self.traces.is_some() && handful.count <= SHOWN_DICE;
        if asked == DiceQuestion::Sum && handful.is_plain() && handful.count > 1 && !self.keeps_dice {
            let die = die(handful.low as i32, handful.high as i32);
            let count = handful.count as i32;
            let umpire = host.umpire();
            if let Some(total) = if is_shown { umpire.given_total(die, count) } else { Some(umpire.pool(die, count)) } {
                self.note(Trace::Roll(handful, Vec::new()));
                return Ok(total.into());
            }
        }
        self.roll(handful, die(0, 0), host.umpire())?;
        if of_question.is_empty() {
            return Ok(Number::whole(DiceReading::Sum.of(&self.kept)));
        }
        let kept = std::mem::take(&mut self.kept);
        let value = self.reading(asked, of_question, host)?.of(&kept);
        self.kept = kept;
        Ok(Number::whole(value))
    }

    /// Rolls die by die, and leaves those that are kept in `kept`. `die` has their owner and their name.
    fn roll(&mut self, handful: Handful, die: Die, umpire: &mut dyn Umpire) -> Result<(), HaltCause> {
        handful.throw(&mut self.kept, |low, high, exploded| {
            if exploded {
                umpire.mark(0, Mark::Exploded);
            }
            umpire.roll(Die { low, high, ..die })
        });
        self.spend(self.kept.iter().map(|die| usize::from(die.explosions)).sum())?;
        let rolled = |die: &Thrown| {
            let rolls = usize::from(handful.high > handful.low) + usize::from(die.explosions);
            RolledDice { total: die.total, rolls, is_kept: false }
        };
        let shown: Option<Vec<RolledDice>> = self.traces.is_some().then(|| self.kept.iter().map(rolled).collect());
        handful.keep(&mut self.kept);
        if let Some(mut shown) = shown {
            mark_dropped(&mut shown, &self.kept, umpire);
            self.note(Trace::Roll(handful, shown));
        }
        Ok(())
    }

    fn note(&mut self, trace: Trace<'a>) {
        if let Some(traces) = &mut self.traces {
            traces.push(trace);
        }
    }
}

/// Of dice that tie, the earlier are the ones kept.
fn mark_dropped(dice: &mut [RolledDice], kept: &[Thrown], source: &mut dyn Umpire) {
    let mut unplaced = kept.to_vec();
    let mut later = dice.iter().map(|die| die.rolls).sum::<usize>();
    for die in dice {
        later -= die.rolls;
        match unplaced.iter().position(|kept| kept.total == die.total) {
            Some(place) => {
                unplaced.swap_remove(place);
                die.is_kept = true;
            }
            None => (later..later + die.rolls).for_each(|back| source.mark(back, Mark::Dropped)),
        }
    }
}
