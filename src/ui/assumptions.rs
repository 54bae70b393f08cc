//! What a forecast is of, in words. The lab, a prepared fight and a running one all say it this way.

use super::figures::{aims, percent, sampled, win_rate};
use crate::analysis::{Scenario, Tally};
use crate::exchange::post::rules_named;
use crate::fight::{Side, Squad};
use crate::rules::sheet;

/// A longer list of names is cut short.
const MOST_NAMED: usize = 12;
/// Fights that nobody wins are mentioned beside a chance once they are this common.
const WORTH_A_MENTION: f64 = 0.01;

pub(super) const USUAL_PLAY: &str = "Everyone plays their usual action and standing orders.";

/// The heroes' chance. A low one is not a loss where many fights have no winner, so those are named.
pub(super) fn chance_with_caveat(tally: &Tally) -> String {
    match tally.per_run(tally.unfinished()) {
        undecided if undecided < WORTH_A_MENTION => win_rate(tally),
        undecided => format!("{} (nobody wins {})", win_rate(tally), percent(undecided, sampled(tally))),
    }
}

pub(super) fn starting_hp(scenario: &Scenario) -> &'static str {
    if scenario.rested { "full HP" } else { "the HP on their sheets" }
}

pub(super) fn assumptions(scenario: &Scenario) -> String {
    let [heroes, foes] =
        Side::BOTH.map(|side| scenario.standing(side).map(|squad| usize::from(squad.pick.count)).sum::<usize>());
    let hp = starting_hp(scenario);
    let start = scenario.start.under(scenario.system.about());
    let words = format!("{heroes} against {foes}, from {hp}. {USUAL_PLAY} {start}. {}", aims(scenario.targeting));
    words + &left_out(scenario)
}

/// A sentence to follow another, if anyone is at 0 HP.
pub(super) fn left_out(scenario: &Scenario) -> String {
    let down: Vec<_> = scenario.squads.iter().filter(|squad| scenario.starts_down(squad)).collect();
    if down.is_empty() { String::new() } else { format!(" Down at the start, and left out: {}.", names(&down)) }
}

/// "Warrior, Huntress against 8 × Nupi".
pub(super) fn sides(scenario: &Scenario) -> String {
    Side::BOTH.map(|side| names(&scenario.standing(side).collect::<Vec<_>>())).join(" against ")
}

/// As `sides`, with those who are down now.
pub(super) fn whole_sides(scenario: &Scenario) -> String {
    Side::BOTH.map(|side| names(&scenario.side(side).collect::<Vec<_>>())).join(" against ")
}

fn names(squads: &[&Squad]) -> String {
    let name = |Squad { pick, sheet }: &Squad| match pick.count {
        1 => sheet::name(sheet).to_owned(),
        count => format!("{count} × {}", sheet::name(sheet)),
    };
    some_names(&squads.iter().map(|squad| name(squad)).collect::<Vec<_>>())
}

/// A list of names, cut short if it is long.
pub(super) fn some_names(names: &[String]) -> String {
    let named = &names[..names.len().min(MOST_NAMED)];
    match names.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

pub(super) fn rules(scenario: &Scenario) -> String {
    let played = format!("Played under {}.", rules_named(&scenario.system));
    match scenario.system.about().changed_switches(&scenario.rules) {
        changed if changed.is_empty() => played,
        changed => format!("{played} Rule options: {}.", changed.join("; ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Campaign;
    use crate::rules::SystemId;

    #[test]
    fn a_hero_who_starts_down_is_named_and_not_counted() {
        let mut scenario = Campaign::sample(SystemId::Xibalba).scenario();
        scenario.squads[0].sheet.set("hp", 0);
        scenario.squads[4].pick.count = 3;
        assert_eq!(
            assumptions(&scenario),
            "3 against 6, from the HP on their sheets. Everyone plays their usual action and standing orders. The heroes \
             start. Heroes aim at the first standing, and foes at anyone, at random. Down at the start, and left out: Warrior."
        );
        assert!(sides(&scenario).starts_with("Huntress, Shield-bearer, Sun priest against 3 × Nupi, "));
    }

    #[test]
    fn fights_that_nobody_wins_are_not_passed_off_as_losses() {
        let words = |wins| chance_with_caveat(&Tally { runs: 1_000, wins, ..Tally::default() });
        assert_eq!([[476, 0], [476, 524]].map(words), ["47.6% (nobody wins 52.4%)", "47.6%"]);
    }
}
