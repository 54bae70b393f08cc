//! How a line stands to its neighbours: what a forum or a word processor put around it, and whether it continues one.

use super::tokens::{Token, TokenKind, directly_inside, tokens_of};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::letters::is_space;

const BULLETS: [char; 7] = ['•', '◦', '▪', '‣', '●', '○', '\u{f0b7}'];

/// The fault for marks at either end of a line's code, and the code without them. After `is_midway`, a statement, a
/// line may go on with a sign that is also a mark.
pub(super) fn margin(text: &str, code: Span, is_midway: bool) -> Option<(Fault, Span)> {
    let written = code.of(text);
    if let Some(fault) = colour_code(text, code.start) {
        let start = code.end - Span { start: fault.span().end, ..code }.of(text).trim_start_matches(is_space).len();
        return Some((fault, Span { start, ..code }));
    }
    let fence = "this marks a forum's code block, and is no part of a rulebook.";
    let (message, rest) = if let Some(rest) = after_fence(written) {
        (fence, rest)
    } else if let Some(kept) = ["```", "[/code]", "[/CODE]"].iter().find_map(|end| written.strip_suffix(end)) {
        let kept = Span { end: code.start + kept.trim_end_matches(is_space).len(), ..code };
        let is_a_title = kept.of(text).to_lowercase().starts_with("rulebook");
        return (!is_a_title).then(|| (Fault::new(Span { start: kept.end, ..code }, fence).respell(""), kept));
    } else if let Some(rest) = written.strip_prefix('>').filter(|rest| !is_midway || !is_a_value(rest)) {
        ("“>” marks a quote on a forum, and is no part of a rulebook.", rest)
    } else {
        ("a rulebook's lines have no bullets or numbers before them.", after_bullet(written, is_midway)?)
    };
    let kept = Span { start: code.end - rest.trim_start_matches(is_space).len(), ..code };
    Some((Fault::new(Span { end: kept.start, ..code }, message).respell(""), kept))
}

/// The fault for a terminal's colour code that starts at this place.
pub(super) fn colour_code(text: &str, start: usize) -> Option<Fault> {
    let numbers = text[start..].strip_prefix("\u{1b}[")?;
    let rest = numbers.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';').strip_prefix('m')?;
    Some(Fault::new(Span { start, end: text.len() - rest.len() }, "this is a terminal's colour code.").respell(""))
}

fn after_fence(line: &str) -> Option<&str> {
    if let Some(rest) = line.strip_prefix("```") {
        let names_a_language = rest.chars().all(|letter| letter.is_ascii_alphanumeric());
        return Some(if names_a_language { "" } else { rest.trim_start_matches('`') });
    }
    let (tag, rest) = line.strip_prefix('[')?.split_once(']')?;
    tag.trim_start_matches('/').get(..4)?.eq_ignore_ascii_case("code").then_some(rest)
}

fn after_bullet(line: &str, is_midway: bool) -> Option<&str> {
    if let Some(rest) = line.strip_prefix(BULLETS) {
        return Some(rest);
    }
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let marks: &[char] = if after_digits.len() < line.len() { &['.', ')'] } else { &['-', '–', '*', '+', '·'] };
    let rest = after_digits.strip_prefix(marks).filter(|rest| rest.starts_with(is_space))?;
    (!is_midway || starts_afresh(rest)).then_some(rest)
}

/// Whether what follows a `>` could be compared with the line above.
fn is_a_value(rest: &str) -> bool {
    let first = tokens_of(rest)[0].kind;
    matches!(
        first,
        TokenKind::Word | TokenKind::Number | TokenKind::Dice | TokenKind::Open | TokenKind::Book | TokenKind::Equals
    ) && !starts_afresh(rest)
}

/// Whether some code is a heading, or starts as only a statement does.
fn starts_afresh(code: &str) -> bool {
    code.contains(':') || is_a_statement(&tokens_of(code))
}

fn is_a_statement(tokens: &[Token]) -> bool {
    let head = match tokens.first().map(|first| first.kind) {
        Some(TokenKind::If) => tokens.iter().position(|token| token.kind == TokenKind::Then).map_or(0, |then| then + 1),
        _ => 0,
    };
    is_an_assignment(&tokens[head..])
}

/// Whether a name, or a helper's name and brackets, is followed by `=`, `+=` or `-=`.
pub(super) fn is_an_assignment(tokens: &[Token]) -> bool {
    let sets = |token: &Token| matches!(token.kind, TokenKind::Equals | TokenKind::PlusEquals | TokenKind::MinusEquals);
    let is_in_name = |token: &&Token| matches!(token.kind, TokenKind::Word | TokenKind::Number | TokenKind::Owns);
    let (name, mut rest) = tokens.split_at(tokens.iter().take_while(is_in_name).count());
    if rest.first().is_some_and(|next| next.kind == TokenKind::Open) {
        rest = &rest[directly_inside(rest).last().map_or(0, |(close, _)| close + 1)..];
    }
    name.first().is_some_and(|first| first.kind == TokenKind::Word) && rest.first().is_some_and(sets)
}

/// Whether a line goes on with the statement above it: one of the two has a loose end.
pub(super) fn goes_on(above: &[Token], line: &[Token]) -> bool {
    use TokenKind::*;
    let (Some(last), Some(first)) = (above.last(), line.first()) else { return false };
    let joins =
        |kind| matches!(kind, Else | Then | And | Or | Plus | Minus | Times | Over | Caret | Compare(_) | Comma | Bar);
    let is_unfinished = joins(last.kind) || matches!(last.kind, Open | Equals | PlusEquals | MinusEquals);
    joins(first.kind) || first.kind == Close || last.kind == Then || (is_unfinished && !is_a_statement(line))
}
