//! A spreadsheet's functions, with a spreadsheet's meaning. A rulebook's own name beats any of them.

use super::Checker;
use super::words::truth;
use super::words::{CheckedFormula, Wanted};
use crate::rulebook::fault::Fault;
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};
use crate::rulebook::syntax::{Body, Expr, Form, Path};

pub(super) const FUNCTIONS: [&str; 12] =
    ["sum", "ifs", "true", "false", "int", "trunc", "sign", "rounddown", "roundup", "randbetween", "sqrt", "power"];

/// Other functions, each of which is a slip away from one of ours and means something else.
pub(super) const STRANGERS: [&str; 8] = ["mid", "sin", "mode", "mround", "counta", "maxa", "mina", "lower"];

impl Checker<'_> {
    /// `call` is one of `FUNCTIONS` or `round`, and has as many values as it takes.
    pub(super) fn function(&mut self, call: &str, expr: &Expr) -> Formula {
        let mut parts = self.formulas(&expr.parts);
        let mut to_places = |rounding| {
            parts.resize(2, Formula::number(Number::ZERO));
            Op::Chain([rounding].into())
        };
        let op = match call {
            "true" | "false" => return truth(call == "true"),

            "round" => to_places(Binary::Round),
            "roundup" => to_places(Binary::RoundUp),
            "rounddown" | "trunc" => to_places(Binary::RoundDown),
            "sum" => Op::Chain(vec![Binary::Add; parts.len() - 1].into()),
            "power" => Op::Chain([Binary::Power].into()),
            "int" => Op::Unary(Unary::Floor),
            "sign" => Op::Unary(Unary::Sign),
            _ => Op::Unary(Unary::Sqrt),
        };
        Formula::new(op, parts, FormulaTraits::empty())
    }

    pub(super) fn cases(&mut self, expr: &Expr, wanted: Wanted) -> CheckedFormula {
        if expr.parts.len() % 2 == 1 {
            let last = expr.parts[expr.parts.len() - 1].span;
            let message = "“ifs” takes a test before each result. For “otherwise”, the test is “yes”.";
            return self.refused(Fault::new(last, message).mend(&format!("yes, {}", last.of(self.text))));
        }
        if expr.parts.len() / 2 > limits::DEPTH {
            return self.refused(Fault::new(expr.span, "“ifs” takes 40 tests at most. Use “pick” for a long list."));
        }
        let tests: Vec<Formula> = expr.parts.iter().step_by(2).map(|test| self.formula(test)).collect();
        let (results, sort) = self.branches(&expr.parts.iter().skip(1).step_by(2).collect::<Vec<_>>(), wanted);
        // It has no value, so it is whatever kind the other results are.
        let mut rest =
            Formula::new(Op::Unary(Unary::NoCase), vec![truth(false)], FormulaTraits::TEST | FormulaTraits::PERCENT);
        for (test, result) in tests.into_iter().zip(results).rev() {
            rest = match test.op {
                Op::Number(always) if always.is_yes() => result,
                _ => Formula::new(Op::If, vec![test, result, rest], sort.traits()),
            };
        }
        CheckedFormula { formula: rest, sort }
    }

    /// Whether the rulebook has a helper of this name that the line being checked could mean.
    pub(super) fn has_helper(&self, key: &str) -> bool {
        self.definition(key, true)
            .is_some_and(|statement| matches!(statement.body, Body::Helper { .. } | Body::Faulty(_)))
    }

    /// The value of `TRUE` or `FALSE`, unless that is a name here.
    pub(super) fn truth_named(&self, path: &Path) -> Option<bool> {
        let key = path.name.key.as_str();
        let is_free = || path.owners.is_empty() && self.meaning(path).is_none() && !self.is_a_name(key);
        (matches!(key, "true" | "false") && is_free()).then(|| key == "true")
    }

    /// The value of a formula that is only yes or no.
    pub(super) fn truth(&self, expr: &Expr) -> Option<bool> {
        match &expr.form {
            Form::Truth(yes) => Some(*yes),
            Form::Name(path) => self.truth_named(path),
            Form::Call(path) if expr.parts.is_empty() => self.truth_named(path),
            _ => None,
        }
    }
}
