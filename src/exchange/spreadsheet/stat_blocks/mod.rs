//! Characters written as text, one under another, with a name and then labels with their values.
//!
//! They are laid out as a table with a column for each label, and from there are read as any other table is.

mod facts;
mod lines;
mod titles;

use facts::{FoundFacts, Labels, StatFact};
use lines::StatLine;

use super::column::Column;
use super::grid::{GridRow, MOST_COLUMNS};
use super::heading::ColumnHeading;
use super::{Answers, ImportSetting};
use crate::rules::About;
use crate::rules::sheet::{NAME, NOTES};
use crate::schema::Kind;

/// The longest text that is searched for stat blocks, in bytes. That is over a thousand of a bestiary's.
pub(super) const LONGEST: usize = 1_000_000;

/// How many pieces that were left out are named for one block.
const MOST_NAMED: usize = 30;

/// How far above its first fact a name may be, in lines.
const FARTHEST_NAME: usize = 20;

#[derive(Default)]
pub(super) struct StatBlocks {
    pub headings: Vec<ColumnHeading>,
    /// Each has the number of the line that its block starts on.
    pub rows: Vec<GridRow>,
    /// What was left out, and what each abbreviation was taken for.
    pub notes: Vec<String>,
    pub leaves_any_out: bool,
}

#[derive(Default)]
struct StatBlock {
    line: usize,
    name: String,
    facts: Vec<StatFact>,
    left_out: Vec<String>,
}

impl StatBlocks {
    /// Nothing, unless some label is one of the system's.
    pub(super) fn read(about: &About, text: &str, answers: &Answers) -> Option<StatBlocks> {
        let labels = Labels::new(about);
        let lines = lines::with_values_beside_labels(lines::lines(text), &|label| labels.heading(label).is_some());
        let found = lines.iter().map(|line| (line, found_in(about, &labels, &line.text))).collect();
        let blocks = blocks(about, found);
        let mut table = StatBlocks::default();
        let has_facts = blocks.iter().any(|block| !block.facts.is_empty());
        table.headings.push(labels.heading(&NAME.key).filter(|_| has_facts)?);
        for block in blocks {
            table.add(about, block, answers.has_flipped(ImportSetting::KeepLeftOut));
        }
        Some(table)
    }

    fn add(&mut self, about: &About, mut block: StatBlock, keeps_what_is_left: bool) {
        let mut row = GridRow { number: block.line, ..GridRow::default() };
        row.set(0, &block.name);
        for StatFact { heading, value } in std::mem::take(&mut block.facts) {
            let is_given = |index: &usize| !row.cell(*index).is_empty();
            match (self.index_of(&heading), joint(&heading)) {
                (Some(index), _) if !is_given(&index) => row.set(index, &value),
                (Some(index), Some(joint)) => row.set(index, &[row.cell(index), &value].join(joint)),
                _ => block.left_out.push(format!("{} {value}", heading.text)),
            }
        }
        self.leaves_any_out |= !block.left_out.is_empty();
        if !block.left_out.is_empty() {
            match keeps_what_is_left.then(|| self.index_of(&ColumnHeading::read(about, &NOTES.key))).flatten() {
                Some(index) => row.set(index, &format!("{}\n{}", row.cell(index), block.left_out.join("\n"))),
                None => self.notes.push(block.what_is_left_out()),
            }
        }
        self.rows.push(row);
    }

    /// The column that has this meaning, which is added if there is room.
    fn index_of(&mut self, heading: &ColumnHeading) -> Option<usize> {
        if let Some(index) = self.headings.iter().position(|other| mean_the_same(other, heading)) {
            return Some(index);
        }
        if let (true, Some(Column::Whole(field))) = (heading.is_guessed, &heading.column) {
            self.notes.push(format!("“{}” is read as {}.", heading.text, field.label));
        }
        (self.headings.len() < MOST_COLUMNS).then(|| {
            self.headings.push(heading.clone());
            self.headings.len() - 1
        })
    }
}

/// "HP" and "Current HP" are read as one field, until the header is settled and makes the first its maximum.
fn mean_the_same(one: &ColumnHeading, other: &ColumnHeading) -> bool {
    one.column == other.column && one.amount_type == other.amount_type && one.is_current() == other.is_current()
}

/// What joins the values of a label that may be given more than once.
fn joint(heading: &ColumnHeading) -> Option<&'static str> {
    let field = heading.column.as_ref()?.field();
    match field.kind {
        Kind::List { .. } | Kind::Amounts { .. } | Kind::SomeOf(_) if heading.amount_type.is_none() => Some("; "),
        _ => (*field == *NOTES).then_some("\n"),
    }
}

/// A whole character may be on one line, as `Goblin: HP 7, Attack 3`. Without the HP that could be `Saves: Dex +2`.
fn found_in(about: &About, labels: &Labels, line: &str) -> FoundFacts {
    let found = labels.facts_in(line);
    let gives_hp = |found: &FoundFacts| {
        found.facts.iter().any(|fact| fact.heading.is_whole(about.hp()) || fact.heading.is_whole(&about.max_hp))
    };
    let after_a_name = |mark: &str| {
        let (name, rest) = line.split_once(mark)?;
        let name = titles::name(about, name).filter(|name| labels.facts_in(name).facts.is_empty())?;
        let rest = if mark == " (" { rest.trim_end_matches('.').strip_suffix(')')? } else { rest };
        let mut found = Some(labels.facts_in(rest.trim())).filter(gives_hp)?;
        found.facts.insert(0, StatFact { heading: labels.heading(&NAME.key)?, value: name.to_owned() });
        Some(found)
    };
    if !found.facts.is_empty() && found.left_out.first().is_none_or(|piece| !line.starts_with(piece)) {
        return found;
    }
    [":", " (", " - ", " – ", " — ", ","].into_iter().find_map(after_a_name).unwrap_or(found)
}

fn blocks(about: &About, lines: Vec<(&StatLine, FoundFacts)>) -> Vec<StatBlock> {
    let mut blocks: Vec<StatBlock> = Vec::new();
    let mut open = StatBlock::default();
    // The lines since the last fact. One of them may be the next block's name.
    let mut waiting: Vec<&StatLine> = Vec::new();
    let mut lines = lines.into_iter();
    while let Some((line, found)) = lines.next() {
        let Some(first) = found.facts.first() else {
            waiting.push(line);
            continue;
        };
        if !waiting.is_empty() && !first.is_a_name() {
            let coming = lines.as_slice().iter().map(|(_, next)| next).take_while(|next| !next.facts.is_empty());
            let repeats = [&found].into_iter().chain(coming).flat_map(|next| &next.facts).any(|fact| open.has(fact));
            let near = waiting.len().saturating_sub(FARTHEST_NAME);
            if let Some(place) = titles::likeliest(about, &waiting[near..], repeats || open.line == 0) {
                open.leave_out(waiting.drain(..near + place));
                let title = waiting.remove(0);
                open.start(title, title.text.trim_end_matches(':'), &mut blocks);
            }
        }
        open.leave_out(waiting.drain(..));
        for fact in found.facts {
            if fact.is_a_name() {
                open.start(line, &fact.value, &mut blocks);
            } else {
                open.line = if open.line == 0 { line.number } else { open.line };
                open.facts.push(fact);
            }
        }
        open.left_out.extend(found.left_out);
    }
    open.leave_out(waiting.drain(..));
    blocks.push(open);
    blocks
}

impl StatBlock {
    /// Whether it has a value for the fact's label, and can take no other.
    fn has(&self, fact: &StatFact) -> bool {
        joint(&fact.heading).is_none() && self.facts.iter().any(|own| mean_the_same(&own.heading, &fact.heading))
    }

    /// Goes on as the block of this name, and puts what it was among the `finished`.
    fn start(&mut self, line: &StatLine, name: &str, finished: &mut Vec<StatBlock>) {
        let is_named_late = self.name.is_empty() && !line.starts_a_paragraph;
        if self.line > 0 && !is_named_late {
            finished.push(std::mem::take(self));
        }
        self.line = line.number;
        self.name = name.trim().to_owned();
    }

    fn leave_out<'l>(&mut self, lines: impl Iterator<Item = &'l StatLine>) {
        self.left_out.extend(lines.map(|line| line.text.clone()));
    }

    fn what_is_left_out(&self) -> String {
        let quoted = |piece: &String| format!("“{piece:.40}{}”", if piece.chars().count() > 40 { "…" } else { "" });
        let mut pieces: Vec<String> = self.left_out.iter().take(MOST_NAMED).map(quoted).collect();
        if self.left_out.len() > MOST_NAMED {
            pieces.push(format!("and {} more", self.left_out.len() - MOST_NAMED));
        }
        format!("Left out of {}: {}.", title(&self.name, self.line), pieces.join(", "))
    }
}

/// "Goblin (line 3)".
pub(super) fn title(name: &str, line: usize) -> String {
    format!("{:.40} (line {line})", if name.is_empty() { "A stat block" } else { name })
}
