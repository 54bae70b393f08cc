//! Each `Condition NAME:`, and the changes that give and take one.

use super::Checker;
use super::names::{Scope, Visibility};
use super::words::{Sort, Wanted, WordPlace, WordSet};
use crate::dice::Role;
use crate::rulebook::Lasts;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::limits;
use crate::rulebook::program::{BookCondition, Change, Duration, FieldKind, Holder, NONE, Shift};
use crate::rulebook::syntax::{Assignment, Body, Clause, Expr, ParsedChange, ParsedStatement, Phrase, Section, Sign};
use crate::schema::limits::STAT;

impl Checker<'_> {
    /// Their names come before everything that can mention them, and their lines after.
    pub(super) fn declare_conditions(&mut self) {
        for heading in self.headings.iter().filter(|heading| heading.section == Section::Condition) {
            let Some(name) = &heading.name else { continue };
            let label = self.label_of(name);
            if name.key == "none" {
                self.fault(name.span, "“None” means no condition. Pick another name.");
            } else if name.key.split('_').any(|word| word == "for") {
                self.fault(name.span, "“for” says how long a condition lasts, so it cannot be in a condition's name.");
            } else if self.book.conditions.len() == limits::CONDITIONS {
                self.fault(name.span, "a rulebook has 32 conditions at most.");
            }
            self.note_condition(name);
            let word = self.add_word(&label);
            self.book.conditions.push(BookCondition { label, word, ..BookCondition::default() });
        }
    }

    pub(super) fn condition_keyed(&self, key: &str) -> Option<usize> {
        self.book.conditions.iter().position(|condition| condition.label.key == key)
    }

    /// Reads a statement of a condition's, if it is its `Lasts` or its `Outlasts`.
    pub(super) fn reads_as_a_term(&mut self, statement: &ParsedStatement) -> bool {
        let Some((condition, name)) = self.scope.condition.zip(self.defined(statement)) else { return false };
        match (name.key.as_str(), &statement.body, statement.lone_assignment()) {
            (_, Body::Lasts(_, count, in_rounds), _) => {
                match count.as_number().filter(|count| count.is_whole()).map(|count| count.floor()) {
                    Some(count) if (1..=STAT.into()).contains(&count) => {
                        self.book.conditions[condition].lasts =
                            Some(Lasts { count: count as i32, in_rounds: *in_rounds });
                    }
                    _ => {
                        let message = "“Lasts” is a whole number from 1 to 9,999. For one that is rolled, write “gets … for d3 turns” where it is given.";
                        self.fault(count.span, message);
                    }
                }
            }
            ("lasts", _, Some(Assignment { formula, .. })) => {
                let fault = Fault::new(
                    formula.span,
                    "“Lasts” is a whole number of turns or rounds, as in “Lasts = 3 turns”. Without it, a condition stays.",
                );
                self.faults.push(match formula.as_number() {
                    Some(_) => fault.mend_at(Span::at(formula.span.end), " turns"),
                    None => fault,
                });
            }
            ("outlasts", _, Some(Assignment { formula, .. })) => match self.truth(formula) {
                Some(yes) => self.book.conditions[condition].outlasts = yes,
                None => self.fault(formula.span, "“Outlasts” is yes or no."),
            },
            _ => return false,
        }
        true
    }

    /// The sheet's field that a clause of a condition's moves, if it moves one.
    pub(super) fn field_moved_by(&self, clause: &Clause) -> Option<usize> {
        let Clause::Assignment(Assignment { target, .. }) = clause else { return None };
        let is_a_field = target.owners.is_empty() && self.state_keyed(&target.name.key).is_none();
        self.field_keyed(Holder::Sheet, &target.name.key).filter(|_| is_a_field && self.scope.condition.is_some())
    }

    pub(super) fn shift(
        &mut self,
        field: usize,
        Assignment { target, sign, formula }: &Assignment,
        test: Option<&Expr>,
    ) {
        let moved = &self.book.fields[field];
        let written = target.span.of(self.text);
        let refusal = match moved.kind {
            _ if self.faulty.contains(&field) => return,
            _ if moved.is_maximum => Some("is a maximum, and a condition moves none."),
            FieldKind::Tick(_) | FieldKind::Options(_) | FieldKind::SomeOf(_) | FieldKind::Dice(_) => {
                Some("is not a plain number, so a condition cannot move it.")
            }
            _ if *sign == Sign::Set => Some("is a number on the sheet, which a condition moves with “+=” or “-=”."),
            _ if test.is_some() => Some("is moved for as long as the condition holds, so no “if” comes before it."),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return self.fault(target.span, format!("“{written}” {refusal}"));
        }
        let outer = std::mem::replace(&mut self.scope, Scope::new(Visibility::Sheet));
        let amount = self.whole_formula(formula);
        self.scope = outer;
        if amount.has(FormulaTraits::ROLLS) {
            self.fault(
                formula.span,
                format!(
                    "“{written}” is moved by the same amount for as long as the condition holds, so that has no dice."
                ),
            );
        }
        let shift = Shift { field, sign: *sign, formula: amount, line: self.line_starts.line(target.span) };
        if let Some(condition) = self.scope.condition {
            self.book.conditions[condition].shifts.push(shift);
        }
    }

    pub(super) fn phrase(&mut self, phrase: &Phrase) -> Option<Change> {
        match &phrase.deed {
            ParsedChange::Gets(condition, lasts) => {
                let owner = self.bearer(phrase);
                let condition = self.condition(condition);
                let lasts = lasts
                    .as_ref()
                    .map(|(count, in_rounds)| Duration { count: self.whole_formula(count), in_rounds: *in_rounds });
                Some(Change::Gets { owner: owner?, condition, lasts })
            }
            ParsedChange::Loses(condition) => {
                let owner = self.bearer(phrase);
                let condition = self.condition(condition);
                Some(Change::Loses { owner: owner?, condition })
            }
            ParsedChange::StrikesBack => {
                self.reply(phrase, Role::Defender, "target strikes back").then_some(Change::StrikesBack)
            }
            ParsedChange::StrikesAgain => {
                self.reply(phrase, Role::Attacker, "user strikes again").then_some(Change::StrikesAgain)
            }
        }
    }

    /// Who gets or loses a condition. `None` after a fault.
    fn bearer(&mut self, Phrase { span, verb, owner, .. }: &Phrase) -> Option<Role> {
        let head = span.to(*verb);
        let word = verb.of(self.text);
        let fault = match (self.scope.sight, owner) {
            (Visibility::OneFighter, None) | (Visibility::User, Some(Role::Attacker)) => return Some(Role::Attacker),
            (Visibility::TwoFighters, Some(owner)) => return Some(*owner),
            (Visibility::OneFighter, Some(_)) => {
                Fault::new(head, format!("there is only one fighter here. Write “{word}” alone.")).mend(word)
            }
            (Visibility::User, _) => Fault::new(head, format!("“Use:” has a user and no target. Write “user {word}”."))
                .mend(&format!("user {word}")),
            _ => Fault::new(head, format!("who? Write “target {word}” or “user {word}”."))
                .mend(&format!("target {word}")),
        };
        self.faults.push(fault);
        None
    }

    fn condition(&mut self, expr: &Expr) -> Formula {
        let words = WordSet::of(self.book.conditions.iter().map(|condition| condition.word)).with(NONE);
        let place = WordPlace { words, owner: String::new(), noun: "condition", field: None };
        let value = self.whole_value(expr, Wanted::Word(&place));
        if let Sort::Word(given) = &value.sort {
            self.given.add(given);
        }
        value.formula
    }

    fn reply(&mut self, phrase: &Phrase, owner: Role, wording: &str) -> bool {
        let fault = match self.scope.sight {
            Visibility::TwoFighters if phrase.owner == Some(owner) => return true,
            Visibility::TwoFighters => {
                Fault::new(phrase.span, "a reply is “target strikes back” or “user strikes again”.").mend(wording)
            }
            _ => Fault::new(phrase.span, "a reply is called for in a rule or its “After”, where there is a target."),
        };
        self.faults.push(fault);
        false
    }

    /// Reports each cell whose word can be given as a condition, is not one, and is a slip away from one. Any other word
    /// may be there for a line to test, and stops a move that gives it.
    pub(super) fn misspelt_conditions(&mut self) {
        if self.given.iter().next().is_none() {
            return;
        }
        let mut is_tested = WordSet::default();
        let of_helpers = self.book.helpers.iter().map(|helper| &helper.formula);
        for formula in self.book.statements.iter().flat_map(|statement| statement.action.formulas()).chain(of_helpers) {
            formula.visit(&mut |part| {
                if let Op::Word(word) = part.op {
                    is_tested.insert(word)
                }
            });
        }
        let names: Vec<&str> = self.book.conditions.iter().map(|condition| condition.label.text.as_str()).collect();
        let tables = self.headings.iter().filter(|heading| heading.section == Section::Table);
        let mut faults = Vec::new();
        for cell in tables.flat_map(|table| table.rows.iter().skip(1)).flat_map(|row| row.iter().skip(1)) {
            let label = self.label_at(*cell);
            let is_a_stranger = |word: usize| {
                word != NONE
                    && self.given.has(word)
                    && !is_tested.has(word)
                    && self.condition_keyed(&label.key).is_none()
            };
            if self.book.word(&label.key).is_some_and(is_a_stranger)
                && let Some(meant) = names.iter().find(|name| is_one_slip(&label.text, name))
            {
                faults.push(Fault::new(*cell, format!("there is no condition “{}”.", label.text)).suggest(Some(meant)));
            }
        }
        self.faults.append(&mut faults);
    }
}

fn is_one_slip(written: &str, name: &str) -> bool {
    name.len() > 4
        && written.len().abs_diff(name.len()) <= 2
        && strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase()) == 1
}
