//! What the cases leave out: built-in systems, house rules, items, stops and the limits.

use serde_json::{Value, json};

use crate::{Forecast, Skirmish};

const PLAIN: &str = "Sheet:\nMax HP = 10\nMove:\nPower = 1\nAttack:\nDamage = move's Power\n";

fn under(text: &str, heroes: Value, foes: Value) -> Skirmish {
    Skirmish::with_rulebook(text, &json!({}), &heroes, &foes).unwrap()
}

fn built_in(system: &str, heroes: Value, foes: Value) -> Forecast {
    Skirmish::new(system, &json!({}), &heroes, &foes).unwrap().forecast(400, 1).unwrap()
}

/// "0 Slash 1,2" for each move of a fight that has no dice.
fn moves(skirmish: &Skirmish, rounds: u32) -> Vec<String> {
    let words = |(user, name, targets): &(usize, String, Vec<usize>)| {
        format!("{user} {name} {}", targets.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
    };
    skirmish.simulate(rounds, &[]).unwrap().moves.iter().map(words).collect()
}

fn times(forecast: &Forecast, who: usize, name: &str) -> f64 {
    forecast.moves[who].iter().find(|(made, _)| made == name).unwrap().1
}

#[test]
fn a_golden_rule_weapon_can_hit_several() {
    let knight = |targets| json!([{"max_hp": 100, "attack": 30, "weapons": [{"name": "Axe", "targets": targets}]}]);
    let rats = || json!(vec![json!({"max_hp": 30, "attack": 5}); 4]);
    let [one, all] = ["enemy", "enemies"].map(|targets| built_in("golden-rule", knight(targets), rats()));
    assert!(all.rounds < one.rounds / 2.0, "{} against {}", all.rounds, one.rounds);
}

#[test]
fn a_xibalba_fighter_drinks_a_potion_by_its_when() {
    let drinks = |when: &str| {
        let potion = json!({"name": "Potion", "amount": "5", "targets": "self", "quantity": 2, "when": when});
        let hero = json!([{"max_hp": 30, "finesse": 3, "kinetic": 1, "items": [potion]}]);
        times(&built_in("xibalba", hero, json!([{"max_hp": 900, "finesse": 5, "kinetic": 1}])), 0, "Potion")
    };
    assert_eq!(
        ["no", "Round is 1", "user's HP < user's Max HP and enemies(Finesse) is 5"].map(drinks),
        [0.0, 1.0, 2.0]
    );
}

#[test]
fn a_d10_move_has_uses_and_a_standing_order() {
    let hero = json!([{"max_hp": 9000, "weapons": [{"name": "Jab"}, {"name": "Sweep", "targets": "enemies", "uses": "2 per fight", "when": "yes"}]}]);
    let forecast = built_in("d10", hero, json!(vec![json!({"max_hp": 900}); 2]));
    assert_eq!(times(&forecast, 0, "Sweep"), 2.0);
    assert!(times(&forecast, 0, "Jab") > 1.0);
}

#[test]
fn a_house_rule_adds_a_heal_and_a_condition_that_moves_the_systems_number() {
    let text = "Based on: Golden Rule\nCondition Weak:\nAttack -= Attack\nRule Heal:\ntarget's HP += 5\nRule Sap:\ntarget gets Weak";
    let fight = |hero_moves: Value| {
        let hero = json!([{"max_hp": 60, "attack": 10, "weapons": hero_moves}]);
        under(text, hero, json!([{"max_hp": 100, "attack": 25}])).forecast(400, 1).unwrap()
    };
    let healer = fight(json!([{"name": "Club"}, {"name": "Mend", "rule": "heal", "targets": "self"}]));
    let sapper = fight(json!([{"name": "Club"}, {"name": "Sap", "rule": "sap", "when": "not target's Weak"}]));
    assert!(times(&healer, 0, "Mend") > 0.5 && healer.heroes < 0.2);
    assert_eq!((times(&sapper, 0, "Sap"), sapper.heroes), (1.0, 1.0));
}

#[test]
fn one_whose_action_is_refused_falls_back_on_a_plain_one() {
    let text = "Sheet:\nMax HP = 99\nPools:\nMana = 2\nAction:\nSpell = Staff | Bolt\nAttack:\n\
                Allowed = Spell is Staff or attacker's Mana > 0\nattacker's Mana -= Spell is Bolt\nDamage = if Spell is Bolt then 10 else 1";
    let fought = under(text, json!([{"usual": {"spell": "bolt"}}]), json!([{}])).simulate(4, &[]).unwrap();
    assert_eq!(fought.fighters[1]["state"]["hp"], 99 - 10 - 10 - 1 - 1);
}

#[test]
fn the_forecast_of_a_refused_steady_move_is_that_of_the_fight_played_move_by_move() {
    let text = "Sheet:\nMax HP = 12\nPools:\nMana = 2\nMove:\nCost = 0\nAttack:\nAllowed = user's Mana >= move's Cost\n\
                user's Mana -= move's Cost\nDamage = 1 + 3 * move's Cost";
    let mage = json!([{"weapons": [{"name": "Staff"}, {"name": "Bolt", "cost": 1}], "usual": {"weapon": 1}}]);
    let skirmish = under(text, mage, json!([{}]));
    let forecast = skirmish.forecast(10, 1).unwrap();
    assert_eq!([times(&forecast, 0, "Bolt"), times(&forecast, 0, "Staff"), forecast.rounds], [2.0, 4.0, 6.0]);
    assert_eq!(skirmish.simulate(200, &[]).unwrap().rounds, 6);
}

#[test]
fn a_reply_calls_for_none_and_a_move_for_at_most_twenty() {
    let text = format!("Sheet:\nMax HP = 999\nAttack:\nDamage = 1\nAfter:\n{}", "target strikes back\n".repeat(30));
    let made = moves(&under(&text, json!([{}]), json!([{}])), 1);
    assert_eq!(made.len(), 2 * 21);
    assert_eq!(
        [&made[0], &made[1], &made[20], &made[21], &made[22]],
        ["0 Attack 1", "1 Attack 0", "1 Attack 0", "1 Attack 0", "0 Attack 1"]
    );
}

#[test]
fn each_free_move_is_made_once_a_turn_and_none_follows_the_last_attack() {
    let free = |name| json!({"name": name, "takes": 0, "power": 0});
    let late = json!({"name": "Late", "takes": 0, "when": "target's HP < 10"});
    let hero = json!([{"weapons": [free("Jab"), free("Kick"), {"name": "Cut"}, late]}]);
    assert_eq!(moves(&under(PLAIN, hero, json!([{}])), 1), ["0 Jab 1", "0 Kick 1", "0 Cut 1", "1 Attack 0"]);
}

#[test]
fn a_move_with_a_fault_stops_the_forecast_and_is_named() {
    for (made, cause) in
        [(json!({"name": "Cut", "uses": "often"}), "Uses"), (json!({"name": "Cut", "when": "target's Luck"}), "Luck")]
    {
        let stop = under(PLAIN, json!([{"weapons": [made]}]), json!([{}])).forecast(1, 1).unwrap_err();
        assert!(stop.contains("Cut") && stop.contains(cause), "{stop}");
    }
}

#[test]
fn a_section_that_stops_ends_the_forecast_with_its_line() {
    for section in ["Round:", "Turn:", "Turn end:"] {
        let text = format!("{PLAIN}{section}\nHP -= 1 / (Round - 2)");
        let stop = under(&text, json!([{}]), json!([{}])).forecast(1, 1).unwrap_err();
        assert!(stop.contains("Line 8") && stop.contains("divides by 0"), "{stop}");
    }
}

#[test]
fn two_hundred_fighters_who_count_each_other_and_reply_come_to_an_end() {
    let text = "Sheet:\nMax HP = 3\nAttack:\nAllowed = allies(HP) > 0 and enemies(HP <= target's HP) > 0\nDamage = 1\nAfter:\ntarget strikes back";
    let army = || json!(vec![json!({"weapons": [{"name": "Sweep", "targets": "enemies", "up_to": 3}]}); 100]);
    assert!(under(text, army(), army()).simulate(200, &[]).unwrap().winner.is_some());
}

/// A healer with this item, and an ally with this much of their 10 HP, against a foe who does nothing.
fn first_move_with(item: Value, own_hp: i32, allys_hp: i32) -> String {
    let heroes = json!([{"hp": own_hp, "items": [item], "weapons": [{"name": "Jab"}]}, {"hp": allys_hp}]);
    moves(&under(PLAIN, heroes, json!([{"max_hp": 99}])), 1).remove(0)
}

#[test]
fn an_order_in_words_watches_whom_it_says_and_goes_only_to_those_in_need() {
    let salve =
        |order: &str, targets: &str| json!({"name": "Salve", "amount": "1", "order": order, "targets": targets});
    assert_eq!(first_move_with(salve("ally-half", "one"), 10, 4), "0 Salve 1");
    assert_eq!(first_move_with(salve("ally-half", "one"), 10, 5), "0 Jab 2");
    assert_eq!(first_move_with(salve("ally-third", "one"), 4, 3), "0 Salve 1");
    assert_eq!(first_move_with(salve("self-half", "one"), 5, 1), "0 Jab 2");
    assert_eq!(first_move_with(salve("self-half", "one"), 4, 1), "0 Salve 0");
    assert_eq!(first_move_with(salve("ally-half", "several"), 10, 4), "0 Salve 1");
    assert_eq!(first_move_with(salve("ally-half", "several"), 9, 4), "0 Salve 1,0");
    assert_eq!(first_move_with(salve("always", "one"), 10, 10), "0 Jab 2");
}

#[test]
fn a_counter_stands_in_for_the_condition_of_its_name() {
    let text = format!("Counters:\nProne\n{PLAIN}");
    let help = json!({"name": "Help", "effect": "cure", "condition": "Prone", "order": "always"});
    let heroes = json!([{"items": [help], "weapons": [{"name": "Jab"}]}, {"prone": 1}]);
    let made = moves(&under(&text, heroes, json!([{"max_hp": 99}])), 2);
    let helpers: Vec<_> = made.iter().filter(|made| made.starts_with("0 ")).collect();
    assert_eq!(helpers, ["0 Help 1", "0 Jab 2"]);
}

#[test]
fn a_move_on_a_few_is_worth_only_what_it_does_to_those_few() {
    let first_move = |power: i32| {
        let sweep = json!({"name": "Sweep", "power": 2, "targets": "enemies", "up_to": 2});
        let hero = json!([{"weapons": [{"name": "Stab", "power": power}, sweep]}]);
        moves(&under(PLAIN, hero, json!([{}, {}, {}])), 1).remove(0)
    };
    assert_eq!([3, 5].map(first_move), ["0 Sweep 1,2", "0 Stab 1"]);
}

#[test]
fn a_round_that_sorts_puts_any_number_of_fighters_in_order_and_ties_as_listed() {
    for initiative in ["Speed", "Speed / 2", "Speed - 3"] {
        let text = format!("Sheet:\nMax HP = 99\nSpeed = 1\nRound:\nInitiative = {initiative}\nAttack:\nDamage = 1");
        for count in [2, 8, 9, 16, 17] {
            let speed = |who: usize| who * 3 % 7;
            let sheets: Vec<Value> = (0..count).map(|who| json!({"speed": speed(who)})).collect();
            let (heroes, foes) = sheets.split_at(count / 2);
            let fought = under(&text, json!(heroes), json!(foes)).simulate(1, &[]).unwrap();
            let mut expected: Vec<usize> = (0..count).collect();
            expected.sort_by_key(|who| std::cmp::Reverse(speed(*who)));
            assert_eq!(fought.moves.iter().map(|(user, ..)| *user).collect::<Vec<_>>(), expected, "{initiative}");
        }
    }
}

#[test]
fn a_refill_goes_to_whoever_has_least_of_its_own_pool() {
    let text = format!("Pools:\nMana = 10\n{PLAIN}");
    let ether = json!({"name": "Ether", "effect": "refill", "pool": "mana", "amount": "1", "order": "ally-half"});
    let heroes = json!([{"items": [ether], "hp": 1, "mana": 4}, {"mana": 1}]);
    assert_eq!(moves(&under(&text, heroes, json!([{}])), 1)[0], "0 Ether 1");
}

#[test]
fn an_item_inflicts_its_condition_only_on_those_who_lack_it() {
    let dart = json!({"name": "Dart", "effect": "inflict", "condition": "Marked", "order": "always"});
    let foes = json!([{"conditions": [{"name": "Marked"}]}, {}]);
    assert_eq!(moves(&under(PLAIN, json!([{"items": [dart]}]), foes), 1)[0], "0 Dart 2");
}

#[test]
fn of_attacks_that_do_no_harm_the_first_is_made() {
    let hero = json!([{"weapons": [{"name": "Glare", "power": 0}, {"name": "Shout", "power": 0}]}]);
    assert_eq!(moves(&under(PLAIN, hero, json!([{}])), 1)[0], "0 Glare 1");
}
