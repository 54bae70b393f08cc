//! Asking for what a move waits for: a typed die, or a fighter's choice.

use std::sync::Arc;

use super::face_entry::face_entry;
use super::odds::{brief_odds, defenders_odds};
use crate::analysis::{OddsQuestion, Query};
use crate::browser::page;
use crate::dice::{Face, Need, OpenQuestion, Role, Script};
use crate::rules::{Matchup, Resolution};
use crate::ui::dice_entry::{DiceEntry, TakeFace};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

type Settle = Arc<dyn Fn(Script) + Send + Sync>;

/// A rule that waits for someone.
#[derive(Clone, PartialEq)]
pub(in crate::ui) struct Waiting {
    /// What is settled so far.
    pub given: Script,
    pub resolution: Resolution,
    /// What the odds of each answer go by, and whether the attacker has paid against an earlier target.
    pub matchup: Option<(Matchup, bool)>,
    /// It stays the same through all the targets and replies of one move.
    pub step: u32,
}

impl Waiting {
    fn need(&self) -> Option<&Need> {
        self.resolution.after.as_ref().err()
    }

    fn name_of(&self, role: Role) -> String {
        self.resolution.report.names().of(role).to_owned()
    }
}

/// `settle` gets the script with the need met.
pub(in crate::ui) fn prompt(waiting: Memo<Option<Waiting>>, settle: Settle) -> AnyView {
    let takes_totals = RwSignal::new(false);
    let total = memo(move || waiting.read().as_ref()?.resolution.total.clone());
    let wanted = memo(move || match waiting.read().as_ref()?.need()? {
        Need::Die(face) => Some(total.get().filter(|_| takes_totals.get()).unwrap_or_else(|| face.clone())),
        Need::Answer(_) => None,
    });
    let settle_die = settle.clone();
    let entry = DiceEntry::default();
    // A list waits through a choice. It stops at the end of its move, so that no spare die slips into the next.
    let add: TakeFace = Arc::new(move |face| {
        let Some(Waiting { mut given, step, .. }) = waiting.get_untracked() else { return false };
        given.faces.push(face);
        settle_die(given);
        waiting.try_get_untracked().flatten().is_some_and(|next| next.step == step)
    });
    Effect::new(following(move || {
        if waiting.read().is_none() {
            entry.clear();
        }
    }));
    let die = move || {
        let add_rolled = add.clone();
        let roll = Button::new("Throw this one for me", move || {
            if let Some(face) = wanted.get_untracked() {
                entry.clear();
                add_rolled(Face { value: app().dice().total(face.die(), face.count), ..face });
            }
        });
        let summed = when(
            move || total.read().is_some(),
            move || {
                let label =
                    move || format!("Give the total of {}", total.get().map(|all| all.kind()).unwrap_or_default());
                let switch = Button::labelled(label, move || takes_totals.update(|takes| *takes ^= true));
                switch.pressed(move || takes_totals.get()).never_held().view()
            },
        );
        let owner = move || Some(waiting.read().as_ref()?.name_of(wanted.get()?.owner));
        let others = vec![roll.repeats().view(), summed, hint("Or paste several, or a dice bot's line")];
        face_entry(Arc::new(move || owner().unwrap_or_default()), wanted, entry, add.clone(), others)
    };
    let choice = live(move || match waiting.read().as_ref().and_then(|waiting| Some((waiting, waiting.need()?))) {
        Some((waiting, Need::Answer(question))) => choice(waiting, question, &settle),
        _ => nothing(),
    });
    block("contents", vec![when(move || wanted.read().is_some(), die), choice])
}

/// Puts the cursor in the box where there is likely a keyboard. On a touch screen one would rise and hide the keypad.
pub(in crate::ui) fn focus_prompt() {
    page::focus_soon(if page::has_mouse() {
        "main .prompt input, main .prompt .option"
    } else {
        "main .prompt button"
    });
}

fn choice(waiting: &Waiting, question: &OpenQuestion, settle: &Settle) -> AnyView {
    let option = |(answer, label): (bool, &String)| {
        let mut script = waiting.given.clone();
        let settle = settle.clone();
        script.answers.insert(question.key.clone(), answer);
        let odds = waiting.matchup.clone().map_or_else(nothing, |(matchup, paid)| {
            let asked = OddsQuestion { matchup, given: script.clone(), paid };
            let odds = Answer::to(move || Some(Query::odds(asked.clone())));
            let describe = if question.owner == Role::Defender { defenders_odds } else { brief_odds };
            text(move || describe(odds))
        });
        // A rulebook's question does not say what it costs, which is not to say that it is free.
        let cost =
            question.cost.as_ref().map(|cost| if answer { format!("Costs {cost}") } else { "No cost".to_owned() });
        let cost = cost.map(|cost| view! { <small>{cost}</small>" " });
        let parts = view! { <b>{label.clone()}</b>" "{cost}<small>{odds}</small> };
        Button::around(vec![parts.into_any()], Arc::new(move || settle(script.clone()))).class("button option").view()
    };
    let title = format!("{}'s choice: {}", waiting.name_of(question.owner), question.name);
    let options = block("options", [(true, &question.yes), (false, &question.no)].map(option).into());
    block("prompt", vec![line("prompt-title", title), hint(question.explanation.clone()), options])
}
