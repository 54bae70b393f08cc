//! What happened, as typed facts. Every headline is worded from these, in the calculator and in a fight.

mod wording;

use serde::{Deserialize, Serialize};

use super::{About, Footing, Vitals};
use crate::rulebook::HP;

/// How much the players may know of a fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cover {
    #[default]
    Open,
    /// Their name, but none of their numbers.
    Foe,
    Hidden,
}

/// Someone as they were at the time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Party {
    /// Their place among a fight's fighters.
    pub id: Option<usize>,
    pub name: String,
    pub cover: Cover,
}

/// One thing that someone did or underwent, with all that came of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Deed {
    pub who: Party,
    pub cause: Cause,
    pub facts: Vec<Fact>,
    /// Figures of the doer's own.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub working: String,
    /// Its round, if it followed a step by itself, as a poison's harm does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub later: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cause {
    /// The facts say it all, as where the GM deals damage or a condition runs out.
    #[default]
    Unsaid,
    Move(Made),
    Condition(String),
    /// The rules for the start or the end of a turn or a round.
    Upkeep,
    Dying,
    /// Its facts are in the order of turns.
    Initiative,
    /// A sentence that says it all.
    Said(String),
    /// The same, where it would give away something of a foe's.
    Aside(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Made {
    /// It is empty where nobody may know it.
    pub name: String,
    /// What follows "hits": "with Sword of fire".
    pub manner: String,
    pub is_a_spell: bool,
    pub is_overruled: bool,
    pub reply: Option<Reply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reply {
    Back,
    Again,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fact {
    pub who: Party,
    pub what: What,
    /// Figures of that fighter's own, such as the HP that they have left.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

/// Each target of a move has one of the first three.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum What {
    /// For so much damage, before HP stops at 0.
    Hit(i64),
    Missed,
    /// By a move that was no blow.
    Reached,
    /// HP gained or lost, other than to a blow.
    Hp(i64),
    /// The label of another pool, a counter or a kept number, what it was, and what it is.
    Number(String, i32, i32),
    Gains(String),
    Loses(String),
    LosesTurn,
    Falls,
    Dies,
    Rises,
    /// A blow took all their HP, and yet they stand.
    Rallies,
    /// In the order of turns.
    Placed,
}

/// All of a fighter that `What::between` compares.
pub(crate) type FighterState = (Vitals, Footing);

impl Party {
    pub(crate) fn called(name: &str) -> Self {
        Party { name: name.to_owned(), ..Party::default() }
    }

    pub(crate) fn fact(&self, what: What) -> Fact {
        Fact { who: self.clone(), what, detail: String::new() }
    }
}

impl Deed {
    pub(crate) fn of(who: Party, cause: Cause) -> Self {
        Deed { who, cause, ..Deed::default() }
    }

    /// A sentence about nobody in particular.
    pub(crate) fn public(text: impl Into<String>) -> Self {
        Deed::of(Party::default(), Cause::Said(text.into()))
    }

    pub(crate) fn about(who: Party, predicate: &str) -> Self {
        let text = format!("{} {predicate}.", who.name);
        Deed::of(who, Cause::Said(text))
    }

    pub(crate) fn aside(who: Party, predicate: &str) -> Self {
        let text = format!("{} {predicate}.", who.name);
        Deed::of(who, Cause::Aside(text))
    }

    pub(crate) fn worked(self, working: String) -> Self {
        Deed { working, ..self }
    }

    pub(crate) fn under(mut self, cover: Cover) -> Self {
        self.who.cover = cover;
        self
    }

    /// For a move: what became of each of its targets, in order.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(|fact| matches!(fact.what, What::Hit(_) | What::Missed | What::Reached))
    }
}

impl What {
    /// How a fighter's numbers and footing have changed.
    pub(crate) fn between(about: &About, (before, was): &FighterState, (after, is): &FighterState) -> Vec<What> {
        let mut changes = Vec::new();
        for (place, field) in about.numbers().enumerate() {
            match (before.numbers[place], after.numbers[place]) {
                (from, to) if from == to => {}
                (from, to) if place == HP => changes.push(What::Hp((to - from).into())),
                (from, to) => changes.push(What::Number(field.short_label().to_owned(), from, to)),
            }
        }
        changes.extend(match (was, is) {
            _ if was == is => None,
            (_, Footing::Standing) => Some(What::Rises),
            (_, Footing::Down) => Some(What::Falls),
            (_, Footing::Dead) => Some(What::Dies),
        });
        changes
    }

    /// Whether it is the spending of a pool that games keep for magic. Whatever costs that is "cast".
    pub(crate) fn spends_magic(&self) -> bool {
        const MAGIC: [&str; 6] = ["mp", "mana", "magic", "spell", "spells", "slots"];
        let What::Number(label, from, to) = self else { return false };
        to < from && label.to_lowercase().split(' ').any(|word| MAGIC.contains(&word))
    }
}
