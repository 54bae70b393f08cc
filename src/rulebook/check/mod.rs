//! From a syntax tree to a checked rulebook. A faulty line is reported and stood in for, so that it neither hides the
//! faults of other lines nor causes any.

mod allowed;
mod calls;
mod changes;
mod clashes;
mod comparisons;
mod conditions;
mod defaults;
mod defeat;
mod fields;
mod flow;
mod folding;
mod formulas;
mod lines;
mod lone;
mod lookups;
mod mentions;
mod misreadings;
mod move_list;
mod names;
mod sections;
mod spreadsheet;
mod steady;
mod tables;
mod typed;
mod unknown;
mod words;

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use self::calls::Signature;
use self::mentions::Notes;
use self::names::Scope;
use self::words::{Sort, WordSet};
use super::base::Base;
use super::fault::{Fault, LineStarts, Span, nearest};

use super::glossary::{Glossary, VisibleName};
use super::grid::TableGrid;
use super::label::Label;
use super::limits;
use super::program::Rulebook;
use super::syntax::{Heading, Name, Outline, ParsedStatement, Section, outline};
use crate::schema::sort_by_key;

/// Past this many faults no likely name is looked for, which on every one of thousands would freeze the page.
const MOST_MENDED: usize = 100;

struct Checker<'a> {
    text: &'a str,
    line_starts: &'a LineStarts,
    base: Option<&'a Base>,
    headings: &'a [Heading],
    statements: &'a [ParsedStatement],
    book: Book<'a>,
    faults: Vec<Fault>,
    /// Kept apart until the end, because a line that has one still has a meaning for the lines below.
    misreadings: Vec<Fault>,
    /// The fields and the tables whose lines are faulty, which may be used in any way.
    faulty: Vec<usize>,
    faulty_tables: Vec<usize>,
    /// The fields that hold dice, which is known before their formulas are read.
    dice_fields: Vec<usize>,
    /// The fields whose default is past ±9,999, and those that follow from them.
    wide: Vec<usize>,
    /// The dice fields that an earlier check of this text found to be steady, and those that this one finds.
    steady: &'a [usize],
    steadied: Vec<usize>,
    /// What each line gives, and each helper takes and gives.
    line_sorts: Vec<Sort>,
    signatures: Vec<Signature>,
    /// The words that can follow `gets` or `loses`.
    given: WordSet,

    scope: Scope,
    notes: Option<Notes>,
}

/// The rulebook that is being built, or a finished one that a sheet's formula is read against and that stays as it is.
#[derive(Default)]
struct Book<'a>(Cow<'a, Rulebook>);

impl Deref for Book<'_> {
    type Target = Rulebook;

    fn deref(&self) -> &Rulebook {
        &self.0
    }
}

impl DerefMut for Book<'_> {
    fn deref_mut(&mut self) -> &mut Rulebook {
        self.0.to_mut()
    }
}

impl Rulebook {
    /// Reads a rulebook, or gives all of its faults in the order of the text.
    pub(crate) fn read(text: &str, bases: &[Base]) -> Result<Rulebook, Vec<Fault>> {
        let line_starts = LineStarts::of(text);
        let outlined = within_length(text).and_then(|()| outline(text, &line_starts));
        let checked =
            outlined.map_err(|fault| vec![fault]).and_then(|outline| check(text, &line_starts, outline, bases));
        checked.map_err(|faults| line_starts.in_order(faults))
    }

    /// The title of a text that may be faulty, too long or of a later version.
    pub(crate) fn title_in(text: &str) -> Option<String> {
        let head = &text[..text.floor_char_boundary(2_000)];
        title(head, &outline(head, &LineStarts::of(head)).ok()?)
    }
}

impl Glossary {
    pub(crate) fn of(text: &str, bases: &[Base]) -> Glossary {
        notes(text, bases, None).glossary
    }

    /// The names that can stand in the statement at this byte.
    pub(crate) fn in_sight(text: &str, bases: &[Base], cursor: usize) -> Vec<VisibleName> {
        notes(text, bases, Some(cursor)).in_sight
    }
}

/// A text with too many lines is read as far as it may go.
fn notes(text: &str, bases: &[Base], cursor: Option<usize>) -> Notes {
    let line_starts = LineStarts::of(text);
    let outline = match outline(text, &line_starts) {
        Ok(outline) => outline,
        Err(fault) => return notes(&text[..fault.place.map_or(0, |place| place.span.start)], bases, cursor),
    };
    let mut checker = Checker::of(text, &line_starts, &outline, bases);
    checker.notes = Some(Notes::at(cursor));
    checker.sections();
    checker.note_table_options();
    let mut notes = checker.notes.unwrap_or_default();
    sort_by_key(&mut notes.glossary.mentions, |mention| mention.span.start);
    notes.glossary.statements = outline.statements.iter().map(|statement| statement.span).collect();
    notes.glossary.tables = TableGrid::all_of(text, &line_starts, &outline);
    notes.glossary.faults = line_starts.in_order(checker.faults);
    notes
}

fn within_length(text: &str) -> Result<(), Fault> {
    match text.char_indices().nth(limits::CHARACTERS) {
        Some((place, _)) => Err(Fault::new(Span::at(place), "a rulebook has 100,000 characters at most.")),
        None => Ok(()),
    }
}

fn title(text: &str, outline: &Outline) -> Option<String> {
    let title = outline.title?.of(text);
    (!title.is_empty()).then(|| title.chars().take(crate::schema::limits::NAME).collect())
}

fn check(text: &str, line_starts: &LineStarts, outline: Outline, bases: &[Base]) -> Result<Rulebook, Vec<Fault>> {
    let (mut book, steady) = check_once(Checker::of(text, line_starts, &outline, bases), &outline)?;
    if !steady.is_empty() {
        // The first check took these fields to roll dice. They cannot, so their readers are checked again.
        book = check_once(Checker { steady: &steady, ..Checker::of(text, line_starts, &outline, bases) }, &outline)?.0;
    }
    book.title = title(text, &outline);
    book.passages = outline.passages;
    flow::trace(&mut book);
    Ok(book)
}

/// Also gives the dice fields that it finds to be steady.
fn check_once(mut checker: Checker, outline: &Outline) -> Result<(Rulebook, Vec<usize>), Vec<Fault>> {
    // With no system to go by, nearly every line would seem faulty.
    if outline.based_on.is_some() && checker.base.is_none() {
        return Err(checker.faults);
    }
    checker.sections();
    if !outline.has_strays {
        checker.require_the_essentials();
    }
    if !checker.faults.is_empty() {
        return Err(checker.faults);
    }
    Ok((checker.book.0.into_owned(), checker.steadied))
}

impl<'a> Checker<'a> {
    /// For a text that has no sections.
    fn new(text: &'a str, line_starts: &'a LineStarts) -> Self {
        Checker {
            text,
            line_starts,
            base: None,
            headings: &[],
            statements: &[],
            book: Book::default(),
            faults: Vec::new(),
            misreadings: Vec::new(),
            faulty: Vec::new(),
            faulty_tables: Vec::new(),
            dice_fields: Vec::new(),
            wide: Vec::new(),
            steady: &[],
            steadied: Vec::new(),
            line_sorts: Vec::new(),
            signatures: Vec::new(),
            given: WordSet::default(),
            scope: Scope::default(),
            notes: None,
        }
    }

    fn of(text: &'a str, line_starts: &'a LineStarts, outline: &'a Outline, bases: &'a [Base]) -> Self {
        let Outline { headings, statements, .. } = outline;
        let mut checker =
            Checker { headings, statements, faults: outline.faults.clone(), ..Checker::new(text, line_starts) };
        checker.book.base = outline.based_on.and_then(|written| checker.find_base(written, bases));
        checker.base = checker.book.base.map(|base| &bases[base]);
        let headed = |section| headings.iter().find(|heading| heading.section == section);
        let of_moves = headed(Section::MoveList).or_else(|| headed(Section::Weapon));
        checker.book.says_move = of_moves.map(|heading| heading.title.starts_with("Move"));
        checker
    }

    fn sections(&mut self) {
        self.add_word(&Label::of("None"));
        self.declare_conditions();
        self.tables();
        self.declare_rules();
        let moves = self.name_the_moves();
        self.fields(moves.as_ref().map_or(&[], |moves| &moves.words));
        self.clashes();
        self.sections_that_run();
        if let Some(moves) = moves {
            self.move_list(moves);
        }
        self.faults.append(&mut self.misreadings);
    }

    fn first_fault(&mut self) -> Option<Fault> {
        self.faults.drain(..).chain(self.misreadings.drain(..)).next()
    }

    /// The candidate that `written` is most likely a slip for.
    fn nearest<'c>(&self, written: &str, candidates: &[&'c str]) -> Option<&'c str> {
        (self.faults.len() < MOST_MENDED).then(|| nearest(written, candidates)).flatten()
    }

    fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.faults.push(Fault::new(span, message));
    }

    fn label(&self, name: &Name) -> String {
        name.label(self.text)
    }

    fn section(&self, section: Section) -> impl Iterator<Item = &'a ParsedStatement> + use<'a> {
        self.statements.iter().filter(move |statement| statement.section == section)
    }

    /// The base that `written` names, or failing that the one that it was probably meant to.
    fn find_base(&mut self, written: Span, bases: &[Base]) -> Option<usize> {
        let name = written.of(self.text);
        let found = bases.iter().position(|base| base.is_named(name));
        if found.is_some() {
            return found;
        }
        let names: Vec<&str> = bases.iter().map(|base| base.name.as_str()).collect();
        let meant = nearest(name, &names);
        let message = format!("there is no system “{name}”. The systems are {}.", names.join(", "));
        self.faults.push(Fault::new(written, message).suggest(meant));
        names.iter().position(|name| Some(*name) == meant)
    }

    fn require_the_essentials(&mut self) {
        if self.base.is_some() {
            return;
        }
        if self.book.state[super::HP].maximum.is_none() {
            self.faults.push(Fault::missing("the rulebook needs a line such as “Max HP = 20” under “Sheet:”."));
        }
        // A line too faulty to have a name may be the one that is missing.
        let may_be_damage = |statement: &ParsedStatement| match self.defined(statement) {
            Some(name) => name.key == "damage",
            None => statement.is_faulty(),
        };
        if !self.section(Section::Attack).any(may_be_damage) {
            self.faults.push(Fault::missing("the rulebook needs a line such as “Damage = d6” under “Attack:”."));
        }
    }
}
