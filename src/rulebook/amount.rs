//! A formula outside any rulebook, such as what a potion heals.

use std::sync::Arc;

use super::{LazyProgram, LineStop, Machine, Numbers, Occasion, Part, Rulebook, Run, Setting, WholeSystemHost};
use crate::dice::{Role, Umpire};

/// Something that an amount can name.
pub(crate) struct AmountName {
    pub label: String,
    pub key: String,
    /// For a pool, the place of its maximum among the numbers.
    pub maximum: Option<usize>,
}

/// It is held as a rulebook with those names, and one line.
pub(crate) struct Amount(pub(super) Arc<Rulebook>);

/// An amount with one fighter's numbers in it.
pub(crate) struct FightersAmount {
    book: Arc<Rulebook>,
    setting: Setting,
    program: LazyProgram,
}

impl Amount {
    /// `numbers` are the values of those that it was read with.
    pub(crate) fn with(self, numbers: impl IntoIterator<Item = i32>) -> FightersAmount {
        let mut setting = Setting::new(&self.0);
        for (field, number) in numbers.into_iter().enumerate() {
            setting.set(field, Role::Attacker, number);
        }
        FightersAmount { book: self.0, setting, program: LazyProgram::default() }
    }
}

impl FightersAmount {
    /// Its value, rounded down. A stop is the end of a sentence: "divides by 0."
    #[inline(always)]
    pub(crate) fn work_out(&self, mut state: Numbers, umpire: &mut impl Umpire) -> Result<i64, LineStop> {
        if let Some(random) = umpire.unattended()
            && let Some(program) = self.program.get(&self.book, &self.setting, Part::Amount)
        {
            let mut machine = Machine::new(program);
            return Ok(machine.finish_alone(&mut state, &mut Occasion::default(), random)?.div_euclid(machine.below));
        }
        Ok(Run::new(&self.book, &self.setting, [state; 2], true)
            .play(Part::Amount, &mut WholeSystemHost(umpire))?
            .floor())
    }
}
