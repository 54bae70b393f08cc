mod faults;
pub(crate) mod games;
pub(crate) mod generate;
mod granted;
mod meaning;
mod mends;
mod properties;
mod spellings;
mod working;

use crate::rulebook::NO_NUMBERS;
use std::any::Any;
use std::collections::VecDeque;

use super::run::Progress;
use super::{Base, BaseNumber, BaseState, BaseStep, Holder, Readable, Rulebook, Run, Setting, State, WholeSystemHost};
use super::{LineStop, Working};
use crate::dice::{Die, Listener, Mark, OverBudget, Paths, Role, Source, Umpire};

const FIELDS: &str = "Sheet:\nMax HP = 20\nMight = 2\nKin = Elf | Orc\nWeapon:\nBlade = d8\nBane = Orc | Troll\n\
                      Action:\nStance = Calm | Wild\nSwitches:\nGritty = no\nPools:\nMana = 6\nCounters:\nPoison\n";
/// The line on which the `Attack:` of `with_fields` starts.
const FIRST_LINE: usize = 17;

fn with_fields(attack: &str) -> String {
    format!("{FIELDS}Attack:\n{attack}")
}

/// A small system for house rules to be based on.
fn bases() -> Vec<Base> {
    let number = |label: &str, key: &str, is_maximum| BaseNumber {
        label: label.into(),
        key: key.into(),
        min: 0,
        max: 99,
        floor: 0,
        is_maximum,
    };
    vec![Base {
        name: "Old Way".into(),
        key: "old-way".into(),
        numbers: vec![
            number("Max HP", "max_hp", true),
            number("Strength", "str", false),
            number("Guard %", "guard", false),
        ],
        state: vec![BaseState { label: "Streak".into(), key: "streak".into(), maximum: None }],
        taken: vec![(Holder::Weapon, "kind".into())],
        weapon: Vec::new(),
        boosts_numbers: true,
        steps: &[
            BaseStep { name: "Hit", is_test: true },
            BaseStep { name: "Power", is_test: false },
            BaseStep { name: "Damage", is_test: false },
        ],
        readable: &[Readable { name: "Parried", is_test: true, from_step: Some(1) }],
    }]
}

fn read(text: &str) -> Rulebook {
    Rulebook::read(text, &bases()).unwrap_or_else(|faults| panic!("{}\nin\n{text}", faults[0]))
}

/// Both fighters with every pool full.
fn fresh(book: &Rulebook, setting: &Setting) -> State {
    let mut state = [NO_NUMBERS; 2];
    for role in Role::BOTH {
        for (place, field) in book.state.iter().enumerate() {
            state[role as usize][place] =
                field.maximum.map_or(0, |maximum| setting.numbers[maximum][role as usize].floor() as i32);
        }
    }
    state
}

/// Gives these faces in turn and then the lowest, and keeps all that it is told.
#[derive(Default)]
struct Typed {
    faces: VecDeque<i32>,
    rolled: Vec<(Role, String, Vec<Mark>)>,
    working: Vec<String>,
}

impl Source for Typed {
    fn roll(&mut self, die: Die) -> i32 {
        self.rolled.push((die.owner, die.stage.to_owned(), Vec::new()));
        self.faces.pop_front().unwrap_or(die.low)
    }

    fn mark(&mut self, back: usize, mark: Mark) {
        self.rolled.iter_mut().nth_back(back).unwrap().2.push(mark);
    }
}

impl Umpire for Typed {}

impl Listener for Typed {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, step: Box<dyn Any>) {
        let working: Box<Working> = step.downcast().unwrap();
        self.working.push(format!("{}: {}", working.result, working.working));
    }
}

fn play(attack: &str, faces: &[i32]) -> (Result<(Progress, State), LineStop>, Typed) {
    let book = read(&with_fields(attack));
    let setting = Setting::new(&book);
    let mut typed = Typed { faces: faces.iter().copied().collect(), ..Typed::default() };
    let mut run = Run::new(&book, &setting, fresh(&book, &setting), true);
    let played = run.attack(&mut WholeSystemHost(&mut typed)).map(|()| (run.progress.clone(), run.state()));
    assert!(typed.faces.is_empty(), "{attack} left dice over");
    (played, typed)
}

/// Walks every face of every die, as the language's own odds must not.
pub(crate) struct EveryFace<'a>(pub &'a mut Paths);

impl Source for EveryFace<'_> {
    fn roll(&mut self, die: Die) -> i32 {
        Source::roll(self.0, die)
    }
}

impl Listener for EveryFace<'_> {}
impl Umpire for EveryFace<'_> {}

/// Every way that an attack can end, or `None` past the budget.
fn odds(run: &Run, budget: u64, by_brute_force: bool) -> Option<Vec<(Result<Progress, LineStop>, f64)>> {
    let attack = |paths: &mut Paths| {
        let mut run = run.clone();
        let ran = if by_brute_force {
            run.attack(&mut WholeSystemHost(&mut EveryFace(paths)))
        } else {
            run.attack(&mut WholeSystemHost(paths))
        };
        Ok::<_, OverBudget>(ran.map(|()| run.progress))
    };
    let mut merged = indexmap::IndexMap::<_, f64>::new();
    Paths::with_budget(budget).each(attack, |ending, chance| *merged.entry(ending).or_default() += chance).ok()?;
    Some(merged.into_iter().collect())
}
