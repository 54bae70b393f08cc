//! Rulebooks to start from, and the reference that stands beside the text.

mod example;
#[cfg(test)]
mod play_tests;
pub(crate) mod reference;
pub(crate) mod samples;
#[cfg(test)]
mod tests;

pub(crate) use example::Example;

use std::sync::Arc;

use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{Lineup, Pick, Side};
use crate::rulebook::Rulebook;
use crate::rules::Ruleset;
use crate::schema::{Sheet, json};

/// A whole rulebook whose notes teach the language, with fighters who make a close fight of it.
#[derive(Clone, Copy)]
pub(crate) struct Starter {
    pub text: &'static str,
    /// One sentence on how it plays.
    pub summary: &'static str,
    /// A JSON list of sheets.
    fighters: &'static str,
    boss_fight: Option<BossFight>,
}

/// A fight that comes prepared, of all the heroes against some of the foes.
#[derive(Clone, Copy)]
struct BossFight {
    name: &'static str,
    /// Each sheet's name, and how many of it there are.
    foes: &'static [(&'static str, u8)],
}

/// The simplest comes first.
pub(crate) const STARTERS: [Starter; 8] = [
    Starter {
        text: include_str!("bare.txt"),
        summary: "Three numbers and one roll to hit: the best start for a system of your own.",
        fighters: include_str!("bare.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("d20.txt"),
        summary: "A d20 and a bonus must reach their armor, with weapons, criticals and initiative.",
        fighters: include_str!("d20.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("pool.txt"),
        summary: "Both sides roll a handful of d6s, and the fives and sixes left over are damage.",
        fighters: include_str!("pool.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("partial.txt"),
        summary: "A high roll hits cleanly, and a middling one lets them strike back.",
        fighters: include_str!("partial.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("percentile.txt"),
        summary: "Roll under your skill on a d100, and the defender chooses whether to parry.",
        fighters: include_str!("percentile.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("exploding.txt"),
        summary: "Skills are dice that roll again on their top face, so any blow may be the last.",
        fighters: include_str!("exploding.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("squads.txt"),
        summary: "Squads fire volleys that three rolls whittle down, and weaken as soldiers fall.",
        fighters: include_str!("squads.json"),
        boss_fight: None,
    },
    Starter {
        text: include_str!("mana.txt"),
        summary: "A short list of spells that spend mana, with a heal, and a venom that goes on hurting.",
        fighters: include_str!("mana.json"),
        boss_fight: None,
    },
];

/// Starters that are whole games, each with a party, a bestiary and a boss fight.
pub(crate) const GAMES: [Starter; 3] = [
    Starter {
        text: include_str!("elements.txt"),
        summary: "Elements and spells. Soak them, then call the lightning, and end the Cinder queen's drought.",
        fighters: include_str!("elements.json"),
        boss_fight: Some(BossFight {
            name: "The Cinder queen's garden",
            foes: &[("Hedge wolf", 2), ("Kelpie", 1), ("Thunder crow", 1), ("Cinder queen", 1)],
        }),
    },
    Starter {
        text: include_str!("tomb.txt"),
        summary: "A d20 with saves, fireballs and death rolls, against a dragon whose guards will not stay dead.",
        fighters: include_str!("tomb.json"),
        boss_fight: Some(BossFight {
            name: "The Bone dragon's vault",
            foes: &[("Skeleton", 3), ("Banshee", 1), ("Bone dragon", 1)],
        }),
    },
    Starter {
        text: include_str!("skirmish.txt"),
        summary: "A skirmish in which each blow invites one back. Feint, shield and swing your way over the bridge.",
        fighters: include_str!("skirmish.json"),
        boss_fight: Some(BossFight {
            name: "The baron's bridge",
            foes: &[("Toll guard", 2), ("Shield-man", 1), ("Poacher", 1), ("Baron Redmane", 1)],
        }),
    },
];

impl Starter {
    pub(crate) fn all() -> impl Iterator<Item = &'static Starter> {
        STARTERS.iter().chain(&GAMES)
    }

    pub(crate) fn name(&self) -> String {
        Rulebook::title_in(self.text).unwrap_or_default()
    }

    pub(crate) fn has_a_boss_fight(&self) -> bool {
        self.boss_fight.is_some()
    }

    /// A new campaign that plays it, with its fighters and any boss fight.
    pub(crate) fn campaign(&self, random: &mut Random) -> Result<Campaign, String> {
        let system = Ruleset::from_text(self.text).map_err(|faults| faults[0].to_string())?;
        let mut campaign = Campaign::new(system, &self.name(), random);
        for sheet in self.sheets() {
            campaign.add_sheet(sheet, random)?;
        }
        if let Some(boss_fight) = self.boss_fight {
            boss_fight.prepare(&mut campaign, random);
        }
        Ok(campaign)
    }

    fn sheets(&self) -> Vec<Sheet> {
        json::parse(self.fighters).unwrap_or_default().as_array().into_iter().flatten().map(Sheet::from).collect()
    }
}

impl BossFight {
    /// The lab opens on it too, since the whole bestiary at once is no contest.
    fn prepare(self, campaign: &mut Campaign, random: &mut Random) {
        let mut picks = Vec::new();
        for (id, _) in campaign.side(Side::Heroes) {
            picks.push(Pick { source: id.clone(), side: Side::Heroes, count: 1, hidden: false });
        }
        for &(name, count) in self.foes {
            if let Some((id, _)) = campaign.side(Side::Foes).find(|(_, sheet)| sheet.name() == name) {
                picks.push(Pick { source: id.clone(), side: Side::Foes, count, hidden: false });
            }
        }
        // With the earliest time of creation, it is first in the playing order.
        let id = campaign.prepare_fight(Some(Lineup::new(campaign.about(), picks)), 0, random);
        if let Some(fight) = campaign.fights.get_mut(&id) {
            self.name.clone_into(&mut Arc::make_mut(fight).name);
        }
        campaign.take_to_the_lab(&id);
    }
}
