//! What someone probably meant where the grammar cannot go on, or would quietly read something else.

use super::foreign::{DECIMALS, apart, foreign_dice, foreign_sign, times_in_name};

use super::input::{Input, Miss, Parsed, Tokens};
use super::layout::colour_code;
use super::tokens::{Token, TokenKind, continues_name};
use super::tree::{Expr, Form};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::letters::is_invisible;
use crate::rulebook::operators::Binary;

impl Miss {
    pub(super) fn into_fault(self, input: &Input) -> Fault {
        match self {
            Miss::Absent => unexpected(input, ""),
            Miss::Faulty(fault) => *fault,
        }
    }
}

/// Takes a token that must come next. `wanted` names it in a fault, or is empty for the statement's end.
pub(super) fn expect(input: &mut Input, kind: TokenKind, wanted: &str) -> Parsed<Span> {
    input.take(kind).ok_or_else(|| unexpected(input, wanted).into())
}

/// The fault for the next token, where `wanted` should have come. If `wanted` is empty, the statement should have ended.
pub(super) fn unexpected(input: &Input, wanted: &str) -> Fault {
    let next = input.next();
    let text = input.text();
    let span = next.span;
    let written = next.span.of(text);
    if let Some(fault) =
        foreign_sign(input, wanted).or_else(|| times_in_name(input)).or_else(|| colour_code(text, span.start))
    {
        return fault;
    }
    if let Some(fault) = misplaced_mark(input).or_else(|| keyword_in_name(input)).or_else(|| foreign_dice(text, span)) {
        return fault;
    }
    let after_value = wanted.is_empty() || wanted.starts_with('“') && !wanted.starts_with("“=");
    let starts_value = matches!(next.kind, TokenKind::Word | TokenKind::Number | TokenKind::Dice | TokenKind::Open);
    match next.kind {
        TokenKind::End if wanted == "“)”" => Fault::new(span, "a bracket is never closed.").mend(")"),
        TokenKind::End => match input.previous() {
            Some(last) => Fault::new(last.span, format!("{wanted} should follow “{}”.", last.span.of(text))),
            None => Fault::new(span, format!("type {wanted}.")),
        },
        TokenKind::Close if wanted.is_empty() => Fault::new(span, "this bracket was never opened.").mend(""),
        TokenKind::Else if input.previous().is_none() || wanted.is_empty() => {
            Fault::new(span, "this “else” has no “if” to belong to.")
        }
        TokenKind::Stray if written.starts_with(is_invisible) => {
            Fault::new(span, "there is an invisible mark here, such as a soft hyphen.").respell("")
        }
        TokenKind::Stray if written.ends_with('=') => Fault::new(span, "a change is made with “=”, “+=” or “-=”."),
        TokenKind::Stray => Fault::new(span, format!("“{written}” means nothing in a rulebook. A note starts with #.")),
        TokenKind::Plus if !after_value => Fault::new(span, "“+” needs a value on each side.").mend(""),
        TokenKind::Bang if !after_value => {
            Fault::new(span, "write “not” in place of “!”.").respell(&apart(input, "not"))
        }
        TokenKind::Bang | TokenKind::Keep => {
            Fault::new(span, format!("“{written}” goes straight after dice, as in “4d6!kh3”."))
        }
        TokenKind::Not if !after_value => Fault::new(span, "put brackets around “not” and what it denies."),
        TokenKind::Word if written.eq_ignore_ascii_case("x") && after_value => {
            Fault::new(span, "write “*” to multiply.").respell("*")
        }
        TokenKind::Word if written.starts_with(|letter: char| letter.is_ascii_digit()) => {
            Fault::new(span, format!("“{written}” is neither a number nor a name. To multiply, write “*”."))
        }
        TokenKind::Dice if after_value && written.starts_with(['d', 'D']) => {
            let message = "dice have no space in them, and a formula for their number goes in brackets, as in \
                           “(Strength)d6”. To add these dice, write “+” before them.";
            Fault::new(span, message)
        }
        TokenKind::Dice
            if after_value && input.previous().is_some_and(|last| last.span.of(text).eq_ignore_ascii_case("of")) =>
        {
            Fault::new(span, "to keep the best two of three dice, write “3d8kh2”. For the worst two, write “3d8kl2”.")
        }
        _ if starts_value && after_value && wanted != "“then”" && wanted != "“else”" => {
            Fault::new(span, format!("a sign such as “+” or “*” is missing before “{written}”."))
        }
        _ if wanted.is_empty() => Fault::new(span, format!("“{written}” does not belong here.")),
        _ => Fault::new(span, format!("{wanted} should come here, not “{written}”.")),
    }
}

/// `1,000`, `1,5` and `.5`.
fn misplaced_mark(input: &Input) -> Option<Fault> {
    let mark = input.next().span;
    let digits = input.rest().get(1).filter(|token| token.kind == TokenKind::Number)?.span;
    let follows_number = input.touches() && input.previous()?.kind == TokenKind::Number;
    let ends_a_value = |last: Token| {
        matches!(last.kind, TokenKind::Number | TokenKind::Word | TokenKind::Dice | TokenKind::Keep | TokenKind::Close)
    };
    let follows_a_value = input.previous().is_some_and(ends_a_value);
    match mark.of(input.text()) {
        _ if mark.end != digits.start => None,
        "," if follows_number && digits.end - digits.start == 3 => Some(thousands(mark)),
        "," if follows_number => Some(Fault::new(mark, DECIMALS).respell(".")),
        "." if !follows_a_value => Some(Fault::new(mark, "a number starts with a digit, as in “0.5”.").respell("0.")),
        _ => None,
    }
}

fn thousands(comma: Span) -> Fault {
    Fault::new(comma, "write a large number with no comma, as in “1000”. A comma separates values.").mend("")
}

pub(super) fn leading_zero(text: &str, digits: Span) -> Option<Fault> {
    let written = digits.of(text);
    if !matches!(written.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    if matches!(text.as_bytes()[..digits.start], [.., b'0'..=b'9', b',']) {
        return Some(thousands(Span { start: digits.start - 1, end: digits.start }));
    }
    let bare = written.trim_start_matches('0');
    let bare =
        if bare.starts_with(|letter: char| letter.is_ascii_digit()) { bare.to_owned() } else { format!("0{bare}") };
    Some(Fault::new(digits, format!("a number does not start with 0. Write “{bare}”.")).mend(&bare))
}

/// `No armor`, where a formula uses it.
fn keyword_in_name(input: &Input) -> Option<Fault> {
    let rest = input.rest();
    let words = 1 + rest.iter().skip(1).take_while(|token| continues_name(input.text(), **token)).count();
    let starts_name = matches!(input.next().kind, TokenKind::No | TokenKind::Yes | TokenKind::Book) && words > 1;
    misspelt_name(input.text(), &rest[..words]).filter(|_| starts_name)
}

/// The fault, with a spelling that works, where `words` were meant as a name but hold a hyphen, a die or a keyword.
pub(super) fn misspelt_name(text: &str, words: &[Token]) -> Option<Fault> {
    let is_taken = |token: &Token| token.kind.is_keyword() || token.kind == TokenKind::Dice;
    let is_plain = |token: &Token| continues_name(text, *token);
    if !words.iter().all(|token| is_plain(token) || is_taken(token) || token.kind == TokenKind::Minus) {
        return None;
    }
    let span = words.first()?.span.to(words.last()?.span);
    let Some(culprit) = words.iter().find(|token| !is_plain(token)) else {
        let starts_well = span.of(text).starts_with(char::is_alphabetic);
        return (!starts_well).then(|| Fault::new(span, "a name starts with a letter, as in “Level 2”."));
    };
    let mut spelling = String::new();
    let mut after_taken = false;
    for word in words.iter().filter(|token| token.kind != TokenKind::Minus) {
        if !spelling.is_empty() {
            spelling.push(if after_taken || is_taken(word) { '_' } else { ' ' });
        }
        spelling.push_str(word.span.of(text));
        after_taken = is_taken(word);
    }
    if words.len() == 1 {
        spelling.push('_');
    }
    let meaning = match culprit.kind {
        TokenKind::Minus => "is a minus",
        TokenKind::Dice => "is a die",
        _ => "has a meaning of its own",
    };
    let message = format!("“{}” {meaning}, so it cannot be in a name.", culprit.span.of(text));
    if !spelling.starts_with(char::is_alphabetic) {
        return Some(Fault::new(span, message));
    }
    Some(Fault::new(span, format!("{message} Write “{spelling}”.")).mend(&spelling))
}

/// `Roll is 19 or 20`, which would always be yes.
pub(super) fn lone_number(text: &str, sides: &[Expr]) -> Option<Fault> {
    let lone = sides.iter().find(|side| side.as_number().is_some())?;
    let number = lone.span.of(text);
    let Some(compared) = sides.iter().find(|side| matches!(&side.form, Form::Chain(signs) if is_comparing(signs)))
    else {
        let message = format!("“{number}” alone is not a test. Compare it with something, as in “Roll is {number}”.");
        return Some(Fault::new(lone.span, message));
    };
    let subject = Span { start: compared.span.start, end: compared.parts[1].span.start }.of(text);
    let message = format!("“{number}” alone is not a test. Write “{subject}{number}”.");
    Some(Fault::new(lone.span, message).mend(&format!("{subject}{number}")))
}

fn is_comparing(signs: &[Binary]) -> bool {
    matches!(signs, [Binary::Compare(_)])
}
