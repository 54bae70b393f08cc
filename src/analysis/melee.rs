//! One simulated fight.

use super::MOST_ROUNDS;
use super::cast::{Cast, Stage};
use super::striker::Striker;
use crate::dice::Random;
use crate::fight::{Side, Targeting};
use crate::rules::{Blow, Specials, System, Vitals};

/// Attacks so far, by the set of special rules that came up in them.
pub(super) type SpecialCounts = [u64; 256];

pub(super) struct Melee<S: System> {
    /// In the order of turns.
    pub seats: Vec<Seat<S::Condition>>,
    /// The places of the heroes and of the foes who still stand.
    standing: [Vec<usize>; 2],
    targeting: Targeting,
    turn: Turn,
}

#[derive(Clone, Copy)]
pub(super) struct Seat<Condition> {
    pub warrior: usize,
    pub vitals: Vitals<Condition>,
    side: Side,
    /// Where the row of strikers for its next attack starts, and its own place in its enemies' rows.
    row: usize,
    column: usize,
    /// Its target's place, and the striker for the two of them.
    target: usize,
    striker: usize,
    /// The standing seats make a ring.
    previous: usize,
    next: usize,
    turns: usize,
    has_attacked: bool,
    /// Each of its turns from now on is the same attack, from a table, on a steady target.
    routine: bool,
}

#[derive(Clone, Copy)]
struct Turn {
    place: usize,
    round: usize,
}

/// A blow that took its target to 0 HP, with the striker that struck it.
struct Felling<S: System> {
    striker: usize,
    target: usize,
    blow: Blow<S::Carry>,
}

impl Turn {
    #[inline(always)]
    fn pass_to(&mut self, next: usize) {
        *self = Turn { place: next, round: self.round + usize::from(next <= self.place) };
    }
}

impl<Condition> Seat<Condition> {
    pub(super) fn new(warrior: usize, side: Side, vitals: Vitals<Condition>) -> Self {
        let [row, column, target, striker, previous, next, turns] = [0; 7];
        Seat {
            warrior,
            vitals,
            side,
            row,
            column,
            target,
            striker,
            previous,
            next,
            turns,
            has_attacked: false,
            routine: false,
        }
    }

    fn enter_stage(&mut self, stages: &[Stage], may_be_routine: bool) {
        let reached = stages.partition_point(|stage| stage.from_turn <= self.turns);
        let Stage { column, rows, .. } = stages[reached - 1];
        (self.row, self.column) = (rows[usize::from(self.has_attacked)], column);
        self.routine = may_be_routine && reached == stages.len() && self.row == rows[1];
    }
}

impl<S: System> Melee<S> {
    /// `seats` are the warriors who stand, in the order of turns, and the one at `first` goes first.
    pub(super) fn new(mut seats: Vec<Seat<S::Condition>>, first: usize, targeting: Targeting, cast: &Cast<S>) -> Self {
        let (count, mut standing) = (seats.len(), [Vec::new(), Vec::new()]);
        for (place, seat) in seats.iter_mut().enumerate() {
            (seat.previous, seat.next) = ((place + count - 1) % count, (place + 1) % count);
            seat.enter_stage(&cast.stages[seat.warrior], cast.tabulated && targeting.is_steady());
            standing[seat.side as usize].push(place);
        }
        Melee { seats, standing, targeting, turn: Turn { place: first, round: 1 } }
    }

    /// Becomes a copy of `start` without allocating.
    pub(super) fn reset(&mut self, start: &Self) {
        self.seats.clone_from(&start.seats);
        self.standing.clone_from(&start.standing);
        self.turn = start.turn;
    }

    /// The winner, and the round of the win. If it is `resumed`, the first turn has already had its recovery.
    pub(super) fn fight(
        &mut self,
        mut resumed: bool,
        cast: &mut Cast<S>,
        counts: &mut SpecialCounts,
        random: &mut Random,
    ) -> Option<(Side, usize)> {
        if self.standing.iter().any(Vec::is_empty) {
            return self.winner();
        }
        Side::BOTH.into_iter().for_each(|side| self.aim_steadily_at(side, random));
        while self.turn.round <= MOST_ROUNDS {
            let mut felling = None;
            if self.seats[self.turn.place].routine && !resumed {
                felling = self.play_routine_turns(&cast.strikers, counts, random);
            }
            if felling.is_none() && self.turn.round <= MOST_ROUNDS {
                felling = self.play_any_turn(std::mem::take(&mut resumed), cast, counts, random);
            }
            if let Some(felling) = felling {
                self.fell(&felling, &cast.strikers, counts, random);
                if let won @ Some(_) = self.winner() {
                    return won;
                }
            }
            self.turn.pass_to(self.seats[self.turn.place].next);
        }
        None
    }

    pub(super) fn winner(&self) -> Option<(Side, usize)> {
        let stands = |side: Side| !self.standing[side as usize].is_empty();
        Side::BOTH.into_iter().find(|&side| stands(side) && !stands(side.other())).map(|side| (side, self.turn.round))
    }

    /// Plays on until someone is felled, or stops before a turn that is not routine or whose table is not built.
    /// Most of the time goes here, so the rules are inlined, and whatever is rare is left to the caller.
    #[inline(never)]
    fn play_routine_turns(
        &mut self,
        strikers: &[Striker<S>],
        counts: &mut SpecialCounts,
        random: &mut Random,
    ) -> Option<Felling<S>> {
        let (seats, mut turn, mut felling) = (self.seats.as_mut_slice(), self.turn, None);
        while turn.round <= MOST_ROUNDS && seats[turn.place].routine {
            let Seat { target, next, vitals: Vitals { mut condition, .. }, .. } = seats[turn.place];
            let (striker, mut defender) = (&strikers[seats[turn.place].striker], seats[target].vitals);
            if S::begin_turn(&striker.fighter, &mut condition) {
                let opening = engage::<S>(&striker.attack, &mut condition, &mut defender, random);
                let Some(table) = striker.table(opening) else { break };
                let blow = table.draw(random);
                conclude::<S>(&striker.attack, &blow, &mut condition, &mut defender, counts, random);
                seats[target].vitals = defender;
                if defender.hp == 0 {
                    seats[turn.place].vitals.condition = condition;
                    felling = Some(Felling { striker: seats[turn.place].striker, target, blow: table.unpacked(blow) });
                    break;
                }
            }
            seats[turn.place].vitals.condition = condition;
            turn.pass_to(next);
        }
        self.turn = turn;
        felling
    }

    fn play_any_turn(
        &mut self,
        begun: bool,
        cast: &mut Cast<S>,
        counts: &mut SpecialCounts,
        random: &mut Random,
    ) -> Option<Felling<S>> {
        let Seat { side, mut target, .. } = self.seats[self.turn.place];
        if !self.targeting.is_steady() {
            target = self.pick_among(side.other(), random)?;
        }
        let [actor, defender] = self.seats.get_disjoint_mut([self.turn.place, target]).ok()?;
        let (index, condition) = (actor.row + defender.column, &mut actor.vitals.condition);
        let (striker, mut felling) = (&mut cast.strikers[index], None);
        let acts = if begun {
            S::ready(&striker.attack, *condition).is_ok()
        } else {
            S::begin_turn(&striker.fighter, condition)
        };
        if acts {
            let blow = striker.strike(engage::<S>(&striker.attack, condition, &mut defender.vitals, random), random);
            conclude::<S>(&striker.attack, &blow, condition, &mut defender.vitals, counts, random);
            felling = (defender.vitals.hp == 0).then_some(Felling { striker: index, target, blow });
            actor.has_attacked = true;
        }
        actor.turns += 1;
        let before = (actor.row, actor.column);
        actor.enter_stage(&cast.stages[actor.warrior], cast.tabulated && self.targeting.is_steady());
        if before != (actor.row, actor.column) {
            Side::BOTH.into_iter().for_each(|side| self.aim_steadily_at(side, random));
        }
        felling
    }

    fn fell(&mut self, felling: &Felling<S>, strikers: &[Striker<S>], counts: &mut SpecialCounts, random: &mut Random) {
        let (Felling { striker, target, blow }, seats) = (felling, &mut self.seats);
        let Specials(further) = S::fall(&strikers[*striker].attack, blow.carry, &mut seats[*target].vitals, random);
        counts[usize::from(blow.specials.0)] -= 1;
        counts[usize::from(blow.specials.0 | further)] += 1;
        let Seat { side, previous, next, vitals, .. } = seats[*target];
        if vitals.hp == 0 {
            (seats[previous].next, seats[next].previous) = (next, previous);
            self.standing[side as usize].retain(|place| place != target);
        }
        self.aim_steadily_at(side, random);
    }

    fn aim_steadily_at(&mut self, side: Side, random: &mut Random) {
        if self.targeting.is_steady()
            && let Some(target) = self.pick_among(side, random)
        {
            let column = self.seats[target].column;
            for &place in &self.standing[side.other() as usize] {
                let seat = &mut self.seats[place];
                (seat.target, seat.striker) = (target, seat.row + column);
            }
        }
    }

    #[inline]
    fn pick_among(&self, side: Side, random: &mut Random) -> Option<usize> {
        self.targeting.pick(&self.standing[side as usize], |place| self.seats[place].vitals.hp, random)
    }
}

/// An attack up to its dice.
#[inline(always)]
fn engage<S: System>(
    attack: &S::Attack,
    attacker: &mut S::Condition,
    defender: &mut Vitals<S::Condition>,
    random: &mut Random,
) -> S::Opening {
    S::pay(attack, attacker, random);
    S::open(attack, *attacker, defender, random)
}

/// An attack after its dice, short of the defender's fall.
#[inline(always)]
fn conclude<S: System>(
    attack: &S::Attack,
    blow: &Blow<impl Sized>,
    attacker: &mut S::Condition,
    defender: &mut Vitals<S::Condition>,
    counts: &mut SpecialCounts,
    random: &mut Random,
) {
    S::land(blow, defender);
    S::follow_through(attack, blow.hit, attacker, random);
    counts[usize::from(blow.specials.0)] += 1;
}
