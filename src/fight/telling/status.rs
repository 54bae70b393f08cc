//! Where everyone stands, as it is shown to someone.

use serde::{Deserialize, Serialize};

use super::{Audience, allowance, known};
use crate::fight::{Cause, Cover, Deed, Fight, Fighter, FighterId, Outcome, Phase, Side, What};
use crate::rules::Ruleset;
use crate::rules::aids::Condition;
use crate::schema::{Field, Sheet};

/// Where everyone stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub name: String,
    /// "Round 3", or how it ended.
    pub stage: String,
    pub rows: Vec<StatusRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StatusRow {
    pub name: String,
    pub side: Side,
    pub has_turn: bool,
    pub standing: bool,
    pub gauges: Vec<Gauge>,
    pub badges: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Gauge {
    pub label: String,
    pub left: i32,
    pub max: i32,
}

impl Fight {
    pub(crate) fn status(&self, audience: Audience) -> Status {
        let seen = self.as_seen_by(audience);
        let shown = seen.scene.in_order().filter(|(_, fighter)| audience.sees(fighter.cover()) != Cover::Hidden);
        let rows = shown.map(|(id, fighter)| seen.row(id, fighter, audience)).collect();
        Status { name: self.name.clone(), stage: seen.stage_for(audience), rows }
    }

    /// Only the GM can tell that nobody is left in hiding, so others hear who won once the fight is finished.
    fn stage_for(&self, audience: Audience) -> String {
        let is_open = audience != Audience::Gm && self.scene.phase == Phase::Running;
        let fallen = Side::BOTH.map(|side| self.scene.standing(&self.system, side).is_empty());
        let who = match fallen {
            [true, true] if is_open => "nobody",
            [true, false] if is_open => "no hero",
            [false, true] if is_open => "no foe",
            _ => return self.stage(),
        };
        format!("Round {}: {who} in sight is standing", self.scene.round)
    }

    /// Whether the story has named a condition of this fighter's.
    fn has_told_of(&self, id: FighterId, condition: &Condition, audience: Audience) -> bool {
        let names_it = |deed: &Deed| {
            let mut theirs = deed.facts.iter().filter(|fact| fact.who.id == Some(id.0));
            theirs.any(|fact| match (&fact.what, &deed.cause) {
                (What::Gains(name), _) | (_, Cause::Condition(name)) => condition.is_named(name),
                _ => false,
            })
        };
        let deeds = self.log.done().iter().rev().flat_map(|entry| &entry.deeds);
        deeds.filter(|deed| names_it(deed)).filter_map(|deed| known(deed, audience)).any(|deed| names_it(&deed))
    }

    pub(crate) fn stage(&self) -> String {
        let round = self.scene.round;
        let outcome = self.scene.outcome(&self.system).map(Outcome::sentence);
        match (self.scene.phase, outcome) {
            (Phase::Prepared, _) => "Prepared".to_owned(),
            (Phase::Running, None) => format!("Round {round}"),
            (_, Some(outcome)) => format!("Round {round}: {}", outcome.trim_end_matches('.')),
            (Phase::Finished, None) => format!("Ended in round {round}"),
        }
    }

    pub(crate) fn has_turn(&self, id: FighterId) -> bool {
        self.scene.holder(&self.system) == Some(id)
            && self.scene.phase == Phase::Running
            && self.scene.outcome(&self.system).is_none()
    }

    pub(crate) fn row(&self, id: FighterId, fighter: &Fighter, audience: Audience) -> StatusRow {
        let about = self.system.about();
        let combatant = &fighter.combatant;
        let mut row = StatusRow {
            name: fighter.name().to_owned(),
            side: fighter.side,
            has_turn: self.has_turn(id),
            standing: fighter.is_standing(&self.system),
            gauges: Vec::new(),
            badges: fighter
                .absence(&self.system)
                .into_iter()
                .chain(fighter.hidden.then_some("hidden"))
                .map(String::from)
                .collect(),
        };
        if self.allowance.health && row.standing && audience.sees(fighter.cover()) == Cover::Foe {
            let max = about.max_hp.number(&combatant.sheet);
            row.badges.push(allowance::health_word(fighter.hp(&self.system), max).to_owned());
        }
        if row.standing && audience.sees(fighter.cover()) == Cover::Foe {
            let named = combatant.conditions().into_iter().filter(|condition| !condition.name().is_empty());
            let told = named.filter(|condition| self.has_told_of(id, condition, audience));
            row.badges.extend(told.map(|condition| condition.name().to_owned()));
        }
        if audience.sees(fighter.cover()) == Cover::Open {
            row.gauges = Gauge::all(&self.system, &combatant.sheet);
            row.badges.extend(self.system.badges(&self.scene.rules, combatant));
            row.badges.extend(combatant.conditions().iter().map(|condition| condition.badge(about)));
        }
        row
    }
}

impl Gauge {
    /// A pool that they have none of, as a warrior has no MP, is left out.
    pub(crate) fn all(system: &Ruleset, sheet: &Sheet) -> Vec<Gauge> {
        let gauge = |(pool, max): (&Field, &Field)| Gauge {
            label: pool.short_label().to_owned(),
            left: pool.number(sheet),
            max: max.number(sheet),
        };
        system.about().pools().map(gauge).filter(|gauge| gauge.max > 0).collect()
    }
}
