use std::sync::Arc;

use super::lists;
use crate::rules::{Refusal, sheet};
use crate::schema::{Field, Kind, Record, limits, same_name};
use crate::ui::prelude::*;

/// Controls for the fields that apply. `sheet` is where weapons and skills are picked from.
pub(in crate::ui) fn fields(fields: &'static [Field], record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let applying = |one: &'static Field| {
        let (watched, record, sheet) = (record.clone(), record.clone(), sheet.clone());
        when(move || (one.applies)(&watched.get()), move || field(one, &record, &sheet))
    };
    block("fields", fields.iter().map(applying).collect())
}

pub(in crate::ui) fn field(field: &'static Field, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    match field.kind {
        Kind::Number { .. } | Kind::Optional { .. } | Kind::Derived { .. } | Kind::Pool { .. } => {
            number_field(field, record)
        }
        Kind::Flag { .. } => {
            toggle(field.label, record.part(|record| field.is_on(record), |record, on| record.set(field.key, on)))
        }
        Kind::Text { limit } => {
            let value = record.part(|record| field.text(record).to_owned(), |record, text| record.set(field.key, text));
            if limit > limits::NAME {
                text_area(field.label, limit, value)
            } else {
                text_input(field.label, limit, value)
            }
        }
        Kind::Choice(choices) => {
            let chosen = record.part(
                |record| field.chosen_index(record),
                |record, index| record.set(field.key, choices[index].value()),
            );
            match choices.len() {
                ..=4 => segmented(field.label, &choices.iter().map(|choice| choice.label).collect::<Vec<_>>(), chosen),
                _ => select_among(
                    field.label,
                    choices.iter().map(|choice| choice.label.to_owned()).enumerate().collect(),
                    chosen,
                ),
            }
        }
        Kind::Amounts { .. } => lists::amounts(field, record),
        Kind::List { item, fields } => lists::entries(field, item, fields, record),
        Kind::Group(members) => fields(
            members,
            &record.part(|record| field.group(record), |record, group| record.set(field.key, group)),
            sheet,
        ),
        Kind::Pick { none, .. } => pick(field, none, record, sheet),
        Kind::Picks { .. } => picks(field, record, sheet),
    }
}

fn number_field(field: &'static Field, record: &Bind<Record>) -> AnyView {
    let (ranged, derived) = (record.clone(), record.clone());
    let blank: Option<Getter<String>> = match field.kind {
        Kind::Optional { blank, .. } => Some(Arc::new(move || blank.to_owned())),
        Kind::Derived { formula, .. } => Some(Arc::new(move || formula(&derived.get()).to_string())),
        _ => None,
    };
    let optional = blank.is_some();
    let value = record.part(
        move |record| if optional { field.given(record) } else { Some(field.number(record)) },
        |record, number| match number {
            Some(number) => field.set_number(record, number),
            None => record.set(field.key, ()),
        },
    );
    NumberInput {
        label: field.label.to_owned(),
        value,
        range: Arc::new(move || field.range(&ranged.get()).unwrap_or_default()),
        blank,
        relative: matches!(field.kind, Kind::Pool { .. }),
        hint: if matches!(field.kind, Kind::Derived { .. }) { field.hint } else { "" },
    }
    .view()
}

fn pick(field: &'static Field, none: &'static str, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let (sheet, record) = (sheet.clone(), record.clone());
    let offered = memo(move || sheet::offered(field, &sheet.get()));
    let options = move || {
        let names = offered.get().into_iter().enumerate().map(|(index, name)| (index.to_string(), name));
        names.chain([("-1".to_owned(), none.to_owned())]).collect()
    };
    let chosen = record
        .part(|record| field.number(record).to_string(), |record, key| record.set(field.key, key.parse::<i32>().ok()));
    select(field.label, options, chosen)
}

fn picks(field: &'static Field, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let (sheet, record) = (sheet.clone(), record.clone());
    let offered = memo(move || sheet::offered(field, &sheet.get()));
    let tick = move |name: String| {
        let (label, wanted) = (name.clone(), name.clone());
        let is_ticked = move |record: &Record| field.names(record).iter().any(|other| same_name(other, &wanted));
        let ticked = record.part(is_ticked, move |record, on| {
            let others = field.names(record).into_iter().filter(|other| !same_name(other, &name));
            let names: Vec<String> = others.map(String::from).chain(on.then(|| name.clone())).collect();
            match names.len() {
                ..=limits::DECLARED_SKILLS => record.set(field.key, names),
                _ => app().complain(&Refusal::TooManySkills(limits::DECLARED_SKILLS).to_string()),
            }
        });
        toggle(&label, ticked)
    };
    live(move || match offered.get() {
        names if names.is_empty() => nothing(),
        names => {
            let ticks = row(names.into_iter().map(&tick).collect());
            view! { <fieldset class="field wide"><legend>{field.label}</legend>{ticks}</fieldset> }.into_any()
        }
    })
}
