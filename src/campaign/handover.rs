//! What a campaign remembers of being handed over, on the GM's side and on a player's. `exchange::handover` uses it.

use serde::{Deserialize, Serialize};

use super::{Aids, Campaign, random_tag};
use crate::dice::Random;
use crate::rules::Conversion;
use crate::schema::{Sheet, SheetId, SortedMap, Switches};

/// What the GM gives the players, besides the rules and the party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Given {
    /// By this the GM's campaign and its copies know each other. An id would not do: every sample has the same.
    pub tag: String,
    pub gm: String,
    pub note: String,
    pub foes: Vec<SheetId>,
    pub with_notes: bool,
    pub returned: Vec<Returned>,
}

/// A sheet as a player last sent it, so that what the GM has seen no longer counts as that player's own edit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Returned {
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
pub(crate) struct Taken {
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
}

impl Taken {
    /// For a copy that has taken nothing yet.
    pub(crate) fn new(random: &mut Random) -> Self {
        Taken { copy: random_tag(random), ..Taken::default() }
    }

    /// It moves to a new rulebook with the copy, or all of that would look edited.
    pub(super) fn convert(&mut self, conversion: &Conversion) {
        let Taken { sheets, rules, aids, tag: _, copy: _, edition: _, gm: _, note: _, name: _, system: _ } = self;
        sheets.values_mut().for_each(|sheet| *sheet = conversion.sheet(sheet));
        *rules = conversion.switches(rules);
        aids.convert(conversion);
    }
}

impl Given {
    pub(crate) fn new(random: &mut Random) -> Self {
        Given { tag: random_tag(random), ..Given::default() }
    }

    pub(super) fn convert(&mut self, conversion: &Conversion) {
        for returned in &mut self.returned {
            returned.sheet = conversion.sheet(&returned.sheet);
        }
    }
}

impl Campaign {
    pub(crate) fn given(&self) -> Option<Given> {
        self.head.given.as_deref().cloned()
    }

    pub(crate) fn set_given(&mut self, given: &Given) {
        self.head.given = Some(given.clone().into());
    }

    pub(crate) fn taken(&self) -> Option<&Taken> {
        self.head.taken.as_deref()
    }

    pub(crate) fn set_taken(&mut self, taken: Taken) {
        self.head.taken = Some(taken.into());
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
