//! Brings what an older format version stored, backed up or linked up to date, as JSON, before anything is decoded.
//! Nothing outside this module knows what the older versions were like.

mod history;
mod place;
#[cfg(test)]
mod tests;
mod to_2;
mod to_3;
mod to_4;
mod to_4_fights;
mod turns;

use std::cell::Cell;

use place::Place;
use serde_json::Value;
pub(crate) use turns::Turns;

use super::key::{Key, Named, Part};
use crate::rules::Ruleset;
use crate::schema::json::decode;
use crate::schema::{Sheet, SheetId, SortedMap};

/// Of documents, backups and links alike.
pub(crate) const FORMAT_VERSION: u64 = 4;

/// In the order in which they run. Each finds its data as the steps above it left it.
const STEPS: &[Step] = &[
    Step::to(2, Place::Sheet, to_2::mark_balanced_copy),
    Step::to(2, Place::Entry, to_2::move_note_out_of_narration),
    Step::to(2, Place::Fight, to_2::keep_last_targets),
    Step::to(2, Place::Calculator, to_2::keep_only_what_was_tried),
    Step::to(2, Place::Lab, to_2::move_set_up_into_lineup),
    Step::to(3, Place::Head, to_3::split_party_change),
    Step::to(3, Place::Fight, to_3::shorten_changes),
    Step::to(3, Place::Fight, to_3::note_who_has_acted),
    Step::to(3, Place::Script, to_3::key_answers),
    Step::to(3, Place::Lab, to_3::pick_the_sides),
    Step::to(3, Place::Fighter, to_3::bear_modifiers_as_conditions),
    Step::to(3, Place::Attack, to_3::make_one_offs),
    Step::to(3, Place::Calculator, to_3::make_one_offs),
    Step::to(3, Place::Fight, to_3::spend_free_moves),
    Step::to(4, Place::Sheet, to_4::pick_the_usual_weapon),
    Step::to(4, Place::Fighter, to_4::pick_the_last_weapon),
    Step::to(4, Place::Fight, to_4::pick_the_declared_weapons),
    Step::to(4, Place::Calculator, to_4::pick_the_tried_weapon),
    Step::to(4, Place::Entry, to_4_fights::tell_by_deeds),
    Step::to(4, Place::Attack, to_4_fights::forget_the_automatic_aim),
    Step::to(4, Place::PlayersLink, to_4_fights::tell_the_story_apart),
];

/// It is handed unchecked JSON, and leaves alone whatever is not of the shape that it expects.
type Edit = fn(&mut Value, Context);

/// One change of format, made wherever its `place` occurs.
struct Step {
    /// The first version that does not need it.
    to: u64,
    place: Place,
    edit: Edit,
}

/// What a step may know besides the data that it edits.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// The rules that the data is played under.
    system: &'a Ruleset,
    /// A stored campaign's sheets, which are read before its other parts. A link has none.
    sheets: &'a SortedMap<SheetId, Sheet>,
}

impl Step {
    const fn to(to: u64, place: Place, edit: Edit) -> Step {
        Step { to, place, edit }
    }
}

impl<'a> Context<'a> {
    fn under(system: &'a Ruleset) -> Self {
        static NONE: SortedMap<SheetId, Sheet> = SortedMap::new();
        Context { system, sheets: &NONE }
    }
}

fn steps_after(version: u64) -> impl Iterator<Item = &'static Step> {
    STEPS.iter().filter(move |step| step.to > version)
}

fn upgrade(version: u64, place: Place, data: &mut Value, context: Context) {
    for step in steps_after(version) {
        place.edit_each(step.place, step.edit, data, context);
    }
}

/// A stored document of an older version, with all that its steps may need.
pub(super) struct Older<'a> {
    pub key: &'a Key,
    pub version: u64,
    pub data: Value,
    /// A fight's pages, each with its version, which may be older than the fight's own.
    pub pages: Vec<(u64, Value)>,
    pub system: &'a Ruleset,
    pub sheets: &'a SortedMap<SheetId, Sheet>,
}

type Upgrader = fn(Older) -> Value;

thread_local! {
    /// Storage reaches the steps only through this pointer, which keeps them out of the page's first file.
    static UPGRADER: Cell<Option<Upgrader>> =
        const { Cell::new(if cfg!(target_family = "wasm") { None } else { Some(upgraded_document) }) };
}

/// In a browser, this must be called before anything is read that `is_needed_for`.
pub(crate) fn install() {
    // Otherwise the optimiser sees the pointer's only value, and calls that directly.
    UPGRADER.set(std::hint::black_box(Some(upgraded_document)));
}

/// Whether some stored text is a document of an older version. It goes by the last key, and so parses nothing.
pub(crate) fn is_needed_for(name: &str, text: &str) -> bool {
    let version = || text.strip_suffix('}')?.rsplit_once("\"version\":")?.1.parse::<u64>().ok();
    matches!(Named::parse(name), Named::Document(Key::In(..)))
        && version().is_some_and(|version| version < FORMAT_VERSION)
}

/// A document's data as it is written today. A fight comes with the entries of its pages in its log.
pub(super) fn document(older: Older) -> Result<Value, String> {
    if *older.key == Key::Settings {
        return Ok(older.data);
    }
    let upgrade =
        UPGRADER.get().ok_or("The part of Reckoner that reads older saves has not loaded. Reload the page.")?;
    Ok(upgrade(older))
}

fn upgraded_document(Older { key, version, mut data, pages, system, sheets }: Older) -> Value {
    let context = Context { system, sheets };
    let place = match key {
        Key::Settings => return data,
        Key::In(_, Part::Head) => Place::Head,
        Key::In(_, Part::Sheet(_)) => Place::Sheet,
        Key::In(_, Part::Fight(_)) => Place::Fight,
        Key::In(_, Part::Calculator) => Place::Calculator,
        Key::In(_, Part::Lab) => Place::Lab,
        Key::In(_, Part::Workshop) => Place::Workshop,
    };
    let mut entries = Vec::new();
    for (page_version, mut page) in pages {
        for step in steps_after(page_version).filter(|step| step.to <= version) {
            Place::Page.edit_each(step.place, step.edit, &mut page, context);
        }
        entries.append(page.as_array_mut().unwrap_or(&mut Vec::new()));
    }
    if let Some(log) = data.get_mut("log").and_then(Value::as_object_mut) {
        log.insert("entries".to_owned(), entries.into());
    }
    upgrade(version, place, &mut data, context);
    data
}

/// A link's JSON as it is written today.
pub(crate) fn link(version: u64, mut link: Value) -> Value {
    if version == FORMAT_VERSION {
        return link;
    }
    for (kind, shared) in link.as_object_mut().into_iter().flatten() {
        let (place, system) = match kind.as_str() {
            "calculation" | "sheet" | "lab" => (Place::Excerpt, &shared["system"]),
            "campaign" => (Place::Handover, &shared["system"]),
            "fight" => (Place::FightLink, &shared["fight"]["system"]),
            "turns" => (Place::TurnsLink, &shared["base"]["carried"]["system"]),
            "players" => (Place::PlayersLink, &shared["system"]),
            "news" => (Place::News, &Value::Null),
            "calculator" => (Place::Published, &shared["excerpt"]["system"]),
            _ => continue,
        };
        let system = decode(system.clone()).unwrap_or_default();
        upgrade(version, place, shared, Context::under(&system));
        if let (Place::TurnsLink, Some(turns)) = (place, shared.as_object_mut()) {
            turns.insert("version".to_owned(), version.into());
        }
    }
    link
}
