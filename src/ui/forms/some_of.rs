//! A field that holds any of a table's rows, such as the gear that is worn.

use super::parts::{has_room_for, titled};
use crate::schema::{Field, Record};
use crate::ui::prelude::*;

/// Up to this many choices are all in view. Of more, only those that are held are, and a list offers the rest.
const FEW: usize = 12;

pub(super) fn some_of(field: &Field, record: &Bind<Record>) -> AnyView {
    let read = field.clone();
    let written = field.clone();
    let held = record.part(
        move |record| read.chosen_places(record),
        move |record, places| {
            if has_room_for(places.len(), &written.label) {
                record.set(&written.key, written.keys_at(&places));
            }
        },
    );
    let count = field.choices().len();
    let listed = held.clone();
    let ticked = held.clone();
    let offered = field.clone();
    let in_view = move || {
        let places = if count <= FEW { (0..count).collect() } else { listed.get() };
        places.iter().map(usize::to_string).collect()
    };
    let ticks = each(in_view, move |place: String| tick(&offered, place.parse().unwrap_or_default(), &ticked));
    let adder = if count > FEW { adder(field, held) } else { nothing() };
    titled(&field.label, vec![block("row ticks", vec![ticks]), adder])
}

fn tick(field: &Field, place: usize, held: &Bind<Vec<usize>>) -> AnyView {
    let is_held = held.part(
        move |held| held.contains(&place),
        move |held, is_held| {
            held.retain(|other| *other != place);
            held.extend(is_held.then_some(place));
        },
    );
    toggle(&field.choices()[place].label, is_held)
}

fn adder(field: &Field, held: Bind<Vec<usize>>) -> AnyView {
    let offered = field.clone();
    let listed = held.clone();
    let options = move || {
        let held = listed.get();
        let others = offered.choices().iter().enumerate().filter(|(place, _)| !held.contains(place));
        let others = others.map(|(place, choice)| (place.to_string(), choice.label.clone()));
        [(String::new(), "Choose…".to_owned())].into_iter().chain(others).collect()
    };
    let add = move |place: String| held.update(|held| held.extend(place.parse::<usize>()));
    select(&format!("Add to {}", field.label), options, Bind::new(String::new, add))
}
