//! The text of a link: `<version>.<length>.<packed JSON>.r`. The length tells a link that was cut short from a damaged
//! one, and the last letter keeps forums from trimming a final `-` or `_`.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::campaign::FORMAT_VERSION;
use crate::schema::json::{self, UnpackFault};
use crate::schema::limits;

const ROUTE: &str = "#/open/";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkFault {
    #[error("There is no Reckoner link in that. A link has “{ROUTE}” in it.")]
    NoLink,
    #[error("This link was cut short. Ask for it again, and copy all of it.")]
    CutShort,
    #[error("This link is damaged: some of it was changed on the way. Ask for it again.")]
    Damaged,
    #[error("This link is too large: it unpacks to more than the limit of 2 MB.")]
    TooLarge,
    #[error("A newer version of Reckoner made this link. Reload to update the app, then open it again.")]
    Newer,
    #[error("This link holds something that Reckoner cannot use. {0}")]
    Invalid(String),
}

pub(super) fn seal(value: &Value) -> Result<String, LinkFault> {
    if value.to_string().len() > limits::LINK_BYTES {
        return Err(LinkFault::TooLarge);
    }
    let packed = json::pack(value);
    Ok(format!("{FORMAT_VERSION}.{}.{packed}.r", packed.len()))
}

/// The format version in which it is written.
pub(super) fn version(text: &str) -> Result<u64, LinkFault> {
    Ok(parts(&unmangled(text))?.0)
}

/// The JSON as it was written.
pub(super) fn open(text: &str) -> Result<Value, LinkFault> {
    let text = unmangled(text);
    let (_, packed) = parts(&text)?;
    json::unpack(packed, limits::LINK_BYTES).map_err(|fault| match fault {
        UnpackFault::Damaged => LinkFault::Damaged,
        UnpackFault::TooLarge => LinkFault::TooLarge,
    })
}

/// The different links in a pasted address, message or file, in order, each as the text that follows `#/open/`.
pub(crate) fn links_in(message: &str) -> Result<Vec<String>, LinkFault> {
    let message = unmangled(message);
    let mut links = Vec::new();
    let mut fault = LinkFault::NoLink;
    for (index, candidate) in message.split(ROUTE).enumerate() {
        match parts(candidate).map(|(version, packed)| format!("{version}.{}.{packed}.r", packed.len())) {
            Ok(link) if links.contains(&link) => {}
            Ok(link) => links.push(link),
            // What comes before any address is a link only if it reads as one.
            Err(_) if index == 0 => {}
            Err(found) => fault = found,
        }
    }
    if links.is_empty() { Err(fault) } else { Ok(links) }
}

/// Forums wrap and quote long lines, escape underscores and percent-encode what they like.
fn unmangled(text: &str) -> String {
    let is_added = |letter: char| letter.is_whitespace() || "\\>\u{200b}\u{2060}\u{feff}\u{ad}".contains(letter);
    percent_decode_str(text).decode_utf8_lossy().replace(is_added, "")
}

/// The version and the packed JSON.
fn parts(text: &str) -> Result<(u64, &str), LinkFault> {
    let (version, rest) = text.split_once('.').ok_or(LinkFault::CutShort)?;
    let version = match version.parse() {
        Ok(version @ 1..=FORMAT_VERSION) => version,
        Ok(0) | Err(_) => return Err(LinkFault::Damaged),
        Ok(_) => return Err(LinkFault::Newer),
    };
    let (length, rest) = rest.split_once('.').ok_or(LinkFault::CutShort)?;
    let length: usize = length.parse().map_err(|_| LinkFault::Damaged)?;
    if length > limits::LINK_BYTES * 2 {
        return Err(LinkFault::TooLarge);
    }
    let is_packed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let after = rest.trim_start_matches(is_packed);
    match rest.len() - after.len() {
        found if found == length => Ok((version, &rest[..length])),
        found if found < length && !after.contains(".r") => Err(LinkFault::CutShort),
        _ => Err(LinkFault::Damaged),
    }
}

/// Ids become parts of storage keys and routes.
pub(super) fn is_id(id: &str) -> bool {
    (1..=32).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// FNV-1a of the JSON, less its blank fields, so that a release which adds a field still gets the same figure.
/// It catches accidents, not forgery.
pub(super) fn digest(mut value: Value) -> String {
    drop_blank_fields(&mut value);
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", value.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn drop_blank_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_blank_fields),
        Value::Object(fields) => fields.retain(|_, field| {
            drop_blank_fields(field);
            match field {
                Value::Null | Value::Bool(false) => false,
                Value::String(text) => !text.is_empty(),
                Value::Array(items) => !items.is_empty(),
                Value::Object(fields) => !fields.is_empty(),
                Value::Bool(true) | Value::Number(_) => true,
            }
        }),
        _ => {}
    }
}
