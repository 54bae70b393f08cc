//! What the GM does with items, conditions and dice formulas.

use super::bearing::Step;
use super::effects::{Bearers, Lack};
use super::{Fault, Fight, FighterAction, FighterId, Used};
use crate::dice::Random;
use crate::rules::Refusal;
use crate::rules::aids::item::pool_label;
use crate::rules::aids::{Amounts, Condition, Effect, Item, Reach, Rolled, Trigger};
use crate::schema::limits;

/// Each is one fighter's, or is done to them.
#[derive(Clone, Debug)]
pub(crate) enum AidAction {
    /// An item by its id. `dice` are faces that were typed, or nothing to have them rolled.
    Use {
        item: String,
        targets: Vec<FighterId>,
        dice: String,
    },
    AddCondition(Condition),
    RemoveCondition(Condition),
    /// Damage or healing whose amount is a formula.
    Roll {
        formula: String,
        action: fn(i32) -> FighterAction,
    },
}

fn forbidden(why: String) -> Fault {
    Refusal::Forbidden(why).into()
}

impl Step<'_> {
    pub(super) fn aid(&mut self, id: FighterId, action: &AidAction) -> Result<(), Fault> {
        self.scene.fighter(id)?;
        match action {
            AidAction::Use { item, targets, .. } => self.use_by_hand(id, item, targets),
            AidAction::AddCondition(condition) => self.add_by_hand(id, condition),
            AidAction::RemoveCondition(condition) if self.bearers().remove_condition(id.0, condition) => Ok(()),
            AidAction::RemoveCondition(_) => Err(Fault::NothingTo("remove")),
            AidAction::Roll { formula, action } => {
                let Rolled { value, working, .. } = self.rolled(id.0, formula).map_err(Refusal::from)?;
                let (action, rules) = (action(value.clamp(0, limits::POOL.into()) as i32), self.scene.rules.clone());
                let remark = action.apply(self.system, &rules, self.scene.fighter_mut(id)?)?;
                let detail = format!("{working}; {}", remark.detail).trim_end_matches("; ").to_owned();
                self.entry.remarks.push(remark.detailed(detail));
                Ok(())
            }
        }
    }

    /// The turn has often passed to the victim by the time that the GM marks them. If they have yet to act, the
    /// condition starts as if it had come before their turn.
    fn add_by_hand(&mut self, id: FighterId, condition: &Condition) -> Result<(), Fault> {
        let about = self.system.about();
        condition.check(about, &Amounts::new(about)).map_err(forbidden)?;
        let (has_turn, is_early) = (self.scene.turn == Some(id), self.scene.turn_so_far.is_untouched());
        let is_new = !self.bearers().bears(id.0, condition) && about.counter_called(condition.name()).is_none();
        if !self.bearers().add_condition(id.0, condition, has_turn && !is_early) {
            return Err(Fault::TooManyConditions);
        }
        if has_turn && is_early && is_new {
            let acts = self.bearers().start_conditions(id.0, std::slice::from_ref(condition)).map_err(Refusal::from)?;
            if !acts {
                self.scene.end_turn(self.system, self.entry);
            }
        }
        Ok(())
    }

    fn use_by_hand(&mut self, user: FighterId, id: &str, targets: &[FighterId]) -> Result<(), Fault> {
        let (about, fighter) = (self.system.about(), self.scene.fighter(user)?.clone());
        let items = Item::all(about, &fighter.combatant.sheet);
        let item = items.iter().find(|item| *item.id == *id).ok_or(Fault::NothingTo("use"))?;
        let refuse = |why: &str| Err(forbidden(format!("{} cannot use {:.40}. {why}", fighter.name(), item.name)));
        if let Some(absence) = fighter.absence(self.system) {
            return refuse(&format!("They are out of the fight: {absence}."));
        }
        if let Err(flaw) = item.check(&Amounts::new(about)) {
            return refuse(&flaw);
        }
        match self.bearers().lack(user.0, item) {
            Some(Lack::NoneLeft) => return refuse("There is none left."),
            Some(Lack::CannotPay) => {
                let (pool, left) = (pool_label(about, item.cost_pool), self.pool(user.0, item.cost_pool));
                return refuse(&format!("It costs {} {pool}, and they have {left}.", item.cost));
            }
            None => {}
        }
        let targets = self.affected(user, item, targets)?;
        let has_turn = self.scene.turn == Some(user);
        let used = self.bearers().use_item(user.0, item, &targets, has_turn).map_err(Refusal::from)?;
        if has_turn {
            self.scene.count_items(self.system, self.entry, used);
        }
        Ok(())
    }

    /// Refuses to spend an item on one who can get nothing from it by the rules.
    fn affected(&mut self, user: FighterId, item: &Item, chosen: &[FighterId]) -> Result<Vec<usize>, Fault> {
        let mut targets: Vec<usize> = Vec::new();
        for &id in if item.reach == Reach::User { std::slice::from_ref(&user) } else { chosen } {
            let name = self.scene.fighter(id)?.name().to_owned();
            match item.effect {
                Effect::Refill => self.accepts_refill(id.0, item.pool)?,
                Effect::Cure if item.reach != Reach::Several && !self.bearers().bears(id.0, &item.condition) => {
                    return Err(forbidden(format!("{name} does not have {:.40}.", item.condition.name())));
                }
                _ => {}
            }
            if !targets.contains(&id.0) {
                targets.push(id.0);
            }
        }
        if targets.is_empty() { Err(Fault::NoTarget) } else { Ok(targets) }
    }
}

impl Fight {
    /// Uses whatever the standing orders of whoever has the turn call for, as one entry. Says whether they called for any.
    pub(super) fn follow_orders(&mut self, id: FighterId, random: &mut Random) -> Result<bool, Fault> {
        let items = Item::all(self.system.about(), &self.scene.fighter(id)?.combatant.sheet);
        if items.iter().all(|item| item.order == Trigger::Never) {
            return Ok(false);
        }
        const UNUSED: Fault = Fault::NothingTo("use");
        let system = &self.system.clone();
        let recorded = self.record(random, |scene, entry| {
            let turn = scene.turn_so_far;
            let follow = || Step::new(system, scene, entry).bearers().follow_orders(id.0, &items);
            match turn.orders(follow).map_err(Refusal::from)? {
                Used::Nothing => return Err(UNUSED),
                used => scene.count_items(system, entry, used),
            }
            Ok(())
        });
        if recorded == Err(UNUSED) { Ok(false) } else { recorded.map(|()| true) }
    }
}
