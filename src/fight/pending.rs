use serde::{Deserialize, Serialize};

use super::{Autoplay, Entry, Fault, FighterId};
use crate::dice::Script;
use crate::rules::aids::Condition;
use crate::schema::{Action, Sheet, limits};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Actor {
    Fighter(FighterId),
    /// The sheet of a trap's maker, who is not in the fight.
    Absent(Sheet),
}

/// An attack from its declaration until it is logged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub actor: Actor,
    pub action: Action,
    /// The attacker's, for this attack alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub one_offs: Vec<Condition>,
    pub aims: Vec<Aim>,
    pub narration: String,
    /// The GM's reason for a correction, which the players are not shown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The GM is correcting it, so it is not logged until they say.
    pub held: bool,
    /// It is one of the foes' automatic turns, and the rest follow it.
    pub automatic: Option<Autoplay>,
}

/// An attack's dealings with one target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Aim {
    pub target: FighterId,
    /// How the target meets this attack, if not as usual.
    pub defence: Option<Action>,
    /// The target's, for this attack alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub one_offs: Vec<Condition>,
    pub script: Script,
}

impl Pending {
    pub(crate) fn new(actor: Actor, action: Action, targets: &[FighterId]) -> Self {
        let aims = targets.iter().map(|&target| Aim { target, ..Aim::default() }).collect();
        Pending {
            actor,
            action,
            aims,
            one_offs: Vec::new(),
            narration: String::new(),
            note: String::new(),
            held: false,
            automatic: None,
        }
    }

    pub(crate) fn attacker(&self) -> Option<FighterId> {
        if let Actor::Fighter(id) = self.actor { Some(id) } else { None }
    }

    /// Adds or drops one of `several` targets, or else turns the attack on this one, with any dice that it has.
    pub(crate) fn choose(&mut self, target: FighterId, several: bool) {
        let place = self.aims.iter().position(|aim| aim.target == target);
        match place {
            Some(place) if several => {
                self.aims.remove(place);
            }
            Some(place) => self.aims = vec![self.aims.swap_remove(place)],
            None if several => self.aims.push(Aim { target, ..Aim::default() }),
            None => {
                let faces = self.aims.first().map(|aim| aim.script.faces.clone()).unwrap_or_default();
                self.aims = vec![Aim { target, script: Script { faces, ..Script::default() }, ..Aim::default() }];
            }
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.aims.len() > limits::FIGHTERS {
            return Err(Fault::TooManyFighters.to_string());
        }
        self.aims.iter().try_for_each(|aim| aim.script.check())
    }
}

impl Entry {
    /// Its attack as it was declared, with the dice that it had.
    pub(crate) fn attack_with_dice(&self) -> Option<Pending> {
        let mut pending =
            Pending { narration: self.narration.clone(), note: self.note.clone(), ..self.declared.clone()? };
        for (aim, strike) in pending.aims.iter_mut().zip(&self.strikes) {
            aim.script.faces.clone_from(&strike.report.faces);
        }
        Some(pending).filter(|pending| pending.check().is_ok())
    }
}
