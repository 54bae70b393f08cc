//! Sorts a rulebook's lines into its title, sections, statements and notes.

use super::layout::{goes_on, margin};
use super::name::{Name, key_of};
use super::phrases::mark_phrases;
use super::rows::{cut_into_cells, is_a_ruled_line};
use super::sections::{Heading, NAMED_TITLES, Section, TITLES};
use super::slips::misspelt_name;
use super::statements::statement;
use super::tokens::{Token, TokenKind, continues_name, cut, tokens_at};
use super::tree::ParsedStatement;
use crate::rulebook::fault::{Fault, LineStarts, Span, nearest};
use crate::rulebook::letters::is_space;
use crate::rulebook::limits;

/// How many quotes and bullets are taken off one line at a time.
const MOST_MARKS: usize = 8;

/// A statement or a table's row with its note, or a note alone, as the Rules page shows it.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// `None` above the first section.
    pub section: Option<Section>,
    /// Its section's heading: "Rule Heal".
    pub title: String,
    /// From 1.
    pub line: usize,
    /// The statement on one line, if it is one.
    pub statement: String,
    pub cells: Vec<String>,
    pub note: String,
}

#[derive(Default)]
pub(in crate::rulebook) struct Outline {
    pub title: Option<Span>,
    pub based_on: Option<Span>,
    /// A section that is written twice has one.
    pub headings: Vec<Heading>,
    pub statements: Vec<ParsedStatement>,
    pub passages: Vec<Passage>,
    pub faults: Vec<Fault>,
    /// Some lines belong to no section, so what seems to be missing may be among them.
    pub has_strays: bool,
}

struct OutlineReader<'a> {
    text: &'a str,
    outline: Outline,
    /// The line that is being read, from 1.
    line: usize,
    /// The place of the heading above.
    heading: Option<usize>,
    /// The lines so far that count towards the limit, and the rows that count towards theirs.
    lines_counted: usize,
    rows_counted: usize,
    /// The lines of the table that is being read, each with its place among the passages.
    rows: Vec<(Span, usize)>,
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
    let mut reader = OutlineReader {
        text,
        outline,
        line: 0,
        heading: None,
        lines_counted: 0,
        rows_counted: 0,
        rows: Vec::new(),
        tokens: Vec::new(),
        passage: 0,
        is_in_a_quote: false,
    };
    for line in lines.spans(text.len()) {
        let (code, note) = line.of(text).split_once('#').unwrap_or((line.of(text), ""));
        let code = Span { start: line.start, end: line.start + code.len() };
        reader.line += 1;
        reader.line(code, note.trim_matches(is_space));
        if reader.lines_counted > limits::LINES {
            let message = "a rulebook has 300 lines at most, not counting blank lines, notes and the rows of tables.";
            return Err(Fault::new(code.trimmed(text), message));
        }
        if reader.rows_counted > limits::ROWS {
            return Err(Fault::new(code.trimmed(text), "a rulebook's tables have 2,000 rows at most, all together."));
        }
    }
    reader.end_section();
    Ok(reader.outline)
}

/// Whether a line in a table is one of its rows, and not the next heading.
fn is_a_row(code: &str) -> bool {
    let Some((title, rest)) = code.split_once(':') else { return !code.is_empty() };
    let is_a_heading = rest.is_empty() || Section::titled(title).is_some();
    !is_a_heading || code.contains('|') || (title.contains('\t') && Section::titled(title).is_none())
}

/// Takes “, granted” off the end of a field's tokens, and gives its place.
fn take_granted(text: &str, tokens: &mut Vec<Token>) -> Option<Span> {
    let [_, .., comma, word] = tokens[..] else { return None };
    if comma.kind != TokenKind::Comma || !word.span.of(text).eq_ignore_ascii_case("granted") {
        return None;
    }
    tokens.truncate(tokens.len() - 2);
    Some(comma.span.to(word.span))
}

impl OutlineReader<'_> {
    fn line(&mut self, whole: Span, note: &str) {
        let mut code = whole.trimmed(self.text);
        let is_blank = code.is_empty();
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
        if self.is_in_a_table() && is_a_row(code.of(self.text)) {
            // A tab at the start of a row stands after a blank cell.
            return self.row(if code.start == start { Span { start: whole.start, ..code } } else { code }, note);
        }
        self.lines_counted += usize::from(!is_blank);
        if !code.is_empty() && !self.heading(code) {
            self.statement_line(code, note);
        } else if !note.is_empty() {
            self.add_passage(note);
        }
    }

    fn section(&self) -> Option<Section> {
        self.heading.map(|heading| self.outline.headings[heading].section)
    }

    fn is_in_a_table(&self) -> bool {
        self.section().is_some_and(Section::has_rows)
    }

    /// Whether a line could continue a statement or a table here.
    fn is_midway(&self) -> bool {
        self.is_in_a_table() || (!self.tokens.is_empty() && self.section() != Some(Section::Counters))
    }

    /// Gives its place.
    fn add_passage(&mut self, note: &str) -> usize {
        let title = self.heading.map(|heading| self.outline.headings[heading].title.clone()).unwrap_or_default();
        self.outline.passages.push(Passage {
            section: self.section(),
            title,
            line: self.line,
            statement: String::new(),
            cells: Vec::new(),
            note: note.to_owned(),
        });
        self.outline.passages.len() - 1
    }

    fn row(&mut self, line: Span, note: &str) {
        if !is_a_ruled_line(line.of(self.text)) {
            self.rows_counted += usize::from(!self.rows.is_empty());
            let passage = self.add_passage(note);
            self.rows.push((line, passage));
        } else if !note.is_empty() {
            self.add_passage(note);
        }
    }

    fn end_section(&mut self) {
        self.end_statement();
        let (lines, passages): (Vec<Span>, Vec<usize>) = std::mem::take(&mut self.rows).into_iter().unzip();
        let rows = cut_into_cells(self.text, &lines);
        for (cells, passage) in rows.iter().zip(passages) {
            self.outline.passages[passage].cells = cells.iter().map(|cell| cell.of(self.text).to_owned()).collect();
        }
        if let Some(heading) =
            self.heading.map(|heading| &mut self.outline.headings[heading]).filter(|heading| heading.rows.is_empty())
        {
            heading.rows = rows;
        }
    }

    fn fault(&mut self, fault: Fault) {
        self.outline.faults.push(fault);
    }

    /// Reads the line as a heading, if it is one.
    fn heading(&mut self, code: Span) -> bool {
        let written = code.of(self.text);
        let Some((title, _)) = written.split_once(':') else { return self.heading_without_colon(code) };
        let head = Span { start: code.start, end: code.start + title.len() };
        let rest = Span { start: head.end + 1, end: code.end }.trimmed(self.text);
        let key = key_of(title);
        let stands_alone = rest.start == rest.end;
        if let Some(heading) = Heading::read(self.text, head).filter(|_| !title.contains('=')) {
            let message = format!("“{}:” stands alone. Start a new line after it.", heading.title);
            self.begin(heading);
            if !stands_alone {
                self.fault(
                    Fault::new(rest, message).mend_at(Span { start: head.end + 1, end: rest.start }, "\n").sure(true),
                );
                if self.is_in_a_table() {
                    self.row(rest, "");
                } else {
                    self.statement_line(rest, "");
                }
            }
        } else if key == "rulebook" || key == "based_on" {
            self.front_matter(key == "rulebook", head, rest);
        } else if title.contains('=') || (!stands_alone && self.heading.is_some()) {
            return false;
        } else {
            self.unknown_heading(head, stands_alone);
        }
        true
    }

    fn heading_without_colon(&mut self, code: Span) -> bool {
        let heading = Heading::read(self.text, code).filter(|_| self.section() != Some(Section::Counters));
        let Some(heading) = heading else { return false };
        let tokens = tokens_at(self.text, code);
        let is_in_a_heading =
            |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Number | TokenKind::End);
        if !tokens.iter().all(is_in_a_heading) || goes_on(&self.tokens, &tokens) {
            return false;
        }
        self.begin(heading);
        self.fault(Fault::new(code, "a section's name ends with a colon.").mend_at(Span::at(code.end), ":").sure(true));
        true
    }

    fn unknown_heading(&mut self, head: Span, stands_alone: bool) {
        self.end_section();
        let written = head.of(self.text);
        let titles = TITLES.map(|(title, _)| title);
        let first = written.split(is_space).next().unwrap_or_default();
        let named = nearest(first, &NAMED_TITLES.map(|(title, _)| title)).filter(|_| stands_alone);
        let meant = nearest(written, if stands_alone { &titles } else { &["Rulebook", "Based on"] });
        let meant = meant.filter(|meant| first != written || named.is_none_or(|named| named == *meant));
        let heading = |titles: &[(&str, Section)], meant| {
            titles
                .iter()
                .find(|(title, _)| Some(*title) == meant)
                .map(|(title, section)| Heading::new(*section, title, head))
        };
        let fault = Fault::new(head, format!("there is no section “{written}”."));
        let (fault, heading) = match (meant, named) {
            (Some(_), _) => (fault.suggest_for(written, meant), heading(&TITLES, meant)),
            (None, Some(title)) if first != written => {
                let name = Name::new(Span { start: head.start + first.len(), ..head }.trimmed(self.text), self.text);
                let fault = fault.suggest(Some(&format!("{title} {}", name.span.of(self.text))));
                (fault, heading(&NAMED_TITLES, named).map(|heading| Heading { name: Some(name), ..heading }))
            }
            (None, Some(title)) => (
                Fault::new(
                    head,
                    format!("each {} has a section of its own, with its name: “{title} Name:”.", title.to_lowercase()),
                ),
                None,
            ),
            (None, None) => {
                let message = format!(
                    "{} The sections are {}, and Table, Condition or Rule with a name.",
                    fault.message,
                    titles.join(", ")
                );
                (Fault { message, ..fault }, None)
            }
        };
        self.fault(fault);
        self.outline.has_strays |= heading.is_none();
        self.heading = heading.map(|heading| self.place_of(heading));
    }

    fn begin(&mut self, heading: Heading) {
        self.end_section();
        if let Some(name) = &heading.name {
            let tokens = tokens_at(self.text, name.span);
            let words = &tokens[..tokens.len() - 1];
            let is_in_name = |token: &Token| continues_name(self.text, *token);
            let fault = misspelt_name(self.text, words).or_else(|| {
                let is_a_name = !words.is_empty() && words.iter().all(is_in_name);
                (!is_a_name).then(|| Fault::new(name.span, "a name is made of letters, digits and spaces."))
            });
            self.outline.faults.extend(fault);
        }
        let head = heading.span;
        let known = self.outline.headings.len();
        let place = self.place_of(heading);
        if place < known {
            let message = format!(
                "there is already a section “{}:”. Move these lines up to it.",
                self.outline.headings[place].title
            );
            self.fault(Fault::new(head, message));
        }
        self.heading = Some(place);
        // A condition means something even with no lines.
        if self.section() == Some(Section::Condition) {
            self.add_passage("");
        }
    }

    /// Adds it to the headings, unless its section is among them.
    fn place_of(&mut self, heading: Heading) -> usize {
        let headings = &mut self.outline.headings;
        headings
            .iter()
            .position(|other| (other.section, other.key()) == (heading.section, heading.key()))
            .unwrap_or_else(|| {
                headings.push(heading);
                headings.len() - 1
            })
    }

    fn front_matter(&mut self, is_title: bool, head: Span, rest: Span) {
        self.end_statement();
        let kept = if is_title { &mut self.outline.title } else { &mut self.outline.based_on };
        let is_repeated = kept.is_some();
        kept.get_or_insert(rest);
        let written = head.of(self.text);
        if is_repeated {
            self.fault(Fault::new(head, format!("there is already a “{written}:” line.")));
        } else if !self.outline.headings.is_empty() {
            self.fault(Fault::new(head, format!("“{written}:” goes at the top, above every section.")));
        }
    }

    fn statement_line(&mut self, code: Span, note: &str) {
        if self.heading.is_none() {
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
            self.passage = self.add_passage("");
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
        let (Some(heading), Some(first), Some(last)) = (self.heading, tokens.first(), tokens.last()) else { return };
        let span = first.span.to(last.span);
        let section = self.outline.headings[heading].section;
        let granted = if section.runs() { None } else { take_granted(self.text, &mut tokens) };
        if let Some(mark) = granted.filter(|_| section != Section::Action) {
            self.fault(Fault::new(mark, "only an option under “Action:” can be the GM's to grant.").mend(""));
        }
        tokens.push(Token { kind: TokenKind::End, span: Span::at(granted.map_or(span.end, |mark| mark.start)) });
        if section.runs() {
            mark_phrases(self.text, &mut tokens);
        }
        let body = statement(self.text, section, &tokens, &mut self.outline.faults);
        let note = self.outline.passages[self.passage].note.clone();
        self.outline.statements.push(ParsedStatement {
            section,
            heading,
            span,
            note,
            body,
            is_granted: granted.is_some(),
            tokens,
        });
    }
}
