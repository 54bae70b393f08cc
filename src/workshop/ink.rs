//! The colours of a row.

use std::ops::Range;

use super::text::{Row, Text};
use crate::rulebook::{Fault, Piece};

impl Text {
    /// The row in stretches, each with the name of its colour and whether a fault points at it.
    pub(crate) fn inked(&self, row: &Row, faults: &[Fault]) -> Vec<(&str, &'static str, bool)> {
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
                _ => {}
            }
        }
        for name in &row.names {
            paint(&name.owners.bytes(), "owner");
            paint(&name.span.bytes(), "");
        }
        if let Some(name) = &row.defined {
            paint(&name.span.bytes(), "defined");
        }
        for span in faults.iter().filter_map(|fault| Some(fault.place?.span)) {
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
