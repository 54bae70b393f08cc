//! What happens to the fight as a whole: narration, arrivals, traps and its end.

use super::{FightHandle, draft};
use crate::fight::{Actor, Draft, Pending, Pick, Side, TableAction};
use crate::rules::Hazard;
use crate::rules::sheet::{self, NAME};
use crate::schema::{Action, Sheet, limits};
use crate::ui::attack::free_roller;
use crate::ui::forms::fields;
use crate::ui::prelude::*;

pub(super) fn events(handle: FightHandle) -> AnyView {
    let open = move |title: &str, form: fn(FightHandle) -> AnyView| {
        let id = handle.id();
        let heading = title.to_owned();
        button(title, move || {
            let id = id.clone();
            app().open_dialog(&heading, move || form(FightHandle::new(&id)));
        })
    };
    let mut buttons = vec![open("Narrate", narrate), open("Someone joins", join)];
    buttons.extend(app().about().hazard.as_ref().map(|hazard| open(hazard.name, trap)));
    buttons.push(open("Other dice", |_| free_roller()));
    buttons.push(open("Rename the fight", FightHandle::name_input));
    if !handle.now().received {
        buttons.push(take_in_button("Update from the sheets", handle));
    }
    buttons.push(when(
        move || handle.get().scene.outcome(&handle.get().system).is_none(),
        move || button("End the fight now", move || handle.act(TableAction::Finish, "")),
    ));
    block("row events", buttons)
}

fn take_in_button(label: &str, handle: FightHandle) -> AnyView {
    button(label, move || {
        handle.step(|campaign, id, random| campaign.take_in_edits(id, random));
    })
}

/// Says so while the fight keeps a rulebook that its campaign has moved on from.
pub(super) fn older_rules(handle: FightHandle) -> AnyView {
    when(
        move || !handle.get().received && handle.get().system != app().campaign.read().system,
        move || {
            let words = line("", "The campaign's rulebook has changed. This fight keeps the one that it started with.");
            block("notice", vec![words, row(vec![take_in_button("Use the new rulebook", handle)])])
        },
    )
}

/// A dialog's main button, which closes it once the step is taken.
fn confirm(label: &str, step: impl Fn() -> bool + Send + Sync + 'static) -> AnyView {
    let press = move || {
        if step() {
            app().close_dialog();
        }
    };
    Button::new(label, press).primary().view()
}

fn narrate(handle: FightHandle) -> AnyView {
    let words = RwSignal::new(String::new());
    let log = confirm("Add to the log", move || handle.try_act(TableAction::Narrate, &words.get_untracked()));
    block("stack", vec![text_area("What happens", limits::NOTE, words.into()), row(vec![log])])
}

fn join(handle: FightHandle) -> AnyView {
    let campaign = app().now();
    let Some((first, sheet)) = campaign.side(Side::Foes).chain(&campaign.sheets).next() else {
        return line("empty", "This campaign has no sheets. Make one on the Sheets screen first.");
    };
    let pick: Bind<Pick> =
        RwSignal::new(Pick { source: first.clone(), side: Side::of(sheet), count: 1, hidden: false }).into();
    let source = pick.part(
        |pick| pick.source.clone(),
        |pick, source| {
            pick.side = app().now().sheets.get(&source).map_or(pick.side, Side::of);
            pick.source = source;
        },
    );
    let options =
        move || campaign.sheets.iter().map(|(id, sheet)| (id.to_string(), sheet::name(sheet).to_owned())).collect();
    let controls = vec![
        select("Who", options, source.converted()),
        number(
            "How many",
            (1, limits::FIGHTERS as i32),
            pick.part(|pick| pick.count.into(), |pick, count| pick.count = count as u8),
        ),
        segmented(
            "Side",
            &Side::BOTH.map(Side::title),
            pick.part(|pick| pick.side as usize, |pick, side| pick.side = Side::BOTH[side]),
        ),
        toggle("Hidden from the players", pick.part(|pick| pick.hidden, |pick, hidden| pick.hidden = hidden)),
    ];
    let join = confirm("Join the fight", move || {
        handle.try_step(|campaign, id, random| campaign.join(id, pick.peek(), random))
    });
    block("stack", vec![block("fields", controls), row(vec![join])])
}

fn trap(handle: FightHandle) -> AnyView {
    let Some(Hazard { name, maker, action }) = app().about().hazard.clone() else { return nothing() };
    let unseen = Actor::Absent(Sheet::default().with(&NAME.key, format!("The {}'s maker", name.to_lowercase())));
    let aimed: Bind<Draft> =
        RwSignal::new(Draft::of(Pending::new(unseen, Action::default().with(&action.key, 5), &[]))).into();
    let draft = draft::attack_of(&aimed);
    let sheet = draft
        .part(
            |pending| if let Actor::Absent(sheet) = &pending.actor { sheet.clone() } else { Sheet::default() },
            |pending, sheet| pending.actor = Actor::Absent(sheet),
        )
        .converted();
    let read = action.clone();
    let key = action.key.clone();
    let damage = draft
        .part(move |pending| read.number(&pending.action), move |pending, damage| pending.action.set(&key, damage));
    let sprung = draft.clone();
    block(
        "stack",
        vec![
            hint("Its maker need not be here: give their stats, then pick who springs it."),
            fields(&maker, &sheet, &sheet),
            block("fields", vec![number(&action.label, (0, limits::STAT), damage)]),
            handle.chooser(&aimed).targets(),
            draft::narration(&draft),
            row(vec![confirm("Spring it", move || {
                handle.try_play(|fight, random| fight.attack(sprung.peek(), random))
            })]),
        ],
    )
}
