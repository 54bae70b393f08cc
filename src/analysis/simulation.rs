use std::ops::Range;
use std::rc::Rc;

use super::battle::{Opening, Warrior};
use super::exchange::Entrant;
use super::striker::Striker;
use super::{Battle, MOST_POOLED_DICE, MOST_ROUNDS, Tally};
use crate::dice::{Paths, Random};
use crate::fight::{Side, Targeting, Toss, turn_order};
use crate::rules::sheet::NAME;
use crate::rules::{Refusal, System, Vitals};

/// A table costs about as much to build as this many fights save, and the count of them bounds the memory.
const RUNS_PER_TABLE: usize = 2_000;
const MOST_TABULATED_PAIRS: usize = 64;
const STALEMATE_PATH_BUDGET: u64 = 2_000_000;

/// A battle made ready to be fought many times.
pub(super) struct Arena<S: System> {
    seats: Vec<Seat<S>>,
    /// A row for each kind of attacker's first attack, and one for its later ones if they differ. A row has a striker
    /// for each kind of enemy. Six ogres are one kind, and share their tables.
    strikers: Vec<Striker<S>>,
    /// The order of turns for each way that the opening's two tosses can fall.
    orders: [Vec<usize>; 4],
    resumed_at: Option<usize>,
    targeting: Targeting,
    stalemate: bool,
}

struct Seat<S: System> {
    fighter: Rc<S::Fighter>,
    side: Side,
    /// Its place in its enemies' rows of strikers.
    column: usize,
    /// Where the rows of its next attack and of those after it start.
    row: usize,
    later_row: usize,
    vitals: Vitals<S::Condition>,
}

/// What one fight keeps track of, kept from one to the next to save allocating it.
struct Melee {
    /// The seats that still stand, in the order of turns, and the same by side.
    order: Vec<Turn>,
    sides: [Vec<usize>; 2],
    /// Attacks so far, by the set of special rules that came up in them.
    specials: [u64; 256],
}

/// A seat, and its target. Looking a steady target up only when someone falls saves much of a turn's time.
#[derive(Clone, Copy)]
struct Turn {
    actor: usize,
    target: usize,
}

/// Each different warrior once, name and state aside, and which of those each warrior is.
fn kinds<S: System>(warriors: &[Warrior]) -> (Vec<&Warrior>, Vec<usize>) {
    let (mut plains, mut kinds) = (Vec::new(), Vec::new());
    let kind_of = |warrior| {
        let mut plain = Warrior::clone(warrior);
        S::about().state.iter().chain([&NAME]).for_each(|field| plain.combatant.sheet.set(field.key, ()));
        plains.iter().position(|other| *other == plain).unwrap_or_else(|| {
            plains.push(plain);
            kinds.push(warrior);
            kinds.len() - 1
        })
    };
    let indices = warriors.iter().map(kind_of).collect();
    (kinds, indices)
}

impl<S: System> Arena<S> {
    /// Whether tables are used depends only on the battle and on `planned_runs`, never on which runs this arena gets,
    /// so a seed gives one result however the runs are shared out.
    pub(super) fn new(battle: &Battle, planned_runs: u32) -> Result<Self, Refusal> {
        let (kinds, kind_of) = kinds::<S>(&battle.warriors);
        let entrants: Vec<_> = kinds.iter().map(|warrior| Entrant::<S>::new(&warrior.combatant)).collect();
        let on = |side| {
            kinds.iter().zip(&entrants).filter(move |(warrior, _)| warrior.side == side).map(|(_, entrant)| entrant)
        };
        let pairs = 2 * on(Side::Heroes).count() * on(Side::Foes).count();
        let tabulate = pairs <= MOST_TABULATED_PAIRS && pairs * RUNS_PER_TABLE <= planned_runs as usize;
        let (mut strikers, mut rows) = (Vec::new(), Vec::new());
        for (warrior, attacker) in kinds.iter().zip(&entrants) {
            let (first, mut last) = (strikers.len(), 0);
            for action in attacker.actions() {
                last = strikers.len();
                for defender in on(warrior.side.other()) {
                    strikers.push(Striker::new(attacker.attack_on(defender, action, &battle.rules)?, tabulate));
                }
            }
            rows.push((first, last));
        }
        let seat = |(warrior, kind): (&Warrior, usize)| Seat {
            fighter: entrants[kind].fighter.clone(),
            side: warrior.side,
            column: kinds[..kind].iter().filter(|other| other.side == warrior.side).count(),
            row: rows[kind].0,
            later_row: rows[kind].1,
            vitals: S::vitals(&warrior.combatant.sheet),
        };
        let mut paths = Paths::with_budget(STALEMATE_PATH_BUDGET);
        Ok(Arena {
            seats: battle.warriors.iter().zip(kind_of).map(seat).collect(),
            stalemate: !strikers.is_empty() && !strikers.iter().any(|striker| striker.might_hurt(&mut paths)),
            strikers,
            orders: orders(battle),
            resumed_at: if let Opening::Resumed(place) = battle.opening { Some(place) } else { None },
            targeting: battle.targeting,
        })
    }

    /// Fights the given runs. It stops short if their pools of dice are huge: the tally says how many it fought.
    pub(super) fn run(&mut self, seed: u32, runs: Range<u32>) -> Tally {
        let starts: Vec<_> = self.seats.iter().map(|seat| (seat.vitals, seat.row)).collect();
        let mut tally = Tally::new(starts.len(), self.stalemate);
        let (mut melee, mut pooled) = (Melee { order: Vec::new(), sides: Default::default(), specials: [0; 256] }, 0);
        let fight = if self.targeting.is_steady() { Self::fight::<true> } else { Self::fight::<false> };
        for run in runs {
            let mut random = Random::for_run(seed, run);
            if let Some((winner, rounds)) = fight(self, &mut melee, &mut random) {
                tally.count_win(winner, rounds);
            }
            tally.runs += 1;
            for (index, (seat, start)) in self.seats.iter_mut().zip(&starts).enumerate() {
                tally.falls[index] += u32::from(seat.vitals.hp == 0);
                tally.hp_left[index] += seat.vitals.hp as u64;
                (seat.vitals, seat.row) = *start;
            }
            pooled += random.pooled();
            if pooled > MOST_POOLED_DICE {
                break;
            }
        }
        let with = |special: u8| {
            (0..=u8::MAX).filter(|bits| bits & special != 0).map(|bits| melee.specials[usize::from(bits)]).sum()
        };
        tally.attacks = melee.specials.iter().sum();
        tally.specials = S::about().specials.iter().map(|(special, _)| with(special.0)).collect();
        tally
    }

    /// The winner, and the round of the win. `STEADY` is whether the targeting is, so that the loop need not ask.
    fn fight<const STEADY: bool>(&mut self, melee: &mut Melee, random: &mut Random) -> Option<(Side, usize)> {
        melee.order.clear();
        melee.sides.iter_mut().for_each(Vec::clear);
        for &seat in self.orders[random.below(4) as usize].iter().filter(|&&seat| self.seats[seat].vitals.hp > 0) {
            melee.order.push(Turn { actor: seat, target: seat });
            melee.sides[self.seats[seat].side as usize].push(seat);
        }
        if self.stalemate || melee.sides.iter().any(Vec::is_empty) {
            return melee.winner().map(|side| (side, 1));
        }
        Side::BOTH.into_iter().for_each(|side| self.aim_steadily_at(side, melee, random));
        let (mut place, mut round) = (self.resumed_at.unwrap_or(0), 1);
        if self.resumed_at.is_some() {
            self.take_turn::<true, STEADY>(&mut place, melee, random);
            if let Some(side) = melee.winner() {
                return Some((side, round));
            }
        }
        loop {
            if place >= melee.order.len() {
                (place, round) = (0, round + 1);
                if round > MOST_ROUNDS {
                    return None;
                }
            }
            if self.take_turn::<false, STEADY>(&mut place, melee, random)
                && let Some(side) = melee.winner()
            {
                return Some((side, round));
            }
        }
    }

    /// Plays the turn at `place`, moves `place` on, and says whether anyone fell. A turn that has `BEGUN` has already
    /// had its recovery.
    #[inline(always)]
    fn take_turn<const BEGUN: bool, const STEADY: bool>(
        &mut self,
        place: &mut usize,
        melee: &mut Melee,
        random: &mut Random,
    ) -> bool {
        let Some(&Turn { actor, mut target }) = melee.order.get(*place) else { return false };
        *place += 1;
        if !STEADY {
            target = self.pick_among(self.seats[actor].side.other(), melee, random).unwrap_or(target);
        }
        let seats = self.seats.as_mut_slice();
        let Ok([attacker, defender]) = seats.get_disjoint_mut([actor, target]) else { return false };
        let (striker, mut condition) = (&mut self.strikers[attacker.row + defender.column], attacker.vitals.condition);
        let acts = if BEGUN { striker.is_ready(condition) } else { S::begin_turn(&attacker.fighter, &mut condition) };
        if acts {
            melee.specials[usize::from(striker.attack(&mut condition, &mut defender.vitals, random).0)] += 1;
            attacker.row = attacker.later_row;
        }
        attacker.vitals.condition = condition;
        if defender.vitals.hp > 0 {
            return false;
        }
        *place = self.remove_fallen(target, *place, melee, random);
        true
    }

    /// Returns where the turn that was at `place` now is.
    #[inline(never)]
    fn remove_fallen(&self, fallen: usize, place: usize, melee: &mut Melee, random: &mut Random) -> usize {
        let side = self.seats[fallen].side;
        let earlier = melee.order[..place].iter().filter(|turn| turn.actor == fallen).count();
        melee.sides[side as usize].retain(|&seat| seat != fallen);
        melee.order.retain(|turn| turn.actor != fallen);
        self.aim_steadily_at(side, melee, random);
        place - earlier
    }

    #[inline]
    fn pick_among(&self, side: Side, melee: &Melee, random: &mut Random) -> Option<usize> {
        self.targeting.pick(&melee.sides[side as usize], |seat| self.seats[seat].vitals.hp, random)
    }

    fn aim_steadily_at(&self, side: Side, melee: &mut Melee, random: &mut Random) {
        if self.targeting.is_steady()
            && let Some(target) = self.pick_among(side, melee, random)
        {
            for turn in &mut melee.order {
                turn.target = if self.seats[turn.actor].side == side { turn.target } else { target };
            }
        }
    }
}

impl Melee {
    fn winner(&self) -> Option<Side> {
        let stands = |side: Side| !self.sides[side as usize].is_empty();
        Side::BOTH.into_iter().find(|&side| stands(side) && !stands(side.other()))
    }
}

fn orders(battle: &Battle) -> [Vec<usize>; 4] {
    let Opening::Fresh(start) = battle.opening else {
        return std::array::from_fn(|_| (0..battle.warriors.len()).collect());
    };
    let rank = |warrior: &Warrior| (warrior.side, battle.system.strikes_first(&battle.rules, &warrior.combatant));
    let ranks: Vec<_> = battle.warriors.iter().map(rank).collect();
    std::array::from_fn(|coins| {
        turn_order(start, &ranks, &mut |toss| Side::BOTH[if toss == Toss::WhoStarts { coins % 2 } else { coins / 2 }])
    })
}
