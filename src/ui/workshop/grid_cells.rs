//! The cells of a grid: typing in them, moving among them and pasting into them.

use leptos::ev::{Event, KeyboardEvent};
use leptos::wasm_bindgen::JsCast;
use leptos::web_sys::HtmlInputElement;

use super::desk::{Desk, change_draft};
use super::figures::Figures;
use super::move_figures::move_brief;
use crate::browser::{page, text_box};
use crate::rulebook::{CellAt, TableGrid, shown_width};
use crate::ui::prelude::*;
use crate::workshop::{Pasted, tidied_cell};

/// How many rows are drawn at once. Each has a box for every cell.
pub(super) const PAGE: usize = 50;

#[derive(Clone, Copy)]
pub(super) struct GridEditor {
    pub desk: Desk,
    /// Its place among the draft's tables.
    pub table: usize,
    /// The chosen cell, which may be in the blank row or column at the end.
    pub at: RwSignal<CellAt>,
}

impl GridEditor {
    /// Another tab may have taken the table away, which leaves an empty grid.
    pub(super) fn read<T>(self, read: impl FnOnce(&TableGrid) -> T) -> T {
        let text = self.desk.editing.read().text.clone();
        read(text.tables().get(self.table).unwrap_or(&TableGrid::default()))
    }

    /// Of the page that is shown, below the headings.
    pub(super) fn first_row(self) -> usize {
        let last = self.read(|grid| grid.rows.len());
        self.at.get().row.min(last).saturating_sub(1) / PAGE * PAGE + 1
    }

    pub(super) fn go_to(self, at: CellAt) {
        self.at.set(at);
        page::select_soon(&selector(at));
    }

    /// Makes one step that can be undone. The grid has its own Undo, so no message covers it.
    pub(super) fn edit(self, done: &str, edit: &dyn Fn(&mut TableGrid)) {
        let text = self.desk.text();
        let Some(mut grid) = text.grid(self.table) else { return };
        edit(&mut grid);
        if change_draft(&format!("{done} in {}.", grid.title), grid.written_into(&text.written)) {
            app().toast.set(None);
        }
    }

    pub(super) fn set(self, at: CellAt, value: &str) {
        let editing = self.desk.editing.get_untracked();
        let Some(grid) = editing.text.tables().get(self.table).filter(|grid| grid.cell(at) != value) else { return };
        match editing.renamed_by_typing(grid, at, value) {
            Some(renamed) => {
                let done = format!("{} is now {value}, wherever it is used.", renamed.old);
                app().edit_undoably(&done, |campaign| campaign.rename_in_draft(renamed));
                app().tell(&done);
            }
            None => self.edit("A cell is changed", &|grid| grid.set(at, value)),
        }
    }

    fn take_typing(self, event: &Event) {
        let Some((input, at)) = cell_of(event) else { return };
        match tidied_cell(&input.value()) {
            Ok(value) => self.set(at, &value),
            Err(refusal) => app().complain(&refusal),
        }
        // It shows what the text has, whether that is what was typed, tidied or not.
        input.set_value(&untrack(|| self.read(|grid| grid.cell(at).to_owned())));
    }

    fn take_paste(self, event: &Event) {
        let copied = text_box::pasted_text(event).filter(|copied| Pasted::is_several(copied));
        let (Some((_, at)), Some(copied)) = (cell_of(event), copied) else { return };
        event.prevent_default();
        text_box::leave_the_box();
        match Pasted::read(&copied) {
            Ok(pasted) => self.edit("Cells are pasted", &|grid| grid.paste(at, &pasted)),
            Err(refusal) => app().complain(&refusal),
        }
    }

    fn take_focus(self, event: &Event) {
        let Some((input, at)) = cell_of(event) else { return };
        input.select();
        self.at.set(at);
        let line = untrack(|| self.read(|grid| grid.rows.get(at.row).or(grid.rows.last()).map_or(0, |row| row.line)));
        self.desk.last_line.set_value(line);
    }

    fn take_key(self, event: &KeyboardEvent) {
        let Some((input, at)) = cell_of(event).filter(|_| !event.is_composing()) else { return };
        let row = match event.key().as_str() {
            "Enter" | "ArrowDown" => at.row + 1,
            "ArrowUp" => at.row.saturating_sub(1),
            _ => return,
        };
        event.prevent_default();
        input.blur().ok();
        self.go_to(CellAt { row: row.min(untrack(|| self.read(|grid| grid.rows.len()))), ..at });
    }
}

fn selector(at: CellAt) -> String {
    format!("[data-cell='{} {}']", at.row, at.column)
}

fn cell_of(event: &Event) -> Option<(HtmlInputElement, CellAt)> {
    let input: HtmlInputElement = event.target()?.dyn_into().ok()?;
    let place = input.get_attribute("data-cell")?;
    let (row, column) = place.split_once(' ')?;
    let at = CellAt { row: row.parse().ok()?, column: column.parse().ok()? };
    Some((input, at))
}

pub(super) fn cells(editor: GridEditor, figures: Figures) -> AnyView {
    let rows = move || {
        let first = editor.first_row();
        let last = editor.read(|grid| grid.rows.len()).min(first + PAGE - 1);
        [0].into_iter().chain(first..=last).map(|row| row.to_string()).collect::<Vec<_>>()
    };
    let faulty = memo(move || {
        let editing = editor.desk.editing.read();
        let cells = editing.faults.iter().filter_map(|fault| editing.text.cell_at(fault.place?.span.start));
        cells.filter(|(table, _)| *table == editor.table).map(|(_, at)| at).collect::<Vec<_>>()
    });
    // The fault that is being shown may be in a column that is out of sight.
    let first_faulty = memo(move || faulty.read().first().copied());
    Effect::new(following(move || {
        if let Some(at) = first_faulty.get().filter(|_| !page::is_typing()) {
            editor.at.set(at);
            text_box::reveal_box_soon(selector(at));
        }
    }));
    let rows = each(rows, move |row: String| grid_row(editor, figures, faulty, row.parse().unwrap_or(0)));
    view! {
        <div
            class="grid-cells"
            on:focusin=move |event| editor.take_focus(&event)
            on:change=move |event| editor.take_typing(&event)
            on:paste=move |event| editor.take_paste(&event)
            on:keydown=move |event| editor.take_key(&event)
        >
            <table><tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}

/// All that a cell's box shows.
#[derive(Clone, Default, PartialEq)]
struct CellLook {
    value: String,
    label: String,
    placeholder: &'static str,
    class: &'static str,
}

fn look(grid: &TableGrid, at: CellAt, class: &'static str) -> CellLook {
    let named = |name: &str, otherwise: String| if name.is_empty() { otherwise } else { name.to_owned() };
    let is_new_row = at.row >= grid.rows.len();
    let is_new_column = at.column >= grid.columns();
    let row = named(grid.name(at.row), if is_new_row { "New row".to_owned() } else { format!("Row {}", at.row) });
    let column = named(grid.heading(at.column), format!("column {}", at.column + 1));
    let (label, placeholder) = match (at.row, at.column) {
        (0, 1..) if is_new_column => ("New column".to_owned(), "+ column"),
        (0, _) => (format!("Heading of {column}"), ""),
        (_, 0) if is_new_row => (row, "+ row"),
        _ => (format!("{row}: {column}"), ""),
    };
    CellLook { value: grid.cell(at).to_owned(), label, placeholder, class }
}

fn grid_row(editor: GridEditor, figures: Figures, faulty: Memo<Vec<CellAt>>, row: usize) -> AnyView {
    let looks = memo(move || {
        let chosen = editor.at.get();
        let class = |at: CellAt| match (at == chosen, faulty.read().contains(&at)) {
            (true, true) => "chosen wrong",
            (true, false) => "chosen",
            (false, true) => "wrong",
            (false, false) => "",
        };
        let cells = |grid: &TableGrid| {
            let places = (0..=grid.columns()).map(|column| CellAt { row, column });
            places.map(|at| look(grid, at, class(at))).collect::<Vec<_>>()
        };
        editor.read(cells)
    });
    let columns = move || (0..looks.read().len()).map(|column| column.to_string()).collect::<Vec<_>>();
    let cells =
        each(columns, move |column: String| grid_cell(looks, CellAt { row, column: column.parse().unwrap_or(0) }));
    let brief = memo(move || {
        let line = editor.read(|grid| grid.is_move_list.then(|| grid.rows.get(row).map(|row| row.line)))?;
        let name = line.and_then(|line| editor.desk.editing.read().text.move_on(line));
        Some(match (name, figures.margin.get()) {
            _ if row == 0 => ["hit · avg".to_owned(), "per cost".to_owned()],
            (Some(name), Some(margin)) => move_brief(margin.moves.get(&name).map(|odds| &**odds)),
            _ => Default::default(),
        })
    });
    let figure = live(move || {
        let Some([figure, detail]) = brief.get() else { return nothing() };
        let class = if editor.desk.editing.read().faults.is_empty() { "beside" } else { "beside stale" };
        view! { <td class=class>{vec![line("value", figure), line("detail", detail)]}</td> }.into_any()
    });
    view! { <tr>{vec![cells, figure]}</tr> }.into_any()
}

fn grid_cell(looks: Memo<Vec<CellLook>>, at: CellAt) -> AnyView {
    let look = memo(move || looks.read().get(at.column).cloned().unwrap_or_default());
    // A column is as wide as its widest box asks to be.
    let least_width = move || {
        let look = look.read();
        shown_width(&look.value).max(look.placeholder.len()).to_string()
    };
    let input = view! {
        <input
            type="text"
            data-cell=format!("{} {}", at.row, at.column)
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            enterkeyhint="next"
            aria-label=following(move || look.read().label.clone())
            placeholder=following(move || look.read().placeholder)
            class=following(move || look.read().class)
            style=("--letters", following(least_width))
            prop:value=following(move || look.read().value.clone())
        />
    };
    view! { <td>{input.into_any()}</td> }.into_any()
}
