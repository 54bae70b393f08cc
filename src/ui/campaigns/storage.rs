use crate::ui::figures::{decimal, grouped};
use crate::ui::prelude::*;

pub(super) fn storage() -> AnyView {
    let app = app();
    let usage = live(move || {
        let used = app.used.get();
        let capacity = app.with_shelf(|shelf| shelf.capacity());
        let share = used as f64 / capacity as f64;
        let words = format!(
            "{}% full: {} of {} characters.",
            decimal(share * 100.0),
            grouped(used as i64),
            grouped(capacity as i64)
        );
        block("stack tight", vec![line("", words), meter(share)])
    });
    let persistence = live(move || match app.persistent.get() {
        true => hint("The browser has agreed not to clear this site by itself."),
        false => row(vec![button("Ask the browser to keep it", move || {
            app.ask_to_persist();
            app.tell("Asked. A browser can refuse without a word, so keep a backup too.");
        })]),
    });
    let offline = move || {
        if app.offline.get().works {
            "Every screen works offline."
        } else {
            "Not available offline yet. That needs one full visit, over https or from this same machine."
        }
    };
    card("", "Storage", vec![usage, persistence, hint(text(move || offline().to_owned()))])
}
