use super::pairings::Pairing;
use crate::analysis::blows::{DrawnBlows, Roller};
use crate::dice::Random;
use crate::rules::{Pair, Stop, System, Vitals, run_attack};

/// All that a turn changes besides the fighters.
pub(super) struct RunState<S: System> {
    pub random: Random,
    pub roller: Roller<S>,
    pub idle_turns: u64,
    /// Attacks so far, by the bits of the specials that came up in them.
    pub counts: Vec<u64>,
}

impl<S: System> RunState<S> {
    #[inline(always)]
    pub(super) fn idle(&mut self, system: &S, vitals: &mut Vitals) {
        self.idle_turns += 1;
        system.idle(vitals);
    }

    /// An attack that cannot be declared has been ruled out before.
    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        system: &S,
        pairing: &Pairing<S>,
        first_target: bool,
        pair: &mut Pair,
    ) -> Result<(), Stop> {
        let attack = match &pairing.attack {
            Ok(attack) => attack,
            Err(refusal) => return refusal.unless_stopped(),
        };
        let blows = &mut DrawnBlows { tables: &pairing.tables, place: &pairing.place, roller: &mut self.roller };
        let blow = run_attack(system, attack, first_target, pair, blows, &mut self.random)?;
        self.counts[usize::from(blow.specials.bits())] += 1;
        Ok(())
    }
}
