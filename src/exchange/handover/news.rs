//! A fight for those who hold a copy of its campaign: what they may see of it, and how their heroes are.

use serde::{Deserialize, Serialize};

use super::merging;
use crate::campaign::Campaign;
use crate::exchange::envelope::is_id;
use crate::exchange::fight_link::PlayersLink;
use crate::fight::{Audience, Cover, Fight, Fighter, FighterId, Phase, Side, Status, Told};
use crate::rules::Conversion;
use crate::rules::aids::copies;
use crate::schema::{FightId, Record, Sheet, SheetId, Switches, json, limits};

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
    pub log: Vec<Told>,
    pub known: Vec<Known>,
    /// What is left of each hero's pools, and whatever else a fight changes.
    states: Vec<(SheetId, Sheet)>,
}

/// A fighter whose sheet the players have. They go by name, since a gap in their ids would give away the hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Known {
    pub name: String,
    pub sheet: SheetId,
    /// It is that hero in person, and has made this many moves.
    pub moves: Option<usize>,
}

impl News {
    pub(crate) fn of(campaign: &Campaign, id: &FightId, fight: &Fight, now: u64) -> Self {
        let PlayersLink { status, log, .. } = PlayersLink::of(fight);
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
            status,
            log,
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
            news.known.push(Known { name: fighter.name().to_owned(), sheet: fighter.source.clone(), moves });
            if is_played {
                news.states.push((fighter.source.clone(), state_of(campaign, fighter, &conversion)));
            }
        }
        news
    }

    /// The last that a player's copy has taken.
    pub(crate) fn held_by(copy: &Campaign) -> Option<Self> {
        let kept = copy.taken().map(|taken| &taken.fight).filter(|kept| !kept.is_empty())?;
        json::decode(kept.clone().into()).ok()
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
        for (id, state) in states {
            for sheet in [copy.sheets.get_mut(id), taken.sheets.get_mut(id)].into_iter().flatten() {
                let mut updated = sheet.clone();
                about.carry_state(state, &mut updated);
                if about.check_sheet(&updated).is_ok() {
                    *sheet = updated;
                }
            }
        }
        taken.fight = Record::from(&json::encode(&News { states: Vec::new(), ..self.clone() }));
        copy.set_taken(taken);
    }
}

fn state_of(campaign: &Campaign, hero: &Fighter, conversion: &Conversion) -> Sheet {
    let mut state = Sheet::default();
    campaign.about().carry_state(&conversion.sheet(&hero.combatant.sheet), &mut state);
    copies::follow_borne(&campaign.conditions(), &mut state);
    state
}

/// Of those that the players were told of. It tells a move that a player has sent from their next.
pub(super) fn moves_made(fight: &Fight, hero: FighterId) -> usize {
    let by_the_hero = fight
        .log
        .done()
        .iter()
        .filter(|entry| entry.declared.as_ref().is_some_and(|declared| declared.attacker() == Some(hero)));
    by_the_hero.filter(|entry| !entry.told(Audience::Players).is_empty()).count()
}
