//! Whole rounds of a fight in which nobody has a condition or a standing order, which is most fights.
//!
//! `Turn` and `run_attack` give the order of events here as everywhere. What this adds is that each fighter keeps their
//! stats, their target and their pairing at hand, and that the fallen, whose turns would do nothing, leave the ring.

use std::hint::select_unpredictable;

use super::dealer::Dice;
use super::pairings::{Pairing, Pairings};
use crate::combat::{BySide, Combat, KindId, Meeting, Move, Roster, Side, Taker, Takes, Targeting, Turn};
use crate::rules::{Pair, Stop, System, Vitals};

/// Among the seats, which are in the order of turns.
type Place = usize;

/// One who stood as the rounds began.
struct Seat<'a, S: System> {
    vitals: Vitals,
    stats: &'a S::Stats,
    /// Their next target and their attack on that one, where only a fall can change them.
    aim: Option<(Place, &'a Pairing<S>)>,
    /// The next who stands.
    next: Place,
    side: Side,
    kind: KindId,
    is_opening: bool,
    attacks_per_turn: u8,
    last_turn: u32,
    last_target: Option<Place>,
}

/// What a turn needs only to find a target.
struct Room<'a, S: System> {
    roster: &'a Roster,
    pairings: &'a Pairings<S>,
    targeting: BySide<Targeting>,
    standing: BySide<Vec<Place>>,
}

/// The fighter at a place, as they take a turn.
struct Seated<'s, 'a, S: System> {
    seats: &'s mut [Seat<'a, S>],
    place: Place,
    is_over: bool,
    system: &'a S,
    room: &'s mut Room<'a, S>,
    dice: &'s mut Dice<S>,
}

/// Plays on from between two rounds, until it is over.
#[inline(never)]
pub(super) fn play_out<S: System>(combat: &mut Combat, pairings: &Pairings<S>, dice: &mut Dice<S>) -> Result<(), Stop> {
    let Combat { roster, position, targeting, last_round, .. } = combat;
    if position.is_over || position.round >= *last_round {
        position.is_over = true;
        return Ok(());
    }
    let (order, fighters) = (&mut position.order, &mut position.fighters);
    order.retain(|who| fighters[*who].stands());
    let list = || Vec::with_capacity(order.len());
    let (mut standing, mut seats) = (BySide { heroes: list(), foes: list() }, Vec::with_capacity(order.len()));
    for (place, fighter) in order.iter().map(|who| &fighters[*who]).enumerate() {
        standing[fighter.side].push(place);
        seats.push(Seat {
            vitals: fighter.vitals,
            stats: &**pairings.stats(roster, fighter.kind),
            aim: None,
            next: if place + 1 < order.len() { place + 1 } else { 0 },
            side: fighter.side,
            kind: fighter.kind,
            is_opening: fighter.is_opening,
            attacks_per_turn: fighter.attacks_per_turn,
            last_turn: fighter.last_turn,
            last_target: fighter.last_target.and_then(|target| order.iter().position(|who| *who == target)),
        });
    }
    let room = &mut Room { roster, pairings, targeting: *targeting, standing };
    Side::BOTH.into_iter().for_each(|side| room.take_aim(&mut seats, side));
    position.round = play_rounds(&mut seats, room, dice, position.round + 1, *last_round)?;
    for (who, seat) in order.iter().zip(&seats) {
        (fighters[*who].vitals, fighters[*who].last_turn) = (seat.vitals, seat.last_turn);
    }
    position.list_the_standing();
    position.is_over = true;
    Ok(())
}

/// Gives the round in which it ends.
#[inline(never)]
fn play_rounds<'a, S: System>(
    seats: &mut [Seat<'a, S>],
    room: &mut Room<'a, S>,
    dice: &mut Dice<S>,
    mut round: u32,
    last_round: u32,
) -> Result<u32, Stop> {
    let taker = &mut Seated { seats, place: 0, is_over: false, system: &room.pairings.system, room, dice };
    while round <= last_round {
        taker.seats[taker.place].last_turn = round;
        if Turn::begin(taker)? {
            let mut turn = Turn::default();
            while turn.spend(taker.attack()?, None, taker) {}
        }
        if taker.is_over {
            return Ok(round);
        }
        let next = taker.seats[taker.place].next;
        round += u32::from(next <= taker.place);
        taker.place = next;
    }
    Ok(last_round)
}

impl<'a, S: System> Seated<'_, 'a, S> {
    /// Gives what it takes of the turn. One whose attack the rules refuse passes.
    #[inline(always)]
    fn attack(&mut self) -> Result<Takes, Stop> {
        let (target, pairing) = match self.seats[self.place].aim {
            Some(aim) => aim,
            None => self.room.aim(self.seats, &self.seats[self.place], |sides| self.dice.random.face(1, sides)),
        };
        let Ok([attacker, defender]) = self.seats.get_disjoint_mut([self.place, target]) else {
            unreachable!("an enemy stands")
        };
        let pair = &mut Pair { attacker: &mut attacker.vitals, defender: &mut defender.vitals };
        if !self.dice.attack(self.system, pairing, true, pair)? {
            return Ok(Takes::All);
        }
        (attacker.is_opening, attacker.last_target) = (false, Some(target));
        if !attacker.vitals.stands() || !defender.vitals.stands() {
            self.is_over = self.room.remove_the_fallen(self.seats, self.place, target);
        }
        Ok(Move::ATTACK.takes)
    }
}

impl<'a, S: System> Room<'a, S> {
    #[inline(always)]
    fn aim(&self, seats: &[Seat<'a, S>], seat: &Seat<'a, S>, roll: impl FnOnce(i32) -> i32) -> (Place, &'a Pairing<S>) {
        let hp = |enemy: Place| seats[enemy].vitals.hp();
        let target =
            self.targeting[seat.side].pick(&self.standing[seat.side.other()], seat.last_target, hp, roll).unwrap_or(0);
        let meeting =
            Meeting { attacker: seat.kind, is_opening: seat.is_opening, defender: seats[target].kind, nth: 0 };
        (target, self.pairings.get(self.roster, meeting))
    }

    /// Gives each of a side their target, if it keeps to one for as long as that one stands.
    #[inline(never)]
    fn take_aim(&self, seats: &mut [Seat<'a, S>], side: Side) {
        if matches!(self.targeting[side], Targeting::First | Targeting::Last) {
            for &place in &self.standing[side] {
                let seat = &seats[place];
                seats[place].aim = (!seat.is_opening).then(|| self.aim(seats, seat, |_| 1));
            }
        }
    }

    /// Says whether that ends the fight.
    #[inline(never)]
    fn remove_the_fallen(&mut self, seats: &mut [Seat<'a, S>], one: Place, other: Place) -> bool {
        for fallen in [one, other] {
            let Seat { side, next, .. } = seats[fallen];
            if seats[fallen].vitals.stands() {
                continue;
            }
            self.standing[side].retain(|place| *place != fallen);
            if self.standing[side].is_empty() {
                return true;
            }
            for seat in &mut *seats {
                seat.next = select_unpredictable(seat.next == fallen, next, seat.next);
            }
            self.take_aim(seats, side.other());
        }
        false
    }
}

impl<S: System> Taker for Seated<'_, '_, S> {
    #[inline(always)]
    fn stands(&self) -> bool {
        self.seats[self.place].vitals.stands()
    }

    #[inline(always)]
    fn attacks_per_turn(&self) -> u8 {
        self.seats[self.place].attacks_per_turn
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline(always)]
    fn start_turn(&mut self) -> Result<bool, Stop> {
        let seat = &mut self.seats[self.place];
        let acts = self.system.start_turn(seat.stats, &mut seat.vitals, &mut self.dice.random)?;
        if !seat.vitals.stands() {
            self.is_over = self.room.remove_the_fallen(self.seats, self.place, self.place);
        }
        Ok(acts)
    }

    #[inline(always)]
    fn idle(&mut self) {
        self.dice.idle(self.system, &mut self.seats[self.place].vitals);
    }
}
