//! Asking the workers from a view. A newer question replaces an older one, and leaving the view cancels it.

use std::marker::PhantomData;

use futures::future::{AbortHandle, Abortable, LocalBoxFuture};
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::prelude::*;
use crate::analysis::{Query, Task, WorkProgress};
use crate::browser::page;
use crate::browser::workers::{self, WorkerFailure};
use crate::schema::json;

/// Slow work waits this long, so that the tap or the key that asked for it is drawn first.
pub(super) const AFTER_THE_FRAME_MS: i32 = 50;

type Work = LocalBoxFuture<'static, Result<(), String>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum StudyStage {
    Running,
    /// By whoever asked.
    Stopped,
    Ended,
}

/// Work that starts again whenever a signal that it read changes. Stopping it drops the work and nothing else, so
/// whatever figures it has put in signals stay.
#[derive(Clone, Copy)]
pub(super) struct Study {
    pub fault: RwSignal<Option<String>>,
    stage: RwSignal<StudyStage>,
    counted: RwSignal<WorkProgress>,
    began: StoredValue<u64>,
    again: Trigger,
    running: StoredValue<Option<AbortHandle>>,
}

impl Study {
    pub(super) fn new(work: impl Fn(Study) -> Work + 'static) -> Study {
        Self::boxed(Box::new(work))
    }

    fn boxed(work: Box<dyn Fn(Study) -> Work>) -> Study {
        let study = Study {
            fault: RwSignal::default(),
            stage: RwSignal::new(StudyStage::Running),
            counted: RwSignal::default(),
            began: StoredValue::new(0),
            again: Trigger::new(),
            running: StoredValue::new(None),
        };
        Effect::new(move || {
            study.again.track();
            let (handle, registration) = AbortHandle::new_pair();
            study.running.set_value(Some(handle.clone()));
            on_cleanup(move || handle.abort());
            study.begin();
            let work = Abortable::new(work(study), registration);
            spawn_local(async move {
                if let Ok(result) = work.await {
                    study.end(StudyStage::Ended, result.err());
                }
            });
        });
        study
    }

    fn begin(self) {
        self.stage.set(StudyStage::Running);
        self.fault.set(None);
        self.counted.set(WorkProgress::default());
        self.began.set_value(page::now());
    }

    fn end(self, stage: StudyStage, fault: Option<String>) {
        if let Some(handle) = self.running.try_get_value().flatten() {
            handle.abort();
        }
        self.fault.try_set(fault);
        self.stage.try_set(stage);
    }

    pub(super) fn is_running(self) -> bool {
        self.stage.get() == StudyStage::Running
    }

    pub(super) fn is_stopped(self) -> bool {
        self.stage.get() == StudyStage::Stopped
    }

    /// It got to its end, so its figures are whole.
    pub(super) fn is_complete(self) -> bool {
        self.stage.get() == StudyStage::Ended && self.fault.read().is_none()
    }

    pub(super) fn restart(self) {
        self.again.notify();
    }

    pub(super) fn stop(self) {
        self.end(StudyStage::Stopped, None);
    }

    /// About this much work is still to do. Simulations count in fights.
    pub(super) fn expect(self, left: u64) {
        self.counted.try_update(|progress| progress.expect(left));
    }

    pub(super) fn expect_at_least(self, left: u64) {
        self.counted.try_update(|progress| progress.expect_at_least(left));
    }

    /// This much more of it is done.
    pub(super) fn count(self, done: u64) {
        let elapsed_ms = page::now().saturating_sub(self.began.try_get_value().unwrap_or_default());
        self.counted.try_update(|progress| progress.count(done, elapsed_ms));
    }

    /// From 0 to 1.
    pub(super) fn share(self) -> f64 {
        if self.is_complete() { 1.0 } else { self.counted.read().share() }
    }

    pub(super) fn time_left(self) -> Option<String> {
        self.counted.read().time_left().filter(|_| self.is_running())
    }

    /// `Err` is only ever the rules' refusal, which a search may go round. If a worker fails, the study ends with that
    /// fault and this never returns, so that no search can take the failure for an answer.
    pub(super) async fn ask<T: DeserializeOwned>(self, query: Query<T>) -> Result<T, String> {
        json::decode(self.run(&query.task).await?)
    }

    /// As `ask`, for a caller that keeps the answer's type itself.
    pub(super) async fn run(self, task: &Task) -> Result<Value, String> {
        self.unless_failed(workers::attempt(task).await).await
    }

    /// As `run`, for a task's text.
    pub(super) async fn run_encoded(self, task: String) -> Result<Value, String> {
        self.unless_failed(workers::attempt_encoded(task).await).await
    }

    async fn unless_failed(self, reply: Result<Result<Value, String>, WorkerFailure>) -> Result<Value, String> {
        match reply {
            Ok(answer) => answer,
            Err(WorkerFailure(cause)) => {
                self.end(StudyStage::Ended, Some(cause));
                std::future::pending().await
            }
        }
    }
}

/// A query's answer. The last one, or the last refusal, stays in view until the next arrives.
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
    let last_refusal = StoredValue::new(None);
    let study = Study::new(move |study| {
        let task = task.get();
        study.fault.set(last_refusal.get_value());
        Box::pin(async move {
            if !matches!(task, Some(Task::Odds(_))) {
                page::sleep(AFTER_THE_FRAME_MS).await;
            }
            let answer = if let Some(task) = task { workers::run_task(&task).await.map(Some) } else { Ok(None) };
            value.try_set(answer.clone().unwrap_or_default());
            last_refusal.try_set_value(answer.clone().err());
            answer.map(drop)
        })
    });
    (study, value)
}
