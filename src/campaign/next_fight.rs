//! Which fight comes next, and who is in it.

use std::sync::Arc;

use super::{Campaign, random_tag};
use crate::dice::Random;
use crate::fight::{Allowance, Fight, Lineup, Phase, Pick, Side};
use crate::schema::FightId;

impl Campaign {
    /// Prepares a fight, with the party of the last one unless a lineup is given. Returns its id.
    pub(crate) fn prepare_fight(&mut self, lineup: Option<Lineup>, now: u64, random: &mut Random) -> FightId {
        let lineup = lineup.unwrap_or_else(|| Lineup::new(self.about(), self.party()));
        let is_free = |name: &String| self.fights.values().all(|fight| fight.name != *name);
        let name = (self.fights.len() + 1..).map(|number| format!("Fight {number}")).find(is_free).unwrap_or_default();
        let id = FightId::from(random_tag(random));
        let fight = Fight { name, system: self.system.clone(), created: now, lineup, ..Fight::default() };
        self.fights.insert(id.clone(), Arc::new(fight));
        id
    }

    /// Those picked for the last fight, and any hero who joined it late.
    fn party(&self) -> Vec<Pick> {
        let mut party = Vec::new();
        if let Some(last) = self.fights.values().filter(|fight| !fight.received).max_by_key(|fight| fight.created) {
            party.extend(last.lineup.picks.iter().filter(|pick| pick.side == Side::Heroes).cloned());
            party.extend(latecomers(last));
        }
        party.retain(|pick| self.sheets.contains_key(&pick.source));
        if party.is_empty() { self.first_picks(Side::Heroes).collect() } else { party }
    }

    /// The prepared fights in playing order, which is the order of their times of creation.
    pub(crate) fn playing_order(&self) -> Vec<(&FightId, &Arc<Fight>)> {
        let mut order = Vec::new();
        for prepared in self.fights.iter().filter(|(_, fight)| fight.scene.phase == Phase::Prepared) {
            let is_before = |(_, other): &(_, &Arc<Fight>)| other.created <= prepared.1.created;
            order.insert(order.partition_point(is_before), prepared);
        }
        order
    }

    pub(crate) fn waiting_fight(&self) -> Option<(&FightId, &Arc<Fight>)> {
        self.playing_order().into_iter().next()
    }

    /// Swaps a prepared fight with the one before it.
    pub(crate) fn play_sooner(&mut self, id: &FightId) {
        let (mut ids, times): (Vec<FightId>, Vec<u64>) =
            self.playing_order().into_iter().map(|(id, fight)| (id.clone(), fight.created)).unzip();
        let Some(place @ 1..) = ids.iter().position(|other| other == id) else { return };
        ids.swap(place - 1, place);
        // Two that were made in the same instant need different times to keep an order.
        let mut earliest = 0;
        for (id, time) in ids.iter().zip(times) {
            let created = time.max(earliest);
            earliest = created.saturating_add(1);
            if let Some(fight) = self.fights.get_mut(id).filter(|fight| fight.created != created) {
                Arc::make_mut(fight).created = created;
            }
        }
    }

    /// What the GM let the players see in the last fight that was played.
    pub(super) fn last_allowance(&self) -> Allowance {
        let played = self.fights.values().filter(|fight| fight.scene.phase != Phase::Prepared && !fight.received);
        played.max_by_key(|fight| fight.created).map(|fight| fight.allowance).unwrap_or_default()
    }

    /// The fight to play after this one, with any hero who joined this one late: one that waits, or else a new one.
    pub(crate) fn next_fight(&mut self, after: &FightId, now: u64, random: &mut Random) -> FightId {
        let id = match self.waiting_fight() {
            Some((id, _)) => id.clone(),
            None => self.prepare_fight(None, now, random),
        };
        let late: Vec<Pick> = self.fights.get(after).into_iter().flat_map(|fight| latecomers(fight)).collect();
        if let Some(next) = self.fights.get_mut(&id) {
            for pick in late {
                if next.lineup.picks.iter().all(|other| other.source != pick.source) {
                    Arc::make_mut(next).lineup.set(pick);
                }
            }
        }
        id
    }

    /// The fight that a screen for the players moves on to from the one `watched`: one that has begun since the campaign
    /// stood as `before`, once theirs is over. Any that was running already may be another table's.
    pub(crate) fn fight_to_watch(&self, watched: &FightId, before: &Campaign) -> Option<&FightId> {
        let is_on =
            |fight: &Arc<Fight>| fight.scene.phase != Phase::Finished && fight.scene.outcome(&fight.system).is_none();
        if self.fights.get(watched).is_some_and(is_on) {
            return None;
        }
        let was_waiting = |id| before.fights.get(id).is_some_and(|fight| fight.scene.phase == Phase::Prepared);
        self.fights.iter().find(|(id, fight)| fight.scene.phase == Phase::Running && was_waiting(*id)).map(|(id, _)| id)
    }
}

/// The heroes who are in a fight without having been picked for it.
fn latecomers(fight: &Fight) -> impl Iterator<Item = Pick> {
    let heroes =
        fight.scene.in_order().filter(|(_, hero)| !fight.received && hero.in_person && hero.side == Side::Heroes);
    heroes.filter(|(_, hero)| fight.lineup.picks.iter().all(|pick| pick.source != hero.source)).map(|(_, hero)| Pick {
        source: hero.source.clone(),
        side: Side::Heroes,
        count: 1,
        hidden: false,
    })
}
