use leptos::prelude::*;

/// A line drawing on a 24-unit square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) struct Icon(&'static str);

impl Icon {
    pub(in crate::ui) const DIE: Icon =
        Icon("M12 2l10 9-1 4-9 7-9-7-1-4zM12 2l5 12-5 3-5-3zM17 14l4 1M7 14l-4 1M12 17v5");
    pub(in crate::ui) const SHEET: Icon = Icon("M6 3h9l4 4v14H6zM15 3v4h4M9 12h7M9 16h7M9 8h2");
    pub(in crate::ui) const SWORDS: Icon =
        Icon("M4 4h3l11 11-3 3L4 7zM13 20l7-7M17 17l4 4M20 4h-3l-4 4M20 4v3l-4 4M4 13l7 7M7 17l-4 4");
    pub(in crate::ui) const FLASK: Icon = Icon("M9 3h6M10 3v6l-6 10q0 2 2 2h12q2 0 2-2L14 9V3M7 15h10");
    pub(in crate::ui) const BOOK: Icon = Icon("M12 6q-4-3-9-2v14q5-1 9 2 4-3 9-2V4q-5-1-9 2v14");
    pub(in crate::ui) const SWAP: Icon = Icon("M4 8h15l-4-4M20 16H5l4 4");
    pub(in crate::ui) const CLOSE: Icon = Icon("M6 6l12 12M18 6L6 18");
    pub(in crate::ui) const BIN: Icon = Icon("M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6");
    pub(in crate::ui) const PLUS: Icon = Icon("M12 5v14M5 12h14");
    pub(in crate::ui) const MINUS: Icon = Icon("M5 12h14");
    pub(in crate::ui) const UNDO: Icon = Icon("M9 5L4 10l5 5M4 10h10q6 0 6 5t-6 5h-2");
    pub(in crate::ui) const REDO: Icon = Icon("M15 5l5 5-5 5M20 10H10q-6 0-6 5t6 5h2");
    pub(in crate::ui) const CLOCK: Icon = Icon("M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l4 2");
    pub(in crate::ui) const BACK: Icon = Icon("M14 5l-7 7 7 7");
    pub(in crate::ui) const UP: Icon = Icon("M12 19V5M6 11l6-6 6 6");
    pub(in crate::ui) const TICK: Icon = Icon("M5 13l5 5L20 7");
    pub(in crate::ui) const ALERT: Icon = Icon("M12 3l10 18H2zM12 10v5M12 18v.1");
    pub(in crate::ui) const EYE: Icon = Icon("M2 12q10-13 20 0-10 13-20 0M12 9a3 3 0 100 6 3 3 0 000-6");

    pub(in crate::ui) fn view(self) -> AnyView {
        view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=self.0 /></svg> }.into_any()
    }
}
