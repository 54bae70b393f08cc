//! The sections that run: their lines and helpers, and the rules for each section's own lines.

use std::ops::Range;

use super::Checker;
use super::names::{Meaning, Scope, Sight};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, Op, Traits};
use crate::rulebook::limits;
use crate::rulebook::program::{self, Action, DAMAGE, HIT, Helper, Line};
use crate::rulebook::syntax::{Body, Expr, Name, Section, Statement, key_of};

impl Checker<'_> {
    pub(super) fn lines(&mut self) {
        let outcome = |label: &str, traits| Line { label: label.to_owned(), traits, ..Line::default() };
        self.book.lines = vec![outcome("Hit", Traits::TEST | Traits::BY_LUCK), outcome("Damage", Traits::BY_LUCK)];
        self.book.rules = vec![program::Rule { hit: HIT, damage: DAMAGE, ..Default::default() }];
        self.scope = Scope::new(Sight::OneFighter);
        self.book.order.statements = self.run_section(Section::Order);
        self.scope = Scope::new(Sight::OneFighter);
        self.book.turn.statements = self.run_section(Section::Turn);
        self.scope = Scope::new(Sight::TwoFighters);
        self.book.rules[0].statements = self.run_section(Section::Attack);
        self.book.rules[0].statements.start += usize::from(self.book.rules[0].allowed.is_some());
        let (name, action, traits) = ("Damage".to_owned(), Action::Land, Traits::empty());
        let (section, forgets) = (Section::After, Vec::new());
        self.book.statements.push(program::Statement { name, line: 0, section, action, traits, choice: None, forgets });
        self.book.rules[0].after = self.run_section(Section::After);
        self.changes_with_no_owner();
    }

    fn run_section(&mut self, section: Section) -> Range<usize> {
        let start = self.book.statements.len();
        self.scope.section = Some(section);
        let first_helper = self.book.helpers.len();
        for statement in self.section(section) {
            let name = self.defined(statement);
            (self.scope.defining, self.scope.step, self.scope.choice) = (name.cloned(), None, None);
            let meaning = match (&statement.body, name) {
                (Body::Helper { name, values, formula }, _) => self.helper(name, values, formula),
                (Body::Assignments { list, .. }, Some(name)) => self.line(name, &list[0].formula, statement),
                (Body::Assignments { condition, list }, None) => {
                    self.changes(condition.as_ref(), list, statement);
                    Meaning::Faulty
                }
                _ => {
                    self.scope.latest_step = self.scope.latest_step.max(name.and_then(|name| self.step_named(name)));
                    Meaning::Faulty
                }
            };
            if matches!(meaning, Meaning::Line(line) if self.book.rules[0].allowed == Some(line)) {
                self.lift_allowed(statement.span, first_helper);
            }
            self.note_statement(statement, name);
            self.scope.above.extend(name.map(|name| (name.key.clone(), meaning)));
        }
        start..self.book.statements.len()
    }

    /// A statement's own formula, which must not wait on too many others.
    pub(super) fn whole_formula(&mut self, expr: &Expr) -> Formula {
        let formula = self.formula(expr);
        if usize::from(formula.height) <= limits::HEIGHT {
            return formula;
        }
        self.refuse(Fault::new(expr.span, "the helpers that this uses call one another too deeply."))
    }

    pub(super) fn push(&mut self, name: String, span: Span, action: Action) {
        let traits = action.formulas().iter().fold(Traits::empty(), |traits, formula| traits | formula.traits);
        let (line, section) = (self.line_starts.line(span), self.scope.section.unwrap_or(Section::Attack));
        let (choice, forgets) = (self.scope.choice, Vec::new());
        self.book.statements.push(program::Statement { name, line, section, action, traits, choice, forgets });
    }

    pub(super) fn step_named(&self, name: &Name) -> Option<usize> {
        let steps = self.base.filter(|_| self.scope.section == Some(Section::Attack))?.steps;
        steps.iter().position(|step| key_of(step.name) == name.key)
    }

    /// The name, if it is one of its section's own lines.
    pub(super) fn own_line<'n>(&self, name: &'n Name) -> Option<&'n str> {
        let own: &[&str] = match self.scope.section? {
            Section::Order => &["initiative"],
            Section::Turn => &["acts"],
            Section::Attack => &["allowed", "hit", "damage"],
            _ => &[],
        };
        own.contains(&name.key.as_str()).then_some(&name.key)
    }

    fn helper(&mut self, name: &Name, values: &[Name], expr: &Expr) -> Meaning {
        if self.own_line(name).is_some() || self.step_named(name).is_some() {
            self.fault(name.span, format!("“{}” is worked out once, so it cannot be a helper.", self.label(name)));
            return Meaning::Faulty;
        }
        for value in values {
            if self.scope.values.contains(&value.key) {
                self.fault(value.span, format!("this helper already has a value named “{}”.", self.label(value)));
            }
            self.scope.values.push(value.key.clone());
        }
        self.scope.in_helper = true;
        let formula = self.whole_formula(expr);
        self.scope.in_helper = false;
        self.scope.values.clear();
        let (label, line) = (self.label(name), self.line_starts.line(name.span));
        self.book.helpers.push(Helper {
            label,
            line,
            values: values.iter().map(|value| self.label(value)).collect(),
            formula,
        });
        Meaning::Helper(self.book.helpers.len() - 1)
    }

    fn line(&mut self, name: &Name, expr: &Expr, statement: &Statement) -> Meaning {
        let (own, step, faults) = (self.own_line(name), self.step_named(name), self.faults.len());
        self.check_order(name, step);
        (self.scope.step, self.scope.latest_step) = (step, self.scope.latest_step.max(step));
        let formula = self.whole_formula(expr);
        let step_is_test = self.base.zip(step).map(|(base, step)| base.steps[step].is_test);
        let must_be_test = step_is_test.unwrap_or(matches!(own, Some("allowed" | "hit" | "acts")));
        if must_be_test && !formula.has(Traits::TEST) {
            let message = format!(
                "“{}” must be yes or no, and this is a number. Compare it with something, as in “… >= 10”.",
                self.label(name)
            );
            self.fault(expr.span, message);
        }
        if own == Some("allowed") && formula.has(Traits::ROLLS | Traits::CHOICE) {
            self.fault(expr.span, "“Allowed” is asked before the attack is made, so it has no dice and no choice.");
        }
        if let Some(choice) = self.scope.choice {
            self.book.choices[choice].note.clone_from(&statement.note);
        }
        let slot = match own {
            Some("hit") => HIT,
            Some("damage") => DAMAGE,
            _ => self.book.lines.len(),
        };
        let rounds_down = slot == DAMAGE || step_is_test == Some(false);
        let line = self.describe(name, slot, &formula, rounds_down);
        self.note_own_line(own, step, slot);
        self.push(line.label.clone(), statement.span, Action::Line(slot, formula));
        match self.book.lines.get_mut(slot) {
            Some(outcome) => *outcome = line,
            None => self.book.lines.push(line),
        }
        if self.faults.len() > faults { Meaning::Faulty } else { Meaning::Line(slot) }
    }

    fn check_order(&mut self, name: &Name, step: Option<usize>) {
        let is_above = |key: &str| self.scope.above.iter().any(|(above, _)| above == key);
        let later = match (self.base, step, self.scope.latest_step) {
            (Some(base), Some(step), Some(latest)) if latest > step => Some(base.steps[latest].name),
            _ => (self.own_line(name) == Some("hit") && is_above("damage")).then_some("Damage"),
        };
        if let Some(later) = later {
            self.fault(
                name.span,
                format!("“{}” is settled before “{later}”, so its line goes above that one.", self.label(name)),
            );
        } else if self.own_line(name) == Some("allowed") {
            self.faults.extend(self.too_late_for_allowed(name.span));
        }
    }

    fn describe(&mut self, name: &Name, slot: usize, formula: &Formula, rounds_down: bool) -> Line {
        let label = self.book.lines.get(slot).map_or_else(|| self.label(name), |outcome| outcome.label.clone());
        let traits = if rounds_down { formula.traits - Traits::TEST - Traits::PERCENT } else { formula.traits };
        let is_event = traits.contains(Traits::TEST)
            && self.scope.sight == Sight::TwoFighters
            && self.own_line(name) != Some("allowed");
        let is_ours_to_rule = !matches!(formula.op, Op::Book) && !formula.has(Traits::CHOICE);
        let is_verdict = is_event && is_ours_to_rule && (slot == HIT || formula.has(Traits::BY_LUCK));
        let bit = 1u16.checked_shl(self.book.counted.len() as u32).filter(|_| is_event && slot != HIT).unwrap_or(0);
        if bit != 0 {
            self.book.counted.push(label.clone());
        }
        Line {
            label,
            statement: self.book.statements.len(),
            traits,
            is_written: true,
            rounds_down,
            is_verdict,
            bit,
            dice: None,
        }
    }

    fn note_own_line(&mut self, own: Option<&str>, step: Option<usize>, slot: usize) {
        match own {
            Some("allowed") => self.book.rules[0].allowed = Some(slot),
            Some("initiative") => self.book.order.result = Some(slot),
            Some("acts") => self.book.turn.result = Some(slot),
            _ => {}
        }
        if let Some(step) = step {
            self.book.steps[step] = Some(slot);
        }
    }
}
