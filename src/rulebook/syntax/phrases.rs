//! Changes that are written in words, such as `target gets Poisoned for 2 turns`. None of those words is a keyword:
//! each has its meaning only in such a phrase, and anywhere else is part of a name.

use super::formulas::formula;
use super::input::{Input, Parsed, Tokens};
use super::layout::is_an_assignment;
use super::tokens::{Token, TokenKind, tokens_at};
use super::tree::{ParsedChange, Path, Phrase, owner_named};
use crate::rulebook::fault::{Fault, nearest};

/// Whether a word is `rounds` and not `turns`, if it is either.
pub(super) fn counts_rounds(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "turn" | "turns" => Some(false),
        "round" | "rounds" => Some(true),
        _ => None,
    }
}

/// Marks the words of a statement's phrases, so that no name runs into them. `tokens` closes with an `End`.
pub(super) fn mark_phrases(text: &str, tokens: &mut [Token]) {
    let is_a_verb = |token: &Token| ["gets", "loses", "strikes"].iter().any(|verb| is(text, token, verb));
    if !tokens.iter().any(is_a_verb) {
        return;
    }
    let mut start = first_change(text, tokens);
    while start < tokens.len() {
        let end = outside_brackets(&tokens[start..]).find(|(_, token)| token.kind == TokenKind::Comma);
        let end = end.map_or(tokens.len() - 1, |(comma, _)| start + comma);
        let change = &mut tokens[start..end];
        let has_an_owner = change.first().is_some_and(|first| owner_named(first.span.of(text)).is_some());
        let verb = usize::from(has_an_owner);
        if change.get(verb).is_some_and(is_a_verb) && !is_an_assignment(change) {
            mark(text, change, verb);
        }
        start = end + 1;
    }
}

fn is(text: &str, token: &Token, word: &str) -> bool {
    token.kind == TokenKind::Word && token.span.of(text).eq_ignore_ascii_case(word)
}

/// The place of the first token after any `if … then`.
fn first_change(text: &str, tokens: &[Token]) -> usize {
    let input = &mut Input::over(text, tokens);
    if input.take(TokenKind::If).is_none() {
        return 0;
    }
    let is_sound = formula(input).is_ok() && input.take(TokenKind::Then).is_some();
    let after_then = || tokens.iter().position(|token| token.kind == TokenKind::Then).map_or(0, |then| then + 1);
    if is_sound { tokens.len() - input.rest().len() } else { after_then() }
}

fn outside_brackets(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let mut depth = 0;
    tokens.iter().enumerate().filter(move |(_, token)| {
        depth += i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
        depth == 0
    })
}

fn mark(text: &str, change: &mut [Token], verb: usize) {
    let mut marked: Vec<usize> = (0..=verb).collect();
    let last = change.len() - 1;
    if is(text, &change[verb], "strikes") {
        marked.extend((verb < last).then_some(verb + 1));
    } else if let Some((word, _)) = outside_brackets(change).find(|(_, token)| is(text, token, "for")) {
        let is_a_unit = counts_rounds(change[last].span.of(text)).is_some() && change[last - 1].kind != TokenKind::Owns;
        // A field's name may have a “for” in it.
        if is_a_unit || change.get(word + 1).is_none_or(|next| next.kind != TokenKind::Word) {
            marked.push(word);
            marked.extend(is_a_unit.then_some(last));
        }
    }
    for place in marked {
        change[place].kind = TokenKind::Phrase;
    }
}

/// The next token is the first of a phrase.
pub(super) fn phrase(input: &mut Input) -> Parsed<Phrase> {
    let text = input.text();
    let first = input.advance();
    let owner = owner_named(first.of(text));
    let verb = if owner.is_some() { input.advance() } else { first };
    let deed = match verb.of(text).to_ascii_lowercase().as_str() {
        "strikes" => match input.take(TokenKind::Phrase).map(|word| word.of(text).to_ascii_lowercase()).as_deref() {
            Some("back") => ParsedChange::StrikesBack,
            Some("again") => ParsedChange::StrikesAgain,
            _ => {
                let message = "a reply is “target strikes back” or “user strikes again”.";
                return Err(Fault::new(input.since(first), message).into());
            }
        },
        _ if matches!(input.next().kind, TokenKind::End | TokenKind::Comma | TokenKind::Phrase) => {
            return Err(Fault::new(verb, format!("a condition's name should follow “{}”.", verb.of(text))).into());
        }
        "gets" => gets(input)?,
        _ => {
            let condition = formula(input)?;
            if input.next().kind == TokenKind::Phrase {
                let message = "a condition is lost for good, so “loses” has no “for”.";
                return Err(Fault::new(input.next().span, message).into());
            }
            ParsedChange::Loses(condition)
        }
    };
    Ok(Phrase { span: input.since(first), verb, owner, deed })
}

fn gets(input: &mut Input) -> Parsed<ParsedChange> {
    let condition = formula(input)?;
    let Some(word) = input.take(TokenKind::Phrase) else { return Ok(ParsedChange::Gets(condition, None)) };
    let count = formula(input)?;
    let Some(in_rounds) = input.take(TokenKind::Phrase).and_then(|unit| counts_rounds(unit.of(input.text()))) else {
        let fault = Fault::new(word.to(count.span), "say whether this is in “turns” or “rounds”.");
        return Err(fault.mend(&format!("{} turns", word.to(count.span).of(input.text()))).into());
    };
    Ok(ParsedChange::Gets(condition, Some((count, in_rounds))))
}

/// The fault for `target get Poisoned` or `target becomes Poisoned`, which has been read as one name.
pub(super) fn misspelt_verb(text: &str, path: &Path) -> Option<Fault> {
    let [owner, verb, _, _, ..] = tokens_at(text, path.span)[..] else { return None };
    owner_named(owner.span.of(text)).filter(|_| verb.kind == TokenKind::Word)?;
    let message =
        "a change in words is “target gets …”, “target loses …”, “target strikes back” or “user strikes again”.";
    Some(Fault::new(verb.span, message).suggest(nearest(verb.span.of(text), &["gets", "loses", "strikes"])))
}
