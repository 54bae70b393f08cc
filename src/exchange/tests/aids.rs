//! Items, conditions and bosses go wherever a sheet or a campaign does.

use serde_json::json;

use super::rulebooks::sorcery;
use crate::campaign::{Campaign, GmOffer};
use crate::dice::Random;
use crate::exchange::backup;
use crate::exchange::link::{Link, Shared};
use crate::exchange::spreadsheet::{read, roster_csv};
use crate::exchange::turns_link::TurnsLink;
use crate::fight::Side;
use crate::rules::aid_fields;
use crate::rules::aids::{self, Condition, Item};
use crate::rules::{About, SystemId};
use crate::schema::{Field, Record, Sheet, SheetId};

/// Each system's sample and a rulebook's, with a condition of its own and a first foe who has a little of everything.
fn campaigns() -> impl Iterator<Item = (Campaign, SheetId)> {
    SystemId::ALL.map(Campaign::sample).into_iter().chain([sorcery()]).map(|mut campaign| {
        let stat = campaign.about().stats[0].key.clone();
        let hexed = json!({"name": "Hexed", "stats": {&stat: -1}, "hp_lost": "d2", "turns": 2, "outlasts": true});
        campaign.keep_condition(&Record::from(&hexed).into()).unwrap();
        let id = campaign.side(Side::Foes).next().unwrap().0.clone();
        let aids = json!({
            "attacks_per_turn": 3,
            "items": [
                {"name": "Hex, \"greater\"", "effect": "inflict", "condition": "Hexed", "targets": "several",
                 "free": true, "order": "always", "quantity": 2},
                {"name": "Feast", "amount": format!("2d4 + {stat}"), "cost": 1, "cost_pool": "hp", "order": "self-half"},
            ],
            "conditions": [{"name": "Warded", "stats": {&stat: 2}, "hp_gained": "-1 + d3"}, {"name": "Huge"}],
        });
        let boss = campaign.sheets[&id].0.clone().merged(&Record::from(&aids));
        campaign.put_sheet(&id, boss.into());
        (campaign, id)
    })
}

fn aids_of(sheet: &Sheet) -> Record {
    Field::resolve(aid_fields(), sheet)
}

fn inflicted(about: &About, sheet: &Sheet) -> Condition {
    Item::all(about, sheet).swap_remove(0).condition
}

#[test]
fn the_samples_have_a_healer_and_conditions_with_nothing_wrong() {
    for campaign in SystemId::ALL.map(Campaign::sample) {
        let heals =
            |sheet: &Sheet| Item::all(campaign.about(), sheet).iter().any(|item| item.effect == aids::Effect::Heal);
        assert!(campaign.side(Side::Heroes).any(|(_, sheet)| heals(sheet)) && campaign.conditions().len() > 4);
        for record in campaign.sheets.values().map(|sheet| &sheet.0).chain([&campaign.aids()]) {
            assert_eq!(aids::flaws(campaign.about(), record), [""; 0]);
        }
    }
}

#[test]
fn they_survive_a_spreadsheet() {
    for (campaign, _) in campaigns() {
        let read = read(&campaign.system, roster_csv(&campaign).as_bytes()).unwrap();
        assert_eq!((read.notes, read.problems), (Vec::new(), Vec::new()));
        let imported: Vec<_> = read.sheets.iter().map(aids_of).collect();
        assert_eq!(imported, campaign.sheets.values().map(aids_of).collect::<Vec<_>>());
    }
}

#[test]
fn an_import_says_which_item_will_not_work() {
    let file = "Name,Attacks per turn,Item,Item amount\nBard,2,Song,d6 + Wisdon\n";
    let read = read(&SystemId::D10.into(), file.as_bytes()).unwrap();
    assert_eq!(read.sheets[0].get("attacks_per_turn"), Some(&json!(2)));
    assert!(read.notes.concat().contains("Row 2, Song: In “d6 + Wisdon”, there is no “Wisdon”"), "{:?}", read.notes);
}

#[test]
fn they_survive_a_link_to_a_sheet_or_the_lab_with_the_conditions_that_items_give() {
    for (campaign, id) in campaigns() {
        for shared in [Shared::sheet(&campaign, &id), Shared::lab(&campaign)] {
            let text = shared.write().unwrap();
            let (Shared::Sheet(excerpt) | Shared::Lab(excerpt)) = Shared::read(&text).unwrap() else { panic!() };
            let visited = excerpt.visiting_campaign(&text);
            assert_eq!(aids_of(&visited.sheets[&id]), aids_of(&campaign.sheets[&id]));
            let played = visited.self_contained(&visited.sheets[&id]);
            assert_eq!(Some(inflicted(visited.about(), &played)), campaign.conditions().last().map(Condition::one_off));
        }
    }
}

#[test]
fn a_fight_that_used_them_is_worked_out_again_from_its_link() {
    for (mut campaign, _) in campaigns() {
        let random = &mut Random::seeded(1);
        let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
        campaign.start_fight(&id, random).unwrap();
        for _ in 0..16 {
            campaign.play(&id, |fight| fight.play_turn(random)).ok();
        }
        let fight = &campaign.fights[&id];
        assert!(fight.scene.fighters.iter().any(|fighter| !fighter.used.is_empty()));
        let text = Shared::Turns(Box::new(TurnsLink::from_the_start(&id, fight).unwrap())).write().unwrap();
        let Shared::Turns(link) = Shared::read(&text).unwrap() else { panic!() };
        assert_eq!(link.work_out(None).unwrap().fight.scene, fight.scene);
    }
}

#[test]
fn the_campaigns_conditions_reach_its_players_beside_any_of_their_own() {
    let (mut campaign, _) = campaigns().next().unwrap();
    campaign.set_given(&GmOffer::new(&mut Random::seeded(2)));
    let handed = |campaign: &Campaign| match Link::read(&Link::handover(campaign, 1).write().unwrap()).unwrap() {
        Link { from, shared: Shared::Campaign(handover) } => (from, handover),
        _ => panic!(),
    };
    let (from, handover) = handed(&campaign);
    let mut copy = handover.copy(&from, &mut Random::seeded(0));
    assert_eq!(copy.conditions(), campaign.conditions());
    let own = copy.keep_condition(&Condition::label("Drunk")).unwrap();
    let longer = Condition { turns: Some(9), ..campaign.conditions().pop().unwrap() };
    campaign.keep_condition(&longer).unwrap();
    let (from, handover) = handed(&campaign);
    let updated = handover.update(&from, &copy, &Default::default()).unwrap();
    assert_eq!(updated.conditions(), [campaign.conditions(), vec![own]].concat());
}

#[test]
fn they_survive_a_backup() {
    for (campaign, _) in campaigns() {
        let restored = backup::read(backup::write(&[campaign.clone().into()]).as_bytes()).unwrap();
        assert_eq!((&restored.campaigns[0].sheets, restored.campaigns[0].aids()), (&campaign.sheets, campaign.aids()));
    }
}
