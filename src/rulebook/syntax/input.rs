//! A statement's tokens as winnow reads them.

use winnow::error::ParserError;
use winnow::prelude::*;
use winnow::stream::{Stateful, TokenSlice};
use winnow::token::any;

use super::tokens::{Token, TokenKind};
use crate::rulebook::fault::{Fault, Span};

pub(super) type Input<'a> = Stateful<TokenSlice<'a, Token>, ParseContext<'a>>;

#[derive(Clone, Debug)]
pub(super) struct ParseContext<'a> {
    text: &'a str,
    /// The brackets and branches that are open.
    pub depth: usize,
    /// The signs that wait for their value.
    pub signs: usize,
}

/// Why a parser gave nothing.
#[derive(Debug)]
pub(super) enum Miss {
    /// Something else may fit here.
    Absent,
    Faulty(Box<Fault>),
}

pub(super) type Parsed<T> = Result<T, Miss>;

impl From<Fault> for Miss {
    fn from(fault: Fault) -> Self {
        Miss::Faulty(Box::new(fault))
    }
}

impl ParserError<Input<'_>> for Miss {
    type Inner = Self;

    fn from_input(_: &Input) -> Self {
        Miss::Absent
    }

    fn is_backtrack(&self) -> bool {
        matches!(self, Miss::Absent)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

impl<'a> Parser<Input<'a>, Span, Miss> for TokenKind {
    fn parse_next(&mut self, input: &mut Input<'a>) -> Parsed<Span> {
        any.verify_map(|token: &Token| (token.kind == *self).then_some(token.span)).parse_next(input)
    }
}

/// Looking ahead and behind. The `End` token is only ever taken last, so there is always a next one.
pub(super) trait Tokens<'a> {
    fn over(text: &'a str, tokens: &'a [Token]) -> Self;
    fn text(&self) -> &'a str;
    fn rest(&self) -> &'a [Token];
    fn previous(&self) -> Option<Token>;
    fn advance(&mut self) -> Span;
    fn take(&mut self, kind: TokenKind) -> Option<Span>;

    fn next(&self) -> Token {
        self.rest().first().copied().unwrap_or(Token { kind: TokenKind::End, span: Span::default() })
    }

    /// The statement's end.
    fn last(&self) -> Span {
        self.rest().last().map(|end| end.span).unwrap_or_default()
    }

    /// Whether the next token follows the one before with no space.
    fn touches(&self) -> bool {
        self.previous().is_some_and(|previous| previous.span.end == self.next().span.start)
    }

    /// From `first` to the last token taken.
    fn since(&self, first: Span) -> Span {
        self.previous().map_or(first, |previous| first.to(previous.span))
    }
}

impl<'a> Tokens<'a> for Input<'a> {
    fn over(text: &'a str, tokens: &'a [Token]) -> Self {
        Stateful { input: TokenSlice::new(tokens), state: ParseContext { text, depth: 0, signs: 0 } }
    }

    fn text(&self) -> &'a str {
        self.state.text
    }

    fn rest(&self) -> &'a [Token] {
        self.input.peek_finish()
    }

    fn previous(&self) -> Option<Token> {
        self.input.previous_tokens().next().copied()
    }

    fn advance(&mut self) -> Span {
        self.next_token().map(|token| token.span).unwrap_or_default()
    }

    fn take(&mut self, kind: TokenKind) -> Option<Span> {
        (self.next().kind == kind).then(|| self.advance())
    }
}
