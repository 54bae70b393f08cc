//! Telling a deliberate tap from the second half of a double tap.
//!
//! One listener sees each tap before any control does, so the rule holds for every button, link, tick and fold. A tap
//! soon after another, on the same spot or the same control, is ignored: whatever is there has just appeared, moved or
//! changed its meaning. Controls marked `data-repeats`, such as + on a counter, take quick taps while they stay put.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, MouseEvent};

use super::page;

/// From the page's answer to one tap until the finger lands again. tests/e2e/app.js waits this out.
const DOUBLE_TAP_MS: f64 = 400.0;
/// How far a finger drifts between the two, in pixels. The middles of two neighbouring controls are further apart.
const DRIFT: f64 = 32.0;
const CONTROLS: &str = "button, a, summary, label, input, select, textarea";

/// A control as it was when a finger met it.
#[derive(PartialEq)]
struct TouchedControl {
    element: Element,
    name: Option<String>,
    corner: (f64, f64),
}

struct Tap {
    point: (f64, f64),
    control: Option<TouchedControl>,
    /// When the page had dealt with it. A tap made while the page was busy was aimed at what was there before.
    answered: Option<f64>,
}

#[derive(Default)]
struct Finger {
    last: Option<Tap>,
    /// What it landed on, while it is down.
    landed_on: Option<TouchedControl>,
    is_ignored: bool,
}

impl TouchedControl {
    fn of(element: Element) -> TouchedControl {
        let place = element.get_bounding_client_rect();
        let name = element.get_attribute("aria-label").or_else(|| element.text_content());
        TouchedControl { element, name, corner: (place.left(), place.top()) }
    }

    fn is(&self, selector: &str) -> bool {
        self.element.matches(selector).unwrap_or(false)
    }

    /// A button sinks by a pixel while it is pressed.
    fn has_stayed(&self) -> bool {
        let now = TouchedControl::of(self.element.clone());
        self.element.is_connected() && now.name == self.name && distance(now.corner, self.corner) < 4.0
    }
}

fn distance(from: (f64, f64), to: (f64, f64)) -> f64 {
    (from.0 - to.0).hypot(from.1 - to.1)
}

impl Tap {
    fn of(event: &MouseEvent) -> Tap {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let control = target.and_then(|target| target.closest(CONTROLS).ok().flatten()).map(TouchedControl::of);
        Tap { point: (event.client_x().into(), event.client_y().into()), control, answered: None }
    }

    fn is_doubled_by(&self, next: &Tap, at: f64) -> bool {
        let is_soon = self.answered.is_none_or(|answered| at - answered < DOUBLE_TAP_MS);
        let is_near = distance(self.point, next.point) < DRIFT;
        let (Some(first), Some(second)) = (&self.control, &next.control) else {
            // A double click on words selects them.
            return is_soon && is_near && self.control.is_some();
        };
        let is_same = first.element == second.element;
        let repeats = |control: &TouchedControl| control.is("[data-repeats], input[type=text], textarea, select");
        let is_deliberate =
            repeats(first) && repeats(second) && ((is_same && first.name == second.name) || first.has_stayed());
        is_soon && (is_near || is_same) && !is_deliberate
    }
}

impl Finger {
    fn land(&mut self, event: &MouseEvent) {
        let tap = Tap::of(event);
        self.is_ignored = self.last.as_ref().is_some_and(|last| last.is_doubled_by(&tap, event.time_stamp()));
        self.landed_on = tap.control;
    }

    /// Says whether the tap counts.
    fn lift(&mut self, event: &MouseEvent) -> bool {
        let tap = Tap::of(event);
        let was_swapped = self
            .landed_on
            .take()
            .zip(tap.control.as_ref())
            .is_some_and(|(before, now)| before.element != now.element && !before.has_stayed());
        let counts = !std::mem::take(&mut self.is_ignored) && !was_swapped;
        if counts {
            self.last = Some(tap);
        }
        counts
    }
}

fn ignore(event: &Event) {
    event.prevent_default();
    event.stop_propagation();
}

fn capture(event: &str, listener: Box<dyn FnMut(MouseEvent)>) {
    let listener = Closure::wrap(listener).into_js_value();
    page::window().add_event_listener_with_callback_and_bool(event, listener.unchecked_ref(), true).ok();
}

pub(crate) fn ignore_double_taps() {
    let finger = Rc::new(RefCell::new(Finger::default()));
    let landing = finger.clone();
    let pressing = finger.clone();
    let typing = finger.clone();
    capture("pointerdown", Box::new(move |event| landing.borrow_mut().land(&event)));
    // This is what would move the focus, or open a list.
    capture(
        "mousedown",
        Box::new(move |event| {
            if pressing.borrow().is_ignored {
                ignore(&event);
            }
        }),
    );
    // Taps with typing between them are two acts.
    capture("beforeinput", Box::new(move |_| typing.borrow_mut().last = None));
    capture("click", Box::new(move |event| click(&finger, &event)));
}

fn click(finger: &Rc<RefCell<Finger>>, event: &MouseEvent) {
    let is_by_keyboard = event.detail() == 0;
    if is_by_keyboard {
        return;
    }
    if !finger.borrow_mut().lift(event) {
        return ignore(event);
    }
    let finger = finger.clone();
    spawn_local(async move {
        page::sleep(0).await;
        // A new event is stamped by the clock that stamps taps.
        let now = Event::new("").map_or(0.0, |event| event.time_stamp());
        if let Some(last) = &mut finger.borrow_mut().last {
            last.answered = Some(now);
        }
    });
}
