//! Forms drawn from a system's description of its fields.

mod aids;
mod amounts;
mod entries;
mod field;
mod modifiers;
mod moves;
mod parts;
mod picks;
mod sheet;
mod some_of;

pub(super) use aids::{
    aids_form, borne_conditions, campaign_conditions, check_formula, condition_buttons, condition_form,
};
pub(super) use entries::List;
pub(super) use field::{field, fields};
pub(super) use modifiers::modifiers;
pub(super) use moves::{move_picker, moves_form};
pub(super) use sheet::{action_form, entry_form, orders_form, section_form, state_form, switch_form};
