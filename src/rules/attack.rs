//! The order of events in an attack on one target, for play, odds and simulation alike.

use std::rc::Rc;

use super::moves::ON_ONESELF;
use super::system::{AttackRules, SheetRules};
use super::{Blow, Combatant, Pair, Refusal, Specials, Stop};
use crate::dice::Umpire;
use crate::schema::Switches;

/// Where one attack's blows come from: its dice, a table of them, or a list that is gone through in turn.
pub(crate) trait Blows<S: AttackRules, U> {
    fn next(
        &mut self,
        system: &S,
        attack: &S::Attack,
        opening: S::Opening,
        pair: &mut Pair,
        umpire: &mut U,
    ) -> Result<Blow<&S::Carry>, Stop>;
}

/// Blows that are rolled die by die. It holds the last one.
pub(crate) struct RolledBlows<S: AttackRules>(Option<Blow<S::Carry>>);

impl<S: AttackRules> Default for RolledBlows<S> {
    #[inline(always)]
    fn default() -> Self {
        RolledBlows(None)
    }
}

impl<S: AttackRules, U: Umpire> Blows<S, U> for RolledBlows<S> {
    #[inline(always)]
    fn next(
        &mut self,
        system: &S,
        attack: &S::Attack,
        opening: S::Opening,
        pair: &mut Pair,
        umpire: &mut U,
    ) -> Result<Blow<&S::Carry>, Stop> {
        Ok(self.0.insert(system.strike(attack, opening, pair, umpire)?).by_ref())
    }
}

/// Gives the attack's blow. Whether the rules allow it has been asked before.
#[inline(always)]
pub(crate) fn run_attack<S: AttackRules, U: Umpire>(
    system: &S,
    attack: &S::Attack,
    first_target: bool,
    pair: &mut Pair,
    blows: &mut impl Blows<S, U>,
    umpire: &mut U,
) -> Result<Blow<()>, Stop> {
    let of_use = if first_target { system.prepare(attack, pair, umpire)? } else { Specials::empty() };
    let opening = system.open(attack, first_target, pair, umpire);
    let mut blow = blows.next(system, attack, opening, pair, umpire)?;
    blow.damage = umpire.damage(blow.damage);
    system.land(attack, blow, pair.defender);
    system.follow_through(attack, blow, pair.attacker, umpire);
    blow.specials |= of_use | system.sequel(attack, blow, pair, umpire)?;
    Ok(blow.carrying(()))
}

pub(crate) fn declare<S: SheetRules>(
    system: &S,
    rules: &Switches,
    [attacker, defender]: [&Combatant; 2],
) -> Result<S::Attack, Refusal> {
    let [ours, theirs] = [attacker, defender].map(|combatant| Rc::new(system.stats(rules, combatant)));
    let about = system.about();
    let action = about.with_a_move(&attacker.sheet, &attacker.action);
    if action.get(ON_ONESELF).is_some() && about.is_the_systems_attack(&about.move_of(&attacker.sheet, &action)) {
        return Err(Refusal::Forbidden(format!("{} cannot attack themselves.", attacker.name())));
    }
    system.declare(rules, (&ours, &action), (&theirs, &defender.action))
}
