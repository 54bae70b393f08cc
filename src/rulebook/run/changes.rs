//! Makes changes: to state, to conditions, and the calls for replies.

use super::{Host, Run};
use crate::dice::Role;
use crate::rulebook::formula::Formula;
use crate::rulebook::happening::{Happening, Lasts};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::program::{Change, NONE, Rulebook};
use crate::rulebook::state::{CONDITIONS, HP, NumberEdit};
use crate::rulebook::stop::{Halt, HaltCause};
use crate::rulebook::syntax::Sign;
use crate::rulebook::trace::Trace;
use crate::schema::limits::STAT;

/// A change once its formulas are worked out.
#[derive(Clone, Copy)]
pub(in crate::rulebook) enum WorkedChange {
    Number { owner: Role, state: usize, adds: bool, amount: i64 },
    Happening(Happening),
    Nothing,
}

impl Change {
    /// The formula of its amount, or of its condition.
    pub(in crate::rulebook) fn subject(&self) -> Option<&Formula> {
        self.formulas().next()
    }

    /// The formula of its duration, unless it gives `None`.
    pub(in crate::rulebook) fn duration(&self, subject: Number) -> Option<&Formula> {
        self.formulas().nth(1).filter(|_| subject.floor() != NONE as i64)
    }
}

impl Rulebook {
    /// What giving the condition that a word names comes to. `lasts` is a duration, rounded down, and whether it is in
    /// rounds.
    pub(in crate::rulebook) fn gain(
        &self,
        owner: Role,
        word: i64,
        lasts: Option<(i64, bool)>,
    ) -> Result<Option<Happening>, HaltCause> {
        let Some(condition) = self.condition_named(word)? else { return Ok(None) };
        let lasts = match lasts {
            Some((..1, _)) => return Ok(None),
            Some((count, in_rounds)) => Some(Lasts { count: count.min(STAT.into()) as i32, in_rounds }),
            None => self.conditions[usize::from(condition)].lasts,
        };
        Ok(Some(Happening::Gets { owner, condition, lasts }))
    }

    pub(in crate::rulebook) fn loss(&self, owner: Role, word: i64) -> Result<Option<Happening>, HaltCause> {
        Ok(self.condition_named(word)?.map(|condition| Happening::Loses { owner, condition }))
    }

    fn condition_named(&self, word: i64) -> Result<Option<u8>, HaltCause> {
        if word == NONE as i64 {
            return Ok(None);
        }
        let place = self.conditions.iter().position(|condition| condition.word as i64 == word);
        place.map(|place| Some(place as u8)).ok_or(HaltCause::NoCondition { word: word as i32 })
    }
}

impl<'a> Run<'a> {
    /// Gives the value of their test, or failing that of the first one's formula.
    pub(super) fn changes(
        &mut self,
        test: Option<&'a Formula>,
        changes: &'a [Change],
        host: &mut dyn Host,
    ) -> Result<Number, Halt> {
        if let Some(test) = test
            && !self.value(test, host)?.is_yes()
        {
            // The working must show these dice, though the test failed and nothing changes.
            if let Some(trace) = self.last_trace().filter(Trace::has_rolled) {
                self.explain_no_change(&changes[0], &trace, host.umpire());
            }
            return Ok(Number::ZERO);
        }
        let reason = self.last_trace();
        let mut shown = test.map(|_| Number::ONE);
        for change in changes {
            let subject = change.subject().map_or(Ok(Number::ONE), |formula| self.value(formula, host))?;
            let count = change.duration(subject).map_or(Ok(Number::ZERO), |formula| self.value(formula, host))?;
            let deed = self.deed(change, subject, count)?;
            let before = self.touched_by(deed);
            self.commit(deed);
            shown.get_or_insert(subject);
            if let Some(traces) = self.traces.as_mut().map(std::mem::take) {
                self.explain_change(change, (deed, before), &traces, reason.as_ref(), host.umpire());
            }
        }
        Ok(shown.unwrap_or(Number::ZERO))
    }

    /// `subject` and `count` are the values of the change's formulas.
    pub(in crate::rulebook) fn deed(
        &self,
        change: &Change,
        subject: Number,
        count: Number,
    ) -> Result<WorkedChange, HaltCause> {
        let bearer = |owner: &Role| self.setting.keeper(*owner, CONDITIONS);
        let happening = match change {
            Change::Number { owner, state, sign, .. } => {
                let amount = if *sign == Sign::Subtract { subject.negated() } else { subject };
                return Ok(WorkedChange::Number {
                    owner: *owner,
                    state: *state,
                    adds: *sign != Sign::Set,
                    amount: amount.floor(),
                });
            }
            Change::Gets { owner, lasts, .. } => {
                let lasts = lasts.as_ref().map(|lasts| (count.floor(), lasts.in_rounds));
                self.book.gain(bearer(owner), subject.floor(), lasts)?
            }
            Change::Loses { owner, .. } => self.book.loss(bearer(owner), subject.floor())?,
            Change::StrikesBack => Some(Happening::StrikesBack),
            Change::StrikesAgain => Some(Happening::StrikesAgain),
        };
        Ok(happening.map_or(WorkedChange::Nothing, WorkedChange::Happening))
    }

    pub(in crate::rulebook) fn commit(&mut self, deed: WorkedChange) {
        match deed {
            WorkedChange::Number { owner, state, adds, amount } => self.edit(owner, state, adds, amount),
            WorkedChange::Happening(happening) => self.progress.edits.add(happening),
            WorkedChange::Nothing => {}
        }
    }

    /// The number that a deed may change, as it stands.
    pub(in crate::rulebook) fn touched_by(&self, deed: WorkedChange) -> i32 {
        match deed {
            WorkedChange::Number { owner, state, .. } => self.current(owner, state),
            WorkedChange::Happening(happening) => self.current(happening.owner(), CONDITIONS),
            WorkedChange::Nothing => 0,
        }
    }

    /// Takes the damage off the defender's pools and counters, each to 0 in turn.
    pub(in crate::rulebook) fn land(&mut self, damage: i64) {
        let mut rest = damage.clamp(0, limits::DAMAGE);
        self.set_line(self.rule().damage, Number::whole(rest));
        for (state, is_read) in self.book.takers() {
            let taken = if is_read { rest.min(self.current(Role::Defender, state).max(0).into()) } else { rest };
            self.edit(Role::Defender, state, true, -taken);
            rest -= taken;
        }
    }

    /// If all that the rule has done to the defender's HP is to take the damage off, leaves that to the caller, and says
    /// so. Blows that differ only in their damage then have the same edits.
    pub(crate) fn leave_the_wound(&mut self) -> bool {
        let range = self.setting.range(self.book, Role::Defender, HP);
        self.progress.edits.remove(NumberEdit::none(Role::Defender, HP, range).then(
            true,
            -self.progress.damage(),
            range,
        ))
    }

    pub(in crate::rulebook) fn edit(&mut self, owner: Role, state: usize, adds: bool, amount: i64) {
        let keeper = self.setting.keeper(owner, state);
        let range = self.setting.range(self.book, keeper, state);
        self.progress.edits.change((keeper, state), adds, amount, range);
    }
}

impl Rulebook {
    /// The state that damage comes off, each with whether its value must be read. The last one's need not, if its range
    /// stops it at 0.
    pub(in crate::rulebook) fn takers(&self) -> impl Iterator<Item = (usize, bool)> {
        let last = self.damage_takes.len().saturating_sub(1);
        let places = self.damage_takes.iter().enumerate();
        places.map(move |(place, &state)| (state, place < last || self.anyones_range(state).0 < 0))
    }
}
