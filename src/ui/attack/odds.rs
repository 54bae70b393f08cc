use crate::analysis::{AttackOdds, AttacksNeeded};
use crate::exchange::spreadsheet::TextTable;
use crate::ui::figures::{counted, decimal, grouped, method, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

const MOST_BARS: i64 = 40;
const MOST_TABLE_ROWS: i64 = 500;

/// A few words for a button: "49% to hurt · average 12.3 · 3% to defeat".
pub(in crate::ui) fn brief_odds(answer: Answer<AttackOdds>) -> String {
    in_words(answer, &|odds| {
        let chance = |chance| percent(chance, odds.runs);
        let mut words = Vec::new();
        if odds.hurt > 0.0 {
            words.push(format!("{} to hurt · average {}", chance(odds.hurt), decimal(odds.mean)));
            words.extend((odds.drop > 0.0 && odds.hp > 0).then(|| format!("{} to defeat", chance(odds.stays_down))));
        }
        words.extend(healing(odds).map(|range| format!("heals {range} · average {}", decimal(odds.mean_healing()))));
        words.extend(conditions(odds));
        words.extend((odds.runs.is_some() && !words.is_empty()).then(|| "estimated".to_owned()));
        words.join(" · ")
    })
}

/// Fewer still, for a move among others: "95% for 12–15".
pub(in crate::ui) fn briefest_odds(answer: Answer<AttackOdds>) -> String {
    in_words(answer, &|odds| {
        let about = if odds.runs.is_some() { "about " } else { "" };
        let harm = odds
            .range()
            .map(|(least, most)| format!("{about}{} for {}", percent(odds.hurt, odds.runs), span(least, most)));
        let healing = healing(odds).map(|range| format!("heals {range}"));
        let certain_to_follow =
            |(name, chance): &(String, f64)| ((chance - odds.hurt).abs() < 1e-9).then(|| name.clone());
        let given = odds
            .conditions
            .iter()
            .zip(conditions(odds))
            .map(|(given, words)| certain_to_follow(given).unwrap_or(words));
        harm.into_iter().chain(healing).chain(given).collect::<Vec<_>>().join(" · ")
    })
}

fn in_words(answer: Answer<AttackOdds>, words: &dyn Fn(&AttackOdds) -> String) -> String {
    match answer.get() {
        None => answer.study.fault.get().unwrap_or_else(|| "…".to_owned()),
        Some(AttackOdds { harmless: Some(_), hit: 0.0, .. }) => "no hit possible".to_owned(),
        Some(AttackOdds { harmless: Some(_), .. }) => "no damage possible".to_owned(),
        Some(odds) => words(&odds),
    }
}

/// The least and the most HP that it gives, if it can give any.
fn healing(odds: &AttackOdds) -> Option<String> {
    Some(span(odds.healing.first()?.0, odds.healing.last()?.0))
}

/// "60% Asleep".
fn conditions(odds: &AttackOdds) -> impl Iterator<Item = String> {
    odds.conditions.iter().map(|(name, chance)| match *chance {
        ..0.999_999 => format!("{} {name}", percent(*chance, odds.runs)),
        _ => format!("gives {name}"),
    })
}

/// Whether it is a move that is not meant to hurt, and does not.
fn is_no_blow(odds: &AttackOdds) -> bool {
    odds.hurt == 0.0
        && odds.harmless.is_none()
        && (odds.runs.is_none() || !odds.healing.is_empty() || !odds.conditions.is_empty())
}

/// As `brief_odds`, for a choice of the defender's. Once the blow has felled them, all that is left is whether they rise.
pub(super) fn defenders_odds(answer: Answer<AttackOdds>) -> String {
    match answer.get().filter(|odds| matches!(odds.damage[..], [(damage, _)] if damage >= odds.hp.into())) {
        Some(odds) if odds.stays_down < 1.0 => format!("{} to stand again", percent(1.0 - odds.stays_down, odds.runs)),
        Some(_) => "stays down".to_owned(),
        None => brief_odds(answer),
    }
}

fn stat(figure: String, meaning: &str) -> AnyView {
    view! { <p class="stat"><b>{figure}</b>" "<span>{meaning.to_owned()}</span></p> }.into_any()
}

/// The three figures that answer "how will this go?", or why the attack can do nothing.
pub(in crate::ui) fn odds_headline(odds: Answer<AttackOdds>, needed: Answer<AttacksNeeded>) -> AnyView {
    live(move || match (odds.get(), odds.study.fault.get()) {
        (_, Some(refusal)) => line("verdict", refusal),
        (Some(AttackOdds { harmless: Some(why), .. }), _) => line("verdict", why),
        (Some(odds), _) if is_no_blow(&odds) => gifts(&odds),
        (Some(odds), _) => three_figures(&odds, needed.get().filter(|_| !needed.study.is_running())),
        (None, None) => line("verdict waiting", "Working out the odds…"),
    })
}

/// The figures of a move that heals, or gives a condition.
fn gifts(odds: &AttackOdds) -> AnyView {
    let mut figures = Vec::new();
    if let Some(range) = healing(odds) {
        figures.extend([stat(range, "HP healed"), stat(decimal(odds.mean_healing()), "on average")]);
    }
    figures.extend(odds.conditions.iter().map(|(name, chance)| stat(percent(*chance, odds.runs), name)));
    if figures.is_empty() {
        return line(
            "verdict",
            format!("It changes nothing of their {} HP, and gives no condition.", grouped(odds.hp)),
        );
    }
    figures.truncate(3);
    figures.push(line("stats-note", format!("On a target with {} HP ({}).", grouped(odds.hp), method(odds.runs))));
    block("stats", figures)
}

fn three_figures(odds: &AttackOdds, needed: Option<AttacksNeeded>) -> AnyView {
    let how = if odds.runs.is_some() { "Estimated" } else { "Exact" };
    let mut note = format!("{how} odds. Average {}, counting misses.", decimal(odds.mean));
    for condition in conditions(odds) {
        note += &format!(" Also: {condition}.");
    }
    let attacks = match needed.map(|needed| (needed.for_chance(0.5), needed)) {
        Some((Some((attacks, chance)), needed)) => {
            let roughly = if needed.runs.is_some() { "An estimated " } else { "" };
            let chance = percent(chance, needed.runs);
            note += &format!(" {roughly}{chance} to defeat in {}.", counted(attacks, "attack"));
            attacks.to_string()
        }
        Some((None, needed)) => format!("{}+", needed.down_by.len()),
        None => "…".to_owned(),
    };
    let range = odds.range().map_or("0".to_owned(), |(least, most)| span(least, most));
    let to_defeat = if attacks == "1" { "attack to defeat" } else { "attacks to defeat" };
    let figures = vec![
        stat(percent(odds.hurt, odds.runs), "chance to hurt"),
        stat(range, "damage"),
        stat(attacks, to_defeat),
        line("stats-note", note),
    ];
    block("stats", figures)
}

pub(in crate::ui) fn span(least: i64, most: i64) -> String {
    if least == most {
        grouped(least)
    } else if least < 0 {
        format!("{least} to {most}").replace('-', "−")
    } else {
        format!("{}–{}", grouped(least), grouped(most))
    }
}

/// The chances of no damage and then of equal runs of amounts, each with whether all of it is lethal.
fn bins(odds: &AttackOdds, most_bins: i64) -> Vec<(String, f64, bool)> {
    let chance_of = |least, most| {
        odds.damage
            .iter()
            .filter(|(amount, _)| (least..=most).contains(amount))
            .fold(0.0, |sum, (_, chance)| sum + chance)
    };
    let mut bins = vec![("0".to_owned(), chance_of(0, 0), false)];
    if let Some((least, most)) = odds.range() {
        let width = (most - least) / most_bins + 1;
        let lethal = i64::from(odds.hp);
        // The runs are laid so that one starts just where the damage turns lethal.
        let mut start = least - (least - lethal).rem_euclid(width);
        while start <= most {
            let from = start.max(least);
            let to = (start + width - 1).min(most);
            bins.push((span(from, to), chance_of(from, to), from >= lethal));
            start += width;
        }
    }
    bins
}

fn histogram(odds: &AttackOdds) -> AnyView {
    let mut bins = bins(odds, MOST_BARS);
    let mut key = "Striped bars are enough to defeat the defender.".to_owned();
    // Where there are many amounts, the bar for 0 would flatten all the rest.
    if bins.len() > 10 {
        key = format!("{} of attacks do no damage, and are not drawn. {key}", percent(bins.remove(0).1, odds.runs));
    }
    let bar = |(label, value, marked): (String, f64, bool)| Bar {
        readout: format!("{label} damage: {}", percent(value, odds.runs)),
        label,
        value,
        marked,
    };
    bar_chart(&key, &bins.into_iter().map(bar).collect::<Vec<_>>(), &|chance| percent(chance, odds.runs))
}

fn facts(odds: &AttackOdds, needed: Option<AttacksNeeded>) -> Vec<String> {
    let chance = |chance| percent(chance, odds.runs);
    let saved = if odds.stays_down < odds.drop {
        format!(", and {} that they stay down", chance(odds.stays_down))
    } else {
        String::new()
    };
    let mut facts = vec![format!(
        "{} to hit, {} to hurt. {} to defeat the defender from {} HP{saved} ({}).",
        chance(odds.hit),
        chance(odds.hurt),
        chance(odds.drop),
        grouped(odds.hp),
        method(odds.runs)
    )];
    facts.extend(needed.filter(|_| odds.hurt > 0.0).map(|needed| {
        let mut steps: Vec<_> = [0.5, 0.9, 0.99].into_iter().filter_map(|wanted| needed.for_chance(wanted)).collect();
        steps.dedup();
        if steps.is_empty() {
            steps.push((needed.down_by.len(), needed.down_by.last().copied().unwrap_or(0.0)));
        }
        let steps: Vec<_> = steps
            .iter()
            .map(|&(attacks, chance)| format!("{} within {}", percent(chance, needed.runs), counted(attacks, "attack")))
            .collect();
        format!("The defender is defeated: {}, at one a round ({}).", steps.join(", "), method(needed.runs))
    }));
    facts
}

pub(in crate::ui) fn odds_detail(odds: Answer<AttackOdds>, needed: Answer<AttacksNeeded>) -> AnyView {
    let is_a_gift = memo(move || odds.get().is_some_and(|odds| is_no_blow(&odds)));
    let heals = move || is_a_gift.get() && odds.get().is_some_and(|odds| !odds.healing.is_empty());
    let parts = vec![
        when(move || !is_a_gift.get(), move || damage_detail(odds, needed)),
        when(heals, move || healing_detail(odds)),
    ];
    block("contents", parts)
}

fn healing_detail(odds: Answer<AttackOdds>) -> AnyView {
    // Its amounts are binned as damage is, with none of them lethal.
    let binned = move |most_bins| {
        let odds = odds.get().unwrap_or_default();
        let mut bins = bins(&AttackOdds { damage: odds.healing.clone(), hp: 0, ..odds.clone() }, most_bins);
        bins.retain(|(_, chance, _)| *chance > 0.0);
        (bins, odds.runs)
    };
    let chart = live(move || {
        let (bins, runs) = binned(MOST_BARS);
        let bar = |(label, value, _)| Bar {
            readout: format!("{label} HP: {}", percent(value, runs)),
            label,
            value,
            marked: false,
        };
        bar_chart("Healing stops at their maximum.", &bins.into_iter().map(bar).collect::<Vec<_>>(), &|chance| {
            percent(chance, runs)
        })
    });
    let table = move || {
        let (bins, runs) = binned(MOST_TABLE_ROWS);
        TextTable::new(
            &["HP healed", "Chance"],
            bins.into_iter().map(|(amounts, chance, _)| vec![amounts, percent(chance, runs)]).collect(),
        )
    };
    figure("HP that this move gives", chart, table)
}

fn damage_detail(odds: Answer<AttackOdds>, needed: Answer<AttacksNeeded>) -> AnyView {
    let table = move || {
        let Some(odds) = odds.get() else { return TextTable::default() };
        let rows = bins(&odds, MOST_TABLE_ROWS).into_iter().filter(|(_, chance, _)| *chance > 0.0);
        TextTable::new(
            &["Damage", "Chance"],
            rows.map(|(amounts, chance, _)| vec![amounts, percent(chance, odds.runs)]).collect(),
        )
    };
    let chart = live(move || odds.get().map_or_else(nothing, |odds| histogram(&odds)));
    let facts = live(move || {
        let needed = needed.get().filter(|_| !needed.study.is_running());
        odds.get().map_or_else(nothing, |odds| bullets("facts", facts(&odds, needed)))
    });
    block("stack", vec![figure("Damage of this attack", chart, table), facts])
}
