//! `Defeat:`, which never runs. Each of its lines is worked out where it is read, as a helper with no values is.

use super::Checker;
use super::names::Meaning;
use super::words::Wanted;
use crate::rulebook::fault::Fault;
use crate::rulebook::formula::DicelessQuery;
use crate::rulebook::syntax::{Expr, Name};

impl Checker<'_> {
    pub(super) fn line_of_defeat(&mut self, name: &Name, expr: &Expr) -> Meaning {
        let faults = self.faults.len();
        let own = self.own_line(name);
        let value = self.whole_value(expr, if own.is_some() { Wanted::Number } else { Wanted::Anything });
        self.require_no_dice(
            &value.formula,
            expr.span,
            "“Defeat:” holds at every moment, so it has no dice. Roll them in “Dying:” or a rule.",
        );
        if let Some(own) = own {
            let label = if own == "down" { "Down" } else { "Dead" };
            self.require_a_test(label, &value.formula, expr.span);
            let query = Some(DicelessQuery {
                name: label.to_owned(),
                line: self.line_starts.line(name.span),
                formula: value.formula.clone(),
            });
            if own == "down" {
                self.book.down = query;
            } else {
                self.book.dead = query;
            }
        }
        let helper = self.add_helper(name, &[], value);
        self.book.defeat_lines.push(helper);
        if self.faults.len() > faults { Meaning::Faulty } else { Meaning::Worked(helper) }
    }

    pub(super) fn damage_takes(&mut self, names: &[Name]) {
        let mut taken = Vec::new();
        for name in names {
            let written = name.span.of(self.text);
            match self.state_keyed(&name.key) {
                Some(state) if taken.contains(&state) => {
                    self.fault(name.span, format!("“{written}” is in this list twice."))
                }
                Some(state) if self.book.state[state].kept.is_none() => taken.push(state),
                _ => {
                    let labels: Vec<&str> = self
                        .book
                        .state
                        .iter()
                        .filter(|state| state.kept.is_none())
                        .map(|state| &*state.label.text)
                        .collect();
                    let fault = Fault::new(
                        name.span,
                        format!("damage comes off pools and counters, and “{written}” is not one."),
                    );
                    self.faults.push(fault.suggest_for(written, self.nearest(written, &labels)));
                }
            }
        }
        self.book.damage_takes = taken;
    }
}
