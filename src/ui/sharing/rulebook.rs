//! A rulebook on its own, going out.

use std::sync::Arc;

use super::copying::{chosen_format, post_format_choice};
use super::link::link_offer;
use super::post::preview;
use crate::browser::files;
use crate::campaign::Campaign;
use crate::exchange::link::SentRulebook;
use crate::exchange::rulebook_post;
use crate::ui::prelude::*;

/// Offers the draft, faults and all, as a post, a file or a link.
pub(super) fn rulebook_offer(campaign: &Campaign) -> AnyView {
    let sent = SentRulebook::draft_of(campaign);
    let way = RwSignal::new(0);
    let text: Arc<str> = sent.text().into();
    let title = sent.system.about().name.clone();
    let offer = live(move || {
        let sent = sent.clone();
        let text = text.clone();
        let title = title.clone();
        match way.get() {
            0 => link_offer(format!("{title} link"), move || sent.link()),
            1 => post(text),
            _ => row(vec![
                Button::new("Save as a text file", move || files::download(&title, "txt", &text)).primary().view(),
            ]),
        }
    });
    let carries = line("", "It holds the rules and your rule options, and no sheets.");
    block("stack", vec![carries, segmented("Send it as", &["A link", "A post", "A file"], way.into()), offer])
}

fn post(text: Arc<str>) -> AnyView {
    let format = chosen_format();
    let previews = live(move || {
        let messages = rulebook_post::messages(&text, format.get());
        let count = messages.len();
        let previews =
            messages.into_iter().enumerate().map(|(place, text)| preview(text, place, count, Arc::new(|| {})));
        block("stack outgoing", previews.collect())
    });
    block("stack", vec![post_format_choice(), previews])
}
