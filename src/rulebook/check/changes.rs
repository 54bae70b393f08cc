//! Checks the lines that change HP, pools and counters.

use super::Checker;
use super::formulas::stand_in;
use super::names::Meaning;
use super::unknown::whose;
use crate::rulebook::fault::Fault;
use crate::rulebook::formula::Op;
use crate::rulebook::program::{Action, Change, DAMAGE};
use crate::rulebook::syntax::{Assignment, Expr, Section, Statement, key_of};

impl Checker<'_> {
    pub(super) fn changes(&mut self, condition: Option<&Expr>, list: &[Assignment], statement: &Statement) {
        if statement.section == Section::Order {
            return self.fault(statement.span, "“Order:” only settles who goes first, and changes nothing.");
        }
        let written = condition;
        let condition = condition.map(|condition| self.whole_formula(condition));
        let faults = self.faults.len();
        let changes: Vec<Change> = list.iter().filter_map(|assignment| self.change(assignment)).collect();
        if let ([only], true) = (list, self.faults.len() > faults)
            && let Some(mend) = self.folded(written, only, statement)
        {
            let name = only.target.span.of(self.text);
            let message = format!("“{name}” is worked out once, and cannot change. Put all of it in one formula.");
            self.faults[faults] = Fault { mend: Some(mend), ..Fault::new(only.target.span, message) };
        }
        let Some(Change::Number { state, .. }) = changes.first() else { return };
        let label = &self.book.state[*state].label.text;
        let is_free = |name: &String| {
            let key = key_of(name);
            self.book.statements.iter().all(|other| other.name != *name) && self.definition(&key, true).is_none()
        };
        let line = self.line_starts.line(statement.span);
        let name = Some(label.clone()).filter(is_free).unwrap_or_else(|| format!("{label}, line {line}"));
        self.push(name, statement.span, Action::Changes(condition, changes));
    }

    fn change(&mut self, Assignment { target, sign, formula }: &Assignment) -> Option<Change> {
        let written = target.name.span.of(self.text);
        let is_unowned_state = target.owners.is_empty() && self.state_keyed(&target.name.key).is_some();
        let meaning = match self.meaning(target) {
            Some(Meaning::State(..)) | None => self.resolve(target),
            Some(Meaning::Faulty) => Meaning::Faulty,
            Some(_) if is_unowned_state => self.refuse_change(whose(target.span, written)),
            Some(Meaning::Field(..)) => self.refuse_change(Fault::new(
                target.span,
                format!("“{written}” is a field, and only HP, pools and counters change in a fight."),
            )),
            Some(_) => self.refuse_change(Fault::new(
                target.span,
                format!("“{written}” is worked out once, and cannot change. Give the new value a name of its own."),
            )),
        };
        let formula = if meaning == Meaning::Faulty { stand_in() } else { self.whole_formula(formula) };
        let Meaning::State(state, owner) = meaning else { return None };
        Some(Change::Number { owner, state, sign: *sign, formula })
    }

    fn refuse_change(&mut self, fault: Fault) -> Meaning {
        self.faults.push(fault);
        Meaning::Faulty
    }

    /// A line may share a counter's name. But `Poison = 3` that nothing reads was meant as a change.
    pub(super) fn changes_with_no_owner(&mut self) {
        if self.book.state.len() == 1 {
            return;
        }
        let mut is_read = vec![false; self.book.lines.len()];
        let of_helpers = self.book.helpers.iter().map(|helper| &helper.formula);
        for formula in self.book.statements.iter().flat_map(|statement| statement.action.formulas()).chain(of_helpers) {
            formula.visit(&mut |part| {
                if let Op::Line(line) | Op::DiceOf(line, _) = part.op {
                    is_read[line] = true;
                }
            });
        }
        let is_clear = self.faults.is_empty();
        for statement in self.section(Section::Attack).chain(self.section(Section::After)).filter(|_| is_clear) {
            let Some(name) = self.defined(statement).filter(|name| self.state_keyed(&name.key).is_some()) else {
                continue;
            };
            let is_idle = |line: usize| {
                line > DAMAGE
                    && !is_read[line]
                    && Some(line) != self.book.rules[0].allowed
                    && !self.book.steps.contains(&Some(line))
            };
            if self
                .scope
                .above
                .iter()
                .any(|(key, meaning)| *key == name.key && matches!(meaning, Meaning::Line(line) if is_idle(*line)))
            {
                self.faults.push(whose(name.span, name.span.of(self.text)));
            }
        }
    }
}
