//! A pasted line's numbers, signs, brackets, notation and words, before any is given a meaning by its neighbours.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, not, opt, repeat, terminated};
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

use super::pieces::{FATE, Piece, Term};
use crate::schema::typed;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Digits(String),
    Sign(char),
    Comma,
    Strike,
    Open,
    Close,
    Piece(Piece),
    /// After a label. `Piece::Lead` stands for it once lists have been found.
    Colon,
    /// A full stop, which may make the number before it a list's.
    Stop,
    /// A lone `>`, which is an arrow for some bots.
    Greater,
    /// A space, or a mark such as bold, which means nothing.
    Gap,
}

pub(super) fn tokens(line: &str) -> Vec<Token> {
    let line = typed::plain(&line.replace('＞', "→")).to_lowercase();
    repeat(0.., token).parse(line.as_str()).unwrap_or_default()
}

fn token(input: &mut &str) -> Result<Token> {
    let right_arrow = alt(("->", "=>"));
    let marks = alt((
        forum_tag,
        "~~".value(Token::Strike),
        "<-".value(Token::Piece(Piece::TotalPrecedes)),
        right_arrow.value(Token::Piece(Piece::TotalFollows)),
        take_while(2.., '*').value(Token::Gap),
    ));
    let term = term.map(|term| Token::Piece(Piece::Term(term)));
    alt((marks, term, factor, time_or_date, counted, digits, word, any.map(symbol))).parse_next(input)
}

/// A number that says how many dice there are, or of what kind, or which one this is: `5 dice`, `10-sided`, `2nd`.
fn counted(input: &mut &str) -> Result<Token> {
    let number = digit1.parse_to().parse_next(input)?;
    let count = (' ', alt(("dice", "times"))).value(Piece::Count(number));
    let kind = alt(((opt(one_of([' ', '-'])), "sided").void(), alt(("st", "nd", "rd", "th")).void()));
    let piece = terminated(alt((count, kind.value(Piece::Word))), not(one_of(char::is_alphanumeric)));
    piece.map(Token::Piece).parse_next(input)
}

/// BBCode such as `[b]` or `[color=red]`.
fn forum_tag(input: &mut &str) -> Result<Token> {
    let name = take_while(1.., 'a'..='z');
    let setting = opt(('=', take_while(0..=40, |letter| letter != ']')));
    let name = delimited(('[', opt('/')), name, (setting, ']')).verify(|name: &str| name != "df").parse_next(input)?;
    Ok(if matches!(name, "s" | "strike" | "del") { Token::Strike } else { Token::Gap })
}

fn term(input: &mut &str) -> Result<Term> {
    let count = terminated(opt(digit1.parse_to::<usize>()), 'd').parse_next(input)?;
    let fate = terminated('f', not(one_of('a'..='z'))).value(FATE);
    let faces = alt((digit1.parse_to().map(|sides| (1, sides)), '%'.value((1, 100)), fate)).parse_next(input)?;
    let comparison = (one_of(['<', '>']), opt('='), digit1).void();
    let option = alt((comparison, one_of(('a'..='z', '0'..='9', '!')).void()));
    let options = repeat::<_, _, (), _, _>(0.., option).take().parse_next(input)?;
    Ok(Term { count: count.unwrap_or(1), faces, options: options.to_owned() })
}

/// `* 2` or `/ 2`, but not the italic `*2*`.
fn factor(input: &mut &str) -> Result<Token> {
    let operator = (one_of(['*', '×', '/', '÷']), opt(' '));
    let factor = (operator, digit1, not('*')).take().parse_next(input)?;
    Ok(Token::Piece(Piece::Factor(factor.to_owned())))
}

/// The stamp of a post, such as `12:34` or `2031-04-09`.
fn time_or_date(input: &mut &str) -> Result<Token> {
    let time = (digit1, ':', take_while(2, '0'..='9'), opt((':', digit1))).void();
    let date = |gap| (digit1, gap, digit1, gap, digit1).take().verify(|date: &str| date.len() >= 8).void();
    alt((time, date('/'), date('-'))).value(Token::Piece(Piece::Word)).parse_next(input)
}

fn digits(input: &mut &str) -> Result<Token> {
    let number = alt(((digit1, opt(('.', digit1))).take(), ('.', digit1).take()));
    // An italic number's closing star is not a product.
    terminated(number, opt(('*', not(one_of(('0'..='9', '*'))))))
        .map(|digits: &str| Token::Digits(digits.to_owned()))
        .parse_next(input)
}

fn word(input: &mut &str) -> Result<Token> {
    let first = one_of(|letter: char| letter.is_alphabetic() || letter == '@' || letter == '#');
    let word = (first, take_while(0.., char::is_alphanumeric)).take().parse_next(input)?;
    Ok(match word {
        "and" => Token::Comma,
        "a" | "an" | "nat" | "natural" => Token::Gap,
        "total" | "totals" | "totaling" | "totalling" | "result" | "sum" => Token::Piece(Piece::TotalFollows),
        "rolled" | "got" | "gets" => Token::Piece(Piece::Rolled),
        "roll" | "rolls" | "dice" | "die" | "of" | "results" => Token::Piece(Piece::Lead),
        "success" | "successes" | "hits" => Token::Piece(Piece::NotASum),
        "dc" | "ac" | "tn" | "vs" | "versus" | "against" | "target" | "difficulty" | "bonus" | "penalty" | "mod"
        | "modifier" | "hp" | "round" | "turn" => Token::Piece(Piece::NotADie),
        _ => Token::Piece(Piece::Word),
    })
}

fn symbol(symbol: char) -> Token {
    match symbol {
        '+' | '-' => Token::Sign(symbol),
        ',' | ';' => Token::Comma,
        '(' | '[' | '{' | '【' => Token::Open,
        ')' | ']' | '}' | '】' => Token::Close,
        '=' | '→' | '⇒' | '⟶' | '➔' => Token::Piece(Piece::TotalFollows),
        '←' | '⟵' => Token::Piece(Piece::TotalPrecedes),
        ':' => Token::Colon,
        '.' => Token::Stop,
        '>' => Token::Greater,
        '|' => Token::Piece(Piece::Break),
        _ => Token::Gap,
    }
}
