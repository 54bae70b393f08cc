//! Fights passed between devices.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;

use crate::campaign::{Campaign, PostFormat};
use crate::dice::Random;
use crate::exchange::arrival::CopyRelation;
use crate::exchange::envelope;
use crate::exchange::fight_link::{FightLink, as_sent};
use crate::exchange::fight_post::PostExtent;
use crate::exchange::link::Shared;
use crate::exchange::origin::Origin;
use crate::exchange::post::Post;
use crate::exchange::sending::{self, LinkRoom, Outgoing};
use crate::exchange::turns_link::TurnsFault;
use crate::fight::tests::{any_step, any_system, sample_in_a_fight, seeded};
use crate::fight::{Actor, Audience, Fight, FightFault, FighterAction, FighterId, Pending, Side, TableAction};
use crate::rules::SystemId;
use crate::schema::{FightId, json};

pub(super) const DISCORD: LinkRoom = LinkRoom { address: 100, limit: 2_000 };
const KNIGHT: FighterId = FighterId(0);
const OGRE: FighterId = FighterId(4);

/// One person's browser, and the fight that they are in.
#[derive(Clone)]
pub(super) struct Device {
    pub campaign: Campaign,
    pub id: FightId,
    random: Random,
}

impl Device {
    fn gm(system: SystemId) -> Self {
        let (campaign, id) = sample_in_a_fight(system);
        Device::at(campaign, id)
    }

    pub(super) fn at(campaign: Campaign, id: FightId) -> Self {
        Device { campaign, id, random: Random::seeded(1) }
    }

    /// The D10 sample's four heroes against six foes.
    pub(super) fn four_against_six(mut campaign: Campaign) -> Self {
        let mut lineup = campaign.lab_lineup();
        let mut random = Random::seeded(1);
        lineup.picks.iter_mut().rfind(|pick| pick.side == Side::Foes).unwrap().count = 3;
        let id = campaign.prepare_fight(Some(lineup), 0, &mut random);
        campaign.start_fight(&id, &mut random).unwrap();
        Device { campaign, id, random }
    }

    pub(super) fn stranger(&self, seed: u64) -> Self {
        let mut random = Random::seeded(seed);
        Device {
            campaign: Campaign::new(self.campaign.system.clone(), "Theirs", &mut random),
            id: self.id.clone(),
            random,
        }
    }

    /// Someone who has taken this one's first link.
    pub(super) fn invite(&mut self, seed: u64) -> Self {
        let mut player = self.stranger(seed);
        player.take(&self.send().text);
        player
    }

    pub(super) fn fight(&self) -> &Fight {
        &self.campaign.fights[&self.id]
    }

    pub(super) fn origin(&self) -> Origin {
        Origin::of(&self.campaign)
    }

    fn edit(&mut self) -> &mut Fight {
        Arc::make_mut(self.campaign.fights.get_mut(&self.id).unwrap())
    }

    fn play(&mut self, step: impl FnOnce(&mut Fight, &mut Random) -> Result<(), FightFault>) {
        self.campaign.play(&self.id, |fight| step(fight, &mut self.random)).unwrap();
    }

    pub(super) fn turns(&mut self, count: usize) {
        for _ in 0..count {
            self.play(|fight, random| fight.play_turn(random));
        }
    }

    fn act(&mut self, action: TableAction) {
        self.play(|fight, random| fight.act(action, "So it goes.", random));
    }

    /// The Ogre fells the Knight, who takes his Last Chance.
    fn fell_the_knight(&mut self) {
        let mut blow = Pending::new(Actor::Fighter(OGRE), Default::default(), &[KNIGHT]);
        blow.aims[0].script.damage = Some(10_000);
        self.play(|fight, random| fight.attack(blow, random));
        assert!(self.fight().spent_throws().contains(&KNIGHT));
    }

    /// By his sheet, which is what the next fight goes by.
    fn knight_has_spent(&self) -> bool {
        let sheet = &self.campaign.sheets[&self.fight().scene.fighters[KNIGHT.0].source];
        sheet.get("saving_throw_used") == Some(&json!(true))
    }

    pub(super) fn send(&mut self) -> Outgoing {
        let fight = self.fight().clone();
        sending::mark_sent(self.edit(), &fight);
        sending::latest_turns(&self.origin(), &self.id, &fight, DISCORD).unwrap()
    }

    pub(super) fn file(&self) -> String {
        sending::file(&self.origin(), &self.id, self.fight()).unwrap()
    }

    /// What version 1 sent: the last 12 entries, and the ids of the last 60.
    fn version_1_link(&self) -> String {
        let mut link = FightLink::of(&self.id, self.fight());
        let entries = &mut link.fight.log.entries;
        let trail: Vec<u32> = entries.iter().rev().take(60).map(|entry| entry.id).collect();
        entries.drain(..entries.len().saturating_sub(12));
        let mut value = json::encode(&link);
        value["trail"] = trail.into();
        let remarked = value["fight"]["log"]["entries"].as_array_mut().unwrap().iter_mut();
        for entry in remarked.filter(|entry| entry["narration"] == "A troll.") {
            entry["remarks"] = json!([{"text": "Ogre is healed.", "detail": "", "cover": "foe"}]);
        }
        format!("1{}", &envelope::seal(&json!({"fight": value})).unwrap()[1..])
    }

    fn open(&self, text: &str) -> Result<FightLink, TurnsFault> {
        match Shared::read(text).unwrap() {
            Shared::Fight(link) => Ok(*link),
            Shared::Turns(link) => link.work_out(self.campaign.fights.get(&self.id).map(|fight| &**fight)),
            other => panic!("{other:?}"),
        }
    }

    fn standing(&self, text: &str) -> CopyRelation {
        self.open(text).unwrap().standing(self.fight())
    }

    pub(super) fn take(&mut self, text: &str) {
        self.open(text).unwrap().take_into(&mut self.campaign, 5, &mut self.random).unwrap();
    }

    #[track_caller]
    pub(super) fn assert_agrees_with(&self, other: &Device) {
        assert_eq!(as_sent(self.fight()), as_sent(other.fight()));
        assert_eq!(self.fight().summary(), other.fight().summary());
    }
}

fn gm_and_player() -> (Device, Device) {
    let mut gm = Device::gm(SystemId::D10);
    gm.turns(3);
    let player = gm.invite(2);
    (gm, player)
}

#[test]
fn every_round_of_four_against_six_fits_one_discord_message_with_a_line_of_narration_to_each_attack() {
    let words: Vec<&str> = include_str!("../../../LICENSE").split_whitespace().collect();
    for rules in [json!({}), json!({"damage_dice": "pool"})] {
        let mut campaign = Campaign::sample(SystemId::D10);
        campaign.head.rules = (&rules).into();
        campaign.sheets.values_mut().for_each(|sheet| sheet.set("max_hp", 3_000));
        let mut gm = Device::four_against_six(campaign);
        assert_eq!(gm.fight().scene.fighters.len(), 10);
        let first = gm.clone().send().text;
        assert!(first.len() + DISCORD.address <= DISCORD.limit, "the first link has {}", first.len());
        let mut player = gm.invite(2);
        for round in 0..6 {
            for line in words.chunks(8).take(10) {
                gm.play(|fight, random| {
                    let attack = Pending { narration: line.join(" "), ..fight.next_attack(None) };
                    fight.attack(attack, random).or_else(|_| fight.play_turn(random))
                });
            }
            let link = gm.send();
            assert!(link.needs.is_some() && link.text.len() + DISCORD.address <= DISCORD.limit, "{round}: {link:?}");
            println!("{rules} first {} round {round}: {}", first.len(), link.text.len());
            player.take(&link.text);
            player.assert_agrees_with(&gm);
            std::mem::swap(&mut gm, &mut player);
        }
    }
}

#[test]
fn a_later_link_carries_neither_the_system_nor_the_sheets_again() {
    let mut gm = Device::gm(SystemId::D10);
    let first = envelope::open(&gm.send().text).unwrap().to_string();
    gm.turns(8);
    let later = envelope::open(&gm.send().text).unwrap().to_string();
    for word in ["\"system\"", "Shield wall", "\"vit\""] {
        assert!(first.contains(word) && !later.contains(word), "{word}");
    }
}

#[test]
fn a_link_is_whole_until_one_has_gone_or_come_and_copying_it_twice_does_not_count() {
    let mut gm = Device::gm(SystemId::D10);
    assert_eq!([gm.send().needs, gm.send().needs], [None, None]);
    assert_eq!(gm.invite(2).send().needs, Some(1));
    gm.turns(1);
    assert_eq!(gm.send().needs, Some(1));
}

#[test]
fn whoever_skipped_the_other_players_links_can_take_the_last_of_the_round() {
    let (mut gm, mut first) = gm_and_player();
    let mut second = gm.invite(3);
    first.turns(1);
    second.take(&first.send().text);
    second.turns(1);
    gm.take(&second.send().text);
    gm.assert_agrees_with(&second);
}

#[test]
fn whoever_lacks_the_fight_or_the_entries_before_a_link_is_told_so_and_the_whole_fight_mends_it() {
    let (mut gm, player) = gm_and_player();
    gm.turns(10);
    gm.send();
    gm.turns(10);
    let link = gm.send();
    let stranger = gm.stranger(3);
    let name = gm.fight().name.clone();
    assert_eq!(stranger.open(&link.text), Err(TurnsFault::NoFight(name.clone())));
    assert_eq!(player.open(&link.text), Err(TurnsFault::NoBase(name, 14)));
    let whole = sending::whole_fight(&gm.origin(), &gm.id, gm.fight(), DISCORD).unwrap().text;
    assert!(whole.len() * 2 < gm.file().len(), "where the facts do not fit, it goes as turns");
    for (mut device, text) in [(stranger.clone(), whole.clone()), (player, whole), (stranger, gm.file())] {
        device.take(&text);
        device.assert_agrees_with(&gm);
    }
}

#[test]
fn turns_that_work_out_differently_here_are_refused_and_the_file_is_taken() {
    let (mut gm, mut player) = gm_and_player();
    gm.turns(8);
    player.edit().scene.fighters[OGRE.0].combatant.sheet.set("str", 17);
    assert_eq!(player.open(&gm.send().text), Err(TurnsFault::OtherResult));
    player.take(&gm.file());
    player.assert_agrees_with(&gm);
}

#[test]
fn an_entry_that_todays_rules_would_word_differently_arrives_as_it_was_written() {
    let (mut gm, mut player) = gm_and_player();
    gm.turns(2);
    Arc::make_mut(&mut gm.edit().log.entries[4]).strikes[0].report.headline = "In an older wording.".to_owned();
    let link = gm.send();
    player.take(&link.text);
    assert!(link.needs.is_some());
    assert_eq!(player.fight().log.entries[4].strikes[0].report.headline, "In an older wording.");
}

#[test]
fn a_link_knows_where_it_stands_and_taking_it_twice_changes_nothing() {
    let (mut gm, mut player) = gm_and_player();
    let old = gm.file();
    let mut other = player.clone();
    gm.turns(2);
    other.turns(1);
    let new = gm.send().text;
    assert_eq!([&old, &new].map(|text| player.standing(text)), [CopyRelation::Same, CopyRelation::Ahead(2)]);
    assert_eq!(other.standing(&new), CopyRelation::Diverged);
    player.take(&new);
    assert_eq!([&old, &new].map(|text| player.standing(text)), [CopyRelation::Behind(2), CopyRelation::Same]);
    let once = player.campaign.clone();
    player.take(&new);
    assert_eq!(player.campaign, once);
}

#[test]
fn a_diverged_link_25_entries_in_keeps_the_shared_log_and_sets_mine_aside() {
    let (mut gm, mut player) = gm_and_player();
    gm.turns(21);
    player.take(&gm.send().text);
    gm.turns(1);
    player.turns(2);
    for text in [player.send().text, player.file(), player.version_1_link()] {
        let mut taker = gm.clone();
        assert_eq!(taker.standing(&text), CopyRelation::Diverged);
        taker.take(&text);
        taker.assert_agrees_with(&player);
        assert_eq!((taker.fight().log.entries.len(), taker.fight().received), (27, false));
        let copy = taker.campaign.fights.iter().find(|(id, _)| **id != gm.id).unwrap().1;
        assert_eq!((&copy.log.entries, sending::last_shared(copy)), (&gm.fight().log.entries, None));
    }
}

#[test]
fn a_last_chance_spent_anywhere_in_a_link_cannot_be_spent_again() {
    for (diverges, entries_after) in [(false, 0), (true, 0), (false, 13), (true, 13), (false, 70)] {
        let (mut gm, mut player) = gm_and_player();
        gm.turns(diverges.into());
        player.fell_the_knight();
        (0..entries_after).for_each(|_| player.act(TableAction::Narrate));
        for text in [player.send().text, player.file(), player.version_1_link()] {
            let mut taker = gm.clone();
            assert!(!taker.knight_has_spent());
            taker.take(&text);
            assert!(taker.knight_has_spent() && taker.fight().spent_throws() == [KNIGHT], "{diverges} {entries_after}");
            assert_eq!(taker.fight().log.entries[..4], gm.fight().log.entries[..4]);
        }
    }
}

#[test]
fn undoing_the_entry_that_came_by_link_returns_the_last_chance() {
    let (mut gm, mut player) = gm_and_player();
    player.fell_the_knight();
    gm.take(&player.send().text);
    gm.campaign.undo(&gm.id).unwrap();
    assert!(!gm.knight_has_spent());
}

#[test]
fn a_last_chance_spent_in_another_fight_reaches_the_player_in_a_short_link() {
    let (mut gm, mut player) = gm_and_player();
    let mut elsewhere = Device::four_against_six(gm.campaign.clone());
    elsewhere.fell_the_knight();
    gm.campaign = elsewhere.campaign;
    gm.turns(1);
    let link = gm.send();
    player.take(&link.text);
    assert_eq!((link.needs.is_some(), player.fight().spent_throws()), (true, vec![KNIGHT]));
}

#[test]
fn a_far_ahead_link_leaves_no_gap_and_fills_one_that_version_1_left() {
    let (mut gm, mut player) = gm_and_player();
    gm.turns(20);
    let mut current = player.clone();
    let old_link = gm.version_1_link();
    current.take(&gm.send().text);
    current.assert_agrees_with(&gm);
    assert!(player.open(&old_link).unwrap().leaves_a_gap(player.fight()));
    player.take(&old_link);
    assert_eq!((player.fight().log.missing(), player.standing(&gm.file())), (8, CopyRelation::Fuller));
    player.take(&gm.file());
    player.assert_agrees_with(&gm);
}

#[test]
fn a_finished_fight_is_the_same_as_itself_and_its_sheets_stay_behind() {
    let (mut gm, mut player) = gm_and_player();
    gm.campaign.sheets.values_mut().for_each(|sheet| sheet.set("notes", "A secret"));
    gm.act(TableAction::On(KNIGHT, FighterAction::Damage(5)));
    gm.act(TableAction::Finish);
    gm.campaign.carry_wounds(&gm.id, &mut gm.random).unwrap();
    for text in [gm.send().text, gm.file()] {
        player.take(&text);
        assert_eq!([gm.standing(&text), player.standing(&text)], [CopyRelation::Same; 2]);
        assert!(!envelope::open(&text).unwrap().to_string().contains("A secret"));
    }
    let whole = gm.file();
    gm.campaign.cut_fight(&gm.id);
    assert_eq!([gm.standing(&whole), gm.standing(&gm.file()), player.standing(&gm.file())], [CopyRelation::Same; 3]);
}

#[test]
fn the_gms_notes_and_draft_never_travel_and_are_still_there_when_a_link_comes_back() {
    let (mut gm, mut player) = gm_and_player();
    gm.play(|fight, random| fight.act(TableAction::On(OGRE, FighterAction::Heal(1)), "A secret", random));
    let mut draft = gm.fight().draft();
    draft.attack.narration = "A secret".to_owned();
    gm.edit().keep_draft(draft);
    for text in [gm.send().text, gm.file()] {
        assert!(!envelope::open(&text).unwrap().to_string().contains("A secret"));
        player.take(&text);
    }
    player.act(TableAction::Narrate);
    gm.take(&player.send().text);
    assert_eq!([&gm.fight().log.entries[4].note, &gm.fight().draft().attack.narration], ["A secret"; 2]);
}

#[test]
fn a_note_that_version_1_kept_as_narration_arrives_as_a_note() {
    let (mut gm, mut player) = gm_and_player();
    gm.act(TableAction::On(OGRE, FighterAction::Heal(1)));
    Arc::make_mut(&mut gm.edit().log.entries[4]).narration = "A troll.".to_owned();
    player.take(&gm.version_1_link());
    let entry = &player.fight().log.entries[4];
    assert_eq!([&entry.narration, &entry.note], ["", "A troll."]);
}

#[test]
fn a_new_name_travels_and_an_old_one_does_not_undo_it() {
    let (mut gm, mut player) = gm_and_player();
    gm.edit().name = "The ford".to_owned();
    let link = gm.send().text;
    assert_eq!(player.standing(&link), CopyRelation::Fuller);
    player.take(&link);
    assert_eq!(player.fight().name, "The ford");
    player.edit().name = "The bridge".to_owned();
    gm.turns(1);
    player.take(&gm.send().text);
    assert_eq!(player.fight().name, "The bridge");
}

#[test]
fn an_attack_that_is_being_corrected_is_sent_as_it_stood() {
    let (mut gm, player) = gm_and_player();
    gm.campaign.correct_last_attack(&gm.id).unwrap();
    assert_eq!(player.standing(&gm.file()), CopyRelation::Same);
}

#[test]
fn the_other_sides_turns_are_not_posted_again_and_my_unposted_ones_still_are() {
    let (mut gm, mut player) = gm_and_player();
    let unposted = |device: &Device| {
        let post = Post::fight(device.fight(), PostExtent::SinceLastCopy, Audience::Gm);
        post.text(PostFormat::Plain).matches("Dice rolled").count()
    };
    player.turns(2);
    gm.take(&player.send().text);
    gm.turns(1);
    assert_eq!([unposted(&player), unposted(&gm)], [2, 3 + 1]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn two_people_who_play_undo_and_swap_short_links_always_agree(system in any_system(), seed: u64) {
        let mut sender = Device::gm(system);
        let sheets: Vec<_> = sender.campaign.sheets.values().cloned().collect();
        let mut taker = sender.invite(seed);
        let mut random = Random::seeded(seed);
        for _ in 0..6 {
            for _ in 0..random.below(8) {
                match random.below(6) {
                    0 => drop(sender.campaign.step_back(&sender.id)),
                    _ => sender.play(|fight, _| {
                        any_step(fight, &sheets, random.word());
                        Ok(())
                    }),
                }
            }
            let link = sender.send();
            prop_assert!(link.needs.is_some() || sender.fight().log.cursor == 1);
            let opened = taker.open(&link.text).unwrap();
            prop_assert_eq!(&opened.fight, &as_sent(sender.fight()));
            taker.take(&link.text);
            prop_assert_eq!(as_sent(taker.fight()).log, opened.fight.log);
            std::mem::swap(&mut sender, &mut taker);
        }
    }
}
