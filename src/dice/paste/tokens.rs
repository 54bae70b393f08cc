//! A pasted line's numbers, signs, brackets, notation and words, before any is given a meaning by its neighbours.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, not, opt, repeat, terminated};
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

use super::pieces::{FATE, PastedPiece, PastedTerm};
use crate::schema::typed;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum PastedToken {
    Digits(String),
    Sign(char),
    Comma,
    Strike,
    Open,
    Close,
    Piece(PastedPiece),
    /// After a label. `PastedPiece::Lead` stands for it once lists have been found.
    Colon,
    /// A full stop, which may make the number before it a list's.
    Stop,
    /// A lone `>`, which is an arrow for some bots.
    Greater,
    /// A space, or a mark such as bold, which means nothing.
    Gap,
}

pub(super) fn tokens(line: &str) -> Vec<PastedToken> {
    let line = typed::plain(&line.replace('＞', "→")).to_lowercase();
    repeat(0.., token).parse(line.as_str()).unwrap_or_default()
}

fn token(input: &mut &str) -> Result<PastedToken> {
    let right_arrow = alt(("->", "=>"));
    let marks = alt((
        forum_tag,
        "~~".value(PastedToken::Strike),
        "<-".value(PastedToken::Piece(PastedPiece::TotalPrecedes)),
        right_arrow.value(PastedToken::Piece(PastedPiece::TotalFollows)),
        take_while(2.., '*').value(PastedToken::Gap),
    ));
    let term = term.map(|term| PastedToken::Piece(PastedPiece::Term(term)));
    alt((marks, term, factor, time_or_date, counted, digits, word, any.map(symbol))).parse_next(input)
}

/// A number that says how many dice there are, or of what kind, or which one this is: `5 dice`, `10-sided`, `2nd`.
fn counted(input: &mut &str) -> Result<PastedToken> {
    let number = digit1.parse_to().parse_next(input)?;
    let count = (' ', alt(("dice", "times"))).value(PastedPiece::Count(number));
    let kind = alt(((opt(one_of([' ', '-'])), "sided").void(), alt(("st", "nd", "rd", "th")).void()));
    let piece = terminated(alt((count, kind.value(PastedPiece::Word))), not(one_of(char::is_alphanumeric)));
    piece.map(PastedToken::Piece).parse_next(input)
}

/// BBCode such as `[b]` or `[color=red]`.
fn forum_tag(input: &mut &str) -> Result<PastedToken> {
    let name = take_while(1.., 'a'..='z');
    let setting = opt(('=', take_while(0..=40, |letter| letter != ']')));
    let name = delimited(('[', opt('/')), name, (setting, ']')).verify(|name: &str| name != "df").parse_next(input)?;
    Ok(if matches!(name, "s" | "strike" | "del") { PastedToken::Strike } else { PastedToken::Gap })
}

fn term(input: &mut &str) -> Result<PastedTerm> {
    let count = terminated(opt(digit1.parse_to::<usize>()), 'd').parse_next(input)?;
    let fate = terminated('f', not(one_of('a'..='z'))).value(FATE);
    let faces = alt((digit1.parse_to().map(|sides| (1, sides)), '%'.value((1, 100)), fate)).parse_next(input)?;
    let comparison = (one_of(['<', '>']), opt('='), digit1).void();
    let option = alt((comparison, one_of(('a'..='z', '0'..='9', '!')).void()));
    let options = repeat::<_, _, (), _, _>(0.., option).take().parse_next(input)?;
    Ok(PastedTerm { count: count.unwrap_or(1), faces, options: options.to_owned() })
}

/// `* 2` or `/ 2`, but not the italic `*2*`.
fn factor(input: &mut &str) -> Result<PastedToken> {
    let operator = (one_of(['*', '×', '/', '÷']), opt(' '));
    let factor = (operator, digit1, not('*')).take().parse_next(input)?;
    Ok(PastedToken::Piece(PastedPiece::Factor(factor.to_owned())))
}

/// The stamp of a post, such as `12:34` or `2031-04-09`.
fn time_or_date(input: &mut &str) -> Result<PastedToken> {
    let time = (digit1, ':', take_while(2, '0'..='9'), opt((':', digit1))).void();
    let date = |gap| (digit1, gap, digit1, gap, digit1).take().verify(|date: &str| date.len() >= 8).void();
    alt((time, date('/'), date('-'))).value(PastedToken::Piece(PastedPiece::Word)).parse_next(input)
}

fn digits(input: &mut &str) -> Result<PastedToken> {
    let number = alt(((digit1, opt(('.', digit1))).take(), ('.', digit1).take()));
    // An italic number's closing star is not a product.
    terminated(number, opt(('*', not(one_of(('0'..='9', '*'))))))
        .map(|digits: &str| PastedToken::Digits(digits.to_owned()))
        .parse_next(input)
}

fn word(input: &mut &str) -> Result<PastedToken> {
    let first = one_of(|letter: char| letter.is_alphabetic() || letter == '@' || letter == '#');
    let word = (first, take_while(0.., char::is_alphanumeric)).take().parse_next(input)?;
    Ok(match word {
        "and" => PastedToken::Comma,
        "a" | "an" | "nat" | "natural" => PastedToken::Gap,
        "total" | "totals" | "totaling" | "totalling" | "result" | "sum" => {
            PastedToken::Piece(PastedPiece::TotalFollows)
        }
        "rolled" | "got" | "gets" => PastedToken::Piece(PastedPiece::Rolled),
        "roll" | "rolls" | "dice" | "die" | "of" | "results" => PastedToken::Piece(PastedPiece::Lead),
        "success" | "successes" | "hits" => PastedToken::Piece(PastedPiece::NotASum),
        "dc" | "ac" | "tn" | "vs" | "versus" | "against" | "target" | "difficulty" | "bonus" | "penalty" | "mod"
        | "modifier" | "hp" | "round" | "turn" => PastedToken::Piece(PastedPiece::NotADie),
        _ => PastedToken::Piece(PastedPiece::Word),
    })
}

fn symbol(symbol: char) -> PastedToken {
    match symbol {
        '+' | '-' => PastedToken::Sign(symbol),
        ',' | ';' => PastedToken::Comma,
        '(' | '[' | '{' | '【' => PastedToken::Open,
        ')' | ']' | '}' | '】' => PastedToken::Close,
        '=' | '→' | '⇒' | '⟶' | '➔' => PastedToken::Piece(PastedPiece::TotalFollows),
        '←' | '⟵' => PastedToken::Piece(PastedPiece::TotalPrecedes),
        ':' => PastedToken::Colon,
        '.' => PastedToken::Stop,
        '>' => PastedToken::Greater,
        '|' => PastedToken::Piece(PastedPiece::Break),
        _ => PastedToken::Gap,
    }
}
