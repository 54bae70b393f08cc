//! How a sheet becomes a fighter, and what that fighter is called.

use super::{FightFault, Fighter, FighterId, Presence, Scene, Side, Squad};
use crate::rules::aids::Condition;
use crate::rules::moves::Refill;
use crate::rules::sheet::{self, NAME};
use crate::rules::{Combatant, Ruleset};
use crate::schema::{Sheet, SortedMap, limits};

/// Room at the end of a label for what tells it from its namesakes.
const MARK_LENGTH: usize = 16;

impl Scene {
    /// Adds independent copies of a sheet after the last of their side. A hero who had left comes back as they were.
    pub(super) fn enlist(
        &mut self,
        system: &Ruleset,
        Squad { pick, sheet }: &Squad,
    ) -> Result<Vec<FighterId>, FightFault> {
        if self.in_order().count() + usize::from(pick.count) > limits::FIGHTERS {
            return Err(FightFault::TooManyFighters);
        }
        let is_away = |fighter: &Fighter| {
            fighter.in_person && fighter.source == pick.source && fighter.presence != Presence::Present
        };
        if let Some(place) = self.fighters.iter().position(is_away).filter(|_| pick.count == 1) {
            let hero = &mut self.fighters[place];
            (hero.presence, hero.side, hero.hidden) = (Presence::Present, pick.side, pick.hidden);
            return Ok(vec![FighterId(place)]);
        }
        let is_first = !self.fighters.iter().any(|fighter| fighter.source == pick.source);
        let in_person = is_first && pick.count == 1 && Side::of(sheet) == Side::Heroes;
        let mut arrival = Sheet::default();
        let about = system.about();
        let mut came_with = SortedMap::new();
        if in_person {
            about.carry_state(sheet, &mut arrival);
            let limited = about.moves(sheet).into_iter().filter(|made| made.uses.is_some());
            came_with.extend(limited.map(|made| (made.id.to_string(), made.uses_left)));
        }
        for kept in about.kept() {
            arrival.set(&kept.key, kept.number(sheet));
        }
        let name = sheet::name_in_play(sheet);
        let mut in_play = sheet::without_notes(sheet);
        Condition::give_way_to_counters(about, &mut in_play);
        about.refill_uses(&mut in_play, Refill::Fight);
        let mut ids = Vec::new();
        for _ in 0..pick.count {
            let label = if pick.hidden { self.hidden_label(name) } else { self.public_label(name, pick.count == 1) };
            let id = FighterId(self.fighters.len());
            let last_ally =
                self.order.iter().rposition(|&id| self.fighter(id).is_ok_and(|other| other.side == pick.side));
            self.order.insert(last_ally.map_or(self.order.len(), |place| place + 1), id);
            self.fighters.push(Fighter {
                combatant: Combatant::new(in_play.clone().with(&NAME.key, label)),
                source: pick.source.clone(),
                in_person,
                arrival: arrival.clone(),
                came_with: came_with.clone(),
                side: pick.side,
                hidden: pick.hidden,
                unseen_as: pick.hidden.then(|| name.to_owned()),
                ..Fighter::default()
            });
            ids.push(id);
        }
        Ok(ids)
    }

    /// Gives a fighter whom the players now see for the first time the next label that they expect.
    pub(super) fn introduce(&mut self, id: FighterId) -> Result<(), FightFault> {
        if let Some(name) = self.fighter(id)?.unseen_as.clone() {
            let label = self.public_label(&name, true);
            let fighter = self.fighter_mut(id)?;
            fighter.combatant.sheet.set(&NAME.key, label);
            fighter.unseen_as = None;
        }
        Ok(())
    }

    /// Numbered if there are or have been several. The unseen take no number, because a gap would give them away.
    fn public_label(&self, name: &str, alone: bool) -> String {
        let is_used =
            |label: &str| self.fighters.iter().any(|fighter| fighter.unseen_as.is_none() && fighter.name() == label);
        let numbered = |number: usize| format!("{} {number}", stem(name));
        if alone && !is_used(name) && !is_used(&numbered(1)) {
            return name.to_owned();
        }
        let first = if is_used(name) { 2 } else { 1 };
        (first..).map(numbered).find(|label| !is_used(label)).unwrap_or_default()
    }

    fn hidden_label(&self, name: &str) -> String {
        let is_used = |label: &str| self.fighters.iter().any(|fighter| fighter.name() == label);
        let numbered = (2..).map(|number| format!("{} (unseen {number})", stem(name)));
        [name.to_owned()].into_iter().chain(numbered).find(|label| !is_used(label)).unwrap_or_default()
    }
}

fn stem(name: &str) -> String {
    name.chars().take(limits::NAME - MARK_LENGTH).collect()
}
