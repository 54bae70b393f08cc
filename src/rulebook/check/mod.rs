//! From a syntax tree to a checked rulebook. A faulty line is reported and stood in for, so that it neither hides the
//! faults of other lines nor causes any.

mod allowed;
mod calls;
mod changes;
mod clashes;
mod fields;
mod flow;
mod folding;
mod formulas;
mod lines;
mod lone;
mod mentions;
mod misreadings;
mod names;
mod spreadsheet;
mod unknown;

use std::sync::Arc;

use self::mentions::Notes;
use self::names::Scope;
use super::base::Base;
use super::fault::{Fault, LineStarts, Span, nearest};
use super::formula::Dice;
use super::glossary::{Glossary, Sighted};
use super::limits;
use super::program::Rulebook;
use super::syntax::{Expr, Name, Outline, Section, Statement, lone_formula, outline};
use crate::schema::sort_by_key;

struct Checker<'a> {
    text: &'a str,
    line_starts: &'a LineStarts,
    base: Option<&'a Base>,
    statements: &'a [Statement],
    book: Rulebook,
    faults: Vec<Fault>,
    /// Kept apart until the end, because a line that has one still has a meaning for the lines below.
    misreadings: Vec<Fault>,
    /// The key of each field's label, which for one of the base's may not be the field's key.
    spoken: Vec<String>,
    /// The fields whose lines are faulty, which may be used in any way.
    faulty: Vec<usize>,
    scope: Scope,
    notes: Option<Notes>,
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
    pub(crate) fn in_sight(text: &str, bases: &[Base], cursor: usize) -> Vec<Sighted> {
        notes(text, bases, Some(cursor)).in_sight
    }
}

/// A text with too many lines is read as far as it may go.
fn notes(text: &str, bases: &[Base], cursor: Option<usize>) -> Notes {
    let line_starts = LineStarts::of(text);
    let mut outline = match outline(text, &line_starts) {
        Ok(outline) => outline,
        Err(fault) => return notes(&text[..fault.place.map_or(0, |place| place.span.start)], bases, cursor),
    };
    let mut checker = Checker::new(text, &line_starts, &outline.statements);
    checker.faults = std::mem::take(&mut outline.faults);
    checker.notes = Some(Notes { cursor, ..Notes::default() });
    checker.take_base(outline.based_on, bases);
    checker.sections();
    let mut notes = checker.notes.unwrap_or_default();
    sort_by_key(&mut notes.glossary.mentions, |mention| mention.span.start);
    notes.glossary.statements = outline.statements.iter().map(|statement| statement.span).collect();
    notes.glossary.faults = line_starts.in_order(checker.faults);
    notes
}

impl Dice {
    /// Reads what someone typed into a dice field.
    pub(crate) fn read(text: &str) -> Result<Dice, Fault> {
        within_length(text)?;
        let (line_starts, expr) = (LineStarts::of(text), lone_formula(text)?);
        let mut checker = Checker::new(text, &line_starts, &[]);
        let dice = checker.dice_field(&expr);
        checker.faults.into_iter().chain(checker.misreadings).next().map_or(Ok(dice), Err)
    }
}

fn within_length(text: &str) -> Result<(), Fault> {
    match text.char_indices().nth(limits::CHARACTERS) {
        Some((place, _)) => Err(Fault::new(Span::at(place), "a rulebook has 20,000 characters at most.")),
        None => Ok(()),
    }
}

fn title(text: &str, outline: &Outline) -> Option<String> {
    let title = outline.title?.of(text);
    (!title.is_empty()).then(|| title.chars().take(crate::schema::limits::NAME).collect())
}

fn check(text: &str, line_starts: &LineStarts, outline: Outline, bases: &[Base]) -> Result<Rulebook, Vec<Fault>> {
    let mut checker = Checker::new(text, line_starts, &outline.statements);
    checker.book.title = title(text, &outline);
    checker.faults = outline.faults;
    checker.take_base(outline.based_on, bases);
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
    let mut book = Rulebook { passages: outline.passages, ..checker.book };
    flow::trace(&mut book);
    Ok(book)
}

impl<'a> Checker<'a> {
    fn new(text: &'a str, line_starts: &'a LineStarts, statements: &'a [Statement]) -> Self {
        let (book, faults, misreadings, spoken, faulty, scope) = Default::default();
        Checker {
            text,
            line_starts,
            base: None,
            statements,
            book,
            faults,
            misreadings,
            spoken,
            faulty,
            scope,
            notes: None,
        }
    }

    fn take_base(&mut self, written: Option<Span>, bases: &'a [Base]) {
        self.book.base = written.and_then(|written| self.find_base(written, bases));
        self.base = self.book.base.map(|base| &bases[base]);
    }

    fn sections(&mut self) {
        self.fields();
        self.clashes();
        self.lines();
        self.faults.append(&mut self.misreadings);
    }

    fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.faults.push(Fault::new(span, message));
    }

    fn label(&self, name: &Name) -> String {
        name.label(self.text)
    }

    fn section(&self, section: Section) -> impl Iterator<Item = &'a Statement> + use<'a> {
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

    fn dice_field(&mut self, expr: &Expr) -> Dice {
        let outer = std::mem::take(&mut self.scope);
        let formula = self.whole_formula(expr);
        self.scope = outer;
        Dice(Arc::new((expr.span.of(self.text).to_owned(), formula)))
    }

    fn require_the_essentials(&mut self) {
        if self.base.is_some() {
            return;
        }
        if self.book.state[super::HP].maximum.is_none() {
            self.faults.push(Fault::missing("the rulebook needs a line such as “Max HP = 20” under “Sheet:”."));
        }
        // A line too faulty to have a name may be the one that is missing.
        let may_be_damage = |statement: &Statement| match self.defined(statement) {
            Some(name) => name.key == "damage",
            None => statement.is_faulty(),
        };
        if !self.section(Section::Attack).any(may_be_damage) {
            self.faults.push(Fault::missing("the rulebook needs a line such as “Damage = d6” under “Attack:”."));
        }
    }
}
