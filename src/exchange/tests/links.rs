use proptest::prelude::*;
use serde_json::Value;

use super::spoil;
use crate::campaign::{Campaign, PostFormat, Slot};
use crate::dice::{Random, Script, Typists};
use crate::exchange::envelope::{LinkFault, links_in};
use crate::exchange::fight_link::{FightLink, PlayersLink};
use crate::exchange::fight_post::PostExtent;
use crate::exchange::link::Shared;
use crate::exchange::post::Post;
use crate::exchange::turns_link::TurnsLink;
use crate::fight::tests::{any_step, any_system, sample_in_a_fight, seeded};
use crate::fight::{Audience, Fight, FighterAction, FighterId, TableAction};
use crate::rules::SystemId;
use crate::schema::json;

fn link_to(value: &Value) -> String {
    let packed = json::pack(value);
    format!("2.{}.{packed}.r", packed.len())
}

fn after_turns(fight: &Fight, turns: u64, seed: u64) -> Fight {
    let mut fight = fight.clone();
    (0..turns).for_each(|turn| fight.play_turn(&mut Random::seeded(seed * 100 + turn)).unwrap());
    fight
}

fn d10_fight() -> Fight {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    Fight::clone(&campaign.fights[&id])
}

/// A fight in which a lot has happened, and a link of each kind from its campaign.
fn all_kinds(system: SystemId, seed: u64) -> (Fight, Vec<Shared>) {
    let (mut campaign, id) = sample_in_a_fight(system);
    let mut fight = Fight::clone(&campaign.fights[&id]);
    let sheets = campaign.sheets.values().cloned().collect::<Vec<_>>();
    (0..20).for_each(|step| any_step(&mut fight, &sheets, seed ^ step));
    campaign.roll(Script::default(), Typists::default(), &mut Random::seeded(seed)).unwrap();
    let sheet = Shared::sheet(&campaign, campaign.sheets.keys().next().unwrap());
    let playable = Shared::Fight(Box::new(FightLink::of(&id, &fight)));
    let mut links = vec![Shared::calculation(&campaign), sheet, Shared::lab(&campaign), playable];
    links.push(Shared::Players(PlayersLink::of(&fight)));
    for turns in [TurnsLink::since(&id, &fight, fight.log.cursor.div_ceil(2)), TurnsLink::from_the_start(&id, &fight)] {
        links.push(Shared::Turns(Box::new(turns.unwrap())));
    }
    (fight, links)
}

#[test]
fn every_sample_calculation_opens_the_same_from_a_link_that_leaves_room_for_an_address_within_1000_characters() {
    for sample in SystemId::ALL.map(Campaign::sample) {
        for (attacker, defender) in
            sample.sheets.keys().flat_map(|one| sample.sheets.keys().map(move |other| (one, other)))
        {
            let mut campaign = sample.clone();
            let random = &mut Random::seeded(2);
            campaign.calculation.slots = [Slot::of(attacker), Slot::of(defender)];
            campaign.roll(Script::default(), Typists::default(), random).unwrap();
            let text = Shared::calculation(&campaign).write().unwrap();
            let Ok(Shared::Calculation(excerpt)) = Shared::read(&text) else { panic!("{text}") };
            let report = |campaign: &Campaign| campaign.rolled().unwrap().1.unwrap().report;
            assert_eq!(report(&excerpt.visiting_campaign(&text)), report(&campaign));
            assert!(text.len() < 920, "{} characters", text.len());
        }
    }
}

#[test]
fn a_links_campaign_has_the_same_id_each_time_and_no_other_links() {
    let mut campaign = Campaign::sample(SystemId::D10);
    let visit = |text: &str| match Shared::read(text).unwrap() {
        Shared::Calculation(excerpt) | Shared::Lab(excerpt) => excerpt.visiting_campaign(text),
        other => panic!("{other:?}"),
    };
    let unrolled = Shared::calculation(&campaign).write().unwrap();
    let lab = Shared::lab(&campaign).write().unwrap();
    campaign.roll(Script::default(), Typists::default(), &mut Random::seeded(1)).unwrap();
    let rolled = Shared::calculation(&campaign).write().unwrap();
    assert_eq!(visit(&unrolled), visit(&format!("{}).", unrolled.replace('_', "%5F"))));
    assert!(visit(&unrolled).id != visit(&rolled).id && visit(&unrolled).id != visit(&lab).id);
}

#[test]
fn putting_a_link_back_into_its_campaign_leaves_what_was_made_there() {
    let Shared::Calculation(excerpt) = Shared::calculation(&Campaign::sample(SystemId::D10)) else { panic!() };
    let mut kept = excerpt.visiting_campaign("");
    kept.add_sheet(kept.about().blank_sheet("Mira"), &mut Random::seeded(0)).unwrap();
    assert!(excerpt.is_intact_in(&kept));
    kept.swap_slots();
    assert!(!excerpt.is_intact_in(&kept));
    excerpt.put_into(&mut kept);
    assert_eq!((kept.calculation, kept.sheets.len()), (excerpt.visiting_campaign("").calculation, 1));
}

#[test]
fn links_are_found_in_a_message_as_people_paste_it() {
    let campaign = Campaign::sample(SystemId::D10);
    let text = Shared::calculation(&campaign).write().unwrap();
    let other = Shared::lab(&campaign).write().unwrap();
    let address = format!("https://example.org/reckoner/#/open/{text}");
    let messages = [
        text.clone(),
        format!("\u{feff}{address}\r\n"),
        format!("Round 2. I hit for 100%! <{address}> Your turn."),
        format!("[url={address}]{}...[/url]", &address[..60]),
        format!("[{0}]({0})", address.replace('_', "\\_")),
        format!("> {}\n> {}", &address[..76], &address[76..]),
        format!("https://example.org/away?to={}", address.replace('#', "%23").replace('/', "%2F")),
    ];
    for message in messages {
        assert_eq!(links_in(&message), Ok(vec![text.clone()]), "{message}");
    }
    assert_eq!(links_in(&format!("> {address}\nMine: #/open/{other}")), Ok(vec![text, other]));
    assert_eq!(links_in(&format!("See {}… 1 reply", &address[..200])), Err(LinkFault::CutShort));
    assert_eq!(links_in("I rolled 2.5 on average. See https://example.org/#/fights"), Err(LinkFault::NoLink));
}

#[test]
fn a_link_survives_a_forum_and_each_fault_is_named() {
    let shared = Shared::calculation(&Campaign::sample(SystemId::D10));
    let text = shared.write().unwrap();
    let encoded: String = text.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let wrapped = format!("{} \n{}", &text[..50], &text[50..]);
    for mangled in
        [format!("{text}."), format!("{text})."), format!("{text}%5D"), encoded, wrapped, text.replace('_', "\\_")]
    {
        assert_eq!(Shared::read(&mangled).as_ref(), Ok(&shared));
    }
    for cut in [0, 1, 4, 100, text.len() - 3] {
        assert_eq!(Shared::read(&text[..cut]), Err(LinkFault::CutShort));
    }
    assert_eq!(Shared::read(&format!("{}...", &text[..200])), Err(LinkFault::CutShort));
    assert_eq!(Shared::read(&format!("{}xyz{}", &text[..60], &text[63..])), Err(LinkFault::Damaged));
    assert_eq!(Shared::read(&format!("{}{}", &text[..60], &text[70..])), Err(LinkFault::Damaged));
    assert_eq!(Shared::read(&format!("99{}", &text[1..])), Err(LinkFault::Newer));
    assert_eq!(Shared::read(&link_to(&"a".repeat(3_000_000).into())), Err(LinkFault::TooLarge));
}

#[test]
fn a_players_link_holds_no_foes_number_and_no_hidden_name() {
    let mut fight = d10_fight();
    let ogre = FighterId(4);
    let assassin = FighterId(5);
    let random = &mut Random::seeded(0);
    let marked = fight.scene.fighters[4].combatant.sheet.clone().with("max_hp", 98_765).with("dex", 4_321);
    fight.act(TableAction::On(ogre, FighterAction::Overrule(marked)), "", random).unwrap();
    fight.act(TableAction::On(assassin, FighterAction::SetHidden(true)), "Assassin slips away", random).unwrap();
    let fight = after_turns(&fight, 8, 1);
    let secret = json::encode(&FightLink::of(&"id".into(), &fight)).to_string();
    let open = json::encode(&PlayersLink::of(&fight)).to_string();
    for word in ["98765", "4321", "Assassin", "Poisoned"] {
        assert!(secret.contains(word) && !open.contains(word), "{word}");
    }
    assert!(open.contains("Ogre") && open.contains("Something unseen "));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_link_reads_back_equal(system in any_system(), seed: u64) {
        for shared in all_kinds(system, seed).1 {
            prop_assert_eq!(Shared::read(&shared.write().unwrap()), Ok(shared));
        }
    }

    #[test]
    fn a_damaged_link_is_refused_or_can_be_used(system in any_system(), seed: u64, junk in ".{0,40}") {
        let nonsense = format!("1.{}.{junk}", seed % 50);
        prop_assert!(links_in(&nonsense).and_then(|links| Shared::read(&links[0])).is_err());
        let (held, links) = all_kinds(system, seed);
        let random = &mut Random::seeded(seed);
        for mut value in links.iter().map(json::encode).flat_map(|value| vec![value; 10]) {
            spoil(&mut value, random);
            let link = match Shared::read(&link_to(&value)) {
                Ok(Shared::Calculation(excerpt) | Shared::Sheet(excerpt) | Shared::Lab(excerpt)) => {
                    let campaign = excerpt.visiting_campaign("");
                    drop((campaign.rolled(), campaign.scenario().sample_fight(0, 0, 3)));
                    None
                }
                Ok(Shared::Fight(link)) => Some(*link),
                Ok(Shared::Turns(link)) => link.work_out(Some(&held)).ok(),
                Ok(_) | Err(_) => None,
            };
            let Some(link) = link else { continue };
            let mut campaign = Campaign::sample(system);
            campaign.fights.insert(link.id.clone(), held.clone().into());
            link.leaves_a_gap(&held);
            link.take_into(&mut campaign, 5, random).ok();
            let mut fight = Fight::clone(&campaign.fights[&link.id]);
            drop((Post::fight(&fight, PostExtent::Everything, Audience::Gm).messages(PostFormat::Discord), fight.summary()));
            drop((fight.undo(), fight.redo(), fight.play_foes(random)));
            fight.attack(fight.next_attack(None), random).ok();
            prop_assert_eq!(fight.check(), Ok(()));
        }
    }
}
