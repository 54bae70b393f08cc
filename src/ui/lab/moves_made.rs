//! How often each fighter made each move in a forecast.

use crate::analysis::{Scenario, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::fight::{Side, Squad};
use crate::rules::sheet;
use crate::ui::figures::decimal;
use crate::ui::prelude::*;
use crate::ui::sheets;

/// A sheet's moves by name, with how often one of its copies makes each in a fight.
struct Repertoire<'a> {
    squad: &'a Squad,
    moves: Vec<(&'a str, f64)>,
}

/// One who has only one move, and makes it, is left out: there is nothing to tell.
fn repertoires<'a>(scenario: &'a Scenario, tally: &'a Tally) -> Vec<Repertoire<'a>> {
    let mut fighters = tally.moves.iter();
    let mut all = Vec::new();
    for squad in &scenario.squads {
        let copies: Vec<_> = fighters.by_ref().take(squad.pick.count.into()).collect();
        let mean = |place: usize| {
            tally.per_run(copies.iter().filter_map(|moves| moves.get(place)).map(|made| made.1).sum::<u64>())
                / copies.len() as f64
        };
        let named = copies.first().into_iter().flat_map(|moves| moves.iter().enumerate());
        let moves: Vec<_> = named.map(|(place, (name, _))| (name.as_str(), mean(place))).collect();
        if moves.len() > 1 || (moves.iter().any(|(_, times)| *times == 0.0) && !scenario.starts_down(squad)) {
            all.push(Repertoire { squad, moves });
        }
    }
    all
}

pub(super) fn has_any(scenario: &Scenario, tally: &Tally) -> bool {
    !repertoires(scenario, tally).is_empty()
}

pub(super) fn chart(scenario: &Scenario, tally: &Tally) -> AnyView {
    let all = repertoires(scenario, tally);
    let most = all.iter().flat_map(|one| &one.moves).fold(f64::MIN_POSITIVE, |most, (_, times)| times.max(most));
    let part = |Repertoire { squad, moves }: &Repertoire| {
        let name = sheet::name(&squad.sheet);
        let bar = |&(label, times): &(&str, f64)| Bar {
            label: label.to_owned(),
            value: times / most,
            marked: squad.pick.side == Side::Foes,
            readout: in_a_fight(times),
        };
        let mut parts = vec![
            line("moves-of", name.to_owned()),
            ranked_bars(moves.iter().filter(|(_, times)| *times > 0.0).map(bar).collect()),
        ];
        let never: Vec<&str> = moves.iter().filter(|(_, times)| *times == 0.0).map(|(name, _)| *name).collect();
        if !never.is_empty() {
            let order = link(&format!("Give {name} a standing order"), "", &sheets::editing(&squad.pick.source));
            parts.push(block("never-made", vec![hint(format!("Never made: {}.", never.join(", "))), order]));
        }
        block("stack tight", parts)
    };
    block("stack", all.iter().map(part).collect())
}

pub(super) fn as_table(scenario: &Scenario, tally: &Tally) -> TextTable {
    let rows = |Repertoire { squad, moves }: Repertoire| {
        let row =
            |(made, times): (&str, f64)| vec![sheet::name(&squad.sheet).to_owned(), made.to_owned(), in_a_fight(times)];
        moves.into_iter().map(row).collect::<Vec<_>>()
    };
    TextTable::new(
        &["Fighter", "Move", "Times per fight"],
        repertoires(scenario, tally).into_iter().flat_map(rows).collect(),
    )
}

/// A move that is seldom made must not read as one that never is.
pub(super) fn in_a_fight(times: f64) -> String {
    if times > 0.0 && times < 0.05 { "<0.1".to_owned() } else { decimal(times) }
}
