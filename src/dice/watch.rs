use serde::{Deserialize, Serialize};

/// What a rulebook's lines come to in one run, for the figures that stand beside its text.
#[derive(Default)]
pub(crate) struct Watch {
    /// The run stops once this line is worked out, so that enumeration follows no die below it.
    pub last: Option<usize>,
    pub seen: Vec<WatchedValue>,
}

#[derive(Clone, Debug)]
pub(crate) struct WatchedValue {
    /// Of the text, from 1.
    pub line: usize,
    pub value: f64,
    pub unit: Unit,
    /// Empty unless its unit is a word.
    pub word: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Unit {
    #[default]
    Number,
    Percent,
    /// Yes is 1.
    Test,
    /// An option, a row or a condition.
    Word,
}
