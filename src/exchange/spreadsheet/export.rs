use super::TextTable;
use super::cell::cell_text;
use super::column::{Column, ID_HEADING, ID_SEPARATOR};
use super::guard::guarded;
use super::table::{csv, plain_number};
use crate::campaign::Campaign;
use crate::fight::{Audience, Fight};
use crate::rules::sheet::{self, NAME, PLAYER};
use crate::rules::{About, Line};
use crate::schema::{Kind, Record, json};

/// A row for each sheet, which ends with what the importer needs to find that sheet again.
pub(crate) fn roster_csv(campaign: &Campaign) -> String {
    let sheets: Vec<&Record> = campaign.sheets.values().map(|sheet| &sheet.0).collect();
    let ids = campaign.sheets.keys().map(|id| guarded(&format!("{}{ID_SEPARATOR}{id}", campaign.id)));
    let last_column = [ID_HEADING.to_owned()].into_iter().chain(ids);
    csv(rows(campaign.about(), &sheets).zip(last_column).map(|(row, last)| [row, vec![last]].concat()))
}

/// Every column, with a hero and a foe to show how they are filled in.
pub(crate) fn template_csv(about: &About) -> String {
    let sample = json::parse(&about.sample).unwrap_or_default();
    let examples = [(true, "A hero"), (false, "A foe")].map(|(is_hero, name)| {
        let mut samples = sample["sheets"].as_array().into_iter().flatten().map(Record::from);
        let found = samples.find(|sheet| PLAYER.is_on(sheet) == is_hero);
        found.unwrap_or_else(|| about.blank_sheet(name).0.with(&PLAYER.key, is_hero))
    });
    csv(rows(about, &examples.each_ref()))
}

/// The headings, and then each sheet's cells.
fn rows<'a>(about: &About, sheets: &'a [&Record]) -> impl Iterator<Item = Vec<String>> + use<'a> {
    let columns = Column::all(about, sheets);
    let head = columns.iter().map(|column| guarded(&column.heading())).collect();
    let cells = move |sheet: &&Record| columns.iter().map(|column| written(column, sheet)).collect();
    [head].into_iter().chain(sheets.iter().map(cells))
}

fn written(column: &Column, sheet: &Record) -> String {
    let Some(record) = column.record(sheet) else { return String::new() };
    let text = match column {
        // An entry with an empty name would be read as one that was cleared.
        Column::Entry(.., part) if *part == *NAME => sheet::name(&record).to_owned(),
        _ => cell_text(column.field(), &record, sheet),
    };
    let holds_words = matches!(
        column.field().kind,
        Kind::Text { .. } | Kind::List { .. } | Kind::SomeOf(_) | Kind::Pick { .. } | Kind::Picks { .. }
    );
    if !holds_words && plain_number(&text).as_ref() == Some(&text) { text } else { guarded(&text) }
}

impl TextTable {
    /// A row for each target of an attack, and for each other event.
    pub(crate) fn log(fight: &Fight) -> Self {
        let mut rows = Vec::new();
        for told in fight.log.done().iter().flat_map(|entry| entry.told(Audience::Gm)) {
            let mut row = |event: &str, attack: [String; 6]| {
                let start = [told.number.to_string(), told.round.to_string(), event.to_owned()];
                rows.push(start.into_iter().chain(attack).chain([told.narration.clone()]).collect());
            };
            let story = told.story.join(" ");
            for report in &told.reports {
                let working: Vec<_> = report.lines.iter().map(Line::text).collect();
                let [attacker, defender, aftermath] =
                    [&report.attacker, &report.defender, &report.aftermath].map(String::clone);
                row(
                    if told.reports.len() > 1 { &report.headline } else { &story },
                    [attacker, defender, report.damage.to_string(), aftermath, report.dice_text(), working.join("; ")],
                );
            }
            if told.reports.is_empty() {
                let mut cells: [String; 6] = Default::default();
                cells[5] = told.remarks.join("; ");
                row(if story.is_empty() { "Narration" } else { &story }, cells);
            }
        }
        TextTable::new(
            &["entry", "round", "event", "attacker", "defender", "damage", "hp", "dice", "working", "narration"],
            rows,
        )
    }
}
