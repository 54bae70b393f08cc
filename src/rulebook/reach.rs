//! What a rulebook's sections could read or change, whatever the sheets.

use super::formula::{Formula, Op};
use super::program::{Action, Rulebook, Statement};
use super::state::STATE_LENGTH;
use super::syntax::Section;
use crate::dice::Role;

/// By role, then as `Rulebook::state` lists them.
pub(crate) type Reach = [[bool; STATE_LENGTH]; 2];

/// Some lines, and some of the fields that can differ from one attack to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    pub lines: Vec<usize>,
    pub fields: Vec<(usize, Role)>,
}

impl Rulebook {
    /// The fighters' state. The damage's coming off the defender's HP does not count.
    pub(crate) fn reach(&self, sections: &[Section]) -> Reach {
        let mut reach = [[false; STATE_LENGTH]; 2];
        self.visit(sections, &mut |op| {
            if let Op::State(state, owner) = *op {
                reach[owner as usize][state] = true;
            }
        });
        for statement in self.statements_of(sections) {
            if let Action::Changes(_, changes) = &statement.action {
                for change in changes {
                    reach[change.owner as usize][change.state] = true;
                }
            }
        }
        reach
    }

    pub(super) fn reads(&self, sections: &[Section]) -> Reads {
        let mut reads = Reads::default();
        self.visit(sections, &mut |op| match *op {
            Op::Line(line) | Op::DiceOf(line, _) if !reads.lines.contains(&line) => reads.lines.push(line),
            Op::Field(field, role) if field <= self.first_target && !reads.fields.contains(&(field, role)) => {
                reads.fields.push((field, role));
            }
            _ => {}
        });
        reads
    }

    fn statements_of(&self, sections: &[Section]) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(|statement| sections.contains(&statement.section))
    }

    /// Visits everything in the sections' formulas, and in the helpers that those call.
    fn visit(&self, sections: &[Section], visit: &mut dyn FnMut(&Op)) {
        let mut called = vec![false; self.helpers.len()];
        let mut note = |formula: &Formula, called: &mut [bool]| {
            formula.visit(&mut |part| match &part.op {
                Op::Helper(helper) => called[*helper] = true,
                op => visit(op),
            });
        };
        for formula in self.statements_of(sections).flat_map(|statement| statement.action.formulas()) {
            note(formula, &mut called);
        }
        // A helper is called only from below.
        for (place, helper) in self.helpers.iter().enumerate().rev() {
            if called[place] {
                note(&helper.formula, &mut called);
            }
        }
    }
}
