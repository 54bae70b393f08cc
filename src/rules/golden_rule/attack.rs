use std::rc::Rc;

use super::fighter::{GoldenRuleStats, REACTION, ReactionOrder, Streak, WEAPON, WeaponKind, kind_of};
use super::places::{self, DAMAGE, DODGES, HIT};
use super::switches::{GoldenRuleSwitches, Rounding};
use crate::dice::{Die, Listener, Question, Role, Umpire};
use crate::rules::hooks::Hooks;
use crate::rules::{Blow, Refusal, Specials, sheet};
use crate::schema::Action;

pub(super) const DODGED: Specials = Specials::nth(0);
pub(super) const DEFENDED: Specials = Specials::nth(1);
pub(super) const CRITICAL: Specials = Specials::nth(2);
pub(super) const DOUBLED: Specials = Specials::nth(3);

pub(super) const MOST_DAMAGE: i64 = 1_000_000_000;
/// This many doublings take even a hundredth of a point past `MOST_DAMAGE`, so more change nothing.
const ENOUGH_DOUBLINGS: i32 = 37;

const DODGE_OR_DEFEND: Question = Question {
    owner: Role::Defender,
    key: "reaction",
    name: "Dodge or defend",
    explanation: "Either success avoids all damage.",
    yes: "Dodge",
    no: "Defend",
    cost: None,
};

pub(crate) struct GoldenRuleAttack {
    pub(super) switches: GoldenRuleSwitches,
    pub(super) attacker: Rc<GoldenRuleStats>,
    pub(super) defender: Rc<GoldenRuleStats>,
    pub(super) weapon: Option<String>,
    pub(super) kind: WeaponKind,
    order: ReactionOrder,
}

/// How many times a streak doubles the next hit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Doublings(pub(super) i32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reaction {
    Dodge,
    Defend,
}

/// The roll that a reaction needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Avoidance {
    WithEdge,
    WithoutEdge,
    /// A d100 below this.
    Below(i32),
}

#[derive(Clone, Copy)]
pub(crate) enum GoldenRuleStep {
    CoinPicks { face: i32, reaction: Reaction },
    Reaction { reaction: Reaction, avoidance: Avoidance, face: i32, hit: bool },
    Crit { face: i32, above: i32, critical: bool },
    Damage { doublings: Doublings, critical: bool, hundredths: i64, damage: i64 },
    Streak { before: Streak, after: Streak },
}

impl Doublings {
    pub(super) fn multiplier(self) -> i64 {
        1 << self.0
    }
}

impl Avoidance {
    /// The die's sides, and the highest face that avoids the attack.
    #[inline]
    pub(super) fn die(self) -> (i32, i32) {
        match self {
            Avoidance::WithEdge => (2, 1),
            Avoidance::WithoutEdge => (10, 1),
            Avoidance::Below(target) => (100, target - 1),
        }
    }

    #[inline]
    fn percent(self) -> i32 {
        let (sides, highest) = self.die();
        highest.clamp(0, sides) * 100 / sides
    }
}

#[inline]
fn goes_berserk(switches: GoldenRuleSwitches, kind: WeaponKind) -> bool {
    switches.berserker && kind == WeaponKind::Berserker
}

#[inline]
pub(super) fn doublings(switches: GoldenRuleSwitches, kind: WeaponKind, streak: Streak) -> Doublings {
    let cap = switches.berserker_cap.unwrap_or(ENOUGH_DOUBLINGS).min(ENOUGH_DOUBLINGS);
    Doublings(if goes_berserk(switches, kind) { streak.0.min(cap) } else { 0 })
}

impl GoldenRuleAttack {
    pub(super) fn declare(
        switches: GoldenRuleSwitches,
        (attacker, action): (&Rc<GoldenRuleStats>, &Action),
        (defender, defence): (&Rc<GoldenRuleStats>, &Action),
    ) -> Result<Self, Refusal> {
        let weapon = sheet::picked(&WEAPON, action, &attacker.weapons, &attacker.name)?;
        Ok(GoldenRuleAttack {
            switches,
            attacker: attacker.clone(),
            defender: defender.clone(),
            weapon: weapon.map(|(name, _)| name.clone()),
            kind: kind_of(weapon),
            order: REACTION.chosen(defence),
        })
    }

    #[inline]
    pub(super) fn strike(&self, doublings: Doublings, hooks: &mut impl Hooks) -> Blow<()> {
        let dodges = hooks.step(DODGES, |hooks| self.reaction(hooks.dice()) == Reaction::Dodge);
        let reaction = if dodges { Reaction::Dodge } else { Reaction::Defend };
        if !hooks.step(HIT, |hooks| self.gets_past(reaction, hooks.dice())) {
            return Blow { damage: 0, hit: false, specials: if dodges { DODGED } else { DEFENDED }, carry: () };
        }
        let critical = hooks.step(places::CRITICAL, |hooks| self.switches.crits && self.crit(hooks.dice()));
        let specials = Specials::empty().and_if(critical, CRITICAL).and_if(doublings.0 > 0, DOUBLED);
        let damage = hooks.step(DAMAGE, |hooks| self.damage(doublings, critical, hooks.dice()));
        Blow { damage, hit: true, specials, carry: () }
    }

    #[inline]
    fn avoidance(&self, reaction: Reaction) -> Avoidance {
        let attacker = &self.attacker;
        let defender = &self.defender;
        let (accurate, own, opposed) = match reaction {
            Reaction::Dodge => (self.switches.accurate_dodge, defender.speed, attacker.speed),
            Reaction::Defend => (self.switches.accurate_defend, defender.defense, attacker.attack),
        };
        match accurate {
            true => Avoidance::Below(50 + own.value - attacker.accuracy.value),
            false if own.value > opposed.value => Avoidance::WithEdge,
            false => Avoidance::WithoutEdge,
        }
    }

    #[inline]
    fn reaction(&self, source: &mut impl Umpire) -> Reaction {
        let dodges = match self.order {
            ReactionOrder::Auto => None,
            ReactionOrder::Dodge => Some(true),
            ReactionOrder::Defend => Some(false),
            ReactionOrder::Ask => source.ask(&DODGE_OR_DEFEND),
        };
        match dodges {
            Some(true) => Reaction::Dodge,
            Some(false) => Reaction::Defend,
            None => self.better_reaction(source),
        }
    }

    #[inline]
    fn better_reaction(&self, source: &mut impl Umpire) -> Reaction {
        let dodge = self.avoidance(Reaction::Dodge);
        let defend = self.avoidance(Reaction::Defend);
        if (dodge, defend) == (Avoidance::WithoutEdge, Avoidance::WithoutEdge) {
            let face = source.roll(Die::new(Role::Defender, "Reaction", "Dodge or defend", 2));
            let reaction = if face == 1 { Reaction::Dodge } else { Reaction::Defend };
            source.note(GoldenRuleStep::CoinPicks { face, reaction });
            return reaction;
        }
        if dodge.percent() > defend.percent() { Reaction::Dodge } else { Reaction::Defend }
    }

    #[inline]
    fn gets_past(&self, reaction: Reaction, source: &mut impl Umpire) -> bool {
        let avoidance = self.avoidance(reaction);
        let (sides, highest) = avoidance.die();
        let purpose = if reaction == Reaction::Dodge { "Dodge" } else { "Defend" };
        let face = source.check(Die::new(Role::Defender, "Reaction", purpose, sides), highest + 1);
        let hit = source.verdict(Role::Attacker, "To hit", face > highest);
        source.note(GoldenRuleStep::Reaction { reaction, avoidance, face, hit });
        hit
    }

    #[inline]
    fn crit(&self, source: &mut impl Umpire) -> bool {
        let above = 100 - self.attacker.accuracy.value;
        let face = source.check(Die::new(Role::Attacker, "Critical hit", "Crit", 100), above + 1);
        let critical = source.verdict(Role::Attacker, "Critical hit", face > above);
        source.note(GoldenRuleStep::Crit { face, above, critical });
        critical
    }

    #[inline]
    fn damage(&self, doublings: Doublings, critical: bool, source: &mut impl Umpire) -> i64 {
        let share = (100 - self.defender.defense.value).max(0);
        let base = i64::from(self.attacker.attack.value) * i64::from(share);
        let hundredths = base.saturating_mul(doublings.multiplier() << u8::from(critical));
        let carry = match self.switches.rounding {
            Rounding::Nearest => 50,
            Rounding::Down => 0,
            Rounding::Up => 99,
        };
        let damage = (hundredths.saturating_add(carry) / 100).min(MOST_DAMAGE);
        source.note(GoldenRuleStep::Damage { doublings, critical, hundredths, damage });
        damage
    }

    #[inline]
    pub(super) fn streak_after(&self, before: Streak, hit: bool, listener: &mut impl Listener) -> Streak {
        let continues = hit && goes_berserk(self.switches, self.kind);
        let after = Streak(if continues { (before.0 + 1).min(Streak::LONGEST.0) } else { 0 });
        if after != before {
            listener.note(GoldenRuleStep::Streak { before, after });
        }
        after
    }
}
