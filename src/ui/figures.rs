//! Numbers in words. Only certainty shows as 0% or 100%.

use crate::analysis::Tally;
use crate::fight::{BySide, Targeting};

/// `runs` is how many samples the chance comes from, or `None` if it is exact.
pub(super) fn percent(chance: f64, runs: Option<u32>) -> String {
    // What never came up in so many runs very likely has a chance below three in that many.
    let unseen = |runs: u32| (300.0 / f64::from(runs.max(1))).clamp(0.1, 99.0);
    match (chance, runs) {
        (..=0.0, None) => "0%".to_owned(),
        (1.0.., None) => "100%".to_owned(),
        (..=0.0, Some(runs)) => format!("<{}%", decimal(unseen(runs))),
        (1.0.., Some(runs)) => format!(">{}%", decimal(100.0 - unseen(runs))),
        (..0.001, _) => "<0.1%".to_owned(),
        _ if chance > 0.999 => ">99.9%".to_owned(),
        _ => format!("{}%", decimal(chance * 100.0)),
    }
}

/// To one decimal place, which a whole number goes without.
pub(super) fn decimal(number: f64) -> String {
    let tenths = (number.abs() * 10.0).round() as i64;
    let sign = if number < 0.0 && tenths > 0 { "−" } else { "" };
    let fraction = if tenths % 10 == 0 { String::new() } else { format!(".{}", tenths % 10) };
    format!("{sign}{}{fraction}", grouped(tenths / 10))
}

pub(super) fn grouped(number: impl Into<i64>) -> String {
    match number.into() {
        number @ 1_000.. => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
        number => number.to_string(),
    }
}

/// "1 attack", "2 attacks".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as i64), if count == 1 { "" } else { "s" })
}

/// "exact", or the runs and the widest 95% margin that they can have.
pub(super) fn method(runs: Option<u32>) -> String {
    runs.map_or("exact".to_owned(), |runs| {
        let margin = (98.0 / f64::from(runs.max(1)).sqrt()).max(0.1);
        format!("estimated from {}, ±{}%", counted(runs as usize, "run"), decimal(margin))
    })
}

/// A stalemate is proven, not sampled.
pub(super) fn sampled(tally: &Tally) -> Option<u32> {
    Some(tally.runs).filter(|_| !tally.stalemate)
}

/// A tally of no runs is of a fight that could not be simulated.
pub(super) fn win_rate(tally: &Tally) -> String {
    if tally.runs == 0 { "no figure".to_owned() } else { percent(tally.win_rate(), sampled(tally)) }
}

/// The share of fights that nobody won.
pub(super) fn undecided(tally: &Tally) -> String {
    if tally.runs == 0 { String::new() } else { percent(tally.per_run(tally.unfinished()), sampled(tally)) }
}

/// Where the heroes' true chance lies, 19 times in 20.
pub(super) fn interval(tally: &Tally) -> String {
    let (low, high) = tally.interval();
    let [from, to] = [low, high].map(|end| percent(end.clamp(1e-9, 1.0 - 1e-9), None));
    match (low, high) {
        _ if tally.runs == 0 => String::new(),
        _ if tally.stalemate => "stalemate".to_owned(),
        (0.999.., _) => "above 99.9%".to_owned(),
        (_, ..0.001) => "below 0.1%".to_owned(),
        _ if from == to => format!("within 0.1 point of {from}"),
        _ => format!("{from} to {to}"),
    }
}

/// Whom a side aims at.
pub(super) fn aim(rule: Targeting) -> &'static str {
    match rule {
        Targeting::First => "the first standing",
        Targeting::Weakest => "the weakest",
        Targeting::Random => "anyone, at random",
        Targeting::Last => "their last target",
    }
}

pub(super) fn aims(targeting: BySide<Targeting>) -> String {
    format!("Heroes aim at {}, and foes at {}.", aim(targeting.heroes), aim(targeting.foes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_shows_as_0_or_100_percent() {
        let exact = [0.0, 1e-300, 0.00099, 0.001, 5.0 / 6.0, 0.999, 0.9999, 1.0].map(|chance| percent(chance, None));
        assert_eq!(exact, ["0%", "<0.1%", "<0.1%", "0.1%", "83.3%", "99.9%", ">99.9%", "100%"]);
        assert_eq!([0.0, 1.0].map(|chance| percent(chance, Some(10_000))), ["<0.1%", ">99.9%"]);
    }

    #[test]
    fn a_few_runs_that_all_go_one_way_do_not_claim_near_certainty() {
        assert_eq!([0.0, 1.0].map(|chance| percent(chance, Some(39))), ["<7.7%", ">92.3%"]);
        assert_eq!(interval(&Tally { runs: 39, wins: [39, 0], ..Tally::default() }), "91% to >99.9%");
    }

    #[test]
    fn an_interval_never_runs_from_a_figure_to_itself() {
        let words = |(won, runs)| interval(&Tally { runs, wins: [won, runs - won], ..Tally::default() });
        assert_eq!(
            [(500, 1_000), (997_000, 1_000_000), (100_000, 100_000), (0, 100_000)].map(words),
            ["46.9% to 53.1%", "within 0.1 point of 99.7%", "above 99.9%", "below 0.1%"]
        );
        assert_eq!(win_rate(&Tally::default()), "no figure");
    }

    #[test]
    fn numbers_are_grouped_and_rounded() {
        assert_eq!([1_234_567.06, -0.04, -2.56, 5.0].map(decimal), ["1,234,567.1", "0", "−2.6", "5"]);
        assert_eq!(method(Some(10_000)), "estimated from 10,000 runs, ±1%");
    }
}
