//! How a system describes its sheets, actions and switches. Forms, spreadsheets and sweeps are driven by this.

mod check;
mod choices;
mod decoder;
mod differences;
mod entries;
mod field;
mod id;
pub(crate) mod json;
pub(crate) mod limits;
mod merge;
mod pairing;
mod patch;
mod plurals;
mod record;
mod row_entries;
mod rows;
mod sorted;
mod sorting;
pub(crate) mod typed;

pub(crate) use check::check;
pub(crate) use choices::{ChoiceValue, Choices, choices};
pub(crate) use differences::differences;
pub(crate) use field::{Field, FieldFormula, Kind, Refers, listed, same_name};
pub(crate) use id::{CampaignId, EntryId, FightId, SheetId};
pub(crate) use merge::Merge;
pub(crate) use pairing::pair_up;
pub(crate) use patch::Patch;
pub(crate) use plurals::so_many;
pub(crate) use record::{Action, Record, Sheet, Switches};
pub(crate) use rows::Row;
pub(crate) use sorted::{SortedMap, SortedSet};
pub(crate) use sorting::{sort_by, sort_by_key, with_last};
