//! A fault with the buttons that mend it, under the text or under a grid.

use super::desk::{Desk, change_draft};
use crate::rulebook::{CellAt, Fault, Mend, TableGap};
use crate::ui::prelude::*;
use crate::workshop::{Editing, TapEdit};

/// A longer mend would make its button several lines high on a phone.
const LONGEST_LABEL: usize = 28;

/// Offers to make a field of each heading of the move list that is none yet.
pub(super) fn missing_fields(desk: Desk, editing: &Editing) -> Option<AnyView> {
    let (headings, mended) = editing.missing_fields()?;
    let tap = TapEdit::between(&editing.text.written, &mended);
    let label = if headings.len() > 1 { "Add the fields" } else { "Add the field" };
    let mut parts = vec![
        line("", format!("Moves have no field “{}” yet.", headings.join("” or “"))),
        Button::new(label, move || desk.write(&tap)).never_held().view(),
    ];
    let is_of_the_heading = |mend: &&Mend| headings == [mend.span.of(&editing.text.written)];
    let slip = editing.faults.iter().filter_map(|fault| fault.mend.as_ref()).find(is_of_the_heading);
    parts.extend(slip.map(|mend| mend_button(desk, mend)));
    Some(block("trouble", parts))
}

fn mend_button(desk: Desk, mend: &Mend) -> AnyView {
    let tap = TapEdit { bytes: mend.span.bytes(), written: mend.text.clone() };
    Button::new(&label(mend), move || desk.write(&tap)).never_held().view()
}

pub(super) fn with_its_mends(desk: Desk, fault: &Fault, editing: &Editing) -> AnyView {
    let others = editing.faults.len() - 1;
    let more = if others > 0 { format!(" ({others} more)") } else { String::new() };

    let all = editing.mend_for_all().filter(|_| fault.mend.as_ref().is_some_and(|mend| mend.is_sure));
    let mut buttons: Vec<_> = match all {
        Some((tap, count)) => {
            vec![Button::new(&format!("Mend all {count}"), move || desk.write(&tap)).never_held().view()]
        }
        None => fault.mend.iter().chain(fault.literal.as_deref()).map(|mend| mend_button(desk, mend)).collect(),
    };
    if let Some(tap) = editing.wider_field(fault.place.map(|place| place.line - 1)) {
        buttons.push(Button::new("Let the column hold it", move || desk.write(&tap)).never_held().view());
    }
    if let Some(place) = fault.place.filter(|place| buttons.is_empty() && Some(place.line - 1) != desk.row.get()) {
        let show = move || {
            app().close_dialog();
            desk.show(place.span.bytes(), true);
        };
        buttons.push(Button::new("Show me", show).never_held().view());
    }
    let class = if buttons.len() > 1 { "trouble two-ways" } else { "trouble" };
    buttons.insert(0, line("", format!("{fault}{more}")));
    block(class, buttons)
}

fn label(mend: &Mend) -> String {
    match mend.text.trim() {
        "" if mend.text.is_empty() => "Take it out".to_owned(),
        written if written.is_empty() || written.contains('\n') || written.chars().count() > LONGEST_LABEL => {
            "Mend it".to_owned()
        }
        written => format!("Write “{written}”"),
    }
}

/// Offers to add a row or a column that a formula can ask for. `added` hears of the cell that names it.
pub(super) fn gap(desk: Desk, table: usize, gap: &TableGap, added: Box<dyn Fn(CellAt) + Send + Sync>) -> AnyView {
    let text = desk.text();
    let noun = if gap.is_a_column { "column" } else { "row" };
    let words =
        format!("A formula can ask {} for a {noun} “{}”, and it has none.", text.tables()[table].title, gap.word);
    let gap = gap.clone();
    let add = move || {
        let (filled, at) = text.with_gap_filled(table, &gap);
        if change_draft(&format!("The {noun} {} is added.", gap.word), filled) {
            added(at);
        }
    };
    block("trouble mild", vec![line("", words), Button::new(&format!("Add the {noun}"), add).never_held().view()])
}

/// Warns of a rule that no move uses, in a draft that has no fault.
pub(super) fn unused_rule(desk: Desk, editing: &Editing) -> Option<AnyView> {
    let campaign = app().now();
    let sheets: Vec<_> = campaign.sheets.values().collect();
    let unused = editing.text.unused_rule(editing.system.about(), &sheets).filter(|_| editing.faults.is_empty())?;
    let mend = unused.mended.map(|mended| {
        let tap = TapEdit::between(&editing.text.written, &mended);
        Button::new("Fill in Rule", move || desk.write(&tap)).never_held().view()
    });
    Some(block("trouble mild", [line("", unused.warning)].into_iter().chain(mend).collect()))
}
