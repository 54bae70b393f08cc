//! A draft as it is being typed: its faults, the last rules that it gave, and the rules before this edit.

use std::sync::Arc;

use super::{Renaming, TapEdit, Text};
use crate::rulebook::{Fault, Section, mended};
use crate::rules::Ruleset;

/// An edit goes on while the changes keep to one row, or leave a fault.
#[derive(Clone, PartialEq)]
pub(crate) struct Editing {
    pub text: Arc<Text>,
    pub faults: Vec<Fault>,
    /// Those of the last text that had no fault.
    pub system: Ruleset,
    pub before: Ruleset,
    text_before: Arc<Text>,
    row: Option<usize>,
}

impl Editing {
    /// The first edit is whatever the draft changes in the rules that are `in_play`.
    pub(crate) fn new(draft: &str, in_play: &Ruleset) -> Editing {
        let text = Arc::new(Text::new(draft));
        let system = in_play.clone();
        let played = in_play.text().unwrap_or_default();
        let text_before = if played == draft { text.clone() } else { Arc::new(Text::new(played)) };
        Editing { text, faults: Vec::new(), before: system.clone(), system, text_before, row: None }.read()
    }

    pub(crate) fn then(&self, draft: &str) -> Editing {
        let text = if draft == self.text.written { self.text.clone() } else { Arc::new(Text::new(draft)) };
        if text == self.text {
            return self.clone();
        }
        let alike = text.written.bytes().zip(self.text.written.bytes()).take_while(|(new, old)| new == old).count();
        let mut next = Editing { row: Some(text.row_at(alike)), text, ..self.clone() };
        if next.row != self.row && self.faults.is_empty() {
            (next.before, next.text_before) = (self.system.clone(), self.text.clone());
        }
        next.read()
    }

    fn read(self) -> Editing {
        match Ruleset::from_text(&self.text.written) {
            Ok(system) => Editing { system, faults: Vec::new(), ..self },
            Err(faults) => Editing { faults, ..self },
        }
    }

    /// The fault on this row, or else the first.
    pub(crate) fn fault_near(&self, row: Option<usize>) -> Option<&Fault> {
        let is_here = |fault: &&Fault| fault.place.is_some_and(|place| Some(place.line - 1) == row);
        self.faults.iter().find(is_here).or(self.faults.first())
    }

    /// One edit that makes every mend which only respells, and how many those are, if they are several.
    pub(crate) fn mend_for_all(&self) -> Option<(TapEdit, usize)> {
        self.faults.iter().find(|fault| fault.mend.as_ref().is_some_and(|mend| mend.is_sure))?;
        let (written, count) = mended(&self.text.written, Ruleset::bases());
        (count > 1).then(|| (TapEdit::between(&self.text.written, &written), count))
    }

    /// What the first note that an upgrade left says, and the edit that takes it out.
    pub(crate) fn respelling(&self) -> Option<(String, TapEdit)> {
        self.text.rows.iter().find_map(|row| {
            let words = Ruleset::respelling_in(self.text.of(&row.bytes))?.to_owned();
            Some((words, TapEdit { bytes: row.bytes.start.saturating_sub(1)..row.bytes.end, written: String::new() }))
        })
    }

    /// An `Initiative` in any other section is an ordinary line, and so no fault, but it sets no order.
    pub(crate) fn stray_initiative(&self) -> Option<usize> {
        let rows = &self.text.rows;
        let place = rows.iter().position(|row| row.runs() && row.key() == Some("initiative"))?;
        rows.iter().all(|row| !matches!(row.section, Some(Section::Order | Section::Round))).then_some(place)
    }

    /// Where this edit typed over a name that formulas still use: the old name, and the new.
    pub(crate) fn half_renamed(&self) -> Option<(Renaming, String)> {
        let now = &*self.text;
        let before = &*self.text_before;
        if self.faults.is_empty() || now.rows.len() != before.rows.len() {
            return None;
        }
        now.rows.iter().zip(&before.rows).find_map(|(new, old)| {
            let renaming = before.renaming_of(old).filter(|_| new.section == old.section && new.key() != old.key())?;
            let is_gone = || {
                now.rows.iter().all(|row| (row.section, &row.home, row.key()) != (old.section, &old.home, old.key()))
            };
            let name = now.title(new);
            let is_typed_over = new.key().is_some() && is_gone();
            let is_unfinished = || renaming.renamed(now, name).is_ok_and(|renamed| renamed.text != now.written);
            (is_typed_over && is_unfinished()).then(|| (renaming, name.to_owned()))
        })
    }
}
