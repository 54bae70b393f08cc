use crate::dice::Face;
use crate::ui::prelude::*;

/// A die's outline and the edges between its faces, on a 64-unit square.
struct Shape {
    class: &'static str,
    outline: &'static str,
    facets: &'static str,
}

const D10: Shape = Shape {
    class: "die d10",
    outline: "M32 1L62 28l-1 11L32 63 3 39 2 28z",
    facets: "M32 1L51 40 32 51 13 40zM51 40l10-1M13 40L3 39M32 51v12",
};
const TENS: Shape = Shape { class: "die d10 tens", ..D10 };
const D20: Shape = Shape {
    class: "die d20",
    outline: "M32 1l27 15.5v31L32 63 5 47.5v-31z",
    facets: "M32 11l20 35H12zM32 1v10L5 16.5 12 46l-7 1.5M32 11l27 5.5L52 46l7 1.5M12 46l20 17 20-17",
};
const COIN: Shape = Shape {
    class: "die coin",
    outline: "M32 3a29 29 0 100 58 29 29 0 000-58",
    facets: "M32 9a23 23 0 100 46 23 23 0 000-46",
};
const LUCK: Shape = Shape {
    class: "die luck",
    outline: "M17 5h30q12 0 12 12v30q0 12-12 12H17Q5 59 5 47V17Q5 5 17 5z",
    facets: "M32 11c12-6 27 9 21 21 6 12-9 27-21 21-12 6-27-9-21-21-6-12 9-27 21-21z",
};
const HEAP: Shape = Shape { class: "die heap", outline: "M32 3l29 12v34L32 61 3 49V15z", facets: "M3 15l29 6 29-6" };

fn shaped(shape: &Shape, shown: String) -> AnyView {
    let class = if shown.len() > 3 { "face long" } else { "face" };
    view! {
        <span class=shape.class>
            <svg viewBox="0 0 64 64" aria-hidden="true">
                <path class="body" d=shape.outline />
                <path class="facets" d=shape.facets />
            </svg>
            <span class=class>{shown}</span>
        </span>
    }
    .into_any()
}

/// The die, or for a d100 the pair, showing its face. The face is decided before it tumbles.
pub(super) fn die(face: &Face) -> AnyView {
    let value = face.value;
    let dice = match (face.count, face.low, face.high) {
        (2.., ..) => vec![shaped(&HEAP, value.to_string())],
        (_, 1, 2) => vec![shaped(&COIN, value.to_string())],
        (_, 1, 10) => vec![shaped(&D10, value.to_string())],
        (_, 1, 20) => vec![shaped(&D20, value.to_string())],
        (_, 1, 100) => vec![shaped(&TENS, format!("{}0", value / 10 % 10)), shaped(&D10, (value % 10).to_string())],
        _ => vec![shaped(&LUCK, value.to_string())],
    };
    let class = if face.typed { "dice" } else { "dice tumbling" };
    view! { <span class=class>{dice}</span> }.into_any()
}

/// What the tray shows before a roll.
pub(super) fn resting_dice() -> AnyView {
    let dice = [&COIN, &D10, &LUCK].map(|shape| shaped(shape, String::new()));
    view! { <span class="dice resting">{Vec::from(dice)}</span> }.into_any()
}
