//! A link's fight against the copy that is held here: where it stands, and what taking it does.

use std::sync::Arc;

use super::fight_link::{FightLink, as_sent};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{Fight, Pending};
use crate::schema::FightId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CopyRelation {
    Same,
    /// At the same point, with a new name or with entries that are missing here.
    Fuller,
    /// By this many entries, or if 0, by dice or a choice in the attack under way.
    Ahead(u32),
    Behind(u32),
    Diverged,
    /// One is so far past the other that they have no entry to compare.
    TooFarApart,
}

impl CopyRelation {
    /// Whether taking the link could lose something, so that what is held is kept as a copy.
    pub(crate) fn needs_a_copy(self) -> bool {
        matches!(self, CopyRelation::Behind(_) | CopyRelation::Diverged | CopyRelation::TooFarApart)
    }
}

impl FightLink {
    pub(crate) fn standing(&self, held: &Fight) -> CopyRelation {
        let theirs = &self.fight;
        let ours = &as_sent(held);
        let their_last = theirs.log.cursor;
        let our_last = ours.log.cursor;
        let common = their_last.min(our_last);
        let can_compare = common == 0
            || (self.id_of_entry(common).is_some() && ours.log.numbered(common).is_some())
            || (their_last == our_last && theirs.scene == ours.scene);
        match (theirs.pending.as_ref(), ours.pending.as_ref()) {
            _ if self.last_in_common(ours) < common => CopyRelation::Diverged,
            _ if !can_compare => CopyRelation::TooFarApart,
            _ if their_last < our_last => CopyRelation::Behind(our_last - their_last),
            _ if their_last > our_last && self.finishes(ours) => CopyRelation::Ahead(their_last - our_last),
            _ if their_last > our_last => CopyRelation::Diverged,
            (later, earlier) if later == earlier && self.adds_to(held) => CopyRelation::Fuller,
            (later, earlier) if later == earlier => CopyRelation::Same,
            (later, earlier) if extends(later, earlier) => CopyRelation::Ahead(0),
            (earlier, later) if extends(later, earlier) => CopyRelation::Behind(0),
            _ => CopyRelation::Diverged,
        }
    }

    /// Whether it skips entries that come after those held.
    pub(crate) fn leaves_a_gap(&self, held: &Fight) -> bool {
        let shared = self.last_in_common(held);
        let log = &self.fight.log;
        log.done().iter().filter(|entry| entry.number > shared).count() < (log.cursor - shared) as usize
    }

    /// The entry before the first that is known to differ.
    fn last_in_common(&self, held: &Fight) -> u32 {
        let mut entries = held.log.done().iter();
        let parting = entries.find(|entry| self.id_of_entry(entry.number).is_some_and(|id| id != entry.id));
        parting.map_or(held.log.cursor.min(self.fight.log.cursor), |entry| entry.number.saturating_sub(1))
    }

    /// Whether the link's next entry keeps the dice of any attack that waits here.
    fn finishes(&self, held: &Fight) -> bool {
        let Some(next) = self.fight.log.numbered(held.log.cursor + 1) else { return true };
        extends(next.attack_with_dice().as_ref(), held.pending.as_ref())
    }

    fn adds_to(&self, held: &Fight) -> bool {
        let fills_a_gap = self.fight.log.done().iter().any(|entry| held.log.numbered(entry.number).is_none());
        *self.name_for(held) != held.name || (fills_a_gap && held.kept_summary.is_none())
    }

    /// The link's name if its sender has changed it, and otherwise whatever it is called here.
    fn name_for<'a>(&'a self, held: &'a Fight) -> &'a String {
        if self.fight.name == held.log.sharing.name { &held.name } else { &self.fight.name }
    }

    /// Makes the link's fight the campaign's fight of that id, so that the next link in the exchange finds it.
    pub(crate) fn take_into(&self, campaign: &mut Campaign, now: u64, random: &mut Random) -> Result<(), String> {
        // A fight keeps its own rules, so one that is held goes on whatever its campaign has come to play.
        if !campaign.fights.contains_key(&self.id) && campaign.about().key != self.fight.system.about().key {
            return Err(format!("That fight is of another system than {}.", campaign.name()));
        }
        // Whatever a link says, a stranger's fighters are not the characters of whoever opens it.
        let stranger =
            Arc::new(Fight { created: now, received: true, name: self.fight.name.clone(), ..Fight::default() });
        let held = campaign.fights.get(&self.id).cloned().unwrap_or(stranger);
        match self.standing(&held) {
            CopyRelation::Same => return Ok(()),
            standing if standing.needs_a_copy() => keep_a_copy(campaign, &self.id, random),
            _ => {}
        }
        let shared = self.last_in_common(&as_sent(&held));
        campaign.fights.insert(self.id.clone(), Arc::new(self.joined_to(&held, shared)));
        campaign.follow_saving_throws(&self.id, shared.min(held.log.cursor));
        Ok(())
    }

    /// The link's fight, with the log that is held up to entry `shared`, and all that belongs to this copy.
    fn joined_to(&self, held: &Fight, shared: u32) -> Fight {
        let theirs = as_sent(&self.fight);
        let mut log = held.log.clone();
        log.continue_as(&self.fight.log, shared);
        log.sharing.taken = Some(log.cursor);
        log.sharing.name.clone_from(&theirs.name);
        // Whoever played these has posted them.
        let played_elsewhere = theirs
            .log
            .done()
            .iter()
            .filter(|entry| held.log.numbered(entry.number).is_none_or(|own| own.id != entry.id));
        let played_elsewhere: Vec<u32> = played_elsewhere.map(|entry| entry.id).collect();
        let mut fight = Fight {
            name: self.name_for(held).clone(),
            created: held.created,
            draft: held.draft.clone(),
            lineup: held.lineup.clone(),
            received: held.received,
            allowance: held.allowance,
            posted: held.posted.min(shared),
            kept_summary: theirs.kept_summary.clone().filter(|_| log.missing() > 0),
            log,
            ..theirs
        };
        fight.mark_posted(&played_elsewhere);
        fight
    }
}

/// The copy gets a new id, so nobody else has any of it.
fn keep_a_copy(campaign: &mut Campaign, id: &FightId, random: &mut Random) {
    if let Some(held) = campaign.fights.get_mut(id) {
        let sharing = &mut Arc::make_mut(held).log.sharing;
        sharing.sent.clear();
        sharing.taken = None;
    }
    campaign.set_fight_aside(id, random);
}

/// Whether `later` is `earlier` with the same or more settled.
fn extends(later: Option<&Pending>, earlier: Option<&Pending>) -> bool {
    let Some(earlier) = earlier else { return true };
    let Some(later) = later else { return false };
    (&later.actor, &later.does, later.targets()) == (&earlier.actor, &earlier.does, earlier.targets())
        && earlier.scripts().zip(later.scripts()).all(|(old, new)| {
            old.faces.iter().all(|face| new.faces.contains(face))
                && old.answers.iter().all(|(question, answer)| new.answers.get(question) == Some(answer))
        })
}
