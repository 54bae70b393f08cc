//! The grammar of a dice term, which has no spaces outside its brackets.

use super::foreign::{counts_successes, foreign_modifier};
use super::formulas::{brackets, number};
use super::input::{Input, Parsed, Tokens};
use super::slips::expect;
use super::tokens::{TokenKind, directly_inside};
use super::tree::{Expr, Form};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::handful::{DiceTerm, Keep};
use crate::rulebook::number::Number;

/// Whether dice come next, or a bracket that says how many dice there are.
pub(super) fn starts_dice(input: &Input) -> bool {
    let tokens = input.rest();
    match input.next().kind {
        TokenKind::Dice => true,
        TokenKind::Open => {
            directly_inside(tokens).find(|(_, kind)| *kind == TokenKind::Close).is_some_and(|(close, _)| {
                let after = tokens[close + 1];
                after.kind == TokenKind::Dice && after.span.start == tokens[close].span.end
            })
        }
        _ => false,
    }
}

/// `first` is where the term starts, with its owner.
pub(super) fn dice(input: &mut Input, owner: Option<Role>, first: Span) -> Parsed<Expr> {
    let bracketed = if input.next().kind == TokenKind::Open { Some(brackets(input)?) } else { None };
    let written = expect(input, TokenKind::Dice, "dice")?;
    let letter = written.start + written.of(input.text()).find(['d', 'D']).unwrap_or(0);
    let digits = Span { end: letter, ..written };
    let count = match bracketed {
        Some(_) if letter > written.start => {
            let fault = Fault::new(digits, "the brackets already say how many dice there are.");
            return Err(fault.mend("").into());
        }
        Some(count) => count,
        None => digits_or_one(input, digits)?,
    };
    let sides = Span { start: letter + 1, ..written };
    let (low, high) = match sides.of(input.text()) {
        "" => (1, brackets(input)?),
        "%" => (1, fixed(sides, 100)),
        "f" | "F" => (-1, fixed(sides, 1)),
        _ => (1, digits_or_one(input, sides)?),
    };
    let explodes = input.touches() && input.take(TokenKind::Bang).is_some();
    let (keep, kept) = keeping(input)?;
    let is_several = count.as_number() != Some(Number::ONE);
    let term = DiceTerm { owner, is_range: false, explodes, keep };
    let parts = vec![count, fixed(sides, low), high, kept];
    let span = input.since(first);
    match foreign_modifier(input).or_else(|| counts_successes(input, span).filter(|_| is_several)) {
        Some(fault) => Err(fault.into()),
        None => Ok(Expr { span, form: Form::Dice(term), parts }),
    }
}

fn keeping(input: &mut Input) -> Parsed<(Option<Keep>, Expr)> {
    let Some(written) = input.take(TokenKind::Keep) else { return Ok((None, fixed(input.next().span, 0))) };
    let keep = if written.of(input.text()).contains(['h', 'H']) { Keep::Highest } else { Keep::Lowest };
    let digits = Span { start: written.start + 2, ..written };
    let is_bracketed = digits.start == digits.end && input.touches() && input.next().kind == TokenKind::Open;
    Ok((Some(keep), if is_bracketed { brackets(input)? } else { digits_or_one(input, digits)? }))
}

fn digits_or_one(input: &Input, digits: Span) -> Parsed<Expr> {
    let number = if digits.start == digits.end { Number::ONE } else { number(input, digits)? };
    Ok(Expr::leaf(digits, Form::Number(number)))
}

fn fixed(span: Span, number: i32) -> Expr {
    Expr::leaf(span, Form::Number(number.into()))
}
