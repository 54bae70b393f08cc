//! The fight on a player's page.

use crate::exchange::handover::News;
use crate::ui::fight::players_board;
use crate::ui::prelude::*;

pub(super) fn fight(news: Memo<Option<News>>) -> AnyView {
    live(move || match news.get() {
        Some(News { status, log, .. }) => {
            players_board(memo(move || status.clone()), memo(move || log.clone()), Vec::new())
        }
        None => hint("When the GM sends a fight, it shows here."),
    })
}
