//! What a campaign remembers of being handed over, on the GM's side and on a player's. `exchange::handover` uses it.

use serde::{Deserialize, Serialize};

use super::{Aids, Campaign, random_tag};
use crate::dice::Random;
use crate::fight::{Fight, Phase};
use crate::rules::Conversion;
use crate::schema::{FightId, Record, Sheet, SheetId, SortedMap, Switches};

/// What the GM gives the players, besides the rules and the party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GmOffer {
    /// By this the GM's campaign and its copies know each other. An id would not do: every sample has the same.
    pub tag: String,
    pub gm: String,
    pub note: String,
    pub foes: Vec<SheetId>,
    pub with_notes: bool,
    pub returned: Vec<ReturnedSheet>,
    /// The fight that was last offered to the players. A hand-over carries it for as long as it runs.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub fight: FightId,
    /// The title, note and fighters of its published calculator. `exchange::published` reads them.
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub publication: Record,
}

/// A sheet as a player last sent it, so that what the GM has seen no longer counts as that player's own edit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ReturnedSheet {
    pub id: SheetId,
    /// The tag of the player's copy.
    pub by: String,
    /// When the GM took it in. Like an edition, it is by the GM's clock.
    pub at: u64,
    /// When the player sent it, by their own clock.
    pub sent: u64,
    pub sheet: Sheet,
}

/// The GM's campaign as a player last took it. Wherever their copy differs from this, they have edited it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TakenCampaign {
    pub tag: String,
    /// Tells this player's copy from the others.
    pub copy: String,
    /// When the GM made it, in milliseconds since 1970.
    pub edition: u64,
    pub gm: String,
    pub note: String,
    pub name: String,
    /// A digest of its ruleset.
    pub system: String,
    pub rules: Switches,
    #[serde(skip_serializing_if = "Aids::are_unedited")]
    pub aids: Aids,
    pub sheets: SortedMap<SheetId, Sheet>,
    /// The hero whose page the player last opened.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub plays: SheetId,
    /// What they have written to go with their next move.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub narration: String,
    /// The fight as the GM last sent it. It is kept undecoded, since only the player's page reads it.
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub fight: Record,
}

impl TakenCampaign {
    /// For a copy that has taken nothing yet.
    pub(crate) fn new(random: &mut Random) -> Self {
        TakenCampaign { copy: random_tag(random), ..TakenCampaign::default() }
    }

    /// It moves to a new rulebook with the copy, or all of that would look edited.
    pub(super) fn convert(&mut self, conversion: &Conversion) {
        let TakenCampaign {
            sheets,
            rules,
            aids,
            tag: _,
            copy: _,
            edition: _,
            gm: _,
            note: _,
            name: _,
            system: _,
            plays: _,
            narration: _,
            fight: _,
        } = self;
        sheets.values_mut().for_each(|sheet| *sheet = conversion.sheet(sheet));
        *rules = conversion.switches(rules);
        aids.convert(conversion);
    }
}

impl GmOffer {
    pub(crate) fn new(random: &mut Random) -> Self {
        GmOffer { tag: random_tag(random), ..GmOffer::default() }
    }

    pub(super) fn convert(&mut self, conversion: &Conversion) {
        for returned in &mut self.returned {
            returned.sheet = conversion.sheet(&returned.sheet);
        }
    }
}

impl Campaign {
    pub(crate) fn given(&self) -> Option<GmOffer> {
        self.head.given.as_deref().cloned()
    }

    pub(crate) fn set_given(&mut self, given: &GmOffer) {
        self.head.given = Some(given.clone().into());
    }

    pub(crate) fn taken(&self) -> Option<&TakenCampaign> {
        self.head.taken.as_deref()
    }

    pub(crate) fn set_taken(&mut self, taken: TakenCampaign) {
        self.head.taken = Some(taken.into());
    }

    /// Edits what is given to the players, which gives the campaign its tag if it has none.
    pub(crate) fn edit_given(&mut self, random: &mut Random, edit: &dyn Fn(&mut GmOffer)) {
        edit(self.head.given.get_or_insert_with(|| GmOffer::new(random).into()));
    }

    /// The fight that the players are following, while it runs.
    pub(crate) fn players_fight(&self) -> Option<(&FightId, &Fight)> {
        let id = &self.head.given.as_ref()?.fight;
        let fight = self.fights.get(id).filter(|fight| fight.scene.phase == Phase::Running)?;
        Some((id, fight))
    }

    /// Does nothing but in a player's copy.
    pub(crate) fn play_as(&mut self, hero: &SheetId) {
        if let Some(taken) = &mut self.head.taken {
            taken.plays.clone_from(hero);
        }
    }

    /// Does nothing but in a player's copy.
    pub(crate) fn narrate(&mut self, words: String) {
        if let Some(taken) = &mut self.head.taken {
            taken.narration = words;
        }
    }

    /// Whether it is the GM's campaign that has this tag.
    pub(crate) fn gave(&self, tag: &str) -> bool {
        self.head.given.as_ref().is_some_and(|given| given.tag == tag)
    }

    /// Whether it is a player's copy of the campaign that has this tag.
    pub(crate) fn took(&self, tag: &str) -> bool {
        self.taken().is_some_and(|taken| taken.tag == tag)
    }

    pub(crate) fn is_a_players_copy(&self) -> bool {
        self.head.taken.is_some()
    }
}
