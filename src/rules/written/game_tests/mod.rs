//! Whole games as they run. `RULEBOOK_TRIALS=1000` makes each property run a thousand times as long.

mod compiled;
mod costs;
mod edges;
mod exact;
mod house_rules;
mod meaning;
mod ranges;
mod scene;
mod turns;
mod working;

use serde_json::{Value, json};

use super::tests::matchup;
use crate::Skirmish;
use crate::dice::{Die, Listener, Source, Umpire};
use crate::rulebook::tests::generate::{Writer, seeds};
use crate::rulebook::{Happening, Occasion, Working};
use crate::rules::moves::ON_ONESELF;
use crate::rules::{Line, Matchup, Names, Pair, Ruleset, Vitals};

/// Each system, with one of the numbers on its sheets.
const BASES: [(&str, &str); 3] = [("Xibalba", "Finesse"), ("D10", "Strength"), ("Golden Rule", "Attack")];

fn ruleset(text: &str) -> Ruleset {
    Ruleset::from_text(text).unwrap_or_else(|faults| {
        let line = faults[0].place.and_then(|place| text.lines().nth(place.line - 1));
        panic!("{}\n{}\nin\n{text}", faults[0], line.unwrap_or_default())
    })
}

fn duel(text: &str, hero: &Value, foe: &Value) -> Skirmish {
    Skirmish::with_rulebook(text, &json!({}), &json!([hero]), &json!([foe])).unwrap()
}

fn games(usual: u64) -> impl Iterator<Item = (u64, Ruleset)> {
    seeds(usual).map(|seed| (seed, ruleset(&Writer::game(seed, None))))
}

fn real_rulebooks(folder: &str) -> Vec<Ruleset> {
    let cases = std::fs::read_dir(format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths =
        cases.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|kind| kind == "txt"));
    paths.filter_map(|path| Ruleset::from_text(&std::fs::read_to_string(path).unwrap()).ok()).collect()
}

/// Gives some faces in turn, and keeps the working.
#[derive(Default)]
struct Table {
    faces: Vec<i32>,
    lines: Vec<Line>,
}

impl Source for Table {
    fn roll(&mut self, die: Die) -> i32 {
        assert!(!self.faces.is_empty(), "{} rolled a die too many", die.stage);
        self.faces.remove(0)
    }
}

impl Listener for Table {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, step: Box<dyn std::any::Any>) {
        let names = Names { attacker: "Ann", defender: "Bob" };
        self.lines.extend(step.downcast_ref::<Working>().map(|working| Line::of_working(working, Some(names))));
    }
}

impl Umpire for Table {}

/// What a move did.
#[derive(Debug)]
struct Made {
    damage: i64,
    vitals: [Vitals; 2],
    happenings: Vec<Happening>,
    lines: Vec<Line>,
}

impl Made {
    /// The first so many numbers of the user and of the target.
    fn state<const COUNT: usize>(&self) -> [[i32; COUNT]; 2] {
        self.vitals.map(|vitals| std::array::from_fn(|state| vitals.numbers[state]))
    }

    fn working(&self) -> Vec<String> {
        self.lines.iter().map(Line::text).collect()
    }
}

/// Makes the user's usual move with exactly these dice. With no target, it is on themselves.
fn make(text: &str, user: &Value, target: Option<&Value>, faces: &[i32]) -> Result<Made, String> {
    let Matchup { system, rules, mut attacker, defender, .. } = matchup(text, user, target.unwrap_or(user));
    attacker.action.set(ON_ONESELF, target.is_none().then_some(true));
    let attack = system.declare(&rules, [&attacker, &defender]).map_err(|refusal| refusal.to_string())?;
    let mut vitals = [attacker, defender].map(|fighter| system.about().vitals(&fighter.sheet));
    let mut occasion = Occasion::default();
    let mut table = Table { faces: faces.to_vec(), ..Table::default() };
    let blow =
        attack.run(true, &mut Pair::of(&mut vitals, &mut occasion), &mut table).map_err(|stop| stop.to_string())?;
    assert!(table.faces.is_empty(), "dice were left over");
    Ok(Made { damage: blow.damage, vitals, happenings: occasion.happenings, lines: table.lines })
}
