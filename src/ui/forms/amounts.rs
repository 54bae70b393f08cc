//! Numbers by name, such as skills or damage by type.

use std::sync::Arc;

use serde_json::Value;

use super::parts::{bound, has_room_for, titled};
use crate::schema::typed::{self, Signs, Unread};
use crate::schema::{Field, Kind, Record, limits, same_name};
use crate::ui::prelude::*;

struct AmountsForm {
    title: String,
    item: &'static str,
    range: (i32, i32),
    /// The names that there are to choose from, if they are not free.
    among: Vec<Field>,
    values: Bind<Record>,
    /// The amounts that have a row. A new amount gets one only when its typing is over.
    names: Memo<Vec<String>>,
    typed: RwSignal<Vec<TypedAmount>>,
}

/// An amount that the box for new ones has stored as it was typed, so that leaving the box loses nothing.
#[derive(Clone)]
struct TypedAmount {
    name: String,
    amount: i32,
    /// What the next keystroke must put back.
    was: Option<Value>,
}

pub(super) fn amounts(field: &Field, record: &Bind<Record>) -> AnyView {
    let Kind::Amounts { min, item, ref among, first } = field.kind else { return nothing() };
    let values = bound(field, record, Field::group);
    let listed = values.clone();
    let typed = RwSignal::new(Vec::<TypedAmount>::new());
    let names = memo(move || {
        let typed = typed.read();
        let has_a_row = |name: &&str| !typed.iter().any(|typed| typed.was.is_none() && typed.name == *name);
        listed.get().iter().take(limits::LIST).map(|(name, _)| name).filter(has_a_row).map(String::from).collect()
    });
    let title = field.label.clone();
    let range = (min, limits::STAT);
    let among = among.clone();
    let amounts = Arc::new(AmountsForm { title, item, range, among, values, names, typed });
    let adder = if amounts.among.is_empty() { typed_adder(&amounts, first) } else { listed_adder(&amounts) };
    let rows = each(move || names.get(), move |name| named_amount(&amounts, name));
    titled(&field.label, vec![block("amounts", vec![rows, adder]), hint(field.hint.clone())])
}

impl AmountsForm {
    /// The name as it is spelled here, if it is here.
    fn find(&self, name: &str) -> Option<String> {
        self.names.read().iter().find(|other| same_name(other, name)).cloned()
    }

    /// A name that is here already takes a new amount.
    fn read(&self, text: &str) -> Result<Vec<(String, i32)>, Unread> {
        let placed = |(name, amount): (&str, Option<i32>)| match (self.find(name), amount) {
            (Some(name), None) => Err(Unread::Unfinished(format!("“{name}” is here already."))),
            (here, amount) => Ok((here.unwrap_or_else(|| name.to_owned()), amount.unwrap_or(1))),
        };
        typed::named_amounts(text, self.range)?.into_iter().map(placed).collect()
    }

    /// Stores amounts in place of those that were being typed. Says whether there was room.
    fn store(&self, amounts: Vec<(String, i32)>) -> bool {
        let before = self.values.peek();
        let put_back = |values: Record, typed: TypedAmount| values.with(&typed.name, typed.was);
        let untyped = self.typed.get_untracked().into_iter().fold(before.clone(), put_back);
        let values = amounts.iter().fold(untyped.clone(), |values, (name, amount)| values.with(name, *amount));
        if !has_room_for(values.iter().count(), &self.title) {
            return false;
        }
        let typed = |(name, amount): (String, i32)| TypedAmount { was: untyped.get(&name).cloned(), name, amount };
        self.typed.set(amounts.into_iter().map(typed).collect());
        if values != before {
            self.values.set(values);
        }
        true
    }

    /// Stores amounts, and gives each its row.
    fn add(&self, amounts: Vec<(String, i32)>) -> bool {
        let has_room = self.store(amounts);
        if has_room {
            self.typed.set(Vec::new());
        }
        has_room
    }

    /// Whether something other than the typing, such as an Undo, has changed what was typed.
    fn is_typing_overtaken(&self) -> bool {
        let values = self.values.get();
        let is_stored = |typed: &TypedAmount| values.get(&typed.name) == Some(&typed.amount.into());
        let typed = self.typed.read_untracked();
        // Of two amounts under one name, the last stands.
        !typed.iter().all(|one| typed.iter().any(|other| other.name == one.name && is_stored(other)))
    }
}

fn named_amount(amounts: &Arc<AmountsForm>, name: String) -> AnyView {
    let known = amounts.among.iter().find(|known| same_name(&known.key, &name));
    let label = known.map_or_else(|| name.clone(), |known| known.label.clone());
    let read = name.clone();
    let written = name.clone();
    let done = format!("{label} was removed.");
    let value = amounts.values.part(
        move |values| values.get(&read).and_then(Value::as_i64).unwrap_or(0) as i32,
        move |values, amount| values.set(&written, amount),
    );
    let input = NumberInput::required(&label, amounts.range, &value).signs(Signs::Change).view();
    let values = amounts.values.clone();
    let remove = move || {
        app().undoably(&done, || values.update(|values| values.set(&name, ())));
    };
    block("amount", vec![input, Button::icon(Icon::CLOSE, &format!("Remove {label}"), remove).view()])
}

/// `first` is what an empty list suggests.
fn typed_adder(amounts: &Arc<AmountsForm>, first: &'static str) -> AnyView {
    let [checked, stored, watched, added] = std::array::from_fn(|_| amounts.clone());
    let suggestion = if amounts.names.read_untracked().is_empty() { first } else { "" };
    let words = RwSignal::new(suggestion.to_owned());
    let check = move |text: &str| if text.trim().is_empty() { Ok(()) } else { checked.read(text).map(drop) };
    let store = move |text: String| {
        // A text in error gives way to the one from before it, which may be only the suggestion.
        let amounts = untrack(|| stored.read(&text)).ok().filter(|_| text != suggestion);
        stored.store(amounts.unwrap_or_default());
        words.set(text);
    };
    Effect::new(following(move || {
        if watched.is_typing_overtaken() {
            watched.typed.set(Vec::new());
            words.set(String::new());
        }
    }));
    let add = Button::new("Add", move || match untrack(|| added.read(&words.get())) {
        Ok(amounts) => {
            if added.add(amounts) {
                words.set(String::new());
            }
        }
        Err(unread) => app().complain(unread.words()),
    });
    let item = amounts.item;
    let input = checked_input(&format!("New {item}"), Bind::new(move || words.get(), store), Arc::new(check));
    form("adder", vec![input, add.named(&format!("Add {item}")).submits().view()])
}

fn listed_adder(amounts: &Arc<AmountsForm>) -> AnyView {
    let listed = amounts.clone();
    let added = amounts.clone();
    let options = move || {
        let unused = listed.among.iter().filter(|known| listed.find(&known.key).is_none());
        let unused = unused.map(|known| (known.key.clone(), known.label.clone()));
        [(String::new(), "Choose…".to_owned())].into_iter().chain(unused).collect()
    };
    let add = move |key: String| {
        if !key.is_empty() {
            added.add(vec![(key, 1)]);
        }
    };
    select(&format!("Add {}", amounts.item), options, Bind::new(String::new, add))
}
