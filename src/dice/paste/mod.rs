//! Dice as people paste them: a plain list, or a line from a dice bot or a forum.

mod cutting;
mod labels;
mod pieces;
mod roll;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::VecDeque;
use std::iter;

use pieces::{FATE, PastedNumber, PastedPiece};
use roll::PastedRoll;

use super::Face;

/// Enough for every die that an attack can ask for, and a bound on the work.
const LONGEST_LINE: usize = 10_000;

/// The faces of a line, which are taken one by one as an attack asks for its dice.
#[derive(Debug, Default)]
pub(crate) struct Paste {
    waiting: VecDeque<ShownFace>,
    taken: Vec<i32>,
    /// The bonuses and other numbers that are not dice.
    left_over: Vec<String>,
    /// The totals that the faces were found to add up to.
    totals: Vec<String>,
    /// What parts the line's faces: a comma, or a space alone.
    gap: &'static str,
    /// The line is one face and nothing else.
    is_bare: bool,
}

/// A face, and what the line says of its die.
#[derive(Debug)]
struct ShownFace {
    text: String,
    /// The die's lowest and highest face.
    faces: Option<(i32, i32)>,
    /// More than 1 where the line gives only the total of several dice.
    count: usize,
    /// What was added to a lone die. `1d3-1` is how a bot rolls a die of 0 to 2.
    bonus: i64,
}

impl Paste {
    /// `first` is the die that is wanted now. Its kind decides whether a sign can be a face.
    pub(crate) fn read(line: &str, first: &Face) -> Result<Paste, String> {
        if line.len() > LONGEST_LINE {
            return Err("That is too long for a line of dice. Paste the roll alone.".to_owned());
        }
        let gap = if line.contains(',') { ", " } else { " " };
        let is_bare = line.trim().trim_start_matches(['+', '-', '−']).chars().all(char::is_numeric);
        let mut paste = Paste { gap, is_bare, ..Paste::default() };
        let pieces = cutting::pieces(line, (first.low, first.high) == FATE);
        for mut roll in roll::rolls(&pieces, first.low < 0) {
            roll.settle()?;
            paste.add(roll)?;
        }
        paste.check_count(&pieces)?;
        if paste.waiting.is_empty() {
            let (low, high) = first.range();
            return Err(format!("Type a whole number from {low} to {high}."));
        }
        Ok(paste)
    }

    /// A line that says "5 dice" shows at least as many. Dice that explode make more.
    fn check_count(&self, pieces: &[PastedPiece]) -> Result<(), String> {
        let counts =
            pieces.iter().filter_map(|piece| if let PastedPiece::Count(count) = piece { Some(*count) } else { None });
        let named = counts.fold(0, usize::saturating_add);
        let shown = self.waiting.iter().map(|shown| shown.count).fold(0, usize::saturating_add);
        if shown < named { Err(miscount(named, shown)) } else { Ok(()) }
    }

    fn add(&mut self, mut roll: PastedRoll) -> Result<(), String> {
        if roll.faces.is_empty() && roll.terms.is_empty() && roll.total.is_none() {
            roll.faces = std::mem::take(&mut roll.loose);
        }
        let is_lone_die = roll.count() == Some(1);
        let bonus = if is_lone_die { roll.bonus() } else { 0 };
        if !is_lone_die {
            self.left_over.extend(roll.bonuses().iter().map(|bonus| format!("{bonus:+}")));
        }
        self.left_over
            .extend(roll.factors.iter().cloned().chain(roll.labels.iter().chain(&roll.loose).map(PastedNumber::text)));
        if let Some(total) = roll.total {
            if roll.faces.is_empty() {
                return self.add_total(&roll, total, bonus);
            }
            self.totals.extend(roll.is_a_sum().then(|| total.to_string()));
        }
        let is_rolled_again = roll.terms.iter().any(|term| term.options.starts_with('r'));
        let (replaced, faces): (Vec<_>, Vec<_>) = roll.faces.iter().partition(|face| face.struck && is_rolled_again);
        self.left_over.extend(replaced.into_iter().map(PastedNumber::text));
        let named = roll.terms.iter().flat_map(|term| iter::repeat_n(term.faces, term.count));
        // Dice that exploded are more than the notation names.
        let extra = if let [term] = roll.terms.as_slice() { Some(term.faces) } else { None };
        let kinds = named.map(Some).chain(iter::repeat(extra));
        self.waiting.extend(iter::zip(faces, kinds).map(|(face, faces)| ShownFace {
            text: face.text(),
            faces,
            count: 1,
            bonus,
        }));
        Ok(())
    }

    /// A total with no faces still tells the face of a lone die, and the sum of a pool.
    fn add_total(&mut self, roll: &PastedRoll, total: i64, bonus: i64) -> Result<(), String> {
        match roll.terms.as_slice() {
            [term] if term.options.is_empty() && roll.is_a_sum() => {
                let text = (total - roll.bonus()).to_string();
                self.waiting.push_back(ShownFace { text, faces: Some(term.faces), count: term.count, bonus });
                Ok(())
            }
            _ => Err(only_a_total(&total.to_string())),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(crate) fn is_begun(&self) -> bool {
        !self.taken.is_empty()
    }

    /// The wanted die, showing the next face. A face that does not fit it is refused, and goes on waiting.
    pub(crate) fn take(&mut self, wanted: &Face) -> Result<Face, String> {
        let pool = usize::try_from(wanted.count).unwrap_or(1);
        let die = Face { count: 1, ..wanted.clone() };
        let is_die_by_die =
            self.waiting.len() >= pool && self.waiting.front().is_some_and(|next| next.on(&die).is_ok());
        let (used, each) = if is_die_by_die { (pool, &die) } else { (1, wanted) };
        let read: Vec<_> = self.waiting.iter().take(used).map(|shown| shown.on(each)).collect::<Result<_, _>>()?;
        let face = wanted.retyped(&read.iter().map(|face| face.value).sum::<i32>().to_string())?;
        for shown in self.waiting.drain(..read.len()) {
            if shown.bonus != 0 && !shown.is_shifted_to(each) {
                self.left_over.push(format!("{:+}", shown.bonus));
            }
        }
        self.taken.push(face.value);
        Ok(face)
    }

    /// The faces that have not been taken, as they can be typed again.
    pub(crate) fn rest(&self) -> String {
        self.waiting.iter().map(|shown| shown.text.as_str()).collect::<Vec<_>>().join(self.gap)
    }

    /// What was read and what was left over. A single face, typed by itself, needs no account.
    pub(crate) fn account(&self) -> Option<String> {
        if !self.is_begun() || self.is_bare {
            return None;
        }
        let taken: Vec<_> = self.taken.iter().map(i32::to_string).collect();
        let mut account = format!("Read {}.", taken.join(", "));
        if !self.totals.is_empty() {
            account += &format!(" The line adds up to its total of {}.", self.totals.join(" and "));
        }
        if !self.left_over.is_empty() {
            account += &format!(" Left over, as not a die: {:.60}.", self.left_over.join(", "));
        }
        Some(account)
    }
}

impl ShownFace {
    fn is_shifted_to(&self, wanted: &Face) -> bool {
        let shifted = |face: i32| i64::from(face) + self.bonus;
        self.faces.is_some_and(|(low, high)| (shifted(low), shifted(high)) == (wanted.low.into(), wanted.high.into()))
    }

    fn on(&self, wanted: &Face) -> Result<Face, String> {
        if self.count > 1 && usize::try_from(wanted.count) != Ok(self.count) {
            return Err(only_a_total(&self.text));
        }
        match (self.faces, self.text.parse::<i32>()) {
            (_, Ok(face)) if self.bonus != 0 && self.is_shifted_to(wanted) => {
                wanted.retyped(&(i64::from(face) + self.bonus).to_string())
            }
            (Some((low, high)), _) if (low, high) != (wanted.low, wanted.high) => {
                let rolled = Face { low, high, count: 1, ..wanted.clone() };
                Err(format!("The line's {} is from a {}, but this die is {}.", self.text, rolled.kind(), wanted.kind()))
            }
            _ => wanted.retyped(&self.text),
        }
    }
}

fn miscount(named: usize, shown: usize) -> String {
    format!("The line names {named} dice but shows {shown}. Type the faces alone.")
}

fn only_a_total(total: &str) -> String {
    format!("{total} is a total, and each die is needed. Paste a line that shows them, or type the faces.")
}
