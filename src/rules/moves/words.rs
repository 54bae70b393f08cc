//! A move, or any other entry of a sheet's list, in words.

use super::{RULE_KEY, Refill, TAKES, TARGETS, Takes, UP_TO, USES, USES_LEFT, Uses, WHEN};
use crate::rules::sheet::NAME;

use crate::schema::{Field, Kind, Record, same_name, so_many};

/// The standing orders that most tables want, each as its formula and in words.
pub(in crate::rules) const COMMON_ORDERS: [(&str, &str); 9] = [
    ("yes", "Whenever it can"),
    ("Round is 1", "In the first round"),
    ("target's HP < target's Max HP / 2", "When the target is below half HP"),
    ("target's HP < target's Max HP / 4", "When the target is below a quarter HP"),
    ("user's HP < user's Max HP / 2", "When its user is below half HP"),
    ("user's HP < user's Max HP / 4", "When its user is below a quarter HP"),
    ("enemies(1) >= 2", "Against two or more"),
    ("enemies(1) >= 3", "Against three or more"),
    ("no", "Never by itself"),
];

/// A standing order in words, or its formula if it is no common one.
fn order_in_words(formula: &str) -> String {
    let common = COMMON_ORDERS.iter().find(|(common, _)| same_name(common, formula));
    if let Some((_, words)) = common {
        return (*words).to_owned();
    }
    let is_one_word = |name: &&str| name.chars().all(char::is_alphabetic);
    let unless = |(start, whom)| Some(unless_borne(whom, formula.strip_prefix(start).filter(is_one_word)?));
    let unless = [("not target's ", "the target"), ("not user's ", "its user")].into_iter().find_map(unless);
    unless.unwrap_or_else(|| format!("When {formula}"))
}

pub(in crate::rules) fn unless_borne(whom: &str, condition: &str) -> String {
    format!("When {whom} is not {condition}")
}

impl Takes {
    pub(crate) fn words(self) -> String {
        match self {
            Takes::Attacks(0) => "Free, once a turn".to_owned(),
            Takes::Attacks(1) => "One attack".to_owned(),
            Takes::Attacks(count) => format!("{count} attacks"),
            Takes::All => "The whole turn".to_owned(),
        }
    }

    /// As it is stored.
    pub(crate) fn text(self) -> String {
        if let Takes::Attacks(count) = self { count.to_string() } else { "all".to_owned() }
    }
}

impl Uses {
    /// As it is stored.
    pub(crate) fn text(self) -> String {
        format!("{}{}", self.most, self.refill.per())
    }
}

impl Refill {
    fn per(self) -> &'static str {
        match self {
            Refill::Never => "",
            Refill::Rest => " per rest",
            Refill::Fight => " per fight",
            Refill::Turn => " per turn",
        }
    }
}

impl Field {
    /// What it holds, as a person reads it. It may be empty.
    pub(crate) fn in_words(&self, record: &Record) -> String {
        match &self.kind {
            Kind::Amounts { among, .. } => {
                let amount = |(name, amount): (&str, i32)| {
                    let known = among.iter().find(|known| known.key == name);
                    format!("{} {amount}", known.map_or(name, |known| &known.label))
                };
                self.amounts(record).into_iter().map(amount).collect::<Vec<_>>().join(", ")
            }
            Kind::Flag { .. } => if self.is_on(record) { "yes" } else { "no" }.to_owned(),
            _ => self.shown(record),
        }
    }

    /// For a list: "Enemies · Power 9 · Cost 9 · Spell", of an entry that has its row's values.
    pub(crate) fn entry_in_words(&self, entry: &Record) -> String {
        let mut facts = self.standard_facts(entry);
        let aim = facts.iter().take_while(|(part, _)| part.key == RULE_KEY || **part == *TARGETS).count();
        facts.splice(aim..aim, self.own_facts(entry));
        facts.into_iter().map(|(_, words)| words).collect::<Vec<_>>().join(" · ")
    }

    /// For a list: what an entry has in the fields of ours, where that is not the default.
    pub(crate) fn standard_facts(&self, entry: &Record) -> Vec<(&Field, String)> {
        let fact = |part: &Field| match part {
            _ if *part == *UP_TO || *part == *USES_LEFT => None,
            _ if *part == *TARGETS => {
                Some(match UP_TO.given(entry).filter(|_| self.offers(&UP_TO) && (UP_TO.applies)(entry)) {
                    Some(most) => format!("Up to {most} {}", part.shown(entry).to_lowercase()),
                    None => part.shown(entry),
                })
            }
            _ if *part == *TAKES => {
                Some(Takes::read(&part.dice(entry)).map_or_else(|_| part.dice(entry), Takes::words))
            }
            _ if *part == *USES => {
                let uses = Uses::read(&part.dice(entry)).ok().flatten()?;
                let left = USES_LEFT.given(entry).filter(|left| *left < uses.most);
                let left = left.map(|left| format!("{left} of ")).unwrap_or_default();
                Some(format!("{left}{}{}", so_many(&uses.most, "uses"), uses.refill.per()))
            }
            _ if *part == *WHEN => Some(order_in_words(part.text(entry).trim())),
            _ => Some(part.shown(entry)),
        };
        let telling = self.parts().iter().filter(|part| part.is_standard && !part.is_default(entry));
        telling.filter_map(|part| Some((part, fact(part)?))).collect()
    }

    /// A default is told only of an attack, and only if it is something, as a weapon's d8 is. A lone choice needs
    /// no label.
    fn own_facts(&self, entry: &Record) -> Vec<(&Field, String)> {
        let is_an_attack =
            self.parts().iter().all(|part| !part.is_standard || part.key != RULE_KEY || part.is_default(entry));
        let choices =
            self.parts().iter().filter(|part| !part.is_standard && matches!(part.kind, Kind::Choice(_))).count();
        let fact = |part: &Field| {
            let value = part.in_words(entry);
            let is_nothing = ["", "0", "no", "none"].iter().any(|nothing| same_name(&value, nothing));
            let is_one_of_many = matches!(part.kind, Kind::Choice(_)) && !self.rows.is_empty();
            match part.kind {
                _ if part.is_default(entry) && (is_nothing || is_one_of_many || !is_an_attack) => None,
                Kind::Choice(_) if choices == 1 && self.rows.is_empty() => Some(value),
                Kind::Flag { .. } if part.is_on(entry) => Some(part.label.clone()),
                Kind::Text { .. } | Kind::Amounts { .. } | Kind::Flag { .. } => {
                    Some(format!("{}: {value}", part.label))
                }
                _ => Some(format!("{} {value}", part.label)),
            }
        };
        let own = self.parts().iter().filter(|part| !part.is_standard && **part != *NAME && (part.applies)(entry));
        own.filter_map(|part| Some((part, fact(part)?))).collect()
    }
}
