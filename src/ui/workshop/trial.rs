//! The two fighters that the figures are for, and a roll between them under the draft.

use std::sync::Arc;

use super::desk::Desk;
use crate::dice::{Random, Role, Script, Typists};
use crate::fight::Side;
use crate::rules::moves::{PICK_KEY, RULE_KEY};
use crate::rules::{About, Matchup, sheet};
use crate::schema::{Field, Kind, Record, sort_by_key};
use crate::ui::attack::{result, tray, working};
use crate::ui::forms::fields;
use crate::ui::prelude::*;
use crate::workshop::Tried;

/// More dice than this would take too long to draw again at each letter typed.
const MOST_DICE_DRAWN: usize = 40;

pub(super) fn pickers(desk: Desk) -> AnyView {
    let swap = Button::icon(Icon::SWAP, "Swap", move || {
        desk.fighters.update(|fighters| {
            fighters.sheets.reverse();
            fighters.tried.sheets.reverse();
            fighters.tried.made = Record::default();
            fighters.action = None;
        });
    });
    let pickers =
        block("versus", vec![picker(desk, Role::Attacker), swap.never_held().view(), picker(desk, Role::Defender)]);
    let reset = move || {
        let reset = Button::new("Reset", move || desk.fighters.update(|fighters| fighters.tried = Tried::default()));
        block(
            "standing",
            vec![hint("The figures use values that you are trying."), reset.named("Reset the values tried").view()],
        )
    };
    block("stack tight", vec![pickers, when(move || desk.fighters.read().tried != Tried::default(), reset)])
}

fn picker(desk: Desk, role: Role) -> AnyView {
    let options = move || {
        let campaign = app().campaign.read();
        let sheets = Side::BOTH.into_iter().flat_map(|side| campaign.side(side));
        let sheets = sheets.map(|(id, sheet)| (id.to_string(), sheet::name(sheet).to_owned()));
        [(String::new(), "A default sheet".to_owned())].into_iter().chain(sheets).collect()
    };
    let choose = move |id: String| {
        desk.fighters.update(|fighters| {
            fighters.sheets[role as usize] = id.into();
            fighters.tried.sheets[role as usize] = Record::default();
            if role == Role::Attacker {
                fighters.action = None;
                fighters.tried.made = Record::default();
            }
        });
    };
    select(role.title(), options, Bind::new(move || desk.fighters.read().sheets[role as usize].to_string(), choose))
}

pub(super) fn trial(desk: Desk) -> AnyView {
    // The dice stay as they fell while the text changes, so an edit shows in the working.
    let seed = RwSignal::new(None::<u32>);
    let rolled = memo(move || {
        let dice = &mut Random::seeded(seed.get()?.into());
        let played =
            desk.matchup.get().with_a_wound_to_heal().play(&mut Script::default(), Typists::default(), false, dice);
        Some(played.map(|resolution| resolution.report).map_err(|refusal| refusal.to_string()))
    });
    let report = memo(move || rolled.get()?.ok().filter(|report| report.faces.len() <= MOST_DICE_DRAWN));
    let dice =
        when(move || report.read().is_some(), move || tray(report, Arc::new(move || seed.get().unwrap_or(0)), None));
    let outcome = live(move || match &*rolled.read() {
        Some(Ok(report)) => block("stack", vec![result(report), working(&report.lines)]),
        Some(Err(refusal)) => line("fault", refusal.clone()),
        None => nothing(),
    });
    let roll = Button::new("Trial roll", move || seed.set(Some(app().dice().word() as u32))).repeats();
    card(
        "",
        "Try an attack",
        vec![
            lent_move(desk),
            action(desk),
            fold("Try other values", move || other_values(desk)),
            roll.view(),
            dice,
            outcome,
        ],
    )
}

/// A new row is on nobody's sheet yet, and its rule has no figures until someone makes it.
fn lent_move(desk: Desk) -> AnyView {
    let rows = memo(move || {
        let editing = desk.editing.read();
        editing.system.about().move_list().rows.iter().map(|row| row.values.name().to_owned()).collect::<Vec<_>>()
    });
    let options = move || {
        let named = rows.get().into_iter().map(|name| (name.clone(), name));
        [(String::new(), "The attacker's own".to_owned())].into_iter().chain(named).collect()
    };
    when(
        move || !rows.read().is_empty(),
        move || {
            let lend = move |name: String| desk.fighters.update(|fighters| fighters.lend(name));
            select("From the move list", options, Bind::new(move || desk.fighters.read().lent.clone(), lend))
        },
    )
}

/// What the attacker picks, among whatever the draft offers.
fn action(desk: Desk) -> AnyView {
    let chosen = Bind::new(
        move || desk.matchup.read().attacker.action.0.clone(),
        move |action: Record| desk.fighters.update(|fighters| fighters.action = Some(action)),
    );
    let sheet = Bind::new(move || desk.matchup.read().attacker.sheet.0.clone(), drop);
    let system = memo(move || desk.matchup.read().system.clone());
    let is_settled = memo(move || {
        let fighters = desk.fighters.read();
        system.read().about().move_list().row_called(&fighters.lent).is_some() || !fighters.tried.made.is_empty()
    });
    live(move || {
        let mut picked = system.read().about().attack.clone();
        picked.retain(|field| field.key != PICK_KEY || !is_settled.get());
        untrack(|| fields(&picked, &chosen, &sheet))
    })
}

/// Whose values are being tried.
#[derive(Clone, Copy, PartialEq)]
enum TriedOn {
    Sheet(Role),
    Move,
    Switches,
}

/// Boxes for the draft's fields, which change the figures and the trial and are stored nowhere.
fn other_values(desk: Desk) -> AnyView {
    let chosen = RwSignal::new(TriedOn::Sheet(Role::Attacker));
    let choices = [
        (TriedOn::Sheet(Role::Attacker), "The attacker's sheet"),
        (TriedOn::Sheet(Role::Defender), "The defender's sheet"),
        (TriedOn::Move, "The move"),
        (TriedOn::Switches, "The rule options"),
    ];
    let choices = choices.map(|(whose, label)| (whose, label.to_owned())).into();
    let system = memo(move || desk.matchup.read().system.clone());
    let boxes = live(move || {
        let whose = chosen.get();
        let system = system.get();
        untrack(|| {
            let in_play = fields_of(app().now().about(), whose);
            let mut offered = fields_of(system.about(), whose);
            // What is new in the draft is what most needs trying.
            sort_by_key(&mut offered, |field| usize::from(in_play.contains(field)));
            let values = tried_values(desk, whose);
            let shown = values.clone();
            if offered.is_empty() {
                hint("The draft has none.")
            } else {
                fields(&offered, &values, &Bind::new(move || shown.get(), drop))
            }
        })
    });
    block(
        "stack tight",
        vec![select_among("Values of", choices, chosen.into()), boxes, hint("Nothing here changes a sheet.")],
    )
}

fn fields_of(about: &About, whose: TriedOn) -> Vec<Field> {
    let mut fields: Vec<Field> = match whose {
        TriedOn::Sheet(_) => {
            about.sections.iter().flat_map(|section| &section.fields).chain(&about.state).cloned().collect()
        }
        TriedOn::Move => about.move_list().parts().to_vec(),
        TriedOn::Switches => about.switches.clone(),
    };
    let counts = |field: &Field| !field.is_standard || field.key == RULE_KEY;
    fields
        .retain(|field| counts(field) && !matches!(field.kind, Kind::List { .. } | Kind::Group(_) | Kind::Text { .. }));
    fields
}

fn tried_values(desk: Desk, whose: TriedOn) -> Bind<Record> {
    let shown = move || {
        let Matchup { system, rules, attacker, defender, .. } = &*desk.matchup.read();
        match whose {
            TriedOn::Sheet(Role::Attacker) => attacker.sheet.0.clone(),
            TriedOn::Sheet(Role::Defender) => defender.sheet.0.clone(),
            TriedOn::Move => system.about().move_of(&attacker.sheet, &attacker.action).values,
            TriedOn::Switches => rules.0.clone(),
        }
    };
    let note = move |edited: Record| {
        let shown = untrack(shown);
        desk.fighters.update(|fighters| {
            let values = match whose {
                TriedOn::Sheet(role) => &mut fighters.tried.sheets[role as usize],
                TriedOn::Move => &mut fighters.tried.made,
                TriedOn::Switches => &mut fighters.tried.switches,
            };
            Tried::note(values, &shown, &edited);
        });
    };
    Bind::new(shown, note)
}
