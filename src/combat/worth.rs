//! What a move does between two fresh fighters alone, which is all that automatic play knows of it.

use rustc_hash::FxHashMap;

use super::{Meeting, Roster};
use crate::dice::{Paths, Random, Umpire};
use crate::rulebook::{Occasion, USES_LEFT};
use crate::rules::{Pair, Stop};

/// Exact work for one move on one target, and for all of a fight's. Past either, a move is sampled.
const MOST_PATHS: u64 = 200_000;
const MOST_PATHS_IN_ALL: u64 = 10_000_000;
const SAMPLES: u32 = 1_000;
/// Once sampling has taken this much in all, each further move is tried only once.
const MOST_LABOUR: u64 = 10_000_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    /// Its mean, with a miss as 0.
    pub damage: f64,
    /// Made on its user at 1 HP, it can leave them with more.
    pub can_heal: bool,
}

pub(super) struct WorthCache {
    /// By the `Meeting::place` of the two characters' first kinds.
    known: FxHashMap<[usize; 2], Weight>,
    paths: Paths,
    labour: u64,
}

impl Default for WorthCache {
    fn default() -> Self {
        WorthCache { known: FxHashMap::default(), paths: Paths::with_budget(MOST_PATHS_IN_ALL), labour: 0 }
    }
}

impl WorthCache {
    pub(super) fn weigh(&mut self, roster: &Roster, meeting: Meeting) -> Result<Weight, Stop> {
        let [attacker, defender] = [meeting.attacker, meeting.defender].map(|kind| roster.character(kind).kinds[0]);
        let fresh = Meeting {
            is_on_oneself: meeting.is_on_oneself,
            ..roster.meeting(attacker, meeting.made, meeting.manner, defender)
        };
        if let Some(weight) = self.known.get(&fresh.place()) {
            return Ok(*weight);
        }
        let weight = self.work_out(roster, fresh)?;
        self.known.insert(fresh.place(), weight);
        Ok(weight)
    }

    fn work_out(&mut self, roster: &Roster, meeting: Meeting) -> Result<Weight, Stop> {
        let attack = match roster.declare(meeting) {
            Ok(attack) => attack,
            Err(refusal) => return refusal.unless_stopped().map(|()| Weight::default()),
        };
        let mut fresh = [meeting.attacker, meeting.defender].map(|kind| roster.character(kind).fresh);
        let uses = roster.character(meeting.attacker).moves[meeting.made].uses;
        fresh[0].numbers[USES_LEFT] = uses.map_or(1, |uses| (uses.most - 1).max(0));
        if meeting.is_on_oneself {
            fresh[0].set_hp(1);
        }
        let run = |umpire: &mut dyn Umpire| {
            let mut vitals = fresh;
            let blow = attack.run(true, &mut Pair::of(&mut vitals, &mut Occasion::default()), umpire)?;
            Ok::<_, Stop>(Weight { damage: blow.damage as f64, can_heal: vitals[0].hp() > fresh[0].hp() })
        };

        let mut sum = Weight::default();
        match self
            .paths
            .capped(MOST_PATHS, |paths| paths.each(|paths| run(paths), |weight, chance| sum.add(weight, chance)))
        {
            Err(Stop::OverBudget) => {}
            exact => return exact.map(|()| sum),
        }
        let mut sum = Weight::default();
        let mut random = Random::seeded(0);
        let mut runs = 0;
        while runs == 0 || (runs < SAMPLES && self.labour + random.labour_done() < MOST_LABOUR) {
            sum.add(run(&mut random)?, 1.0);
            runs += 1;
        }
        self.labour += random.labour_done();
        Ok(Weight { damage: sum.damage / f64::from(runs), ..sum })
    }
}

impl Weight {
    fn add(&mut self, other: Weight, share: f64) {
        self.damage += other.damage * share;
        self.can_heal |= other.can_heal;
    }
}
