//! The formulas that a sheet or the move list can hold: dice, and a move's `When`.

use std::borrow::Cow;
use std::sync::Arc;

use super::mentions::Notes;
use super::names::{Scope, Visibility};
use super::{Book, Checker, within_length};
use crate::rulebook::fault::{Fault, LineStarts};
use crate::rulebook::formula::{Dice, DicelessQuery, FormulaTraits};
use crate::rulebook::program::{Holder, Rulebook};
use crate::rulebook::syntax::{Expr, lone_formula};
use crate::rulebook::wording::Referent;
use crate::schema::sort_by_key;

impl Rulebook {
    /// Reads what someone typed into one of its dice fields.
    pub(crate) fn read_dice(&self, field: usize, text: &str) -> Result<Dice, Fault> {
        self.read_alone(text, |checker, expr| checker.dice_field(field, expr))
    }

    /// Reads a move's standing order.
    pub(crate) fn read_when(&self, text: &str) -> Result<DicelessQuery, Fault> {
        self.read_alone(text, |checker, expr| DicelessQuery { line: 0, ..checker.when(expr) })
    }

    pub(in crate::rulebook) fn referents_in(&self, text: &str, is_a_when: bool) -> Option<Vec<Referent>> {
        let line_starts = LineStarts::of(text);
        let expr = lone_formula(text).ok()?;
        let mut checker = Checker { notes: Some(Notes::default()), ..Checker::against(self, text, &line_starts) };
        checker.scope = Scope::new(if is_a_when { Visibility::TwoFighters } else { Visibility::Owner });
        checker.formula(&expr);
        checker.note_formula(expr.span);
        let mut referents = checker.notes?.referents;
        sort_by_key(&mut referents, |referent| referent.span.start);
        Some(referents)
    }

    fn read_alone<T>(&self, text: &str, read: impl FnOnce(&mut Checker, &Expr) -> T) -> Result<T, Fault> {
        within_length(text)?;
        let line_starts = LineStarts::of(text);
        let expr = lone_formula(text)?;
        let mut checker = Checker::against(self, text, &line_starts);
        let read = read(&mut checker, &expr);
        checker.first_fault().map_or(Ok(read), Err)
    }
}

impl Dice {
    /// Reads dice that have no rulebook, and so no names.
    pub(crate) fn read(text: &str) -> Result<Dice, Fault> {
        Rulebook::default().read_alone(text, |checker, expr| checker.dice_in_sight(Visibility::Nothing, expr))
    }
}

impl<'a> Checker<'a> {
    fn against(book: &'a Rulebook, text: &'a str, line_starts: &'a LineStarts) -> Self {
        Checker { book: Book(Cow::Borrowed(book)), ..Checker::new(text, line_starts) }
    }

    pub(super) fn dice_field(&mut self, field: usize, expr: &Expr) -> Dice {
        let is_nobodys = self.book.fields[field].holder == Holder::Switches;
        let dice = self.dice_in_sight(if is_nobodys { Visibility::Tables } else { Visibility::Owner }, expr);
        if self.book.fields[field].is_steady && dice.formula().has(FormulaTraits::ROLLS) {
            let label = &self.book.fields[field].label.text;
            self.fault(
                expr.span,
                format!("the rules read “{label}” where nothing is rolled, as in “Allowed”, so it has no dice."),
            );
        }
        dice
    }

    fn dice_in_sight(&mut self, sight: Visibility, expr: &Expr) -> Dice {
        self.scope = Scope::new(sight);
        let formula = self.whole_formula(expr);
        Dice(Arc::new((expr.span.of(self.text).to_owned(), formula)))
    }

    pub(super) fn when(&mut self, expr: &Expr) -> DicelessQuery {
        self.scope = Scope::new(Visibility::TwoFighters);
        let formula = self.whole_formula(expr);
        self.require_a_test("When", &formula, expr.span);
        self.require_no_dice(&formula, expr.span, "“When” is asked before a move is made, so it has no dice.");
        DicelessQuery { name: "When".to_owned(), line: self.line_starts.line(expr.span), formula }
    }
}
