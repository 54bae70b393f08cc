//! All that a fight changes on a hero's sheet, on its way to their player.

use serde::{Deserialize, Serialize};

use crate::campaign::Campaign;
use crate::fight::{Fighter, MoveId, Usable};
use crate::rules::aids::{Item, copies};
use crate::rules::{About, Conversion};
use crate::schema::{Record, Sheet, SheetId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct HeroState {
    pub sheet: SheetId,
    /// Their pools, counters, kept numbers and conditions.
    #[serde(skip_serializing_if = "Record::is_empty")]
    state: Record,
    /// What is left of each move and item that can run out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left: Vec<(MoveId, i32)>,
}

impl HeroState {
    /// `conversion` leads from the fight's rules to the campaign's.
    pub(super) fn of(hero: &Fighter, campaign: &Campaign, conversion: &Conversion) -> Self {
        let mut hero = hero.clone();
        hero.carry_over(conversion);
        let mut state = Sheet::default();
        campaign.about().carry_state(&hero.combatant.sheet, &mut state);
        copies::follow_borne(&campaign.conditions(), &mut state);
        let left_of = |usable: Usable| {
            let left = match &usable {
                Usable::Move(made) => made.uses.and(Some(made.uses_left)),
                Usable::Item(item) => hero.left_of(item),
            };
            Some((usable.id(), left?))
        };
        let left = hero.usables(campaign.about()).into_iter().filter_map(left_of).collect();
        HeroState { sheet: hero.source.clone(), state: state.0, left }
    }

    /// Leaves the sheet as it is if any of this is past the limits.
    pub(super) fn put_on(&self, about: &About, sheet: &mut Sheet) {
        let left = |id: &str, is_item: bool| {
            self.left.iter().find(|(made, _)| *made.id == *id && made.is_item == is_item).map(|(_, left)| *left)
        };
        let items = Item::all(about, sheet);
        let used = |id: &str| {
            let quantity = items.iter().find(|item| *item.id == *id)?.quantity?;
            Some(quantity.saturating_sub(left(id, true)?))
        };
        let mut updated = sheet.clone();
        about.carry_state(&self.state.clone().into(), &mut updated);
        about.set_uses_left(&mut updated, &|made, _| left(&made.id, false).unwrap_or(made.uses_left));
        Item::use_up(&mut updated, &|id| used(id).unwrap_or(0));
        if about.check_sheet(&updated).is_ok() {
            *sheet = updated;
        }
    }
}
