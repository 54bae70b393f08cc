//! Giving a fighter a condition, and taking it away.

use std::sync::Arc;

use super::FightHandle;
use crate::campaign::Campaign;
use crate::fight::{AidAction, FighterId, TableAction};
use crate::rules::aids::Condition;
use crate::rules::sheet::NAME;
use crate::schema::{Record, limits};
use crate::ui::forms::{condition_buttons, condition_form};
use crate::ui::prelude::*;

/// Takes a step on the fighter, and says whether it was taken.
pub(super) type Act = Arc<dyn Fn(TableAction) -> bool + Send + Sync>;

pub(super) fn conditions(handle: FightHandle, id: FighterId, act: Act) -> AnyView {
    let borne = memo(move || {
        let fight = handle.get();
        let combatant = handle.fighter(id).combatant;
        let is_counted = |kept: &&Condition| {
            fight.system.about().counter_called(kept.name()).is_some_and(|counter| counter.number(&combatant.sheet) > 0)
        };
        let kept = app().campaign.read().conditions();
        let counted = kept.iter().filter(is_counted).map(|kept| Condition::label(kept.name()));
        counted.chain(combatant.conditions()).collect::<Vec<_>>()
    });
    let toggle = move |condition, on| {
        let action = if on { AidAction::AddCondition(condition) } else { AidAction::RemoveCondition(condition) };
        act(TableAction::Aid(id, action));
    };
    let meanings = live(move || {
        let about = handle.now().system.about().clone();
        let telling = borne.get().into_iter().filter(|borne| borne.describe(&about) != borne.badge(&about));
        bullets("hint", telling.map(|borne| borne.describe(&about)).collect())
    });
    block("stack tight", vec![condition_buttons(Arc::new(move || borne.get()), Arc::new(toggle)), meanings])
}

/// One that the campaign does not have yet. With a name of its own, it can be kept for another time.
pub(super) fn another_condition(id: FighterId, act: Act) -> AnyView {
    let (draft, keeps): (Bind<Record>, _) = (RwSignal::new(Record::default()).into(), RwSignal::new(true));
    let name = draft.part(|draft| NAME.text(draft).to_owned(), |draft, name| draft.set(&NAME.key, name));
    let given = draft.clone();
    let named = name.clone();
    let naming = memo(move || Naming::of(&named.get()));
    let give = move || {
        let condition = Condition::from(given.peek());
        // The fighter gets the campaign's copy, with its id, so that later edits of the condition reach them.
        let is_kept = keeps.get_untracked() && naming.get_untracked() == Naming::New;
        let copy = is_kept.then(|| Campaign::clone(&app().now()).keep_condition(&condition).ok()).flatten();
        if !act(TableAction::Aid(id, AidAction::AddCondition(copy.unwrap_or_else(|| condition.clone())))) {
            return;
        }
        if is_kept {
            let done = format!("{} is kept for the campaign.", condition.name());
            app().attempt_undoably(&done, |campaign| campaign.keep_condition(&condition).map(drop));
        }
        given.set(Record::default());
    };
    let keep = live(move || match naming.get() {
        Naming::None => nothing(),
        Naming::New => toggle("Keep it for the campaign", keeps.into()),
        Naming::Kept => hint("Just this once. The campaign's condition of that name stays as it is."),
        Naming::Taken(what) => fault(&format!("The rules have a {what} of that name. Choose another name.")),
    });
    let filled = draft.clone();
    let can_be_given = move || !filled.get().is_empty() && !matches!(naming.get(), Naming::Taken(_));
    let give = Button::new("Give the condition", give).primary().enabled(can_be_given).submits();
    form(
        "stack",
        vec![text_input("Condition name", limits::NAME, name), condition_form(&draft), row(vec![give.view(), keep])],
    )
}

/// What else has the name that is typed for a condition.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    None,
    New,
    Kept,
    /// By a counter or a condition of the rulebook's.
    Taken(&'static str),
}

impl Naming {
    fn of(name: &str) -> Self {
        if name.trim().is_empty() {
            Naming::None
        } else if app().about().counter_called(name).is_some() {
            Naming::Taken("counter")
        } else if app().about().game.condition_called(name).is_some() {
            Naming::Taken("condition")
        } else if app().campaign.read().conditions().iter().any(|kept| kept.is_named(name)) {
            Naming::Kept
        } else {
            Naming::New
        }
    }
}
