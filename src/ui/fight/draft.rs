//! How a move is made: its action, one-off modifiers and narration.

use std::sync::Arc;

use super::FightHandle;
use crate::fight::{Actor, Draft, Pending};
use crate::rules::About;
use crate::schema::{Field, Sheet, limits};
use crate::ui::forms::{action_form, modifiers};
use crate::ui::prelude::*;

/// The attack of a draft.
pub(super) fn attack_of(draft: &Bind<Draft>) -> Bind<Pending> {
    draft.part(|draft| draft.attack.clone(), |draft, attack| draft.attack = attack)
}

/// The attacker's choices, the first target's, one-off modifiers for both, and the narration.
pub(super) fn manner(handle: FightHandle, draft: &Bind<Pending>) -> AnyView {
    let about = app().about();
    let sheet_of = move |id| handle.fighter(id).combatant.sheet;
    let acting = draft.clone();
    let aimed = draft.clone();
    let read_only = |get: Getter<Sheet>| Bind::new(move || get().0, drop);
    let attacker = read_only(Arc::new(move || match acting.get().actor {
        Actor::Fighter(id) => sheet_of(id),
        Actor::Absent(sheet) => sheet,
    }));
    let defender =
        read_only(Arc::new(move || aimed.get().aims.first().map(|aim| sheet_of(aim.target)).unwrap_or_default()));
    let action = draft.part(|pending| pending.action.clone(), |pending, action| pending.action = action).converted();
    let aim = draft.part(
        |pending| pending.aims.first().cloned().unwrap_or_default(),
        |pending, aim| {
            if let Some(first) = pending.aims.first_mut() {
                *first = aim;
            }
        },
    );
    let defence = aim
        .part(
            move |aim| aim.defence.clone().unwrap_or_else(|| app().about().usual_action(&sheet_of(aim.target))),
            |aim, defence| aim.defence = Some(defence),
        )
        .converted();
    let counted = draft.clone();
    let met = when(
        move || counted.get().aims.len() == 1,
        move || {
            let one_offs = aim.part(|aim| aim.one_offs.clone(), |aim, list| aim.one_offs = list);
            block(
                "stack tight",
                vec![
                    action_form(&app().about().defence, &defence, &defender),
                    modifiers("Target's one-off modifier", &one_offs),
                ],
            )
        },
    );
    let one_offs = draft.part(|pending| pending.one_offs.clone(), |pending, list| pending.one_offs = list);
    block(
        "stack",
        vec![
            action_form(&choices(&about), &action, &attacker),
            modifiers("Attacker's one-off modifier", &one_offs),
            met,
        ],
    )
}

/// What the attacker chooses besides the move. A weapon stays among those, since only there can it be put away.
pub(in crate::ui) fn choices(about: &About) -> Vec<Field> {
    let is_a_button = |field: &Field| field == about.move_pick() && about.move_list().item() != "weapon";
    about.attack.iter().filter(|field| !is_a_button(field)).cloned().collect()
}

pub(super) fn narration(draft: &Bind<Pending>) -> AnyView {
    text_area(
        "Narration",
        limits::NOTE,
        draft.part(|pending| pending.narration.clone(), |pending, words| pending.narration = words),
    )
}
