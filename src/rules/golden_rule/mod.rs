//! Golden Rule: dodge or defend, then percentage damage, with the author's five suggestions as switches.

mod about;
mod attack;
mod fighter;
mod house;
mod places;
mod switches;
mod wording;

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use self::attack::{Doublings, GoldenRuleAttack};
use self::fighter::{GoldenRuleStats, Streak, WeaponKind};
use self::switches::FIRST_STRIKE;
use super::hooks::{ByTheBook, Hooked};
use super::system::{AttackRules, SheetRules, TurnRules, Wording};
use super::{About, Blow, Combatant, Line, Names, Pair, Refusal, Stop, Vitals};
use crate::dice::{Listener, Umpire};
use crate::schema::{Action, Switches};

#[derive(Clone)]
pub(crate) struct GoldenRule;

impl SheetRules for GoldenRule {
    type Stats = GoldenRuleStats;
    type Attack = GoldenRuleAttack;

    fn about(&self) -> &Arc<About> {
        &about::ABOUT
    }

    fn stats(&self, _: &Switches, combatant: &Combatant) -> GoldenRuleStats {
        GoldenRuleStats::read(combatant)
    }

    fn declare(
        &self,
        rules: &Switches,
        attacker: (&Rc<GoldenRuleStats>, &Action),
        defender: (&Rc<GoldenRuleStats>, &Action),
    ) -> Result<GoldenRuleAttack, Refusal> {
        GoldenRuleAttack::declare(switches::GoldenRuleSwitches::read(rules), attacker, defender)
    }

    fn strikes_first(&self, rules: &Switches, combatant: &Combatant) -> bool {
        FIRST_STRIKE.is_on(rules) && GoldenRuleStats::kind_in_hand(combatant) == WeaponKind::Ranged
    }
}

impl AttackRules for GoldenRule {
    type Opening = Doublings;
    type Carry = ();

    #[inline(always)]
    fn open(&self, attack: &GoldenRuleAttack, _: bool, pair: &mut Pair, _: &mut impl Listener) -> Doublings {
        attack::doublings(attack.switches, attack.kind, Streak::of(pair.attacker))
    }

    #[inline(always)]
    fn number(&self, _: &GoldenRuleAttack, doublings: Doublings, _: &Pair) -> Option<u64> {
        Some(doublings.0 as u64)
    }

    #[inline(always)]
    fn strike(
        &self,
        attack: &GoldenRuleAttack,
        doublings: Doublings,
        _: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<()>, Stop> {
        Ok(attack.strike(doublings, &mut ByTheBook(umpire)))
    }

    #[inline(always)]
    fn follow_through(
        &self,
        attack: &GoldenRuleAttack,
        blow: Blow<&()>,
        attacker: &mut Vitals,
        listener: &mut impl Listener,
    ) {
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
        let kind = GoldenRuleStats::kind_in_hand(combatant);
        let doublings = attack::doublings(switches::GoldenRuleSwitches::read(rules), kind, Streak::of(vitals));
        (doublings.0 > 0).then(|| format!("next hit ×{}", doublings.multiplier())).into_iter().collect()
    }

    fn manner(&self, attack: &GoldenRuleAttack) -> String {
        attack.weapon.as_ref().map(|weapon| format!("with {weapon}")).unwrap_or_default()
    }

    fn word(&self, attack: &GoldenRuleAttack, step: &dyn Any, names: Names) -> Option<Line> {
        let step = step.downcast_ref()?;
        Some(wording::line(attack, *step, names).of_rule(Self::step_name(step)))
    }

    fn why_harmless(&self, attack: &GoldenRuleAttack, can_hit: bool, names: Names) -> String {
        wording::why_harmless(attack, can_hit, names)
    }
}
