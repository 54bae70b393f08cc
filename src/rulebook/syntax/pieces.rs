//! A line's tokens as an editor needs them, whatever its faults.

use std::ops::Range;

use super::tokens::{TokenKind, cut};
use crate::rulebook::fault::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Word,
    Number,
    Dice,
    /// `yes`, `no` or `book`.
    Constant,
    Keyword,
    /// `'s`
    Owns,
    Sign,
}

/// The pieces of some bytes of `text`, which hold no note.
pub(crate) fn pieces(text: &str, code: Range<usize>) -> Vec<(Piece, Range<usize>)> {
    let mut tokens = Vec::new();
    cut(text, Span { start: code.start, end: code.end }, &mut tokens);
    let piece = |kind: TokenKind| match kind {
        TokenKind::Word => Piece::Word,
        TokenKind::Number => Piece::Number,
        TokenKind::Dice | TokenKind::Keep | TokenKind::Bang => Piece::Dice,
        TokenKind::Yes | TokenKind::No | TokenKind::Book => Piece::Constant,
        TokenKind::Owns => Piece::Owns,
        _ if kind.is_keyword() => Piece::Keyword,
        _ => Piece::Sign,
    };
    tokens.iter().map(|token| (piece(token.kind), token.span.start..token.span.end)).collect()
}
