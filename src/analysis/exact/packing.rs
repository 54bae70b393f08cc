//! A position as a row of numbers, which is the same for all that will go on alike. The round's number is left out, unless
//! the rules read it.

use super::{ExactFight, Stage};
use crate::combat::{Acting, HeldCondition, Outcome, Side, Turn};
use crate::rules::Footing;

const STAGES: [Stage; 5] = [
    Stage::Going,
    Stage::Paused,
    Stage::Decided(Outcome::Won(Side::Heroes)),
    Stage::Decided(Outcome::Won(Side::Foes)),
    Stage::Decided(Outcome::NobodyStands),
];

/// The `last_turn` of one who is only there to be attacked.
pub(crate) const TAKES_NO_TURNS: u32 = u32::MAX;

pub(super) fn stage(row: &[i32]) -> Stage {
    STAGES[row[0] as usize]
}

impl ExactFight {
    #[inline(always)]
    pub(super) fn pack(&mut self, has_attacked: bool) {
        let position = &self.combat.position;
        let row = &mut self.row;
        let stage = match position.is_over.then(|| position.outcome()).flatten() {
            Some(outcome) => Stage::Decided(outcome),
            None if (self.pauses)(&self.combat, has_attacked) => Stage::Paused,
            None => Stage::Going,
        };
        row.clear();
        row.push(STAGES.iter().position(|listed| *listed == stage).unwrap_or(0) as i32);
        if position.is_over {
            return;
        }
        let Acting { who, turn } = position.acting.unwrap_or(Acting { who: 2, turn: Turn::default() });
        row.push(
            position.order[0] as i32
                | (who as i32) << 1
                | i32::from(turn.has_attacked) << 3
                | i32::from(turn.attacks_made) << 8,
        );
        if self.combat.roster.game().reads_the_round {
            row.push(position.round as i32);
        }
        if position.acting.is_some() {
            row.extend([turn.free_moves as i32, (turn.free_moves >> 32) as i32]);
        }
        for (fighter, conditions) in position.fighters.iter().zip(&position.conditions) {
            let last_turn =
                i32::from(fighter.last_turn >= position.round) + i32::from(fighter.last_turn == TAKES_NO_TURNS);
            let flags = i32::from(fighter.vitals.has_spent_throw) | i32::from(fighter.is_opening) << 1;
            row.push(flags | last_turn << 2 | (conditions.len() as i32) << 4);
            row.extend(fighter.vitals.numbers.iter().take(self.width).copied());
            for held in conditions {
                row.extend([
                    held.id as i32,
                    held.left.unwrap_or(0) << 3
                        | i32::from(held.counts_rounds) << 2
                        | (held.giver as i32 & 1) << 1
                        | i32::from(held.is_fresh),
                ]);
            }
        }
        row.extend(position.uses_left.iter().copied());
    }

    #[inline(always)]
    pub(super) fn unpack(&mut self, row: &[i32]) {
        let mut numbers = row[1..].iter().copied();
        let mut next = || numbers.next().unwrap_or(0);
        let position = &mut self.combat.position;
        let clock = next();
        let leader = clock as usize & 1;
        let who = clock as usize >> 1 & 3;
        (position.order[0], position.order[1]) = (leader, 1 - leader);
        position.round = if self.combat.roster.game().reads_the_round { next() as u32 } else { 1 };
        let round = position.round;
        position.acting = (who < 2).then(|| {
            let free_moves = u64::from(next() as u32) | u64::from(next() as u32) << 32;
            Acting { who, turn: Turn { attacks_made: (clock >> 8) as u8, has_attacked: clock & 8 != 0, free_moves } }
        });
        for who in 0..2 {
            let flags = next();
            let fighter = &mut self.combat.position.fighters[who];
            let conditions = &mut self.combat.position.conditions[who];
            (fighter.vitals.has_spent_throw, fighter.is_opening) = (flags & 1 != 0, flags & 2 != 0);
            fighter.last_turn = [0, round, TAKES_NO_TURNS][flags as usize >> 2 & 3];
            fighter.footing = Footing::Standing;
            fighter.vitals.numbers[..self.width].fill_with(&mut next);
            if flags >> 4 > 0 || !conditions.is_empty() {
                conditions.clear();
                for _ in 0..flags >> 4 {
                    let id = next() as usize;
                    let rest = next();
                    let left = Some(rest >> 3).filter(|left| *left > 0);
                    conditions.push(HeldCondition {
                        id,
                        left,
                        counts_rounds: rest & 4 != 0,
                        giver: rest as usize >> 1 & 1,
                        is_fresh: rest & 1 != 0,
                    });
                }
                self.combat.follow_conditions(who);
            }
        }
        self.combat.position.uses_left.fill_with(next);
        if self.combat.follows_more_than_hp() {
            return self.combat.take_stock();
        }
        // Both stand in every position that goes on, so the lists are right unless the last path ended the fight.
        let position = &mut self.combat.position;
        if position.is_over { position.list_the_standing() } else { position.look_from_the_top() }
    }
}
