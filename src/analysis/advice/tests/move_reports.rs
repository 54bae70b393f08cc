use super::solved::{Policy, RatFight};
use super::*;

fn reported(scenario: &Scenario) -> MoveReports {
    let last = RefCell::default();
    finished(report_on_moves(scenario, 1, &Analysts::new(2), &|so_far| *last.borrow_mut() = so_far.clone())).unwrap();
    last.take()
}

fn of<'a>(reports: &'a MoveReports, name: &str) -> &'a MoveReport {
    reports.moves.iter().find(|report| report.name == name).unwrap()
}

#[test]
fn what_a_side_loses_without_a_move_is_what_brute_force_gives() {
    let hurt = RatFight { hp: 7, ..RatFight::FRESH };
    let reports = reported(&hurt.scenario());
    let with_all = Policy::USUAL.chance(hurt);
    let without =
        [("Mend", Policy { mends_below: 0, ..Policy::USUAL }), ("Blast", Policy { blasts_at: 3, ..Policy::USUAL })];
    for (name, policy) in without {
        let loss = of(&reports, name).loss.unwrap();
        let solved = with_all - policy.chance(hurt);
        assert!(
            (loss.mean - solved).abs() <= 1.5 * loss.margin && loss.margin < 0.011,
            "{name}: {loss:?} for {solved}"
        );
    }
    // Two blasts of 2 that each hit half the time find nobody with less than 2 HP.
    let blast = of(&reports, "Blast");
    assert_eq!(blast.costs, [("MP".to_owned(), 1.0)]);
    // The second is made unless a rat has bitten, when the cleric mends instead.
    assert!((blast.times - 1.25).abs() < 0.02, "{blast:?}");
    assert!((blast.for_each_point().unwrap().0 - 2.0).abs() < 0.05);
    assert!(of(&reports, "Bite").is_only_attack && of(&reports, "Bite").loss.is_none());
    let potion = of(&reports, "Potion");
    let Some(MoveVerdict::Misplayed { change, gain }) = &potion.verdict else { panic!("{potion:?}") };
    assert!(potion.times == 0.0 && change.starts_with("Cleric uses Potion when") && gain.mean > 0.15, "{potion:?}");
}

#[test]
fn a_move_that_decides_the_fight_is_too_strong_and_one_that_no_order_can_help_is_never_worth_making() {
    let text = "Sheet:\nMax HP = 30\nMove:\nPower = 1\nMove list:\nName | Rule | Targets | Power | Uses
Cut | | | 2\nStab | | | 2\nDoom | | | 8 | 1 per fight\nTickle | | | 0\nBreathe | Heal | Self | 1
Attack:\nDamage = move's Power * d3\nRule Heal:\ntarget's HP += move's Power";
    let breathe = json!({"name": "Breathe", "when": "Round is 3"});
    let weapons = json!([{"name": "Cut"}, {"name": "Stab"}, {"name": "Doom"}, {"name": "Tickle"}, breathe]);
    let hero = json!({"name": "Hero", "player": true, "weapons": weapons});
    let reports = reported(&scenario(text, &[hero, json!({"name": "Foe", "max_hp": 40, "weapons": moves(&["Cut"])})]));
    let verdict = |name| of(&reports, name).verdict.clone();
    assert_eq!(verdict("Doom"), Some(MoveVerdict::TooStrong));
    assert_eq!(verdict("Tickle"), Some(MoveVerdict::NeverWorthMaking));
    assert!(matches!(verdict("Breathe"), Some(MoveVerdict::BetterWithout { .. })));
    assert_eq!((of(&reports, "Breathe").healing, of(&reports, "Breathe").times), (1.0, 1.0));
    assert!(of(&reports, "Breathe").loss.unwrap().reversed().is_clear());
    // Either would do as well as the other, which does not make both worthless.
    assert_eq!(verdict("Cut"), None);
}

#[test]
fn a_fight_that_is_always_won_calls_no_move_worthless() {
    let hero = json!({"name": "Hero", "player": true, "weapons": moves(&["Slash", "Cure"])});
    let reports = reported(&scenario(SAGA, &[hero, json!({"name": "Foe", "max_hp": 5, "weapons": moves(&["Bonk"])})]));
    assert!(reports.is_lopsided(Side::Heroes) && reports.moves.iter().all(|report| report.verdict.is_none()));
}

#[test]
fn an_attack_that_keeps_a_better_one_from_being_made_is_named_with_it() {
    let text = "Sheet:\nMax HP = 20\nMove:\nPower = 2\nAttack:\nDamage = move's Power * d3";
    let weapons = json!([{"name": "Harpoon"}, {"name": "Sting", "power": 3}]);
    let king = json!({"name": "King", "weapons": weapons, "usual": {"weapon": 0}});
    let reports = reported(&pair(text, &king));
    assert_eq!(of(&reports, "Harpoon").verdict, Some(MoveVerdict::BetterWithout { instead: Some("Sting".to_owned()) }));
    let Some(MoveVerdict::Misplayed { change, .. }) = &of(&reports, "Sting").verdict else { panic!("{reports:?}") };
    assert_eq!(change, "King attacks with Sting whenever they can");
}
