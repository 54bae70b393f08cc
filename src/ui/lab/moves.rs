//! What each move is worth, and which are too strong or never worth making.

use super::moves_made::in_a_fight;
use super::running::{controls, no_verdict, noted, seed};
use crate::analysis::{Gap, MoveReport, MoveReports, MoveVerdict, Scenario, report_on_moves};
use crate::exchange::spreadsheet::TextTable;
use crate::fight::Side;
use crate::schema::so_many;
use crate::ui::advising::points;
use crate::ui::assumptions::assumptions;
use crate::ui::figures::{decimal, grouped, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

/// The longest bar is at least this much of a side's chance, so that the luck of the dice does not fill the chart.
const LEAST_SCALE: f64 = 0.1;

pub(super) fn moves(scenario: Memo<Scenario>) -> AnyView {
    let seed = memo(seed);
    let found = RwSignal::new(MoveReports::default());
    let study = Study::new(move |study| {
        let scenario = scenario.get();
        let seed = seed.get();
        found.set(MoveReports::default());
        Box::pin(async move {
            report_on_moves(&scenario, seed, &study, &|so_far| drop(found.try_set(so_far.clone()))).await
        })
    });
    let verdicts = live(move || match &*found.read() {
        reports if reports.moves.is_empty() => no_verdict(study),
        reports => verdicts(reports, study.is_complete()),
    });
    let chart = live(move || losses(&found.read()));
    let table = move || noted(as_table(&found.read()), method(&found.read()), &scenario.read(), study);
    let each_fighter =
        live(move || block("stack", found.read().moves.chunk_by(|a, b| a.squad == b.squad).map(fighter).collect()));
    let key = move || format!("{} {}", method(&found.read()), assumptions(&scenario.read()));
    let chart = figure("Points of its side's chance that are lost without each move", chart, table);
    block("stack", vec![controls(study), verdicts, chart, each_fighter, hint(text(key))])
}

fn title(report: &MoveReport) -> String {
    format!("{}'s {}", report.fighter, report.name)
}

fn verdict(report: &MoveReport) -> Option<String> {
    let side = report.side.name();
    let name = title(report);
    Some(match (report.verdict.as_ref()?, report.loss) {
        (MoveVerdict::TooStrong, loss) => {
            format!("{name} looks too strong. Without it the {side} lose {} points.", points(loss?))
        }
        (MoveVerdict::NeverWorthMaking, None) => {
            format!("{name} is never worth making here. It is never made, and making it did not help.")
        }
        (MoveVerdict::NeverWorthMaking, Some(_)) => {
            format!("{name} is never worth making here. The {side} do as well without it, whenever it is made.")
        }
        (MoveVerdict::BetterWithout { instead }, loss) => {
            let instead = instead.as_ref().map(|other| format!(", using {other} instead")).unwrap_or_default();
            let gain = points(loss?.reversed());
            format!("{} does better without {}{instead}. The {side} gain {gain} points.", report.fighter, report.name)
        }
        (MoveVerdict::Misplayed { change, gain }, loss) => {
            let as_played = if loss.is_some() { "is made at the wrong times" } else { "is never made" };
            format!("{name} {as_played}. It is worth {} points if {change}.", points(*gain))
        }
    })
}

fn verdicts(reports: &MoveReports, is_complete: bool) -> AnyView {
    let (strong, weak): (Vec<_>, Vec<_>) =
        reports.moves.iter().partition(|report| report.verdict == Some(MoveVerdict::TooStrong));
    let mut lines: Vec<String> = strong.into_iter().chain(weak).filter_map(verdict).collect();
    let headline = match reports.chances.heroes {
        _ if reports.moves.iter().all(|report| report.is_only_attack) => {
            "Nobody here has a choice of moves.".to_owned()
        }
        None => "Weighing each move…".to_owned(),
        Some(chance) => {
            let with_all = format!("With every move, the heroes win {}.", percent(chance, Some(reports.counted_runs)));
            if Side::BOTH.into_iter().any(|side| reports.is_lopsided(side)) {
                with_all + " That is too one-sided to show which moves are never worth making. Make it fair first."
            } else if is_complete && lines.is_empty() {
                with_all + " No move is too strong, and none is shown to be worthless."
            } else {
                with_all
            }
        }
    };
    lines.extend(Side::BOTH.into_iter().filter(|_| is_complete).filter_map(|side| most_missed(reports, side)));
    let mut parts = vec![line("advice", headline), bullets("facts", lines)];
    let is_misplayed = |report: &MoveReport| {
        matches!(report.verdict, Some(MoveVerdict::Misplayed { .. } | MoveVerdict::BetterWithout { .. }))
    };
    if reports.moves.iter().any(is_misplayed) {
        parts.push(hint("A move's standing order, on its sheet, says when it is made. Tactics can set those for you."));
    }
    block("stack tight", parts)
}

/// The move that a side would miss most, unless that has a verdict already.
fn most_missed(reports: &MoveReports, side: Side) -> Option<String> {
    let measured =
        reports.moves.iter().filter(|report| report.side == side).filter_map(|report| Some((report, report.loss?)));
    let (report, loss) = measured.max_by(|one, other| one.1.mean.total_cmp(&other.1.mean))?;
    let words = format!("The {} lean most on {}, which is worth {} points.", side.name(), title(report), points(loss));
    (loss.is_clear() && report.verdict.is_none()).then_some(words)
}

/// A bar cannot be shorter than nothing, so the moves that a side does better without have a list of their own.
fn losses(reports: &MoveReports) -> AnyView {
    let measured = || reports.moves.iter().filter_map(|report| Some((report, report.loss?)));
    let most = measured().fold(LEAST_SCALE, |most, (_, loss)| most.max(loss.mean.abs()));
    let bar = |report: &MoveReport, gap: Gap| Bar {
        label: title(report),
        value: gap.mean.max(0.0) / most,
        marked: report.side == Side::Foes,
        readout: points(gap),
    };
    let (gains, losses): (Vec<_>, Vec<_>) = measured().partition(|(_, loss)| loss.reversed().is_clear());
    let mut parts = vec![ranked_bars(losses.into_iter().map(|(report, loss)| bar(report, loss)).collect())];
    if !gains.is_empty() {
        parts.push(subheading("Points that are gained without it"));
        parts.push(ranked_bars(gains.into_iter().map(|(report, loss)| bar(report, loss.reversed())).collect()));
    }
    block("stack tight", parts)
}

fn costs(report: &MoveReport) -> String {
    let pools = report.costs.iter().map(|(pool, cost)| so_many(&decimal(*cost), pool));
    pools.chain(report.is_limited.then(|| "a use".to_owned())).collect::<Vec<_>>().join(" and ")
}

fn for_each_point(report: &MoveReport) -> Option<String> {
    report.for_each_point().map(|(amount, pool)| format!("{} HP a point of {pool}", decimal(amount)))
}

/// "Flame: 3.2 a fight · 21 harm · costs 4 MP · 5.3 HP a point of MP".
fn summary(report: &MoveReport) -> String {
    if report.times == 0.0 {
        return format!("{}: never made", report.name);
    }
    let mut facts = vec![format!("{} a fight", in_a_fight(report.times))];

    for (amount, of_what) in [(report.harm, "harm"), (report.healing, "healing"), (report.conditions, "conditions")] {
        facts.extend((amount > 0.0).then(|| so_many(&in_a_fight(amount), of_what)));
    }
    facts.extend(Some(costs(report)).filter(|costs| !costs.is_empty()).map(|costs| format!("costs {costs}")));
    facts.extend(for_each_point(report));
    facts.extend(report.is_only_attack.then(|| "their only attack".to_owned()));
    format!("{}: {}", report.name, facts.join(" · "))
}

fn fighter(moves: &[MoveReport]) -> AnyView {
    let name = line("moves-of", moves[0].fighter.clone());
    block("stack tight", vec![name, bullets("facts", moves.iter().map(summary).collect())])
}

fn as_table(reports: &MoveReports) -> TextTable {
    let cells = |report: &MoveReport| {
        let each_time = |amount| if report.times > 0.0 { decimal(amount) } else { String::new() };
        vec![
            report.fighter.clone(),
            report.name.clone(),
            in_a_fight(report.times),
            each_time(report.harm),
            each_time(report.healing),
            costs(report),
            for_each_point(report).unwrap_or_default(),
            report.loss.map(points).unwrap_or_default(),
            verdict(report).unwrap_or_default(),
        ]
    };
    let head = [
        "Fighter",
        "Move",
        "Times per fight",
        "Harm",
        "Healing",
        "Cost",
        "For its cost",
        "Points lost without it",
        "Verdict",
    ];
    TextTable::new(&head, reports.moves.iter().map(cells).collect())
}

fn method(reports: &MoveReports) -> String {
    if reports.counted_runs == 0 {
        return String::new();
    }
    let mut words = format!(
        "Harm, healing and cost are averages for each time that a move is made, in {} fights. What a condition does \
         later shows only in the points.",
        grouped(reports.counted_runs)
    );
    if let Some(runs) = reports.moves.iter().filter_map(|report| Some(report.loss?.runs)).min() {
        words += &format!(
            " Those come from {} fights with and without the move, on the same dice, with a 95% margin.",
            grouped(runs)
        );
    }
    words
}
