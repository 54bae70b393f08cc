use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::{Array, Function, Promise, Uint8Array};
use web_sys::{Blob, BlobPropertyBag, Event, HtmlAnchorElement, HtmlInputElement, Url};

use super::page;
use crate::exchange::{backup, check_file_size};

/// Saves text as `<title>.<extension>`, with the title cut down to what every file system accepts.
pub(crate) fn download(title: &str, extension: &str, text: &str) {
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let options = BlobPropertyBag::new();
    options.set_type(match extension {
        "csv" => "text/csv",
        "json" => "application/json",
        _ => "text/plain",
    });
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options);
    let (Ok(url), Ok(link)) =
        (blob.and_then(|blob| Url::create_object_url_with_blob(&blob)), page::document().create_element("a"))
    else {
        return;
    };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!("{:.80}.{extension}", words.join("-").to_lowercase()));
    link.click();
    spawn_local(async move {
        // Safari reads the address only after its own prompt.
        page::sleep(60_000).await;
        Url::revoke_object_url(&url).ok();
    });
}

/// Reads the file that was just picked, and empties the input so that the same one can be picked again.
pub(crate) fn read_picked(event: &Event, then: impl FnOnce(Result<Vec<u8>, String>) + 'static) {
    let Some(input) = event.target().map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    input.set_value("");
    let check_size = if input.accept().starts_with(".json") { backup::check_size } else { check_file_size };
    let read = async move {
        check_size(file.size() as usize)?;
        let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "That file could not be read.")?;
        Ok(Uint8Array::new(&buffer).to_vec())
    };
    spawn_local(async { then(read.await) });
}

/// The Encoding Standard's "decode", by the browser: UTF-8, unless a byte-order mark says UTF-16.
pub(crate) async fn decode(bytes: &[u8]) -> Result<String, String> {
    #[wasm_bindgen]
    extern "C" {
        type FileReader;
        #[wasm_bindgen(constructor)]
        fn new() -> FileReader;
        #[wasm_bindgen(method, js_name = readAsText)]
        fn read_as_text(this: &FileReader, file: &Blob);
        #[wasm_bindgen(method, setter)]
        fn set_onloadend(this: &FileReader, listener: &Function);
        #[wasm_bindgen(method, getter)]
        fn result(this: &FileReader) -> Option<String>;
    }
    let reader = FileReader::new();
    if let Ok(file) = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))) {
        reader.read_as_text(&file);
        JsFuture::from(Promise::new(&mut |done, _| reader.set_onloadend(&done))).await.ok();
    }
    reader.result().ok_or_else(|| "The browser could not read that file as text.".to_owned())
}
