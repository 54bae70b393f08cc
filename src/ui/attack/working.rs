use crate::rules::{Line, Report};
use crate::ui::prelude::*;

/// The result, then what can be done with it, then the working.
pub(in crate::ui) fn outcome(report: Memo<Option<Report>>, actions: AnyView) -> AnyView {
    let part = |view: fn(&Report) -> AnyView| live(move || report.read().as_ref().map_or_else(nothing, view));
    block("contents", vec![part(result), actions, part(|report| working(&report.lines))])
}

/// The one-line result, once there is one.
pub(in crate::ui) fn result(report: &Report) -> AnyView {
    if report.headline.is_empty() { nothing() } else { figured(report, report.headline.clone(), true) }
}

/// A headline, beside the damage or the healing in large figures.
pub(super) fn figured(report: &Report, headline: String, has_aftermath: bool) -> AnyView {
    let (figure, class) = match (report.healing, report.damage) {
        (Some(0), _) => (None, "result"),
        (Some(gain), _) => (Some(format!("+{gain}")), "result"),
        (None, 0) => (Some("0".to_owned()), "result harmless"),
        (None, damage) => (Some(damage.to_string()), "result"),
    };
    let figure = figure.map(|figure| view! { <span class="damage" aria-hidden="true">{figure}</span> });
    let aftermath = if has_aftermath { line("aftermath", report.aftermath.clone()) } else { nothing() };
    let words = block("", vec![line("headline", headline), aftermath]);
    view! { <div class=class>{figure}{words}</div> }.into_any()
}

/// A link to the rule in the workshop. It shows as a pencil, to stay out of the way of those who only play.
pub(in crate::ui) fn change_rule(key: &str) -> AnyView {
    link("Change this rule", "change-rule", &Route::Workshop(key.to_lowercase()))
}

/// Each step with its sum, a mark if it is a house rule's, and links to its rule and to any switch that shaped it.
pub(in crate::ui) fn working(lines: &[Line]) -> AnyView {
    let step = |Line { result, working, switches, house_rule, rule, .. }: &Line| {
        let about = app().about();
        let shaped = about.switches.iter().filter(|switch| switches.iter().any(|key| *key == switch.key));
        let links: Vec<_> = shaped
            .map(|switch| {
                link(&format!("Rule option: {}", switch.label), "switch-link", &Route::Rules(switch.key.to_owned()))
            })
            .collect();
        let mark = house_rule.then(|| view! { <span class="badge">"House rule"</span>" " });
        let change = if rule.0.is_empty() { nothing() } else { change_rule(&rule.0) };
        view! { <li>{change}{mark}<b>{result.clone()}</b>": "{working.clone()}" "{links}</li> }
    };
    if lines.is_empty() {
        nothing()
    } else {
        view! { <ol class="working">{lines.iter().map(step).collect_view()}</ol> }.into_any()
    }
}
