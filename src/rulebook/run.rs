//! Runs a rulebook's statements: an attack, the start of a turn, or a roll for initiative.

use std::any::Any;
use std::borrow::Cow;
use std::ops::Range;

use super::formula::{Formula, Op, Traits};
use super::handful::Thrown;
use super::limits;
use super::number::Number;
use super::program::{Action, Change, DAMAGE, FieldKind, HIT, Rulebook, Statement};
use super::setting::{Order, Setting};
use super::state::{Edits, HP, State};
use super::stop::{Halt, Stop};
use super::syntax::{Section, Sign};
use super::watching::is_the_last;
use super::working::{Trace, Working};
use crate::dice::{Die, Listener, Role, Source, Umpire};

/// What a run is played at: its umpire, and for a house rule the system that it changes.
pub(crate) trait Host {
    fn umpire(&mut self) -> &mut dyn Umpire;

    /// Plays the step that is being replaced by the book, and gives its value. Yes is 1.
    fn book(&mut self, _state: &mut State) -> i64 {
        0
    }
}

/// The host of a whole system, which has no book to go by.
pub(crate) struct Alone<'a>(pub &'a mut dyn Umpire);

impl Host for Alone<'_> {
    fn umpire(&mut self) -> &mut dyn Umpire {
        self.0
    }
}

/// The host of formulas that have no dice. It keeps their working if it has somewhere to.
#[derive(Default)]
pub(super) struct NoDice(Option<Vec<Working>>);

impl Source for NoDice {
    fn roll(&mut self, die: Die) -> i32 {
        die.low
    }
}

impl Listener for NoDice {
    fn listens(&self) -> bool {
        self.0.is_some()
    }

    fn hear(&mut self, step: Box<dyn Any>) {
        self.0.get_or_insert_default().extend(step.downcast().map(|working| *working));
    }
}

impl Umpire for NoDice {}

impl Host for NoDice {
    fn umpire(&mut self) -> &mut dyn Umpire {
        self
    }
}

/// All that the statements so far have settled and that still matters. Paths that reach the same progress merge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    pub(super) lines: Vec<Number>,
    /// The kept dice, highest first, of the lines that `count` or `highest` reads.
    pub(super) dice: Vec<Vec<Thrown>>,
    pub edits: Edits,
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
    pub progress: Progress,
    /// Whether to fill in `Progress::came_up`, which keeps apart paths that would otherwise merge.
    pub counts: bool,
    /// The next statement of `Attack:`.
    pub(super) next: usize,
    /// The name of the statement that is running, and its line of the text.
    pub(super) stage: &'a str,
    pub(super) line: usize,
    /// Whose dice those with no owner are.
    pub(super) roller: Role,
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
            progress: Progress { lines: book.lines_at_first(), ..Progress::default() },
            counts: false,
            next: book.attack.start,
            stage: "",
            line: 0,
            roller: Role::Attacker,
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

    /// Revises one of the base's numbers, which are the first of the fields.
    pub(crate) fn set_number(&mut self, role: Role, field: usize, number: i64) {
        let number = Number::whole(number.clamp(-limits::NUMBER, limits::NUMBER));
        if self.numbers[field][role as usize] != number {
            self.numbers.to_mut()[field][role as usize] = number;
        }
    }

    pub(crate) fn state(&self) -> State {
        let mut state = self.start;
        for owner in Role::BOTH {
            self.progress.edits.apply_to(owner, &mut state[owner as usize]);
        }
        state
    }

    /// The value of a sheet's field that follows from the attacker's other fields, or `None` if it is not one.
    pub(crate) fn derived(&mut self, field: usize) -> Result<Option<i32>, Stop> {
        let field = &self.book.fields[field];
        let FieldKind::Derived(formula) = &field.kind else { return Ok(None) };
        let value = self.value(formula, &mut NoDice::default());
        let value = value.map_err(|halt| self.book.stop(halt, field.line, &field.label.text))?;
        Ok(Some(value.floor().clamp(field.range.0.into(), field.range.1.into()) as i32))
    }

    pub(crate) fn allowed(&mut self) -> Result<bool, Stop> {
        let Some(line) = self.book.allowed else { return Ok(true) };
        let statement = &self.book.statements[self.book.lines[line].statement];
        let Action::Line(_, formula) = &statement.action else { return Ok(true) };
        let value = self.value(formula, &mut NoDice::default());
        value.map(Number::is_yes).map_err(|halt| self.book.stop_in(statement, halt))
    }

    /// The facts that make `Allowed` what it is: "Spell is not Bolt and Mana 1 < 2".
    pub(crate) fn why_refused(&self) -> String {
        let mut listener = NoDice(Some(Vec::new()));
        let ran = self.book.allowed.map(|line| self.clone().statement(self.book.lines[line].statement, &mut listener));
        let last = listener.0.unwrap_or_default().pop().filter(|_| ran == Some(Ok(())));
        last.map(|working| working.working).unwrap_or_default()
    }

    /// A whole system's attack on one target, from below `Allowed` to the end of `After:`.
    pub(crate) fn attack(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        self.statements(self.next..self.book.statements.len(), host)
    }

    /// Starts the attacker's turn, and says whether they act in it.
    pub(crate) fn turn(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        self.statements(self.book.turn.clone(), host)?;
        Ok(self.book.acts.is_none_or(|line| self.progress.lines[line].is_yes()))
    }

    pub(crate) fn initiative(&mut self, host: &mut dyn Host) -> Result<Number, Stop> {
        self.statements(self.book.order.clone(), host)?;
        Ok(self.book.initiative.map_or(Number::ZERO, |line| self.progress.lines[line]))
    }

    /// The value of an amount's formula.
    pub(super) fn amount(&mut self, host: &mut dyn Host) -> Result<Number, Stop> {
        self.statements(0..self.book.statements.len(), host)?;
        Ok(self.book.amount.map_or(Number::ZERO, |line| self.progress.lines[line]))
    }

    /// Where the source enumerates, each stretch that needs neither a person nor the base is one draw.
    pub(super) fn statements(&mut self, range: Range<usize>, host: &mut dyn Host) -> Result<(), Stop> {
        let (statements, work, mut next) = (&self.book.statements, self.work, range.start);
        while next < range.end {
            let free = statements[next..range.end].iter().take_while(|statement| self.is_free(statement, host)).count();
            if statements[next..next + free].iter().any(|statement| statement.traits.contains(Traits::ROLLS)) {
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
            && !statement.traits.contains(Traits::BOOK)
            && !is_the_last(statement, host)
            && statement.choice.is_none_or(|choice| self.setting.orders[choice] != Order::Ask)
    }

    /// After a miss, the rest of `Attack:` is skipped.
    pub(super) fn skips(&self, statement: &Statement) -> bool {
        statement.section == Section::Attack && !self.progress.hit()
    }

    fn statement(&mut self, place: usize, host: &mut dyn Host) -> Result<(), Stop> {
        let statement = &self.book.statements[place];
        if !self.skips(statement) {
            (self.stage, self.line, self.by_the_book) = (&statement.name, statement.line, None);
            self.traces = host.umpire().listens().then(Vec::new);
            let done = match &statement.action {
                Action::Line(line, formula) => self.line(*line, formula, host),
                Action::Changes(condition, changes) => self.changes(condition.as_ref(), changes, host),
                Action::Land => {
                    self.land(host.umpire().damage(self.progress.damage()));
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

    fn changes(
        &mut self,
        condition: Option<&'a Formula>,
        changes: &'a [Change],
        host: &mut dyn Host,
    ) -> Result<Number, Halt> {
        if let Some(condition) = condition
            && !self.value(condition, host)?.is_yes()
        {
            // Dice that were rolled for nothing still need a word.
            if let Some(trace) = self.last_trace().filter(|_| condition.has(Traits::ROLLS)) {
                self.explain_no_change(&changes[0], &trace, host.umpire());
            }
            return Ok(Number::ZERO);
        }
        let (reason, mut shown) = (self.last_trace(), condition.map(|_| Number::ONE));
        for change in changes {
            let (amount, before) = (self.value(&change.formula, host)?, self.current(change.owner, change.state));
            self.change(change, amount);
            shown.get_or_insert(amount);
            if let Some(trace) = self.last_trace() {
                self.explain_change(change, before, &trace, reason.as_ref(), host.umpire());
            }
        }
        Ok(shown.unwrap_or(Number::ZERO))
    }

    fn last_trace(&mut self) -> Option<Trace<'a>> {
        self.traces.as_mut()?.pop()
    }

    #[inline]
    pub(super) fn current(&self, owner: Role, state: usize) -> i32 {
        self.progress.edits.value(&self.start, owner, state)
    }

    /// Gives a line what its formula came to. Any dice that it keeps are in `kept`.
    pub(super) fn settle(&mut self, slot: usize, value: Number) {
        let (line, progress) = (&self.book.lines[slot], &mut self.progress);
        progress.lines[slot] = match slot {
            DAMAGE => Number::whole(value.floor().clamp(0, limits::DAMAGE)),
            _ if line.rounds_down => Number::whole(value.floor()),
            _ => value,
        };
        if self.counts && value.is_yes() {
            progress.came_up |= line.bit;
        }
        if let Some(dice) = &line.dice {
            progress.dice.resize(progress.dice.len().max(dice.place + 1), Vec::new());
            progress.dice[dice.place].clone_from(&self.kept);
        }
    }

    pub(super) fn change(&mut self, change: &Change, amount: Number) {
        let amount = if change.sign == Sign::Subtract { amount.negated() } else { amount };
        self.edit(change.owner, change.state, change.sign != Sign::Set, amount.floor());
    }

    pub(super) fn land(&mut self, damage: i64) {
        let damage = damage.clamp(0, limits::DAMAGE);
        self.progress.lines[DAMAGE] = Number::whole(damage);
        self.edit(Role::Defender, HP, true, -damage);
    }

    pub(super) fn edit(&mut self, owner: Role, state: usize, adds: bool, amount: i64) {
        let maximum = self.book.maximum(&self.numbers, owner, state);
        self.progress.edits.change((owner, state), adds, amount, maximum);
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
