//! The fields that a move has in every system.

use std::sync::Arc;

use crate::rules::moves::{MOST_ATTACKS, Refill, TAKES, TARGETS, Takes, Targets, UP_TO, USES, USES_LEFT, Uses, WHEN};
use crate::schema::typed::Unread;
use crate::schema::{Field, Record, limits, same_name};
use crate::ui::forms::field::field;
use crate::ui::forms::parts::bound;
use crate::ui::prelude::*;

const REFILLS: [(Refill, &str); 4] = [
    (Refill::Never, "Never"),
    (Refill::Rest, "After a rest"),
    (Refill::Fight, "Each fight"),
    (Refill::Turn, "Each turn"),
];

/// Stands for any formula among a standing order's options. No formula is a lone `=`.
const BY_A_FORMULA: &str = "=";

type MoveControl = fn(&'static Field, &Bind<Record>) -> AnyView;

/// Each that the rulebook has not taken the name of.
pub(super) fn form(list: &Field, entry: &Bind<Record>) -> AnyView {
    let controls: [(&'static Field, MoveControl); 6] = [
        (&TARGETS, |targets, entry| field(targets, entry, entry)),
        (&UP_TO, up_to),
        (&TAKES, takes),
        (&USES, |_, entry| uses(entry)),
        (&USES_LEFT, |_, entry| uses_left(entry)),
        (&WHEN, standing_order),
    ];
    let applying = |(part, control): (&'static Field, MoveControl)| {
        let applies = part.applies;
        let watched = entry.clone();
        let entry = entry.clone();
        when(move || applies(&watched.get()), move || control(part, &entry))
    };
    block("fields", controls.into_iter().filter(|(part, _)| list.offers(part)).map(applying).collect())
}

/// What automatic play does with a move that has no standing order.
fn unless_ordered(entry: &Record) -> &'static str {
    match TARGETS.chosen(entry) {
        Targets::Enemy | Targets::Enemies => "When it is the best attack",
        Targets::Fallen => "When an ally is down",
        _ => "Below half HP, if it heals",
    }
}

pub(in crate::ui::forms) fn up_to(field: &'static Field, entry: &Bind<Record>) -> AnyView {
    let most = entry.part(|entry| field.given(entry), |entry, most| entry.set(&field.key, most));
    NumberInput::new(&field.label, (1, limits::FIGHTERS as i32), most).or_blank("all").view()
}

pub(in crate::ui::forms) fn takes(field: &'static Field, entry: &Bind<Record>) -> AnyView {
    let all = [Takes::ONE, Takes::FREE, Takes::All].into_iter().chain((2..=MOST_ATTACKS).map(Takes::Attacks));
    let options: Vec<_> = all.map(|takes| (takes.text(), takes.words())).collect();
    let chosen = entry.part(
        |entry| Takes::read(&field.dice(entry)).unwrap_or(Takes::ONE).text(),
        |entry, text| entry.set(&field.key, text),
    );
    select(&field.label, move || options.clone(), chosen)
}

fn limit_of(entry: &Record) -> Option<Uses> {
    Uses::read(&USES.dice(entry)).ok().flatten()
}

fn uses(entry: &Bind<Record>) -> AnyView {
    // An empty box is on the way from one number to another, which must not forget when they come back.
    let last_refill = StoredValue::new(limit_of(&entry.peek()).map_or(Refill::Never, |uses| uses.refill));
    let most = entry.part(
        |entry| limit_of(entry).map(|uses| uses.most),
        move |entry, most| {
            let refill = limit_of(entry).map_or(last_refill.get_value(), |uses| uses.refill);
            last_refill.set_value(refill);
            entry.set(&USES.key, most.map(|most| Uses { most, refill }.text()).unwrap_or_default());
        },
    );
    let refill = entry.part(
        |entry| limit_of(entry).map_or(0, |uses| uses.refill as usize),
        |entry, place| {
            entry.set(&USES.key, limit_of(entry).map(|uses| Uses { refill: REFILLS[place].0, ..uses }.text()))
        },
    );
    let watched = most.clone();
    let options = || REFILLS.iter().map(|(_, words)| (*words).to_owned()).enumerate().collect();
    let refill =
        when(move || watched.get().is_some(), move || select_among("They come back", options(), refill.clone()));
    vec![NumberInput::new(&USES.label, (1, limits::STAT), most).or_blank("no limit").view(), refill].into_any()
}

/// With all of them left it stores nothing, so that it stays full when its limit grows.
fn uses_left(entry: &Bind<Record>) -> AnyView {
    let most = |entry: &Record| limit_of(entry).map_or(0, |uses| uses.most);
    let left = entry.part(
        move |entry| USES_LEFT.given(entry).map_or(most(entry), |left| left.min(most(entry))),
        move |entry, left| entry.set(&USES_LEFT.key, Some(left).filter(|left| *left < most(entry))),
    );
    let limited = entry.clone();
    NumberInput::required(&USES_LEFT.label, (0, 0), &left).within(Arc::new(move || (0, most(&limited.get())))).view()
}

/// The common ones in words, and a formula for the rest.
fn standing_order(field: &'static Field, entry: &Bind<Record>) -> AnyView {
    let common = Arc::new(app().about().common_orders());
    let formula = bound(field, entry, |field, entry| field.text(entry).to_owned());
    let is_typing = RwSignal::new(false);
    let known = common.clone();
    let read = formula.clone();
    let written = formula;
    let key = memo(move || match read.get().trim() {
        _ if is_typing.get() => BY_A_FORMULA.to_owned(),
        "" => String::new(),
        text => known
            .iter()
            .map(|(key, _)| key.as_str())
            .find(|key| same_name(key, text))
            .unwrap_or(BY_A_FORMULA)
            .to_owned(),
    });
    let choose = move |key: String| {
        is_typing.set(key == BY_A_FORMULA);
        if key != BY_A_FORMULA {
            written.set(key);
        }
    };
    let described = entry.clone();
    let entry = entry.clone();
    let options = move || {
        let none = (String::new(), unless_ordered(&described.get()).to_owned());
        [&[none], &common[..], &[(BY_A_FORMULA.to_owned(), "By a formula…".to_owned())]].concat()
    };
    let formula_box = move || {
        is_typing.set(true);
        when_formula(field, &entry)
    };
    let about_it = line("hint whole", "Automatic turns and forecasts make the first move whose “When” holds.");
    let chosen = Bind::new(move || key.get(), choose);
    vec![select(&field.label, options, chosen), when(move || *key.read() == BY_A_FORMULA, formula_box), about_it]
        .into_any()
}

pub(in crate::ui::forms) fn when_formula(field: &'static Field, entry: &Bind<Record>) -> AnyView {
    let checked = app().about().when_field();
    let check = move |text: &str| match text.trim() {
        "" => Ok(()),
        text => checked.check_formula(text).map_err(|fault| Unread::Unfinished(format!("{fault}."))),
    };
    let formula = bound(field, entry, |field, entry| field.text(entry).to_owned());
    let help = hint("A test with no dice, such as: user's HP > 10 and target's HP < 5");
    block("whole stack tight", vec![checked_input("Formula", formula, Arc::new(check)), help])
}
