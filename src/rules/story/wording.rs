//! A deed in plain sentences.

use super::{Cause, Deed, Fact, Made, Reply, What};
use crate::rules::report::{figure, signed};
use crate::schema::so_many;

/// Conditions that someone "is", besides those that end as "poisoned" and "bleeding" do.
const STATES: [&str; 14] = [
    "afraid",
    "asleep",
    "berserk",
    "blind",
    "broken",
    "deaf",
    "frozen",
    "held",
    "hidden",
    "invisible",
    "prone",
    "shaken",
    "unconscious",
    "weak",
];

impl Deed {
    /// "Mina casts Cure: Kite +28."
    pub(crate) fn story(&self) -> String {
        let name = &self.who.name;
        let mut sentences = match &self.cause {
            Cause::Said(text) | Cause::Aside(text) => return text.clone(),
            Cause::Initiative => return self.order(),
            Cause::Move(made) if self.targets().any(|fact| fact.what != What::Reached) => {
                [vec![self.blows(made)], self.each(|what| hp_clause(what, ""))].concat()
            }
            Cause::Move(made) => vec![self.aid(made)],
            Cause::Dying => vec![self.with_numbers(&format!("{name} is dying"))],
            Cause::Condition(condition) => self.upkeep(condition),
            Cause::Upkeep | Cause::Unsaid => self.upkeep(""),
        };
        sentences.extend(self.each(condition_clause));
        sentences.extend(self.each(footing_clause));
        if sentences.is_empty() {
            sentences.push(format!("{name} rolls, and nothing changes."));
        }
        if matches!(self.cause, Cause::Move(Made { is_overruled: true, .. })) {
            sentences.push("(GM's ruling)".to_owned());
        }
        sentences.join(" ")
    }

    fn order(&self) -> String {
        match &self.facts[..] {
            [only] => format!("{} takes a place in the order.", only.who.name),
            all => {
                let names: Vec<&str> = all.iter().map(|fact| fact.who.name.as_str()).collect();
                format!("The order is {}.", names.join(", "))
            }
        }
    }

    /// Who does it, ready for a verb.
    fn subject(&self, made: &Made) -> String {
        match made.reply {
            None => self.who.name.clone(),
            Some(Reply::Back) => format!("{} strikes back, and", self.who.name),
            Some(Reply::Again) => format!("{} strikes again, and", self.who.name),
        }
    }

    /// A move that hit or missed someone.
    fn blows(&self, made: &Made) -> String {
        let targets: Vec<&Fact> = self.targets().collect();
        if let [Fact { who, what, .. }] = targets[..] {
            let subject = self.subject(made);
            let target = format!("{} {}", who.name, made.manner);
            let target = target.trim_end();
            return match what {
                What::Hit(0) => format!("{subject} hits {target} for no damage."),
                What::Hit(damage) => format!("{subject} hits {target} for {damage} damage."),
                _ => format!("{subject} misses {target}."),
            };
        }
        let mut hit = Vec::new();
        let mut missed = Vec::new();
        for Fact { who, what, .. } in targets {
            match what {
                What::Hit(damage) => hit.push(format!("{} for {damage}", who.name)),
                What::Missed => missed.push(who.name.clone()),
                _ => {}
            }
        }
        let clauses = [("hits", hit.join(", ")), ("misses", listed(&missed))];
        let clauses = clauses.iter().filter(|(_, whom)| !whom.is_empty()).map(|(verb, whom)| format!("{verb} {whom}"));
        let clauses = clauses.collect::<Vec<_>>().join(", and ");
        if made.manner.contains(&made.name) && !made.name.is_empty() {
            format!("{}'s {} {clauses}.", self.who.name, made.name)
        } else {
            format!("{} {clauses}.", self.who.name)
        }
    }

    /// A move that was no blow, with what it did to its targets' numbers.
    fn aid(&self, made: &Made) -> String {
        let verb = if made.is_a_spell { "casts" } else { "uses" };
        let does = if made.name.is_empty() { "acts".to_owned() } else { format!("{verb} {}", made.name) };
        let opening = format!("{} {does}", self.subject(made));
        let is_a_target = |fact: &Fact| self.targets().any(|target| target.who == fact.who);
        // A change to a pool or counter is told only if nothing else happened to that target. Costs stay in the
        // working.
        let is_all_it_did = |fact: &Fact| {
            let mut theirs = self.facts.iter().filter(|other| other.who == fact.who);
            is_a_target(fact) && theirs.all(|other| matches!(other.what, What::Reached | What::Number(..)))
        };
        let change = |fact: &Fact| match &fact.what {
            What::Hp(change) => Some(format!("{} {}", fact.who.name, signed(*change))),
            What::Number(label, from, to) if is_all_it_did(fact) && (fact.who != self.who || to > from) => {
                Some(format!("{} {}", fact.who.name, so_many(&signed(i64::from(*to) - i64::from(*from)), label)))
            }
            _ => None,
        };
        let changes: Vec<String> = self.facts.iter().filter_map(change).collect();
        let targets: Vec<String> = self.targets().map(|fact| fact.who.name.clone()).collect();
        match &targets[..] {
            _ if !changes.is_empty() => format!("{opening}: {}.", changes.join(", ")),
            [only] if *only == self.who.name => format!("{opening}."),
            _ => format!("{opening} on {}.", listed(&targets)),
        }
    }

    /// What the rules, or a condition, did to one fighter.
    fn upkeep(&self, condition: &str) -> Vec<String> {
        let source = if condition.is_empty() { String::new() } else { format!(" from {condition}") };
        let mut sentences = self.each(|what| hp_clause(what, &source));
        let name = &self.who.name;
        if sentences.is_empty() && self.facts.iter().any(|fact| matches!(fact.what, What::Number(..))) {
            sentences.push(self.with_numbers(name));
        }
        if self.facts.iter().any(|fact| fact.what == What::LosesTurn) {
            sentences.push(match as_a_state(condition) {
                Some(state) => format!("{name} is {state}, and loses the turn."),
                None if condition.is_empty() => format!("{name} loses the turn."),
                None => format!("{name} loses the turn to {condition}."),
            });
        }
        sentences
    }

    /// "Kite is dying: Failures 1 → 2."
    fn with_numbers(&self, opening: &str) -> String {
        let change = |fact: &Fact| match &fact.what {
            What::Hp(change) => Some(format!("{} HP", signed(*change))),
            What::Number(label, from, to) => Some(format!("{label} {} → {}", figure(*from), figure(*to))),
            _ => None,
        };
        let changes: Vec<String> = self.facts.iter().filter_map(change).collect();
        if changes.is_empty() { format!("{opening}.") } else { format!("{opening}: {}.", changes.join(", ")) }
    }

    /// A sentence for each thing that has a clause, about all those to whom it happened.
    fn each(&self, clause: impl Fn(&What) -> Option<VerbPhrase>) -> Vec<String> {
        let mut groups: Vec<(VerbPhrase, Vec<String>)> = Vec::new();
        for fact in &self.facts {
            let Some(clause) = clause(&fact.what) else { continue };
            match groups.iter_mut().find(|(known, _)| *known == clause) {
                Some((_, names)) if names.contains(&fact.who.name) => {}
                Some((_, names)) => names.push(fact.who.name.clone()),
                None => groups.push((clause, vec![fact.who.name.clone()])),
            }
        }
        let sentence = |((verbs, rest), names): (VerbPhrase, Vec<String>)| {
            format!("{} {} {rest}.", listed(&names), verbs[usize::from(names.len() > 1)])
        };
        groups.into_iter().map(sentence).collect()
    }
}

/// A verb for one and for several, and what follows it.
type VerbPhrase = ([&'static str; 2], String);

const IS: [&str; 2] = ["is", "are"];

fn hp_clause(what: &What, source: &str) -> Option<VerbPhrase> {
    match *what {
        What::Hp(0) => Some((IS, "no different".to_owned())),
        What::Hp(gain @ 1..) => Some((["regains", "regain"], format!("{gain} HP{source}"))),
        What::Hp(loss) => Some((["takes", "take"], format!("{} damage{source}", loss.unsigned_abs()))),
        _ => None,
    }
}

fn condition_clause(what: &What) -> Option<VerbPhrase> {
    let (What::Gains(name) | What::Loses(name)) = what else { return None };
    let noun = if name.is_empty() { "a condition" } else { name }.to_owned();
    Some(match (what, as_a_state(name)) {
        (What::Gains(_), Some(state)) => (IS, state),
        (What::Gains(_), None) => (["gains", "gain"], noun),
        (_, Some(state)) => (IS, format!("no longer {state}")),
        (_, None) => (["loses", "lose"], noun),
    })
}

fn footing_clause(what: &What) -> Option<VerbPhrase> {
    let (verbs, rest) = match what {
        What::Falls => (IS, "down"),
        What::Dies => (IS, "dead"),
        What::Rises => (IS, "up again"),
        What::Rallies => (["falls, and stands", "fall, and stand"], "again"),
        _ => return None,
    };
    Some((verbs, rest.to_owned()))
}

/// "poisoned" for Poisoned, and nothing for Haste, which nobody "is".
fn as_a_state(condition: &str) -> Option<String> {
    let word = condition.to_lowercase();
    let is_a_participle = (word.ends_with("ed") && !word.ends_with("eed")) || (word.ends_with("ing") && word.len() > 6);
    (!word.contains(' ') && (is_a_participle || STATES.contains(&word.as_str()))).then_some(word)
}

/// "A, B and C".
fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}
