//! Asking for what an attack waits for: a typed die, or a fighter's choice.

use std::sync::Arc;

use super::face_entry::{Entry, Typed, face_entry};
use super::odds::{brief_odds, defenders_odds};
use crate::analysis::{OddsQuestion, Query};
use crate::browser::page;
use crate::dice::{Face, Need, OpenQuestion, Role, Script};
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
    let matchup = move || waiting.get_untracked().map(|(attack, _)| attack.matchup);
    let entry = Entry::default();
    // A list waits through a choice. It stops at the end of its attack, so that no spare die slips into the next.
    let add: Typed = Arc::new(move |face| {
        let (mut script, before) = (script(), matchup());
        script.faces.push(face);
        settle_die(script);
        matchup() == before
    });
    Effect::new(following(move || {
        if waiting.read().is_none() {
            entry.clear();
        }
    }));
    let die = when(
        move || wanted.read().is_some(),
        move || {
            let add_rolled = add.clone();
            let roll = Button::new("Throw this one for me", move || {
                if let Some(face) = wanted.get_untracked() {
                    entry.clear();
                    add_rolled(Face { value: app().dice().total(face.die(), face.count), ..face });
                }
            });
            let roll = roll.repeats().view();
            face_entry(report, wanted, entry, add.clone(), vec![roll, hint("Or paste several, or a dice bot's line")])
        },
    );
    let choice = live(move || match waiting.get() {
        Some((attack, Need::Answer(question))) => choice(&attack, &question, &settle),
        _ => nothing(),
    });
    block("contents", vec![die, choice])
}

/// Puts the cursor in the box where there is likely a keyboard. On a touch screen one would rise and hide the keypad.
pub(in crate::ui) fn focus_prompt() {
    page::focus_soon(if page::has_mouse() {
        "main .prompt input, main .prompt .option"
    } else {
        "main .prompt button"
    });
}

fn choice(attack: &OddsQuestion, question: &OpenQuestion, settle: &Settle) -> AnyView {
    let option = |(answer, label): (bool, &String)| {
        let mut attack = attack.clone();
        attack.given.answers.insert(question.key.clone(), answer);
        let (script, settle) = (attack.given.clone(), settle.clone());
        let odds = Answer::to(move || Some(Query::odds(attack.clone())));
        let describe = if question.owner == Role::Defender { defenders_odds } else { brief_odds };
        // A rulebook's question does not say what it costs, which is not to say that it is free.
        let cost =
            question.cost.as_ref().map(|cost| if answer { format!("Costs {cost}") } else { "No cost".to_owned() });
        let cost = cost.map(|cost| view! { <small>{cost}</small>" " });
        let parts = view! { <b>{label.clone()}</b>" "{cost}<small>{text(move || describe(odds))}</small> };
        Button::around(vec![parts.into_any()], Arc::new(move || settle(script.clone()))).class("button option").view()
    };
    let title = format!("{}'s choice: {}", attack.matchup.names().of(question.owner), question.name);
    let options = block("options", [(true, &question.yes), (false, &question.no)].map(option).into());
    block("prompt", vec![line("prompt-title", title), hint(question.explanation.clone()), options])
}
