//! A GM and their players' pages, by links alone.

use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::backup;
use crate::exchange::handover::News;
use crate::exchange::link::{Link, Shared};
use crate::fight::tests::sample_in_a_fight;
use crate::fight::{Fight, FighterAction, FighterId, TableAction};
use crate::rules::SystemId;
use crate::schema::{FightId, SheetId};

const HERO: FighterId = FighterId(0);

/// A GM whose players follow a fight.
pub(super) struct Table {
    pub gm: Campaign,
    pub id: FightId,
    pub random: Random,
    clock: u64,
}

impl Table {
    pub(super) fn at((mut gm, id): (Campaign, FightId)) -> Self {
        let mut random = Random::seeded(3);
        gm.edit_given(&mut random, &|given| given.fight.clone_from(&id));
        Table { gm, id, random, clock: 0 }
    }

    fn d10() -> Self {
        Table::at(sample_in_a_fight(SystemId::D10))
    }

    pub(super) fn fight(&self) -> &Fight {
        &self.gm.fights[&self.id]
    }

    fn hero(&self) -> SheetId {
        self.fight().scene.fighters[HERO.0].source.clone()
    }

    pub(super) fn act(&mut self, action: TableAction) {
        self.gm.play(&self.id, |fight| fight.act(action, "", &mut self.random)).unwrap();
    }

    fn handover(&mut self) -> Link {
        self.clock += 1;
        Link::read(&Link::handover(&self.gm, self.clock).write().unwrap()).unwrap()
    }

    /// A new player's copy.
    pub(super) fn invite(&mut self) -> Campaign {
        let Link { from, shared: Shared::Campaign(handover) } = self.handover() else { panic!() };
        handover.copy(&from, &mut self.random)
    }

    fn update(&mut self, copy: &Campaign) -> Campaign {
        let Link { from, shared: Shared::Campaign(handover) } = self.handover() else { panic!() };
        handover.update(&from, copy, &Default::default()).unwrap()
    }

    pub(super) fn news_link(&mut self) -> String {
        self.clock += 1;
        let news = News::of(&self.gm, &self.id, self.fight(), self.clock);
        Link::of(&self.gm, Shared::News(news.into())).write().unwrap()
    }

    pub(super) fn news(&mut self) -> News {
        let Ok(Shared::News(news)) = Shared::read(&self.news_link()) else { panic!() };
        *news
    }
}

fn hp(campaign: &Campaign, hero: &SheetId) -> i32 {
    campaign.about().hp().number(&campaign.sheets[hero])
}

#[test]
fn the_fight_that_the_gm_sends_brings_a_heros_hp_up_to_date_and_is_no_edit_of_the_players() {
    let mut table = Table::d10();
    let mut copy = table.invite();
    let hero = table.hero();
    table.act(TableAction::On(HERO, FighterAction::Damage(40)));
    let news = table.news();
    assert!(!news.is_older_than(&copy) && news.overwrites(&copy).is_empty());
    news.take_into(&mut copy);
    assert_eq!((hp(&copy, &hero), hp(&table.gm, &hero)), (250, 290));
    assert_eq!(News::held_by(&copy).unwrap().log, news.log);

    let Shared::Sheet(sent_back) = Shared::sheet(&copy, &hero) else { panic!() };
    assert_eq!(sent_back.take_back_into(&mut table.gm.clone(), 9), Ok(Vec::new()));
}

#[test]
fn a_hand_over_carries_the_fight_while_it_runs_and_then_the_sheets_own_hp() {
    let mut table = Table::d10();
    table.act(TableAction::On(HERO, FighterAction::Damage(40)));
    let copy = table.invite();
    let hero = table.hero();
    table.act(TableAction::On(HERO, FighterAction::Damage(5)));
    let later = table.update(&copy);
    table.act(TableAction::Finish);
    let last = table.update(&later);
    assert_eq!([&copy, &later, &last].map(|copy| hp(copy, &hero)), [250, 245, 290]);
    assert_eq!([&copy, &later, &last].map(|copy| News::held_by(copy).is_some()), [true, true, false]);
}

#[test]
fn a_player_is_warned_of_an_older_link_and_of_losing_hp_that_they_typed() {
    let mut table = Table::d10();
    let mut copy = table.invite();
    let hero = table.hero();
    let older = table.news();
    table.news().take_into(&mut copy);
    assert!(older.is_older_than(&copy));
    copy.sheets.get_mut(&hero).unwrap().set("hp", 7);
    assert_eq!(table.news().overwrites(&copy), ["Knight: HP 7 → 290"]);
}

#[test]
fn the_players_know_the_sheets_of_the_party_and_of_the_foes_in_sight_that_the_gm_ticked() {
    let mut table = Table::d10();
    let ticked = [4, 5].map(|place| table.fight().scene.fighters[place].source.clone());
    table.gm.edit_given(&mut Random::seeded(0), &|given| given.foes = ticked.to_vec());
    table.act(TableAction::On(FighterId(5), FighterAction::SetHidden(true)));
    let names: Vec<String> = table.news().known.into_iter().map(|known| known.name).collect();
    assert_eq!(names, ["Knight", "Rogue", "Mage", "Bard", "Ogre"]);
}

#[test]
fn a_backup_keeps_whom_a_player_plays_and_the_fight_that_they_were_sent() {
    let mut table = Table::d10();
    let mut copy = table.invite();
    copy.play_as(&table.hero());
    let restored = backup::read(backup::write(&[copy.clone().into()]).as_bytes()).unwrap().campaigns.remove(0);
    assert!(News::held_by(&restored).is_some());
    assert_eq!(restored.taken(), copy.taken());
    assert_eq!(table.update(&restored).taken().unwrap().plays, table.hero());
}
