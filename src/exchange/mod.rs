//! What goes in and out: forum posts, links, spreadsheets and backups.

pub(crate) mod backup;
pub(crate) mod fight_link;
pub(crate) mod link;
mod markup;
pub(crate) mod post;
pub(crate) mod spreadsheet;
#[cfg(test)]
mod tests;

use crate::schema::limits;

/// Refuses a file by its size, before it is read.
pub(crate) fn check_file_size(bytes: usize) -> Result<(), String> {
    match bytes <= limits::FILE_BYTES {
        true => Ok(()),
        false => Err(format!("That file is past the limit of {} MB.", limits::FILE_BYTES / 1_000_000)),
    }
}
