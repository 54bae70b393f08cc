//! One fighter attacking another who never strikes back.

use super::assault::{Assault, Footing};
use super::entrant::Entrant;
use crate::dice::{Distribution, OverBudget, Paths};
use crate::rules::{System, Vitals};

const MOST_STATES: usize = 200_000;

/// The attacker and the defender.
type State<Condition> = (Footing<Condition>, Vitals<Condition>);

/// The chances of a siege, followed one step at a time.
pub(super) struct Siege<S: System> {
    pub assault: Assault<S>,
    standing: Distribution<State<S::Condition>>,
}

impl<S: System> Siege<S> {
    pub(super) fn new(assault: Assault<S>, attacker: &Entrant<S>, defender: &Entrant<S>) -> Self {
        let footing = Footing { condition: attacker.vitals.condition, next: 0 };
        Siege { assault, standing: Distribution::certain((footing, defender.vitals)) }
    }

    /// The chance that the defender still stands.
    pub(super) fn standing(&self) -> f64 {
        self.standing.total()
    }

    /// Takes a step, and returns the chance that the defender falls in it. `prepare` readies the attacker's and the
    /// defender's conditions, and says whether there is an attack.
    pub(super) fn step(
        &mut self,
        paths: &mut Paths,
        prepare: &dyn Fn(&mut S::Condition, &mut S::Condition) -> bool,
    ) -> Result<f64, OverBudget> {
        let (mut standing, mut fallen) = (Distribution::default(), 0.0);
        for ((mut attacker, mut defender), before) in self.standing.iter() {
            if !prepare(&mut attacker.condition, &mut defender.condition) {
                standing.add((attacker, defender), before);
                continue;
            }
            self.assault.attack(attacker, defender, paths, |attacker, defender, chance| match defender.hp {
                0 => fallen += before * chance,
                _ => standing.add((attacker, defender), before * chance),
            })?;
            if standing.len() > MOST_STATES {
                return Err(OverBudget);
            }
        }
        self.standing = standing;
        Ok(fallen)
    }
}
