use crate::fight::{Row, Side};
use crate::ui::prelude::*;

pub(in crate::ui) fn fighter_row(row: &Row) -> AnyView {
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
            {badges(&row.badges)}
        </div>
    }
    .into_any()
}
