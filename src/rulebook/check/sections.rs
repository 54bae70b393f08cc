//! The sections that run, in the order in which their statements are kept.

use super::Checker;
use super::names::{Meaning, Scope, Visibility};
use crate::rulebook::formula::FormulaTraits;
use crate::rulebook::label::Label;
use crate::rulebook::limits;
use crate::rulebook::program::{self, ATTACK, Action, Block, BookLine, Rule};
use crate::rulebook::syntax::{Heading, ParsedStatement, Section};

impl<'a> Checker<'a> {
    /// Their names come before everything that can mention them, and their lines after.
    pub(super) fn declare_rules(&mut self) {
        self.add_rule(Label::of("Attack"));
        for heading in self.headings.iter().filter(|heading| heading.section == Section::Attack) {
            let Some(name) = &heading.name else { continue };
            if self.book.rules.len() == limits::RULES + 1 {
                self.fault(name.span, "a rulebook has 20 rules at most, besides “Attack:”.");
            }
            self.note_rule(name);
            self.add_rule(self.label_of(name));
        }
        for name in self
            .headings
            .iter()
            .filter(|heading| heading.section == Section::After)
            .filter_map(|heading| heading.name.as_ref())
        {
            if self.book.rules.iter().any(|rule| rule.label.key == name.key) {
                self.note_word(name.span, None);
                continue;
            }
            let written = name.span.of(self.text);
            let labels: Vec<&str> = self.book.rules.iter().map(|rule| rule.label.text.as_str()).collect();
            let fault = crate::rulebook::Fault::new(
                name.span,
                format!("there is no “Rule {written}:” for this to come after."),
            );
            self.faults.push(fault.suggest_for(written, self.nearest(written, &labels)));
        }
    }

    fn add_rule(&mut self, label: Label) {
        self.add_word(&label);
        let outcome = |label: &str, traits| BookLine { label: label.to_owned(), traits, ..BookLine::default() };
        let hit = self.book.lines.len();
        self.book.lines.push(outcome("Hit", FormulaTraits::TEST | FormulaTraits::BY_LUCK));
        self.book.lines.push(outcome("Damage", FormulaTraits::BY_LUCK));
        self.book.rules.push(Rule { label, hit, damage: hit + 1, ..Rule::default() });
    }

    pub(super) fn sections_that_run(&mut self) {
        self.book.order = self.solo(Section::Order, None);
        self.book.round = self.solo(Section::Round, None);
        self.book.turn = self.solo(Section::Turn, None);
        self.book.turn_end = self.solo(Section::TurnEnd, None);
        self.book.dying = self.solo(Section::Dying, None);
        self.solo(Section::Defeat, None);
        for condition in 0..self.book.conditions.len() {
            self.book.conditions[condition].block = self.solo(Section::Condition, Some(condition));
        }
        self.scope = Scope::new(Visibility::User);
        self.book.using = self.block(Section::Use, None);
        let mut of_use = std::mem::take(&mut self.scope.above);
        of_use.retain(|(key, _)| key != "allowed");
        for rule in 0..self.book.rules.len() {
            self.rule(rule, of_use.clone());
        }
        self.misspelt_conditions();
        self.changes_with_no_owner();
        if self.base.is_some() {
            self.refuse_defeat_in_a_house_rule();
        }
    }

    fn solo(&mut self, section: Section, condition: Option<usize>) -> Block {
        self.scope = Scope { condition, ..Scope::new(Visibility::OneFighter) };
        let key = condition.map(|condition| self.book.conditions[condition].label.key.clone());
        self.block(section, key.as_deref())
    }

    fn rule(&mut self, rule: usize, above: Vec<(String, Meaning)>) {
        self.scope = Scope { rule: Some(rule), above, ..Scope::new(Visibility::TwoFighters) };
        let key = (rule != ATTACK).then(|| self.book.rules[rule].label.key.clone());
        let Block { statements, result } = self.block(Section::Attack, key.as_deref());
        self.book.statements.push(program::Statement {
            name: "Damage".to_owned(),
            line: 0,
            section: Section::After,
            action: Action::Land,
            traits: FormulaTraits::empty(),
            choice: None,
            forgets: Vec::new(),
        });
        let after = self.block(Section::After, key.as_deref()).statements;
        let rule = &mut self.book.rules[rule];
        (rule.statements, rule.allowed, rule.after) = (statements, result, after);
    }

    /// Checks the section of this kind that has this name, if the text has one.
    fn block(&mut self, section: Section, key: Option<&str>) -> Block {
        let is_sought = |heading: &Heading| heading.section == section && heading.key() == key;
        let heading = self.headings.iter().position(is_sought);
        self.scope.section = Some(section);
        self.scope.heading = heading;
        self.scope.first_statement = self.book.statements.len();
        self.scope.first_helper = self.book.helpers.len();
        self.scope.result = None;
        let statements: &'a [ParsedStatement] = self.statements;
        for statement in statements.iter().filter(|statement| Some(statement.heading) == heading) {
            self.statement(statement);
        }
        let has_allowed = self.scope.result.is_some() && !section.is_about_one_fighter();
        Block {
            statements: self.scope.first_statement + usize::from(has_allowed)..self.book.statements.len(),
            result: self.scope.result,
        }
    }

    fn refuse_defeat_in_a_house_rule(&mut self) {
        for heading in
            self.headings.iter().filter(|heading| matches!(heading.section, Section::Defeat | Section::Dying))
        {
            let message =
                format!("“{}:” is for a whole system. Under “Based on:”, the system says who is down.", heading.title);
            self.fault(heading.span, message);
        }
    }
}
