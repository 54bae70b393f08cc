//! One entry of a log in the fewest characters that give it back exactly.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::dice::{Face, Need, Random};
use crate::fight::{Entry, Fight, Pending};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SentStep {
    /// An entry's id, its attack as declared, and the dice against each target and in each reply. The rules give the rest.
    Attack(u32, Box<Pending>, Vec<StepDice>),
    Entry(Arc<Entry>),
}

/// Faces in the order that the rules ask for them, and the places of those that were typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StepDice(Vec<i32>, Vec<usize>);

impl SentStep {
    /// The step from `before` to `after`, which is one entry on. It is the entry itself wherever today's rules would
    /// not write that entry again, as for one from an earlier release.
    pub(super) fn between(before: &Fight, after: &Fight) -> Option<SentStep> {
        let entry = after.log.last()?;
        let gives_it_back = |step: &SentStep| {
            let mut fight = before.clone();
            step.take(&mut fight).is_some() && fight.log.last() == Some(entry) && fight.scene == after.scene
        };
        Some(SentStep::attack(entry).filter(gives_it_back).unwrap_or_else(|| SentStep::Entry(entry.clone())))
    }

    fn attack(entry: &Entry) -> Option<SentStep> {
        let mut attack = entry.attack_with_dice()?;
        let scripts = 0..attack.scripts().count();
        let dice = scripts.map(|nth| StepDice::of(&std::mem::take(&mut attack.script_mut(nth).faces))).collect();
        Some(SentStep::Attack(entry.id, Box::new(attack), dice))
    }

    pub(super) fn id(&self) -> u32 {
        match self {
            SentStep::Attack(id, ..) => *id,
            SentStep::Entry(entry) => entry.id,
        }
    }

    /// Takes a fight on by one entry. An entry that the fight has already is redone, and not worked out again.
    pub(super) fn retake(&self, fight: &mut Fight) -> Option<()> {
        match fight.log.redoable() {
            Some(entry) if entry.id == self.id() => fight.redo().ok().map(drop),
            _ => self.take(fight),
        }
    }

    fn take(&self, fight: &mut Fight) -> Option<()> {
        let number = fight.log.cursor + 1;
        fight.log.forget_the_undone();
        match self {
            SentStep::Entry(entry) if entry.number == number => {
                fight.log.append(vec![entry.clone()]);
                fight.redo().ok().map(drop)
            }
            SentStep::Entry(_) => None,
            SentStep::Attack(id, attack, dice) => {
                let attack = with_dice(fight, attack, dice)?;
                fight.attack(attack, &mut Random::seeded(0)).ok()?;
                let entry = fight.log.entries.last_mut().filter(|entry| entry.number == number)?;
                Arc::make_mut(entry).id = *id;
                Some(())
            }
        }
    }
}

impl StepDice {
    fn of(faces: &[Face]) -> Self {
        let typed = (0..faces.len()).filter(|&place| faces[place].typed);
        StepDice(faces.iter().map(|face| face.value).collect(), typed.collect())
    }
}

/// Names each face by asking the rules which die comes next, since that can depend on the dice before it.
fn with_dice(fight: &Fight, attack: &Pending, dice: &[StepDice]) -> Option<Pending> {
    let mut trial = Fight { pending: Some(attack.clone()), ..fight.clone() };
    trial.check().ok()?;
    for (aim, StepDice(values, typed)) in dice.iter().enumerate() {
        for (place, &value) in values.iter().enumerate() {
            let resolution = trial.progress().ok()?.into_iter().nth(aim)?.resolution;
            let next = match (resolution.report.faces.into_iter().nth(place), resolution.after) {
                (Some(face), _) | (None, Err(Need::Die(face))) => face,
                _ => return None,
            };
            let face = Face { value, typed: typed.contains(&place), ..next };
            trial.pending.as_mut()?.script_mut(aim).faces.push(face);
        }
    }
    trial.pending
}
