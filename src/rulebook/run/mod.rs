//! Runs a rulebook's statements line by line: a move's `Use:` and its rule, or a section about one fighter.

mod changes;
pub(super) mod evaluate;
mod hosts;
mod part;
mod working;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use self::changes::WorkedChange;
use self::evaluate::FighterView;
pub(super) use self::hosts::NoDice;
use self::hosts::is_the_last;
pub(crate) use self::hosts::{Host, WholeSystemHost};
pub(crate) use self::part::Part;
pub(super) use self::part::PartJob;
pub(crate) use self::working::Working;
use super::formula::{Formula, FormulaTraits, Op};
use super::handful::Thrown;
use super::limits;
use super::number::Number;
use super::occasion::{CrowdMember, Occasion, Parties, UseResults};
use super::program::{Action, DAMAGE, FieldKind, HIT, Rule, Rulebook, Statement};
use super::setting::{Order, Setting};
use super::state::{State, StateEdits};
use super::stop::{Halt, LineStop};
use super::syntax::{Section, Sign};

use super::trace::Trace;
use crate::dice::Role;

/// All that the statements so far have settled and that still matters. Paths that reach the same progress merge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The first two have the `Hit` and the `Damage` of whichever rule is running.
    pub(super) lines: Vec<Number>,
    /// The kept dice, highest first, of the lines that `count` or `highest` reads.
    pub(super) dice: Vec<Vec<Thrown>>,
    pub edits: StateEdits,
    /// Which of `Rulebook::counted` were yes, if the run counts them.
    pub came_up: u16,
}

impl Progress {
    pub(crate) fn hit(&self) -> bool {
        self.lines[HIT].is_yes()
    }

    pub(crate) fn damage(&self) -> i64 {
        self.lines[DAMAGE].floor()
    }

    /// As `clone_from`, which a derived `Clone` would answer with new allocations.
    pub(super) fn copy(&mut self, other: &Progress) {
        self.lines.clone_from(&other.lines);
        self.dice.clone_from(&other.dice);
        self.edits.copy(&other.edits);
        self.came_up = other.came_up;
    }
}

#[derive(Clone)]
pub(crate) struct Run<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) setting: &'a Setting,
    pub(super) numbers: Cow<'a, [[Number; 2]]>,
    /// The state before `progress.edits`.
    pub(super) start: State,
    /// As `Occasion` has them.
    pub(super) crowd: &'a [CrowdMember],
    places: [usize; 2],
    has_defender: bool,
    pub progress: Progress,
    /// Whether to fill in `Progress::came_up`, which keeps apart paths that would otherwise merge.
    pub counts: bool,
    /// The next statement of `Attack:`.
    pub(super) next: usize,
    /// The name of the statement that is running, and its line of the text.
    pub(super) stage: &'a str,
    pub(super) line: usize,
    /// Whom the running formula is about, which in a dice field is its owner, and whom a crowd is counting.
    pub(super) owner: FighterView,
    pub(super) each: FighterView,
    /// The values of the helpers that are running, and where the innermost one's start.
    pub(super) values: Vec<Number>,
    pub(super) first_value: usize,
    /// The running step's `book`, once it is reached.
    pub(super) by_the_book: Option<Number>,
    /// The dice that the last term kept, highest first.
    pub(super) kept: Vec<Thrown>,
    /// Whether the running line's dice are read again, so that their sum alone will not do.
    pub(super) keeps_dice: bool,
    /// Dice and operations so far, and the most that whatever was drawn from a distribution could have added.
    pub(super) work: usize,
    pub(super) drawn_work: usize,
    /// While someone listens, the traces of the finished parts of the formula that is running.
    pub(super) traces: Option<Vec<Trace<'a>>>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(book: &'a Rulebook, setting: &'a Setting, state: State, first_target: bool) -> Self {
        let mut run = Run {
            book,
            setting,
            numbers: Cow::Borrowed(&setting.numbers),
            start: state,
            crowd: &[],
            places: [0; 2],
            has_defender: true,
            progress: Progress { lines: book.lines_at_first(), ..Progress::default() },
            counts: false,
            next: book.rules[setting.rule].statements.start,
            stage: "",
            line: 0,
            owner: FighterView::Party(Role::Attacker),
            each: FighterView::Party(Role::Attacker),
            values: Vec::new(),
            first_value: 0,
            by_the_book: None,
            kept: Vec::new(),
            keeps_dice: false,
            work: 0,
            drawn_work: 0,
            traces: None,
        };
        run.set_number(Role::Attacker, book.first_target, first_target.into());
        run
    }

    /// Puts it in a fight.
    pub(crate) fn on(self, occasion: &'a Occasion) -> Self {
        Run { crowd: &occasion.crowd, places: occasion.places, ..self }
    }

    /// Gives the lines of `Use:` that the rule reads what they came to.
    pub(crate) fn recall(&mut self, used: &UseResults) {
        for (place, (&line, value)) in self.rule().read_of_use.iter().zip(&used.lines).enumerate() {
            self.progress.lines[line] = *value;
            if let Some(kept) = used.dice.get(place) {
                self.kept.clone_from(kept);
                self.keep_dice(line);
            }
        }
    }

    /// What the rule reads of a `Use:` that has just run.
    pub(crate) fn used(&self) -> UseResults {
        let lines = &self.rule().read_of_use;
        let dice = |line: &usize| self.kept_by(*line).to_vec();
        let has_dice = lines.iter().any(|line| self.book.lines[*line].dice.is_some());
        UseResults {
            lines: lines.iter().map(|line| self.progress.lines[*line]).collect(),
            dice: if has_dice { lines.iter().map(dice).collect() } else { Vec::new() },
        }
    }

    pub(super) fn rule(&self) -> &'a Rule {
        &self.book.rules[self.setting.rule]
    }

    pub(super) fn parties(&self) -> Parties {
        Parties::new(self.crowd, self.places, self.has_defender && !self.setting.is_on_oneself)
    }

    /// Revises one of the base's numbers, which are the first of the fields.
    pub(crate) fn set_number(&mut self, role: Role, field: usize, number: i64) {
        let number = Number::whole(number.clamp(-limits::NUMBER, limits::NUMBER));
        if self.numbers[field][role as usize] != number {
            self.numbers.to_mut()[field][role as usize] = number;
        }
    }

    pub(crate) fn state(&self) -> State {
        let mut state = self.start;
        self.progress.edits.apply(state.each_mut(), &mut Vec::new());
        state
    }

    /// The value of a sheet's field that follows from the attacker's other fields, or `None` if it is not one.
    pub(crate) fn derived(&mut self, field: usize) -> Result<Option<i32>, Halt> {
        let field = &self.book.fields[field];
        let FieldKind::Derived(formula) = &field.kind else { return Ok(None) };
        let value = self.value(formula, &mut NoDice).map_err(|halt| halt.inside(field.line))?;
        Ok(Some(value.floor().clamp(field.range.0.into(), field.range.1.into()) as i32))
    }

    /// How far some conditions move each field, where the attacker's are as they are without any.
    pub(crate) fn shifts(&mut self, conditions: i32) -> Result<Vec<i64>, Halt> {
        let book = self.book;
        let mut amounts = vec![0i64; book.fields.len()];
        let held = book.conditions.iter().enumerate().filter(|(place, _)| conditions >> place & 1 == 1);
        for shift in held.flat_map(|(_, condition)| &condition.shifts) {
            let amount = self.value(&shift.formula, &mut NoDice).map_err(|halt| halt.inside(shift.line))?.floor();
            let amount = if shift.sign == Sign::Subtract { -amount } else { amount };
            amounts[shift.field] = amounts[shift.field].saturating_add(amount);
        }
        Ok(amounts)
    }

    /// Runs a part, and gives its result: an `Initiative`, an `Acts`, a test's answer or the `Damage`.
    pub(crate) fn play(&mut self, part: Part<'a>, host: &mut dyn Host) -> Result<Number, LineStop> {
        self.has_defender = part.has_defender();
        if let Part::Solo(section) = part {
            self.show_standing_lines(section, host);
        }
        match self.book.job(part, self.setting.rule) {
            PartJob::Fixed(number) => Ok(number),
            PartJob::Field(field) => self.field(self.owner, field).map_err(|halt| self.book.stop_on_a_sheet(halt)),
            PartJob::Test(test) => {
                self.value(test.formula, &mut NoDice).map_err(|halt| self.book.stop(halt, test.line, test.name))
            }
            PartJob::Statements(places, result) => {
                self.statements(places, host)?;
                Ok(result.map_or_else(|number| number, |line| self.progress.lines[line]))
            }
        }
    }

    /// The answer of a part that is a test.
    pub(crate) fn holds(&mut self, part: Part<'a>) -> Result<bool, LineStop> {
        self.play(part, &mut NoDice).map(Number::is_yes)
    }

    /// The facts that make a test what it is: "Spell is not Bolt and Mana 1 < 2".
    pub(crate) fn reasons(mut self, part: Part<'a>) -> String {
        self.traces = Some(Vec::new());
        let trace = self.holds(part).ok().and_then(|_| self.last_trace());
        trace.map(|trace| self.facts(&trace)).unwrap_or_default()
    }

    /// A rule on one target, from below `Allowed` to the end of its `After`.
    pub(crate) fn attack(&mut self, host: &mut dyn Host) -> Result<(), LineStop> {
        self.statements(self.next..self.rule().end(), host)
    }

    /// Where the source enumerates, each stretch that needs neither a person nor the base is one draw.
    pub(super) fn statements(&mut self, range: Range<usize>, host: &mut dyn Host) -> Result<(), LineStop> {
        let statements = &self.book.statements;
        let work = self.work;
        let mut next = range.start;
        while next < range.end {
            let free = statements[next..range.end].iter().take_while(|statement| self.is_free(statement, host)).count();
            if statements[next..next + free].iter().any(|statement| statement.traits.contains(FormulaTraits::ROLLS)) {
                self.draw_statements(next..next + free, host)?;
            } else {
                (next..next + free.max(1)).try_for_each(|statement| self.statement(statement, host))?;
            }
            next += free.max(1);
        }
        host.umpire().labour((self.work - work) as u32);
        Ok(())
    }

    fn is_free(&self, statement: &Statement, host: &mut dyn Host) -> bool {
        host.umpire().paths(&statement.name).is_some()
            && !statement.traits.contains(FormulaTraits::BOOK)
            && !is_the_last(statement, host)
            && statement.choice.is_none_or(|choice| self.setting.orders[choice] != Order::Ask)
    }

    /// After a miss, the rest of `Attack:` is skipped.
    pub(super) fn skips(&self, statement: &Statement) -> bool {
        statement.section == Section::Attack && !self.progress.hit()
    }

    fn statement(&mut self, place: usize, host: &mut dyn Host) -> Result<(), LineStop> {
        let statement = &self.book.statements[place];
        if !self.skips(statement) {
            (self.stage, self.line, self.by_the_book) = (&statement.name, statement.line, None);
            self.traces = host.umpire().listens().then(Vec::new);
            let done = match &statement.action {
                Action::Line(line, formula) => self.line(*line, formula, host),
                Action::Changes(condition, changes) => self.changes(condition.as_ref(), changes, host),
                Action::Land => {
                    let before = self.traces.is_some().then(|| self.state());
                    let has_damage = self.book.lines[self.rule().damage].is_written;
                    self.land(if has_damage { host.umpire().damage(self.progress.damage()) } else { 0 });
                    if let Some(before) = before {
                        self.explain_landing(&before, host.umpire());
                    }
                    Ok(Number::ZERO)
                }
            };
            self.traces = None;
            let value = done.map_err(|halt| self.book.stop_in(statement, halt))?;
            self.show(statement, value, host)?;
        }
        self.forget(statement);
        Ok(())
    }

    fn line(&mut self, slot: usize, formula: &'a Formula, host: &mut dyn Host) -> Result<Number, Halt> {
        let line = &self.book.lines[slot];
        // Enumeration keeps only as much of a line's dice as later lines ask about, which may not be their sum.
        let dice = line.dice.as_ref().filter(|_| !is_the_last(&self.book.statements[line.statement], host));
        self.keeps_dice = dice.is_some();
        let mut value = match dice {
            Some(dice) => self.dice_to_keep(formula, dice, host)?,
            None => self.value(formula, host)?,
        };
        self.keeps_dice = false;
        if line.is_verdict {
            value = host.umpire().verdict(Role::Attacker, &line.label, value.is_yes()).into();
        }
        self.settle(slot, value);
        // The base has already explained a step that is simply its own.
        if let Some(trace) = self.last_trace().filter(|_| !matches!(formula.op, Op::Book)) {
            self.explain_line(slot, &trace, host.umpire());
        }
        Ok(self.progress.lines[slot])
    }

    fn last_trace(&mut self) -> Option<Trace<'a>> {
        self.traces.as_mut()?.pop()
    }

    /// Gives a line what its formula came to. Any dice that it keeps are in `kept`.
    pub(super) fn settle(&mut self, slot: usize, value: Number) {
        let line = &self.book.lines[slot];
        if self.counts && value.is_yes() {
            self.progress.came_up |= line.bit;
        }
        let value = match value {
            _ if !line.rounds_down => value,
            _ if slot == self.rule().damage => Number::whole(value.floor().clamp(0, limits::DAMAGE)),
            _ => Number::whole(value.floor()),
        };
        self.set_line(slot, value);
        self.keep_dice(slot);
    }

    fn set_line(&mut self, slot: usize, value: Number) {
        self.progress.lines[slot] = value;
        if slot == self.rule().hit {
            self.progress.lines[HIT] = value;
        } else if slot == self.rule().damage {
            self.progress.lines[DAMAGE] = value;
        }
    }

    /// Makes those in `kept` a line's, if its dice are read again.
    fn keep_dice(&mut self, line: usize) {
        if let Some(dice) = &self.book.lines[line].dice {
            let kept = &mut self.progress.dice;
            kept.resize(kept.len().max(dice.place + 1), Vec::new());
            kept[dice.place].clone_from(&self.kept);
        }
    }

    /// The dice of a line, highest first.
    pub(super) fn kept_by(&self, line: usize) -> &[Thrown] {
        let dice = self.book.lines[line].dice.as_ref();
        dice.and_then(|dice| self.progress.dice.get(dice.place)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn forget(&mut self, statement: &Statement) {
        let progress = &mut self.progress;
        for line in &statement.forgets {
            progress.lines[*line] = Number::ZERO;
            if let Some(kept) = self.book.lines[*line].dice.as_ref().and_then(|dice| progress.dice.get_mut(dice.place))
            {
                kept.clear();
                while progress.dice.pop_if(|kept| kept.is_empty()).is_some() {}
            }
        }
    }
}
