use super::tests::{assert_near, figure, matchup, playing, rules, taps};
use super::{Text, TrialFighters, Tried};
use crate::analysis::{LinesQuestion, MoveOdds, OddsQuestion};
use crate::campaign::Campaign;
use crate::rulebook::tests::games::GAMES;
use crate::schema::Record;

const SPELLS: &str =
    "Sheet:\nMax HP = 30\nPools:\nMana = 8\nMove:\nPower = 0\nCost = 0\nBlood = 0\nInflicts = one of Conditions
Move list:
Name   | Rule | Targets | Power | Cost | Blood | Inflicts
Jab    |      |         | 4
Bolt   |      |         | 10    | 4    |       | Dazed
Meteor |      | Enemies | 50    | 9
Cure   | Heal | Ally    | 6     | 2
Raise  | Heal | Fallen  | 99    | 8
Rest   | Heal | Self    | 3
Pact   | Boon | Self    |       |      | 5     | Dazed
Condition Dazed:
Use:
Allowed = user's Mana >= move's Cost and user's HP > move's Blood
user's Mana -= move's Cost, user's HP -= move's Blood
Attack:
Hit = d4 > 1
Damage = move's Power + d3
target gets move's Inflicts
Rule Heal:
target's HP += move's Power + d3
Rule Boon:
target gets move's Inflicts";

fn moves(campaign: &Campaign) -> Vec<MoveOdds> {
    let moves = Text::new(&campaign.draft()).moves_from(0).into_iter().map(|(_, name)| name).collect();
    LinesQuestion { matchup: matchup(campaign), lines: Vec::new(), moves }.answer().unwrap().moves
}

#[test]
fn each_move_has_its_chance_to_hit_its_average_and_that_for_each_point_of_its_cost() {
    let [jab, bolt, meteor, cure, raise, rest, pact] = &moves(&playing(SPELLS))[..] else { panic!() };
    assert_eq!((jab.per_point(), jab.runs), (None, None));
    assert_near(jab.hit, 0.75);
    assert_near(jab.damage, 4.5);
    assert_eq!((bolt.per_point().unwrap().0, &*bolt.conditions[0].0), ("Mana", "Dazed"));
    assert_near(bolt.per_point().unwrap().1, 9.0 / 4.0);
    assert_near(bolt.conditions[0].1, 0.75);
    assert!(meteor.refusal.as_ref().unwrap().contains("Mana 8"), "{meteor:?}");
    assert_near(cure.healing, 8.0);
    assert_near(cure.per_point().unwrap().1, 4.0);
    assert_near(raise.healing, 30.0);
    assert_near(rest.healing, 5.0);
    assert_eq!((&pact.refusal, &pact.costs[..]), (&None, &[("HP".to_owned(), 5.0)][..]));
}

#[test]
fn every_move_of_each_whole_game_has_the_figures_that_the_calculator_gives_it() {
    let mut compared = 0;
    for game in GAMES {
        let campaign = playing(game);
        for odds in moves(&campaign) {
            let theirs =
                OddsQuestion::from(matchup(&campaign).making_the_row(&odds.name).with_a_wound_to_heal()).answer();
            assert_eq!(odds.refusal, theirs.as_ref().err().map(ToString::to_string));
            let Ok(theirs) = theirs else { continue };
            assert_eq!(odds.runs, None);
            assert_near(odds.hit, theirs.hit);
            assert_near(odds.damage, theirs.mean);
            assert_near(odds.healing, theirs.mean_healing());
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn a_move_too_large_to_enumerate_is_sampled() {
    let found = moves(&playing("Sheet:\nMax HP = 9\nMove list:\nName\nFlood\nAttack:\nDamage = 100d1000000"));
    assert!(found[0].runs > Some(100) && (found[0].damage / 5e7 - 1.0).abs() < 0.01, "{found:?}");
}

#[test]
fn the_moves_nearest_to_the_cursor_are_worked_out_first() {
    let text = Text::new(SPELLS);
    let nearest: Vec<_> =
        text.moves_from(text.row_at(SPELLS.find("Raise").unwrap())).into_iter().map(|(_, name)| name).collect();
    assert_eq!(nearest[..3], ["Raise", "Cure", "Rest"]);
}

#[test]
fn the_lines_of_every_rule_have_figures_from_a_move_that_uses_it() {
    let campaign = playing(&format!("{SPELLS}\nRule Unused:\nSpare = d6"));
    let heal = figure(&campaign, "target's HP += move's Power + d3");
    assert_eq!(heal.made, "Cure");
    assert_near(heal.mean, 8.0);
    assert_near(figure(&campaign, "Spare").mean, 3.5);
}

#[test]
fn a_line_whose_value_is_a_word_has_the_chance_of_each() {
    let campaign =
        playing("Sheet:\nMax HP = 9\nPart = Head | Body\nAttack:\nStruck = if d4 is 1 then Head else Body\nDamage = 1");
    assert_eq!(figure(&campaign, "Struck").words, [("Body".to_owned(), 0.75), ("Head".to_owned(), 0.25)]);
}

#[test]
fn the_lines_of_defeat_are_figured_for_the_target_once_the_move_is_made() {
    let written = "Sheet:\nMax HP = 4\nPools:\nWard = 2\nDefeat:\nDamage takes = Ward, HP\nLeft = HP + Ward\nDown = Left < 2\n\
                   Dead = HP is 0\nAttack:\nDamage = d8";
    let campaign = playing(written);
    assert_near(figure(&campaign, "Left").mean, 15.0 / 8.0);
    assert_near(figure(&campaign, "Down").mean, 0.5);
    assert_near(figure(&campaign, "Dead").mean, 3.0 / 8.0);
    let text = Text::new(written);
    assert_eq!(text.damage_takes(&text.rows[5], &matchup(&campaign)), Some(vec![2, 4]));
}

#[test]
fn a_conditions_line_that_moves_a_number_has_its_amount() {
    assert_near(figure(&playing(GAMES[4]), "Attack += Attack / 2").mean, 5.0);
}

#[test]
fn the_trial_tries_fields_that_only_the_draft_has_and_changes_no_sheet() {
    let mut campaign = playing(SPELLS);
    let draft = SPELLS.replace("Max HP = 30", "Max HP = 30\nWit = 0").replace("Blood = 0", "Blood = 0\nBonus = 0");
    campaign.set_draft(draft.replace("Damage = ", "Damage = user's Wit - target's Wit + move's Bonus + "));
    let system = rules(&campaign.draft());
    let mut fighters = TrialFighters { lent: "Jab".to_owned(), ..TrialFighters::default() };
    let mean =
        |fighters: &TrialFighters| OddsQuestion::from(fighters.matchup(&campaign, &system)).answer().unwrap().mean;
    let with = |key, value: i32| Record::default().with(key, value);
    Tried::note(&mut fighters.tried.sheets[0], &Record::default(), &with("wit", 7));
    Tried::note(&mut fighters.tried.sheets[1], &Record::default(), &with("wit", 1));
    Tried::note(&mut fighters.tried.made, &Record::default(), &with("bonus", 4));
    assert_near(mean(&fighters), 0.75 * 16.0);
    Tried::note(&mut fighters.tried.sheets[0], &with("wit", 7), &Record::default());
    fighters.lend("Bolt".to_owned());
    assert_near(mean(&fighters), 0.75 * 11.0);
}

#[test]
fn the_taps_write_the_lines_of_a_whole_game() {
    let game = "Table Gear:\nName | Edge\nSword | 1\nPools:\nWard = 1\nCondition Dazed:\nSheet:\nMax HP = 9\nHeld = one of Gear\n";
    for (line, wanted) in [
        ("Worn = @", "some of Gear"),
        ("Move:\nInflicts = @", "one of Conditions"),
        ("Action:\nSneak = no@", ", granted"),
        ("Counters:\nStage @", "= -3 to 3"),
        ("Condition Slow:\nLasts = @", "3 turns"),
        ("Condition Slow:\nLasts = 2 @", "rounds"),
        ("Defeat:\nDamage takes = Ward, @", "HP"),
        ("Dying:\n@", "loses"),
        ("Use:\n@", "Allowed ="),
        ("Attack:\nDamage = Gear(@", "Sword"),
        ("Attack:\nDamage = Gear(Sword, @", "Edge"),
        ("Attack:\nDamage = user's Held is @", "Sword"),
        ("Attack:\nDamage = @", "allies("),
        ("After:\nif Hit then @", "target strikes back"),
        ("After:\ntarget gets Dazed @", "for 2 turns"),
    ] {
        let offered = taps(&format!("{game}{line}"));
        assert!(offered.contains(&wanted.to_owned()), "{line}: {offered:?}");
    }
}
