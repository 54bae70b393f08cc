use super::*;

const SPELLS: &str = "Rulebook: Spells
Table Chart:
     | Fire | Ice
Fire | 0.5  | 2
Ice  | 1    | 0.5
Sheet:
Max HP = 24
Element = one of Chart
Move:
Power = 3
Bonus = 0d6
Element = one of Chart
Move list:
Name  | Element | Power | Bonus
Flame | Fire    | 4              # the mage's own
Frost | Ice
Storm | Ice     | 1     | 2d6 + 1
Attack:
Damage = (move's Power + move's Bonus) * Chart(move's Element, target's Element)";

fn spells() -> Campaign {
    let mage = json!({"name": "Mage", "player": true, "weapons": [{"name": "Flame"}]});
    let imp = json!({"name": "Imp", "element": "ice", "weapons": [{"name": "Frost", "power": 1}]});
    under(SPELLS, &[mage, imp])
}

fn cell(campaign: &Campaign, names: [&str; 3]) -> TableCell {
    TableCell::named(campaign.system.text().unwrap(), campaign.about(), &names.map(str::to_owned)).unwrap()
}

fn values(names: [&str; 3], typed: &str) -> Result<String, String> {
    let variants = cell(&spells(), names).variants(typed)?;
    Ok(variants.into_iter().map(|(value, _)| value).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_cells_value_reaches_the_fight_from_the_move_list_and_from_a_table() {
    let campaign = spells();
    let rounds = |names, typed| -> Vec<f64> {
        let rounds =
            |(_, system)| tally(&Scenario { system, ..campaign.scenario() }, 1).unwrap().mean_rounds().unwrap();
        cell(&campaign, names).variants(typed).unwrap().into_iter().map(rounds).collect()
    };
    assert_eq!(rounds(["Move list", "Flame", "Power"], "2, 4, 6, blank"), [6.0, 3.0, 2.0, 4.0]);
    assert_eq!(rounds(["Chart", "Fire", "Ice"], "0.5; 3"), [3.0, 12.0, 2.0]);
}

#[test]
fn with_nothing_typed_a_sweep_tries_values_that_suit_the_cell() {
    let suggested = |names| values(names, "").unwrap();
    assert_eq!(suggested(["", "", ""]), "0 1 2 3 4 5 6 7 8");
    assert_eq!(suggested(["Move list", "Frost", "Power"]), "0 1 2 3 4 5 6 7");
    assert_eq!(suggested(["Chart", "Fire", "Fire"]), "0 0.25 0.5 0.75 1 1.25 1.5");
    assert_eq!(suggested(["Move list", "Storm", "Bonus"]), "2d6-3 2d6-2 2d6-1 2d6 2d6 + 1 2d6+2 2d6+3 2d6+4 2d6+5");
    assert_eq!(suggested(["Move list", "Storm", "Element"]), "Fire Ice");
}

#[test]
fn a_value_that_does_not_fit_the_cell_is_refused_with_the_cause() {
    let refusal = |typed| values(["Move list", "Flame", "Power"], typed).unwrap_err();
    assert!(refusal("3, lots").starts_with("“lots” cannot be tried.") && refusal("lots").contains("whole numbers"));
    assert!(refusal("3 | 2d6").contains("a cell holds no"));
    assert_eq!(refusal(&"1,".repeat(22)), "A sweep tries 21 values at most.");
}

#[test]
fn a_sweep_says_whom_its_cell_does_not_reach() {
    let campaign = spells();
    let cautions = |row| cell(&campaign, ["Move list", row, "Power"]).cautions(&campaign.scenario()).concat();
    assert_eq!(
        ["Flame", "Frost", "Storm"].map(cautions),
        ["", "Imp's Frost has its own Power, so this does not change it.", "Nobody in this fight has Storm."]
    );
}

#[test]
fn applying_a_value_changes_that_cell_alone_in_play_and_in_the_draft_and_names_the_fights() {
    let mut campaign = spells();
    for (order, picks) in [&[("Mage", 1), ("Imp", 1)][..], &[("Imp", 2)]].into_iter().enumerate() {
        campaign.prepare_fight(Some(named(&campaign, picks)), order as u64, &mut Random::seeded(order as u64));
    }
    campaign.set_draft(SPELLS.replace("Max HP = 24", "Max HP = 30"));
    let flame = cell(&campaign, ["Move list", "Flame", "Power"]);
    assert_eq!(campaign.fights_reached_by(&flame), ["Fight 1"]);
    assert_eq!(campaign.fights_reached_by(&cell(&campaign, ["Chart", "Ice", "Ice"])), ["Fight 1", "Fight 2"]);

    let sheets = campaign.sheets.clone();
    campaign.adopt_cell(&flame, "6", 0).unwrap();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let expected = SPELLS.replace("| 4 ", "| 6 ");
    assert_eq!(words(campaign.system.text().unwrap()), words(&expected));
    assert_eq!(words(&campaign.draft()), words(&expected.replace("Max HP = 24", "Max HP = 30")));
    assert_eq!((campaign.sheets, &*campaign.workshop.earlier[0].text), (sheets, SPELLS));
}
