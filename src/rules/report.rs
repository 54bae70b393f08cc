use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::dice::{Face, Role};
use crate::schema::Field;

#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub attacker: &'a str,
    pub defender: &'a str,
}

impl<'a> Names<'a> {
    pub(crate) fn of(self, role: Role) -> &'a str {
        match role {
            Role::Attacker => self.attacker,
            Role::Defender => self.defender,
        }
    }
}

/// One line of an attack's working.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub result: String,
    pub working: String,
    /// The keys of the switches that shaped it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub switches: Vec<String>,
    /// It is a house rule's line, and not the book's.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub house_rule: bool,
    /// It rolled nothing and came to nothing, so a screen may leave it out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_idle: bool,
    #[serde(skip)]
    pub rule: RuleKey,
}

/// What `Ruleset::open_rule` knows a line's rule by: a step's name, or its line in the rulebook. It is empty if there is
/// no changing the rule. As it holds only for the rules in play, it is neither saved nor compared.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct RuleKey(pub String);

impl PartialEq for RuleKey {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Line {
    pub(crate) fn new(result: impl Into<String>, working: impl Into<String>) -> Self {
        Line { result: result.into(), working: working.into(), ..Line::default() }
    }

    pub(crate) fn text(&self) -> String {
        format!("{}: {}", self.result, self.working)
    }

    pub(super) fn of_rule(self, key: impl Into<String>) -> Self {
        Line { rule: RuleKey(key.into()), ..self }
    }

    pub(super) fn shaped_by(self, switch: &Field) -> Self {
        self.shaped_if(true, switch)
    }

    pub(super) fn shaped_if(mut self, shaped: bool, switch: &Field) -> Self {
        self.switches.extend(shaped.then(|| switch.key.to_owned()));
        self
    }
}

/// An attack in words. It is stored as it was written, so no later change of switch, sheet or code rewrites it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Report {
    pub attacker: String,
    pub defender: String,
    /// The result in one sentence, which gives away nobody's stats.
    pub headline: String,
    /// The defender's HP before and after, or whatever else it changed of theirs.
    pub aftermath: String,
    pub damage: i64,
    /// The HP that it gave, perhaps none, if it was no blow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub healing: Option<i32>,
    pub faces: Vec<Face>,
    pub lines: Vec<Line>,
}

impl Report {
    /// "Warrior's Luck 1 (0–2, rolled); Nupi's Luck 1 (0–1, typed)".
    pub(crate) fn dice_text(&self) -> String {
        let die = |face: &Face| {
            let how = if face.typed { "typed" } else { "rolled" };
            format!("{}'s {} {} ({}, {how})", self.names().of(face.owner), face.purpose, face.value, face.kind())
        };
        self.faces.iter().map(die).collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn names(&self) -> Names<'_> {
        Names { attacker: &self.attacker, defender: &self.defender }
    }
}

/// A number with a real minus sign.
pub(super) fn figure(number: impl Into<i64>) -> String {
    number.into().to_string().replace('-', "−")
}

pub(super) fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "" } else { "+" }, figure(number))
}

/// "Axe 6", or "Weapon 1 (6)" where a user's name for it would run into the number.
pub(super) fn named(name: &str, amount: impl Into<i64>) -> String {
    let amount = figure(amount);
    if name.ends_with(|last: char| last.is_ascii_digit()) {
        format!("{name} ({amount})")
    } else {
        format!("{name} {amount}")
    }
}

/// " + boost 2" or " − boost 2", or nothing for 0.
pub(super) fn extra(label: &str, amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {}", named(label, amount)),
        _ => format!(" − {}", named(label, -amount)),
    }
}

/// The reason for a 0, where a sum came to less.
pub(super) fn floored(total: i64) -> String {
    if total < 0 { format!(" = {}, which stops at 0", figure(total)) } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_ends_in_a_digit_does_not_run_into_its_number() {
        assert_eq!([named("Axe", 6), named("Weapon 1", 6)], ["Axe 6", "Weapon 1 (6)"]);
        assert_eq!(extra("Armor 2", -3), " − Armor 2 (3)");
    }
}
