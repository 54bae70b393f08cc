//! Whatever refers to a weapon, a skill or an item follows it through a rename, a reorder and a removal.

use std::sync::Arc;

use serde_json::{Value, json};

use super::browser::settle;
use super::{Browser, Session};
use crate::campaign::{Campaign, Reversed, Slot};
use crate::dice::Random;
use crate::dice::Role::Attacker;
use crate::exchange::spreadsheet::{Answers, ImportPlan, grids, roster_csv};
use crate::fight::{Draft, Fight, FighterAction, FighterId, TableAction};
use crate::rules::aids::item::QUANTITY;
use crate::rules::aids::{ITEMS, Item};
use crate::rules::sheet::choice_in_words;
use crate::rules::{About, SystemId};
use crate::schema::{Action, EntryId, FightId, Record, Sheet, SheetId};

type Entries = Vec<(EntryId, Record)>;

/// An edit of one list, as a form makes it.
#[derive(Clone, Copy)]
enum Edit {
    Rename(&'static str, &'static str),
    Set(&'static str, &'static str, &'static str),
    Remove(&'static str),
    Add(&'static str),
    Reverse,
}

impl Edit {
    fn make(self, entries: &mut Entries, random: &mut Random) {
        let names: Vec<String> = entries.iter().map(|(_, entry)| entry.name().to_owned()).collect();
        let place = |name| names.iter().position(|other| other == name).unwrap();
        match self {
            Edit::Rename(name, new) => entries[place(name)].1.set("name", new),
            Edit::Set(name, key, value) => entries[place(name)].1.set(key, value),
            Edit::Remove(name) => drop(entries.remove(place(name))),
            Edit::Add(name) => entries.push((EntryId::random(random.word()), Record::default().with("name", name))),
            Edit::Reverse => entries.reverse(),
        }
    }
}

fn edited(about: &About, sheet: &Sheet, list: &str, edits: &[Edit], random: &mut Random) -> Sheet {
    let list = about.fields().into_iter().find(|field| field.key == list).unwrap();
    let mut sheet = sheet.clone();
    for edit in edits {
        about.edit_list(list, &mut sheet, |entries| edit.make(entries, random));
    }
    sheet
}

fn on_the_sheet(tab: &mut Session, id: &SheetId, list: &str, edits: &[Edit]) {
    tab.edit(|campaign, random| {
        campaign.put_sheet(id, edited(campaign.about(), &campaign.sheets[id], list, edits, random));
    });
}

fn in_the_calculator(tab: &mut Session, edits: &[Edit]) {
    tab.edit(|campaign, random| {
        let tried = edited(campaign.about(), &campaign.combatant(Attacker).sheet, "weapons", edits, random);
        campaign.try_sheet(Attacker, tried);
    });
}

/// A tab on a campaign of this hero, who is in the calculator, and a foe.
fn with_hero(system: SystemId, hero: &Value) -> (Browser, Session, SheetId) {
    let random = &mut Random::seeded(1);
    let mut campaign = Campaign::new(system, "Test", random);
    let hero = Sheet::from(hero).with("name", "Hero").with("player", true).with("max_hp", 50);
    let id = campaign.add_sheet(hero, random).unwrap();
    campaign.add_sheet(Sheet::default().with("name", "Foe").with("max_hp", 50), random).unwrap();
    campaign.fill_slot(Attacker, Slot::of(&id), random).unwrap();
    let browser = Browser::holding(vec![campaign]);
    let tab = browser.open();
    (browser, tab, id)
}

fn armed(names: &[&str], usual: Option<i32>) -> (Browser, Session, SheetId) {
    let weapons: Vec<_> = names.iter().map(|name| json!({"name": name})).collect();
    let hero = Record::default().with("weapons", weapons).with("usual", usual.map(|place| json!({"weapon": place})));
    with_hero(SystemId::GoldenRule, &hero.into())
}

fn weapon_of(action: &Record, sheet: &Record) -> String {
    let about = SystemId::GoldenRule.about();
    choice_in_words(about.picks().next().unwrap().0, action, sheet)
}

/// "Axe, Bow (ranged); usually Bow".
fn kit(sheet: &Sheet) -> String {
    let weapon = |weapon: &Value| match weapon["kind"].as_str() {
        Some(kind) => format!("{} ({kind})", Record::from(weapon).name()),
        None => Record::from(weapon).name().to_owned(),
    };
    let weapons: Vec<_> = sheet.get("weapons").unwrap().as_array().unwrap().iter().map(weapon).collect();
    let usual = SystemId::GoldenRule.about().usual_action(sheet);
    format!("{}; usually {}", weapons.join(", "), weapon_of(&usual, sheet))
}

fn save(tab: &mut Session) {
    tab.edit(|campaign, random| campaign.save_slot(Attacker, random)).unwrap();
}

fn start_a_fight(tab: &mut Session) -> FightId {
    tab.edit(|campaign, random| {
        let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
        campaign.start_fight(&id, random).unwrap();
        id
    })
}

fn act(tab: &mut Session, id: &FightId, action: TableAction) {
    tab.edit(|campaign, random| campaign.play(id, |fight| fight.act(action, "", random))).unwrap();
}

#[test]
fn a_weapon_added_in_the_calculator_does_not_take_the_place_of_the_sheets_new_usual_one() {
    for (first, usual, saved) in [
        (&["Sword"][..], Some(1), "Sword, Axe, Bow; usually Axe"),
        (&[], Some(0), "Axe, Bow; usually Axe"),
        (&[], None, "Axe, Bow; usually Axe"),
    ] {
        let (_, mut tab, id) = armed(first, None);
        in_the_calculator(&mut tab, &[Edit::Add("Weapon 2"), Edit::Rename("Weapon 2", "Bow")]);
        on_the_sheet(&mut tab, &id, "weapons", &[Edit::Add("Weapon 2"), Edit::Rename("Weapon 2", "Axe")]);
        tab.set(&id, "usual", usual.map(|place| json!({"weapon": place})));
        save(&mut tab);
        assert_eq!(kit(&tab.sheet(&id)), saved);
    }
}

#[test]
fn a_value_tried_on_a_weapon_follows_its_new_name_but_never_goes_to_its_replacement() {
    for (edits, saved) in [
        (&[Edit::Rename("Sword", "Sabre"), Edit::Reverse][..], "Club, Sabre (ranged); usually Club"),
        (&[Edit::Remove("Sword"), Edit::Add("Axe"), Edit::Reverse], "Axe, Club; usually Club"),
        (&[Edit::Remove("Sword"), Edit::Add("Sword"), Edit::Reverse], "Sword, Club; usually Club"),
    ] {
        let (_, mut tab, id) = armed(&["Sword", "Club"], Some(1));
        in_the_calculator(&mut tab, &[Edit::Set("Sword", "kind", "ranged")]);
        on_the_sheet(&mut tab, &id, "weapons", edits);
        save(&mut tab);
        assert_eq!(kit(&tab.sheet(&id)), saved);
    }
}

#[test]
fn the_calculators_chosen_weapon_is_followed_through_a_swap_of_names_and_places() {
    let (_, mut tab, id) = armed(&["Axe", "Bow", "Club"], None);
    tab.edit(|campaign, _| campaign.choose_action(Attacker, Action::default().with("weapon", 2)));
    let swap = [Edit::Rename("Axe", "Old"), Edit::Rename("Club", "Axe"), Edit::Rename("Old", "Club")];
    on_the_sheet(&mut tab, &id, "weapons", &swap);
    on_the_sheet(&mut tab, &id, "weapons", &[Edit::Remove("Bow")]);
    let attacker = tab.now().combatant(Attacker);
    assert_eq!(weapon_of(&attacker.action, &attacker.sheet), "Axe");
}

#[test]
fn undoing_a_removal_keeps_the_weapon_that_was_made_usual_since() {
    let (_, mut tab, id) = armed(&["Axe", "Bow", "Club"], None);
    let step = tab.undoably(|tab| on_the_sheet(tab, &id, "weapons", &[Edit::Remove("Bow")]));
    tab.set(&id, "usual", json!({"weapon": 1}));
    assert_eq!(tab.reverse(step), Reversed::Wholly);
    assert_eq!(kit(&tab.sheet(&id)), "Axe, Bow, Club; usually Club");
}

#[test]
fn undoing_the_removal_of_the_usual_weapon_makes_it_usual_again() {
    let (_, mut tab, id) = armed(&["Axe", "Bow"], None);
    let step = tab.undoably(|tab| on_the_sheet(tab, &id, "weapons", &[Edit::Remove("Axe")]));
    on_the_sheet(&mut tab, &id, "weapons", &[Edit::Rename("Bow", "Sling"), Edit::Add("Club")]);
    assert_eq!(tab.reverse(step), Reversed::Wholly);
    assert_eq!(kit(&tab.sheet(&id)), "Axe, Sling, Club; usually Axe");
}

#[test]
fn one_tab_renames_a_skill_while_another_makes_it_usual() {
    let skills = json!([{"name": "Jab", "category": "active"}, {"name": "Cut", "category": "active"}]);
    let (browser, mut tab, id) = with_hero(SystemId::D10, &json!({"skills": skills}));
    let mut other = browser.open();
    other.stall();
    on_the_sheet(&mut tab, &id, "skills", &[Edit::Rename("Cut", "Cleave")]);
    other.set(&id, "usual", json!({"skills": ["Cut"]}));
    settle(vec![&mut tab, &mut other]);
    assert_eq!(tab.sheet(&id).get("usual"), Some(&json!({"skills": ["Cleave"]})));
}

#[test]
fn a_fighter_keeps_the_weapon_that_they_chose_when_the_sheet_loses_an_earlier_one() {
    let (_, mut tab, id) = armed(&["Axe", "Bow", "Club", "Dart"], Some(1));
    let fight = start_a_fight(&mut tab);
    tab.edit(|campaign, random| {
        let mut attack = campaign.fights[&fight].next_attack(Some(FighterId(0)));
        attack.action.set("weapon", 2);
        campaign.play(&fight, |fight| fight.attack(attack, random)).unwrap();
    });
    on_the_sheet(&mut tab, &id, "weapons", &[Edit::Remove("Axe")]);
    tab.edit(|campaign, random| campaign.take_in_edits(&fight, random)).unwrap();
    let hero = tab.now().fights[&fight].scene.fighters[0].combatant.clone();
    assert_eq!(kit(&hero.sheet), "Bow, Club, Dart; usually Bow");
    assert_eq!(weapon_of(&hero.action, &hero.sheet), "Club");
}

#[test]
fn an_attack_that_is_being_set_up_keeps_its_weapon_through_an_update_and_its_undoing() {
    let (_, mut tab, id) = armed(&["Axe", "Bow", "Club", "Dart"], Some(1));
    let fight = start_a_fight(&mut tab);
    on_the_sheet(&mut tab, &id, "weapons", &[Edit::Remove("Axe")]);
    let mut campaign = tab.now();
    let mut draft = Draft::of(campaign.fights[&fight].next_attack(Some(FighterId(0))));
    draft.attack.action.set("weapon", 2);
    Arc::make_mut(campaign.fights.get_mut(&fight).unwrap()).keep_draft(draft);
    let on_offer = |fight: &Fight| weapon_of(&fight.draft().attack.action, &fight.scene.fighters[0].combatant.sheet);
    campaign.take_in_edits(&fight, &mut Random::seeded(1)).unwrap();
    assert_eq!(on_offer(&campaign.fights[&fight]), "Club");
    campaign.undo(&fight).unwrap();
    assert_eq!(on_offer(&campaign.fights[&fight]), "Club");
}

/// Each weapon is marked with a number of its own, which the merge knows nothing of. Their names clash often.
#[test]
fn any_two_runs_of_edits_merge_to_the_weapons_that_both_kept_and_the_usual_one_that_either_chose() {
    let about = SystemId::GoldenRule.about();
    let (pick, list) = about.picks().next().unwrap();
    let marks = |sheet: &Sheet| -> Vec<u64> {
        list.entries(sheet).iter().map(|weapon| weapon.get("mark").unwrap().as_u64().unwrap()).collect()
    };
    let usual = |sheet: &Sheet| marks(sheet)[pick.number(&about.usual_action(sheet)) as usize];
    let name = |random: &mut Random| ["Axe", "Bow", ""][random.below(3) as usize];
    for seed in 0..300 {
        let random = &mut Random::seeded(seed);
        let weapons: Vec<_> = (0..4).map(|mark| json!({"name": name(random), "mark": mark})).collect();
        let base = Sheet::default().with("weapons", weapons);
        let chosen = random.below(4);
        let mut versions = [base.clone(), base.clone()];
        versions[random.below(2) as usize].set("usual", json!({"weapon": chosen}));
        for _ in 0..8 {
            about.edit_list(list, &mut versions[random.below(2) as usize], |entries| {
                let place = random.below(entries.len() as u32) as usize;
                match random.below(4) {
                    0 => entries[place].1.set("name", name(random)),
                    1 => entries.swap(0, place),
                    2 if ![0, chosen].iter().any(|mark| entries[place].1.get("mark") == Some(&json!(mark))) => {
                        entries.remove(place);
                    }
                    _ => {
                        let weapon = Record::default().with("name", name(random)).with("mark", random.word());
                        entries.push((EntryId::random(random.word()), weapon));
                    }
                }
            });
        }
        let [mut merged, other] = versions.clone();
        about.apply(&about.patch(&base, &other), &mut merged);
        let [first, second] = versions.each_ref().map(marks);
        let mut kept: Vec<u64> = first.iter().copied().filter(|mark| *mark > 3 || second.contains(mark)).collect();
        kept.extend(second.iter().filter(|mark| **mark > 3));
        let mut found = marks(&merged);
        kept.sort_unstable();
        found.sort_unstable();
        assert_eq!((found, usual(&merged)), (kept, chosen.into()), "seed {seed}");
    }
}

#[test]
fn an_item_that_was_used_is_one_fewer_whatever_it_has_been_renamed_and_wherever() {
    let renames = [Edit::Rename("Healing light", "Glow"), Edit::Rename("Salve", "Healing light"), Edit::Reverse];
    for place in ["on the sheet", "on the sheet, and taken in", "in the fight"] {
        let item = |name| json!({"name": name, "amount": "5", "quantity": 3});
        let (_, mut tab, id) = with_hero(SystemId::D10, &json!({"items": [item("Healing light"), item("Salve")]}));
        let fight = start_a_fight(&mut tab);
        let hero = FighterId(0);
        let using = crate::fight::tests::item_on(hero, "Healing light", &[hero]);
        tab.edit(|campaign, random| campaign.play(&fight, |fight| fight.attack(using, random)).unwrap());
        let fighter = |tab: &Session| tab.now().fights[&fight].scene.fighters[0].clone();
        let about = SystemId::D10.about();
        if place == "in the fight" {
            let sheet = edited(about, &fighter(&tab).combatant.sheet, "items", &renames, &mut Random::seeded(0));
            act(&mut tab, &fight, TableAction::On(hero, FighterAction::Overrule(sheet)));
        } else {
            on_the_sheet(&mut tab, &id, "items", &renames);
        }
        if place == "on the sheet, and taken in" {
            tab.edit(|campaign, random| campaign.take_in_edits(&fight, random)).unwrap();
        }
        let items = Item::all(about, &fighter(&tab).combatant.sheet);
        let in_play: Vec<_> = items.iter().map(|item| fighter(&tab).left_of(item).unwrap()).collect();
        assert_eq!(in_play, if place == "on the sheet" { [2, 3] } else { [3, 2] }, "{place}");
        act(&mut tab, &fight, TableAction::Finish);
        tab.edit(|campaign, random| campaign.carry_wounds(&fight, random)).unwrap();
        let left = |item: &Record| format!("{} {}", item.name(), QUANTITY.number(item));
        let left: Vec<_> = ITEMS.entries(&tab.sheet(&id)).iter().map(left).collect();
        let right =
            if place == "in the fight" { ["Healing light 2", "Salve 3"] } else { ["Healing light 3", "Glow 2"] };
        assert_eq!(left, right, "{place}");
    }
}

#[test]
fn an_entry_keeps_its_id_through_a_spreadsheet_that_never_shows_it() {
    let (_, mut tab, id) = armed(&["Axe", "Bow"], None);
    on_the_sheet(&mut tab, &id, "weapons", &[Edit::Rename("Axe", "Adze"), Edit::Add("Club")]);
    in_the_calculator(&mut tab, &[Edit::Set("Bow", "kind", "ranged"), Edit::Set("Club", "kind", "ranged")]);
    let exported = roster_csv(&tab.now());
    assert!(!exported.contains("Axe") && !exported.contains("entry id"), "{exported}");
    let mut import = |file: &str| {
        tab.edit(|campaign, random| {
            let plan = ImportPlan::new(&grids(file.as_bytes()).unwrap(), campaign, &Answers::default()).unwrap();
            let preview: Vec<_> = plan.preview(campaign.about(), 9).rows.iter().map(|row| row[1].clone()).collect();
            plan.apply(campaign, random).unwrap();
            preview
        })
    };
    assert_eq!(import(&exported), [""; 0]);
    assert_eq!(import(&exported.replace("Bow", "Sling")), ["Bow: Name “Bow” → “Sling”"]);
    assert_eq!(kit(&tab.now().combatant(Attacker).sheet), "Adze, Sling (ranged), Club (ranged); usually Adze");
}
