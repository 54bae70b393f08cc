use serde::{Deserialize, Serialize};

use super::{FightFault, FighterId};
use crate::dice::{Face, Script};
use crate::rules::aids::Condition;
use crate::schema::{Action, EntryId, Sheet, limits};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Actor {
    Fighter(FighterId),
    /// The sheet of a trap's maker, who is not in the fight.
    Absent(Sheet),
}

/// What a pending step is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PendingKind {
    /// The one that its action picks.
    #[default]
    Move,
    Item(EntryId),
    /// The dice that a turn begins with: those of `Dying:`, `Turn:` and conditions.
    #[serde(rename = "dying")]
    TurnStart,
    /// A pass by one who types the dice of `Turn end:`.
    Pass,
    /// A formula of the GM's, and the number that it must reach.
    Roll(String, Option<i32>),
}

impl PendingKind {
    fn is_a_move(&self) -> bool {
        *self == PendingKind::Move
    }

    pub(crate) fn is_a_roll(&self) -> bool {
        matches!(self, PendingKind::Roll(..))
    }
}

/// A move, or anything else that has dice of a fighter's own, from its declaration until it is logged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub actor: Actor,
    #[serde(default, skip_serializing_if = "PendingKind::is_a_move")]
    pub does: PendingKind,
    pub action: Action,
    /// The attacker's, for this attack alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub one_offs: Vec<Condition>,
    /// The first has the dice that are rolled once for all.
    pub aims: Vec<Aim>,
    /// What is settled about each of its replies, and then each section whose dice are typed, in the order that they run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Script>,
    pub narration: String,
    /// The GM's reason for a correction, which the players are not shown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The GM is correcting it, so it is not logged until they say.
    pub held: bool,
    /// It is one of the foes' automatic turns, and the rest follow it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub automatic: bool,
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
            automatic: false,
            does: PendingKind::Move,
            replies: Vec::new(),
        }
    }

    /// Something that has no target.
    pub(crate) fn alone(id: FighterId, does: PendingKind) -> Self {
        Pending { does, ..Pending::new(Actor::Fighter(id), Action::default(), &[id]) }
    }

    pub(crate) fn targets(&self) -> Vec<FighterId> {
        self.aims.iter().map(|aim| aim.target).collect()
    }

    /// What is settled about the `nth` rule that it runs: one for each target, and then one for each reply.
    pub(crate) fn script_mut(&mut self, nth: usize) -> &mut Script {
        let Some(reply) = nth.checked_sub(self.aims.len()) else { return &mut self.aims[nth].script };
        self.replies.resize_with(self.replies.len().max(reply + 1), Script::default);
        &mut self.replies[reply]
    }

    /// Replaces the die at a place among all of its own, where its scripts have used so many each.
    pub(crate) fn retype(&mut self, counts: &[usize], mut index: usize, face: Face) {
        for (nth, &count) in counts.iter().enumerate() {
            if index < count {
                return self.script_mut(nth).retype(index, face);
            }
            index -= count;
        }
    }

    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Script> {
        self.aims.iter().map(|aim| &aim.script).chain(&self.replies)
    }

    pub(crate) fn attacker(&self) -> Option<FighterId> {
        if let Actor::Fighter(id) = self.actor { Some(id) } else { None }
    }

    /// Adds or drops one of `several` targets, or else turns the attack on this one, with any dice that it has.
    pub(crate) fn choose(&mut self, target: FighterId, several: bool) {
        let place = self.aims.iter().position(|aim| aim.target == target);
        match place {
            Some(place) if several => {
                let dropped = self.aims.remove(place);
                if let (0, Some(first)) = (place, self.aims.first_mut()) {
                    first.script.faces.extend(dropped.script.faces);
                }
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
        if self.aims.len().max(self.replies.len()) > limits::FIGHTERS {
            return Err(FightFault::TooManyFighters.to_string());
        }
        self.scripts().try_for_each(Script::check)
    }
}
