//! What goes in and out: forum posts, links, spreadsheets and backups.

pub(crate) mod arrival;
pub(crate) mod backup;
pub(crate) mod decoding;
pub(crate) mod envelope;
pub(crate) mod excerpt;
pub(crate) mod fight_link;
pub(crate) mod fight_post;
pub(crate) mod handover;
pub(crate) mod link;
pub(crate) mod markup;
pub(crate) mod origin;
pub(crate) mod post;
pub(crate) mod published;
pub(crate) mod rulebook_post;
pub(crate) mod sending;
mod sheets;
pub(crate) mod spreadsheet;
mod step;
#[cfg(test)]
mod tests;
pub(crate) mod turns_link;

use crate::schema::limits;

/// Refuses a file by its size, before it is read.
pub(crate) fn check_file_size(bytes: usize) -> Result<(), String> {
    match bytes <= limits::FILE_BYTES {
        true => Ok(()),
        false => Err(format!("That file is past the limit of {} MB.", limits::FILE_BYTES / 1_000_000)),
    }
}
