//! The names among a statement's tokens, whether or not those make a sound statement.

use super::name::Name;
use super::tokens::{Token, TokenKind, continues_name, tokens_at};
use super::tree::{ParsedStatement, Path};
use crate::rulebook::fault::Span;
use crate::rulebook::operators::Comparison;

pub(in crate::rulebook) struct WrittenName {
    /// Its name is empty where one has yet to follow `'s`.
    pub path: Path,
    /// A bracket follows it.
    pub is_called: bool,
    /// Only `is`, `is not`, `=` or `<>` stands between it and the name before.
    pub is_compared: bool,
    /// No `=` comes before it.
    pub is_on_the_left: bool,
}

impl ParsedStatement {
    pub(in crate::rulebook) fn names(&self, text: &str) -> Vec<WrittenName> {
        names_among(text, &self.tokens)
    }
}

pub(in crate::rulebook) fn written_names(formula: &str) -> Vec<WrittenName> {
    written_names_at(formula, Span { start: 0, end: formula.len() })
}

pub(in crate::rulebook) fn written_names_at(text: &str, formula: Span) -> Vec<WrittenName> {
    names_among(text, &tokens_at(text, formula))
}

/// `tokens` closes with an `End`.
fn names_among(text: &str, tokens: &[Token]) -> Vec<WrittenName> {
    let mut names = Vec::new();
    let mut rest = tokens;
    let mut is_on_the_left = true;
    while let Some(gap) = rest.iter().position(|token| token.kind == TokenKind::Word) {
        let (between, from_name) = rest.split_at(gap);
        let compares = |token: &Token| {
            matches!(
                token.kind,
                TokenKind::Is | TokenKind::Not | TokenKind::Equals | TokenKind::Compare(Comparison::IsNot)
            )
        };
        is_on_the_left &= between.iter().all(|token| token.kind != TokenKind::Equals);
        rest = from_name;
        let path = take_path(text, &mut rest);
        let is_compared = !between.is_empty() && between.iter().all(compares);
        names.push(WrittenName { path, is_called: rest[0].kind == TokenKind::Open, is_compared, is_on_the_left });
    }
    names
}

fn take_path(text: &str, rest: &mut &[Token]) -> Path {
    let first = rest[0].span;
    let mut owners = Vec::new();
    let mut span = first;
    loop {
        if rest[0].kind == TokenKind::Word {
            let (words, after) = rest.split_at(rest.iter().take_while(|token| continues_name(text, **token)).count());
            span = words[0].span.to(words[words.len() - 1].span);
            *rest = after;
        }
        let name = Name::new(span, text);
        if rest[0].kind != TokenKind::Owns {
            return Path { span: first.to(span), owners, name };
        }
        owners.push(name);
        span = Span::at(rest[0].span.end);
        *rest = &rest[1..];
    }
}
