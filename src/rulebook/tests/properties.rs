//! `RULEBOOK_TRIALS=1000` makes each of these run a thousand times as long.

use crate::rulebook::NO_NUMBERS;
use std::collections::BTreeMap;

use super::super::{Glossary, Openings, Part, Solo, fault::LineStarts};
pub(super) use super::generate::seeds;
use super::generate::{Writer, mutated, one_of};
use super::*;
use crate::dice::Random;

pub(super) fn random_state(random: &mut Random) -> State {
    let mut state = [NO_NUMBERS; 2];
    for own in &mut state {
        own[..3].copy_from_slice(&[random.between(1, 7), random.between(0, 6), random.between(0, 4)]);
    }
    state
}

/// What anyone can see of an attack.
pub(super) type Seen = (bool, i64, u16, State);

/// The chance of each thing that can be seen of attacks that found `state`, or `None` if one of them stops.
pub(super) fn seen(endings: &[(Result<Progress, LineStop>, f64)], state: State) -> Option<BTreeMap<Seen, f64>> {
    let mut all = BTreeMap::new();
    for (ending, chance) in endings {
        let progress = ending.as_ref().ok()?;
        let mut after = state;
        Role::BOTH.into_iter().for_each(|role| progress.edits.apply_to(role, &mut after[role as usize]));
        *all.entry((progress.hit(), progress.damage(), progress.came_up, after)).or_default() += chance;
    }
    Some(all)
}

pub(super) fn agree(a: &Option<BTreeMap<Seen, f64>>, b: &Option<BTreeMap<Seen, f64>>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return a.is_none() && b.is_none() };
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && (a.1 / b.1 - 1.0).abs() < 1e-9)
}

#[test]
fn exact_odds_agree_with_walking_every_face() {
    let mut compared = 0;
    for seed in seeds(400) {
        let text = Writer::rulebook(seed);
        let book = read(&text);
        let state = random_state(&mut Random::seeded(seed));
        let setting = Setting::new(&book);
        let mut run = Run::new(&book, &setting, state, true);
        run.counts = seed % 2 == 0;
        let Some(brute) = odds(&run, 3_000, true) else { continue };
        let Some(exact) = odds(&run, 1_000_000, false) else { panic!("over budget:\n{text}") };
        assert!(agree(&seen(&exact, state), &seen(&brute, state)), "seed {seed}:\n{text}");
        compared += 1;
    }
    assert!(compared > seeds(400).end / 2, "only {compared} were small enough");
}

#[test]
fn sampled_play_agrees_with_the_exact_odds() {
    const SAMPLES: usize = 1_000;
    let mut compared = 0;
    for seed in seeds(60) {
        let text = Writer::rulebook(!seed);
        let mut random = Random::seeded(seed);
        let book = read(&text);
        let state = random_state(&mut random);
        let setting = Setting::new(&book);
        let run = Run::new(&book, &setting, state, true);
        let Some(exact) = odds(&run, 200_000, false).and_then(|exact| seen(&exact, state)) else { continue };
        let mut sample = || {
            let mut run = run.clone();
            (run.attack(&mut WholeSystemHost(&mut random)).map(|()| run.progress), 1.0 / SAMPLES as f64)
        };
        let sampled = seen(&(0..SAMPLES).map(|_| sample()).collect::<Vec<_>>(), state).unwrap();
        assert!(sampled.keys().all(|ending| exact.contains_key(ending)), "seed {seed}:\n{text}");
        for (ending, chance) in exact {
            let allowed = 6.0 * (chance * (1.0 - chance).abs() / SAMPLES as f64).sqrt() + 5.0 / SAMPLES as f64;
            assert!((sampled.get(&ending).unwrap_or(&0.0) - chance).abs() <= allowed, "seed {seed}:\n{text}");
        }
        compared += 1;
    }
    assert!(compared > seeds(60).end / 2, "only {compared} had odds");
}

#[test]
fn the_outcomes_from_one_state_serve_every_state_of_its_opening() {
    let mut reused = 0;
    for seed in seeds(150) {
        let text = Writer::rulebook(seed << 20);
        let mut random = Random::seeded(seed);
        let book = read(&text);
        let setting = Setting::new(&book);
        let mut tables = BTreeMap::new();
        let openings = Openings::new(&book, &setting);
        for _ in 0..12 {
            let state = random_state(&mut random);
            let Some(own) = odds(&Run::new(&book, &setting, state, true), 10_000, false) else { continue };
            let opening = openings.number(state.each_ref(), true).unwrap();
            reused += u64::from(tables.contains_key(&opening));
            let table = tables.entry(opening).or_insert_with(|| own.clone());
            assert!(agree(&seen(table, state), &seen(&own, state)), "seed {seed}:\n{text}");
        }
    }
    assert!(reused > seeds(150).end * 3, "only {reused} tables were used again");
}

#[test]
fn mutated_text_never_panics_and_every_fault_points_inside_it() {
    let folders =
        ["rulebook-cases", "move-cases"].map(|folder| format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR")));
    let cases = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let paths =
        cases.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|kind| kind == "txt"));
    let mut originals: Vec<String> = paths.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    originals.sort();
    originals.push(
        "Based on: Old Way\nSheet:\nStrength = Guard\nAttack:\nHit = book\nPower = book + Parried\nAfter:\nX = Hit"
            .into(),
    );
    let mut played = 0;
    for seed in seeds(4_000) {
        let random = &mut Random::seeded(seed);
        let original = match seed % 6 {
            0 => Writer::rulebook(seed),
            1 => Writer::game(seed, None),
            _ => one_of(random, &originals).clone(),
        };
        let text = mutated(&original, random);
        let survived = std::panic::catch_unwind(|| match Rulebook::read(&text, &bases()) {
            Ok(book) => exercise(&book, seed),
            Err(faults) => {
                check_places(&text, &faults);
                Glossary::in_sight(&text, &bases(), text.len() / 2);
            }
        });
        assert!(survived.is_ok(), "seed {seed}:\n{text}");
        played += u64::from(Rulebook::read(&text, &bases()).is_ok());
    }
    assert!(played > seeds(4_000).end / 50, "only {played} mutations had no fault");
}

fn check_places(text: &str, faults: &[super::super::Fault]) {
    let lines = LineStarts::of(text).spans(text.len()).collect::<Vec<_>>();
    assert!(!faults.is_empty());
    for fault in faults {
        assert!(fault.message.ends_with(['.', '?']), "{fault}");
        if let Some(place) = fault.place {
            let line = lines[place.line - 1];
            assert!(
                text.get(place.span.start..place.span.end).is_some()
                    && (line.start..=line.end).contains(&place.span.start)
            );
        }
        assert!(fault.mend.as_ref().is_none_or(|mend| text.get(mend.span.start..mend.span.end).is_some()));
    }
}

/// Runs every section with working, and each rule's odds. A stop is as good an end as any.
fn exercise(book: &Rulebook, seed: u64) {
    struct Watched(Random);
    impl Source for Watched {
        fn roll(&mut self, die: Die) -> i32 {
            self.0.between(die.low, die.high)
        }
    }
    impl Umpire for Watched {}
    impl Listener for Watched {
        fn listens(&self) -> bool {
            true
        }
    }
    let setting = Setting::new(book);
    let mut watched = Watched(Random::seeded(seed));
    let run = Run::new(book, &setting, fresh(book, &setting), true);
    let host = &mut WholeSystemHost(&mut watched);
    for field in book.sheet_in_order() {
        run.clone().derived(*field).ok();
    }
    run.clone().reasons(Part::UseAllowed);
    let conditions = (0..book.conditions.len() as u8).map(Solo::Condition);
    for section in [Solo::Order, Solo::Round, Solo::Dying, Solo::Turn, Solo::TurnEnd, Solo::Down, Solo::Dead]
        .into_iter()
        .chain(conditions)
    {
        run.clone().play(Part::Solo(section), host).ok();
    }
    run.clone().play(Part::Use, host).ok();
    for rule in 0..book.rules.len() {
        let mut setting = setting.clone();
        setting.rule = rule;
        let run = Run::new(book, &setting, fresh(book, &setting), true);
        run.clone().reasons(Part::Allowed);
        run.clone().attack(host).ok();
        Openings::new(book, &setting);
        if book.base.is_none() {
            odds(&run, 5_000, false);
        }
    }
}
