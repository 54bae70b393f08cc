//! A matchup's attack, ready to be run.

use super::{AnyAttack, Blow, Matchup, Pair, Refusal, Vitals};
use crate::dice::Umpire;

pub(crate) struct Declared<'a> {
    pub matchup: &'a Matchup,
    pub attack: Box<dyn AnyAttack>,
    /// The attacker and the defender, as it finds them.
    pub vitals: [Vitals; 2],
    pub first_target: bool,
}

impl<'a> Declared<'a> {
    /// An attacker who has `paid` against an earlier target goes on, whatever that left of them.
    pub(crate) fn new(matchup: &'a Matchup, paid: bool) -> Result<Self, Refusal> {
        let Matchup { system, rules, attacker, defender } = matchup;
        let attack = system.declare(rules, [attacker, defender])?;
        let about = system.about();
        let is_hazard = about.hazard.as_ref().is_some_and(|hazard| hazard.action.given(&attacker.action).is_some());
        let vitals = [attacker, defender].map(|one| about.vitals(&one.sheet));
        if !vitals[0].stands() && !is_hazard && !paid {
            return Err(Refusal::AttackerDown(attacker.name().to_owned()));
        }
        if !vitals[1].stands() {
            return Err(Refusal::DefenderDown(defender.name().to_owned()));
        }
        Ok(Declared { matchup, attack, vitals, first_target: !paid })
    }

    /// One way that it goes: the blow, and how that leaves the two.
    pub(crate) fn run(&self, umpire: &mut dyn Umpire) -> Result<(Blow<()>, [Vitals; 2]), Refusal> {
        let mut vitals = self.vitals;
        let blow = self.attack.run(self.first_target, &mut Pair::of(&mut vitals), umpire)?;
        Ok((blow.ok_or_else(|| self.refusal())?, vitals))
    }

    /// Refuses it as `run` would, without rolling.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let mut vitals = self.vitals;
        if self.first_target && !self.attack.allows(&mut Pair::of(&mut vitals))? { Err(self.refusal()) } else { Ok(()) }
    }

    fn refusal(&self) -> Refusal {
        let mut vitals = self.vitals;
        Refusal::Forbidden(self.attack.why_refused(&mut Pair::of(&mut vitals), self.matchup.names()))
    }
}
