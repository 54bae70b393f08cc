//! Finds the numbers that only name or order things: a list's, a fighter's, a target's.

use super::pieces::PastedPiece;
use super::tokens::PastedToken;

/// Puts a comma in place of each number of a list such as `1. 8 2. 3`, `1) 8 2) 3` or `Die 1: 8 Die 2: 3`.
pub(super) fn drop_numbering(tokens: &mut Vec<PastedToken>) {
    for mark in [PastedToken::Stop, PastedToken::Close, PastedToken::Colon, PastedToken::Sign('-')] {
        let places = numbering(tokens, &mark);
        if is_a_list(tokens, &places, &mark) {
            for place in places.into_iter().rev() {
                let ends_a_name = mark == PastedToken::Colon
                    && tokens[..place].last() == Some(&PastedToken::Piece(PastedPiece::Word));
                tokens.splice(place..place + 2, [if ends_a_name { PastedToken::Colon } else { PastedToken::Comma }]);
            }
            return;
        }
    }
}

/// The places of numbers that count up, each with this mark after it. They count from 1, or from the line's first.
fn numbering(tokens: &[PastedToken], mark: &PastedToken) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::new();
    let mut next = 1_u32;
    let mut depth = 0_usize;
    for (place, pair) in tokens.windows(2).enumerate() {
        let is_free = places.last().is_none_or(|last| place > last + 2)
            && !matches!(tokens[..place].last(), Some(PastedToken::Piece(PastedPiece::Rolled) | PastedToken::Sign(_)));
        match &pair[0] {
            PastedToken::Open => depth += 1,
            PastedToken::Close => depth = depth.saturating_sub(1),
            PastedToken::Digits(digits) if depth == 0 && is_free && pair[1] == *mark => {
                if let Some(number) = digits.parse().ok().filter(|number| *number == next || place == 0) {
                    places.push(place);
                    next = u32::saturating_add(number, 1);
                }
            }
            _ => {}
        }
    }
    places
}

/// Faces can count up too, as in `Agility 1. Strength 2.` and `8. 3. 9. 4.`
fn is_a_list(tokens: &[PastedToken], places: &[usize], mark: &PastedToken) -> bool {
    let Some(&first) = places.first() else { return false };
    let ends = places.iter().skip(1).copied().chain([tokens.len()]);
    let mut items = places.iter().zip(ends).map(|(start, end)| &tokens[start + 2..end]);
    let is_from_one = tokens[first] == PastedToken::Digits("1".to_owned());
    let is_an_item = |item: &[PastedToken]| {
        item.iter().any(|token| matches!(token, PastedToken::Digits(_))) && (is_from_one || !item.contains(mark))
    };
    let can_start = match mark {
        // `1 - 8` is a die and a penalty.
        PastedToken::Sign(_) => first == 0 && is_from_one && places.len() > 1,
        _ if places.len() == 1 => first == 0 && is_from_one,
        _ => *mark == PastedToken::Colon || tokens[..first].last() != Some(&PastedToken::Piece(PastedPiece::Word)),
    };
    can_start && items.all(is_an_item)
}

/// In `Agility = 8, Dexterity = 3` each sign names a die, and gives no total.
pub(super) fn read_equals_as_colons(pieces: &mut [PastedPiece]) {
    let is_naming =
        |place: &usize| pieces[place - 1] == PastedPiece::Word && pieces[*place] == PastedPiece::TotalFollows;
    let places: Vec<usize> = (1..pieces.len()).filter(is_naming).collect();
    let shows_a_roll =
        |piece: &PastedPiece| matches!(piece, PastedPiece::Term(_) | PastedPiece::Run { bracketed: true, .. });
    if places.len() > 1 && !pieces.iter().any(shows_a_roll) {
        places.into_iter().for_each(|place| pieces[place] = PastedPiece::Lead);
    }
}

/// Marks each lone number that its neighbours show to be no die.
pub(super) fn mark_labels(pieces: &mut Vec<PastedPiece>) {
    let mut place = 0;
    while place < pieces.len() {
        let (before, rest) = pieces.split_at_mut(place);
        if let [PastedPiece::Run { numbers, bracketed: false }, after @ ..] = rest
            && (follows_a_word_for_no_die(before) || (numbers.len() == 1 && is_a_label(before, after)))
        {
            let label = PastedPiece::Label(numbers.remove(0));
            let used_up = usize::from(numbers.is_empty());
            pieces.splice(place..place + used_up, [label]);
        }
        place += 1;
    }
}

/// `DC 15`, `Bonus: 2`, and once a die has been given, `against Knight 3`.
fn follows_a_word_for_no_die(before: &[PastedPiece]) -> bool {
    match before {
        [.., PastedPiece::NotADie] | [.., PastedPiece::NotADie, PastedPiece::Lead] => true,
        [earlier @ .., PastedPiece::NotADie, PastedPiece::Word] => {
            earlier.iter().any(|piece| matches!(piece, PastedPiece::Run { .. }))
        }
        _ => false,
    }
}

fn is_a_label(before: &[PastedPiece], after: &[PastedPiece]) -> bool {
    let next_mark = after.iter().find(|piece| **piece != PastedPiece::Word);
    match (before.last(), after.first()) {
        // `2 successes`, unless it is given as the total.
        (last, Some(PastedPiece::NotASum)) => {
            matches!(last, None | Some(PastedPiece::Word | PastedPiece::Lead | PastedPiece::Rolled))
        }
        // `Goblin 2 rolled 8`, `Goblin 2: 8`.
        (Some(PastedPiece::Word) | None, Some(PastedPiece::Rolled | PastedPiece::Lead)) => after.len() > 1,
        // `Goblin 2 swings and rolls 8`.
        (Some(PastedPiece::Word), Some(PastedPiece::Word)) => {
            matches!(next_mark, Some(PastedPiece::Rolled | PastedPiece::Lead))
        }
        _ => false,
    }
}
