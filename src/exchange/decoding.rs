//! A file's bytes as text, by the Encoding Standard's "decode": UTF-8, unless a byte-order mark says UTF-16.

/// A browser uses its own decoder instead, because encoding_rs would add 190 KB to its download.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Refuses what was decoded from a file in any other encoding. The cause follows "That file's text".
pub(crate) fn text_of(decoded: String, bytes: &[u8]) -> Result<String, &'static str> {
    if decoded.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err() {
        return Err("is in an encoding other than UTF-8");
    }
    if decoded.contains('\0') {
        return Err("holds NUL characters, as UTF-16 with no byte-order mark does");
    }
    Ok(decoded)
}
