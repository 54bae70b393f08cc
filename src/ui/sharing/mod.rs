//! Posts and links, going out and coming in.

mod copying;
mod dialog;
mod fight;
mod greeting;
mod handover;
mod homes;
mod link;
mod opened;
mod opened_campaign;
mod opened_fight;
mod opened_move;
mod opened_news;
mod opened_sheet;
mod paste;
mod player;
mod post;
mod published;
mod qr_code;
mod rulebook;

pub(super) use dialog::{open_calculation_link, open_link, open_rulebook_sending, share_button};
pub(super) use fight::{open_fight_link, open_fight_sharing, open_latest_post};
pub(super) use handover::{gm_note, send_back_notice};
pub(super) use opened::opened_link;
pub(super) use player::{go_to_the_players_page, is_played_from_a_page, players_page};
pub(super) use post::{open_calculation_post, open_post};
