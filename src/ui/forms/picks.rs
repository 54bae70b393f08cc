//! What an action picks from the lists on a sheet.

use crate::rules::{Refusal, sheet};
use crate::schema::{Field, Kind, Record, limits, same_name};
use crate::ui::prelude::*;

/// What it means for a pick to have no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unpicked {
    /// In an attack that is about to be made.
    TheUsualMove,
    /// In a sheet's usual action.
    BestAtTheTime,
}

/// A sheet with nothing to pick from has no control for it.
pub(super) fn pick(field: &Field, unpicked: Unpicked, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let Kind::Pick { ref list, none } = field.kind else { return nothing() };
    let [listed, read, written, label] = std::array::from_fn(|_| field.clone());
    let owner = sheet.clone();
    let sheet = sheet.clone();
    let list = list.clone();
    let offered = memo(move || sheet::offered(&listed, &sheet.get()));
    let has_rows = !list.rows.is_empty();
    let chosen = record.part(
        move |record| {
            let usual = || (unpicked == Unpicked::TheUsualMove).then(|| list.usual_move(&owner.get()));
            read.given(record).or_else(usual).map(|place| place.to_string()).unwrap_or_default()
        },
        move |record, place| record.set(&written.key, place.parse::<i32>().ok()),
    );
    let control = move || {
        let shown = chosen.clone();
        let options = move || {
            let mut options = Vec::new();
            options
                .extend((unpicked == Unpicked::BestAtTheTime).then(|| (String::new(), "Best at the time".to_owned())));
            options.extend(offered.get().into_iter().enumerate().map(|(place, name)| (place.to_string(), name)));
            // A move list has all the moves that its game has.
            options.extend((!has_rows || shown.get() == "-1").then(|| ("-1".to_owned(), none.to_owned())));
            options
        };
        select(&label.label, options, chosen.clone())
    };
    when(move || !offered.read().is_empty(), control)
}

pub(super) fn picks(field: &Field, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let sheet = sheet.clone();
    let record = record.clone();
    let listed = field.clone();
    let read = field.clone();
    let offered = memo(move || sheet::offered(&listed, &sheet.get()));
    let tick = move |name: String| {
        let label = name.clone();
        let wanted = name.clone();
        let field = read.clone();
        let read = read.clone();
        let is_ticked = move |record: &Record| read.names(record).iter().any(|other| same_name(other, &wanted));
        let ticked = record.part(is_ticked, move |record, on| {
            let others = field.names(record).into_iter().filter(|other| !same_name(other, &name));
            let names: Vec<String> = others.map(String::from).chain(on.then(|| name.clone())).collect();
            match names.len() {
                ..=limits::DECLARED_SKILLS => record.set(&field.key, names),
                _ => app().complain(&Refusal::TooManySkills(limits::DECLARED_SKILLS).to_string()),
            }
        });
        toggle(&label, ticked)
    };
    let legend = field.label.clone();
    live(move || match offered.get() {
        names if names.is_empty() => nothing(),
        names => {
            let ticks = row(names.into_iter().map(&tick).collect());
            view! { <fieldset class="field wide"><legend>{legend.clone()}</legend>{ticks}</fieldset> }.into_any()
        }
    })
}
