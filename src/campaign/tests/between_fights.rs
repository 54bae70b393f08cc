//! The order of the fights to come, and what each takes from the last.

use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::Allowance;
use crate::fight::tests::sample_in_a_fight;
use crate::rules::SystemId;

#[test]
fn a_fight_moves_up_the_playing_order_even_among_those_made_in_one_instant() {
    let mut campaign = Campaign::sample(SystemId::D10);
    let random = &mut Random::seeded(1);
    let order = |campaign: &Campaign| Vec::from_iter(campaign.playing_order().into_iter().map(|(id, _)| id.clone()));
    for _ in 0..3 {
        campaign.prepare_fight(None, 5, random);
    }
    let before = order(&campaign);
    for expected in [[0, 2, 1], [2, 0, 1], [2, 0, 1]] {
        campaign.play_sooner(&before[2]);
        assert_eq!(order(&campaign), expected.map(|place| before[place].clone()));
    }
    assert_eq!(*campaign.waiting_fight().unwrap().0, before[2]);
}

#[test]
fn the_next_fight_shows_the_players_what_the_last_did() {
    let (mut campaign, first) = sample_in_a_fight(SystemId::D10);
    let random = &mut Random::seeded(99);
    let allowance = Allowance { health: true, dice: false };
    std::sync::Arc::make_mut(campaign.fights.get_mut(&first).unwrap()).allowance = allowance;
    let next = campaign.prepare_fight(Some(campaign.fights[&first].lineup.clone()), 9, random);
    campaign.start_fight(&next, random).unwrap();
    assert_eq!(campaign.fights[&next].allowance, allowance);
}
