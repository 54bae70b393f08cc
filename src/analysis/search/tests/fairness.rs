use super::*;

#[test]
fn a_fair_search_finds_the_nearest_setting_or_says_that_none_is_near() {
    let squads =
        vec![squad(&json!({"player": true, "atk": 3, "def": 1}), 4), squad(&json!({"atk": 2, "max_hp": 200}), 6)];
    let rules = Switches::default();
    let targeting = BySide::both(Targeting::First);
    let scenario = Scenario { squads, rules, targeting, ..sample(SystemId::D10, &[]) };
    let best = |lever: Lever, wanted| {
        let search = searched(&scenario, &lever, wanted, 2_000);
        search.best().map(|best| (best.setting, search.is_near(best))).unwrap()
    };
    assert_eq!(best(Lever::Number, 0.55), (6, true));
    assert!(matches!(best(Lever::Hp, 0.8), (80..=97, true)));
    assert_eq!(best(Lever::Stat(SystemId::D10.about().stat("cha").unwrap().clone()), 0.9), (0, false));
}

#[test]
fn a_fight_that_the_foes_cannot_win_is_not_made_fair_by_making_it_endless() {
    let scenario = sample(SystemId::Xibalba, &[("Warrior", 1), ("Nupi", 8)]);
    let search = searched(&scenario, &Lever::Hp, 0.5, 100);
    assert!(search.tried.iter().any(|tried| tried.undecided > 0.5));
    assert_eq!(search.never_wins(), Some(Side::Foes));
    assert_eq!(search.best().map(|best| (best.setting, search.is_near(best))), Some((100, false)));
}

#[test]
fn a_search_goes_round_an_end_of_its_range_at_which_the_rules_stop() {
    let text = "Rulebook: Soak\nSheet:\nMax HP = 20\nSoak = 2\nAttack:\nDamage = 2d10 / defender's Soak";
    let scenario = under(text, &[json!({"player": true}), json!({"soak": 8})]).scenario();
    let lever = Lever::Stat(scenario.system.about().stat("soak").unwrap().clone());
    assert!(tally(&on_the_foes(lever.clone()).applied(&scenario, -8), 10).is_err());
    assert_eq!(searched(&scenario, &lever, 0.6, 300).best().unwrap().setting, -6);
}

#[test]
fn a_stat_is_taken_below_0_where_nothing_else_will_do() {
    let text = "Rulebook: Bonus\nSheet:\nMax HP = 9\nBonus = 0\nAttack:\nHit = d20 + attacker's Bonus > 10\nDamage = 3";
    let scenario = under(text, &[json!({"player": true, "bonus": -5}), json!({})]).scenario();
    let lever = Lever::Stat(scenario.system.about().stat("bonus").unwrap().clone());
    assert_eq!(searched(&scenario, &lever, 0.53, 500).best().unwrap().setting, -5);
}

#[test]
fn a_fight_made_fair_for_rested_heroes_who_aim_at_the_weakest_is_as_fair_at_the_table() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    let random = &mut Random::seeded(1);
    campaign.sheets.values_mut().take(4).for_each(|hero| hero.set("hp", 1));
    let lineup = Lineup { targeting: BySide::both(Targeting::Weakest), rested: true, ..campaign.lab_lineup() };
    let id = campaign.prepare_fight(Some(lineup), 0, random);
    campaign.take_to_the_lab(&id);
    let best = searched(&campaign.scenario(), &Lever::Hp, 0.5, 1_000).best().unwrap();
    campaign
        .adopt_sides(&on_the_foes(Lever::Hp).applied(&campaign.scenario(), best.setting), Onto::Copies, random)
        .unwrap();
    campaign.return_from_the_lab().unwrap();
    assert_eq!(tally(&campaign.scenario_of(&campaign.fights[&id].lineup), 1_000).unwrap().win_rate(), best.won);
    campaign.start_fight(&id, random).unwrap();
    let battle = crate::analysis::Battle::rest_of(&campaign.fights[&id]);
    let live = Analyst::default().simulate(&Batch::whole(battle, 1, 4_000)).unwrap();
    assert!((best.won - 0.5).abs() < 0.05 && (live.win_rate() - best.won).abs() < 0.05, "{best:?}, {live:?}");
}

#[test]
fn the_forecast_and_the_exact_duel_agree_however_the_fight_starts() {
    let pair = sample(SystemId::GoldenRule, &[("Duelist", 1), ("Crossbowman", 1)]);
    let chances = [Start::Heroes, Start::Foes, Start::Coin, Start::FoesAmbushed].map(|start| {
        let scenario = Scenario { start, ..pair.clone() };
        let exact = scenario.duel(&scenario.squads[0], &scenario.squads[1]).odds().unwrap().first;
        assert!((tally(&scenario, 10_000).unwrap().win_rate() - exact).abs() < 0.015, "{start:?}");
        (exact * 100.0).round()
    });
    assert_eq!(chances, [72.0, 72.0, 72.0, 83.0]);
}

const SWINGY: &str = "Rulebook: Swingy\nSheet:\nMax HP = 10\nMight = 1\nAttack:\nDamage = d4 + attacker's Might";

fn lair(foes: &[(&str, u8)]) -> Scenario {
    let sheets = [
        json!({"name": "Knight", "player": true, "max_hp": 90, "might": 4}),
        json!({"name": "Dragon", "max_hp": 60, "might": 3}),
        json!({"name": "Rat", "max_hp": 3, "might": 0}),
    ];
    let campaign = under(SWINGY, &sheets);
    campaign.scenario_of(&named(&campaign, &[&[("Knight", 1)], foes].concat()))
}

fn roll_call(scenario: &Scenario) -> Vec<(u8, i32)> {
    let max_hp = &scenario.system.about().max_hp;
    scenario.side(Side::Foes).map(|squad| (squad.pick.count, max_hp.number(&squad.sheet))).collect()
}

#[test]
fn a_search_by_number_never_drops_or_multiplies_the_boss_unasked() {
    let scenario = lair(&[("Rat", 4), ("Dragon", 1)]);
    let adjustment = Lever::Number.on(&scenario, &SweepSubject::all(Side::Foes).key()).unwrap();
    let (search, _) = counted_search(&scenario, &adjustment, 0.2, 200);
    assert!(search.tried.len() > 3 && search.best().unwrap().setting > 4);
    for tried in &search.tried {
        assert_eq!(roll_call(&adjustment.applied(&scenario, tried.setting)), [(tried.setting as u8, 3), (1, 60)]);
    }
    assert_eq!([0, 17].map(|count| adjustment.describe(&scenario, count)), ["no Rat", "17 × Rat"]);
}

#[test]
fn a_search_by_number_asks_whose_where_the_commonest_foe_is_the_toughest() {
    let scenario = lair(&[("Dragon", 2), ("Rat", 1)]);
    assert_eq!(Lever::Number.on(&scenario, ""), None);
    let dragons = Lever::Number.on(&scenario, &SweepSubject::of(&scenario.squads[1]).key()).unwrap();
    assert_eq!(roll_call(&dragons.applied(&scenario, 1)), [(1, 60), (1, 3)]);
}

#[test]
fn a_search_changes_the_boss_alone_and_plays_only_its_last_few_tries_in_full() {
    let scenario = lair(&[("Rat", 2), ("Dragon", 1)]);
    let adjustment = Lever::Hp.on(&scenario, &SweepSubject::of(&scenario.squads[2]).key()).unwrap();
    let (search, played) = counted_search(&scenario, &adjustment, 0.5, 5_000);
    let best = search.best().unwrap();
    let fair = adjustment.applied(&scenario, best.setting);
    assert!(matches!(roll_call(&fair)[..], [(2, 3), (1, 61..)]));
    assert_eq!((best.runs, search.as_they_are().unwrap().runs), (5_000, 5_000));
    assert!(best.won == tally(&fair, 5_000).unwrap().win_rate() && (best.won - 0.5).abs() < 0.03, "{best:?}");
    assert!(played <= 14_000 + 4 * 5_000, "{played}");
    assert_eq!(adjustment.describe(&scenario, 150), "Dragon's max HP at 150%");
}

#[test]
fn a_search_that_has_played_39_fights_has_a_best_so_far_from_39() {
    let scenario = lair(&[("Dragon", 1)]);
    let mut search = FairSearch::new(&scenario, &on_the_foes(Lever::Hp), 0.5, 20_000);
    let first = search.next().unwrap();
    search.record(first.setting, &Tally::default());
    assert_eq!(search.best(), None);
    search.record(first.setting, &tally(&scenario, 39).unwrap());
    assert_eq!(search.best().map(|best| best.runs), Some(39));
}

#[test]
fn a_hero_who_starts_at_0_hp_is_not_counted_as_falling() {
    let hero = |name, hp| json!({"name": name, "player": true, "hp": hp});
    let scenario = under(STEADY, &[hero("Squire", 0), hero("Knight", 1), json!({"name": "Wolf"})]).scenario();
    assert_eq!(tally(&scenario, 10).unwrap().falls, [0, 10, 0]);
}
