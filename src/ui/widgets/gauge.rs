use leptos::prelude::*;

use super::block;
use crate::fight::Gauge;

/// A bar filled from 0 to 1. It is decoration: the figure is always beside it.
pub(in crate::ui) fn meter(share: f64) -> AnyView {
    let width = format!("{}%", (share.clamp(0.0, 1.0) * 100.0).ceil() as i32);
    view! { <span class="meter" aria-hidden="true"><span style:width=width></span></span> }.into_any()
}

pub(in crate::ui) fn gauges(gauges: &[Gauge]) -> AnyView {
    let gauge = |Gauge { label, left, max }: &Gauge| {
        let words = view! { <span>{label.clone()}" "<b>{format!("{left}/{max}")}</b></span> }.into_any();
        block("gauge", vec![words, meter(f64::from(*left) / f64::from(1.max(*max)))])
    };
    block("gauges", gauges.iter().map(gauge).collect())
}

pub(in crate::ui) fn badges(words: &[String]) -> AnyView {
    block("badges", words.iter().map(|word| view! { <span class="badge">{word.clone()}</span> }.into_any()).collect())
}
