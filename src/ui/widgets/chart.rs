//! Charts. The SVG stretches to fit, and the labels are HTML around it, so text keeps its size on any screen.

use leptos::ev::PointerEvent;
use leptos::prelude::*;

use super::{block, line, text};

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 200.0;

pub(in crate::ui) struct Bar {
    pub label: String,
    pub value: f64,
    /// It is hatched as well as coloured.
    pub marked: bool,
    pub readout: String,
}

pub(in crate::ui) struct ChartSeries {
    pub name: &'static str,
    pub values: Vec<f64>,
}

fn path(class: &'static str, outline: String) -> AnyView {
    view! { <path class=class d=outline /> }.into_any()
}

fn labels(class: &'static str, labels: Vec<String>) -> AnyView {
    block(class, labels.into_iter().map(|label| view! { <span>{label}</span> }.into_any()).collect())
}

/// Every label where there are few, and otherwise the first, the middle and the last.
fn axis(all: &[String]) -> AnyView {
    match all.len() {
        ..=11 if all.iter().all(|label| label.len() < 6) => labels("chart-axis even", all.to_vec()),
        0 => labels("chart-axis", Vec::new()),
        count => labels("chart-axis", [0, count / 2, count - 1].map(|index| all[index].clone()).to_vec()),
    }
}

/// A plot of evenly spaced columns, which reads out the one that is touched.
fn plot(
    name: &str,
    marks: Vec<AnyView>,
    scale: Vec<String>,
    ticks: &[String],
    readouts: Vec<String>,
    key: String,
) -> AnyView {
    let count = readouts.len().max(1) as f64;
    let touched = RwSignal::new(None::<usize>);
    let point = move |event: PointerEvent| {
        let bounds = event_target::<leptos::web_sys::Element>(&event).get_bounding_client_rect();
        touched.try_set(Some(((f64::from(event.client_x()) - bounds.left()) / bounds.width() * count) as usize));
    };
    let cursor = move || {
        touched.get().map(|index| format!("M{} 0V{}", ((index as f64 + 0.5) * WIDTH / count) as i32, HEIGHT as i32))
    };
    let svg = view! {
        <svg
            viewBox="0 0 1000 200"
            preserveAspectRatio="none"
            role="img"
            aria-label=name.to_owned()
            on:pointerdown=point
            on:pointermove=point
        >
            <path class="grid" d="M0 1H1000M0 100H1000M0 199H1000" />
            {marks}
            <path class="cursor" d=cursor />
        </svg>
    };
    let readout =
        text(move || touched.get().and_then(|index| readouts.get(index).cloned()).unwrap_or_else(|| key.clone()));
    block("chart", vec![labels("chart-scale", scale), svg.into_any(), axis(ticks), line("hint readout", readout)])
}

/// `key` says what the chart shows until it is touched. `top` words the tallest bar's value.
pub(in crate::ui) fn bar_chart(key: &str, bars: &[Bar], top: &dyn Fn(f64) -> String) -> AnyView {
    let tallest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
    let step = WIDTH / bars.len().max(1) as f64;
    let width = (step * 0.8).clamp(2.0, 110.0) as i32;
    let mut plain = String::new();
    let mut marked = String::new();
    let mut hatching = String::new();
    for (index, bar) in bars.iter().enumerate().filter(|(_, bar)| bar.value > 0.0) {
        let left = ((index as f64 + 0.5) * step) as i32 - width / 2;
        let height = (bar.value / tallest * HEIGHT).max(2.0) as i32;
        *(if bar.marked { &mut marked } else { &mut plain }) += &format!("M{left} 200v-{height}h{width}v{height}z");
        if bar.marked {
            hatching.extend((1..=height / 14).map(|stripe| format!("M{left} {}h{width}", 204 - stripe * 14)));
        }
    }
    let marks = vec![path("bars", plain), path("bars marked", marked), path("hatching", hatching)];
    let (ticks, readouts): (Vec<_>, _) = bars.iter().map(|bar| (bar.label.clone(), bar.readout.clone())).unzip();
    plot(key, marks, vec![top(tallest), "0".to_owned()], &ticks, readouts, key.to_owned())
}

/// At most two series, the second dashed, from 0 to `top`.
pub(in crate::ui) fn line_chart(
    ticks: &[String],
    series: &[ChartSeries],
    top: f64,
    words: &dyn Fn(f64) -> String,
) -> AnyView {
    let step = WIDTH / ticks.len().max(1) as f64;
    let styled = || series.iter().zip([("curve", "solid"), ("curve second", "dashed")]);
    let marks = styled().map(|(series, (class, _))| {
        let points = series.values.iter().enumerate().map(|(index, value)| {
            let x = ((index as f64 + 0.5) * step) as i32;
            let y = (HEIGHT - value / top * HEIGHT) as i32;
            format!("{}{x} {y}h0", if index == 0 { 'M' } else { 'L' })
        });
        path(class, points.collect())
    });
    let readout = |(index, tick): (usize, &String)| {
        let values =
            series.iter().filter_map(|series| Some(format!("{} {}", series.name, words(*series.values.get(index)?))));
        format!("At {tick}: {}", values.collect::<Vec<_>>().join(", "))
    };
    let key =
        styled().map(|(series, (_, stroke))| format!("{}: {stroke} line.", series.name)).collect::<Vec<_>>().join(" ");
    let scale = vec![words(top), words(top / 2.0), words(0.0)];
    plot(
        &key,
        marks.collect(),
        scale,
        ticks,
        ticks.iter().enumerate().map(readout).collect(),
        format!("{key} Touch to read."),
    )
}

/// Bars that lie down, each with its label and its figure. Values run from -1 to 1, and one below 0 is drawn
/// leftwards from the far end.
pub(in crate::ui) fn ranked_bars(bars: Vec<Bar>) -> AnyView {
    let bar = |Bar { label, value, marked, readout }| {
        let start = if value < 0.0 { WIDTH as i32 } else { 0 };
        let outline = format!("M{start} 0h{}v10H{start}z", (value.clamp(-1.0, 1.0) * WIDTH) as i32);
        view! {
            <div class="ranked-bar">
                <span>{label}</span>
                <svg viewBox="0 0 1000 10" preserveAspectRatio="none" aria-hidden="true">
                    {path(if marked { "bars marked" } else { "bars" }, outline)}
                </svg>
                <b>{readout}</b>
            </div>
        }
        .into_any()
    };
    block("ranked", bars.into_iter().map(bar).collect())
}

/// A heat map's cell. Its share, from 0 to 1, is both the depth of its colour and the length of a bar.
pub(in crate::ui) fn heat(share: f64, words: String) -> AnyView {
    // The colour stops short of half strength, so the figure keeps its contrast.
    let depth = format!("{}%", (share * 40.0) as i32);
    let length = (share * 100.0) as i32;
    view! {
        <svg viewBox="0 0 100 44" preserveAspectRatio="none" aria-hidden="true">
            <path class="bars" fill-opacity=depth d="M0 0h100v44H0z" />
            {path("bars", format!("M0 40h{length}v4H0z"))}
        </svg>
        <span>{words}</span>
    }
    .into_any()
}
