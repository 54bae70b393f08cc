//! A list of weapons, skills or the like, each with fields of its own.

use std::sync::Arc;

use super::field::{field, fields};
use super::parts::{bound, has_room_for, titled};
use crate::rules::aid_fields;
use crate::rules::sheet::{self, NAME};
use crate::schema::typed::Unread;
use crate::schema::{EntryId, Field, Kind, Record, limits, same_name};
use crate::ui::prelude::*;

/// Draws all of an entry but its name, from the entry as it is stored.
pub(super) type EntryForm = Arc<dyn Fn(&Bind<Record>) -> AnyView + Send + Sync>;

/// One list on one sheet.
#[derive(Clone)]
pub(in crate::ui) struct List {
    pub field: Field,
    pub sheet: Bind<Record>,
}

impl List {
    pub(in crate::ui) fn new(field: &Field, sheet: &Bind<Record>) -> Self {
        List { field: field.clone(), sheet: sheet.clone() }
    }

    /// A plain control for each field of an entry.
    pub(super) fn plain_form(&self) -> EntryForm {
        let others: Vec<Field> = self.field.parts().iter().filter(|part| **part != *NAME).cloned().collect();
        let sheet = self.sheet.clone();
        Arc::new(move |entry| fields(&others, entry, &sheet))
    }

    /// Every entry, and a button for one more.
    pub(super) fn view(self, form: EntryForm) -> AnyView {
        let added = self.clone();
        let add = button(&format!("Add {}", self.field.item()), move || drop(added.add_new()));
        self.view_with(form, row(vec![add]))
    }

    pub(super) fn view_with(self, form: EntryForm, adder: AnyView) -> AnyView {
        let listed = self.clone();
        let title = self.field.label.clone();
        let ids = move || listed.field.identified(&listed.sheet.get()).into_iter().map(|(id, _)| id).collect();
        titled(&title, vec![each(ids, move |id| self.entry(id, &form)), adder])
    }

    /// One entry, which may be one that everyone has. That is listed on the sheet once it is changed.
    pub(super) fn entry(&self, id: EntryId, form: &EntryForm) -> AnyView {
        let [read, edited, removed] = std::array::from_fn(|_| (self.clone(), id.clone()));
        let found = memo(move || read.0.find(&read.1));
        let place = memo(move || found.read().as_ref().and_then(|(place, _)| *place));
        let entry = Bind::new(
            move || found.get().map(|(_, entry)| entry).unwrap_or_default(),
            move |entry| {
                if found.read_untracked().is_some() {
                    edited.0.put(&edited.1, entry);
                }
            },
        );
        let item = self.field.item();
        let title = move || place.get().map_or_else(|| item.to_owned(), |place| format!("{item} {}", place + 1));
        let remove = live(move || {
            let (list, id) = removed.clone();
            let remove = Button::icon(Icon::BIN, &format!("Remove {}", title()), move || list.remove(&id));
            if place.read().is_some() { remove.view() } else { nothing() }
        });
        let head = block("entry-head", vec![self.name(&entry, id), remove]);
        view! { <div class="entry" role="group" aria-label=following(title)>{head}{form(&entry)}</div> }.into_any()
    }

    /// An entry as it is stored, with its place if the sheet lists it.
    pub(in crate::ui) fn find(&self, id: &EntryId) -> Option<(Option<usize>, Record)> {
        self.field.stored_entry(&self.sheet.get(), id)
    }

    /// Where entries are picked or offered by name, two may not share one.
    fn name(&self, entry: &Bind<Record>, id: EntryId) -> AnyView {
        let about = app().about();
        let picks_by_name = |pick: &Field| matches!(&pick.kind, Kind::Picks { list, .. } if *list == self.field);
        if !about.attack.iter().chain(&about.defence).any(picks_by_name) && !aid_fields().contains(&&self.field) {
            return field(&NAME, entry, &self.sheet);
        }
        let list = self.clone();
        let check = move |typed: &str| {
            let typed = Record::default().with(&NAME.key, typed);
            if list.ids_of(typed.name()).iter().any(|other| *other != id) {
                return Err(Unread::Unfinished(format!("Another {} has that name.", list.field.item())));
            }
            Ok(())
        };
        checked_input(&NAME.label, bound(&NAME, entry, |name, entry| name.text(entry).to_owned()), Arc::new(check))
    }

    fn ids_of(&self, name: &str) -> Vec<EntryId> {
        let entries = self.field.identified(&self.sheet.peek()).into_iter();
        entries.filter(|(_, entry)| same_name(entry.name(), name)).map(|(id, _)| id).collect()
    }

    fn put(&self, id: &EntryId, entry: Record) {
        let mut sheet = self.sheet.peek();
        let count = self.field.identified(&sheet).iter().filter(|(other, _)| other != id).count() + 1;
        if has_room_for(count, &self.field.label) {
            app().about().put_entry(&self.field, id, entry, &mut sheet);
            self.sheet.set(sheet);
        }
    }

    /// Gives the new entry's id, unless there is no room.
    pub(super) fn add(&self, entry: Record) -> Option<EntryId> {
        let id = EntryId::random(app().dice().word());
        let entries = self.field.with_entry(&self.sheet.peek(), (id.clone(), entry));
        has_room_for(entries.len(), &self.field.label).then(|| {
            self.sheet.update(|sheet| app().about().edit_list(&self.field, sheet, |old| *old = entries));
            id
        })
    }

    /// Adds one with a stock name.
    pub(in crate::ui) fn add_new(&self) -> Option<EntryId> {
        let (initial, rest) = self.field.item().split_at(1);
        let count = self.field.entries(&self.sheet.peek()).len();
        let mut names =
            (count + 1..=count + limits::LIST + 1).map(|number| format!("{}{rest} {number}", initial.to_uppercase()));
        self.add(Record::default().with(&NAME.key, names.find(|name| self.ids_of(name).is_empty())))
    }

    fn remove(&self, id: &EntryId) {
        let about = app().about();
        let before = self.sheet.peek();
        let Some((_, entry)) = untrack(|| self.find(id)) else { return };
        let mut after = before.clone();
        about.edit_list(&self.field, &mut after, |entries| entries.retain(|(other, _)| other != id));
        let mut done = format!("{} was removed.", entry.name());
        let pick = about.move_pick();
        let picks_one = |sheet: &Record| pick.given(&about.usual.group(sheet)).is_some();
        if picks_one(&before) && !picks_one(&after) && !sheet::offered(pick, &after).is_empty() {
            done += &format!(" The usual {} is now the best at the time.", self.field.item());
        }
        app().undoably(&done, || self.sheet.set(after));
    }
}
