//! A calculator that its author has published.

use super::rulebooks::sorcery;
use crate::campaign::{Campaign, Slot};
use crate::dice::{Random, Role};
use crate::exchange::link::Shared;
use crate::exchange::published::{Publication, Published};
use crate::exchange::{backup, envelope};
use crate::rules::SystemId;

fn link_of(campaign: &Campaign) -> String {
    Shared::Calculator(Published::of(campaign).into()).write().unwrap()
}

fn opened(link: &str) -> (Published, Campaign) {
    let Ok(Shared::Calculator(published)) = Shared::read(link) else { panic!("{link}") };
    let campaign = published.excerpt.visiting_campaign(link);
    (*published, campaign)
}

#[test]
fn at_first_it_has_only_the_two_fighters_in_the_calculator_and_none_of_their_notes() {
    for mut campaign in SystemId::ALL.map(Campaign::sample).into_iter().chain([sorcery()]) {
        campaign.sheets.values_mut().for_each(|sheet| sheet.set("notes", "A secret"));
        campaign.calculation.slots[1] = Slot::of(campaign.sheets.keys().next_back().unwrap());
        let link = link_of(&campaign);
        let (published, visit) = opened(&link);
        assert_eq!((&published.title, visit.sheets.len()), (&campaign.about().name, 2));
        let names = |campaign: &Campaign| Role::BOTH.map(|role| campaign.combatant(role).name().to_owned());
        assert_eq!(names(&visit), names(&campaign));
        assert!(!envelope::open(&link).unwrap().to_string().contains("A secret"));
    }
}

#[test]
fn it_has_the_authors_title_note_options_and_fighters_which_a_backup_keeps() {
    let mut campaign = Campaign::sample(SystemId::D10);
    campaign.head.rules.set("damage_dice", "pool");
    let fighters = campaign.sheets.keys().skip(2).take(4).cloned().collect();
    let publication = Publication { title: " Duels ".to_owned(), note: "Try the Rogue.".to_owned(), fighters };
    campaign.edit_given(&mut Random::seeded(0), &|given| publication.keep_in(given));
    let restored = backup::read(backup::write(&[campaign.clone().into()]).as_bytes()).unwrap().campaigns.remove(0);
    let (published, visit) = opened(&link_of(&restored));
    assert_eq!([published.title, published.note], ["Duels", "Try the Rogue."]);
    assert_eq!(visit.head.rules, campaign.head.rules);
    assert!(visit.sheets.keys().eq(&publication.fighters));
    assert_eq!(visit.combatant(Role::Attacker).name(), "Rogue", "the first hero who is offered");
}
