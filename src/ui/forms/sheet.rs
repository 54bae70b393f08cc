use std::sync::Arc;

use super::aids::item_controls;
use super::entries::{EntryForm, List};
use super::moves::move_form;
use super::{field, fields};
use crate::rules::ManualSection;
use crate::rules::aids::ITEMS;
use crate::rules::moves::LIST_KEY;
use crate::schema::{ChoiceValue, EntryId, Field, Kind, Record};
use crate::ui::prelude::*;

pub(in crate::ui) fn section_form(section: &ManualSection, sheet: &Bind<Record>) -> AnyView {
    let mut parts = vec![fields(&section.fields, sheet, sheet)];
    parts.extend(section.fields.iter().map(legend));
    block("stat-block", parts)
}

/// What the parts of a list's entries mean, said once for all of them.
fn legend(list: &Field) -> AnyView {
    let Kind::List { ref fields, .. } = list.kind else { return nothing() };
    let is_unexplained =
        |part: &&Field| !part.hint.is_empty() && matches!(part.kind, Kind::Number { .. } | Kind::Flag { .. });
    bullets(
        "hint legend",
        fields.iter().filter(is_unexplained).map(|part| format!("{}: {}", part.label, part.hint)).collect(),
    )
}

/// One entry of a list on a sheet, with nothing folded that it needs.
pub(in crate::ui) fn entry_form(list: &List, id: EntryId) -> AnyView {
    let form: EntryForm = match &list.field {
        field if field.key == LIST_KEY => move_form(list, false),
        field if *field == *ITEMS => Arc::new(item_controls),
        _ => list.plain_form(),
    };
    block("stack tight", vec![list.entry(id, &form), legend(&list.field)])
}

/// What is left of each pool, and whatever else changes in a fight.
pub(in crate::ui) fn state_form(sheet: &Bind<Record>) -> AnyView {
    fields(&app().about().state, sheet, sheet)
}

/// The attacker's or the defender's choices, each with what the chosen value means.
pub(in crate::ui) fn action_form(choices: &[Field], action: &Bind<Record>, sheet: &Bind<Record>) -> AnyView {
    let chosen = action.clone();
    let listed = choices.to_vec();
    let meanings = move || {
        let action = chosen.get();
        let applying = listed.iter().filter(|field| (field.applies)(&action));
        let meanings = applying.filter_map(|field| field.choices().get(field.chosen_index(&action)));
        meanings.map(|choice| choice.explanation.as_str()).collect::<Vec<_>>().join(" ")
    };
    block("stack tight", vec![fields(choices, action, sheet), hint(text(meanings))])
}

pub(in crate::ui) fn orders_form(sheet: &Bind<Record>) -> AnyView {
    app().about().orders.as_ref().map_or_else(nothing, |orders| {
        block("stack tight", vec![field(orders, sheet, sheet), hint(orders.hint.clone())])
    })
}

/// One switch, with what each of its values changes.
pub(in crate::ui) fn switch_form(switch: &Field, rules: &Bind<Record>) -> AnyView {
    let no_sheet = Bind::new(Record::default, drop);
    let meanings = match switch.kind {
        Kind::Choice(ref choices) => {
            let meaning = |(index, choice): (usize, &ChoiceValue)| {
                format!("{}{}: {}", choice.label, if index == 0 { " (default)" } else { "" }, choice.explanation)
            };
            bullets("hint", choices.iter().enumerate().map(meaning).collect())
        }
        _ => hint(switch.hint.clone()),
    };
    block("stack tight", vec![field(switch, rules, &no_sheet), meanings])
}
