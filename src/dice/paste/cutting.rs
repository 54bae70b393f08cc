//! Cuts a pasted line into dice notation, runs of numbers, and the words that say what those are.

use super::labels::{drop_numbering, mark_labels, read_equals_as_colons};
use super::pieces::{FATE, PastedNumber, PastedPiece};
use super::tokens::{PastedToken, tokens};

/// With `fate`, or where the line names Fate dice, a sign can be a face by itself.
pub(super) fn pieces(line: &str, fate: bool) -> Vec<PastedPiece> {
    let mut tokens = tokens(line);
    tokens.retain(|token| *token != PastedToken::Gap);
    drop_numbering(&mut tokens);
    drop_subtotals(&mut tokens);
    tokens.retain(|token| !matches!(token, PastedToken::Stop | PastedToken::Greater));
    let fate = fate
        || tokens
            .iter()
            .any(|token| matches!(token, PastedToken::Piece(PastedPiece::Term(term)) if term.faces == FATE));
    let mut pieces = Vec::new();
    let mut start = 0;
    while let Some(token) = tokens.get(start) {
        let is_in_run = |token: &&PastedToken| {
            matches!(token, PastedToken::Digits(_) | PastedToken::Sign(_) | PastedToken::Comma | PastedToken::Strike)
        };
        let end = start + tokens[start..].iter().take_while(is_in_run).count();
        let run = &tokens[start..end];
        let before = tokens[..start].last();
        let after = tokens.get(end);
        let opened = matches!(before, Some(PastedToken::Open | PastedToken::Piece(PastedPiece::TotalFollows)));
        let bracketed = opened && after == Some(&PastedToken::Close);
        let may_be_symbols = fate && (bracketed || run.len() > 1 || tokens.len() == 1);
        let numbers = may_be_symbols.then(|| fate_symbols(run, bracketed)).flatten().unwrap_or_else(|| numbers(run));
        if !numbers.is_empty() {
            pieces.push(PastedPiece::Run { numbers, bracketed });
        }
        // In `2d6+3 10 [2d6=3, 4]` the notation is only said again.
        let is_labelling = before == Some(&PastedToken::Open)
            && tokens.get(start + 1) == Some(&PastedToken::Piece(PastedPiece::TotalFollows));
        match token {
            PastedToken::Piece(term) if is_labelling && pieces.contains(term) => {}
            PastedToken::Piece(piece) => pieces.push(piece.clone()),
            PastedToken::Colon => pieces.push(PastedPiece::Lead),
            _ if run.last() == Some(&PastedToken::Sign('-')) && !may_be_symbols && takes_dice(after) => {
                pieces.push(PastedPiece::NotASum);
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
fn drop_subtotals(tokens: &mut Vec<PastedToken>) {
    let is_arrow =
        |token: &PastedToken| matches!(token, PastedToken::Greater | PastedToken::Piece(PastedPiece::TotalFollows));
    let Some(arrow) = tokens.iter().position(is_arrow) else { return };
    let before = tokens.len();
    for place in (arrow + 1..tokens.len()).rev() {
        let [lead, PastedToken::Digits(subtotal), PastedToken::Open, rest @ ..] = &tokens[place - 1..] else {
            continue;
        };
        let inside =
            rest.iter().take_while(|token| matches!(token, PastedToken::Digits(_) | PastedToken::Comma)).count();
        let sum: i64 = numbers(&rest[..inside]).iter().map(PastedNumber::value).sum();
        let is_a_term = place == arrow + 1 || matches!(lead, PastedToken::Sign(_));
        if is_a_term && rest.get(inside) == Some(&PastedToken::Close) && subtotal.parse() == Ok(sum) {
            tokens.remove(place);
        }
    }
    if tokens.len() < before {
        tokens
            .iter_mut()
            .filter(|token| is_arrow(token))
            .for_each(|token| *token = PastedToken::Piece(PastedPiece::TotalFollows));
    }
}

fn takes_dice(after_minus: Option<&PastedToken>) -> bool {
    matches!(after_minus, Some(PastedToken::Open | PastedToken::Piece(PastedPiece::Term(_))))
}

fn numbers(run: &[PastedToken]) -> Vec<PastedNumber> {
    let mut numbers = Vec::new();
    let mut sign = None;
    let mut struck = false;
    for token in run {
        match token {
            PastedToken::Digits(digits) => {
                numbers.push(PastedNumber { digits: digits.clone(), sign: sign.take(), struck })
            }
            PastedToken::Sign(new) => sign = Some(*new),
            PastedToken::Strike => struck = !struck,
            _ => {}
        }
    }
    numbers
}

/// Reads `+ - 0` as faces, and empty brackets as a blank one. A run with any other digit is numbers.
fn fate_symbols(run: &[PastedToken], bracketed: bool) -> Option<Vec<PastedNumber>> {
    let face = |digits: &str, sign| PastedNumber { digits: digits.to_owned(), sign, struck: false };
    if run.is_empty() && bracketed {
        return Some(vec![face("0", None)]);
    }
    let mut faces = Vec::new();
    for token in run {
        match token {
            PastedToken::Sign(sign) => faces.push(face("1", (*sign == '-').then_some('-'))),
            PastedToken::Digits(zeros) if zeros.bytes().all(|digit| digit == b'0') => {
                faces.extend(zeros.bytes().map(|_| face("0", None)));
            }
            PastedToken::Digits(_) => return None,
            _ => {}
        }
    }
    Some(faces)
}
