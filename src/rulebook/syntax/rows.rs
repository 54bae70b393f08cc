//! Cuts a table's lines into cells, and reads the ranges that can name its rows.

use crate::rulebook::fault::Span;
use crate::rulebook::letters::is_space;

const DASHES: [char; 4] = ['-', '–', '−', '—'];

/// Some whole numbers in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rulebook) struct NumberRun {
    pub low: i64,
    /// `None` for `10+`.
    pub high: Option<i64>,
}

impl NumberRun {
    /// `7`, `1-3`, `-2 to 2` or `10+`.
    pub(in crate::rulebook) fn read(written: &str) -> Option<NumberRun> {
        let plain = written.replace(DASHES, "-").replace(is_space, "").to_lowercase();
        let whole = |digits: &str| digits.parse::<i64>().ok().filter(|_| digits.len() <= 18);
        if let Some(low) = plain.strip_suffix('+') {
            return Some(NumberRun { low: whole(low)?, high: None });
        }
        let hyphen = || plain.get(1..)?.find('-').map(|hyphen| (&plain[..=hyphen], &plain[hyphen + 2..]));
        let (low, high) = match plain.split_once("to").or_else(hyphen) {
            Some(ends) => ends,
            None if written.contains(is_space) => return None,
            None => (&*plain, &*plain),
        };
        Some(NumberRun { low: whole(low)?, high: Some(whole(high)?) })
    }
}

/// Whether a line of a table says nothing: it is a row of dashes, or of blank cells.
pub(super) fn is_a_ruled_line(code: &str) -> bool {
    code.chars().all(|letter| DASHES.contains(&letter) || is_space(letter) || matches!(letter, '|' | ':' | '+'))
}

/// The cells of each line, of which the first has the headings. A line starts with any tabs that it was written with.
pub(super) fn cut_into_cells(text: &str, lines: &[Span]) -> Vec<Vec<Span>> {
    let has_a_border = lines.iter().all(|line| line.trimmed(text).of(text).starts_with('|'));
    let leading_tabs = |line: &Span| {
        line.of(text).chars().take_while(|letter| is_space(*letter)).filter(|letter| *letter == '\t').count()
    };
    // Tabs that start every row below the headings are indentation.
    let indentation = lines.iter().skip(1).map(leading_tabs).min().unwrap_or(0);
    let cut = |line: &Span| {
        let (between, dropped) = match line.of(text).contains('|') {
            true => ('|', usize::from(has_a_border)),
            false => ('\t', indentation.min(leading_tabs(line))),
        };
        let mut start = line.start;
        let cell = |written: &str| {
            let cell = Span { start, end: start + written.len() };
            start = cell.end + 1;
            cell.trimmed(text)
        };
        let mut cells: Vec<Span> = line.of(text).split(between).map(cell).collect();
        cells.drain(..dropped);
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        cells
    };
    lines.iter().map(cut).collect()
}
