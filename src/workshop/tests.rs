use super::starters::STARTERS;
use super::{Editing, Text, TrialFighters};
use crate::analysis::{LineOdds, LinesQuestion, OddsQuestion};
use crate::campaign::Campaign;
use crate::dice::{Random, Unit};
use crate::rulebook::tests::games::GAMES;
use crate::rulebook::{CellAt, Holder, Thing, renamed_in_formula};
use crate::rules::{Matchup, Refusal, Ruleset, SystemId};

const FIELDS: &str = "Sheet:\nMax HP = 9\nMight = 2\nWeapon:\nDice = d6\nAction:\nStance = Low | High\n";

pub(super) fn rules(text: &str) -> Ruleset {
    Ruleset::from_text(text).unwrap_or_else(|faults| panic!("{}\nin\n{text}", faults[0]))
}

pub(super) fn playing(text: &str) -> Campaign {
    Campaign::new(rules(text), "", &mut Random::seeded(0))
}

pub(super) fn matchup(campaign: &Campaign) -> Matchup {
    TrialFighters::in_the_calculator(campaign).matchup(campaign, &rules(&campaign.draft()))
}

/// Each figure with the name or the code of its line.
fn figures(campaign: &Campaign) -> Vec<(String, LineOdds)> {
    let text = Text::new(&campaign.draft());
    let lines =
        LinesQuestion { matchup: matchup(campaign), lines: text.lines_that_run(&matchup(campaign)), moves: vec![] }
            .answer()
            .unwrap()
            .lines;
    lines.into_iter().map(|odds| (text.title(&text.rows[odds.line - 1]).to_owned(), odds)).collect()
}

pub(super) fn figure(campaign: &Campaign, title: &str) -> LineOdds {
    figures(campaign).into_iter().find(|(own, _)| own == title).unwrap_or_else(|| panic!("{title} has no figure")).1
}

pub(super) fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
}

fn renamed(text: &str, row: usize, new: &str) -> Result<String, String> {
    let text = Text::new(text);
    Ok(text.renaming_of(&text.rows[row]).ok_or("fixed")?.renamed(&text, new)?.text)
}

/// The taps at the `@`.
pub(super) fn taps(marked: &str) -> Vec<String> {
    let text = Text::new(&marked.replace('@', ""));
    text.taps(marked.find('@').unwrap(), None).into_iter().map(|tap| tap.written.trim().to_owned()).collect()
}

#[test]
fn every_line_of_every_starter_has_an_exact_figure_that_agrees_with_the_attacks_odds() {
    for starter in STARTERS {
        let campaign = starter.campaign(&mut Random::seeded(0)).unwrap();
        let all = figures(&campaign);
        let odds = OddsQuestion::from(matchup(&campaign)).answer().unwrap();
        assert_eq!(all.len(), Text::new(starter.text).lines_that_run(&matchup(&campaign)).len());
        assert!(all.iter().all(|(_, odds)| odds.runs.is_none() && odds.reached > 0.0), "{all:?}");
        let damage = figure(&campaign, "Damage");
        assert_near(damage.reached, odds.hit);
        assert_near(damage.mean * damage.reached, odds.mean);
        assert_near(damage.bars.iter().map(|bar| bar[2]).sum(), 1.0);
    }
}

#[test]
fn a_built_in_campaigns_draft_changes_nothing_and_each_step_written_into_it_has_a_figure() {
    for system in SystemId::ALL {
        let mut campaign = Campaign::sample(system);
        let by_the_book =
            OddsQuestion::from(TrialFighters::in_the_calculator(&campaign).matchup(&campaign, &campaign.system))
                .answer()
                .unwrap();
        assert_near(OddsQuestion::from(matchup(&campaign)).answer().unwrap().mean, by_the_book.mean);
        for step in system.as_base().steps {
            let (draft, _) = campaign.system.open_rule(&campaign.draft(), &campaign.head.rules, step.name).unwrap();
            campaign.set_draft(draft);
            assert_eq!(figure(&campaign, step.name).runs, None, "{}", step.name);
        }
        let hit = figure(&campaign, "Hit");
        assert_near(hit.mean * hit.reached, by_the_book.hit);
    }
}

#[test]
fn a_figure_is_of_the_occasions_on_which_its_line_is_worked_out() {
    let campaign = playing(
        "Sheet:\nMax HP = 9\nOrder:\nInitiative = d4 + 1\nTurn:\nHP += d2\nAttack:\nAllowed = yes\nPool = 3d6\n\
         Hit = count(Pool, 6, 6) > 0\nShare = 25%\nDamage = d4 / 2\nAfter:\nif Hit then attacker's HP -= 1",
    );
    let hits = 91.0 / 216.0;
    let expected = [
        ("Initiative", Unit::Number, 1.0, 3.5),
        ("HP += d2", Unit::Number, 1.0, 1.5),
        ("Allowed", Unit::Test, 1.0, 1.0),
        ("Pool", Unit::Number, 1.0, 10.5),
        ("Hit", Unit::Test, 1.0, hits),
        ("Share", Unit::Percent, hits, 0.25),
        ("Damage", Unit::Number, hits, 1.0),
        ("if Hit then attacker's HP -= 1", Unit::Test, 1.0, hits),
    ];
    for (title, unit, reached, mean) in expected {
        let odds = figure(&campaign, title);
        assert_eq!(odds.unit, unit, "{title}");
        assert_near(odds.reached, reached);
        assert_near(odds.mean, mean);
    }
}

#[test]
fn a_line_too_large_to_enumerate_is_sampled_and_one_that_stops_hides_only_those_below() {
    let large = playing("Sheet:\nMax HP = 9\nAttack:\nSmall = d6\nDamage = 100d1000000");
    assert_eq!(figure(&large, "Small").runs, None);
    let damage = figure(&large, "Damage");
    assert!(damage.runs > Some(100) && damage.bars.len() <= 30 && (damage.mean / 5e7 - 1.0).abs() < 0.01, "{damage:?}");
    let stopping = playing("Sheet:\nMax HP = 9\nAttack:\nRoll = d6\nPart = 1 / (Roll - 1)\nDamage = Part");
    assert_eq!(figures(&stopping).into_iter().map(|(title, _)| title).collect::<Vec<_>>(), ["Roll"]);
}

#[test]
fn renaming_any_name_of_any_starter_changes_no_odds() {
    let odds = |text: &str| OddsQuestion::from(matchup(&playing(text))).answer().unwrap().damage;
    for starter in STARTERS {
        let text = Text::new(starter.text);
        let before = odds(starter.text);
        for renaming in text.renamings() {
            let renamed = renaming.renamed(&text, "Größe 2").unwrap();
            assert_eq!(odds(&renamed.text), before, "{renaming:?}");
        }
    }
}

#[test]
fn a_rename_is_refused_if_it_would_leave_a_fault_or_change_a_meaning() {
    let text = "Sheet:\nMax HP = 9\nMight = 1\nPools:\nMana = 2\nTurn:\nLuck = d6\nAttack:\nBonus = 2\n\
                Twice(N) = N * Bonus\nRoll = d6 > 3\nDamage = Twice(attacker Might) + SUM(Roll, TRUE)";
    for (row, refused) in [
        (2, &["HP", "Name", "Max Mana", "Mana", "Luck"][..]),
        (4, &["HP", "Items", "Might"]),
        (6, &["HP", "Mana", "Acts", "Might"]),
        (8, &["N", "Name", "Attacker Might", "Attacker Mana", "First target", "True"]),
        (9, &["Max", "Sum"]),
        (10, &["Hit", "Damage", "Allowed"]),
    ] {
        assert!(renamed(text, row, "Other").is_ok());
        for name in refused {
            assert!(renamed(text, row, name).is_err(), "{row} {name}");
        }
    }
    assert_eq!(renamed(text, 2, "Name").unwrap_err(), "“Name” is a name that the app uses. Pick another.");
    assert_eq!(renamed(text, 2, "Mana").unwrap_err(), "The rulebook already uses the name “Mana”.");
}

#[test]
fn a_rename_says_what_it_renamed_and_reaches_faulty_lines() {
    let written = "Sheet:\nMax HP = 9\nKin = Elf | Orc\nFoe = Orc | Imp\nWeapon:\nBane = Orc | Troll\nPools:\nMana = 2\n\
                   Attack:\nWard = defender's choice(weapon's Bane is defender's Kin)\n\
                   Cost = (attacker_max_mana + Ward + (defender's Kin is Orc) + attacker's Foe is Orc\nDamage = (Orc) is attacker Kin";
    let text = Text::new(written);
    let renamed = |place: &str| text.renaming_at(written.find(place).unwrap()).unwrap().renamed(&text, "New").unwrap();
    let option = |holder, field: &str| Thing::Option { holder, field: field.to_owned() };
    let orc = renamed("Orc");
    assert_eq!(orc.things, [option(Holder::Sheet, "kin"), option(Holder::Weapon, "bane")]);
    assert_eq!(
        orc.text,
        written.replace("Orc", "New").replace("Foe = New", "Foe = Orc").replace("Foe is New", "Foe is Orc")
    );
    let mana = renamed("Mana");
    assert_eq!((&mana.things[..], &*mana.old), (&[Thing::Pool][..], "Mana"));
    assert_eq!(mana.text, written.replace("Mana", "New").replace("max_mana", "max_New"));
    assert_eq!((renamed("Ward").things, renamed("Ward").text), (vec![Thing::Choice], written.replace("Ward", "New")));
    assert_eq!(renamed("Bane").things, [Thing::Field(Holder::Weapon)]);
}

#[test]
fn names_in_a_formula_that_stands_alone_are_all_renamed_at_once() {
    let new_name = |key: &str| {
        let renames = [("faith", "Max"), ("max", "Faith"), ("max_mana", "No armor")];
        renames.iter().find(|(old, _)| *old == key).map(|(_, new)| (*new).to_owned())
    };
    assert_eq!(renamed_in_formula("max(2 + FAITH, Max) - Max Mana +", &new_name), "max(2 + Max, Faith) - No_armor +");
}

#[test]
fn a_rename_leaves_alone_whatever_else_has_that_name() {
    let text = "Sheet:\nMax HP = 9\nHigh = 1\nWeapon:\nHigh = 2\nAction:\nStance = Low | High\nAttack:\nTwice(High) = High * 2\n\
                High = attacker high + defender’s High + weapon's High # High\nDamage = High + (Stance is High)";
    let changes = |row| {
        renamed(text, row, "Tall")
            .unwrap()
            .lines()
            .zip(1..)
            .filter(|(line, _)| line.contains("Tall"))
            .map(|(line, number)| format!("{number} {line}"))
            .collect::<Vec<_>>()
    };
    assert_eq!(changes(2), ["3 Tall = 1", "10 High = attacker Tall + defender’s Tall + weapon's High # High"]);
    assert_eq!(changes(4), ["5 Tall = 2", "10 High = attacker high + defender’s High + weapon's Tall # High"]);
    assert_eq!(changes(9)[1], "11 Damage = Tall + (Stance is High)");
    assert_eq!(renamed(text, 1, "Life"), Err("fixed".to_owned()));
    for refused in ["", "2nd", "No armor", "d6", "Two-handed", "max hp"] {
        assert!(renamed(text, 2, refused).is_err(), "{refused}");
    }
}

#[test]
fn a_renamed_field_keeps_its_values_beside_a_new_one_and_takes_them_back_when_restored() {
    let mut campaign = STARTERS[0].campaign(&mut Random::seeded(0)).unwrap();
    let first = campaign.system.clone();
    let sheets = campaign.sheets.clone();
    let text = Text::new(&campaign.draft());
    let might = text.renaming_of(text.row_keyed("might").unwrap()).unwrap();
    campaign.rename_in_draft(might.renamed(&text, "Brawn").unwrap());
    campaign.set_draft(campaign.draft().replace("Brawn = 1", "Luck = 0\nBrawn = 1"));
    let second = rules(&campaign.draft());
    campaign.put_to_use(second.clone(), campaign.offered_renames(&second), 0);
    assert_eq!(campaign.workshop.draft, None);
    assert!(sheets.values().any(|sheet| sheet.get("might").is_some()));
    for (id, sheet) in &sheets {
        assert_eq!(campaign.sheets[id].get("brawn"), sheet.get("might"));
    }
    assert_eq!(campaign.rules_of(&campaign.workshop.earlier[0].text), first);
    campaign.put_to_use(first.clone(), campaign.offered_renames(&first), 0);
    assert_eq!(campaign.sheets, sheets);
}

#[test]
fn an_edit_lasts_while_it_keeps_to_one_row_or_leaves_a_fault() {
    let with = |hit: &str, damage: &str| format!("{FIELDS}Attack:\nHit = d100 <= {hit}\nDamage = {damage}");
    let first = rules(&with("50", "1"));
    let mut editing = Editing::new(&with("50", "1"), &first);
    for typed in ["5", "", "6", "60"] {
        editing = editing.then(&with(typed, "1"));
        assert_eq!((editing.before == first, editing.faults.is_empty()), (true, !typed.is_empty()));
    }
    assert_eq!(editing.then(&with("60", "2")).before, rules(&with("60", "1")));
}

#[test]
fn a_name_that_is_typed_over_is_offered_for_every_formula() {
    let text = STARTERS[0].text;
    let editing = Editing::new(text, &rules(text))
        .then(&text.replace("Might = 1", " = 1"))
        .then(&text.replace("Might = 1", "Brawn = 1"));
    let (renaming, new) = editing.half_renamed().unwrap();
    assert_eq!(renaming.renamed(&editing.text, &new).unwrap().text, text.replace("Might", "Brawn"));
}

#[test]
fn one_edit_mends_the_whole_draft() {
    let quoted = "> Sheet:\n> Max HP = 9 # é\n> Attack:\n> Damage = 2W6 # é";
    let (tap, count) = Editing::new(quoted, &Ruleset::default()).mend_for_all().unwrap();
    let mut mended = quoted.to_owned();
    mended.replace_range(tap.bytes, &tap.written);
    assert_eq!((mended, count), (quoted.replace("> ", "").replace('W', "d"), 5));
}

#[test]
fn the_taps_are_those_that_fit_at_the_cursor() {
    let at = |line: &str| taps(&format!("{FIELDS}Attack:\nRoll = d6\n{line}\nLater = 1"));
    assert_eq!(at("@")[..2], ["Hit =", "Damage ="]);
    assert_eq!(at("Damage = @")[..3], ["Roll", "Stance", "weapon's Dice"]);
    assert!(!at("Damage = @").contains(&"Later".to_owned()));
    assert_eq!(at("Damage = mi@")[..3], ["attacker's Might", "defender's Might", "min("]);
    assert_eq!(at("Damage = defender's @")[0], "defender's Might");
    assert_eq!(at("Damage = if Stance is @")[..2], ["Low", "High"]);
    assert_eq!(at("Damage = if Roll > 2 @")[0], "then");
    assert_eq!(at("Damage = max(Ro@ll")[..2], [")", "+"]);
    assert!(at("Damage = 1 # Ro@").is_empty());
}

#[test]
fn every_value_that_is_offered_makes_a_line_with_no_fault() {
    for starter in STARTERS {
        let start = starter.text.find("\nDamage = ").unwrap() + "\nDamage = ".len();
        let text = Text::new(&format!("{}\n", &starter.text[..start]));
        for tap in text.taps(start, None).iter().filter(|tap| !tap.written.contains('(')) {
            let is_a_value = !["if ", "not "].contains(&tap.written.as_str());
            let faults =
                Ruleset::from_text(&format!("{}{}", &starter.text[..start], tap.written)).err().unwrap_or_default();
            assert!(
                !is_a_value || faults.iter().all(|fault| fault.message.contains("option")),
                "{tap:?}: {}",
                faults[0]
            );
        }
    }
}

#[test]
fn any_text_is_inked_whole_and_has_taps_anywhere() {
    let odd = "\u{feff}Attack:\r\né's 's weapon_ = (\n else attacker \u{a0}x is 🎲 # é\nSheet: A =| b\rF(x";
    let cut_short = (0..STARTERS[4].text.len()).step_by(37).map(|end| &STARTERS[4].text[..end]);
    for draft in cut_short.chain([odd, &"\n".repeat(1_500)]) {
        let Editing { text, faults, .. } = Editing::new(draft, &Ruleset::default());
        let rows =
            text.rows.iter().map(|row| text.inked(row, &faults).iter().map(|stretch| stretch.0).collect::<String>());
        assert_eq!(rows.collect::<Vec<_>>().join("\n"), text.written);
        for cursor in text.written.len().saturating_sub(80)..text.written.len() + 2 {
            assert!(text.taps(cursor, None).iter().all(|tap| text.written.get(tap.bytes.clone()).is_some()));
        }
    }
}

#[test]
fn an_initiative_outside_its_section_is_pointed_out() {
    let stray = |lines: &str| {
        Editing::new(&format!("Sheet:\nMax HP = 9\n{lines}\nAttack:\nDamage = 1"), &Ruleset::default())
            .stray_initiative()
    };
    let texts = ["Turn:\nInitiative = d10", "Order:\nInitiative = d10", "Initiative = 2"];
    assert_eq!(texts.map(stray), [Some(3), None, None]);
}

#[test]
fn a_whole_game_has_figures_for_each_rule_and_every_section_about_one_fighter() {
    let campaign = playing(GAMES[4]);
    let titles = |campaign: &Campaign| figures(campaign).into_iter().map(|(title, _)| title).collect::<Vec<_>>();
    let of_every_move = [
        "HP -= max(Max HP / 20, 3)",
        "Acts",
        "Attack += Attack / 2",
        "Initiative",
        "Allowed",
        "user's MP -= move's Cost",
    ];
    assert_eq!(titles(&campaign)[..9], [&of_every_move[..], &["Hit", "Ratio", "Damage"]].concat());
    assert_near(figure(&campaign, "Initiative").mean, 13.5);
    let matchup =
        TrialFighters { lent: "Cure".to_owned(), ..TrialFighters::default() }.matchup(&campaign, &campaign.system);
    let text = Text::new(GAMES[4]);
    let lines = LinesQuestion { lines: text.lines_that_run(&matchup), matchup, moves: vec![] }.answer().unwrap().lines;
    let of_the_cure = lines.iter().filter(|odds| odds.made == "Cure");
    assert_eq!(of_the_cure.map(|odds| odds.mean.round()).collect::<Vec<_>>()[5..], [5.0, 27.0]);
}

#[test]
fn every_line_of_each_whole_game_that_is_given_a_figure_is_reached_unless_its_move_is_refused() {
    for game in GAMES {
        let campaign = playing(game);
        let found = figures(&campaign);
        assert!(found.iter().filter(|(_, odds)| odds.reached > 0.0).count() > 4);
        for (title, odds) in found.iter().filter(|(_, odds)| odds.reached == 0.0) {
            let made = OddsQuestion::from(matchup(&campaign).making_the_row(&odds.made)).answer();
            assert!(matches!(made, Err(Refusal::Forbidden(_))), "{title}: {odds:?}");
        }
    }
}

#[test]
fn headings_phrases_and_bars_have_their_own_ink() {
    let text = Text::new(
        "Table T:\nN | A\nX | d6\nCondition Slow:\nLasts = 2 turns\nRule Hex:\ntarget gets Slow for 2 rounds",
    );
    let inked = |row: usize| {
        let stretches = text.inked(&text.rows[row], &[]).into_iter().filter(|(_, ink, _)| !ink.is_empty());
        stretches.map(|(letters, ink, _)| format!("{letters}={ink}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [2, 3, 4].map(inked),
        ["|=note d6=dice-ink", "Condition Slow:=heading", "Lasts=defined 2=figure-ink turns=keyword"]
    );
    assert_eq!(inked(6), "target=keyword gets=keyword for=keyword 2=figure-ink rounds=keyword");
    assert_eq!(text.cell_at(text.written.find("d6").unwrap()), Some((0, CellAt { row: 1, column: 1 })));
}
