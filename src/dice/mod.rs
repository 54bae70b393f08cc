//! Dice, and the sources that answer for them. Nothing here knows a rule.

mod alias;
mod die;
mod distribution;
mod enumerating;
pub(crate) mod paste;
mod paths;
mod random;
mod reading;
mod recorder;
mod rolling;
mod script;
mod source;
#[cfg(test)]
pub(crate) mod tests;
mod umpire;
mod watch;

pub(crate) use alias::AliasTable;
pub(crate) use die::{Die, Mark, Question, Role};
pub(crate) use distribution::{Distribution, share};
pub(crate) use paths::{OverBudget, Paths};
pub(crate) use random::Random;
pub(crate) use reading::ScriptThenSource;
pub(crate) use recorder::{Need, OpenQuestion, Recorder, Typists, Verdict};
pub(crate) use script::{Face, Script};
pub(crate) use source::Source;
pub(crate) use umpire::{AnyUmpire, Listener, Umpire};
pub(crate) use watch::{Unit, Watch, WatchedValue};
