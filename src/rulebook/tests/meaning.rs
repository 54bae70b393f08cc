use super::super::{Dice, Host, Number, Openings, Order, Part, Section, Solo};
use super::*;
use crate::rulebook::NO_NUMBERS;

/// The value of a formula, as the working gives it.
pub(super) fn value(formula: &str, faces: &[i32]) -> String {
    let (played, typed) = play(&format!("It = ({formula}) + 0\nDamage = 0"), faces);
    let line = typed.working.iter().find_map(|line| line.strip_prefix("It "));
    played.map_or_else(|stop| stop.to_string(), |_| line.unwrap().split(':').next().unwrap().to_owned())
}

fn damage_odds(attack: &str, budget: u64) -> Option<Vec<(i64, f64)>> {
    let book = read(&with_fields(attack));
    let setting = Setting::new(&book);
    let endings = odds(&Run::new(&book, &setting, fresh(&book, &setting), true), budget, false)?;
    Some(endings.into_iter().map(|(ending, chance)| (ending.unwrap().damage(), chance)).collect())
}

#[test]
fn arithmetic_is_exact_and_binds_as_in_algebra() {
    for (formula, expected) in [
        ("100 * (100% - 55%)", "45"),
        ("0.1 + 0.2 = 0.3", "1"),
        ("10 / 3", "10/3"),
        ("-2^2", "−4"),
        ("2^3^2", "512"),
        ("0^0", "1"),
        ("(-1)^1000000000001", "−1"),
        ("200%^2", "4"),
        ("7 - 2 - 1", "4"),
        ("round(-2.5)", "−2"),
        ("round(2.5) + floor(-0.5) + ceil(0.5) + abs(-4)", "7"),
        ("mod(-1, 3)", "2"),
        ("mod(1, -3)", "−2"),
        ("mod(5.5, 2)", "1.5"),
        ("min(3, 1, 2) + max(1, 5)", "6"),
        ("not 1 > 2 and yes", "1"),
        ("1 + if no then 1 else 2 + 3", "6"),
        ("if(yes, 1, 2) + 3", "4"),
        ("if (1) > 2 then 5 else 6", "6"),
        ("pick(0, 4, 5) + pick(9.5, 10, 20) + pick(1.9, 100, 1 / 0)", "124"),
        ("yes or 1 / 0", "1"),
        ("repeat(2.9, 5) + repeat(-1, 1 / 0)", "10"),
        ("3 × 4 ÷ 2 − 1 – 1 ≥ 4", "1"),
        ("pick(Stance, 7, 8) + (Calm is Stance) + (Stance is not Wild)", "9"),
        ("(weapon's Bane is defender's Kin) + 2 * (attacker's Kin is defender's Kin)", "2"),
        ("Attacker Might + defender’s  MIGHT + attacker's max_mana", "10"),
        ("0d6 + 3d0 + d1! + 4d1kh2 + roll(5, 2) + d(-3)", "8"),
    ] {
        assert_eq!(value(formula, &[]), expected, "{formula}");
    }
}

#[test]
fn a_fraction_that_is_too_fine_is_rounded_to_twelve_significant_digits() {
    for (formula, expected) in [
        ("1.03 ^ 8 * 100 ^ 8 - 103 ^ 8", "0"),
        ("1.03 ^ 10", "1.34391637934"),
        ("(-1.03) ^ 11", "−1.38423387072"),
        ("1.05 ^ 100", "131.501257846"),
        ("1.000001 ^ 1000000", "2.71828046932"),
        ("1 / 999999999989 + 2 / 3 + 1 / 999999937", "0.666666667668"),
        ("0.12345678901250000000001", "0.123456789013"),
        ("10 ^ 17 + 1 / 30", "100000000000000000"),
        ("0.5 ^ 40", "0.000000000000909495…"),
        ("1 / 10 ^ 18 / 3 + 0.5 ^ 10 ^ 18", "0"),
    ] {
        assert_eq!(value(formula, &[]), expected, "{formula}");
    }
}

#[test]
fn count_sees_each_face_of_an_exploding_die_and_keeping_sees_its_total() {
    for (formula, faces, expected) in [
        ("count(3d10!, 8, 10)", &[10, 10, 9, 3, 10, 1][..], "4"),
        ("count(2d10!, 1, 1)", &[10, 1, 1], "2"),
        ("count(2d6!kh1, 5, 6)", &[5, 6, 2], "1"),
        ("count(1dF!, -1, -1)", &[1, -1], "1"),
        ("count(d2!, 2, 2)", &[2; 21], "21"),
        ("highest(2d6!, 1)", &[6, 6, 1, 5], "13"),
    ] {
        assert_eq!(value(formula, faces), expected, "{formula}");
    }
    let (played, typed) = play("Pool = 2d(5 + 5)!\nDamage = count(Pool, 8, 10)", &[10, 8, 3]);
    assert_eq!(played.unwrap().0.damage(), 2);
    assert_eq!(typed.working[1], "Damage 2: count(Pool [18!, 3], 8, 10) 2");
}

#[test]
fn the_odds_of_an_exploding_pool_count_every_ten() {
    for (attack, mean) in [
        ("Damage = count(5d10!, 8, 10)", 5.0 / 3.0),
        ("Pool = 5d10!\nDamage = 5 + count(Pool, 8, 10) - count(Pool, 1, 1)", 5.0 + 5.0 * 2.0 / 9.0),
    ] {
        let odds = damage_odds(attack, 500_000).unwrap();
        let found: f64 = odds.iter().map(|(damage, chance)| *damage as f64 * chance).sum();
        assert!((found - mean).abs() < 1e-9, "{attack}: {found}");
    }
}

#[test]
fn dice_are_rolled_left_to_right_and_kept_as_written() {
    for (formula, faces, expected) in [
        ("4d6kh3", &[3, 1, 6, 3][..], "12"),
        ("2d20kl", &[15, 4], "4"),
        ("2d6!kh1", &[6, 6, 1, 5], "13"),
        ("d2!", &[2; 21], "42"),
        ("4dF", &[-1, 0, -1, 1], "−1"),
        ("d% + d100%", &[7, 50], "7.5"),
        ("(attacker's Might)d(2 + 2)", &[4, 3], "7"),
        ("count(4d6kh3, d2 + 1.5, 6)", &[1, 2, 3, 4, 1], "2"),
        ("highest(3d6, 2) + 10 * highest(2d6, 3)", &[2, 6, 4, 1, 1], "4"),
        ("weapon's Blade - defender's weapon's Blade", &[8, 3], "5"),
        ("roll(10^12, 10^12 + 5) - 10^12", &[3], "2"),
    ] {
        assert_eq!(value(formula, faces), expected, "{formula}");
    }
}

#[test]
fn dice_carry_their_line_their_owner_and_what_became_of_them() {
    let (_, typed) = play("Roll = 2d6!kl + defender d4\nDamage = defender's weapon's Blade", &[6, 2, 3, 1, 1]);
    let die = |owner, line: &str, marks: &[Mark]| (owner, line.to_owned(), marks.to_vec());
    let expected = [
        die(Role::Attacker, "Roll", &[Mark::Exploded, Mark::Dropped]),
        die(Role::Attacker, "Roll", &[Mark::Dropped]),
        die(Role::Attacker, "Roll", &[]),
        die(Role::Defender, "Roll", &[]),
        die(Role::Defender, "Damage", &[]),
    ];
    assert_eq!(typed.rolled, expected);
}

#[test]
fn what_cannot_be_worked_out_stops_the_attack_and_names_its_line() {
    for (formula, cause) in [
        ("1 / (attacker's Might - 2)", "divides by 0"),
        ("mod(1, 0)", "divides by 0"),
        ("2 ^ -1", "raises to a power"),
        ("4 ^ 0.5", "raises to a power"),
        ("10 ^ 18 + 1", "comes to a number too large"),
        ("10 ^ 18 + 0.5", "comes to a number too large"),
        ("1.5 ^ 103", "comes to a number too large"),
        ("1.5 ^ 10 ^ 18", "comes to a number too large"),
        ("(1000 + 1)d6", "rolls more than 1,000 dice"),
        ("repeat(1000 + 1, 1)", "repeats more than"),
        ("roll(0, 1000000)", "rolls a die with more than"),
        ("repeat(1000, repeat(1000, 1))", "goes past the limit of 100,000"),
        ("repeat(101, 1000d6)", "goes past the limit of 100,000"),
    ] {
        assert!(value(formula, &[]).starts_with(&format!("Line {FIRST_LINE} (It) {cause}")), "{}", value(formula, &[]));
    }
    assert_eq!(value("10 ^ 18 - repeat(90, 1000d1000000)", &[]), "999999999999910000");
    let stop = play("Share(N) = 6 / N\nDamage = Share(0)", &[]).0.unwrap_err();
    assert_eq!(stop.to_string(), "Line 17 (Share), which line 18 (Damage) uses, divides by 0.");
}

#[test]
fn a_miss_skips_the_rest_of_the_attack_whose_lines_then_read_as_nothing() {
    let attack = "Hit = d6 > 3\nTwice(N) = 2 * N\nBonus = 4\nattacker's Mana -= 1\nDamage = Bonus\nAfter:\n\
                  defender's Poison = Twice(Bonus + 1) + Damage";
    let [missed, hit] = [1, 6].map(|face| play(attack, &[face]).0.unwrap().1.map(|state| state[..3].to_vec()));
    assert_eq!(missed, [[20, 6, 0], [20, 6, 2]]);
    assert_eq!(hit, [[20, 5, 0], [16, 6, 14]]);
}

#[test]
fn each_change_is_rounded_down_and_held_before_the_next_sees_it() {
    let attack = "attacker's Mana += 5\nif yes then attacker's Mana -= 0.5, Defender Poison = attacker's Mana * 9999\n\
                  Damage = 25.9\nAfter:\ndefender's HP += Damage - 22";
    let (progress, state) = play(attack, &[]).0.unwrap();
    assert_eq!((progress.damage(), state.map(|state| state[..3].to_vec())), (25, [vec![20, 5, 0], vec![3, 6, 9999]]));
}

#[test]
fn a_choice_follows_its_standing_order() {
    struct Refuses(Vec<String>);
    impl Listener for Refuses {}
    impl Umpire for Refuses {}
    impl Source for Refuses {
        fn roll(&mut self, die: Die) -> i32 {
            die.low
        }
        fn ask(&mut self, question: &crate::dice::Question) -> Option<bool> {
            self.0.push(format!("{:?} {} {}", question.owner, question.key, question.explanation));
            Some(false)
        }
    }
    let book = read(&with_fields("Raise ward = defender's choice(yes) # Costs nothing.\nDamage = Raise ward"));
    for (order, damage, asked) in [(Order::ByTheTest, 1, 0), (Order::Never, 0, 0), (Order::Ask, 0, 1)] {
        let mut setting = Setting::new(&book);
        let mut source = Refuses(Vec::new());
        setting.orders[0] = order;
        let mut run = Run::new(&book, &setting, fresh(&book, &setting), true);
        run.attack(&mut WholeSystemHost(&mut source)).unwrap();
        assert_eq!(
            (run.progress.damage(), source.0),
            (damage, vec!["Defender raise_ward Costs nothing.".to_owned(); asked])
        );
    }
}

#[test]
fn a_house_rule_runs_down_to_each_step_and_asks_the_book_once_if_at_all() {
    struct OldWay(Typed, usize);
    impl Host for OldWay {
        fn umpire(&mut self) -> &mut dyn Umpire {
            &mut self.0
        }
        fn book(&mut self, state: &mut State) -> i64 {
            (self.1, state[0][1]) = (self.1 + 1, 5);
            7
        }
    }
    let book = read(
        "Based on: old way\nAttack:\nLuck = d6\nHit = Luck > 0 or book\nPower = (book + book + attacker's Streak) / 2\n\
         attacker's Streak += Power + attacker's str + defender's Guard + Parried",
    );
    let setting = Setting::new(&book);
    let mut host = OldWay(Typed::default(), 0);
    let mut run = Run::new(&book, &setting, [NO_NUMBERS; 2], true);
    assert_eq!((run.step(0, &mut host), host.1), (Ok(Some(1)), 0));
    assert_eq!((run.step(1, &mut host), host.1), (Ok(Some(9)), 1));
    assert_eq!(run.step(2, &mut host), Ok(None));
    run.set_number(Role::Attacker, 1, 100);
    super::super::Facts::set_readable(&mut run, 0, 1);
    run.finish(&mut host).unwrap();
    assert_eq!(run.state()[0][1], 5 + 9 + 100 + 1);
}

#[test]
fn exact_odds_do_not_walk_every_face() {
    let twelve = damage_odds("Damage = count(12d6, 5, 6)", 300).unwrap();
    assert_eq!(twelve.len(), 13);
    assert!((twelve[12].1 * 3f64.powi(12) - 1.0).abs() < 1e-12);
    for (attack, budget, outcomes) in [
        (
            "Pool = 30d10\nTarget = 6 + attacker's Might\nDamage = count(Pool, Target, 10) - count(Pool, 1, 1)",
            60_000,
            31,
        ),
        ("Damage = 20d6kh3", 2_000, 16),
        ("Damage = highest(25d20kl10, 2)", 20_000, 20),
        ("A = d20 + d20\nB = A + d20 > 30\nC = B + d20\nD = C + d20 > 20\nE = D + d20\nDamage = E + d20", 6_000, 40),
        ("Damage = 1000d6", 1_500_000, 5_001),
    ] {
        assert_eq!(damage_odds(attack, budget).map(|odds| odds.len()), Some(outcomes), "{attack}");
    }
    assert_eq!(damage_odds("Damage = d1000000 * d1000000", 1_500_000), None);
}

#[test]
fn an_opening_is_only_as_fine_as_the_attack_reads_the_state() {
    let openings = |attack: &str| {
        let book = read(&with_fields(attack));
        let openings = Openings::new(&book, &Setting::new(&book));
        let numbers = (0..=20).map(|value| {
            openings.number([&std::array::from_fn(|state| if state == 1 { value.min(6) } else { value }); 2], true)
        });
        numbers.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(openings("attacker's Mana -= 2\nDamage = d6\nAfter:\nattacker's HP += Damage"), 1);
    assert_eq!(openings("Damage = if Gritty then defender's HP else 1"), 1);
    assert_eq!(openings("Damage = d6 + (attacker's HP * 2 <= attacker's Max HP)"), 2);
    assert_eq!(openings("Damage = 2 ^ min(defender's Poison, 3)"), 4);
    assert_eq!(openings("Damage = 1\nAfter:\nif defender's HP is 0 then attacker's Mana += 1"), 21);
}

#[test]
fn a_section_reaches_the_state_that_it_or_its_helpers_touch() {
    let book = read(&with_fields(
        "Sick() = defender's Poison\nIdle() = attacker's HP\nDamage = 1\nAfter:\nattacker's Mana += Sick()",
    ));
    assert_eq!(book.reach(&[Section::Attack]), [[false; 40]; 2]);
    assert_eq!(
        book.reach(&[Section::After]).map(|reach| reach[..3].to_vec()),
        [[false, true, false], [false, false, true]]
    );
}

#[test]
fn a_turn_and_initiative_see_one_fighter_by_bare_names() {
    let book = read(&with_fields(
        "Damage = 1\nOrder:\nInitiative = Might / 4 + weapon's Blade\nTurn:\nActs = Mana < 6\nMana -= 1 + Gritty",
    ));
    let setting = Setting::new(&book);
    let mut typed = Typed::default();
    let mut run = Run::new(&book, &setting, fresh(&book, &setting), true);
    assert_eq!(run.play(Part::Solo(Solo::Order), &mut WholeSystemHost(&mut typed)).map(Number::parts), Ok((3, 2)));
    assert_eq!(
        (run.play(Part::Solo(Solo::Turn), &mut WholeSystemHost(&mut typed)).map(Number::is_yes), run.state()[0][1]),
        (Ok(false), 5)
    );
}

#[test]
fn a_dice_field_takes_any_formula_with_no_names() {
    for text in ["2d6 + 1", "-3", "1.5", "max(d6, 2)", "if d2 is 1 then 0 else d8!"] {
        assert_eq!(Dice::read(text).unwrap().text(), text);
    }
    for text in ["", "2d6 +", "Might", "d6 + Might", "book", "defender's d6", "2000d6", "attacker's choice(yes)"] {
        assert!(Dice::read(text).is_err(), "{text}");
    }
}

#[test]
fn the_deepest_rulebook_that_is_accepted_runs_without_overflowing_the_stack() {
    let chain = |helpers: usize| {
        let calls = (1..=helpers).map(|n| format!("H{n}(X) = -H{}(X) + 1\n", n - 1));
        format!("H0(X) = X + d2 + attacker's Mana\n{}Damage = H{helpers}(1)", calls.collect::<String>())
    };
    let nested = format!("Damage = {}d2{}", "no or yes and not 1 < 1 + 1 * 1 ^ (".repeat(30), ")%".repeat(30));
    let long = format!("Damage = d2{}", "+1".repeat(9_000));
    for attack in [chain(230), nested, long] {
        let book = read(&with_fields(&attack));
        let setting = Setting::new(&book);
        Openings::new(&book, &setting);
        odds(&Run::new(&book, &setting, fresh(&book, &setting), true), 100_000, false);
        assert!(play(&attack, &[]).1.working.iter().all(|line| line.len() < 100_000));
    }
    assert!(Rulebook::read(&with_fields(&chain(240)), &[]).is_err());
}
