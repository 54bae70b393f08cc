//! Tells a line's faces from its bonuses and totals, and checks them against each other.

use super::pieces::{PastedNumber, PastedPiece, PastedTerm};
use super::{miscount, only_a_total};
use crate::schema::sort_by_key;

/// One roll of a line that may hold several.
#[derive(Debug, Default)]
pub(super) struct PastedRoll {
    pub terms: Vec<PastedTerm>,
    pub faces: Vec<PastedNumber>,
    pub total: Option<i64>,
    /// Lone numbers that nothing marks as a face or a total.
    pub loose: Vec<PastedNumber>,
    pub labels: Vec<PastedNumber>,
    pub factors: Vec<String>,
    /// The bonuses in the notation, and those beside the faces. Most bots print the same ones in both places.
    written: Vec<i64>,
    shown: Vec<i64>,
    /// How many faces each run gave.
    runs: Vec<usize>,
    /// The total came after "rolled", or straight after the notation, where a face may stand too.
    total_is_unsure: bool,
    total_leads: bool,
    /// Some of its faces were in brackets.
    is_bracketed: bool,
    is_not_a_sum: bool,
}

/// What a run of numbers follows.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Nothing,
    Term,
    Faces,
    Total,
    Rolled,
    Word,
}

/// `signed` dice have negative faces, so a minus in a list is not a penalty.
pub(super) fn rolls(pieces: &[PastedPiece], signed: bool) -> Vec<PastedRoll> {
    let has_brackets =
        pieces.iter().any(|piece| matches!(piece, PastedPiece::Run { bracketed: true, numbers } if numbers.len() > 1));
    let is_unsigned = |numbers: &[PastedNumber]| numbers.iter().all(|number| number.sign.is_none());
    let is_a_plain_list =
        pieces.iter().all(|piece| matches!(piece, PastedPiece::Run { numbers, .. } if is_unsigned(numbers)));
    let mut rolls = Vec::new();
    let mut roll = PastedRoll::default();
    let mut after = After::Nothing;
    for (index, piece) in pieces.iter().enumerate() {
        let points_back = pieces.get(index + 1) == Some(&PastedPiece::TotalPrecedes);
        if roll.is_ended_by(piece, after, points_back) {
            rolls.push(std::mem::take(&mut roll));
        }
        after = match piece {
            PastedPiece::Term(term) => {
                roll.terms.push(term.clone());
                After::Term
            }
            PastedPiece::Run { numbers, .. } if points_back => {
                roll.add_total(numbers, false);
                After::Nothing
            }
            PastedPiece::Run { numbers, bracketed: false }
                if after == After::Word && (has_brackets || roll.has_faces()) =>
            {
                roll.loose.extend_from_slice(numbers);
                After::Word
            }
            PastedPiece::Run { numbers, bracketed } => {
                roll.add_run(numbers, *bracketed || is_a_plain_list, after, signed)
            }
            PastedPiece::TotalFollows => After::Total,
            PastedPiece::Rolled => After::Rolled,
            PastedPiece::Lead if matches!(after, After::Term | After::Total | After::Rolled) => after,
            PastedPiece::Lead | PastedPiece::TotalPrecedes | PastedPiece::Break => After::Nothing,
            PastedPiece::Factor(factor) => {
                roll.factors.push(factor.clone());
                after
            }
            PastedPiece::NotASum => {
                roll.is_not_a_sum = true;
                after
            }
            PastedPiece::Label(number) => {
                roll.labels.push(number.clone());
                After::Nothing
            }
            PastedPiece::Count(_) => After::Nothing,
            PastedPiece::Word if after == After::Term => After::Nothing,
            PastedPiece::Word | PastedPiece::NotADie => After::Word,
        };
    }
    rolls.push(roll);
    rolls
}

impl PastedRoll {
    fn has_faces(&self) -> bool {
        !self.faces.is_empty()
    }

    fn is_ended_by(&self, piece: &PastedPiece, after: After, points_back: bool) -> bool {
        let has_total = self.total.is_some();
        let is_whole = has_total && (self.has_faces() || !self.terms.is_empty());
        match piece {
            PastedPiece::Break => is_whole || self.has_faces(),
            PastedPiece::Run { .. } if points_back => has_total,
            PastedPiece::Rolled => is_whole || (has_total && self.total_is_unsure),
            PastedPiece::Term(_) => is_whole && !self.total_leads,
            PastedPiece::Run { bracketed, .. } => {
                *bracketed && has_total && self.has_faces() && !self.total_leads && after != After::Total
            }
            _ => false,
        }
    }

    fn add_total(&mut self, numbers: &[PastedNumber], unsure: bool) {
        if let Some((total, rest)) = numbers.split_first() {
            self.total = Some(total.value());
            self.total_is_unsure = unsure;
            self.total_leads = !self.has_faces() && self.terms.is_empty();
            self.loose.extend_from_slice(rest);
            // Until the roll is settled, it may yet turn out to be a face.
            if unsure {
                self.loose.push(total.clone());
            }
        }
    }

    fn add_run(&mut self, numbers: &[PastedNumber], bracketed: bool, after: After, signed: bool) -> After {
        let signed = signed || self.terms.iter().any(|term| term.faces.0 < 0);
        let can_be_bonus = matches!(after, After::Term | After::Faces) && !(signed && (bracketed || numbers.len() > 1));
        let leading = numbers.iter().take_while(|number| can_be_bonus && number.sign.is_some()).count();
        let (bonuses, numbers) = numbers.split_at(leading);
        let kept = if after == After::Term { &mut self.written } else { &mut self.shown };
        kept.extend(bonuses.iter().map(PastedNumber::value));
        match (numbers, after) {
            ([], _) => return after,
            (_, After::Total) if self.has_faces() && (numbers.len() == 1 || !bracketed) => {
                self.add_total(numbers, false)
            }
            ([_], After::Total) if !bracketed => self.add_total(numbers, false),
            ([_], After::Rolled | After::Term) if !bracketed && self.total.is_none() => self.add_total(numbers, true),
            ([_], After::Nothing) if !bracketed && self.is_a_list_of_named_dice() => self.add_faces(numbers, signed),
            ([_], _) if !bracketed && (after != After::Nothing || self.has_faces()) => {
                self.loose.extend_from_slice(numbers);
            }
            _ => {
                self.is_bracketed |= bracketed;
                self.add_faces(numbers, signed);
            }
        }
        After::Faces
    }

    /// So far it is like `Agility: 8, Dexterity: 3`, with one face to each name.
    fn is_a_list_of_named_dice(&self) -> bool {
        self.terms.is_empty() && self.total.is_none() && !self.is_bracketed && self.runs.iter().all(|run| *run == 1)
    }

    /// In `8+3+10` a plus parts the dice. In `8, 3 + 2` and `8 - 2` the sign is a bonus's.
    fn add_faces(&mut self, numbers: &[PastedNumber], signed: bool) {
        let is_a_chain = numbers.iter().skip(1).all(|number| number.sign.is_some());
        let is_bonus = |number: &&PastedNumber| !signed && number.sign.is_some_and(|sign| sign == '-' || !is_a_chain);
        let trailing = numbers.iter().skip(1).rev().take_while(is_bonus).count();
        let (faces, bonuses) = numbers.split_at(numbers.len() - trailing);
        self.faces.extend_from_slice(faces);
        self.runs.push(faces.len());
        self.shown.extend(bonuses.iter().map(PastedNumber::value));
    }

    /// How many dice the notation calls for, where it says.
    pub(super) fn count(&self) -> Option<usize> {
        let is_fixed = |term: &PastedTerm| term.options.is_empty() || term.options.starts_with(['k', 'd', '<', '>']);
        let count = self.terms.iter().fold(0usize, |count, term| count.saturating_add(term.count));
        (!self.terms.is_empty() && self.terms.iter().all(is_fixed)).then_some(count)
    }

    pub(super) fn bonuses(&self) -> &[i64] {
        if self.shown.is_empty() { &self.written } else { &self.shown }
    }

    pub(super) fn bonus(&self) -> i64 {
        self.bonuses().iter().sum()
    }

    /// Whether the total is just the dice that count and the bonuses.
    pub(super) fn is_a_sum(&self) -> bool {
        let has_strikes = self.faces.iter().any(|face| face.struck);
        let only_adds = |term: &PastedTerm| {
            term.options.is_empty() || term.options == "!" || (has_strikes && !term.options.contains(['<', '>']))
        };
        !self.is_not_a_sum && self.factors.is_empty() && (self.terms.iter().all(only_adds) || self.kept().is_some())
    }

    /// The faces that a lone `kh` or `kl` keeps. Text copied from a chat has lost the marks that showed them.
    fn kept(&self) -> Option<Vec<i64>> {
        let [term] = self.terms.as_slice() else { return None };
        let option = term.options.strip_prefix('k')?;
        let count = option.trim_start_matches(['h', 'l']);
        let count = if count.is_empty() { 1 } else { count.parse().ok()? };
        let mut values: Vec<_> = self.faces.iter().map(PastedNumber::value).collect();
        sort_by_key(&mut values, |value| if option.starts_with('l') { *value } else { -value });
        values.truncate(count);
        Some(values)
    }

    fn sum(&self) -> i64 {
        let unstruck = || self.faces.iter().filter(|face| !face.struck).map(PastedNumber::value).collect();
        self.kept().unwrap_or_else(unstruck).iter().sum::<i64>() + self.bonus()
    }

    /// Decides what is still open once the whole roll is known, and refuses a roll that disagrees with itself.
    pub(super) fn settle(&mut self) -> Result<(), String> {
        if self.total_is_unsure && (self.has_faces() || !self.terms.is_empty()) {
            self.loose.retain(|number| Some(number.value()) != self.total);
        }
        if !self.has_faces() {
            if self.terms.is_empty() && self.total_is_unsure {
                self.total = None;
            }
            return Ok(());
        }
        self.take_bonuses_off_the_faces();
        if self.total.is_none() {
            self.find_unmarked_total();
        }
        self.check()
    }

    /// In `1d20+5: 12+5` there is one die.
    fn take_bonuses_off_the_faces(&mut self) {
        let Some(count) = self.count() else { return };
        while self.faces.len() > count
            && let Some(bonus) = self.faces.pop_if(|face| face.sign.is_some())
        {
            self.shown.insert(0, bonus.value());
        }
    }

    /// A number that stands apart, or that is one more than the notation calls for, is the total if the rest add up to it.
    fn find_unmarked_total(&mut self) {
        if let Some(place) = self.loose.iter().position(|number| number.value() == self.sum()) {
            self.total = Some(self.loose.remove(place).value());
            return;
        }
        let ends = match (self.count(), self.runs.as_slice()) {
            (Some(count), _) if count.checked_add(1) == Some(self.faces.len()) => vec![count, 0],
            (None, [(2..), 1]) => vec![self.faces.len() - 1],
            (None, [1, (2..)]) => vec![0],
            _ => Vec::new(),
        };
        for place in ends {
            let end = self.faces.remove(place);
            if end.value() == self.sum() {
                self.total = Some(end.value());
                return;
            }
            self.faces.insert(place, end);
        }
    }

    fn check(&mut self) -> Result<(), String> {
        match (self.count(), self.faces.as_slice(), self.total) {
            (Some(2..), [only], None) => self.total = Some(only.value()),
            (Some(_), [first, ..], None) if self.may_show_totals() => {
                let first = if self.faces.len() == 1 { first.text() } else { "Each number".to_owned() };
                let bonus = if self.terms.len() == 1 {
                    format!("{:+}", self.written.iter().sum::<i64>())
                } else {
                    "its bonus".to_owned()
                };
                return Err(format!("{first} could be the die, or the total with {bonus}. Type the face alone."));
            }
            (Some(count), [first, ..], None) if self.faces.len() < count && self.faces.len() == self.terms.len() => {
                return Err(only_a_total(&first.text()));
            }
            (Some(count), faces, _) if faces.len() != count => {
                return Err(miscount(count, faces.len()));
            }
            (.., Some(total)) if self.is_a_sum() && !self.adds_up_to(total) => {
                let sum = self.sum();
                return Err(format!("The line's total is {total}, but its dice come to {sum}. Type the faces alone."));
            }
            _ => return Ok(()),
        }
        self.faces.clear();
        Ok(())
    }

    /// Some bots put a total where others put the face, as in `(1d10+2)[9]`. Only a bonus beside it tells them apart.
    fn may_show_totals(&self) -> bool {
        let has_one_number_each = self.faces.len() == self.terms.len() && self.count() == Some(self.terms.len());
        let is_said_again =
            !self.shown.is_empty() && self.written.iter().sum::<i64>() == self.shown.iter().sum::<i64>();
        has_one_number_each && self.written.iter().any(|bonus| *bonus != 0) && !is_said_again
    }

    /// In `1d20 + 2 + 1d4 (3) + 1` the bonuses in the two places are different ones.
    fn adds_up_to(&self, total: i64) -> bool {
        let both = self.written.iter().chain(&self.shown).sum::<i64>();
        total == self.sum() || (self.terms.len() > 1 && total == self.sum() - self.bonus() + both)
    }
}
