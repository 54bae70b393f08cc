use super::solved::{Policy, RatFight};
use super::*;
use crate::analysis::Series;
use crate::analysis::advice::tweaks::{SheetTweak, Tweak, TweakLister, differences};
use crate::campaign::Campaign;
use crate::fight::{MoveId, Pick};
use crate::rules::Rest;

fn campaign_of(scenario: &Scenario) -> Campaign {
    let dice = &mut Random::seeded(1);
    let mut campaign = Campaign::new(scenario.system.clone(), "Ring", dice);
    let mut picks = Vec::new();
    for squad in &scenario.squads {
        picks.push(Pick { source: campaign.add_sheet(squad.sheet.clone(), dice).unwrap(), ..squad.pick.clone() });
    }
    campaign.lab.lineup =
        Some(Lineup { picks, start: scenario.start, targeting: scenario.targeting, ..Lineup::default() });
    campaign
}

fn adopted(campaign: &Campaign, tactics: &[&Tactics]) -> Campaign {
    let mut adopted = campaign.clone();
    adopted.adopt_tactics(&campaign.scenario(), tactics, &mut Random::seeded(2)).unwrap();
    adopted
}

/// On the same dice, two fights that are played alike end alike.
fn wins(scenario: &Scenario) -> [u32; 2] {
    forecast(scenario.battle(), 2_000).wins
}

#[test]
fn with_a_heal_a_potion_and_an_area_move_it_plays_as_well_as_the_best_policy_that_brute_force_finds() {
    let mut best: f64 = 0.0;
    for drinks_below in [0, 4, 6, 12] {
        for mends_below in [0, 3, 6, 13] {
            for blasts_at in [1, 2, 3] {
                best = best.max(Policy { drinks_below, mends_below, blasts_at }.chance(RatFight::FRESH));
            }
        }
    }
    assert!(best > Policy::USUAL.chance(RatFight::FRESH) + 0.15);
    let usual = RatFight::FRESH.scenario();
    let tactics = searched(&usual, Side::Heroes);
    let found = forecast(tactics.scenario.battle(), 20_000).win_rate();
    assert!(found > best - 0.02 && tactics.is_settled, "{found} for {best}: {:?}", tactics.changes_from(&usual));
}

#[test]
fn a_hero_who_already_wins_keeps_their_potions_for_the_fights_to_come() {
    let text = "Sheet:\nMax HP = 30\nAttack:\nDamage = d4";
    let with_order = |order: &str| {
        let potion =
            json!({"name": "Potion", "amount": "20", "targets": "self", "quantity": 2, "free": true, "order": order});
        scenario(
            text,
            &[json!({"name": "Hero", "player": true, "items": [potion]}), json!({"name": "Foe", "max_hp": 18})],
        )
    };
    let three_in_a_row = |scenario: &Scenario| {
        let series = Series::new(&vec![scenario.clone(); 3], Rest::NONE, 1, 2_000).unwrap();
        f64::from(series.tallies().unwrap()[2].wins[0]) / 2_000.0
    };
    let thrifty = with_order("self-third");
    assert_eq!(searched(&thrifty, Side::Heroes).changes_from(&thrifty), [""; 0]);
    assert!(three_in_a_row(&thrifty) > 0.9 && three_in_a_row(&with_order("always")) < 0.2);
    let wasteful = with_order("always");
    assert_eq!(searched(&wasteful, Side::Heroes).changes_from(&wasteful).len(), 1);
}

#[test]
fn it_puts_a_move_before_one_that_keeps_it_from_being_made() {
    let text = "Sheet:\nMax HP = 6\nMove:\nPower = 1\nAttack:\nHit = d6 > 1\nDamage = move's Power";
    let weapons = json!([{"name": "Poke", "power": 2, "when": "yes"}, {"name": "Smash", "power": 4, "uses": "1 per fight", "when": "yes"}]);
    let hero = json!({"name": "Hero", "player": true, "hp": 2, "weapons": weapons});
    let usual = scenario(text, &[hero, json!({"name": "Foe"})]);
    let reordered = SheetTweak::PutBefore(MoveId { id: "Smash".into(), is_item: false }, "Poke".into());
    let reordered = Tweak::Sheet(0, reordered);
    let lister = finished(TweakLister::new(&usual, Side::Heroes, &Analysts::new(1)));
    assert!(lister.list(&usual).contains(&reordered));
    let reordered = reordered.applied(&usual, Side::Heroes);
    let lines = differences(usual.system.about(), &usual.squads[0].sheet, &reordered.squads[0].sheet);
    assert_eq!(lines, ["Hero tries Smash, then Poke"]);
    assert!(wins(&reordered)[0] > wins(&usual)[0] + 500);
    assert!(wins(&searched(&usual, Side::Heroes).scenario)[0] + 60 > wins(&reordered)[0]);
}

#[test]
fn a_move_that_does_no_damage_is_given_the_order_that_makes_it_worth_while() {
    let text = "Sheet:\nMax HP = 12\nMove list:\nName | Rule | Everyone\nCut | | yes\nHex | Hex | yes
Condition Cursed:\nHP -= 3\nAttack:\nDamage = d4\nRule Hex:\ntarget gets Cursed";
    let usual = pair(text, &json!({"name": "Foe"}));
    let tactics = searched(&usual, Side::Foes);
    let [line] = &tactics.changes_from(&usual)[..] else { panic!("{:?}", tactics.changes_from(&usual)) };
    assert!(line.starts_with("Foe uses Hex "), "{line}");
    assert!(wins(&tactics.scenario)[1] > wins(&usual)[1] + 500);
}

#[test]
fn it_gives_up_an_attack_that_exhausts_and_leaves_good_play_alone() {
    let heaving = pair(WRESTLING, &json!({"name": "Foe", "usual": {"heave": true}}));
    assert_eq!(searched(&heaving, Side::Foes).changes_from(&heaving), ["Foe sets Heave to off"]);
    let usual = pair(WRESTLING, &json!({"name": "Foe"}));
    assert_eq!(searched(&usual, Side::Foes).scenario, usual);
}

#[test]
fn it_takes_no_footing_that_the_gm_has_not_granted_and_does_not_put_away_as_good_a_weapon() {
    let usual = pair(FOOTING, &json!({"name": "Foe"}));
    assert_eq!(searched(&usual, Side::Heroes).scenario, usual);
    let text = "Sheet:\nMax HP = 8\nWeapon:\nPower = 2\nAttack:\nDamage = d2 * weapon's Power";
    let armed = pair(text, &json!({"name": "Foe", "weapons": moves(&["Club"])}));
    assert_eq!(searched(&armed, Side::Foes).scenario, armed);
}

#[test]
fn adopting_writes_only_the_changes_and_gives_the_fight_that_was_promised() {
    let hurt = RatFight { hp: 9, ..RatFight::FRESH }.scenario();
    let mut campaign = campaign_of(&hurt);
    campaign.lab.lineup.as_mut().unwrap().rested = true;
    let tactics = searched(&campaign.scenario(), Side::Heroes);
    let adopted = adopted(&campaign, &[&tactics]);
    assert_eq!(adopted.scenario(), tactics.scenario);
    assert_ne!(adopted.scenario(), campaign.scenario());
    assert_eq!(adopted.sheets.values().next().unwrap().get("hp"), Some(&json!(9)));
}

#[test]
fn with_one_sheet_on_both_sides_adopting_gives_the_chance_that_was_promised() {
    let mut campaign = campaign_of(&scenario(BOXING, &[json!({"name": "Twin", "player": true})]));
    let picks = &mut campaign.lab.lineup.as_mut().unwrap().picks;
    picks.push(Pick { side: Side::Foes, ..picks[0].clone() });
    let usual = campaign.scenario();
    let [heroes, foes] = Side::BOTH.map(|side| searched(&usual, side));
    for tactics in [&heroes, &foes] {
        assert_eq!(tactics.changes_from(&usual), ["Twin sets Blow to Swing"]);
        let adopted = adopted(&campaign, &[tactics]);
        assert_eq!(wins(&adopted.scenario()), wins(&tactics.scenario));
        assert_eq!(Side::BOTH.map(|side| adopted.side(side).count()), [1, 1]);
    }
    let both = adopted(&campaign, &[&heroes, &foes]);
    assert_eq!((wins(&both.scenario()), both.sheets.len()), (wins(&heroes.against(&foes)), 1));
}

#[test]
fn adopting_both_sides_play_gives_the_chance_of_both_at_their_best() {
    let foes = ["Left", "Right"].map(|name| json!({"name": name, "max_hp": if name == "Left" { 6 } else { 1 }}));
    let hero = json!({"name": "Hero", "player": true, "max_hp": 8});
    let campaign = campaign_of(&scenario(BOXING, &[&[hero], &foes[..]].concat()));
    let [heroes, foes] = Side::BOTH.map(|side| searched(&campaign.scenario(), side));
    assert_eq!(heroes.scenario.targeting.heroes, Targeting::Weakest);
    assert_eq!(adopted(&campaign, &[&heroes, &foes]).scenario(), heroes.against(&foes));
}
