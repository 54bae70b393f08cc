//! Xibalba: Finesse and luck to hit, then typed damage against typed armor.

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

use self::attack::XibalbaAttack;
use self::fighter::XibalbaStats;
use super::hooks::{ByTheBook, Hooked};
use super::system::{AttackRules, SheetRules, TurnRules, Wording};
use super::{About, Blow, Combatant, Line, Names, Pair, Refusal, Stop};
use crate::dice::{Listener, Umpire};
use crate::schema::{Action, Switches};

#[derive(Clone)]
pub(crate) struct Xibalba;

impl SheetRules for Xibalba {
    type Stats = XibalbaStats;
    type Attack = XibalbaAttack;

    fn about(&self) -> &Arc<About> {
        &about::ABOUT
    }

    fn stats(&self, _: &Switches, combatant: &Combatant) -> XibalbaStats {
        XibalbaStats::read(combatant)
    }

    fn declare(
        &self,
        rules: &Switches,
        (attacker, action): (&Rc<XibalbaStats>, &Action),
        (defender, _): (&Rc<XibalbaStats>, &Action),
    ) -> Result<XibalbaAttack, Refusal> {
        XibalbaAttack::declare(rules, attacker, action, defender)
    }
}

impl AttackRules for Xibalba {
    type Opening = ();
    type Carry = ();

    #[inline(always)]
    fn open(&self, _: &XibalbaAttack, _: bool, _: &mut Pair, _: &mut impl Listener) {}

    #[inline(always)]
    fn number(&self, _: &XibalbaAttack, (): (), _: &Pair) -> Option<u64> {
        Some(0)
    }

    #[inline(always)]
    fn strike(&self, attack: &XibalbaAttack, (): (), _: &mut Pair, umpire: &mut impl Umpire) -> Result<Blow<()>, Stop> {
        Ok(attack.strike(&mut ByTheBook(umpire)))
    }
}

impl TurnRules for Xibalba {}

impl Wording for Xibalba {
    fn manner(&self, attack: &XibalbaAttack) -> String {
        attack.weapon.as_ref().map(|weapon| format!("with {}", weapon.name)).unwrap_or_default()
    }

    fn word(&self, attack: &XibalbaAttack, step: &dyn Any, _: Names) -> Option<Line> {
        let step = step.downcast_ref()?;
        Some(wording::line(attack, *step).of_rule(Self::step_name(step)))
    }

    fn why_harmless(&self, attack: &XibalbaAttack, can_hit: bool, names: Names) -> String {
        wording::why_harmless(attack, can_hit, names)
    }
}
