//! A small fight with a heal, one potion and an area move, solved by following every fall of the dice. Nothing here
//! uses the engine.

use rustc_hash::FxHashMap;
use serde_json::json;

use super::{moves, scenario};
use crate::analysis::Scenario;

const RULES: &str = "Sheet:\nMax HP = 12\nPools:\nMP = 2\nMove:\nPower = 1\nCost = 0
Move list:\nName | Rule | Targets | Power | Cost\nJab | | | 3\nBlast | | Enemies | 2 | 1\nMend | Heal | Ally | 3 | 1
Bite | | | 2\nUse:\nAllowed = user's MP >= move's Cost\nuser's MP -= move's Cost
Attack:\nHit = d2 is 2\nDamage = move's Power\nRule Heal:\ntarget's HP += move's Power";
const MAX_HP: i32 = 12;
const POTION: i32 = 9;
/// Fights that last longer are too rare to count.
const ROUNDS: u32 = 40;

/// A cleric, who acts first, against two rats.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RatFight {
    pub hp: i32,
    pub mp: i32,
    pub has_potion: bool,
    pub rats: [i32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClericMove {
    Jab(usize),
    Blast,
    Mend,
    Drink,
    Pass,
}

/// How the cleric plays automatically.
#[derive(Clone, Copy)]
pub(super) struct Policy {
    /// They drink, or failing that mend, when their HP is below this.
    pub drinks_below: i32,
    pub mends_below: i32,
    /// They blast when this many rats stand.
    pub blasts_at: usize,
}

impl Policy {
    /// As the sheet is written. A blast does more than a jab only to two.
    pub(super) const USUAL: Policy = Policy { drinks_below: 0, mends_below: 6, blasts_at: 2 };

    fn choice(self, now: RatFight) -> ClericMove {
        if now.has_potion && now.hp < self.drinks_below {
            ClericMove::Drink
        } else if now.mp > 0 && now.hp < self.mends_below {
            ClericMove::Mend
        } else if now.mp > 0 && now.rats.iter().filter(|hp| **hp > 0).count() >= self.blasts_at {
            ClericMove::Blast
        } else {
            ClericMove::Jab(usize::from(now.rats[0] == 0))
        }
    }

    /// The cleric's chance if they make this move and then play so.
    pub(super) fn chance_after(self, now: RatFight, first: ClericMove) -> f64 {
        Solver { policy: self, known: FxHashMap::default() }.after(now, first, ROUNDS)
    }

    pub(super) fn chance(self, now: RatFight) -> f64 {
        self.chance_after(now, self.choice(now))
    }
}

struct Solver {
    policy: Policy,
    known: FxHashMap<(RatFight, u32), f64>,
}

impl Solver {
    fn after(&mut self, now: RatFight, made: ClericMove, rounds: u32) -> f64 {
        let hit = |damage: [i32; 2]| RatFight { rats: [0, 1].map(|rat| (now.rats[rat] - damage[rat]).max(0)), ..now };
        let equally_likely = match made {
            ClericMove::Jab(rat) => vec![now, hit(if rat == 0 { [3, 0] } else { [0, 3] })],
            ClericMove::Blast => {
                [[0, 0], [2, 0], [0, 2], [2, 2]].map(|damage| RatFight { mp: now.mp - 1, ..hit(damage) }).into()
            }
            ClericMove::Mend => vec![RatFight { hp: MAX_HP.min(now.hp + 3), mp: now.mp - 1, ..now }],
            ClericMove::Drink => vec![RatFight { hp: MAX_HP.min(now.hp + POTION), has_potion: false, ..now }],
            ClericMove::Pass => vec![now],
        };
        equally_likely.iter().map(|next| self.rats_turn(*next, rounds)).sum::<f64>() / equally_likely.len() as f64
    }

    fn rats_turn(&mut self, now: RatFight, rounds: u32) -> f64 {
        let bites: &[i32] = match now.rats {
            [0, 0] => return 1.0,
            [0, _] | [_, 0] => &[0, 1],
            _ => &[0, 1, 1, 2],
        };
        let chances =
            bites.iter().map(|bites| self.clerics_turn(RatFight { hp: now.hp - 2 * bites, ..now }, rounds - 1));
        chances.sum::<f64>() / bites.len() as f64
    }

    fn clerics_turn(&mut self, now: RatFight, rounds: u32) -> f64 {
        if now.hp <= 0 || rounds == 0 {
            return 0.0;
        }
        if let Some(chance) = self.known.get(&(now, rounds)) {
            return *chance;
        }
        let chance = self.after(now, self.policy.choice(now), rounds);
        self.known.insert((now, rounds), chance);
        chance
    }
}

impl RatFight {
    pub(super) const FRESH: RatFight = RatFight { hp: MAX_HP, mp: 2, has_potion: true, rats: [5, 5] };

    pub(super) fn scenario(self) -> Scenario {
        let potion = json!({"name": "Potion", "amount": POTION.to_string(), "targets": "self", "quantity": i32::from(self.has_potion)});
        let cleric = json!({
            "name": "Cleric", "player": true, "hp": self.hp, "mp": self.mp,
            "weapons": moves(&["Jab", "Blast", "Mend"]), "items": [potion],
        });
        let rat = |name, max_hp| json!({"name": name, "max_hp": max_hp, "weapons": moves(&["Bite"])});
        scenario(RULES, &[cleric, rat("Grey", self.rats[0]), rat("Brown", self.rats[1])])
    }
}
