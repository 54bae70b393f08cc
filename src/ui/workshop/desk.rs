//! What the parts of the workshop share: the draft, its box and cursor, and the two fighters.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use leptos::ev::Event;
use leptos::html::Textarea;
use leptos::task::spawn_local;

use crate::browser::{page, text_box};
use crate::rulebook::{Base, limits};
use crate::rules::Matchup;
use crate::schema::{CampaignId, SheetId};
use crate::ui::prelude::*;
use crate::workshop::starters::Example;
use crate::workshop::{Editing, Renaming, TapEdit, Text, TrialFighters};

/// A draft may run past the limit while it is being cut down, but not so far that it fills the storage.
const LONGEST_DRAFT: usize = limits::CHARACTERS * 2;
/// By then the shell has given the focus to the heading.
const AFTER_ARRIVING_MS: i32 = 30;

#[derive(Clone, Copy)]
pub(super) struct Desk {
    pub editing: Memo<Editing>,
    pub area: NodeRef<Textarea>,
    /// In bytes, once the box has had it.
    pub cursor: RwSignal<Option<usize>>,
    /// The cursor's.
    pub row: Memo<Option<usize>>,
    /// The line that was last worked on, in the text or in a grid. The moves nearest to it get their figures first.
    pub last_line: StoredValue<usize>,
    /// The table and the line of it that have been typed in since that table was aligned.
    unaligned: StoredValue<Option<(usize, usize)>>,
    pub fighters: RwSignal<TrialFighters>,
    /// Under the last rules that had no fault.
    pub matchup: Memo<Matchup>,
}

pub(super) fn check_length(text: &str) -> Result<(), String> {
    match text.chars().nth(LONGEST_DRAFT) {
        Some(_) => Err("That is too long: a rulebook has 100,000 characters at most.".to_owned()),
        None => Ok(()),
    }
}

/// Puts a whole text in place of the draft, as a step that can be undone. Says whether it was kept.
pub(super) fn change_draft(done: &str, text: String) -> bool {
    app().attempt_undoably(done, |campaign| check_length(&text).map(|()| campaign.set_draft(text)))
}

/// As `change_draft`, and closes the dialog that the text came from.
pub(super) fn replace_draft(done: &str, text: &str) {
    if change_draft(done, text.to_owned()) {
        app().close_dialog();
    }
}

/// The screen is drawn afresh when rules are put to use, which must not change whom the figures are for.
fn chosen_fighters() -> RwSignal<TrialFighters> {
    thread_local! {
        static LAST: RefCell<(CampaignId, TrialFighters)> = RefCell::default();
    }
    let (id, last) = LAST.take();
    let campaign = app().now();
    let is_there = |sheet: &SheetId| campaign.sheets.contains_key(sheet);
    let stands = id == campaign.id && last.sheets.iter().all(is_there);
    let fighters = RwSignal::new(if stands {
        TrialFighters { sheets: last.sheets, ..TrialFighters::default() }
    } else {
        TrialFighters::in_the_calculator(&campaign)
    });
    Effect::new(move || LAST.set((campaign.id.clone(), fighters.get())));
    fighters
}

impl Desk {
    pub(super) fn new() -> Desk {
        let app = app();
        let cursor = RwSignal::new(None);
        let draft = memo(move || app.campaign.read().draft());
        let last = StoredValue::new(Editing::new(&app.now().draft(), &app.now().system));
        let editing = memo(move || {
            let next = last.read_value().then(&draft.read());
            last.set_value(next.clone());
            next
        });
        let fighters = chosen_fighters();
        let matchup = memo(move || fighters.read().matchup(&app.campaign.read(), &editing.read().system));
        let row = memo(move || Some(editing.read().text.row_at(cursor.get()?)));
        Desk {
            editing,
            area: NodeRef::new(),
            cursor,
            row,
            last_line: StoredValue::default(),
            unaligned: StoredValue::default(),
            fighters,
            matchup,
        }
    }

    pub(super) fn text(self) -> Arc<Text> {
        self.editing.read_untracked().text.clone()
    }

    /// The system that the draft is a house rule on.
    pub(super) fn base(self) -> Option<&'static Base> {
        Some(self.editing.read_untracked().system.base()?.as_base())
    }

    pub(super) fn renaming(self, row: usize) -> Option<Renaming> {
        let text = self.text();
        text.renaming_of(text.rows.get(row)?)
    }

    /// Saves what the box holds.
    pub(super) fn take_typing(self, event: &Event) {
        let Some(area) = self.area.get_untracked() else { return };
        let typed = area.value();
        if app().attempt(|campaign| check_length(&typed).map(|()| campaign.set_draft(typed))).is_none() {
            area.set_value(&self.text().written);
        }
        // Nothing may be written during an `input` event, so a row that Enter has just left is aligned as the key rises.
        let earlier = self.unaligned.write_value().take();
        self.note_cursor();
        // To align what Undo has just brought back would be to undo the Undo.
        if !text_box::is_from_the_history(event) {
            let line = self.last_line.get_value();
            self.unaligned.set_value(earlier.or(self.text().table_at(line).map(|table| (table, line))));
        }
        reveal_soon(8.0);
    }

    /// Lands a spreadsheet's cells as rows, and leaves any other paste to the browser.
    pub(super) fn take_paste(self, event: &Event) {
        let (Some(area), Some(copied)) = (self.area.get_untracked(), text_box::pasted_text(event)) else { return };
        let text = self.text();
        let Some(pasted) = text.with_cells_pasted(text_box::selection(&area), &copied) else { return };
        event.prevent_default();
        match pasted {
            Ok(pasted) => self.write(&TapEdit::between(&text.written, &pasted)),
            Err(refusal) => app().complain(&refusal),
        }
    }

    pub(super) fn note_cursor(self) {
        let Some(area) = self.area.try_get_untracked().flatten() else { return };
        let selected = text_box::selection(&area);
        let line = self.text().row_at(selected.end);
        self.last_line.set_value(line);
        if Some(selected.end) != self.cursor.get_untracked() {
            self.cursor.set(Some(selected.end));
        }
        if selected.is_empty() && self.unaligned.get_value().is_some_and(|(_, typed)| typed != line) {
            self.align_behind(selected.end);
        }
    }

    /// Aligns the table that the cursor has just left a row of, and keeps the cursor where it was put.
    fn align_behind(self, cursor: usize) {
        let (Some(aligned), Some(area)) = (self.take_alignment(), self.area.get_untracked()) else { return };
        let text = self.text();
        self.write(&TapEdit::between(&text.written, &aligned));
        self.unaligned.set_value(None);
        let cursor = text.same_place_in(&aligned, cursor);
        text_box::select(&area, &(cursor..cursor));
        self.note_cursor();
    }

    /// The text with the table that was typed in aligned, if that changes it.
    pub(super) fn take_alignment(self) -> Option<String> {
        let (table, _) = self.unaligned.write_value().take()?;
        let text = self.text();

        Some(text.aligned(table)).filter(|aligned| *aligned != text.written)
    }

    /// Types it into the box, so that the browser's Undo takes it back. Under a dialog nothing can be typed, so there it is
    /// a step of the campaign's.
    pub(super) fn write(self, tap: &TapEdit) {
        if app().dialog.read_untracked().is_some() {
            let text = self.text();
            if change_draft("A mend is made in the draft.", text.still_aligned(tap.made_in(&text.written))) {
                app().toast.set(None);
            }
        } else if let Some(area) = self.area.get_untracked() {
            text_box::type_over(&area, &tap.bytes, &tap.written);
        }
    }

    /// Selects some bytes and scrolls to them, once the box has caught up with the draft.
    pub(super) fn show(self, bytes: Range<usize>, takes_focus: bool) {
        spawn_local(async move {
            page::sleep(AFTER_ARRIVING_MS).await;
            let Some(area) = self.area.try_get_untracked().flatten() else { return };
            text_box::select(&area, &bytes);
            if takes_focus {
                area.focus().ok();
            }
            self.note_cursor();
            reveal_soon(60.0);
        });
    }

    /// Adds an example, and leaves the keyboard down, so that its figures can be seen. Gives its last line.
    pub(super) fn add(self, example: Example) -> Range<usize> {
        let (text, added) = example.added_to(&self.text().written);
        replace_draft("The example is in the draft.", &text);
        self.show(added.end..added.end, false);
        added
    }

    /// The route may name a line, by its key or its number. That is done with once the cursor is there.
    pub(super) fn follow_the_route(self) {
        Effect::new(following(move || {
            let Route::Workshop(key) = app().route.get() else { return };
            if !key.is_empty() {
                app().redirect(Route::Workshop(String::new()));
                untrack(|| self.open_rule(&key));
            }
        }));
    }

    /// A step that has no line yet is written out first.
    pub(super) fn open_rule(self, key: &str) {
        let campaign = app().now();
        let text = self.text();
        let is_step = self.base().is_some_and(|base| base.steps.iter().any(|step| step.name.eq_ignore_ascii_case(key)));
        let system = if is_step { self.editing.get_untracked().system } else { campaign.system.clone() };
        if let Some((draft, line)) = system.open_rule(&text.written, &campaign.head.rules, key) {
            if draft != text.written {
                app().edit(|campaign| campaign.set_draft(draft));
            }
            self.show(line.end..line.end, true);
        } else if let Some(row) = text.row_keyed(key) {
            self.show(row.code.end..row.code.end, true);
        } else {
            app().complain("The draft has no line for that rule.");
        }
    }
}

/// The browser keeps the cursor on the screen, but knows nothing of the bars that lie over the text.
pub(super) fn reveal_soon(margin: f64) {
    spawn_local(async move {
        page::sleep(0).await;
        text_box::keep_between(".scoreboard", ".code-row.here", ".dock", margin);
    });
}
