//! A workbook stores a percentage as a fraction, and a date as a count of days. Only a cell's format tells them apart.

use rawzip::time::UtcDateTime;

use super::{Flaw, Shown};

const SECONDS_IN_A_DAY: f64 = 86_400.0;
/// Days from 1970 to the last of 9999, past which a spreadsheet shows no date.
const LAST_DAY: f64 = 2_932_896.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum NumberFormat {
    #[default]
    Plain,
    Percentage,
    Date,
    Duration,
}

/// The year from which a workbook counts its days.
#[derive(Clone, Copy)]
pub(super) enum Epoch {
    From1900,
    From1904,
}

impl NumberFormat {
    /// One of the formats that an xlsx file names by number alone.
    pub(super) fn built_in(id: usize) -> Self {
        match id {
            9 | 10 => Self::Percentage,
            14..=22 | 27..=36 | 45 | 47 | 50..=58 => Self::Date,
            46 => Self::Duration,
            _ => Self::Plain,
        }
    }

    /// A format that is written out, such as `0.0%` or `[Red]d "of" mmmm`.
    pub(super) fn from_code(code: &str) -> Self {
        let symbols = symbols_of(&code.to_ascii_lowercase());
        let symbols = symbols.replace("general", "").replace("e+", "").replace("e-", "");
        // The sections after the first are for negative numbers, zero and text.
        let first = symbols.split(';').next().unwrap_or_default();
        if first.contains('[') {
            Self::Duration
        } else if first.contains(['y', 'm', 'd', 'h', 's', 'b', 'e', 'g']) || first.contains("aaa") {
            Self::Date
        } else if symbols.contains('%') {
            Self::Percentage
        } else {
            Self::Plain
        }
    }

    pub(super) fn show(self, number: f64, epoch: Epoch) -> Shown {
        match self {
            Self::Plain => Shown::plain(number.to_string()),
            Self::Percentage => Shown::plain(format!("{}%", (number * 1e8).round() / 1e6)),
            Self::Date if number >= 1.0 => {
                let day = epoch.moment(number);
                Shown::flawed(format!("{}-{:02}-{:02}", day.year(), day.month(), day.day()), Flaw::Date)
            }
            Self::Date | Self::Duration => {
                let time = epoch.moment(number);
                Shown::flawed(format!("{}:{:02}", time.hour(), time.minute()), Flaw::Date)
            }
        }
    }
}

impl Epoch {
    fn moment(self, days: f64) -> UtcDateTime {
        let start_of_1970 = match self {
            // Excel counts a 29 February 1900, which never was.
            Epoch::From1900 if days < 60.0 => 25_568.0,
            Epoch::From1900 => 25_569.0,
            Epoch::From1904 => 24_107.0,
        };
        let since_1970 = (days.max(0.0) - start_of_1970).min(LAST_DAY);
        UtcDateTime::from_unix((since_1970 * SECONDS_IN_A_DAY).round() as i64)
    }
}

/// A format without its literal text, colours and conditions. A bracket is kept only for elapsed time, as in `[h]`.
fn symbols_of(code: &str) -> String {
    let mut symbols = String::new();
    let mut rest = code.chars();
    while let Some(symbol) = rest.next() {
        match symbol {
            '\\' | '_' | '*' => drop(rest.next()),
            '"' => drop(rest.find(|&next| next == '"')),
            '[' => {
                let inside: String = rest.by_ref().take_while(|&next| next != ']').collect();
                if ["h", "hh", "m", "mm", "s", "ss"].contains(&inside.as_str()) {
                    symbols.push('[');
                }
            }
            _ => symbols.push(symbol),
        }
    }
    symbols
}

#[test]
fn literal_text_colours_and_later_sections_do_not_make_a_number_a_date_or_a_percentage() {
    let plain = ["General", r#"0 "days""#, r"0\%", "[Red]0.00E+00", "[$€-407]#,##0_)", "0;dd", r#"0"%""#, "[Magenta]0"];
    let others = [
        ("0.0%", NumberFormat::Percentage),
        (r#"0% "hit""#, NumberFormat::Percentage),
        ("[$-409]d-mmm;@", NumberFormat::Date),
        ("h:mm AM/PM", NumberFormat::Date),
        ("[hh]:mm", NumberFormat::Duration),
    ];
    for (code, format) in plain.map(|code| (code, NumberFormat::Plain)).into_iter().chain(others) {
        assert_eq!(NumberFormat::from_code(code), format, "{code}");
    }
}

#[test]
fn a_count_of_days_is_shown_as_its_date_or_its_time() {
    let shown = |days, epoch| NumberFormat::Date.show(days, epoch).text;
    assert_eq!(shown(1.0, Epoch::From1900), "1900-01-01");
    assert_eq!(shown(61.0, Epoch::From1900), "1900-03-01");
    assert_eq!(shown(46_376.9, Epoch::From1900), "2026-12-20");
    assert_eq!(shown(44_914.0, Epoch::From1904), "2026-12-20");
    assert_eq!(shown(0.513_888_888_888_888_8, Epoch::From1900), "12:20");
    assert_eq!(shown(1e300, Epoch::From1900), "9999-12-31");
}
