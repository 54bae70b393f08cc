//! What is wrong with an item or a condition that its fields alone cannot tell.

use super::condition::STATS;
use super::{Condition, Item};
use crate::rules::About;
use crate::rules::sheet::is_called;
use crate::schema::Record;

impl Item {
    pub(crate) fn check(&self, about: &About) -> Result<(), String> {
        self.terms.flaw.clone().map_or(Ok(()), Err)?;
        self.amount.iter().try_for_each(|formula| about.check_amount(formula))
    }
}

impl Condition {
    pub(crate) fn check(&self, about: &About) -> Result<(), String> {
        for (name, _) in STATS.amounts(&self.effects) {
            if !about.stats.iter().any(|stat| is_called(stat, name)) {
                return Err(format!("There is no stat “{name:.40}”."));
            }
        }
        self.hp_changes()
            .into_iter()
            .filter(|formula| !formula.is_empty())
            .try_for_each(|text| about.check_amount(text))
    }
}

/// A sentence for each of a sheet's items and conditions that will not work as it is written.
pub(crate) fn flaws(about: &About, sheet: &Record) -> Vec<String> {
    let mut flaws = Vec::new();
    for item in Item::all(about, sheet) {
        flaws.extend(item.check(about).err().map(|flaw| format!("{:.40}: {flaw}", item.name)));
    }
    for condition in Condition::all(sheet) {
        flaws.extend(condition.check(about).err().map(|flaw| format!("{:.40}: {flaw}", condition.name())));
    }
    flaws
}
