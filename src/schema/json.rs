//! Typed data goes through `Value`, so each type's serde code is compiled once, which keeps the page small.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::decoder::Decoder;

/// Serde fails only on a map key that is not text or a number, and no type here has one.
pub(crate) fn encode(data: &impl Serialize) -> Value {
    serde_json::to_value(data).unwrap_or_default()
}

/// For a worker's answers alone, which need no `Value` and are quicker without.
pub(crate) fn text(data: &impl Serialize) -> String {
    serde_json::to_string(data).unwrap_or_default()
}

pub(crate) fn decode<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    T::deserialize(Decoder(&value)).map_err(|error| error.to_string())
}

/// Of two entries with one key, the later stands. `collect` would compile a sort, some 5 KB, at every call.
pub(crate) fn object<Key: Into<String>, Item: Into<Value>>(entries: impl IntoIterator<Item = (Key, Item)>) -> Value {
    let mut object = serde_json::Map::new();
    object.extend(entries.into_iter().map(|(key, item)| (key.into(), item.into())));
    Value::Object(object)
}

pub(crate) fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

/// Compresses JSON into letters, digits, `-` and `_`, with a checksum.
pub(crate) fn pack(value: &Value) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(value.to_string().as_bytes(), 6))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnpackFault {
    Damaged,
    TooLarge,
}

pub(crate) fn unpack(packed: &str, most_bytes: usize) -> Result<Value, UnpackFault> {
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| UnpackFault::Damaged)?;
    let bytes = decompress_to_vec_zlib_with_limit(&bytes, most_bytes).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => UnpackFault::TooLarge,
        _ => UnpackFault::Damaged,
    })?;
    parse(str::from_utf8(&bytes).map_err(|_| UnpackFault::Damaged)?).map_err(|_| UnpackFault::Damaged)
}
