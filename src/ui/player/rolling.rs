//! A player's own rolls. They change nothing, and go in no log.

use std::sync::Arc;

use crate::exchange::handover::PlayerOutlook;
use crate::exchange::post::Post;
use crate::fight::{LogRow, Pending, PendingKind};
use crate::schema::Field;
use crate::ui::attack::felt;
use crate::ui::fight::{formula_for, roller, usual_dice, working_of};
use crate::ui::prelude::*;
use crate::ui::sharing::open_post;

/// The last roll of a dialog, and how many there have been.
#[derive(Clone, Copy)]
struct Rolls {
    outlook: StoredValue<PlayerOutlook>,
    last: RwSignal<Result<Vec<LogRow>, String>>,
    count: RwSignal<u32>,
}

impl Rolls {
    fn new(outlook: PlayerOutlook) -> Self {
        Rolls { outlook: StoredValue::new(outlook), last: RwSignal::new(Ok(Vec::new())), count: RwSignal::new(0) }
    }

    fn roll(self, pending: Pending) {
        let told = self.outlook.read_value().try_out(pending, &mut app().dice()).map_err(|fault| fault.to_string());
        if let Ok([first, ..]) = told.as_deref() {
            app().announce(&first.story.join(" "));
        }
        self.count.update(|count| *count += 1);
        self.last.set(told);
    }

    fn view(self) -> AnyView {
        let rows = memo(move || self.last.get().unwrap_or_default());
        let refusal = live(move || self.last.get().err().map_or_else(nothing, |refusal| fault(&refusal)));
        let result = move || {
            let working = fold("Working", move || live(move || rows.read().first().map_or_else(nothing, working_of)));
            let post = button("Copy post", move || open_post(Post::told(&rows.get_untracked())));
            block(
                "stack tight",
                vec![felt(rows, Arc::new(move || self.count.get()), None), working, block("row quiet", vec![post])],
            )
        };
        block("stack", vec![refusal, when(move || !rows.read().is_empty(), result)])
    }
}

pub(super) fn open_trial(outlook: PlayerOutlook, pending: Pending) {
    app().open_dialog(&outlook.fight.move_in_words(&pending), move || {
        let rolls = Rolls::new(outlook.clone());
        let pending = pending.clone();
        rolls.roll(pending.clone());
        let again = Button::new("Roll again", move || rolls.roll(pending.clone())).primary().view();
        block(
            "stack",
            vec![rolls.view(), hint("This roll is yours alone, and changes nobody's sheet."), row(vec![again])],
        )
    });
}

/// It starts on the usual dice, plus any number of the sheet's that was tapped.
pub(super) fn open_roller(outlook: PlayerOutlook, field: Option<Field>) {
    let fight = outlook.fight.clone();
    let id = outlook.hero;
    let Ok(hero) = fight.scene.fighter(id).map(|hero| hero.combatant.clone()) else { return };
    let dice = usual_dice(&fight.system);
    let formula = field.map_or_else(|| dice.to_owned(), |field| formula_for(dice, &field, &hero));
    app().open_dialog(&format!("{} rolls", hero.name()), move || {
        let rolls = Rolls::new(outlook.clone());
        let hero = hero.clone();
        let roll =
            Arc::new(move |formula, against| rolls.roll(Pending::alone(id, PendingKind::Roll(formula, against))));
        let rules = (fight.system.clone(), fight.scene.rules.clone());
        block("stack", vec![rolls.view(), roller(rules, Arc::new(move || hero.clone()), formula.clone(), roll)])
    });
}
