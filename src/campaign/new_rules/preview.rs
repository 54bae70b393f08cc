//! What other rules would do to a campaign, in words.

use super::new_formulas::NewFormula;
use crate::campaign::Campaign;
use crate::fight::Phase;
use crate::rules::aids::flaws;
use crate::rules::{About, Conversion, Rename, Ruleset, sheet};
use crate::schema::{Field, Kind, Record, Sheet};

const MOST_SHOWN: usize = 8;
const MOST_LISTED: usize = 30;

pub(crate) struct Preview {
    /// The items, conditions and moves that will stop working.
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
        let mut effects: Vec<String> = Vec::new();
        // A word that several fields share is renamed in each.
        for told in recorded.map(|(_, [from, to])| Rename::told(from, to) + ".") {
            if !effects.contains(&told) {
                effects.push(told);
            }
        }
        let moves = conversion.new.move_list();
        for field in &differences.added {
            let is_of_a_move = moves.parts().iter().any(|part| std::ptr::eq(&**part, &***field));
            let has_a_namesake = differences.added.iter().filter(|other| other.label == field.label).count() > 1;
            let whose = if is_of_a_move && has_a_namesake { format!("A {}'s ", moves.item()) } else { String::new() };
            effects.extend(arrival(field, &(whose + &field.label)));
        }
        for (names, what, outcome) in [
            (&differences.removed, "Removed", "The values are kept, in case a field returns."),
            (
                &differences.removed_moves,
                "No longer in the move list",
                "A sheet that lists one keeps it, with its values.",
            ),
            (&differences.removed_conditions, "No longer conditions", "Whoever bears one keeps only its name."),
        ] {
            let mut listed = names[..names.len().min(MOST_LISTED)].join(", ");
            if names.len() > MOST_LISTED {
                listed += &format!(" and {} more", names.len() - MOST_LISTED);
            }
            effects.extend((!names.is_empty()).then(|| format!("{what}: {listed}. {outcome}")));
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

fn arrival(field: &Field, label: &str) -> Option<String> {
    Some(match field.kind {
        Kind::Pick { .. } => return None,
        Kind::Derived { .. } => format!("{label} is new, and follows its formula."),
        Kind::Number { .. } | Kind::Flag { .. } | Kind::Dice { .. } | Kind::Choice(_) | Kind::SomeOf(_) => {
            format!("{label} is new. Its default is {}.", field.shown(&Record::default()))
        }
        _ => format!("New on the sheets: {label}."),
    })
}

/// What had a flaw already is left out, though a rename may change its words.
fn new_flaws(conversion: &Conversion, whose: &str, sheet: &Sheet) -> Vec<String> {
    let subject = |flaw: &str| flaw.split(": ").next().map(str::to_owned);
    let flawed: Vec<_> = all_flaws(conversion.old, sheet).iter().map(|flaw| subject(flaw)).collect();
    let after = all_flaws(conversion.new, &conversion.sheet(sheet)).into_iter();
    after.filter(|flaw| !flawed.contains(&subject(flaw))).map(|flaw| format!("{whose}'s {flaw}")).collect()
}

/// Those of a sheet's items and conditions, and of the formulas that are typed on it and on its moves.
fn all_flaws(about: &About, sheet: &Sheet) -> Vec<String> {
    let of_formulas = |fields: Vec<&Field>, record: &Record, whose: &str| -> Vec<String> {
        let flaw = |field: &Field| {
            let fault = field.check_formula(record.get(&field.key)?.as_str()?).err()?;
            Some(format!("{whose}{}: {fault}.", field.label))
        };
        fields.into_iter().filter_map(flaw).collect()
    };
    let mut all = [flaws(about, sheet), of_formulas(about.fields(), sheet, "")].concat();
    let list = about.move_list();
    for entry in list.entries(sheet) {
        all.extend(of_formulas(list.parts().iter().collect(), &entry, &format!("{:.40}, ", entry.name())));
    }
    all
}

fn first_few(mut lines: Vec<String>, rest: &str) -> Vec<String> {
    if lines.len() > MOST_SHOWN + 1 {
        let more = lines.split_off(MOST_SHOWN).len();
        lines.push(format!("{more} more {rest}."));
    }
    lines
}
