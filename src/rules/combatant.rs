use serde::{Deserialize, Serialize};

use super::About;
use super::condition::{CONDITIONS, Condition, STATS};
use super::sheet::{self, is_called};
use crate::schema::{Action, Field, Record, Sheet, check, limits};

/// A sheet in use: its state, what it has chosen to do in attack and in defence, and any one-offs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Combatant {
    pub sheet: Sheet,
    pub action: Action,
    /// Conditions that hold for one attack alone. Only their changes to stats count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub one_offs: Vec<Condition>,
}

impl Combatant {
    /// The sheet, about to play its usual action.
    pub(crate) fn new(sheet: Sheet) -> Self {
        let action = sheet.get(sheet::USUAL_KEY).map(Action::from).unwrap_or_default();
        Combatant { sheet, action, one_offs: Vec::new() }
    }

    pub(crate) fn name(&self) -> &str {
        sheet::name(&self.sheet)
    }

    pub(crate) fn attacks_per_turn(&self) -> u8 {
        sheet::ATTACKS_PER_TURN.number(&self.sheet) as u8
    }

    pub(crate) fn conditions(&self) -> Vec<Condition> {
        Condition::all(&self.sheet)
    }

    pub(crate) fn set_conditions(&mut self, conditions: &[Condition]) {
        Condition::store(conditions, &mut self.sheet);
    }

    /// How far its conditions and one-offs move a stat.
    pub(crate) fn change_to(&self, stat: &Field) -> i32 {
        let borne = CONDITIONS.entries(&self.sheet);
        let all = borne.iter().chain(self.one_offs.iter().map(|condition| &condition.effects));
        let changes = all.flat_map(|effects| STATS.amounts(effects)).filter(|(name, _)| is_called(stat, name));
        changes.fold(0, |total, (_, amount)| total.saturating_add(amount))
    }

    /// Each of these stats that they move, and how far.
    pub(crate) fn changes_to<'a>(&self, stats: impl Iterator<Item = &'a Field>) -> Vec<(&'a Field, i32)> {
        stats.map(|stat| (stat, self.change_to(stat))).filter(|(_, amount)| *amount != 0).collect()
    }

    /// A stat with its conditions and one-offs, which cannot take it below `floor` or past its limit.
    pub(super) fn stat(&self, field: &Field, floor: i32) -> Stat {
        let base = field.number(&self.sheet);
        let total = base.saturating_add(self.change_to(field));
        let ceiling = field.range(&self.sheet).map_or(limits::STAT, |(_, max)| max);
        Stat { base, value: total.clamp(floor, ceiling) }
    }

    pub(crate) fn check(&self, about: &About) -> Result<(), String> {
        about.check_sheet(&self.sheet)?;
        check(about.attack.iter().chain(&about.defence), &self.action)?;
        let one_offs: Vec<Record> = self.one_offs.iter().map(Condition::record).collect();
        check([&*CONDITIONS], &Record::default().with(&CONDITIONS.key, one_offs))
    }
}

/// A number on a sheet, and what modifiers have made of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stat {
    pub base: i32,
    pub value: i32,
}

impl Stat {
    /// The floor for a stat that a modifier may take below 0.
    pub(super) const SIGNED: i32 = -limits::STAT;

    /// "Finesse 3", or "Finesse 3 + modifier 1".
    pub(super) fn term(self, label: &str) -> String {
        format!("{label} {}{}", self.base, super::report::extra("modifier", (self.value - self.base).into()))
    }

    /// As `term`, in brackets if it has two parts, for use after a minus or beside a times sign.
    pub(super) fn factor(self, label: &str) -> String {
        if self.value == self.base { self.term(label) } else { format!("({})", self.term(label)) }
    }
}
