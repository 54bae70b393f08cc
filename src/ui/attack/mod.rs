//! An attack on screen, the same in the calculator and in a fight: its dice, what it waits for, and its working.

mod die;
mod face_entry;
mod felt;
mod free_roller;
mod odds;
mod prompt;
mod settling;
mod tray;
mod working;

pub(super) use felt::felt;
pub(super) use free_roller::free_roller;
pub(super) use odds::{brief_odds, briefest_odds, odds_detail, odds_headline, span};
pub(super) use prompt::{Waiting, focus_prompt, prompt};
pub(super) use settling::after_the_dice;
pub(super) use tray::tray;
pub(super) use working::{change_rule, outcome, result, working};
