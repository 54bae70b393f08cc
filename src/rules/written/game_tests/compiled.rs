//! Holds compiled rules to the same rules played line by line, on identical dice.

use super::scene::Scene;
use super::{BASES, games, real_rulebooks, ruleset, seeds};
use crate::dice::{AnyUmpire, Random, Umpire};
use crate::rulebook::Solo;
use crate::rulebook::tests::generate::Writer;
use crate::rules::system::{AttackRules, SheetRules};
use crate::rules::written::Written;
use crate::rules::{Combatant, Fraction, Pair, RolledBlows, Ruleset, Stop, System, run_attack, with_system};
use crate::schema::Sheet;

const SECTIONS: [Solo; 8] =
    [Solo::Order, Solo::Round, Solo::Dying, Solo::Turn, Solo::TurnEnd, Solo::Down, Solo::Dead, Solo::AttacksPerTurn];

fn sections(system: &impl SheetRules) -> impl Iterator<Item = Solo> {
    SECTIONS.into_iter().chain((0..system.about().game.conditions.len() as u8).map(Solo::Condition))
}

impl Scene {
    /// Runs each section about one fighter, and notes all that can be seen of it. A stop changes nothing.
    fn play_sections<S: System>(
        &mut self,
        system: &S,
        umpire: &mut impl Umpire,
        seen: &mut Vec<String>,
    ) -> Result<(), Stop> {
        let of_fighter = system.sections(&self.rules, &self.fighters[0]).unwrap();

        let mut occasion = self.occasion(system, 0)?;
        for section in sections(system) {
            let mut vitals = self.vitals[0];
            let result = of_fighter.run(section, &mut vitals, &mut occasion, umpire);
            let happenings = std::mem::take(&mut occasion.happenings);
            let Ok(result) = result else {
                seen.push(format!("{section:?}: {result:?}"));
                continue;
            };
            let against_sixths: i32 = (-120..120).map(|sixths| result.cmp(&Fraction::new(sixths, 6)) as i32).sum();
            seen.push(format!("{section:?}: {:?}", (against_sixths, result.floor(), vitals, happenings)));
            if let Some(guards) = of_fighter.guards(section).filter(|_| matches!(section, Solo::Down | Solo::Dead)) {
                assert_eq!(
                    guards.answer(|guard| guard.holds(&vitals.numbers, &vitals.numbers)),
                    result.is_yes(),
                    "{section:?}"
                );
            }
            self.vitals[0] = vitals;
        }
        Ok(())
    }

    /// Makes the move on some targets, of whom the user may be one.
    pub(super) fn play_move<S: System>(
        &mut self,
        system: &S,
        targets: &[usize],
        umpire: &mut impl Umpire,
        seen: &mut Vec<String>,
    ) -> Result<(), Stop> {
        let mut occasion = self.occasion(system, 0)?;
        for (nth, &target) in targets.iter().enumerate() {
            let Ok(attack) = self.declare(system, target) else { return Ok(()) };
            let mut vitals = [self.vitals[0], self.vitals[target]];
            occasion.places = [0, target];
            let pair = &mut Pair::of(&mut vitals, &mut occasion);
            if let Some(guard) = system.guard(&attack) {
                assert_eq!(
                    Ok(guard.holds(&pair.attacker.numbers, &pair.defender.numbers)),
                    system.allows(&attack, pair)
                );
            }
            let blow = run_attack(system, &attack, nth == 0, pair, &mut RolledBlows::default(), umpire)?;
            seen.push(format!("on {target}: {:?}", (blow, vitals, std::mem::take(&mut occasion.happenings))));
            self.vitals[target] = vitals[1];
            self.vitals[0] = vitals[0];
        }
        Ok(())
    }

    fn played<S: System>(mut self, system: &S, umpire: &mut impl Umpire) -> Vec<String> {
        let mut seen = Vec::new();
        let ended = self.play_sections(system, umpire, &mut seen);
        seen.push(format!("{ended:?}"));
        for targets in [&[1, 2][..], &[0, 1], &[1]] {
            let mut after = self.clone();
            match after.play_move(system, targets, umpire, &mut seen) {
                Ok(()) => self = after,
                // A base goes on rolling after a stop, for as long as its hooks have it.
                Err(stop) => return [seen, vec![stop.to_string()]].concat(),
            }
        }
        seen
    }
}

/// Gives how many times a rule ran to its end on a target.
fn assert_alike(system: &Ruleset, seed: u64) -> u64 {
    let scene = Scene::new(system, seed, !seed.is_multiple_of(2));
    let [compiled_dice, other_dice] = &mut [seed; 2].map(Random::seeded);
    let (compiled, by_lines) = with_system!(system, system => (
        scene.clone().played(system, compiled_dice),
        scene.played(system, &mut AnyUmpire(other_dice)),
    ))
    .unwrap();
    let differing = compiled.iter().zip(&by_lines).find(|(compiled, by_lines)| compiled != by_lines);
    assert_eq!(differing, None, "seed {seed}:\n{}", system.text().unwrap());
    assert_eq!(compiled.len(), by_lines.len(), "seed {seed}:\n{}", system.text().unwrap());
    compiled.iter().filter(|seen| seen.starts_with("on ")).count() as u64
}

/// Each has five targets, of which a stop or a refusal leaves out the rest.
fn on_four_scenes(system: &Ruleset, seed: u64) -> u64 {
    (0..4).map(|scene| assert_alike(system, seed * 4 + scene)).sum()
}

#[test]
fn generated_attacks_do_the_same_compiled() {
    for seed in seeds(500) {
        let system = ruleset(&Writer::rulebook(seed));
        for sheets in 0..3 {
            assert_alike(&system, seed * 3 + sheets);
        }
    }
}

#[test]
fn generated_games_do_the_same_compiled() {
    let made: u64 = games(200).map(|(seed, system)| on_four_scenes(&system, seed)).sum();
    assert!(made > seeds(200).end * 12, "only {made} moves were made");
}

#[test]
fn generated_house_rules_do_the_same_compiled() {
    let house_rule = |seed: u64| ruleset(&Writer::game(seed, Some(BASES[seed as usize % BASES.len()])));
    let made: u64 = seeds(75).map(|seed| on_four_scenes(&house_rule(seed), seed)).sum();
    assert!(made > seeds(75).end * 8, "only {made} moves were made");
}

#[test]
fn real_rulebooks_and_house_rules_do_the_same_compiled() {
    let systems = [real_rulebooks("rulebook-cases"), real_rulebooks("move-cases")].concat();
    assert!(systems.len() > 13);
    for system in systems.iter().chain([&crate::rules::tests::perilous()]) {
        let made: u64 = (0..60).map(|seed| assert_alike(system, seed)).sum();
        assert!(made > 60, "{}: only {made} moves were made", system.about().name);
    }
}

#[test]
fn a_rules_allowed_is_the_same_compiled() {
    for (seed, ruleset) in games(200) {
        let system = ruleset.get::<Written>().unwrap();
        let scene = Scene::new(&ruleset, seed, true);
        let target = seed as usize % 3;
        let (Ok(attack), Ok(mut occasion)) = (scene.declare(system, target), scene.occasion(system, target)) else {
            continue;
        };
        let mut vitals = [scene.vitals[0], scene.vitals[target]];
        let pair = &mut Pair::of(&mut vitals, &mut occasion);
        assert_eq!(
            system.allows(&attack, pair),
            attack.allows_by_lines(pair, &|_, _| {}),
            "seed {seed}:\n{}",
            ruleset.text().unwrap()
        );
    }
}

#[test]
fn nearly_every_generated_move_compiles() {
    let compiles = |(seed, ruleset): (u64, Ruleset)| {
        let attack = Scene::new(&ruleset, seed, false).declare(ruleset.get::<Written>().unwrap(), 1);
        u64::from(attack.unwrap().program(true).is_some())
    };
    let compiled: u64 = games(100).map(compiles).sum();
    assert!(compiled * 100 >= seeds(100).end * 95, "only {compiled} compiled");
}

#[test]
fn every_section_and_every_move_of_the_five_games_compiles() {
    for ruleset in real_rulebooks("move-cases") {
        let system = ruleset.get::<Written>().unwrap();
        let list = system.about().move_list();
        let moves: Vec<_> = list.rows.iter().map(|row| serde_json::json!({"name": row.values.name()})).collect();
        let fighter = Combatant::new(Sheet::from(&serde_json::json!({"weapons": moves})));
        let stats = system.stats(&Default::default(), &fighter);
        for section in sections(system) {
            assert!(stats.program(section).0.is_some(), "{}: {section:?}", system.about().name);
        }
        for made in system.about().moves(&fighter.sheet) {
            let user = Combatant { action: fighter.action.clone().with("weapon", made.pick), ..fighter.clone() };
            let attack = crate::rules::declare(system, &Default::default(), [&user, &fighter]).unwrap();
            assert!(attack.program(true).is_some() && attack.program(false).is_some(), "{}", made.name);
        }
    }
}
