//! `Allowed` is asked before an attack runs, so it cannot read the lines above it as other lines do. It calls a helper
//! for each instead, which comes to the same because those lines have no dice.

use super::Checker;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::limits;
use crate::rulebook::program::{Action, Helper, Statement};
use crate::rulebook::syntax::Section;
use crate::schema::sort_by_key;

/// A line or a helper.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Original {
    Line(usize),
    Helper(usize),
}

impl Checker<'_> {
    /// The fault for an `Allowed` here, if something above it cannot wait until it has been asked.
    pub(super) fn too_late_for_allowed(&self, name: Span) -> Option<Fault> {
        let is_an_event = |statement: &&Statement| match statement.action {
            Action::Line(line, _) => {
                let is_a_step = self.book.is_an_outcome(line) || self.book.steps.contains(&Some(line));
                is_a_step || statement.traits.intersects(FormulaTraits::ROLLS | FormulaTraits::CHOICE)
            }
            _ => true,
        };
        let event = self.book.statements[self.scope.first_statement..].iter().find(is_an_event)?;
        let message = format!(
            "“Allowed” is asked before anything is rolled, chosen, changed or settled, so it goes above line {}.",
            event.line
        );
        Some(Fault::new(name, message))
    }

    /// Makes the statement just checked, which is `Allowed`, stand alone and come first in its section.
    pub(super) fn lift_allowed(&mut self, span: Span) {
        let first = self.scope.first_statement;
        let first_helper = self.scope.first_helper;
        let Some(mut allowed) = self.book.statements.pop() else { return };
        let as_a_helper = |statement: &Statement| {
            let Action::Line(slot, formula) = &statement.action else { return None };
            let label = statement.name.clone();
            let formula = formula.clone();
            Some((Original::Line(*slot), Helper { label, line: statement.line, values: Vec::new(), formula }))
        };
        let mut above: Vec<_> = self.book.statements[first..].iter().filter_map(as_a_helper).collect();
        if !above.is_empty() {
            let helpers = self.book.helpers.iter().cloned().enumerate().skip(first_helper);
            above.extend(helpers.map(|(place, helper)| (Original::Helper(place), helper)));
            sort_by_key(&mut above, |(_, helper)| helper.line);
        }
        let mut copies = Vec::new();
        for (original, helper) in above {
            let formula = self.calling(&helper.formula, &copies);
            copies.push((original, self.book.helpers.len()));
            self.book.helpers.push(Helper { formula, ..helper });
            self.signatures.push(Default::default());
        }
        if let Action::Line(_, formula) = &mut allowed.action {
            *formula = self.calling(formula, &copies);
            if usize::from(formula.height) > limits::HEIGHT {
                self.fault(span, "the lines that this uses wait on one another too deeply.");
            } else if let Some(line) = self.line_of_use_in(formula, &mut Vec::new()) {
                let label = &self.book.lines[line].label;
                self.fault(span, format!("“Allowed” is asked before “Use:” runs, so it cannot read “{label}”."));
            }
        }
        self.book.statements.insert(first, allowed);
        for place in first..self.book.statements.len() {
            if let Action::Line(slot, _) = self.book.statements[place].action {
                self.book.lines[slot].statement = place;
            }
        }
    }

    /// A line of `Use:` that a formula reads, or a helper that it calls and that is not among those `seen`.
    fn line_of_use_in(&self, formula: &Formula, seen: &mut Vec<usize>) -> Option<usize> {
        let own = match formula.op {
            Op::Line(line) | Op::DiceOf(line, _) => Some(line).filter(|_| {
                self.book.statements.get(self.book.lines[line].statement).is_some_and(|own| own.section == Section::Use)
            }),
            Op::Helper(helper) if !seen.contains(&helper) => {
                seen.push(helper);
                self.line_of_use_in(&self.book.helpers[helper].formula, seen)
            }
            _ => None,
        };
        own.or_else(|| formula.parts.iter().find_map(|part| self.line_of_use_in(part, seen)))
    }

    /// `formula`, calling the helper that stands for each line and helper in it.
    fn calling(&self, formula: &Formula, copies: &[(Original, usize)]) -> Formula {
        let parts = formula.parts.iter().map(|part| self.calling(part, copies)).collect();
        let copy = |original| copies.iter().find(|(own, _)| *own == original).map(|(_, copy)| *copy);
        let helper = match formula.op {
            Op::Line(line) => copy(Original::Line(line)),
            Op::Helper(helper) => copy(Original::Helper(helper)).or(Some(helper)),
            _ => None,
        };
        match helper {
            Some(helper) => {
                let call = self.call_of(helper, parts);
                Formula { traits: call.traits | (formula.traits & FormulaTraits::WORD), ..call }
            }
            None => Formula::new(formula.op.clone(), parts, formula.traits),
        }
    }
}
