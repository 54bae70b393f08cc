use super::bring_in;
use super::trial::trial_bar;
use crate::campaign::Slot;
use crate::campaign::calculation::TrialSubject;
use crate::dice::Role;
use crate::fight::{Gauge, Side};
use crate::rules::ManualSection;
use crate::rules::sheet::{self, NAME, PLAYER};
use crate::schema::{Action, Field, Kind, Record, Sheet, sort_by_key};
use crate::ui::forms::{action_form, field, modifiers, orders_form, section_form, state_form};
use crate::ui::prelude::*;

const NEW: &str = "+";

pub(super) fn picker(role: Role) -> AnyView {
    let app = app();
    let options = move || {
        let campaign = app.campaign.read();
        let slot = campaign.slot(role);
        let unsaved = slot
            .tried
            .filter(|_| !campaign.sheets.contains_key(&slot.source))
            .map(|sheet| (slot.source.into(), sheet::name(&sheet).to_owned()));
        let sheets = Side::BOTH
            .into_iter()
            .flat_map(|side| campaign.side(side))
            .map(|(id, sheet)| (id.to_string(), sheet::name(sheet).to_owned()));
        unsaved.into_iter().chain(sheets).chain([(NEW.to_owned(), "Someone new…".to_owned())]).collect()
    };
    let choose = move |id: String| {
        let slot = if id == NEW { app.now().newcomer(role) } else { Slot::of(&id.into()) };
        bring_in(vec![(role, slot)]);
    };
    let chosen = Bind::new(move || app.campaign.read().slot(role).source.into(), choose);
    select(role.title(), options, chosen)
}

/// A fighter's sheet to try things on. The saved one changes only when asked.
pub(super) fn fighter(role: Role, odds: AnyView) -> AnyView {
    let app = app();
    let about = app.about();
    let combatant = memo(move || app.campaign.read().combatant(role));
    let sheet: Bind<Record> = Bind::new(
        move || combatant.read().sheet.clone(),
        move |sheet: Sheet| app.edit(|campaign| campaign.try_sheet(role, sheet)),
    )
    .converted();
    let action = Bind::new(
        move || combatant.read().action.clone(),
        move |action: Action| app.edit(|campaign| campaign.choose_action(role, action)),
    )
    .converted();
    let one_offs = Bind::new(
        move || combatant.read().one_offs.clone(),
        move |list: Vec<_>| app.edit(|campaign| campaign.edit_slot(role, |slot| slot.one_offs = list)),
    );
    let standing = live(move || {
        let combatant = combatant.read();
        let campaign = app.campaign.read();
        block(
            "",
            vec![
                gauges(&Gauge::all(&campaign.system, &combatant.sheet)),
                badges(&campaign.system.badges(&campaign.tried_rules(), &combatant)),
            ],
        )
    });
    let choices = if role == Role::Attacker { &about.attack } else { &about.defence };
    // Someone new needs a name before anything else.
    let new = sheet.clone();
    let saved = sheet.clone();
    let naming = when(move || !has_sheet(role), move || name_and_side(&new));
    let mut body = vec![odds, naming, standing, action_form(choices, &action, &sheet), state_form(&sheet)];
    let (mut in_view, folded): (Vec<&ManualSection>, Vec<&ManualSection>) =
        about.sections.iter().partition(|section| is_of_a_house_rule(section) || !is_long(section));
    sort_by_key(&mut in_view, |section| is_long(section) || !is_of_a_house_rule(section));
    body.extend(in_view.into_iter().map(|section| section_form(section, &sheet)));
    body.push(when(move || has_sheet(role), move || trial_bar(TrialSubject::Sheet(role))));
    body.push(when(move || !has_sheet(role), move || save_as_a_sheet(role)));
    let mut folds = vec![modifiers("One-off modifier", &one_offs)];
    for section in folded {
        let sheet = sheet.clone();
        let section = section.clone();
        folds.push(fold(section.title.clone(), move || section_form(&section, &sheet)));
    }
    let ordered = sheet.clone();
    folds.extend(
        about
            .orders
            .as_ref()
            .filter(|_| role == Role::Defender)
            .map(|orders| fold(orders.label.clone(), move || orders_form(&ordered))),
    );
    folds.push(when(
        move || has_sheet(role),
        move || {
            let sheet = saved.clone();
            fold("Name and side", move || name_and_side(&sheet))
        },
    ));
    body.push(block("", folds));
    let title = view! { <small>{role.title()}</small>" "{text(move || combatant.read().name().to_owned())} };
    card(if role == Role::Attacker { "paper attacker" } else { "paper defender" }, title, body)
}

fn has_sheet(role: Role) -> bool {
    app().campaign.with(|campaign| campaign.sheets.contains_key(&campaign.slot(role).source))
}

fn name_and_side(sheet: &Bind<Record>) -> AnyView {
    block("fields", vec![field(&NAME, sheet, sheet), field(&PLAYER, sheet, sheet)])
}

/// Whether it has a field that a house rule adds, to the sheet or to the entries of a list. Those are what is on trial.
fn is_of_a_house_rule(section: &ManualSection) -> bool {
    let Some(base) = app().now().system.base() else { return false };
    let known = base.about().fields();
    let is_added = |field: &Field| match known.iter().find(|known| **known == field) {
        Some(known) => field.parts().iter().any(|part| !part.is_standard && !known.parts().contains(part)),
        None => true,
    };
    section.fields.iter().any(is_added)
}

/// Lists are folded, and so is a section that only follows from the others.
fn is_long(section: &ManualSection) -> bool {
    let mut kinds = section.fields.iter().map(|field| &field.kind);
    kinds.clone().any(|kind| matches!(kind, Kind::List { .. } | Kind::Amounts { .. }))
        || kinds.all(|kind| matches!(kind, Kind::Derived { .. }))
}

fn save_as_a_sheet(role: Role) -> AnyView {
    let app = app();
    let save = button("Save as a sheet", move || {
        let done = format!("Saved to the sheets: {}.", app.now().combatant(role).name());
        app.attempt_undoably(&done, |campaign| campaign.save_slot(role, &mut app.dice()));
    });
    block("tried", vec![hint("They have no sheet yet."), row(vec![save])])
}
