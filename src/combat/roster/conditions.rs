//! A fight's conditions, read once, and their way to and from a sheet.

use super::Roster;
use crate::combat::{AmountId, ConditionId, HeldCondition, Who};
use crate::rules::aids::Condition;
use crate::rules::aids::condition::{LOSES_TURN, ROUNDS, STATS};

/// What a condition does.
pub(crate) struct ConditionRule {
    /// As it is stored and shown, with no duration.
    pub(in crate::combat) condition: Condition,
    /// A number that it shares with all those whose place it takes. One with no name takes none's.
    pub(in crate::combat) name: Option<usize>,
    /// The place among the vitals of the counter that stands in for it.
    pub(in crate::combat) counter: Option<usize>,
    /// The HP that it takes, and that it gives, as its bearer's turn starts.
    pub hp_changes: [Option<AmountId>; 2],
    pub loses_turn: bool,
    pub moves_stats: bool,
    pub outlasts_the_fight: bool,
}

impl Roster {
    pub(super) fn read_the_rulebooks_conditions(&mut self) {
        for (id, condition) in self.game.conditions.iter().enumerate() {
            self.conditions.push(ConditionRule {
                condition: Condition::lasting(condition.effects.clone().with(&ROUNDS.key, ()), None),
                name: Some(id),
                counter: None,
                hp_changes: [None; 2],
                loses_turn: false,
                moves_stats: self.game.moves_the_base >> id & 1 == 1,
                outlasts_the_fight: condition.outlasts_the_fight(),
            });
        }
    }

    #[inline]
    pub(crate) fn condition(&self, id: ConditionId) -> &ConditionRule {
        &self.conditions[id]
    }

    #[inline(always)]
    pub(in crate::combat) fn has_conditions_of_a_form(&self) -> bool {
        self.conditions.len() > self.written_conditions
    }

    /// Whether it takes or gives HP, or moves a stat for only a while.
    pub(crate) fn changes_the_odds(&self, held: HeldCondition) -> bool {
        let rule = self.condition(held.id);
        held.id < self.written_conditions || rule.hp_changes != [None; 2] || (rule.moves_stats && held.left.is_some())
    }

    /// A stored condition as a fighter bears it. One that names no giver is their own, and one with the name of one of the
    /// rulebook's is that one.
    pub(crate) fn held_condition(&mut self, condition: &Condition, bearer: Who) -> HeldCondition {
        let known = self.game.condition_called(condition.name());
        let known =
            known.or_else(|| self.conditions.iter().position(|known| known.condition.effects == condition.effects));
        let counts_rounds = ROUNDS.is_on(&condition.effects);
        self.counts_rounds |= counts_rounds;
        HeldCondition {
            id: known.unwrap_or_else(|| self.read_condition(condition)),
            left: condition.turns,
            counts_rounds,
            giver: condition.giver.unwrap_or(bearer),
            is_fresh: condition.is_fresh,
        }
    }

    /// A condition as an item gives it. One of the rulebook's has that one's `Lasts`.
    pub(super) fn given(&mut self, condition: &Condition) -> HeldCondition {
        let written = self.game.condition_called(condition.name()).map(|id| self.game.conditions[id].clone());
        self.held_condition(written.as_ref().unwrap_or(condition), 0)
    }

    /// A borne condition as it is stored and shown.
    pub(crate) fn stored(&self, held: HeldCondition, bearer: Who) -> Condition {
        let rule = self.condition(held.id);
        let giver = Some(held.giver).filter(|giver| held.counts_rounds && *giver != bearer);
        let effects = rule.condition.effects.clone();
        let effects = if held.counts_rounds { effects.with(&ROUNDS.key, true) } else { effects };
        Condition { effects, turns: held.left, giver, is_fresh: held.is_fresh }
    }

    fn read_condition(&mut self, condition: &Condition) -> ConditionId {
        let id = self.conditions.len();
        let about = self.system.about();
        let counter = about.counter_called(condition.name());
        let namesake = self.conditions.iter().find(|known| known.condition.is(condition));
        let rule = ConditionRule {
            condition: match counter {
                Some(_) => Condition::label(condition.name()),
                None => Condition::lasting(condition.effects.clone(), None),
            },
            counter: counter.and_then(|counter| about.numbers().position(|field| field == counter)),
            name: namesake.map_or(condition.is(condition).then_some(id), |known| known.name),
            loses_turn: LOSES_TURN.is_on(&condition.effects),
            moves_stats: !STATS.amounts(&condition.effects).is_empty(),
            outlasts_the_fight: condition.outlasts_the_fight(),
            hp_changes: condition.hp_changes().map(|formula| (!formula.is_empty()).then(|| self.amount(formula))),
        };
        self.has_kinds |= rule.moves_stats;
        self.conditions.push(rule);
        id
    }
}
