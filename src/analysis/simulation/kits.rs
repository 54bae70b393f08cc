//! What a simulation knows of items and conditions, whatever the system.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Battle;
use crate::analysis::MOST_ROUNDS;
use crate::fight::{Fighter, Scene, Side};
use crate::rules::aids::condition::STATS;
use crate::rules::aids::{Amounts, Condition, Item, Trigger};
use crate::rules::sheet::NAME;
use crate::rules::{About, Combatant};
use crate::schema::Sheet;

/// What stays the same about a fighter through a fight.
pub(super) struct Kit {
    side: Side,
    combatant: Combatant,
    /// Their sheet without its name and state.
    bare: Sheet,
    /// The first fighter of their side who differs from them only in name and state.
    original: usize,
    pub items: Rc<[Item]>,
    pub maxima: Vec<i32>,
    /// A sheet of nothing but those, through which the system reads and writes the other pools quickly.
    pub purse: Sheet,
}

/// A kind of fighter as it is before the system reads it.
pub(super) struct Pattern {
    pub side: Side,
    pub combatant: Combatant,
    /// What their formulas' names stand for.
    pub numbers: Vec<i32>,
    /// All that tells kinds apart, even those of two battles.
    pub likeness: (Side, Sheet, StatChanges),
}

type StatChanges = Vec<(String, i32)>;

/// Every fighter's kit, and the kinds that conditions have made of them so far.
pub(super) struct Kits {
    pub amounts: Amounts,
    /// By id.
    pub all: Vec<Kit>,
    pub patterns: Vec<Pattern>,
    /// The kinds, by their original and their changes to stats.
    places: FxHashMap<(usize, StatChanges), usize>,
}

/// What changes about a fighter in a fight, other than their vitals.
#[derive(Clone)]
pub(super) struct Borne {
    pub conditions: Vec<Condition>,
    /// What is left of each of their kit's items.
    pub left: Vec<Option<i32>>,
}

impl Kits {
    pub(super) fn new(Battle { system, scene, .. }: &Battle) -> Self {
        let (about, mut bare_sheets) = (system.about(), Vec::new());
        let kit = |fighter: &Fighter| {
            let (side, sheet) = (fighter.side, &fighter.combatant.sheet);
            let mut bare = sheet.clone().with(&NAME.key, ());
            about.carry_state(&Sheet::default(), &mut bare);
            bare_sheets.push((side, bare.clone()));
            let original = bare_sheets.iter().take_while(|other| Some(*other) != bare_sheets.last()).count();
            let maxima = about.pools().map(|(_, max)| max.number(sheet)).collect();
            let purse = about.pools().fold(Sheet::default(), |purse, (_, max)| purse.with(&max.key, max.number(sheet)));
            let items = Item::all(about, sheet).into();
            Kit { side, combatant: fighter.combatant.clone(), bare, original, items, maxima, purse }
        };
        let all = scene.fighters.iter().map(kit).collect();
        Kits { amounts: Amounts::new(about), all, patterns: Vec::new(), places: FxHashMap::default() }
    }

    /// The kind of a fighter who bears these conditions, which may be a new one.
    pub(super) fn kind(&mut self, about: &About, id: usize, conditions: &[Condition]) -> usize {
        let changes = conditions.iter().flat_map(|condition| STATS.amounts(&condition.effects));
        let changes = changes.map(|(stat, amount)| (stat.to_owned(), amount)).collect();
        let kit = &self.all[id];
        *self.places.entry((kit.original, changes)).or_insert_with_key(|(_, changes)| {
            let mut combatant = kit.combatant.clone();
            combatant.set_conditions(conditions);
            let numbers = self.amounts.numbers_of(about, &combatant);
            let likeness = (kit.side, kit.bare.clone(), changes.clone());
            self.patterns.push(Pattern { side: kit.side, combatant, numbers, likeness });
            self.patterns.len() - 1
        })
    }

    /// A fighter's kind now, and after each turn in which a condition runs out.
    pub(super) fn phases(&mut self, about: &About, id: usize) -> Vec<usize> {
        let mut conditions = self.all[id].combatant.conditions();
        let mut kinds = vec![self.kind(about, id, &conditions)];
        for _ in 0..if conditions.is_empty() { 0 } else { MOST_ROUNDS } {
            if !Condition::wear_off(&mut conditions).is_empty() {
                kinds.push(self.kind(about, id, &conditions));
            }
        }
        kinds
    }

    pub(super) fn keep_kinds(&mut self, count: usize) {
        self.patterns.truncate(count);
        self.places.retain(|_, kind| *kind < count);
    }

    fn has_orders(&self) -> bool {
        self.all.iter().any(|kit| kit.items.iter().any(|item| item.order != Trigger::Never))
    }

    /// Whether HP can change other than by the system's own rules.
    pub(super) fn can_change_hp(&self) -> bool {
        let changes_hp = |condition: &Condition| condition.hp_changes() != ["", ""];
        self.has_orders() || self.all.iter().any(|kit| kit.combatant.conditions().iter().any(changes_hp))
    }

    /// What each fighter of a scene starts with, by id. It is empty where no condition or item can come into it.
    pub(super) fn borne(&self, about: &About, scene: &Scene) -> Vec<Borne> {
        let bears_none = |combatant: &Combatant| combatant.conditions().is_empty();
        // In fights in a row, the scene's fighters may have gained or lost some since the kits were read.
        let mut everyone = self.all.iter().zip(&scene.fighters);
        if !self.has_orders() && everyone.all(|(kit, now)| bears_none(&kit.combatant) && bears_none(&now.combatant)) {
            return Vec::new();
        }
        let borne = |fighter: &Fighter| Borne {
            conditions: fighter.combatant.conditions(),
            left: Item::all(about, &fighter.combatant.sheet).iter().map(|item| fighter.left_of(item)).collect(),
        };
        scene.fighters.iter().map(borne).collect()
    }
}

impl Borne {
    /// Writes what is left of a fighter's items, and the conditions that outlast the fight, to their sheet.
    pub(super) fn carry_to(&self, about: &About, sheet: &mut Sheet) {
        let items = Item::all(about, sheet);
        let used = |id: &str| {
            let (item, left) = items.iter().zip(&self.left).find(|(item, _)| *item.id == *id)?;
            Some(item.quantity? - (*left)?)
        };
        Item::use_up(sheet, &|id| used(id).unwrap_or(0));
        Condition::store(&self.conditions, sheet);
        Condition::keep(sheet, Condition::outlasts_the_fight);
    }
}

impl Kit {
    pub(super) fn place_of(&self, item: &Item) -> Option<usize> {
        self.items.iter().position(|own| own.name == item.name)
    }
}
