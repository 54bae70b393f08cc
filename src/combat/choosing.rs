//! How a fighter whom nobody plays chooses each move.

use super::{Acting, Choice, Combat, Footing, Manner, Move, Referee, Rule, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::Trigger;
use crate::rules::moves::{Takes, Targets};

/// The order of summing leaves equal worths a hair apart.
const A_TIE: f64 = 1e-9;

impl Combat {
    /// A move whose standing order holds, or else an attack, or else either with a plain action. With none they pass.
    /// Its targets are `chosen_targets`.
    pub(crate) fn choose(&mut self, acting: Acting, referee: &mut dyn Referee) -> Result<Option<Choice>, Stop> {
        let user = acting.who;
        let mut manner = self.manner_of(user);
        let choice = loop {
            let mut place = self.follow_orders(acting, manner, referee)?;
            if place.is_none() {
                place = self.pick_an_attack(acting, manner, referee)?;
            }
            if place.is_some()
                || !self.roster.character(self.position.fighters[user].kind).has_a_fallback[manner as usize]
            {
                break place.map(|place| Choice { user, place, manner });
            }
            manner = Manner::Plain;
        };
        self.put_down(user);
        Ok(choice)
    }

    pub(crate) fn chosen_targets(&self) -> &[Who] {
        &self.targets
    }

    /// Whether a move can be made now, on someone.
    #[inline(always)]
    fn is_open(&mut self, acting: Acting, choice: Choice) -> Result<bool, Stop> {
        let fighter = &self.position.fighters[acting.who];
        let fits = acting.turn.has_room_for(self.move_at(acting.who, choice.place), fighter.attacks_per_turn);
        Ok(fits && self.can_begin(choice)?)
    }

    #[inline(always)]
    fn follow_orders(
        &mut self,
        acting: Acting,
        manner: Manner,
        referee: &mut dyn Referee,
    ) -> Result<Option<usize>, Stop> {
        let (user, mut nth) = (acting.who, 0);
        while let Some(&place) = self.roster.character(self.position.fighters[user].kind).ordered.get(nth) {
            let choice = Choice { user, place, manner };
            if self.is_open(acting, choice)? && self.aim_by_its_order(choice, referee)? {
                return Ok(Some(place));
            }
            nth += 1;
        }
        Ok(None)
    }

    /// Gives a move its targets, if its standing order holds for any of its candidates.
    fn aim_by_its_order(&mut self, choice: Choice, referee: &mut dyn Referee) -> Result<bool, Stop> {
        let made = *self.move_at(choice.user, choice.place);
        self.list_candidates(choice)?;
        self.targets.clear();
        let pool = match made.rule {
            Rule::Effect(effect, trigger) if trigger != Trigger::Formula => {
                self.keep_those_in_need(choice.user, &made, effect, trigger);
                self.targets.extend(&self.candidates);
                effect.pool()
            }
            _ => {
                for nth in 0..self.candidates.len() {
                    let candidate = self.candidates[nth];
                    if self.order_holds(choice, candidate)? {
                        self.targets.push(candidate);
                    }
                }
                HP
            }
        };
        let aim = if made.targets.is_hostile() {
            self.position.aim(choice.user, &self.targets, self.targeting, |sides| referee.roll(sides))
        } else {
            self.neediest(&self.targets, pool)
        };
        Ok(aim.map(|aim| self.take_from(aim, &made)).is_some())
    }

    /// Those whom a move can take, in the order of turns.
    pub(crate) fn candidates(&mut self, choice: Choice) -> Result<Vec<Who>, Stop> {
        self.hold(choice.user, choice.place);
        let listed = self.list_candidates(choice);
        self.put_down(choice.user);
        listed.map(|()| self.candidates.clone())
    }

    fn list_candidates(&mut self, choice: Choice) -> Result<(), Stop> {
        let made = self.move_at(choice.user, choice.place);
        let (targets, is_an_item) = (made.targets, matches!(made.rule, Rule::Effect(..)));
        let position = &self.position;
        let side = position.fighters[choice.user].side;
        self.candidates.clear();
        match targets {
            Targets::Enemy | Targets::Enemies => self.candidates.extend(&position.standing[side.other()]),
            Targets::Ally | Targets::Allies => self.candidates.extend(&position.standing[side]),
            Targets::User => self.candidates.push(choice.user),
            Targets::Fallen => self.candidates.extend(position.order.iter().filter(|who| {
                let fighter = &position.fighters[**who];
                fighter.footing == Footing::Down && fighter.side == side && fighter.is_present
            })),
        }
        if is_an_item || !self.roster.can_refuse {
            return Ok(());
        }
        let mut kept = 0;
        for nth in 0..self.candidates.len() {
            let candidate = self.candidates[nth];
            self.candidates[kept] = candidate;
            kept += usize::from(self.is_allowed(choice, candidate)?);
        }
        self.candidates.truncate(kept);
        Ok(())
    }

    /// The aim, and then the other candidates from there on down the order and round again.
    fn take_from(&mut self, aim: Who, made: &Move) {
        self.targets.clear();
        if made.up_to == 1 {
            return self.targets.push(aim);
        }
        let (above, from) = self.candidates.split_at(self.candidates.iter().position(|who| *who == aim).unwrap_or(0));
        self.targets.extend(from.iter().chain(above).take(made.up_to));
    }

    /// The first of those with the least share of a pool left.
    fn neediest(&self, fighters: &[Who], place: usize) -> Option<Who> {
        fighters.iter().copied().reduce(|neediest, next| {
            let ((ours, our_most), (theirs, their_most)) = (self.pool(next, place), self.pool(neediest, place));
            if ours * their_most < theirs * our_most { next } else { neediest }
        })
    }

    /// It first aims among all the enemies, which spares asking about the others wherever some attack can take that one.
    #[inline(always)]
    fn pick_an_attack(
        &mut self,
        acting: Acting,
        manner: Manner,
        referee: &mut dyn Referee,
    ) -> Result<Option<usize>, Stop> {
        let enemies = self.position.enemies_of(acting.who);
        let aim = self.first_aim.take();
        let aim = aim.or_else(|| self.position.aim(acting.who, enemies, self.targeting, |sides| referee.roll(sides)));
        let Some(aim) = aim else { return Ok(None) };
        match self.best_attack_on(aim, acting, manner)? {
            None => self.pick_an_attack_on_another(acting, manner, referee),
            place => Ok(place),
        }
    }

    #[inline(never)]
    fn pick_an_attack_on_another(
        &mut self,
        acting: Acting,
        manner: Manner,
        referee: &mut dyn Referee,
    ) -> Result<Option<usize>, Stop> {
        let attacks = &self.roster.character(self.position.fighters[acting.who].kind).attacks[manner as usize];
        let mut reached = Vec::new();
        for place in [attacks.preferred.as_slice(), &attacks.others].concat() {
            let choice = Choice { user: acting.who, place, manner };
            if self.is_open(acting, choice)? {
                for enemy in self.position.enemies_of(acting.who).to_vec() {
                    reached.extend(self.is_allowed(choice, enemy)?.then_some(enemy));
                }
            }
        }
        let enemies: Vec<Who> =
            self.position.enemies_of(acting.who).iter().copied().filter(|enemy| reached.contains(enemy)).collect();
        match self.position.aim(acting.who, &enemies, self.targeting, |sides| referee.roll(sides)) {
            Some(aim) => self.best_attack_on(aim, acting, manner),
            None => Ok(None),
        }
    }

    /// The first free attack, or the picked one, or else the one with the most worth for each attack that it takes.
    fn best_attack_on(&mut self, aim: Who, acting: Acting, manner: Manner) -> Result<Option<usize>, Stop> {
        let user = acting.who;
        let kind = self.position.fighters[user].kind;
        let attacks = &self.roster.character(kind).attacks[manner as usize];
        let (preferred, others) = (attacks.preferred.len(), attacks.others.len());
        let mut best: Option<(Choice, Option<f64>)> = None;
        for nth in 0..preferred + others {
            let attacks = &self.roster.character(kind).attacks[manner as usize];
            let place = if nth < preferred { attacks.preferred[nth] } else { attacks.others[nth - preferred] };
            let choice = Choice { user, place, manner };
            if !self.is_open(acting, choice)? || !self.is_allowed(choice, aim)? {
                continue;
            }
            // A move that is the only one is never weighed.
            best = Some(match best {
                None => (choice, None),
                Some((leader, known)) => {
                    let to_beat = known.map_or_else(|| self.worth_for_each_attack(leader, aim), Ok)?;
                    let worth = self.worth_for_each_attack(choice, aim)?;
                    if worth > to_beat * (1.0 + A_TIE) { (choice, Some(worth)) } else { (leader, Some(to_beat)) }
                }
            });
            if nth < preferred {
                break;
            }
        }
        let Some((choice, _)) = best else { return Ok(None) };
        self.aim_at(aim, choice)?;
        Ok(Some(choice.place))
    }

    #[inline(always)]
    fn aim_at(&mut self, aim: Who, choice: Choice) -> Result<(), Stop> {
        let made = *self.move_at(choice.user, choice.place);
        if made.up_to > 1 {
            self.hold(choice.user, choice.place);
            self.list_candidates(choice)?;
        }
        self.take_from(aim, &made);
        Ok(())
    }

    fn worth_for_each_attack(&mut self, choice: Choice, aim: Who) -> Result<f64, Stop> {
        self.aim_at(aim, choice)?;
        let mut worth = 0.0;
        for nth in 0..self.targets.len() {
            worth += self.worth(choice, self.targets[nth])?;
        }
        Ok(match self.move_at(choice.user, choice.place).takes {
            Takes::ONE => worth,
            Takes::Attacks(count) => worth / f64::from(count),
            Takes::All => worth / f64::from(self.position.fighters[choice.user].attacks_per_turn),
        })
    }
}
