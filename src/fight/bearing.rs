//! A tracked fight's fighters as conditions and items change them, and the words that the log gets for that.

use super::effects::{Bearers, Event, HP};
use super::{Entry, Fighter, FighterId, Remark, Scene};
use crate::dice::Random;
use crate::rules::aids::item::pool_label;
use crate::rules::aids::{Amounts, Condition, Item, Rolled, Values};
use crate::rules::{Combatant, Refusal, Ruleset, Stop};
use crate::schema::Field;

/// A step that is being taken. Its fighters go by their ids, which must be the scene's.
pub(super) struct Step<'a> {
    pub system: &'a Ruleset,
    pub scene: &'a mut Scene,
    pub entry: &'a mut Entry,
    pub dice: Random,
    /// The faces of the next formula's dice, or nothing to have them rolled.
    pub typed: &'a str,
    /// The figures that the next remark will give.
    details: Vec<String>,
}

impl<'a> Step<'a> {
    /// Its dice follow from the entry, whose id is random.
    pub(super) fn new(system: &'a Ruleset, scene: &'a mut Scene, entry: &'a mut Entry) -> Self {
        let dice = Random::for_run(entry.id, scene.seed);
        Step { system, scene, entry, dice, typed: "", details: Vec::new() }
    }

    pub(super) fn bearers(&mut self) -> &mut (dyn Bearers + 'a) {
        self
    }

    fn combatant(&self, who: usize) -> &Combatant {
        &self.scene.fighters[who].combatant
    }

    fn fields(&self, pool: usize) -> (&'a Field, &'a Field) {
        let about = self.system.about();
        about.pools().nth(pool).unwrap_or((about.hp(), &about.max_hp))
    }

    pub(super) fn rolled(&mut self, who: usize, formula: &str) -> Result<Rolled, Stop> {
        let (about, amounts) = (self.system.about(), Amounts::new(self.system.about()));
        let numbers = amounts.numbers_of(about, self.combatant(who));
        let pools: Vec<i32> = about.pools().map(|(pool, _)| pool.number(&self.combatant(who).sheet)).collect();
        let values = Values { numbers: &numbers, pool: &|pool| pools[pool] };
        amounts.roll(formula, values, std::mem::take(&mut self.typed), &mut self.dice)
    }
}

impl Fighter {
    /// What is left of an item's quantity, if it has one.
    pub(crate) fn left_of(&self, item: &Item) -> Option<i32> {
        item.quantity.map(|quantity| (quantity - self.used_of(&item.id)).max(0))
    }

    pub(crate) fn used_of(&self, id: &str) -> i32 {
        self.used.get(id).copied().unwrap_or(0).clamp(0, i32::MAX - 1)
    }
}

impl Bearers for Step<'_> {
    fn pool(&self, who: usize, pool: usize) -> i32 {
        self.fields(pool).0.number(&self.combatant(who).sheet)
    }

    fn maximum(&self, who: usize, pool: usize) -> i32 {
        self.fields(pool).1.number(&self.combatant(who).sheet)
    }

    fn set_pool(&mut self, who: usize, pool: usize, left: i32) {
        self.details.push(format!("{} {} → {left}", pool_label(self.system.about(), pool), self.pool(who, pool)));
        self.fields(pool).0.set_number(&mut self.scene.fighters[who].combatant.sheet, left);
    }

    fn accepts_refill(&self, who: usize, pool: usize) -> Result<(), Refusal> {
        if !self.system.about().has_a_say_in_refilling(pool) {
            return Ok(());
        }
        self.system.use_item(&self.scene.rules, &mut self.combatant(who).clone(), 0)
    }

    fn conditions(&self, who: usize) -> Vec<Condition> {
        self.combatant(who).conditions()
    }

    fn set_conditions(&mut self, who: usize, conditions: Vec<Condition>) {
        self.scene.fighters[who].combatant.set_conditions(&conditions);
    }

    fn counter(&self, who: usize, name: &str) -> Option<i32> {
        Some(self.system.about().counter_called(name)?.number(&self.combatant(who).sheet))
    }

    fn set_counter(&mut self, who: usize, name: &str, count: i32) {
        if let Some(counter) = self.system.about().counter_called(name) {
            self.scene.fighters[who].combatant.sheet.set(&counter.key, (count > 0).then_some(count));
        }
    }

    fn left(&self, who: usize, item: &Item) -> Option<i32> {
        self.scene.fighters[who].left_of(item)
    }

    fn use_one(&mut self, who: usize, item: &Item) {
        if let Some(left) = self.left(who, item) {
            let fighter = &mut self.scene.fighters[who];
            fighter.used.insert(item.id.to_string(), fighter.used_of(&item.id) + 1);
            self.details.push(format!("{} left", left - 1));
        }
    }

    fn standing(&self, who: usize, allies: bool) -> Vec<usize> {
        let side = self.scene.fighters[who].side;
        self.scene.standing(self.system, if allies { side } else { side.other() }).iter().map(|id| id.0).collect()
    }

    fn aim(&mut self, who: usize, enemies: &[usize]) -> Option<usize> {
        let (fighters, system) = (&self.scene.fighters, self.system);
        let enemies: Vec<FighterId> = enemies.iter().copied().map(FighterId).collect();
        let (last, hp) = (fighters[who].last_targets.first().copied(), |id: FighterId| fighters[id.0].hp(system));
        self.scene.targeting[fighters[who].side].pick::<_, ()>(&enemies, last, hp, &mut self.dice).map(|id| id.0)
    }

    fn roll(&mut self, who: usize, formula: &str) -> Result<i64, Stop> {
        let Rolled { value, working, .. } = self.rolled(who, formula)?;
        if working != value.to_string() {
            self.details.insert(0, working);
        }
        Ok(value)
    }

    /// A condition's name is among the details, which the players are not shown of a foe.
    fn tell(&mut self, who: usize, event: Event) {
        let (about, down) = (self.system.about(), if self.pool(who, HP) == 0 { ", and is down" } else { "" });
        let (predicate, cause) = match event {
            Event::Uses(item) => {
                self.entry.user = Some(FighterId(who));
                (format!("uses {}", item.name), None)
            }
            Event::Shifts(HP, change @ ..0) => (format!("takes {} damage{down}", -change), None),
            Event::Shifts(_, 0) => ("is no different".to_owned(), None),
            Event::Shifts(HP, _) => ("is healed".to_owned(), None),
            Event::Shifts(pool, _) => (format!("regains {}", pool_label(about, pool)), None),
            Event::Ticks(condition, change) => {
                let predicate = match change {
                    ..0 => format!("takes {} damage from a condition{down}", -change),
                    0 => "is no different for a condition".to_owned(),
                    1.. => "is healed by a condition".to_owned(),
                };
                (predicate, Some(condition.name().to_owned()))
            }
            Event::LosesTurn(condition) => ("loses the turn".to_owned(), Some(condition.name().to_owned())),
            Event::Gains(condition) => ("gains a condition".to_owned(), Some(condition.describe(about))),
            Event::Loses(condition) => ("loses a condition".to_owned(), Some(condition.badge(about))),
        };
        let details = cause.into_iter().filter(|cause| !cause.is_empty()).chain(std::mem::take(&mut self.details));
        let remark = Remark::about(&self.scene.fighters[who], &predicate);
        self.entry.remarks.push(remark.detailed(details.collect::<Vec<_>>().join("; ")));
    }
}
