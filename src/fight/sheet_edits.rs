//! A fighter's copy of their sheet: overruled by the GM, brought up to date, and carried back.

use super::Fighter;
use crate::rules::About;
use crate::rules::aids::{Condition, Item, copies};
use crate::rules::moves::Refill;
use crate::rules::sheet::{self, NAME, without_notes};
use crate::schema::Sheet;

impl Fighter {
    /// The GM's own version of any value.
    pub(super) fn overrule(&mut self, about: &About, sheet: Sheet) {
        let copied = self.as_copied(about);
        if self.name() != sheet::name(&sheet) {
            self.unseen_as = None;
        }
        self.replace_sheet(about, sheet);
        self.remember_source(about, copied);
    }

    /// Takes in what has changed on the campaign's sheet since it was copied. The label, what is left of each pool
    /// and move, and whatever else the GM has overruled stay.
    fn take_in(&mut self, about: &About, source: &Sheet) {
        let copied = self.as_copied(about);
        let source = lasting_part(about, source);
        let mut sheet = self.combatant.sheet.clone();
        about.apply(&about.patch(&copied, &source), &mut sheet);
        // A full pool is stored as nothing, and would grow with its maximum.
        for (pool, max) in about.pools() {
            if max.number(&sheet) != max.number(&self.combatant.sheet) {
                pool.set_number(&mut sheet, pool.number(&self.combatant.sheet));
            }
        }
        about.tidy_sheet(&mut sheet);
        about.set_uses_left(&mut sheet, &|made, _| self.uses_left(about, &made.id).unwrap_or(made.uses_left));
        self.replace_sheet(about, sheet);
        self.remember_source(about, source);
    }

    /// As `take_in`, and with the campaign's `conditions` as they now are. Says what changed, if anything did.
    pub(super) fn bring_up_to_date(&mut self, about: &About, source: &Sheet, conditions: &[Condition]) -> String {
        let before = self.combatant.sheet.clone();
        self.take_in(about, source);
        copies::follow_borne(conditions, &mut self.combatant.sheet);
        let after = &self.combatant.sheet;
        let changes = [about.differences(&before, after)].into_iter().chain(copies::changes(about, &before, after));
        changes.filter(|words| !words.is_empty()).collect::<Vec<_>>().join("; ")
    }

    fn uses_left(&self, about: &About, id: &str) -> Option<i32> {
        let made = about.moves(&self.combatant.sheet).into_iter().find(|made| *made.id == *id)?;
        made.uses.and(Some(made.uses_left))
    }

    fn as_copied(&self, about: &About) -> Sheet {
        self.copied.clone().unwrap_or_else(|| lasting_part(about, &self.combatant.sheet))
    }

    fn remember_source(&mut self, about: &About, source: Sheet) {
        self.copied = Some(source).filter(|source| *source != lasting_part(about, &self.combatant.sheet));
    }

    fn replace_sheet(&mut self, about: &About, sheet: Sheet) {
        let was = &self.combatant.sheet;
        let mut old = about.usual_action(was);
        let new = about.usual_action(&sheet);
        about.follow_picks(was, &sheet, &mut old);
        about.follow_picks(was, &sheet, &mut self.combatant.action);
        // A change to the usual action, such as another weapon, applies to the remembered one too.
        for field in about.attack.iter().filter(|field| field.resolved(&old) != field.resolved(&new)) {
            self.combatant.action.set(&field.key, new.get(&field.key).cloned());
        }
        about.tidy_action(&sheet, &mut self.combatant.action);
        self.combatant.sheet = sheet;
    }

    /// Notes what the GM has just given back to a hero's pools by hand.
    pub(super) fn count_healing(&mut self, about: &About, before: &Sheet) {
        for (pool, _) in about.pools() {
            let gain = pool.number(&self.combatant.sheet) - pool.number(before);
            if self.in_person && gain > 0 {
                let total = self.healing(&pool.key).saturating_add(gain);
                self.healed.insert(pool.key.clone(), total);
            }
        }
    }

    fn healing(&self, pool: &str) -> i32 {
        self.healed.get(pool).copied().unwrap_or(0).max(0)
    }

    /// The hero's sheet with this fight's wounds, less the items and uses spent. If the sheet has changed since the
    /// hero joined, the two changes add up, but healing that the GM gave in both places counts once.
    pub(crate) fn carried_to(&self, about: &About, sheet: &Sheet) -> Sheet {
        let now = &self.combatant.sheet;
        let mut arrived = now.clone();
        let mut carried = sheet.clone();
        about.carry_state(&self.arrival, &mut arrived);
        about.carry_state(now, &mut carried);
        let lasting = about.pools().map(|(pool, _)| pool).chain(about.kept());
        for pool in lasting.filter(|pool| sheet.get(&pool.key) != self.arrival.get(&pool.key)) {
            let elsewhere = pool.number(sheet) - pool.number(&arrived);
            let healed_twice = elsewhere.clamp(0, self.healing(&pool.key));
            pool.set_number(&mut carried, pool.number(now) + elsewhere - healed_twice);
        }
        if let Some(flag) = &about.once_per_campaign {
            carried.set(&flag.key, sheet.get(&flag.key).cloned());
        }
        Item::use_up(&mut carried, &|id| self.used_of(id));
        about.set_uses_left(&mut carried, &|made, uses| {
            let came_with = self.came_with.get(&*made.id).copied().unwrap_or(uses.most);
            let spent = self.uses_left(about, &made.id).map_or(0, |left| came_with.saturating_sub(left));
            if uses.refill >= Refill::Fight { uses.most } else { made.uses_left.saturating_sub(spent) }
        });
        Condition::store(&self.conditions_carried_to(sheet), &mut carried);
        carried
    }

    /// The conditions to carry back: those that outlast this fight, and any that the sheet has gained or lost since
    /// joining it.
    fn conditions_carried_to(&self, sheet: &Sheet) -> Vec<Condition> {
        let arrived = Condition::all(&self.arrival);
        let elsewhere = Condition::all(sheet);
        let has = |list: &[Condition], one: &Condition| list.iter().any(|it| it == one || it.is(one));
        let mut carried = self.combatant.conditions();
        carried.retain(|own| own.outlasts_the_fight() && (has(&elsewhere, own) || !has(&arrived, own)));
        for condition in elsewhere {
            if !has(&arrived, &condition) && !has(&carried, &condition) {
                carried.push(condition);
            }
        }
        carried
    }
}

/// A sheet without its name, notes and state, none of which a fight takes in.
fn lasting_part(about: &About, sheet: &Sheet) -> Sheet {
    let mut part = without_notes(sheet).with(&NAME.key, ());
    about.carry_state(&Sheet::default(), &mut part);
    about.refill_uses(&mut part, Refill::Never);
    part
}
