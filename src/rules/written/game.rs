//! What a fight needs to know of a rulebook.

use std::sync::Arc;

use crate::rulebook::{self, ROUND, Rule, Rulebook, Solo, USES_LEFT};
use crate::rules::Game;
use crate::rules::condition::Condition;
use crate::rules::condition::{OUTLASTS, ROUNDS};

impl Game {
    pub(super) fn of(book: &Arc<Rulebook>) -> Game {
        let with_lines = (0..book.conditions.len()).filter(|place| book.has(Solo::Condition(*place as u8)));
        Game {
            conditions: book.conditions.iter().map(stored).collect(),
            start_turns: with_lines.fold(0, |bits, place| bits | 1 << place),
            moves_the_base: book.moving_the_base(),
            kept: book.state.iter().filter(|state| state.kept.is_some()).map(|state| state.label.key.clone()).collect(),
            damage_takes: book.damage_takes.clone(),
            has_use: book.has_use_allowed() || book.runs_use(),
            has_allowed: book.rules.iter().any(Rule::has_allowed),
            has_order: book.has(Solo::Order),
            has_round: book.has(Solo::Round),
            sorts_each_round: book.sorts_each_round(),
            has_turn: book.has(Solo::Turn),
            has_turn_end: book.has(Solo::TurnEnd),
            has_dying: book.has(Solo::Dying),
            has_defeat: book.has_defeat(),
            sets_attacks: book.has(Solo::AttacksPerTurn),
            has_happenings: book.has_happenings(),
            reads_the_crowd: book.reads_the_crowd(),
            reads_the_round: book.touches(ROUND),
            reads_the_usual_move: book.reads_the_usual_move(),
            touches_uses: book.touches(USES_LEFT),
            defences: book.defences(),
            wording: Some(book.clone()),
        }
    }
}

/// As a sheet bears it.
fn stored(rulebook::BookCondition { label, lasts, outlasts, .. }: &rulebook::BookCondition) -> Condition {
    let in_rounds = lasts.is_some_and(|lasts| lasts.in_rounds);
    let effects = Condition::label(&label.text).effects.with(&ROUNDS.key, in_rounds.then_some(true));
    Condition::lasting(effects.with(&OUTLASTS.key, outlasts.then_some(true)), lasts.map(|lasts| lasts.count))
}
