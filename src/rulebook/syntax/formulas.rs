//! The grammar of a formula, from its loosest sign to its tightest.

use winnow::combinator::separated;
use winnow::prelude::*;

use super::dice::{dice, starts_dice};
use super::foreign::{decimal_comma, or_more};
use super::input::{Input, Parsed, Tokens};
use super::name::Name;
use super::slips::{expect, leading_zero, lone_number, unexpected};
use super::tokens::{TokenKind, continues_name, directly_inside, tokens_at};
use super::tree::{Expr, Form, Path, owner_named, role_named};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Comparison, Unary};

type GrammarRule = fn(&mut Input) -> Parsed<Expr>;

/// A text that is one formula and nothing else, such as a dice field holds.
pub(in crate::rulebook) fn lone_formula(text: &str) -> Result<Expr, Fault> {
    formula_at(text, Span { start: 0, end: text.len() })
}

/// The one formula that a stretch of the text is, such as a table's cell.
pub(in crate::rulebook) fn formula_at(text: &str, span: Span) -> Result<Expr, Fault> {
    let tokens = tokens_at(text, span);
    decimal_comma(text, &tokens).map_or(Ok(()), Err)?;
    let input = &mut Input::over(text, &tokens);
    whole_formula(input)
        .and_then(|expr| expect(input, TokenKind::End, "").map(|_| expr))
        .map_err(|miss| miss.into_fault(input))
}

/// It may start with `=`, as in a spreadsheet's cell.
pub(super) fn whole_formula(input: &mut Input) -> Parsed<Expr> {
    input.take(TokenKind::Equals);
    formula(input)
}

pub(super) fn formula(input: &mut Input) -> Parsed<Expr> {
    tests(input, TokenKind::Or, |input| tests(input, TokenKind::And, negation))
}

fn tests(input: &mut Input, joint: TokenKind, side: GrammarRule) -> Parsed<Expr> {
    let first = side(input)?;
    if input.next().kind != joint {
        return Ok(first);
    }
    let mut parts = vec![first];
    while input.take(joint).is_some() {
        parts.push(side(input)?);
    }
    if let Some(fault) = lone_number(input.text(), &parts) {
        return Err(fault.into());
    }
    Ok(Expr {
        span: input.since(parts[0].span),
        form: if joint == TokenKind::Or { Form::Or } else { Form::And },
        parts,
    })
}

fn negation(input: &mut Input) -> Parsed<Expr> {
    if input.next().kind == TokenKind::Not { prefixed(input, Unary::Not, negation) } else { comparison(input) }
}

fn prefixed(input: &mut Input, sign: Unary, value: GrammarRule) -> Parsed<Expr> {
    let first = input.advance();
    let parts = vec![under_sign(input, value)?];
    Ok(Expr { span: input.since(first), form: Form::Unary(sign), parts })
}

fn under_sign(input: &mut Input, value: GrammarRule) -> Parsed<Expr> {
    if input.state.signs >= limits::SIGNS {
        return Err(too_many_signs(input).into());
    }
    input.state.signs += 1;
    let value = value(input);
    input.state.signs -= 1;
    value
}

fn too_many_signs(input: &Input) -> Fault {
    Fault::new(input.next().span, "too many signs act on one another here. Split the formula into lines.")
}

fn comparison(input: &mut Input) -> Parsed<Expr> {
    let left = sum(input)?;
    let written = input.next().span;
    let Some(sign) = comparing(input) else { return Ok(left) };
    if let Some(fault) = or_more(input, sign, written) {
        return Err(fault.into());
    }
    let right = sum(input)?;
    let second = input.next().span;
    if comparing(input).is_some() {
        return Err(chained_comparison(input.text(), &right, second).into());
    }
    Ok(Expr {
        span: left.span.to(right.span),
        form: Form::Chain(vec![Binary::Compare(sign)]),
        parts: vec![left, right],
    })
}

fn chained_comparison(text: &str, middle: &Expr, second: Span) -> Fault {
    let message = "a comparison has only two sides. Join two of them with “and”, as in “1 < Roll and Roll < 5”.";
    Fault::new(second, message).mend_at(Span::at(second.start), &format!("and {} ", middle.span.of(text)))
}

fn comparing(input: &mut Input) -> Option<Comparison> {
    let kind = input.next().kind;
    let sign = match kind {
        TokenKind::Equals | TokenKind::Is => Comparison::Is,
        TokenKind::Compare(sign) => sign,
        _ => return None,
    };
    input.advance();
    Some(if kind == TokenKind::Is && input.take(TokenKind::Not).is_some() { Comparison::IsNot } else { sign })
}

fn sum(input: &mut Input) -> Parsed<Expr> {
    chain(input, [(TokenKind::Plus, Binary::Add), (TokenKind::Minus, Binary::Subtract)], |input| {
        chain(input, [(TokenKind::Times, Binary::Multiply), (TokenKind::Over, Binary::Divide)], signed)
    })
}

/// A run of signs of one strength is one flat node, so that a long sum makes no deep tree.
fn chain(input: &mut Input, signs: [(TokenKind, Binary); 2], term: GrammarRule) -> Parsed<Expr> {
    let first = term(input)?;
    let mut parts = Vec::new();
    let mut between = Vec::new();
    while let Some((_, sign)) = signs.iter().find(|(kind, _)| *kind == input.next().kind) {
        input.advance();
        between.push(*sign);
        parts.push(term(input)?);
    }
    if parts.is_empty() {
        return Ok(first);
    }
    let span = input.since(first.span);
    parts.insert(0, first);
    Ok(Expr { span, form: Form::Chain(between), parts })
}

fn signed(input: &mut Input) -> Parsed<Expr> {
    if input.next().kind == TokenKind::Minus {
        return prefixed(input, Unary::Negate, signed);
    }
    let base = value(input)?;
    let base = percentage(input, base)?;
    if input.take(TokenKind::Caret).is_none() {
        return Ok(base);
    }
    let power = under_sign(input, signed)?;
    Ok(Expr { span: base.span.to(power.span), form: Form::Chain(vec![Binary::Power]), parts: vec![base, power] })
}

fn percentage(input: &mut Input, mut value: Expr) -> Parsed<Expr> {
    // Ten % signs make any number too small to hold, so there is no use in nesting more.
    for _ in 0..10 {
        let Some(sign) = input.take(TokenKind::Percent) else { return Ok(value) };
        value = Expr { span: value.span.to(sign), form: Form::Unary(Unary::Percent), parts: vec![value] };
    }
    Err(too_many_signs(input).into())
}

fn value(input: &mut Input) -> Parsed<Expr> {
    let form = match input.next().kind {
        TokenKind::Number => Form::Number(number(input, input.next().span)?),
        TokenKind::Yes => Form::Truth(true),
        TokenKind::No if input.rest()[1].kind != TokenKind::Word => Form::Truth(false),
        TokenKind::Book => Form::Book,
        TokenKind::If => return deeper(input, branch),
        TokenKind::And | TokenKind::Or | TokenKind::Not if input.rest()[1].kind == TokenKind::Open => {
            return deeper(input, test_as_a_call);
        }
        TokenKind::Dice | TokenKind::Open if starts_dice(input) => return dice(input, None, input.next().span),
        TokenKind::Open => return brackets(input),
        TokenKind::Word => return named(input),
        _ => return Err(unexpected(input, "a number, a name or dice").into()),
    };
    Ok(Expr::leaf(input.advance(), form))
}

pub(super) fn number(input: &Input, digits: Span) -> Parsed<Number> {
    if let Some(fault) = leading_zero(input.text(), digits) {
        return Err(fault.into());
    }
    Number::from_digits(digits.of(input.text()))
        .map_err(|_| Fault::new(digits, "a number has 18 digits at most.").into())
}

/// Reads what a bracket or a branch holds.
fn deeper(input: &mut Input, inside: GrammarRule) -> Parsed<Expr> {
    if input.state.depth >= limits::DEPTH {
        let message = "brackets and branches go 40 deep at most. Split the formula into lines, or use “pick” for a \
                       long list of cases.";
        return Err(Fault::new(input.next().span, message).into());
    }
    input.state.depth += 1;
    let expr = inside(input);
    input.state.depth -= 1;
    expr
}

pub(super) fn brackets(input: &mut Input) -> Parsed<Expr> {
    deeper(input, |input| {
        let open = input.advance();
        let parts = vec![formula(input)?];
        Ok(Expr { span: open.to(expect(input, TokenKind::Close, "“)”")?), form: Form::Brackets, parts })
    })
}

/// A call's brackets, with any number of values between commas.
fn values(input: &mut Input) -> Parsed<Expr> {
    let open = input.advance();
    let mut parts = Vec::new();
    if input.next().kind != TokenKind::Close {
        parts = separated(1.., formula, TokenKind::Comma).parse_next(input)?;
    }
    Ok(Expr { span: open.to(expect(input, TokenKind::Close, "“)”")?), form: Form::Brackets, parts })
}

fn branch(input: &mut Input) -> Parsed<Expr> {
    let first = input.advance();
    if input.next().kind == TokenKind::Open && directly_inside(input.rest()).any(|(_, kind)| kind == TokenKind::Comma) {
        let Expr { span, parts, .. } = values(input)?;
        if parts.len() != 3 {
            let message = "“if( )” takes three values: the test, the result for yes and the result for no.";
            return Err(Fault::new(first.to(span), message).into());
        }
        return Ok(Expr { span: first.to(span), form: Form::If, parts });
    }
    let mut parts = vec![formula(input)?];
    expect(input, TokenKind::Then, "“then”")?;
    parts.push(formula(input)?);
    if matches!(input.next().kind, TokenKind::End | TokenKind::Close | TokenKind::Comma) {
        let message = "this “if” has no “else”. Say what it gives otherwise, such as “else 0”.";
        return Err(Fault::new(first, message).mend_at(Span::at(input.since(first).end), " else 0").into());
    }
    expect(input, TokenKind::Else, "“else”")?;
    parts.push(formula(input)?);
    Ok(Expr { span: input.since(first), form: Form::If, parts })
}

/// `AND(A, B)`, `OR(A, B)` or `NOT(A)`, as a spreadsheet has them. They come in brackets, as they bind like a call.
fn test_as_a_call(input: &mut Input) -> Parsed<Expr> {
    let word = input.next();
    input.advance();
    let Expr { span, parts, .. } = values(input)?;
    let span = word.span.to(span);
    let form = match (word.kind, parts.len()) {
        (TokenKind::And, 1..) => Form::And,
        (TokenKind::Or, 1..) => Form::Or,
        (TokenKind::Not, 1) => Form::Unary(Unary::Not),
        (TokenKind::Not, _) => return Err(Fault::new(span, "“not” takes one test.").into()),
        _ => return Err(Fault::new(span, "this needs tests between its brackets.").into()),
    };
    if let Some(fault) = lone_number(input.text(), &parts) {
        return Err(fault.into());
    }
    Ok(Expr { span, form: Form::Brackets, parts: vec![Expr { span, form, parts }] })
}

/// A name, a call, or dice after their owner.
fn named(input: &mut Input) -> Parsed<Expr> {
    let start = input.checkpoint();
    let first = input.next().span;
    let owner = match input.rest()[1].kind {
        TokenKind::Owns => owner_named(first.of(input.text())),
        TokenKind::Dice | TokenKind::Open => role_named(&first.of(input.text()).to_ascii_lowercase()),
        _ => None,
    };
    if let Some(owner) = owner {
        input.advance();
        input.take(TokenKind::Owns);
        if starts_dice(input) {
            return dice(input, Some(owner), first);
        }
        input.reset(&start);
    }
    let path = Box::new(path(input)?);
    if input.next().kind != TokenKind::Open {
        return Ok(Expr::leaf(path.span, Form::Name(path)));
    }
    let Expr { span, parts, .. } = deeper(input, values)?;
    Ok(Expr { span: first.to(span), form: Form::Call(path), parts })
}

pub(super) fn path(input: &mut Input) -> Parsed<Path> {
    let first = input.next().span;
    let mut owners = Vec::new();
    loop {
        let name = name(input)?;
        if input.take(TokenKind::Owns).is_none() {
            return Ok(Path { span: first.to(name.span), owners, name });
        }
        owners.push(name);
    }
}

pub(super) fn name(input: &mut Input) -> Parsed<Name> {
    let first = input.next();
    let text = input.text();
    if first.kind != TokenKind::Word || !first.span.of(text).starts_with(char::is_alphabetic) {
        return Err(unexpected(input, "a name").into());
    }
    while continues_name(text, input.next()) {
        input.advance();
    }
    Ok(Name::new(input.since(first.span), text))
}
