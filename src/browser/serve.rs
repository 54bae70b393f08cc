//! The inside of a worker.

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, js_sys};

use super::reply::WorkerReply;
use crate::analysis::Analyst;
use crate::schema::json;

/// The name that the page started this thread under, or `None` in the page itself.
pub fn worker_name() -> Option<String> {
    js_sys::global().dyn_ref().map(DedicatedWorkerGlobalScope::name)
}

/// Replies to each message. It first sends an empty one, which tells the page that the worker is listening.
fn serve(mut answer: impl FnMut(JsValue) -> Result<String, String> + 'static) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replier = scope.clone();
    scope.post_message(&JsValue::NULL).ok();
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let reply = answer(event.data()).map_or_else(WorkerReply::Refusal, WorkerReply::Answer);
        replier.post_message(&reply.into_message()).ok();
    });
    scope.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

/// Answers tasks, sent as JSON text.
pub fn analysis_worker() {
    let mut analyst = Analyst::default();
    serve(move |message| {
        let task = json::decode(json::parse(&message.as_string().unwrap_or_default())?)?;
        analyst.answer(&task).map_err(|refusal| refusal.to_string())
    });
}

/// Reads the cells of spreadsheets, sent as a file's bytes.
#[cfg(feature = "workbook")]
pub fn reader_worker() {
    serve(|message| {
        let grids =
            crate::exchange::spreadsheet::grids_decoded_by(decode, &js_sys::Uint8Array::new(&message).to_vec())?;
        Ok(json::text(&grids))
    });
}

#[cfg(feature = "workbook")]
fn decode(bytes: &[u8]) -> Result<String, String> {
    let file = web_sys::Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)));
    let text = file.and_then(|file| web_sys::FileReaderSync::new()?.read_as_text(&file));
    text.map_err(|_| "The browser could not read that file as text.".to_owned())
}
