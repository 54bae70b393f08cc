use serde_json::json;

use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{FightFault, FighterAction, FighterId, Lineup, Start, TableAction};
use crate::rules::SystemId;
use crate::schema::{FightId, Sheet, SheetId};

/// A hero whose Last Chance always works, a giant who always forces it, and two fights between them.
struct Table {
    campaign: Campaign,
    hero: SheetId,
    fights: [FightId; 2],
    random: Random,
}

impl Table {
    fn new() -> Table {
        let mut random = Random::seeded(4);
        let mut campaign = Campaign::new(SystemId::D10, "Test", &mut random);
        let sheets = [json!({"name": "Mira", "player": true, "wil": 40, "max_hp": 80, "hp": 30}), json!({"atk": 99})];
        let [hero, _] = sheets.map(|sheet| campaign.add_sheet(Sheet::from(&sheet), &mut random).unwrap());
        let lineup = Lineup { start: Start::Foes, ..campaign.lab_lineup() };
        let fights = [0, 1].map(|now| campaign.prepare_fight(Some(lineup.clone()), now, &mut random));
        fights.iter().for_each(|id| campaign.start_fight(id, &mut random).unwrap());
        Table { campaign, hero, fights, random }
    }

    fn strike(&mut self, fight: usize) {
        let random = &mut self.random;
        self.campaign
            .play(&self.fights[fight], |fight| fight.attack(fight.next_attack(Some(FighterId(1))), random))
            .unwrap();
    }

    fn act(&mut self, fight: usize, action: TableAction) {
        self.campaign.play(&self.fights[fight], |fight| fight.act(action, "", &mut self.random)).unwrap();
    }

    fn in_fight(&self, fight: usize) -> &Sheet {
        &self.campaign.fights[&self.fights[fight]].scene.fighters[0].combatant.sheet
    }

    fn sheet(&self) -> Sheet {
        self.campaign.sheets[&self.hero].clone()
    }

    fn is_spent(&self) -> bool {
        self.sheet().get("saving_throw_used").is_some()
    }
}

#[test]
fn undo_returns_the_hp_the_stamina_and_the_spent_saving_throw() {
    let mut table = Table::new();
    let before = table.in_fight(0).clone();
    table.strike(0);
    // The throw costs 50, and her own turn then gives 2 back.
    assert!(table.is_spent() && table.in_fight(0).get("stamina") == Some(&json!(252)));
    table.campaign.undo(&table.fights[0]).unwrap();
    assert_eq!((table.in_fight(0), table.is_spent()), (&before, false));
}

#[test]
fn one_hero_in_two_fights_cannot_spend_the_throw_twice() {
    let mut table = Table::new();
    table.strike(0);
    table.strike(1);
    assert_eq!(table.in_fight(1).get("hp"), Some(&json!(0)));
    table.campaign.undo(&table.fights[1]).unwrap();
    assert!(table.is_spent(), "only undoing the entry that spent it returns it");
    table.campaign.undo(&table.fights[0]).unwrap();
    table.strike(1);
    assert_eq!(table.campaign.redo(&table.fights[0]), Err(FightFault::SpentElsewhere("Mira".to_owned())));
}

#[test]
fn a_rest_refills_the_pools_but_only_the_gm_returns_the_throw() {
    let mut table = Table::new();
    table.strike(0);
    table.campaign.rest();
    assert!(table.is_spent() && table.sheet().get("hp").is_none());
    table.campaign.put_sheet(&table.hero, table.sheet().with("saving_throw_used", false));
    table.strike(1);
    table.campaign.undo(&table.fights[0]).unwrap();
    assert!(table.is_spent(), "the second fight's throw is not the one that was undone");
}

#[test]
fn carried_wounds_can_be_undone_only_while_the_sheet_is_unchanged() {
    let mut table = Table::new();
    table.act(0, TableAction::On(FighterId(0), FighterAction::Damage(7)));
    table.act(0, TableAction::Finish);
    let id = table.fights[0].clone();
    table.campaign.carry_wounds(&id, &mut table.random).unwrap();
    assert_eq!(table.sheet().get("hp"), Some(&json!(23)));
    table.campaign.undo(&id).unwrap();
    assert_eq!(table.sheet().get("hp"), Some(&json!(30)));
    table.campaign.redo(&id).unwrap();
    table.campaign.rest();
    assert_eq!(table.campaign.undo(&id), Err(FightFault::SheetChanged("Mira".to_owned())));
}

#[test]
fn the_wounds_of_two_open_fights_add_up() {
    let mut table = Table::new();
    for (fight, damage, left) in [(0, 7, 23), (1, 2, 21)] {
        table.act(fight, TableAction::On(FighterId(0), FighterAction::Damage(damage)));
        table.act(fight, TableAction::Finish);
        table.campaign.carry_wounds(&table.fights[fight], &mut table.random).unwrap();
        assert_eq!(table.sheet().get("hp"), Some(&json!(left)));
    }
}

#[test]
fn undo_and_redo_step_through_the_corrections_of_an_attack() {
    let mut table = Table::new();
    let id = table.fights[0].clone();
    table.strike(0);
    let mut states = vec![(table.in_fight(0).clone(), table.is_spent())];
    for damage in [1, 2] {
        table.campaign.correct_last_attack(&id).unwrap();
        let mut pending = table.campaign.fights[&id].pending.clone().unwrap();
        (pending.held, pending.aims[0].script.damage) = (false, Some(damage));
        table.campaign.play(&id, |fight| fight.attack(pending, &mut table.random)).unwrap();
        states.push((table.in_fight(0).clone(), table.is_spent()));
    }
    table.act(0, TableAction::On(FighterId(0), FighterAction::Heal(9)));
    let end = table.campaign.clone();
    assert!(states[0].1 && !states[1].1, "the ruling gives back the saving throw");
    for state in states.iter().rev() {
        table.campaign.step_back(&id).unwrap();
        assert_eq!(&(table.in_fight(0).clone(), table.is_spent()), state);
    }
    table.campaign.step_back(&id).unwrap();
    (0..4).for_each(|_| table.campaign.step_forward(&id).unwrap());
    assert_eq!(table.campaign, end);
}

#[test]
fn a_fight_keeps_its_copies_until_it_takes_in_edits() {
    let mut table = Table::new();
    table.campaign.put_sheet(&table.hero, table.sheet().with("str", 19).with("hp", 1));
    assert_eq!(table.in_fight(0).get("str"), None);
    table.campaign.take_in_edits(&table.fights[0], &mut table.random).unwrap();
    assert_eq!([table.in_fight(0).get("str"), table.in_fight(0).get("hp")], [Some(&json!(19)), Some(&json!(30))]);
}

#[test]
fn cancelling_a_correction_puts_the_attack_back() {
    let mut table = Table::new();
    table.strike(0);
    let before = table.campaign.clone();
    table.campaign.correct_last_attack(&table.fights[0]).unwrap();
    table.campaign.step_back(&table.fights[0]).unwrap();
    assert_eq!(table.campaign, before);
}

#[test]
fn editing_a_duplicate_leaves_the_original() {
    let mut table = Table::new();
    let before = table.sheet();
    let copy = table.campaign.duplicate_sheet(&table.hero, &mut table.random).unwrap();
    table.campaign.put_sheet(&copy, table.campaign.sheets[&copy].clone().with("wil", 1));
    assert_eq!((table.sheet(), table.campaign.sheets[&copy].get("name")), (before, Some(&json!("Mira copy"))));
}
