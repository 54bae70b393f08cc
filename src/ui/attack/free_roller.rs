use std::sync::Arc;

use super::tray;
use crate::dice::{Die, Face, Role};
use crate::rules::Report;
use crate::rules::aids::RolledAmount;
use crate::schema::limits;
use crate::ui::later::with_later;
use crate::ui::prelude::*;

const DICE_KEPT: usize = 8;
/// Of the dice of one formula.
const MOST_SHOWN: usize = 30;

/// Dice that belong to no attack.
pub(in crate::ui) fn free_roller() -> AnyView {
    let faces = RwSignal::new(Vec::new());
    let clears = RwSignal::new(0);
    let from = RwSignal::new(1);
    let to = RwSignal::new(6);
    let formula = RwSignal::new(String::new());
    let total = RwSignal::new(String::new());
    let throw = move |low: i32, high: i32| {
        let die = Die { owner: Role::Attacker, stage: "", purpose: "", low, high };
        let face = Face::of(die, 1, app().dice().between(low, high));
        app().announce(&format!("{} shows {}", face.kind(), face.value));
        if faces.read_untracked().len() >= DICE_KEPT || !total.read_untracked().is_empty() {
            total.set(String::new());
            faces.set(Vec::new());
            clears.update(|clears| *clears += 1);
        }
        faces.update(|faces| faces.push(face));
    };
    let report = memo(move || Some(Report { faces: faces.get(), ..Report::default() }));
    let one_tap = |label: &str, low, high| Button::new(label, move || throw(low, high)).repeats().view();
    let mut common = Vec::from([2, 4, 6, 8, 10, 12, 20, 100].map(|sides| one_tap(&format!("d{sides}"), 1, sides)));
    common.push(one_tap("Fate die", -1, 1));
    let range = (-limits::POOL, limits::POOL);
    let any = Button::new("Throw", move || {
        let from = from.get_untracked();
        let to = to.get_untracked();
        throw(from.min(to), from.max(to));
    });
    let ends = vec![amount("From", range, from.into()), amount("To", range, to.into())];
    let custom = form("row bottom", ends.into_iter().chain([any.repeats().submits().view()]).collect());
    let show = move |RolledAmount { value, working, faces: mut rolled }| {
        rolled.truncate(MOST_SHOWN);
        rolled.iter_mut().for_each(|face| face.purpose.clear());
        app().announce(&format!("The total is {value}."));
        // The roller may have been closed while its code was loading.
        faces.try_set(rolled);
        total.try_set(working);
        clears.try_update(|clears| *clears += 1);
    };
    let roll = Button::new("Roll the formula", move || {
        let formula = formula.get_untracked();
        with_later(move |later| (later.roll_formula)(&formula).map_or_else(|fault| app().complain(&fault), show));
    });
    let input = text_input("Formula, such as 4d6kh3 + 2", limits::NAME, formula.into());
    let by_formula = form("row bottom", vec![input, roll.repeats().submits().view()]);
    let felt = tray(report, Arc::new(move || clears.get()), None);
    block("stack", vec![felt, line("headline", text(move || total.get())), row(common), by_formula, custom])
}
