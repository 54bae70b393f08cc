//! All the heroes at once: a grid of their numbers, and their rest.

use std::sync::Arc;

use crate::campaign::Campaign;
use crate::fight::Side;
use crate::rules::aids::item::pool_label;
use crate::rules::{Rest, sheet};
use crate::schema::{Field, Kind, Record, Sheet, SheetId, SortedMap};
use crate::ui::forms::field;
use crate::ui::prelude::*;

/// In a route, in place of a sheet's id.
pub(super) const PARTY: &str = "party";
/// A roster can have hundreds of heroes, and each has a box for every number.
const MOST_HEROES: usize = 12;

pub(in crate::ui) fn level_up_link() -> AnyView {
    link("Level up", "button", &Route::Sheets(PARTY.to_owned().into()))
}

/// The run of edits that the grid can undo.
#[derive(Clone)]
struct PartyEdits {
    step: u32,
    /// Each edited sheet before and after. What another tab does to them is not the grid's to list.
    sheets: SortedMap<SheetId, [Sheet; 2]>,
}

pub(super) fn party() -> AnyView {
    let app = app();
    let edits = RwSignal::new(None);
    let heroes = memo(move || app.campaign.read().side(Side::Heroes).map(|(id, _)| id.to_string()).collect::<Vec<_>>());
    let grid = live(move || match &heroes.read()[..] {
        [] => line("empty", "There are no heroes yet."),
        heroes => untrack(|| grid(&heroes[..heroes.len().min(MOST_HEROES)], edits)),
    });
    let left_out = when(
        move || heroes.read().len() > MOST_HEROES,
        || hint(format!("These are the first {MOST_HEROES} heroes. To change more at once, use Export and Import.")),
    );
    let back = Button::icon(Icon::BACK, "Back to the roster", move || app.go(Route::Sheets(SheetId::default())));
    let body = vec![grid, left_out, changes_made(edits)];
    block("sheet", vec![row(vec![back.class("button square back").view()]), card("paper", "The party", body)])
}

fn edit(edits: RwSignal<Option<PartyEdits>>, id: &SheetId, sheet: &Sheet) {
    let stored = || app().now().sheets.get(id).cloned().unwrap_or_default();
    let before = stored();
    let earlier = edits.get_untracked();
    let put = |campaign: &mut Campaign| campaign.put_sheet(id, sheet.clone());
    let Some(step) =
        app().edit_joining(earlier.as_ref().map(|edits| edits.step), "The party's numbers were changed.", &put)
    else {
        return;
    };
    let mut sheets = earlier.filter(|edits| edits.step == step).map(|edits| edits.sheets).unwrap_or_default();
    sheets.get_or_insert_with(id.clone(), || [before, Sheet::default()])[1] = stored();
    edits.set(Some(PartyEdits { step, sheets }));
}

fn grid(heroes: &[String], edits: RwSignal<Option<PartyEdits>>) -> AnyView {
    let app = app();
    let about = app.about();
    let bound = |id: &String| -> Bind<Record> {
        let read = SheetId::from(id.clone());
        let written = SheetId::from(id.clone());
        let get = move || app.campaign.read().sheets.get(&read).cloned().unwrap_or_default();
        Bind::new(get, move |sheet: Sheet| edit(edits, &written, &sheet)).cached().converted()
    };
    let sheets: Vec<_> = heroes.iter().map(bound).collect();
    let name = |sheet: &Bind<Record>| {
        let sheet = sheet.clone();
        view! { <th scope="col">{text(move || sheet::name(&sheet.get()).to_owned())}</th> }.into_any()
    };
    let numbers = |number: &Field| {
        let cell = |sheet: &Bind<Record>| {
            let own = Field::new(
                &number.key,
                &format!("{}'s {}", sheet::name(&sheet.peek()), number.label),
                number.kind.clone(),
            );
            view! { <td>{field(&own, sheet, sheet)}</td> }.into_any()
        };
        view! { <tr><th scope="row">{number.label.clone()}</th>{sheets.iter().map(cell).collect::<Vec<_>>()}</tr> }
            .into_any()
    };
    let is_a_number = |field: &&Field| {
        matches!(field.kind, Kind::Number { .. } | Kind::Derived { .. } | Kind::Pool { .. } | Kind::Dice { .. })
    };
    let rows: Vec<_> = about.fields().into_iter().filter(is_a_number).map(numbers).collect();
    view! {
        <div class="party scroller">
            <table>
                <thead><tr><td></td>{sheets.iter().map(name).collect::<Vec<_>>()}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// A line for each hero whom the edits have changed, and their Undo.
fn changes_made(edits: RwSignal<Option<PartyEdits>>) -> AnyView {
    let app = app();
    let lines = memo(move || {
        let stands = |edits: &PartyEdits| app.steps.read().iter().any(|step| step.number == edits.step && !step.undone);
        let Some(PartyEdits { sheets, .. }) = edits.get().filter(stands) else { return Vec::new() };
        let changed = sheets.values().filter_map(|[before, after]| {
            let changes = app.about().differences(before, after);
            (!changes.is_empty()).then(|| format!("{}: {changes}", sheet::name(after)))
        });
        changed.collect()
    });
    let undo = move || {
        if let Some(edits) = edits.get_untracked() {
            app.reverse(edits.step);
        }
    };
    when(
        move || !lines.read().is_empty(),
        move || block("tried", vec![live(move || bullets("facts", lines.get())), button("Undo these changes", undo)]),
    )
}

pub(in crate::ui) fn rest_button() -> AnyView {
    button("Rest the party", || {
        app().open_dialog("Rest the party", || {
            live(|| {
                block(
                    "stack tight",
                    Rest::CHOICES.into_iter().rev().filter(|rest| *rest != Rest::NONE).map(choice).collect(),
                )
            })
        })
    })
}

/// A rest, with what it would do.
fn choice(rest: Rest) -> AnyView {
    let before = app().campaign.get();
    let mut after = Campaign::clone(&before);
    after.rest_by(rest);
    let changed = before.side(Side::Heroes).zip(after.side(Side::Heroes)).filter(|(old, new)| old != new);
    let gained = |old: &Record, new: &Record| {
        let pools = before.about().pools().enumerate().filter(|(_, (pool, _))| pool.number(old) != pool.number(new));
        let pools = pools.map(|(place, (pool, max))| {
            format!("{} of {} {}", pool.number(new), max.number(new), pool_label(before.about(), place))
        });
        let pools = pools.collect::<Vec<_>>().join(", ");
        format!("{}: {}", sheet::name(old), if pools.is_empty() { "conditions end" } else { &pools })
    };
    let gains: Vec<String> = changed.take(MOST_HEROES).map(|((_, old), (_, new))| gained(old, new)).collect();
    let outcome = if gains.is_empty() { "Everyone is rested already.".to_owned() } else { gains.join(" · ") };
    let take = move || {
        app().close_dialog();
        app().edit_undoably("The party has rested.", |campaign| campaign.rest_by(rest));
    };
    let words = view! { <b>{rest.label()}</b>" "<small>{outcome}</small> }.into_any();
    Button::around(vec![words], Arc::new(take)).class("button option").view()
}
