//! One number on some sheets, moved through a range.

use super::Scenario;
use crate::fight::{Side, Squad};
use crate::rules::{About, sheet};
use crate::schema::{Field, SheetId};

const MOST_STEPS: i32 = 20;
const ROUND_STEPS: [i32; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000];

/// Whose number moves: a whole side's, or that of one of its sheets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SweepSubject {
    pub side: Side,
    pub sheet: Option<SheetId>,
}

impl SweepSubject {
    pub(crate) fn all(side: Side) -> Self {
        SweepSubject { side, sheet: None }
    }

    pub(crate) fn of(Squad { pick, .. }: &Squad) -> Self {
        SweepSubject { side: pick.side, sheet: Some(pick.source.clone()) }
    }

    /// What it is saved as.
    pub(crate) fn key(&self) -> String {
        format!("{}/{}", self.side.name(), self.sheet.as_deref().unwrap_or_default())
    }

    pub(super) fn covers(&self, Squad { pick, .. }: &Squad) -> bool {
        pick.side == self.side && self.sheet.as_ref().is_none_or(|id| *id == pick.source)
    }
}

impl Scenario {
    pub(super) fn covered(&self, subject: &SweepSubject) -> impl Iterator<Item = &Squad> {
        self.squads.iter().filter(|squad| subject.covers(squad))
    }

    /// Each side and then each sheet, with its name.
    pub(crate) fn subjects(&self) -> Vec<(SweepSubject, String)> {
        let mut subjects = Vec::from(Side::BOTH.map(|side| (SweepSubject::all(side), format!("All {}", side.name()))));
        for squad @ Squad { pick, sheet } in &self.squads {
            let is_on_both = self.side(pick.side.other()).any(|other| other.pick.source == pick.source);
            let side = if is_on_both { format!(", among the {}", pick.side.name()) } else { String::new() };
            subjects.push((SweepSubject::of(squad), format!("{}{side}", sheet::name(sheet))));
        }
        subjects
    }

    /// The subject with this key. Once that sheet has left the sides, it is all the heroes.
    pub(crate) fn subject(&self, key: &str) -> (SweepSubject, String) {
        let mut subjects = self.subjects();
        subjects.swap_remove(subjects.iter().position(|(subject, _)| subject.key() == key).unwrap_or(0))
    }

    /// The scenario with a number on some sheets changed, within its range.
    pub(crate) fn adjusted(&self, subject: &SweepSubject, field: &Field, change: &dyn Fn(i32) -> i32) -> Scenario {
        let mut scenario = self.clone();
        for Squad { sheet, .. } in scenario.squads.iter_mut().filter(|squad| subject.covers(squad)) {
            let number = change(field.number(sheet));
            field.set_number(sheet, number);
        }
        scenario
    }

    /// Why raising this number does less than it seems to, if it raises the maximum of a pool that is not full.
    pub(crate) fn unfilled(&self, subject: &SweepSubject, field: &Field) -> Option<String> {
        let raised = self.adjusted(subject, field, &|number| number + 10);
        self.squads.iter().zip(&raised.squads).find_map(|(Squad { sheet: now, .. }, Squad { sheet: then, .. })| {
            let stays = |(pool, max): &(&Field, &Field)| {
                max.number(then) > max.number(now) && pool.number(then) == pool.number(now)
            };
            let (pool, max) = self.system.about().pools().find(stays)?;
            Some(format!(
                "{} starts with {} {}, and more {} adds nothing to that. Tick “Start everyone rested” to count it.",
                sheet::name(now),
                pool.number(now),
                pool.label,
                max.label
            ))
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sweep {
    pub subject: SweepSubject,
    pub stat: Field,
    /// The first and the last amount to add, in either order.
    pub ends: [i32; 2],
}

impl Sweep {
    /// The numbers that can be swept: the stats, and each pool's maximum.
    pub(crate) fn stats(about: &About) -> Vec<Field> {
        let maximums = about.pools().map(|(_, max)| max).filter(|max| !about.stats.contains(max));
        about.stats.iter().chain(maximums).cloned().collect()
    }

    /// The amounts to try: both ends, and round numbers between them, so that 0 is one. They stop where the number can
    /// go no further.
    pub(crate) fn changes(&self, scenario: &Scenario) -> Vec<i32> {
        let [low, high] = self.ends_in_reach(scenario);
        let step = ROUND_STEPS.into_iter().find(|step| high - low <= step * MOST_STEPS).unwrap_or(high - low);
        (low..=high).filter(|&change| change == low || change == high || change % step == 0).collect()
    }

    fn ends_in_reach(&self, scenario: &Scenario) -> [i32; 2] {
        let mut least = 0;
        let mut most = 0;
        for Squad { sheet, .. } in scenario.covered(&self.subject) {
            let number = self.stat.number(sheet);
            let (min, max) = self.stat.range(sheet).unwrap_or_default();
            (least, most) = (least.min(min - number), most.max(max - number));
        }
        self.ends_in_order().map(|end| end.clamp(least, most))
    }

    fn ends_in_order(&self) -> [i32; 2] {
        let [one, other] = self.ends;
        [one.min(other), one.max(other)]
    }

    pub(crate) fn varied(&self, scenario: &Scenario, change: i32) -> Scenario {
        scenario.adjusted(&self.subject, &self.stat, &|number| number + change)
    }

    /// One sheet's number is shown as its value. A side's differ, so they are shown as the change.
    pub(crate) fn label(&self, scenario: &Scenario, change: i32) -> String {
        let label = match scenario.covered(&self.subject).next() {
            Some(squad) if self.subject.sheet.is_some() => (self.stat.number(&squad.sheet) + change).to_string(),
            _ if change == 0 => "0".to_owned(),
            _ => format!("{change:+}"),
        };
        label.replace('-', "−")
    }

    /// A line for each sheet that it changes: "Knight: Might is 13, and goes from 8 to 18."
    pub(crate) fn reach(&self, scenario: &Scenario) -> Vec<String> {
        let [low, high] = self.ends_in_reach(scenario).map(|change| self.varied(scenario, change));
        let number = |squad: &Squad| self.stat.number(&squad.sheet).to_string().replace('-', "−");
        let ends = low.covered(&self.subject).zip(high.covered(&self.subject));
        let line = |(now, (low, high)): (&Squad, _)| {
            let name = sheet::name(&now.sheet);
            format!(
                "{name}: {} is {}, and goes from {} to {}.",
                self.stat.label,
                number(now),
                number(low),
                number(high)
            )
        };
        scenario.covered(&self.subject).zip(ends).map(line).collect()
    }

    /// Why it is shorter or flatter than was asked for.
    pub(crate) fn cautions(&self, scenario: &Scenario) -> Vec<String> {
        let mut cautions = Vec::new();
        for (asked, reached) in self.ends_in_order().into_iter().zip(self.ends_in_reach(scenario)) {
            if asked != reached {
                let way = if asked < reached { "lower" } else { "higher" };
                let end = self.label(scenario, reached);
                cautions.push(format!("The curve stops at {end}, because {} can go no {way}.", self.stat.label));
            }
        }
        cautions.dedup();
        cautions.extend(scenario.unfilled(&self.subject, &self.stat));
        cautions
    }
}
