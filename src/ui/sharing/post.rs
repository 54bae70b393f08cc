use std::sync::Arc;

use super::copying::{chosen_format, copyable, post_format_choice};
use crate::campaign::{PostFormat, PostedWorking};
use crate::dice::Role;
use crate::exchange::markup::{Message, entries_told};
use crate::exchange::post::Post;
use crate::fight::{Audience, Cover, Side};
use crate::ui::prelude::*;

/// A post that is the same for everyone.
pub(in crate::ui) fn open_post(post: Post) {
    let post = post.under(&app().now().system, &app().now().head.rules);
    app().open_dialog("Copy as a post", move || {
        let post = post.clone();
        composer(Arc::new(move || post.clone()), Vec::new(), Arc::new(|_| {}))
    });
}

pub(in crate::ui) fn open_calculation_post() {
    let post = || {
        let campaign = app().campaign.read();
        let Some((_, Ok(resolution))) = campaign.rolled() else { return Post::default() };
        let is_secret =
            |role| audience() == Audience::Players && Side::of(&campaign.combatant(role).sheet) == Side::Foes;
        let report =
            resolution.report.covered(Role::BOTH.map(|role| if is_secret(role) { Cover::Foe } else { Cover::Open }));
        Post::attack(&campaign.calculation.narration, &report.unwrap_or_default())
            .under(&campaign.system, &campaign.matchup().rules)
    };
    app().open_dialog("Copy as a post", move || composer(Arc::new(post), vec![discretion()], Arc::new(|_| {})));
}

pub(super) fn audience() -> Audience {
    if app().settings.read().discreet_posts { Audience::Players } else { Audience::Readers }
}

pub(super) fn discretion() -> AnyView {
    toggle(
        "Leave out the foes' numbers",
        app().setting(|settings| settings.discreet_posts, |settings, on| settings.discreet_posts = on),
    )
}

pub(super) fn working_choice() -> AnyView {
    const ALL: [PostedWorking; 3] = [PostedWorking::LeftOut, PostedWorking::InSpoilers, PostedWorking::InFull];
    let chosen = app()
        .setting(|settings| settings.posted_working as usize, |settings, index| settings.posted_working = ALL[index]);
    let needs_the_tag = || {
        let settings = app().settings.read();
        settings.post_format == PostFormat::BbCode && settings.posted_working == PostedWorking::InSpoilers
    };
    let caution = || hint("Some forums have no [spoiler], as phpBB has none until its owner adds it.");
    let choice = segmented("The working", &["Left out", "In spoilers", "In full"], chosen);
    block("stack tight", vec![choice, when(needs_the_tag, caution)])
}

/// Is given the ids of the log entries that have been copied in full.
type Posted = Arc<dyn Fn(&[u32]) + Send + Sync>;

/// The choice of format, any other `options`, and the post as it will be pasted.
pub(super) fn composer(post: Getter<Post>, mut options: Vec<AnyView>, posted: Posted) -> AnyView {
    let format = chosen_format();
    let messages = memo(move || post().messages(format.get()));
    options.insert(0, post_format_choice());
    options.push(live(move || previews(messages.get().into(), &posted)));
    block("stack", options)
}

fn previews(messages: Arc<[Message]>, posted: &Posted) -> AnyView {
    let count = messages.len();
    let places = ArcStoredValue::new(Vec::new());
    if count == 0 {
        return line("empty", "There is nothing new to copy.");
    }
    let message = |place: usize| {
        let text = messages[place].text.clone();
        let messages = messages.clone();
        let places = places.clone();
        let posted = posted.clone();
        let copied = Arc::new(move || {
            places.write_value().push(place);
            posted(&entries_told(&messages, &places.get_value()));
        });
        preview(text, place, count, copied)
    };
    block("stack outgoing", (0..count).map(message).collect())
}

/// One of a post's `count` messages, to be copied.
pub(super) fn preview(text: String, place: usize, count: usize, copied: Handler) -> AnyView {
    let number = place + 1;
    match count {
        1 => copyable("Preview", "Copy", text, 9, copied, nothing()),
        _ => copyable(
            &format!("Message {number} of {count}"),
            &format!("Copy message {number}"),
            text,
            5,
            copied,
            nothing(),
        ),
    }
}
