//! Asking the workers from a view. A newer question replaces an older one, and leaving the view cancels it.

use std::marker::PhantomData;

use futures::future::{AbortHandle, Abortable, LocalBoxFuture};
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::prelude::*;
use crate::analysis::{Battle, Query, Tally, Task};
use crate::browser::{page, workers};
use crate::schema::json;

/// Slow work waits this long, so that the tap or the key that asked for it is drawn first.
pub(super) const AFTER_THE_FRAME_MS: i32 = 50;

type Work = LocalBoxFuture<'static, Result<(), String>>;

/// Work that starts again whenever a signal that it read changes.
#[derive(Clone, Copy)]
pub(super) struct Study {
    /// From 0 to 1 while it runs.
    pub progress: RwSignal<Option<f64>>,
    pub fault: RwSignal<Option<String>>,
    pub cancelled: RwSignal<bool>,
    again: Trigger,
    running: StoredValue<Option<AbortHandle>>,
}

impl Study {
    pub(super) fn new(work: impl Fn(Study) -> Work + 'static) -> Study {
        Self::boxed(Box::new(work))
    }

    fn boxed(work: Box<dyn Fn(Study) -> Work>) -> Study {
        let (progress, fault, cancelled) = (RwSignal::new(Some(0.0)), RwSignal::default(), RwSignal::default());
        let study = Study { progress, fault, cancelled, again: Trigger::new(), running: StoredValue::new(None) };
        Effect::new(move || {
            study.again.track();
            let (handle, registration) = AbortHandle::new_pair();
            study.running.set_value(Some(handle.clone()));
            on_cleanup(move || handle.abort());
            progress.set(Some(0.0));
            cancelled.set(false);
            let work = Abortable::new(work(study), registration);
            spawn_local(async move {
                if let Ok(result) = work.await {
                    fault.try_set(result.err());
                    progress.try_set(None);
                }
            });
        });
        study
    }

    pub(super) fn is_running(self) -> bool {
        self.progress.read().is_some()
    }

    /// It got to its end, so its figures are whole.
    pub(super) fn is_complete(self) -> bool {
        !self.is_running() && !self.cancelled.get() && self.fault.read().is_none()
    }

    pub(super) fn restart(self) {
        self.again.notify();
    }

    pub(super) fn cancel(self) {
        if let Some(handle) = self.running.get_value() {
            handle.abort();
        }
        self.progress.set(None);
        self.fault.set(None);
        self.cancelled.set(true);
    }
}

/// A query's answer. The last one stays in view until the next arrives.
pub(super) struct Answer<T> {
    pub study: Study,
    /// It is kept as it came, so that the code which follows a query is compiled once for all types.
    value: RwSignal<Option<Value>>,
    decoded: PhantomData<T>,
}

impl<T> Clone for Answer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Answer<T> {}

impl<T: DeserializeOwned> Answer<T> {
    pub(super) fn to(query: impl Fn() -> Option<Query<T>> + Send + Sync + 'static) -> Self {
        let (study, value) = follow(memo(move || Some(query()?.task)));
        Answer { study, value, decoded: PhantomData }
    }

    pub(super) fn get(self) -> Option<T> {
        json::decode(self.value.get()?).ok()
    }
}

fn follow(task: Memo<Option<Task>>) -> (Study, RwSignal<Option<Value>>) {
    let value = RwSignal::new(None);
    let study = Study::new(move |_| {
        let task = task.get();
        Box::pin(async move {
            if !matches!(task, Some(Task::Odds(_))) {
                page::sleep(AFTER_THE_FRAME_MS).await;
            }
            let answer = if let Some(task) = task { workers::run_task(&task).await.map(Some) } else { Ok(None) };
            value.try_set(answer.clone().unwrap_or_default());
            answer.map(drop)
        })
    });
    (study, value)
}

/// Several battles to simulate with one seed, so that their differences are not mostly luck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Trials {
    pub battles: Vec<Battle>,
    pub seed: u32,
    pub runs: u32,
}

/// Simulates each battle in turn. The tallies firm up as it goes. A battle that fails has a tally of no runs, and the
/// first such failure is the study's fault. If all fail, there are no tallies.
pub(super) fn run_trials(trials: impl Fn() -> Trials + Send + Sync + 'static) -> (Study, RwSignal<Vec<Tally>>) {
    follow_trials(memo(trials))
}

fn follow_trials(trials: Memo<Trials>) -> (Study, RwSignal<Vec<Tally>>) {
    let tallies = RwSignal::new(Vec::new());
    let study = Study::new(move |study| {
        let Trials { battles, seed, runs } = trials.get();
        tallies.set(Vec::new());
        study.fault.set(None);
        Box::pin(async move {
            // The workers do all of it, so it need not wait for the frame.
            page::sleep(0).await;
            let mut faults = Vec::new();
            for (index, battle) in battles.iter().enumerate() {
                let report = |tally: &Tally| {
                    tallies.try_update(|tallies| {
                        tallies.truncate(index);
                        tallies.push(tally.clone());
                    });
                    let done = index as f64 + f64::from(tally.runs) / f64::from(runs);
                    study.progress.try_set(Some(done / battles.len() as f64));
                };
                if let Err(fault) = workers::simulate(battle, seed, runs, &report).await {
                    report(&Tally::default());
                    faults.push(fault);
                }
            }
            if faults.len() == battles.len() {
                tallies.try_set(Vec::new());
            }
            faults.into_iter().next().map_or(Ok(()), Err)
        })
    });
    (study, tallies)
}
