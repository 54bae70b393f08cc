use crate::dice::Face;
use crate::ui::prelude::*;

/// A die's outline and the edges between its faces, on a 64-unit square.
struct DieShape {
    class: &'static str,
    outline: &'static str,
    facets: &'static str,
}

const D4: DieShape =
    DieShape { class: "die d4", outline: "M32 2L63 58H1z", facets: "M32 13L54 52H10zM32 2v11M63 58l-9-6M1 58l9-6" };
const D6: DieShape = DieShape {
    class: "die",
    outline: "M11 6h42q5 0 5 5v42q0 5-5 5H11q-5 0-5-5V11q0-5 5-5z",
    facets: "M13 13h38v38H13zM7 7l6 6M57 7l-6 6M57 57l-6-6M7 57l6-6",
};
const D8: DieShape =
    DieShape { class: "die d8", outline: "M32 1l27 15.5v31L32 63 5 47.5v-31z", facets: "M32 1L59 47.5H5z" };
const D12: DieShape = DieShape {
    class: "die d12",
    outline: "M32 1l18 6 11.5 15.5v19L50 57l-18 6-18-6L2.5 41.5v-19L14 7z",
    facets: "M32 11l20 14.5L44.5 49h-25L12 25.5zM32 1v10M61.5 22.5L52 25.5M50 57l-5.5-8M14 57l5.5-8M2.5 22.5l9.5 3",
};
const FATE_DIE: DieShape = DieShape { class: "die fate", facets: "", ..D6 };
const D10: DieShape = DieShape {
    class: "die d10",
    outline: "M32 1L62 28l-1 11L32 63 3 39 2 28z",
    facets: "M32 1L51 40 32 51 13 40zM51 40l10-1M13 40L3 39M32 51v12",
};
const TENS: DieShape = DieShape { class: "die d10 tens", ..D10 };
const D20: DieShape = DieShape {
    class: "die d20",
    outline: "M32 1l27 15.5v31L32 63 5 47.5v-31z",
    facets: "M32 11l20 35H12zM32 1v10L5 16.5 12 46l-7 1.5M32 11l27 5.5L52 46l7 1.5M12 46l20 17 20-17",
};
const COIN: DieShape = DieShape {
    class: "die coin",
    outline: "M32 3a29 29 0 100 58 29 29 0 000-58",
    facets: "M32 9a23 23 0 100 46 23 23 0 000-46",
};
const ANY_RANGE: DieShape = DieShape {
    class: "die",
    outline: "M17 5h30q12 0 12 12v30q0 12-12 12H17Q5 59 5 47V17Q5 5 17 5z",
    facets: "M32 11c12-6 27 9 21 21 6 12-9 27-21 21-12 6-27-9-21-21-6-12 9-27 21-21z",
};
const HEAP: DieShape =
    DieShape { class: "die heap", outline: "M32 3l29 12v34L32 61 3 49V15z", facets: "M3 15l29 6 29-6" };

/// What became of a die after it fell.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct DieMarks {
    pub dropped: bool,
    pub exploded: bool,
}

impl DieMarks {
    pub(super) fn words(self) -> Option<&'static str> {
        match (self.exploded, self.dropped) {
            (true, true) => Some("exploded, dropped"),
            (true, false) => Some("exploded"),
            (false, true) => Some("dropped"),
            (false, false) => None,
        }
    }
}

/// A face as its die prints it.
pub(super) fn printed(face: &Face, value: i32) -> String {
    match (face.count, face.low, face.high, value) {
        (1, -1, 1, 1) => "+".to_owned(),
        (1, -1, 1, -1) => "−".to_owned(),
        _ => value.to_string().replace('-', "−"),
    }
}

fn shaped(shape: &DieShape, shown: String) -> AnyView {
    let class = if shown.chars().count() > 3 { "face long" } else { "face" };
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
pub(super) fn die(face: &Face, marks: Memo<DieMarks>) -> AnyView {
    let value = face.value;
    let shape = match (face.count, face.low, face.high) {
        (2.., ..) => &HEAP,
        (_, -1, 1) => &FATE_DIE,
        (_, 1, 2) => &COIN,
        (_, 1, 4) => &D4,
        (_, 1, 6) => &D6,
        (_, 1, 8) => &D8,
        (_, 1, 10) => &D10,
        (_, 1, 12) => &D12,
        (_, 1, 20) => &D20,
        _ => &ANY_RANGE,
    };
    let dice = match (face.count, face.low, face.high) {
        (1, 1, 100) => vec![shaped(&TENS, format!("{}0", value / 10 % 10)), shaped(&D10, (value % 10).to_string())],
        _ => vec![shaped(shape, printed(face, value))],
    };
    view! {
        <span
            class="dice"
            class:tumbling=!face.typed
            class:dropped=following(move || marks.get().dropped)
            class:exploded=following(move || marks.get().exploded)
        >
            {dice}
        </span>
    }
    .into_any()
}

/// What the tray shows before a roll.
pub(super) fn resting_dice() -> AnyView {
    let dice = [&COIN, &D10, &ANY_RANGE].map(|shape| shaped(shape, String::new()));
    view! { <span class="dice resting">{Vec::from(dice)}</span> }.into_any()
}
