//! What is wrong with a rulebook's text, in words for someone who has never programmed.

use std::fmt;
use std::ops::Range;

use super::letters::is_invisible;
use super::letters::is_space;
use crate::schema::sort_by_key;

/// A stretch of the text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(super) fn at(place: usize) -> Self {
        Span { start: place, end: place }
    }

    pub(super) fn to(self, last: Span) -> Self {
        Span { start: self.start, end: last.end }
    }

    /// What lies between it and a later one.
    pub(super) fn until(self, later: Span) -> Self {
        Span { start: self.end, end: later.start }
    }

    /// What it has before a part of itself.
    pub(super) fn until_start_of(self, part: Span) -> Self {
        Span { start: self.start, end: part.start }
    }

    pub(crate) fn of(self, text: &str) -> &str {
        text.get(self.bytes()).unwrap_or_default()
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Without the spaces at either end.
    pub(super) fn trimmed(self, text: &str) -> Self {
        let start = self.end - self.of(text).trim_start_matches(is_space).len();
        Span { start, end: start + self.of(text).trim_matches(is_space).len() }
    }

    pub(crate) fn bytes(self) -> Range<usize> {
        self.start..self.end
    }

    /// What is left of a name without its first word, which is all letters.
    pub(super) fn after_first_word(self, text: &str) -> Self {
        let after = self.of(text).trim_start_matches(char::is_alphabetic);
        let after = after.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        Span { start: self.end - after.len(), ..self }
    }
}

/// `text` with other words at some places, which come in order. One that overlaps the one before is left as it is.
pub(super) fn rewritten<'a>(text: &str, changes: impl IntoIterator<Item = (Span, &'a str)>) -> String {
    let mut rewritten = String::new();
    let mut done = 0;
    for (span, words) in changes {
        if let Some(between) = text.get(done..span.start) {
            rewritten += between;
            rewritten += words;
            done = span.end;
        }
    }
    rewritten + &text[done..]
}

/// Where a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// From 1.
    pub line: usize,
    pub span: Span,
}

/// A likely cure: `text` in place of `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mend {
    pub span: Span,
    pub text: String,
    /// It is no guess: it says in our spelling what the text already meant.
    pub is_sure: bool,
}

impl Mend {
    pub(super) fn sure(span: Span, text: &str) -> Self {
        Mend { span, text: text.to_owned(), is_sure: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// `None` where the fault is something missing.
    pub place: Option<Place>,
    /// Whole sentences, the first starting in lower case so that it can follow "Line 12: ".
    pub message: String,
    pub mend: Option<Mend>,
    /// Where the text could be worked out but would be misread, a spelling that plainly says what it does.
    pub literal: Option<Box<Mend>>,
}

impl Fault {
    /// Its line is filled in by `in_order`, once all the faults are known.
    pub(super) fn new(span: Span, message: impl Into<String>) -> Self {
        Fault { place: Some(Place { line: 0, span }), message: message.into(), mend: None, literal: None }
    }

    pub(super) fn missing(message: &str) -> Self {
        Fault { place: None, message: message.to_owned(), mend: None, literal: None }
    }

    pub(super) fn span(&self) -> Span {
        self.place.map(|place| place.span).unwrap_or_default()
    }

    /// Offers `text` in place of what the fault points at.
    pub(super) fn mend(self, text: &str) -> Self {
        let span = self.span();
        self.mend_at(span, text)
    }

    pub(super) fn mend_at(self, span: Span, text: &str) -> Self {
        Fault { mend: Some(Mend { span, text: text.to_owned(), is_sure: false }), ..self }
    }

    /// Says whether its mend is sure.
    pub(super) fn sure(self, is_sure: bool) -> Self {
        Fault { mend: self.mend.map(|mend| Mend { is_sure, ..mend }), ..self }
    }

    /// Offers our spelling of what the fault points at.
    pub(super) fn respell(self, text: &str) -> Self {
        self.mend(text).sure(true)
    }

    pub(super) fn or_literally(self, text: &str) -> Self {
        Fault { literal: Some(Box::new(Mend::sure(self.span(), text))), ..self }
    }

    /// As `suggest`, for a word of the text. One that only looks the same needs to be told why it is not.
    pub(super) fn suggest_for(mut self, written: &str, meant: Option<&str>) -> Self {
        let Some(meant) = meant.filter(|meant| looks_the_same(written, meant)) else { return self.suggest(meant) };
        self.message = format!("“{meant}” looks right here, but is stored with other accents or a hidden mark.");
        self.respell(meant)
    }

    /// Asks "Did you mean …?", and offers it.
    pub(super) fn suggest(mut self, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        self.message += &format!(" Did you mean “{meant}”?");
        self.mend(meant)
    }

    /// The message as it stands with no line before it.
    pub(crate) fn sentence(&self) -> String {
        let mut letters = self.message.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some(Place { line, .. }) => write!(out, "Line {line}: {}", self.message),
            None => out.write_str(&self.sentence()),
        }
    }
}

/// Where each line starts. Lines end as any system ends them.
pub(super) struct LineStarts(Vec<usize>);

impl LineStarts {
    pub(super) fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        for (place, byte) in bytes.iter().enumerate() {
            if *byte == b'\n' || (*byte == b'\r' && bytes.get(place + 1) != Some(&b'\n')) {
                starts.push(place + 1);
            }
        }
        LineStarts(starts)
    }

    pub(super) fn line(&self, span: Span) -> usize {
        self.0.partition_point(|start| *start <= span.start)
    }

    pub(super) fn spans(&self, length: usize) -> impl Iterator<Item = Span> {
        let ends = self.0.iter().skip(1).copied().chain([length]);
        self.0.iter().zip(ends).map(|(&start, end)| Span { start, end })
    }

    /// Gives each fault its line, and puts them in the order of the text with what is missing last.
    pub(super) fn in_order(&self, mut faults: Vec<Fault>) -> Vec<Fault> {
        for place in faults.iter_mut().filter_map(|fault| fault.place.as_mut()) {
            place.line = self.line(place.span);
        }
        sort_by_key(&mut faults, |fault| fault.place.map_or(usize::MAX, |place| place.span.start));
        faults
    }
}

/// The candidate that `written` is most likely a slip for.
pub(crate) fn nearest<'a>(written: &str, candidates: &[&'a str]) -> Option<&'a str> {
    // Comparing costs the product of two lengths, and nobody mistypes a name as long as this.
    const LONGEST: usize = 80;
    if let Some(twin) = candidates.iter().find(|candidate| looks_the_same(written, candidate)) {
        return Some(twin);
    }
    let plain = |name: &str| name.to_lowercase().replace(['_', '-'], " ");
    let written = plain(written);
    let mut best = (written.chars().count().div_ceil(3) + 1, None);
    for candidate in candidates.iter().filter(|candidate| candidate.len().max(written.len()) <= LONGEST) {
        let slips = strsim::osa_distance(&written, &plain(candidate));
        if slips < best.0 && slips < candidate.chars().count() {
            best = (slips, Some(*candidate));
        }
    }
    best.1
}

/// Whether two words differ only in invisible marks, or where one has `ä` and the other `a` and then its accent.
/// Unicode's tables would say which accents match, but are a large download.
fn looks_the_same(one: &str, other: &str) -> bool {
    let letters = |word: &str| {
        let mut letters: Vec<(char, Option<char>)> = Vec::new();
        for letter in word.to_lowercase().chars().filter(|letter| !is_invisible(*letter)) {
            match letters.last_mut() {
                Some((_, accent)) if matches!(letter, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}') => {
                    *accent = Some(letter);
                }
                _ => letters.push((letter, None)),
            }
        }
        letters
    };
    let is_composed = |(whole, own): (char, Option<char>), (_, accent): (char, Option<char>)| {
        !whole.is_ascii() && own.is_none() && accent.is_some()
    };
    if (one.is_ascii() && other.is_ascii()) || one.to_lowercase() == other.to_lowercase() {
        return false;
    }
    let ours = letters(one);
    let theirs = letters(other);
    ours.len() == theirs.len()
        && ours.iter().zip(&theirs).all(|(a, b)| a == b || is_composed(*a, *b) || is_composed(*b, *a))
}
