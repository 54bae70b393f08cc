//! An item or an ability: something on a sheet that is used in place of an attack.

use super::{CONDITIONS, Condition};
pub(crate) use crate::rules::item_fields::*;
use crate::rules::moves::{MoveTerms, Takes, Targets};
use crate::rules::sheet::{self, NAME, is_called};
use crate::rules::{About, SystemId};
use crate::schema::{EntryId, Field, Record, check, same_name, so_many};

/// Where an item keeps a copy of the condition that it names.
pub(super) const ENCLOSED: &str = "gives";

/// An item, read once. Its pools are places in `About::pools`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub id: EntryId,
    pub name: String,
    pub effect: Effect,
    /// Its formula, if its effect has an amount.
    pub amount: Option<String>,
    /// The pool that it changes, which is HP for all but a refill.
    pub pool: usize,
    pub condition: Condition,
    pub reach: Reach,
    pub quantity: Option<i32>,
    pub cost: i32,
    pub cost_pool: usize,

    pub order: Trigger,
    pub terms: MoveTerms,
}

impl Item {
    /// People tell items by their names, so of two that share one, only the first counts.
    pub(crate) fn all(about: &About, sheet: &Record) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for (id, record) in ITEMS.identified(sheet) {
            if !items.iter().any(|item| same_name(&item.name, sheet::name(&record))) {
                items.push(Item::read(about, id, &record));
            }
        }
        items
    }

    pub(crate) fn read(about: &About, id: EntryId, record: &Record) -> Item {
        let effect = EFFECT.chosen::<Effect>(record);
        let mut flaw = None;
        let mut place_of = |field: &Field| match pool_named(about, field, record) {
            _ if !(field.applies)(record) => 0,
            Some(pool) => pool,
            None => {
                flaw = Some(format!("{}: there is no pool “{:.40}” for it.", field.label, field.text(record)));
                0
            }
        };
        let pool = place_of(&POOL);
        let cost_pool = place_of(&COST_POOL);
        let named = Condition::label(CONDITION.text(record));
        let of_the_rulebook =
            about.game.condition_called(named.name()).map(|place| about.game.conditions[place].clone());
        if !effect.has_amount() && named.name().is_empty() {
            flaw = Some("It names no condition.".to_owned());
        }
        let takes = if FREE.is_on(record) { Ok(Takes::FREE) } else { Takes::read(&TAKES.dice(record)) };
        let takes = takes.map_err(|fault| flaw = Some(format!("{}: {fault}.", TAKES.label))).unwrap_or(Takes::All);
        Item {
            id,
            name: sheet::name(record).to_owned(),
            effect,
            amount: effect.has_amount().then(|| AMOUNT.text(record).trim().to_owned()),
            pool,
            condition: of_the_rulebook.or_else(|| Item::enclosed(record)).unwrap_or(named),
            reach: REACH.chosen(record),
            quantity: QUANTITY.given(record),
            cost: COST.number(record),
            cost_pool,
            order: Trigger::of(record),
            terms: MoveTerms::new(takes, UP_TO.given(record), WHEN.text(record), flaw),
        }
    }

    pub(crate) fn targets(&self) -> Targets {
        match (self.reach, self.effect.is_hostile()) {
            (Reach::User, _) => Targets::User,
            (Reach::Fallen, _) => Targets::Fallen,
            (Reach::One, true) => Targets::Enemy,
            (Reach::Several, true) => Targets::Enemies,
            (Reach::One, false) => Targets::Ally,
            (Reach::Several, false) => Targets::Allies,
        }
    }

    /// The copy that an item holds of its condition, unless it has since been given another's name.
    pub(super) fn enclosed(item: &Record) -> Option<Condition> {
        let record = Record::from(item.get(ENCLOSED)?);
        let is_sound =
            same_name(NAME.text(&record), CONDITION.text(item)) && check(CONDITIONS.parts(), &record).is_ok();
        is_sound.then(|| record.into())
    }

    /// Takes from the quantity of each item on a sheet as many as `used` gives for its id.
    pub(crate) fn use_up(sheet: &mut Record, used: &dyn Fn(&str) -> i32) {
        let mut items = ITEMS.identified(sheet);
        for (id, item) in &mut items {
            if let Some(quantity) = QUANTITY.given(item) {
                QUANTITY.set_number(item, quantity.saturating_sub(used(id)));
            }
        }
        if !items.is_empty() {
            ITEMS.set_entries(sheet, items);
        }
    }

    /// "Heals 2d10 + Wisdom; costs 20 Stamina".
    pub(crate) fn describe(&self, about: &About) -> String {
        let amount = self.amount.as_deref().unwrap_or_default();
        let condition = self.condition.name();
        let mut words = match self.effect {
            Effect::Heal => format!("Heals {amount}"),
            Effect::Damage => format!("Deals {amount} damage"),
            Effect::Refill => format!("Refills {}", so_many(&amount, pool_label(about, self.pool))),
            Effect::Grant | Effect::Inflict => format!("Gives {condition}"),
            Effect::Cure => format!("Removes {condition}"),
        };
        if self.cost > 0 {
            words += &format!("; costs {}", so_many(&self.cost, pool_label(about, self.cost_pool)));
        }
        words + if self.terms.takes == Takes::FREE { "; does not take the turn" } else { "" }
    }
}

pub(crate) fn pool_label(about: &About, pool: usize) -> &str {
    about.pools().nth(pool).map_or("", |(pool, _)| pool.short_label())
}

/// The places of the pools that `POOL` or `COST_POOL` can name, the one that a blank means first. A system that says
/// which of its pools an item refills has no other refilled.
pub(crate) fn pools_offered(about: &About, field: &Field) -> Vec<usize> {
    let base = SystemId::from_key(&about.key).ok().map(SystemId::about);
    let is_barred = |pool: &Field| {
        let refilled = about.item_refills.as_ref().filter(|_| *field == *POOL);
        refilled.is_some_and(|refilled| refilled != pool) && base.is_some_and(|base| base.state.contains(pool))
    };
    let others = about.pools().enumerate().skip(1).filter(|(_, (pool, _))| !is_barred(pool));
    others.map(|(place, _)| place).chain([0]).collect()
}

pub(crate) fn pool_named(about: &About, field: &Field, item: &Record) -> Option<usize> {
    let name = field.text(item).trim();
    let is_meant = |place: &usize| about.pools().nth(*place).is_some_and(|(pool, _)| is_called(pool, name));
    pools_offered(about, field).into_iter().find(|place| name.is_empty() || is_meant(place))
}
