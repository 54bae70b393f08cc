use crate::fight::{Audience, Fight, Fighter, FighterId, Side, StatusRow};
use crate::ui::prelude::*;

pub(in crate::ui) fn fighter_row(row: &StatusRow) -> AnyView {
    card_of(row, &[])
}

/// As the GM sees it, with what the rules attack.
pub(super) fn gms_row(fight: &Fight, id: FighterId, fighter: &Fighter) -> AnyView {
    card_of(&fight.row(id, fighter, Audience::Gm), &fighter.defences(&fight.system, &fight.scene.rules))
}

fn card_of(row: &StatusRow, defences: &[String]) -> AnyView {
    let defences =
        (row.standing && !defences.is_empty()).then(|| view! { <span class="defences">{defences.join(" · ")}</span> });
    let side = if row.side == Side::Heroes { "hero" } else { "foe" };
    let class = format!(
        "fighter {side}{}{}",
        if row.has_turn { " acting" } else { "" },
        if row.standing { "" } else { " out" }
    );
    let turn = row.has_turn.then(|| view! { <span class="turn-mark">"to act"</span> });
    view! {
        <div class=class>
            <p><b>{row.name.clone()}</b>" "<small>{side}</small>" "{turn}</p>
            {gauges(&row.gauges)}
            {defences}
            {badges(&row.badges)}
        </div>
    }
    .into_any()
}
