//! Whole rounds of a fight in which everyone repeats one attack and nobody has a condition, which is most fights.
//!
//! `Turn` and `run_attack` give the order of events here as everywhere. What this adds is that each fighter keeps their
//! stats, their target and their pairing at hand, and that the fallen, whose turns would do nothing, leave the ring.

use std::hint::select_unpredictable;

use super::dealer::Dice;
use super::pairings::{Pairing, Pairings};
use crate::combat::{Acting, BySide, Combat, KindId, Manner, Meeting, Move, Roster, Side, Taker, Targeting, Turn};
use crate::rulebook::{Occasion, Solo};
use crate::rules::{Footing, Pair, Sections, Stop, System, Vitals};

/// Among the seats, which are in the order of turns.
type Place = usize;

/// One who stood as the rounds began.
struct Seat<'a, S: System> {
    vitals: Vitals,
    stats: &'a S::Stats,
    /// Their rulebook, if it has a `Turn:`.
    turn: Option<&'a dyn Sections>,
    /// Their next target and their attack on that one, where only a fall can change them.
    aim: Option<(Place, &'a Pairing<S>)>,
    /// The next who stands.
    next: Place,
    side: Side,
    /// Their usual move, on anyone.
    steady: Meeting,
    is_opening: bool,
    attacks_per_turn: u8,
    attacks_made: u32,
    last_turn: u32,
    last_target: Option<Place>,
}

/// What a turn needs only to find a target.
struct Room<'a, S: System> {
    roster: &'a Roster,
    pairings: &'a Pairings<S>,
    targeting: BySide<Targeting>,
    standing: BySide<Vec<Place>>,
    occasion: Occasion,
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

/// How the rounds came to an end.
enum End {
    Over,
    /// The rules have refused the steady move of whoever has the turn, on this target.
    Refused(Turn, Place),
}

/// A kind's steady move on another.
pub(super) fn meeting(roster: &Roster, attacker: KindId, manner: Manner, defender: KindId) -> Meeting {
    roster.meeting(attacker, roster.character(attacker).steady_move(manner).unwrap_or_default(), manner, defender)
}

/// Plays on from between two rounds, until it is over or someone has to choose another move.
#[inline(never)]
pub(super) fn play_out<S: System>(combat: &mut Combat, pairings: &Pairings<S>, dice: &mut Dice<S>) -> Result<(), Stop> {
    let Combat { roster, position, targeting, last_round, times_made, first_aim, .. } = combat;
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
            turn: (S::HAS_A_RULEBOOK && roster.game().has_turn).then(|| roster.sections(fighter.kind)).flatten(),
            aim: None,
            next: if place + 1 < order.len() { place + 1 } else { 0 },
            side: fighter.side,
            steady: meeting(roster, fighter.kind, Manner::Usual, 0),
            is_opening: fighter.is_opening,
            attacks_per_turn: fighter.attacks_per_turn,
            attacks_made: 0,
            last_turn: fighter.last_turn,
            last_target: fighter.last_target.and_then(|target| order.iter().position(|who| *who == target)),
        });
    }

    let room = &mut Room { roster, pairings, targeting: *targeting, standing, occasion: Occasion::default() };
    Side::BOTH.into_iter().for_each(|side| room.take_aim(&mut seats, side));
    let taker = &mut Seated { seats: &mut seats, place: 0, is_over: false, system: &pairings.system, room, dice };
    let end;
    (position.round, end) = play_rounds(taker, position.round + 1, *last_round)?;
    let holder = order[taker.place];

    for (who, seat) in order.iter().zip(&seats) {
        let fighter = &mut fighters[*who];
        (fighter.vitals, fighter.last_turn, fighter.is_opening) = (seat.vitals, seat.last_turn, seat.is_opening);
        fighter.last_target = seat.last_target.map(|target| order[target]);
        fighter.footing = if seat.vitals.stands() { Footing::Standing } else { Footing::Down };
        times_made[fighter.first_use + seat.steady.made] += u64::from(seat.attacks_made);
    }
    if let End::Refused(turn, target) = end {
        (position.acting, *first_aim) = (Some(Acting { who: holder, turn }), Some(order[target]));
    }
    position.list_the_standing();
    position.is_over = matches!(end, End::Over);
    Ok(())
}

/// Gives the round in which they end.
#[inline(never)]
fn play_rounds<S: System>(seated: &mut Seated<S>, mut round: u32, last_round: u32) -> Result<(u32, End), Stop> {
    // With a copy of its own, the compiler keeps it in registers.
    let taker = &mut Seated { seats: seated.seats, room: seated.room, dice: seated.dice, ..*seated };
    while round <= last_round {
        taker.seats[taker.place].last_turn = round;
        if Turn::begin(taker)? {
            let mut turn = Turn::default();
            loop {
                if let Some(target) = taker.attack()? {
                    seated.place = taker.place;
                    return Ok((round, End::Refused(turn, target)));
                }
                if !turn.spend(&Move::STEADY, taker) {
                    break;
                }
            }
        }
        if taker.is_over {
            return Ok((round, End::Over));
        }
        let next = taker.seats[taker.place].next;
        round += u32::from(next <= taker.place);
        taker.place = next;
    }
    Ok((last_round, End::Over))
}

impl<'a, S: System> Seated<'_, 'a, S> {
    /// Gives its target if the rules refuse it.
    #[inline(always)]
    fn attack(&mut self) -> Result<Option<Place>, Stop> {
        let (target, pairing) = match self.seats[self.place].aim {
            Some(aim) => aim,
            None => self.room.aim(self.seats, &self.seats[self.place], |sides| self.dice.random.face(1, sides)),
        };
        let Ok([attacker, defender]) = self.seats.get_disjoint_mut([self.place, target]) else {
            unreachable!("an enemy stands")
        };
        let pair = &mut Pair {
            attacker: &mut attacker.vitals,
            defender: &mut defender.vitals,
            occasion: &mut self.room.occasion,
        };
        if !pairing.attack.as_ref().map_or(Ok(false), |attack| self.system.allows(attack, pair))? {
            return Ok(Some(target));
        }
        self.dice.attack(self.system, pairing, true, pair)?;
        attacker.attacks_made += 1;
        (attacker.is_opening, attacker.last_target) = (false, Some(target));
        if !attacker.vitals.stands() || !defender.vitals.stands() {
            self.is_over = self.room.remove_the_fallen(self.seats, self.place, target);
        }
        Ok(None)
    }
}

impl<'a, S: System> Room<'a, S> {
    #[inline(always)]
    fn aim(&self, seats: &[Seat<'a, S>], seat: &Seat<'a, S>, roll: impl FnOnce(i32) -> i32) -> (Place, &'a Pairing<S>) {
        let hp = |enemy: Place| seats[enemy].vitals.hp();
        let target =
            self.targeting[seat.side].pick(&self.standing[seat.side.other()], seat.last_target, hp, roll).unwrap_or(0);
        let defender = seats[target].steady.attacker;
        let meeting = if seat.is_opening {
            meeting(self.roster, seat.steady.attacker, Manner::Opening, defender)
        } else {
            Meeting { defender, ..seat.steady }
        };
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
    fn attacks_per_turn(&mut self) -> u8 {
        self.seats[self.place].attacks_per_turn
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline(always)]
    fn start_turn(&mut self) -> Result<bool, Stop> {
        let seat = &mut self.seats[self.place];
        let mut acts = self.system.start_turn(seat.stats, &mut seat.vitals, &mut self.dice.random)?;
        if let Some(sections) = seat.turn.filter(|_| S::HAS_A_RULEBOOK) {
            acts &= sections
                .run_unattended(Solo::Turn, &mut seat.vitals, &mut self.room.occasion, &mut self.dice.random)?
                .is_yes();
        }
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
