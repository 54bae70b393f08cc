//! Proving from the rules that nobody can ever be hurt.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::analysis::exact::Exact;
use crate::combat::{Combat, Effect, Manner, Meeting, Move, MoveRule, Participant, Referee};
use crate::dice::{OverBudget, Paths};
use crate::rulebook::{HP, Occasion, Solo};
use crate::rules::aids::Trigger;
use crate::rules::moves::Takes;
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
    if !roster.system.about().game.is_plain() || roster.names_state() {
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
                    self.try_every_move([attackers, defenders])?;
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

    /// Tries each move that one group might make on another, whatever its standing order and its uses.
    fn try_every_move(&mut self, groups: [usize; 2]) -> Result<(), Unproven> {
        let [ours, theirs] = groups.map(|group| self.groups[group].first);
        if ours.side == theirs.side {
            return Ok(());
        }
        let roster = &self.combat.roster;
        let character = roster.character(ours.kind);
        for manner in [Manner::Usual].into_iter().chain(ours.is_opening.then_some(Manner::Opening)) {
            if let Some(place) = character.steady_move(manner) {
                let is_ever_refused = self.attack(groups, roster.meeting(ours.kind, place, manner, theirs.kind))?;
                if is_ever_refused && character.has_alternatives() {
                    return Err(Unproven);
                }
                continue;
            }
            for (made, manner) in character.automatic_moves(manner) {
                if self.is_a_needless_heal(made) {
                    continue;
                }
                if !matches!(made.rule, MoveRule::Written)
                    || !made.targets.is_hostile()
                    || character.flaw(made.place).is_some()
                {
                    return Err(Unproven);
                }
                let meeting = roster.meeting(ours.kind, made.place, manner, theirs.kind);
                for nth in 0..made.up_to.min(2) {
                    self.attack(groups, Meeting { nth, ..meeting })?;
                }
            }
        }
        Ok(())
    }

    /// Whether a move is an item that changes nothing for as long as nobody is hurt, and nobody is.
    fn is_a_needless_heal(&self, made: &Move) -> bool {
        let Combat { roster, position, .. } = self.combat;
        let MoveRule::Effect(Effect::Shift { place: HP, sign: 1, .. }, trigger) = made.rule else { return false };
        let is_unhurt = |fighter: &Participant| fighter.vitals.hp() == roster.character(fighter.kind).maxima[HP];
        (trigger != Trigger::Formula || made.cost.is_none()) && position.fighters.iter().all(is_unhurt)
    }

    /// Tries an attack between those of two groups' known vitals that have not met, and says whether the rules refused any.
    fn attack(&mut self, groups: [usize; 2], meeting: Meeting) -> Result<bool, Unproven> {
        let [ours, theirs] = self.groups.get_disjoint_mut(groups).map_err(|_| Unproven)?;
        let roster = &self.combat.roster;
        let attack = match roster.declare(meeting) {
            Ok(attack) => attack,
            Err(refusal) => return Ok(refusal.unless_stopped().map(|()| true)?),
        };
        let character = roster.character(meeting.attacker);
        let made = &character.moves[meeting.made];
        let attacks_again = character.attacks_per_turn > 1 || made.takes == Takes::FREE || made.up_to > 1;
        // Where a defender's state makes no difference, the ones that they start with stand for all.
        let defenders = if roster.system.about().defence_uses_state { theirs.waiting.known } else { theirs.at_start };
        let occasion = &mut Occasion::default();
        let mut is_ever_refused = false;
        for their_place in 0..defenders {
            let first = if their_place < theirs.waiting.tried { ours.acting.tried } else { 0 };
            for our_place in first..ours.acting.known {
                let before = [ours.acting.all[our_place], theirs.waiting.all[their_place]];
                // A later target was allowed before the first was struck.
                if meeting.nth == 0 && !attack.allows(&mut Pair::of(&mut { before }, occasion))? {
                    is_ever_refused = true;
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
        Ok(is_ever_refused)
    }
}
