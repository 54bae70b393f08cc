//! The fields that sheets have in every system.

use std::sync::LazyLock;

use super::Refusal;
use crate::schema::{Field, Kind, Record, Sheet, limits, same_name};

pub(crate) static NAME: LazyLock<Field> =
    LazyLock::new(|| Field::name("name", "Name").aliases(&["character", "character name", "fighter"]));
pub(crate) static PLAYER: LazyLock<Field> =
    LazyLock::new(|| Field::flag("player", "Hero", false).aliases(&["side", "pc", "player character"]));
pub(crate) static NOTES: LazyLock<Field> =
    LazyLock::new(|| Field::new("notes", "Notes", Kind::Text { limit: limits::NOTE }).aliases(&["note"]));
pub(crate) static ATTACKS_PER_TURN: LazyLock<Field> =
    LazyLock::new(|| Field::new("attacks_per_turn", "Attacks per turn", Kind::Number { min: 1, max: 20, default: 1 }));
pub(super) const HP: &str = "hp";
pub(super) const USUAL_KEY: &str = "usual";
/// Where an action has its move.
pub(crate) const PICK_KEY: &str = "weapon";

/// Max HP where it is a plain number.
pub(super) static MAX_HP: LazyLock<Field> =
    LazyLock::new(|| max_hp(Kind::Number { min: 1, max: limits::POOL, default: 1 }));

pub(super) fn max_hp(kind: Kind) -> Field {
    Field::new("max_hp", "Max HP", kind).aliases(&["hp max", "maximum hp", "max health", "max hit points", "total hp"])
}

pub(super) fn hp(max: &Field) -> Field {
    Field::new(HP, "HP", Kind::Pool { max: max.clone() }).aliases(&["health", "hit points"])
}

pub(super) fn usual(fields: Vec<Field>) -> Field {
    Field::new(USUAL_KEY, "Usual action", Kind::Group(fields))
        .hint("What automatic turns and the lab play for this character.")
}

pub(crate) const UNARMED: &str = "Unarmed";

pub(super) fn weapon(list: &Field) -> Field {
    let label = if matches!(list.kind, Kind::List { item: "weapon", .. }) { "Weapon" } else { "Move" };
    Field::new(PICK_KEY, label, Kind::Pick { list: list.clone(), none: UNARMED })
}

pub(crate) fn name(sheet: &Record) -> &str {
    sheet.name()
}

/// Notes are the GM's own, and would only lengthen a fight, a question or a link that is about numbers.
pub(crate) fn without_notes(sheet: &Sheet) -> Sheet {
    sheet.clone().with(&NOTES.key, ())
}

/// On a copy that the lab has made fair: what it added to the name. That is the GM's business, so a fight leaves it off.
pub(crate) const BALANCED_KEY: &str = "balanced";

pub(crate) fn name_in_play(sheet: &Record) -> &str {
    let added = sheet.get(BALANCED_KEY).and_then(|added| added.as_str()).unwrap_or_default();
    name(sheet).strip_suffix(added).unwrap_or(name(sheet))
}

/// The names that a `Pick` or `Picks` field can choose among on this sheet.
pub(crate) fn offered(field: &Field, sheet: &Record) -> Vec<String> {
    let entries = match field.kind {
        Kind::Pick { ref list, .. } => list.in_play(sheet).into_iter().map(|(_, entry)| entry).collect(),
        Kind::Picks { ref list, eligible } => list.entries(sheet).into_iter().filter(eligible).collect(),
        _ => Vec::new(),
    };
    entries.iter().map(|entry| name(entry).to_owned()).collect()
}

/// What an action or an order has in one field, with a weapon by its name on `sheet`.
pub(crate) fn choice_in_words(field: &Field, chosen: &Record, sheet: &Record) -> String {
    match field.kind {
        Kind::Pick { none, ref list } => {
            let pick = field.given(chosen).unwrap_or_else(|| list.usual_move(sheet));
            offered(field, sheet).into_iter().nth(pick as usize).unwrap_or_else(|| none.to_owned())
        }
        Kind::Picks { .. } if field.names(chosen).is_empty() => "none".to_owned(),
        _ => field.shown(chosen),
    }
}

/// The weapon that `action` picks. A fighter with no weapons is unarmed by default.
pub(super) fn picked<'a, W>(
    pick: &Field,
    action: &Record,
    weapons: &'a [W],
    owner: &str,
) -> Result<Option<&'a W>, Refusal> {
    let index = pick.number(action);
    match usize::try_from(index).ok().and_then(|index| weapons.get(index)) {
        None if index > 0 => Err(Refusal::NoSuchWeapon(owner.to_owned(), index + 1)),
        weapon => Ok(weapon),
    }
}

/// A field by its key or its label, as people type either.
pub(super) fn is_called(field: &Field, name: &str) -> bool {
    let label = field.label.trim_end_matches('%');
    [&field.key, label].into_iter().any(|own| same_name(own, name))
}
