//! D10: every stat in an equation gets its own die, and everything costs stamina.

mod about;
mod attack;
mod declare;
mod fighter;
mod house;
mod last_chance;
mod lore;
mod places;
mod skill;
mod stamina;
mod stats;
mod step;
mod switches;
mod wording;

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use self::attack::Opening;
use self::declare::{APPROACH, Approach, D10Attack};
use self::fighter::D10Stats;
use self::last_chance::Boosts;
use self::stamina::BarsLeft;
use super::hooks::{ByTheBook, Hooked};
use super::system::{AttackRules, SheetRules, TurnRules, Wording};
use super::{About, Blow, Combatant, Line, Names, Pair, Refusal, Specials, Stop, Vitals};
use crate::dice::{Listener, Umpire};
use crate::rulebook::Guard;
use crate::schema::{Action, Switches};

#[derive(Clone)]
pub(crate) struct D10;

impl SheetRules for D10 {
    type Stats = D10Stats;
    type Attack = D10Attack;

    fn about(&self) -> &Arc<About> {
        &about::ABOUT
    }

    fn stats(&self, _: &Switches, combatant: &Combatant) -> D10Stats {
        D10Stats::read(combatant)
    }

    fn declare(
        &self,
        rules: &Switches,
        attacker: (&Rc<D10Stats>, &Action),
        defender: (&Rc<D10Stats>, &Action),
    ) -> Result<D10Attack, Refusal> {
        D10Attack::declare(rules, attacker, defender)
    }

    /// Only a fighter's first attack is a sneak by itself.
    fn repeat(&self, action: &mut Action) {
        if APPROACH.chosen::<Approach>(action) == Approach::Sneak {
            action.set(&APPROACH.key, ());
        }
    }
}

impl AttackRules for D10 {
    type Opening = Opening;
    type Carry = Boosts;

    #[inline(always)]
    fn allows(&self, attack: &D10Attack, pair: &mut Pair) -> Result<bool, Stop> {
        Ok(!BarsLeft::of(pair.attacker).is_exhausted() || attack.trap.is_some())
    }

    fn guard(&self, _: &D10Attack) -> Option<Guard> {
        None
    }

    fn sufficient_guard(&self, _: &D10Attack) -> Guard {
        stamina::has_end_stamina()
    }

    #[inline(always)]
    fn open(&self, attack: &D10Attack, first_target: bool, pair: &mut Pair, listener: &mut impl Listener) -> Opening {
        if first_target {
            attack.attacker.pay(pair.attacker, listener);
        }
        attack.open(BarsLeft::of(pair.attacker), pair.defender, listener)
    }

    #[inline(always)]
    fn number(&self, _: &D10Attack, opening: Opening, _: &Pair) -> Option<u64> {
        Some(opening.number())
    }

    #[inline(always)]
    fn strike(
        &self,
        attack: &D10Attack,
        opening: Opening,
        _: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<Boosts>, Stop> {
        Ok(attack.strike(opening, &mut ByTheBook(umpire)))
    }

    #[inline(always)]
    fn land(&self, _: &D10Attack, blow: Blow<&Boosts>, defender: &mut Vitals) {
        attack::pay_for_counters(blow.specials, defender);
        defender.wound(blow.damage);
    }

    #[inline(always)]
    fn sequel(
        &self,
        attack: &D10Attack,
        blow: Blow<&Boosts>,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Specials, Stop> {
        let is_spent = !pair.defender.stands() && attack.last_chance(*blow.carry, pair.defender, umpire);
        Ok(Specials::empty().and_if(is_spent, attack::LAST_CHANCE))
    }
}

impl TurnRules for D10 {
    #[inline(always)]
    fn start_turn(&self, stats: &D10Stats, vitals: &mut Vitals, _: &mut impl Umpire) -> Result<bool, Stop> {
        let mut state = BarsLeft::of(vitals);
        let acts = !state.is_exhausted();
        state.recover(stats.recovery, stats.bars);
        state.store(vitals);
        Ok(acts)
    }

    fn why_no_refill(&self, vitals: &Vitals) -> Option<&'static str> {
        BarsLeft::of(vitals).is_exhausted().then_some("is exhausted: food and items give no stamina")
    }
}

impl Wording for D10 {
    fn badges(&self, _: &Switches, combatant: &Combatant, vitals: &Vitals) -> Vec<String> {
        wording::badges(&D10Stats::read(combatant), vitals)
    }

    fn manner(&self, attack: &D10Attack) -> String {
        wording::manner(attack).to_owned()
    }

    fn word(&self, attack: &D10Attack, step: &dyn Any, names: Names) -> Option<Line> {
        let step = step.downcast_ref()?;
        Some(wording::line(attack, *step, names).of_rule(Self::step_name(step)))
    }

    fn lost_turn(&self) -> &'static str {
        "is exhausted, and spends the turn recovering"
    }

    fn why_refused(&self, _: &D10Attack, _: &mut Pair, names: Names) -> String {
        format!("{} is exhausted, and cannot attack until a round's recovery.", names.attacker)
    }

    fn why_harmless(&self, attack: &D10Attack, can_hit: bool, names: Names) -> String {
        wording::why_harmless(attack, can_hit, names)
    }
}
