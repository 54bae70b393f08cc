//! Sorts a rulebook's lines into its title, sections, statements and notes.

use super::layout::{goes_on, margin};
use super::statements::statement;
use super::tokens::{Kind, Token, cut, is_space};
use super::tree::{Statement, key_of};
use crate::rulebook::fault::{Fault, LineStarts, Span, nearest};
use crate::rulebook::limits;

/// How many quotes and bullets are taken off one line at a time.
const MOST_MARKS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Sheet,
    Weapon,
    Action,
    Switches,
    Pools,
    Counters,
    Order,
    Turn,
    Attack,
    After,
}

impl Section {
    const ALL: [Section; 10] = {
        use Section::*;
        [Sheet, Weapon, Action, Switches, Pools, Counters, Order, Turn, Attack, After]
    };
    const TITLES: [&str; 10] =
        ["Sheet", "Weapon", "Action", "Switches", "Pools", "Counters", "Order", "Turn", "Attack", "After"];

    pub(crate) fn title(self) -> &'static str {
        Self::TITLES[self as usize]
    }

    pub(crate) fn titled(title: &str) -> Option<Section> {
        Self::ALL.into_iter().find(|section| section.title().eq_ignore_ascii_case(title))
    }

    /// Whether it holds lines that run, and not fields.
    pub(crate) fn runs(self) -> bool {
        matches!(self, Section::Order | Section::Turn | Section::Attack | Section::After)
    }
}

/// A statement with its note, or a note alone, as the Rules page shows it.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// `None` above the first section.
    pub section: Option<Section>,
    /// From 1.
    pub line: usize,
    /// The statement on one line. Empty for a note alone.
    pub statement: String,
    pub note: String,
}

#[derive(Default)]
pub(in crate::rulebook) struct Outline {
    pub title: Option<Span>,
    pub based_on: Option<Span>,
    pub attack_heading: Option<Span>,
    pub statements: Vec<Statement>,
    pub passages: Vec<Passage>,
    pub faults: Vec<Fault>,
    /// Some lines belong to no section, so what seems to be missing may be among them.
    pub has_strays: bool,
}

struct Reader<'a> {
    text: &'a str,
    outline: Outline,
    /// The line that is being read, from 1.
    line: usize,
    section: Option<Section>,
    seen: Vec<Section>,
    /// The statement that a line may yet continue.
    tokens: Vec<Token>,
    /// Its place among the passages.
    passage: usize,
    /// The line above was quoted, so a `>` on this one is no comparison.
    is_in_a_quote: bool,
}

/// Fails only if the text is too long to be worth reading.
pub(in crate::rulebook) fn outline(text: &str, lines: &LineStarts) -> Result<Outline, Fault> {
    let outline = Outline::default();
    let mut reader = Reader {
        text,
        outline,
        line: 0,
        section: None,
        seen: Vec::new(),
        tokens: Vec::new(),
        passage: 0,
        is_in_a_quote: false,
    };
    let mut counted = 0;
    for line in lines.spans(text.len()) {
        let (code, note) = line.of(text).split_once('#').unwrap_or((line.of(text), ""));
        let code = trimmed(text, Span { start: line.start, end: line.start + code.len() });
        counted += usize::from(code.start < code.end);
        if counted > limits::LINES {
            return Err(Fault::new(code, "a rulebook has 300 lines at most, not counting blank lines and notes."));
        }
        reader.line += 1;
        reader.line(code, note.trim_matches(is_space));
    }
    reader.end_statement();
    Ok(reader.outline)
}

fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - span.of(text).trim_start_matches(is_space).len();
    Span { start, end: start + span.of(text).trim_matches(is_space).len() }
}

impl Reader<'_> {
    fn line(&mut self, mut code: Span, note: &str) {
        let starts_as_a_quote = code.of(self.text).starts_with('>');
        let mut is_midway = self.is_midway() && !(starts_as_a_quote && self.is_in_a_quote);
        let start = code.start;
        for _ in 0..MOST_MARKS {
            let Some((fault, rest)) = margin(self.text, code, is_midway) else { break };
            self.fault(fault);
            code = rest;
            is_midway = self.is_midway();
        }
        self.is_in_a_quote = starts_as_a_quote && code.start > start;
        if code.start < code.end && !self.heading(code) {
            self.statement_line(code, note);
        } else if !note.is_empty() {
            let passage =
                Passage { section: self.section, line: self.line, statement: String::new(), note: note.to_owned() };
            self.outline.passages.push(passage);
        }
    }

    /// Whether a line could continue a statement here.
    fn is_midway(&self) -> bool {
        !self.tokens.is_empty() && self.section != Some(Section::Counters)
    }

    fn fault(&mut self, fault: Fault) {
        self.outline.faults.push(fault);
    }

    /// Reads the line as a heading, if it is one.
    fn heading(&mut self, code: Span) -> bool {
        let written = code.of(self.text);
        let Some((title, _)) = written.split_once(':') else { return self.heading_without_colon(code) };
        let head = Span { start: code.start, end: code.start + title.len() };
        let rest = trimmed(self.text, Span { start: head.end + 1, end: code.end });
        let (key, stands_alone) = (key_of(title), rest.start == rest.end);
        if let Some(section) = Section::titled(&key) {
            self.begin(section, head);
            if !stands_alone {
                let message = format!("“{}:” stands alone. Start a new line after it.", section.title());
                self.fault(
                    Fault::new(rest, message).mend_at(Span { start: head.end + 1, end: rest.start }, "\n").sure(true),
                );
                self.statement_line(rest, "");
            }
        } else if key == "rulebook" || key == "based_on" {
            self.front_matter(key == "rulebook", head, rest);
        } else if title.contains('=') || (!stands_alone && self.section.is_some()) {
            return false;
        } else {
            self.unknown_heading(head, stands_alone);
        }
        true
    }

    fn heading_without_colon(&mut self, code: Span) -> bool {
        let section = Section::titled(code.of(self.text)).filter(|_| self.section != Some(Section::Counters));
        let Some(section) = section else { return false };
        self.begin(section, code);
        self.fault(Fault::new(code, "a section's name ends with a colon.").mend_at(Span::at(code.end), ":").sure(true));
        true
    }

    fn unknown_heading(&mut self, head: Span, stands_alone: bool) {
        self.end_statement();
        let written = head.of(self.text);
        let meant = nearest(written, if stands_alone { &Section::TITLES } else { &["Rulebook", "Based on"] });
        let mut message = format!("there is no section “{written}”.");
        if meant.is_none() {
            message += &format!(" The sections are {}.", Section::TITLES.join(", "));
        }
        self.fault(Fault::new(head, message).suggest_for(written, meant));
        self.section = meant.and_then(Section::titled);
        self.outline.has_strays |= self.section.is_none();
    }

    fn begin(&mut self, section: Section, head: Span) {
        self.end_statement();
        if self.seen.contains(&section) {
            let message = format!("there is already a section “{}:”. Move these lines up to it.", section.title());
            self.fault(Fault::new(head, message));
        }
        if section == Section::Attack {
            self.outline.attack_heading.get_or_insert(head);
        }
        self.seen.push(section);
        self.section = Some(section);
    }

    fn front_matter(&mut self, is_title: bool, head: Span, rest: Span) {
        self.end_statement();
        let kept = if is_title { &mut self.outline.title } else { &mut self.outline.based_on };
        let is_repeated = kept.is_some();
        kept.get_or_insert(rest);
        let written = head.of(self.text);
        if is_repeated {
            self.fault(Fault::new(head, format!("there is already a “{written}:” line.")));
        } else if !self.seen.is_empty() {
            self.fault(Fault::new(head, format!("“{written}:” goes at the top, above every section.")));
        }
    }

    fn statement_line(&mut self, code: Span, note: &str) {
        if self.section.is_none() {
            if !self.outline.has_strays {
                let message = "this line is in no section. Put a heading such as “Sheet:” or “Attack:” above it, or \
                               start it with # to make it a note.";
                self.fault(Fault::new(code, message));
            }
            self.outline.has_strays = true;
            return;
        }
        let mut tokens = Vec::with_capacity(16);
        cut(self.text, code, &mut tokens);
        if !self.is_midway() || !goes_on(&self.tokens, &tokens) {
            self.end_statement();
            self.passage = self.outline.passages.len();
            self.outline.passages.push(Passage {
                section: self.section,
                line: self.line,
                statement: String::new(),
                note: String::new(),
            });
            self.tokens = tokens;
        } else {
            self.tokens.append(&mut tokens);
        }
        let passage = &mut self.outline.passages[self.passage];
        for (whole, more) in [(&mut passage.statement, code.of(self.text)), (&mut passage.note, note)] {
            if !whole.is_empty() && !more.is_empty() {
                whole.push(' ');
            }
            whole.push_str(more);
        }
    }

    fn end_statement(&mut self) {
        let mut tokens = std::mem::take(&mut self.tokens);
        let (Some(section), Some(first), Some(last)) = (self.section, tokens.first(), tokens.last()) else { return };
        let span = first.span.to(last.span);
        tokens.push(Token { kind: Kind::End, span: Span::at(span.end) });
        let body = statement(self.text, section, &tokens, &mut self.outline.faults);
        let note = self.outline.passages[self.passage].note.clone();
        self.outline.statements.push(Statement { section, span, note, body, tokens });
    }
}
