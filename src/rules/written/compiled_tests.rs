//! Holds compiled rules to the same rules played line by line, on identical dice.

use super::tests::ruleset;
use crate::dice::{AnyUmpire, Random, Umpire};
use crate::rulebook::tests::generate::Writer;
use crate::rulebook::{CONDITIONS, HERO, Member, Occasion, REPLY, ROUND, Solo, USES_LEFT};
use crate::rules::moves::{ON_ONESELF, PICK_KEY};
use crate::rules::tests::any_record;
use crate::rules::{
    Combatant, Fraction, Pair, Rolled, Ruleset, Stop, System, Vitals, declare, run_attack, with_system,
};
use crate::schema::{Sheet, Switches};

/// Four fighters part-way through a fight. The first acts, on the second and the third.
#[derive(Clone)]
struct Scene {
    rules: Switches,
    fighters: [Combatant; 4],
    vitals: [Vitals; 4],
    has_a_crowd: bool,
}

impl Scene {
    fn new(system: &Ruleset, seed: u64) -> Self {
        let (about, random) = (system.about(), &mut Random::seeded(seed));
        let is_extreme = seed.is_multiple_of(5);
        let mut fighters = [(); 4].map(|()| Combatant::new(Sheet(any_record(&about.fields(), is_extreme, random))));
        let moves = about.moves(&fighters[0].sheet).len();
        fighters[0].action.set(PICK_KEY, random.below(moves as u32));
        let (round, is_reply) = (random.between(1, 3), random.below(4) == 0);
        let vitals = fighters.each_ref().map(|fighter| {
            let mut vitals = about.vitals(&fighter.sheet);
            vitals.numbers[CONDITIONS] = random.below(1 << about.game.conditions.len()) as i32;
            vitals.numbers[USES_LEFT] = about.move_of(&fighter.sheet, &fighter.action).uses_left;
            vitals.numbers[HERO] = random.between(0, 1);
            vitals.numbers[ROUND] = round;
            vitals.numbers[REPLY] = is_reply.into();
            vitals
        });
        let rules = any_record(&about.switches.iter().collect::<Vec<_>>(), is_extreme, random).into();
        Scene { rules, fighters, vitals, has_a_crowd: random.below(4) > 0 }
    }

    fn occasion<S: System>(&self, system: &S) -> Result<Occasion, Stop> {
        let mut occasion = Occasion::default();
        for (fighter, vitals) in self.fighters.iter().zip(self.vitals).filter(|_| self.has_a_crowd) {
            let setting = system.sections(&self.rules, fighter).unwrap().setting()?;
            occasion.crowd.push(Member { stands: vitals.hp() > 0, numbers: vitals.numbers, setting });
        }
        Ok(occasion)
    }

    /// Runs each section about one fighter, and notes all that can be seen of it. A stop changes nothing.
    fn play_sections<S: System>(
        &mut self,
        system: &S,
        umpire: &mut impl Umpire,
        seen: &mut Vec<String>,
    ) -> Result<(), Stop> {
        let sections = system.sections(&self.rules, &self.fighters[0]).unwrap();
        let conditions = (0..system.about().game.conditions.len() as u8).map(Solo::Condition);
        let others = [
            Solo::Order,
            Solo::Round,
            Solo::Dying,
            Solo::Turn,
            Solo::TurnEnd,
            Solo::Down,
            Solo::Dead,
            Solo::AttacksPerTurn,
        ];
        let mut occasion = self.occasion(system)?;
        for section in others.into_iter().chain(conditions) {
            let mut vitals = self.vitals[0];
            let result = sections.run(section, &mut vitals, &mut occasion, umpire);
            let happenings = std::mem::take(&mut occasion.happenings);
            let Ok(result) = result else {
                seen.push(format!("{section:?}: {result:?}"));
                continue;
            };
            let against_sixths: i32 = (-120..120).map(|sixths| result.cmp(&Fraction::new(sixths, 6)) as i32).sum();
            seen.push(format!("{section:?}: {:?}", (against_sixths, result.floor(), vitals, happenings)));
            if let Some(guard) = sections.guard(section).filter(|_| matches!(section, Solo::Down | Solo::Dead)) {
                assert_eq!(guard.holds(&vitals.numbers, &vitals.numbers), result.is_yes(), "{section:?}");
            }
            self.vitals[0] = vitals;
        }
        Ok(())
    }

    /// Makes the move on some targets, of whom the user may be one.
    fn play_move<S: System>(
        &mut self,
        system: &S,
        targets: &[usize],
        umpire: &mut impl Umpire,
        seen: &mut Vec<String>,
    ) -> Result<(), Stop> {
        let mut occasion = self.occasion(system)?;
        for (nth, &target) in targets.iter().enumerate() {
            let mut user = self.fighters[0].clone();
            user.action.set(ON_ONESELF, (target == 0).then_some(true));
            let Ok(attack) = declare(system, &self.rules, [&user, &self.fighters[target]]) else { return Ok(()) };
            let mut vitals = [self.vitals[0], self.vitals[target]];
            occasion.places = [0, target];
            let pair = &mut Pair::of(&mut vitals, &mut occasion);
            if let Some(guard) = system.guard(&attack) {
                assert_eq!(
                    Ok(guard.holds(&pair.attacker.numbers, &pair.defender.numbers)),
                    system.allows(&attack, pair)
                );
            }
            let blow = run_attack(system, &attack, nth == 0, pair, &mut Rolled::default(), umpire)?;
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

fn assert_alike(system: &Ruleset, seed: u64) {
    let scene = Scene::new(system, seed);
    let [compiled_dice, other_dice] = &mut [seed; 2].map(Random::seeded);
    let (compiled, by_lines) = with_system!(system, system => (
        scene.clone().played(system, compiled_dice),
        scene.played(system, &mut AnyUmpire(other_dice)),
    ))
    .unwrap();
    let differing = compiled.iter().zip(&by_lines).find(|(compiled, by_lines)| compiled != by_lines);
    assert_eq!(differing, None, "seed {seed}:\n{}", system.text().unwrap());
    assert_eq!(compiled.len(), by_lines.len(), "seed {seed}:\n{}", system.text().unwrap());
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
