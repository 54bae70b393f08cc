//! Tells what each statement came to, with the working that led to it.

mod readings;
mod words;

use self::words::{Precedence, StatementWords};
use super::{Run, WorkedChange};
use crate::dice::{Role, Umpire};
use crate::rulebook::formula::{FormulaTraits, Op};
use crate::rulebook::happening::{Happening, Lasts};
use crate::rulebook::number::Number;
use crate::rulebook::program::Change;
use crate::rulebook::state::{HP, REPLY, State};
use crate::rulebook::syntax::Sign;
use crate::rulebook::trace::Trace;

/// One line of an attack's working.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Working {
    /// The fighter whom it changes. Their name goes before the result.
    pub owner: Option<Role>,
    /// "Hit", "Roll 14", "Mana 4 → 2" or "gets Poisoned".
    pub result: String,
    /// The result is something that its owner does, and not something that they have.
    pub is_a_clause: bool,
    pub working: String,
    /// The keys of the switches that it read.
    pub switches: Vec<String>,
    /// The line of the text that it comes of, from 1.
    pub line: usize,
    /// It rolled nothing and came to nothing, so a screen may leave it out.
    pub is_idle: bool,
}

impl<'a> Run<'a> {
    /// What made a test come out as it did.
    pub(in crate::rulebook) fn facts(&self, trace: &Trace<'a>) -> String {
        StatementWords::new(self, [trace]).facts(trace)
    }

    pub(in crate::rulebook) fn explain_line(&self, slot: usize, trace: &Trace<'a>, umpire: &mut dyn Umpire) {
        let line = &self.book.lines[slot];
        let value = self.progress.lines[slot];
        let worked = trace.value();
        let mut words = StatementWords::new(self, [trace]);
        let (result, mut working) = match (line.traits.contains(FormulaTraits::TEST), value.is_yes()) {
            (true, true) => (line.label.clone(), words.facts(trace)),
            (true, false) if slot == self.rule().hit => ("Miss".to_owned(), words.facts(trace)),
            (true, false) => (format!("{}? No", line.label), words.facts(trace)),
            (false, _) => {
                let figure = words.figure(value, line.traits, Role::Attacker);
                (format!("{} {figure}", line.label), words.number(trace, Precedence::Clause))
            }
        };
        if value != worked && !line.traits.contains(FormulaTraits::TEST) {
            let how = if value.floor() == worked.floor() {
                "rounded down".to_owned()
            } else {
                format!("which stops at {value}")
            };
            working = format!("{working}; that is {worked}, {how}");
        }
        let is_idle = !trace.has_rolled() && value == worked && self.does_nothing(slot, value);
        words.finish(Working { result, working, is_idle, ..Working::default() }, umpire);
    }

    /// An `Acts` does nothing if it is yes, and a line that is no section's result if it is 0, no or `None`.
    fn does_nothing(&self, line: usize, value: Number) -> bool {
        let book = self.book;
        let mut turn_starts = book.conditions.iter().map(|condition| &condition.block).chain([&book.turn]);
        if turn_starts.any(|block| block.result == Some(line)) {
            return value.is_yes();
        }
        !value.is_yes() && !book.is_a_result(line)
    }

    /// `before` is the number that the deed touched, and `traces` are those of the change's formulas.
    pub(in crate::rulebook) fn explain_change(
        &self,
        change: &Change,
        (deed, before): (WorkedChange, i32),
        traces: &[Trace<'a>],
        reason: Option<&Trace<'a>>,
        umpire: &mut dyn Umpire,
    ) {
        let after = self.touched_by(deed);
        let has_effect = match deed {
            WorkedChange::Happening(Happening::Gets { .. }) => true,
            WorkedChange::Happening(Happening::StrikesBack | Happening::StrikesAgain) => {
                self.current(Role::Attacker, REPLY) == 0
            }
            _ => after != before,
        };
        if !has_effect && !traces.iter().chain(reason).any(Trace::has_rolled) {
            return;
        }
        let mut words = StatementWords::new(self, traces.iter().chain(reason));
        let reason = reason.map(|reason| format!("as {}", words.facts(reason)));
        let (result, mut parts) = match change {
            Change::Number { state, sign, .. } => {
                let how = match sign {
                    Sign::Set => "set to",
                    Sign::Add => "up by",
                    Sign::Subtract => "down by",
                };
                let result =
                    format!("{} {} → {}", self.book.state_label(*state), Number::from(before), Number::from(after));
                (result, vec![format!("{how} {}", words.number(&traces[0], Precedence::Clause))])
            }
            _ if has_effect => (self.happened(deed), words.happening(deed, traces)),
            _ => (unchanged(change).to_owned(), words.happening(deed, traces)),
        };
        parts.extend(reason);
        let working = if parts.is_empty() { "as the rule says".to_owned() } else { parts.join(", ") };
        let is_a_clause = !matches!(change, Change::Number { .. });
        words
            .finish(Working { owner: Some(owner(change)), result, is_a_clause, working, ..Working::default() }, umpire);
    }

    fn happened(&self, deed: WorkedChange) -> String {
        let label = |condition: u8| &self.book.conditions[usize::from(condition)].label.text;
        match deed {
            WorkedChange::Happening(Happening::Gets { condition, .. }) => format!("gets {}", label(condition)),
            WorkedChange::Happening(Happening::Loses { condition, .. }) => format!("loses {}", label(condition)),
            WorkedChange::Happening(Happening::StrikesBack) => "may strike back".to_owned(),
            _ => "may strike again".to_owned(),
        }
    }

    pub(in crate::rulebook) fn explain_no_change(&self, change: &Change, reason: &Trace<'a>, umpire: &mut dyn Umpire) {
        let mut words = StatementWords::new(self, [reason]);
        let named = change
            .subject()
            .and_then(|subject| if let Op::Word(word) = subject.op { Some(&self.book.words[word].text) } else { None });
        let result = match (change, named) {
            (Change::Number { state, .. }, _) => format!("{} stays", self.book.state_label(*state)),
            (Change::Gets { .. }, Some(condition)) => format!("does not get {condition}"),
            (Change::Loses { .. }, Some(condition)) => format!("does not lose {condition}"),
            _ => unchanged(change).to_owned(),
        };
        let is_a_clause = !matches!(change, Change::Number { .. });
        let working = words.facts(reason);
        words
            .finish(Working { owner: Some(owner(change)), result, is_a_clause, working, ..Working::default() }, umpire);
    }

    /// Says what the damage came off, unless that is HP alone.
    pub(in crate::rulebook) fn explain_landing(&self, before: &State, umpire: &mut dyn Umpire) {
        for &state in self.book.damage_takes.iter().filter(|state| **state != HP) {
            let before = before[self.setting.keeper(Role::Defender, state) as usize][state];
            let after = self.current(Role::Defender, state);
            if after != before {
                umpire.hear(Box::new(Working {
                    owner: Some(Role::Defender),
                    result: format!("{} {before} → {after}", self.book.state_label(state)),
                    working: format!("it takes {} of the damage", before - after),
                    line: self.book.statements[self.book.lines[self.rule().damage].statement].line,
                    ..Working::default()
                }));
            }
        }
    }
}

impl<'a> StatementWords<'_, 'a> {
    /// Which condition it was, unless the text names it, and for how long.
    fn happening(&mut self, deed: WorkedChange, traces: &[Trace<'a>]) -> Vec<String> {
        let mut parts = Vec::new();
        if let Some(condition) = traces.first().filter(|condition| !matches!(condition.op(), Some(Op::Word(_)))) {
            let source = if matches!(deed, WorkedChange::Happening(_)) { self.source(condition) } else { None };
            parts.push(
                source.map_or_else(|| self.number(condition, Precedence::Sum), |source| format!("from {source}")),
            );
        }
        let worked = traces.get(1).filter(|count| !matches!(count.op(), Some(Op::Number(_))));
        let worked = worked.map(|count| self.number(count, Precedence::Clause));
        match (deed, worked) {
            (WorkedChange::Happening(Happening::Gets { lasts: Some(Lasts { count, in_rounds }), .. }), worked) => {
                let unit = if in_rounds { "round" } else { "turn" };
                let plural = if count == 1 { "" } else { "s" };
                let worked = worked.map(|worked| format!(" ({worked})")).unwrap_or_default();
                parts.push(format!("for {count} {unit}{plural}{worked}"));
            }
            (_, Some(worked)) => parts.push(format!("as {worked} is less than 1")),
            _ => {}
        }
        parts
    }
}

fn owner(change: &Change) -> Role {
    match change {
        Change::Number { owner, .. } | Change::Gets { owner, .. } | Change::Loses { owner, .. } => *owner,
        Change::StrikesBack => Role::Defender,
        Change::StrikesAgain => Role::Attacker,
    }
}

/// What is said of a change other than a number's that came to nothing.
fn unchanged(change: &Change) -> &'static str {
    match change {
        Change::Loses { .. } => "loses nothing",
        Change::StrikesBack => "does not strike back",
        Change::StrikesAgain => "does not strike again",
        _ => "gets nothing",
    }
}
