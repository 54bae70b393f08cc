use super::RowReading;
use crate::schema::Sheet;

/// Past this many, more notes or problems tell the reader nothing new.
const MOST: usize = 100;

/// The notes and problems of all the rows.
pub(crate) struct Remarks {
    notes: Vec<String>,
    problems: Vec<String>,
}

impl Remarks {
    pub(crate) fn starting_with(notes: Vec<String>) -> Self {
        Remarks { notes, problems: Vec::new() }
    }

    /// The row's sheet, unless it has a problem.
    pub(crate) fn hear(&mut self, reading: RowReading) -> Option<Sheet> {
        if !reading.problems.is_empty() {
            self.problems.extend(reading.problems);
            return None;
        }
        for note in reading.notes {
            if !self.notes.iter().take(MOST).any(|earlier| *earlier == note) {
                self.notes.push(note);
            }
        }
        Some(reading.sheet)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        first_of(&self.notes)
    }

    pub(crate) fn problems(&self) -> Vec<String> {
        first_of(&self.problems)
    }
}

fn first_of(lines: &[String]) -> Vec<String> {
    let rest = (lines.len() > MOST).then(|| format!("And {} more.", lines.len() - MOST));
    lines.iter().take(MOST).cloned().chain(rest).collect()
}
