//! What other rules would do to a campaign, in words.

use super::new_formulas::NewFormula;
use crate::campaign::Campaign;
use crate::fight::Phase;
use crate::rules::aids::flaws;
use crate::rules::{Conversion, Rename, Ruleset, sheet};
use crate::schema::{Field, Kind, Record, Sheet};

const MOST_SHOWN: usize = 8;

pub(crate) struct Preview {
    /// The items and conditions that will stop working.
    pub warnings: Vec<String>,
    pub effects: Vec<String>,
    pub formulas: Vec<NewFormula>,
}

impl Campaign {
    /// The renames that are in doubt are left for the person to see as they settle them.
    pub(crate) fn preview(&self, system: &Ruleset, renames: &[Rename]) -> Preview {
        let conversion = self.conversion_with(system, renames);
        let differences = conversion.differences();
        let recorded = differences.renamed.iter().filter(|(rename, _)| !renames.contains(rename));
        let mut effects: Vec<String> = recorded.map(|(_, [from, to])| Rename::told(from, to) + ".").collect();
        effects.extend(differences.added.iter().filter_map(|field| arrival(field)));
        if !differences.removed.is_empty() {
            let removed = differences.removed.join(", ");
            effects.push(format!("Removed: {removed}. The values are kept, in case a field returns."));
        }
        let moved =
            |whose: &str, moves: Vec<String>| (!moves.is_empty()).then(|| format!("{whose}: {}.", moves.join(", ")));
        effects.extend(moved("Rule options", conversion.moves_in_switches(&self.head.rules)));
        let sheets =
            self.sheets.values().filter_map(|sheet| moved(sheet::name(sheet), conversion.moves_on_sheet(sheet)));
        effects.extend(first_few(sheets.collect(), "sheets change too"));
        let formulas = self.new_formulas(&conversion);
        if effects.is_empty() && formulas.is_empty() {
            effects.push("No number on any sheet changes.".to_owned());
        }
        if self.fights.values().any(|fight| fight.scene.phase == Phase::Running) {
            effects.push("A fight that has started keeps its rules, and offers you the new ones.".to_owned());
        }
        let mut warnings = new_flaws(&conversion, "The campaign", &Sheet(self.aids()));
        warnings.extend(self.sheets.values().flat_map(|sheet| new_flaws(&conversion, sheet::name(sheet), sheet)));
        Preview { warnings: first_few(warnings, "will stop working"), effects, formulas }
    }
}

fn arrival(field: &Field) -> Option<String> {
    let label = &field.label;
    Some(match field.kind {
        Kind::Pick { .. } => return None,
        Kind::Derived { .. } => format!("{label} is new, and follows its formula."),
        Kind::Number { .. } | Kind::Flag { .. } | Kind::Dice { .. } | Kind::Choice(_) => {
            format!("{label} is new. Its default is {}.", field.shown(&Record::default()))
        }
        _ => format!("New on the sheets: {label}."),
    })
}

/// What had a flaw already is left out, though a rename may change its words.
fn new_flaws(conversion: &Conversion, whose: &str, sheet: &Sheet) -> Vec<String> {
    let subject = |flaw: &str| flaw.split(": ").next().map(str::to_owned);
    let flawed: Vec<_> = flaws(conversion.old, sheet).iter().map(|flaw| subject(flaw)).collect();
    let after = flaws(conversion.new, &conversion.sheet(sheet)).into_iter();
    after.filter(|flaw| !flawed.contains(&subject(flaw))).map(|flaw| format!("{whose}'s {flaw}")).collect()
}

fn first_few(mut lines: Vec<String>, rest: &str) -> Vec<String> {
    if lines.len() > MOST_SHOWN + 1 {
        let more = lines.split_off(MOST_SHOWN).len();
        lines.push(format!("{more} more {rest}."));
    }
    lines
}
