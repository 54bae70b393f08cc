//! The grammar of a statement: a field, a counter, a line, a helper or some changes.

use winnow::combinator::separated;
use winnow::prelude::*;

use super::Section;
use super::foreign::decimal_comma;
use super::formulas::{formula, name, path, whole_formula};
use super::input::{Input, Parsed, Tokens};
use super::slips::{misspelt_name, unexpected};
use super::tokens::{Kind, Token};
use super::tree::{Assignment, Body, Name, Sign, key_of};
use crate::rulebook::fault::{Fault, Span};

/// `tokens` closes with an `End`.
pub(super) fn statement(text: &str, section: Section, tokens: &[Token], faults: &mut Vec<Fault>) -> Body {
    let input = &mut Input::over(text, tokens);
    let body = match section {
        _ if let Some(fault) = decimal_comma(text, tokens) => Err(fault.into()),
        Section::Counters => counter(input),
        _ if section.runs() => line(input),
        _ => field(input),
    };
    body.and_then(|body| input.expect(Kind::End, "").map(|_| body)).unwrap_or_else(|miss| {
        faults.push(miss.into_fault(input));
        Body::Faulty(meant_name(text, tokens))
    })
}

/// The name that a faulty statement would define once it is mended.
fn meant_name(text: &str, tokens: &[Token]) -> Option<Name> {
    let ends_name = |token: &&Token| matches!(token.kind, Kind::Equals | Kind::Open | Kind::Stray | Kind::End);
    let words = &tokens[..tokens.iter().take_while(|token| !ends_name(token)).count()];
    let span = words.first()?.span.to(words.last()?.span);
    let is_in_name = |token: &Token| {
        token.kind.is_keyword() || matches!(token.kind, Kind::Word | Kind::Number | Kind::Dice | Kind::Minus)
    };
    (words.iter().all(is_in_name) && words[0].kind != Kind::If)
        .then(|| Name { span, key: key_of(&span.of(text).replace(['-', '−', '–'], " ")) })
}

/// A name that is being defined, which runs up to one of `ends`.
fn new_name(input: &mut Input, ends: &[Kind]) -> Parsed<Name> {
    let words = &input.rest()[..input.rest().iter().take_while(|token| !ends.contains(&token.kind)).count()];
    misspelt_name(input.text(), words).map_or_else(|| name(input), |fault| Err(fault.into()))
}

fn counter(input: &mut Input) -> Parsed<Body> {
    let name = new_name(input, &[Kind::Equals, Kind::Comma, Kind::End])?;
    let (next, end) = (input.next(), input.last());
    let fault = match next.kind {
        Kind::Equals => Fault::new(next.span.to(end), "a counter is only a name, and always starts at 0.")
            .mend_at(Span::at(name.span.end).to(end), ""),
        Kind::Comma => Fault::new(next.span, "each counter has a line of its own.").respell("\n"),
        _ => return Ok(Body::Counter(name)),
    };
    Err(fault.into())
}

fn field(input: &mut Input) -> Parsed<Body> {
    let name = new_name(input, &[Kind::Equals])?;
    if input.next().kind == Kind::End {
        let message = format!("“{0}” needs a default, as in “{0} = 0”.", name.span.of(input.text()));
        return Err(Fault::new(name.span, message).mend_at(input.last(), " = 0").into());
    }
    input.expect(Kind::Equals, "“=” and a default")?;
    if !input.rest().iter().any(|token| token.kind == Kind::Bar) {
        return Ok(Body::Field(name, whole_formula(input)?));
    }
    let option = |input: &mut Input| new_name(input, &[Kind::Bar, Kind::End]);
    Ok(Body::Options(name, separated(1.., option, Kind::Bar).parse_next(input)?))
}

fn line(input: &mut Input) -> Parsed<Body> {
    if input.take(Kind::If).is_some() {
        let condition = Some(formula(input)?);
        input.expect(Kind::Then, "“then”")?;
        let list = assignments(input)?;
        if let Some(otherwise) = input.take(Kind::Else) {
            let message = "a change has no “else”. Write a second line that starts with “if not”, or put the branch \
                           after the “=”.";
            return Err(Fault::new(otherwise, message).into());
        }
        return Ok(Body::Assignments { condition, list });
    }
    let ends = [Kind::Equals, Kind::PlusEquals, Kind::MinusEquals, Kind::Open, Kind::Owns];
    let start = input.checkpoint();
    let name = new_name(input, &ends)?;
    if input.take(Kind::Open).is_none() {
        input.reset(&start);
        return Ok(Body::Assignments { condition: None, list: assignments(input)? });
    }
    let mut values = Vec::new();
    if input.next().kind != Kind::Close {
        let value = |input: &mut Input| new_name(input, &[Kind::Comma, Kind::Close]);
        values = separated(1.., value, Kind::Comma).parse_next(input)?;
    }
    input.expect(Kind::Close, "“)”")?;
    input.expect(Kind::Equals, "“=” and a formula")?;
    Ok(Body::Helper { name, values, formula: whole_formula(input)? })
}

fn assignments(input: &mut Input) -> Parsed<Vec<Assignment>> {
    let mut list = vec![assignment(input)?];
    while input.next().kind == Kind::Comma && input.rest()[1].kind == Kind::Word {
        input.take(Kind::Comma);
        list.push(assignment(input)?);
    }
    Ok(list)
}

fn assignment(input: &mut Input) -> Parsed<Assignment> {
    let target = path(input)?;
    let sign = match input.next().kind {
        Kind::Equals => Sign::Set,
        Kind::PlusEquals => Sign::Add,
        Kind::MinusEquals => Sign::Subtract,
        _ => return Err(unexpected(input, "“=” and a formula").into()),
    };
    input.advance();
    Ok(Assignment { target, sign, formula: whole_formula(input)? })
}
