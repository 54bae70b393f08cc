//! A campaign handed to its players, and their sheets sent back. docs/internals/sharing.md describes the exchange.

mod conditions;
mod hero_state;
mod merging;
mod news;
mod outlook;
mod review;
mod sent_back;
mod sent_move;
mod subjects;

pub(crate) use news::News;
pub(crate) use outlook::PlayerOutlook;
pub(crate) use review::Review;

pub(crate) use sent_move::SentMove;
use serde::{Deserialize, Serialize};
pub(crate) use subjects::MergeSubject;

use super::origin::Origin;
use super::sheets::check_sheets;
use crate::campaign::{Aids, Campaign, Holding, ReturnedSheet, TakenCampaign};
use crate::dice::Random;
use crate::fight::Side;
use crate::rules::Ruleset;
use crate::rules::aids::CONDITIONS;
use crate::rules::sheet::{self, BALANCED_KEY, NAME, without_notes};
use crate::schema::{Record, Sheet, SheetId, SortedMap, SortedSet, Switches, check, limits};

/// All that the players get. The campaign's name and tag are in the link's `Origin`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Handover {
    /// When it was made, in milliseconds since 1970.
    pub edition: u64,
    pub note: String,
    pub system: Ruleset,
    rules: Switches,
    #[serde(skip_serializing_if = "Aids::are_unedited")]
    aids: Aids,
    sheets: Vec<(SheetId, Sheet)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    returned: Vec<ReturnedSheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fight: Option<Box<News>>,
}

impl Handover {
    pub(super) fn of(campaign: &Campaign, now: u64) -> Self {
        let given = campaign.given().unwrap_or_default();
        let as_given = |sheet: &Sheet| {
            let sheet = if given.with_notes { sheet.clone() } else { without_notes(sheet) };
            if sheet.get(BALANCED_KEY).is_none() {
                return sheet;
            }
            sheet.clone().with(&NAME.key, sheet::name_in_play(&sheet)).with(BALANCED_KEY, ())
        };
        let mut handover = Handover { edition: now, note: given.note.trim().to_owned(), ..Handover::default() };
        for holding in campaign.holdings() {
            match holding {
                Holding::Rules(system) => handover.system = system,
                Holding::RuleOptions(rules) => handover.rules = rules,
                // Conditions are sent as one list, to keep their order.
                Holding::Condition(..) => handover.aids = campaign.head.aids.clone(),
                Holding::Sheet(id, sheet, _) if Side::of(&sheet) == Side::Heroes || given.foes.contains(&id) => {
                    let returned = given.returned.iter().filter(|returned| returned.id == id);
                    let as_given_back = |returned: &ReturnedSheet| ReturnedSheet {
                        sheet: as_given(&returned.sheet),
                        ..returned.clone()
                    };
                    handover.returned.extend(returned.map(as_given_back));
                    handover.sheets.push((id, as_given(&sheet)));
                }
                Holding::Fight(id, fight) if campaign.players_fight().is_some_and(|(followed, _)| *followed == id) => {
                    handover.fight = Some(News::of(campaign, &id, &fight, now).into());
                }
                // The link's `Origin` has these.
                Holding::Name(_) | Holding::Given(_) => {}
                // The rest are the GM's alone.
                Holding::Sheet(..) | Holding::Fight(..) | Holding::Draft(..) | Holding::EarlierRulebook(_) => {}
                Holding::Taken(_) | Holding::Calculator(_) | Holding::Lab(_) => {}
            }
        }
        handover
    }

    pub(super) fn check(&self, from: &Origin) -> Result<(), String> {
        if from.tag.is_empty() || self.note.chars().count() > limits::NOTE {
            return Err("Its campaign has no tag, or too long a note.".to_owned());
        }
        check(&self.system.about().switches, &self.rules)?;
        check([&*CONDITIONS], &self.aids.record())?;
        check_sheets(&self.system, &self.sheets)?;
        self.fight.iter().try_for_each(|news| news.check())?;
        let returned = self.returned.iter().map(|returned| (returned.id.clone(), returned.sheet.clone()));
        check_sheets(&self.system, &returned.collect::<Vec<_>>())
    }

    /// A new player's copy.
    pub(crate) fn copy(&self, from: &Origin, random: &mut Random) -> Campaign {
        let given = self.as_campaign(from);
        let mut copy = given.clone().with_new_id(random);
        copy.set_taken(self.as_taken(from, &given, &TakenCampaign::new(random)));
        self.with_its_fight(copy)
    }

    fn with_its_fight(&self, mut copy: Campaign) -> Campaign {
        if let Some(news) = &self.fight {
            news.take_into(&mut copy);
        }
        copy
    }

    /// Whether a copy has taken a later one than this.
    pub(crate) fn is_older_than(&self, held: &Campaign) -> bool {
        held.taken().is_some_and(|taken| self.edition < taken.edition)
    }

    /// A player's copy brought up to date. Their own edits stand, but for those of the subjects that they `give_up`.
    pub(crate) fn update(
        &self,
        from: &Origin,
        held: &Campaign,
        give_up: &SortedSet<MergeSubject>,
    ) -> Result<Campaign, String> {
        self.merged_into(from, held, &|subject| give_up.contains(subject))
    }

    fn as_campaign(&self, from: &Origin) -> Campaign {
        let Handover { system, rules, aids, sheets, edition: _, note: _, returned: _, fight: _ } = self.clone();
        shared_parts(system, from.name.clone(), rules, aids, sheets.into_iter().collect())
    }

    /// `given` is this as a campaign, in the terms of the rules that the copy plays.
    fn as_taken(&self, from: &Origin, given: &Campaign, before: &TakenCampaign) -> TakenCampaign {
        TakenCampaign {
            tag: from.tag.clone(),
            copy: before.copy.clone(),
            edition: self.edition,
            gm: from.gm.clone(),
            note: self.note.clone(),
            name: from.name.clone(),
            system: merging::digest(&self.system),
            rules: given.head.rules.clone(),
            aids: given.head.aids.clone(),
            sheets: given.sheets.clone(),
            plays: before.plays.clone(),
            narration: before.narration.clone(),
            fight: if self.fight.is_some() { before.fight.clone() } else { Record::default() },
        }
    }
}

/// The GM's campaign as a player's copy last took it, in the terms of that copy's rules.
fn last_taken(copy: &Campaign) -> Campaign {
    let TakenCampaign { name, rules, aids, sheets, .. } = copy.taken().cloned().unwrap_or_default();
    shared_parts(copy.system.clone(), name, rules, aids, sheets)
}

/// A campaign of only what a hand-over holds.
fn shared_parts(
    system: Ruleset,
    name: String,
    rules: Switches,
    aids: Aids,
    sheets: SortedMap<SheetId, Sheet>,
) -> Campaign {
    let mut campaign = Campaign { system, sheets, ..Campaign::default() };
    campaign.head.name = name;
    campaign.head.rules = rules;
    campaign.head.aids = aids;
    campaign
}
