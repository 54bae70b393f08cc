//! A fight as one player can picture it, which their page picks moves in and works odds out from.

use std::sync::Arc;

use super::News;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{Audience, Fight, FightFault, Fighter, FighterId, LogRow, Pending, Phase, Presence, Side};
use crate::rules::aids::Condition;
use crate::rules::sheet::{NAME, without_notes};
use crate::rules::{Combatant, Footing};
use crate::schema::{Sheet, SheetId};

/// Someone to aim at, where the player knows no foe.
const ANY_FOE: &str = "a foe";

/// It is built from the player's own copy, so it can hold no secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerOutlook {
    /// It is always the hero's turn in it. A foe is as on the sheet that the player has, or else blank.
    pub fight: Arc<Fight>,
    pub hero: FighterId,
    /// Whether this is the GM's running fight, rather than the party against the foes that the players know.
    pub is_the_gms: bool,
}

impl PlayerOutlook {
    pub(crate) fn of(copy: &Campaign, hero: &SheetId) -> Self {
        let news = News::held_by(copy).filter(|news| !news.is_over && news.hero(hero).is_some());
        let fighters = news.as_ref().map_or_else(|| everyone_known(copy), |news| as_told(copy, news));
        let place = fighters.iter().position(|fighter| fighter.in_person && fighter.source == *hero);
        let hero = FighterId(place.unwrap_or(0));
        let mut fight = Fight { system: copy.system.clone(), ..Fight::default() };
        let scene = &mut fight.scene;
        scene.phase = Phase::Running;
        scene.rules = copy.head.rules.clone();
        scene.round = 1;
        scene.order = (0..fighters.len()).map(FighterId).collect();
        scene.fighters = fighters;
        scene.turn = place.map(FighterId);
        if let Some(news) = news.as_ref().filter(|news| news.is_under_the_rules_of(copy)) {
            scene.rules.clone_from(&news.rules);
            scene.round = news.round;
        }
        PlayerOutlook { fight: Arc::new(fight), hero, is_the_gms: news.is_some() }
    }

    pub(crate) fn has_the_sheet_of(&self, id: FighterId) -> bool {
        self.fight.scene.fighter(id).is_ok_and(|fighter| !fighter.source.is_empty())
    }

    /// Rolls a move, or a formula, and changes nothing. Every choice is made as automatic play would.
    pub(crate) fn try_out(&self, pending: Pending, random: &mut Random) -> Result<Vec<LogRow>, FightFault> {
        let mut fight = Fight::clone(&self.fight);
        for fighter in &mut fight.scene.fighters {
            fight.system.about().stop_asking(&mut fighter.combatant.sheet);
        }
        fight.attack(pending, random)?;
        let told = fight.tell(fight.log.done(), Audience::Players);
        Ok(told.into_iter().filter(|told| !told.is_a_sequel).collect())
    }
}

fn fighter(sheet: Sheet, source: &SheetId, side: Side) -> Fighter {
    Fighter { combatant: Combatant::new(without_notes(&sheet)), source: source.clone(), side, ..Fighter::default() }
}

fn everyone_known(copy: &Campaign) -> Vec<Fighter> {
    let in_person = |(id, sheet): (&SheetId, &Sheet)| Fighter {
        in_person: true,
        ..fighter(copy.self_contained(sheet), id, Side::of(sheet))
    };
    let mut fighters: Vec<Fighter> = copy.sheets.iter().map(in_person).collect();
    if copy.side(Side::Foes).next().is_none() {
        fighters.push(fighter(copy.about().blank_sheet(ANY_FOE), &SheetId::default(), Side::Foes));
    }
    fighters
}

fn as_told(copy: &Campaign, news: &News) -> Vec<Fighter> {
    let mut fighters = Vec::new();
    for row in &news.status.rows {
        let known = news.known.iter().find(|known| known.name == row.name);
        let mut seen = match known.and_then(|known| Some((known, copy.sheets.get(&known.sheet)?))) {
            Some((known, sheet)) => {
                let sheet = copy.self_contained(sheet).with(&NAME.key, row.name.as_str());
                Fighter { in_person: known.moves.is_some(), ..fighter(sheet, &known.sheet, row.side) }
            }
            None => fighter(copy.about().blank_sheet(&row.name), &SheetId::default(), row.side),
        };
        if row.side == Side::Foes {
            let mut borne = copy.conditions();
            borne.retain(|condition| row.badges.iter().any(|badge| condition.is_named(badge)));
            Condition::store(&borne, &mut seen.combatant.sheet);
        }
        if known.is_some_and(|known| known.is_fallen) {
            seen.footing = Some(Footing::Down);
        } else if row.standing {
            seen.footing = Some(Footing::Standing);
        } else {
            seen.presence = Presence::Removed;
        }
        fighters.push(seen);
    }
    fighters
}
