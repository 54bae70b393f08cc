//! What a name may be made of.

use super::syntax::{Piece, pieces};

pub(crate) fn is_a_name(name: &str) -> bool {
    check_spelling(name).is_ok()
}

pub(super) fn check_spelling(name: &str) -> Result<(), String> {
    let words = pieces(name, 0..name.len());
    let stranger = words
        .iter()
        .find(|(piece, bytes)| *piece != Piece::Word && (*piece != Piece::Number || name[bytes.clone()].contains('.')));
    if let Some((_, bytes)) = stranger {
        return Err(format!(
            "A name cannot have “{}” in it, which means something in a formula.",
            &name[bytes.clone()]
        ));
    }
    if !name.starts_with(char::is_alphabetic) {
        return Err("A name starts with a letter.".to_owned());
    }
    if name.contains(['\n', '\r']) {
        return Err("A name is on one line.".to_owned());
    }
    Ok(())
}

/// A name as a formula must have it. `No_armor` is shown as "No armor", which is no name.
pub(super) fn spelt(label: &str) -> String {
    if is_a_name(label) { label.to_owned() } else { label.replace(' ', "_") }
}
