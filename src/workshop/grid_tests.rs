use super::starters::STARTERS;
use super::starters::reference::TOPICS;
use super::{Editing, Pasted, Text, tidied_cell};
use crate::dice::Random;
use crate::rulebook::tests::games::GAMES;
use crate::rulebook::{CellAt, TableGrid};
use crate::rules::{Ruleset, SystemId};
use crate::schema::Sheet;

const GEAR: &str = "Table Gear:\nName|Edge|Kind # Headings\n---|---\n# Blades\nSword|5|Sharp\nMail|1\n\n# The sheet\n";
const REST: &str = "Sheet:\nMax HP = 9\nMove:\nPower = 1\nAttack:\nDamage = move's Power\n";
const MOVES: &str = "Move list:\nName  | Power\nSlash | 4\nBonk  | 2\n";

fn at(row: usize, column: usize) -> CellAt {
    CellAt { row, column }
}

fn edited(text: &str, edit: impl Fn(&mut TableGrid)) -> String {
    let mut grid = TableGrid::all_in(text).remove(0);
    edit(&mut grid);
    grid.written_into(text)
}

/// Without the blanks at each row's end, or the rows that are all blank.
fn cells(grid: &TableGrid) -> Vec<String> {
    let rows = grid.rows.iter().map(|row| row.cells.join(",").trim_end_matches(',').to_owned());
    rows.filter(|row| !row.is_empty()).collect()
}

fn pasted_in_the_grid(text: &str, at: CellAt, copied: &str) -> Vec<String> {
    cells(&TableGrid::all_in(&edited(text, |grid| grid.paste(at, &Pasted::read(copied).unwrap())))[0])
}

/// Pastes at the `@`.
fn pasted_in_the_text(marked: &str, copied: &str) -> Option<String> {
    let cursor = marked.find('@').unwrap();
    Text::new(&marked.replace('@', "")).with_cells_pasted(cursor..cursor, copied).map(Result::unwrap)
}

fn assert_no_fault(text: &str) {
    if let Err(faults) = Ruleset::from_text(text) {
        panic!("{}\nin\n{text}", faults[0]);
    }
}

#[test]
fn an_edit_aligns_its_table_and_keeps_every_note_and_every_other_line() {
    assert_eq!(
        edited(&format!("{GEAR}{REST}"), |grid| grid.set(at(2, 2), "Dull")),
        format!(
            "Table Gear:\nName  | Edge | Kind  # Headings\n------|------|------\n# Blades\nSword | 5    | Sharp\n\
             Mail  | 1    | Dull\n\n# The sheet\n{REST}"
        )
    );
}

#[test]
fn aligning_changes_no_cell_of_any_whole_game_and_does_nothing_the_second_time() {
    for game in GAMES {
        for (table, grid) in TableGrid::all_in(game).iter().enumerate() {
            let aligned = Text::new(&grid.written_into(game));
            assert_no_fault(&aligned.written);
            assert_eq!(cells(&aligned.tables()[table]), cells(grid));
            assert_eq!(aligned.aligned(table), aligned.written);
        }
    }
}

#[test]
fn the_text_reads_back_as_the_grid_after_any_run_of_edits() {
    let values = ["", "", "", "7", "d6 + 1", "Größe", "火", "Turn:", "a = b", "\"q\""];
    for seed in 0..60 {
        let mut random = Random::seeded(seed);
        let mut text = format!("{GEAR}{REST}");
        for _ in 0..40 {
            let mut grid = TableGrid::all_in(&text).remove(0);
            let mut below = |count: usize| random.below(count as u32) as usize;
            let place = at(below(grid.rows.len() + 1), below(grid.columns() + 1));
            match below(8) {
                0 if place.row < grid.rows.len() => grid.remove_row(place.row),
                1 if place.row < grid.rows.len() => grid.copy_row(place.row),
                2 => grid.remove_column(place.column),
                3 => grid.swap_rows(place.row, place.row + 1),
                4 => grid.swap_columns(place.column, place.column + 1),
                _ => grid.set(place, values[below(values.len())]),
            }
            text = grid.written_into(&text);
            assert_eq!(cells(&TableGrid::all_in(&text)[0]), cells(&grid), "{text}");
            assert!(text.ends_with(&format!("\n\n# The sheet\n{REST}")) && text.contains("# Blades"), "{text}");
        }
    }
}

#[test]
fn a_table_is_left_unpadded_where_padding_would_pass_the_limit() {
    let rows: String = (0..1_900).map(|row| format!("R{row}|1|2|3\n")).collect();
    let text = format!("Table T:\n{}\n{rows}{REST}", ["N", "A", "B", "C"].map(|name| name.repeat(30)).join("|"));
    assert_no_fault(&edited(&text, |grid| grid.set(at(1, 1), "9")));
}

#[test]
fn a_copy_of_a_row_has_a_name_of_its_own() {
    let copied = edited(&edited(MOVES, |grid| grid.copy_row(1)), |grid| grid.copy_row(2));
    assert_eq!(cells(&TableGrid::all_in(&copied)[0])[1..], ["Slash,4", "Slash 2,4", "Slash 3,4", "Bonk,2"]);
}

#[test]
fn pasted_cells_are_written_over_those_from_the_chosen_one_on() {
    assert_eq!(
        pasted_in_the_grid(MOVES, at(2, 0), "Jab\t1\r\nHew\t9\r\n"),
        ["Name,Power", "Slash,4", "Jab,1", "Hew,9"]
    );
    assert_eq!(pasted_in_the_grid(MOVES, at(0, 2), "Cost\n\n3\n"), ["Name,Power,Cost", "Slash,4", "Bonk,2,3"]);
}

#[test]
fn pasted_rows_that_bring_their_headings_go_by_name_and_replace_the_table_only_at_its_corner() {
    let copied = "name\tCost\tPower\nJab\t1\t3\nSLASH\t2\t8\n";
    assert_eq!(pasted_in_the_grid(MOVES, at(3, 0), copied), ["Name,Power,Cost", "SLASH,8,2", "Bonk,2", "Jab,3,1"]);
    assert_eq!(pasted_in_the_grid(MOVES, at(0, 0), copied), ["name,Cost,Power", "Jab,1,3", "SLASH,2,8"]);
}

#[test]
fn a_quoted_cell_lands_on_one_line_and_one_that_would_break_its_row_is_refused() {
    let read = Pasted::read("\"Two\nlines\"\t\"a \"\"b\"\"\"\r\n\"open\t5\" é\n").unwrap();
    assert_eq!(read.0, [["Two lines", "a \"b\""], ["\"open", "5\" é"]]);
    let own_quotes = Pasted::read("\"Big\" axe\t1\n\"Unclosed\t2\nJab\t3").unwrap();
    assert_eq!(own_quotes.0, [["\"Big\" axe", "1"], ["\"Unclosed", "2"], ["Jab", "3"]]);
    assert_eq!(Pasted::read("Jab\t#N/A").unwrap_err(), "A cell cannot hold “#N/A”, as “#” starts a note.");
    assert!(tidied_cell("a|b").is_err() && Pasted::read("\t\n\t").is_err());
    assert!(Pasted::read(&"a\tb\n".repeat(3_000)).unwrap_err().contains("2,000 rows"));
}

#[test]
fn cells_pasted_into_the_text_land_as_rows_below_the_cursors() {
    assert_eq!(
        pasted_in_the_text(&MOVES.replace("Slash", "Sla@sh"), "Uppercut\t7\n").unwrap(),
        "Move list:\nName     | Power\nSlash    | 4\nUppercut | 7\nBonk     | 2\n"
    );
    assert_eq!(
        pasted_in_the_text("Table Chart:\n@\nSheet:", "\tFire\tIce\nFire\t0.5\t2\n").unwrap(),
        "Table Chart:\n     | Fire | Ice\nFire | 0.5  | 2\n\nSheet:"
    );
}

#[test]
fn cells_pasted_outside_a_table_become_a_table_or_moves_and_cut_no_section_in_two() {
    let inside_the_sheet = REST.replace("Max HP", "@Max HP");
    let chart = pasted_in_the_text(&inside_the_sheet, "\tFire\tIce\nFire\t0.5\t2\n").unwrap();
    assert!(
        chart.starts_with("Sheet:\nMax HP = 9\n\nTable Chart:\n     | Fire | Ice\nFire | 0.5  | 2\nMove:"),
        "{chart}"
    );
    let moves = pasted_in_the_text(&inside_the_sheet, "Name\tPower\nJab\t3\n").unwrap();
    assert_eq!(Ruleset::from_text(&moves).unwrap().about().move_list().rows.len(), 1);
    let more = pasted_in_the_text(&format!("{inside_the_sheet}{MOVES}"), "Name\tPower\nJab\t3\n").unwrap();
    assert_eq!(more, format!("{REST}{MOVES}Jab   | 3\n"));
}

#[test]
fn ordinary_text_with_tabs_in_it_is_pasted_as_it_is() {
    for copied in
        ["\tRoll = d6\n\tHit = Roll > 2", "Roll =\td6\nHit =\tyes", "Name\tEdge\nSheet:\nLuck = 1", "Slash", ""]
    {
        assert_eq!(pasted_in_the_text(&format!("{REST}@"), copied), None, "{copied}");
    }
}

#[test]
fn the_cursor_keeps_its_place_when_its_table_is_aligned() {
    let text = Text::new("Table T:\nName|É\nSword|15\nSheet:");
    let aligned = text.aligned(0);
    for (before, after) in [("Sword|1", "Sword | 1"), ("Name|É", "Name  | É"), ("She", "She")] {
        let end = |text: &str, part: &str| text.find(part).unwrap() + part.len();
        assert_eq!(text.same_place_in(&aligned, end(&text.written, before)), end(&aligned, after));
    }
}

#[test]
fn one_tap_makes_a_field_of_the_right_kind_for_each_new_column_of_moves() {
    let list = "Move list:\nName|Cost|Loud|Dice|Gives|Kind|School\nZap|2|TRUE|2d6|Dazed|Mail|Storm\nJab||no|1|||Fist";
    let draft = format!("{GEAR}Sheet:\nMax HP = 9\n{list}\nCondition Dazed:\nAttack:\nDamage = 1");
    let (headings, mended) = Editing::new(&draft, &Ruleset::default()).missing_fields().unwrap();
    assert_eq!(headings.len(), 6);
    let fields = "Move:\nCost = 0\nLoud = no\nDice = 0d6\nGives = one of Conditions\nKind = one of Gear\nSchool = None | Storm | Fist\n";
    assert!(mended.contains(fields), "{mended}");
    assert_no_fault(&mended);
}

#[test]
fn a_cell_is_offered_the_values_of_its_column() {
    let system = Ruleset::from_text(GAMES[4]).unwrap();
    let grid = TableGrid::all_in(GAMES[4]).remove(2);
    let offers = |row, heading| grid.offers(at(row, grid.column_headed(heading).unwrap_or(11)), system.about());
    assert_eq!(offers(1, "Rule"), ["Attack", "Heal", "Boon"]);
    assert_eq!(offers(1, "Inflicts"), ["None", "Poisoned", "Asleep", "Enraged"]);
    assert_eq!(offers(0, "A new one"), ["Up to", "Takes", "Everyone"]);
    for column in 1..grid.columns() {
        for offer in grid.offers(at(1, column), system.about()) {
            let mut grid = grid.clone();
            grid.set(at(1, column), &offer);
            assert_no_fault(&grid.written_into(GAMES[4]));
        }
    }
}

#[test]
fn typing_over_a_name_in_a_grid_renames_it_everywhere_and_leaves_the_tables_aligned() {
    let editing = Editing::new(GAMES[4], &Ruleset::default());
    let typed = |table: usize, at, typed| editing.renamed_by_typing(&editing.text.tables()[table], at, typed);
    let renamed = Text::new(&typed(0, at(2, 0), "Hellfire").unwrap().text);
    assert!(!renamed.written.contains("Fire") && renamed.written.contains("yes   | Hellfire"));
    assert!([0, 2].iter().all(|table| renamed.aligned(*table) == renamed.written));
    assert!(typed(1, at(0, 3), "Sorcery").unwrap().text.contains("Magic = Mind + Gear(Worn, Sorcery)"));
    assert!(typed(2, at(0, 3), "Force").unwrap().text.contains("move's Force * Ratio"));
    // A value, another field's name and a blank are only typed in.
    assert_eq!([typed(2, at(5, 7), "Water"), typed(2, at(0, 3), "Takes"), typed(2, at(1, 0), "")], [None, None, None]);
}

#[test]
fn every_section_can_be_added_by_a_tap_to_any_draft_and_then_again_with_all_the_others() {
    let house_rules = SystemId::ALL.map(|system| format!("Based on: {}\n\nAttack:\n", system.about().name));
    let drafts = STARTERS.iter().map(|starter| starter.text).chain(GAMES).chain(house_rules.iter().map(String::as_str));
    for draft in drafts {
        let examples = TOPICS.iter().flat_map(|topic| topic.sections);
        let examples: Vec<_> =
            examples.filter(|example| example.suits_a_house_rule() || !draft.contains("Based on:")).collect();
        let mut with_all = draft.to_owned();
        for example in &examples {
            let (text, last) = example.added_to(draft);
            assert_no_fault(&text);
            assert!(!text[last].is_empty());
            with_all = example.added_to(&example.added_to(&with_all).0).0;
        }
        assert_no_fault(&with_all);
    }
}

#[test]
fn an_example_adds_its_moves_to_the_list_that_is_there_and_overwrites_none() {
    let heal =
        TOPICS.iter().flat_map(|topic| topic.sections).find(|example| example.text.contains("Rule Heal:")).unwrap();
    let (text, _) = heal.added_to(&format!("{REST}{MOVES}Cure  | 9\n"));
    assert_eq!(cells(&TableGrid::all_in(&text)[0])[3..], ["Cure,9", "Cure 2,,Heal,Ally"]);
}

#[test]
fn a_column_that_a_formula_can_ask_for_and_a_chart_lacks_is_pointed_out_and_added() {
    let text = Text::new(
        "Table Chart:\n| Fire\nPlain | 1\nFire | 2\nSheet:\nMax HP = 9\nKind = one of Chart\nAttack:\nDamage = Chart(user's Kind, target's Kind)",
    );
    let [(table, gap)] = text.gaps().collect::<Vec<_>>()[..] else { panic!("{:?}", text.glossary.gaps) };
    let filled = Text::new(&text.with_gap_filled(table, gap).0);
    assert_eq!(cells(&filled.tables()[0])[0], ",Fire,Plain");
    assert_eq!(filled.gaps().count(), 0);
    assert_eq!(Text::new(GAMES[4]).gaps().count(), 0);
}

#[test]
fn a_field_is_widened_for_a_cell_that_it_cannot_hold_and_keeps_its_default() {
    let widened = |field: &str, cell: &str| {
        let draft = format!(
            "{}Move list:\nName | Kind\nJab | {cell}\nHew",
            REST.replace("Power = 1", &format!("Power = 1\n{field}"))
        );
        let tap = Editing::new(&draft, &Ruleset::default()).wider_field(None)?;
        assert_no_fault(&tap.made_in(&draft));
        Some(tap.written)
    };
    assert_eq!(widened("Kind = 0", "Fire").unwrap(), "Kind = None | Fire");
    assert_eq!(widened("Kind = None | Fire", "Ice").unwrap(), "Kind = None | Fire | Ice");
    assert_eq!(widened("Kind = 4", "2d6").unwrap(), "Kind = 0d6 + 4");
    assert_eq!([widened("Kind = 4", "1o"), widened("Kind = 4", "Fire"), widened("Kind = 4", "5")], [None, None, None]);
}

#[test]
fn a_rule_that_no_move_uses_is_pointed_out_and_given_to_the_moves_that_name_it() {
    let fields = REST.replace("Power = 1", "Power = 1\nEffect = None | Heal");
    let written = format!("{fields}Move list:\nName | Effect\nJab\nMend | Heal\nRule Heal:\ntarget's HP += 1");
    let unused =
        |text: &str, sheets: &[&Sheet]| Text::new(text).unused_rule(Ruleset::from_text(text).unwrap().about(), sheets);
    let mended = unused(&written, &[]).unwrap().mended.unwrap();
    assert_eq!(cells(&TableGrid::all_in(&mended)[0]), ["Name,Effect,Rule", "Jab", "Mend,Heal,Heal"]);
    let healer = Sheet::from(&serde_json::json!({"weapons": [{"name": "Salve", "rule": "heal"}]}));
    assert!(unused(&mended, &[]).is_none() && unused(&written, &[&healer]).is_none());
    assert!(STARTERS.iter().all(|starter| unused(starter.text, &[]).is_none()));
}

#[test]
fn targets_in_ordinary_words_are_all_mended_in_one_tap() {
    let draft = format!(
        "{REST}Move list:\nName | Targets\nA | One enemy\nB | All enemies\nC | each ally\nD | Caster\nE | Two foes"
    );
    let (tap, count) = Editing::new(&draft, &Ruleset::default()).mend_for_all().unwrap();
    assert_eq!(count, 4);
    assert!(tap.made_in(&draft).ends_with("A | Enemy\nB | Enemies\nC | Allies\nD | Self\nE | Two foes"));
}

#[test]
fn a_rulebook_with_a_move_list_has_moves_though_its_fields_are_under_weapon() {
    let system = Ruleset::from_text(&format!("{}{MOVES}", REST.replace("Move:", "Weapon:"))).unwrap();
    assert_eq!(system.about().move_list().item(), "move");
}
