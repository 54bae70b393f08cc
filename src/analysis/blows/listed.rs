//! Gives each of an attack's blows in turn, one to a path, with those that are alike merged.

use rustc_hash::FxHashMap;

use super::{MOST_STRIKE_PATHS, all_blows};
use crate::dice::{AnyUmpire, Paths, Script, ScriptThenSource, Umpire};
use crate::rulebook::UseResults;
use crate::rules::{
    AttackRules, Blow, Blows, Combatant, Pair, Refusal, Ruleset, Stop, Vitals, declare, run_attack, with_system,
};
use crate::schema::Switches;

/// The most blows that one attack keeps for reuse, which bounds the memory.
const MOST_KEPT: usize = 700_000;
/// No script settles a stage with no name, so asking for this one always finds the enumeration.
const ANY_STAGE: &str = "";

/// An attack in any system.
pub(crate) trait ListsBlows {
    /// As `run_attack`.
    fn run(&mut self, first_target: bool, pair: &mut Pair, paths: &mut Paths) -> Result<Blow<()>, Stop>;
}

/// Declares an attack, with whatever is already settled about it.
pub(crate) fn list_in_any_system(
    ruleset: &Ruleset,
    rules: &Switches,
    parties: [&Combatant; 2],
    given: &Script,
) -> Result<Box<dyn ListsBlows>, Refusal> {
    with_system!(ruleset, system => list(system, rules, parties, given))?
}

fn list<S: AttackRules>(
    system: &S,
    rules: &Switches,
    parties: [&Combatant; 2],
    given: &Script,
) -> Result<Box<dyn ListsBlows>, Refusal> {
    let given = Some(given.clone()).filter(|given| *given != Script::default());
    let lists = BlowLists { by_number: FxHashMap::default(), all: Vec::new(), kept: 0, current: None };
    Ok(Box::new(ListedAttack { system: system.clone(), attack: declare(system, rules, parties)?, given, lists }))
}

struct ListedAttack<S: AttackRules> {
    system: S,
    attack: S::Attack,
    given: Option<Script>,
    lists: BlowLists<S::Carry>,
}

struct BlowLists<Carry> {
    all: Vec<Vec<(Blow<Carry>, f64)>>,
    /// Their places, by the numbers of their openings.
    by_number: FxHashMap<u64, usize>,
    kept: usize,
    /// The list that is being gone through, which most paths ask for again, and where it was found.
    current: Option<(usize, Result<u64, OpeningKey>)>,
}

/// All that the blows of an opening with no number may depend on.
type OpeningKey = ([Vitals; 2], UseResults);

struct BlowLookup<'a, Carry> {
    lists: &'a mut BlowLists<Carry>,
    given: Option<&'a Script>,
}

impl<S: AttackRules> ListsBlows for ListedAttack<S> {
    fn run(&mut self, first_target: bool, pair: &mut Pair, paths: &mut Paths) -> Result<Blow<()>, Stop> {
        let ListedAttack { system, attack, given, lists } = self;
        let lookup = &mut BlowLookup { lists, given: given.as_ref() };
        match lookup.given {
            None => run_attack(system, attack, first_target, pair, lookup, paths),
            Some(given) => run_attack(
                system,
                attack,
                first_target,
                pair,
                lookup,
                &mut AnyUmpire(&mut ScriptThenSource::new(given, paths)),
            ),
        }
    }
}

impl<S: AttackRules, U: Umpire> Blows<S, U> for BlowLookup<'_, S::Carry> {
    #[inline(always)]
    fn next(
        &mut self,
        system: &S,
        attack: &S::Attack,
        opening: S::Opening,
        pair: &mut Pair,
        umpire: &mut U,
    ) -> Result<Blow<&S::Carry>, Stop> {
        let paths = umpire.paths(ANY_STAGE).ok_or(Stop::OverBudget)?;
        let number = system.number(attack, opening, pair);
        let place = match (&self.lists.current, number) {
            (Some((place, Ok(current))), Some(number)) if *current == number => *place,
            (Some((place, Err((vitals, used)))), None) if *vitals == pair.copied() && *used == pair.occasion.used => {
                *place
            }
            _ => self.find(system, attack, (opening, number), pair, paths)?,
        };
        Ok(paths.pick(&self.lists.all[place]).by_ref())
    }
}

impl<Carry: Clone + Eq + std::hash::Hash> BlowLookup<'_, Carry> {
    #[inline(never)]
    fn find<S: AttackRules<Carry = Carry>>(
        &mut self,
        system: &S,
        attack: &S::Attack,
        (opening, number): (S::Opening, Option<u64>),
        pair: &mut Pair,
        paths: &mut Paths,
    ) -> Result<usize, Stop> {
        let lists = &mut *self.lists;
        let mut place = number.and_then(|number| lists.by_number.get(&number).copied());
        if place.is_none() {
            if lists.kept > MOST_KEPT {
                *lists = BlowLists { by_number: FxHashMap::default(), all: Vec::new(), kept: 0, current: None };
            }
            let walk = |paths: &mut Paths| match self.given {
                None => all_blows(system, attack, opening, pair, paths),
                // Blows that the GM's figure makes alike are merged too.
                Some(given) => paths.distribution(|paths| {
                    let mut given = ScriptThenSource::new(given, paths);
                    let blow = system.strike(attack, opening, pair, &mut AnyUmpire(&mut given))?;
                    Ok(Blow { damage: given.damage(blow.damage), ..blow })
                }),
            };
            let blows = paths.aside(|paths| paths.capped(MOST_STRIKE_PATHS, walk))?;
            lists.kept += blows.len() + 2;
            place = Some(lists.all.len());
            lists.all.push(blows.into_outcomes());
            lists.by_number.extend(number.zip(place));
        }
        let place = place.unwrap_or_default();
        lists.current = Some((place, number.ok_or_else(|| (pair.copied(), pair.occasion.used.clone()))));
        Ok(place)
    }
}
