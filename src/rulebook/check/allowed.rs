//! `Allowed` is asked before an attack runs, so it cannot read the lines above it as other lines do. It calls a helper
//! for each instead, which comes to the same because those lines have no dice.

use super::Checker;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, Op, Traits};
use crate::rulebook::limits;
use crate::rulebook::program::{Action, DAMAGE, Helper, Statement};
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
                let is_a_step = line <= DAMAGE || self.book.steps.contains(&Some(line));
                is_a_step || statement.traits.intersects(Traits::ROLLS | Traits::CHOICE)
            }
            _ => true,
        };
        let event = self.book.statements.iter().filter(|other| other.section == Section::Attack).find(is_an_event)?;
        let message = format!(
            "“Allowed” is asked before anything is rolled, chosen, changed or settled, so it goes above line {}.",
            event.line
        );
        Some(Fault::new(name, message))
    }

    /// Makes the statement just checked, which is `Allowed`, stand alone and come first in `Attack:`.
    pub(super) fn lift_allowed(&mut self, span: Span, first_helper: usize) {
        let first = self.book.statements.partition_point(|statement| statement.section != Section::Attack);
        let Some(mut allowed) = self.book.statements.pop() else { return };
        let as_a_helper = |statement: &Statement| {
            let Action::Line(slot, formula) = &statement.action else { return None };
            let (label, formula) = (statement.name.clone(), formula.clone());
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
        }
        if let Action::Line(_, formula) = &mut allowed.action {
            *formula = self.calling(formula, &copies);
            if usize::from(formula.height) > limits::HEIGHT {
                self.fault(span, "the lines that this uses wait on one another too deeply.");
            }
        }
        self.book.statements.insert(first, allowed);
        for (place, statement) in self.book.statements.iter().enumerate().skip(first) {
            if let Action::Line(slot, _) = statement.action {
                self.book.lines[slot].statement = place;
            }
        }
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
            Some(helper) => self.call_of(helper, parts),
            None => Formula::new(formula.op.clone(), parts, formula.traits),
        }
    }
}
