//! All that a fighter could sensibly do now: each move and item that is open to them, on those whom it is meant for.

use serde::{Deserialize, Serialize};

use super::Ranking;
use super::options::moves_on_offer;
use crate::analysis::{Battle, MOST_LABOUR};
use crate::combat::{ChosenMove, Combat, Hindrance, Manner, Move, MoveRule, Who};
use crate::dice::Random;
use crate::fight::{Aim, FighterId, Pending, PendingKind};
use crate::rulebook::HP;
use crate::rules::moves::{PICK_KEY, Targets};
use crate::rules::{Declared, Refusal, Stop};
use crate::schema::{Action, sort_by};

const MOST_MOVES: usize = 64;
/// For one move.
const MOST_ACTIONS: usize = 12;
const MOST_TARGETS: usize = 24;
/// A move for allies that does nothing in this many tries has nothing to do, as a heal has for someone unhurt.
const TRIALS: usize = 200;

/// Its answer is `OpenMoves`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TurnQuestion {
    pub battle: Battle,
    /// It says who acts, and has their one-offs and all that the GM has granted.
    pub drafted: Pending,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OpenMoves {
    pub moves: Vec<Pending>,
    /// If not, the less promising actions and targets were left out.
    pub is_whole: bool,
}

struct MoveLister<'a> {
    battle: &'a Battle,
    combat: Combat,
    user: Who,
    /// Whom the draft aims at.
    likeliest: Option<Who>,
    dice: Random,
    is_whole: bool,
}

impl TurnQuestion {
    pub(in crate::analysis) fn answer(&self) -> Result<OpenMoves, Refusal> {
        let TurnQuestion { battle, drafted } = self;
        let Some(FighterId(user)) = drafted.attacker() else { return Ok(OpenMoves::default()) };
        let likeliest = drafted.aims.first().map(|aim| aim.target.0);
        let mut lister =
            MoveLister { battle, combat: battle.combat(), user, likeliest, dice: Random::seeded(0), is_whole: true };
        // Each has a number that is 1 for a move's best action on its likeliest target, and higher for the rest.
        let mut found: Vec<(usize, Pending)> = Vec::new();
        for (place, ways) in lister.ways_to_make_each(drafted)? {
            for (nth_way, way) in ways.into_iter().enumerate() {
                for (nth_aim, targets) in lister.aims(place, &way)?.into_iter().enumerate() {
                    let aims = targets.into_iter().map(aim_at).collect();
                    found.push(((nth_way + 1) * (nth_aim + 1), Pending { aims, ..way.clone() }));
                }
            }
        }
        let is_whole = lister.is_whole && found.len() <= MOST_MOVES;
        if found.len() > MOST_MOVES {
            sort_by(&mut found, |one, other| one.0.cmp(&other.0));
        }
        Ok(OpenMoves { moves: found.into_iter().take(MOST_MOVES).map(|(_, pending)| pending).collect(), is_whole })
    }
}

fn aim_at(target: Who) -> Aim {
    Aim { target: FighterId(target), ..Aim::default() }
}

impl MoveLister<'_> {
    /// The place of each move and then each item, with the ways to make it. They have no targets yet.
    fn ways_to_make_each(&mut self, drafted: &Pending) -> Result<Vec<(usize, Vec<Pending>)>, Refusal> {
        let Battle { system, scene, .. } = self.battle;
        let drafted = Pending { does: PendingKind::Move, aims: Vec::new(), ..drafted.clone() };
        let enemy = self.combat.meant_for(self.user, Targets::Enemy).first().copied();
        let matchup = enemy.and_then(|enemy| scene.matchup(system, &drafted, &aim_at(enemy)).ok());
        // A move that this enemy is proof against may still be made on another.
        let ranking = match matchup.as_ref().map(Ranking::of) {
            Some(Ok(ranking)) => ranking,
            Some(Err(stop @ Refusal::Stopped(_))) => return Err(stop),
            _ => Ranking { is_whole: true, ..Ranking::default() },
        };
        self.is_whole &= ranking.is_whole;
        let character = self.combat.roster.character(self.combat.position.fighters[self.user].kind);
        let mut all = Vec::new();
        for made in moves_on_offer(system.about(), &scene.fighters[self.user].combatant.sheet) {
            let as_drafted = drafted.action.clone().with(PICK_KEY, made.pick);
            let mut actions: Vec<Action> = ranking.shortlist(made.pick);
            actions.retain(|action| !system.about().is_the_same_attack(action, &as_drafted));
            actions.insert(0, as_drafted);
            self.is_whole &= actions.len() <= MOST_ACTIONS;
            let ways = actions.into_iter().take(MOST_ACTIONS).map(|action| Pending { action, ..drafted.clone() });
            all.extend(character.place_of_pick(made.pick).map(|place| (place, ways.collect())));
        }
        for (place, item) in character.items.iter().enumerate() {
            all.push((place, vec![Pending { does: PendingKind::Item(item.id.clone()), ..drafted.clone() }]));
        }
        Ok(all)
    }

    /// Each set of targets that the move at a place could have, the likeliest first. One that takes several goes on
    /// down the order of turns from its aim, as in automatic play.
    fn aims(&mut self, place: usize, way: &Pending) -> Result<Vec<Vec<Who>>, Stop> {
        let made = *self.combat.move_at(self.user, place);
        let hindrance = self.combat.hindrance(ChosenMove { user: self.user, place, manner: Manner::Plain }, None)?;
        // The rules are asked below about a move's own action, which may be allowed where a plain one is not.
        if hindrance
            .is_some_and(|hindrance| way.does != PendingKind::Move || !matches!(hindrance, Hindrance::Refused(_)))
        {
            return Ok(Vec::new());
        }
        let meant = self.combat.meant_for(self.user, made.targets);
        let mut by_promise = meant.clone();
        sort_by(&mut by_promise, |one, other| self.promise(*other).total_cmp(&self.promise(*one)));
        let mut targets = Vec::new();
        for target in by_promise {
            if made.up_to == 1 && targets.len() == MOST_TARGETS {
                self.is_whole = false;
                break;
            }
            if self.is_worth_making(&made, way, target)? {
                targets.push(target);
            }
        }
        let in_order: Vec<Who> = meant.into_iter().filter(|who| targets.contains(who)).collect();
        if in_order.len() <= made.up_to {
            return Ok(Vec::from_iter((!in_order.is_empty()).then_some(in_order)));
        }
        let from = |aim: Who| in_order.iter().copied().cycle().skip_while(|who| *who != aim).take(made.up_to).collect();
        Ok(targets.into_iter().map(from).collect())
    }

    /// The draft's own target comes first, and then the most wounded.
    fn promise(&self, target: Who) -> f64 {
        let fighter = &self.combat.position.fighters[target];
        let max_hp = self.combat.roster.character(fighter.kind).maxima[HP];
        f64::from(self.likeliest == Some(target)) - f64::from(fighter.vitals.hp()) / f64::from(max_hp.max(1))
    }

    /// Whether the rules allow it on this target, and it could do something there.
    fn is_worth_making(&mut self, made: &Move, way: &Pending, target: Who) -> Result<bool, Stop> {
        if let MoveRule::Effect(effect, _) = made.rule {
            return Ok(self.combat.would_affect(effect, target));
        }
        let Ok(matchup) = self.battle.scene.matchup(&self.battle.system, way, &aim_at(target)) else {
            return Ok(false);
        };
        match Declared::new(&matchup, false).and_then(|declared| declared.check().map(|()| declared)) {
            Ok(declared) => Ok(made.targets.is_hostile() || self.does_anything(&declared)?),
            Err(refusal) => refusal.unless_stopped().map(|()| false),
        }
    }

    /// Whether it can do more than spend its user's pools. Where trying is too slow, it is taken to.
    fn does_anything(&mut self, declared: &Declared) -> Result<bool, Stop> {
        let about = self.battle.system.about();
        let pools: Vec<usize> = about.places_of_pools().collect();
        for _ in 0..TRIALS {
            let mut ending = declared.run(&mut self.dice)?;
            for &pool in &pools {
                let left = &mut ending.vitals[0].numbers[pool];
                *left = declared.vitals[0].numbers[pool].max(*left);
            }
            if ending.vitals != declared.vitals
                || !ending.happenings.is_empty()
                || self.dice.labour_done() > MOST_LABOUR
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
