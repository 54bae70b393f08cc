//! What a fighter is free to choose: a move, and the values of an action's or an order's fields.

use serde_json::Value;

use crate::rules::moves::SheetMove;
use crate::rules::{About, sheet};
use crate::schema::{Action, Field, Kind, Record, limits, same_name};

/// A number in an action is tried from 0 up to this.
pub(super) const LARGEST_NUMBER: i32 = 20;
/// What an action picks to fight with no weapon.
pub(super) const UNARMED_PICK: i32 = -1;

/// A sheet's moves. Weapons can be put away, so fighting unarmed comes after those. A spell list has no such move.
pub(super) fn moves_on_offer(about: &About, sheet: &Record) -> Vec<SheetMove> {
    let list = about.move_list();
    let mut moves = about.moves(sheet);
    if list.item() == "weapon" && !list.in_play(sheet).is_empty() {
        moves.push(list.bare_move(sheet::UNARMED, UNARMED_PICK));
    }
    moves
}

impl About {
    /// Whether two actions make one move in one way.
    pub(crate) fn is_the_same_attack(&self, one: &Action, other: &Action) -> bool {
        let fields = || self.attack.iter().chain([self.move_pick()]);
        Field::resolve(fields(), one) == Field::resolve(fields(), other)
    }
}

/// The values that lie one change away from what `record` has in a field other than the move. `sheet` has the skills to
/// pick from. An option that the GM grants has none.
pub(super) fn other_values(field: &Field, record: &Record, sheet: &Record) -> Vec<Value> {
    if field.is_granted || !(field.applies)(record) {
        return Vec::new();
    }
    let mut values = values(field, record, sheet);
    values.retain(|value| *value != field.resolved(record));
    values
}

fn values(field: &Field, record: &Record, sheet: &Record) -> Vec<Value> {
    match field.kind {
        Kind::Flag { .. } => vec![false.into(), true.into()],
        // Asking is no way to play.
        Kind::Choice(ref choices) => {
            choices.iter().filter(|choice| choice.key != "ask").map(|choice| choice.value()).collect()
        }
        Kind::Picks { .. } => {
            let offered = sheet::offered(field, sheet);
            let picked = field.names(record);
            let is_picked = |name: &str| picked.iter().any(|picked| same_name(picked, name));
            let toggling = |one: &String| -> Vec<&str> {
                offered.iter().map(String::as_str).filter(|name| is_picked(name) != same_name(name, one)).collect()
            };
            offered
                .iter()
                .map(toggling)
                .filter(|names| names.len() <= limits::DECLARED_SKILLS)
                .map(Value::from)
                .collect()
        }
        Kind::Number { min, max, .. } => {
            let number = field.number(record);
            [number - 1, number + 1].map(|next| next.clamp(0, LARGEST_NUMBER).clamp(min, max).into()).into()
        }
        _ => Vec::new(),
    }
}
