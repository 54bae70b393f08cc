//! Asking for what an attack waits for: a typed die, or the defender's choice.

use std::sync::Arc;

use super::brief_odds;
use crate::analysis::{OddsQuestion, Task};
use crate::dice::{Face, Need, Question, Script};
use crate::rules::Report;
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

type Settle = Arc<dyn Fn(Script) + Send + Sync>;

/// `waiting` is the attack with what is settled so far, and its need. `settle` gets the script with that need met.
pub(in crate::ui) fn prompt(
    report: Memo<Option<Report>>,
    waiting: Memo<Option<(OddsQuestion, Need)>>,
    settle: Settle,
) -> AnyView {
    let script = move || waiting.get_untracked().map(|(attack, _)| attack.given).unwrap_or_default();
    let wanted = memo(move || if let Some((_, Need::Die(face))) = waiting.get() { Some(face) } else { None });
    let settle_die = settle.clone();
    let add = Arc::new(move |face| {
        let mut script = script();
        script.faces.push(face);
        settle_die(script);
    });
    let die = when(
        move || wanted.read().is_some(),
        move || {
            let add_rolled = add.clone();
            let roll = button("Throw this one for me", move || {
                if let Some(face) = wanted.get_untracked() {
                    add_rolled(Face { value: app().dice().sum(face.die(), face.count), ..face });
                }
            });
            face_entry(report, wanted, add.clone(), vec![roll])
        },
    );
    let choice = live(move || match waiting.get() {
        Some((attack, Need::Answer(question))) => choice(&attack, question, &settle),
        _ => nothing(),
    });
    block("contents", vec![die, choice])
}

fn choice(attack: &OddsQuestion, question: &'static Question, settle: &Settle) -> AnyView {
    let option = |(answer, label): (bool, &'static str)| {
        let mut attack = attack.clone();
        attack.given.answers.insert(question.name.to_owned(), answer);
        let (script, settle) = (attack.given.clone(), settle.clone());
        let odds = Answer::to(move || Some(Task::Odds(attack.clone())));
        let cost =
            if answer && question.cost > 0 { format!("Costs {} stamina", question.cost) } else { "No cost".to_owned() };
        let parts = view! { <b>{label}</b>" "<small>{cost}</small>" "<small>{text(move || brief_odds(odds))}</small> };
        Button::around(vec![parts.into_any()], Arc::new(move || settle(script.clone()))).class("button option").view()
    };
    let title = format!("{}'s choice: {}", attack.matchup.defender.name(), question.name);
    let options = block("options", [(true, question.yes), (false, question.no)].map(option).into());
    block("prompt", vec![line("prompt-title", title), hint(question.explanation), options])
}

/// A box for one die's face, with a button for each face where they are few.
pub(super) fn face_entry(
    report: Memo<Option<Report>>,
    wanted: Memo<Option<Face>>,
    typed: Arc<dyn Fn(Face) + Send + Sync>,
    others: Vec<AnyView>,
) -> AnyView {
    let (entered, refusal) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let enter = Arc::new(move |text: &str| match wanted.get_untracked().map(|face| face.retyped(text)) {
        Some(Ok(face)) => {
            entered.set(String::new());
            refusal.set(String::new());
            typed(face);
        }
        Some(Err(fault)) => refusal.set(fault),
        None => {}
    });
    let title = move || {
        let (report, face) = (report.get()?, wanted.get()?);
        let stage = if face.stage == face.purpose { String::new() } else { format!(" for {}", face.stage) };
        Some(format!("{}'s {}{stage} ({})", report.names().of(face.owner), face.purpose, face.kind()))
    };
    let pressed = enter.clone();
    let keys = move || {
        let (low, high) = wanted.read().as_ref().map_or((1, 0), Face::range);
        if high.saturating_sub(low) < 12 { (low..=high).map(|face| face.to_string()).collect() } else { Vec::new() }
    };
    let keypad = each(keys, move |face| {
        let (pressed, label) = (pressed.clone(), face.clone());
        button(&label, move || pressed(&face))
    });
    let id = unique_id();
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        enter(&entered.get_untracked());
    };
    view! {
        <form class="prompt" on:submit=submit>
            <label class="prompt-title" for=id.clone()>{text(move || title().unwrap_or_default())}</label>
            {block("keypad", vec![keypad])}
            <div class="row">
                <input
                    id=id
                    type="text"
                    inputmode="numeric"
                    autocomplete="off"
                    prop:value=move || entered.get()
                    on:input=move |event| entered.set(event_target_value(&event))
                />
                <button type="submit" class="button">"Enter"</button>
                {others}
            </div>
            <p class="fault" role="alert">{text(move || refusal.get())}</p>
        </form>
    }
    .into_any()
}
