//! Checks a formula's values, dice and comparisons.

use super::Checker;
use super::names::{Meaning, Sight};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span, nearest};
use crate::rulebook::formula::{Formula, Op, Traits};
use crate::rulebook::handful::{Asked, Term};
use crate::rulebook::limits;
use crate::rulebook::operators::{Binary, Comparison};
use crate::rulebook::program::{FieldKind, Label};
use crate::rulebook::syntax::{Expr, Form, Path};

/// Stands in for a formula whose fault is reported. It will do wherever a value or a test is needed.
pub(super) fn stand_in() -> Formula {
    truth(false)
}

pub(super) fn truth(yes: bool) -> Formula {
    Formula::leaf(Op::Number(yes.into()), Traits::TEST)
}

impl Checker<'_> {
    pub(super) fn formula(&mut self, expr: &Expr) -> Formula {
        let formula = self.as_written(expr);
        self.doubt(expr, &formula);
        formula
    }

    fn as_written(&mut self, expr: &Expr) -> Formula {
        let op = match &expr.form {
            Form::Number(number) => return Formula::number(*number),
            Form::Truth(yes) => return truth(*yes),
            Form::Book => return self.by_the_book(expr.span),
            Form::Name(path) if let Some(yes) = self.truth_named(path) => return truth(yes),
            Form::Name(path) => return self.named(path),
            Form::Call(path) => return self.call(path, expr),
            Form::Dice(term) => return self.dice(*term, expr),
            Form::Brackets => return self.formula(&expr.parts[0]),
            Form::Chain(signs) => {
                if let [Binary::Compare(sign)] = signs[..]
                    && let Some(compared) = self.options_compared(sign, expr)
                {
                    return compared;
                }
                Op::Chain(signs.as_slice().into())
            }
            Form::If => Op::If,
            Form::And => Op::And,
            Form::Or => Op::Or,
            Form::Unary(sign) => Op::Unary(*sign),
        };
        Formula::new(op, self.formulas(&expr.parts), Traits::empty())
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
            let message = format!("“book” can be used only in the line for a step: {}.", steps.join(", "));
            return self.refuse(Fault::new(span, message));
        };
        let test = if base.steps[step].is_test { Traits::TEST } else { Traits::empty() };
        Formula::leaf(Op::Book, Traits::BOOK | Traits::BY_LUCK | test)
    }

    fn named(&mut self, path: &Path) -> Formula {
        let (plain, written) = (|op| Formula::leaf(op, Traits::empty()), path.span.of(self.text));
        match self.resolve(path) {
            Meaning::Value(value) => plain(Op::Value(value)),
            Meaning::State(state, role) => plain(Op::State(state, role.into())),
            Meaning::Line(line) => {
                let kept = Traits::TEST | Traits::PERCENT | Traits::BY_LUCK;
                Formula::leaf(Op::Line(line), self.book.lines[line].traits & kept)
            }
            Meaning::Helper(helper) => {
                let call = format!("{written}({})", self.book.helpers[helper].values.join(", "));
                self.refuse(Fault::new(path.span, format!("“{written}” is a helper. Write “{call}”.")).mend(&call))
            }
            Meaning::Field(field, role) => match &self.book.fields[field].kind {
                FieldKind::Tick(_) => Formula::leaf(Op::Field(field, role.into()), Traits::TEST),
                FieldKind::Dice(_) => Formula::leaf(Op::DiceField(field, role.into()), Traits::ROLLS | Traits::BY_LUCK),
                FieldKind::Options(options) => {
                    let compared = format!("{written} is {}", options[0].text);
                    let message = format!(
                        "“{written}” is one of some options, not a number. Compare it, as in “{compared}”, or use it \
                         first in “pick”."
                    );
                    self.refuse(Fault::new(path.span, message).mend(&compared))
                }
                _ => plain(Op::Field(field, role.into())),
            },
            Meaning::Faulty => stand_in(),
        }
    }

    fn dice(&mut self, term: Term, expr: &Expr) -> Formula {
        self.within_limit(&expr.parts[0], limits::DICE, "at most 1,000 dice can be rolled at once.");
        self.within_limit(&expr.parts[2], limits::FACES, "a die has 1,000,000 faces at most.");
        self.check_dice_owner(term.owner, expr.span);
        Formula::new(Op::Dice(term, Asked::Sum), self.formulas(&expr.parts), Traits::empty())
    }

    pub(super) fn check_dice_owner(&mut self, owner: Option<Role>, span: Span) {
        if owner.is_some() && self.scope.sight != Sight::TwoFighters {
            self.fault(span, "only in “Attack:” and “After:” can dice be the attacker's or the defender's.");
        }
    }

    pub(super) fn within_limit(&mut self, expr: &Expr, limit: i64, message: &str) {
        if expr.as_number().is_some_and(|number| number.floor() > limit) {
            self.fault(expr.span, message);
        }
    }

    /// The field with options that `expr` names, if it names one.
    pub(super) fn with_options(&self, expr: &Expr) -> Option<(usize, Role, &[Label])> {
        let Form::Name(path) = &expr.unbracketed().form else { return None };
        let Meaning::Field(field, role) = self.meaning(path)? else { return None };
        let FieldKind::Options(options) = &self.book.fields[field].kind else { return None };
        Some((field, role, options))
    }

    /// A comparison in which a field with options takes part.
    fn options_compared(&mut self, sign: Comparison, expr: &Expr) -> Option<Formula> {
        let [left, right] = [0, 1].map(|side| expr.parts[side].unbracketed());
        let is_faulty =
            |side: &Expr| matches!(&side.form, Form::Name(path) if self.meaning(path) == Some(Meaning::Faulty));
        if matches!((&left.form, &right.form), (Form::Name(_), Form::Name(_))) && (is_faulty(left) || is_faulty(right))
        {
            return Some(stand_in());
        }
        let (subject, other) = if self.with_options(left).is_some() { (left, right) } else { (right, left) };
        let (_, _, options) = self.with_options(subject)?;
        let sides = self.against_option(left, right).or_else(|| self.against_option(right, left));
        let Some(sides) = sides.or_else(|| self.against_field(left, right)) else {
            let labels: Vec<&str> = options.iter().map(|option| option.text.as_str()).collect();
            let (field, written) = (subject.span.of(self.text), other.span.of(self.text));
            let message = format!("“{field}” has no option “{written}”. Its options are {}.", labels.join(", "));
            let fault = Fault::new(other.span, message).suggest_for(written, nearest(written, &labels));
            return Some(self.refuse(fault));
        };
        match &sides {
            [Op::Renumbered(one, ..), Op::Renumbered(other, ..)] => self.note_compared([*one, *other]),
            [Op::Renumbered(field, ..), Op::Word(_)] => {
                let option = if self.against_option(left, right).is_some() { right } else { left };
                if let Form::Name(path) = &option.form {
                    self.note_option(*field, &path.name);
                }
            }
            _ => {}
        }
        if !matches!(sign, Comparison::Is | Comparison::IsNot) {
            self.fault(
                expr.span,
                "options are not larger or smaller than one another. Compare them with “is” or “is not”.",
            );
        }
        let parts = sides.into_iter().map(|op| Formula::leaf(op, Traits::empty())).collect();
        Some(Formula::new(Op::Chain([Binary::Compare(sign)].into()), parts, Traits::empty()))
    }

    fn against_option(&self, subject: &Expr, other: &Expr) -> Option<[Op; 2]> {
        let (field, role, options) = self.with_options(subject)?;
        let Form::Name(path) = &other.form else { return None };
        let place = options.iter().position(|option| option.key == path.name.key && path.owners.is_empty())?;
        Some([self.as_a_word(field, role), Op::Word(self.book.fields[field].words[place] as usize)])
    }

    fn against_field(&self, left: &Expr, right: &Expr) -> Option<[Op; 2]> {
        let ((field, role, _), (other, other_role, _)) = (self.with_options(left)?, self.with_options(right)?);
        Some([self.as_a_word(field, role), self.as_a_word(other, other_role)])
    }

    fn as_a_word(&self, field: usize, role: Role) -> Op {
        Op::Renumbered(field, role.into(), self.book.fields[field].words.clone())
    }
}
