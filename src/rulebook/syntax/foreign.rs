//! Spellings from other tools and languages, each with ours.

use super::input::{Input, Tokens};
use super::tokens::{Token, TokenKind, continues_name, directly_inside, tokens_of};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::operators::Comparison;

/// Other languages' signs, and ours.
const RESPELLINGS: [(&str, &str); 10] = [
    ("!=", "<>"),
    ("==", "="),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "and"),
    ("||", "or"),
    ("**", "^"),
    ("—", "-"),
    ("·", "*"),
    ("∗", "*"),
];
/// Those that mean one thing in one language, and another in the next.
const GUESSES: [(&str, &str); 9] =
    [("&", "and"), ("|", "or"), ("//", "#"), ("[", "("), ("]", ")"), ("{", "("), ("}", ")"), (";", ","), (":", " =")];

pub(super) const DECIMALS: &str = "decimals follow a point, as in “1.5”.";
/// Looking into each costs the length of the line.
const MOST_BRACKETS: usize = 200;

/// `wanted` is what should have come instead of the next token.
pub(super) fn foreign_sign(input: &Input, wanted: &str) -> Option<Fault> {
    let span = input.next().span;
    let written = span.of(input.text());
    let (_, ours) = RESPELLINGS.iter().chain(&GUESSES).find(|(theirs, _)| *theirs == written)?;
    let is_sure = match written {
        ";" if input.rest()[1].kind == TokenKind::End => {
            return Some(Fault::new(span, "a line ends with no “;”.").respell(""));
        }
        ";" => wanted == "“)”",
        ":" => wanted.starts_with("“="),
        // Elsewhere `d6!=6` explodes on a 6.
        "!=" => !input.touches() || input.previous()?.kind != TokenKind::Dice,
        _ => RESPELLINGS.iter().any(|(theirs, _)| *theirs == written),
    };
    let mend = if ours.starts_with(char::is_alphabetic) { apart(input, ours) } else { (*ours).to_owned() };
    Some(Fault::new(span, format!("write “{}” in place of “{written}”.", ours.trim())).mend(&mend).sure(is_sure))
}

/// A word to put in place of the next token, with the spaces that keep it from its neighbours.
pub(super) fn apart(input: &Input, word: &str) -> String {
    let before = if input.touches() { " " } else { "" };
    let after = if input.rest()[1].span.start == input.next().span.end { " " } else { "" };
    format!("{before}{word}{after}")
}

/// `Blow x 1.5` or `Blow x1.5`, where the name has taken in the `x`.
pub(super) fn times_in_name(input: &Input) -> Option<Fault> {
    let mut before = input.input.previous_tokens();
    let last = before.next()?.span;
    let earlier = before.next()?;
    let digits = last.of(input.text()).strip_prefix(['x', 'X'])?;
    let is_followed = match digits {
        "" => matches!(input.next().kind, TokenKind::Number | TokenKind::Dice),
        _ => digits.parse::<u32>().is_ok() && input.next().span.of(input.text()) == ".",
    };
    let sign = Span { end: last.start + 1, ..last };
    (is_followed && continues_name(input.text(), *earlier))
        .then(|| Fault::new(sign, "write “*” to multiply.").respell("*"))
}

/// The fault for a word that is dice in another notation: the German `2W6`, or `1d` for six-sided dice.
pub(in crate::rulebook) fn foreign_dice(text: &str, word: Span) -> Option<Fault> {
    let written = word.of(text);
    let rest = written.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let count = &written[..written.len() - rest.len()];
    let ours = match rest.strip_prefix(['w', 'W']) {
        Some(faces) if faces.starts_with(|letter: char| letter.is_ascii_digit()) => format!("{count}d{faces}"),
        _ if !count.is_empty() && rest.eq_ignore_ascii_case("d") => format!("{count}d6"),
        _ => return None,
    };
    let is_dice =
        tokens_of(&ours).iter().all(|token| matches!(token.kind, TokenKind::Dice | TokenKind::Keep | TokenKind::End));
    is_dice.then(|| {
        Fault::new(word, format!("dice are written with a “d” and their faces. Write “{ours}”.")).respell(&ours)
    })
}

/// `Roll is 10+`, where the number comes next. `written` is the comparison's sign.
pub(super) fn or_more(input: &Input, sign: Comparison, written: Span) -> Option<Fault> {
    use TokenKind::*;
    let [number @ Token { kind: Number, .. }, plus @ Token { kind: Plus, .. }, after, ..] = input.rest() else {
        return None;
    };
    let ours = match sign {
        Comparison::Is | Comparison::AtLeast => ">=",
        Comparison::IsNot => "<",
        _ => return None,
    };
    let ours = format!("{ours} {}", number.span.of(input.text()));
    let is_the_end = matches!(after.kind, End | Then | Else | And | Or | Close | Comma);
    let space = if input.text()[..written.start].ends_with(' ') { "" } else { " " };
    (is_the_end && number.span.end == plus.span.start).then(|| {
        Fault::new(written.to(plus.span), format!("for “or more”, write “{ours}”.")).respell(&format!("{space}{ours}"))
    })
}

/// `MAX(Might * 1,5; 1)`. Where `;` separates values, a comma between digits is a decimal point.
pub(super) fn decimal_comma(text: &str, tokens: &[Token]) -> Option<Fault> {
    if !tokens.iter().any(|token| token.kind == TokenKind::Stray) {
        return None;
    }
    let brackets = (0..tokens.len()).filter(|open| tokens[*open].kind == TokenKind::Open).map(|open| &tokens[open..]);
    brackets.take(MOST_BRACKETS).find_map(|tokens| {
        let inside = || directly_inside(tokens).map(|(place, _)| place);
        let is_a_point = |place: &usize| match tokens[place - 1..] {
            [whole, Token { kind: TokenKind::Comma, .. }, decimals, ..] => {
                whole.kind == TokenKind::Number
                    && decimals.kind == TokenKind::Number
                    && whole.span.end + 1 == decimals.span.start
            }
            _ => false,
        };
        inside().find(|place| tokens[*place].span.of(text) == ";")?;
        Some(Fault::new(tokens[inside().find(is_a_point)?].span, DECIMALS).respell("."))
    })
}

/// `5d10>=8`, where the comparison comes next.
pub(super) fn counts_successes(input: &Input, dice: Span) -> Option<Fault> {
    let next = input.next();
    let text = input.text();
    if !input.touches() || !matches!(next.kind, TokenKind::Equals | TokenKind::Compare(_)) {
        return None;
    }
    let term = dice.of(text);
    let sign = next.span.of(text);
    let target = input.rest().get(1).filter(|token| token.kind == TokenKind::Number).map(|token| token.span);
    let sides = term.rsplit(['d', 'D']).next().filter(|sides| sides.parse::<u32>().is_ok());
    let spaced = format!("To compare their sum, put a space before “{sign}”.");
    Some(match (next.kind, target, sides) {
        (TokenKind::Compare(Comparison::AtLeast), Some(target), Some(sides)) => {
            let counted = format!("count({term}, {}, {sides})", target.of(text));
            let message = format!("other tools count successes this way. To do that, write “{counted}”. {spaced}");
            Fault::new(dice.to(target), message).mend(&counted)
        }
        (TokenKind::Compare(_), Some(target), _) if term.ends_with('!') => {
            let message = format!(
                "other tools say this way which faces explode. Here only the top face does: write “{term}”. To count \
                 successes, write “count({term}, Low, High)”. {spaced}"
            );
            Fault::new(dice.to(target), message).mend(term)
        }
        _ => {
            let message =
                format!("other tools count successes this way. To do that, write “count({term}, Low, High)”. {spaced}");
            Fault::new(dice.to(next.span), message).mend_at(Span::at(dice.end), " ")
        }
    })
}

/// Whatever touches the end of a dice term and is not ours.
pub(super) fn foreign_modifier(input: &Input) -> Option<Fault> {
    let next = input.next();
    let written = next.span.of(input.text());
    if !input.touches() || !(matches!(next.kind, TokenKind::Word | TokenKind::Dice) || written == "!!") {
        return None;
    }
    let modifier = written.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = &written[modifier.len()..];
    let fault =
        |advice: &str| Fault::new(next.span, format!("tools disagree on what “{written}” after dice means. {advice}"));
    Some(match modifier.to_ascii_lowercase().as_str() {
        "r" | "ro" | "rr" => fault(
            "To roll a 1 again once, write a helper, “Again(Roll) = if Roll is 1 then d6 else Roll”, and use \
             “Again(d6)”.",
        ),
        "cs" => fault("To count successes, write “count(5d10, 8, 10)”."),
        "x" if !digits.is_empty() => {
            fault("To multiply, write “*”. To explode, write “!”.").mend(&format!(" * {digits}"))
        }
        "x" | "xo" | "!!" => fault("To roll the top face again and add it, write “!”.").mend("!"),
        "k" => fault("To keep the highest, write “kh”.").mend(&format!("kh{digits}")),
        _ => fault("Dice can end with “!” to explode, and “kh3” or “kl3” to keep the highest or lowest three."),
    })
}
