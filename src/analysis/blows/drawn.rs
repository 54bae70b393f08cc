//! Draws a blow from a table where building that saves more than it costs, and otherwise rolls it.
//!
//! A few trial fights show how often each opening comes up. They have a seed of their own and nothing else decides, so a
//! seed gives one result however its runs are shared out.

use std::cell::Cell;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::table::BlowTable;
use super::{MOST_STRIKE_PATHS, all_blows};
use crate::dice::{AnyUmpire, Paths, Random};
use crate::rulebook::Occasion;
use crate::rules::{AttackRules, Blow, Blows, Pair, RolledBlows, Stop, Vitals};
use crate::schema::sort_by;

/// Rough times in nanoseconds: what a draw saves on any roll, and on each die or operation of a rulebook's.
const SAVED_ON_A_ROLL: u64 = 25;
const SAVED_ON_LABOUR: u64 = 3;
/// Below this, setting a table up costs more than its paths.
const LEAST_PATHS: u64 = 500;
/// It bounds the memory.
const MOST_TABLES: usize = 512;
/// An opening with a number below this is found without hashing.
const NEAR: u64 = 64;
const TRIAL_ROLLS: u64 = 4;

/// One attack's, by the numbers of their openings.
pub(crate) struct Tables<Carry> {
    /// That of the commonest opening. A simulation spends much of its time waiting for memory, so it lies with its attack.
    commonest: Option<(u64, BlowTable<Carry>)>,
    others: Option<Box<OtherTables<Carry>>>,
}

struct OtherTables<Carry> {
    all: Vec<BlowTable<Carry>>,
    /// Their places. One that is past the end is no table.
    near: [u16; NEAR as usize],
    far: FxHashMap<u64, u16>,
    /// The number that was last asked for, and its place. The processor can guess that the next is the same, and draw
    /// a blow before it knows how the last one landed.
    last: Cell<(u64, u16)>,
}

impl<Carry> Default for Tables<Carry> {
    fn default() -> Self {
        Tables { commonest: None, others: None }
    }
}

impl<Carry> Tables<Carry> {
    #[inline(always)]
    fn get(&self, number: u64) -> Option<&BlowTable<Carry>> {
        match &self.commonest {
            Some((own, table)) if *own == number => Some(table),
            _ => self.others.as_ref()?.get(number),
        }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.commonest.is_none()
    }

    /// The commonest comes first.
    pub(crate) fn insert(&mut self, number: u64, table: BlowTable<Carry>) {
        match self.commonest {
            None => self.commonest = Some((number, table)),
            Some(_) => self.others.get_or_insert_with(OtherTables::none).insert(number, table),
        }
    }
}

impl<Carry> OtherTables<Carry> {
    fn none() -> Box<Self> {
        Box::new(OtherTables {
            all: Vec::new(),
            near: [u16::MAX; NEAR as usize],
            far: FxHashMap::default(),
            last: Cell::new((0, u16::MAX)),
        })
    }

    #[inline(always)]
    fn get(&self, number: u64) -> Option<&BlowTable<Carry>> {
        if self.last.get().0 != number {
            let place = if number < NEAR { self.near[number as usize] } else { *self.far.get(&number)? };
            self.last.set((number, place));
        }
        self.all.get(usize::from(self.last.get().1))
    }

    fn insert(&mut self, number: u64, table: BlowTable<Carry>) {
        let place = self.all.len() as u16;
        if number < NEAR {
            self.near[number as usize] = place;
        } else {
            self.far.insert(number, place);
        }
        self.last.set((number, place));
        self.all.push(table);
    }
}

pub(crate) struct DrawnBlows<'a, S: AttackRules> {
    pub tables: &'a Tables<S::Carry>,
    /// The attack's.
    pub place: &'a [usize; 2],
    pub roller: &'a mut Roller<S>,
}

/// Rolls the blows that have no table.
pub(crate) struct Roller<S: AttackRules> {
    /// In the trial fights.
    pub survey: Option<OpeningSurvey<S>>,
    last: RolledBlows<S>,
}

impl<S: AttackRules> Roller<S> {
    pub(crate) fn new() -> Self {
        Roller { survey: None, last: RolledBlows::default() }
    }

    /// It is kept out of the turn's loop, which its dice would leave with too few registers.
    #[inline(never)]
    fn roll(
        &mut self,
        (system, attack): (&S, &S::Attack),
        place: &[usize; 2],
        opening: S::Opening,
        mut pair: Pair,
        random: &mut Random,
    ) -> Result<Blow<&S::Carry>, Stop> {
        if let Some(survey) = &mut self.survey {
            survey.note(*place, system.number(attack, opening, &pair), opening, &pair);
        }
        self.last.next(system, attack, opening, &mut pair, random)
    }
}

impl<S: AttackRules> Blows<S, Random> for DrawnBlows<'_, S> {
    #[inline(always)]
    fn next(
        &mut self,
        system: &S,
        attack: &S::Attack,
        opening: S::Opening,
        pair: &mut Pair,
        random: &mut Random,
    ) -> Result<Blow<&S::Carry>, Stop> {
        if !self.tables.is_empty()
            && let Some(table) = system.number(attack, opening, pair).and_then(|number| self.tables.get(number))
        {
            return Ok(table.draw(random));
        }
        let pair = Pair { attacker: pair.attacker, defender: pair.defender, occasion: pair.occasion };
        let Blow { damage, hit, specials, carry } =
            self.roller.roll((system, attack), self.place, opening, pair, random)?;
        Ok(Blow { damage, hit, specials, carry })
    }
}

/// The openings that came up in the trial fights, by the place of their attack and their number.
pub(crate) struct OpeningSurvey<S: AttackRules>(IndexMap<([usize; 2], u64), SeenOpening<S::Opening>, FxBuildHasher>);

/// A table, after the place of its attack and the number of its opening.
type NumberedTable<Carry> = ([usize; 2], u64, BlowTable<Carry>);

struct SeenOpening<Opening> {
    opening: Opening,
    vitals: [Vitals; 2],
    occasion: Occasion,
    times: u64,
}

impl<S: AttackRules> OpeningSurvey<S> {
    pub(crate) fn new() -> Self {
        OpeningSurvey(IndexMap::default())
    }

    #[cold]
    #[inline(never)]
    fn note(&mut self, place: [usize; 2], number: Option<u64>, opening: S::Opening, pair: &Pair) {
        if let Some(number) = number {
            self.0
                .entry((place, number))
                .or_insert_with(|| SeenOpening {
                    opening,
                    vitals: pair.copied(),
                    occasion: pair.occasion.clone(),
                    times: 0,
                })
                .times += 1;
        }
    }

    /// The tables that are worth building for so many times as many fights. `attack` finds one by its place.
    pub(crate) fn tables<'a>(
        self,
        system: &S,
        scale: u64,
        attack: impl Fn([usize; 2]) -> Option<&'a S::Attack>,
    ) -> Result<Vec<NumberedTable<S::Carry>>, Stop> {
        let mut sightings: Vec<_> = self.0.into_iter().collect();
        sort_by(&mut sightings, |(_, one), (_, other)| other.times.cmp(&one.times));
        let mut tables = Vec::new();
        let mut too_costly = Vec::new();
        for ((place, number), SeenOpening { opening, mut vitals, mut occasion, times }) in
            sightings.into_iter().take(MOST_TABLES)
        {
            // An opening that was too costly for a commoner attack would most likely waste this one's budget too.
            let Some(attack) = attack(place).filter(|_| times > 1 && !too_costly.contains(&number)) else { continue };
            let random = &mut Random::seeded(0);
            for _ in 0..TRIAL_ROLLS {
                system.strike(attack, opening, &mut Pair::of(&mut vitals, &mut occasion), &mut AnyUmpire(random))?;
            }
            let saved = times * scale * (SAVED_ON_A_ROLL + SAVED_ON_LABOUR * random.labour_done() / TRIAL_ROLLS);
            let budget = (saved / S::COST_OF_A_PATH).min(MOST_STRIKE_PATHS);
            if budget < LEAST_PATHS {
                continue;
            }
            match all_blows(
                system,
                attack,
                opening,
                &mut Pair::of(&mut vitals, &mut occasion),
                &mut Paths::with_budget(budget).counting_specials(),
            ) {
                Err(Stop::OverBudget) => too_costly.push(number),
                blows => match BlowTable::new(&blows?) {
                    Some(table) => tables.push((place, number, table)),
                    None => too_costly.push(number),
                },
            }
        }
        Ok(tables)
    }
}
