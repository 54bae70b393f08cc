//! A fight in typed state: whose turn it is, what a move does, and what a condition does. The tracker, the exact odds and
//! the simulation all run this one copy, and differ only in their `Referee`.

mod best_attack;
mod character;
mod choosing;
mod conditions;
mod effects;
mod entrant;
mod fighter_list;
mod held_condition;
mod hindrance;
mod keeping;
mod making;
mod meeting;
mod moves;
mod order;
mod places;
mod plans;
mod position;
mod referee;
mod roster;
mod rounds;
mod sections;
mod side;
mod sorting;
mod targeting;
#[cfg(test)]
mod tests;
mod turn;
mod worth;

pub(crate) use entrant::Entrant;
pub(crate) use held_condition::HeldCondition;
pub(crate) use hindrance::Hindrance;
pub(crate) use making::Shortage;
pub(crate) use meeting::{ChosenMove, Manner, Meeting};
pub(crate) use moves::{Effect, Move, MoveRule};
pub(crate) use order::{Rank, Start, Toss, both_shoot};
pub(crate) use places::{AmountId, ConditionId, KindId, Who};
pub(crate) use position::{Outcome, Participant, Position};
pub(crate) use referee::{Event, Referee, SectionRule};
pub(crate) use roster::{ConditionRule, Roster};
pub(crate) use side::{BySide, Side};
pub(crate) use targeting::Targeting;
pub(crate) use turn::{Acting, Spending, Turn, TurnTaker};

use self::fighter_list::FighterList;
use self::making::CalledReply;
use self::plans::Plans;
use crate::rulebook::Occasion;
use crate::rules::moves::Refill;
use crate::rules::{Footing, Rest, Ruleset, Stop};
use crate::schema::Switches;

pub(crate) struct Combat {
    pub roster: Roster,
    pub position: Position,
    pub targeting: BySide<Targeting>,
    /// No round begins after this one.
    pub last_round: u32,
    /// Those that went before the position's first.
    pub earlier_rounds: u32,
    /// Whether the referee is told what happens.
    pub is_heard: bool,
    /// How often each move has been made, in the order of `Position::uses_left`.
    pub times_made: Vec<u64>,
    /// The enemy whom targeting has already picked for the next attack.
    pub first_aim: Option<Who>,
    /// Those in the fight: the heroes first, and each side as it was listed.
    listed: Vec<Who>,
    /// How many of those each side has.
    sides: BySide<usize>,
    occasion: Occasion,
    plans: Plans,
    /// Whoever is in the middle of a move.
    making: Option<Who>,
    /// What has stopped a rule where nothing could be handed back. It ends the fight.
    stop: Option<Stop>,
    /// These are kept so that a turn allocates nothing.
    candidates: FighterList,
    targets: FighterList,
    replies: Vec<CalledReply>,
}

impl Combat {
    /// A fight that is about to begin, with its fighters in the order given.
    pub(crate) fn new(system: &Ruleset, rules: &Switches, entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let mut combat = Combat {
            roster: Roster::new(system, rules),
            position: Position::default(),
            targeting: BySide::default(),
            last_round: u32::MAX,
            earlier_rounds: 0,
            is_heard: true,
            times_made: Vec::new(),
            first_aim: None,
            listed: Vec::new(),
            sides: BySide::default(),
            occasion: Occasion::default(),
            plans: Plans::default(),
            making: None,
            stop: None,
            candidates: FighterList::default(),
            targets: FighterList::default(),
            replies: Vec::new(),
        };
        for entrant in entrants {
            combat.enter(&entrant);
        }
        combat.times_made = vec![0; combat.position.uses_left.len()];
        combat.list_by_side();
        combat.take_stock();
        combat
    }

    fn enter(&mut self, entrant: &Entrant) {
        let who = self.position.fighters.len();
        let kind = self.roster.enter(entrant);
        let about = self.roster.system.about();
        let character = self.roster.character(kind);
        let uses_left = &mut self.position.uses_left;
        let first_use = uses_left.len();
        uses_left.extend(character.items.iter().map(|item| item.quantity.unwrap_or(1)));
        if about.counts_uses_on(&entrant.combatant.sheet) {
            uses_left.extend(about.moves(&entrant.combatant.sheet).iter().map(|made| made.uses_left).chain([1]));
        } else {
            uses_left.extend(character.listed.iter().map(|made| made.uses_left));
        }
        self.position.fighters.push(Participant {
            vitals: about.vitals(&entrant.combatant.sheet),
            side: entrant.side,
            kind,
            first_use,
            is_opening: character.opens_differently(),
            attacks_per_turn: character.attacks_per_turn,
            refills_each_turn: character.refills_each_turn,
            is_present: true,
            ..Participant::default()
        });
        self.position.fighters[who].usual = self.usual_move(who);
        self.position.order.push(who);
        self.position.conditions.push(Vec::new());
        for condition in entrant.combatant.conditions() {
            let held = self.roster.held_condition(&condition, who);
            if !self.set_counter_for(who, held) {
                self.position.conditions[who].push(held);
            }
        }
    }

    fn list_by_side(&mut self) {
        let Position { order, fighters, .. } = &self.position;
        self.listed.clear();
        for side in Side::BOTH {
            let before = self.listed.len();
            self.listed.extend(order.iter().filter(|who| fighters[**who].side == side));
            self.sides[side] = self.listed.len() - before;
        }
    }

    #[inline(always)]
    fn tell(&self, referee: &mut dyn Referee, who: Who, event: Event) {
        if self.is_heard {
            std::hint::cold_path();
            referee.hear(self, who, event);
        }
    }

    #[cold]
    fn halt(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        self.position.is_over = true;
    }

    #[inline(always)]
    pub(crate) fn unless_stopped<T>(&mut self, value: T) -> Result<T, Stop> {
        if self.stop.is_none() { Ok(value) } else { self.stop.take().map_or(Ok(value), Err) }
    }

    /// Goes back to a position that it has been in.
    #[inline]
    pub(crate) fn reset(&mut self, start: &Position) {
        self.position.reset(start);
        if !self.occasion.crowd.is_empty() {
            self.keep_the_crowd();
        }
    }

    /// Forgets all but the first so many kinds, of which every fighter must be one.
    pub(crate) fn keep_kinds(&mut self, count: usize) {
        self.roster.keep_kinds(count);
        self.plans.forget();
    }

    /// Sets up another fight between some of the same fighters, as they are now, on these sides.
    pub(crate) fn begin_again(&mut self, fighters: &[(Who, Side)]) {
        self.position.order.clear();
        for fighter in &mut self.position.fighters {
            (fighter.is_present, fighter.is_standing) = (false, false);
        }
        for &(who, side) in fighters {
            let fighter = &mut self.position.fighters[who];
            (fighter.side, fighter.is_present, fighter.last_turn, fighter.last_target) = (side, true, 0, None);
            fighter.initiative = Default::default();
            fighter.is_opening = self.roster.character(fighter.kind).opens_differently();
            self.position.order.push(who);
            self.refill_uses(who, Refill::Fight);
        }
        self.position.round = 0;
        self.list_by_side();
        self.take_stock();
    }

    /// The fight is over for this fighter: their counters go, and all the conditions that do not outlast it.
    pub(crate) fn leave(&mut self, who: Who) {
        self.roster.system.about().clear_counters(&mut self.position.fighters[who].vitals);
        let conditions = &mut self.position.conditions[who];
        conditions.retain(|held| self.roster.condition(held.id).outlasts_the_fight);
        for held in conditions {
            (held.giver, held.is_fresh) = (who, false);
        }
        self.follow_conditions(who);
    }

    /// As `Rest::apply`, between two fights.
    pub(crate) fn rest(&mut self, who: Who, rest: Rest) {
        if rest == Rest::NONE {
            return;
        }
        let fighter = &mut self.position.fighters[who];
        let about = self.roster.system.about();
        rest.refill(about, &self.roster.character(fighter.kind).maxima, &mut fighter.vitals);
        self.position.conditions[who].retain(|held| held.left.is_none());
        self.refill_uses(who, Refill::Rest);
        self.follow_conditions(who);
    }
}
