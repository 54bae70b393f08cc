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
