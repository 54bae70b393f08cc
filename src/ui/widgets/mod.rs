//! The controls that every screen is made of.
//!
//! They take boxed closures and return `AnyView`, so each is compiled once. That keeps the page's wasm small.

mod bind;
mod button;
mod chart;
mod choice;
mod gauge;
mod icon;
mod layout;
mod number;
mod reactive;
mod search;
mod table;
mod text_input;
mod typing;

pub(in crate::ui) use bind::Bind;
pub(in crate::ui) use button::{Button, button, link};
pub(in crate::ui) use chart::{Bar, ChartSeries, bar_chart, heat, line_chart, ranked_bars};
pub(in crate::ui) use choice::{segmented, select, select_among, toggle};
pub(in crate::ui) use gauge::{badges, gauges, meter};
pub(in crate::ui) use icon::Icon;
pub(in crate::ui) use layout::{block, bullets, card, fault, fold, form, hint, line, row, screen, subheading};
pub(in crate::ui) use number::{NumberInput, amount, number};
pub(in crate::ui) use reactive::{Getter, Handler, View, each, following, live, memo, nothing, text, when};
pub(in crate::ui) use search::Search;
pub(in crate::ui) use table::table;
pub(in crate::ui) use text_input::{checked_input, file_input, text_area, text_input};

/// An id for tying a label or a message to its control.
pub(in crate::ui) fn unique_id() -> String {
    use std::sync::atomic::{AtomicU32, Ordering};
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("control-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}
