//! A name in the text, and the key by which it is known.

use crate::rulebook::fault::Span;

#[derive(Clone, Debug)]
pub(in crate::rulebook) struct Name {
    pub span: Span,
    pub key: String,
}

impl Name {
    pub(in crate::rulebook) fn new(span: Span, text: &str) -> Self {
        Name { span, key: key_of(span.of(text)) }
    }

    /// As it is shown: `No_armor` reads "No armor".
    pub(in crate::rulebook) fn label(&self, text: &str) -> String {
        let written = self.span.of(text);
        if is_plain(written) { written.to_owned() } else { joined(written, ' ').replace('_', " ") }
    }
}

/// A name's key in JSON and spreadsheets: `armor_class`.
pub(crate) fn key_of(name: &str) -> String {
    if is_plain(name) {
        let mut key = name.replace(' ', "_");
        key.make_ascii_lowercase();
        return key;
    }
    joined(name, '_').to_lowercase()
}

/// Whether it is ASCII words with one space between each two. Most names are, and need no splitting.
fn is_plain(name: &str) -> bool {
    name.as_bytes()
        .split(|byte| *byte == b' ')
        .all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_alphanumeric))
}

fn joined(words: &str, between: char) -> String {
    let mut joined = String::with_capacity(words.len());
    for word in words.split(crate::rulebook::letters::is_space).filter(|word| !word.is_empty()) {
        if !joined.is_empty() {
            joined.push(between);
        }
        joined.push_str(word);
    }
    joined
}
