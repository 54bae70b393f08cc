//! Reading whole games: tables, words, moves and conditions.

use serde_json::json;

use super::super::{FieldKind, Glossary, Lasts, with_bars_for_tabs, with_tabs_again};
use super::spellings::{faults, with_mend};
use super::*;

macro_rules! game {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/move-cases/", $name, ".txt"))
    };
}

pub(crate) const GAMES: [&str; 5] = [game!("banners"), game!("forge"), game!("grit"), game!("heroic"), game!("saga")];

pub(super) const TABLES: &str = "Table Chart:\n | Plain | Fire | Ice\nPlain | 1 | 1 | 1\nFire | 1 | 0.5 | 2\nIce | 1 | 2\n\
    Table Gear:\nName | Might | Shiny | Kind | Blade\nSword | 5 | yes | Fire | d8\nMail | -1\n\
    Table Scars:\nHarm | Scar\n1-2 | Dazed\n3 to 4\n5+ | Burning\n\
    Condition Dazed:\nCondition Burning:\n\
    Sheet:\nMax HP = 20\nMight = 2\nElement = one of Chart\nWorn = some of Gear\nPools:\nMana = 6\n\
    Move:\nPower = 3\nInflicts = one of Conditions\n";

/// The damage that some lines of `Attack:` do between two fighters with every default.
fn damage(fields: &str, attack: &str, faces: &[i32]) -> i64 {
    let book = read(&format!("{fields}\nAttack:\n{attack}"));
    let setting = Setting::new(&book);
    let mut typed = Typed { faces: faces.iter().copied().collect(), ..Typed::default() };
    let mut run = Run::new(&book, &setting, fresh(&book, &setting), true);
    run.attack(&mut WholeSystemHost(&mut typed)).unwrap();
    assert!(typed.faces.is_empty(), "{attack} left dice over");
    run.progress.damage()
}

fn field<'b>(book: &'b Rulebook, key: &str) -> &'b super::super::BookField {
    book.fields.iter().find(|field| field.label.key == key).unwrap()
}

#[test]
fn each_whole_game_reads_without_a_fault_however_a_forum_spaces_it() {
    for text in GAMES {
        let book = read(text);
        for respaced in [
            text.replace('\n', "\r\n\r\n"),
            text.to_uppercase(),
            text.replace('\n', "\n\t"),
            text.replace(' ', "\u{a0}"),
        ] {
            let again = read(&respaced);
            assert_eq!(
                (again.statements.len(), again.moves.len(), again.words.len()),
                (book.statements.len(), book.moves.len(), book.words.len())
            );
        }
    }
}

#[test]
fn a_table_means_the_same_with_bars_tabs_borders_or_rules() {
    for table in [
        " | A | B\nX | 1\nY | | 7",
        "\tA\tB\nX\t1\t\nY\t\t7",
        "\t\tA\tB\n\tX\t1\n\tY\t\t7",
        "| | A | B |\n|:--|--:|---|\n| X | 1 | |\n| Y | | +7 | # A note.",
        "Name\t| A\t| B\n-----\nX\t| 1\n\nY\t|\t| 7",
    ] {
        let fields = format!("Sheet:\nMax HP = 9\nTable T, blank 2:\n{table}");
        assert_eq!(
            damage(&fields, "Damage = T(X) + 10 * T(X, B) + 100 * T(Y, A) + 1000 * T(Y, B)", &[]),
            7221,
            "{table}"
        );
    }
}

#[test]
fn a_numbered_row_is_found_rounded_down_and_held_to_the_ends() {
    let fields = "Sheet:\nMax HP = 9\nTable T:\nScore | Bonus\n-3 to -1 | 1\n0 | 2\n1–3 | 3\n4+ | d6";
    for (row, faces, expected) in
        [("-9", &[][..], 1), ("-0.5", &[], 1), ("0.9", &[], 2), ("3", &[], 3), ("99", &[5], 5)]
    {
        assert_eq!(damage(fields, &format!("Damage = T({row})"), faces), expected, "{row}");
    }
}

#[test]
fn lines_helpers_and_branches_hold_and_give_words() {
    for (attack, faces, expected) in [
        ("Kind = if yes then Fire else Ice\nDamage = Chart(Kind, Ice)", &[][..], 2),
        ("Kind = pick(d3, Plain, Fire, Ice)\nDamage = 1 + (Kind is Ice) + (Fire is not Kind)", &[3], 3),
        ("Against(Kind) = Chart(Kind, Fire)\nDamage = Against(Ice) + Against(user's Element)", &[], 3),
        ("Hot(Kind) = Kind is Fire\nDamage = Hot(Gear(Sword, Kind)) + Hot(Ice)", &[], 1),
        (
            "Either(A, B) = if d2 is 1 then A else B\nDamage = Chart(Either(Fire, Ice), Ice) + Either(10, 20)",
            &[1, 2],
            22,
        ),
        (
            "Damage = 1 + (Scars(3) is None) + (Scars(9, Scar) is Burning) + Chart(None, Fire) + Chart(Fire, move's Inflicts)",
            &[],
            3,
        ),
        ("Kind = ifs(no, Ice, yes, Fire)\nDamage = Chart(Kind, Ice)", &[], 2),
        (
            "Damage = Gear(Sword, Shiny) + Gear(Sword, Blade) + Gear(user's Worn, Might) + (Mail is not in user's Worn)",
            &[6],
            8,
        ),
        ("Damage = (move's Targets is Enemy) + (move's Rule is Attack)", &[], 2),
    ] {
        assert_eq!(damage(TABLES, attack, faces), expected, "{attack}");
    }
}

#[test]
fn a_bare_name_is_a_word_where_its_place_can_take_it_and_elsewhere_yields_to_any_other_name() {
    assert_eq!(damage(TABLES, "Fire = 40\nDamage = Chart(Fire, Ice) + Fire + (user's Element is Fire)", &[]), 42);
    assert_eq!(damage(TABLES, "Fire = 40\nIce = 2\nHeat = if yes then Fire else Ice\nDamage = Heat", &[]), 40);
    assert_eq!(
        damage(
            &TABLES.replace("Name |", "Stat |"),
            "Stat = if yes then Shiny else Blade\nDamage = Gear(Sword, Stat)",
            &[]
        ),
        1
    );
    assert_eq!(
        damage(TABLES, "Scar = Scars(1, Scar)\nKept = if yes then Scar else None\nDamage = Kept is Dazed", &[]),
        1
    );
}

#[test]
fn no_word_of_the_wider_language_is_a_keyword() {
    let sheet = "Sheet:\nMax HP = 9\n";
    for (fields, attack, expected) in [
        ("Action:\nRound = 4", "Damage = Round", 4),
        ("", "Round = 5\nDamage = 1 +\n  Round", 6),
        ("Counters:\nRound\nTurn:\nRound += 1", "Damage = 3 + attacker's Round", 3),
        (
            "Weapon:\nTargets = 3\nUses = 4\nRule = 5\nWhen = 6\nTakes = 7\nUp to = 8",
            "Damage = weapon's Targets * weapon's Uses + weapon's Rule",
            17,
        ),
        ("Switches:\nReply = yes", "Damage = 2 * Reply", 2),
        (
            "Counters:\nLoses turn\nGets hit\nTurn:\nLoses turn -= 1, Gets hit = 2\nif Loses turn then Loses turn = 0",
            "defender's Loses turn = 1\nDamage = 1",
            1,
        ),
        (
            "",
            "Target strikes back = 7\nUser gets lucky(N) = N\nDamage = if yes then Target strikes back else User gets lucky(1)",
            7,
        ),
        ("Action:\nPlace = In cover | Open", "Damage = 1 + (Place is In cover)", 2),
        ("Move = 30\nHero = 2\nUser = 1", "Damage = attacker's Move + attacker's Hero + attacker's User", 33),
        (
            "Switches:\nHero = 3\nTurn:\nActs = Hero > 1",
            "Allies(N) = N + Hero\nTarget number = 2\nDamage = Allies(Target number)",
            5,
        ),
        ("Action:\nArmor = None | Light", "None = 8\nDamage = None + (Armor is None)", 9),
    ] {
        assert_eq!(damage(&format!("{sheet}{fields}"), attack, &[]), expected, "{fields}\n{attack}");
    }
    let book = read(&format!("{sheet}One of us = 4\nTwin = One of us\nAttack:\nDamage = 1"));
    assert!(matches!(field(&book, "twin").kind, FieldKind::Derived(_)));
}

#[test]
fn a_default_tells_what_a_field_holds() {
    let book = read(&format!(
        "{}Attack:\nDamage = 1",
        TABLES.replace("Pools:", "Heft = Gear(Worn, Might)\nSwing = Gear(Worn, Blade)\nGrit = HP / 2\nPunch = d4 + Later\nLater = 1\nGold = 20000\nTax = Gold / 2\nHalf = Max HP / 2\nPools:")
            .replace("Power = 3", "Power = Might")
    ));
    let is_dice = |key| matches!(field(&book, key).kind, FieldKind::Dice(_));
    assert_eq!(["heft", "swing", "grit", "punch", "power"].map(is_dice), [false, true, true, true, true]);
    assert_eq!(["gold", "tax", "half"].map(|key| field(&book, key).range.1), [1_000_000, 1_000_000, 9_999]);
}

#[test]
fn a_dice_field_that_is_read_where_nothing_is_rolled_may_hold_no_dice() {
    let book = read(
        "Sheet:\nMax HP = 9\nLevel = 2\nMove:\nCost = Level * 2\nBlade = Level\nAttack:\nAllowed = user's HP > move's Cost\nDamage = move's Blade",
    );
    let place = |key| book.fields.iter().position(|field| field.label.key == key).unwrap();
    assert!(
        book.read_dice(place("cost"), "Level + HP").is_ok() && book.read_dice(place("blade"), "d6 + Level").is_ok()
    );
    assert!(book.read_dice(place("cost"), "d6").unwrap_err().message.contains("has no dice"));
    assert!(book.read_when("move's Cost > 1").is_ok());
    assert!(book.read_when("move's Blade > 1").unwrap_err().message.contains("“Blade” can hold dice"));
}

#[test]
fn the_move_lists_rows_are_the_values_that_a_sheet_would_hold() {
    let book = read(game!("heroic"));
    let row = |name| book.moves.iter().find(|row| row.values.name() == name).unwrap();
    let values = |name| serde_json::Value::from(row(name).values.clone());
    assert_eq!(
        values("Fireball"),
        json!({"name": "Fireball", "rule": "blast", "targets": "enemies", "up_to": 3, "dice": "4d6", "kind": "fire", "slots": 1})
    );
    assert_eq!(
        values("Hold"),
        json!({"name": "Hold", "rule": "hex", "uses": "1 per fight", "slots": 1, "inflicts": "held", "when": "Round is 1"})
    );
    assert_eq!(["Sword", "Punch"].map(|name| row(name).is_everyones), [false, true]);
}

#[test]
fn a_condition_has_its_terms_its_shifts_and_its_lines_apart() {
    let book = read(game!("grit"));
    let [winded, broken, ..] = &book.conditions[..] else { panic!() };
    assert_eq!(
        (winded.lasts, winded.outlasts, winded.shifts.len(), winded.block.statements.len()),
        (Some(Lasts { count: 2, in_rounds: false }), false, 1, 0)
    );
    assert_eq!((broken.lasts, broken.outlasts, broken.shifts.len(), broken.block.statements.len()), (None, true, 1, 1));
}

#[test]
fn changes_in_words_stand_wherever_a_change_may() {
    for lines in [
        "After:\ntarget gets Dazed for 2 turns, user loses Burning, user's Mana -= 1, target strikes back",
        "After:\nif (if Hit then Damage else 0) > 2 then user gets move's Inflicts for move's Power rounds,\n  user strikes again",
        "After:\ndefender gets pick(d2, Dazed, None) for d3 + 1 turn",
        "Turn end:\nif Dazed then loses Dazed, gets if Burning then Burning else Dazed",
        "Use:\nuser gets Dazed\nmove's Uses left -= 1",
        "Round:\nHP += allies(Dazed and Mail is in Worn), Mana = enemies(Hero + Round)",
        "Counters:\nDead\nDefeat:\nHurt = HP < 3\nDead = Dead > 0\nDown = Hurt or Dead",
    ] {
        read(&format!("{TABLES}Attack:\nDamage = 1\n{lines}"));
    }
}

/// `TABLES` with an attack and these lines.
fn with_lines(lines: &str) -> String {
    format!("{TABLES}Attack:\nDamage = 1\n{lines}")
}

#[test]
fn a_slip_in_a_table_or_a_new_section_has_one_fault_whose_mend_cures_it() {
    for (written, mended) in [
        ("Table T:\nN | A\n1-3 | 1\n5-6 | 2", "Table T:\nN | A\n1-3 | 1\n4-6 | 2"),
        ("Table T:\nN | A\n1-3 | 1\n3+ | 2", "Table T:\nN | A\n1-3 | 1\n4+ | 2"),
        ("Table T:\nN | A\n01-95 | 1\n96-00 | 2", "Table T:\nN | A\n01-95 | 1\n96-100 | 2"),
        ("Table T:\nN | A\n3-1 | 1", "Table T:\nN | A\n1 to 3 | 1"),
        ("Table T:\nN | A\nX | 1-3", "Table T:\nN | A\nX | roll(1, 3)"),
        ("Table T:\nN | A\nX | 1,5", "Table T:\nN | A\nX | 1.5"),
        ("Table T:\nN | A\nX | 1\nY | -", "Table T:\nN | A\nX | 1\nY | "),
        ("Table T:\nN | A\nX | yes\nY | x", "Table T:\nN | A\nX | yes\nY | yes"),
        ("Table T:\nN | A | B\nX   1   2", "Table T:\nN | A | B\nX | 1 | 2"),
        ("Table T:\nX\tY\nX\t1\t2\nY\t3", "Table T:\nName\tX\tY\nX\t1\t2\nY\t3"),
        ("Tabel T:\nN | A\nX | 1", "Table T:\nN | A\nX | 1"),
        (
            "Table T:\nN | A\nX | Burnin\nAfter:\ntarget gets T(X)",
            "Table T:\nN | A\nX | Burning\nAfter:\ntarget gets T(X)",
        ),
        ("Move list:\nName | Powr\nJab | 1", "Move list:\nName | Power\nJab | 1"),
        ("Move list:\nMove | Power\nJab | 1", "Move list:\nName | Power\nJab | 1"),
        ("Move list:\nName | Targets\nJab | Enemys", "Move list:\nName | Targets\nJab | Enemy"),
        ("Move list:\nName | Inflicts\nJab | Dazd", "Move list:\nName | Inflicts\nJab | Dazed"),
        ("Move list:\nName | When\nJab | not Dazed", "Move list:\nName | When\nJab | not user's Dazed"),
        ("Rule Heal:\nMove list:\nName | Rule\nJab | Heel", "Rule Heal:\nMove list:\nName | Rule\nJab | Heal"),
        ("Rule Heal:\nAfter Heel:", "Rule Heal:\nAfter Heal:"),
        ("Rule Heal\nX = 1", "Rule Heal:\nX = 1"),
        ("Action:\nStance = one of Chrat", "Action:\nStance = one of Chart"),
        ("X = Chart(Fier, Ice)", "X = Chart(Fire, Ice)"),
        ("X = Gear(Sword, Shiney)", "X = Gear(Sword, Shiny)"),
        ("X = Chrat(Fire, Ice)", "X = Chart(Fire, Ice)"),
        ("X = Swrod is in user's Worn", "X = Sword is in user's Worn"),
        ("X = Sword is in Worn", "X = Sword is in user's Worn"),
        ("X = target's Dazd", "X = target's Dazed"),
        ("target gets Dazd", "target gets Dazed"),
        ("target get Dazed", "target gets Dazed"),
        ("gets Dazed", "target gets Dazed"),
        ("target gets Dazed for 2", "target gets Dazed for 2 turns"),
        ("user strikes back", "target strikes back"),
        ("Turn:\nuser gets Dazed", "Turn:\ngets Dazed"),
        ("Use:\nMana -= 1", "Use:\nuser's Mana -= 1"),
        ("Condition Slow:\nLasts = 2", "Condition Slow:\nLasts = 2 turns"),
        ("Defeat:\nDamage takes = Manna, HP", "Defeat:\nDamage takes = Mana, HP"),
    ] {
        let text = with_lines(written);
        let [fault] = &faults(&text)[..] else { panic!("{written}: {:?}", faults(&text)) };
        let mend = fault.mend.as_ref().unwrap_or_else(|| panic!("{written}: {fault}"));
        assert_eq!(with_mend(&text, mend), with_lines(mended), "{fault}");
        read(&with_lines(mended));
    }
}

#[test]
fn each_rule_of_tables_moves_and_conditions_is_enforced_on_the_line_that_breaks_it() {
    for (lines, words) in [
        ("Table T:", "a row of headings"),
        ("Table T:\nN | A\nX | 1 | 2", "3 cells, and the table has 2 headings"),
        ("Table T:\nN | A\nX | 1\nY | 2\nZ | high", "“A” holds numbers, and “high” does not fit"),
        ("Table T:\nN | A\nX | Low\nY | High\nZ | 3", "holds words"),
        ("Table T:\nN | A\nX | d6 + Might", "have no names"),
        ("Table T:\nN | A\nX | 1\nx | 2", "already a row"),
        ("Table T:\nN | A\nX | 1\n | 2", "needs a name"),
        ("Table T:\nN | A\n1 | 1\n2 | 1\nMany | 2", "found by number"),
        ("Table T:\nN | A\n1+ | 1\n2 | 1", "only on the last row"),
        ("Table T:\nN | A\n4 | 1\n1 | 1", "from the lowest number"),
        ("Table T:\nN | A\nX | 1\nSpeed = 3", "Put a heading"),
        ("Table:", "with its name"),
        ("Move list:\nName | Power\nJab | d6", "holds whole numbers"),
        ("Move list:\nName | Uses\nJab | 2 per day", "per rest"),
        ("Move list:\nName | Takes\nJab | half", "or “all”"),
        ("Move list:\nName | When\nJab | d6 > 3", "has no dice"),
        ("Move list:\nName | When\nJab | user's Mana", "must be yes or no"),
        ("Move list:\nName | Rule\nJab | Summon", "“Rule Summon:”"),
        ("X = user's Element + 1", "not a number"),
        ("X = Scars(1) * 2", "gives a word"),
        ("Y = Scars(1)\nX = Y is Fire", "has no option “Fire”"),
        ("X = if yes then Scars(1) else 0", "all numbers or all words"),
        ("Twice(N) = 2 * N\nX = Twice(user's Element)", "not a number"),
        ("X = Gear(user's Worn, Kind)", "hold words"),
        ("X = user's Worn", "several rows"),
        ("X = Chart", "is a table"),
        ("X = allies(d6)", "has no dice"),
        ("target gets 3", "a condition's name"),
        ("target gets Frozen", "“Condition Frozen:”"),
        ("target loses Dazed for 2 turns", "has no “for”"),
        ("target's Dazed = 1", "Give it with “gets”"),
        ("user's Hero = 1", "cannot be changed"),
        ("Use:\nX = target's Might", "has no target"),
        ("Use:\ntarget strikes back", "in a rule"),
        ("Use:\nCost = 2\nRule Hex:\nAllowed = Cost > 1", "before “Use:” runs"),
        ("Use:\nCost = 2\nRule Hex:\nCost = 1", "already defined"),
        ("Rule Hex:\nY = 1\nRule Heal:\nX = Y", "belongs to “Rule Hex:”"),
        ("Condition Might:", "already defined"),
        ("Condition Ready for war:", "cannot be in a condition's name"),
        ("Condition Slow:\nLasts = d3 turns", "for d3 turns"),
        ("Condition Slow:\nMight = 1", "“+=” or “-=”"),
        ("Condition Slow:\nif HP < 3 then Might += 1", "no “if”"),
        ("Condition Slow:\nMight += d4", "no dice"),
        ("Condition Slow:\nMight += HP", "the sheet's own fields"),
        ("Condition Slow:\nMax HP -= 1", "a maximum"),
        ("Defeat:\nDown = d6 > 3", "no dice"),
        ("Defeat:\nDown = allies(1) < 2", "cannot be in “Defeat:”"),
        ("Defeat:\nMana = 1", "changes nothing"),
        ("Counters:\nStage = 1 to 6", "starts at 0"),
        ("Kept:\nXP = -1", "from 0 to 1,000,000"),
    ] {
        let text = with_lines(lines);
        let [fault] = &faults(&text)[..] else { panic!("{lines}: {:?}", faults(&text)) };
        assert!(fault.place.unwrap().line == text.lines().count() && fault.message.contains(words), "{lines}: {fault}");
    }
    assert!(faults("Based on: Old Way\nDying:\nHP = 1")[0].message.contains("for a whole system"));
}

#[test]
fn a_game_is_accepted_at_each_limit_and_refused_just_past_it() {
    let numbered =
        |count: usize, line: &str| (0..count).map(|n| line.replace('@', &format!("A{n}"))).collect::<String>();
    let texts: [(&dyn Fn(usize) -> String, usize); 5] = [
        (&|count| format!("Table T:\nName\n{}Move list:\nName\n---\nJab", numbered(count - 1, "@\n")), 2_000),
        (&|count| format!("Table T:\nName{}\nX", numbered(count - 1, " | @")), 40),
        (&|count| numbered(count, "Condition @:\n"), 32),
        (&|count| numbered(count, "Rule @:\n"), 20),
        (&|count| format!("Kept:\nXP = 0\nCounters:\n{}", numbered(count - 1, "@ = -1 to 1\n")), 32),
    ];
    for (text, limit) in texts {
        let found = |count| faults(&format!("Sheet:\nMax HP = 1\nAttack:\nDamage = 1\n{}", text(count))).len();
        assert_eq!((found(limit), found(limit + 1)), (0, 1), "{limit}");
    }
}

#[test]
fn a_table_with_tabs_is_posted_with_bars_that_mean_the_same_and_come_back_as_tabs() {
    let text = "Sheet:\n\tMax HP = 9\nTable T:\n\t\tA\tB\n\tX\t\t7\t# A\tnote | here.\n\tY | 1\t| 2\nAttack:\nDamage =\tT(X, B)";
    let posted = with_bars_for_tabs(text);
    let cells = |text: &str| read(text).passages.into_iter().map(|passage| passage.cells).collect::<Vec<_>>();
    assert_eq!(cells(&posted.replace('\t', "    ")), cells(text));
    assert_eq!(with_tabs_again(&posted), text);
}

#[test]
fn a_whole_game_with_any_line_cut_short_doubled_or_left_out_never_panics() {
    for text in GAMES {
        let lines: Vec<&str> = text.lines().collect();
        for (place, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            let ends = line.char_indices().map(|(end, _)| end).skip(place % 19).step_by(19);
            for changed in ends
                .flat_map(|end| [line[..end].to_owned(), line[end..].to_owned()])
                .chain([String::new(), format!("{line}\n{line}")])
            {
                let text = [&lines[..place], &[&changed], &lines[place + 1..]].concat().join("\n");
                for fault in faults(&text) {
                    assert!(fault.mend.is_none_or(|mend| text.get(mend.span.bytes()).is_some()), "{changed}");
                }
                Glossary::in_sight(&text, &bases(), text.len());
            }
        }
    }
}

/// Texts of about the greatest length, each of which makes some part of reading do as much as it can.
fn largest_texts() -> Vec<String> {
    let numbered = |count: usize, line: &str| (0..count).map(|n| line.replace('@', &n.to_string())).collect::<String>();
    let rows = numbered(2_000, "R@ | 1\n");
    let head = "Sheet:\nMax HP = 9\n";
    let attack = |term: &str, count| format!("{}Damage = 0{}", numbered(150, "L@ = 1\n"), term.repeat(count));
    vec![
        format!(
            "{head}{}Table T:\nName | A\n{rows}Attack:\n{}",
            numbered(99, "F@ = one of T\n"),
            attack("+T(user's F1)", 5_500)
        ),
        format!(
            "{head}Table T:\nName{}\n{}Attack:\nDamage = 1",
            numbered(39, "|C@"),
            numbered(320, &format!("R@{}\n", numbered(39, "|w#_@").replace('#', "@")))
        ),
        format!(
            "{head}Table T:\nName{}\n{}Attack:\nDamage = 1",
            numbered(39, "|C@"),
            numbered(1_150, &format!("R@{}\n", "|?".repeat(39)))
        ),
        format!("{head}Table T:\nName | A\n{rows}Attack:\n{}", attack("+T(Q1)", 12_000)),
        format!("{head}Attack:\n{}", attack("+Q", 48_000)),
        format!("{head}Attack:\n{}", attack("+allies(HP)", 8_500)),
        format!(
            "{head}Table T:\nName | A\n{}Move:\nK = one of T\nMove list:\nName | K | When\n{}Attack:\nDamage = 1",
            numbered(1_000, "R@ | 1\n"),
            numbered(1_000, "M@ | Q@ | move's Name is M@\n")
        ),
    ]
}

#[test]
fn the_largest_texts_are_read_and_glossed() {
    for text in largest_texts() {
        assert!((35_000..=100_000).contains(&text.len()), "{}", text.len());
        let found = faults(&text).len();

        assert_eq!(Glossary::of(&text, &bases()).faults.len(), found);
    }
}
