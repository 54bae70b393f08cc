//! Something that a fighter bears for a while, such as poison.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::sheet::NAME;
use crate::schema::{Field, Kind, Record, Refers, limits, listed, same_name};

pub(crate) static STATS: LazyLock<Field> = LazyLock::new(|| {
    Field::new("stats", "Stat changes", Kind::Amounts { min: -limits::STAT, item: "stat", among: vec![], first: "" })
        .referring_to(Refers::Stat)
});
pub(crate) static HP_LOST: LazyLock<Field> =
    LazyLock::new(|| Field::name("hp_lost", "HP lost each turn").referring_to(Refers::Formula));
pub(crate) static HP_GAINED: LazyLock<Field> =
    LazyLock::new(|| Field::name("hp_gained", "HP gained each turn").referring_to(Refers::Formula));
pub(crate) static LOSES_TURN: LazyLock<Field> = LazyLock::new(|| Field::flag("loses_turn", "Loses each turn", false));
pub(crate) static TURNS: LazyLock<Field> =
    LazyLock::new(|| Field::new("turns", "Turns", Kind::Optional { max: limits::STAT, blank: "no end" }));
pub(crate) static ROUNDS: LazyLock<Field> = LazyLock::new(|| {
    Field::flag("rounds", "Counts rounds", false)
        .hint("It counts down as its giver's turn comes, so 1 is “until my next turn”.")
        .when(|condition| TURNS.given(condition).is_some())
});
pub(crate) static OUTLASTS: LazyLock<Field> = LazyLock::new(|| Field::flag("outlasts", "Outlasts the fight", false));
/// On a sheet, those that its character bears. A campaign keeps its own under the same field.
pub(crate) static CONDITIONS: LazyLock<Field> = LazyLock::new(|| {
    let fields = listed(&[&NAME, &STATS, &HP_LOST, &HP_GAINED, &LOSES_TURN, &TURNS, &ROUNDS, &OUTLASTS]);
    Field::new("conditions", "Conditions", Kind::List { item: "condition", fields })
});

/// The fields that say what a condition does, which are all but its name and its duration.
pub(super) fn effects() -> impl Iterator<Item = &'static Field> {
    CONDITIONS.parts().iter().filter(|field| **field != *NAME && **field != *TURNS)
}

/// Where a fight keeps a borne condition's `giver` and `is_fresh`. No field's key has a space.
const GIVEN_BY: &str = "given by";
const JUST_GAINED: &str = "just gained";

/// As it is stored and shown. Copies are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Record", into = "Record")]
pub(crate) struct Condition {
    /// All but its duration.
    pub effects: Record,
    /// How many more turns or rounds it lasts, or `None` until it is removed.
    pub turns: Option<i32>,
    /// In a fight, the fighter whose rounds it counts, if that is not its bearer.
    pub giver: Option<usize>,
    /// It came in its bearer's present turn, which does not count.
    pub is_fresh: bool,
}

impl From<Record> for Condition {
    fn from(record: Record) -> Self {
        Condition {
            turns: TURNS.given(&record).map(|turns| turns.max(1)),
            giver: record.get(GIVEN_BY).and_then(|giver| giver.as_u64()?.try_into().ok()),
            is_fresh: record.get(JUST_GAINED).is_some(),
            effects: record.with(&TURNS.key, ()).with(GIVEN_BY, ()).with(JUST_GAINED, ()),
        }
    }
}

impl From<Condition> for Record {
    fn from(condition: Condition) -> Self {
        condition.record()
    }
}

impl Condition {
    pub(crate) fn all(record: &Record) -> Vec<Condition> {
        CONDITIONS.entries(record).into_iter().map(Condition::from).collect()
    }

    pub(crate) fn store(conditions: &[Condition], record: &mut Record) {
        let records: Vec<Record> = conditions.iter().take(limits::LIST).map(Condition::record).collect();
        record.set(&CONDITIONS.key, Some(records).filter(|records| !records.is_empty()));
    }

    /// Drops from a sheet the conditions that do not pass the test.
    pub(crate) fn keep(sheet: &mut Record, stays: fn(&Condition) -> bool) {
        let mut conditions = Condition::all(sheet);
        conditions.retain(stays);
        Condition::store(&conditions, sheet);
    }

    pub(crate) fn lasting(effects: Record, turns: Option<i32>) -> Condition {
        Condition { effects, turns, ..Condition::default() }
    }

    /// One with no name, which moves the stat of this key.
    pub(crate) fn moving(stat: &str, amount: i32) -> Condition {
        Record::default().with(&STATS.key, Record::default().with(stat, amount)).into()
    }

    /// One that does nothing.
    pub(crate) fn label(name: &str) -> Condition {
        Record::default().with(&NAME.key, name).into()
    }

    pub(crate) fn record(&self) -> Record {
        let timed = self.effects.clone().with(&TURNS.key, self.turns);
        timed.with(GIVEN_BY, self.giver).with(JUST_GAINED, self.is_fresh.then_some(true))
    }

    pub(crate) fn name(&self) -> &str {
        NAME.text(&self.effects).trim()
    }

    /// Those with no name are never one another.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        !self.name().is_empty() && same_name(self.name(), name)
    }

    pub(crate) fn outlasts_the_fight(&self) -> bool {
        OUTLASTS.is_on(&self.effects)
    }

    /// The formulas of the HP that it takes and gives as a turn starts. Either may be empty.
    pub(crate) fn hp_changes(&self) -> [&str; 2] {
        [&HP_LOST, &HP_GAINED].map(|field| field.text(&self.effects).trim())
    }
}
