//! A table or the move list as a grid, with its tools. It holds nothing itself: every edit rewrites the draft's text.

use super::desk::Desk;
use super::figures::Figures;
use super::grid_cells::{GridEditor, PAGE, cells};
use super::trouble::{gap, missing_fields, unused_rule, with_its_mends};
use crate::browser::text_box;
use crate::rulebook::{CellAt, TableGrid};
use crate::ui::prelude::*;

/// `table` is its place among the draft's tables.
pub(super) fn open_grid(desk: Desk, figures: Figures, table: usize, at: CellAt) {
    let Some(title) = desk.text().tables().get(table).map(|grid| grid.title.clone()) else { return };
    app().open_dialog(&title, move || {
        let editor = GridEditor { desk, table, at: RwSignal::new(at) };
        on_cleanup(text_box::leave_the_box);
        if at != CellAt::default() {
            editor.go_to(at);
        }
        let parts = vec![
            block(
                "grid-bars",
                vec![block("words", additions(editor).into_iter().chain(history()).collect()), tools(editor)],
            ),
            pages(editor),
            cells(editor, figures),
            offers(editor),
            view! { <div aria-live="polite">{live(move || trouble(editor))}</div> }.into_any(),
            hint(text(move || advice(editor))),
        ];
        block("stack tight grid-editor", parts)
    });
}

/// Whatever is being typed in a cell is taken first.
fn tool(label: &str, press: impl Fn() + Send + Sync + 'static) -> Button {
    let press = move || {
        text_box::leave_the_box();
        press();
    };
    Button::new(label, press).class("button chip").never_held()
}

/// The grid always ends with a blank row and a blank column, which typing makes real.
fn additions(editor: GridEditor) -> Vec<AnyView> {
    let add_row = move || editor.go_to(CellAt { row: editor.read(|grid| grid.rows.len()), column: 0 });
    let add_column = move || editor.go_to(CellAt { row: 0, column: editor.read(TableGrid::columns) });
    vec![tool("+ Row", add_row).named("Add a row").view(), tool("+ Column", add_column).named("Add a column").view()]
}

/// Undo and Redo of the campaign's steps since the grid was opened.
fn history() -> Vec<AnyView> {
    let app = app();
    let earlier = app.steps.read_untracked().iter().map(|step| step.number).max();
    let latest_done = move || app.steps.read().iter().filter(|step| !step.undone).map(|step| step.number).max();
    let to_undo = move || latest_done().filter(|number| Some(*number) > earlier);
    let to_redo = move || {
        let after = latest_done().max(earlier);
        app.steps.read().iter().map(|step| step.number).filter(|number| Some(*number) > after).min()
    };
    let reverse = move |number: Option<u32>| {
        number.into_iter().for_each(|number| app.reverse(number));
        app.toast.update(|toast| drop(toast.take_if(|toast| !toast.is_fault)));
    };
    vec![
        tool("Undo", move || reverse(untrack(to_undo)))
            .enabled(move || to_undo().is_some())
            .shortcut("Control+Z")
            .repeats()
            .view(),
        tool("Redo", move || reverse(untrack(to_redo)))
            .enabled(move || to_redo().is_some())
            .shortcut("Control+Shift+Z")
            .repeats()
            .view(),
    ]
}

/// One tool for the chosen cell's row or column.
struct GridTool {
    label: &'static str,
    /// What it is called in full, and in the recent changes.
    name: &'static str,
    done: &'static str,
    /// Where the chosen cell is afterwards, or `None` if the tool cannot be used there.
    leads_to: fn(&TableGrid, CellAt) -> Option<CellAt>,
    /// From the chosen cell and where it leads.
    edit: fn(&mut TableGrid, CellAt, CellAt),
}

/// The headings and the names stay first, and the blank row and column are not there to move.
fn if_in_a_row(grid: &TableGrid, at: CellAt, row: usize) -> Option<CellAt> {
    [at.row, row].iter().all(|row| (1..grid.rows.len()).contains(row)).then_some(CellAt { row, ..at })
}

fn if_in_a_column(grid: &TableGrid, at: CellAt, column: usize) -> Option<CellAt> {
    [at.column, column].iter().all(|column| (1..grid.columns()).contains(column)).then_some(CellAt { column, ..at })
}

static ROW_TOOLS: [GridTool; 4] = [
    GridTool {
        label: "↑",
        name: "Move the row up",
        done: "A row is moved",
        leads_to: |grid, at| if_in_a_row(grid, at, at.row.checked_sub(1)?),
        edit: |grid, from, to| grid.swap_rows(from.row, to.row),
    },
    GridTool {
        label: "↓",
        name: "Move the row down",
        done: "A row is moved",
        leads_to: |grid, at| if_in_a_row(grid, at, at.row + 1),
        edit: |grid, from, to| grid.swap_rows(from.row, to.row),
    },
    GridTool {
        label: "Copy",
        name: "Copy the row",
        done: "A row is copied",
        leads_to: |grid, at| if_in_a_row(grid, at, at.row).map(|_| CellAt { row: at.row + 1, ..at }),
        edit: |grid, from, _| grid.copy_row(from.row),
    },
    GridTool {
        label: "Remove",
        name: "Remove the row",
        done: "A row is removed",
        leads_to: |grid, at| if_in_a_row(grid, at, at.row),
        edit: |grid, from, _| grid.remove_row(from.row),
    },
];

static COLUMN_TOOLS: [GridTool; 3] = [
    GridTool {
        label: "←",
        name: "Move the column left",
        done: "A column is moved",
        leads_to: |grid, at| if_in_a_column(grid, at, at.column.checked_sub(1)?),
        edit: |grid, from, to| grid.swap_columns(from.column, to.column),
    },
    GridTool {
        label: "→",
        name: "Move the column right",
        done: "A column is moved",
        leads_to: |grid, at| if_in_a_column(grid, at, at.column + 1),
        edit: |grid, from, to| grid.swap_columns(from.column, to.column),
    },
    GridTool {
        label: "Remove",
        name: "Remove the column",
        done: "A column is removed",
        leads_to: |grid, at| if_in_a_column(grid, at, at.column),
        edit: |grid, from, _| grid.remove_column(from.column),
    },
];

fn tools(editor: GridEditor) -> AnyView {
    let offered = |own: &'static GridTool| {
        let leads_to = move || editor.read(|grid| (own.leads_to)(grid, editor.at.get()));
        let press = move || {
            let Some(to) = untrack(leads_to) else { return };
            editor.edit(own.done, &|grid| (own.edit)(grid, editor.at.get_untracked(), to));
            editor.at.set(to);
        };
        let button = tool(own.label, press).named(own.name).enabled(move || leads_to().is_some());
        if own.name.starts_with("Move") { button.repeats() } else { button }.view()
    };
    let group = |title: &'static str, tools: &'static [GridTool]| {
        block("grid-tools", [hint(title)].into_iter().chain(tools.iter().map(offered)).collect())
    };
    block("words", vec![group("Row", &ROW_TOOLS), group("Column", &COLUMN_TOOLS)])
}

/// A long table is shown a page at a time. The page is the chosen cell's.
fn pages(editor: GridEditor) -> AnyView {
    let count = move || editor.read(|grid| grid.rows.len());
    let options = move || {
        let page = |first: usize| (first.to_string(), format!("{first} to {}", (first + PAGE - 1).min(count())));
        (1..=count()).step_by(PAGE).map(page).collect()
    };
    let turn = move |first: String| editor.at.set(CellAt { row: first.parse().unwrap_or(1), column: 0 });
    when(
        move || count() > PAGE,
        move || select("Rows", options, Bind::new(move || editor.first_row().to_string(), turn)),
    )
}

fn offers(editor: GridEditor) -> AnyView {
    let offers =
        memo(move || editor.read(|grid| grid.offers(editor.at.get(), editor.desk.editing.read().system.about())));
    live(move || {
        let offered = |value: String| {
            let label = value.clone();
            Button::new(&label, move || editor.set(editor.at.get_untracked(), &value))
                .class("button word")
                .beside_a_box()
                .view()
        };
        block("words", offers.get().into_iter().map(offered).collect())
    })
}

fn trouble(editor: GridEditor) -> AnyView {
    let editing = editor.desk.editing.read();
    let line = editor.read(|grid| grid.rows.get(editor.at.get().row).map(|row| row.line));
    let fault = || Some(with_its_mends(editor.desk, editing.fault_near(line)?, &editing));
    let unused = || editor.read(|grid| grid.is_move_list).then(|| unused_rule(editor.desk, &editing))?;
    let gap = || {
        let (table, missing) = editing.text.gaps().find(|(table, _)| *table == editor.table)?;
        Some(gap(editor.desk, table, missing, Box::new(move |at| editor.at.set(at))))
    };
    missing_fields(editor.desk, &editing).or_else(fault).or_else(gap).or_else(unused).unwrap_or_else(nothing)
}

fn advice(editor: GridEditor) -> String {
    let own = editor.read(|grid| match grid.is_move_list {
        true => "A blank cell is the default. A sheet gets a move by its name.".to_owned(),
        false => format!("A formula reads a cell as {}({}, {}).", grid.title, grid.name(1), grid.heading(1)),
    });
    format!("{own} Cells copied from a spreadsheet can be pasted into any cell.")
}
