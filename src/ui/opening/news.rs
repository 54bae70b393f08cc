//! A fight that the GM has sent to the players, as someone opens it.

use std::sync::Arc;

use super::greeting::greeting_in_words;
use super::homes::{look_at, settle_in};
use crate::campaign::Campaign;
use crate::exchange::handover::News;
use crate::exchange::origin::Origin;
use crate::schema::SheetId;
use crate::ui::fight::players_board;
use crate::ui::prelude::*;

/// A player goes straight to their page, unless taking it would lose something.
pub(super) fn opened_news(from: &Origin, news: News) -> AnyView {
    let news = Arc::new(news);
    let library = app().library.get_untracked();
    let offer = match (from.copy(&library), from.original(&library)) {
        (Some(copy), _) => {
            let Some(warning) = warning(&news, copy) else {
                take(&news, copy);
                return nothing();
            };
            look_at(&copy.id);
            let news = news.clone();
            let copy = copy.clone();
            let stay = link("Go to your page", "button", &Route::Play(SheetId::default()));
            vec![warning, row(vec![stay, button("Take it all the same", move || take(&news, &copy))])]
        }
        (None, Some(original)) => {
            look_at(&original.id);
            let back = link("Go to the fight", "button primary", &Route::Fight(news.id.clone()));
            vec![line("", "It is your own, as your players see it."), row(vec![back])]
        }
        (None, None) => {
            vec![line("", "To play in it, ask the GM for the campaign, or open this link where you keep your copy.")]
        }
    };
    let greeting = greeting_in_words(format!("This is a fight from {}.", from.whose()), offer);
    let told = news.clone();
    let board = players_board(memo(move || news.status.clone()), memo(move || told.log.clone()), Vec::new());
    block("stack", vec![greeting, board])
}

fn warning(news: &News, copy: &Campaign) -> Option<AnyView> {
    if news.is_older_than(copy) {
        return Some(fault("This link is older than the one that you last took. Taking it would go back to it."));
    }
    let lost = news.overwrites(copy);
    let words = "It would overwrite what you have changed by hand:";
    (!lost.is_empty()).then(|| block("stack tight", vec![line("", words), bullets("facts", lost)]))
}

fn take(news: &News, copy: &Campaign) {
    settle_in(&copy.id);
    app().edit(|copy| news.take_into(copy));
    app().redirect(Route::Play(SheetId::default()));
}
