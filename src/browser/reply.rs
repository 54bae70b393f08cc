//! What a worker says to the page: `{answer: "…JSON…"}` or `{refusal: "A sentence."}`.

use wasm_bindgen::JsValue;
use web_sys::js_sys::{Object, Reflect};

const ANSWER: &str = "answer";
const REFUSAL: &str = "refusal";

pub(super) enum WorkerReply {
    /// As JSON text, which passes between threads more quickly than the objects that it stands for.
    Answer(String),
    Refusal(String),
}

impl WorkerReply {
    pub(super) fn into_message(self) -> JsValue {
        let (key, text) = match self {
            WorkerReply::Answer(json) => (ANSWER, json),
            WorkerReply::Refusal(sentence) => (REFUSAL, sentence),
        };
        let message = Object::new().into();
        Reflect::set(&message, &key.into(), &text.into()).ok();
        message
    }

    /// `None` for anything that a worker would not send.
    #[cfg(feature = "page")]
    pub(super) fn in_message(message: &JsValue) -> Option<Self> {
        let text = |key: &str| Reflect::get(message, &key.into()).ok()?.as_string();
        text(ANSWER).map(WorkerReply::Answer).or_else(|| text(REFUSAL).map(WorkerReply::Refusal))
    }
}
