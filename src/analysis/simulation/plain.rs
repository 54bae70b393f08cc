//! Whole rounds of a fight in which everyone repeats one attack and nobody has a condition, which is most fights.
//!
//! `Turn` and `run_attack` give the order of events here as everywhere. What this adds is that each fighter keeps their
//! stats, their target and their pairing at hand, and that the fallen, whose turns would do nothing, leave the ring.

use std::hint::select_unpredictable;
use std::ops::{Range, RangeInclusive};

use super::pairings::{Pairing, Pairings};
use super::run_state::RunState;
use super::{RunBudget, Tally};

use crate::combat::{
    Acting, BySide, Combat, KindId, Manner, Meeting, Outcome, Position, Roster, Side, Spending, Targeting, Turn,
    TurnTaker, Who,
};
use crate::rulebook::{Occasion, Solo};
use crate::rules::{Footing, Pair, Sections, Stop, System, Vitals};

const FEW_NUMBERS: usize = 4;

/// Among the seats, which are in the order of turns.
type SeatIndex = usize;

/// One who stood as the rounds began.
struct Seat<'a, S: System> {
    vitals: Vitals,
    stats: &'a S::Stats,
    /// Their rulebook, if it has a `Turn:`.
    turn: Option<&'a dyn Sections>,
    /// Their next target and their attack on that one, where only a fall can change them.
    aim: Option<(SeatIndex, &'a Pairing<S>)>,
    /// The next who stands.
    next: SeatIndex,
    side: Side,
    /// Their usual move, on anyone.
    steady: Meeting,
    is_opening: bool,
    attacks_per_turn: u8,
    attacks_made: u64,
    last_turn: u32,
    last_target: Option<SeatIndex>,
}

/// What a turn needs only to find a target.
struct TargetFinder<'a, S: System> {
    roster: &'a Roster,
    pairings: &'a Pairings<S>,
    targeting: BySide<Targeting>,
    standing: BySide<Vec<SeatIndex>>,
    occasion: Occasion,
}

/// The fighter at a place, as they take a turn.
struct SeatedFighter<'s, 'a, S: System> {
    seats: &'s mut [Seat<'a, S>],
    place: SeatIndex,
    is_over: bool,
    system: &'a S,
    room: &'s mut TargetFinder<'a, S>,
    dice: &'s mut RunState<S>,
}

/// How the rounds came to an end.
struct End {
    round: u32,
    /// A turn in which the rules have refused the steady move, with its user and its target.
    refusal: Option<(Turn, [SeatIndex; 2])>,
}

/// A kind's steady move on another.
pub(super) fn meeting(roster: &Roster, attacker: KindId, manner: Manner, defender: KindId) -> Meeting {
    roster.meeting(attacker, roster.character(attacker).steady_move(manner).unwrap_or_default(), manner, defender)
}

/// Those who stand in a fight that is between two rounds.
struct Ring<'a, S: System> {
    seats: Vec<Seat<'a, S>>,
    room: TargetFinder<'a, S>,
    /// By seat.
    fighters: Vec<Who>,
    rounds: RangeInclusive<u32>,
}

/// Plays on from between two rounds, until it is over or someone has to choose another move.
#[inline(never)]
pub(super) fn play_out<S: System>(
    combat: &mut Combat,
    pairings: &Pairings<S>,
    dice: &mut RunState<S>,
) -> Result<(), Stop> {
    if combat.position.is_over || combat.position.round >= combat.last_round {
        combat.position.is_over = true;
        return Ok(());
    }
    let mut ring = Ring::new(&combat.roster, &combat.position, pairings, combat.targeting, combat.last_round);
    let end = ring.play(dice)?;
    ring.count_moves(&combat.position, &mut combat.times_made);
    combat.first_aim = ring.leave(&mut combat.position, end);
    Ok(())
}

/// Plays each of some runs from a position between two rounds, and counts it, with no need to set the fight up again. It stops
/// short at its budget, or as `play_out` does, and then says that it has left one unfinished.
#[inline(never)]
pub(super) fn play_many<S: System>(
    combat: &mut Combat,
    pairings: &Pairings<S>,
    dice: &mut RunState<S>,
    (seed, runs): (u32, Range<u32>),
    budget: &mut RunBudget,
    tally: &mut Tally,
) -> Result<bool, Stop> {
    let mut ring = Ring::new(&combat.roster, &combat.position, pairings, combat.targeting, combat.last_round);
    let seats = ring.seats.clone();
    let standing = ring.room.standing.clone();
    let is_narrow = combat.roster.system.about().numbers().count() <= FEW_NUMBERS;

    let mut unfinished = None;
    for run in runs {
        dice.random.reseed_for_run(seed, run);
        for (seat, start) in ring.seats.iter_mut().zip(&seats) {
            seat.go_back_to(start, is_narrow);
        }
        ring.room.standing.heroes.clone_from(&standing.heroes);
        ring.room.standing.foes.clone_from(&standing.foes);
        let end = ring.play(dice)?;
        if end.refusal.is_some() {
            unfinished = Some(end);
            break;
        }
        // The last fall ends it before the one who dealt it is looked at.
        let stands = |side: Side| ring.room.standing[side].iter().any(|place| ring.seats[*place].vitals.stands());
        let outcome = Outcome::of(Side::BOTH.map(stands));
        let fates = ring.fighters.iter().zip(&ring.seats).map(|(who, seat)| (*who, seat.footing(), seat.vitals.hp()));
        tally.count_fates(outcome, end.round, fates);
        if !budget.spend(dice.random.labour_done()) {
            break;
        }
    }
    ring.count_moves(&combat.position, &mut combat.times_made);
    let Some(end) = unfinished else { return Ok(false) };
    combat.first_aim = ring.leave(&mut combat.position, end);
    Ok(true)
}

impl<'a, S: System> Ring<'a, S> {
    fn new(
        roster: &'a Roster,
        position: &Position,
        pairings: &'a Pairings<S>,
        targeting: BySide<Targeting>,
        last_round: u32,
    ) -> Self {
        let fighters: Vec<Who> =
            position.order.iter().copied().filter(|who| position.fighters[*who].stands()).collect();
        let list = || Vec::with_capacity(fighters.len());
        let mut standing = BySide { heroes: list(), foes: list() };
        let mut seats = Vec::with_capacity(fighters.len());
        for (place, fighter) in fighters.iter().map(|who| &position.fighters[*who]).enumerate() {
            standing[fighter.side].push(place);
            seats.push(Seat {
                vitals: fighter.vitals,
                stats: &**pairings.stats(roster, fighter.kind),
                turn: (S::HAS_A_RULEBOOK && roster.game().has_turn).then(|| roster.sections(fighter.kind)).flatten(),
                aim: None,
                next: if place + 1 < fighters.len() { place + 1 } else { 0 },
                side: fighter.side,
                steady: meeting(roster, fighter.kind, Manner::Usual, 0),
                is_opening: fighter.is_opening,
                attacks_per_turn: fighter.attacks_per_turn,
                attacks_made: 0,
                last_turn: fighter.last_turn,
                last_target: fighter.last_target.and_then(|target| fighters.iter().position(|who| *who == target)),
            });
        }
        let room = TargetFinder { roster, pairings, targeting, standing, occasion: Occasion::default() };
        Side::BOTH.into_iter().for_each(|side| room.take_aim(&mut seats, side));
        Ring { seats, room, fighters, rounds: position.round + 1..=last_round }
    }

    #[inline(never)]
    fn play(&mut self, dice: &mut RunState<S>) -> Result<End, Stop> {
        let mut round = *self.rounds.start();
        let last_round = *self.rounds.end();
        let system = &self.room.pairings.system;
        let taker =
            &mut SeatedFighter { seats: &mut self.seats, place: 0, is_over: false, system, room: &mut self.room, dice };
        while round <= last_round {
            taker.seats[taker.place].last_turn = round;
            if Turn::begin(taker)? {
                let mut turn = Turn::default();
                loop {
                    if let Some(target) = taker.attack()? {
                        return Ok(End { round, refusal: Some((turn, [taker.place, target])) });
                    }
                    if !turn.spend(Spending::ONE_ATTACK, taker) {
                        break;
                    }
                }
            }
            if taker.is_over {
                return Ok(End { round, refusal: None });
            }
            let next = taker.seats[taker.place].next;
            round += u32::from(next <= taker.place);
            taker.place = next;
        }
        Ok(End { round: last_round, refusal: None })
    }

    fn count_moves(&self, position: &Position, times_made: &mut [u64]) {
        for (who, seat) in self.fighters.iter().zip(&self.seats) {
            times_made[position.fighters[*who].first_use + seat.steady.made] += seat.attacks_made;
        }
    }

    /// Brings the position that it began from up to date, and gives the target of any attack that was refused.
    fn leave(self, position: &mut Position, End { round, refusal }: End) -> Option<Who> {
        for (who, seat) in self.fighters.iter().zip(&self.seats) {
            let fighter = &mut position.fighters[*who];
            (fighter.vitals, fighter.last_turn, fighter.is_opening) = (seat.vitals, seat.last_turn, seat.is_opening);
            fighter.last_target = seat.last_target.map(|target| self.fighters[target]);
            fighter.footing = seat.footing();
        }
        position.list_the_standing();
        (position.round, position.is_over) = (round, refusal.is_none());
        let (turn, [attacker, target]) = refusal?;
        position.acting = Some(Acting { who: self.fighters[attacker], turn });
        Some(self.fighters[target])
    }
}

impl<S: System> Clone for Seat<'_, S> {
    fn clone(&self) -> Self {
        Seat { ..*self }
    }
}

impl<S: System> Seat<'_, S> {
    #[inline(always)]
    fn footing(&self) -> Footing {
        if self.vitals.stands() { Footing::Standing } else { Footing::Down }
    }

    /// Takes back all that a fight changes. Where the rules have few numbers, it copies only those.
    #[inline(always)]
    fn go_back_to(&mut self, start: &Self, is_narrow: bool) {
        if is_narrow {
            self.vitals.numbers[..FEW_NUMBERS].copy_from_slice(&start.vitals.numbers[..FEW_NUMBERS]);
            self.vitals.has_spent_throw = start.vitals.has_spent_throw;
        } else {
            self.vitals = start.vitals;
        }
        (self.aim, self.next, self.is_opening) = (start.aim, start.next, start.is_opening);
        (self.last_turn, self.last_target) = (start.last_turn, start.last_target);
    }
}

impl<'a, S: System> SeatedFighter<'_, 'a, S> {
    /// Gives its target if the rules refuse it.
    #[inline(always)]
    fn attack(&mut self) -> Result<Option<SeatIndex>, Stop> {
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

impl<'a, S: System> TargetFinder<'a, S> {
    #[inline(always)]
    fn aim(
        &self,
        seats: &[Seat<'a, S>],
        seat: &Seat<'a, S>,
        roll: impl FnOnce(i32) -> i32,
    ) -> (SeatIndex, &'a Pairing<S>) {
        let hp = |enemy: SeatIndex| seats[enemy].vitals.hp();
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
            // Like fighters are mostly side by side, and have the same aim.
            let mut last = None;
            for &place in &self.standing[side] {
                let seat = &seats[place];
                let likeness = (seat.steady.row, seat.last_target);
                seats[place].aim = match last {
                    _ if seat.is_opening => None,
                    Some((like, aim)) if like == likeness => Some(aim),
                    _ => Some(last.insert((likeness, self.aim(seats, seat, |_| 1))).1),
                };
            }
        }
    }

    /// Says whether that ends the fight.
    #[inline(never)]
    fn remove_the_fallen(&mut self, seats: &mut [Seat<'a, S>], one: SeatIndex, other: SeatIndex) -> bool {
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

impl<S: System> TurnTaker for SeatedFighter<'_, '_, S> {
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
