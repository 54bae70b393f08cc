//! What is saved as a file from more than one screen.

use std::sync::Arc;

use crate::browser::{files, page};
use crate::campaign::Campaign;
use crate::exchange::backup;
use crate::exchange::spreadsheet::TextTable;
use crate::fight::Fight;

pub(in crate::ui) fn back_up(campaign: Arc<Campaign>) {
    files::download(&format!("{} {}", campaign.name(), page::today()), "json", &backup::write(&[campaign]));
}

pub(in crate::ui) fn download_log(fight: &Fight) {
    files::download(&format!("{} log", fight.name), "csv", &TextTable::log(fight).csv());
}
