//! A fight for the lab.

use crate::analysis::{Battle, Duel, MOST_ROUNDS};
use crate::dice::Random;
use crate::fight::{BySide, Fight, FightFault, Fighter, Lineup, Scene, Side, Squad, Start, Targeting};
use crate::rules::sheet::{PLAYER, without_notes};
use crate::rules::{Combatant, Matchup, Ruleset};
use crate::schema::{Switches, limits};

/// A `Lineup` with its sheets in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scenario {
    pub system: Ruleset,
    pub rules: Switches,
    pub squads: Vec<Squad>,
    pub start: Start,
    pub targeting: BySide<Targeting>,
    /// The squads' sheets have had their pools refilled.
    pub rested: bool,
}

impl Scenario {
    pub(crate) fn fighters(&self, side: Side) -> usize {
        self.side(side).map(|squad| usize::from(squad.pick.count)).sum()
    }

    pub(crate) fn side(&self, side: Side) -> impl Iterator<Item = &Squad> {
        self.squads.iter().filter(move |squad| squad.pick.side == side)
    }

    /// Those of a side who take part.
    pub(crate) fn standing(&self, side: Side) -> impl Iterator<Item = &Squad> {
        self.side(side).filter(|squad| squad.pick.count > 0 && !self.starts_down(squad))
    }

    pub(crate) fn starts_down(&self, Squad { pick, sheet }: &Squad) -> bool {
        self.system.is_down(&self.rules, &sheet.clone().with(&PLAYER.key, pick.side == Side::Heroes))
    }

    /// Refuses a scenario that could not start as a real fight.
    pub(crate) fn check(&self) -> Result<(), FightFault> {
        let stands = |side| self.standing(side).next().is_some();
        match Side::BOTH.map(|side| self.fighters(side)).iter().sum::<usize>() {
            count if count > limits::FIGHTERS => Err(FightFault::TooManyFighters),
            _ if Side::BOTH.into_iter().all(stands) => Ok(()),
            _ => Err(FightFault::OneSided),
        }
    }

    /// As `check`, for a fight in a series, where a rest on the way may raise heroes who are down now.
    pub(crate) fn check_in_a_series(&self) -> Result<(), FightFault> {
        let has_sides = self.fighters(Side::Heroes) > 0 && self.standing(Side::Foes).next().is_some();
        match self.check() {
            Err(FightFault::OneSided) if has_sides => Ok(()),
            checked => checked,
        }
    }

    pub(crate) fn battle(&self) -> Battle {
        let fighters = self.squads.iter().flat_map(|Squad { pick, sheet }| {
            let fighter =
                Fighter { combatant: Combatant::new(without_notes(sheet)), side: pick.side, ..Fighter::default() };
            std::iter::repeat_n(fighter, pick.count.into())
        });
        let rules = self.rules.clone();
        let targeting = self.targeting;
        let scene = Scene { rules, fighters: fighters.collect(), targeting, ..Scene::default() };
        Battle { system: self.system.clone(), scene, start: Some(self.start), under_way: None }
    }

    /// Two of its sheets alone, opening as it does.
    pub(crate) fn duel(&self, hero: &Squad, foe: &Squad) -> Duel {
        Duel { start: Some(self.start), ..self.matchup(hero, foe).into() }
    }

    pub(crate) fn matchup(&self, attacker: &Squad, defender: &Squad) -> Matchup {
        let [attacker, defender] = [attacker, defender].map(|squad| Combatant::new(squad.sheet.clone()));
        Matchup {
            system: self.system.clone(),
            rules: self.rules.clone(),
            attacker,
            defender,
            around: Default::default(),
        }
    }

    /// Plays it once as a real fight, with a log, for at most `most_entries` steps. Nobody is asked anything.
    pub(crate) fn sample_fight(&self, seed: u32, sample: u32, most_entries: u32) -> Result<Fight, FightFault> {
        let mut random = Random::for_run(seed, sample);
        let lineup = Lineup { start: self.start, targeting: self.targeting, ..Lineup::default() };
        let mut fight =
            Fight { name: "Sample fight".to_owned(), system: self.system.clone(), lineup, ..Fight::default() };
        let mut squads = self.squads.clone();
        squads.iter_mut().for_each(|squad| self.system.about().stop_asking(&mut squad.sheet));
        fight.start(&self.rules, &squads, &mut random)?;
        while fight.scene.outcome(&self.system).is_none()
            && fight.scene.round as usize <= MOST_ROUNDS
            && fight.log.cursor < most_entries
        {
            fight.play_turn(&mut random)?;
        }
        Ok(fight)
    }
}
