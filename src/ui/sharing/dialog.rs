//! The one Share dialog. It asks who something is for, and offers what suits them.

use std::cell::Cell;
use std::sync::Arc;

use super::downloads::back_up;
use super::handover::handover_offer;
use super::link::explained_link;
use super::published::publishing_offer;
use super::rulebook::rulebook_offer;
use crate::browser::page;
use crate::campaign::Campaign;
use crate::exchange::link::{Link, Shared};
use crate::schema::CampaignId;
use crate::ui::prelude::*;

pub(super) const CAMPAIGN: &str = "The campaign";

thread_local! {
    /// A GM sends the players the same thing turn after turn.
    static LAST_FOR_THE_PLAYERS: Cell<&'static str> = const { Cell::new("") };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recipient {
    Players,
    OtherSide,
    Gm,
    Anyone,
}

/// Something that can be sent.
#[derive(Clone)]
pub(super) struct Sendable {
    pub to: Recipient,
    pub label: &'static str,
    pub view: Getter<AnyView>,
}

impl Recipient {
    const ALL: [Recipient; 4] = [Recipient::Players, Recipient::OtherSide, Recipient::Gm, Recipient::Anyone];

    fn label(self) -> &'static str {
        match self {
            Recipient::Players => "The players",
            Recipient::OtherSide => "The other side",
            Recipient::Gm => "Another GM",
            Recipient::Anyone => "Anyone",
        }
    }
}

/// A player's copy has none: its sheets go back to the GM one by one.
pub(in crate::ui) fn share_button(id: CampaignId) -> AnyView {
    let find = move || app().library.read_untracked().campaign(&id).cloned().filter(|held| !held.is_a_players_copy());
    if find().is_none() {
        return nothing();
    }
    button("Share", move || find().iter().for_each(|campaign| open(campaign, Vec::new(), Recipient::Players)))
}

pub(in crate::ui) fn open_rulebook_sending() {
    open(&app().now(), Vec::new(), Recipient::Gm);
}

pub(in crate::ui) fn open_calculation_link() {
    open_link("It carries both fighters' stats, the rules and any dice rolled.", Shared::calculation(&app().now()));
}

/// Opens on what is on the screen. `carries` tells the sender what they are about to give away.
pub(in crate::ui) fn open_link(carries: &'static str, shared: Shared) {
    let label = match shared {
        Shared::Sheet(_) => "This sheet",
        Shared::Lab(_) => "This question",
        _ => "This attack",
    };
    let campaign = app().now();
    let link = Link::of(&campaign, shared).sent_at(page::now());
    let view = Arc::new(move || explained_link(carries, link.clone()));
    open(&campaign, vec![Sendable { to: Recipient::Anyone, label, view }], Recipient::Anyone);
}

/// The screen's own `offers` come first, and then those that any screen has.
pub(super) fn open(campaign: &Arc<Campaign>, mut offers: Vec<Sendable>, first: Recipient) {
    for offer in offers_of(campaign) {
        if !offers.iter().any(|own| own.to == offer.to && own.label == offer.label) {
            offers.push(offer);
        }
    }
    let mut recipients = Vec::from(Recipient::ALL);
    recipients.retain(|to| offers.iter().any(|offer| offer.to == *to));
    app().open_dialog("Share", move || {
        let chosen = RwSignal::new(recipients.iter().position(|to| *to == first).unwrap_or(0));
        let labels: Vec<&str> = recipients.iter().map(|to| to.label()).collect();
        let recipients = recipients.clone();
        let offers = offers.clone();
        let suited = live(move || {
            let to = recipients[chosen.get()];
            choice_of(offers.iter().filter(|offer| offer.to == to).cloned().collect())
        });
        block("stack share", vec![segmented("Who is it for?", &labels, chosen.into()), suited])
    });
}

fn choice_of(offers: Vec<Sendable>) -> AnyView {
    let labels: Vec<&str> = offers.iter().map(|offer| offer.label).collect();
    let is_for_the_players = offers.iter().all(|offer| offer.to == Recipient::Players);
    let last = labels.iter().position(|label| is_for_the_players && *label == LAST_FOR_THE_PLAYERS.get());
    let chosen = RwSignal::new(last.unwrap_or(0));
    let is_a_choice = labels.len() > 1;
    let choice = if is_a_choice { segmented("What to send", &labels, chosen.into()) } else { nothing() };
    let offered = live(move || {
        let offer = &offers[chosen.get()];
        if is_for_the_players && is_a_choice {
            LAST_FOR_THE_PLAYERS.set(offer.label);
        }
        untrack(|| (offer.view)())
    });
    block("stack", vec![choice, offered])
}

fn offers_of(campaign: &Arc<Campaign>) -> Vec<Sendable> {
    let offer = |to, label, view: fn(&Arc<Campaign>) -> AnyView| {
        let campaign = campaign.clone();
        Sendable { to, label, view: Arc::new(move || view(&campaign)) }
    };
    let mut offers = vec![offer(Recipient::Gm, "The rules", |campaign| rulebook_offer(campaign))];
    // From a player's copy, any of these would start a second table.
    if !campaign.is_a_players_copy() {
        offers.extend([
            offer(Recipient::Players, CAMPAIGN, |campaign| handover_offer(&campaign.id)),
            offer(Recipient::Gm, "Everything", backup_offer),
            offer(Recipient::Anyone, "Publish a calculator", |campaign| publishing_offer(&campaign.id)),
        ]);
    }
    offers
}

fn backup_offer(campaign: &Arc<Campaign>) -> AnyView {
    let carries = "A backup of this campaign has every sheet, note and fight. They restore it from Campaigns.";
    let campaign = campaign.clone();
    let save = Button::new("Save as a file", move || back_up(campaign.clone()));
    block("stack", vec![line("", carries), row(vec![save.primary().view()])])
}
