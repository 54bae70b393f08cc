//! Cuts a pasted line into dice notation, runs of numbers, and the words that say what those are.

use super::labels::{drop_numbering, mark_labels, read_equals_as_colons};
use super::tokens::{Token, tokens};

/// Dice notation, such as `5d10` or `2d20kh1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub count: usize,
    /// The lowest and highest face.
    pub faces: (i32, i32),
    /// Whatever keeps, explodes, rolls again or counts successes, in lower case.
    pub options: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Number {
    /// As it was written, so that `00` stays apart from `0`, and `2.5` can be refused.
    pub digits: String,
    pub sign: Option<char>,
    /// Crossed out, as bots show a die that was dropped.
    pub struck: bool,
}

impl Number {
    pub(super) fn text(&self) -> String {
        if self.sign == Some('-') { format!("-{}", self.digits) } else { self.digits.clone() }
    }

    /// Too long a number, or a fraction, counts as 0 here, and is refused once it is used as a face.
    pub(super) fn value(&self) -> i64 {
        self.text().parse::<i32>().unwrap_or(0).into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Term(Term),
    /// Numbers with only signs, commas and spaces between them.
    Run {
        numbers: Vec<Number>,
        bracketed: bool,
    },
    /// `=`, an arrow or "total": a lone number after it is the total.
    TotalFollows,
    /// An arrow that points back at the total.
    TotalPrecedes,
    /// "rolled": a lone number after it is the total, or the face where there is nothing else.
    Rolled,
    /// A colon or "rolls", after which a list is the faces.
    Lead,
    /// `* 2` or `/ 2`.
    Factor(String),
    /// Dice taken away, or a count of successes.
    NotASum,
    /// A number that is part of a name, a target or the like, and so is neither a die nor a total.
    Label(Number),
    /// "5 dice".
    Count(usize),
    /// "DC", "bonus" or the like: the number after it is no die.
    NotADie,
    Word,
    /// The end of one roll among several.
    Break,
}

pub(super) const FATE: (i32, i32) = (-1, 1);

/// With `fate`, or where the line names Fate dice, a sign can be a face by itself.
pub(super) fn pieces(line: &str, fate: bool) -> Vec<Piece> {
    let mut tokens = tokens(line);
    tokens.retain(|token| *token != Token::Gap);
    drop_numbering(&mut tokens);
    drop_subtotals(&mut tokens);
    tokens.retain(|token| !matches!(token, Token::Stop | Token::Greater));
    let fate =
        fate || tokens.iter().any(|token| matches!(token, Token::Piece(Piece::Term(term)) if term.faces == FATE));
    let (mut pieces, mut start) = (Vec::new(), 0);
    while let Some(token) = tokens.get(start) {
        let is_in_run =
            |token: &&Token| matches!(token, Token::Digits(_) | Token::Sign(_) | Token::Comma | Token::Strike);
        let end = start + tokens[start..].iter().take_while(is_in_run).count();
        let (run, before, after) = (&tokens[start..end], tokens[..start].last(), tokens.get(end));
        let opened = matches!(before, Some(Token::Open | Token::Piece(Piece::TotalFollows)));
        let bracketed = opened && after == Some(&Token::Close);
        let may_be_symbols = fate && (bracketed || run.len() > 1 || tokens.len() == 1);
        let numbers = may_be_symbols.then(|| fate_symbols(run, bracketed)).flatten().unwrap_or_else(|| numbers(run));
        if !numbers.is_empty() {
            pieces.push(Piece::Run { numbers, bracketed });
        }
        // In `2d6+3 10 [2d6=3, 4]` the notation is only said again.
        let is_labelling =
            before == Some(&Token::Open) && tokens.get(start + 1) == Some(&Token::Piece(Piece::TotalFollows));
        match token {
            Token::Piece(term) if is_labelling && pieces.contains(term) => {}
            Token::Piece(piece) => pieces.push(piece.clone()),
            Token::Colon => pieces.push(Piece::Lead),
            _ if run.last() == Some(&Token::Sign('-')) && !may_be_symbols && takes_dice(after) => {
                pieces.push(Piece::NotASum);
            }
            _ => {}
        }
        start = end.max(start + 1);
    }
    read_equals_as_colons(&mut pieces);
    mark_labels(&mut pieces);
    pieces
}

/// In `(2d6+3) > 7[3,4]+3 > 10` the 7 only sums the faces beside it, and each `>` is an arrow.
fn drop_subtotals(tokens: &mut Vec<Token>) {
    let is_arrow = |token: &Token| matches!(token, Token::Greater | Token::Piece(Piece::TotalFollows));
    let Some(arrow) = tokens.iter().position(is_arrow) else { return };
    let before = tokens.len();
    for place in (arrow + 1..tokens.len()).rev() {
        let [lead, Token::Digits(subtotal), Token::Open, rest @ ..] = &tokens[place - 1..] else { continue };
        let inside = rest.iter().take_while(|token| matches!(token, Token::Digits(_) | Token::Comma)).count();
        let sum: i64 = numbers(&rest[..inside]).iter().map(Number::value).sum();
        let is_a_term = place == arrow + 1 || matches!(lead, Token::Sign(_));
        if is_a_term && rest.get(inside) == Some(&Token::Close) && subtotal.parse() == Ok(sum) {
            tokens.remove(place);
        }
    }
    if tokens.len() < before {
        tokens.iter_mut().filter(|token| is_arrow(token)).for_each(|token| *token = Token::Piece(Piece::TotalFollows));
    }
}

fn takes_dice(after_minus: Option<&Token>) -> bool {
    matches!(after_minus, Some(Token::Open | Token::Piece(Piece::Term(_))))
}

fn numbers(run: &[Token]) -> Vec<Number> {
    let (mut numbers, mut sign, mut struck) = (Vec::new(), None, false);
    for token in run {
        match token {
            Token::Digits(digits) => numbers.push(Number { digits: digits.clone(), sign: sign.take(), struck }),
            Token::Sign(new) => sign = Some(*new),
            Token::Strike => struck = !struck,
            _ => {}
        }
    }
    numbers
}

/// Reads `+ - 0` as faces, and empty brackets as a blank one. A run with any other digit is numbers.
fn fate_symbols(run: &[Token], bracketed: bool) -> Option<Vec<Number>> {
    let face = |digits: &str, sign| Number { digits: digits.to_owned(), sign, struck: false };
    if run.is_empty() && bracketed {
        return Some(vec![face("0", None)]);
    }
    let mut faces = Vec::new();
    for token in run {
        match token {
            Token::Sign(sign) => faces.push(face("1", (*sign == '-').then_some('-'))),
            Token::Digits(zeros) if zeros.bytes().all(|digit| digit == b'0') => {
                faces.extend(zeros.bytes().map(|_| face("0", None)));
            }
            Token::Digits(_) => return None,
            _ => {}
        }
    }
    Some(faces)
}
