//! Step 8 of an attack: the saving throw.

use std::hash::{Hash, Hasher};

use super::declare::D10Attack;
use super::stamina::BarsLeft;
use super::stats::{END, WIL};
use super::step::{Contest, D10Step};
use crate::dice::{Question, Role, Umpire};
use crate::rules::Vitals;

pub(super) const LAST_CHANCE_COST: i32 = 50;
const TAKE_LAST_CHANCE: Question = Question {
    owner: Role::Defender,
    key: "last_chance",
    name: "Last Chance",
    explanation: "The campaign's one saving throw: Will against the attacker's Endurance, for 5 HP a point.",
    yes: "Use the saving throw",
    no: "Stay down",
    cost: Some((LAST_CHANCE_COST, "stamina, and the saving throw in all later fights")),
};

/// The boosts from an attack's skills that still hold in its Last Chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Boosts {
    pub(super) will: i32,
    pub(super) endurance: i32,
}

/// Blows are hashed for most paths of exact odds, and these seldom tell two apart.
impl Hash for Boosts {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl D10Attack {
    /// Offers a fallen defender the saving throw, and says whether it was spent.
    pub(super) fn last_chance(&self, boosts: Boosts, fallen: &mut Vitals, source: &mut impl Umpire) -> bool {
        let fighter = &self.defender.fighter;
        let open = fighter.player
            && !fallen.has_spent_throw
            && fighter.stats[WIL].base > self.attacker.fighter.stats[END].base
            && BarsLeft::of(fallen).total() >= LAST_CHANCE_COST;
        if !open || !fighter.last_chance.takes(&TAKE_LAST_CHANCE, true, source) {
            return false;
        }
        let saving_boost = fighter.saving_skill.as_ref().map_or(0, |skill| skill.boosts[WIL]);
        let will = self.defender.without_skills().boosted(WIL, boosts.will + saving_boost);
        let endurance = self.attacker.without_skills().boosted(END, boosts.endurance);
        let contest = Contest::roll("Last Chance", will, endurance, false, source);
        fallen.set_hp((contest.lead() * 5).clamp(0, fighter.max_hp));
        fallen.has_spent_throw = true;
        BarsLeft::of(fallen).paying(LAST_CHANCE_COST).store(fallen);
        source.note(D10Step::LastChance { contest, hp: fallen.hp() });
        true
    }
}
