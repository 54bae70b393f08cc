use serde::{Deserialize, Serialize};

use crate::analysis::ERRORS_IN_A_MARGIN;
use crate::combat::{Combat, Outcome, Participant, Position, Who};
use crate::rules::{About, Footing};

/// What happened over many fights. It holds only whole numbers, so tallies add up the same in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub runs: u32,
    /// Neither side can ever do damage.
    pub stalemate: bool,
    /// The heroes' and the foes'.
    pub wins: [u32; 2],
    /// The fights in which both sides fell at once. Nobody won them, so they are among the `unfinished`.
    pub draws: u32,
    /// How many fights were won in round 1, 2, 3…
    pub lengths: Vec<u32>,
    /// The rounds that began, summed over all fights.
    pub rounds: u64,
    /// For each fighter: the fights in which they fell, and their HP at the end, summed over all fights.
    pub falls: Vec<u32>,
    pub hp_left: Vec<u64>,
    /// Those of their falls in which they died.
    pub deaths: Vec<u32>,
    /// For each fighter, each of their moves and items by name, with how often it was made.
    pub moves: Vec<Vec<(String, u64)>>,
    /// Turns in which one who stood made no attack.
    pub idle_turns: u64,
    pub attacks: u64,
    /// How many attacks brought up each of `About::specials`.
    pub specials: Vec<u64>,
}

impl Tally {
    pub(super) fn new(fighters: usize, stalemate: bool) -> Self {
        Tally {
            stalemate,
            falls: vec![0; fighters],
            deaths: vec![0; fighters],
            hp_left: vec![0; fighters],
            ..Tally::default()
        }
    }

    /// Counts a fight that has ended so. Each fighter who stood at its start comes with their place in the tally.
    #[inline]
    pub(super) fn count(&mut self, position: &Position, fighters: impl Iterator<Item = (usize, Who)>) {
        let fates = fighters.map(|(id, who)| (id, position.fighters[who].footing, position.fighters[who].vitals.hp()));
        self.count_fates(position.outcome(), position.round, fates);
    }

    /// As `count`, with each one's footing and HP.
    #[inline(always)]
    pub(super) fn count_fates(
        &mut self,
        outcome: Option<Outcome>,
        round: u32,
        fates: impl Iterator<Item = (usize, Footing, i32)>,
    ) {
        let round = round.max(1) as usize;
        self.runs += 1;
        self.rounds += round as u64;
        for (id, footing, hp) in fates {
            self.falls[id] += u32::from(footing != Footing::Standing);
            self.deaths[id] += u32::from(footing == Footing::Dead);
            self.hp_left[id] += hp as u64;
        }
        match outcome {
            Some(Outcome::Won(winner)) => {
                self.wins[winner as usize] += 1;
                if self.lengths.len() < round {
                    self.lengths.resize(round, 0);
                }
                self.lengths[round - 1] += 1;
            }
            Some(Outcome::NobodyStands) => self.draws += 1,
            None => {}
        }
    }

    pub(super) fn count_moves(&mut self, combat: &Combat) {
        let moves_of = |fighter: &Participant| {
            let character = combat.roster.character(fighter.kind);
            let count =
                |place| (character.id_and_name(place).1.to_owned(), combat.times_made[fighter.first_use + place]);
            (0..character.moves.len()).filter(|place| character.has_move(*place)).map(count).collect()
        };
        self.moves = combat.position.fighters.iter().map(moves_of).collect();
    }

    /// `counts` are of attacks, by the bits of the specials that came up in them.
    pub(super) fn count_specials(&mut self, about: &About, counts: &[u64]) {
        let with = |special: u16| {
            (0..=u16::MAX).zip(counts).filter(|(bits, _)| bits & special != 0).map(|(_, count)| count).sum()
        };
        self.attacks = counts.iter().sum();
        self.specials = about.specials.iter().map(|(special, _)| with(special.bits())).collect();
    }

    pub(crate) fn merge(&mut self, other: &Tally) {
        fn add<T: Copy + Default + std::ops::AddAssign>(totals: &mut Vec<T>, more: &[T]) {
            totals.resize(totals.len().max(more.len()), T::default());
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += *more);
        }
        self.runs += other.runs;
        self.rounds += other.rounds;
        self.stalemate |= other.stalemate;
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        self.draws += other.draws;
        self.idle_turns += other.idle_turns;
        self.attacks += other.attacks;
        add(&mut self.lengths, &other.lengths);
        add(&mut self.falls, &other.falls);
        add(&mut self.deaths, &other.deaths);
        for (total, more) in self.moves.iter_mut().flatten().zip(other.moves.iter().flatten()) {
            total.1 += more.1;
        }
        if self.moves.is_empty() {
            self.moves.clone_from(&other.moves);
        }
        add(&mut self.hp_left, &other.hp_left);
        add(&mut self.specials, &other.specials);
    }

    pub(crate) fn unfinished(&self) -> u32 {
        self.runs - self.wins[0] - self.wins[1]
    }

    pub(crate) fn per_run(&self, count: impl Into<u64>) -> f64 {
        count.into() as f64 / f64::from(self.runs.max(1))
    }

    /// The chance of ending in round 1, 2, 3…
    pub(crate) fn length_chances(&self) -> Vec<f64> {
        self.lengths.iter().map(|&count| self.per_run(count)).collect()
    }

    pub(crate) fn win_rate(&self) -> f64 {
        self.per_run(self.wins[0])
    }

    /// Wilson's 95% interval for the heroes' chance of winning, which stays sound near 0 and 1.
    pub(crate) fn interval(&self) -> (f64, f64) {
        let rate = self.win_rate();
        let runs = f64::from(self.runs.max(1));
        let z = ERRORS_IN_A_MARGIN;
        let centre = rate + z * z / (2.0 * runs);
        let spread = z * (rate * (1.0 - rate) / runs + z * z / (4.0 * runs * runs)).sqrt();
        let scale = 1.0 + z * z / runs;
        (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
    }

    /// The mean length in rounds of the fights that ended.
    pub(crate) fn mean_rounds(&self) -> Option<f64> {
        mean_rounds(&self.length_chances())
    }
}

/// `lengths` are the chances of ending in round 1, 2, 3…
pub(crate) fn mean_rounds(lengths: &[f64]) -> Option<f64> {
    let ended: f64 = lengths.iter().sum();
    let rounds: f64 = lengths.iter().zip(1u32..).map(|(chance, round)| chance * f64::from(round)).sum();
    (ended > 0.0).then(|| rounds / ended)
}
