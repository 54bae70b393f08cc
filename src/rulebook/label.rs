//! A name as it is shown and stored.

use super::syntax::key_of;

/// A name as it is shown, and as it is stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub text: String,
    pub key: String,
}

impl Label {
    pub(super) fn of(text: &str) -> Self {
        Label { text: text.to_owned(), key: key_of(text) }
    }
}
