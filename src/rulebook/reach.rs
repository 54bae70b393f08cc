//! What a rulebook's sections could read or change, whatever the sheets.

use std::ops::Range;

use super::formula::{Formula, Op};
use super::program::Reads;
use super::program::{Action, Change, FieldKind, Rulebook, Statement};
use super::state::{CONDITIONS, HP, STATE_LENGTH};
use super::syntax::Section;
use crate::dice::Role;

/// By role, then as `Rulebook::state` lists them.
pub(crate) type Reach = [[bool; STATE_LENGTH]; 2];

impl Rulebook {
    /// The fighters' state, with dice fields at their defaults. The damage's coming off the defender's HP does not count.
    pub(crate) fn reach(&self, sections: &[Section]) -> Reach {
        let statements: Vec<&Statement> =
            self.statements.iter().filter(|statement| sections.contains(&statement.section)).collect();
        let mut reach = [[false; STATE_LENGTH]; 2];
        let mut dice_fields = vec![[false; 2]; self.fields.len()];
        self.visit(&statements, &mut |op| {
            let owner = op.who().unwrap_or_default().role();
            match *op {
                Op::DiceField(field, _) => dice_fields[field][owner as usize] = true,
                Op::Crowd { .. } => reach = [[true; STATE_LENGTH]; 2],
                _ => self.note_state(op, &mut reach[owner as usize]),
            }
        });
        for (field, is_read) in self.fields.iter().zip(dice_fields) {
            let FieldKind::Dice(dice) = &field.kind else { continue };
            for (reach, _) in reach.iter_mut().zip(is_read).filter(|(_, is_read)| *is_read) {
                dice.formula().visit(&mut |part| self.note_state(&part.op, reach));
            }
        }
        for statement in statements {
            match &statement.action {
                Action::Changes(_, changes) => {
                    for (owner, state) in changes.iter().filter_map(Change::target) {
                        reach[owner as usize][state] = true;
                    }
                }
                Action::Land => {
                    for state in self.damage_takes.iter().filter(|state| **state != HP) {
                        reach[Role::Defender as usize][*state] = true;
                    }
                }
                Action::Line(..) => {}
            }
        }
        reach
    }

    fn note_state(&self, op: &Op, reach: &mut [bool; STATE_LENGTH]) {
        match *op {
            Op::State(state, _) => reach[state] = true,
            Op::Bears(..) => reach[CONDITIONS] = true,
            Op::Field(field, _) => reach[CONDITIONS] |= self.fields[field].moved_by != 0,
            _ => {}
        }
    }

    pub(super) fn reads(&self, statements: Range<usize>) -> Reads {
        let mut reads = Reads::default();
        self.visit(&self.statements[statements].iter().collect::<Vec<_>>(), &mut |op| {
            let fields = match *op {
                Op::Line(line) | Op::DiceOf(line, _) if !reads.lines.contains(&line) => return reads.lines.push(line),
                Op::Field(field, _) if field <= self.first_target => field..field + 1,
                // A formula that is typed into a dice field can name any of its owner's numbers.
                Op::DiceField(..) if self.has_boosts => 0..self.readable,
                _ => return,
            };
            let role = op.who().unwrap_or_default().role();
            for field in fields {
                if !reads.fields.contains(&(field, role)) {
                    reads.fields.push((field, role));
                }
            }
        });
        reads
    }

    /// Visits everything in the statements' formulas, and in the helpers that those call.
    fn visit(&self, statements: &[&Statement], visit: &mut dyn FnMut(&Op)) {
        let mut called = vec![false; self.helpers.len()];
        let mut note = |formula: &Formula, called: &mut [bool]| {
            formula.visit(&mut |part| match &part.op {
                Op::Helper(helper) => called[*helper] = true,
                op => visit(op),
            });
        };
        for formula in statements.iter().flat_map(|statement| statement.action.formulas()) {
            note(formula, &mut called);
        }
        // A helper is called only from lines below it, so one pass upwards finds every call.
        for (place, helper) in self.helpers.iter().enumerate().rev() {
            if called[place] {
                note(&helper.formula, &mut called);
            }
        }
    }

    /// A bit for each condition that moves any of a sheet's numbers.
    pub(crate) fn moving_conditions(&self) -> i32 {
        self.fields.iter().fold(0, |bits, field| bits | field.moved_by as i32)
    }

    /// A bit for each condition that moves a number of a house rule's base.
    pub(crate) fn moving_the_base(&self) -> u32 {
        self.fields.iter().filter(|field| field.is_the_bases).fold(0, |bits, field| bits | field.moved_by)
    }
}

impl Change {
    /// Whose state it changes, and which.
    fn target(&self) -> Option<(Role, usize)> {
        match *self {
            Change::Number { owner, state, .. } => Some((owner, state)),
            Change::Gets { owner, .. } | Change::Loses { owner, .. } => Some((owner, CONDITIONS)),
            Change::StrikesBack | Change::StrikesAgain => None,
        }
    }
}
