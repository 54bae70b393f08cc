//! Fields that other rules give a formula, which a number already typed on a sheet would go on standing in for.

use crate::campaign::Campaign;
use crate::rules::{Conversion, sheet};
use crate::schema::{Field, Kind, Sheet};

const MOST_SHEETS_NAMED: usize = 3;

#[derive(Clone, PartialEq)]
pub(crate) struct NewFormula {
    /// As the new rules have it.
    pub field: Field,
    /// "Knight has 12, not 30", for each sheet with a number of its own.
    sheets: Vec<String>,
}

impl NewFormula {
    pub(crate) fn warning(&self) -> String {
        let mut named = self.sheets[..self.sheets.len().min(MOST_SHEETS_NAMED)].join("; ");
        if self.sheets.len() > MOST_SHEETS_NAMED {
            named += &format!("; and {} more", self.sheets.len() - MOST_SHEETS_NAMED);
        }
        format!("{} now has a formula, but a sheet that has its own number keeps it: {named}.", self.field.label)
    }

    pub(crate) fn offer(&self) -> String {
        format!("Clear those numbers, so that {} follows its formula", self.field.label)
    }
}

impl Campaign {
    /// Where a field had a formula already, a number was typed over it on purpose.
    pub(super) fn new_formulas(&self, conversion: &Conversion) -> Vec<NewFormula> {
        let has_formula = |field: &&Field| matches!(field.kind, Kind::Derived { .. });
        let old = conversion.old.fields().into_iter().filter(has_formula);
        let had_one: Vec<String> = old.filter_map(|field| conversion.sheet_key(&field.key)).collect();
        let mut fields = conversion.new.fields();
        fields.retain(|field| has_formula(field) && !had_one.contains(&field.key));
        if fields.is_empty() {
            return Vec::new();
        }
        let sheets: Vec<Sheet> = self.sheets.values().map(|sheet| conversion.sheet(sheet)).collect();
        let formula = |field: &Field| NewFormula {
            field: field.clone(),
            sheets: sheets.iter().filter_map(|sheet| own_number(field, sheet)).collect(),
        };
        fields.into_iter().map(formula).filter(|formula| !formula.sheets.is_empty()).collect()
    }

    /// Clears a field on every sheet, once the rules that give it a formula are in use.
    pub(crate) fn follow_formula(&mut self, field: &Field) {
        for sheet in self.sheets.values_mut().filter(|sheet| sheet.get(&field.key).is_some()) {
            sheet.set(&field.key, ());
        }
    }
}

fn own_number(field: &Field, sheet: &Sheet) -> Option<String> {
    let own = field.given(sheet)?;
    let followed = field.number(&sheet.clone().with(&field.key, ()));
    let difference = if own == followed { String::new() } else { format!(", not {followed}") };
    Some(format!("{:.40} has {own}{difference}", sheet::name(sheet)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Random;
    use crate::rules::Ruleset;

    fn rules(max_hp: &str) -> Ruleset {
        Ruleset::from_text(&format!("Sheet:\nBody = 3\nMax HP = {max_hp}\nAttack:\nDamage = d6")).unwrap()
    }

    /// A knight with a Max HP of their own, and a rat with none.
    fn campaign(system: Ruleset) -> Campaign {
        let random = &mut Random::seeded(1);
        let mut campaign = Campaign::new(system, "Ours", random);
        campaign.add_sheet(Sheet::default().with("name", "Knight").with("max_hp", 12), random).unwrap();
        campaign.add_sheet(Sheet::default().with("name", "Rat"), random).unwrap();
        campaign
    }

    #[test]
    fn giving_a_field_a_formula_warns_of_the_sheets_that_would_ignore_it_and_offers_to_follow_it() {
        let mut campaign = campaign(rules("10"));
        let new = rules("Body * 10");
        let formulas = campaign.new_formulas(&Conversion::between(campaign.about(), new.about()));
        let warnings: Vec<String> = formulas.iter().map(NewFormula::warning).collect();
        let warning = "Max HP now has a formula, but a sheet that has its own number keeps it: Knight has 12, not 30.";
        assert_eq!(warnings, [warning]);
        campaign.follow_formula(&formulas[0].field);
        let maximums: Vec<i32> = campaign.sheets.values().map(|sheet| new.about().max_hp.number(sheet)).collect();
        assert_eq!(maximums, [30, 30]);
    }

    #[test]
    fn a_number_that_was_typed_over_an_earlier_formula_gets_no_warning() {
        let campaign = campaign(rules("Body * 5"));
        assert!(campaign.new_formulas(&Conversion::between(campaign.about(), rules("Body * 10").about())).is_empty());
    }
}
