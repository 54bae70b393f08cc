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
mod walking;

use place::DataPlace;
use serde_json::Value;
pub(crate) use turns::Turns;

use super::key::{DocumentKind, Key, StoredName};
use crate::rules::Ruleset;
use crate::schema::json::decode;
use crate::schema::{Sheet, SheetId, SortedMap};

/// Of documents, backups and links alike.
pub(crate) const FORMAT_VERSION: u64 = 4;

/// In the order in which they run. Each finds its data as the steps above it left it.
const STEPS: &[MigrationStep] = &[
    MigrationStep::to(2, DataPlace::Sheet, to_2::mark_balanced_copy),
    MigrationStep::to(2, DataPlace::Entry, to_2::move_note_out_of_narration),
    MigrationStep::to(2, DataPlace::Fight, to_2::keep_last_targets),
    MigrationStep::to(2, DataPlace::Calculator, to_2::keep_only_what_was_tried),
    MigrationStep::to(2, DataPlace::Lab, to_2::move_set_up_into_lineup),
    MigrationStep::to(3, DataPlace::Fight, to_3::shorten_changes),
    MigrationStep::to(3, DataPlace::Fight, to_3::note_who_has_acted),
    MigrationStep::to(3, DataPlace::Script, to_3::key_answers),
    MigrationStep::to(3, DataPlace::Lab, to_3::pick_the_sides),
    MigrationStep::to(3, DataPlace::Fighter, to_3::bear_modifiers_as_conditions),
    MigrationStep::to(3, DataPlace::Attack, to_3::make_one_offs),
    MigrationStep::to(3, DataPlace::Calculator, to_3::make_one_offs),
    MigrationStep::to(3, DataPlace::Fight, to_3::spend_free_moves),
    MigrationStep::to(4, DataPlace::Sheet, to_4::pick_the_usual_weapon),
    MigrationStep::to(4, DataPlace::Fighter, to_4::pick_the_last_weapon),
    MigrationStep::to(4, DataPlace::Fight, to_4::pick_the_declared_weapons),
    MigrationStep::to(4, DataPlace::Calculator, to_4::pick_the_tried_weapon),
    MigrationStep::to(4, DataPlace::Entry, to_4_fights::tell_by_deeds),
    MigrationStep::to(4, DataPlace::Attack, to_4_fights::forget_the_automatic_aim),
    MigrationStep::to(4, DataPlace::PlayersLink, to_4_fights::tell_the_story_apart),
];

/// A migration's edit. The JSON is unchecked, so an edit leaves alone whatever is not of the shape that it expects.
type JsonEdit = fn(&mut Value, MigrationContext);

/// One change of format, made wherever its `place` occurs.
struct MigrationStep {
    /// The first version that does not need it.
    to: u64,
    place: DataPlace,
    edit: JsonEdit,
}

/// What a step may know besides the data that it edits.
#[derive(Clone, Copy)]
struct MigrationContext<'a> {
    /// The rules that the data is played under.
    system: &'a Ruleset,
    /// A stored campaign's sheets, which are read before its other parts. A link has none.
    sheets: &'a SortedMap<SheetId, Sheet>,
}

impl MigrationStep {
    const fn to(to: u64, place: DataPlace, edit: JsonEdit) -> MigrationStep {
        MigrationStep { to, place, edit }
    }
}

impl<'a> MigrationContext<'a> {
    fn under(system: &'a Ruleset) -> Self {
        static NONE: SortedMap<SheetId, Sheet> = SortedMap::new();
        MigrationContext { system, sheets: &NONE }
    }
}

fn steps_after(version: u64) -> impl Iterator<Item = &'static MigrationStep> {
    STEPS.iter().filter(move |step| step.to > version)
}

fn upgrade(version: u64, place: DataPlace, data: &mut Value, context: MigrationContext) {
    for step in steps_after(version) {
        place.edit_each(step.place, step.edit, data, context);
    }
}

/// A stored document of an older version, with all that its steps may need.
pub(crate) struct OldDocument<'a> {
    pub(super) key: &'a Key,
    pub version: u64,
    pub data: Value,
    /// A fight's pages, each with its version, which may be older than the fight's own.
    pub pages: Vec<(u64, Value)>,
    pub system: &'a Ruleset,
    pub sheets: &'a SortedMap<SheetId, Sheet>,
}

/// Whether some stored text is a document of an older version. It goes by the last key, and so parses nothing.
pub(super) fn is_needed_for(name: &str, text: &str) -> bool {
    let version = || text.strip_suffix('}')?.rsplit_once("\"version\":")?.1.parse::<u64>().ok();
    matches!(StoredName::parse(name), StoredName::Document(Key::In(..)))
        && version().is_some_and(|version| version < FORMAT_VERSION)
}

/// A document's data as it is written today. A fight comes with the entries of its pages in its log.
pub(super) fn document(OldDocument { key, version, mut data, pages, system, sheets }: OldDocument) -> Value {
    let context = MigrationContext { system, sheets };
    let place = match key {
        Key::Settings => return data,
        Key::In(_, DocumentKind::Head) => DataPlace::Head,
        Key::In(_, DocumentKind::Sheet(_)) => DataPlace::Sheet,
        Key::In(_, DocumentKind::Fight(_)) => DataPlace::Fight,
        Key::In(_, DocumentKind::Calculator) => DataPlace::Calculator,
        Key::In(_, DocumentKind::Lab) => DataPlace::Lab,
        Key::In(_, DocumentKind::Workshop) => DataPlace::Workshop,
    };
    let mut entries = Vec::new();
    for (page_version, mut page) in pages {
        for step in steps_after(page_version).filter(|step| step.to <= version) {
            DataPlace::Page.edit_each(step.place, step.edit, &mut page, context);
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
            "calculation" | "sheet" | "lab" => (DataPlace::Excerpt, &shared["system"]),
            "campaign" => (DataPlace::Handover, &shared["system"]),
            "fight" => (DataPlace::FightLink, &shared["fight"]["system"]),
            "turns" => (DataPlace::TurnsLink, &shared["base"]["carried"]["system"]),
            "players" => (DataPlace::PlayersLink, &shared["system"]),
            "news" => (DataPlace::News, &Value::Null),
            "calculator" => (DataPlace::Published, &shared["excerpt"]["system"]),
            _ => continue,
        };
        let system = decode(system.clone()).unwrap_or_default();
        upgrade(version, place, shared, MigrationContext::under(&system));
        if let (DataPlace::TurnsLink, Some(turns)) = (place, shared.as_object_mut()) {
            turns.insert("version".to_owned(), version.into());
        }
    }
    link
}
