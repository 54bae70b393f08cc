use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

use super::page;
use super::reply::WorkerReply;
use crate::schema::json;

pub(super) const UNAVAILABLE: &str =
    "A part of the app could not be loaded. Check the connection, then reload the page.";

/// A worker, from the outside. Dropping it stops it, however busy it is.
pub(super) struct Remote {
    worker: Worker,
    /// `None` is an error event.
    replies: UnboundedReceiver<Option<WorkerReply>>,
    _listener: Closure<dyn FnMut(MessageEvent)>,
}

/// The worker itself failed, and cannot be used again.
pub(super) struct Crashed;

impl Remote {
    /// It fails if the worker's download is cut short or stalls.
    pub(super) async fn start(name: &str) -> Result<Remote, String> {
        let started = JsFuture::from(page::call_boot("startWorker", name)).await;
        let worker: Worker = started.map_err(|_| UNAVAILABLE)?.unchecked_into();
        let (sender, replies) = unbounded();
        let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
            event.prevent_default();
            sender.unbounded_send(WorkerReply::in_message(&event.data())).ok();
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Remote { worker, replies, _listener: listener })
    }

    pub(super) async fn call(&mut self, message: &JsValue) -> Result<Result<Value, String>, Crashed> {
        self.worker.post_message(message).map_err(|_| Crashed)?;
        Ok(match self.replies.next().await.flatten().ok_or(Crashed)? {
            WorkerReply::Answer(text) => json::parse(&text),
            WorkerReply::Refusal(sentence) => Err(sentence),
        })
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
