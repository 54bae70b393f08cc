//! Golden Rule: dodge or defend, then percentage damage, with the author's five suggestions as switches.

mod about;
mod attack;
mod fighter;
mod house;
mod switches;
mod wording;

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use self::attack::{Attack, Doublings};
use self::fighter::{Stats, Streak, WeaponKind};
use self::switches::FIRST_STRIKE;
use super::hooks::{ByTheBook, Hooked};
use super::system::{AttackRules, SheetRules, TurnRules, Wording};
use super::{About, Blow, Combatant, Line, Names, Pair, Refusal, Stop, Vitals};
use crate::dice::{Listener, Umpire};
use crate::schema::{Action, Switches};

#[derive(Clone)]
pub(crate) struct GoldenRule;

impl SheetRules for GoldenRule {
    type Stats = Stats;
    type Attack = Attack;

    fn about(&self) -> &Arc<About> {
        &about::ABOUT
    }

    fn stats(&self, _: &Switches, combatant: &Combatant) -> Stats {
        Stats::read(combatant)
    }

    fn declare(
        &self,
        rules: &Switches,
        attacker: (&Rc<Stats>, &Action),
        defender: (&Rc<Stats>, &Action),
    ) -> Result<Attack, Refusal> {
        Attack::declare(switches::Switches::read(rules), attacker, defender)
    }

    fn strikes_first(&self, rules: &Switches, combatant: &Combatant) -> bool {
        FIRST_STRIKE.is_on(rules) && Stats::kind_in_hand(combatant) == WeaponKind::Ranged
    }
}

impl AttackRules for GoldenRule {
    type Opening = Doublings;
    type Carry = ();

    #[inline(always)]
    fn open(&self, attack: &Attack, _: bool, pair: &mut Pair, _: &mut impl Listener) -> Doublings {
        attack::doublings(attack.switches, attack.kind, Streak::of(pair.attacker))
    }

    #[inline(always)]
    fn number(&self, _: &Attack, doublings: Doublings, _: &Pair) -> Option<u64> {
        Some(doublings.0 as u64)
    }

    #[inline(always)]
    fn strike(
        &self,
        attack: &Attack,
        doublings: Doublings,
        _: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<()>, Stop> {
        Ok(attack.strike(doublings, &mut ByTheBook(umpire)))
    }

    #[inline(always)]
    fn follow_through(&self, attack: &Attack, blow: Blow<&()>, attacker: &mut Vitals, listener: &mut impl Listener) {
        attack.streak_after(Streak::of(attacker), blow.hit, listener).store(attacker);
    }
}

impl TurnRules for GoldenRule {
    fn idle(&self, vitals: &mut Vitals) {
        Streak(0).store(vitals);
    }
}

impl Wording for GoldenRule {
    fn badges(&self, rules: &Switches, combatant: &Combatant, vitals: &Vitals) -> Vec<String> {
        let kind = Stats::kind_in_hand(combatant);
        let doublings = attack::doublings(switches::Switches::read(rules), kind, Streak::of(vitals));
        (doublings.0 > 0).then(|| format!("next hit ×{}", doublings.multiplier())).into_iter().collect()
    }

    fn manner(&self, attack: &Attack) -> String {
        attack.weapon.as_ref().map(|weapon| format!("with {weapon}")).unwrap_or_default()
    }

    fn word(&self, attack: &Attack, step: &dyn Any, names: Names) -> Option<Line> {
        let step = step.downcast_ref()?;
        Some(wording::line(attack, *step, names).of_rule(Self::step_name(step)))
    }

    fn why_harmless(&self, attack: &Attack, can_hit: bool, names: Names) -> String {
        wording::why_harmless(attack, can_hit, names)
    }
}
