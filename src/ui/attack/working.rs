use crate::rules::{Line, Report};
use crate::ui::prelude::*;

/// The result, then what can be done with it, then the working.
pub(in crate::ui) fn outcome(report: Memo<Option<Report>>, actions: AnyView) -> AnyView {
    let part = |view: fn(&Report) -> AnyView| live(move || report.read().as_ref().map_or_else(nothing, view));
    block("contents", vec![part(result), actions, part(|report| working(&report.lines))])
}

/// The one-line result, once there is one.
pub(in crate::ui) fn result(report: &Report) -> AnyView {
    if report.headline.is_empty() {
        return nothing();
    }
    let class = if report.damage > 0 { "result" } else { "result harmless" };
    let words = block("", vec![line("headline", report.headline.clone()), line("aftermath", report.aftermath.clone())]);
    view! { <div class=class><span class="damage" aria-hidden="true">{report.damage.to_string()}</span>{words}</div> }
        .into_any()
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
