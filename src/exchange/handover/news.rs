//! A fight for those who hold a copy of its campaign: what they may see of it, and how their heroes are.

use serde::{Deserialize, Serialize};

use super::hero_state::HeroState;
use super::merging;
use crate::campaign::Campaign;
use crate::exchange::envelope::is_id;
use crate::fight::{Audience, Cover, Entry, Fight, FighterId, LogRow, Phase, Presence, Side, Status};
use crate::rules::{Conversion, Footing};
use crate::schema::{FightId, Record, Sheet, SheetId, Switches, json, limits};

/// A round of a ten-strong fight, with what follows each turn by itself.
const ROWS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct News {
    pub id: FightId,
    /// When it was made, in milliseconds since 1970.
    sent: u64,
    /// A digest of the campaign's rules, in whose terms `rules` and `states` are.
    system: String,
    pub rules: Switches,
    pub round: u32,
    pub is_over: bool,
    pub status: Status,
    pub log: Vec<LogRow>,
    pub known: Vec<KnownFighter>,
    states: Vec<HeroState>,
}

/// A fighter whose sheet the players have. They go by name, since a gap in their ids would give away the hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct KnownFighter {
    pub name: String,
    pub sheet: SheetId,
    /// The fighter is the campaign's hero in person, not one of several copies, so wounds carry back to the sheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    /// They are down, and can yet be raised.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_fallen: bool,
}

impl News {
    pub(crate) fn of(campaign: &Campaign, id: &FightId, fight: &Fight, now: u64) -> Self {
        let seen = fight.as_seen_by(Audience::Players);
        let conversion = Conversion::between(fight.system.about(), campaign.about());
        let shared_foes = campaign.given().unwrap_or_default().foes;
        let mut news = News {
            id: id.clone(),
            sent: now,
            system: merging::digest(&campaign.system),
            rules: conversion.switches(&fight.scene.rules),
            round: seen.scene.round,
            is_over: fight.scene.phase != Phase::Running,
            status: fight.status(Audience::Players),
            log: latest_story(fight),
            ..News::default()
        };
        for (id, fighter) in seen.scene.in_order() {
            let Some(sheet) = campaign.sheets.get(&fighter.source) else { continue };
            let is_known = match fighter.cover() {
                Cover::Open => Side::of(sheet) == Side::Heroes || shared_foes.contains(&fighter.source),
                Cover::Foe => shared_foes.contains(&fighter.source),
                Cover::Hidden => false,
            };
            if !is_known {
                continue;
            }
            let is_played = fighter.in_person && fighter.cover() == Cover::Open;
            let moves = is_played.then(|| moves_made(fight, id));
            let is_fallen = fighter.presence == Presence::Present && fighter.footing(&fight.system) == Footing::Down;
            news.known.push(KnownFighter {
                name: fighter.name().to_owned(),
                sheet: fighter.source.clone(),
                moves,
                is_fallen,
            });
            if is_played {
                news.states.push(HeroState::of(fighter, campaign, &conversion));
            }
        }
        news
    }

    /// The last that a player's copy has taken.
    pub(crate) fn held_by(copy: &Campaign) -> Option<Self> {
        let kept = copy.taken().map(|taken| &taken.fight).filter(|kept| !kept.is_empty())?;
        json::decode(kept.clone().into()).ok()
    }

    /// The hero of this sheet, if they are in the fight in person.
    pub(crate) fn hero(&self, sheet: &SheetId) -> Option<&KnownFighter> {
        self.known.iter().find(|known| known.sheet == *sheet && known.moves.is_some())
    }

    pub(crate) fn has_turn(&self, sheet: &SheetId) -> bool {
        let holder = self.status.rows.iter().find(|row| row.has_turn);
        self.hero(sheet).zip(holder).is_some_and(|(hero, holder)| hero.name == holder.name)
    }

    pub(in crate::exchange) fn check(&self) -> Result<(), String> {
        let lists = [self.status.rows.len(), self.log.len(), self.known.len(), self.states.len()];
        if !is_id(&self.id) || lists.iter().any(|length| *length > limits::FIGHTERS) {
            return Err("Its fight has no proper id, or more fighters or entries than a link can.".to_owned());
        }
        Ok(())
    }

    /// Whether a copy has taken something that the GM sent later.
    pub(crate) fn is_older_than(&self, copy: &Campaign) -> bool {
        let edition = copy.taken().map_or(0, |taken| taken.edition);
        self.sent < News::held_by(copy).map_or(edition, |held| held.sent.max(edition))
    }

    /// Whether the GM's rules are still those that a copy last took. If not, its sheets are left alone.
    pub(crate) fn is_under_the_rules_of(&self, copy: &Campaign) -> bool {
        copy.taken().is_some_and(|taken| taken.system == self.system)
    }

    /// A line for each hero whose state the player has changed by hand, and which this would change again.
    pub(crate) fn overwrites(&self, copy: &Campaign) -> Vec<String> {
        let mut after = copy.clone();
        self.take_into(&mut after);
        let overwritten = |(id, own): (&SheetId, &Sheet)| {
            let given = copy.taken()?.sheets.get(id)?;
            let mut unedited = own.clone();
            copy.about().carry_state(given, &mut unedited);
            let changes = copy.about().differences(own, after.sheets.get(id)?);
            let is_edited = !copy.about().differences(own, &unedited).is_empty();
            (is_edited && !changes.is_empty()).then(|| format!("{}: {changes}", own.name()))
        };
        copy.sheets.iter().filter_map(overwritten).collect()
    }

    /// The heroes' state also goes into what the copy remembers of the GM's, or it would count as the player's edit.
    pub(crate) fn take_into(&self, copy: &mut Campaign) {
        let Some(mut taken) = copy.taken().cloned() else { return };
        let about = copy.system.about().clone();
        let states = if self.is_under_the_rules_of(copy) { &self.states[..] } else { &[] };
        for state in states {
            for sheet in [copy.sheets.get_mut(&state.sheet), taken.sheets.get_mut(&state.sheet)].into_iter().flatten() {
                state.put_on(&about, sheet);
            }
        }
        // The narration that a player drafted is cleared once their hero has made the move.
        let moves = |news: &News| Some((news.id.clone(), news.hero(&taken.plays)?.moves?));
        if let (Some((was_in, before)), Some((is_in, now))) =
            (News::held_by(copy).as_ref().and_then(moves), moves(self))
            && was_in == is_in
            && now > before
        {
            taken.narration.clear();
        }
        taken.fight = Record::from(&json::encode(&News { states: Vec::new(), ..self.clone() }));
        copy.set_taken(taken);
    }
}

/// Only the last step keeps its dice and working, so that the link fits a chat message and a QR code.
fn latest_story(fight: &Fight) -> Vec<LogRow> {
    let mut log = fight.told(Audience::Players);
    log.drain(..log.len().saturating_sub(ROWS));
    let last_step = log.iter().rposition(|told| !told.is_a_sequel);
    for (_, told) in log.iter_mut().enumerate().filter(|(place, _)| Some(*place) != last_step) {
        told.reports.clear();
        told.remarks.clear();
    }
    log
}

/// How many of the hero's moves and narrated passes the players know of. A sent move names this count, so that it is
/// not taken for the next one.
pub(super) fn moves_made(fight: &Fight, hero: FighterId) -> usize {
    let is_theirs = |entry: &Entry| {
        let is_of_the_hero = entry.own_deeds().next().is_some_and(|deed| deed.who.id == Some(hero.0));
        entry.actor() == Some(hero) || (is_of_the_hero && !entry.narration.is_empty())
    };
    fight.log.done().iter().filter(|entry| is_theirs(entry) && !entry.is_aside(Audience::Players)).count()
}
