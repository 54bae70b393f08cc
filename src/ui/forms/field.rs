use std::sync::Arc;

use super::entries::List;
use super::parts::bound;
use super::picks::{Unpicked, pick, picks};
use super::{amounts, some_of};
use crate::rules::moves::LIST_KEY;
use crate::schema::typed::{self, Signs, Unread};
use crate::schema::{Field, Kind, Record, limits};
use crate::ui::later::later_part;
use crate::ui::prelude::*;

/// Controls for the fields that apply. `sheet` is where weapons and skills are picked from.
pub(in crate::ui) fn fields(fields: &[Field], record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    fields_drawn_by(field, fields, record, sheet)
}

type FieldControl = fn(&Field, &Bind<Record>, &Bind<Record>) -> AnyView;

/// A field of a group. The only group with a pick is the usual action.
fn member(one: &Field, group: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    match one.kind {
        Kind::Pick { .. } => pick(one, Unpicked::BestAtTheTime, group, sheet),
        _ => field(one, group, sheet),
    }
}

fn fields_drawn_by(control: FieldControl, fields: &[Field], record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let applying = |one: &Field| {
        let watched = record.clone();
        let record = record.clone();
        let sheet = sheet.clone();
        let applies = one.applies;
        let one = one.clone();
        when(move || applies(&watched.get()), move || control(&one, &record, &sheet))
    };
    block("fields", fields.iter().map(applying).collect())
}

pub(in crate::ui) fn field(field: &Field, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    match field.kind {
        Kind::Number { .. } | Kind::Optional { .. } | Kind::Derived { .. } | Kind::Pool { .. } => {
            number_field(field, record, sheet)
        }
        Kind::Flag { .. } => toggle(&field.label, bound(field, record, Field::is_on)),
        Kind::Text { limit } => {
            let value = bound(field, record, |field, record| field.text(record).to_owned());
            if limit > limits::NAME {
                text_area(&field.label, limit, value)
            } else {
                text_input(&field.label, limit, value)
            }
        }
        Kind::Dice { .. } => dice_field(field, record),
        Kind::Choice(ref choices) => {
            let read = field.clone();
            let written = field.clone();
            let chosen = record.part(
                move |record| read.chosen_index(record),
                move |record, index| record.set(&written.key, written.choices()[index].value()),
            );
            match choices.len() {
                ..=4 => segmented(
                    &field.label,
                    &choices.iter().map(|choice| choice.label.as_str()).collect::<Vec<_>>(),
                    chosen,
                ),
                _ => select_among(
                    &field.label,
                    choices.iter().map(|choice| choice.label.to_owned()).enumerate().collect(),
                    chosen,
                ),
            }
        }
        Kind::SomeOf(_) => some_of::some_of(field, record),
        Kind::Amounts { .. } => amounts::amounts(field, record),
        Kind::List { .. } if field.key == LIST_KEY => {
            let list = field.clone();
            let sheet = record.clone();
            later_part(move |later| (later.moves_form)(&list, &sheet))
        }
        Kind::List { .. } => {
            let list = List::new(field, record);
            let form = list.plain_form();
            list.view(form)
        }
        Kind::Group(ref members) => fields_drawn_by(member, members, &bound(field, record, Field::group), sheet),
        Kind::Pick { .. } => pick(field, Unpicked::TheUsualMove, record, sheet),
        Kind::Picks { .. } => picks(field, record, sheet),
    }
}

fn number_field(field: &Field, record: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let [read, written, limited, worked_out] = std::array::from_fn(|_| field.clone());
    let ranged = record.clone();
    let derived = record.clone();
    let sheet = sheet.clone();
    let may_be_blank = matches!(field.kind, Kind::Optional { .. } | Kind::Derived { .. });
    let value = record.part(
        move |record| if may_be_blank { read.given(record) } else { Some(read.number(record)) },
        move |record, number| match number {
            Some(number) => written.set_number(record, number),
            None => record.set(&written.key, ()),
        },
    );
    // A pool's maximum may follow any number, so pools are held to their maxima after every edit.
    let settle = move || {
        let about = untrack(|| app().about());
        if let Some(lowered) = typed::with_pools_as_shown(about.pools().map(|(pool, _)| pool), &sheet.peek()) {
            sheet.set(lowered);
        }
    };
    let range = Arc::new(move || limited.range(&ranged.get()).unwrap_or_default());
    let input = NumberInput::new(&field.label, (0, 0), value).within(range).settling(Arc::new(settle));
    let input = match field.kind {
        Kind::Optional { blank, .. } => input.or_blank(blank),
        Kind::Derived { .. } => input
            .or_following(Arc::new(move || worked_out.number(&derived.get().with(&worked_out.key, ()))))
            .hint(&field.hint),
        Kind::Pool { .. } => input.signs(Signs::ChangeWithin),
        _ => input,
    };
    input.view()
}

fn dice_field(field: &Field, record: &Bind<Record>) -> AnyView {
    let checked = field.clone();
    let check = move |formula: &str| match formula.trim() {
        "" => Err(Unread::Unfinished("Type a number, or dice such as 2d6 + 1.".to_owned())),
        formula => checked.check_formula(formula).map_err(Unread::Wrong),
    };
    block("formula", vec![checked_input(&field.label, bound(field, record, Field::dice), Arc::new(check))])
}
