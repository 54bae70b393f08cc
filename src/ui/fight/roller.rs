//! Rolling a formula in one fighter's numbers, such as `d20 + Stealth`, with its odds against a number.

use std::sync::Arc;

use super::FightHandle;
use crate::analysis::{FormulaQuestion, Query};
use crate::fight::{FighterId, Pending, PendingKind};
use crate::rules::{Combatant, Ruleset};
use crate::schema::typed::Unread;
use crate::schema::{Field, FightId, Kind, Switches, limits};
use crate::ui::attack::span;
use crate::ui::figures::{decimal, method, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;
use crate::ui::sheets::numbers;

/// Is given the formula, and the number that it must reach.
pub(in crate::ui) type OnRoll = Arc<dyn Fn(String, Option<i32>) + Send + Sync>;

/// The dice that the rules are most likely to roll for a test.
pub(in crate::ui) fn usual_dice(system: &Ruleset) -> &'static str {
    let words = format!("{} {}", system.about().name, system.text().unwrap_or_default()).to_lowercase();
    let is_rolled = |dice: &&str| words.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == *dice);
    ["d20", "2d6", "3d6", "d100", "d10", "d6"].into_iter().find(is_rolled).unwrap_or("d20")
}

/// What a tap on a sheet's number starts with.
pub(in crate::ui) fn formula_for(dice: &str, field: &Field, roller: &Combatant) -> String {
    match field.kind {
        Kind::Dice { .. } => field.dice(&roller.sheet),
        _ => format!("{dice} + {}", field.label),
    }
}

pub(in crate::ui) fn roller(
    (system, rules): (Ruleset, Switches),
    fighter: Getter<Combatant>,
    formula: String,
    roll: OnRoll,
) -> AnyView {
    let formula = RwSignal::new(formula);
    let against = RwSignal::new(None::<i32>);
    let about = system.about().clone();
    let asked = fighter.clone();
    let odds = Answer::to(move || {
        let question =
            FormulaQuestion { system: system.clone(), rules: rules.clone(), roller: asked(), formula: formula.get() };
        Some(Query::formula(question))
    });
    let words = move || match (odds.get(), odds.study.fault.get()) {
        (_, Some(fault)) => fault,
        (None, _) => "Working out the odds…".to_owned(),
        (Some(odds), _) => {
            let mean = odds.totals.iter().map(|(total, chance)| *total as f64 * chance).sum();
            let ends = odds.totals.first().zip(odds.totals.last());
            let range = ends.map(|(least, most)| span(least.0, most.0)).unwrap_or_default();
            let chance = against
                .get()
                .map(|number| format!("{} to reach {number}. ", percent(odds.reaching(number.into()), odds.runs)));
            format!(
                "{}It gives {range}, average {} ({}).",
                chance.unwrap_or_default(),
                decimal(mean),
                method(odds.runs)
            )
        }
    };
    let check = Arc::new(move |text: &str| about.check_amount(text).map_err(Unread::Unfinished));
    let boxes = vec![
        checked_input("Formula", formula.into(), check),
        NumberInput::new("Against", (0, limits::POOL), against.into()).or_blank("nothing").view(),
    ];
    let press = Button::new("Roll", move || roll(formula.get_untracked(), against.get_untracked()));
    let tapped = fighter.clone();
    let name_it = Arc::new(move |field: &Field| {
        formula.set(formula_for(leading_dice(&formula.get_untracked()), field, &untrack(|| tapped())));
    });
    let chance = view! { <p class="duel" role="status">{text(words)}</p> }.into_any();
    let lead = block("row lead", vec![press.class("button primary big").submits().view()]);
    block("stack", vec![form("stack", vec![block("fields", boxes), chance, lead]), numbers(fighter, Some(name_it))])
}

fn leading_dice(formula: &str) -> &str {
    formula.split(['+', '-']).next().unwrap_or_default().trim()
}

/// A roll into a fight's log. It starts on the dice of the last.
pub(super) fn open(fight: FightId, id: FighterId, field: Option<Field>) {
    let Some(now) = app().now().fights.get(&fight).cloned() else { return };
    let Ok(fighter) = now.scene.fighter(id) else { return };
    let last = now.log.done().iter().rev().find_map(|entry| match &entry.declared.as_ref()?.does {
        PendingKind::Roll(formula, _) => Some(leading_dice(formula)),
        _ => None,
    });
    let dice = last.unwrap_or_else(|| usual_dice(&now.system));
    let formula = field.map_or_else(|| dice.to_owned(), |field| formula_for(dice, &field, &fighter.combatant));
    let rules = (now.system.clone(), now.scene.rules.clone());
    app().open_dialog(&format!("{} rolls", fighter.name()), move || {
        let handle = FightHandle::new(&fight);
        let roll = move |formula, against| {
            if handle
                .try_play(|fight, random| fight.attack(Pending::alone(id, PendingKind::Roll(formula, against)), random))
            {
                app().close_dialog();
            }
        };
        roller(rules.clone(), Arc::new(move || handle.fighter(id).combatant), formula.clone(), Arc::new(roll))
    });
}
