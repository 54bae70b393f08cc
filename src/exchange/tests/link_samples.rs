//! Links that releases have made. Each file has one of every kind.

use serde_json::{Value, json};

use super::backups::BACKUP_4;
use super::fight_links::{DISCORD, Device};
use super::saga::sheet_of;
use crate::campaign::{Campaign, FORMAT_VERSION};
use crate::dice::{Random, Script, Typists};
use crate::exchange::fight_link::PlayersLink;
use crate::exchange::link::{Link, Shared};
use crate::exchange::{backup, envelope, sending};
use crate::fight::Audience;
use crate::rules::{Report, SystemId, sheet};

const VERSION_1: &str = include_str!("../../../tests/samples/links-v1.txt");
const VERSION_2: &str = include_str!("../../../tests/samples/links-v2.txt");
const VERSION_3: &str = include_str!("../../../tests/samples/links-v3.txt");

/// The paths of the values in `written` that are not in `read`. One that is blank may be left out.
fn lost(path: &str, written: &Value, read: &Value) -> Vec<String> {
    match written {
        Value::Object(fields) => {
            if let Some(modifiers) = fields.get("modifiers") {
                super::backups::assert_are_conditions(read, modifiers);
            }
            let has_older_remarks = fields.contains_key("remarks") && !fields.contains_key("story");
            match fields.get("remarks").and_then(Value::as_array).filter(|_| has_older_remarks) {
                Some(told) if read["deeds"].is_null() => assert!(read["story"].as_array().unwrap().ends_with(told)),
                Some(_) => drop(super::backups::assert_are_deeds(read, &fields["remarks"])),
                None => {}
            }
            let others =
                fields.iter().filter(|(key, _)| *key != "modifiers" && !(has_older_remarks && *key == "remarks"));
            others.flat_map(|(key, value)| lost(&format!("{path}/{key}"), value, &read[key])).collect()
        }
        Value::Array(items) if items.len() == read.as_array().map_or(0, Vec::len) => {
            (0..items.len()).flat_map(|at| lost(&format!("{path}/{at}"), &items[at], &read[at])).collect()
        }
        _ if written == read || (read.is_null() && [json!(""), json!(false)].contains(written)) => Vec::new(),
        _ => vec![path.to_owned()],
    }
}

fn lost_in_reading(links: &str) -> Vec<String> {
    let written_again = |text| envelope::open(&Link::read(text).unwrap().write().unwrap()).unwrap();
    let lost_from = |text| lost("", &envelope::open(text).unwrap(), &written_again(text));
    links.lines().flat_map(lost_from).collect()
}

fn version_1(line: usize) -> Shared {
    Shared::read(VERSION_1.lines().nth(line).unwrap()).unwrap()
}

#[test]
fn every_value_in_a_version_1_link_is_read() {
    assert_eq!(VERSION_1.lines().count(), 5);
    let mut lost = lost_in_reading(VERSION_1);
    // A log's changes are written otherwise now. The test that undoes this fight to its start covers them.
    lost.retain(|path| !path.contains("/changes"));
    assert_eq!(lost, ["/lab/lab/targeting"], "which has moved");
}

#[test]
fn every_value_in_a_version_2_handover_and_rulebook_is_read() {
    let links = include_str!("../../../tests/samples/links-v2-handover.txt");
    let read: Vec<_> = links.lines().map(|link| Shared::read(link).unwrap()).collect();
    assert!(
        matches!(&read[..], [Shared::Campaign(handover), Shared::Rulebook(_)] if handover.note == "We start on Friday.")
    );
    assert_eq!(lost_in_reading(links), [""; 0]);
}

#[test]
fn a_version_1_calculation_has_its_fighters_and_dice() {
    let Shared::Calculation(excerpt) = version_1(0) else { panic!() };
    let report = excerpt.visiting_campaign("").rolled().unwrap().1.unwrap().report;
    assert_eq!(report.faces.iter().map(|face| face.value).collect::<Vec<_>>(), [9, 2, 10, 4, 5, 9, 7]);
    assert_eq!([report.headline, report.aftermath], ["Knight hits Ogre for 43 damage.", "Ogre goes from 80 to 37 HP"]);
}

#[test]
fn a_version_1_sheet_and_lab_have_their_sheets() {
    let (Shared::Sheet(one), Shared::Lab(lab)) = (version_1(1), version_1(2)) else { panic!() };
    assert_eq!(sheet::NOTES.text(&one.sheets[0].1), "D'Arc \"Ñ\" 🐉");
    let campaign = lab.visiting_campaign("");
    let squads = campaign.squads(&campaign.lab_lineup());
    let names: Vec<_> = squads.iter().map(|squad| sheet::name(&squad.sheet)).collect();
    assert_eq!(names, ["Knight", "Rogue", "Mage", "Bard", "Ogre", "Assassin", "Hexer", "Goblin tinker"]);
}

#[test]
fn a_version_1_fight_stands_where_it_stood_and_undoes_to_its_start() {
    let (Shared::Fight(link), Shared::Players(players)) = (version_1(3), version_1(4)) else { panic!() };
    let mut campaign = Campaign::sample(SystemId::D10);
    link.take_into(&mut campaign, 5, &mut Random::seeded(0)).unwrap();
    let hp = |campaign: &Campaign| {
        let rows = campaign.fights["ypecqapj"].status(Audience::Gm).rows;
        rows.iter().map(|row| row.gauges[0].left).collect::<Vec<_>>()
    };
    let fight = campaign.fights["ypecqapj"].clone();
    assert_eq!(hp(&campaign), [239, 200, 190, 230, 139, 310, 310, 200]);
    assert_eq!((fight.status(Audience::Players), fight.summary().attacks), (players.status, 8));
    let faces = &fight.progress().unwrap()[0].resolution.report.faces;
    assert_eq!(faces.iter().map(|face| (face.value, face.typed)).collect::<Vec<_>>(), [(7, true), (1, false)]);
    while campaign.step_back(&link.id).is_ok() {}
    assert_eq!(hp(&campaign), [290, 200, 190, 230, 310, 310, 310, 200]);
}

/// A calculation, a sheet, a lab, a whole fight, the turns that follow it, both as turns, and the players' view.
fn todays_links() -> String {
    let mut gm = Device::four_against_six(Campaign::sample(SystemId::D10));
    gm.campaign.roll(Script::default(), Typists::default(), &mut Random::seeded(1)).unwrap();
    gm.turns(3);
    let whole = gm.file();
    gm.send();
    gm.turns(10);
    let turns = gm.send().text;
    let campaign = &gm.campaign;
    let links = [
        Shared::calculation(campaign).write().unwrap(),
        Shared::sheet(campaign, campaign.sheets.keys().next().unwrap()).write().unwrap(),
        Shared::lab(campaign).write().unwrap(),
        whole,
        turns,
        sending::whole_fight(&gm.origin(), &gm.id, gm.fight(), DISCORD).unwrap().text,
        Shared::Players(PlayersLink::of(gm.fight())).write().unwrap(),
    ];
    links.join("\n") + "\n"
}

#[test]
fn every_value_in_a_version_2_link_is_read_and_its_turns_work_out() {
    assert_read_whole(VERSION_2);
}

#[test]
fn every_value_in_a_version_3_link_is_read_and_its_turns_work_out() {
    assert_read_whole(VERSION_3);
}

#[test]
fn every_value_in_a_version_4_link_is_read_and_its_turns_work_out() {
    assert_read_whole(include_str!("../../../tests/samples/links-v4.txt"));
}

#[test]
fn version_4_links_bring_a_player_their_page_and_the_gm_their_move() {
    let file = include_str!("../../../tests/samples/links-v4-players.txt");
    assert_eq!(lost_in_reading(file), [""; 0]);
    let links: Vec<Link> = file.lines().map(|text| Link::read(text).unwrap()).collect();
    let shared: Vec<&Shared> = links.iter().map(|link| &link.shared).collect();
    let [Shared::Campaign(handover), Shared::News(news), Shared::Move(sent), Shared::Calculator(_)] = shared[..] else {
        panic!("{shared:?}")
    };
    let random = &mut Random::seeded(0);
    let mut copy = handover.copy(&links[0].from, random);
    news.take_into(&mut copy);
    let kite = &copy.sheets[&sheet_of(&copy, "Kite")];
    assert_eq!((copy.about().hp().number(kite), copy.about().moves(kite)[3].uses_left), (62, 0));

    let held = backup::read(BACKUP_4.as_bytes()).unwrap().campaigns;
    let mut gm = Campaign::clone(held.iter().find(|campaign| campaign.gave(&links[2].from.tag)).unwrap());
    sent.take_into(&mut gm, random).unwrap();
    assert_eq!(gm.fights[&sent.fight].log.last().unwrap().moves()[0].1, "Cure");
}

/// `WRITE_LINK_SAMPLES=1` saves them, which is done once, for the release that brings a version in.
#[test]
fn every_value_in_todays_links_is_read_and_their_turns_work_out() {
    let links = todays_links();
    if std::env::var_os("WRITE_LINK_SAMPLES").is_some() {
        let file = format!("{}/tests/samples/links-v{FORMAT_VERSION}.txt", env!("CARGO_MANIFEST_DIR"));
        std::fs::write(file, &links).unwrap();
    }
    assert_read_whole(&links);
}

fn assert_read_whole(file: &str) {
    assert_eq!(lost_in_reading(file), [""; 0]);
    let links: Vec<_> = file.lines().map(|text| Shared::read(text).unwrap()).collect();
    let [.., Shared::Fight(whole), Shared::Turns(later), Shared::Turns(both), Shared::Players(players)] = &links[..]
    else {
        panic!("{links:?}")
    };
    let worked_out = later.work_out(Some(&whole.fight)).unwrap();
    // An older link's own entries keep their words, and those that are worked out again have typed facts too.
    let [by_turns, by_both] = [&worked_out, &both.work_out(None).unwrap()].map(|link| {
        let mut link = link.clone();
        let story = link.fight.told(crate::fight::Audience::Gm);
        link.fight.log.entries.iter_mut().for_each(|entry| std::sync::Arc::make_mut(entry).deeds.clear());
        (link, story)
    });
    assert_eq!(by_both, by_turns);
    assert_eq!(facts_in(&PlayersLink::of(&worked_out.fight)), facts_in(players));
}

/// Everyone's pools, and each blow's dice and damage. A later release may word the rest otherwise.
fn facts_in(link: &PlayersLink) -> Value {
    let rows: Vec<_> = link.status.rows.iter().map(|row| json!([row.name, row.has_turn, row.gauges])).collect();
    let of_a_blow = |report: &Report| {
        let dice: Vec<i32> = report.faces.iter().map(|face| face.value).collect();
        json!([report.attacker, report.defender, report.damage, dice])
    };
    let blows: Vec<_> = link.log.iter().flat_map(|told| &told.reports).map(of_a_blow).collect();
    assert!(blows.len() > 8);
    json!([rows, blows])
}
