//! Where each kind of thing occurs in stored JSON, so that a step is written once for all its occurrences.

use serde_json::Value;

use super::walking::each;
use super::{JsonEdit, MigrationContext, history};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DataPlace {
    /// A campaign's own document.
    Head,
    /// A whole sheet.
    Sheet,
    /// A whole sheet, or only some of its fields, as in the values tried on one.
    Values,
    Calculator,
    Lab,
    Workshop,
    /// With its whole log.
    Fight,
    /// As they stand, and as they stood before and after each entry: the log's changes are rewritten to match.
    Fighter,
    /// A run of a log's entries.
    Page,
    Entry,
    /// An attack as it was declared.
    Attack,
    /// An attack's dice and choices.
    Script,
    /// What a link to a calculation, a sheet or the lab holds.
    Excerpt,
    Handover,
    FightLink,
    TurnsLink,
    PlayersLink,
    /// A fight for those who hold a copy of its campaign.
    News,
    Published,
}

impl DataPlace {
    /// What it holds, by path. A `*` is each item of a list, or each value of a map.
    fn contents(self) -> &'static [(&'static str, DataPlace)] {
        use DataPlace::*;
        match self {
            Head => &[("given/returned/*/sheet", Sheet), ("taken/sheets/*", Sheet)],
            Calculator => &[
                ("slots/*/tried", Sheet),
                ("slots/*/changes/*", Values),
                ("slots/*/picked_from", Values),
                ("script", Script),
            ],
            Fight => &[
                ("scene/fighters/*", Fighter),
                ("log/entries", Page),
                ("log/undone_corrections", Page),
                ("pending", Attack),
                ("draft/attack", Attack),
            ],
            Fighter => &[("combatant/sheet", Sheet), ("copied", Sheet), ("arrival", Values)],
            Page => &[("*", Entry)],
            Entry => &[
                ("declared", Attack),
                ("carried/*/before", Sheet),
                ("carried/*/after", Sheet),
                ("earlier_versions", Page),
            ],
            Attack => &[("actor/absent", Sheet), ("aims/*/script", Script)],
            Excerpt => &[("sheets/*/1", Sheet), ("sent_back/base", Sheet), ("calculation", Calculator), ("lab", Lab)],
            Handover => &[("sheets/*/1", Sheet), ("returned/*/sheet", Sheet), ("fight", News)],
            News => &[("states/*/state", Values)],
            Published => &[("excerpt", Excerpt)],
            FightLink => &[("fight", Fight)],
            // Its steps wait for the fight that they go on from: see `Turns`.
            TurnsLink => &[("base/carried", Fight)],
            Sheet => &[("", Values)],
            Values | Lab | Workshop | Script | PlayersLink => &[],
        }
    }

    /// Edits each `wanted` place in `data`, which is one of these. A place is edited before those that it holds.
    pub(super) fn edit_each(self, wanted: DataPlace, edit: JsonEdit, data: &mut Value, context: MigrationContext) {
        if self == wanted && data.is_object() {
            edit(data, context);
        }
        if self == DataPlace::Fight && matches!(wanted, DataPlace::Fighter | DataPlace::Sheet | DataPlace::Values) {
            history::edit_fighters(data, context, &|fighter, context| {
                DataPlace::Fighter.edit_each(wanted, edit, fighter, context);
            });
        }
        for (path, place) in self.contents() {
            each(data, path, &mut |inner| place.edit_each(wanted, edit, inner, context));
        }
    }
}
