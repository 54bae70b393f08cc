//! A table's own file, read against the sheets that it updates.

use serde_json::json;

use super::{answered, applied, changes, imported, named, plan, preview, sample};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::{Answers, ImportSetting, Target};
use crate::rules::SystemId::{D10, GoldenRule, Xibalba};

fn flipped(setting: ImportSetting) -> Answers {
    Answers { flipped: [setting].into(), ..Answers::default() }
}

fn dolls() -> Campaign {
    imported(&Campaign::new(Xibalba, "Dolls", &mut Random::seeded(1)), sample("spreadsheets/same-name-a.csv"))
}

#[test]
fn a_column_for_one_value_in_a_list_changes_only_that_value() {
    let cases = [
        (D10, "name,skill 1 cost\nKnight,8", "Knight | Mighty blow: Cost 10 → 8"),
        (D10, "Name,usual skills\nKnight,Mighty blow", "Knight | Usual action: Skills in attack none → Mighty blow"),
        (
            Xibalba,
            "Name,Damage\nHuntress,5",
            "Huntress | Venom bow: Damage physical 3, poison 2 → physical 5, poison 2",
        ),
        (
            Xibalba,
            "Name,Fire damage\nWarrior,3",
            "Warrior | Sword of fire: Damage fire 1, physical 4 → fire 3, physical 4",
        ),
        (Xibalba, "Name,weapon 2 name\nHuntress,Flint", "Huntress | Obsidian knife: Name “Obsidian knife” → “Flint”"),
        (GoldenRule, "Name,Weapon\nBerserker,Axe (ranged)", "Berserker | Axe: Kind Berserker → Ranged"),
        (GoldenRule, "Name,Weapons\nBerserker,Axe", "Berserker | Loses the weapon Throwing knife (Kind Ranged)"),
    ];
    for (system, file, change) in cases {
        assert_eq!(changes(&Campaign::sample(system), file), [change]);
    }
}

#[test]
fn a_usual_skill_that_the_character_lacks_is_refused() {
    let problems = plan(&Campaign::sample(D10), "Name,usual skills\nKnight,Mighty bow").problems;
    assert_eq!(problems, ["Row 2, column B (“usual skills”): this character has no skill called “Mighty bow”."]);
}

#[test]
fn current_hp_is_read_against_the_sheets_maximum() {
    assert_eq!(
        changes(&Campaign::sample(GoldenRule), "Name,Current HP\nBerserker,35"),
        ["Berserker | HP 100/100 → 35/100"]
    );
    assert_eq!(changes(&Campaign::sample(D10), "Name,Current HP\nOgre,340"), ["Ogre | HP 370/370 → 340/370"]);
    let problems = plan(&Campaign::sample(D10), "Name,Current HP\nOgre,371").problems;
    assert!(problems[0].ends_with("“371” is not a whole number from 0 to 370, its Max HP."), "{problems:?}");
}

#[test]
fn a_bare_hp_is_the_maximum_unless_the_person_says_otherwise() {
    let campaign = Campaign::sample(GoldenRule);
    let file = "Name,HP\nBerserker,35";
    assert_eq!(changes(&campaign, file), ["Berserker | Max HP 100 → 35"]);
    let offered = plan(&campaign, file).offers[0].setting;
    assert_eq!(preview(&campaign, &answered(&campaign, file, &flipped(offered))), ["Berserker | HP 100/100 → 35/100"]);
}

#[test]
fn an_empty_cell_leaves_its_value_unless_the_person_says_otherwise() {
    let campaign = Campaign::sample(Xibalba);
    let file = "Name,Luck,Finesse\nWarrior,7,";
    assert_eq!(changes(&campaign, file), ["Warrior | Luck 2 → 7"]);
    let offered = plan(&campaign, file).offers[0].setting;
    let cleared = answered(&campaign, file, &flipped(offered));
    assert_eq!(preview(&campaign, &cleared), ["Warrior | Finesse 3 → 0", "Warrior | Luck 2 → 7"]);
}

#[test]
fn an_unknown_column_can_be_kept_in_the_notes_and_kept_up_to_date() {
    let campaign = Campaign::new(D10, "Empty", &mut Random::seeded(1));
    let file = "Name,Notes,Level\nAna,Brave,5";
    let answers = flipped(plan(&campaign, file).offers[0].setting);
    let kept = applied(&campaign, &answered(&campaign, file, &answers));
    assert_eq!(named(&kept, "Ana")["notes"], "Brave\nLevel: 5");
    let raised = applied(&kept, &answered(&kept, "Name,Str,Level\nAna,,6", &answers));
    assert_eq!(named(&raised, "Ana")["notes"], "Brave\nLevel: 6");
}

#[test]
fn a_row_that_says_nothing_new_about_one_namesake_is_that_one() {
    let plan = plan(&dolls(), sample("spreadsheets/same-name-b.csv"));
    assert_eq!((plan.added(), plan.updated(), plan.unchanged, plan.unanswered), (0, 0, 1, 0));
}

#[test]
fn a_refused_row_does_not_shift_its_namesakes_onto_the_wrong_sheets() {
    let campaign = dolls();
    let file = "Name,Max HP,Finesse\nClay doll,lots,1\nClay doll,26,3\nClay doll,10,5";
    let asked = plan(&campaign, file);
    assert_eq!((asked.problems.len(), asked.unanswered, asked.doubts[0].row), (1, 1, 3));
    assert!(asked.apply(&mut campaign.clone(), &mut Random::seeded(1)).is_err());
    let (second, label) = asked.doubts[0].targets[1].clone();
    assert_eq!(label, "Update Clay doll (2 of 3), at 25/25 HP");
    for answers in
        [Answers { targets: [(3, second)].into(), ..Answers::default() }, flipped(ImportSetting::NamesakesInOrder)]
    {
        assert_eq!(preview(&campaign, &answered(&campaign, file, &answers)), ["Clay doll (2 of 3) | Max HP 25 → 26"]);
    }
}

#[test]
fn two_rows_cannot_be_given_one_sheet() {
    let campaign = dolls();
    let first = Target::Sheet(campaign.sheets.keys().next().unwrap().clone());
    let answers = Answers { targets: [(2, first.clone()), (3, first)].into(), ..Answers::default() };
    let plan = answered(&campaign, "Name,Luck\nClay doll,1\nClay doll,2", &answers);
    assert_eq!((plan.updated(), plan.unanswered), (1, 1));
}

#[test]
fn an_import_leaves_what_has_changed_since_it_was_planned() {
    let mut campaign = Campaign::sample(Xibalba);
    let plan = plan(&campaign, "Name,Luck\nWarrior,7");
    let warrior = campaign.sheets.values_mut().next().unwrap();
    warrior.set("finesse", 9);
    let warrior = named(&applied(&campaign, &plan), "Warrior");
    assert_eq!([&warrior["luck"], &warrior["finesse"]], [&json!(7), &json!(9)]);
}

#[test]
fn sheets_past_the_campaigns_limit_are_refused_together() {
    let mut campaign = Campaign::sample(Xibalba);
    let rows: Vec<String> = (0..1_993).map(|number| format!("Rat {number}")).collect();
    let plan = plan(&campaign, format!("Name\n{}", rows.join("\n")));
    let refusal = plan.apply(&mut campaign, &mut Random::seeded(1)).unwrap_err();
    assert_eq!(refusal, "A campaign holds at most 2000 sheets. This one has room for 1992 more, not 1993.");
    assert_eq!(campaign.sheets.len(), 8);
}

#[test]
fn another_worksheet_can_be_chosen() {
    let campaign = Campaign::new(GoldenRule, "Empty", &mut Random::seeded(1));
    let answers = Answers { worksheet: Some("Old".to_owned()), ..Answers::default() };
    let plan = answered(&campaign, sample("spreadsheets/hidden.xlsx"), &answers);
    assert_eq!(preview(&campaign, &plan), ["Stale | A new foe", "Stale | Max HP 1, Attack 1"]);
}
