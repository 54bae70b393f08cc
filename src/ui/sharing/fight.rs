use std::sync::Arc;

use super::copying::{chosen_format, format_choice};
use super::dialog::{self, CAMPAIGN, Recipient, Sendable};
use super::downloads::download_log;
use super::handover::{edit_given, handover_offer};
use super::link::{address, explained_link, offer, save_as_file};
use super::post::{audience, composer, discretion, working_choice};
use crate::browser::page;
use crate::campaign::PostFormat;
use crate::exchange::fight_link::PlayersLink;
use crate::exchange::fight_post::PostExtent;
use crate::exchange::handover::News;
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;
use crate::exchange::post::Post;
use crate::exchange::sending::{self, LinkRoom};
use crate::fight::Fight;
use crate::schema::FightId;
use crate::ui::prelude::*;

/// Notes something on a fight, if it is still there.
fn note(id: &FightId, edit: impl FnOnce(&mut Fight)) {
    app().edit(|campaign| {
        if let Some(fight) = campaign.fights.get_mut(id) {
            edit(Arc::make_mut(fight));
        }
    });
}

pub(in crate::ui) fn open_fight_sharing(id: FightId) {
    share_fight(&id, Recipient::Players);
}

pub(in crate::ui) fn open_fight_link(id: &FightId) {
    share_fight(id, Recipient::OtherSide);
}

fn share_fight(id: &FightId, first: Recipient) {
    let campaign = app().now();
    // Copying marks what was sent, and what is in view should not change when it does.
    let Some(fight) = campaign.fights.get(id) else { return };
    let offer = |to, label, view: fn(&FightId, &Arc<Fight>) -> AnyView| {
        let id = id.clone();
        let fight = fight.clone();
        Sendable { to, label, view: Arc::new(move || view(&id, &fight)) }
    };
    let mut offers = vec![offer(Recipient::Players, "A post", post_offer)];
    if !campaign.is_a_players_copy() && !fight.received {
        offers.push(offer(Recipient::Players, "The fight", news_offer));
        offers.push(offer(Recipient::Players, CAMPAIGN, |id, _| {
            show_the_players(id);
            handover_offer(&app().now().id)
        }));
    }
    offers.push(offer(Recipient::OtherSide, "The fight", playable_offer));
    offers.push(offer(Recipient::Anyone, "This fight", watching_offer));
    dialog::open(&campaign, offers, first);
}

fn post_offer(id: &FightId, fight: &Arc<Fight>) -> AnyView {
    let logged = fight.clone();
    let keeping = vec![button("Download the log", move || download_log(&logged)), button("Print", page::print)];
    block("stack", vec![fight_composer(id, fight, PostExtent::SinceLastCopy), block("row quiet", keeping)])
}

fn show_the_players(id: &FightId) {
    edit_given(&app().now().id, &|given| given.fight.clone_from(id));
}

fn news_offer(id: &FightId, fight: &Arc<Fight>) -> AnyView {
    show_the_players(id);
    let campaign = app().now();
    let news = News::of(&campaign, id, fight, page::now());
    let carries = "It brings each player's page up to date, so that they can send you a move. The foes' numbers and \
                   the hidden are not in it. Anyone new needs the campaign first.";
    explained_link(carries, Link::of(&campaign, Shared::News(news.into())))
}

fn watching_offer(_: &FightId, fight: &Arc<Fight>) -> AnyView {
    let carries = "It is read-only, and has the rules. The foes' numbers and the hidden are not in it.";
    explained_link(carries, Link::of(&app().now(), Shared::Players(PlayersLink::of(fight))))
}

fn playable_offer(id: &FightId, fight: &Arc<Fight>) -> AnyView {
    let id = id.clone();
    let fight = fight.clone();
    let format = chosen_format();
    let is_shared = sending::last_shared(&fight).is_some();
    let whole = RwSignal::new(usize::from(!is_shared));
    let choice = match is_shared {
        true => segmented("It carries", &["The latest turns", "The whole fight"], whole.into()),
        false => nothing(),
    };
    let link = live(move || playable_link(&id, &fight, whole.get() == 1, format.get()));
    block("stack", vec![choice, format_choice(), link])
}

fn playable_link(id: &FightId, fight: &Arc<Fight>, whole: bool, format: PostFormat) -> AnyView {
    let room = LinkRoom { address: address("").len(), limit: format.message_limit() };
    let from = Origin::of(&app().now());
    let link = if whole {
        sending::whole_fight(&from, id, fight, room)
    } else {
        sending::latest_turns(&from, id, fight, room)
    };
    let carries = match link.as_ref().ok().and_then(|link| link.needs) {
        Some(entry) => format!(
            "It is for someone who already has this fight, as far as entry {entry} of its log. It carries all that has \
             happened since, the foes' dice and the hidden included."
        ),
        None => "Whoever opens it can play on and send it back. To be playable it carries every fighter's stats, the \
                 foes' and the hidden included."
            .to_owned(),
    };
    let sent: Handler = {
        let id = id.clone();
        let fight = fight.clone();
        Arc::new(move || note(&id, |now| sending::mark_sent(now, &fight)))
    };
    let save = {
        let id = id.clone();
        let fight = fight.clone();
        let sent = sent.clone();
        move || {
            if save_as_file(&fight.name, sending::file(&from, &id, &fight)) {
                sent();
            }
        }
    };
    block("stack", vec![line("", carries), offer(link.map(|link| link.text), format, sent, Arc::new(save))])
}

/// Opens on the post of what has just happened.
pub(in crate::ui) fn open_latest_post(id: FightId) {
    let Some(fight) = app().now().fights.get(&id).cloned() else { return };
    app().open_dialog("Post this", move || fight_composer(&id, &fight, PostExtent::JustNow));
}

fn fight_composer(id: &FightId, fight: &Arc<Fight>, extent: PostExtent) -> AnyView {
    let id = id.clone();
    let fight = fight.clone();
    let extent = RwSignal::new(extent);
    let extents = PostExtent::ALL.map(|extent| (extent, extent.label().to_owned()));
    composer(
        Arc::new(move || {
            let working = app().settings.read().posted_working;
            Post::fight(&fight, extent.get(), audience()).with_working(working)
        }),
        vec![select_among("What to post", extents.into(), extent.into()), working_choice(), discretion()],
        Arc::new(move |entries| note(&id, |fight| fight.mark_posted(entries))),
    )
}
