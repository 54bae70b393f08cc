//! Cuts a line into words, numbers, dice and signs. This never fails: what fits nothing is a `Stray`.

use winnow::ascii::{Caseless, digit0, digit1};
use winnow::combinator::{alt, not, opt, peek};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use crate::rulebook::fault::Span;
use crate::rulebook::letters::is_space;
use crate::rulebook::operators::Comparison;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Number,
    /// `3d6`, `d%`, `4dF`, or the `2d` of `2d(Size)`.
    Dice,
    /// `kh` or `kl3`, straight after dice.
    Keep,
    Bang,
    /// `'s`
    Owns,
    If,
    Then,
    Else,
    And,
    Or,
    Not,
    Is,
    Yes,
    No,
    Book,
    Equals,
    Compare(Comparison),
    PlusEquals,
    MinusEquals,
    Plus,
    Minus,
    Times,
    Over,
    Caret,
    Percent,
    Open,
    Close,
    Comma,
    Bar,
    Stray,
    /// A word that has a meaning by its place in the statement, such as the `gets` of `target gets Poisoned`.
    Phrase,
    /// Closes every statement, so that there is always a token to point at.
    End,
}

const KEYWORDS: [(&str, TokenKind); 10] = [
    ("if", TokenKind::If),
    ("then", TokenKind::Then),
    ("else", TokenKind::Else),
    ("and", TokenKind::And),
    ("or", TokenKind::Or),
    ("not", TokenKind::Not),
    ("is", TokenKind::Is),
    ("yes", TokenKind::Yes),
    ("no", TokenKind::No),
    ("book", TokenKind::Book),
];

type Lexed<T> = Result<T, EmptyError>;

impl TokenKind {
    pub(super) fn is_keyword(self) -> bool {
        KEYWORDS.iter().any(|(_, keyword)| *keyword == self)
    }
}

#[inline]
fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || letter == '_'
        || (!letter.is_ascii() && (letter.is_alphanumeric() || is_mark(letter)))
}

/// Accents, viramas, tone marks and joiners are part of a word, though Unicode does not count them as letters.
fn is_mark(letter: char) -> bool {
    matches!(letter,
        '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{981}'..='\u{df3}' | '\u{e47}'..='\u{e4e}'
        | '\u{ec8}'..='\u{ecd}' | '\u{1037}'..='\u{103a}' | '\u{17c9}'..='\u{17d3}' | '\u{200c}' | '\u{200d}'
        | '\u{3099}' | '\u{309a}')
}

/// The tokens of a text that is one formula, closed with an `End`.
pub(super) fn tokens_of(formula: &str) -> Vec<Token> {
    tokens_at(formula, Span { start: 0, end: formula.len() })
}

pub(super) fn tokens_at(text: &str, span: Span) -> Vec<Token> {
    let mut tokens = Vec::new();
    cut(text, span, &mut tokens);
    tokens.push(Token { kind: TokenKind::End, span: Span::at(span.end) });
    tokens
}

/// Adds the tokens of `span` to `tokens`.
pub(super) fn cut(text: &str, span: Span, tokens: &mut Vec<Token>) {
    let mut rest = span.of(text);
    loop {
        rest = rest.trim_start_matches(is_space);
        let start = span.end - rest.len();
        let touches = tokens.last().filter(|last| last.span.end == start).map(|last| last.kind);
        let Ok(kind) = token(&mut rest, touches) else { return };
        tokens.push(Token { kind, span: Span { start, end: span.end - rest.len() } });
    }
}

/// `touches` is the token before, if there is no space between.
fn token(input: &mut &str, touches: Option<TokenKind>) -> Lexed<TokenKind> {
    let first = peek(any).parse_next(input)?;
    if !is_in_word(first) {
        return sign(input);
    }
    if matches!(touches, Some(TokenKind::Dice | TokenKind::Bang | TokenKind::Close))
        && opt(keep).parse_next(input)?.is_some()
    {
        return Ok(TokenKind::Keep);
    }
    if matches!(first, '0'..='9' | 'd' | 'D') { alt((dice, number, word)).parse_next(input) } else { word(input) }
}

fn letters<'a>(input: &mut &'a str) -> Lexed<&'a str> {
    take_while(0.., is_in_word).parse_next(input)
}

fn word(input: &mut &str) -> Lexed<TokenKind> {
    let word = letters(input)?;
    Ok(KEYWORDS
        .iter()
        .find(|(keyword, _)| keyword.eq_ignore_ascii_case(word))
        .map_or(TokenKind::Word, |(_, kind)| *kind))
}

fn number(input: &mut &str) -> Lexed<TokenKind> {
    (digit1, opt(('.', digit1)), not(one_of(is_in_word))).value(TokenKind::Number).parse_next(input)
}

fn keep(input: &mut &str) -> Lexed<()> {
    (alt((Caseless("kh"), Caseless("kl"))), digit0).void().parse_next(input)
}

fn dice(input: &mut &str) -> Lexed<TokenKind> {
    let (count, _) = (digit0, one_of(['d', 'D'])).parse_next(input)?;
    let sides = alt((digit1, "f", "F", "%", peek("("))).parse_next(input)?;
    if !count.is_empty() || matches!(sides, "%" | "(") {
        return Ok(TokenKind::Dice);
    }
    // `d6kh` and `d6r1` are dice, but `d20bonus` and `Dfense` are words.
    let (_, ending) = peek((opt(keep), letters)).parse_next(input)?;
    let modifier = ending.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_foreign = ["r", "ro", "rr", "cs", "x", "xo"].iter().any(|known| known.eq_ignore_ascii_case(modifier));
    if ending.is_empty() || (is_foreign && !sides.eq_ignore_ascii_case("f")) {
        Ok(TokenKind::Dice)
    } else {
        Err(EmptyError)
    }
}

fn sign(input: &mut &str) -> Lexed<TokenKind> {
    let first = any.parse_next(input)?;
    let first = if matches!(first, '−' | '–') { '-' } else { first };
    let mut after = input.chars();
    let pair = match (first, after.next()) {
        ('+', Some('=')) => Some(TokenKind::PlusEquals),
        ('-', Some('=')) => Some(TokenKind::MinusEquals),
        ('<', Some('=')) => Some(TokenKind::Compare(Comparison::AtMost)),
        ('>', Some('=')) => Some(TokenKind::Compare(Comparison::AtLeast)),
        ('<', Some('>')) => Some(TokenKind::Compare(Comparison::IsNot)),
        ('\'' | '’' | '‘', Some('s' | 'S')) if !after.next().is_some_and(is_in_word) => Some(TokenKind::Owns),
        ('!' | '=' | '*' | '/', Some('=')) | ('=', Some('<' | '>')) => Some(TokenKind::Stray),
        ('!' | '&' | '|' | '*' | '/', Some(second)) if second == first => Some(TokenKind::Stray),
        _ => None,
    };
    if let Some(kind) = pair {
        return any.value(kind).parse_next(input);
    }
    Ok(match first {
        '+' => TokenKind::Plus,
        '-' => TokenKind::Minus,
        '*' | '×' => TokenKind::Times,
        '/' | '÷' => TokenKind::Over,
        '^' => TokenKind::Caret,
        '%' => TokenKind::Percent,
        '!' => TokenKind::Bang,
        '(' => TokenKind::Open,
        ')' => TokenKind::Close,
        ',' => TokenKind::Comma,
        '|' => TokenKind::Bar,
        '=' => TokenKind::Equals,
        '<' => TokenKind::Compare(Comparison::Below),
        '>' => TokenKind::Compare(Comparison::Above),
        '≤' => TokenKind::Compare(Comparison::AtMost),
        '≥' => TokenKind::Compare(Comparison::AtLeast),
        '≠' => TokenKind::Compare(Comparison::IsNot),
        _ => TokenKind::Stray,
    })
}

pub(super) fn continues_name(text: &str, token: Token) -> bool {
    token.kind == TokenKind::Word || (token.kind == TokenKind::Number && !token.span.of(text).contains('.'))
}

/// The tokens that stand directly in the bracket with which `tokens` starts, and last the one that closes it.
pub(super) fn directly_inside(tokens: &[Token]) -> impl Iterator<Item = (usize, TokenKind)> {
    let mut depth = 1;
    let inside = tokens.iter().enumerate().skip(1).map_while(move |(place, token)| {
        let before = depth;
        depth += i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
        (before > 0).then_some((before, place, token.kind))
    });
    inside.filter_map(|(depth, place, kind)| (depth == 1).then_some((place, kind)))
}
