//! Checks a formula outside any rulebook, such as what a potion heals.

use super::names::{Scope, Visibility};
use super::{Checker, within_length};
use crate::rulebook::amount::{Amount, AmountName};
use crate::rulebook::fault::{Fault, LineStarts};
use crate::rulebook::label::Label;
use crate::rulebook::program::{Action, BookField, BookLine, DAMAGE, FieldKind, Holder, StateField};
use crate::rulebook::syntax::{Section, key_of, lone_formula};
use crate::schema::limits::POOL;

const LINE: &str = "Amount";

impl Amount {
    /// It can name one fighter's `numbers` and their `state`, which is in the order of their vitals.
    pub(crate) fn read(text: &str, numbers: Vec<AmountName>, state: Vec<AmountName>) -> Result<Amount, Fault> {
        within_length(text)?;
        let line_starts = LineStarts::of(text);
        let expr = lone_formula(text)?;
        let mut checker = Checker::new(text, &line_starts);
        for AmountName { label, key, .. } in numbers {
            checker.give(Holder::Sheet, label.replace('%', "").trim(), key);
        }
        // Every run sets `First target`, so it needs a field. With no name, no formula can read it.
        checker.book.first_target = checker.book.fields.len();
        checker.give(Holder::Attack, "", String::new());
        for AmountName { label, key, maximum } in state {
            // A formula names state by its label, as in a house rule, because its key may also be a stat's.
            checker
                .book
                .state
                .push(StateField { range: (0, POOL), ..StateField::new(Label { text: label, key }, maximum, true) });
        }
        checker.scope = Scope { section: Some(Section::Order), ..Scope::new(Visibility::OneFighter) };
        let line = DAMAGE + 1;
        checker.book.amount = Some(line);
        let formula = checker.whole_formula(&expr);
        checker.book.lines = vec![BookLine { label: LINE.to_owned(), ..BookLine::default() }; line + 1];
        checker.book.rules = vec![Default::default()];

        checker.push(LINE.to_owned(), expr.span, Action::Line(line, formula));
        checker.first_fault().map_or(Ok(Amount(checker.book.0.into_owned().into())), Err)
    }
}

impl Checker<'_> {
    fn give(&mut self, holder: Holder, label: &str, key: String) {
        self.book.label_keys.push(key_of(label));
        let plain = BookField::new(holder, Label { text: label.to_owned(), key }, FieldKind::Given);
        self.book.fields.push(BookField { range: (-POOL, POOL), floor: -POOL, ..plain });
    }
}
