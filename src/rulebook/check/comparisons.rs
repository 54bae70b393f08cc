//! Checks comparisons, in which a bare name may be a word, and `is in`.

use super::Checker;
use super::names::Meaning;
use super::words::{CheckedFormula, Sort, Wanted, WordPlace};
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op, Whose};
use crate::rulebook::label::Label;
use crate::rulebook::operators::{Binary, Comparison, Unary};
use crate::rulebook::program::FieldKind;
use crate::rulebook::syntax::{Expr, Form, Name, Path};

impl Checker<'_> {
    pub(super) fn comparison(&mut self, sign: Comparison, expr: &Expr) -> Formula {
        let left = &expr.parts[0];
        let right = &expr.parts[1];
        let is_equality = matches!(sign, Comparison::Is | Comparison::IsNot);
        if let Some(set) = self.after_in(left, right).filter(|_| is_equality) {
            let test = self.is_in(left, &set);
            return if sign == Comparison::Is {
                test
            } else {
                Formula::new(Op::Unary(Unary::Not), vec![test], FormulaTraits::empty())
            };
        }
        let is_reversed = self.starts_on_the_right(left, right);
        let (subject, other) = if is_reversed { (right, left) } else { (left, right) };
        let first = self.value(subject, Wanted::Anything);
        let faults = self.faults.len();
        let second = self.compared_with(&first.sort, subject, other, is_equality);
        if matches!(first.sort, Sort::Word(_)) && !is_equality && self.faults.len() == faults {
            self.fault(
                expr.span,
                "options are not larger or smaller than one another. Compare them with “is” or “is not”.",
            );
        }
        let parts = if is_reversed { vec![second.formula, first.formula] } else { vec![first.formula, second.formula] };
        Formula::new(Op::Chain([Binary::Compare(sign)].into()), parts, FormulaTraits::empty())
    }

    /// Whether the left side is a bare name that only the right side can give a meaning.
    fn starts_on_the_right(&self, left: &Expr, right: &Expr) -> bool {
        let takes = |subject: &Expr, other: &Expr| match (self.sort_named(subject), self.word_spelt(other)) {
            (Some(Sort::Word(words)), Some(word)) => words.has(word),
            _ => false,
        };
        if left.as_a_bare_name().is_none() || takes(left, right) {
            return false;
        }
        if right.as_a_bare_name().is_none() {
            return true;
        }
        takes(right, left) || (self.sort_named(left).is_none() && self.sort_named(right).is_some())
    }

    /// Checks `other`, given what `subject` has been found to give.
    fn compared_with(&mut self, sort: &Sort, subject: &Expr, other: &Expr, is_equality: bool) -> CheckedFormula {
        match sort {
            Sort::Number => self.value(other, Wanted::Number),
            Sort::Word(words) => {
                let field = self.with_options(subject).map(|(field, ..)| field);
                if let (Some(one), Some((other, ..))) = (field, self.with_options(other)) {
                    self.note_compared([one, other]);
                }
                if field.is_none() || (other.as_a_bare_name().is_none() && self.with_options(other).is_none()) {
                    self.note_words_travel();
                }
                let owner = subject.unbracketed().span.of(self.text).to_owned();
                self.value(other, Wanted::Word(&WordPlace { words: words.clone(), owner, noun: "option", field }))
            }
            // It may be an option of the field whose line is faulty.
            Sort::Open(values)
                if values.is_empty() && other.as_a_bare_name().is_some() && self.sort_named(other).is_none() =>
            {
                CheckedFormula::stand_in()
            }
            Sort::Open(values) => {
                let value = match self.word_unless_named(other, false).filter(|_| is_equality) {
                    Some(word) => self.word(word, other, None),
                    None => self
                        .value(other, if is_equality || values.is_empty() { Wanted::Anything } else { Wanted::Number }),
                };
                if !matches!(value.sort, Sort::Open(_)) {
                    self.settle_values(values, matches!(value.sort, Sort::Word(_)), subject.span);
                }
                value
            }
        }
    }

    /// The field with options that `expr` names, if it names one.
    pub(super) fn with_options(&self, expr: &Expr) -> Option<(usize, Whose, &[Label])> {
        let Form::Name(path) = &expr.unbracketed().form else { return None };
        let Meaning::Field(field, who) = self.meaning(path)? else { return None };
        let FieldKind::Options(options) = &self.book.fields[field].kind else { return None };
        Some((field, who, options))
    }

    /// What follows `is in`, unless the `in` starts a name or a word of the rulebook's own, as in `is In cover`.
    fn after_in(&self, left: &Expr, right: &Expr) -> Option<Path> {
        let Form::Name(path) = &right.form else { return None };
        let first = path.owners.first().unwrap_or(&path.name);
        first.key.strip_prefix("in_")?;
        let rest = Name::new(first.span.after_first_word(self.text), self.text);
        let mut set = Path { span: Span { start: rest.span.start, ..path.span }, ..(**path).clone() };
        *set.owners.first_mut().unwrap_or(&mut set.name) = rest;
        let is_a_word = match (self.word_spelt(right), self.sort_named(left)) {
            (Some(word), Some(Sort::Word(words))) => words.has(word),
            (word, _) => word.is_some() && self.set_named(&set).is_none(),
        };
        let is_meant = self.set_named(&set).is_some()
            || self.book.fields.iter().any(|field| matches!(field.kind, FieldKind::SomeOf(_)));
        (is_meant && !is_a_word && self.meaning(path).is_none()).then_some(set)
    }

    /// The `some of` field that a path names, if it names one.
    pub(super) fn set_named(&self, path: &Path) -> Option<(usize, Whose)> {
        let Meaning::Field(field, who) = self.meaning(path)? else { return None };
        matches!(self.book.fields[field].kind, FieldKind::SomeOf(_)).then_some((field, who))
    }

    fn is_in(&mut self, member: &Expr, set: &Path) -> Formula {
        self.note_path(set);
        let owner = set.span.of(self.text).to_owned();
        let Some((field, who)) = self.set_named(set) else {
            if self.resolve(set) != Meaning::Faulty {
                let message =
                    format!("“is in” needs a field that holds “some of” a table's rows, and “{owner}” is not one.");
                self.faults.push(Fault::new(set.span, message));
            }
            return CheckedFormula::stand_in().formula;
        };
        let place = WordPlace { words: self.words_of(field), owner, noun: "option", field: None };
        Formula::new(
            Op::IsIn(field, who),
            vec![self.value(member, Wanted::Word(&place)).formula],
            FormulaTraits::empty(),
        )
    }
}
