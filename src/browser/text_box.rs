//! A text area's cursor and typing, in bytes, and the room that an on-screen keyboard leaves it.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;
use web_sys::{Event, HtmlElement, HtmlTextAreaElement};

use super::page::{document, listen, member, window};

type CursorListener = Box<dyn Fn(&HtmlTextAreaElement)>;

/// The browser counts in UTF-16.
fn units(text: &str, byte: usize) -> u32 {
    text[..text.floor_char_boundary(byte)].encode_utf16().count() as u32
}

/// The byte that is this many UTF-16 units in.
fn byte(text: &str, units: Result<Option<u32>, JsValue>) -> usize {
    let mut left = units.ok().flatten().unwrap_or(0) as usize;
    let is_before = |letter: &char| left.checked_sub(letter.len_utf16()).map(|rest| left = rest).is_some();
    text.chars().take_while(is_before).map(char::len_utf8).sum()
}

pub(crate) fn selection(area: &HtmlTextAreaElement) -> Range<usize> {
    let text = area.value();
    byte(&text, area.selection_start())..byte(&text, area.selection_end())
}

/// The plain text that a `paste` event brings.
pub(crate) fn pasted_text(event: &Event) -> Option<String> {
    let clipboard = member(event, "clipboardData")?;
    member(&clipboard, "getData")?
        .unchecked_into::<Function>()
        .call1(&clipboard, &"text/plain".into())
        .ok()?
        .as_string()
}

/// Whether an `input` event is the browser's own Undo or Redo.
pub(crate) fn is_from_the_history(event: &Event) -> bool {
    member(event, "inputType").and_then(|kind| kind.as_string()).is_some_and(|kind| kind.starts_with("history"))
}

/// Scrolls to a box once it is drawn, as the focus would, and leaves the keyboard down.
pub(crate) fn reveal_box_soon(selector: String) {
    wasm_bindgen_futures::spawn_local(async move {
        super::page::sleep(0).await;
        if let Ok(Some(input)) = document().query_selector(&selector) {
            input.unchecked_into::<HtmlElement>().focus().ok();
            leave_the_box();
        }
    });
}

/// Ends the typing in a box of one line, which Safari does not when a button is tapped.
pub(crate) fn leave_the_box() {
    if let Ok(Some(input)) = document().query_selector("input:focus") {
        input.unchecked_into::<HtmlElement>().blur().ok();
    }
}

/// Tells `moved` of the text area that has the focus, whenever its cursor moves, until this is called again. Safari before
/// 18 tells only the document of that.
pub(crate) fn follow_the_cursor(moved: CursorListener) {
    thread_local! {
        static MOVED: RefCell<Option<CursorListener>> = RefCell::default();
    }
    if MOVED.replace(Some(moved)).is_some() {
        return;
    }
    let tell = |_| {
        if let Ok(Some(area)) = document().query_selector("textarea:focus") {
            MOVED.with_borrow(|moved| moved.iter().for_each(|moved| moved(area.unchecked_ref())));
        }
    };
    listen(&document(), "selectionchange", Box::new(tell));
}

pub(crate) fn select(area: &HtmlTextAreaElement, bytes: &Range<usize>) {
    let text = area.value();
    area.set_selection_range(units(&text, bytes.start), units(&text, bytes.end)).ok();
}

/// Writes over some bytes as typing would, so that the browser's own Undo takes it back.
pub(crate) fn type_over(area: &HtmlTextAreaElement, bytes: &Range<usize>, written: &str) {
    let text = area.value();
    let scrolled = window().scroll_y().unwrap_or_default();
    area.focus().ok();
    window().scroll_to_with_x_and_y(0.0, scrolled);
    select(area, bytes);
    let command = if written.is_empty() && !bytes.is_empty() { "delete" } else { "insertText" };
    let typed = member(&document(), "execCommand").and_then(|execute| {
        execute.unchecked_into::<Function>().call3(&document(), &command.into(), &JsValue::FALSE, &written.into()).ok()
    });
    if let (false, Some(before), Some(after)) =
        (typed.is_some_and(|typed| typed.is_truthy()), text.get(..bytes.start), text.get(bytes.end..))
    {
        area.set_value(&[before, written, after].concat());
        select(area, &(bytes.start + written.len()..bytes.start + written.len()));
        Event::new("input").and_then(|event| area.dispatch_event(&event)).ok();
    }
}

/// Scrolls the page until an element is clear of one bar above it and one below, by `margin` pixels if it must move.
pub(crate) fn keep_between(above: &str, element: &str, below: &str, margin: f64) {
    let bounds = |selector| Some(document().query_selector(selector).ok()??.get_bounding_client_rect());
    // The bars are sticky, so they may move with the first scroll.
    for _ in 0..2 {
        let (Some(above), Some(element), Some(below)) = (bounds(above), bounds(element), bounds(below)) else { return };
        let top = above.bottom().max(0.0);
        let bottom = below.top().min(window_height());
        if element.bottom() > bottom {
            window().scroll_by_with_x_and_y(0.0, element.bottom() - bottom + margin);
        } else if element.top() < top && element.height() < bottom - top {
            window().scroll_by_with_x_and_y(0.0, element.top() - top - margin);
        }
    }
}

fn window_height() -> f64 {
    window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default()
}

/// Keeps `--hidden-above` and `--hidden-below` at how much of the window is out of sight, as behind a keyboard.
pub(crate) fn follow_the_keyboard() {
    thread_local! {
        static IS_FOLLOWING: Cell<bool> = const { Cell::new(false) };
    }
    let Some(view) = member(&window(), "visualViewport").filter(|_| !IS_FOLLOWING.replace(true)) else { return };
    for event in ["resize", "scroll"] {
        let measured = view.clone();
        let measure = move |_| {
            let read = |name| member(&measured, name).and_then(|pixels| pixels.as_f64()).unwrap_or_default();
            let Some(root) = document().document_element().map(JsCast::unchecked_into::<HtmlElement>) else { return };
            let above = read("offsetTop");
            let below = window_height() - read("offsetTop") - read("height");
            for (property, pixels) in [("--hidden-above", above), ("--hidden-below", below)] {
                root.style().set_property(property, &format!("{}px", pixels.max(0.0) as i32)).ok();
            }
        };
        listen(view.unchecked_ref(), event, Box::new(measure));
    }
}
