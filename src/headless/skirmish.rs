//! Whole fights in which everyone plays automatically.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, Value, json};

use crate::analysis::{Analyst, Batch, Scenario, Tally, play_once};
use crate::combat::{BySide, Combat, Outcome, Side, Start, Targeting};
use crate::dice::Random;
use crate::fight::{Fight, Lineup, Pick, Squad};
use crate::rulebook::key_of;
use crate::rules::{Ruleset, SystemId};
use crate::schema::{Field, Sheet, Switches, check, json};

/// Two sides under one table's rules. Fighters are numbered from 0, the heroes first.
#[derive(Clone, Debug)]
pub struct Skirmish(Scenario);

/// How one fight went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fought {
    /// Each move and reply, as its user, its name and its targets.
    pub moves: Vec<(usize, String, Vec<usize>)>,
    /// `heroes` or `foes`, if either has won.
    pub winner: Option<&'static str>,
    /// How many rounds began.
    pub rounds: u32,
    /// Each one's `state`, their `conditions` by key with the count left, and the `uses_left` of each of their moves.
    pub fighters: Vec<Value>,
}

/// How many fights of at most 200 rounds went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    pub runs: u32,
    /// The share that the heroes won.
    pub heroes: f64,
    /// The mean number of rounds that began.
    pub rounds: f64,
    /// For each fighter, each move's name and how often they made it in a fight.
    pub moves: Vec<Vec<(String, f64)>>,
}

impl Skirmish {
    /// Each side is an array of sheets. Both aim at the first enemy in the order of turns. Initiative settles that order
    /// where the rules have it, and otherwise the heroes go first.
    pub fn new(system: &str, rules: &Value, heroes: &Value, foes: &Value) -> Result<Self, String> {
        Skirmish::under(SystemId::from_key(system)?.into(), rules, [heroes, foes])
    }

    /// As `new`, under the text of a rulebook or a house rule. The error for a faulty one is its first fault.
    pub fn with_rulebook(text: &str, rules: &Value, heroes: &Value, foes: &Value) -> Result<Self, String> {
        Skirmish::under(Ruleset::from_text(text).map_err(|faults| faults[0].to_string())?, rules, [heroes, foes])
    }

    fn under(system: Ruleset, rules: &Value, sides: [&Value; 2]) -> Result<Self, String> {
        let about = system.about().clone();
        let rules = Switches::from(rules);
        check(&about.switches, &rules)?;
        let mut squads = Vec::new();
        for (side, sheets) in Side::BOTH.into_iter().zip(sides) {
            for sheet in sheets.as_array().ok_or_else(|| format!("The {} must be an array of sheets.", side.name()))? {
                let sheet = Sheet::from(sheet);
                about.check_sheet(&sheet)?;
                let pick = Pick { source: squads.len().to_string().into(), side, count: 1, hidden: false };
                squads.push(Squad { pick, sheet });
            }
        }
        let start = Start::offered(&about).next().unwrap_or_default();
        let scenario =
            Scenario { system, rules, squads, start, targeting: BySide::both(Targeting::First), rested: false };
        scenario.check().map_err(|fault| fault.to_string())?;
        Ok(Skirmish(scenario))
    }

    /// Has each side aim at the `first`, the `weakest`, a `random` one, or its `last` target.
    pub fn aiming(mut self, heroes: &str, foes: &str) -> Result<Self, String> {
        let read = |rule: &str| json::decode(rule.into()).map_err(|_| format!("Nobody can aim at “{rule:.40}”."));
        self.0.targeting = BySide { heroes: read(heroes)?, foes: read(foes)? };
        Ok(self)
    }

    /// Plays at most so many rounds as a forecast does. Each die is its lowest face, its highest and the one that it shows,
    /// and the rules must ask for exactly these.
    pub fn simulate(&self, rounds: u32, dice: &[[i32; 3]]) -> Result<Fought, String> {
        with_dice(dice, |random| {
            let (combat, moves) = play_once(&self.0.battle(), rounds, random).map_err(|stop| stop.to_string())?;
            Ok(Fought::of(&combat, moves))
        })
    }

    /// As `simulate`, by the tracker that a table plays with.
    pub fn track(&self, rounds: u32, dice: &[[i32; 3]]) -> Result<Fought, String> {
        let Scenario { system, rules, squads, start, targeting, .. } = &self.0;
        with_dice(dice, |mut random| {
            let lineup = Lineup { start: *start, targeting: *targeting, ..Lineup::default() };
            let mut fight = Fight { system: system.clone(), lineup, last_round: Some(rounds), ..Fight::default() };
            fight.start(rules, squads, &mut random).map_err(|fault| fault.to_string())?;
            while fight.is_going() {
                fight.play_turn(&mut random).map_err(|fault| fault.to_string())?;
            }
            if fight.pending.is_some() {
                return Err("A move waits for someone's choice, and there is nobody to ask.".to_owned());
            }
            let moves = fight.log.done().iter().flat_map(|entry| entry.moves());
            let moves =
                moves.map(|(user, name, targets)| (user.0, name.to_owned(), targets.iter().map(|id| id.0).collect()));
            Ok(Fought::of(&fight.scene.combat(system, None), moves.collect()))
        })
    }

    /// One seed always gives one result.
    pub fn forecast(&self, runs: u32, seed: u32) -> Result<Forecast, String> {
        let mut analyst = Analyst::default();
        let mut tally = Tally::default();
        while tally.runs < runs {
            let batch =
                Batch { battle: self.0.battle(), seed, planned_runs: runs, runs: tally.runs..runs, most_ms: None };
            tally.merge(&analyst.simulate(&batch).map_err(|refusal| refusal.to_string())?);
        }
        let per_run = |moves: &Vec<(String, u64)>| {
            moves.iter().map(|(name, count)| (name.clone(), tally.per_run(*count))).collect()
        };
        Ok(Forecast {
            runs: tally.runs,
            heroes: tally.win_rate(),
            rounds: tally.per_run(tally.rounds),
            moves: tally.moves.iter().map(per_run).collect(),
        })
    }
}

impl Fought {
    fn of(combat: &Combat, moves: Vec<(usize, String, Vec<usize>)>) -> Self {
        let Combat { roster, position, .. } = combat;
        let fighter = |who: usize| {
            let fighter = &position.fighters[who];
            let keyed = |(field, number): (&Field, i32)| (field.key.clone(), number.into());
            let state: Map<_, _> = roster.system.about().numbers().zip(fighter.vitals.numbers).map(keyed).collect();
            let borne = position.conditions[who].iter().map(|borne| roster.stored(*borne, who));
            let conditions: Map<_, _> = borne.map(|borne| (key_of(borne.name()), borne.turns.into())).collect();
            let character = roster.character(fighter.kind);
            let listed = character
                .moves
                .iter()
                .filter(|made| character.listed_at(made.place).is_some_and(|made| made.pick >= 0));
            let uses_left: Vec<_> =
                listed.map(|made| made.uses.map(|_| position.uses_left[fighter.first_use + made.place])).collect();
            json!({"state": state, "conditions": conditions, "uses_left": uses_left})
        };
        Fought {
            moves,
            winner: if let Some(Outcome::Won(side)) = position.outcome() { Some(side.name()) } else { None },
            rounds: position.round,
            fighters: (0..position.fighters.len()).map(fighter).collect(),
        }
    }
}

/// The given dice, as far as the rules have asked for them.
#[derive(Default)]
struct Throws {
    asked: usize,
    mismatch: Option<String>,
}

fn with_dice(dice: &[[i32; 3]], play: impl FnOnce(Random) -> Result<Fought, String>) -> Result<Fought, String> {
    let throws = Arc::new(Mutex::new(Throws::default()));
    let given = dice.to_vec();
    let shared = throws.clone();
    let fought = play(Random::loaded(Arc::new(move |low, high| {
        let mut throws = shared.lock().unwrap_or_else(PoisonError::into_inner);
        throws.asked += 1;
        let asked = throws.asked;
        match given.get(asked - 1) {
            Some(&[lowest, highest, face]) if [lowest, highest] == [low, high] && (low..=high).contains(&face) => face,
            other => {
                throws
                    .mismatch
                    .get_or_insert_with(|| format!("Die {asked} is from {low} to {high}, and was given as {other:?}."));
                low
            }
        }
    })));
    let Throws { asked, mismatch } = std::mem::take(&mut *throws.lock().unwrap_or_else(PoisonError::into_inner));
    match mismatch {
        Some(mismatch) => Err(mismatch),
        None if fought.is_ok() && asked < dice.len() => {
            Err(format!("The rules asked for {asked} of the {} dice.", dice.len()))
        }
        None => fought,
    }
}
