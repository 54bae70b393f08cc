//! What each fighter's each move does over many fights.

use serde::{Deserialize, Serialize};

use crate::combat::{Combat, Event, Who};
use crate::fight::MoveId;
use crate::rulebook::{HP, Numbers};

/// Sums over all the times that one fighter made one move, replies included.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MoveEffects {
    pub fighter: Who,
    pub id: MoveId,
    pub name: String,
    /// How many fights were played.
    pub runs: u32,
    pub made: u64,
    /// HP that its enemies lost, which is less than its damage where they had less to lose.
    pub harm: u64,
    /// HP that its user's side gained.
    pub healing: u64,
    /// Conditions that it gave or removed.
    pub conditions: u64,
    /// What its user lost of each of `About::pools`.
    pub paid: Vec<u64>,
    /// The times that its user lost HP by it.
    pub hurt_its_user: u64,
}

pub(super) struct EffectCounter {
    /// In the order of `Position::uses_left`.
    moves: Vec<MoveEffects>,
    /// The places of the pools among the vitals.
    pools: Vec<usize>,
    making: Option<Making>,
    /// Each fighter's HP when it was last counted.
    hp: Vec<i32>,
}

/// A move that has targets left to strike.
struct Making {
    user: Who,
    /// In `EffectCounter::moves`.
    place: usize,
    users_numbers: Numbers,
    targets_left: usize,
}

impl EffectCounter {
    pub(super) fn new(Combat { roster, position, .. }: &Combat) -> Self {
        let about = roster.system.about();
        let pools: Vec<usize> = about.places_of_pools().collect();
        let mut moves = Vec::new();
        for (fighter, participant) in position.fighters.iter().enumerate() {
            let character = roster.character(participant.kind);
            for place in 0..character.moves.len() {
                let (id, name) = character.id_and_name(place);
                moves.push(MoveEffects {
                    fighter,
                    id: MoveId { id: id.clone(), is_item: character.listed_at(place).is_none() },
                    name: name.to_owned(),
                    paid: vec![0; pools.len()],
                    ..MoveEffects::default()
                });
            }
        }
        EffectCounter { moves, pools, making: None, hp: vec![0; position.fighters.len()] }
    }

    pub(super) fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        let fighters = &combat.position.fighters;
        if let Event::Makes { choice, targets, .. } = event {
            let place = fighters[who].first_use + choice.place;
            let users_numbers = fighters[who].vitals.numbers;
            self.moves[place].made += 1;
            self.making = Some(Making { user: who, place, users_numbers, targets_left: targets.len() });
            for &target in targets {
                self.hp[target] = fighters[target].vitals.hp();
            }
        }
        let Some(making) = &mut self.making else { return };
        let effects = &mut self.moves[making.place];
        match event {
            Event::Gains(_) | Event::Loses(_) => effects.conditions += 1,
            Event::Struck => {
                let user = &fighters[making.user];
                let fall = |before: i32, after: i32| (before - after).max(0) as u64;
                if fighters[who].side != user.side {
                    effects.harm += fall(self.hp[who], fighters[who].vitals.hp());
                } else if who != making.user {
                    effects.healing += fall(fighters[who].vitals.hp(), self.hp[who]);
                }
                making.targets_left -= 1;
                if making.targets_left == 0 {
                    for (paid, &pool) in effects.paid.iter_mut().zip(&self.pools) {
                        *paid += fall(making.users_numbers[pool], user.vitals.numbers[pool]);
                    }
                    effects.healing += fall(user.vitals.hp(), making.users_numbers[HP]);
                    effects.hurt_its_user += u64::from(user.vitals.hp() < making.users_numbers[HP]);
                    self.making = None;
                }
            }
            _ => {}
        }
    }

    pub(super) fn finish(self, runs: u32) -> Vec<MoveEffects> {
        self.moves.into_iter().map(|effects| MoveEffects { runs, ..effects }).collect()
    }
}
