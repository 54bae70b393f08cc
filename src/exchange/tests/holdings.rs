//! Nothing that a campaign holds is forgotten by a backup, a restore, a hand-over, a link or the reminder.

use serde_json::{Value, json};
use strum::VariantArray;

use super::handovers::{Gm, get, id_of, send_back, set};
use crate::campaign::tests::Browser;
use crate::campaign::{Campaign, Holding, HoldingKind, Library, TakenCampaign};
use crate::dice::{Random, Role, Script, Typists};
use crate::exchange::backup::{self, RestoreAction};
use crate::exchange::envelope;
use crate::exchange::excerpt::Excerpt;
use crate::exchange::handover::MergeSubject;
use crate::exchange::link::{Link, SentRulebook, Shared};
use crate::rules::aids::{CONDITIONS, Condition, copies};
use crate::rules::{Ruleset, SystemId};
use crate::schema::{Record, Sheet, Switches};

const RULES: &str = "Sheet:\nMax HP = 20\nMight = 3\nAttack:\nDamage = d6 + attacker's Might\n";

fn random() -> Random {
    Random::seeded(1)
}

fn add_condition(campaign: &mut Campaign, values: &Value) {
    campaign.keep_condition(&Record::from(values).into()).unwrap();
}

fn condition(campaign: &Campaign, name: &str) -> Option<Condition> {
    campaign.conditions().into_iter().find(|condition| condition.is_named(name))
}

fn edit_condition(campaign: &mut Campaign, name: &str, key: &str, value: impl Into<Value>) {
    let edited = condition(campaign, name).unwrap().record().with(key, value);
    campaign.keep_condition(&edited.into()).unwrap();
}

fn delete_condition(campaign: &mut Campaign, name: &str) {
    let mut aids = campaign.aids();
    let mut entries = CONDITIONS.identified(&aids);
    entries.retain(|(_, entry)| entry.name() != name);
    CONDITIONS.set_entries(&mut aids, entries);
    campaign.set_aids(aids);
}

fn described(campaign: &Campaign, name: &str) -> Option<String> {
    condition(campaign, name).map(|condition| condition.describe(campaign.about()))
}

fn dart(gives: &str) -> Value {
    json!([{"name": "Dart", "effect": "inflict", "condition": gives}])
}

/// What a sheet's first item would give in a fight.
fn given_by(campaign: &Campaign, name: &str) -> String {
    let sheet = campaign.self_contained(&campaign.sheets[&id_of(campaign, name)]);
    copies::changes(campaign.about(), &Record::default(), &sheet.with("conditions", ())).concat()
}

/// A campaign with something of every kind, each of which names Might wherever it can.
fn full() -> Campaign {
    let mut campaign = Campaign::new(Ruleset::keeping(&RULES.replace("d6", "d4")), "Ours", &mut random());
    campaign.play_by(Ruleset::keeping(RULES), 5);
    let hero = Sheet::from(&json!({"name": "Ada", "player": true, "might": 5}));
    let id = campaign.add_sheet(hero.clone(), &mut random()).unwrap();
    campaign.head.spent_by.insert(id.clone(), 9);
    add_condition(&mut campaign, &json!({"name": "Weak", "stats": {"might": -1}}));
    campaign.prepare_fight(None, 0, &mut random());
    campaign.try_sheet(Role::Attacker, hero.clone().with("might", 7));
    campaign.lab.seed = 4;
    let mut gm = Gm::of(campaign);
    let player = gm.share().join(1);
    gm.take(&send_back(&player, "Ada"));
    let mut campaign = gm.campaign;
    campaign.set_taken(player.taken().unwrap().clone());
    campaign.put_sheet(&id, hero.with("might", 6));
    campaign.set_draft(format!("{RULES}# Unfinished"));
    campaign
}

/// A campaign is the GM's or a player's, so these two have every kind between them.
fn gms_and_players() -> [Campaign; 2] {
    [HoldingKind::Taken, HoldingKind::Given].map(|kind| without(&full(), kind))
}

fn without(campaign: &Campaign, kind: HoldingKind) -> Campaign {
    let mut rest = Campaign { id: campaign.id.clone(), system: campaign.system.clone(), ..Campaign::default() };
    for holding in campaign.holdings().into_iter().filter(|holding| HoldingKind::from(holding) != kind) {
        rest.add(holding).unwrap();
    }
    rest
}

/// Each kind that a campaign can lack, with a campaign that has it and the same without it.
fn each_kind() -> impl Iterator<Item = (HoldingKind, Campaign, Campaign)> {
    let always_there = [HoldingKind::Name, HoldingKind::Rules, HoldingKind::RuleOptions];
    let [gms, players] = gms_and_players();
    HoldingKind::VARIANTS.iter().filter(move |kind| !always_there.contains(kind)).map(move |&kind| {
        let whole = if kind == HoldingKind::Taken { &players } else { &gms };
        let lacking = without(whole, kind);
        assert_ne!(&lacking, whole, "`full` has no {kind:?}");
        (kind, whole.clone(), lacking)
    })
}

fn library_of(campaign: &Campaign) -> Library {
    Library { campaigns: vec![campaign.clone().into()], ..Library::default() }
}

/// With the suggested choice unless there is a `fate`, which it returns.
fn restored(held: &Campaign, backed_up: &Campaign, fate: Option<RestoreAction>) -> (RestoreAction, Library) {
    let backup = backup::read(backup::write(&[backed_up.clone().into()]).as_bytes()).unwrap();
    let mut choices = backup.suggestions(&library_of(held));
    choices[0].fate = fate.unwrap_or(choices[0].fate);
    (choices[0].fate, backup.restored_into(&library_of(held), &choices, &mut Random::seeded(2)).unwrap())
}

#[test]
fn a_campaigns_holdings_are_all_of_it() {
    let mut expected = full();
    assert_eq!(expected.holdings().len(), HoldingKind::VARIANTS.len());
    let mut gms = without(&expected, HoldingKind::Taken);
    gms.set_taken(TakenCampaign::default());
    expected.set_taken(TakenCampaign::default());
    assert_eq!(gms, expected);
}

#[test]
fn adding_what_is_missing_brings_back_every_kind_of_holding_and_lists_it() {
    for (kind, whole, lacking) in each_kind() {
        assert_eq!(restored(&lacking, &whole, None), (RestoreAction::Add, library_of(&whole)), "{kind:?}");
        assert_eq!(backup::added(&lacking, &whole).len(), 1, "{kind:?}");
    }
}

#[test]
fn replacing_mine_lists_every_kind_of_holding_that_it_deletes() {
    for (kind, whole, lacking) in each_kind() {
        let losses = backup::overwritten(&whole, &lacking);
        assert!(matches!(&losses[..], [loss] if loss.ends_with("is deleted.")), "{kind:?}: {losses:?}");
        assert_eq!(restored(&whole, &lacking, Some(RestoreAction::Replace)).1, library_of(&lacking));
    }
}

#[test]
fn keeping_both_keeps_every_holding() {
    for whole in gms_and_players() {
        let library = restored(&whole, &whole, Some(RestoreAction::KeepBoth)).1;
        let copy = library.campaigns.iter().find(|campaign| campaign.id != whole.id).unwrap();
        assert_eq!(backup::overwritten(&whole, copy), ["Its name becomes “Ours copy”."]);
    }
}

#[test]
fn any_work_starts_the_backup_reminder_and_nothing_else_does() {
    for (kind, whole, lacking) in each_kind() {
        let mut tab = Browser::holding(vec![lacking]).open().tab;
        tab.commit(library_of(&whole), 7);
        let is_work = ![HoldingKind::Calculator, HoldingKind::Lab].contains(&kind);
        assert_eq!(tab.library().settings.unbacked_since, is_work.then_some(7), "{kind:?}");
    }
}

#[test]
fn a_rename_reaches_every_holding() {
    let mut campaign = full();
    let renamed = Ruleset::keeping(&RULES.replace("Might", "Force"));
    campaign.put_to_use(renamed.clone(), campaign.offered_renames(&renamed), 6);
    let is_history =
        |holding: &Holding| matches!(holding, Holding::Rules(_) | Holding::EarlierRulebook(_) | Holding::Draft(..));
    for holding in campaign.holdings().iter().filter(|holding| !is_history(holding)) {
        assert!(!format!("{holding:?}").to_lowercase().contains("might"), "{holding:?}");
    }
    assert_eq!(get(&campaign, "Ada", "force"), 6);
}

#[test]
fn a_backups_condition_is_added_to_a_sample_that_has_only_been_played_with() {
    let mut backed_up = Campaign::sample(SystemId::D10);
    add_condition(&mut backed_up, &json!({"name": "Cursed", "turns": 2}));
    edit_condition(&mut backed_up, "Poisoned", "hp_lost", "7");
    let mut rolled = Campaign::sample(SystemId::D10);
    rolled.roll(Script::default(), Typists::default(), &mut random()).unwrap();
    let mut dealt = rolled.clone();
    dealt.apply_roll();
    for held in [rolled, dealt] {
        let (fate, library) = restored(&held, &backed_up, None);
        assert_eq!((fate, library.campaigns[0].conditions()), (RestoreAction::Add, backed_up.conditions()));
    }
}

#[test]
fn two_versions_of_a_condition_are_both_kept_and_replacing_mine_says_what_it_becomes() {
    let mut mine = Campaign::sample(SystemId::D10);
    let mut theirs = Campaign::sample(SystemId::D10);
    edit_condition(&mut mine, "Poisoned", "hp_lost", "7");
    add_condition(&mut mine, &json!({"name": "Cursed"}));
    edit_condition(&mut theirs, "Poisoned", "hp_lost", "2");
    assert_eq!(restored(&mine, &theirs, None).0, RestoreAction::KeepBoth);
    assert_eq!(restored(&mine, &theirs, Some(RestoreAction::Add)).1, library_of(&mine));
    assert_eq!(
        backup::overwritten(&mine, &theirs),
        ["The condition Poisoned becomes “Poisoned: loses 2 HP a turn, 3 turns”.", "The condition Cursed is deleted."]
    );
}

#[test]
fn a_handover_shows_what_becomes_of_each_condition_and_keeps_the_players_edit_unless_it_is_given_up() {
    let mut gm = Gm::of(Campaign::sample(SystemId::GoldenRule));
    let mut player = gm.share().join(1);
    edit_condition(&mut player, "Poisoned", "hp_lost", "9");
    add_condition(&mut player, &json!({"name": "Smug"}));
    edit_condition(&mut gm.campaign, "Stunned", "turns", 2);
    edit_condition(&mut gm.campaign, "Poisoned", "turns", 5);
    delete_condition(&mut gm.campaign, "Prone");
    add_condition(&mut gm.campaign, &json!({"name": "Cursed"}));
    let later = gm.share();
    assert_eq!(
        later.review(&player),
        [
            "The condition Stunned: “Stunned: cannot act, 1 turn” → “Stunned: cannot act, 2 turns” | ",
            "The condition Poisoned: “Poisoned: loses 9 HP a turn, 3 turns” → “Poisoned: loses 9 HP a turn, 5 turns” | \
             “Poisoned: loses ceil(Max HP / 10) HP a turn, 5 turns” → “Poisoned: loses 9 HP a turn, 5 turns”",
            "The condition Prone: It is removed, as the GM has deleted it. | ",
            "The condition Cursed: New: “Cursed” | ",
        ]
    );
    let updated = later.update(&player);
    let names: Vec<_> = updated.conditions().iter().map(|condition| condition.name().to_owned()).collect();
    assert_eq!(names, ["Stunned", "Poisoned", "Regenerating", "Slowed", "Cursed", "Smug"]);
    assert_eq!(described(&updated, "Poisoned").unwrap(), "Poisoned: loses 9 HP a turn, 5 turns");
    assert_eq!(later.update(&updated), updated);
    let given_up = later.giving_up(&updated, &[MergeSubject::Condition("Poisoned".into())]);
    assert_eq!(described(&given_up, "Poisoned"), described(&gm.campaign, "Poisoned"));
}

#[test]
fn a_condition_that_the_gm_edits_reaches_a_players_item_and_is_no_edit_of_the_sheet() {
    let mut gm = Gm::of(Campaign::sample(SystemId::GoldenRule));
    set(&mut gm.campaign, "Archer", "items", dart("Poisoned"));
    let player = gm.share().join(1);
    edit_condition(&mut gm.campaign, "Poisoned", "name", "Venom");
    let later = gm.share();
    assert!(later.review(&player).iter().all(|line| line.ends_with("| ")), "{:?}", later.review(&player));
    assert_eq!(later.update(&player), later.join(1));
}

#[test]
fn a_condition_that_both_add_is_one_condition() {
    let mut gm = Gm::of(Campaign::sample(SystemId::GoldenRule));
    let mut player = gm.share().join(1);
    add_condition(&mut player, &json!({"name": "Cursed", "turns": 1, "copy of": "a1"}));
    add_condition(&mut gm.campaign, &json!({"name": "Cursed", "turns": 4, "copy of": "b2"}));
    let later = gm.share();
    assert_eq!(later.review(&player), ["The condition Cursed:  | “Cursed, 4 turns” → “Cursed, 1 turn”"]);
    let given_up = later.giving_up(&player, &[MergeSubject::Condition("b2".into())]);
    assert_eq!(given_up.conditions(), gm.campaign.conditions());
}

#[test]
fn a_sheet_that_is_sent_back_brings_the_players_own_condition_and_none_that_the_gm_has_deleted() {
    let mut gm = Gm::of(Campaign::sample(SystemId::GoldenRule));
    let mut player = gm.share().join(1);
    add_condition(&mut player, &json!({"name": "Burning", "hp_lost": "4", "turns": 2}));
    add_condition(&mut player, &json!({"name": "Unused"}));
    set(&mut player, "Archer", "items", dart("Burning"));
    set(&mut player, "Archer", "conditions", json!([{"name": "Prone"}]));
    delete_condition(&mut gm.campaign, "Prone");
    let changes = gm.take(&send_back(&player, "Archer"));
    assert_eq!(changes.last().unwrap(), "A new condition: “Burning: loses 4 HP a turn, 2 turns”");
    assert_eq!(given_by(&gm.campaign, "Archer"), "Burning: loses 4 HP a turn, 2 turns");
    assert_eq!([condition(&gm.campaign, "Unused"), condition(&gm.campaign, "Prone")], [None, None]);
    assert_eq!(gm.take(&send_back(&player, "Archer")), [""; 0]);
    assert_eq!(gm.share().review(&player), ["The condition Prone: It is removed, as the GM has deleted it. | "]);
}

fn excerpt_in(link: &Link) -> Excerpt {
    match Link::read(&link.write().unwrap()).unwrap().shared {
        Shared::Sheet(excerpt) | Shared::Lab(excerpt) => excerpt,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_linked_sheets_item_gives_the_senders_condition_and_not_the_receivers() {
    let mut sender = Campaign::sample(SystemId::GoldenRule);
    edit_condition(&mut sender, "Poisoned", "hp_lost", "9");
    set(&mut sender, "Archer", "items", dart("Poisoned"));
    for shared in [Shared::sheet(&sender, &id_of(&sender, "Archer")), Shared::lab(&sender)] {
        let visit = excerpt_in(&Link::of(&sender, shared)).visiting_campaign("");
        assert_eq!(given_by(&visit, "Archer"), "Poisoned: loses 9 HP a turn, 3 turns");
    }
}

#[test]
fn a_players_older_link_is_known_for_one_once_the_newer_is_taken() {
    let mut gm = Gm::of(Campaign::sample(SystemId::GoldenRule));
    let mut player = gm.share().join(1);
    let [older, newer] = [30, 31].map(|speed: u64| {
        set(&mut player, "Archer", "speed", speed);
        excerpt_in(&Link::of(&player, Shared::sheet(&player, &id_of(&player, "Archer"))).sent_at(speed))
    });
    assert!(!older.is_older_than(&gm.campaign));
    gm.take(&newer);
    assert_eq!([older.is_older_than(&gm.campaign), newer.is_older_than(&gm.campaign)], [true, false]);
}

#[test]
fn using_the_gms_sheet_instead_keeps_the_players_notes() {
    for with_notes in [false, true] {
        let mut gm = Gm::of(Campaign::sample(SystemId::GoldenRule));
        gm.choose(|given| given.with_notes = with_notes);
        let mut player = gm.share().join(1);
        set(&mut player, "Archer", "notes", "Likes owls");
        set(&mut player, "Archer", "speed", 30);
        let later = gm.share();
        assert_eq!(later.review(&player), ["Archer:  | Speed 24 → 30"]);
        let given_up = later.giving_up(&player, &[MergeSubject::Sheet(id_of(&player, "Archer"))]);
        assert_eq!(
            [get(&given_up, "Archer", "notes"), get(&given_up, "Archer", "speed")],
            [json!("Likes owls"), json!(24)]
        );
    }
}

#[test]
fn a_rulebook_is_sent_with_its_rule_options_as_a_link_and_as_text() {
    let mut sender = Campaign::sample(SystemId::GoldenRule);
    assert_eq!(SentRulebook::draft_of(&sender).text(), sender.draft());
    sender.head.rules = Switches::default().with("rounding", "up");
    let sent = SentRulebook::draft_of(&sender);
    let Link { from, shared: Shared::Rulebook(system) } = Link::read(&sent.link().write().unwrap()).unwrap() else {
        panic!()
    };
    for arrived in [SentRulebook { system, rules: from.rules }, SentRulebook::from_text(&sent.text())] {
        let campaign = arrived.campaign(&mut random());
        assert_eq!(campaign.about().changed_switches(&campaign.head.rules), ["Rounding: Up"]);
        assert_eq!(campaign.draft(), sender.draft());
    }
}

#[test]
fn a_link_from_compare_rules_has_every_version_and_another_lab_link_has_none() {
    let mut sender = Campaign::sample(SystemId::Xibalba);
    for (die, now) in ["d4", "d8", "d6"].into_iter().zip(1..) {
        sender.put_to_use(Ruleset::keeping(&RULES.replace("d6", die)), Vec::new(), now);
    }
    let rows = |campaign: &Campaign| -> Vec<_> {
        campaign.comparisons().into_iter().map(|row| (row.label, row.scenario.system)).collect()
    };
    let visit = excerpt_in(&Link::of(&sender, Shared::comparison(&sender))).visiting_campaign("");
    assert_eq!((rows(&visit), rows(&visit).len()), (rows(&sender), 4));
    let plain = Link::of(&sender, Shared::lab(&sender)).write().unwrap();
    assert!(!envelope::open(&plain).unwrap().to_string().contains("d8"));
}
