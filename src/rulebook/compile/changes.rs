//! Compiles changes, and the landing of the damage.

use super::instruction::Instruction;
use super::scaled::{CompiledValue, Scaled};
use super::{Compiled, Compiler};
use crate::dice::Role;
use crate::rulebook::formula::Formula;
use crate::rulebook::happening::Happening;
use crate::rulebook::limits::NUMBER;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};
use crate::rulebook::program::{Change, Duration};
use crate::rulebook::run::evaluate::FighterView;
use crate::rulebook::state::CONDITIONS;
use crate::rulebook::syntax::Sign;

impl<'a> Compiler<'a> {
    pub(super) fn changes(&mut self, test: Option<&'a Formula>, changes: &'a [Change]) -> Compiled<()> {
        let past = self.label()?;
        if let Some(test) = test
            && self.jump(test, false, past)? == Some(false)
        {
            return Ok(());
        }
        for change in changes {
            self.change(change)?;
        }
        self.place(past);
        Ok(())
    }

    fn change(&mut self, change: &'a Change) -> Compiled<()> {
        match change {
            Change::Number { owner, state, sign, formula } => {
                let amount = self.value(formula)?;
                let amount = if *sign == Sign::Subtract { self.unary(Unary::Negate, amount)? } else { amount };
                let amount = self.floor(amount)?;
                self.edit(*owner, *state, *sign != Sign::Set, amount)
            }
            Change::Gets { owner, condition, lasts } => {
                self.gets(self.setting.keeper(*owner, CONDITIONS), condition, lasts.as_ref())
            }
            Change::Loses { owner, condition } => {
                let owner = self.setting.keeper(*owner, CONDITIONS);
                let word = self.whole(condition)?;
                match word.known().map(|word| self.book.loss(owner, word.floor())) {
                    Some(Ok(happening)) => self.happen(happening),
                    _ => self.emit(Instruction::Loses { owner, word: word.operand() }).map(drop),
                }
            }
            Change::StrikesBack => self.happen(Some(Happening::StrikesBack)),
            Change::StrikesAgain => self.happen(Some(Happening::StrikesAgain)),
        }
    }

    fn gets(&mut self, owner: Role, condition: &'a Formula, lasts: Option<&'a Duration>) -> Compiled<()> {
        let word = self.whole(condition)?;
        let past = self.label()?;
        // `None` is the word 0.
        if self.jump_on(CompiledValue::from(word).test(), false, past)? == Some(false) {
            return Ok(());
        }
        let lasts = lasts.map(|lasts| Ok((self.whole(&lasts.count)?, lasts.in_rounds))).transpose()?;
        let known_lasts =
            lasts.map_or(Some(None), |(count, in_rounds)| Some(Some((count.known()?.floor(), in_rounds))));
        match word.known().zip(known_lasts).map(|(word, lasts)| self.book.gain(owner, word.floor(), lasts)) {
            Some(Ok(happening)) => self.happen(happening)?,
            _ => {
                let lasts = lasts.map(|(count, in_rounds)| Box::new((count.operand(), in_rounds)));
                self.emit(Instruction::Gets { owner, word: word.operand(), lasts })?;
            }
        }
        self.place(past);
        Ok(())
    }

    fn happen(&mut self, happening: Option<Happening>) -> Compiled<()> {
        happening.map_or(Ok(()), |happening| self.emit(Instruction::Happen(happening)).map(drop))
    }

    pub(super) fn land(&mut self, damage: CompiledValue) -> Compiled<()> {
        let mut rest = self.floor(damage)?;
        for (state, is_read) in self.book.takers() {
            if rest.known() == Some(Number::ZERO) {
                break;
            }
            if !is_read {
                return self.edit(Role::Defender, state, true, rest.negated());
            }
            let held = self.state(state, FighterView::Party(Role::Defender))?;
            let held = self.floor(held)?;
            let held = self.clamp(held, 0, NUMBER)?;
            let short = self.binary(Binary::Subtract, rest.into(), held.into())?;
            let short = self.floor(short)?;
            let short = self.clamp(short, 0, NUMBER)?;
            let lost = self.binary(Binary::Subtract, short.into(), rest.into())?;
            let lost = self.floor(lost)?;
            self.edit(Role::Defender, state, true, lost)?;
            rest = short;
        }
        Ok(())
    }

    fn edit(&mut self, owner: Role, state: usize, adds: bool, amount: Scaled) -> Compiled<()> {
        if !adds || amount.known() != Some(Number::ZERO) {
            let owner = self.setting.keeper(owner, state);
            let range = self.setting.range(self.book, owner, state);
            self.emit(Instruction::Change {
                owner: owner as u8,
                state: state as u8,
                adds,
                range,
                amount: amount.operand(),
            })?;
        }
        Ok(())
    }
}
