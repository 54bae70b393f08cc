//! A rest between fights, for the party and for the lab's fights in a row.

use serde::{Deserialize, Serialize};

use super::vitals::is_a_pool;
use super::{About, Vitals};
use crate::rulebook::Numbers;
use crate::schema::Sheet;

/// The percentage of each pool's maximum that comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Rest(pub u8);

impl Rest {
    pub(crate) const NONE: Rest = Rest(0);
    pub(crate) const FULL: Rest = Rest(100);
    pub(crate) const CHOICES: [Rest; 5] = [Rest::NONE, Rest(25), Rest(50), Rest(75), Rest::FULL];

    pub(crate) fn label(self) -> String {
        match self.0 {
            0 => "No rest".to_owned(),
            100.. => "A full rest".to_owned(),
            share => format!("A rest that gives back {share}%"),
        }
    }

    /// Shares round up, so any rest puts the fallen back on their feet. It clears whatever a full rest clears.
    pub(crate) fn apply(self, about: &About, sheet: &mut Sheet) {
        if self == Rest::NONE {
            return;
        }
        let mut vitals = about.vitals(sheet);
        self.refill(about, &about.maxima(sheet), &mut vitals);
        about.rest(sheet);
        about.store_vitals(&vitals, sheet);
    }

    pub(crate) fn refill(self, about: &About, maxima: &Numbers, vitals: &mut Vitals) {
        for (_, (left, &most)) in
            about.numbers().zip(vitals.numbers.iter_mut().zip(maxima)).filter(|(field, _)| is_a_pool(field))
        {
            let regained = (i64::from(most) * i64::from(self.0) + 99) / 100;
            *left = left.saturating_add(regained as i32).min(most);
        }
        about.clear_counters(vitals);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::rules::SystemId;

    #[test]
    fn a_rest_gives_back_a_share_of_each_maximum_and_never_a_saving_throw() {
        let about = SystemId::D10.about();
        let worn =
            Sheet::from(&json!({"max_hp": 10, "hp": 0, "max_stamina": 40, "stamina": 25, "saving_throw_used": true}));
        let after = Rest::CHOICES.map(|rest| {
            let mut sheet = worn.clone();
            rest.apply(about, &mut sheet);
            assert_eq!(sheet.get("saving_throw_used"), Some(&json!(true)));
            [0, 1].map(|pool| about.state[pool].number(&sheet))
        });
        assert_eq!(after, [[0, 25], [3, 35], [5, 40], [8, 40], [10, 40]]);
    }
}
