use super::solved::{ClericMove, Policy, RatFight};
use super::*;
use crate::analysis::FirstMove;
use crate::dice::Need;
use crate::fight::{Actor, FighterId, Pending, Usable};
use crate::rules::SystemId;
use crate::schema::{Action, Sheet};

/// Each move as "targets: action", the best first.
fn advised_on(fight: &Fight, drafted: &Pending, workers: &Analysts) -> Vec<(String, RatedMove)> {
    let last = RefCell::new(Vec::new());
    finished(best_move(fight, drafted, workers, &|advice| *last.borrow_mut() = advice.moves)).unwrap();
    let name = |first: &FirstMove| {
        let FirstMove::Made(pending) = first else { return format!("{first:?}") };
        let targets: Vec<_> = pending.targets().into_iter().map(|id| fight.scene.fighters[id.0].name()).collect();
        let sheet = &fight.scene.fighters[pending.attacker().unwrap().0].combatant.sheet;
        let how = match fight.usable(pending) {
            Some(Usable::Item(item)) => item.name,
            _ => fight.system.about().attack_in_words(&pending.action, sheet),
        };
        format!("{}: {how}", targets.join(", "))
    };
    last.take().into_iter().map(|rated| (name(&rated.first), rated)).collect()
}

fn advised(fight: &Fight) -> Vec<(String, RatedMove)> {
    advised_on(fight, &fight.next_attack(None), &Analysts::new(2))
}

fn names(advice: &[(String, RatedMove)]) -> Vec<&str> {
    advice.iter().map(|(name, _)| name.as_str()).collect()
}

fn sorted_names(advice: &[(String, RatedMove)]) -> Vec<&str> {
    let mut names = names(advice);
    names.sort_unstable();
    names
}

/// The side that is asked, and its chance with a yes and with a no.
fn answered(fight: &Fight) -> (Side, [f64; 2]) {
    assert!(matches!(fight.progress().unwrap().last().unwrap().resolution.after, Err(Need::Answer(_))));
    let last = RefCell::new(None);
    finished(best_answer(fight, &Analysts::new(2), &|advice| *last.borrow_mut() = Some(advice))).unwrap();
    let Advice { side, moves, .. } = last.take().unwrap();
    (side, [0, 1].map(|place| moves.iter().find(|rated| rated.place == place).unwrap().chance))
}

#[test]
fn with_a_heal_a_potion_and_an_area_move_every_choice_has_the_chance_that_brute_force_gives() {
    let all = [
        ("Grey: Jab", ClericMove::Jab(0)),
        ("Brown: Jab", ClericMove::Jab(1)),
        ("Grey, Brown: Blast", ClericMove::Blast),
        ("Cleric: Mend", ClericMove::Mend),
        ("Cleric: Potion", ClericMove::Drink),
        ("Pass", ClericMove::Pass),
    ];
    let positions = [
        (RatFight { hp: 2, ..RatFight::FRESH }, "Cleric: Potion"),
        (RatFight { hp: 2, mp: 1, has_potion: false, rats: [4, 4] }, "Cleric: Mend"),
        (RatFight { hp: 5, mp: 1, has_potion: false, rats: [2, 2] }, "Grey, Brown: Blast"),
        (RatFight { hp: 9, mp: 0, has_potion: false, rats: [6, 3] }, "Brown: Jab"),
    ];
    for (now, best) in positions {
        let is_open = |made: &ClericMove| match made {
            ClericMove::Blast | ClericMove::Mend => now.mp > 0,
            ClericMove::Drink => now.has_potion,
            _ => true,
        };
        let open = all.iter().filter(|(_, made)| is_open(made));
        let mut solved: Vec<_> = open.map(|(name, made)| (*name, Policy::USUAL.chance_after(now, *made))).collect();
        solved.sort_by(|one, other| other.1.total_cmp(&one.1));
        let advice = advised(&started(&now.scenario()));
        assert_eq!((advice.len(), names(&advice)[0], solved[0].0), (solved.len(), best, best), "{solved:?}");
        assert!((advice[0].1.chance - solved[0].1).abs() < 0.015 && advice[0].1.behind.runs == 10_000);
        for (name, rated) in &advice {
            let (_, chance) = solved.iter().find(|(other, _)| other == name).unwrap();
            let error = rated.behind.mean - (solved[0].1 - chance);
            assert!(error.abs() <= 1.5 * rated.behind.margin, "{name}: {rated:?} for {chance}");
        }
    }
}

#[test]
fn advice_is_the_same_however_many_workers_share_it() {
    let fight = started(&pair(BOXING, &json!({"name": "Foe"})));
    let [one, three] = [1, 3].map(|count| advised_on(&fight, &fight.next_attack(None), &Analysts::new(count)));
    assert_eq!(names(&one), ["Foe: Swing", "Foe: Jab", "Foe: Flail", "Pass"]);
    assert_eq!(one, three);
}

#[test]
fn a_hurt_cleric_is_offered_a_cure_for_the_hurt_and_a_raise_for_the_fallen_and_neither_for_the_boss() {
    let sheets = [
        json!({"name": "Cleric", "player": true, "hp": 10, "speed": 30, "weapons": moves(&["Raise", "Cure", "Bonk"])}),
        json!({"name": "Hale", "player": true, "weapons": moves(&["Bonk"])}),
        json!({"name": "Fallen", "player": true, "hp": 0, "weapons": moves(&["Bonk"])}),
        json!({"name": "Boss", "hp": 50, "weapons": moves(&["Slash"])}),
    ];
    let fight = started(&scenario(SAGA, &sheets));
    let advice = advised(&fight);
    assert_eq!(sorted_names(&advice), ["Boss: Bonk", "Cleric: Cure", "Fallen: Raise", "Pass"]);
    assert!(advice[0].1.chance > forecast(Battle::rest_of(&fight), 5_000).win_rate() - 0.02);
}

#[test]
fn a_free_move_is_weighed_with_the_rest_of_the_turn_after_it_and_is_offered_once() {
    let text = "Sheet:\nMax HP = 3\nMove:\nPower = 2\nAttack:\nDamage = move's Power";
    let dart = json!({"name": "Dart", "power": 1, "takes": 0, "when": "no"});
    let hero = json!({"name": "Hero", "player": true, "hp": 2, "weapons": [{"name": "Cut"}, dart]});
    let mut fight = started(&scenario(text, &[hero, json!({"name": "Foe"})]));
    let advice = advised(&fight);
    assert_eq!((names(&advice)[0], advice[0].1.chance, advice[1].1.chance), ("Foe: Dart", 1.0, 0.0));
    let FirstMove::Made(dart) = advice[0].1.first.clone() else { panic!("it is a move") };
    fight.attack(*dart, &mut Random::seeded(1)).unwrap();
    assert_eq!(names(&advised(&fight)), ["Foe: Cut", "Pass"]);
}

#[test]
fn a_move_on_some_of_many_is_tried_from_each_aim() {
    let text = "Sheet:\nMax HP = 9\nAttack:\nDamage = d4";
    let hero = json!({"name": "Hero", "player": true, "weapons": [{"name": "Fork", "targets": "enemies", "up_to": 2}]});
    let foes = ["A", "B", "C"].map(|name| json!({"name": name, "max_hp": 1}));
    let advice = advised(&started(&scenario(text, &[&[hero], &foes[..]].concat())));
    assert_eq!(sorted_names(&advice), ["A, B: Fork", "B, C: Fork", "C, A: Fork", "Pass"]);
}

#[test]
fn footing_is_not_advised_unless_the_gm_has_granted_it() {
    let fight = started(&pair(FOOTING, &json!({"name": "Foe"})));
    assert_eq!(names(&advised(&fight)), ["Foe: Even", "Pass"]);
    let mut granted = fight.next_attack(None);
    granted.action.set("footing", "better");
    assert_eq!(names(&advised_on(&fight, &granted, &Analysts::new(1))), ["Foe: Better", "Pass"]);
}

#[test]
fn unarmed_is_advised_only_where_it_is_shown_to_be_better() {
    let text = "Sheet:\nMax HP = 8\nWeapon:\nPower = 2\nAttack:\nDamage = d2 * weapon's Power";
    let with = |power: i32| {
        let hero = json!({"name": "Hero", "player": true, "weapons": [{"name": "Club", "power": power}]});
        advised(&started(&scenario(text, &[hero, json!({"name": "Foe"})])))
    };
    assert_eq!(names(&with(2)), ["Foe: Club", "Pass"]);
    assert_eq!(names(&with(1)), ["Foe: Unarmed", "Foe: Club", "Pass"]);
}

#[test]
fn like_targets_are_too_close_to_call_and_a_dangerous_frail_one_is_picked() {
    let text = "Sheet:\nMax HP = 8\nMight = 1\nAttack:\nDamage = attacker's Might * d2";
    let hero = json!({"name": "Hero", "player": true, "might": 3});
    let against = |[one, other]: [Value; 2]| advised(&started(&scenario(text, &[hero.clone(), one, other])));
    let alike = against(["A", "B"].map(|name| json!({"name": name, "max_hp": 3, "might": 4})));
    assert!(!alike[1].1.behind.is_clear() && alike[2].1.behind.is_clear(), "{alike:?}");
    let unlike = against([json!({"name": "Wall"}), json!({"name": "Witch", "max_hp": 3, "might": 4})]);
    assert!(unlike[0].0 == "Witch: Attack" && unlike[1].1.behind.is_clear(), "{unlike:?}");
}

#[test]
fn a_lead_of_a_few_runs_is_too_close_to_call_and_no_margin_is_shown_as_0() {
    let losing = |losses| RunResults { won: (0..10_000).map(|run| run >= losses).collect(), ..RunResults::default() };
    let gap = |losses| Gap::between(&losing(0), &losing(losses));
    assert_eq!([0, 6, 14, 30].map(|losses| gap(losses).is_clear()), [false, false, false, true]);
    assert!([0, 6].into_iter().all(|losses| gap(losses).margin >= 0.001));
}

#[test]
fn the_attack_that_does_most_loses_where_exhaustion_decides_the_fight() {
    let usual = pair(WRESTLING, &json!({"name": "Foe"}));
    assert_eq!(Ranking::of(&first_matchup(&usual)).unwrap().attacks[0].action.get("heave"), Some(&json!(true)));
    assert_eq!(names(&advised(&started(&usual))), ["Foe: Attack", "Pass", "Foe: Heave"]);
}

const DUCKING: &str = "Sheet:\nMax HP = 5\nAttack:\nRoll = d6 + 4\nDuck = defender's choice(no)
Damage = if Duck then 0 else Roll\nAfter:\nif Duck then target strikes back";

fn asking(name: &str, is_a_hero: bool) -> Value {
    json!({"name": name, "player": is_a_hero, "orders": {"duck": "ask"}})
}

#[test]
fn an_open_question_is_judged_for_the_side_that_is_asked_with_the_dice_that_have_fallen() {
    let mut fight = started(&pair(DUCKING, &asking("Foe", false)));
    fight.attack(fight.next_attack(None), &mut Random::seeded(1)).unwrap();
    assert_eq!(answered(&fight), (Side::Foes, [1.0, 0.0]));
}

#[test]
fn a_question_in_an_attack_out_of_turn_gets_its_best_answer() {
    let mut fight = started(&scenario(DUCKING, &[asking("Hero", true), json!({"name": "Foe"})]));
    fight.attack(fight.next_attack(Some(FighterId(1))), &mut Random::seeded(1)).unwrap();
    assert_eq!(answered(&fight), (Side::Heroes, [1.0, 0.0]));
}

#[test]
fn a_question_in_a_reply_gets_its_best_answer() {
    let text = "Sheet:\nMax HP = 5\nMight = 5\nAttack:\nDuck = defender's choice(no)
Damage = if Duck then 0 else attacker's Might\nAfter:\nif Duck then target strikes back";
    let foe = json!({"name": "Foe", "might": 3, "orders": {"duck": "ask"}});
    let mut fight = started(&scenario(text, &[asking("Hero", true), foe]));
    let mut ducked = fight.next_attack(None);
    ducked.aims[0].script.answers.insert("duck".to_owned(), true);
    fight.attack(ducked, &mut Random::seeded(1)).unwrap();
    // The hero can take the reply or the foe's own blow, but not both.
    assert_eq!(answered(&fight), (Side::Heroes, [1.0, 0.0]));
}

#[test]
fn a_question_that_a_trap_brings_gets_its_best_answer() {
    let hero = json!({"name": "Hero", "player": true, "hp": 1, "wil": 30, "atk": 50, "orders": {"last_chance": "ask"}});
    let mut fight = started(&under(SystemId::D10.into(), &[hero, json!({"name": "Foe", "hp": 1})]));
    let maker = Sheet::from(&json!({"name": "Trapper", "ing": 200}));
    let trap = Pending::new(Actor::Absent(maker), Action::default().with("trap", 500), &[FighterId(0)]);
    fight.attack(trap, &mut Random::seeded(1)).unwrap();
    let (side, [yes, no]) = answered(&fight);
    assert!(side == Side::Heroes && yes > 0.05 && no == 0.0, "{yes} and {no}");
}

#[test]
fn the_forecast_goes_by_the_dice_of_an_attack_that_waits() {
    let text =
        "Sheet:\nMax HP = 6\nAttack:\nRoll = d6\nFlinch = defender's choice(no)\nDamage = if Roll > 3 then 6 else 0";
    let foe = json!({"name": "Foe", "orders": {"flinch": "ask"}});
    let mut fight = started(&pair(text, &foe));
    fight.attack(fight.next_attack(None), &mut Random::seeded(1)).unwrap();
    let mut with_a = |face| {
        fight.pending.as_mut().unwrap().aims[0].script.faces[0].value = face;
        forecast(Battle::rest_of(&fight), 5_000).win_rate()
    };
    assert_eq!(with_a(6), 1.0);
    assert!((with_a(1) - 1.0 / 3.0).abs() < 0.02);
}

#[test]
fn a_turn_in_the_saga_takes_few_enough_fights_for_a_second() {
    let fight = started(&saga());
    let workers = Analysts::new(2);
    let advice = advised_on(&fight, &fight.next_attack(Some(FighterId(1))), &workers);
    assert_eq!(advice.len(), 4 + 4 + 1 + 4 + 1);
    assert!(workers.fights.get() < 90_000, "{}", workers.fights.get());
}
