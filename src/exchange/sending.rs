//! Which link to send for a fight.

use super::envelope::LinkFault;
use super::fight_link::{FightLink, as_sent};
use super::link::{Link, Shared};
use super::markup::DISCORD_LIMIT;
use super::origin::Origin;
use super::turns_link::TurnsLink;
use crate::fight::Fight;
use crate::schema::FightId;

/// A link to a fight, ready to follow `#/open/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outgoing {
    pub text: String,
    /// The entry that its receiver must have. `None` for the whole fight.
    pub needs: Option<u32>,
}

/// Where a link is going, in characters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkRoom {
    /// What goes before its text.
    pub address: usize,
    /// The most in one message.
    pub limit: usize,
}

/// The latest entry that the other side is taken to have. A link copied at this very entry may not have been sent yet.
pub(crate) fn last_shared(fight: &Fight) -> Option<u32> {
    let sharing = &fight.log.sharing;
    let cursor = fight.log.cursor;
    let sent = sharing.sent.iter().copied().rfind(|sent| *sent < cursor);
    sent.max(sharing.taken.map(|taken| taken.min(cursor)))
}

/// Notes that a link was copied or saved. `sent` is the fight as it was when the link was written.
pub(crate) fn mark_sent(fight: &mut Fight, sent: &Fight) {
    let last = as_sent(sent).log.last().cloned();
    if let Some(last) = last.filter(|last| fight.log.numbered(last.number).is_some_and(|own| own.id == last.id)) {
        fight.log.sharing.sent.insert(last.number);
        fight.log.sharing.name.clone_from(&sent.name);
    }
}

/// What has happened since the fight was last shared, or else all of it.
pub(crate) fn latest_turns(from: &Origin, id: &FightId, fight: &Fight, room: LinkRoom) -> Result<Outgoing, LinkFault> {
    let Some(shared) = last_shared(fight) else { return whole_fight(from, id, fight, room) };
    // Whoever can use these knows whose fight it is.
    let since = |base| {
        Some(Outgoing { text: written(&Origin::default(), TurnsLink::since(id, fight, base))?, needs: Some(base) })
    };
    // Reaching back a whole round, where that costs nothing, serves those who skipped the other players' links.
    let round_ago = fight.log.cursor.saturating_sub(fight.scene.in_order().count() as u32).clamp(1, shared.max(1));
    let generous = since(round_ago).filter(|link| room.address + link.text.len() <= DISCORD_LIMIT);
    generous.or_else(|| since(shared)).map_or_else(|| whole_fight(from, id, fight, room), Ok)
}

/// As plain facts where they fit, since those open in any release, and otherwise as turns if that is shorter.
pub(crate) fn whole_fight(from: &Origin, id: &FightId, fight: &Fight, room: LinkRoom) -> Result<Outgoing, LinkFault> {
    let facts = Link { from: from.clone(), shared: Shared::Fight(Box::new(FightLink::of(id, fight))) }.write();
    let length = facts.as_ref().map_or(usize::MAX, |text| room.address + text.len());
    let text = match facts {
        Ok(text) if length <= room.limit => text,
        facts => written(from, TurnsLink::from_the_start(id, fight))
            .filter(|text| room.address + text.len() < length)
            .map_or(facts, Ok)?,
    };
    Ok(Outgoing { text, needs: None })
}

/// What a file holds: the whole fight as plain facts, unless those are more than any link can hold.
pub(crate) fn file(from: &Origin, id: &FightId, fight: &Fight) -> Result<String, LinkFault> {
    whole_fight(from, id, fight, LinkRoom { address: 0, limit: usize::MAX }).map(|link| link.text)
}

fn written(from: &Origin, link: Option<TurnsLink>) -> Option<String> {
    Link { from: from.clone(), shared: Shared::Turns(Box::new(link?)) }.write().ok()
}
