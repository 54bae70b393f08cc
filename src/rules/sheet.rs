//! The fields that sheets have in every system.

use std::sync::LazyLock;

use super::moves::PICK_KEY;
use super::{About, Refusal};
use crate::schema::{Field, Kind, Record, Sheet, limits};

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

/// "Sneak, Physical, Poisoned blade".
pub(crate) fn attack_in_words(about: &About, action: &Record, sheet: &Record) -> String {
    let words = |field: &Field| match field.kind {
        Kind::Number { .. } => Some(format!("{} {}", field.label, field.number(action))),
        Kind::Optional { .. } => field.given(action).map(|number| format!("{} {number}", field.label)),
        Kind::Flag { .. } => field.is_on(action).then(|| field.label.clone()),
        Kind::Picks { .. } if field.names(action).is_empty() => None,
        Kind::Pick { .. } if field.label == "Move" && offered(field, sheet).is_empty() => None,
        _ => Some(choice_in_words(field, action, sheet)),
    };
    let words: Vec<String> = about.attack.iter().filter(|field| (field.applies)(action)).filter_map(words).collect();
    if words.is_empty() { "Attack".to_owned() } else { words.join(", ") }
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

/// Replaces the values of one entry of a list. It is still the same entry, even under another name.
#[cfg(test)]
pub(crate) fn replace_entry(about: &About, list: &Field, index: usize, entry: Record, sheet: &mut Record) {
    about.edit_list(list, sheet, |entries| {
        if let Some((_, values)) = entries.get_mut(index) {
            *values = entry;
        }
    });
}
