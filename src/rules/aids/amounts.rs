//! The formulas of items and conditions, which can name any number on their owner's sheet.

use super::Condition;
use crate::dice::{Face, Random, Recorder, Script, Typists, Umpire};
use crate::rulebook::{self, Amount, AmountName, FightersAmount, Working};
use crate::rules::{About, Combatant, Ruleset, Stop, Vitals};
use crate::schema::{Field, Kind, Switches};

/// A formula with one fighter's numbers in it.
pub(crate) struct ReadyAmount {
    formula: String,
    amount: FightersAmount,
}

/// A formula as it was worked out at the table.
pub(crate) struct RolledAmount {
    pub value: i64,
    /// "2d10 [7, 3] + Wisdom 10 = 20".
    pub working: String,
    pub faces: Vec<Face>,
}

/// A sheet's numbers, other than its pools and counters.
fn numbers(about: &About) -> impl Iterator<Item = &Field> {
    let own = about.sections.iter().flat_map(|section| &section.fields).chain([&about.max_hp]);
    own.filter(|field| matches!(field.kind, Kind::Number { .. } | Kind::Derived { .. }))
}

/// With no `about`, it can name nothing. The error is a sentence.
fn read(about: Option<&About>, formula: &str) -> Result<Amount, String> {
    if formula.trim().is_empty() {
        return Err("Its amount is missing: give a number, or dice such as 2d6 + 1.".to_owned());
    }
    let fields: Vec<&Field> = about.into_iter().flat_map(numbers).collect();
    let named = |field: &Field| AmountName {
        label: field.label.clone(),
        key: field.key.clone(),
        maximum: if let Kind::Pool { max } = &field.kind {
            fields.iter().position(|field| *field == max)
        } else {
            None
        },
    };
    let state = about.into_iter().flat_map(About::numbers).map(named).collect();
    let read = Amount::read(formula, fields.iter().copied().map(named).collect(), state);
    read.map_err(|fault| format!("In “{formula:.40}”, {}", fault.message))
}

impl About {
    /// Says what is wrong with a formula, in a sentence.
    pub(crate) fn check_amount(&self, formula: &str) -> Result<(), String> {
        read(Some(self), formula).map(drop)
    }
}

impl ReadyAmount {
    /// Conditions move what follows from a stat too, but never a maximum.
    pub(crate) fn new(about: &About, combatant: &Combatant, formula: &str) -> Result<Self, Stop> {
        let mut changed = combatant.sheet.clone();
        for (stat, change) in combatant.changes_to(about.stats.iter()) {
            let number = stat.number(&changed).saturating_add(change);
            stat.set_number(&mut changed, number);
        }
        let number =
            |field: &Field| field.number(if about.stats.contains(field) { &changed } else { &combatant.sheet });
        let amount = read(Some(about), formula).map_err(Stop::Fault)?.with(numbers(about).map(number));
        Ok(ReadyAmount { formula: formula.to_owned(), amount })
    }

    /// As `new`, and as the rulebook's own conditions leave the numbers too.
    pub(crate) fn in_play(
        system: &Ruleset,
        rules: &Switches,
        combatant: &Combatant,
        formula: &str,
    ) -> Result<Self, Stop> {
        let mut moved = combatant.clone();
        let by_the_rulebook = system.as_conditions_leave(rules, combatant);
        moved.one_offs.extend(by_the_rulebook.iter().map(|(key, amount)| Condition::moving(key, *amount)));
        ReadyAmount::new(system.about(), &moved, formula)
    }

    /// For a formula that names nothing.
    pub(crate) fn of_nobody(formula: &str) -> Result<Self, Stop> {
        Ok(ReadyAmount { formula: formula.to_owned(), amount: read(None, formula).map_err(Stop::Fault)?.with([]) })
    }

    #[inline(always)]
    pub(crate) fn work_out(&self, vitals: &Vitals, umpire: &mut impl Umpire) -> Result<i64, Stop> {
        let value = self.amount.work_out(vitals.numbers, umpire);
        value.map_err(|cause| Stop::Fault(format!("“{:.40}” {cause}", self.formula)))
    }

    /// Its value and its working, with a recorder's dice.
    pub(crate) fn follow(&self, vitals: &Vitals, recorder: &mut Recorder) -> Result<(i64, String), Stop> {
        let value = self.work_out(vitals, recorder)?;
        let last = recorder.steps.pop().and_then(|step| step.downcast::<Working>().ok());
        let mut working = last.unwrap_or_default().working;
        if working != value.to_string() {
            working += &format!(" = {value}");
        }
        Ok((value, working))
    }

    pub(crate) fn roll(&self, vitals: &Vitals, random: &mut Random) -> Result<RolledAmount, Stop> {
        let script = Script::default();
        let mut recorder = Recorder::new(&script, Typists::default(), random);
        let (value, working) = self.follow(vitals, &mut recorder)?;
        Ok(RolledAmount { value, working, faces: recorder.faces })
    }
}

impl Ruleset {
    /// As `Sections::shifts`, for the conditions on a sheet.
    pub(crate) fn as_conditions_leave(&self, rules: &Switches, combatant: &Combatant) -> Vec<(String, i32)> {
        let vitals = self.about().vitals(&combatant.sheet);
        if vitals.numbers[rulebook::CONDITIONS] == 0 {
            return Vec::new();
        }
        self.sections(rules, combatant).map(|sections| sections.shifts(&vitals)).unwrap_or_default()
    }
}
