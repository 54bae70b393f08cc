//! A list of weapons, skills or the like, each with fields of its own.

use std::sync::Arc;

use super::field::{bound, field, fields, has_room_for, titled};
use crate::rules::aids;
use crate::rules::sheet::{self, NAME};
use crate::schema::typed::Unread;
use crate::schema::{EntryId, Field, Kind, Record, same_name};
use crate::ui::prelude::*;

/// Draws all of an entry but its name.
type Form = Arc<dyn Fn(&Bind<Record>) -> AnyView + Send + Sync>;

struct List {
    field: Field,
    item: &'static str,
    form: Form,
    sheet: Bind<Record>,
    entries: Memo<Vec<(EntryId, Record)>>,
}

/// Each entry has a plain control for each of its fields.
pub(super) fn plain_entries(field: &Field, parts: &[Field], sheet: &Bind<Record>) -> AnyView {
    let (others, owner): (Vec<_>, _) = (parts.iter().filter(|part| **part != *NAME).cloned().collect(), sheet.clone());
    entries(field, sheet, Arc::new(move |entry| fields(&others, entry, &owner)))
}

pub(super) fn entries(field: &Field, sheet: &Bind<Record>, form: Form) -> AnyView {
    let Kind::List { item, .. } = field.kind else { return nothing() };
    let (listed, holder) = (field.clone(), sheet.clone());
    let entries = memo(move || listed.identified(&holder.get()));
    let list = Arc::new(List { field: field.clone(), item, form, sheet: sheet.clone(), entries });
    let ids = move || entries.read().iter().map(|(id, _)| id.to_string()).collect();
    let added = list.clone();
    let add = button(&format!("Add {item}"), move || added.add());
    titled(&field.label, vec![each(ids, move |id| entry(&list, id.into())), row(vec![add])])
}

fn entry(list: &Arc<List>, id: EntryId) -> AnyView {
    let (entries, item, [edited, removed]) = (list.entries, list.item, [list.clone(), list.clone()]);
    let found = memo(move || {
        let entries = entries.read();
        let place = entries.iter().position(|(other, _)| *other == id)?;
        Some((place, entries[place].1.clone()))
    });
    let place = memo(move || found.read().as_ref().map(|(place, _)| *place));
    let entry = Bind::new(
        move || found.get().map(|(_, entry)| entry).unwrap_or_default(),
        move |entry| {
            if let Some(place) = place.get_untracked() {
                edited.sheet.update(|sheet| sheet::replace_entry(&app().about(), &edited.field, place, entry, sheet));
            }
        },
    );
    let title = move || format!("{item} {}", place.get().map_or(0, |place| place + 1));
    let remove = live(move || {
        let removed = removed.clone();
        let remove = move || {
            if let Some(place) = place.get_untracked() {
                removed.remove(place);
            }
        };
        Button::icon(Icon::CLOSE, &format!("Remove {}", title()), remove).view()
    });
    let head = block("entry-head", vec![name(list, &entry, place), remove]);
    view! { <div class="entry" role="group" aria-label=following(title)>{head}{(list.form)(&entry)}</div> }.into_any()
}

/// Where entries are picked or offered by name, two may not share one.
fn name(list: &Arc<List>, entry: &Bind<Record>, place: Memo<Option<usize>>) -> AnyView {
    let about = app().about();
    let picks_by_name = |pick: &Field| matches!(&pick.kind, Kind::Picks { list: from, .. } if *from == list.field);
    if !about.attack.iter().chain(&about.defence).any(picks_by_name) && !aids::fields().contains(&&list.field) {
        return field(&NAME, entry, &list.sheet);
    }
    let list = list.clone();
    let check = move |typed: &str| {
        let typed = Record::default().with(&NAME.key, typed);
        if list.places_of(sheet::name(&typed)).into_iter().any(|other| Some(other) != place.get()) {
            return Err(Unread::Unfinished(format!("Another {} has that name.", list.item)));
        }
        Ok(())
    };
    checked_input(&NAME.label, bound(&NAME, entry, |name, entry| name.text(entry).to_owned()), Arc::new(check))
}

impl List {
    fn places_of(&self, name: &str) -> Vec<usize> {
        let entries = self.field.entries(&self.sheet.peek());
        (0..entries.len()).filter(|place| same_name(sheet::name(&entries[*place]), name)).collect()
    }

    fn add(&self) {
        let mut entries = self.field.identified(&self.sheet.peek());
        if has_room_for(entries.len() + 1, &self.field.label) {
            let (initial, rest) = self.item.split_at(1);
            let mut names = (entries.len() + 1..).map(|number| format!("{}{rest} {number}", initial.to_uppercase()));
            let entry = Record::default().with(&NAME.key, names.find(|name| self.places_of(name).is_empty()));
            entries.push((EntryId::random(app().dice().word()), entry));
            self.sheet.update(|sheet| self.field.set_entries(sheet, entries));
        }
    }

    fn remove(&self, place: usize) {
        let (about, before) = (app().about(), self.sheet.peek());
        let Some(entry) = self.field.entries(&before).into_iter().nth(place) else { return };
        let mut after = before.clone();
        about.edit_list(&self.field, &mut after, |entries| drop(entries.remove(place)));
        let mut done = format!("{} was removed.", sheet::name(&entry));
        let picks_from_here = |pick: &&Field| matches!(&pick.kind, Kind::Pick { list, .. } if *list == self.field);
        for pick in about.attack.iter().filter(picks_from_here) {
            let was_usual = usize::try_from(pick.number(&about.usual.group(&before))) == Ok(place);
            if was_usual && let Some(first) = sheet::offered(pick, &after).first() {
                done += &format!(" The usual {} is now {first}.", self.item);
            }
        }
        app().undoably(&done, || self.sheet.set(after));
    }
}
