//! Holds compiled rules to the same rules played line by line, on identical dice.

use super::tests::ruleset;
use crate::dice::{AnyUmpire, Random, Umpire};
use crate::rulebook::tests::generate::Writer;
use crate::rules::tests::any_record;
use crate::rules::{Combatant, Initiative, Pair, Rolled, Ruleset, System, Vitals, declare, run_attack, with_system};
use crate::schema::{Sheet, Switches};

/// A turn, an initiative and an attack on two targets, as all that can be seen of them.
fn played<S: System>(system: &S, rules: &Switches, parties: [&Combatant; 2], umpire: &mut impl Umpire) -> Vec<String> {
    let mut vitals: [Vitals; 2] = parties.map(|party| system.about().vitals(&party.sheet));
    let stats = system.stats(rules, parties[0]);
    let against_halves =
        |initiative: Initiative| (-40..40).map(|half| initiative.cmp(&Initiative::new(half, 2)) as i32).sum::<i32>();
    let mut seen = vec![format!("{:?}", system.initiative(&stats, &vitals[0], umpire).map(against_halves))];
    let acts = system.start_turn(&stats, &mut vitals[0], umpire);
    seen.push(format!("{:?}", acts.as_ref().map(|acts| (acts, vitals))));
    let (Ok(_), Ok(attack)) = (acts, declare(system, rules, parties)) else { return seen };
    for first_target in [true, false, true] {
        let blow =
            run_attack(system, &attack, first_target, &mut Pair::of(&mut vitals), &mut Rolled::default(), umpire);
        match blow {
            Ok(blow) => seen.push(format!("{:?}", (blow.map(|blow| (blow.hit, blow.damage, blow.specials)), vitals))),
            Err(stop) => return [seen, vec![format!("{stop:?}")]].concat(),
        }
    }
    seen
}

fn assert_alike(system: &Ruleset, seed: u64) {
    let (about, random) = (system.about(), &mut Random::seeded(seed));
    let is_extreme = seed.is_multiple_of(5);
    let parties = [(); 2].map(|()| Combatant::new(Sheet(any_record(&about.fields(), is_extreme, random))));
    let rules = any_record(&about.switches.iter().collect::<Vec<_>>(), is_extreme, random).into();
    let [compiled_dice, other_dice] = &mut [seed; 2].map(Random::seeded);
    let (compiled, by_lines) = with_system!(system, system => (
        played(system, &rules, parties.each_ref(), compiled_dice),
        played(system, &rules, parties.each_ref(), &mut AnyUmpire(other_dice)),
    ))
    .unwrap();
    assert_eq!(compiled, by_lines, "seed {seed}:\n{}", system.text().unwrap());
}

#[test]
fn generated_rulebooks_do_the_same_compiled() {
    let trials = std::env::var("RULEBOOK_TRIALS").map_or(1, |times| times.parse().unwrap());
    for seed in 0..1_500 * trials {
        let system = ruleset(&Writer::rulebook(seed));
        (0..3).for_each(|sheets| assert_alike(&system, seed * 3 + sheets));
    }
}

#[test]
fn real_rulebooks_and_house_rules_do_the_same_compiled() {
    let cases = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rulebook-cases")).unwrap();
    let texts = cases.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok());
    let systems: Vec<Ruleset> = texts.filter_map(|text| Ruleset::from_text(&text).ok()).collect();
    assert!(systems.len() > 8);
    for system in systems.iter().chain([&crate::rules::tests::perilous()]) {
        (0..150).for_each(|seed| assert_alike(system, seed));
    }
}
