//! Checks the calls of helpers and the built-in ones.

use super::Checker;
use super::formulas::stand_in;
use super::names::{Meaning, Owner, Sight};
use super::spreadsheet::{FUNCTIONS, STRANGERS};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, Op, Traits};
use crate::rulebook::handful::{Asked, Term};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};
use crate::rulebook::program::{Choice, Holder, Label};
use crate::rulebook::syntax::{Expr, Form, Path};

/// No helper can have one of these names.
pub(super) const CALLS: [&str; 13] =
    ["min", "max", "abs", "floor", "ceil", "round", "mod", "pick", "repeat", "count", "highest", "roll", "choice"];

/// What a built-in call takes: the least and the most values, and an example.
fn signature(call: &str) -> (usize, usize, &'static str) {
    match call {
        "min" | "max" | "sum" => (1, usize::MAX, "Roll, 3"),
        "mod" => (2, 2, "Roll, 10"),
        "power" => (2, 2, "Roll, 2"),
        "round" | "roundup" | "rounddown" | "trunc" => (1, 2, "Roll / 3, 1"),
        "ifs" => (2, usize::MAX, "Roll > 9, 2, yes, 1"),
        "true" | "false" => (0, 0, ""),
        "pick" => (2, usize::MAX, "d3, 10, 20, 50"),
        "repeat" => (2, 2, "3, d6 >= 4"),
        "count" => (3, 3, "5d10, 8, 10"),
        "highest" => (2, 2, "3d6, 1"),
        "roll" | "randbetween" => (2, 2, "0, 3"),
        "choice" => (1, 1, "Roll > 10"),
        _ => (1, 1, "Roll / 2"),
    }
}

impl Checker<'_> {
    pub(super) fn call(&mut self, path: &Path, expr: &Expr) -> Formula {
        let Some((call, owner)) = self.built_in_call(path) else { return self.helper_call(path, expr) };
        let ((least, most, example), values) = (signature(call), &expr.parts[..]);
        if !(least..=most).contains(&values.len()) {
            return self.wrong_values(expr.span, call, (least, most), example);
        }
        let op = match call {
            "min" => Op::Chain(vec![Binary::Min; values.len() - 1].into()),
            "max" => Op::Chain(vec![Binary::Max; values.len() - 1].into()),
            "mod" => Op::Chain([Binary::Mod].into()),
            "abs" => Op::Unary(Unary::Abs),
            "floor" => Op::Unary(Unary::Floor),
            "ceil" => Op::Unary(Unary::Ceil),
            "round" if values.len() == 1 => Op::Unary(Unary::Round),
            "pick" => return self.pick(values),
            "repeat" => return self.repeat(values),
            "count" => return self.ask_of_dice(Asked::Count, values),
            "highest" => return self.ask_of_dice(Asked::Highest, values),
            "roll" | "randbetween" => return self.roll(owner, expr, call == "randbetween"),
            "choice" => return self.choice(owner, path.span, &values[0]),
            _ => return self.function(call, expr),
        };
        Formula::new(op, self.formulas(values), Traits::empty())
    }

    pub(super) fn built_in_call(&self, path: &Path) -> Option<(&'static str, Option<Role>)> {
        let function = FUNCTIONS.into_iter().find(|function| *function == path.name.key);
        let function = function.filter(|function| path.owners.is_empty() && !self.has_helper(function));
        built_in(path).or(function.map(|function| (function, None)))
    }

    fn wrong_values(&mut self, span: Span, call: &str, (least, most): (usize, usize), example: &str) -> Formula {
        let count = match (least, most) {
            (1, 1) => "1 value".to_owned(),
            (1, usize::MAX) => "at least 1 value".to_owned(),
            (_, usize::MAX) => format!("at least {least} values"),
            _ if least == most => format!("{least} values"),
            _ => format!("{least} or {most} values"),
        };
        self.refuse(Fault::new(span, format!("“{call}” takes {count}, as in “{call}({example})”.")))
    }

    fn helper_call(&mut self, path: &Path, expr: &Expr) -> Formula {
        let helper = match self.meaning(path) {
            Some(Meaning::Helper(helper)) => helper,
            Some(Meaning::Faulty) => return stand_in(),
            meaning => return self.refuse(self.not_a_helper(path, meaning.is_some(), expr.parts.len())),
        };
        let (parts, called) = (self.formulas(&expr.parts), &self.book.helpers[helper]);
        if parts.len() != called.values.len() {
            let (label, example, wanted) = (called.label.clone(), called.values.join(", "), called.values.len());
            return self.wrong_values(expr.span, &label, (wanted, wanted), &example);
        }
        self.call_of(helper, parts)
    }

    pub(super) fn call_of(&self, helper: usize, values: Vec<Formula>) -> Formula {
        let called = &self.book.helpers[helper].formula;
        let mut call = Formula::new(Op::Helper(helper), values, called.traits);
        call.height = call.height.max(called.height.saturating_add(1));
        call
    }

    fn not_a_helper(&self, path: &Path, is_a_value: bool, values: usize) -> Fault {
        if is_a_value {
            let message = format!(
                "“{}” is not a helper, so no bracket can follow it. To multiply, write “*”.",
                path.span.of(self.text)
            );
            return Fault::new(path.span, message).mend_at(Span::at(path.span.end), " * ");
        }
        let written = path.name.span.of(self.text);
        let key = path.name.key.as_str();
        if !path.owners.is_empty() || self.is_a_name(key) {
            return self.unknown(path);
        }
        let fault = |advice: &str| Fault::new(path.name.span, format!("there is no “{written}”.{advice}"));
        let meant = match key {
            "rand" => return fault(" For a chance, roll a die, as in “d100 <= 30”."),
            "ceiling" if values == 1 => Some("ceil"),
            "choose" => Some("pick"),
            "random" if values == 2 => Some("roll"),
            "large" => Some("highest"),
            _ if STRANGERS.contains(&key) => return fault(""),
            // Two slips are enough to turn one function into another.
            _ => CALLS.into_iter().chain(FUNCTIONS).find(|call| strsim::osa_distance(key, call) == 1),
        };
        match meant.filter(|call| (signature(call).0..=signature(call).1).contains(&values)) {
            Some(meant) => fault("").suggest(Some(meant)),
            None => self.unknown(path),
        }
    }

    fn pick(&mut self, values: &[Expr]) -> Formula {
        let options = self.with_options(&values[0]).map(|(field, role, _)| Op::Field(field, role.into()));
        let first = options.map_or_else(|| self.formula(&values[0]), |op| Formula::leaf(op, Traits::empty()));
        let mut parts = self.formulas(&values[1..]);
        parts.insert(0, first);
        Formula::new(Op::Pick, parts, Traits::empty())
    }

    fn repeat(&mut self, values: &[Expr]) -> Formula {
        self.within_limit(&values[0], limits::DICE, "“repeat” goes to 1,000 times at most.");
        let outer = std::mem::replace(&mut self.scope.in_repeat, true);
        let parts = self.formulas(values);
        self.scope.in_repeat = outer;
        Formula::new(Op::Repeat, parts, Traits::empty())
    }

    /// A spreadsheet's lowest face is rounded up.
    fn roll(&mut self, owner: Option<Role>, expr: &Expr, rounds_up: bool) -> Formula {
        self.check_dice_owner(owner, expr.span);
        let mut parts = self.formulas(&expr.parts);
        if rounds_up && !expr.parts[0].as_number().is_some_and(Number::is_whole) {
            let low = parts.remove(0);
            parts.insert(0, Formula::new(Op::Unary(Unary::Ceil), vec![low], Traits::empty()));
        }
        parts.insert(0, Formula::number(Number::ONE));
        parts.push(Formula::number(Number::ZERO));
        Formula::new(Op::Dice(Term { owner, is_range: true, ..Term::default() }, Asked::Sum), parts, Traits::empty())
    }

    fn ask_of_dice(&mut self, asked: Asked, values: &[Expr]) -> Formula {
        let faults = self.faults.len();
        let mut dice = self.formula(&values[0]);
        let is_stand_in = matches!((&values[0].unbracketed().form, &dice.op), (Form::Name(_), Op::Number(_)));
        let is_faulty = is_stand_in || self.faults.len() > faults;
        let mut numbers = self.formulas(&values[1..]);
        match dice.op {
            Op::Dice(term, Asked::Sum) => {
                dice.parts.append(&mut numbers);
                Formula::new(Op::Dice(term, asked), dice.parts, Traits::empty())
            }
            Op::Line(line) if self.is_only_dice(line) => {
                Formula::new(Op::DiceOf(line, asked), numbers, Traits::BY_LUCK)
            }
            _ if is_faulty => stand_in(),
            _ => {
                let message = "this must be dice, such as “5d10”, or the name of a line that is nothing but dice.";
                self.refuse(Fault::new(values[0].span, message))
            }
        }
    }

    pub(super) fn is_only_dice(&self, line: usize) -> bool {
        matches!(self.formula_of(line), Some(Formula { op: Op::Dice(_, Asked::Sum), .. }))
    }

    fn choice(&mut self, owner: Option<Role>, span: Span, test: &Expr) -> Formula {
        let may_ask = self.scope.sight == Sight::TwoFighters && !self.scope.in_helper && !self.scope.in_repeat;
        let Some(name) = self.scope.defining.clone().filter(|_| may_ask) else {
            let message = "a choice stands in a named line of “Attack:” or “After:”, whose name is the question, and not \
                           in “repeat” or a helper.";
            return self.refuse(Fault::new(span, message));
        };
        let Some(owner) = owner else {
            let message = "whose choice? Write “attacker's choice” or “defender's choice”.";
            return self.refuse(Fault::new(span, message).mend("attacker's choice"));
        };
        if self.scope.choice.is_some() {
            return self.refuse(Fault::new(span, "a line has one choice at most. Give this one a line of its own."));
        }
        if let Some(base) = self.base.filter(|base| base.taken.contains(&(Holder::Orders, name.key.clone()))) {
            self.fault(name.span, format!("{} already has a standing order of this name. Pick another.", base.name));
        }
        let choice = self.book.choices.len();
        self.scope.choice = Some(choice);
        self.book.choices.push(Choice {
            owner,
            label: Label { text: self.label(&name), key: name.key },
            note: String::new(),
        });
        let answer = self.formula(test);
        if answer.has(Traits::ROLLS | Traits::BOOK) {
            self.fault(test.span, "the test in a choice has no dice. Roll them in a line above, and use its name.");
        }
        Formula::new(Op::Choice(choice), vec![answer], Traits::CHOICE)
    }
}

/// The built-in call that `path` names, with the owner that `roll` and `choice` may have.
pub(super) fn built_in(path: &Path) -> Option<(&'static str, Option<Role>)> {
    let written = Owner::of(path)?;
    let (owner, key) = written.peel(&path.name.key).unwrap_or((written, &path.name.key));
    let call = CALLS.into_iter().find(|call| *call == key)?;
    (!owner.weapon && (owner.role.is_none() || matches!(call, "roll" | "choice"))).then_some((call, owner.role))
}
