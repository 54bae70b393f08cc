//! Asks the workers what the draft comes to, and what the rules came to before this edit.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::desk::Desk;
use crate::analysis::{AttackOdds, Duel, DuelOdds, LineOdds, LinesAnswer, LinesQuestion, MoveOdds, Task};
use crate::browser::{page, workers};
use crate::fight::Start;
use crate::rules::Matchup;
use crate::schema::json;
use crate::ui::prelude::*;
use crate::ui::questions::Study;
use crate::workshop::Text;

/// The rules before an edit were the draft a moment ago, so their answers are nearly always among the last few.
const ANSWERS_KEPT: usize = 12;
/// A screen's worth of moves. The next edit waits for no more than these.
const MOVES_AT_ONCE: usize = 40;
/// A whole game's duel is slow. It waits for a pause in the typing, and leaves the cores to the moves' figures.
const BEFORE_A_LONG_DUEL_MS: i32 = 300;

type TaskAnswer = Result<Value, String>;
type KnownAnswers = StoredValue<Vec<(Task, TaskAnswer)>>;

/// The figures of one version of the rules. Each stays until the next arrives.
#[derive(Clone, Copy)]
pub(super) struct VersionFigures {
    attack: RwSignal<Option<TaskAnswer>>,
    duel: RwSignal<Option<TaskAnswer>>,
    pub study: Study,
}

/// The figures beside a text that had no fault.
#[derive(Clone)]
pub(super) struct Margin {
    pub text: Arc<Text>,
    pub matchup: Matchup,
    pub lines: Vec<LineOdds>,
    /// Those that have been worked out so far, by name.
    pub moves: FxHashMap<String, Arc<MoveOdds>>,
}

#[derive(Clone, Copy)]
pub(super) struct Figures {
    pub now: VersionFigures,
    pub before: VersionFigures,
    pub margin: RwSignal<Option<Arc<Margin>>>,
}

impl Figures {
    pub(super) fn follow(desk: Desk) -> Figures {
        let known = KnownAnswers::default();
        let margin = RwSignal::default();
        let earlier = memo(move || desk.fighters.read().matchup(&app().campaign.read(), &desk.editing.read().before));
        let sound_text = StoredValue::new(None);
        let sound_text = memo(move || {
            let editing = desk.editing.read();
            if editing.faults.is_empty() {
                sound_text.set_value(Some(editing.text.clone()));
            }
            sound_text.get_value()
        });
        Study::new(move |_| {
            let matchup = desk.matchup.get();
            let text = sound_text.get();
            let near = desk.last_line.get_value();
            Box::pin(async move {
                if let Some(text) = text {
                    fill_in(Margin { text, matchup, lines: Vec::new(), moves: FxHashMap::default() }, near, margin)
                        .await;
                }
                Ok(())
            })
        });
        Figures { now: VersionFigures::of(desk.matchup, known), before: VersionFigures::of(earlier, known), margin }
    }
}

/// Shows the lines' figures with those of the moves `near` a line, and then the rest of the moves as they come.
async fn fill_in(mut margin: Margin, near: usize, shown: RwSignal<Option<Arc<Margin>>>) {
    let mut lines = margin.text.lines_that_run(&margin.matchup);
    let mut names = margin.text.moves_from(near).into_iter().map(|(_, name)| name);
    loop {
        let question = LinesQuestion {
            matchup: margin.matchup.clone(),
            lines: std::mem::take(&mut lines),
            moves: names.by_ref().take(MOVES_AT_ONCE).collect(),
        };
        // The attack's odds give the reason for any failure.
        let answer: LinesAnswer =
            workers::run_task(&Task::Lines(question)).await.and_then(json::decode).unwrap_or_default();
        margin.lines.extend(answer.lines);
        margin.moves.extend(answer.moves.into_iter().map(|odds| (odds.name.clone(), Arc::new(odds))));
        shown.try_set(Some(Arc::new(margin.clone())));
        if names.len() == 0 {
            return;
        }
    }
}

impl VersionFigures {
    fn of(matchup: Memo<Matchup>, known: KnownAnswers) -> VersionFigures {
        let attack = RwSignal::new(None);
        let duel = RwSignal::new(None);
        let study = Study::new(move |_| {
            let matchup = matchup.get();
            let start = matchup.system.about().has_initiative.then_some(Start::Initiative);
            let questions =
                [(attack, Task::Odds(matchup.clone().into())), (duel, Task::Duel(Duel { start, ..matchup.into() }))];
            Box::pin(async move {
                for (shown, task) in questions {
                    shown.try_set(Some(answer(task, known).await));
                }
                Ok(())
            })
        });
        VersionFigures { attack, duel, study }
    }

    pub(super) fn attack(self) -> Option<Result<AttackOdds, String>> {
        Some(self.attack.get()?.and_then(json::decode))
    }

    pub(super) fn duel(self) -> Option<Result<DuelOdds, String>> {
        Some(self.duel.get()?.and_then(json::decode))
    }
}

async fn answer(task: Task, known: KnownAnswers) -> TaskAnswer {
    let kept =
        known.try_with_value(|known| known.iter().find(|(asked, _)| *asked == task).map(|(_, kept)| kept.clone()));
    if let Some(answer) = kept.flatten() {
        return answer;
    }
    if let Task::Duel(duel) = &task
        && !duel.matchup.system.about().move_list().rows.is_empty()
    {
        page::sleep(BEFORE_A_LONG_DUEL_MS).await;
    }
    let answer = workers::run_task(&task).await;
    known.try_update_value(|known| {
        known.insert(0, (task, answer.clone()));
        known.truncate(ANSWERS_KEPT);
    });
    answer
}

/// Marks a figure that was sampled.
pub(super) fn roughly(runs: Option<u32>, figure: String) -> String {
    if runs.is_some() { format!("≈{figure}") } else { figure }
}
