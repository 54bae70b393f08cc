//! An attack before it is made: its targets, with the odds against each, and how it is made.

use std::sync::Arc;

use super::FightHandle;
use crate::analysis::Query;
use crate::fight::{Actor, Aim, Draft, FighterId, Pending};
use crate::schema::{Sheet, limits};
use crate::ui::attack::brief_odds;
use crate::ui::forms::{action_form, modifiers};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

/// The attack of a draft.
pub(super) fn attack_of(draft: &Bind<Draft>) -> Bind<Pending> {
    draft.part(|draft| draft.attack.clone(), |draft, attack| draft.attack = attack)
}

pub(super) fn targets(handle: FightHandle, draft: &Bind<Draft>) -> AnyView {
    let several = draft.part(
        |draft| draft.several_targets,
        |draft, several| {
            draft.several_targets = several;
            if !several {
                draft.attack.aims.truncate(1);
            }
        },
    );
    let allies = draft.part(|draft| draft.allies_too, |draft, allies| draft.allies_too = allies);
    let (listed, draft) = (draft.clone(), draft.clone());
    let ids = move || {
        let Draft { attack, allies_too, .. } = listed.get();
        handle.get().possible_targets(attack.attacker(), allies_too).iter().map(|id| id.0.to_string()).collect()
    };
    let buttons = each(ids, move |key: String| target(handle, FighterId(key.parse().unwrap_or(0)), &draft));
    let options = row(vec![toggle("Several targets", several), toggle("Allies too", allies)]);
    let buttons = block("options targets", vec![buttons]);
    view! { <div class="stack tight" role="group" aria-label="Targets">{buttons}{options}</div> }.into_any()
}

fn target(handle: FightHandle, target: FighterId, draft: &Bind<Draft>) -> AnyView {
    let (asked, shown, draft) = (draft.clone(), draft.clone(), draft.clone());
    let odds = Answer::to(move || {
        let attack = asked.get().attack;
        let aim =
            attack.aims.iter().find(|aim| aim.target == target).cloned().unwrap_or(Aim { target, ..Aim::default() });
        Some(Query::odds(handle.get().matchup(&attack, &aim).ok()?.into()))
    });
    let choose = move || draft.update(|draft| draft.choose(target));
    let fighter = memo(move || handle.fighter(target));
    let name = text(move || fighter.read().name().to_owned());
    let hp = text(move || {
        let fighter = fighter.read();
        format!("{} HP{}", fighter.hp(&handle.now().system), if fighter.hidden { ", hidden" } else { "" })
    });
    let parts =
        view! { <span><b>{name}</b>" "<small>{hp}</small></span>" "<small>{text(move || brief_odds(odds))}</small> };
    let is_chosen = move || shown.get().attack.aims.iter().any(|aim| aim.target == target);
    Button::around(vec![parts.into_any()], Arc::new(choose)).class("button option").pressed(is_chosen).view()
}

/// The attacker's choices, the first target's, one-off modifiers for both, and the narration.
pub(super) fn manner(handle: FightHandle, draft: &Bind<Pending>) -> AnyView {
    let about = app().about();
    let sheet_of = move |id| handle.fighter(id).combatant.sheet;
    let (acting, aimed) = (draft.clone(), draft.clone());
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
        vec![action_form(&about.attack, &action, &attacker), modifiers("Attacker's one-off modifier", &one_offs), met],
    )
}

pub(super) fn narration(draft: &Bind<Pending>) -> AnyView {
    text_area(
        "Narration",
        limits::NOTE,
        draft.part(|pending| pending.narration.clone(), |pending, words| pending.narration = words),
    )
}
