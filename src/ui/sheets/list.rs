use super::OpenedSheet;
use crate::fight::Side;
use crate::rules::sheet::{self, NOTES};
use crate::schema::{SheetId, SortedSet, limits};
use crate::ui::figures::counted;
use crate::ui::prelude::*;
use crate::workshop::starters::samples::{is_a_sample, remove_samples};

const PAGE: usize = 50;

/// The sheets to delete, while some are being chosen.
type Ticked = RwSignal<Option<SortedSet<SheetId>>>;

pub(super) fn list() -> AnyView {
    let query = RwSignal::new(String::new());
    let ticked = RwSignal::new(None);
    let mut body = vec![text_input("Search", limits::NAME, query.into()), deleter(query, ticked)];
    body.extend(Side::BOTH.map(|side| group(side, query, ticked)));
    body.push(sample_remover());
    card("sheet-list", "Roster", body)
}

fn found(side: Side, query: RwSignal<String>) -> Vec<SheetId> {
    let campaign = app().campaign.read();
    let query = Search::new(&query.read());
    let found = campaign.side(side).filter(|(_, sheet)| query.finds(sheet.name()) || query.finds(NOTES.text(sheet)));
    found.map(|(id, _)| id.clone()).collect()
}

/// Only the sheets that the search finds are deleted, so none goes unseen.
fn deleter(query: RwSignal<String>, ticked: Ticked) -> AnyView {
    let all = move || Side::BOTH.map(|side| found(side, query)).concat();
    let choosing = move || {
        let doomed = memo(move || {
            let ticked = ticked.read();
            all().into_iter().filter(|id| ticked.as_ref().is_some_and(|ticked| ticked.contains(id))).collect::<Vec<_>>()
        });
        let tick_all = Bind::new(
            move || !doomed.read().is_empty() && doomed.read().len() == all().len(),
            move |is_on| ticked.set(Some(if is_on { untrack(all).into_iter().collect() } else { SortedSet::new() })),
        );
        let delete = move || {
            let ids = doomed.get_untracked();
            let done = format!("{} deleted.", counted(ids.len(), "sheet"));
            ticked.set(None);
            app().edit_undoably(&done, |campaign| campaign.sheets.retain(|id, _| !ids.contains(id)));
        };
        let delete = Button::labelled(move || format!("Delete {}", counted(doomed.read().len(), "sheet")), delete);
        let delete = delete.danger().enabled(move || !doomed.read().is_empty()).view();
        row(vec![toggle("All", tick_all), delete, button("Cancel", move || ticked.set(None))])
    };
    let start = move || row(vec![button("Delete several…", move || ticked.set(Some(SortedSet::new())))]);
    let can_start = move || ticked.read().is_none() && app().campaign.read().sheets.len() > 1;
    block("deleter quiet", vec![when(move || ticked.read().is_some(), choosing), when(can_start, start)])
}

fn sample_remover() -> AnyView {
    let count = memo(|| app().campaign.read().sheets.values().filter(|sheet| is_a_sample(sheet)).count());
    let remove = move || {
        let done = format!("{} removed.", counted(count.get_untracked(), "sample"));
        app().edit_undoably(&done, remove_samples);
    };
    when(move || count.get() > 0, move || row(vec![button("Remove the samples", remove)]))
}

fn group(side: Side, query: RwSignal<String>, ticked: Ticked) -> AnyView {
    let shown = RwSignal::new(PAGE);
    let found = memo(move || found(side, query));
    let is_choosing = memo(move || ticked.read().is_some());
    let none = when(
        move || found.read().is_empty(),
        move || {
            hint(text(move || format!("No {} {}.", side.name(), if query.read().is_empty() { "yet" } else { "match" })))
        },
    );
    let more = when(
        move || found.read().len() > shown.get(),
        move || {
            let label = move || format!("Show more of the {} {}", found.read().len(), side.name());
            Button::labelled(label, move || shown.update(|shown| *shown += 4 * PAGE)).view()
        },
    );
    let row =
        move |id: SheetId| live(move || if is_choosing.get() { tick(id.clone(), ticked) } else { entry(id.clone()) });
    let rows = each(move || found.read().iter().take(shown.get()).cloned().collect(), row);
    block("stack tight", vec![subheading(side.title()), rows, none, more])
}

fn tick(id: SheetId, ticked: Ticked) -> AnyView {
    let name = app().now().sheets.get(&id).map(|sheet| sheet.name().to_owned()).unwrap_or_default();
    let own = id.clone();
    let set = move |is_on| {
        if let Some(ticked) = &mut *ticked.write() {
            if is_on {
                ticked.insert(own.clone())
            } else {
                ticked.remove(&own)
            };
        }
    };
    toggle(&name, Bind::new(move || ticked.read().as_ref().is_some_and(|ticked| ticked.contains(&id)), set))
}

fn entry(id: SheetId) -> AnyView {
    let own = id.clone();
    let app = app();
    let about = app.about();
    let route = Route::Sheets(id.clone());
    let sheet = memo(move || app.campaign.read().sheets.get(&id).cloned().unwrap_or_default());
    let hp = move || about.hp_text(&sheet.read());
    let address = route.hash();
    let current = move || (OpenedSheet::in_route(&app.route.read()).id == own).then_some("true");
    view! {
        <a class="listed" href=address aria-current=following(current)>
            <b>{text(move || sheet::name(&sheet.read()).to_owned())}</b>" "<small>{text(hp)}</small>
        </a>
    }
    .into_any()
}
