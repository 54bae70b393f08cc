//! Proving from the rules that nobody can ever be hurt.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::plain;
use crate::analysis::exact::Exact;
use crate::combat::{Combat, Manner, Participant, Referee};
use crate::dice::{OverBudget, Paths};
use crate::rulebook::{Occasion, Solo};
use crate::rules::{Pair, Stop, Vitals};

/// Past this many paths it is not proven, and the fights are played out.
const PATH_BUDGET: u64 = 6_000_000;

/// Fighters of one side and kind, and all the vitals that any of them can reach.
struct Group {
    first: Participant,
    /// Between their turns, which is when they are attacked.
    waiting: ReachedVitals,
    /// How many of those the fighters start with.
    at_start: usize,
    /// About to attack. These are kept apart, or a fighter could tire by attacking with no turn's recovery between.
    acting: ReachedVitals,
}

#[derive(Default)]
struct ReachedVitals {
    all: IndexSet<Vitals, FxBuildHasher>,
    /// How many are being tried in this pass, and how many of those were tried in earlier ones.
    known: usize,
    tried: usize,
}

impl ReachedVitals {
    /// Says whether the new pass has any to try.
    fn begin_pass(&mut self) -> bool {
        (self.tried, self.known) = (self.known, self.all.len());
        self.tried < self.known
    }
}

/// Tries every turn's start and every attack, from all the vitals that they lead to, until one changes HP.
pub(super) fn is_stalemate(combat: &Combat) -> bool {
    let Combat { roster, position, .. } = combat;
    if !roster.is_plain() || roster.names_state() {
        return false;
    }
    let mut groups: Vec<Group> = Vec::new();
    for (who, fighter) in position.fighters.iter().enumerate().filter(|(_, fighter)| fighter.stands()) {
        if position.conditions[who].iter().any(|held| roster.changes_the_odds(*held)) {
            return false;
        }
        let group =
            groups.iter().position(|group| (group.first.kind, group.first.side) == (fighter.kind, fighter.side));
        let group = match group {
            Some(place) => &mut groups[place],
            None => groups.push_mut(Group {
                first: *fighter,
                waiting: ReachedVitals::default(),
                at_start: 0,
                acting: ReachedVitals::default(),
            }),
        };
        group.first.is_opening |= fighter.is_opening;
        group.waiting.all.insert(fighter.vitals);
        group.at_start = group.waiting.all.len();
        if fighter.delayed.is_some() || position.acting.is_some_and(|acting| acting.who == who) {
            group.acting.all.insert(fighter.vitals);
        }
    }
    let mut search =
        StalemateSearch { combat, groups, exact: Exact::default(), paths: Paths::with_budget(PATH_BUDGET) };
    position.outcome().is_none() && search.run().is_ok()
}

struct StalemateSearch<'a> {
    combat: &'a Combat,
    groups: Vec<Group>,
    exact: Exact,
    paths: Paths,
}

/// Someone's HP can change, or it cannot be shown that nobody's can.
struct Unproven;

impl From<Stop> for Unproven {
    fn from(_: Stop) -> Self {
        Unproven
    }
}

impl From<OverBudget> for Unproven {
    fn from(_: OverBudget) -> Self {
        Unproven
    }
}

fn same_hp(before: &Vitals, after: &Vitals) -> Result<(), Unproven> {
    if after.hp() == before.hp() { Ok(()) } else { Err(Unproven) }
}

impl StalemateSearch<'_> {
    fn run(&mut self) -> Result<(), Unproven> {
        while self.begin_pass() {
            for attackers in 0..self.groups.len() {
                self.start_and_end_turns(attackers)?;
                for defenders in 0..self.groups.len() {
                    self.attack([attackers, defenders])?;
                }
            }
        }
        Ok(())
    }

    fn begin_pass(&mut self) -> bool {
        let mut any_are_new = false;
        for group in &mut self.groups {
            any_are_new |= group.waiting.begin_pass() | group.acting.begin_pass();
        }
        any_are_new
    }

    fn start_and_end_turns(&mut self, group: usize) -> Result<(), Unproven> {
        let Group { first, waiting, acting, .. } = &mut self.groups[group];
        let roster = &self.combat.roster;
        for place in waiting.tried..waiting.known {
            let before = waiting.all[place];
            let start = |paths: &mut Paths| {
                let mut fighter = *first;
                fighter.vitals = before;
                self.exact.on(paths).start_turn(roster, 0, &mut fighter)?;
                if let Some(sections) = roster.sections(fighter.kind) {
                    sections.run(Solo::Turn, &mut fighter.vitals, &mut Occasion::default(), paths)?;
                }
                same_hp(&before, &fighter.vitals).map(|()| fighter.vitals)
            };
            self.paths.each(start, |vitals, _| acting.all.extend([vitals]))?;
        }
        for place in acting.tried..acting.known {
            let mut idled = acting.all[place];
            roster.system.idle(&mut idled);
            waiting.all.insert(idled);
        }
        Ok(())
    }

    /// Tries each attack of one group on another, between those of their known vitals that have not met.
    fn attack(&mut self, groups: [usize; 2]) -> Result<(), Unproven> {
        let Ok([ours, theirs]) = self.groups.get_disjoint_mut(groups) else { return Ok(()) };
        if ours.first.side == theirs.first.side {
            return Ok(());
        }
        let roster = &self.combat.roster;
        // Where a defender's state makes no difference, the ones that they start with stand for all.
        let defenders = if roster.system.about().defence_uses_state { theirs.waiting.known } else { theirs.at_start };
        let attacks_again = roster.character(ours.first.kind).attacks_per_turn > 1;
        for is_opening in [false].into_iter().chain(ours.first.is_opening.then_some(true)) {
            let meeting = plain::meeting(roster, ours.first.kind, Manner::of(is_opening), theirs.first.kind);
            let declared = roster
                .declare(meeting)
                .map_or_else(|refusal| refusal.unless_stopped().map(|()| None), |attack| Ok(Some(attack)))?;
            let occasion = &mut Occasion::default();
            for their_place in 0..defenders {
                let first = if their_place < theirs.waiting.tried { ours.acting.tried } else { 0 };
                for our_place in first..ours.acting.known {
                    let before = [ours.acting.all[our_place], theirs.waiting.all[their_place]];
                    if !declared
                        .as_ref()
                        .map_or(Ok(false), |attack| attack.allows(&mut Pair::of(&mut { before }, occasion)))?
                    {
                        if roster.character(ours.first.kind).has_alternatives() {
                            return Err(Unproven);
                        }
                        continue;
                    }
                    let strike = |paths: &mut Paths| {
                        let mut after = before;
                        self.exact.on(paths).attack(roster, &meeting, &mut Pair::of(&mut after, occasion))?;
                        same_hp(&before[0], &after[0])?;
                        same_hp(&before[1], &after[1]).map(|()| after)
                    };
                    self.paths.each(strike, |[attacker, defender], _| {
                        ours.waiting.all.insert(attacker);
                        ours.acting.all.extend(attacks_again.then_some(attacker));
                        theirs.waiting.all.insert(defender);
                    })?;
                }
            }
        }
        Ok(())
    }
}
