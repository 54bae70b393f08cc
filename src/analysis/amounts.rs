//! The amounts of a fight's items and conditions, each read once for each kind of fighter.

use crate::analysis::grid::LazyGrid;
use crate::combat::{AmountId, Participant, Roster};
use crate::dice::Umpire;
use crate::rules::Stop;
use crate::rules::aids::ReadyAmount;

#[derive(Default)]
pub(super) struct ReadyAmounts(LazyGrid<ReadyAmount>);

impl ReadyAmounts {
    /// It is kept apart from each system's dealer, so that it is compiled once.
    #[inline(never)]
    pub(super) fn work_out(
        &mut self,
        roster: &Roster,
        fighter: &Participant,
        amount: AmountId,
        umpire: &mut impl Umpire,
    ) -> Result<i64, Stop> {
        let ready = match self.0.cell([fighter.kind, amount]) {
            Some(ready) => ready,
            unread => unread.insert(ReadyAmount::new(
                roster.system.about(),
                roster.combatant(fighter.kind),
                &roster.formulas[amount],
            )?),
        };
        ready.work_out(&fighter.vitals, umpire)
    }
}
