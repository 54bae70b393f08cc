//! The pool of analysis workers. To cancel a question, drop its future.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::pin;

use futures::channel::oneshot;
use futures::future::{Either, select};
use serde_json::Value;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::js_sys::Uint8Array;

use super::page;
use super::remote::{Crashed, Remote, UNAVAILABLE};
use crate::analysis::Task;
use crate::exchange::spreadsheet::Grid;
use crate::schema::json;

/// Most tasks end sooner than a new worker can start, so the pool waits this long before it starts one.
const PATIENCE_MS: i32 = 40;
/// A cancelled task has this long to end by itself, and spare its worker. A batch of fights does.
const GRACE_MS: i32 = 250;
/// Tasks that come this soon after a worker failed to load fail with it, or a long study would wait once for each.
const FAILURE_MS: u64 = 500;

struct Job {
    message: String,
    /// The odds of one attack never wait behind slow work: one worker is kept for them.
    quick: bool,
    reply: oneshot::Sender<Result<TaskReply, WorkerFailure>>,
}

/// A task's answer, or the rules' reason for giving none.
type TaskReply = Result<Value, String>;

/// A worker could not be started, or broke down. It says nothing about the task.
pub(crate) struct WorkerFailure(pub String);

#[derive(Default)]
struct Pool {
    queue: VecDeque<Job>,
    idle: Vec<Remote>,
    busy: usize,
    busy_slow: usize,
    growing: bool,
    failed_at: u64,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

impl Pool {
    /// The place in the queue of the job that should run next.
    fn next(&mut self) -> Option<usize> {
        self.queue.retain(|job| !job.reply.is_canceled());
        let slow = (!self.queue.is_empty() && self.busy_slow < page::cores()).then_some(0);
        self.queue.iter().position(|job| job.quick).or(slow)
    }
}

/// The answer as JSON, or why there is none.
pub(crate) async fn run_task(task: &Task) -> TaskReply {
    attempt(task).await.map_err(|WorkerFailure(cause)| cause)?
}

/// As `run_task`, for a caller that must tell a worker's failure from the rules' refusal.
pub(crate) async fn attempt(task: &Task) -> Result<TaskReply, WorkerFailure> {
    // The first screen's odds are small enough to need no worker, so a first visit does not wait for that download.
    if POOL.with_borrow(|pool| pool.idle.is_empty() && pool.busy == 0 && !pool.growing)
        && let Some(answer) = task.answer_at_once()
    {
        return Ok(Ok(answer));
    }
    enqueue(json::encode(task).to_string(), matches!(task, Task::Odds(_) | Task::Lines(_))).await
}

/// As `attempt`, for the text of a task that may be slow.
pub(crate) async fn attempt_encoded(task: String) -> Result<TaskReply, WorkerFailure> {
    enqueue(task, false).await
}

async fn enqueue(message: String, quick: bool) -> Result<TaskReply, WorkerFailure> {
    if POOL.with_borrow(|pool| page::now().abs_diff(pool.failed_at) < FAILURE_MS) {
        return Err(WorkerFailure(UNAVAILABLE.to_owned()));
    }
    let (reply, answer) = oneshot::channel();
    let job = Job { message, quick, reply };
    POOL.with_borrow_mut(|pool| pool.queue.push_back(job));
    dispatch();
    answer.await.map_err(|_| WorkerFailure("The calculation was dropped.".to_owned()))?
}

fn dispatch() {
    POOL.with_borrow_mut(|pool| {
        while let Some(place) = pool.next() {
            let Some(remote) = pool.idle.pop() else {
                if !pool.growing && pool.busy <= page::cores() {
                    pool.growing = true;
                    spawn_local(grow(pool.busy > 0));
                }
                return;
            };
            let Some(job) = pool.queue.remove(place) else { return };
            pool.busy += 1;
            pool.busy_slow += usize::from(!job.quick);
            spawn_local(run(remote, job));
        }
    });
}

async fn grow(patiently: bool) {
    if patiently {
        page::sleep(PATIENCE_MS).await;
    }
    let needed = POOL.with_borrow_mut(|pool| pool.next().is_some());
    let started = if needed { Some(Remote::start("worker").await) } else { None };
    POOL.with_borrow_mut(|pool| {
        pool.growing = false;
        match started {
            Some(Ok(remote)) => pool.idle.push(remote),
            Some(Err(fault)) if pool.busy == 0 => {
                pool.failed_at = page::now();
                for job in pool.queue.drain(..) {
                    job.reply.send(Err(WorkerFailure(fault.clone()))).ok();
                }
            }
            _ => {}
        }
    });
    dispatch();
}

async fn run(mut remote: Remote, Job { message, quick, mut reply }: Job) {
    let answer = {
        let message = JsValue::from(message);
        let abandoned = async {
            reply.cancellation().await;
            page::sleep(GRACE_MS).await;
        };
        match select(pin!(remote.call(&message)), pin!(abandoned)).await {
            Either::Left((answer, _)) => answer,
            Either::Right(_) => Err(Crashed),
        }
    };
    POOL.with_borrow_mut(|pool| {
        pool.busy -= 1;
        pool.busy_slow -= usize::from(!quick);
        pool.idle.extend(answer.is_ok().then_some(remote));
    });
    let failure = |Crashed| WorkerFailure("The calculation failed. Reload the page to try again.".to_owned());
    reply.send(answer.map_err(failure)).ok();
    dispatch();
}

/// Reads a spreadsheet in a worker of its own, which is loaded only now and freed straight after.
pub(crate) async fn read_spreadsheet(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    let message = Uint8Array::from(bytes);
    let answer = Remote::start("reader").await?.call(&message).await;
    json::decode(answer.map_err(|Crashed| "That file is damaged, or too large to read.")??)
}
