//! A fight in a link as the turns since some entry. The receiver works the attacks out again from their dice, and takes
//! the result only if each turn changes what it changed for the sender.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::envelope::{self, is_id};
use super::fight_link::{FightLink, as_sent};
use super::step::SentStep;
use crate::campaign::migration::Turns;
use crate::fight::{Fight, FighterId};
use crate::schema::{FightId, json};

/// More than any chat or forum has room for, and few enough to work out at once.
const MOST_STEPS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TurnsLink {
    pub id: FightId,
    pub name: String,
    base: StartingFight,
    /// Each is a `SentStep`, and is decoded as it is taken, since migrating one needs the fight before it.
    steps: Vec<Value>,
    /// The attack that waits at the end, if there is one.
    #[serde(default)]
    pending: Value,
    #[serde(default, skip_serializing_if = "Turns::is_current")]
    version: Turns,
    /// Who has no saving throw at the base and at the end, since a campaign changes that outside the log.
    spent: [Vec<FighterId>; 2],
    /// Of what each entry after the base changed, and the scene at the end.
    digest: String,
}

/// The fight that the turns start from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StartingFight {
    /// The receiver's copy, at the entry of this number and id.
    Held(u32, u32),
    Carried(Box<Fight>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TurnsFault {
    #[error(
        "This link has only the latest turns of “{0}”, and that fight is not here. If you have it in another \
         browser or in the Home Screen app, paste the link there. Otherwise ask for a link to the whole fight."
    )]
    NoFight(String),
    #[error(
        "This link goes on from entry {1} of “{0}”, which the copy held here lacks. Open the links that came before \
         it, or ask for a link to the whole fight."
    )]
    NoBase(String, u32),
    #[error(
        "This link's turns do not work out here as they did for its sender, who may have another version of Reckoner. \
         Nothing has changed. Ask for the whole fight as a file."
    )]
    OtherResult,
    #[error(
        "This link's turns cannot be worked out under the rulebook “{0}”. {1} A file of the whole fight can still be kept."
    )]
    Unplayable(String, String),
}

impl TurnsLink {
    /// For someone who has the fight up to entry `base`. `None` if the turns since cannot be told this way.
    pub(crate) fn since(id: &FightId, fight: &Fight, base: u32) -> Option<Self> {
        Self::from_base(id, fight, base, |start| Some(StartingFight::Held(base, start.log.last()?.id)))
    }

    /// For someone who has none of it.
    pub(crate) fn from_the_start(id: &FightId, fight: &Fight) -> Option<Self> {
        Self::from_base(id, fight, 1, |start| Some(StartingFight::Carried(Box::new(as_sent(start)))))
    }

    fn from_base(
        id: &FightId,
        fight: &Fight,
        number: u32,
        base: impl FnOnce(&Fight) -> Option<StartingFight>,
    ) -> Option<Self> {
        let fight = as_sent(fight);
        if fight.log.cursor.checked_sub(number)? as usize > MOST_STEPS {
            return None;
        }
        let start = rewound(&fight, number)?;
        let mut steps = Vec::new();
        let mut after = start.clone();
        while after.log.cursor < fight.log.cursor {
            let before = after.clone();
            after.redo().ok()?;
            steps.push(json::encode(&SentStep::between(&before, &after)?));
        }
        let link = TurnsLink {
            id: id.to_owned(),
            name: fight.name.clone(),
            base: base(&start)?,
            steps,
            pending: json::encode(&fight.pending),
            version: Turns::default(),
            spent: [start.spent_throws(), fight.spent_throws()],
            digest: digest(&fight, number),
        };
        link.work_out(Some(&fight)).is_ok().then_some(link)
    }

    /// The whole fight as its sender has it, given the copy that is `held` here.
    pub(crate) fn work_out(&self, held: Option<&Fight>) -> Result<FightLink, TurnsFault> {
        let start = match &self.base {
            StartingFight::Carried(fight) => as_sent(fight),
            &StartingFight::Held(number, id) => {
                let held = held.ok_or_else(|| TurnsFault::NoFight(self.name.clone()))?;
                let start = rewound(&as_sent(held), number);
                let is_base = |start: &Fight| start.log.last().is_some_and(|entry| entry.id == id);
                start.filter(is_base).ok_or_else(|| TurnsFault::NoBase(self.name.clone(), number))?
            }
        };
        let system = start.system.clone();
        let fight = self.played_on(start).ok_or_else(|| match system.fault() {
            Some(why) => TurnsFault::Unplayable(system.about().name.clone(), why.to_owned()),
            None => TurnsFault::OtherResult,
        })?;
        Ok(FightLink::of(&self.id, &fight))
    }

    fn played_on(&self, mut fight: Fight) -> Option<Fight> {
        let base = fight.log.cursor;
        fight.set_spent_throws(&self.spent[0]);
        for step in &self.steps {
            json::decode::<SentStep>(self.version.step(step.clone(), &fight)).ok()?.retake(&mut fight)?;
        }
        fight.set_spent_throws(&self.spent[1]);
        let pending = json::decode(self.version.attack(self.pending.clone(), &fight)).ok()?;
        let fight = Fight { name: self.name.clone(), pending, ..fight };
        // An older version's digest is of entries and a scene as that version wrote them.
        let is_the_senders = !self.version.is_current() || digest(&fight, base) == self.digest;
        (is_the_senders && fight.check().is_ok()).then_some(fight)
    }

    /// The fight at its start, if the link has that.
    pub(super) fn carried(&self) -> Option<&Fight> {
        if let StartingFight::Carried(fight) = &self.base { Some(fight) } else { None }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !is_id(&self.id) || self.steps.len() > MOST_STEPS {
            return Err("Its fight has no proper id, or more turns than a link can.".to_owned());
        }
        match &self.base {
            StartingFight::Carried(fight) => fight.check(),
            StartingFight::Held(..) => Ok(()),
        }
    }
}

/// No sentence of the log enters it, so a release that words a result otherwise still takes the link.
fn digest(fight: &Fight, base: u32) -> String {
    let entries = fight.log.done().iter().filter(|entry| entry.number > base);
    let facts: Vec<Value> = entries.map(|entry| serde_json::json!([entry.id, json::encode(&entry.changes)])).collect();
    envelope::digest(serde_json::json!([facts, json::encode(&fight.scene)]))
}

/// The fight as it stood at an entry, with what came after still there to redo.
fn rewound(fight: &Fight, number: u32) -> Option<Fight> {
    let mut fight = Fight { pending: None, ..fight.clone() };
    while fight.log.cursor > number {
        fight.undo().ok()?;
    }
    (fight.log.cursor == number).then_some(fight)
}
