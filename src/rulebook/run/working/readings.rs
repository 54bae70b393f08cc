//! Words what a formula read of a table, of a crowd, or of a field that something has moved.

use super::Trace;
use super::words::{Precedence, StatementWords};
use crate::dice::Role;
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::number::Number;
use crate::rulebook::operators::Binary;

impl<'a> StatementWords<'_, 'a> {
    /// "13 + modifier 1 + Enraged 7", if anything has moved a field.
    pub(super) fn moved(&self, field: usize, role: Role, value: Number, shift: Option<&Trace<'a>>) -> Option<String> {
        let mut terms = vec![("modifier".to_owned(), self.run.setting.modifier(field, role))];
        if let Some(&Trace::Shift { by, amount }) = shift {
            let conditions = self.run.book.conditions.iter().enumerate().filter(|(place, _)| by >> place & 1 == 1);
            let labels: Vec<&str> = conditions.map(|(_, condition)| condition.label.text.as_str()).collect();
            terms.push((labels.join(" and "), amount));
        }
        terms.retain(|(_, amount)| *amount != 0);
        let plain = Number::whole(value.floor() - terms.iter().map(|(_, amount)| i64::from(*amount)).sum::<i64>());
        let term = |(label, amount): &(String, i32)| {
            format!(" {} {label} {}", if *amount < 0 { "−" } else { "+" }, amount.abs())
        };
        (!terms.is_empty()).then(|| format!("{plain}{}", terms.iter().map(term).collect::<String>()))
    }

    /// "Chart(Fire, Ice)". A table with only one column to look in needs no heading.
    pub(super) fn look_up(&mut self, table: usize, keys: &[Trace<'a>]) -> String {
        let table = &self.run.book.tables[table];
        let keys = if table.columns.len() == 1 { &keys[..1] } else { keys };
        format!("{}({})", table.label.text, self.each(keys, ", ", &mut Self::key))
    }

    /// A word stands for itself, unless dice chose it.
    pub(super) fn key(&mut self, key: &Trace<'a>) -> String {
        if key.has(FormulaTraits::WORD) && !key.has_rolled() {
            self.shown(key)
        } else {
            self.number(key, Precedence::Sum)
        }
    }

    /// The sum of some cells, if any of them rolled.
    pub(super) fn cells(&mut self, cells: &[Trace<'a>]) -> Option<String> {
        match cells {
            _ if !cells.iter().any(Trace::has_rolled) => None,
            [only] => Some(self.number(only, Precedence::Signed)),
            _ => Some(format!(
                "({})",
                self.each(cells, " + ", &mut |words, cell| words.number(cell, Precedence::Product))
            )),
        }
    }

    /// What `allies` or `enemies` adds up, in brackets, unless it only counts them.
    pub(super) fn counted(&self, formula: &Formula) -> String {
        let plain = |formula: &Formula| match formula.op {
            Op::Number(number) => Some(number.to_string()),
            Op::Word(word) => Some(self.run.book.words[word].text.clone()),
            Op::IsIn(..) | Op::Total { .. } => None,
            ref op => self.name(op, Role::Attacker),
        };
        let words = match (&formula.op, formula.parts.as_slice()) {
            (Op::Number(Number::ONE), _) => return String::new(),
            (Op::Chain(signs), [left, right]) if let [Binary::Compare(sign)] = **signs => {
                let sign = ["is", "is not", "<", "≤", ">", "≥"][sign as usize];
                plain(left).zip(plain(right)).map(|(left, right)| format!("{left} {sign} {right}"))
            }
            _ => plain(formula),
        };
        format!("({})", words.as_deref().unwrap_or("…"))
    }
}
