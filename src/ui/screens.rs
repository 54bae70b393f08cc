//! The screen for each route, and the other entries to what the first screen does not need.

use super::dice_entry::DiceEntry;
use super::later::{Later, Links};
use super::prelude::*;
use super::{calculator, campaigns, fight, lab, opening, player, rules, sharing, sheets, workshop};
use crate::browser::files;
use crate::campaign::FullTranslator;
use crate::exchange::post::Post;

pub fn links() -> Links {
    Links { screen: opening::opened_link, translator: &FullTranslator }
}

pub fn later() -> Later {
    Later {
        screen,
        links: links(),
        best_attack: calculator::best_attack::best_attack,
        moves_form: super::forms::moves_form,
        save_trial: calculator::saving::open,
        post_calculation: sharing::open_calculation_post,
        link_calculation: sharing::open_calculation_link,
        post_table: |title, table| sharing::open_post(Post::table(title, table)),
        download_table: |title, table| files::download(title, "csv", &table.csv()),
        back_up: campaigns::back_up_all,
        carry_unsaved: || app().carry_unsaved(),
        resume_unsaved: |work| app().resume_unsaved(work),
        roll_formula: super::aids::roll_formula,
        enter_dice: DiceEntry::enter_list,
    }
}

fn screen(route: Route) -> AnyView {
    match route {
        Route::Calculator => calculator::calculator(),
        Route::Sheets(_) => sheets::sheets(),
        Route::Fights => fight::fights(),
        Route::Fight(id) if id.is_empty() && player::is_played_from_a_page() => player::go_to_the_players_page(),
        Route::Fight(id) => fight::fight(&id),
        Route::Play(id) => player::players_page(&id),
        Route::Players(id) => fight::player_view(&id),
        Route::Lab(_) => lab::lab(),
        Route::Rules(_) => rules::rules(),
        Route::Workshop(_) => workshop::workshop(),
        Route::Starters => workshop::starters(),
        Route::Campaigns => campaigns::campaigns(),
        Route::Open(link) => opening::opened_link(&link),
    }
}
