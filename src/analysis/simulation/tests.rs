//! Holds the simulator to the tracker.

use serde_json::json;
use strum::VariantArray;

use super::*;
use crate::analysis::{Analyst, Batch, Scenario};
use crate::campaign::Campaign;
use crate::dice::tests::Tape;

use crate::fight::{
    AidAction, BySide, Fight, FighterAction, FighterId, Lineup, Pick, Side, Squad, TableAction, Targeting,
};
use crate::rules::aids::Condition;

use crate::rules::aids::item::{EFFECT, FREE, ORDER, REACH};

use crate::rules::tests::{Cases, any_record, perilous};
use crate::rules::{About, Refusal, Ruleset, SystemId, sheet};
use crate::schema::{Record, Sheet, Switches};

/// A tracked fight that lasts longer than this is skipped.
const LONGEST: u32 = 40;

/// The built-in systems, and rulebooks with initiative, pools, counters, refusals and lost turns.
fn rulesets() -> impl Iterator<Item = Ruleset> {
    let rulebooks = [
        include_str!("../../../tests/rulebook-cases/sorcery.txt"),
        include_str!("../../../tests/rulebook-cases/golden.txt"),
        include_str!("../../../tests/samples/perilous.txt"),
        include_str!("../../../tests/rulebook-cases/house-d10.txt"),
        include_str!("../../../tests/rulebook-cases/house-golden-rule.txt"),
        include_str!("../../../tests/rulebook-cases/house-xibalba.txt"),
        "Sheet:\nMax HP = 9\nPace = 1\nOrder:\nInitiative = (d4 + Pace) / 3\nAttack:\nDamage = d6 + attacker's Pace / 4",
    ];
    SystemId::ALL.map(Ruleset::from).into_iter().chain(rulebooks.map(|text| Ruleset::from_text(text).unwrap()))
}

/// One to three sheets a side, with little HP so that the fight ends.
fn any_scenario(system: &Ruleset, start: Start, aim: Targeting, random: &mut Random) -> Scenario {
    let about = system.about();
    let mut squads = Vec::new();
    for side in Side::BOTH {
        for _ in 0..=random.below(3) {
            let sheet = Sheet::from(any_record(&about.fields(), false, random)).with("max_hp", random.between(5, 40));
            let boss = (random.below(5) == 0).then(|| random.between(2, 3));
            let mut sheet = sheet.with("hp", ()).with("attacks_per_turn", boss).with("player", side == Side::Heroes);
            about.stop_asking(&mut sheet);
            let source = squads.len().to_string().as_str().into();
            squads.push(Squad { pick: Pick { source, side, count: 1 + random.below(2) as u8, hidden: false }, sheet });
        }
    }
    let mut rules = Switches::from(any_record(&about.switches.iter().collect::<Vec<_>>(), false, random));
    if *system == perilous() {
        rules.set("stops", false);
    }
    let mut targeting = BySide::both(Targeting::VARIANTS[random.below(4) as usize]);
    targeting[Side::BOTH[random.below(2) as usize]] = aim;
    Scenario { system: system.clone(), rules, squads, start, targeting, rested: false }
}

/// Every way of starting with every way of aiming, a few times each.
fn each_scenario(system: &Ruleset, mut check: impl FnMut(Scenario, &mut Random) -> Option<()>) {
    let mut cases = Cases::default();
    let mut seed = 0;
    for start in Start::offered(system.about()) {
        for &aim in Targeting::VARIANTS.iter().cycle().take(12) {
            seed += 1;
            let random = &mut Random::seeded(seed);
            cases.count(check(any_scenario(system, start, aim, random), random));
        }
    }
    cases.assert_most_were_checked();
}

/// A condition with any few of the things that one can do.
fn any_condition(about: &About, random: &mut Random) -> Record {
    let stat = &about.stats[random.below(about.stats.len() as u32) as usize].key;
    let parts = [
        ("stats", json!({stat: random.between(-9, 9)})),
        ("hp_lost", json!(["d4", "1 + HP / 8"][random.below(2) as usize])),
        ("hp_gained", json!("d2")),
        ("loses_turn", json!(true)),
        ("rounds", json!(true)),
    ];
    let name = ["Cursed", "Blessed", "Marked"][random.below(3) as usize];
    let condition = Record::default().with("name", name).with("turns", random.between(1, 3));
    parts
        .into_iter()
        .filter(|_| random.below(5) < 2)
        .fold(condition, |condition, (key, part)| condition.with(key, part))
}

/// An item with any effect, price and standing order.
fn any_item(about: &About, place: usize, random: &mut Random) -> Record {
    let choices = any_record(&[&EFFECT, &REACH, &FREE, &ORDER], false, random);
    let condition = any_condition(about, random);
    let stat = &about.stats[random.below(about.stats.len() as u32) as usize].key;
    let amount = ["2d4".to_owned(), format!("d6! + {stat} / 3"), "Max HP / 4 + 2d4kh1".to_owned()];
    let item = choices.with("name", format!("Item {place}")).with("amount", amount[random.below(3) as usize].clone());
    let item = item.with("condition", sheet::name(&condition)).with("gives", condition.clone());
    item.with("quantity", (random.below(4) > 0).then(|| random.between(0, 3)))
        .with("cost", random.between(-4, 4).max(0))
}

fn with_aids(mut scenario: Scenario, random: &mut Random) -> Scenario {
    let about = scenario.system.about().clone();
    for Squad { sheet, .. } in &mut scenario.squads {
        sheet.set("items", Vec::from_iter((0..random.below(4) as usize).map(|place| any_item(&about, place, random))));
        sheet.set("conditions", (random.below(4) == 0).then(|| vec![any_condition(&about, random)]));
    }
    scenario
}

/// Whatever leaves a round in disorder.
fn meddle(fight: &mut Fight, squads: &[Squad], random: &mut Random) {
    let about = fight.system.about().clone();
    let gives_conditions = random.below(2) == 0;
    for step in 0..12 {
        let id = FighterId(random.below(fight.scene.fighters.len() as u32) as usize);
        let action = match if step < 3 { 0 } else { random.below(10) } {
            0 if gives_conditions => {
                TableAction::Aid(id, AidAction::AddCondition(any_condition(&about, random).into()))
            }
            0 => continue,
            1 | 2 => TableAction::Move { id, earlier: random.below(2) == 0 },
            3 => TableAction::On(id, FighterAction::Damage(random.between(1, 20))),
            4 => TableAction::On(id, FighterAction::Heal(9)),
            6 => TableAction::Delay,
            5 => TableAction::Join(squads[random.below(squads.len() as u32) as usize].clone()),
            _ => {
                fight.play_turn(random).ok();
                continue;
            }
        };
        fight.act(action, "", random).ok();
    }
}

fn play_out(fight: &mut Fight, random: &mut Random) -> Option<()> {
    while fight.scene.outcome(&fight.system).is_none() && fight.scene.round < LONGEST {
        fight.play_turn(random).unwrap();
    }
    fight.scene.outcome(&fight.system).map(drop)
}

/// Simulates a battle on the dice of a tracked fight, which it must end exactly as.
fn assert_ends_alike(battle: &Battle, tape: &Tape, tracked: &Fight) {
    let mut simulation = Simulation::new(battle.combat(), battle.start).unwrap();
    simulation.restart(tape.playing());
    simulation.fight().unwrap();
    let ending = |Combat { roster, position, .. }: &Combat| {
        let fighters = position.fighters.iter().zip(&position.conditions).enumerate().map(|(who, (fighter, held))| {
            (fighter.vitals, Vec::from_iter(held.iter().map(|held| roster.stored(*held, who))))
        });
        (position.outcome(), position.uses_left.clone(), Vec::from_iter(fighters))
    };
    assert_eq!(ending(&simulation.combat), ending(&tracked.scene.combat(&tracked.system, None)));
    assert_eq!(simulation.combat.position.round, tracked.scene.round - battle.scene.round.max(1) + 1);
    assert!(tape.is_used_up());
}

fn started(scenario: &Scenario, random: &mut Random) -> Fight {
    let lineup = Lineup { start: scenario.start, targeting: scenario.targeting, ..Lineup::default() };
    let mut fight = Fight { system: scenario.system.clone(), lineup, ..Fight::default() };
    fight.start(&scenario.rules, &scenario.squads, random).unwrap();
    fight
}

fn often_with_aids(scenario: Scenario, random: &mut Random) -> Scenario {
    if random.below(2) == 0 { scenario } else { with_aids(scenario, random) }
}

#[test]
fn on_identical_dice_the_tracker_and_the_simulator_end_in_identical_states() {
    let mut remarks = String::new();
    for ruleset in rulesets() {
        each_scenario(&ruleset, |scenario, random| {
            let scenario = often_with_aids(scenario, random);
            let tape = Tape::default();
            let dice = &mut tape.recording(random.word());
            let mut fight = started(&scenario, dice);
            play_out(&mut fight, dice)?;
            assert_ends_alike(&scenario.battle(), &tape, &fight);
            remarks.extend(fight.log.done().iter().flat_map(|entry| &entry.deeds).map(|deed| deed.story()));
            Some(())
        });
    }
    for event in ["uses Item", " +", "damage from ", "HP from ", "loses the turn", " is cursed", " is no longer cursed"]
    {
        assert!(remarks.contains(event), "no fighter {event}");
    }
}

#[test]
fn they_do_so_from_the_middle_of_a_round_in_disorder() {
    for ruleset in rulesets() {
        each_scenario(&ruleset, |scenario, random| {
            let scenario = often_with_aids(scenario, random);
            let tape = Tape::default();
            let mut fight = started(&scenario, random);
            meddle(&mut fight, &scenario.squads, random);
            let battle = Some(Battle::rest_of(&fight)).filter(|_| fight.scene.outcome(&ruleset).is_none())?;
            play_out(&mut fight, &mut tape.recording(random.word()))?;
            assert_ends_alike(&battle, &tape, &fight);
            Some(())
        });
    }
}

fn two_sides(system: Ruleset, hero: &serde_json::Value, foe: &serde_json::Value, count: u8) -> Scenario {
    let squad =
        |sheet: &serde_json::Value, side| Squad { pick: Pick { side, count, ..Pick::default() }, sheet: sheet.into() };
    let squads = vec![squad(hero, Side::Heroes), squad(foe, Side::Foes)];
    Scenario { system, squads, rules: Switches::default(), ..Campaign::sample(SystemId::D10).scenario() }
}

fn tally(battle: &Battle, runs: u32) -> Result<Tally, Refusal> {
    Analyst::default().simulate(&Batch::whole(battle.clone(), 1, runs))
}

#[test]
fn conditions_run_out_however_many_fighters_have_them() {
    // Only the hero's condition lets them hit, for one turn and for 1 + its amount. No two fighters are alike.
    let sheet = json!({"max_hp": 1_000_000, "kinetic": 1});
    let mut battle = two_sides(SystemId::Xibalba.into(), &sheet, &sheet, 100).battle();
    for (id, fighter) in battle.scene.fighters.iter_mut().enumerate() {
        let timed = |stat: &str, amount, turns| Condition { turns, ..Condition::moving(stat, amount) };
        let mut conditions = vec![timed("kinetic", id as i32, None), timed("kinetic", 0, Some(2))];
        conditions.extend((id < 100).then(|| timed("finesse", 1, Some(1))));
        fighter.combatant.set_conditions(&conditions);
    }
    let lost = 200 * 1_000_000 - tally(&battle, 1).unwrap().hp_left.iter().sum::<u64>();
    assert_eq!(lost, (0..100).map(|id| 1 + id + 1).sum::<u64>());
}

#[test]
fn one_whose_action_is_refused_makes_a_plain_one_and_with_no_move_to_make_passes() {
    let against = |foe| tally(&two_sides(SystemId::D10.into(), &json!({"atk": 9}), &foe, 1).battle(), 50).unwrap();
    let plain = against(json!({"atk": 9, "usual": {"skills": ["No such skill"]}}));
    assert!(plain.wins[1] > 10 && plain.idle_turns == 0, "{plain:?}");
    let passing = against(json!({"atk": 9, "weapons": [{"name": "Bite", "when": "no"}]}));
    assert_eq!((passing.wins, passing.hp_left[0]), ([50, 0], 50 * 300));
}

#[test]
fn one_who_starts_down_is_not_counted_as_falling() {
    let mut battle = two_sides(SystemId::D10.into(), &json!({}), &json!({"atk": 99}), 2).battle();
    battle.scene.fighters[0].combatant.sheet.set("hp", 0);
    assert_eq!(tally(&battle, 10).unwrap().falls[..2], [0, 10]);
}

#[test]
fn it_is_no_stalemate_if_only_a_long_streak_or_an_exhausted_defender_lets_damage_through() {
    let berserker = json!({"attack": 1, "defense": 99, "weapons": [{"kind": "berserker"}]});
    let mut streak = two_sides(SystemId::GoldenRule.into(), &berserker, &berserker, 1);
    let is_stalemate = |streak: &Scenario| tally(&streak.battle(), 0).unwrap().stalemate;
    for (cap, stalemate) in [(5, true), (6, false)] {
        streak.rules = Switches::default().with("berserker", true).with("berserker_cap", cap);
        assert_eq!(is_stalemate(&streak), stalemate, "1% of 1 rounds to 1 from six doublings");
    }
    // The best dice give 135 against a defender who rolls, and 150 against one who cannot.
    for (recovery, stalemate) in [(5, true), (2, false)] {
        let wall = json!({"def": 28, "recovery": recovery, "sta": 1, "max_end_stamina": 0});
        let battle = two_sides(SystemId::D10.into(), &wall, &wall, 1).battle();
        assert_eq!(tally(&battle, 0).unwrap().stalemate, stalemate, "recovery {recovery}");
    }
    let tiring = json!({"def": 28, "recovery": 5, "sta": 1, "max_end_stamina": 0, "attacks_per_turn": 2});
    assert!(!tally(&two_sides(SystemId::D10.into(), &tiring, &tiring, 1).battle(), 0).unwrap().stalemate);
}

#[test]
fn a_stalemate_is_proven_among_fighters_who_choose_their_moves_unless_one_of_those_could_change_hp() {
    let is_stalemate = |battle: &Battle| tally(battle, 0).unwrap().stalemate;
    let mut battle = Campaign::sample(SystemId::Xibalba).scenario().battle();
    for fighter in &mut battle.scene.fighters {
        fighter.combatant.sheet = fighter.combatant.sheet.clone().with("finesse", 1).with("luck", 0).with("skills", ());
    }
    assert!(is_stalemate(&battle));
    battle.scene.fighters[0].combatant.sheet.set("hp", 1);
    assert!(!is_stalemate(&battle), "the priest would heal them");

    let rules = "Sheet:\nMax HP = 9\nMove:\nPower = 0\nAttack:\nDamage = if First target then 0 else move's Power";
    let with = |last: serde_json::Value, items: serde_json::Value| {
        let hero = json!({"weapons": [{"name": "Poke"}, last], "items": items});
        is_stalemate(&two_sides(Ruleset::from_text(rules).unwrap(), &hero, &json!({}), 2).battle())
    };
    assert!(with(json!({"name": "Jab", "power": 5}), json!([])));
    assert!(!with(json!({"name": "Sweep", "power": 5, "targets": "enemies", "when": "Round is 9"}), json!([])));
    let bomb = json!([{"name": "Bomb", "effect": "damage", "amount": "1", "when": "Round is 9"}]);
    assert!(!with(json!({"name": "Jab"}), bomb));
}

#[test]
fn both_sides_can_fall_at_once() {
    let thorny = json!({"max_hp": 1, "thorns": 3});
    let tally = tally(&two_sides(perilous(), &thorny, &thorny, 1).battle(), 500).unwrap();
    assert!(tally.draws > 400 && tally.unfinished() == tally.draws, "{tally:?}");
}

#[test]
fn a_rule_that_stops_gives_its_message_and_no_figure() {
    let mut scenario = two_sides(perilous(), &json!({"max_hp": 50}), &json!({"max_hp": 50}), 1);
    scenario.rules.set("stops", true);
    let message = "Line 31 (Damage) divides by 0.";
    assert_eq!(tally(&scenario.battle(), 100).unwrap_err().to_string(), message);
    assert_eq!(scenario.sample_fight(1, 1, 5_000).unwrap_err().to_string(), message);
}

#[test]
fn the_lab_a_prepared_fight_and_its_live_forecast_share_one_set_up() {
    let mut campaign = Campaign::sample(SystemId::D10);
    let random = &mut Random::seeded(0);
    let mut lineup = campaign.lab_lineup();
    assert_ne!(lineup.targeting.foes, Targeting::First);
    let wounded = lineup.picks[0].source.clone();
    campaign.sheets.get_mut(&wounded).unwrap().set("hp", 1);
    (lineup.targeting, lineup.rested) = (BySide { heroes: Targeting::Random, foes: Targeting::Weakest }, true);
    campaign.lab.lineup = Some(lineup.clone());
    let id = campaign.prepare_fight(Some(lineup), 0, random);
    assert_eq!(campaign.scenario_of(&campaign.fights[&id].lineup), campaign.scenario());
    campaign.start_fight(&id, random).unwrap();
    let [lab, live] = [campaign.scenario().battle(), Battle::rest_of(&campaign.fights[&id])]
        .map(|battle| tally(&battle, 20_000).unwrap().win_rate());
    assert!((lab - live).abs() < 0.02 && (0.02..0.98).contains(&lab), "{lab} in the lab, and {live} in the fight");
}

#[test]
fn how_the_runs_are_shared_out_changes_no_result() {
    for system in rulesets() {
        let random = &mut Random::seeded(3);
        let battle = with_aids(any_scenario(&system, Start::Heroes, Targeting::Random, random), random).battle();
        let batch = |runs| Batch { battle: battle.clone(), seed: 1, planned_runs: 10_000, runs, most_ms: None };
        let mut analyst = Analyst::default();
        let mut shared = analyst.simulate(&batch(20..40)).unwrap();
        shared.merge(&analyst.simulate(&batch(0..20)).unwrap());
        assert_eq!(Ok(shared), Analyst::default().simulate(&batch(0..40)), "{system:?}");
    }
}

#[test]
fn a_batch_whose_time_is_up_stops_short_with_the_tally_of_its_first_runs() {
    for system in SystemId::ALL {
        let whole = Batch::whole(Campaign::sample(system).scenario().battle(), 1, 1_000);
        let cut_short = Analyst::default().simulate(&Batch { most_ms: Some(0), ..whole.clone() }).unwrap();
        assert!((1..100).contains(&cut_short.runs), "{system:?}");
        assert_eq!(Analyst::default().simulate(&Batch { runs: 0..cut_short.runs, ..whole }), Ok(cut_short));
    }
}
