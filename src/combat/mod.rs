//! A fight in typed state: whose turn it is, what a move does, and what a condition does. The tracker, the exact odds and
//! the simulation all run this one copy, and differ only in their `Referee`.

mod choosing;
mod conditions;
mod moves;
mod order;
mod position;
mod referee;
mod roster;
mod rounds;
mod side;
mod targeting;
mod turn;

pub(crate) use choosing::Choice;
pub(crate) use conditions::Borne;
pub(crate) use moves::{Effect, Lack, Move, Rule, Takes};
pub(crate) use order::{Rank, Start, Toss, both_shoot};
pub(crate) use position::{Outcome, Participant, Position, Who};
pub(crate) use referee::{Event, Meeting, Referee};
pub(crate) use roster::{AmountId, Entrant, KindId, Roster};
pub(crate) use side::{BySide, Side};
pub(crate) use targeting::Targeting;
pub(crate) use turn::{Acting, Taker, Turn};

use crate::rules::{Rest, Ruleset};
use crate::schema::Switches;

pub(crate) struct Combat {
    pub roster: Roster,
    pub position: Position,
    pub targeting: BySide<Targeting>,
    /// No round begins after this one.
    pub last_round: u32,
    /// Those of the last move that a standing order chose. It is kept so that choosing allocates nothing.
    targets: Vec<Who>,
}

impl Combat {
    /// A fight that is about to begin, with its fighters in the order given.
    pub(crate) fn new(system: &Ruleset, rules: &Switches, entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let mut combat = Combat {
            roster: Roster::new(system, rules),
            position: Position::default(),
            targeting: BySide::default(),
            last_round: u32::MAX,
            targets: Vec::new(),
        };
        for entrant in entrants {
            combat.enter(&entrant);
        }
        combat.position.list_the_standing();
        combat
    }

    fn enter(&mut self, entrant: &Entrant) {
        let who = self.position.fighters.len();
        let kind = self.roster.enter(entrant);
        let character = self.roster.character(kind);
        let vitals = self.roster.system.about().vitals(&entrant.combatant.sheet);
        let first_use = self.position.uses_left.len();
        self.position.uses_left.extend(character.items.iter().map(|item| item.quantity.unwrap_or(0)));
        self.position.fighters.push(Participant {
            vitals,
            side: entrant.side,
            kind,
            first_use,
            is_opening: character.opens_differently(),
            has_orders: character.has_orders,
            attacks_per_turn: character.attacks_per_turn,
            is_present: true,
            ..Participant::default()
        });
        self.position.order.push(who);
        self.position.conditions.push(Vec::new());
        for condition in entrant.combatant.conditions() {
            let borne = self.roster.borne(&condition, who);
            if !self.set_counter_for(who, borne) {
                self.position.conditions[who].push(borne);
            }
        }
        self.follow_conditions(who);
    }

    /// Sets up another fight between some of the same fighters, as they are now, on these sides.
    pub(crate) fn begin_again(&mut self, fighters: &[(Who, Side)]) {
        let position = &mut self.position;
        position.order.clear();
        for &(who, side) in fighters {
            let fighter = &mut position.fighters[who];
            (fighter.side, fighter.last_turn, fighter.last_target) = (side, 0, None);
            fighter.is_opening = self.roster.character(fighter.kind).opens_differently();
            position.order.push(who);
        }
        position.round = 0;
        position.list_the_standing();
    }

    /// The fight is over for this fighter: their counters go, and all the conditions that do not outlast it.
    pub(crate) fn leave(&mut self, who: Who) {
        self.roster.system.about().clear_counters(&mut self.position.fighters[who].vitals);
        let conditions = &mut self.position.conditions[who];
        conditions.retain(|borne| self.roster.condition(borne.id).outlasts_the_fight);
        for borne in conditions {
            (borne.giver, borne.is_fresh) = (who, false);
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
        self.position.conditions[who].retain(|borne| borne.left.is_none());
        self.follow_conditions(who);
    }
}
