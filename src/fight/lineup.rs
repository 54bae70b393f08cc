use serde::{Deserialize, Serialize};

use super::{BySide, Side, Start, Targeting};
use crate::rules::About;
use crate::schema::{Sheet, SheetId};

/// A fight's set-up, by reference to a campaign's sheets. The lab, a prepared fight and its forecasts all go by it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lineup {
    pub picks: Vec<Pick>,
    pub start: Start,
    pub targeting: BySide<Targeting>,
    /// Everyone starts with full pools, whatever their sheets say.
    pub rested: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Pick {
    pub source: SheetId,
    pub side: Side,
    pub count: u8,
    pub hidden: bool,
}

/// A pick with its sheet in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Squad {
    pub pick: Pick,
    pub sheet: Sheet,
}

/// Heroes gang up, as players do. Foes who did the same would always fell the first hero first.
impl Default for Lineup {
    fn default() -> Self {
        let targeting = BySide { heroes: Targeting::First, foes: Targeting::Random };
        Lineup { picks: Vec::new(), start: Start::default(), targeting, rested: false }
    }
}

impl Lineup {
    /// These fighters, opening in their system's usual way.
    pub(crate) fn new(about: &About, picks: Vec<Pick>) -> Self {
        Lineup { picks, start: Start::offered(about).next().unwrap_or_default(), ..Lineup::default() }
    }

    pub(crate) fn pick(&self, source: &SheetId, side: Side) -> Option<&Pick> {
        self.picks.iter().find(|pick| pick.source == *source && pick.side == side)
    }

    /// Adds or replaces a pick. One with a count of 0 is dropped.
    pub(crate) fn set(&mut self, pick: Pick) {
        match self.picks.iter_mut().find(|other| other.source == pick.source && other.side == pick.side) {
            Some(other) => *other = pick,
            None => self.picks.push(pick),
        }
        self.picks.retain(|pick| pick.count > 0);
    }
}
