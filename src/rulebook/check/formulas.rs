//! Checks a formula's values and dice.

use super::Checker;
use super::names::{Meaning, Visibility};
use super::words::{CheckedFormula, Wanted, stand_in, truth};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::handful::{DiceQuestion, DiceTerm};
use crate::rulebook::limits;
use crate::rulebook::operators::Binary;
use crate::rulebook::program::FieldKind;
use crate::rulebook::state::{HERO, REPLY};
use crate::rulebook::syntax::{Expr, Form, Path};

pub(super) const NO_TARGET: &str = "“Use:” runs once for a move, and has no target. Put this in the move's rule.";

impl Checker<'_> {
    /// One that must give a number.
    pub(super) fn formula(&mut self, expr: &Expr) -> Formula {
        self.value(expr, Wanted::Number).formula
    }

    pub(super) fn value(&mut self, expr: &Expr, wanted: Wanted) -> CheckedFormula {
        let value = self.as_written(expr, wanted);
        self.doubt(expr, &value.formula);
        self.fitted(value, wanted, expr)
    }

    fn as_written(&mut self, expr: &Expr, wanted: Wanted) -> CheckedFormula {
        let of_numbers =
            |checker: &mut Self, op| Formula::new(op, checker.formulas(&expr.parts), FormulaTraits::empty());
        CheckedFormula::number(match &expr.form {
            Form::Name(path) => return self.name(path, expr, wanted),
            Form::Call(path) => return self.call(path, expr, wanted),
            Form::Brackets => return self.value(&expr.parts[0], wanted),
            Form::If => {
                let test = self.formula(&expr.parts[0]);
                return self.branching(Op::If, test, &expr.parts[1..], wanted);
            }
            Form::Number(number) => Formula::number(*number),
            Form::Truth(yes) => truth(*yes),
            Form::Book => self.by_the_book(expr.span),
            Form::Dice(term) => self.dice(*term, expr),
            Form::Chain(signs) if let [Binary::Compare(sign)] = signs[..] => self.comparison(sign, expr),
            Form::Chain(signs) => of_numbers(self, Op::Chain(signs.as_slice().into())),
            Form::And => of_numbers(self, Op::And),
            Form::Or => of_numbers(self, Op::Or),
            Form::Unary(sign) => of_numbers(self, Op::Unary(*sign)),
        })
    }

    /// An `if` or a `pick`, in which `first` says which of the results is taken.
    pub(super) fn branching(&mut self, op: Op, first: Formula, results: &[Expr], wanted: Wanted) -> CheckedFormula {
        let (mut parts, sort) = self.branches(&results.iter().collect::<Vec<_>>(), wanted);
        parts.insert(0, first);
        CheckedFormula { formula: Formula::new(op, parts, sort.traits()), sort }
    }

    pub(super) fn formulas(&mut self, exprs: &[Expr]) -> Vec<Formula> {
        let mut formulas = Vec::with_capacity(exprs.len());
        for expr in exprs {
            formulas.push(self.formula(expr));
        }
        formulas
    }

    pub(super) fn refuse(&mut self, fault: Fault) -> Formula {
        self.faults.push(fault);
        stand_in()
    }

    fn by_the_book(&mut self, span: Span) -> Formula {
        let Some(base) = self.base else {
            let message =
                "“book” is a built-in system's own result, so it needs a line such as “Based on: D10” at the top.";
            return self.refuse(Fault::new(span, message));
        };
        let Some(step) = self.scope.step else {
            let steps: Vec<&str> = base.steps.iter().map(|step| step.name).collect();
            let message = format!("“book” can be used only in the line for a step of “Attack:”: {}.", steps.join(", "));
            return self.refuse(Fault::new(span, message));
        };
        let test = if base.steps[step].is_test { FormulaTraits::TEST } else { FormulaTraits::empty() };
        Formula::leaf(Op::Book, FormulaTraits::BOOK | FormulaTraits::BY_LUCK | test)
    }

    fn name(&mut self, path: &Path, expr: &Expr, wanted: Wanted) -> CheckedFormula {
        let is_no_other_name = |checker: &Self| {
            path.owners.is_empty() && checker.meaning(path).is_none() && !checker.is_a_name(&path.name.key)
        };
        match (wanted, self.word_spelt(expr)) {
            (Wanted::Word(place), Some(word)) if place.words.has(word) => return self.word(word, expr, place.field),
            (Wanted::Word(place), _) if is_no_other_name(self) => {
                return self.refused(self.not_among(place, path.span));
            }
            _ if let Some(yes) = self.truth_named(path) => return CheckedFormula::number(truth(yes)),
            (Wanted::Anything, Some(word)) if is_no_other_name(self) => return self.word(word, expr, None),
            _ => {}
        }
        let meaning = self.resolve(path);
        let sort = self.sort_of(meaning);
        match self.meant(meaning, path) {
            Ok(formula) => CheckedFormula { formula, sort },
            Err(fault) => self.refused(fault),
        }
    }

    fn meant(&self, meaning: Meaning, path: &Path) -> Result<Formula, Fault> {
        let written = path.span.of(self.text);

        let (op, traits) = match meaning {
            Meaning::Value(value) => (Op::Value(value), FormulaTraits::empty()),
            Meaning::State(state @ (HERO | REPLY), who) => (Op::State(state, who), FormulaTraits::TEST),
            Meaning::State(state, who) => (Op::State(state, who), FormulaTraits::empty()),
            Meaning::Bears(condition, who) => (Op::Bears(condition, who), FormulaTraits::TEST),
            Meaning::Line(line) => {
                let kept = FormulaTraits::TEST | FormulaTraits::PERCENT | FormulaTraits::BY_LUCK | FormulaTraits::WORD;
                (Op::Line(line), self.book.lines[line].traits & kept)
            }
            Meaning::Worked(helper) => return Ok(self.call_of(helper, Vec::new())),
            Meaning::Helper(helper) => {
                let call = format!("{written}({})", self.book.helpers[helper].values.join(", "));
                return Err(Fault::new(path.span, format!("“{written}” is a helper. Write “{call}”.")).mend(&call));
            }
            Meaning::Field(place, who) => {
                let field = &self.book.fields[place];
                match &field.kind {
                    FieldKind::Tick(_) => (Op::Field(place, who), FormulaTraits::TEST),
                    FieldKind::Name => (Op::Field(place, who), FormulaTraits::WORD),
                    FieldKind::Dice(_) if field.is_steady => (Op::DiceField(place, who), FormulaTraits::empty()),
                    FieldKind::Dice(_) => (Op::DiceField(place, who), FormulaTraits::ROLLS | FormulaTraits::BY_LUCK),
                    FieldKind::Options(_) => (Op::Renumbered(place, who, field.words.clone()), FormulaTraits::WORD),
                    FieldKind::SomeOf(options) => {
                        let test = format!("{} is in {written}", options.first().map_or("…", |first| &first.text));
                        let message = format!(
                            "“{written}” holds several rows. Test for one, as in “{test}”, or give it to a table as the row."
                        );
                        return Err(Fault::new(path.span, message));
                    }
                    _ => (Op::Field(place, who), FormulaTraits::empty()),
                }
            }
            Meaning::Faulty => return Ok(stand_in()),
        };
        Ok(Formula::leaf(op, traits))
    }

    fn dice(&mut self, term: DiceTerm, expr: &Expr) -> Formula {
        self.within_limit(&expr.parts[0], limits::DICE, "at most 1,000 dice can be rolled at once.");
        self.within_limit(&expr.parts[2], limits::FACES, "a die has 1,000,000 faces at most.");
        self.check_dice_owner(term.owner, expr.span);
        Formula::new(Op::Dice(term, DiceQuestion::Sum), self.formulas(&expr.parts), FormulaTraits::empty())
    }

    pub(super) fn check_dice_owner(&mut self, owner: Option<Role>, span: Span) {
        match (owner, self.scope.sight) {
            (None, _) | (_, Visibility::TwoFighters) | (Some(Role::Attacker), Visibility::User) => {}
            (_, Visibility::User) => self.fault(span, NO_TARGET),
            _ => self.fault(
                span,
                "only in a rule, such as “Attack:”, and its “After” can dice be the attacker's or the defender's.",
            ),
        }
    }

    pub(super) fn within_limit(&mut self, expr: &Expr, limit: i64, message: &str) {
        if expr.as_number().is_some_and(|number| number.floor() > limit) {
            self.fault(expr.span, message);
        }
    }
}
