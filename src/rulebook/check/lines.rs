//! A section's lines and helpers, and the rules for each section's own lines.

use super::Checker;
use super::calls::Signature;
use super::names::{Meaning, Visibility};
use super::words::{CheckedFormula, Sort, Wanted};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::limits;
use crate::rulebook::program::{self, ATTACK, Action, BookLine, Helper, NONE};
use crate::rulebook::syntax::{Body, Expr, Name, ParsedStatement, Section, key_of};

impl Checker<'_> {
    pub(super) fn statement(&mut self, statement: &ParsedStatement) {
        let name = self.defined(statement);
        (self.scope.defining, self.scope.step, self.scope.choice) = (name.cloned(), None, None);
        if self.reads_as_a_term(statement) {
            return self.note_statement(statement, name);
        }
        let meaning = match (&statement.body, name, statement.lone_assignment()) {
            (Body::Helper { name, values, formula }, ..) => self.helper(name, values, formula),
            (Body::Takes(_, names), ..) => {
                self.damage_takes(names);
                return self.note_statement(statement, name);
            }
            (_, Some(name), Some(only)) if statement.section == Section::Defeat => {
                self.line_of_defeat(name, &only.formula)
            }
            (_, Some(name), Some(only)) => self.line(name, &only.formula, statement),
            (Body::Assignments { condition, list }, ..) => {
                self.changes(condition.as_ref(), list, statement);
                Meaning::Faulty
            }
            _ => {
                self.scope.latest_step = self.scope.latest_step.max(name.and_then(|name| self.step_named(name)));
                Meaning::Faulty
            }
        };
        if meaning != Meaning::Faulty && name.and_then(|name| self.own_line(name)) == Some("allowed") {
            self.lift_allowed(statement.span);
        }
        self.note_statement(statement, name);
        self.scope.above.extend(name.map(|name| (name.key.clone(), meaning)));
    }

    pub(super) fn whole_formula(&mut self, expr: &Expr) -> Formula {
        self.whole_value(expr, Wanted::Number).formula
    }

    /// A statement's own formula, which must not wait on too many others.
    pub(super) fn whole_value(&mut self, expr: &Expr, wanted: Wanted) -> CheckedFormula {
        let value = self.value(expr, wanted);
        if matches!(value.sort, Sort::Word(_)) {
            self.note_words_travel();
        }
        if usize::from(value.formula.height) <= limits::HEIGHT {
            return value;
        }
        self.refused(Fault::new(expr.span, "the helpers that this uses call one another too deeply."))
    }

    pub(super) fn require_a_test(&mut self, label: &str, formula: &Formula, span: Span) {
        if !formula.has(FormulaTraits::TEST) {
            let message = format!(
                "“{label}” must be yes or no, and this is a number. Compare it with something, as in “… >= 10”."
            );
            self.fault(span, message);
        }
    }

    pub(super) fn push(&mut self, name: String, span: Span, action: Action) {
        let traits = action.formulas().iter().fold(FormulaTraits::empty(), |traits, formula| traits | formula.traits);
        let line = self.line_starts.line(span);
        let section = self.scope.section.unwrap_or(Section::Attack);
        let choice = self.scope.choice;
        let forgets = Vec::new();
        self.book.statements.push(program::Statement { name, line, section, action, traits, choice, forgets });
    }

    pub(super) fn step_named(&self, name: &Name) -> Option<usize> {
        let steps =
            self.base.filter(|_| self.scope.section == Some(Section::Attack) && self.scope.rule == Some(ATTACK))?.steps;
        steps.iter().position(|step| key_of(step.name) == name.key)
    }

    /// The name, if it is one of its section's own lines.
    pub(super) fn own_line<'n>(&self, name: &'n Name) -> Option<&'n str> {
        self.scope.section?.own_lines().iter().any(|own| key_of(own) == name.key).then_some(&name.key)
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
        self.scope.are_words = vec![None; values.len()];
        let value = self.whole_value(expr, Wanted::Anything);
        self.scope.in_helper = false;
        self.scope.values.clear();
        Meaning::Helper(self.add_helper(name, values, value))
    }

    pub(super) fn add_helper(
        &mut self,
        name: &Name,
        values: &[Name],
        CheckedFormula { formula, sort }: CheckedFormula,
    ) -> usize {
        let values = values.iter().map(|value| self.label(value)).collect();
        let helper = Helper { label: self.label(name), line: self.line_starts.line(name.span), values, formula };
        self.book.helpers.push(helper);
        self.signatures.push(Signature { are_words: std::mem::take(&mut self.scope.are_words), gives: sort });
        self.book.helpers.len() - 1
    }

    fn line(&mut self, name: &Name, expr: &Expr, statement: &ParsedStatement) -> Meaning {
        let own = self.own_line(name);
        let step = self.step_named(name);
        let faults = self.faults.len();
        self.check_order(name, step);
        (self.scope.step, self.scope.latest_step) = (step, self.scope.latest_step.max(step));
        let wanted = if own.is_some() || step.is_some() { Wanted::Number } else { Wanted::Anything };
        let CheckedFormula { formula, sort } = self.whole_value(expr, wanted);
        let step_is_test = self.base.zip(step).map(|(base, step)| base.steps[step].is_test);
        if step_is_test.unwrap_or(matches!(own, Some("allowed" | "hit" | "acts"))) {
            self.require_a_test(&self.label(name), &formula, expr.span);
        }
        if own == Some("allowed") {
            self.require_no_dice(
                &formula,
                expr.span,
                "“Allowed” is asked before the attack is made, so it has no dice and no choice.",
            );
        }
        if let Some(choice) = self.scope.choice.filter(|_| !statement.note.is_empty()) {
            self.book.choices[choice].note.clone_from(&statement.note);
        }
        let slot = match (own, self.scope.rule) {
            (Some("hit"), Some(rule)) => self.book.rules[rule].hit,
            (Some("damage"), Some(rule)) => self.book.rules[rule].damage,
            _ => self.book.lines.len(),
        };
        let rounds_down = own == Some("damage") || step_is_test == Some(false);
        let line = self.describe(name, slot, &formula, rounds_down);
        if matches!(own, Some("allowed" | "initiative" | "acts")) {
            self.scope.result = Some(slot);
        }
        if let Some(step) = step {
            self.book.steps[step] = Some(slot);
        }
        self.push(line.label.clone(), statement.span, Action::Line(slot, formula));
        match self.book.lines.get_mut(slot) {
            Some(outcome) => *outcome = line,
            None => self.book.lines.push(line),
        }
        self.line_sorts.resize(self.book.lines.len(), Sort::Number);
        // A line that is skipped reads as `None`.
        self.line_sorts[slot] = if let Sort::Word(words) = sort { Sort::Word(words.with(NONE)) } else { sort };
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

    fn describe(&mut self, name: &Name, slot: usize, formula: &Formula, rounds_down: bool) -> BookLine {
        let label = self.book.lines.get(slot).map_or_else(|| self.label(name), |outcome| outcome.label.clone());
        let traits =
            if rounds_down { formula.traits - FormulaTraits::TEST - FormulaTraits::PERCENT } else { formula.traits };
        let own = self.own_line(name);
        let is_in_a_move = matches!(self.scope.sight, Visibility::User | Visibility::TwoFighters);
        let is_event = traits.contains(FormulaTraits::TEST) && is_in_a_move && own != Some("allowed");
        let is_ours_to_rule = !matches!(formula.op, Op::Book) && !formula.has(FormulaTraits::CHOICE);
        let is_verdict = is_event && is_ours_to_rule && (own == Some("hit") || formula.has(FormulaTraits::BY_LUCK));
        let is_counted = is_event && own != Some("hit") && self.scope.rule.is_some();
        let bit = if is_counted { self.bit_for(&label) } else { 0 };
        BookLine {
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

    /// The bit by which simulation counts the lines of this name, in whichever rules. 0 once they have run out.
    fn bit_for(&mut self, label: &str) -> u16 {
        let counted = &mut self.book.counted;
        let place = counted.iter().position(|other| key_of(other) == key_of(label)).unwrap_or(counted.len());
        let bit = 1u16.checked_shl(place as u32).unwrap_or(0);
        if bit != 0 && place == counted.len() {
            counted.push(label.to_owned());
        }
        bit
    }
}
