//! The same fight under other rules.

use serde_json::Value;

use super::Scenario;
use crate::fight::Start;
use crate::rules::{About, Conversion, Ruleset};
use crate::schema::{Field, Kind, Record, Switches};

const OPTIONAL: &str = "Optional rules";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleComparison {
    pub group: String,
    pub label: String,
    pub scenario: Scenario,
    /// These are the rules in play. Each group has one such.
    pub is_yours: bool,
}

impl Scenario {
    /// The rules with and without any house rules, then the same fight under `earlier` versions, which come with their
    /// names, and then each value of each switch.
    pub(crate) fn comparisons(&self, earlier: Vec<(String, Scenario)>) -> Vec<RuleComparison> {
        let mut list = Vec::new();
        let mut add = |group: &str, label: &str, scenario: Scenario| {
            let is_yours = self.has_rules_of(&scenario);
            list.push(RuleComparison { group: group.to_owned(), label: label.to_owned(), scenario, is_yours });
        };
        let base = self.system.base().map(Ruleset::from).filter(|base| *base != self.system);
        if let Some(base) = &base {
            add("House rules", "With the house rules", self.clone());
            add(
                "House rules",
                &format!("{} without them", base.about().name),
                self.under(base, &Conversion::between(self.system.about(), base.about())),
            );
        }
        let others = earlier.into_iter().filter(|(_, scenario)| Some(&scenario.system) != base.as_ref());
        for (place, (name, scenario)) in others.enumerate() {
            if place == 0 {
                add("Versions of the rules", "As they are now", self.clone());
            }
            add("Versions of the rules", &name, scenario);
        }
        let about = self.system.about();
        let with = |rules: Switches| Scenario { rules, ..self.clone() };
        for (label, rules) in optional_rules(about, &self.rules) {
            add(OPTIONAL, &label, with(rules));
        }
        for switch in about.switches.iter().filter(|switch| (switch.applies)(&self.rules) && !is_preset(about, switch))
        {
            for value in values(switch, &self.rules) {
                let rules = self.rules.clone().with(&switch.key, value);
                add(&switch.label, &switch.shown(&rules), with(rules));
            }
        }
        list
    }

    fn has_rules_of(&self, other: &Scenario) -> bool {
        self.system == other.system && mean_the_same(self.system.about(), &self.rules, &other.rules)
    }

    /// The same sides under another version of the rules.
    pub(crate) fn under(&self, system: &Ruleset, conversion: &Conversion) -> Scenario {
        let mut moved = self.clone();
        (moved.system, moved.rules) = (system.clone(), conversion.switches(&self.rules));
        for squad in &mut moved.squads {
            squad.sheet = conversion.sheet(&squad.sheet);
        }
        if Start::offered(system.about()).all(|start| start != self.start) {
            moved.start = Start::default();
        }
        moved
    }
}

fn mean_the_same(about: &About, one: &Switches, other: &Switches) -> bool {
    Field::resolve(&about.switches, one) == Field::resolve(&about.switches, other)
}

fn is_preset(about: &About, switch: &Field) -> bool {
    about.presets.iter().any(|(_, preset)| about.with_preset(&Switches::default(), preset).get(&switch.key).is_some())
}

/// The presets, each of their switches alone on top of the first, and the table's own mix if it is none of those.
fn optional_rules(about: &About, rules: &Switches) -> Vec<(String, Switches)> {
    let mut presets = about.presets.iter().map(|(name, preset)| (name.clone(), about.with_preset(rules, preset)));
    let Some((name, plain)) = presets.next() else { return Vec::new() };
    let mut mixes = vec![(name, plain.clone())];
    for switch in about.switches.iter().filter(|switch| is_preset(about, switch)) {
        mixes.push((format!("{} alone", switch.label), plain.clone().with(&switch.key, true)));
    }
    mixes.extend(presets);
    if !mixes.iter().any(|(_, mix)| mean_the_same(about, mix, rules)) {
        mixes.push(("The mix in play".to_owned(), rules.clone()));
    }
    mixes
}

/// Every value of a switch that has few. For a number, its neighbours. The default and the one in play are among them.
fn values(switch: &Field, rules: &Switches) -> Vec<Value> {
    let default = switch.resolved(&Record::default());
    let present = switch.resolved(rules);
    let mut values: Vec<Value> = match switch.kind {
        Kind::Flag { .. } => vec![false.into(), true.into()],
        Kind::Choice(ref choices) => choices.iter().map(|choice| choice.value()).collect(),
        Kind::Optional { .. } => vec![().into(), 1.into(), 2.into(), 3.into()],
        Kind::Number { min, max, .. } | Kind::Derived { min, max, .. } => {
            // A step of 1 would not show in a number such as 60.
            let number = switch.number(rules);
            let step = (number.abs() / 10).max(1);
            let near = [number - step, number, number + step].into_iter().filter(|near| (min..=max).contains(near));
            let is_followed = |near| present.is_null() && near == number;
            near.map(|near| if is_followed(near) { Value::Null } else { near.into() }).collect()
        }
        _ => Vec::new(),
    };
    for value in [default, present] {
        if !values.contains(&value) {
            values.insert(values.partition_point(|other| other.as_i64() <= value.as_i64()), value);
        }
    }
    if values.len() > 1 { values } else { Vec::new() }
}
