mod best_attack;
mod best_move;
mod figures;
mod move_reports;
mod solved;
mod tactics;

use std::cell::{Cell, RefCell};
use std::task::{Context, Poll, Waker};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::analysis::{Analyst, Batch, Battle, MoveEffects, Query, Rollouts, RunResults, Scenario, Tally};
use crate::dice::Random;
use crate::fight::tests::squad;
use crate::fight::{BySide, Fight, Lineup, Side, Start, Targeting};
use crate::rules::{Matchup, Ruleset};
use crate::schema::{Switches, json};

const SAGA: &str = include_str!("../../../../tests/move-cases/saga.txt");
/// A swing is harder to land than a jab and does more.
const BOXING: &str = "Sheet:\nMax HP = 3\nAction:\nBlow = Jab | Swing | Flail\nAttack:
Hit = d6 > (if Blow is Jab then 2 else if Blow is Swing then 3 else 5)\nDamage = if Blow is Swing then 3 else 1";
/// A heave does more, but whoever has no wind left cannot guard.
const WRESTLING: &str = "Sheet:\nMax HP = 12\nPools:\nWind = 4\nAction:\nHeave = no\nAttack:
if Heave then attacker's Wind -= 4\nHit = defender's Wind = 0 or d6 > 4\nDamage = if Heave then 3 else 2";
/// Footing only ever helps, and is the GM's to grant.
const FOOTING: &str = "Sheet:\nMax HP = 6\nAction:\nFooting = Even | Better, granted\nAttack:
Damage = d4 + (if Footing is Better then 2 else 0)";

/// One analyst in place of so many workers.
struct Analysts {
    analyst: RefCell<Analyst>,
    count: usize,
    fights: Cell<usize>,
}

impl Analysts {
    fn ask<T: DeserializeOwned>(&self, query: Query<T>) -> Result<T, String> {
        let task = json::decode(json::encode(&query.task))?;
        let answer = self.analyst.borrow_mut().answer(&task).map_err(|refusal| refusal.to_string())?;
        json::decode(serde_json::from_str(&answer).unwrap())
    }

    fn new(count: usize) -> Self {
        Analysts { analyst: RefCell::default(), count, fights: Cell::new(0) }
    }
}

impl Workers for Analysts {
    fn count(&self) -> usize {
        self.count
    }

    async fn ranking(&self, matchup: Matchup) -> Result<Ranking, String> {
        self.ask(Query::ranking(matchup))
    }

    async fn open_moves(&self, question: TurnQuestion) -> Result<OpenMoves, String> {
        self.ask(Query::open_moves(question))
    }

    async fn move_effects(&self, battle: Battle, seed: u32, runs: u32) -> Result<Vec<MoveEffects>, String> {
        self.ask(Query::move_effects(battle, seed, runs))
    }

    async fn roll_out(&self, tasks: &[Rollouts]) -> Vec<Result<Vec<RunResults>, String>> {
        self.fights
            .update(|fights| fights + tasks.iter().map(|task| task.runs.len() * task.first_moves.len()).sum::<usize>());
        tasks.iter().map(|task| self.ask(Query::rollouts(task.clone()))).collect()
    }
}

fn finished<T>(work: impl Future<Output = T>) -> T {
    match std::pin::pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => panic!("nothing here waits"),
    }
}

fn scenario(rulebook: &str, sheets: &[Value]) -> Scenario {
    under(Ruleset::from_text(rulebook).unwrap(), sheets)
}

fn under(system: Ruleset, sheets: &[Value]) -> Scenario {
    let squads = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    let targeting = BySide::both(Targeting::First);
    Scenario { system, rules: Switches::default(), squads, start: Start::Heroes, targeting, rested: false }
}

fn pair(rulebook: &str, foe: &Value) -> Scenario {
    scenario(rulebook, &[json!({"name": "Hero", "player": true}), foe.clone()])
}

fn moves(names: &[&str]) -> Value {
    names.iter().map(|name| json!({"name": name})).collect()
}

fn first_matchup(scenario: &Scenario) -> Matchup {
    scenario.matchup(&scenario.squads[0], &scenario.squads[1])
}

fn started(scenario: &Scenario) -> Fight {
    let lineup = Lineup { start: scenario.start, targeting: scenario.targeting, ..Lineup::default() };
    let mut fight = Fight { system: scenario.system.clone(), lineup, ..Fight::default() };
    fight.start(&scenario.rules, &scenario.squads, &mut Random::seeded(1)).unwrap();
    fight
}

fn forecast(battle: Battle, runs: u32) -> Tally {
    Analyst::default().simulate(&Batch::whole(battle, 7, runs)).unwrap()
}

fn searched(usual: &Scenario, side: Side) -> Tactics {
    finished(best_play(usual, side, 1, &Analysts::new(2), &|_| {})).unwrap()
}

/// The fight that the benchmark times.
fn saga() -> Scenario {
    let hero = |sheet: Value| Value::from(crate::schema::Record::from(&sheet).with("player", true));
    let wolf = json!({"name": "Frost wolf", "max_hp": 60, "strength": 12, "speed": 13, "max_mp": 0, "element": "ice", "weapons": moves(&["Slash"])});
    let sheets = [
        hero(
            json!({"name": "Knight", "max_hp": 95, "strength": 13, "vigor": 11, "mind": 7, "speed": 9, "max_mp": 14, "worn": ["sword", "mail"], "weapons": [{"name": "War cry"}, {"name": "Slash"}, {"name": "Cleave", "power": 9}]}),
        ),
        hero(
            json!({"name": "Mage", "max_hp": 58, "strength": 6, "vigor": 8, "mind": 14, "speed": 11, "max_mp": 34, "worn": ["staff", "robe"], "weapons": [{"name": "Lullaby"}, {"name": "Flame"}, {"name": "Blizzard", "power": 12}, {"name": "Bonk"}]}),
        ),
        hero(
            json!({"name": "Priest", "max_hp": 66, "strength": 8, "vigor": 9, "mind": 12, "speed": 8, "max_mp": 40, "element": "holy", "worn": ["staff"], "weapons": moves(&["Raise", "Cure", "Smite", "Bonk"])}),
        ),
        hero(
            json!({"name": "Thief", "max_hp": 72, "strength": 11, "vigor": 9, "mind": 9, "speed": 15, "max_mp": 8, "worn": ["dagger"], "weapons": [{"name": "Potion"}, {"name": "Venom"}, {"name": "Slash", "power": 11}]}),
        ),
        json!({"name": "Lich", "max_hp": 420, "strength": 19, "vigor": 13, "mind": 15, "speed": 12, "max_mp": 40, "element": "dark", "weapons": moves(&["Dark wave", "Slash"])}),
        wolf,
        json!({"name": "Ember toad", "max_hp": 50, "speed": 6, "max_mp": 10, "element": "fire", "weapons": moves(&["Venom", "Flame", "Bonk"])}),
    ];
    let mut saga = scenario(SAGA, &sheets);
    saga.squads[5].pick.count = 2;
    saga.targeting.foes = Targeting::Random;
    saga
}
