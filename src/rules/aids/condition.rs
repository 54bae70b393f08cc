//! A condition under one system's rules: the counters that take its place, and how it reads.

use crate::rules::About;
pub(crate) use crate::rules::condition::*;
use crate::rules::report::signed;
use crate::rules::sheet::is_called;
use crate::schema::{Record, so_many};

impl Condition {
    /// Sets each counter that takes the place of one of a sheet's conditions, which the sheet then no longer bears.
    pub(crate) fn give_way_to_counters(about: &About, sheet: &mut Record) {
        let mut conditions = Condition::all(sheet);
        for counter in Condition::all(sheet).iter().filter_map(|borne| about.counter_called(borne.name())) {
            counter.set_number(sheet, counter.number(sheet).max(1));
            conditions.retain(|borne| !borne.is_named(&counter.label));
            Condition::store(&conditions, sheet);
        }
    }

    /// "Strength −2, loses d4 HP a turn".
    fn effects_text(&self, about: &About) -> String {
        let change = |(name, amount): (&str, i32)| {
            let stat = about.stats.iter().find(|stat| is_called(stat, name));
            format!("{} {}", stat.map_or(name, |stat| &stat.label), signed(amount.into()))
        };
        let mut words: Vec<String> = STATS.amounts(&self.effects).into_iter().map(change).collect();
        for (verb, formula) in ["loses", "gains"].into_iter().zip(self.hp_changes()) {
            words.extend((!formula.is_empty()).then(|| format!("{verb} {formula} HP a turn")));
        }
        words.extend(LOSES_TURN.is_on(&self.effects).then(|| "cannot act".to_owned()));
        words.join(", ")
    }

    /// "Poisoned: loses d4 HP a turn, 3 turns".
    pub(crate) fn describe(&self, about: &About) -> String {
        let words = match (self.name(), self.effects_text(about)) {
            ("", effects) if effects.is_empty() => "Unnamed".to_owned(),
            ("", effects) => effects,
            (name, effects) if effects.is_empty() => name.to_owned(),
            (name, effects) => format!("{name}: {effects}"),
        };
        self.with_duration(&words) + if self.outlasts_the_fight() { ", outlasts the fight" } else { "" }
    }

    /// "Poisoned, 3 turns".
    pub(crate) fn badge(&self, about: &About) -> String {
        if self.name().is_empty() { self.describe(about) } else { self.with_duration(self.name()) }
    }

    fn with_duration(&self, words: &str) -> String {
        let unit = if ROUNDS.is_on(&self.effects) { "rounds" } else { "turns" };
        match self.turns {
            Some(count) => format!("{words}, {}", so_many(&count, unit)),
            None => words.to_owned(),
        }
    }
}
