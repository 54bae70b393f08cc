//! Which attack automatic play makes, and on whom, when no standing order holds.

use std::slice::IterMut;

use super::making::ReadyMove;
use super::plans::{Enemy, PlannedMove};
use super::{Acting, Combat, Referee, Who};
use crate::rules::moves::Takes;

/// The order of summing leaves equal worths a hair apart.
const A_TIE: f64 = 1e-9;

impl Combat {
    /// It first aims among all the enemies, which spares asking about the others wherever some attack can take that one.
    #[inline(always)]
    pub(super) fn pick_an_attack(
        &mut self,
        acting: &Acting,
        attacks: &mut [PlannedMove],
        referee: &mut dyn Referee,
    ) -> Option<ReadyMove> {
        let enemies = self.position.enemies_of(acting.who);
        let aim = match self.first_aim.take() {
            Some(aim) => aim,
            None => self.position.aim(acting.who, enemies, self.targeting, |sides| referee.roll(sides))?,
        };
        match self.best_attack_on(aim, acting, attacks) {
            None => self.attack_among_those_reached(*acting, attacks, referee),
            best => best,
        }
    }

    #[inline(never)]
    fn attack_among_those_reached(
        &mut self,
        acting: Acting,
        attacks: &mut [PlannedMove],
        referee: &mut dyn Referee,
    ) -> Option<ReadyMove> {
        self.targets.clear();
        for nth in 0..self.position.enemies_of(acting.who).len() {
            let enemy = self.position.enemies_of(acting.who)[nth];
            let all = &mut attacks.iter_mut();
            while let Some(planned) = self.next_open(&acting, all, false) {
                if self.is_allowed(acting.who, planned, enemy) {
                    self.targets.push(enemy);
                    break;
                }
            }
        }
        let aim = self.position.aim(acting.who, &self.targets, self.targeting, |sides| referee.roll(sides))?;
        self.best_attack_on(aim, &acting, attacks)
    }

    /// The first free attack, or the picked one, or else the one with the most worth for each attack that it takes.
    #[inline(always)]
    fn best_attack_on(&mut self, aim: Who, acting: &Acting, attacks: &mut [PlannedMove]) -> Option<ReadyMove> {
        let attacks = &mut attacks.iter_mut();
        let mut best = self.next_attack_on(aim, acting, attacks)?;
        // One that has no rival is not weighed.
        if !best.is_preferred
            && let Some(rival) = self.next_attack_on(aim, acting, attacks)
        {
            best = self.worthiest(aim, *acting, [best, rival], std::mem::take(attacks).into_slice());
        }
        if best.made.up_to == 1 {
            self.aim_at(aim);
        } else {
            self.aim_at_several(acting.who, best, aim);
        }
        Some(best.ready)
    }

    /// The first of those with the most worth, among two open attacks and any of the `rest` that are open.
    #[inline(never)]
    fn worthiest<'a>(
        &mut self,
        aim: Who,
        acting: Acting,
        [mut best, second]: [&'a mut PlannedMove; 2],
        rest: &'a mut [PlannedMove],
    ) -> &'a mut PlannedMove {
        let enemy = self.enemy(aim);
        let rest = &mut rest.iter_mut();
        let mut to_beat = self.worth_for_each_attack(acting.who, best, enemy);
        let mut next = Some(second);
        while let Some(rival) = next {
            let worth = self.worth_for_each_attack(acting.who, rival, enemy);
            if worth > to_beat * (1.0 + A_TIE) {
                (best, to_beat) = (rival, worth);
            }
            next = self.next_attack_on(aim, &acting, rest);
        }
        best
    }

    #[inline(always)]
    fn next_attack_on<'a>(
        &mut self,
        aim: Who,
        acting: &Acting,
        attacks: &mut IterMut<'a, PlannedMove>,
    ) -> Option<&'a mut PlannedMove> {
        loop {
            let planned = self.next_open(acting, attacks, false)?;
            if self.is_allowed(acting.who, planned, aim) {
                return Some(planned);
            }
        }
    }

    #[inline(never)]
    fn aim_at_several(&mut self, user: Who, planned: &mut PlannedMove, aim: Who) {
        self.hold(user, planned.made.place);
        self.list_candidates(user, planned);
        self.take_from(aim, &planned.made);
    }

    #[inline(always)]
    fn worth_for_each_attack(&mut self, user: Who, planned: &mut PlannedMove, aim: Enemy) -> f64 {
        let worth = if planned.made.up_to == 1 {
            self.worth(user, planned, aim)
        } else {
            self.worth_on_several(user, planned, aim.who)
        };
        match planned.made.takes {
            Takes::ONE => worth,
            Takes::Attacks(count) => worth / f64::from(count),
            Takes::All => worth / f64::from(self.position.fighters[user].attacks_per_turn),
        }
    }

    #[inline(always)]
    fn worth_on_several(&mut self, user: Who, planned: &mut PlannedMove, aim: Who) -> f64 {
        let enemies = self.position.enemies_of(user).len();
        if !self.roster.can_refuse && enemies <= planned.made.up_to {
            let side = self.position.fighters[user].side.other();
            let mut sum = 0.0;
            for nth in 0..enemies {
                sum += self.worth(user, planned, self.enemy(self.position.standing[side][nth]));
            }
            return sum;
        }
        self.worth_on_some(user, planned, aim)
    }

    #[inline(never)]
    fn worth_on_some(&mut self, user: Who, planned: &mut PlannedMove, aim: Who) -> f64 {
        self.aim_at_several(user, planned, aim);
        (0..self.targets.len()).map(|nth| self.worth(user, planned, self.enemy(self.targets[nth]))).sum()
    }
}
