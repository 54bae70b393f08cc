//! What a forum post says. `markup` says it in each format.

use super::spreadsheet::{TextTable, cell_text};
use crate::campaign::PostedWorking;

use crate::dice::Face;
use crate::fight::LogRow;
use crate::rules::sheet::{self, NOTES};
use crate::rules::{About, Line, Report, Ruleset, aids};
use crate::schema::{Field, Kind, Record, Sheet, Switches};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PostBlock {
    Strong(String),
    Story(String),
    Text(String),
    Items(Vec<String>),
    /// A line close under the last, and any working to go in a spoiler at its end.
    Line(String, Vec<String>),
}

/// Blocks that are best kept in one message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PostPassage {
    /// The ids of the log entries that it tells.
    pub entries: Vec<u32>,
    pub blocks: Vec<PostBlock>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Post(pub(super) Vec<PostPassage>);

impl From<Vec<PostBlock>> for Post {
    fn from(blocks: Vec<PostBlock>) -> Self {
        Post(vec![PostPassage { entries: Vec::new(), blocks }])
    }
}

impl Post {
    pub(crate) fn attack(narration: &str, report: &Report) -> Self {
        Post::from([story_blocks(narration), report_blocks(report)].concat())
    }

    /// A roll that is in no log, with its working in full.
    pub(crate) fn told(rows: &[LogRow]) -> Self {
        Post::from(rows.iter().flat_map(told_blocks).collect::<Vec<_>>()).with_working(PostedWorking::InFull)
    }

    pub(crate) fn with_working(mut self, posted: PostedWorking) -> Self {
        let set_out = |block: PostBlock| match (block, posted) {
            (PostBlock::Line(story, _), PostedWorking::LeftOut) => vec![PostBlock::Line(story, Vec::new())],
            (PostBlock::Line(story, working), PostedWorking::InFull) if !working.is_empty() => {
                vec![PostBlock::Line(story, Vec::new()), PostBlock::Items(working)]
            }
            (block, _) => vec![block],
        };
        for passage in &mut self.0 {
            passage.blocks = std::mem::take(&mut passage.blocks).into_iter().flat_map(set_out).collect();
        }
        self
    }

    pub(crate) fn sheet(about: &About, sheet: &Sheet) -> Self {
        let title = PostBlock::Strong(format!("{} ({})", sheet::name(sheet), about.name));
        Post::from([vec![title, PostBlock::Items(sheet_text(about, sheet))], story_blocks(NOTES.text(sheet))].concat())
    }

    /// As a list, because Discord and many forums have no tables.
    pub(crate) fn table(title: &str, table: &TextTable) -> Self {
        let rows = table.rows.iter().map(|row| {
            let cells = table.head.iter().zip(row).skip(1).map(|(head, cell)| format!("{head} {cell}"));
            format!("{}: {}", row.first().map_or("", |label| label), cells.collect::<Vec<_>>().join(", "))
        });
        let mut blocks = vec![PostBlock::Strong(title.to_owned()), PostBlock::Items(rows.collect())];
        blocks.extend(table.notes.iter().cloned().map(PostBlock::Text));
        Post::from(blocks)
    }

    /// Ends the post with the name of any rulebook, and any switch that is off its default.
    pub(crate) fn under(mut self, system: &Ruleset, rules: &Switches) -> Self {
        let about = system.about();
        let mut blocks = Vec::new();
        if system.text().is_some() {
            blocks.push(PostBlock::Text(format!("Played under {}.", rules_named(system))));
        }
        let changed = about.changed_switches(rules);
        if !changed.is_empty() {
            blocks.push(PostBlock::Text(format!("{} rule options: {}.", about.name, changed.join("; "))));
        }
        if !blocks.is_empty() && !self.0.is_empty() {
            self.0.push(PostPassage { entries: Vec::new(), blocks });
        }
        self
    }
}

/// "D10", "D10 with the house rules “Grit”" or "the rulebook “Sword and board”".
pub(crate) fn rules_named(system: &Ruleset) -> String {
    let name = &system.about().name;
    match (system.text(), system.base()) {
        (None, _) => name.clone(),
        (Some(_), Some(base)) => format!("{} with the house rules “{name}”", base.about().name),
        (Some(_), None) => format!("the rulebook “{name}”"),
    }
}

pub(super) fn story_blocks(text: &str) -> Vec<PostBlock> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| PostBlock::Story(line.to_owned())).collect()
}

fn report_blocks(report: &Report) -> Vec<PostBlock> {
    let mut items: Vec<String> = report.lines.iter().map(Line::text).collect();
    if !report.faces.is_empty() {
        items.push(format!("Dice: {}", report.dice_text()));
    }
    if !report.aftermath.is_empty() {
        items.push(report.aftermath.clone());
    }
    let mut blocks = vec![PostBlock::Strong(report.headline.clone())];
    if !items.is_empty() {
        blocks.push(PostBlock::Items(items));
    }
    blocks
}

/// A row of the log: its narration, and its story as one line.
pub(super) fn told_blocks(told: &LogRow) -> Vec<PostBlock> {
    let of_a_target = |report: &Report| match working_of(report) {
        working if working.is_empty() || told.reports.len() == 1 => working,
        working => format!("On {}: {working}", report.defender),
    };
    let mut working: Vec<String> = told.reports.iter().map(of_a_target).chain(told.remarks.clone()).collect();
    working.retain(|part| !part.is_empty());
    let mut blocks = story_blocks(&told.narration);
    if !told.story.is_empty() {
        blocks.push(PostBlock::Line(told.story.join(" "), working));
    }
    blocks
}

/// The working shows each die, so they are listed only where it is missing or unfinished.
pub(super) fn working_of(report: &Report) -> String {
    let mut working: Vec<String> = report.lines.iter().map(Line::text).collect();
    let is_worked_out = !report.lines.is_empty() && !report.aftermath.is_empty();
    let typed: Vec<Face> = report.faces.iter().filter(|face| face.typed).cloned().collect();
    working.extend(match typed.len() {
        _ if report.faces.is_empty() => None,
        _ if !is_worked_out => Some(format!("Dice: {}", report.dice_text())),
        0 => Some("Dice rolled".to_owned()),
        all if all == report.faces.len() => Some("Dice typed".to_owned()),
        _ => {
            let named = typed.iter().map(|face| format!("{}'s {}", report.names().of(face.owner), face.purpose));
            Some(format!("Dice rolled, but {} typed", named.collect::<Vec<_>>().join(", ")))
        }
    });
    working.extend(Some(report.aftermath.clone()).filter(|aftermath| !aftermath.is_empty()));
    working.join(" · ")
}

/// A sheet's values and state, in a few lines.
fn sheet_text(about: &About, sheet: &Sheet) -> Vec<String> {
    let sections = about.sections.iter().map(|section| &section.fields).chain([&about.state]);
    sections.flat_map(|fields| sheet_lines(fields, sheet)).chain(aids::lines(about, sheet)).collect()
}

/// One line for a section's single values, and one for each entry of its lists.
fn sheet_lines(fields: &[Field], sheet: &Sheet) -> Vec<String> {
    let (lists, values): (Vec<&Field>, _) = fields.iter().partition(|field| matches!(field.kind, Kind::List { .. }));
    let mut lines = vec![facts(values, sheet)];
    for list in lists {
        lines.extend(list.in_play(sheet).iter().map(|(_, entry)| {
            format!("{}: {} ({})", list.label, sheet::name(entry), list.entry_in_words(entry)).replace(" ()", "")
        }));
    }
    lines.retain(|line| !line.is_empty());
    lines
}

fn facts(fields: Vec<&Field>, record: &Record) -> String {
    let fact = |field: &Field| match field.kind {
        Kind::Flag { .. } => field.is_on(record).then(|| field.label.to_owned()),
        Kind::Amounts { .. } | Kind::Text { .. } | Kind::SomeOf(_) => Some(cell_text(field, record, record))
            .filter(|text| !text.is_empty())
            .map(|text| format!("{}: {text}", field.label)),
        _ => Some(format!("{} {}", field.label, field.shown(record))),
    };
    fields.into_iter().filter_map(fact).collect::<Vec<_>>().join(" · ")
}
