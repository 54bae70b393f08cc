use serde::{Deserialize, Serialize};

use super::{Cover, MoveId, Side, Turn};
use crate::rules::aids::Item;
use crate::rules::story::{FighterState, Party};
use crate::rules::{Combatant, Footing, Initiative, Ruleset};
use crate::schema::{Action, Field, Kind, Sheet, SheetId, SortedMap, Switches};

/// A fighter's place in the list of all who ever joined, which only grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct FighterId(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Presence {
    #[default]
    Present,
    Fled,
    Surrendered,
    Removed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fighter {
    pub combatant: Combatant,
    /// The id of the sheet that it was copied from.
    pub source: SheetId,
    /// The fighter is the campaign's hero in person, not one of several copies, so wounds carry back to the sheet.
    pub in_person: bool,
    /// A hero's state on joining, which tells this fight's wounds from those of another fight open at the same time.
    /// For anyone else it has only the numbers that no fight resets.
    #[serde(skip_serializing_if = "is_blank")]
    pub arrival: Sheet,
    /// By pool: what the GM has given back to that hero by hand.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub healed: SortedMap<String, i32>,
    /// How many of each item they have used, by the item's id. Their sheet keeps the quantity that they came with.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub used: SortedMap<String, i32>,
    /// The uses that each of a hero's limited moves had left as they joined, by the move's id.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub came_with: SortedMap<String, i32>,
    /// The sheet as it was copied, once the GM has overruled some of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied: Option<Sheet>,
    pub side: Side,
    pub presence: Presence,
    pub hidden: bool,
    /// The name from which it gets its label, until the players first see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unseen_as: Option<String>,
    pub types_dice: bool,
    /// Of their last attack, whose action is their combatant's.
    pub last_targets: Vec<FighterId>,
    /// Their last move with its targets, if that was an item or was meant for allies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_aid: Option<(MoveId, Vec<FighterId>)>,
    /// By the rulebook's `Defeat:`, if it has one, as the last step left them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footing: Option<Footing>,
    /// The round of their latest turn, or 0 before their first.
    pub last_turn: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initiative: Option<Initiative>,
    /// A turn that they have begun, and put off until their new place in the order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delayed: Option<Turn>,
}

fn is_blank(sheet: &Sheet) -> bool {
    sheet.is_empty()
}

impl Fighter {
    /// Whether the start and the end of their turn wait for typed dice. A wait would give away one who is hidden.
    pub(super) fn types_turn_dice(&self) -> bool {
        self.types_dice && !self.hidden
    }

    pub(crate) fn name(&self) -> &str {
        self.combatant.name()
    }

    pub(crate) fn hp(&self, system: &Ruleset) -> i32 {
        system.about().hp().number(&self.combatant.sheet)
    }

    pub(crate) fn is_standing(&self, system: &Ruleset) -> bool {
        self.presence == Presence::Present && self.footing(system) == Footing::Standing
    }

    pub(crate) fn footing(&self, system: &Ruleset) -> Footing {
        // A full pool is stored as nothing, which spares working out its maximum.
        let is_at_0 = || self.combatant.sheet.get(&system.about().hp().key).is_some() && self.hp(system) == 0;
        self.footing.unwrap_or_else(|| if is_at_0() { Footing::Down } else { Footing::Standing })
    }

    pub(super) fn shape(&self, system: &Ruleset) -> FighterState {
        (system.about().vitals(&self.combatant.sheet), self.footing(system))
    }

    pub(crate) fn party(&self, id: FighterId) -> Party {
        Party { id: Some(id.0), name: self.name().to_owned(), cover: self.cover() }
    }

    pub(crate) fn cover(&self) -> Cover {
        match self.side {
            _ if self.hidden => Cover::Hidden,
            Side::Heroes => Cover::Open,
            Side::Foes => Cover::Foe,
        }
    }

    /// Why it makes no moves, if it makes none.
    pub(crate) fn absence(&self, system: &Ruleset) -> Option<&'static str> {
        match self.presence {
            Presence::Present => match self.footing(system) {
                Footing::Standing => None,
                Footing::Down => Some("down"),
                Footing::Dead => Some("dead"),
            },
            Presence::Fled => Some("fled"),
            Presence::Surrendered => Some("surrendered"),
            Presence::Removed => Some("removed"),
        }
    }

    /// "Armor 17", for each of the first few values that the rulebook's attack reads of them, as conditions leave it.
    pub(crate) fn defences(&self, system: &Ruleset, rules: &Switches) -> Vec<String> {
        const MOST_SHOWN: usize = 3;
        let about = system.about();
        let sheet = &self.combatant.sheet;
        if about.game.defences.is_empty() {
            return Vec::new();
        }
        let moved = system.as_conditions_leave(rules, &self.combatant);
        let shown = |field: &Field| match field.kind {
            Kind::Number { .. } | Kind::Derived { .. } => {
                let by_the_rulebook = moved.iter().find(|(key, _)| *key == field.key).map_or(0, |(_, amount)| *amount);
                let change = self.combatant.change_to(field).saturating_add(by_the_rulebook);
                Some(format!("{} {}", field.label, field.number(sheet).saturating_add(change)))
            }
            _ => (!field.is_default(sheet)).then(|| format!("{} {}", field.label, field.in_words(sheet))),
        };
        let read = about.fields().into_iter().filter(|field| about.game.defences.contains(&field.key));
        read.filter_map(shown).take(MOST_SHOWN).collect()
    }

    /// What is left of an item's quantity, if it has one.
    pub(crate) fn left_of(&self, item: &Item) -> Option<i32> {
        item.quantity.map(|quantity| (quantity - self.used_of(&item.id)).max(0))
    }

    pub(crate) fn used_of(&self, id: &str) -> i32 {
        self.used.get(id).copied().unwrap_or(0).clamp(0, i32::MAX - 1)
    }

    /// Their counters last only as long as they are in the fight.
    pub(super) fn clear_counters(&mut self, system: &Ruleset) {
        let mut vitals = system.about().vitals(&self.combatant.sheet);
        system.about().clear_counters(&mut vitals);
        system.about().store_vitals(&vitals, &mut self.combatant.sheet);
    }

    /// What it plays when nobody chooses for it.
    pub(crate) fn usual_action(&self, system: &Ruleset) -> Action {
        let mut action = system.about().usual_action(&self.combatant.sheet);
        if !self.last_targets.is_empty() {
            system.repeat(&mut action);
        }
        action
    }
}
