//! A fight as it would stand without those whom the players cannot see, so that no wait for one gives them away.

use std::borrow::Cow;
use std::sync::Arc;

use super::Audience;
use crate::dice::Random;
use crate::fight::{Entry, Fight, FighterId, Phase, Presence, TableAction};

impl Fight {
    /// The fight as an audience may see it. Hidden fighters are taken to pass, so the next visible turn has begun, with
    /// the dice that it will really have. An attack that waits is left out.
    pub(crate) fn as_seen_by(&self, audience: Audience) -> Cow<'_, Fight> {
        let hidden: Vec<FighterId> =
            self.scene.in_order().filter(|(_, fighter)| fighter.hidden).map(|(id, _)| id).collect();
        if audience == Audience::Gm || hidden.is_empty() || self.scene.phase != Phase::Running {
            return Cow::Borrowed(self);
        }
        let mut seen = Fight { pending: None, ..self.clone() };
        for _ in 0..hidden.len() * 2 {
            let is_unseen_turn = seen.scene.turn.is_some_and(|id| hidden.contains(&id));
            if !is_unseen_turn || seen.act(TableAction::Pass, "", &mut Random::seeded(0)).is_err() {
                break;
            }
        }
        let has_struck = |id: &FighterId| {
            let deeds = self.log.done().iter().flat_map(|entry| &entry.deeds);
            deeds.filter(|deed| deed.who.id == Some(id.0)).any(|deed| deed.targets().any(|fact| fact.who != deed.who))
        };
        let unsuspected: Vec<FighterId> = hidden.into_iter().filter(|id| !has_struck(id)).collect();
        Cow::Owned(seen.decided_without(&unsuspected, audience).unwrap_or(seen))
    }

    /// The fight as the last visible step would have ended it, were these fighters not there. It looks won until the
    /// next step.
    fn decided_without(&self, unsuspected: &[FighterId], audience: Audience) -> Option<Fight> {
        let without = |mut fight: Fight| {
            for id in unsuspected {
                if let Some(fighter) = fight.scene.fighters.get_mut(id.0) {
                    fighter.presence = Presence::Removed;
                }
            }
            fight
        };
        let is_decided = |fight: &Fight| fight.scene.outcome(&fight.system).is_some();
        let mut decided = without(self.clone());
        if is_decided(self) || !is_decided(&decided) {
            return None;
        }
        let mut before = self.clone();
        let mut last = before.undo().ok()?;
        while last.is_aside(audience) {
            last = before.undo().ok()?;
        }
        let before = without(before);
        if is_decided(&before) {
            return None;
        }
        decided.scene.turn = None;
        let replayed = before.replayed(&last).filter(is_decided);
        Some(replayed.map_or(decided, |replayed| Fight { posted: self.posted, ..replayed }))
    }

    /// Takes an attack or a pass again, so that no turn begins after it. No other step can be told from its entry.
    fn replayed(mut self, entry: &Entry) -> Option<Fight> {
        let sharing = self.log.sharing.clone();
        let random = &mut Random::seeded(0);
        match entry.attack_with_dice() {
            Some(attack) => self.attack(attack, random).ok()?,
            None => self.act(TableAction::Pass, &entry.narration, random).ok()?,
        }
        let again = self.log.entries.last_mut().filter(|again| again.number == entry.number)?;
        if again.strikes != entry.strikes || again.deeds.first() != entry.deeds.first() {
            return None;
        }
        Arc::make_mut(again).id = entry.id;
        self.log.sharing = sharing;
        Some(self)
    }
}
