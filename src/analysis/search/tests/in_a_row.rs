use super::*;

fn prepared(campaign: &mut Campaign, fights: &[&[(&str, u8)]]) {
    for (order, picks) in fights.iter().enumerate() {
        campaign.prepare_fight(Some(named(campaign, picks)), order as u64, &mut Random::seeded(order as u64));
    }
}

fn forecast(campaign: &Campaign, rest: Rest, runs: u32) -> Vec<Tally> {
    let scenarios: Vec<_> = campaign.series().into_iter().map(|(_, scenario)| scenario).collect();
    Series::new(&scenarios, rest, 1, runs).unwrap().tallies().unwrap()
}

/// Each wolf lasts five rounds, and takes 4 of the hero's 10 HP.
fn three_wolves() -> Campaign {
    let sheets = [json!({"name": "Hero", "player": true}), json!({"name": "Wolf", "max_hp": 5})];
    let mut campaign = under(STEADY, &sheets);
    prepared(&mut campaign, &[&[("Hero", 1), ("Wolf", 1)][..]; 3]);
    campaign
}

fn wins_and_hp(campaign: &Campaign, rest: Rest) -> Vec<(u32, u64)> {
    forecast(campaign, rest, 1).iter().map(|tally| (tally.wins[0], tally.hp_left[0])).collect()
}

#[test]
fn wounds_carry_from_fight_to_fight_less_what_the_rest_gives_back() {
    let campaign = three_wolves();
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(1, 6), (1, 2), (0, 0)]);
    assert_eq!(wins_and_hp(&campaign, Rest(25)), [(1, 6), (1, 5), (1, 4)]);
    assert_eq!(wins_and_hp(&campaign, Rest::FULL), [(1, 6); 3]);
}

#[test]
fn fights_in_a_row_may_have_more_fighters_between_them_than_one_fight_can() {
    let sheets = [json!({"name": "Hero", "player": true, "max_hp": 100_000}), json!({"name": "Rat", "max_hp": 1})];
    let mut campaign = under(STEADY, &sheets);
    prepared(&mut campaign, &[&[("Hero", 1), ("Rat", 128)][..]; 2]);
    // The hero strikes first and fells one a round, and each rat that is left bites for 1.
    let bites = (0..128).sum::<u64>();
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(1, 100_000 - bites), (1, 100_000 - 2 * bites)]);
}

#[test]
fn a_fight_can_be_left_out_or_start_rested_and_a_loss_ends_the_series() {
    let mut campaign = three_wolves();
    let ids = campaign.prepared_in_order();
    campaign.count_in_the_series(&ids[0], false);
    assert_eq!(campaign.series().iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Fight 2", "Fight 3"]);
    campaign.count_in_the_series(&ids[0], true);
    std::sync::Arc::make_mut(campaign.fights.get_mut(&ids[2]).unwrap()).lineup.rested = true;
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(1, 6), (1, 2), (1, 6)]);
    campaign.sheets.values_mut().next().unwrap().set("hp", 2);
    assert_eq!(forecast(&campaign, Rest::FULL, 1).iter().map(|tally| tally.runs).collect::<Vec<_>>(), [1, 0, 0]);
}

#[test]
fn the_fallen_sit_out_the_next_fight_unless_a_rest_raises_them() {
    let hero = |name, hp| json!({"name": name, "player": true, "max_hp": hp});
    let mut campaign = under(STEADY, &[hero("Squire", 1), hero("Knight", 50), json!({"name": "Wolf", "max_hp": 6})]);
    prepared(&mut campaign, &[&[("Squire", 1), ("Knight", 1), ("Wolf", 1)][..]; 2]);
    for fight in campaign.fights.values_mut() {
        std::sync::Arc::make_mut(fight).lineup.targeting = BySide::both(Targeting::First);
    }
    let rounds = |rest| forecast(&campaign, rest, 1).iter().map(|tally| tally.lengths.len()).collect::<Vec<_>>();
    assert_eq!([Rest::NONE, Rest(25)].map(rounds), [[5, 6], [5, 5]]);
}

#[test]
fn a_potion_drunk_in_one_fight_is_gone_in_the_next() {
    let mut campaign = three_wolves();
    let potion = json!([{"name": "Potion", "amount": "5", "quantity": 1, "free": true, "order": "self-half"}]);
    campaign.sheets.values_mut().next().unwrap().set("items", potion);
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(1, 6), (1, 7), (1, 3)]);
}

#[test]
fn a_lasting_condition_changes_a_stat_from_the_first_turn_of_the_next_fight_until_a_rest_ends_it() {
    let mut campaign = three_wolves();
    let blessed = json!([{"name": "Blessed", "stats": {"might": 4}, "turns": 2, "outlasts": true}]);
    campaign.sheets.values_mut().next().unwrap().set("conditions", blessed);
    let rounds = |rest| forecast(&campaign, rest, 4_000).iter().map(|tally| tally.lengths.len()).collect::<Vec<_>>();
    // The turn that decides a fight has no end, so it counts nothing down.
    assert_eq!([Rest::NONE, Rest::FULL].map(rounds), [[1, 1, 1], [1, 5, 5]]);
}

/// The same fights through the tracker, with wounds carried and the party rested by the GM's own buttons.
fn wins_at_the_table(campaign: &Campaign, rest: Rest, random: &mut Random) -> bool {
    let mut campaign = campaign.clone();
    campaign.prepared_in_order().iter().all(|id| {
        campaign.start_fight(id, random).unwrap();
        let play = |fight: &mut crate::fight::Fight| {
            while fight.scene.outcome(&fight.system).is_none() {
                fight.play_turn(random)?;
            }
            fight.act(TableAction::Finish, "", random)
        };
        campaign.play(id, play).unwrap();
        campaign.carry_wounds(id, random).unwrap();
        let won = campaign.fights[id].scene.standing(&campaign.system, Side::Foes).is_empty();
        campaign.rest_by(rest);
        won
    })
}

#[test]
fn the_forecast_of_fights_in_a_row_agrees_with_playing_them() {
    let text = "Rulebook: Spells\nSheet:\nMax HP = 10\nPools:\nMana = 2\nCounters:\nRage\nAttack:\n\
        Damage = d3 + attacker's Mana + attacker's Rage\nAfter:\nattacker's Mana -= 1\ndefender's Rage += 1";
    let mut campaign = under(text, &[json!({"name": "Mage", "player": true}), json!({"name": "Imp", "max_hp": 6})]);
    prepared(&mut campaign, &[&[("Mage", 1), ("Imp", 1)][..]; 3]);
    let random = &mut Random::seeded(3);
    let played = (0..400).filter(|_| wins_at_the_table(&campaign, Rest(25), random)).count() as f64 / 400.0;
    let forecast = f64::from(forecast(&campaign, Rest(25), 4_000)[2].wins[0]) / 4_000.0;
    assert!((played - forecast).abs() < 0.08 && (0.1..0.9).contains(&forecast), "{played} played, {forecast} forecast");
}

#[test]
fn a_hireling_and_each_of_two_like_heroes_carry_their_own_wounds() {
    let sheets =
        [json!({"name": "Guard", "player": true}), json!({"name": "Hireling"}), json!({"name": "Wolf", "max_hp": 10})];
    for second in ["Guard", "Hireling"] {
        let mut campaign = under(STEADY, &sheets);
        let party: &[_] = if second == "Guard" { &[("Guard", 2)] } else { &[("Guard", 1), ("Hireling", 1)] };
        prepared(&mut campaign, &[&[party, &[("Wolf", 1)]].concat()[..]; 4]);
        for fight in campaign.fights.values_mut() {
            let lineup = &mut std::sync::Arc::make_mut(fight).lineup;
            lineup.targeting = BySide::both(Targeting::First);
            lineup.picks[..party.len()].iter_mut().for_each(|pick| pick.side = Side::Heroes);
        }
        let hp_left: Vec<_> =
            forecast(&campaign, Rest::NONE, 1).iter().map(|tally| tally.hp_left[..2].to_vec()).collect();
        assert_eq!(hp_left, [[6, 10], [2, 10], [0, 5], [0, 0]], "{second}");
    }
}

#[test]
fn a_fight_of_a_hero_who_is_down_now_is_counted_and_a_rest_on_the_way_raises_them() {
    let sheets = [
        json!({"name": "Knight", "player": true}),
        json!({"name": "Squire", "player": true, "hp": 0}),
        json!({"name": "Wolf", "max_hp": 5}),
    ];
    let mut campaign = under(STEADY, &sheets);
    prepared(&mut campaign, &[&[("Knight", 1), ("Wolf", 1)], &[("Squire", 1), ("Wolf", 1)]]);
    assert_eq!(wins_and_hp(&campaign, Rest::FULL), [(1, 6), (1, 6)]);
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(1, 6), (0, 0)]);
}

#[test]
fn a_lasting_condition_counts_towards_initiative_in_every_fight() {
    let text = "Sheet:\nMax HP = 1\nSpeed = 1\nOrder:\nInitiative = Speed\nAttack:\nDamage = 1";
    let mut campaign = under(text, &[json!({"name": "Hero", "player": true}), json!({"name": "Wolf", "speed": 3})]);
    prepared(&mut campaign, &[&[("Hero", 1), ("Wolf", 1)][..]; 2]);
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(0, 0), (0, 0)]);
    let hasted = json!([{"name": "Hasted", "stats": {"speed": 4}, "outlasts": true}]);
    campaign.sheets.values_mut().next().unwrap().set("conditions", hasted);
    assert_eq!(wins_and_hp(&campaign, Rest::NONE), [(1, 1), (1, 1)]);
}

#[test]
fn each_fight_weighs_moves_by_the_kept_numbers_that_it_begins_with() {
    let text = "Sheet:\nMax HP = 20\nKept:\nLore = 0\nMove:\nBase = 0\nGrowth = 0\n\
                Move list:\nName | Base | Growth\nClub | 2\nSpell | 0 | 1\n\
                Attack:\nDamage = move's Base + move's Growth * attacker's Lore\nAfter:\nattacker's Lore += 1";
    let mage = json!({"name": "Mage", "player": true, "weapons": [{"name": "Club"}, {"name": "Spell"}]});
    let mut campaign =
        under(text, &[mage, json!({"name": "Post", "max_hp": 12, "weapons": [{"name": "Club", "base": 0}]})]);
    prepared(&mut campaign, &[&[("Mage", 1), ("Post", 1)][..]; 2]);
    // Six blows of the club teach enough for two spells, of 6 and 7.
    let rounds: Vec<_> = forecast(&campaign, Rest::NONE, 400).iter().map(|tally| tally.mean_rounds()).collect();
    assert_eq!(rounds, [Some(6.0), Some(2.0)]);
}

#[test]
fn a_series_played_in_parts_adds_up_to_the_whole() {
    let mut campaign = gritty();
    prepared(&mut campaign, &[&[("Hero", 1), ("Foe", 1)][..]; 2]);
    let scenarios: Vec<_> = campaign.series().into_iter().map(|(_, scenario)| scenario).collect();
    let series = Series::new(&scenarios, Rest::FULL, 1, 600).unwrap();
    let [mut parts, rest] = [0..250, 250..600].map(|runs| series.part(runs).tallies().unwrap());
    parts.iter_mut().zip(&rest).for_each(|(first, rest)| first.merge(rest));
    assert_eq!(parts, series.tallies().unwrap());
}
