//! A campaign's conditions, and the sheets, items and fighters that have them.

use serde_json::{Value, json};

use crate::analysis::Duel;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::link::Shared;
use crate::exchange::spreadsheet::{Answers, ImportPlan, grids};
use crate::fight::{AidAction, FightFault, FighterId, TableAction};
use crate::rules::Ruleset;
use crate::rules::aids::{CONDITIONS, Condition, Item, rewrite_references};
use crate::rules::tests::replace_entry;
use crate::schema::{FightId, Record, Refers, Sheet};

const PLAIN: &str = "Sheet:\nMax HP = 40\nAttack:\nDamage = 1";
const WITH_A_COUNTER: &str = "Sheet:\nMax HP = 40\nCounters:\nProne\nAttack:\nDamage = 1 + 9 * defender's Prone";
const HERO: FighterId = FighterId(0);
const FOE: FighterId = FighterId(1);

struct Table {
    campaign: Campaign,
    fight: FightId,
    random: Random,
}

impl Table {
    fn new(rulebook: &str, hero: &Value, foe: &Value) -> Self {
        let mut random = Random::seeded(1);
        let mut campaign = Campaign::new(Ruleset::from_text(rulebook).unwrap(), "Test", &mut random);
        for sheet in [Sheet::from(hero).with("name", "Hero").with("player", true), Sheet::from(foe).with("name", "Foe")]
        {
            campaign.add_sheet(sheet, &mut random).unwrap();
        }
        Table { campaign, fight: FightId::default(), random }
    }

    /// A hero with a dart that gives Poisoned and a herb that removes it.
    fn with_poison(foe: &Value) -> Self {
        let item = |name, effect| json!({"name": name, "effect": effect, "condition": "poisoned", "free": true});
        Table::new(PLAIN, &json!({"items": [item("Dart", "inflict"), item("Herb", "cure")]}), foe)
    }

    fn kept(&self, name: &str) -> Condition {
        self.campaign.conditions().into_iter().find(|kept| kept.is_named(name)).unwrap()
    }

    fn place_of(&self, name: &str) -> usize {
        CONDITIONS.entries(&self.campaign.aids()).iter().position(|kept| kept.name() == name).unwrap()
    }

    /// Types each of these in turn into one box of the campaign's condition, as on the Rules page.
    fn type_in(&mut self, name: &str, key: &str, values: &[Value]) {
        let place = self.place_of(name);
        for value in values {
            let mut aids = self.campaign.aids();
            let entry = CONDITIONS.entries(&aids)[place].clone().with(key, value.clone());
            replace_entry(self.campaign.about(), &CONDITIONS, place, entry, &mut aids);
            self.campaign.set_aids(aids);
        }
    }

    fn make_poison_venom(&mut self) {
        self.type_in("Poisoned", "name", &[json!(""), json!("V"), json!("Venom")]);
        self.type_in("Venom", "hp_lost", &[json!(""), json!("2"), json!("25")]);
    }

    fn sheet(&self, FighterId(place): FighterId) -> Sheet {
        self.campaign.sheets.values().nth(place).unwrap().clone()
    }

    fn mark(&mut self, FighterId(place): FighterId, condition: Condition) {
        Condition::store(&[condition], self.campaign.sheets.values_mut().nth(place).unwrap());
    }

    fn described(&self, conditions: &[Condition]) -> Vec<String> {
        conditions.iter().map(|condition| condition.describe(self.campaign.about())).collect()
    }

    fn on_sheet(&self, id: FighterId) -> Vec<String> {
        self.described(&Condition::all(&self.sheet(id)))
    }

    fn in_fight(&self, id: FighterId) -> Vec<String> {
        self.described(&self.campaign.fights[&self.fight].scene.fighters[id.0].combatant.conditions())
    }

    fn start(&mut self) {
        self.fight = self.campaign.prepare_fight(Some(self.campaign.lab_lineup()), 0, &mut self.random);
        self.campaign.start_fight(&self.fight, &mut self.random).unwrap();
    }

    fn act(&mut self, action: TableAction) {
        self.campaign.play(&self.fight, |fight| fight.act(action, "", &mut self.random)).unwrap();
    }

    fn use_on_the_foe(&mut self, item: &str) {
        let using = crate::fight::tests::item_on(HERO, item, &[FOE]);
        self.campaign.play(&self.fight, |fight| fight.attack(using, &mut self.random)).unwrap();
    }

    fn update(&mut self) -> Result<(), FightFault> {
        self.campaign.take_in_edits(&self.fight, &mut self.random)
    }

    fn heros_damage(&mut self) -> i64 {
        let attack = crate::fight::Pending::new(crate::fight::Actor::Fighter(HERO), Default::default(), &[FOE]);
        self.campaign.play(&self.fight, |fight| fight.attack(attack, &mut self.random)).unwrap();
        self.campaign.fights[&self.fight].log.last().unwrap().strikes[0].report.damage
    }
}

#[test]
fn a_renamed_and_edited_condition_reaches_the_sheets_that_bear_it_and_the_items_that_name_it() {
    let mut table = Table::with_poison(&json!({}));
    table.mark(HERO, table.kept("Poisoned"));
    table.mark(FOE, Condition { turns: Some(1), ..table.kept("Poisoned") });
    table.make_poison_venom();
    table.type_in("Venom", "turns", &[Value::Null, json!(5)]);
    assert_eq!(table.on_sheet(HERO), ["Venom: loses 25 HP a turn, 5 turns"]);
    assert_eq!(table.on_sheet(FOE), ["Venom: loses 25 HP a turn, 1 turn"]);
    let about = table.campaign.about();
    let items: Vec<_> = Item::all(about, &table.sheet(HERO)).iter().map(|item| item.describe(about)).collect();
    assert_eq!(items, ["Gives Venom; does not take the turn", "Removes Venom; does not take the turn"]);
    table.start();
    table.use_on_the_foe("Dart");
    assert_eq!(table.in_fight(FOE), ["Venom: loses 25 HP a turn, 5 turns"]);
    table.use_on_the_foe("Herb");
    assert_eq!(table.in_fight(FOE), [""; 0]);
}

#[test]
fn two_conditions_that_swap_names_keep_their_items() {
    let mut table = Table::with_poison(&json!({}));
    for (name, new) in [("Poisoned", "Old"), ("Stunned", "Poisoned"), ("Old", "Stunned")] {
        table.type_in(name, "name", &[json!(new)]);
    }
    table.start();
    table.use_on_the_foe("Dart");
    assert_eq!(table.in_fight(FOE), ["Stunned: loses ceil(Max HP / 10) HP a turn, 3 turns"]);
}

#[test]
fn updating_from_the_sheets_brings_an_edit_to_those_who_bear_the_condition() {
    let mut table = Table::new(PLAIN, &json!({}), &json!({}));
    table.start();
    table.act(TableAction::Aid(FOE, AidAction::AddCondition(table.kept("Poisoned"))));
    table.act(TableAction::Pass);
    table.act(TableAction::Pass);
    assert!(table.update().is_err());
    table.make_poison_venom();
    assert_eq!(table.in_fight(FOE), ["Poisoned: loses ceil(Max HP / 10) HP a turn, 2 turns"]);
    table.update().unwrap();
    assert_eq!(table.in_fight(FOE), ["Venom: loses 25 HP a turn, 2 turns"]);
    assert!(table.update().is_err());
}

#[test]
fn updating_from_the_sheets_brings_an_edit_to_the_items_that_give_the_condition() {
    let mut table = Table::with_poison(&json!({}));
    table.start();
    table.type_in("Poisoned", "hp_lost", &[json!("7")]);
    table.update().unwrap();
    table.use_on_the_foe("Dart");
    assert_eq!(table.in_fight(FOE), ["Poisoned: loses 7 HP a turn, 3 turns"]);
}

#[test]
fn a_condition_that_outlasts_a_fight_reaches_the_sheet_as_the_campaign_now_has_it() {
    let mut table = Table::new(PLAIN, &json!({}), &json!({}));
    table.type_in("Poisoned", "outlasts", &[json!(true)]);
    table.start();
    table.act(TableAction::Aid(HERO, AidAction::AddCondition(table.kept("Poisoned"))));
    table.act(TableAction::Finish);
    table.make_poison_venom();
    table.campaign.carry_wounds(&table.fight, &mut table.random).unwrap();
    assert_eq!(table.on_sheet(HERO), ["Venom: loses 25 HP a turn, 3 turns, outlasts the fight"]);
}

#[test]
fn an_item_goes_on_giving_a_condition_that_the_campaign_has_dropped() {
    let mut table = Table::with_poison(&json!({}));
    let mut aids = table.campaign.aids();
    let place = table.place_of("Poisoned");
    table.campaign.about().edit_list(&CONDITIONS, &mut aids, |entries| drop(entries.remove(place)));
    table.campaign.set_aids(aids);
    table.start();
    table.use_on_the_foe("Dart");
    assert_eq!(table.in_fight(FOE), ["Poisoned: loses ceil(Max HP / 10) HP a turn, 3 turns"]);
}

#[test]
fn a_sheets_condition_with_no_id_follows_the_campaigns_only_if_it_is_written_the_same() {
    let poisoned = |formula| json!({"conditions": [{"name": "Poisoned", "hp_lost": formula, "turns": 3}]});
    let mut table = Table::new(PLAIN, &poisoned("ceil(Max HP / 10)"), &poisoned("9"));
    table.start();
    table.make_poison_venom();
    table.update().unwrap();
    let right = [["Venom: loses 25 HP a turn, 3 turns"], ["Poisoned: loses 9 HP a turn, 3 turns"]];
    assert_eq!([HERO, FOE].map(|id| table.on_sheet(id)), right);
    assert_eq!([HERO, FOE].map(|id| table.in_fight(id)), right);
}

#[test]
fn a_condition_that_is_edited_in_a_spreadsheet_becomes_that_sheets_own() {
    let mut table = Table::new(PLAIN, &json!({}), &json!({}));
    table.mark(FOE, table.kept("Poisoned"));
    let file = grids(b"name,condition 1 name,condition 1 hp_lost\nFoe,Poisoned,9\n").unwrap();
    let plan = ImportPlan::new(&file, &table.campaign, &Answers::default()).unwrap();
    plan.apply(&mut table.campaign, &mut table.random).unwrap();
    table.make_poison_venom();
    table.start();
    assert_eq!(table.in_fight(FOE), ["Poisoned: loses 9 HP a turn, 3 turns"]);
}

#[test]
fn a_sheet_in_a_link_keeps_its_own_version_of_a_condition_that_every_campaign_starts_with() {
    let mut table = Table::with_poison(&json!({}));
    table.make_poison_venom();
    let id = table.campaign.sheets.keys().next().unwrap();
    let text = Shared::sheet(&table.campaign, id).write().unwrap();
    let Shared::Sheet(excerpt) = Shared::read(&text).unwrap() else { panic!() };
    let visited = excerpt.visiting_campaign(&text);
    let dart = Item::all(visited.about(), &visited.self_contained(&visited.sheets[id])).remove(0);
    assert_eq!(table.described(&[dart.condition]), ["Venom: loses 25 HP a turn, 3 turns"]);
}

#[test]
fn a_one_off_condition_neither_replaces_nor_follows_the_campaigns_of_that_name() {
    let mut table = Table::new(PLAIN, &json!({}), &json!({}));
    let before = table.campaign.conditions();
    let one_off = Condition::from(Record::from(&json!({"name": "poisoned", "hp_lost": "1"})));
    table.start();
    table.act(TableAction::Aid(FOE, AidAction::AddCondition(one_off.clone())));
    let refusal = table.campaign.keep_condition(&one_off).unwrap_err();
    assert_eq!(refusal, "The campaign already has a condition called poisoned.");
    assert_eq!(table.campaign.conditions(), before);
    table.make_poison_venom();
    assert!(table.update().is_err());
    assert_eq!(table.in_fight(FOE), ["poisoned: loses 1 HP a turn"]);
}

#[test]
fn a_new_condition_with_a_renamed_ones_old_name_is_another() {
    let mut table = Table::with_poison(&json!({}));
    table.make_poison_venom();
    table.campaign.keep_condition(&Condition::label("Poisoned")).unwrap();
    table.start();
    table.use_on_the_foe("Dart");
    assert_eq!(table.in_fight(FOE), ["Venom: loses 25 HP a turn, 3 turns"]);
}

#[test]
fn giving_and_removing_a_condition_sets_the_rulebooks_counter_of_that_name() {
    let mut table = Table::new(WITH_A_COUNTER, &json!({}), &json!({}));
    table.start();
    table.act(TableAction::Aid(FOE, AidAction::AddCondition(table.kept("Prone"))));
    assert_eq!((table.heros_damage(), table.in_fight(FOE).len()), (10, 0));
    table.act(TableAction::Aid(FOE, AidAction::RemoveCondition(table.kept("Prone"))));
    assert_eq!(table.heros_damage(), 1);
}

#[test]
fn a_sheet_that_is_marked_with_a_counters_name_starts_a_fight_with_that_counter() {
    let mut table = Table::new(WITH_A_COUNTER, &json!({}), &json!({"conditions": [{"name": "prone"}]}));
    table.start();
    assert_eq!((table.heros_damage(), table.in_fight(FOE).len()), (10, 0));
}

#[test]
fn an_item_sets_the_counter_in_play_and_in_a_simulation_alike() {
    let trip = json!({"name": "Trip", "effect": "inflict", "condition": "Prone", "order": "always"});
    let mut table = Table::new(WITH_A_COUNTER, &json!({"items": [trip]}), &json!({}));
    let scenario = table.campaign.scenario();
    let odds = Duel::from(scenario.matchup(&scenario.squads[0], &scenario.squads[1])).odds().unwrap();
    // One round to trip, and four blows of 10.
    assert_eq!((odds.first, odds.lengths.len()), (1.0, 5));
    table.start();
    table.use_on_the_foe("Trip");
    assert_eq!(table.heros_damage(), 10);
}

#[test]
fn every_name_in_items_and_conditions_can_be_rewritten_at_once() {
    let sheet = |[a, b]: [&str; 2]| {
        let condition = json!({"name": "a", "stats": {a: 1, b: 2}, "hp_lost": a, "hp_gained": b});
        let item = json!({"name": "b", "amount": a, "pool": a, "cost_pool": b, "condition": "a", "gives": condition});
        Record::from(&json!({"name": "a", "items": [item], "conditions": [condition]}))
    };
    let swap = |refers, text: &str| (refers != Refers::Condition).then(|| if text == "a" { "b" } else { "a" }.into());
    let mut swapped = sheet(["a", "b"]);
    rewrite_references(Ruleset::from_text(PLAIN).unwrap().about().fields(), &mut swapped, &swap);
    assert_eq!(swapped, sheet(["b", "a"]));
}

#[test]
fn the_rulebooks_conditions_are_offered_first_and_in_place_of_the_campaigns_namesakes() {
    let system = Ruleset::from_text(include_str!("../../../tests/move-cases/saga.txt")).unwrap();
    let campaign = Campaign::new(system, "Saga", &mut Random::seeded(1));
    let offered: Vec<String> = campaign.conditions_on_offer().iter().map(|given| given.name().to_owned()).collect();
    assert_eq!(offered, ["Poisoned", "Asleep", "Enraged", "Stunned", "Regenerating", "Prone"]);
    assert_eq!(campaign.conditions_on_offer()[0].hp_changes(), ["", ""]);
}
