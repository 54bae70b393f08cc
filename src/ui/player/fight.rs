//! The fight on a player's page.

use crate::exchange::handover::News;
use crate::schema::SheetId;
use crate::ui::fight::{fighter_row, for_the_players};
use crate::ui::prelude::*;

/// Enough to tell what a player is answering. The log has the rest.
const LATEST: usize = 3;

/// Whose turn it is, and what has just happened.
pub(super) fn latest(news: Memo<Option<News>>, hero: SheetId) -> AnyView {
    live(move || {
        let Some(news) = news.get() else { return hint("When the GM sends a fight, it shows here.") };
        let holder = news.status.rows.iter().find(|row| row.has_turn);
        let is_theirs = news.has_turn(&hero);
        let turn = match holder {
            _ if is_theirs => "Your turn".to_owned(),
            Some(holder) => format!("{}'s turn", holder.name),
            None => news.status.name.clone(),
        };
        let heading = view! { <b>{turn}</b>" "<small>{news.status.stage.clone()}</small> };
        let stories = news.log.iter().map(|told| told.story.join(" ")).filter(|story| !story.is_empty());
        let mut stories: Vec<String> = stories.collect();
        stories.drain(..stories.len().saturating_sub(LATEST));
        let mut parts = vec![line("whose-turn", heading), bullets("just-now", stories)];
        if !news.is_under_the_rules_of(&app().now()) {
            parts.push(fault("The GM's rules have changed, so your sheet is not up to date. Ask for the campaign."));
        }
        block(if is_theirs { "news theirs" } else { "news" }, parts)
    })
}

/// Where everyone stands, and the last of the log.
pub(super) fn board(news: Memo<Option<News>>) -> AnyView {
    live(move || {
        let Some(News { status, log, .. }) = news.get() else { return nothing() };
        let order = block("fighters", status.rows.iter().map(fighter_row).collect());
        let log = memo(move || log.clone());
        card("", status.name, vec![order, fold("The log", move || for_the_players(log))])
    })
}
