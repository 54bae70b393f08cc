//! The best move, on request. Nothing here is saved, so none of it can reach the players.

use std::sync::Arc;

use futures::future::LocalBoxFuture;

use super::FightHandle;
use crate::analysis::{Advice, FirstMove, RatedMove, best_answer, best_move};
use crate::browser::page;
use crate::dice::{Need, OpenQuestion};
use crate::fight::{Fight, FightFault, FighterId, Pending, RuleProgress, Usable};
use crate::schema::Field;
use crate::ui::advising::points;
use crate::ui::figures::{grouped, percent};
use crate::ui::prelude::*;
use crate::ui::progress::progress_if_slow;
use crate::ui::questions::{AFTER_THE_FRAME_MS, Study};

/// Past this many, a move's targets are counted and not named.
const MOST_NAMED: usize = 3;

/// Begins working out some advice, which it puts in the signal as it firms up.
type Adviser = Box<dyn Fn(Study, RwSignal<Option<Advice>>) -> LocalBoxFuture<'static, Result<(), String>>>;
type MoveView = Arc<dyn Fn(&RatedMove) -> AnyView + Send + Sync>;

/// A tap on a move sets it up, and leaves the making of it to the GM.
pub(super) fn on_the_turn(handle: FightHandle, draft: &Bind<Pending>) -> AnyView {
    let draft = draft.clone();
    fold("Best move", move || {
        let [watched, read, shown] = std::array::from_fn(|_| draft.clone());
        // Taking the advice changes the rest of the draft, which must not ask for it again.
        let asked = memo(move || {
            let fight = handle.get();
            let drafted = watched.get();
            let granted = fight.system.about().attack.iter().filter(|field| field.is_granted);
            (fight.scene.clone(), drafted.attacker(), Field::resolve(granted, &drafted.action), drafted.one_offs)
        });
        let adviser: Adviser = Box::new(move |study, found| {
            // A memo follows its signals only once it has been read.
            asked.with(|_| ());
            let fight = handle.now();
            let drafted = read.peek();
            Box::pin(
                async move { best_move(&fight, &drafted, &study, &|so_far| drop(found.try_set(Some(so_far)))).await },
            )
        });
        advice(adviser, Arc::new(move |rated| turn_choice(handle, &shown, rated)))
    })
}

/// "Ogre: Sneak, Physical", or "All 4: Blizzard".
fn move_in_words(fight: &Fight, pending: &Pending) -> String {
    let fighter = |id: FighterId| fight.scene.fighters.get(id.0);
    let names: Vec<&str> = pending.targets().into_iter().filter_map(|id| Some(fighter(id)?.name())).collect();
    let whom = match names.len() {
        count if count > 1 && count == fight.meant_for(pending).len() => format!("All {count}"),
        ..=MOST_NAMED => names.join(", "),
        count => format!("{} and {} more", names[0], count - 1),
    };
    let how = match (fight.usable(pending), pending.attacker().and_then(fighter)) {
        (Some(Usable::Item(item)), _) => item.name,
        (_, Some(user)) => fight.system.about().attack_in_words(&pending.action, &user.combatant.sheet),
        (_, None) => String::new(),
    };
    format!("{whom}: {how}")
}

fn turn_choice(handle: FightHandle, draft: &Bind<Pending>, rated: &RatedMove) -> AnyView {
    let advised = match &rated.first {
        FirstMove::Made(advised) => Arc::new(Pending::clone(advised)),
        FirstMove::Pass => return outcome("Pass".to_owned(), rated),
        FirstMove::Nothing => return outcome("No move".to_owned(), rated),
    };
    let words = vec![outcome(move_in_words(&handle.now(), &advised), rated)];
    let draft = draft.clone();
    let taken = advised.clone();
    let take = move || {
        handle.edit(|fight| set_up(fight, &taken));
        page::return_to_soon(".turn");
    };
    let is_taken = move || {
        let draft = draft.get();
        draft.does == advised.does && draft.action == advised.action && draft.targets() == advised.targets()
    };
    Button::around(words, Arc::new(take)).class("button option").pressed(is_taken).view()
}

/// Drafts the advised move, keeping the narration and whatever the GM has set about its targets.
fn set_up(fight: &mut Fight, advised: &Pending) {
    let mut pending = Pending { does: advised.does.clone(), action: advised.action.clone(), ..fight.draft().attack };
    // The move goes first, because choosing one aims it afresh.
    fight.keep_draft(fight.draft_of(pending.clone()));
    let known = std::mem::take(&mut pending.aims);
    let aims = advised.aims.iter().map(|aim| known.iter().find(|known| known.target == aim.target).unwrap_or(aim));
    pending.aims = aims.cloned().collect();
    fight.keep_draft(fight.draft_of(pending));
}

pub(super) fn on_the_question(handle: FightHandle, progress: Memo<Result<Vec<RuleProgress>, FightFault>>) -> AnyView {
    let question = memo(move || match &progress.read().as_ref().ok()?.last()?.resolution.after {
        Err(Need::Answer(question)) => Some(question.clone()),
        _ => None,
    });
    let answer = move |rated: &RatedMove| {
        let Some(OpenQuestion { yes, no, cost, .. }) = question.get_untracked() else { return nothing() };
        let yes = cost.map_or(yes.clone(), |cost| format!("{yes} (costs {cost})"));
        outcome(if rated.place == 0 { yes } else { no }, rated)
    };
    let body = move || {
        let adviser: Adviser = Box::new(move |study, found| {
            let fight = handle.get();
            Box::pin(async move { best_answer(&fight, &study, &|so_far| drop(found.try_set(Some(so_far)))).await })
        });
        advice(adviser, Arc::new(answer))
    };
    when(move || question.read().is_some(), move || fold("Best answer", body))
}

/// Asks the adviser afresh whenever a signal that it read changes.
fn advice(adviser: Adviser, draw: MoveView) -> AnyView {
    let found = RwSignal::new(None);
    let study = Study::new(move |study| {
        let work = adviser(study, found);
        found.set(None);
        Box::pin(async move {
            page::sleep(AFTER_THE_FRAME_MS).await;
            work.await
        })
    });
    // Quick advice is drawn once, so that its list does not move under a finger.
    let is_shown = memo(move || !study.is_running() || study.time_left().is_some());
    let list = live(move || match (study.fault.get(), is_shown.get().then(|| found.get()).flatten()) {
        (Some(cause), _) => fault(&cause),
        (_, Some(advice)) => {
            let parts = vec![
                line("advice", verdict(&advice.moves, study.is_complete())),
                block("options ranked", advice.moves.iter().map(|rated| draw(rated)).collect()),
                hint(method(&advice)),
            ];
            block("stack tight", parts)
        }
        (None, None) if study.is_running() => hint("Playing out each choice…"),
        (None, None) => nothing(),
    });
    block("stack tight", vec![progress_if_slow(study), list])
}

fn verdict(moves: &[RatedMove], is_complete: bool) -> String {
    let close = moves.iter().filter(|rated| !rated.behind.is_clear()).count();
    let words = match moves.get(1) {
        Some(_) if close == moves.len() => "Too close to call: none of these is shown to be better.".to_owned(),
        Some(_) if close > 1 => format!("Too close to call among {close} of these."),
        Some(second) => format!("The first is best, by {} points.", points(second.behind)),
        None => return "There is nothing to choose between.".to_owned(),
    };
    if is_complete { words } else { format!("So far: {words}") }
}

fn outcome(name: String, rated: &RatedMove) -> AnyView {
    let RatedMove { chance, behind, .. } = *rated;
    let mut figures = format!("{} to win", percent(chance, Some(behind.runs)));
    if behind.mean > 0.0 {
        figures += &format!(" · {} points behind", points(behind));
        if !behind.is_clear() {
            figures += ", too close to call";
        }
    }
    view! { <span class="prospect"><b>{name}</b>" "<small>{figures}</small></span> }.into_any()
}

fn method(advice: &Advice) -> String {
    format!(
        "The {}' chance to win this fight, if everyone then plays automatically. Each choice is played out on the same \
         random numbers, up to {} times.{}",
        advice.side.name(),
        grouped(advice.moves.iter().map(|rated| rated.behind.runs).max().unwrap_or_default()),
        if advice.is_whole { "" } else { " Only the most promising moves and targets were tried." },
    )
}
