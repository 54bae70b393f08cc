//! Nothing that the players get gives away a hidden fighter who has done nothing to anyone.

use proptest::prelude::*;

use super::rulebooks::sorcery;
use crate::campaign::{Campaign, PostFormat};
use crate::dice::Random;
use crate::exchange::fight_link::PlayersLink;
use crate::exchange::fight_post::PostExtent;
use crate::exchange::handover::News;
use crate::exchange::markup::entries_told;
use crate::exchange::post::Post;
use crate::fight::tests::seeded;
use crate::fight::{Allowance, Audience, Fight, Lineup, Pick, Side, Squad, Start, TableAction};
use crate::rules::SystemId;

const MOST_STEPS: u64 = 60;

/// Two a side, so that most fights end within `MOST_STEPS`.
fn squads(campaign: &Campaign, seed: u64) -> Vec<Squad> {
    let mut random = Random::seeded(seed);
    let mut squads = Vec::new();
    for side in Side::BOTH {
        let sheets: Vec<_> = campaign.side(side).collect();
        let first = random.below(sheets.len() as u32) as usize;
        for (id, sheet) in sheets.into_iter().cycle().skip(first).take(2) {
            squads
                .push(Squad { pick: Pick { source: id.clone(), side, count: 1, hidden: false }, sheet: sheet.clone() });
        }
    }
    squads
}

fn started(campaign: &Campaign, start: Start, squads: &[Squad], seed: u64) -> Fight {
    let mut fight =
        Fight { system: campaign.system.clone(), lineup: Lineup { start, ..Lineup::default() }, ..Fight::default() };
    fight.allowance = Allowance { health: seed & 1 == 0, dice: seed & 2 == 0 };
    fight.start(&campaign.head.rules, squads, &mut Random::seeded(seed)).unwrap();
    fight
}

fn all_that_is_told(campaign: &Campaign, fight: &Fight) -> Vec<String> {
    let mut told = Vec::new();
    for audience in [Audience::Players, Audience::Readers] {
        told.push(format!("{:?}", fight.status(audience)));
        told.push(format!("{:?}", fight.told(audience)));
        told.extend(PostExtent::ALL.map(|extent| Post::fight(fight, extent, audience).text(PostFormat::Plain)));
    }
    told.push(format!("{:?}", PlayersLink::of(fight)));
    told.push(format!("{:?}", News::of(campaign, &"id".into(), fight, 0)));
    told
}

fn post_the_news(fight: &mut Fight) {
    let messages = Post::fight(fight, PostExtent::SinceLastCopy, Audience::Players).messages(PostFormat::Plain);
    fight.mark_posted(&entries_told(&messages, &[0]));
}

fn step(fight: &mut Fight, seed: u64) {
    let mut random = Random::seeded(seed);
    if random.below(5) == 0 || fight.attack(fight.next_attack(None), &mut random).is_err() {
        fight.act(TableAction::Pass, "", &mut random).unwrap();
    }
}

/// Plays one fight with the hidden fighter and one without. Returns how many turns they had, and whether it was decided.
fn compare(campaign: &Campaign, start: Start, seed: u64) -> (u32, bool) {
    let seen = squads(campaign, seed);
    let mut random = Random::seeded(!seed);
    let mut all = seen.clone();
    let mut lurker = seen[random.below(4) as usize].clone();
    (lurker.pick.source, lurker.pick.hidden) = ("lurker".into(), true);
    // A rulebook's dice outside an attack go by a fighter's place in the list, and the others' must stay the same.
    let place = if campaign.system.text().is_some() { seen.len() } else { random.below(5) as usize };
    all.insert(place, lurker);
    let [mut without, mut with] = [seen, all].map(|squads| started(campaign, start, &squads, seed));
    let mut turns = 0;
    for number in 0..MOST_STEPS {
        let is_decided = without.scene.outcome(&without.system).is_some();
        loop {
            for (with, without) in
                all_that_is_told(campaign, &with).into_iter().zip(all_that_is_told(campaign, &without))
            {
                assert_eq!(with, without, "{start:?}, step {number}");
            }
            if random.below(3) == 0 {
                [&mut with, &mut without].into_iter().for_each(post_the_news);
            }
            if with.scene.turn.is_none_or(|id| id.0 != place) || (is_decided && random.below(2) == 0) {
                break;
            }
            with.act(TableAction::Pass, "It lurks.", &mut random).unwrap();
            turns += 1;
        }
        if is_decided {
            return (turns, true);
        }
        [&mut with, &mut without].into_iter().for_each(|fight| step(fight, seed ^ number));
    }
    (turns, false)
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn the_players_view_page_link_and_posts_are_the_same_with_and_without_a_hidden_fighter_who_only_passes(seed: u64) {
        let campaigns = SystemId::ALL.map(Campaign::sample).into_iter().chain([sorcery(), super::saga::campaign()]);
        let mut fights = 0;
        let mut with_a_turn = 0;
        let mut decided = 0;
        for campaign in campaigns {
            for start in Start::offered(campaign.about()) {
                let (turns, is_decided) = compare(&campaign, start, seed.wrapping_add(fights));
                fights += 1;
                with_a_turn += u64::from(turns > 0);
                decided += u64::from(is_decided);
            }
        }
        prop_assert!(with_a_turn > fights * 3 / 4 && decided > fights / 2, "{with_a_turn} and {decided} of {fights}");
    }
}
