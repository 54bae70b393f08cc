//! A campaign passed between a GM and their players.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::spoil;
use crate::campaign::tests::Browser;
use crate::campaign::{Campaign, GmOffer, Library};
use crate::dice::Random;
use crate::exchange::envelope;
use crate::exchange::excerpt::Excerpt;
use crate::exchange::handover::{Handover, MergeSubject};
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;
use crate::fight::tests::{any_system, seeded};
use crate::rules::{SystemId, sheet};
use crate::schema::{Sheet, SheetId, SortedSet};

/// A GM's campaign, and their clock.
pub(super) struct Gm {
    pub campaign: Campaign,
    now: u64,
}

/// A hand-over as it was read from its link.
pub(super) struct Arrived(Origin, Handover);

impl Gm {
    pub(super) fn of(mut campaign: Campaign) -> Self {
        campaign.set_given(&GmOffer::new(&mut Random::seeded(7)));
        Gm { campaign, now: 0 }
    }

    fn golden() -> Self {
        Gm::of(Campaign::sample(SystemId::GoldenRule))
    }

    pub(super) fn choose(&mut self, choose: impl FnOnce(&mut GmOffer)) {
        let mut given = self.campaign.given().unwrap();
        choose(&mut given);
        self.campaign.set_given(&given);
    }

    fn link(&mut self) -> String {
        self.now += 1;
        Link::handover(&self.campaign, self.now).write().unwrap()
    }

    pub(super) fn share(&mut self) -> Arrived {
        let Link { from, shared: Shared::Campaign(handover) } = Link::read(&self.link()).unwrap() else { panic!() };
        Arrived(from, handover)
    }

    pub(super) fn take(&mut self, sent: &Excerpt) -> Vec<String> {
        self.now += 1;
        sent.take_back_into(&mut self.campaign, self.now).unwrap()
    }
}

impl Arrived {
    pub(super) fn join(&self, seed: u64) -> Campaign {
        self.1.copy(&self.0, &mut Random::seeded(seed))
    }

    pub(super) fn update(&self, held: &Campaign) -> Campaign {
        self.giving_up(held, &[])
    }

    pub(super) fn giving_up(&self, held: &Campaign, subjects: &[MergeSubject]) -> Campaign {
        self.1.update(&self.0, held, &SortedSet::from_iter(subjects.iter().cloned())).unwrap()
    }

    pub(super) fn review(&self, held: &Campaign) -> Vec<String> {
        let reviews = self.1.review(&self.0, held).unwrap().into_iter();
        reviews
            .map(|review| format!("{}: {} | {}", review.title, review.news.join("; "), review.own.join("; ")))
            .collect()
    }
}

pub(super) fn id_of(campaign: &Campaign, name: &str) -> SheetId {
    campaign.sheets.iter().find(|(_, sheet)| sheet::name(sheet) == name).unwrap().0.clone()
}

pub(super) fn set(campaign: &mut Campaign, name: &str, key: &str, value: impl Into<Value>) {
    let id = id_of(campaign, name);
    campaign.put_sheet(&id, campaign.sheets[&id].clone().with(key, value));
}

pub(super) fn get(campaign: &Campaign, name: &str, key: &str) -> Value {
    campaign.sheets[&id_of(campaign, name)].get(key).cloned().into()
}

pub(super) fn send_back(player: &Campaign, name: &str) -> Excerpt {
    let text = Link::of(player, Shared::sheet(player, &id_of(player, name))).write().unwrap();
    let Shared::Sheet(excerpt) = Link::read(&text).unwrap().shared else { panic!() };
    excerpt
}

fn names(campaign: &Campaign) -> Vec<&str> {
    campaign.sheets.values().map(|sheet| sheet::name(sheet)).collect()
}

fn add_mira(player: &mut Campaign) {
    let mira = json!({"name": "Mira", "player": true, "attack": 40, "weapons": [{"name": "Bow", "kind": "ranged"}]});
    player.add_sheet(Sheet::from(&mira), &mut Random::seeded(3)).unwrap();
}

#[test]
fn a_handover_holds_the_party_the_picked_foes_and_nothing_private() {
    let mut gm = Gm::golden();
    set(&mut gm.campaign, "Archer", "notes", "Secretly a traitor");
    gm.campaign.workshop.draft = Some("Unfinished rule".to_owned());
    gm.campaign.prepare_fight(None, 0, &mut Random::seeded(0));
    let bandit = id_of(&gm.campaign, "Bandit");
    gm.choose(|given| (given.foes, given.note, given.gm) = (vec![bandit], "Bring rope.".into(), "Ines".into()));
    let contents = envelope::open(&gm.link()).unwrap().to_string();
    for secret in ["traitor", "Unfinished", "Reaver", "chief", "Fight 1"] {
        assert!(!contents.contains(secret), "{secret}");
    }
    let arrived = gm.share();
    let player = arrived.join(1);
    assert_eq!(names(&player), ["Berserker", "Bandit", "Archer", "Guardian", "Duelist"]);
    assert_eq!((&player.head.rules, player.taken().unwrap().note.as_str()), (&gm.campaign.head.rules, "Bring rope."));
    assert_eq!(arrived.0.whose(), "Ines's campaign “Golden Rule sample”");
    gm.choose(|given| given.with_notes = true);
    assert_eq!(get(&gm.share().join(1), "Archer", "notes"), "Secretly a traitor");
}

#[test]
fn every_samples_party_goes_in_one_discord_message() {
    for system in SystemId::ALL {
        assert!(Gm::of(Campaign::sample(system)).link().len() < 1_900);
    }
}

#[test]
fn a_later_handover_shows_its_changes_and_keeps_the_players_edits_unless_they_are_given_up() {
    let mut gm = Gm::golden();
    let mut player = gm.share().join(1);
    set(&mut player, "Archer", "speed", 30);
    set(&mut player, "Archer", "accuracy", 40);
    add_mira(&mut player);
    set(&mut gm.campaign, "Archer", "attack", 26);
    set(&mut gm.campaign, "Archer", "accuracy", 33);
    gm.campaign.head.rules.set("crits", false);
    gm.campaign.head.name = "The Keep".to_owned();
    let later = gm.share();
    assert_eq!(
        later.review(&player),
        [
            "The rules: Name “Golden Rule sample” → “The Keep”; Critical hits on → off | ",
            "Archer: Attack 22 → 26 | Speed 24 → 30; Accuracy % 33 → 40"
        ]
    );
    let updated = later.update(&player);
    let archer = |campaign: &Campaign| ["attack", "speed", "accuracy"].map(|key| get(campaign, "Archer", key));
    assert_eq!(
        (archer(&updated), &updated.id, updated.name()),
        ([26, 30, 40].map(Value::from), &player.id, "The Keep")
    );
    assert_eq!(later.update(&updated), updated);
    let given_up = later.giving_up(&updated, &[MergeSubject::Sheet(id_of(&player, "Archer"))]);
    assert_eq!((archer(&given_up), get(&given_up, "Mira", "attack")), ([26, 24, 33].map(Value::from), json!(40)));
    assert_eq!(later.review(&given_up), [""; 0]);
}

#[test]
fn a_sheet_that_is_no_longer_shared_goes_unless_it_was_edited_and_a_deleted_one_stays_away() {
    let mut gm = Gm::golden();
    let foes = ["Bandit", "Reaver", "Crossbowman"].map(|name| id_of(&gm.campaign, name));
    gm.choose(|given| given.foes = foes[..2].into());
    let mut player = gm.share().join(1);
    set(&mut player, "Reaver", "notes", "Weak to fire?");
    player.sheets.remove(&id_of(&player, "Guardian"));
    gm.choose(|given| given.foes = foes[2..].into());
    let later = gm.share();
    assert_eq!(names(&later.update(&player)), ["Berserker", "Archer", "Duelist", "Crossbowman", "Reaver"]);
    let review = later.review(&player).join("\n");
    for line in
        ["Bandit: It is removed", "Guardian:  | You deleted it.", "Crossbowman: A new sheet.; Max HP 65, Attack 26"]
    {
        assert!(review.contains(line), "{review}");
    }
}

#[test]
fn an_older_handover_is_known_for_one() {
    let mut gm = Gm::golden();
    let first = gm.share();
    let second = gm.share();
    assert!(first.1.is_older_than(&second.join(1)) && !second.1.is_older_than(&first.join(1)));
}

#[test]
fn a_new_character_is_added_once_and_then_follows_the_gms_ruling() {
    let mut gm = Gm::golden();
    let mut player = gm.share().join(1);
    add_mira(&mut player);
    let sent = send_back(&player, "Mira");
    assert_eq!(gm.take(&sent)[0], "A new sheet.");
    set(&mut gm.campaign, "Mira", "attack", 25);
    assert_eq!((gm.take(&sent), gm.campaign.sheets.len()), (Vec::new(), 9));

    set(&mut player, "Mira", "weapons", json!([{"name": "Bow", "kind": "melee"}]));
    assert_eq!(gm.take(&send_back(&player, "Mira")), ["Bow: Kind Ranged → Melee"]);
    set(&mut player, "Mira", "speed", 9);
    assert_eq!(gm.share().review(&player), ["Mira: Attack 40 → 25 | Speed 0 → 9"]);
}

#[test]
fn one_players_changes_reach_another_through_the_gm() {
    let mut gm = Gm::golden();
    let first = gm.share();
    let mut one = first.join(1);
    let other = first.join(2);
    set(&mut one, "Archer", "speed", 30);
    set(&mut gm.campaign, "Archer", "attack", 26);
    assert_eq!(gm.take(&send_back(&one, "Archer")), ["Speed 24 → 30"]);
    assert_eq!(gm.share().review(&other), ["Archer: Attack 22 → 26; Speed 24 → 30 | "]);
    set(&mut one, "Archer", "speed", 24);
    assert_eq!(gm.take(&send_back(&one, "Archer")), ["Speed 30 → 24"]);
}

#[test]
fn a_weapon_that_both_add_is_one_weapon() {
    let mut gm = Gm::golden();
    let mut player = gm.share().join(1);
    let with_sling = |kind| json!([{"name": "Mace", "kind": "melee"}, {"name": "Sling", "kind": kind}]);
    set(&mut player, "Guardian", "weapons", with_sling("ranged"));
    set(&mut gm.campaign, "Guardian", "weapons", with_sling("melee"));
    assert_eq!(get(&gm.share().update(&player), "Guardian", "weapons"), with_sling("ranged"));
}

#[test]
fn a_players_notes_join_the_gms_and_neither_is_lost_or_leaked() {
    let mut gm = Gm::golden();
    set(&mut gm.campaign, "Archer", "notes", "Secretly a traitor");
    let mut player = gm.share().join(1);
    for notes in ["Likes owls", "Likes hawks"] {
        set(&mut player, "Archer", "notes", notes);
        gm.take(&send_back(&player, "Archer"));
        assert_eq!(get(&gm.campaign, "Archer", "notes"), format!("Secretly a traitor\n\n{notes}"));
    }
    assert!(!envelope::open(&gm.link()).unwrap().to_string().contains("traitor"));
    assert_eq!(get(&gm.share().update(&player), "Archer", "notes"), "Likes hawks");
}

#[test]
fn a_link_finds_its_own_campaign_among_others_of_that_name() {
    let mut gm = Gm::golden();
    let player = gm.share().join(1);
    let mut library = Library::default();
    library.stock_if_empty();
    let from = Origin::of(&player);
    let rules = &player.head.rules;
    assert_eq!((from.original(&library), from.copy(&library)), (None, None));
    assert_eq!(
        from.new_home(&library, &player.system, rules, &mut Random::seeded(0)).name(),
        "Golden Rule sample, from a link"
    );
    library.put(player.clone());
    assert_eq!(from.homes(&library, &player.system, rules).own[0].id, player.id);
    library.put(gm.campaign.clone());
    assert_eq!((&from.original(&library).unwrap().id, &from.copy(&library).unwrap().id), (&gm.campaign.id, &player.id));
    assert_eq!(Origin::default().original(&library), None);
}

#[test]
fn an_update_is_saved_and_undone_whole_or_else_refused_for_want_of_room() {
    let mut gm = Gm::golden();
    let player = gm.share().join(1);
    let browser = Browser::holding(vec![player.clone()]);
    let mut session = browser.open();
    gm.choose(|given| (given.with_notes, given.note) = (true, "Bring rope.".to_owned()));
    set(&mut gm.campaign, "Archer", "notes", "word ".repeat(1_000));
    let updated = gm.share().update(&player);
    let mut library = session.tab.library().clone();
    library.put(updated.clone());
    browser.leave_room(2_000);
    assert!(session.tab.commit_if_it_fits(library.clone(), 0).unwrap_err().contains("does not fit"));
    browser.leave_room(50_000);
    let step = session.undoably(|session| session.tab.commit_if_it_fits(library, 0).unwrap());
    assert_eq!(*browser.stored().campaigns[0], updated);
    session.reverse(step);
    assert_eq!(*browser.stored().campaigns[0], player);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_copy_that_was_not_edited_becomes_what_a_new_player_would_get(system in any_system(), seed: u64) {
        let mut gm = Gm::of(Campaign::sample(system));
        let mut random = Random::seeded(seed);
        let mut player = gm.share().join(1);
        for _ in 0..6 {
            let ids: Vec<SheetId> = gm.campaign.sheets.keys().cloned().collect();
            let id = &ids[random.below(ids.len() as u32) as usize];
            let stats = gm.campaign.about().stats.clone();
            let mut sheet = gm.campaign.sheets[id].clone();
            stats[random.below(stats.len() as u32) as usize].set_number(&mut sheet, random.between(1, 20));
            match random.below(4) {
                0 => drop(gm.campaign.sheets.remove(id)),
                1 => drop(gm.campaign.add_sheet(sheet, &mut random)),
                _ => gm.campaign.put_sheet(id, sheet),
            }
            gm.choose(|given| given.foes = ids.into_iter().filter(|_| random.below(2) == 0).collect());
            let later = gm.share();
            player = later.update(&player);
            prop_assert_eq!(&player, &later.join(1));
        }
    }

    #[test]
    fn a_damaged_handover_or_sheet_is_refused_or_leaves_a_campaign_that_can_be_saved(system in any_system(), seed: u64) {
        let mut gm = Gm::of(Campaign::sample(system));
        let random = &mut Random::seeded(seed);
        let player = gm.share().join(1);
        let (id, hero) = player.sheets.iter().next().unwrap();
        gm.take(&send_back(&player, sheet::name(hero)));
        let links = [gm.link(), Link::of(&player, Shared::sheet(&player, id)).write().unwrap()];
        for mut value in links.iter().flat_map(|link| vec![envelope::open(link).unwrap(); 5]) {
            spoil(&mut value, random);
            let changed = match Link::read(&envelope::seal(&value).unwrap()) {
                Ok(Link { from, shared: Shared::Campaign(handover) }) => {
                    let updated = handover.update(&from, &player, &SortedSet::new());
                    prop_assert_eq!(handover.review(&from, &player).is_ok(), updated.is_ok());
                    updated.unwrap_or_else(|_| handover.copy(&from, random))
                }
                Ok(Link { shared: Shared::Sheet(sent), .. }) => {
                    let mut campaign = gm.campaign.clone();
                    sent.take_back_into(&mut campaign, 9).ok();
                    campaign
                }
                _ => continue,
            };
            prop_assert_eq!(&*Browser::holding(vec![changed.clone()]).stored().campaigns[0], &changed);
        }
    }
}
