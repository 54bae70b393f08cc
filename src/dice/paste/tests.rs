use proptest::prelude::*;

use super::Paste;
use crate::dice::{Die, Face, Role};

fn die(low: i32, high: i32) -> Face {
    Face::of(Die { low, high, ..Die::new(Role::Attacker, "", "", 1) }, 1, low)
}

/// Every face of the line, each taken for such a die, and the account of it.
fn read(line: &str, wanted: &Face) -> Result<(Vec<i32>, String), String> {
    let mut paste = Paste::read(line, wanted)?;
    let mut faces = Vec::new();
    while !paste.is_empty() {
        faces.push(paste.take(wanted)?.value);
    }
    Ok((faces, paste.account().unwrap_or_default()))
}

/// Reports every line that fails, not only the first.
fn assert_faces(wanted: &Face, cases: &[(&str, &[i32])]) {
    let got = |line| read(line, wanted).map(|(faces, _)| faces);
    let wrong = cases.iter().filter(|(line, faces)| got(line).as_deref() != Ok(faces));
    let wrong: Vec<_> = wrong.map(|(line, _)| format!("{line} gave {:?}", got(line))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_sample_paste_gives_its_faces() {
    let rows: Vec<_> = include_str!("../../../tests/samples/dice-pastes.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 7);
    for row in rows {
        let (line, right) = row.split_once('\t').unwrap();
        let faces = right.split(';').next().unwrap().split(' ').filter_map(|word| word.parse().ok());
        assert_faces(&die(1, 10), &[(line, &faces.collect::<Vec<_>>())]);
    }
}

#[test]
fn faces_are_found_however_a_line_brackets_marks_and_totals_them() {
    let lines = [
        "8 3 10",
        "8,3,10",
        "8; 3; 10",
        "8\n3\n10",
        "8 3 0",
        "[8] [3] [10]",
        "[8, 3], 10",
        "8 3 10 (21)",
        "21 (8, 3, 10)",
        "8 + 3 + 10 = 21",
        "8, 3, 10 + 2",
        "I rolled 8, 3 and 10.",
        "Nupi 2 rolls 8, 3, 10 vs DC 15",
        "Agility 8 Strength 3 Speed 10",
        ":game_die: 8, 3, 10",
        "（８、３、１０）＝２１",
        "3d10: 8 3 10 21",
        "3d10 = 8, 3, 10",
        "d10: 8 d10: 3 d10: 10",
        "@ann_7 🎲 **Result**: 3d10 (8, 3, **10**) + 4 **Total**: 25",
        "Result: 3d10 (*8*, *3*, 10) - 1 Total: 20",
        "🎲 ann99 Request: `[3d10 + 4]` Roll: `[8, 3, 10]` Result: `25`",
        "` 25 ` ⟵ [8, 3, **10**] 3d10 + 4",
        "` 11 ` ⟵ [8, 3] 2d10 ` 10 ` ⟵ [10] 1d10",
        "`3d10+4` = (8+3+10)+4 = 25",
        "rolling 3d10 + 4 ( 8 + 3 + 10 )+4 = 25",
        "Rolling 3d10-1: (8+3+10)-1: Total = 20",
        "Rolled 3d10+4 : 8, 3, 10 + 4, total 25",
        "Attack: 3d10 + 4 ⇒ (8, 3, 10) + 4 = 25",
        "Punch 1: 2d10+8: [8, 3]+8 = 19 | Damage: 1d10: [10] = 10",
        "2d10 (8, 3) = 11 1d10 (10) = 10",
        "2d10 (8, 3) + 1d10 (10) + 2 = 23",
        "12:34, Today: Knight rolled 25 using 3d10+4 with rolls of 8,3,10.",
        "Knight rolled 21 using 3d10 ((8,3,10)).",
        "Attack: 3d10+4 25 [3d10=8, 3, 10]",
        "3d10+4 → [8,3,10,+4] = (25)",
        "(3d10)[8][3][10](21)",
        "[b]3d10[/b]: [color=red]8[/color], 3, [b]10[/b] = [u]21[/u]",
        "3d10 (8, 3, 10) * 2 = 42",
        "3d10>=8 [8, 3, 10] = 2 successes",
        "2031-04-09 20:15 [8, 3, 10]",
    ];
    assert_faces(&die(1, 10), &lines.map(|line| (line, [8, 3, 10].as_slice())));
}

#[test]
fn a_number_in_a_name_or_a_target_is_never_a_die() {
    let lines = [
        "Goblin 2 rolled 8",
        "Goblin 2 rolls 8",
        "Goblin 2 rolls an 8",
        "Goblin 2 rolled an 8 against Knight 3",
        "Goblin 2: 8",
        "Goblin #2 got 8.",
        "Goblin 2 swings and rolls 8",
        "Goblin 2 hits Orc 3 and rolled 8",
        "Goblin 2 attacks Orc 3: 8",
        "Goblin 2 (8)",
        "Goblin 2 rolled 1d10 = 8",
        "Round 3: Goblin 2 rolled 8 vs DC 5",
        "Round 3: 8",
        "8 vs 5",
        "Agility 8 vs DC 5",
        "Roll: 8 Bonus: 2",
        "Roll: 8, Target: 5",
        "2nd attack: 8",
        "I rolled a 10-sided die: 8",
        "1. 8",
    ];
    assert_faces(&die(1, 10), &lines.map(|line| (line, [8].as_slice())));
}

#[test]
fn a_lists_numbers_are_never_dice() {
    let lines = [
        "1. 8\n2. 3\n3. 10",
        "1. 8 2. 3 3. 10",
        "1) 8 2) 3 3) 10",
        "1: 8, 2: 3, 3: 10",
        "1 - 8 2 - 3 3 - 10",
        "#1: 8 #2: 3 #3: 10",
        "Die 1: 8 Die 2: 3 Die 3: 10",
        "Roll 1: 8, Roll 2: 3, Roll 3: 10",
        "My rolls: 1. 8 2. 3 3. 10",
        "1. Agility 8 2. Strength 3 3. Speed 10",
        "1. Agility: 8 2. Strength: 3 3. Speed: 10",
        "1. 1d10 (8) = 8 2. 1d10 (3) = 3 3. 1d10 (10) = 10",
        "1. 8, 3 2. 10",
        "4. 8 5. 3 6. 10",
        "1. 8 2. 3 3. 10 Total: 21",
    ];
    assert_faces(&die(1, 10), &lines.map(|line| (line, [8, 3, 10].as_slice())));
}

#[test]
fn faces_that_count_up_are_not_taken_for_a_lists_numbers() {
    let cases: [(_, &[_]); 8] = [
        ("1. 2 2. 1 3. 3", &[2, 1, 3]),
        ("1 2 3", &[1, 2, 3]),
        ("(1) (2) (3)", &[1, 2, 3]),
        ("1, 2.", &[1, 2]),
        ("8. 3. 9. 4.", &[8, 3, 9, 4]),
        ("Agility 1. Strength 2. Speed 5.", &[1, 2, 5]),
        ("Agility: 1. Strength: 2. Speed: 5.", &[1, 2, 5]),
        ("Ann rolled a 1. Bo rolled a 2. Cy rolled a natural 5.", &[1, 2, 5]),
    ];
    assert_faces(&die(1, 10), &cases);
}

#[test]
fn every_named_or_counted_die_is_read() {
    let lines = [
        "Agility: 8, Dexterity: 3, Speed: 10",
        "Agility: 8 Dexterity: 3 Speed: 10 Total: 21",
        "Agility 8, Dexterity 3, Speed 10",
        "Agility = 8, Dexterity = 3, Speed = 10",
        "Goblin 1: 8, Goblin 2: 3, Goblin 5: 10",
        "Goblin 2 rolled 8, Goblin 3 rolled 3 and the Ogre rolled 10",
        "Ann rolled an 8 Bo rolled a 3 Cy rolled a 10",
        "I rolled 8 for agility, 3 for strength and 10 for speed",
        "I rolled 8 then 3 then 10",
        "A: 8, B: 3, C: 10",
        "Ann rolls 8, Bo rolls 3, Cy rolls 10",
        "You rolled 3 dice: 8 3 10",
        "Rolling 3 dice... 8, 3, 10 = 21",
        "I rolled 3 times and got 8, 3 and 10",
        "2 successes: 8 3 10",
        "You rolled 2 successes (8, 3, 10)",
    ];
    assert_faces(&die(1, 10), &lines.map(|line| (line, [8, 3, 10].as_slice())));
    let cases: [(_, &[_]); 2] =
        [("Agility: 8, Dexterity: 3", &[8, 3]), ("You rolled 5 dice: 8 3 10 2 6", &[8, 3, 10, 2, 6])];
    assert_faces(&die(1, 10), &cases);
}

#[test]
fn a_subtotal_before_its_faces_is_never_a_die() {
    let cases: [(_, &[_]); 6] = [
        ("(2D6+3) ＞ 7[3,4]+3 ＞ 10", &[3, 4]),
        ("DiceBot : (2D6+3) > 7[3,4]+3 > 10", &[3, 4]),
        ("(1D6+2) ＞ 4[4]+2 ＞ 6", &[4]),
        ("(2D6+1D6) ＞ 7[3,4]+2[2] ＞ 9", &[3, 4, 2]),
        ("(2D6>=7) ＞ 7[3,4] ＞ 7 ＞ 成功", &[3, 4]),
        ("(1D6) ＞ 5", &[5]),
    ];
    assert_faces(&die(1, 6), &cases);
}

#[test]
fn a_bonus_is_never_a_die() {
    let lines = ["[8]+2", "(8) - 2 = 6", "8-2", "1d10+2: 8+2 = 10", "1d10 + 2 (8) + 2", "1d10+2 = 10", "1d10 (8) (+2)"];
    assert_faces(&die(1, 10), &lines.map(|line| (line, [8].as_slice())));
}

#[test]
fn dropped_and_exploded_dice_are_faces_and_a_replaced_one_is_not() {
    let cases: [(_, &[_]); 6] = [
        ("2d6kh1 (~~3~~, 5) + 5 = `10`", &[3, 5]),
        ("2d6kl1 (3, 5) = 3", &[3, 5]),
        ("4d6dl1 [s]1[/s], 4, 5, 2 = 11", &[1, 4, 5, 2]),
        ("2d6! (6!, 2, 4) = 12", &[6, 2, 4]),
        ("1d6ro1 (~~1~~, 4) = 4", &[4]),
        ("1d6 (5) - 1d6 (2) = 3", &[5, 2]),
    ];
    assert_faces(&die(1, 6), &cases);
}

#[test]
fn fate_dice_are_read_as_signs_or_as_numbers() {
    let lines = ["+ - 0 +", "+−0+", "1 -1 0 1", "[+][-][ ][+]", "4dF (+, -, 0, +) + 2 = 3", "4dF+2: (1+-1+0+1)+2 = 3"];
    assert_faces(&die(-1, 1), &lines.map(|line| (line, [1, -1, 0, 1].as_slice())));
    assert_faces(&die(-1, 1), &[("+", &[1]), ("−", &[-1]), ("0", &[0]), ("-1", &[-1]), ("+1", &[1])]);
}

#[test]
fn a_die_that_starts_at_zero_may_be_rolled_as_a_larger_one_less_one() {
    assert_eq!(read("1d3-1 (3) - 1 = 2", &die(0, 2)).unwrap().0, [2]);
    assert_eq!(read("1d3 (2)", &die(0, 2)), Err("The line's 2 is from a d3, but this die is 0–2.".to_owned()));
}

#[test]
fn a_large_pool_takes_its_sum_its_total_or_each_of_its_dice() {
    let each = format!("{}4", "2 ".repeat(30));
    assert_faces(&Face { count: 31, ..die(1, 10) }, &[("170", &[170]), ("31d10+5 = 175", &[170]), (&each, &[64])]);
}

#[test]
fn a_line_that_is_in_doubt_is_refused_with_the_cause() {
    for (line, cause) in [
        ("3d10 (8, 3, 10) = 22", "The line's total is 22, but its dice come to 21."),
        ("[8]+2 = 11", "The line's total is 11, but its dice come to 10."),
        ("2d10kh1 (3, 5) = 3", "The line's total is 3, but its dice come to 5."),
        ("3d10 (8, 3)", "The line names 3 dice but shows 2."),
        ("2d10 = 9", "9 is a total"),
        ("(2d10)[9]", "9 is a total"),
        ("Knight rolled 9 using 2d10", "9 is a total"),
        ("Total: 9", "9 is a total"),
        ("(1d10+2)[9]", "9 could be the die, or the total with +2."),
        ("Knight: (1d10+2)[9] Ogre: (1d10+3)[7]", "Each number could be the die, or the total with its bonus."),
        ("(1d10+2)[9] (1d10-2)[7]", "Each number could be the die"),
        ("(1d10)[9] (1d10+3)[7]", "Each number could be the die"),
        ("(2d10)[9] (2d10)[7]", "9 is a total"),
        ("You rolled 5 dice: 8 3 10 2", "The line names 5 dice but shows 4."),
        ("(2D10+3) ＞ 7[3,4]+3 ＞ 11", "The line's total is 11, but its dice come to 10."),
        ("1d20 (9)", "The line's 9 is from a d20, but this die is d10."),
        ("5d10", "Type a whole number from 1 to 10."),
        ("1d10+2", "Type a whole number from 1 to 10."),
        ("11", "Type a whole number from 1 to 10."),
        ("-1", "Type a whole number from 1 to 10."),
        (".5", "Type a whole number from 1 to 10."),
        ("2.5", "Type a whole number from 1 to 10."),
        ("", "Type a whole number from 1 to 10."),
    ] {
        let got = read(line, &die(1, 10));
        assert!(got.as_ref().is_err_and(|refusal| refusal.starts_with(cause)), "{line} gave {got:?}");
    }
}

#[test]
fn the_account_says_what_was_read_and_what_was_left_over() {
    let account = |line| read(line, &die(1, 10)).unwrap().1;
    assert_eq!(account("[8]+2"), "Read 8. Left over, as not a die: +2.");
    assert_eq!(account("1d10+2 = 10"), "Read 8. Left over, as not a die: +2.");
    assert_eq!(
        account("2d10 (8, 3) = 11 vs DC 9"),
        "Read 8, 3. The line adds up to its total of 11. Left over, as not a die: 9."
    );
    assert_eq!(account("[8]*2 = 16"), "Read 8. Left over, as not a die: *2.");
    assert_eq!(account("Goblin 2 rolled 8"), "Read 8. Left over, as not a die: 2.");
    assert_eq!(account("Rolls: 8, 3 Damage: 5"), "Read 8, 3. Left over, as not a die: 5.");
    assert_eq!(account("10"), "");
}

#[test]
fn a_face_that_does_not_fit_waits_with_those_after_it() {
    let d10 = die(1, 10);
    let d100 = die(1, 100);
    let mut paste = Paste::read("[7, 60, 00]", &d10).unwrap();
    assert_eq!(paste.take(&d10).unwrap().value, 7);
    assert!(paste.take(&d10).is_err());
    assert_eq!(paste.rest(), "60, 00");
    assert_eq!([paste.take(&d100).unwrap().value, paste.take(&d100).unwrap().value], [60, 100]);
}

proptest! {
    #[test]
    fn a_bots_line_gives_its_faces_and_is_refused_if_its_total_is_off(
        faces in prop::collection::vec(1..=10, 1..8),
        bonus in -9..=9,
        gap in prop::sample::select(vec![", ", ",", " ", "+", " + "]),
        layout in prop::sample::select(vec!["N B (F) B = T", "N B: [F] Result: T", "T ⟵ [F] N B", "rolled T using N B ((F))"]),
    ) {
        let line = |total: i32| {
            let listed = faces.iter().map(i32::to_string).collect::<Vec<_>>().join(gap);
            layout.replace('N', &format!("{}d10", faces.len())).replace('B', &format!("{bonus:+}"))
                .replace('F', &listed).replace('T', &total.to_string())
        };
        let total = faces.iter().sum::<i32>() + bonus;
        prop_assert_eq!(read(&line(total), &die(1, 10)).map(|(faces, _)| faces), Ok(faces.clone()), "{}", line(total));
        prop_assert!(read(&line(total + 1), &die(1, 10)).is_err(), "{}", line(total + 1));
    }

    #[test]
    fn numbered_items_and_numbered_fighters_give_their_faces_whatever_the_numbers(
        faces in prop::collection::vec(1..=10, 2..8),
        item in prop::sample::select(vec!["N. F", "N) F", "N: F", "Die N: F", "Orc N rolled F", "Orc N: F", "Orc N rolls F"]),
        gap in prop::sample::select(vec![" ", ", ", "\n"]),
    ) {
        let written = |(place, face): (usize, &i32)| item.replace('N', &(place + 1).to_string()).replace('F', &face.to_string());
        let line = faces.iter().enumerate().map(written).collect::<Vec<_>>().join(gap);
        prop_assert_eq!(read(&line, &die(1, 10)).map(|(faces, _)| faces), Ok(faces), "{}", line);
    }

    #[test]
    fn no_line_panics_or_gives_a_face_that_the_die_lacks(
        line in "([0-9]{1,12}|[0-9]{0,20}d[0-9f%]{1,11}|kh|total|rolled|dice|dc|orc|~~|[-+=,:.>|()\\[\\]*!⟵🐉 ]){0,14}",
        low in -1..=1,
    ) {
        if let Ok((faces, _)) = read(&line, &die(low, low + 2)) {
            prop_assert!(faces.iter().all(|face| (low..=low + 2).contains(face)));
        }
    }
}
