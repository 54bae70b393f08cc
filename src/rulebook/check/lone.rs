//! A formula outside any rulebook, such as what a potion heals. It is a rulebook of one line.

use super::names::{Scope, Sight};
use super::{Checker, within_length};
use crate::dice::{Role, Source};
use crate::rulebook::fault::LineStarts;
use crate::rulebook::formula::Op;
use crate::rulebook::program::{Action, Field, FieldKind, Holder, Label, Line, Rulebook};
use crate::rulebook::syntax::{Section, key_of, lone_formula};
use crate::rulebook::{Alone, Fault, Run, Setting, State, Working};
use crate::schema::limits::POOL;

const LINE: &str = "Amount";

/// A formula over some named numbers.
pub(crate) struct Amount {
    book: Rulebook,
    /// The places of the names that it reads.
    reads: Vec<usize>,
}

impl Amount {
    /// Each of `names` is a label and a key, and can be written either way.
    pub(crate) fn read(text: &str, names: &[(&str, &str)]) -> Result<Amount, Fault> {
        within_length(text)?;
        let (line_starts, expr) = (LineStarts::of(text), lone_formula(text)?);
        let mut checker = Checker::new(text, &line_starts, &[]);
        for &(label, key) in names {
            checker.give(Holder::Sheet, label.replace('%', "").trim(), key);
        }
        // A run sets this one, and no formula here can see it.
        checker.give(Holder::Attack, "", "");
        checker.book.first_target = names.len();
        checker.scope = Scope { section: Some(Section::Order), ..Scope::new(Sight::OneFighter) };
        let formula = checker.whole_formula(&expr);
        let mut reads = Vec::new();
        formula.visit(&mut |part| {
            if let Op::Field(field, _) = part.op {
                reads.push(field);
            }
        });
        // The first two lines of any rulebook are `Hit` and `Damage`.
        checker.book.lines = vec![Line { label: LINE.to_owned(), ..Line::default() }; 3];
        checker.push(LINE.to_owned(), expr.span, Action::Line(2, formula));
        let book = Rulebook { order: 0..1, initiative: Some(2), ..checker.book };
        checker.faults.into_iter().chain(checker.misreadings).next().map_or(Ok(Amount { book, reads }), Err)
    }

    /// Its value, rounded down, or what stopped it: "divides by 0." `number` gives the value of the name at a place.
    pub(crate) fn work_out(
        &self,
        number: &dyn Fn(usize) -> i32,
        source: &mut dyn Source<Working>,
    ) -> Result<i64, String> {
        let mut setting = Setting::new(&self.book);
        for &place in &self.reads {
            setting.set(place, Role::Attacker, number(place));
        }
        match Run::new(&self.book, &setting, State::default(), true).initiative(&mut Alone(source)) {
            Ok(value) => Ok(value.floor()),
            Err(stop) => Err(stop.0.split_once(") ").map_or("", |(_, cause)| cause).to_owned()),
        }
    }
}

impl Checker<'_> {
    fn give(&mut self, holder: Holder, label: &str, key: &str) {
        self.spoken.push(key_of(label));
        self.book.fields.push(Field {
            holder,
            label: Label { text: label.to_owned(), key: key.to_owned() },
            hint: String::new(),
            line: 0,
            kind: FieldKind::Given,
            range: (-POOL, POOL),
            floor: -POOL,
            is_maximum: false,
            is_the_bases: false,
        });
    }
}
