//! The grammar of a statement: a field, a counter, a line, a helper or some changes.

use winnow::combinator::separated;
use winnow::prelude::*;

use super::Section;
use super::foreign::decimal_comma;
use super::formulas::{formula, formula_at, name, path, whole_formula};
use super::input::{Input, Miss, Parsed, Tokens};
use super::name::{Name, key_of};
use super::phrases::{counts_rounds, misspelt_verb, phrase};
use super::rows::NumberRun;
use super::slips::expect;
use super::slips::{misspelt_name, unexpected};
use super::tokens::{Token, TokenKind};
use super::tree::{Assignment, Body, Clause, Sign};
use crate::rulebook::fault::{Fault, Span};

/// `tokens` closes with an `End`.
pub(super) fn statement(text: &str, section: Section, tokens: &[Token], faults: &mut Vec<Fault>) -> Body {
    let input = &mut Input::over(text, tokens);
    let body = match section {
        _ if let Some(fault) = decimal_comma(text, tokens) => Err(fault.into()),
        Section::Counters => counter(input),
        Section::Condition if let Some(lasts) = lasts(input) => lasts,
        Section::Defeat if starts_with(input, "damage_takes") => takes(input),
        _ if section.runs() => line(input),
        _ => field(input),
    };
    body.and_then(|body| expect(input, TokenKind::End, "").map(|_| body)).unwrap_or_else(|miss| {
        faults.push(miss.into_fault(input));
        Body::Faulty(meant_name(text, tokens))
    })
}

/// The name that a faulty statement would define once it is mended.
fn meant_name(text: &str, tokens: &[Token]) -> Option<Name> {
    let ends_name =
        |token: &&Token| matches!(token.kind, TokenKind::Equals | TokenKind::Open | TokenKind::Stray | TokenKind::End);
    let words = &tokens[..tokens.iter().take_while(|token| !ends_name(token)).count()];
    let span = words.first()?.span.to(words.last()?.span);
    let is_in_name = |token: &Token| {
        token.kind.is_keyword()
            || matches!(token.kind, TokenKind::Word | TokenKind::Number | TokenKind::Dice | TokenKind::Minus)
    };
    (words.iter().all(is_in_name) && words[0].kind != TokenKind::If)
        .then(|| Name { span, key: key_of(&span.of(text).replace(['-', '−', '–'], " ")) })
}

/// A name that is being defined, which runs up to one of `ends`.
fn new_name(input: &mut Input, ends: &[TokenKind]) -> Parsed<Name> {
    let words = &input.rest()[..input.rest().iter().take_while(|token| !ends.contains(&token.kind)).count()];
    misspelt_name(input.text(), words).map_or_else(|| name(input), |fault| Err(fault.into()))
}

fn counter(input: &mut Input) -> Parsed<Body> {
    let name = new_name(input, &[TokenKind::Equals, TokenKind::Comma, TokenKind::End])?;
    let next = input.next();
    let end = input.last();
    let range = next.span.until(end).trimmed(input.text());
    let fault = match next.kind {
        TokenKind::Equals if let Some(NumberRun { low, high: Some(high) }) = NumberRun::read(range.of(input.text())) && low != high => {
            while input.next().kind != TokenKind::End {
                input.advance();
            }
            return Ok(Body::Counter(name, Some((range, [low, high]))));
        }
        TokenKind::Equals => Fault::new(next.span.to(end), "a counter starts at 0, so it is only a name, or has a range such as “-6 to 6”. A number that starts higher goes under “Pools:” or “Kept:”.")
            .mend_at(Span::at(name.span.end).to(end), ""),
        TokenKind::Comma => Fault::new(next.span, "each counter has a line of its own.").respell("\n"),
        _ => return Ok(Body::Counter(name, None)),
    };
    Err(fault.into())
}

/// Whether the statement starts with this name and `=`.
fn starts_with(input: &Input, key: &str) -> bool {
    let input = &mut input.clone();
    name(input).is_ok_and(|name| name.key == key) && input.next().kind == TokenKind::Equals
}

/// `Lasts = 3 turns`, if the statement is that. A `Lasts` with no unit may be a change to a counter of that name.
fn lasts(input: &mut Input) -> Option<Parsed<Body>> {
    let [first, _, count @ .., unit, _] = input.rest() else { return None };
    let in_rounds = counts_rounds(unit.span.of(input.text())).filter(|_| starts_with(input, "lasts"))?;
    let count = formula_at(input.text(), count.first()?.span.to(count.last()?.span));
    while input.next().kind != TokenKind::End {
        input.advance();
    }
    Some(count.map(|count| Body::Lasts(Name::new(first.span, input.text()), count, in_rounds)).map_err(Miss::from))
}

fn takes(input: &mut Input) -> Parsed<Body> {
    let own = name(input)?;
    input.advance();
    let list = separated(1.., name, TokenKind::Comma).parse_next(input)?;
    if input.next().kind != TokenKind::End {
        let message = "“Damage takes” is a list of pools or counters, such as “Guard, HP”.";
        return Err(Fault::new(input.next().span, message).into());
    }
    Ok(Body::Takes(own, list))
}

fn field(input: &mut Input) -> Parsed<Body> {
    let name = new_name(input, &[TokenKind::Equals])?;
    if input.next().kind == TokenKind::End {
        let message = format!("“{0}” needs a default, as in “{0} = 0”.", name.span.of(input.text()));
        return Err(Fault::new(name.span, message).mend_at(input.last(), " = 0").into());
    }
    expect(input, TokenKind::Equals, "“=” and a default")?;
    if !input.rest().iter().any(|token| token.kind == TokenKind::Bar) {
        return Ok(Body::Field(name, whole_formula(input)?));
    }
    let option = |input: &mut Input| new_name(input, &[TokenKind::Bar, TokenKind::End]);
    Ok(Body::Options(name, separated(1.., option, TokenKind::Bar).parse_next(input)?))
}

fn line(input: &mut Input) -> Parsed<Body> {
    if input.take(TokenKind::If).is_some() {
        let condition = Some(formula(input)?);
        expect(input, TokenKind::Then, "“then”")?;
        let list = clauses(input)?;
        if let Some(otherwise) = input.take(TokenKind::Else) {
            let message = "a change has no “else”. Write a second line that starts with “if not”, or put the branch \
                           after the “=”.";
            return Err(Fault::new(otherwise, message).into());
        }
        return Ok(Body::Assignments { condition, list });
    }
    if input.next().kind == TokenKind::Phrase {
        return Ok(Body::Assignments { condition: None, list: clauses(input)? });
    }
    let ends = [TokenKind::Equals, TokenKind::PlusEquals, TokenKind::MinusEquals, TokenKind::Open, TokenKind::Owns];
    let start = input.checkpoint();
    let name = new_name(input, &ends)?;
    if input.take(TokenKind::Open).is_none() {
        input.reset(&start);
        return Ok(Body::Assignments { condition: None, list: clauses(input)? });
    }
    let mut values = Vec::new();
    if input.next().kind != TokenKind::Close {
        let value = |input: &mut Input| new_name(input, &[TokenKind::Comma, TokenKind::Close]);
        values = separated(1.., value, TokenKind::Comma).parse_next(input)?;
    }
    expect(input, TokenKind::Close, "“)”")?;
    expect(input, TokenKind::Equals, "“=” and a formula")?;
    Ok(Body::Helper { name, values, formula: whole_formula(input)? })
}

fn clauses(input: &mut Input) -> Parsed<Vec<Clause>> {
    let mut list = vec![clause(input)?];
    while input.next().kind == TokenKind::Comma && matches!(input.rest()[1].kind, TokenKind::Word | TokenKind::Phrase) {
        input.take(TokenKind::Comma);
        list.push(clause(input)?);
    }
    Ok(list)
}

fn clause(input: &mut Input) -> Parsed<Clause> {
    if input.next().kind == TokenKind::Phrase {
        return phrase(input).map(Clause::Phrase);
    }
    let target = path(input)?;
    let sign = match input.next().kind {
        TokenKind::Equals => Sign::Set,
        TokenKind::PlusEquals => Sign::Add,
        TokenKind::MinusEquals => Sign::Subtract,
        _ => {
            return Err(misspelt_verb(input.text(), &target)
                .unwrap_or_else(|| unexpected(input, "“=” and a formula"))
                .into());
        }
    };
    input.advance();
    Ok(Clause::Assignment(Assignment { target, sign, formula: whole_formula(input)? }))
}
