//! What other rules would do to the sheets, shown before they are put to use.

use crate::browser::page;
use crate::rules::{Rename, RenameDoubt, Ruleset};
use crate::schema::Field;
use crate::ui::prelude::*;
use crate::workshop::Text;

/// The renames that stand so far.
type Confirmed = RwSignal<Vec<Rename>>;
/// The fields that are to follow a new formula on every sheet.
type Cleared = RwSignal<Vec<Field>>;

pub(super) fn open_preview(system: Ruleset) {
    app().open_dialog("Put these rules to use", move || {
        let campaign = app().now();
        let confirmed = RwSignal::new(campaign.offered_renames(&system));
        let mut parts: Vec<_> = RenameDoubt::grouped(campaign.doubts(&system))
            .into_iter()
            .map(|doubts| question(doubts, confirmed))
            .collect();
        let sheets: Vec<_> = campaign.sheets.values().collect();
        let unused = Text::new(system.text().unwrap_or_default()).unused_rule(system.about(), &sheets);
        parts.splice(..0, unused.map(|unused| block("trouble mild", vec![line("", unused.warning)])));
        let cleared = Cleared::default();
        let shown = system.clone();
        let used = system.clone();
        let confirm = Button::new("Play by these rules", move || {
            put_to_use(&used, confirmed.get_untracked(), &cleared.get_untracked())
        });
        parts.extend([
            live(move || effects(&shown, &confirmed.get(), cleared)),
            hint("The rules that these replace stay under “Earlier versions”."),
            block("row always-in-view", vec![confirm.primary().view(), button("Cancel", || app().close_dialog())]),
        ]);
        block("stack", parts)
    });
}

/// One answer settles all of these doubts, which offer the same names.
fn question(doubts: Vec<RenameDoubt>, confirmed: Confirmed) -> AnyView {
    let RenameDoubt { label, renames, .. } = doubts[0].clone();
    let offered: Vec<Rename> = renames.iter().map(|(rename, _)| rename.clone()).collect();
    let chosen = move || offered.iter().position(|rename| confirmed.read().contains(rename));
    let choose = move |choice: Option<usize>| {
        confirmed.update(|confirmed| doubts.iter().for_each(|doubt| doubt.settle(choice, confirmed)))
    };
    if let [(_, to)] = &renames[..] {
        let is_confirmed = Bind::new(move || chosen().is_some(), move |is_so: bool| choose(is_so.then_some(0)));
        return toggle(&Rename::told(&label, to), is_confirmed);
    }
    let answers = renames.into_iter().enumerate().map(|(place, (_, to))| (Some(place), format!("Renamed {to}")));
    let answers = [(None, "Removed".to_owned())].into_iter().chain(answers).collect();
    select_among(&format!("What became of {label}?"), answers, Bind::new(chosen, choose))
}

fn effects(system: &Ruleset, renames: &[Rename], cleared: Cleared) -> AnyView {
    let preview = app().campaign.read().preview(system, renames);
    let mut parts = vec![bullets("facts", preview.effects)];
    for formula in preview.formulas {
        parts.extend([line("", formula.warning()), toggle(&formula.offer(), is_among(formula.field, cleared))]);
    }
    if !preview.warnings.is_empty() {
        parts.extend([line("", "These will stop working:"), bullets("warnings", preview.warnings)]);
    }
    block("stack", parts)
}

fn is_among(field: Field, cleared: Cleared) -> Bind<bool> {
    let shown = field.clone();
    let choose = move |is_cleared: bool| {
        cleared.update(|cleared| {
            cleared.retain(|other| *other != field);
            cleared.extend(is_cleared.then(|| field.clone()));
        });
    };
    Bind::new(move || cleared.read().contains(&shown), choose)
}

fn put_to_use(system: &Ruleset, renames: Vec<Rename>, cleared: &[Field]) {
    let is_in_use = app().attempt_undoably("The campaign now plays by these rules.", |campaign| {
        campaign.put_to_use(system.clone(), renames, page::now());
        cleared.iter().for_each(|field| campaign.follow_formula(field));
        Ok(())
    });
    if is_in_use {
        app().close_dialog();
    }
}
