//! The colours of a row.

use std::ops::Range;

use super::text::{Text, TextRow};
use crate::rulebook::{Fault, Mention, Piece, Section, Sense, Span};

impl Text {
    /// The row in stretches, each with the name of its colour and whether a fault points at it.
    pub(crate) fn inked(&self, row: &TextRow, faults: &[Fault]) -> Vec<(&str, &'static str, bool)> {
        let mut inks = vec![("", false); row.bytes.len()];
        let within = |bytes: &Range<usize>| {
            let [start, end] = [bytes.start, bytes.end].map(|byte| byte.clamp(row.bytes.start, row.bytes.end));
            start - row.bytes.start..end - row.bytes.start
        };
        let mut paint = |bytes: &Range<usize>, ink| inks[within(bytes)].fill((ink, false));
        paint(&(row.code.end..row.bytes.end), "note");
        if row.is_heading {
            paint(&row.code, "heading");
        }
        for (piece, bytes) in &row.pieces {
            match piece {
                Piece::Number | Piece::Constant => paint(bytes, "figure-ink"),
                Piece::Dice => paint(bytes, "dice-ink"),
                Piece::Keyword => paint(bytes, "keyword"),
                Piece::Sign if row.is_in_a_table() && self.of(bytes) == "|" => paint(bytes, "note"),
                // Names are painted over these, which leaves the words of phrases such as “gets”.
                Piece::Word if row.runs() || row.section == Some(Section::Counters) => paint(bytes, "keyword"),
                _ => {}
            }
        }
        let is_a_unit = |name: &&Mention| {
            name.sense == Sense::Unknown && (row.key() == Some("lasts") || row.section == Some(Section::Counters))
        };
        for name in row.names.iter().filter(|name| !row.is_heading && !is_a_unit(name)) {
            paint(&name.owners.bytes(), "owner");
            paint(&name.span.bytes(), "");
        }
        if let Some(name) = row.defined.as_ref().filter(|_| !row.is_heading) {
            paint(&name.span.bytes(), "defined");
        }
        let touches = |span: &Span| span.start <= row.bytes.end && span.end >= row.bytes.start;
        for span in faults.iter().filter_map(|fault| Some(fault.place?.span)).filter(touches) {
            // A fault at a gap marks the letter before it.
            let start = self.written.floor_char_boundary(span.start.min(span.end.saturating_sub(1)));
            for ink in &mut inks[within(&(start..span.end))] {
                ink.1 = true;
            }
        }
        let mut end = row.bytes.start;
        let stretch = |same: &[(&'static str, bool)]| {
            end += same.len();
            (self.of(&(end - same.len()..end)), same[0].0, same[0].1)
        };
        inks.chunk_by(|one, next| one == next).map(stretch).collect()
    }
}
