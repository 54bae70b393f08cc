//! Checks the calls of helpers and the built-in ones.

use super::Checker;
use super::formulas::NO_TARGET;
use super::names::{Meaning, Owner, Visibility};
use super::spreadsheet::{FUNCTIONS, STRANGERS};
use super::words::stand_in;
use super::words::{CheckedFormula, Sort, Wanted, WordSet};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::handful::{DiceQuestion, DiceTerm};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};
use crate::rulebook::program::{BookChoice, Holder};
use crate::rulebook::syntax::{Expr, Form, Path};

/// No helper can have one of these names.
pub(super) const CALLS: [&str; 13] =
    ["min", "max", "abs", "floor", "ceil", "round", "mod", "pick", "repeat", "count", "highest", "roll", "choice"];

/// What a helper takes and gives.
#[derive(Clone, Default)]
pub(super) struct Signature {
    /// Whether each value is a word, unless either will do.
    pub are_words: Vec<Option<bool>>,
    pub gives: Sort,
}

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
    pub(super) fn call(&mut self, path: &Path, expr: &Expr, wanted: Wanted) -> CheckedFormula {
        if let Some(table) = self.table_called(path) {
            return self.lookup(table, expr);
        }
        if let Some(of_allies) = self.crowd_called(path) {
            return CheckedFormula::number(self.crowd(of_allies, path, expr));
        }
        let Some((call, owner)) = self.built_in_call(path) else { return self.helper_call(path, expr) };
        let (least, most, example) = signature(call);
        match call {
            _ if !(least..=most).contains(&expr.parts.len()) => {
                self.wrong_values(expr.span, call, (least, most), example)
            }
            "pick" => self.pick(&expr.parts, wanted),
            "ifs" => self.cases(expr, wanted),
            _ => CheckedFormula::number(self.call_on_numbers(call, owner, path, expr)),
        }
    }

    fn call_on_numbers(&mut self, call: &str, owner: Option<Role>, path: &Path, expr: &Expr) -> Formula {
        let values = &expr.parts[..];
        let op = match call {
            "min" => Op::Chain(vec![Binary::Min; values.len() - 1].into()),
            "max" => Op::Chain(vec![Binary::Max; values.len() - 1].into()),
            "mod" => Op::Chain([Binary::Mod].into()),
            "abs" => Op::Unary(Unary::Abs),
            "floor" => Op::Unary(Unary::Floor),
            "ceil" => Op::Unary(Unary::Ceil),
            "round" if values.len() == 1 => Op::Unary(Unary::Round),

            "repeat" => return self.repeat(values),
            "count" => return self.ask_of_dice(DiceQuestion::Count, values),
            "highest" => return self.ask_of_dice(DiceQuestion::Highest, values),
            "roll" | "randbetween" => return self.roll(owner, expr, call == "randbetween"),
            "choice" => return self.choice(owner, path.span, &values[0]),
            _ => return self.function(call, expr),
        };
        Formula::new(op, self.formulas(values), FormulaTraits::empty())
    }

    pub(super) fn built_in_call(&self, path: &Path) -> Option<(&'static str, Option<Role>)> {
        let function = FUNCTIONS.into_iter().find(|function| *function == path.name.key);
        let function = function.filter(|function| {
            path.owners.is_empty() && !self.has_helper(function) && self.table_called(path).is_none()
        });
        built_in(path).or(function.map(|function| (function, None)))
    }

    fn wrong_values(&mut self, span: Span, call: &str, (least, most): (usize, usize), example: &str) -> CheckedFormula {
        let count = match (least, most) {
            (1, 1) => "1 value".to_owned(),
            (1, usize::MAX) => "at least 1 value".to_owned(),
            (_, usize::MAX) => format!("at least {least} values"),
            _ if least == most => format!("{least} values"),
            _ => format!("{least} or {most} values"),
        };
        self.refused(Fault::new(span, format!("“{call}” takes {count}, as in “{call}({example})”.")))
    }

    fn helper_call(&mut self, path: &Path, expr: &Expr) -> CheckedFormula {
        let helper = match self.meaning(path) {
            Some(Meaning::Helper(helper)) => helper,
            Some(Meaning::Faulty) => return CheckedFormula::stand_in(),
            meaning => return self.refused(self.not_a_helper(path, meaning.is_some(), expr.parts.len())),
        };
        let called = &self.book.helpers[helper];
        if expr.parts.len() != called.values.len() {
            let label = called.label.clone();
            let example = called.values.join(", ");
            let wanted = called.values.len();
            return self.wrong_values(expr.span, &label, (wanted, wanted), &example);
        }
        let Signature { are_words, gives } = self.signatures[helper].clone();
        let values: Vec<CheckedFormula> = expr
            .parts
            .iter()
            .zip(are_words)
            .map(|(part, is_a_word)| self.value_for_a_helper(part, is_a_word))
            .collect();
        let sort = match gives {
            Sort::Open(passed_on) => self.sort_shared_by(passed_on.iter().map(|value| &values[*value].sort), expr.span),
            sort => sort,
        };
        let mut formula = self.call_of(helper, values.into_iter().map(|value| value.formula).collect());
        formula.traits |= sort.traits();
        CheckedFormula { formula, sort }
    }

    fn value_for_a_helper(&mut self, expr: &Expr, is_a_word: Option<bool>) -> CheckedFormula {
        if is_a_word == Some(false) {
            return self.value(expr, Wanted::Number);
        }
        let is_a_word = is_a_word.is_some();
        let value = match self.word_unless_named(expr, true).filter(|_| is_a_word) {
            Some(word) => self.word(word, expr, None),
            None => self.value(expr, Wanted::Anything),
        };
        match &value.sort {
            Sort::Number if is_a_word => {
                self.fault(expr.span, "the helper uses this value as a word, and it is a number.")
            }
            Sort::Open(values) if is_a_word => self.settle_values(values, true, expr.span),
            Sort::Word(_) => self.note_words_travel(),
            _ => {}
        }
        value
    }

    /// What a helper gives that passes on one of some values.
    fn sort_shared_by<'s>(&mut self, sorts: impl Iterator<Item = &'s Sort>, span: Span) -> Sort {
        let mut words = None::<WordSet>;
        let mut open = Vec::new();
        let mut has_numbers = false;
        for sort in sorts {
            match sort {
                Sort::Number => has_numbers = true,
                Sort::Word(more) => words.get_or_insert_default().add(more),
                Sort::Open(more) => open.extend(more),
            }
        }
        if words.is_some() && has_numbers {
            self.fault(span, "this helper gives one of these values, so they must be all numbers or all words.");
        }
        self.settled(words, has_numbers, open, span)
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
            // Built-in calls have short names, so one that is two letters away is probably not what was meant.
            _ => CALLS.into_iter().chain(FUNCTIONS).find(|call| strsim::osa_distance(key, call) == 1),
        };
        let tables: Vec<&str> =
            self.book.tables.iter().map(|table| table.label.text.as_str()).chain(["allies", "enemies"]).collect();
        if self.table_keyed(key).is_some() {
            return Fault::new(path.span, "a table's cells have no names in them, and read no table.");
        }
        if let Some(table) = self.nearest(written, &tables).filter(|_| meant.is_none()) {
            return fault("").suggest(Some(table));
        }
        match meant.filter(|call| (signature(call).0..=signature(call).1).contains(&values)) {
            Some(meant) => fault("").suggest(Some(meant)),
            None => self.unknown(path),
        }
    }

    fn pick(&mut self, values: &[Expr], wanted: Wanted) -> CheckedFormula {
        let first = match self.with_options(&values[0]) {
            Some((field, who, _)) => Formula::leaf(Op::Field(field, who), FormulaTraits::empty()),
            None => self.formula(&values[0]),
        };
        self.branching(Op::Pick, first, &values[1..], wanted)
    }

    fn repeat(&mut self, values: &[Expr]) -> Formula {
        self.within_limit(&values[0], limits::DICE, "“repeat” goes to 1,000 times at most.");
        let outer = std::mem::replace(&mut self.scope.in_repeat, true);
        let parts = self.formulas(values);
        self.scope.in_repeat = outer;
        Formula::new(Op::Repeat, parts, FormulaTraits::empty())
    }

    /// A spreadsheet's lowest face is rounded up.
    fn roll(&mut self, owner: Option<Role>, expr: &Expr, rounds_up: bool) -> Formula {
        self.check_dice_owner(owner, expr.span);
        let mut parts = self.formulas(&expr.parts);
        if rounds_up && !expr.parts[0].as_number().is_some_and(Number::is_whole) {
            let low = parts.remove(0);
            parts.insert(0, Formula::new(Op::Unary(Unary::Ceil), vec![low], FormulaTraits::empty()));
        }
        parts.insert(0, Formula::number(Number::ONE));
        parts.push(Formula::number(Number::ZERO));
        Formula::new(
            Op::Dice(DiceTerm { owner, is_range: true, ..DiceTerm::default() }, DiceQuestion::Sum),
            parts,
            FormulaTraits::empty(),
        )
    }

    fn ask_of_dice(&mut self, asked: DiceQuestion, values: &[Expr]) -> Formula {
        let faults = self.faults.len();
        let mut dice = self.formula(&values[0]);
        let is_stand_in = matches!((&values[0].unbracketed().form, &dice.op), (Form::Name(_), Op::Number(_)));
        let is_faulty = is_stand_in || self.faults.len() > faults;
        let mut numbers = self.formulas(&values[1..]);
        match dice.op {
            Op::Dice(term, DiceQuestion::Sum) => {
                dice.parts.append(&mut numbers);
                Formula::new(Op::Dice(term, asked), dice.parts, FormulaTraits::empty())
            }
            Op::Line(line) if self.is_only_dice(line) => {
                Formula::new(Op::DiceOf(line, asked), numbers, FormulaTraits::BY_LUCK)
            }
            _ if is_faulty => stand_in(),
            _ => {
                let message = "this must be dice, such as “5d10”, or the name of a line that is nothing but dice.";
                self.refuse(Fault::new(values[0].span, message))
            }
        }
    }

    pub(super) fn is_only_dice(&self, line: usize) -> bool {
        matches!(self.formula_of(line), Some(Formula { op: Op::Dice(_, DiceQuestion::Sum), .. }))
    }

    fn choice(&mut self, owner: Option<Role>, span: Span, test: &Expr) -> Formula {
        let is_afresh = self.scope.in_helper || self.scope.in_repeat || self.scope.in_crowd;
        let may_ask = matches!(self.scope.sight, Visibility::User | Visibility::TwoFighters) && !is_afresh;
        let Some(name) = self.scope.defining.clone().filter(|_| may_ask) else {
            let message = "a choice stands in a named line of a rule or its “After”, whose name is the question, and not \
                           in “repeat” or a helper.";
            return self.refuse(Fault::new(span, message));
        };
        let Some(owner) = owner else {
            let message = "whose choice? Write “attacker's choice” or “defender's choice”.";
            return self.refuse(Fault::new(span, message).mend("attacker's choice"));
        };
        if owner == Role::Defender && self.scope.sight == Visibility::User {
            return self.refuse(Fault::new(span, NO_TARGET));
        }
        if self.scope.choice.is_some() {
            return self.refuse(Fault::new(span, "a line has one choice at most. Give this one a line of its own."));
        }
        if let Some(base) = self.base.filter(|base| base.taken.contains(&(Holder::Orders, name.key.clone()))) {
            self.fault(name.span, format!("{} already has a standing order of this name. Pick another.", base.name));
        }
        // Lines of one name in several rules ask one question, and share its standing order.
        let choice = self.book.choices.iter().position(|choice| choice.label.key == name.key).unwrap_or_else(|| {
            let label = self.label_of(&name);
            self.book.choices.push(BookChoice { owner, label, note: String::new() });
            self.book.choices.len() - 1
        });
        if self.book.choices[choice].owner != owner {
            self.fault(
                name.span,
                "another rule asks the other fighter a question of this name. Give this one another name.",
            );
        }
        self.scope.choice = Some(choice);
        let answer = self.formula(test);
        self.require_no_dice(
            &answer,
            test.span,
            "the test in a choice has no dice. Roll them in a line above, and use its name.",
        );
        Formula::new(Op::Choice(choice), vec![answer], FormulaTraits::CHOICE)
    }
}

/// The built-in call that `path` names, with the owner that `roll` and `choice` may have.
pub(super) fn built_in(path: &Path) -> Option<(&'static str, Option<Role>)> {
    let written = Owner::of(path)?;
    let (owner, key) = written.peel(&path.name.key).unwrap_or((written, &path.name.key));
    let call = CALLS.into_iter().find(|call| *call == key)?;
    (!owner.weapon && (owner.role.is_none() || matches!(call, "roll" | "choice"))).then_some((call, owner.role))
}
