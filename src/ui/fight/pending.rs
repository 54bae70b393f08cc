//! An attack that is under way: waiting for a die or a choice, or held open for the GM.

use std::sync::Arc;

use super::{FightHandle, advice, draft};

use crate::dice::{Script, Verdict};
use crate::fight::{Draft, Pending, PendingKind, RuleProgress};
use crate::rules::Report;
use crate::schema::limits;
use crate::ui::attack::{Waiting, outcome, prompt, tray};
use crate::ui::prelude::*;
use crate::ui::sharing;

/// Changes the attack under way, and carries it on.
pub(super) fn amend(handle: FightHandle, change: impl FnOnce(&mut Pending)) {
    if let Some(mut pending) = handle.now().pending.clone() {
        change(&mut pending);
        handle.play(|fight, random| fight.attack(pending, random));
    }
}

pub(super) fn pending(handle: FightHandle) -> AnyView {
    let progress = memo(move || handle.get().progress());
    let pending = Bind::new(
        move || handle.get().pending.clone().unwrap_or_else(|| handle.get().next_attack(None)),
        move |new| amend(handle, |old| *old = new),
    )
    .cached();
    let reached = move || (0..progress.read().as_ref().map_or(0, Vec::len)).map(|index| index.to_string()).collect();
    let aimed = pending.clone();
    let held = pending.clone();
    let corrected = pending.clone();
    let held = memo(move || held.get().held);
    let has_several = memo(move || handle.get().pending.as_ref().is_some_and(|pending| pending.aims.len() > 1));
    let targets = each(reached, move |key| {
        let index = key.parse().unwrap_or(0);
        let script = aimed.part(
            move |pending| pending.scripts().nth(index).cloned().unwrap_or_default(),
            move |pending, script| *pending.script_mut(index) = script,
        );
        against(memo(move || progress.read().as_ref().ok()?.get(index).cloned()), &script, held, has_several)
    });
    let waiting = memo(move || {
        let fight = handle.get();
        let progress = progress.read();
        let (last, earlier) =
            progress.as_ref().ok()?.split_last().filter(|(last, _)| last.resolution.after.is_err())?;
        Some(Waiting {
            given: fight.pending.as_ref()?.scripts().nth(earlier.len())?.clone(),
            resolution: last.resolution.clone(),
            matchup: last.matchup.clone().map(|matchup| (matchup, last.paid)),
            step: fight.log.cursor,
        })
    });
    let settle = move |script| {
        let nth = progress.read_untracked().as_ref().map_or(0, |played| played.len().saturating_sub(1));
        amend(handle, |pending| *pending.script_mut(nth) = script);
    };
    let whose_dice = live(move || match &*waiting.read() {
        Some(waiting) if has_several.get() => who_on_whom(&waiting.resolution.report),
        _ => nothing(),
    });
    let refusal =
        live(move || progress.read().as_ref().err().map_or_else(nothing, |refusal| fault(&refusal.to_string())));
    let is_settled = move || {
        progress.read().as_ref().is_ok_and(|played| played.iter().all(|progress| progress.resolution.after.is_ok()))
    };
    let is_an_attack = memo(move || {
        let fight = handle.get();
        let is_one = |pending: &Pending| {
            pending.does == PendingKind::Move && fight.usable(pending).is_none_or(|made| made.is_an_attack())
        };
        fight.pending.as_ref().is_some_and(is_one)
    });
    let log_it = when(is_settled, move || {
        let label = move || if is_an_attack.get() { "Log this attack" } else { "Log it" }.to_owned();
        Button::labelled(label, move || amend(handle, |pending| pending.held = false))
            .primary()
            .shortcut("Alt+R")
            .view()
    });
    let cancel = Button::labelled(
        move || {
            let to_cancel = if is_an_attack.get() { "Cancel the attack" } else { "Cancel it" };
            if held.get() { "Leave it as it was" } else { to_cancel }.to_owned()
        },
        move || handle.undo(),
    );
    let send =
        when(move || !held.get(), move || button("Send as a link", move || sharing::open_fight_link(&handle.id())));
    let correction = when(
        move || held.get(),
        move || {
            let note = corrected.part(|pending| pending.note.clone(), |pending, note| pending.note = note);
            let declared = corrected.clone();
            let does = memo(move || declared.get().does);
            let aimed = corrected.clone();
            let formed = corrected.clone();
            let guide = hint("Tap a die to retype it, or change what was declared. Every other die stays as it fell.");
            block(
                "stack",
                vec![
                    guide,
                    when(
                        move || matches!(does.get(), PendingKind::Move | PendingKind::Item(_)),
                        move || retarget(handle, &aimed),
                    ),
                    draft::narration(&corrected),
                    text_area("Reason for a ruling, which players do not see", limits::NOTE, note),
                    when(move || does.get() == PendingKind::Move, move || draft::manner(handle, &formed)),
                ],
            )
        },
    );
    block(
        "stack",
        vec![
            refusal,
            whose_dice,
            prompt(waiting, Arc::new(settle)),
            targets,
            advice::on_the_question(handle, progress),
            row(vec![log_it, cancel.view(), send]),
            correction,
        ],
    )
}

/// For a move that was the wrong one, or was made on the wrong fighter.
fn retarget(handle: FightHandle, pending: &Bind<Pending>) -> AnyView {
    let read = pending.clone();
    let written = pending.clone();
    let several = RwSignal::new(handle.now().draft_of(pending.peek()).several_targets);
    let draft = Bind::new(
        move || {
            let mut draft = Draft::of(read.get());
            draft.several_targets = several.get();
            draft
        },
        move |draft| {
            several.set(draft.several_targets);
            written.set(draft.attack);
        },
    );
    fold("Change the target or the move", move || {
        let chooser = handle.chooser(&draft);
        block("stack tight", vec![chooser.moves(), chooser.targets()])
    })
}

fn against(
    progress: Memo<Option<RuleProgress>>,
    script: &Bind<Script>,
    held: Memo<bool>,
    has_several: Memo<bool>,
) -> AnyView {
    let report = memo(move || progress.get().map(|progress| progress.resolution.report));
    let retyped = script.clone();
    let ruled = script.clone();

    let retype = move |index: usize, face| retyped.update(|script| script.retype(index, face));
    let title = live(move || report.read().as_ref().filter(|_| has_several.get()).map_or_else(nothing, who_on_whom));
    block(
        "stack",
        vec![
            title,
            tray(report, Arc::new(|| 0), Some(Arc::new(retype))),
            outcome(report, nothing()),
            when(
                move || held.get() && progress.read().as_ref().is_some_and(can_be_overruled),
                move || rulings(progress, &ruled),
            ),
        ],
    )
}

fn who_on_whom(report: &Report) -> AnyView {
    if report.defender.is_empty() {
        nothing()
    } else {
        line("part-title", format!("{} on {}", report.attacker, report.defender))
    }
}

fn can_be_overruled(progress: &RuleProgress) -> bool {
    progress.matchup.is_some() || progress.has_an_amount || !progress.resolution.verdicts.is_empty()
}

/// The golden rule: any pass, fail or damage can be what the GM says.
fn rulings(progress: Memo<Option<RuleProgress>>, script: &Bind<Script>) -> AnyView {
    let verdicts =
        move || progress.read().as_ref().map(|progress| progress.resolution.verdicts.clone()).unwrap_or_default();
    let called = script.clone();
    let calls = each(
        move || verdicts().iter().map(Verdict::key).collect(),
        move |key| {
            let Some((verdict, progress)) =
                verdicts().into_iter().find(|verdict| verdict.key() == key).zip(progress.get())
            else {
                return nothing();
            };
            let label = format!("{}: {}", progress.resolution.report.names().of(verdict.owner), verdict.subject);
            let read = key.clone();
            let call = called.part(
                move |script| script.verdicts.get(&read).map_or(0, |passes| if *passes { 1 } else { 2 }),
                move |script, call| {
                    if call == 0 {
                        script.verdicts.remove(&key);
                    } else {
                        script.verdicts.insert(key.clone(), call == 1);
                    }
                },
            );
            segmented(&label, &["As rolled", "Passes", "Fails"], call)
        },
    );
    let damage = script.part(|script| script.damage, |script, damage| script.damage = damage);
    let label = progress.get_untracked().and_then(|progress| match progress.matchup {
        Some(_) => Some("Damage"),
        None => progress.has_an_amount.then_some("Amount"),
    });
    let damage = label
        .map_or_else(nothing, |label| NumberInput::new(label, (0, 1_000_000_000), damage).or_blank("as rolled").view());
    let asked = script.clone();
    let ask_again = when(move || !asked.get().answers.is_empty(), {
        let script = script.clone();
        move || {
            let script = script.clone();
            button("Ask the defender again", move || script.update(|script| script.answers.clear()))
        }
    });
    block("switch", vec![subheading("GM's ruling"), block("fields", vec![calls, damage]), ask_again])
}
