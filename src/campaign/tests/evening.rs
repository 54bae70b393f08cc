//! What a GM does around the attacks, over several fights.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{
    Audience, Fight, FightFault, FighterAction, FighterId, Lineup, Pending, Pick, Presence, Side, TableAction,
};
use crate::rules::SystemId;
use crate::schema::{FightId, Patch, Record, Sheet, SheetId};

const ROGUE: FighterId = FighterId(0);
const BANDITS: [FighterId; 2] = [FighterId(1), FighterId(2)];

/// A Rogue at 100 of 290 HP against two Bandits, with a Healer who was not picked.
struct Evening {
    campaign: Campaign,
    rogue: SheetId,
    bandit: SheetId,
    healer: SheetId,
    fight: FightId,
    random: Random,
}

impl Evening {
    fn new() -> Self {
        let mut random = Random::seeded(7);
        let mut campaign = Campaign::new(SystemId::GoldenRule, "Test", &mut random);
        let [rogue, bandit, healer] = [
            json!({"name": "Rogue", "player": true, "max_hp": 290, "hp": 100, "attack": 5}),
            json!({"name": "Bandit", "max_hp": 22, "attack": 5}),
            json!({"name": "Healer", "player": true, "max_hp": 50}),
        ]
        .map(|sheet| campaign.add_sheet(Sheet::from(&sheet), &mut random).unwrap());
        let picks = vec![pick(&rogue, Side::Heroes, 1), pick(&bandit, Side::Foes, 2)];
        let fight = campaign.prepare_fight(Some(Lineup { picks, ..Lineup::default() }), 1, &mut random);
        campaign.start_fight(&fight, &mut random).unwrap();
        Evening { campaign, rogue, bandit, healer, fight, random }
    }

    fn now(&self) -> &Fight {
        &self.campaign.fights[&self.fight]
    }

    fn play(&mut self, step: impl FnOnce(&mut Fight, &mut Random) -> Result<(), FightFault>) {
        self.campaign.play(&self.fight, |fight| step(fight, &mut self.random)).unwrap();
    }

    fn act(&mut self, action: TableAction) {
        self.play(|fight, random| fight.act(action, "", random));
    }

    fn on(&mut self, id: FighterId, action: FighterAction) {
        self.act(TableAction::On(id, action));
    }

    fn attack(&mut self) {
        self.play(|fight, random| fight.attack(fight.draft().attack, random));
    }

    fn join(&mut self, pick: Pick) {
        self.campaign.join(&self.fight, pick, &mut self.random).unwrap();
    }

    fn overrule(&mut self, id: FighterId, values: &Value, continued: Option<u32>) -> Option<u32> {
        let edit = Patch::between(&Record::default(), &values.into());
        self.campaign.overrule((&self.fight, id), &edit, "", continued, &mut self.random).unwrap()
    }

    fn edit_sheet(&mut self, id: &SheetId, key: &str, value: i32) {
        self.campaign.put_sheet(id, self.campaign.sheets[id].clone().with(key, value));
    }

    fn finish(&mut self) {
        self.act(TableAction::Finish);
        self.campaign.carry_wounds(&self.fight, &mut self.random).unwrap();
    }

    fn hp(&self, id: FighterId) -> String {
        self.campaign.about().hp_text(&self.now().scene.fighters[id.0].combatant.sheet)
    }

    fn rogues_sheet(&self) -> String {
        self.campaign.about().hp_text(&self.campaign.sheets[&self.rogue])
    }

    fn last_remarks(&self) -> Vec<String> {
        crate::fight::tests::in_full(self.now().log.last().unwrap(), Audience::Gm)
    }

    fn names(&self, audience: Audience) -> Vec<String> {
        self.now().status(audience).rows.into_iter().map(|row| row.name).collect()
    }
}

fn pick(source: &SheetId, side: Side, count: u8) -> Pick {
    Pick { source: source.clone(), side, count, hidden: false }
}

#[test]
fn an_edit_in_a_fighters_dialog_keeps_the_damage_taken_since_it_opened() {
    let mut evening = Evening::new();
    let edits = evening.overrule(ROGUE, &json!({"speed": 3}), None);
    evening.on(ROGUE, FighterAction::Damage(27));
    evening.overrule(ROGUE, &json!({"usual": {"reaction": "dodge"}}), edits);
    assert_eq!((evening.hp(ROGUE), evening.now().log.cursor), ("73/290 HP".to_owned(), 4));
}

#[test]
fn typing_in_a_fighters_dialog_makes_one_entry_and_a_passing_zero_costs_no_turn() {
    let mut evening = Evening::new();
    let mut edits = None;
    for hp in [0, 5, 55] {
        edits = evening.overrule(ROGUE, &json!({"hp": hp}), edits);
    }
    assert_eq!(evening.last_remarks(), ["Rogue is changed by the GM. (Rogue: HP 100 → 55)"]);
    assert_eq!((evening.now().log.entries.len(), evening.now().has_turn(ROGUE)), (2, true));
}

#[test]
fn taking_in_edits_keeps_a_ruling_and_the_hp_left_and_gives_the_figures() {
    let mut evening = Evening::new();
    evening.overrule(BANDITS[0], &json!({"max_hp": 60, "hp": 50}), None);
    evening.on(ROGUE, FighterAction::Heal(999));
    evening.edit_sheet(&evening.rogue.clone(), "max_hp", 300);
    evening.campaign.take_in_edits(&evening.fight, &mut evening.random).unwrap();
    assert_eq!([evening.hp(BANDITS[0]), evening.hp(ROGUE)], ["50/60 HP", "290/300 HP"]);
    assert_eq!(evening.last_remarks(), ["Rogue is brought up to date. (Rogue: Max HP 290 → 300)"]);

    evening.edit_sheet(&evening.bandit.clone(), "attack", 9);
    evening.campaign.take_in_edits(&evening.fight, &mut evening.random).unwrap();
    assert_eq!(evening.hp(BANDITS[0]), "50/60 HP");
    assert_eq!(
        evening.last_remarks()[0],
        "Bandit 1 is brought up to date. Bandit 2 is brought up to date. (Bandit 1: Attack 5 → 9; Bandit 2: Attack 5 → 9)"
    );
    assert!(matches!(
        evening.campaign.take_in_edits(&evening.fight, &mut evening.random),
        Err(FightFault::NothingTo(_))
    ));
}

#[test]
fn a_hero_who_was_removed_rejoins_as_they_were_and_their_wounds_carry() {
    let mut evening = Evening::new();
    evening.on(ROGUE, FighterAction::Damage(30));
    evening.on(ROGUE, FighterAction::SetPresence(Presence::Removed));
    evening.join(pick(&evening.rogue, Side::Heroes, 1));
    assert_eq!(evening.names(Audience::Gm), ["Rogue", "Bandit 1", "Bandit 2"]);
    evening.finish();
    assert_eq!(evening.rogues_sheet(), "70/290 HP");
}

#[test]
fn a_rest_given_on_the_sheet_and_again_by_hand_counts_once() {
    for (healed, left) in [(190, 140), (0, 240)] {
        let mut evening = Evening::new();
        evening.campaign.rest();
        evening.on(ROGUE, FighterAction::Heal(healed));
        evening.on(ROGUE, FighterAction::Damage(if healed > 0 { 150 } else { 50 }));
        evening.finish();
        assert_eq!(evening.last_remarks(), [format!("Carried to Rogue's sheet: HP 290 → {left}.")]);
        assert_eq!(evening.rogues_sheet(), format!("{left}/290 HP"));
    }
}

#[test]
fn a_draft_outlasts_the_gms_other_steps_and_lapses_with_its_attack() {
    let mut evening = Evening::new();
    let mut draft = evening.now().draft();
    draft.several_targets = true;
    draft.choose(BANDITS[1]);
    draft.attack.narration = "From the rafters.".to_owned();
    Arc::make_mut(evening.campaign.fights.get_mut(&evening.fight).unwrap()).keep_draft(draft.clone());
    evening.on(BANDITS[0], FighterAction::Heal(1));
    evening.on(BANDITS[1], FighterAction::SetHidden(false));
    assert_eq!(evening.now().draft().attack, draft.attack);

    evening.on(BANDITS[0], FighterAction::Damage(99));
    assert_eq!(evening.now().draft().attack.aims[..], draft.attack.aims[1..]);
    evening.attack();
    let next = evening.now().draft();
    assert_eq!((next.several_targets, next.attack.narration.as_str()), (false, ""));
}

#[test]
fn a_correction_can_turn_an_attack_on_another_target_with_the_same_dice() {
    let mut evening = Evening::new();
    evening.attack();
    let faces = evening.now().log.last().unwrap().strikes[0].report.faces.clone();
    evening.campaign.correct_last_attack(&evening.fight).unwrap();
    let mut attack = Pending { held: false, note: "My slip.".to_owned(), ..evening.now().pending.clone().unwrap() };
    attack.choose(BANDITS[1], false);
    evening.play(|fight, random| fight.attack(attack, random));
    let strike = &evening.now().log.last().unwrap().strikes[0];
    assert_eq!((strike.defender, &strike.report.faces), (BANDITS[1], &faces));
    assert_eq!(evening.hp(BANDITS[0]), "22/22 HP");
    assert_eq!(evening.last_remarks(), ["Rogue hits Bandit 2 for 5 damage. GM's note: My slip."]);
}

#[test]
fn a_removed_fighter_stays_in_the_summary() {
    let mut evening = Evening::new();
    evening.attack();
    evening.on(BANDITS[0], FighterAction::SetPresence(Presence::Removed));
    let names: Vec<_> = evening.now().summary().scores.into_iter().map(|score| score.name).collect();
    assert_eq!(names, ["Rogue", "Bandit 1", "Bandit 2"]);
}

#[test]
fn the_next_fight_is_one_that_was_prepared_and_has_the_hero_who_joined_late() {
    for prepared_ahead in [false, true] {
        let mut evening = Evening::new();
        let waiting = prepared_ahead.then(|| evening.campaign.prepare_fight(None, 2, &mut evening.random));
        evening.join(pick(&evening.healer, Side::Heroes, 1));
        evening.finish();
        let next = evening.campaign.next_fight(&evening.fight, 3, &mut evening.random);
        let party: Vec<_> = evening.campaign.fights[&next].lineup.picks.iter().map(|pick| &pick.source).collect();
        assert_eq!(party, [&evening.rogue, &evening.healer]);
        assert_eq!((evening.campaign.fights.len(), waiting.unwrap_or(next.clone())), (2, next));
    }
}

#[test]
fn no_two_fights_get_one_name() {
    let mut evening = Evening::new();
    evening.campaign.prepare_fight(None, 2, &mut evening.random);
    evening.campaign.fights.remove(&evening.fight);
    let third = evening.campaign.prepare_fight(None, 3, &mut evening.random);
    assert_eq!(evening.campaign.fights[&third].name, "Fight 3");
}

/// Starts another fight, and gives its id and the campaign as it stood just before.
fn start_another(evening: &mut Evening) -> (FightId, Campaign) {
    let lineup = evening.now().lineup.clone();
    let next = evening.campaign.prepare_fight(Some(lineup), 2, &mut evening.random);
    let before = evening.campaign.clone();
    evening.campaign.start_fight(&next, &mut evening.random).unwrap();
    (next, before)
}

#[test]
fn the_players_screen_moves_on_once_the_next_fight_starts_though_the_won_one_was_not_finished() {
    for is_finished in [false, true] {
        let mut evening = Evening::new();
        if is_finished {
            evening.finish();
        } else {
            for foe in BANDITS {
                evening.on(foe, FighterAction::Damage(99));
            }
        }
        let (next, before) = start_another(&mut evening);
        assert_eq!(evening.campaign.fight_to_watch(&evening.fight, &before), Some(&next));
    }
}

#[test]
fn the_players_screen_never_jumps_to_another_fight_that_is_open() {
    let mut evening = Evening::new();
    let (_, before) = start_another(&mut evening);
    assert_eq!(evening.campaign.fight_to_watch(&evening.fight, &before), None);
    let before = evening.campaign.clone();
    evening.finish();
    assert_eq!(evening.campaign.fight_to_watch(&evening.fight, &before), None);
}

#[test]
fn the_gms_notes_and_hiding_reach_nobody_else() {
    let mut evening = Evening::new();
    evening.play(|fight, random| fight.act(TableAction::On(BANDITS[0], FighterAction::Heal(1)), "A troll.", random));
    evening.on(BANDITS[1], FighterAction::SetHidden(true));
    let words = |audience| format!("{:?}", evening.now().tell(evening.now().log.done(), audience));
    for secret in ["A troll.", "is hidden"] {
        let known =
            [Audience::Gm, Audience::Readers, Audience::Players].map(|audience| words(audience).contains(secret));
        assert_eq!(known, [true, false, false], "{secret}");
    }
}

#[test]
fn the_hidden_take_no_number_until_they_are_seen_and_are_nobodys_default_target() {
    let mut evening = Evening::new();
    evening.join(Pick { hidden: true, ..pick(&evening.bandit, Side::Foes, 2) });
    evening.join(pick(&evening.bandit, Side::Foes, 1));
    assert_eq!(evening.names(Audience::Players), ["Rogue", "Bandit 1", "Bandit 2", "Bandit 3"]);
    for bandit in BANDITS {
        evening.on(bandit, FighterAction::Damage(99));
    }
    assert_eq!(evening.now().draft().attack.aims[0].target, FighterId(5));
    evening.on(FighterId(4), FighterAction::SetHidden(false));
    assert_eq!(evening.last_remarks(), ["Bandit 4 is revealed."]);
}
