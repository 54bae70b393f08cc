//! "Change this rule": from a step or a line of the rules in play to its place in the workshop's draft.

use std::ops::Range;

use crate::rulebook::{WrittenOut, counterpart, with_step};
use crate::rules::hooks::Hooked;
use crate::rules::{Lore, Ruleset, with_built_in};
use crate::schema::{Switches, same_name};

impl Ruleset {
    /// Whether a house rule has a line of its own for this step, other than `book` alone.
    pub(crate) fn replaces_step(&self, step: &str) -> bool {
        let replaces = |lore: &Lore| {
            let Lore::Line { statement, .. } = lore else { return false };
            statement
                .split_once('=')
                .is_some_and(|(name, formula)| same_name(name, step) && !same_name(formula, "book"))
        };
        self.about().lore.iter().flat_map(|topic| &topic.lore).any(replaces)
    }

    /// The draft with the rule in it, and the bytes of its line. `key` is a step's name, or a line's number in the
    /// rulebook in play. A step that has no line yet is written out under the switches.
    pub(crate) fn open_rule(&self, draft: &str, switches: &Switches, key: &str) -> Option<(String, Range<usize>)> {
        let (text, line) = match key.parse() {
            Ok(line) => (draft.to_owned(), counterpart(self.text()?, line, draft)?),
            Err(_) => {
                let system = self.base()?;
                let step = system.as_base().steps.iter().position(|step| step.name.eq_ignore_ascii_case(key))?;
                with_step(
                    draft,
                    system.as_base(),
                    step,
                    with_built_in!(system, base => written_out(&base, step, switches)),
                )?
            }
        };
        Some((text, line.start..line.end))
    }
}

fn written_out<S: Hooked>(_: &S, step: usize, switches: &Switches) -> WrittenOut {
    S::written_out(step, switches)
}
