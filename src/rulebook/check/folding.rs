//! The mend for `Damage += d6`. A line is worked out once, so what is added to it belongs in its formula.

use super::Checker;
use crate::rulebook::fault::{Mend, Span, rewritten};
use crate::rulebook::syntax::{Assignment, Expr, Form, Name, ParsedStatement, Sign, key_of};

impl Checker<'_> {
    /// `statement` is this one change, made if `condition` holds.
    pub(super) fn folded(
        &self,
        condition: Option<&Expr>,
        change: &Assignment,
        statement: &ParsedStatement,
    ) -> Option<Mend> {
        let name = &change.target.name;
        if change.sign == Sign::Set || !change.target.owners.is_empty() || self.state_keyed(&name.key).is_some() {
            return None;
        }
        let sign = if change.sign == Sign::Add { '+' } else { '-' };
        let amount = match (condition, change.sign) {
            (Some(test), _) => {
                format!("(if {} then {} else 0)", test.span.of(self.text), change.formula.span.of(self.text))
            }
            (None, Sign::Add) => change.formula.as_a_term(self.text),
            (None, _) => change.formula.as_a_factor(self.text),
        };
        let written = name.span.of(self.text);
        let above: Vec<&ParsedStatement> = self
            .statements
            .iter()
            .filter(|other| other.heading == statement.heading)
            .take_while(|other| other.span.start < statement.span.start)
            .collect();
        let Some(place) = above.iter().rposition(|other| self.defined(other).is_some_and(|own| own.key == name.key))
        else {
            let is_a_number = !self.base?.steps[self.step_named(name)?].is_test;
            let is_below = self.definition(&name.key, true).is_some();
            let line = format!("{written} = book {sign} {amount}");
            return (is_a_number && !is_below).then(|| Mend::sure(statement.span, &line));
        };
        let earlier = above[place];
        let between = &above[place + 1..];
        let formula = &earlier.lone_assignment()?.formula;
        if self.own_line(name).is_some_and(|own| own != "damage" && own != "initiative") {
            return None;
        }
        if between.is_empty() && self.places_of(name, statement).count() == 1 {
            let note = formula.span.until(statement.span).of(self.text).trim_end();
            let line = format!("{} {sign} {amount}{note}", formula.as_a_term(self.text));
            return Some(Mend::sure(formula.span.to(statement.span), &line));
        }
        // The lines between read the earlier value, so that needs a name of its own.
        let before = format!("{written} before");
        let is_bound =
            |part: &Expr| matches!(part.form, Form::Book) || part.span.of(self.text).to_lowercase().contains("choice");
        if formula.any(&is_bound) || self.is_a_name(&key_of(&before)) || self.places_of(name, statement).count() > 1 {
            return None;
        }
        let line = format!("{written} = {before} {sign} {amount}");
        let places = above[place..].iter().flat_map(|other| self.places_of(name, other));
        let changes = places.map(|span| (span, before.as_str())).chain([(statement.span, line.as_str())]);
        let mended = rewritten(&self.text[..statement.span.end], changes);
        Some(Mend {
            span: earlier.span.to(statement.span),
            text: mended[earlier.span.start..].to_owned(),
            is_sure: false,
        })
    }

    fn places_of(&self, name: &Name, statement: &ParsedStatement) -> impl Iterator<Item = Span> {
        let names =
            statement.names(self.text).into_iter().filter(|loose| loose.path.owners.is_empty() && !loose.is_called);
        names.filter(|loose| loose.path.name.key == name.key).map(|loose| loose.path.span)
    }
}
