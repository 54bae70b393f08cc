//! A simulated fight's fighters as conditions and items change them. They go by their places in the run.

use super::roster::Roster;
use super::run::{Place, Run};
use crate::dice::Source;
use crate::fight::{Bearers, HP};
use crate::rulebook::Working;
use crate::rules::aids::{Condition, Item, Values};
use crate::rules::{Refusal, Stop, System};
use crate::schema::{Field, Sheet};

pub(super) struct Bearing<'a, S: System> {
    pub run: &'a mut Run<S>,
    pub roster: &'a mut Roster<S>,
    pub dice: &'a mut dyn Source<Working>,
}

/// A pool other than HP, and a sheet that holds what a fighter has left of it.
fn purse<'a, S: System>(run: &Run<S>, roster: &'a Roster<S>, who: Place, pool: usize) -> (&'a Field, Sheet) {
    let (about, fighter) = (roster.system.about(), &run.fighters[who]);
    let mut purse = roster.kits.all[fighter.id].purse.clone();
    roster.system.store_state(fighter.vitals.state, &mut purse);
    (about.pools().nth(pool).map_or(about.hp(), |(pool, _)| pool), purse)
}

#[inline(never)]
fn left_in<S: System>(run: &Run<S>, roster: &Roster<S>, who: Place, pool: usize) -> i32 {
    if pool == HP {
        return run.fighters[who].vitals.hp;
    }
    let (pool, purse) = purse(run, roster, who, pool);
    pool.number(&purse)
}

impl<S: System> Bearers for Bearing<'_, S> {
    fn pool(&self, who: Place, pool: usize) -> i32 {
        left_in(self.run, self.roster, who, pool)
    }

    fn maximum(&self, who: Place, pool: usize) -> i32 {
        self.roster.kits.all[self.run.fighters[who].id].maxima[pool]
    }

    /// Whoever has the turn is taken out of the order only once it is over.
    fn set_pool(&mut self, who: Place, pool: usize, left: i32) {
        if pool != HP {
            let (pool, mut purse) = purse(self.run, self.roster, who, pool);
            pool.set_number(&mut purse, left);
            self.run.fighters[who].vitals.state = self.roster.system.state(&purse);
            return;
        }
        self.run.fighters[who].vitals.hp = left;
        if who != self.run.clock.place {
            self.run.remove_if_fallen(who);
        }
    }

    fn accepts_refill(&self, who: Place, pool: usize) -> Result<(), Refusal> {
        let (system, mut fighter) = (&self.roster.system, self.run.fighters[who]);
        if !system.about().has_a_say_in_refilling(pool) {
            return Ok(());
        }
        system.use_item(&self.roster.kinds[fighter.kind].stats, &mut fighter.vitals.state, 0)
    }

    fn conditions(&self, who: Place) -> Vec<Condition> {
        self.run.borne[self.run.fighters[who].id].conditions.clone()
    }

    fn set_conditions(&mut self, who: Place, conditions: Vec<Condition>) {
        let fighter = &mut self.run.fighters[who];
        fighter.kind = self.roster.kind(fighter.id, &conditions);
        self.run.borne[fighter.id].conditions = conditions;
    }

    fn counter(&self, who: Place, name: &str) -> Option<i32> {
        Some(self.roster.system.about().counter_called(name)?.number(&purse(self.run, self.roster, who, HP).1))
    }

    fn set_counter(&mut self, who: Place, name: &str, count: i32) {
        if let Some(counter) = self.roster.system.about().counter_called(name) {
            let purse = purse(self.run, self.roster, who, HP).1.with(&counter.key, count);
            self.run.fighters[who].vitals.state = self.roster.system.state(&purse);
        }
    }

    fn left(&self, who: Place, item: &Item) -> Option<i32> {
        let id = self.run.fighters[who].id;
        *self.run.borne[id].left.get(self.roster.kits.all[id].place_of(item)?)?
    }

    fn use_one(&mut self, who: Place, item: &Item) {
        let id = self.run.fighters[who].id;
        let place = self.roster.kits.all[id].place_of(item);
        if let Some(Some(left)) = place.and_then(|place| self.run.borne[id].left.get_mut(place)) {
            *left -= 1;
        }
    }

    fn standing(&self, who: Place, allies: bool) -> Vec<Place> {
        let side = self.run.fighters[who].side;
        self.run.standing[if allies { side } else { side.other() }].clone()
    }

    fn aim(&mut self, who: Place, enemies: &[Place]) -> Option<Place> {
        let (fighters, fighter) = (&self.run.fighters, &self.run.fighters[who]);
        self.run.targeting[fighter.side].pick(
            enemies,
            fighter.last_target,
            |enemy| fighters[enemy].vitals.hp,
            self.dice,
        )
    }

    fn roll(&mut self, who: Place, formula: &str) -> Result<i64, Stop> {
        let (run, roster) = (&*self.run, &*self.roster);
        let numbers = &roster.kits.patterns[run.fighters[who].kind].numbers;
        let values = Values { numbers, pool: &|pool| left_in(run, roster, who, pool) };
        roster.kits.amounts.work_out(formula, values, self.dice)
    }
}
