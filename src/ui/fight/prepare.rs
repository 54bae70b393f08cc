use super::FightHandle;
use super::forecast::outlook;
use crate::campaign::Campaign;
use crate::fight::{Side, Squad};
use crate::ui::lineup;
use crate::ui::prelude::*;
use crate::ui::sheets::rest_button;

pub(super) fn prepare(handle: FightHandle) -> AnyView {
    let app = app();
    let sides =
        Bind::new(move || handle.get().lineup.clone(), move |lineup| handle.edit(|fight| fight.lineup = lineup));
    let scenario = memo(move || app.campaign.read().scenario_of(&handle.get().lineup));
    let start =
        Button::new("Start the fight", move || handle.step(|campaign, id, random| campaign.start_fight(id, random)));
    let start = start.enabled(move || scenario.read().check().is_ok());
    let balance = button("Balance it in the lab", move || {
        app.edit(|campaign| campaign.take_to_the_lab(&handle.id()));
        app.go(Route::Lab(String::new()));
    });
    let lab_differs = move || {
        let campaign = app.campaign.read();
        campaign
            .fight_in_the_lab()
            .is_some_and(|(id, fight)| *id == handle.id() && fight.lineup != campaign.lab_lineup())
    };
    let from_lab = when(lab_differs, move || {
        button("Use the lab's sides", move || {
            app.edit(Campaign::return_from_the_lab);
        })
    });
    let is_worn = move |squad: &Squad| {
        app.about().pools().any(|(pool, max)| pool.number(&squad.sheet) < max.number(&squad.sheet))
    };
    let rest = when(move || scenario.read().side(Side::Heroes).any(is_worn), rest_button);
    let mut body = vec![
        block("fields", [handle.name_input()].into_iter().chain(lineup::setup(&sides)).collect()),
        lineup::sides(&sides, true),
    ];
    // One that is ready as it opens may need only starting, and on a phone the sides fill the screen.
    let place = if scenario.read_untracked().check().is_ok() { 0 } else { body.len() };
    body.insert(place, row(vec![start.class("button primary big").view(), balance, from_lab, rest]));
    body.extend([
        // It grows as its figures come in, which would move a button below it from under a finger.
        outlook(scenario),
        hint("The fight copies the sheets and rule options when it starts. Until then it waits here."),
    ]);
    screen(
        "stack",
        "Prepare a fight",
        vec![link("All fights", "button", &Route::Fights)],
        vec![card("", "Sides", body)],
    )
}
