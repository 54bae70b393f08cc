//! Links to the two guides, which are pages of the site beside the app. `src/scripts/guides` writes them.

use crate::ui::prelude::*;

const RUN_A_GAME: &str = "guide.html";
const BUILD_A_GAME: &str = "build-a-game.html";

/// The header's way to the guides, each of which leads to the other.
pub(super) fn help_button() -> AnyView {
    guide_link("?", "Guides", "button square help", RUN_A_GAME)
}

pub(in crate::ui) fn build_a_game_link() -> AnyView {
    let label = "Guide: build a game";
    guide_link(label, label, "button", BUILD_A_GAME)
}

/// It opens in another tab, so that the reader can follow along in this one and loses no Undo.
fn guide_link(label: &'static str, name: &'static str, class: &'static str, page: &'static str) -> AnyView {
    view! { <a class=class href=page target="_blank" aria-label=name>{label}</a> }.into_any()
}
