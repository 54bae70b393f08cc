//! The places where nothing is rolled, such as `Allowed`. A dice field may be read there if its default has no dice, as
//! in `Cost = Level * 2`. It is then steady: it may never hold any.

use super::Checker;
use crate::rulebook::fault::Span;
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::program::FieldKind;

impl Checker<'_> {
    /// Reports `message` if the formula must roll, ask or go by the book.
    pub(super) fn require_no_dice(&mut self, formula: &Formula, span: Span, message: &str) {
        let mut fields = Vec::new();
        if formula.has(FormulaTraits::CHOICE | FormulaTraits::BOOK)
            || !self.can_be_steady(formula, &mut fields, &mut Vec::new())
        {
            return self.fault(span, message);
        }
        // What is typed on a sheet cannot change what the rulebook's fields may hold.
        if !fields.is_empty() && self.statements.is_empty() {
            return self.fault(span, format!("{message} “{}” can hold dice.", self.book.fields[fields[0]].label.text));
        }
        self.steadied.extend(fields);
    }

    /// Whether all of its rolling comes of dice `fields` whose defaults have no dice. `seen` are helpers.
    fn can_be_steady(&self, formula: &Formula, fields: &mut Vec<usize>, seen: &mut Vec<usize>) -> bool {
        if !formula.has(FormulaTraits::ROLLS) {
            return true;
        }
        let is_steady_itself = match formula.op {
            Op::Dice(..) => false,
            Op::Cell(table) | Op::Total { table, .. } => {
                formula.parts.iter().any(|part| part.has(FormulaTraits::ROLLS))
                    && self.book.tables[table]
                        .columns
                        .iter()
                        .all(|column| !column.traits.contains(FormulaTraits::ROLLS))
            }
            Op::DiceField(field, _) => {
                fields.push(field);
                matches!(&self.book.fields[field].kind, FieldKind::Dice(dice) if !dice.formula().has(FormulaTraits::ROLLS))
            }
            Op::Helper(helper) if !seen.contains(&helper) => {
                seen.push(helper);
                self.can_be_steady(&self.book.helpers[helper].formula, fields, seen)
            }
            _ => true,
        };
        is_steady_itself && formula.parts.iter().all(|part| self.can_be_steady(part, fields, seen))
    }
}
