//! Posts and links, going out. `opening` has those that come in.

mod copying;
mod dialog;
mod downloads;
mod fight;
mod handover;
mod link;
mod post;
mod published;
mod qr_code;
mod rulebook;

pub(super) use dialog::{open_calculation_link, open_link, open_rulebook_sending, share_button};
pub(super) use downloads::{back_up, download_log};
pub(super) use fight::{open_fight_link, open_fight_sharing, open_latest_post};
pub(super) use handover::{gm_note, send_back_notice};
pub(super) use link::explained_link;
pub(super) use post::{open_calculation_post, open_post};
