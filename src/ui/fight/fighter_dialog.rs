//! All that the GM can do to one fighter.

use std::sync::Arc;

use super::conditions::{Act, another_condition, conditions};
use super::fighter_row::gms_row;
use super::{FightHandle, roller};
use crate::browser::page;
use crate::fight::{AidAction, FightFault, FighterAction, FighterId, Presence, TableAction};
use crate::rules::sheet::{ATTACKS_PER_TURN, NAME};
use crate::schema::typed::{self, Signs, Unread};
use crate::schema::{FightId, Patch, limits};
use crate::ui::forms::{check_formula, field, orders_form, section_form, state_form};
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
struct DialogFighter {
    handle: FightHandle,
    id: FighterId,
    note: RwSignal<String>,
    /// The entry that holds the edits made here so far.
    edits: StoredValue<Option<u32>>,
}

impl DialogFighter {
    fn act(self, action: FighterAction) {
        self.take(TableAction::On(self.id, action));
    }

    fn take(self, action: TableAction) -> bool {
        let taken = self.handle.try_act(action, &self.note.get_untracked());
        if taken {
            self.note.set(String::new());
        }
        taken
    }

    fn edit(self, edit: &Patch) {
        self.handle.step(|campaign, fight, random| {
            let note = self.note.get_untracked();
            self.edits.set_value(campaign.overrule((fight, self.id), edit, &note, self.edits.get_value(), random)?);
            Ok(())
        });
    }

    fn button(self, label: &str, action: impl Fn() -> FighterAction + Send + Sync + 'static) -> Button {
        Button::new(label, move || self.act(action()))
    }
}

pub(super) fn open(fight: FightId, id: FighterId) {
    let name = app().now().fights.get(&fight).and_then(|fight| Some(fight.scene.fighter(id).ok()?.name().to_owned()));
    app().open_dialog(&name.unwrap_or_default(), move || {
        let handle = FightHandle::new(&fight);
        let subject = DialogFighter { handle, id, note: RwSignal::default(), edits: StoredValue::new(None) };
        let waits = move || handle.get().pending.is_some();
        let body = vec![
            live(move || gms_row(&handle.get(), id, &handle.fighter(id))),
            when(waits, || line("empty", FightFault::AttackUnderWay.to_string())),
            when(move || !waits(), move || controls(subject)),
        ];
        block("stack", body)
    });
}

fn controls(subject: DialogFighter) -> AnyView {
    // A note that is typed after an edit belongs to it too.
    let note = Bind::new(
        move || subject.note.get(),
        move |note| {
            subject.note.set(note);
            if subject.handle.now().log.last().is_some_and(|entry| Some(entry.id) == subject.edits.get_value()) {
                subject.edit(&Patch::default());
            }
        },
    );
    let act: Act = Arc::new(move |action| subject.take(action));
    let conditions = conditions(subject.handle, subject.id, act.clone());
    let folds = vec![
        fold("Another condition, or a change to a stat", move || another_condition(subject.id, act.clone())),
        fold("Weapon, orders, or any value", move || overrule(subject)),
    ];
    let note = text_input("Note for the log, which players do not see", limits::NOTE, note);
    block("stack", vec![wounds(subject), conditions, doings(subject), note, standing(subject), block("", folds)])
}

fn doings(DialogFighter { handle, id, .. }: DialogFighter) -> AnyView {
    let act = Button::new("Act out of turn", move || {
        handle.edit(|fight| fight.keep_draft(fight.draft_of(fight.next_attack(Some(id)))));
        app().close_dialog();
        page::return_to_soon(".turn");
    });
    let can_act = move || handle.get().scene.turn != Some(id) && handle.fighter(id).is_standing(&handle.get().system);
    let roll = button("Roll for them", move || roller::open(handle.id(), id, None));
    row(vec![roll, act.enabled(can_act).view()])
}

/// The whole number in the box for an amount, or `None` for a formula.
fn plain_amount(text: &str) -> Result<Option<i32>, Unread> {
    if text.contains(|letter: char| letter.is_alphabetic() || "(*/×÷".contains(letter)) {
        return check_formula(text).map(|()| None);
    }
    match typed::number(text, (0, limits::POOL), Signs::Literal, None) {
        Ok(entered) => Ok(Some(entered.value)),
        Err(_) if text.trim().contains([' ', '+']) => check_formula(text).map(|()| None),
        Err(unread) => Err(unread),
    }
}

fn wounds(subject: DialogFighter) -> AnyView {
    let typed = RwSignal::new("5".to_owned());
    let deal = move |label: &str, action: fn(i32) -> FighterAction| {
        Button::new(label, move || {
            let formula = typed.get_untracked();
            match plain_amount(&formula) {
                Ok(Some(amount)) => subject.take(TableAction::On(subject.id, action(amount))),
                _ => subject.take(TableAction::Aid(subject.id, AidAction::Roll { formula, action })),
            };
        })
    };
    let step = move |icon, name, by: i32| {
        let press = move || {
            if let Ok(Some(amount)) = plain_amount(&typed.get_untracked()) {
                typed.set((amount + by).clamp(0, limits::POOL).to_string());
            }
        };
        Button::icon(icon, name, press).beside_a_box().view()
    };
    let input = checked_input("Amount", typed.into(), Arc::new(|text| plain_amount(text).map(drop)));
    let input = block("adder", vec![input, step(Icon::MINUS, "Lower Amount", -1), step(Icon::PLUS, "Raise Amount", 1)]);
    let mut buttons =
        vec![deal("Damage", FighterAction::Damage).danger().view(), deal("Heal", FighterAction::Heal).view()];
    if let Some(pool) = &app().about().item_refills {
        buttons.push(deal(&format!("Refill {}", pool.short_label()), FighterAction::UseItem).view());
    }
    form(
        "stack tight",
        vec![block("row bottom", vec![input, row(buttons)]), hint("A number, or dice such as 2d6 + 1.")],
    )
}

fn standing(subject: DialogFighter) -> AnyView {
    let DialogFighter { handle, id, .. } = subject;
    let shift = move |label, earlier| {
        Button::new(label, move || handle.act(TableAction::Move { id, earlier }, "")).repeats().view()
    };
    let is_present = move || handle.fighter(id).presence == Presence::Present;
    let leave = move |label, presence| subject.button(label, move || FighterAction::SetPresence(presence));
    let remove = Button::new("Remove", move || {
        if subject.take(TableAction::On(id, FighterAction::SetPresence(Presence::Removed))) {
            app().close_dialog();
        }
    });
    let hidden =
        Bind::new(move || handle.fighter(id).hidden, move |hidden| subject.act(FighterAction::SetHidden(hidden)));
    let typed =
        Bind::new(move || handle.fighter(id).types_dice, move |typed| subject.act(FighterAction::SetTypesDice(typed)));
    let buttons = vec![
        shift("Move up", true),
        shift("Move down", false),
        subject.button("Change sides", || FighterAction::ChangeSides).view(),
        leave("Flee", Presence::Fled).enabled(is_present).view(),
        leave("Surrender", Presence::Surrendered).enabled(is_present).view(),
        when(move || !is_present(), move || leave("Return", Presence::Present).view()),
        remove.danger().view(),
    ];
    block(
        "stack tight",
        vec![row(buttons), row(vec![toggle("Hidden from the players", hidden), toggle("Type their dice", typed)])],
    )
}

/// The fight's own copy of the sheet. All that is changed here becomes one entry of the log.
fn overrule(subject: DialogFighter) -> AnyView {
    let about = app().about();
    let current = memo(move || subject.handle.fighter(subject.id).combatant.sheet);
    let sheet = Bind::new(
        move || current.get().0,
        move |edited| subject.edit(&Patch::between(&current.get_untracked(), &edited)),
    );
    let mut parts = vec![state_form(&sheet), field(&about.usual, &sheet, &sheet), orders_form(&sheet)];
    parts.push(fold("The rest of the sheet", move || {
        let sections = about.sections.iter().map(|section| section_form(section, &sheet));
        block(
            "stack",
            [&NAME, &ATTACKS_PER_TURN].map(|one| field(one, &sheet, &sheet)).into_iter().chain(sections).collect(),
        )
    }));
    let done = Button::new("Done", || app().close_dialog()).primary().view();
    parts.push(row(vec![done, hint("These changes make one entry in the log.")]));
    block("stack", parts)
}
