//! The best move, on request. Nothing here is saved, so none of it can reach the players.

use std::sync::Arc;

use futures::future::{LocalBoxFuture, join_all};

use super::FightHandle;
use crate::analysis::{Advice, Query, WeighedChoice};
use crate::browser::{page, workers};
use crate::dice::{Need, OpenQuestion};
use crate::fight::{Aim, Fight, FightFault, Pending, PendingKind, RuleProgress};
use crate::rules::sheet::attack_in_words;
use crate::ui::figures::{decimal, grouped, percent};
use crate::ui::prelude::*;
use crate::ui::questions::{AFTER_THE_FRAME_MS, Study};

const OUT_OF_TURN: &str = "Advice is for whoever has the turn.";

type AdviceFuture = LocalBoxFuture<'static, Result<Option<Advice>, String>>;
type Draw = Arc<dyn Fn(&Advice, &WeighedChoice) -> AnyView + Send + Sync>;

/// A tap on a move sets it up, and leaves the attack itself to the GM.
pub(super) fn on_the_turn(handle: FightHandle, draft: &Bind<Pending>) -> AnyView {
    let draft = draft.clone();
    fold("Best move", move || {
        let (read, draft) = (draft.clone(), draft.clone());
        // Taking the advice changes the action and the target, which must not ask for it again.
        let asked = memo(move || {
            let drafted = read.get();
            (handle.get().scene.clone(), drafted.attacker(), drafted.one_offs)
        });
        let start = move || -> AdviceFuture {
            let ((_, attacker, one_offs), fight) = (asked.get(), handle.now());
            let drafted = Pending { one_offs, does: PendingKind::Move, ..fight.next_attack(attacker) };
            Box::pin(async move { for_the_turn(&fight, &drafted).await })
        };
        advice(Box::new(start), Arc::new(move |_, prospect| turn_choice(handle, &draft, prospect)))
    })
}

async fn for_the_turn(fight: &Fight, drafted: &Pending) -> Result<Option<Advice>, String> {
    let Some(&target) = fight.possible_targets(drafted.attacker(), false).first() else { return Ok(None) };
    let matchup = fight.matchup(drafted, &Aim { target, ..Aim::default() }).map_err(|fault| fault.to_string())?;
    Ok(Advice::on_the_turn(fight, drafted, &workers::ask(Query::ranking(matchup)).await?))
}

fn turn_choice(handle: FightHandle, draft: &Bind<Pending>, prospect: &WeighedChoice) -> AnyView {
    let Some(played) = prospect.played.clone() else { return outcome("Pass".to_owned(), prospect) };
    let (fight, target) = (handle.now(), played.aims[0].target);
    let [attacker, defender] = [played.attacker().unwrap_or_default(), target].map(|id| untrack(|| handle.fighter(id)));
    let how = attack_in_words(fight.system.about(), &played.action, &attacker.combatant.sheet);
    let (read, written, action) = (draft.clone(), draft.clone(), played.action.clone());
    let take = move || {
        written.update(|draft| {
            draft.does.clone_from(&played.does);
            draft.action = played.action.clone();
            draft.choose(target, false);
        });
        page::return_to_soon(".turn");
    };
    let is_taken = move || {
        let draft = read.get();
        draft.action == action && matches!(&draft.aims[..], [aim] if aim.target == target)
    };
    let words = vec![outcome(format!("{}: {how}", defender.name()), prospect)];
    Button::around(words, Arc::new(take)).class("button option").pressed(is_taken).view()
}

pub(super) fn on_the_question(handle: FightHandle, progress: Memo<Result<Vec<RuleProgress>, FightFault>>) -> AnyView {
    let question = memo(move || match &progress.read().as_ref().ok()?.last()?.resolution.after {
        Err(Need::Answer(question)) => Some(question.clone()),
        _ => None,
    });
    let start = move || -> AdviceFuture { Box::pin(std::future::ready(Ok(Advice::on_the_question(&handle.get())))) };
    let answer = move |advice: &Advice, prospect: &WeighedChoice| {
        let Some(OpenQuestion { yes, no, cost, .. }) = question.get_untracked() else { return nothing() };
        let yes = cost.map_or(yes.clone(), |cost| format!("{yes} (costs {cost})"));
        outcome(if advice.moves().next() == Some(&prospect.played) { yes } else { no }, prospect)
    };
    when(
        move || question.read().is_some(),
        move || fold("Best answer", move || advice(Box::new(start), Arc::new(answer))),
    )
}

/// Plays out the advice that `start` gives, afresh whenever that changes, and draws each move by `draw`.
fn advice(start: Box<dyn Fn() -> AdviceFuture>, draw: Draw) -> AnyView {
    let found = RwSignal::new(None);
    let study = Study::new(move |study| {
        let start = start();
        found.set(None);
        study.fault.set(None);
        Box::pin(async move {
            page::sleep(AFTER_THE_FRAME_MS).await;
            let mut advice = start.await?.ok_or(OUT_OF_TURN)?;
            while let stage @ [_, ..] = &advice.next_stage(page::cores() as u32)[..] {
                let answers = join_all(stage.iter().map(|part| workers::ask(Query::rollouts(part.clone())))).await;
                advice.record(&answers.into_iter().collect::<Result<Vec<_>, _>>()?);
                study.progress.try_set(Some(advice.progress()));
            }
            found.try_set(Some(advice));
            Ok(())
        })
    });
    live(move || match (study.fault.get(), &*found.read()) {
        (Some(cause), _) => fault(&cause),
        (_, Some(advice)) => {
            let prospects = advice.prospects();
            let moves = prospects.iter().map(|prospect| draw(advice, prospect)).collect();
            let parts = vec![
                line("advice", verdict(&prospects)),
                block("options ranked", moves),
                hint(method(advice, &prospects)),
            ];
            block("stack tight", parts)
        }
        (None, None) => {
            let bar = live(move || meter(study.progress.get().unwrap_or_default()));
            block("stack tight", vec![hint("Playing out each choice…"), bar])
        }
    })
}

fn points(share: f64) -> String {
    decimal(share * 100.0)
}

fn verdict(prospects: &[WeighedChoice]) -> String {
    let close = prospects.iter().filter(|prospect| prospect.is_too_close_to_call()).count();
    match prospects.get(1) {
        Some(_) if close == prospects.len() => "Too close to call: none of these is shown to be better.".to_owned(),
        Some(_) if close > 1 => format!("Too close to call among {close} of these."),
        Some(second) => format!("The first is best, by {} ± {} points.", points(second.behind), points(second.margin)),
        None => "There is nothing to choose between.".to_owned(),
    }
}

fn outcome(name: String, prospect: &WeighedChoice) -> AnyView {
    let WeighedChoice { runs, chance, behind, margin, .. } = *prospect;
    let mut figures = format!("{} to win", percent(chance, Some(runs)));
    if margin > 0.0 || behind > 0.0 {
        figures += &format!(" · {} ± {} points behind", points(behind), points(margin));
        if prospect.is_too_close_to_call() {
            figures += ", too close to call";
        }
    }
    view! { <span class="prospect"><b>{name}</b>" "<small>{figures}</small></span> }.into_any()
}

fn method(advice: &Advice, prospects: &[WeighedChoice]) -> String {
    format!(
        "The {}' chance to win this fight, if everyone then plays their usual action. Each choice is played out on the \
         same random numbers, up to {} times.{}",
        advice.side.name(),
        grouped(prospects.iter().map(|prospect| prospect.runs).max().unwrap_or_default()),
        if advice.is_whole { "" } else { " Only the most promising attacks were tried." },
    )
}
