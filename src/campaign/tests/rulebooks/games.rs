//! Sheets follow a whole game's tables, rules, conditions and moves through renames and removals.

use serde_json::{Value, json};

use super::table::*;
use crate::analysis::{OddsQuestion, TableCell};
use crate::campaign::tests::Browser;
use crate::campaign::{Campaign, PostFormat, Reversed};
use crate::dice::Random;
use crate::exchange::link::{Link, SentRulebook, Shared};
use crate::exchange::rulebook_post::{messages, rulebook_in};
use crate::rulebook::tests::games::GAMES;
use crate::rules::moves::Targets;
use crate::rules::{Lore, RenameDoubt, Ruleset};

use crate::workshop::{Text, TrialFighters};

const GAME: &str = "Table Gear:
Name  | Might | Kind
Sword | 5     | Sharp
Mail  | 1
Sheet:
Max HP = 20
Might = 1
Held = one of Gear
Worn = some of Gear
Punch = d4 + Might
Kept:
Fame = 0
Action:
Stance = Calm | Wild
Move:
Power = 1
Inflicts = one of Conditions
Move list:
Name  | Rule | Power | Inflicts | When                                  | Everyone
Slash |      | 4     | Dazed    | not target's Dazed and move's Power > 1
Cure  | Heal | 9
Wait  |      |       |          |                                       | yes
Shove |      |       |          |                                       | yes
Condition Dazed:
Might -= Gear(Held, Might)
Attack:
Damage = move's Power + Gear(user's Worn, Might) + allies(Might + Dazed)
if Sword is in target's Worn then target gets Dazed
Rule Heal:
target's HP += move's Power
After Heal:
user's Fame += move's Name is Cure";

const WHEN: &str = "Gear(Sword, Might) > user's Might + move's Power + allies(Fame) and Mail is in user's Worn and \
                    not target's Dazed and Stance is Wild and move's Rule is Heal and move's Name is not Slash";

fn table() -> Campaign {
    let ana = json!({"name": "Ana", "held": "mail", "worn": ["sword", "mail"], "fame": 7, "punch": "d6 + Might + Gear(Worn, Might)",
        "weapons": [{"name": "Slash", "power": 6}, {"name": "Cure"}, {"name": "Hex", "rule": "heal", "inflicts": "dazed", "when": WHEN}],
        "usual": {"weapon": 4}, "conditions": [{"name": "Dazed"}]});
    campaign_of(GAME, &[ana])
}

#[test]
fn a_sheet_follows_every_kind_of_name_and_comes_back_as_it_was() {
    let mut campaign = table();
    let before = anas(&campaign, "");
    for (old, new) in [
        ("Gear", "Kit"),
        ("Sword", "Sabre"),
        ("Mail", "Plate"),
        ("Fame", "Renown"),
        ("Power", "Force"),
        ("Dazed", "Dizzy"),
        ("Heal", "Mend"),
        ("Slash", "Cut"),
        ("Shove", "Push"),
        ("Worn", "Carried"),
        ("Stance", "Mood"),
        ("Wild", "Rash"),
    ] {
        rename(&mut campaign, old, new);
        assert!(!campaign.draft().contains(old), "{old} in\n{}", campaign.draft());
    }
    assert_eq!(preview(&campaign), [vec!["No number on any sheet changes."], vec![]]);
    use_draft(&mut campaign);
    assert_eq!(
        shown(&campaign, "Ana", &["held", "carried", "renown", "punch"]),
        "Plate Sabre, Plate 7 d6 + Might + Kit(Carried, Might)"
    );
    let when = "Kit(Sabre, Might) > user's Might + move's Force + allies(Renown) and Plate is in user's Carried and \
                not target's Dizzy and Mood is Rash and move's Rule is Mend and move's Name is not Cut";
    assert_eq!(
        anas(&campaign, "/weapons/2"),
        json!({"name": "Hex", "rule": "mend", "inflicts": "dizzy", "when": when})
    );
    assert_eq!(["/weapons/0/name", "/conditions/0/name"].map(|path| anas(&campaign, path)), ["Cut", "Dizzy"]);
    restore(&mut campaign, GAME);
    assert_eq!(anas(&campaign, ""), before);
}

#[test]
fn a_running_fight_follows_the_renames_of_a_whole_game_and_undo_gives_the_old_names_back() {
    let ana = json!({"name": "Ana", "player": true, "max_hp": 900, "worn": ["sword"], "weapons": [{"name": "Slash"}, {"name": "Cure"}]});
    let bo =
        json!({"name": "Bo", "max_hp": 900, "held": "mail", "worn": ["sword", "mail"], "weapons": [{"name": "Slash"}]});
    let mut campaign =
        campaign_of(&GAME.replace("Might | Kind", "Heft | Kind").replace(", Might)", ", Heft)"), &[ana, bo]);
    let id = start_fight(&mut campaign);
    let play = |campaign: &mut Campaign| {
        for seed in 0..4 {
            campaign.play(&id, |fight| fight.play_turn(&mut Random::seeded(seed))).unwrap();
        }
        [0, 1].map(|place| fighter(campaign, &id, place).get("hp").cloned().unwrap())
    };
    play(&mut campaign);
    let mut unrenamed = campaign.clone();
    let mut tab = Browser::holding(vec![campaign]).open();
    let renames =
        [("Gear", "Kit"), ("Sword", "Sabre"), ("Heft", "Bulk"), ("Heal", "Mend"), ("Dazed", "Dizzy"), ("Slash", "Cut")];
    tab.edit(|campaign, _| renames.iter().for_each(|(old, new)| rename(campaign, old, new)));
    let step = tab.undoably(|tab| tab.edit(|campaign, _| use_draft(campaign)));

    let mut renamed = Campaign::clone(&tab.now());
    renamed.take_in_edits(&id, &mut Random::seeded(1)).unwrap();
    let stored = Value::from(fighter(&renamed, &id, 1).0);
    let found = ["/worn/0", "/weapons/0/name", "/conditions/0/name"].map(|path| stored.pointer(path).unwrap().clone());
    assert_eq!(found, ["sabre", "Cut", "Dizzy"]);
    assert_eq!(play(&mut renamed), play(&mut unrenamed));

    assert_eq!(tab.reverse(step), Reversed::Wholly);
    assert_eq!((&tab.now().system, &tab.now().sheets), (&unrenamed.system, &unrenamed.sheets));
    assert!(tab.now().draft().contains("Kit(Held, Bulk)"));
}

#[test]
fn a_heading_and_a_field_of_one_name_are_renamed_apart() {
    let mut campaign = table();
    let text = Text::new(GAME);
    let heading = text.renaming_at(GAME.find("Might").unwrap()).unwrap();
    campaign.rename_in_draft(heading.renamed(&text, "Heft").unwrap());
    rename(&mut campaign, "Might", "Brawn");
    assert!(
        campaign.draft().contains("Brawn -= Gear(Held, Heft)") && campaign.draft().contains("allies(Brawn + Dazed)")
    );
    use_draft(&mut campaign);
    assert_eq!(anas(&campaign, "/punch"), "d6 + Brawn + Gear(Worn, Heft)");
}

#[test]
fn a_move_whose_row_goes_keeps_its_values_and_follows_the_row_again_if_that_returns() {
    let mut campaign = table();
    let before = anas(&campaign, "/weapons");
    retype(&mut campaign, "Slash |      | 4     | Dazed    | not target's Dazed and move's Power > 1\n", "");
    let [effects, warnings] = preview(&campaign);
    assert_eq!(effects, ["No longer in the move list: Slash. A sheet that lists one keeps it, with its values."]);
    assert!(warnings[0].starts_with("Ana's Hex, When: “move's Name” has no option “Slash”."), "{warnings:?}");
    use_draft(&mut campaign);
    let slash =
        json!({"name": "Slash", "power": 6, "inflicts": "dazed", "when": "not target's Dazed and move's Power > 1"});
    assert_eq!(anas(&campaign, "/weapons/0"), slash);
    restore(&mut campaign, GAME);
    assert_eq!(anas(&campaign, "/weapons"), before);
}

#[test]
fn the_preview_tells_a_moves_new_field_from_a_sheets_of_one_name() {
    let mut campaign = table();
    retype(&mut campaign, "Max HP = 20", "Max HP = 20\nReach = 1");
    retype(&mut campaign, "\nPower = 1", "\nPower = 1\nReach = 2");
    let mut told = preview(&campaign)[0].clone();
    told.sort();
    assert_eq!(told, ["A move's Reach is new. Its default is 2.", "Reach is new. Its default is 1."]);
}

#[test]
fn a_kept_number_that_goes_is_not_offered_the_name_of_a_new_stat() {
    let mut campaign = table();
    retype(&mut campaign, "Kept:\nFame = 0", "Wit = 0");
    retype(&mut campaign, "Fame +=", "HP +=");
    assert_eq!(campaign.doubts(&draft(&campaign)), []);
}

#[test]
fn a_change_to_a_row_is_told_for_those_who_have_it() {
    let mut campaign = table();
    retype(&mut campaign, "Heal | 9", "Heal | 12");
    assert_eq!(preview(&campaign)[0], ["Ana: Cure's Power goes from 9 to 12."]);
}

#[test]
fn a_row_that_goes_leaves_the_rest_of_a_some_of_and_returns_to_it() {
    let mut campaign = table();
    retype(&mut campaign, "Mail  | 1\n", "");
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["worn", "held"]), "Sword Sword");
    restore(&mut campaign, GAME);
    assert_eq!(shown(&campaign, "Ana", &["worn", "held"]), "Sword, Mail Mail");
}

#[test]
fn a_usual_move_that_everyone_has_stays_picked_when_the_list_changes() {
    let mut campaign = table();
    retype(&mut campaign, "Wait  |      |       |          |                                       | yes\n", "");
    use_draft(&mut campaign);
    assert_eq!(anas(&campaign, "/usual/weapon"), 3);
}

#[test]
fn a_row_that_is_typed_over_is_one_question_however_many_fields_hold_it() {
    let mut campaign = table();
    retype(&mut campaign, "Mail ", "Plate");
    let questions = RenameDoubt::grouped(campaign.doubts(&draft(&campaign)));
    assert_eq!(questions.iter().map(Vec::len).collect::<Vec<_>>(), [3]);
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["worn"]), "Sword, Plate");
    assert_eq!(anas(&campaign, "/weapons/2/when"), WHEN.replace("Mail", "Plate"));
}

#[test]
fn every_name_in_each_whole_game_can_be_renamed_and_leaves_no_fault() {
    for game in GAMES {
        let text = Text::new(game);
        for renaming in text.renamings() {
            let renamed =
                renaming.renamed(&text, "Zed").unwrap_or_else(|refusal| panic!("{}: {refusal}", renaming.name));
            assert!(Ruleset::from_text(&renamed.text).is_ok(), "{}:\n{}", renaming.name, renamed.text);
        }
    }
}

#[test]
fn a_faulty_formula_on_a_sheet_is_refused_with_its_likely_mend() {
    let system = Ruleset::from_text(GAME).unwrap();
    let about = system.about();
    let fields: Vec<_> = about.fields().into_iter().chain(about.move_list().parts()).collect();
    let fault =
        |key: &str, text| fields.iter().find(|field| field.key == key).unwrap().check_formula(text).unwrap_err();
    assert_eq!(fault("when", "target's Dazd"), "there is no “Dazd”. Did you mean “Dazed”?");
    assert_eq!(fault("when", "HP < 5"), "whose “HP”? Write “user's HP” or “target's HP”");
    assert_eq!(fault("punch", "d6 + Mihgt"), "there is no “Mihgt”. Did you mean “Might”?");
    assert!(fault("punch", "d6 + Punch").contains("afresh at each use"));
}

#[test]
fn a_link_and_a_post_keep_a_tables_rows_tabs_and_blank_cells_even_where_a_forum_turns_tabs_into_spaces() {
    let text = format!("{GAME}\nTable Chart:\n\tFire\tIce\nFire\t\t2\nIce\t2");
    let link = SentRulebook::draft_of(&campaign_of(&text, &[])).link().write().unwrap();
    let Shared::Rulebook(sent) = Link::read(&link).unwrap().shared else { panic!() };
    assert_eq!(sent.text(), Some(&*text));
    for format in [PostFormat::Plain, PostFormat::BbCode, PostFormat::Discord, PostFormat::Reddit] {
        assert_eq!(rulebook_in(&messages(&text, format).join("\n").replace('\t', "    ")).unwrap(), text);
    }
}

#[test]
fn the_rules_page_has_each_section_under_its_authors_title_with_tables_as_tables() {
    let system = Ruleset::from_text(GAMES[2]).unwrap();
    let topic = |title: &str| &system.about().lore.iter().find(|topic| topic.title == title).unwrap().lore[..];
    assert!(matches!(topic("Table Scars"), [Lore::Table(rows)] if rows[3] == ["5+", "Broken", "d3"]));
    assert!(matches!([topic("Condition Fled"), topic("Condition Winded")], [[Lore::Rule(_)], [Lore::Line { .. }, _]]));
    let word = |game| Ruleset::from_text(game).unwrap().about().move_list().label.clone();
    assert_eq!([GAMES[2], GAMES[4]].map(word), ["Weapons", "Moves"]);
}

#[test]
fn a_house_rules_move_list_fills_in_its_systems_weapons() {
    let row = |text: &str| Value::from(Ruleset::from_text(text).unwrap().about().move_list().rows[0].values.clone());
    let xibalba =
        row("Based on: Xibalba\nWeapon list:\nName | Skill | Damage | Uses\nTorch | Clubs | physical 2, fire 5 | 3");
    assert_eq!(xibalba, json!({"name": "Torch", "skill": "Clubs", "damage": {"physical": 2, "fire": 5}, "uses": 3}));
    let golden = row("Based on: Golden Rule\nMove list:\nName | Kind | Targets\nVolley | Ranged | Enemies");
    assert_eq!(golden, json!({"name": "Volley", "kind": "ranged", "targets": "enemies"}));
}

#[test]
fn a_rulebooks_own_targets_and_uses_take_the_place_of_the_apps() {
    let text = "Sheet:\nMax HP = 9\nWeapon:\nTargets = 1\nUses = 0\nAttack:\nDamage = weapon's Targets * weapon's Uses";
    let campaign = campaign_of(text, &[json!({"name": "Ana", "weapons": [{"name": "Net", "targets": 3, "uses": 2}]})]);
    let id = id_of(&campaign, "Ana");
    let [net] = &campaign.about().moves(&campaign.sheets[&id])[..] else { panic!() };
    assert_eq!((net.targets, net.uses), (Targets::Enemy, None));
    let matchup =
        TrialFighters { sheets: [id.clone(), id], ..TrialFighters::default() }.matchup(&campaign, &campaign.system);
    assert_eq!(OddsQuestion::from(matchup).answer().unwrap().mean, 6.0);
    assert!(Ruleset::from_text(&format!("{text} + weapon's Uses left")).is_err());
}

#[test]
fn a_swept_cell_is_the_same_cell_after_its_table_its_row_and_its_column_are_renamed() {
    for (cell, renames, renamed) in [
        (["Gear", "Mail", "Kind"], [("Gear", "Kit"), ("Mail", "Plate"), ("Kind", "Sort")], "Kit, Plate, Sort"),
        (
            ["", "Cure", "Inflicts"],
            [("Gear", "Kit"), ("Cure", "Mend"), ("Inflicts", "Gives")],
            "Move list, Mend, Gives",
        ),
    ] {
        let mut campaign = table();
        TableCell::KEYS.into_iter().zip(cell).for_each(|(key, name)| campaign.lab.asked.set(key, name));
        renames.into_iter().for_each(|(old, new)| rename(&mut campaign, old, new));
        use_draft(&mut campaign);
        let names = TableCell::KEYS
            .map(|key| campaign.lab.asked.get(key).and_then(Value::as_str).unwrap_or_default().to_owned());
        assert_eq!(TableCell::named(&campaign.draft(), campaign.about(), &names).unwrap().title(), renamed);
    }
}
