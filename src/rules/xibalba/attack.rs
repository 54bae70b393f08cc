use std::rc::Rc;

use super::fighter::{PHYSICAL, WEAPON, Weapon, XibalbaStats};
use super::places::{DAMAGE, HIT, MARGIN};
use super::switches::{LUCK_RULE, LuckRule, READING, Reading};
use crate::dice::{Die, Listener, Role, Umpire};
use crate::rules::hooks::Hooks;
use crate::rules::{Blow, Refusal, Specials, sheet};
use crate::schema::Record;

pub(super) const FULLY_RESISTED: Specials = Specials::nth(0);

pub(crate) struct XibalbaAttack {
    pub(super) luck: LuckRule,
    pub(super) reading: Reading,
    pub(super) attacker: Rc<XibalbaStats>,
    pub(super) defender: Rc<XibalbaStats>,
    pub(super) weapon: Option<Rc<Weapon>>,
    pub(super) physical_resistance: i32,
    /// For each of the weapon's other types, its amount less the resistance to it.
    pub(super) other_types: Vec<i32>,
}

#[derive(Clone, Copy)]
pub(crate) enum XibalbaStep {
    /// The margin by itself, where a house rule comes between it and the hit.
    Margin {
        luck: (i32, i32),
        margin: i32,
    },
    ToHit {
        luck: Option<(i32, i32)>,
        margin: i32,
        hit: bool,
    },
    Physical {
        margin: i32,
        total: i32,
    },
    OtherType {
        index: usize,
        total: i32,
    },
}

impl XibalbaAttack {
    pub(super) fn declare(
        rules: &Record,
        attacker: &Rc<XibalbaStats>,
        action: &Record,
        defender: &Rc<XibalbaStats>,
    ) -> Result<Self, Refusal> {
        let weapon = sheet::picked(&WEAPON, action, &attacker.weapons, &attacker.name)?.cloned();
        let others = weapon.iter().flat_map(|weapon| &weapon.others);
        Ok(XibalbaAttack {
            luck: LUCK_RULE.chosen(rules),
            reading: READING.chosen(rules),
            attacker: attacker.clone(),
            defender: defender.clone(),
            physical_resistance: defender.resistance(PHYSICAL),
            other_types: others.map(|(name, amount)| amount - defender.resistance(name)).collect(),
            weapon,
        })
    }

    #[inline]
    pub(super) fn strike(&self, hooks: &mut impl Hooks) -> Blow<()> {
        let Some(margin) = self.to_hit(hooks) else {
            return Blow { damage: 0, hit: false, specials: Specials::empty(), carry: () };
        };
        let damage = hooks.step(DAMAGE, |hooks| self.damage(margin, hooks.dice()));
        Blow { damage, hit: true, specials: Specials::empty().and_if(damage == 0, FULLY_RESISTED), carry: () }
    }

    /// The margin of a hit. One that the GM or a house rule grants has the least margin that hits.
    #[inline]
    fn to_hit(&self, hooks: &mut impl Hooks) -> Option<i32> {
        let is_one_step = !hooks.replaces(MARGIN) && !hooks.replaces(HIT);
        let mut untold = None;
        let margin = hooks.step(MARGIN, |hooks| {
            let luck = self.roll_luck(hooks.dice());
            let margin = (self.attacker.finesse.value + luck.0) - (self.defender.finesse.value + luck.1);
            if is_one_step {
                untold = Some(luck);
            } else {
                hooks.dice().note(XibalbaStep::Margin { luck, margin });
            }
            margin
        });
        let hit = hooks.step(HIT, |hooks| {
            let hit = hooks.dice().verdict(Role::Attacker, "To hit", margin >= 1);
            hooks.dice().note(XibalbaStep::ToHit { luck: untold, margin, hit });
            hit
        });
        hit.then_some(margin.max(1))
    }

    #[inline]
    fn damage(&self, margin: i32, source: &mut impl Umpire) -> i64 {
        let physical = self.physical(margin);
        source.note(XibalbaStep::Physical { margin, total: physical });
        let mut damage = i64::from(physical.max(0));
        for (index, &total) in self.other_types.iter().enumerate() {
            source.note(XibalbaStep::OtherType { index, total });
            damage += i64::from(total.max(0));
        }
        damage
    }

    /// The least and the most luck that a fighter can have.
    #[inline]
    pub(super) fn luck_range(&self, fighter: &XibalbaStats) -> (i32, i32) {
        let luck = fighter.luck.value;
        match self.luck {
            LuckRule::Rolled => (0, luck),
            LuckRule::Average => ((luck + 1) / 2, (luck + 1) / 2),
            LuckRule::Flat => (luck, luck),
        }
    }

    #[inline]
    fn roll_luck(&self, source: &mut impl Umpire) -> (i32, i32) {
        let die = |owner, (low, high)| Die { owner, stage: "To hit", purpose: "Luck", low, high };
        let ours = die(Role::Attacker, self.luck_range(&self.attacker));
        let theirs = die(Role::Defender, self.luck_range(&self.defender));
        match (ours.sides() > 1, theirs.sides() > 1) {
            (true, true) => source.contest(ours, theirs),
            (true, false) => (source.roll(ours), theirs.low),
            (false, true) => (ours.low, source.roll(theirs)),
            (false, false) => (ours.low, theirs.low),
        }
    }

    /// The attacker's level in the weapon's skill, and its physical damage.
    #[inline]
    pub(super) fn skill_and_weapon(&self) -> (i32, i32) {
        self.weapon.as_ref().map_or((0, 0), |weapon| (weapon.level, weapon.physical))
    }

    #[inline]
    fn physical(&self, margin: i32) -> i32 {
        let (skill, weapon) = self.skill_and_weapon();
        let margin = if self.reading.counts_margin() { margin } else { 0 };
        let weapon = if self.reading.counts_weapon() { weapon } else { 0 };
        self.attacker.kinetic.value + skill + margin + weapon - self.physical_resistance
    }
}
