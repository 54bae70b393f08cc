//! Checks the lines that change something.

use super::Checker;
use super::names::Meaning;
use super::words::stand_in;

use crate::rulebook::fault::Fault;
use crate::rulebook::formula::Op;
use crate::rulebook::program::{Action, Change};
use crate::rulebook::state::{HERO, REPLY, ROUND};
use crate::rulebook::syntax::{Assignment, Clause, Expr, ParsedStatement, Section, key_of};

impl Checker<'_> {
    pub(super) fn changes(&mut self, condition: Option<&Expr>, list: &[Clause], statement: &ParsedStatement) {
        match statement.section {
            Section::Order => {
                return self.fault(statement.span, "“Order:” only settles who goes first, and changes nothing.");
            }
            Section::Defeat => {
                return self.fault(statement.span, "“Defeat:” only says who is down or dead, and changes nothing.");
            }
            _ => {}
        }
        let test = condition.map(|condition| self.whole_formula(condition));
        let faults = self.faults.len();
        let mut changes = Vec::new();
        for clause in list {
            match (clause, self.field_moved_by(clause)) {
                (Clause::Assignment(assignment), Some(field)) => self.shift(field, assignment, condition),
                (Clause::Assignment(assignment), None) => changes.extend(self.change(assignment)),
                (Clause::Phrase(phrase), _) => changes.extend(self.phrase(phrase)),
            }
        }
        if let ([Clause::Assignment(only)], true) = (list, self.faults.len() > faults)
            && let Some(mend) = self.folded(condition, only, statement)
        {
            let name = only.target.span.of(self.text);
            let message = format!("“{name}” is worked out once, and cannot change. Put all of it in one formula.");
            self.faults[faults] = Fault { mend: Some(mend), ..Fault::new(only.target.span, message) };
        }
        if let Some(first) = changes.first() {
            self.push(self.name_for(first, statement), statement.span, Action::Changes(test, changes));
        }
    }

    /// What the dice of a statement that starts with this change are named after.
    fn name_for(&self, change: &Change, statement: &ParsedStatement) -> String {
        let label = match change {
            Change::Number { state, .. } => self.book.state_label(*state),
            Change::Gets { condition, .. } | Change::Loses { condition, .. } => match condition.op {
                Op::Word(word) => &self.book.words[word].text,
                _ => "Condition",
            },
            Change::StrikesBack | Change::StrikesAgain => "Reply",
        };
        let is_free = self.book.statements.iter().all(|other| other.name != label)
            && self.definition(&key_of(label), true).is_none();
        if is_free { label.to_owned() } else { format!("{label}, line {}", self.line_starts.line(statement.span)) }
    }

    fn change(&mut self, Assignment { target, sign, formula }: &Assignment) -> Option<Change> {
        let written = target.name.span.of(self.text);
        let is_unowned_state = target.owners.is_empty() && self.state_keyed(&target.name.key).is_some();
        let meaning = match self.meaning(target) {
            Some(Meaning::State(HERO | ROUND | REPLY, _)) => {
self.refuse_change(Fault::new(target.span, format!("“{written}” is a fact about the fight, and cannot be changed.")))
}
Some(Meaning::Bears(..)) => {
self.refuse_change(Fault::new(target.span, format!("“{written}” is a condition. Give it with “gets”, and take it with “loses”.")))
}
Some(Meaning::State(..)) | None => self.resolve(target),
            Some(Meaning::Faulty) => Meaning::Faulty,
            Some(_) if is_unowned_state => self.refuse_change(self.whose(target.span, written)),
            Some(Meaning::Field(..)) => self.refuse_change(Fault::new(
                target.span,
                format!("“{written}” is a field, and only HP, pools and counters change in a fight. A condition can move a sheet's number."),
            )),
            Some(_) => self.refuse_change(Fault::new(
                target.span,
                format!("“{written}” is worked out once, and cannot change. Give the new value a name of its own."),
            )),
        };
        let formula = if meaning == Meaning::Faulty { stand_in() } else { self.whole_formula(formula) };
        let Meaning::State(state, owner) = meaning else { return None };

        Some(Change::Number { owner: owner.role(), state, sign: *sign, formula })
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
        let is_idle = |statement: &ParsedStatement| {
            let line = self.line_starts.line(statement.span);
            self.book.statements.iter().any(|checked| match checked.action {
                Action::Line(slot, _) if checked.line == line => {
                    !is_read[slot] && !self.book.is_a_result(slot) && key_of(&checked.name) != "allowed"
                }
                _ => false,
            })
        };
        let in_a_move = self
            .statements
            .iter()
            .filter(|statement| statement.section.runs() && !statement.section.is_about_one_fighter());
        let meant_as_changes = in_a_move.filter(|statement| self.faults.is_empty() && is_idle(statement));
        let names = meant_as_changes
            .filter_map(|statement| self.defined(statement))
            .filter(|name| self.state_keyed(&name.key).is_some());
        let faults: Vec<Fault> = names.map(|name| self.whose(name.span, name.span.of(self.text))).collect();
        self.faults.extend(faults);
    }
}
