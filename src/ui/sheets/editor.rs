//! The whole form of a sheet.

use std::sync::Arc;

use crate::rules::ManualSection;
use crate::rules::sheet::{self, NAME, NOTES, PLAYER};
use crate::schema::{Kind, Record};
use crate::ui::forms::{aids_form, field, orders_form, section_form, state_form};
use crate::ui::prelude::*;

const FEW_STATS: usize = 10;

pub(super) const ABOUT_CHANGES: &str = "Type a new number, or −4 or +3 to change one by that much.";

pub(super) fn editor(sheet: &Bind<Record>) -> AnyView {
    let about = app().about();
    let side = sheet.part(|sheet| usize::from(!PLAYER.is_on(sheet)), |sheet, side| sheet.set(&PLAYER.key, side == 0));
    let mut body = vec![block("fields", vec![field(&NAME, sheet, sheet), segmented("Side", &["Hero", "Foe"], side)])];
    body.extend(about.sections.iter().map(|part| own_section(part, sheet)));
    body.push(section("Right now", vec![state_form(sheet), hint(ABOUT_CHANGES)]));
    let usual = sheet.clone();
    let ordered = sheet.clone();
    let usual = move || {
        let about = app().about();
        block("stack tight", vec![field(&about.usual, &usual, &usual), hint(about.usual.hint.clone())])
    };
    let mut seldom = vec![seldom_used(&about.usual.label, Arc::new(usual))];
    seldom.extend(
        about.orders.as_ref().map(|orders| seldom_used(&orders.label, Arc::new(move || orders_form(&ordered)))),
    );
    body.push(block("seldom", seldom));
    body.push(section("Items, conditions and extra attacks", vec![aids_form(sheet)]));
    body.push(block("prose", vec![field(&NOTES, sheet, sheet)]));
    block("stack", body)
}

fn section(title: &str, mut body: Vec<AnyView>) -> AnyView {
    body.insert(0, subheading(title));
    block("stack tight", body)
}

/// One whose numbers all follow from others is folded, with those numbers on show.
fn own_section(part: &ManualSection, sheet: &Bind<Record>) -> AnyView {
    if !part.fields.iter().all(|field| matches!(field.kind, Kind::Derived { .. })) {
        return section(&part.title, vec![section_form(part, sheet), roll_button(part, sheet)]);
    }
    let told = part.clone();
    let shown = sheet.clone();
    let part = part.clone();
    let sheet = sheet.clone();
    let summary = move || {
        let sheet = shown.get();
        let values: Vec<_> =
            told.fields.iter().map(|field| format!("{} {}", field.label, field.shown(&sheet))).collect();
        format!("{}: {}", told.title, values.join(", "))
    };
    fold(text(summary), move || section_form(&part, &sheet))
}

/// It is folded on a long sheet.
fn seldom_used(title: &str, body: Getter<AnyView>) -> AnyView {
    if app().about().stats.len() > FEW_STATS {
        fold(title.to_owned(), move || body())
    } else {
        section(title, vec![body()])
    }
}

fn roll_button(section: &ManualSection, sheet: &Bind<Record>) -> AnyView {
    let Some(sides) = section.rolled_on else { return nothing() };
    let sheet = sheet.clone();
    let section = section.clone();
    let roll = move || {
        let mut dice = app().dice();
        let done = format!("Each of {}'s stats was rolled on a d{sides}.", sheet::name(&sheet.peek()));
        let roll_each = |sheet: &mut Record| {
            section.fields.iter().for_each(|field| field.set_number(sheet, dice.between(1, sides)));
        };
        app().undoably(&done, || sheet.update(roll_each));
    };
    row(vec![button(&format!("Roll the stats on d{sides}s"), roll)])
}
