//! Mending a whole text at once. One fault may hide another on its line, so the text is read until none is left to mend.

use super::base::Base;
use super::fault::{Fault, Mend, rewritten};
use super::program::Rulebook;

/// A line with more slips than this is mended by a second go.
const MOST_PASSES: usize = 60;

/// The text with each mend made that only respells it, and how many those were.
pub(crate) fn mended(text: &str, bases: &[Base]) -> (String, usize) {
    let (mended, faults) = with_each(text, bases, |fault| fault.mend.as_ref().filter(|mend| mend.is_sure));
    (mended, faults.len())
}

/// The text with each formula that would be misread spelt so as to say what it does, and what their faults were.
pub(crate) fn spelt_literally(text: &str, bases: &[Base]) -> (String, Vec<(Fault, String)>) {
    with_each(text, bases, |fault| fault.literal.as_deref())
}

/// Gives each fault that was mended with the words that it pointed at.
fn with_each(text: &str, bases: &[Base], mend_of: fn(&Fault) -> Option<&Mend>) -> (String, Vec<(Fault, String)>) {
    let mut text = text.to_owned();
    let mut done = Vec::new();
    for _ in 0..MOST_PASSES {
        let faults = Rulebook::read(&text, bases).err().unwrap_or_default();
        let mut mends: Vec<&Mend> = Vec::new();
        for fault in &faults {
            let is_clear = |mend: &&Mend| mends.last().is_none_or(|last| last.span.end < mend.span.start);
            if let Some(mend) = mend_of(fault).filter(is_clear) {
                mends.push(mend);
                done.push((fault.clone(), fault.span().of(&text).to_owned()));
            }
        }
        if mends.is_empty() {
            break;
        }
        text = rewritten(&text, mends.iter().map(|mend| (mend.span, mend.text.as_str())));
    }
    (text, done)
}
