use crate::browser::files;
use crate::browser::offline::Offline;
use crate::campaign::{CAPACITY, SetAside};
use crate::ui::figures::{decimal, grouped};
use crate::ui::prelude::*;

pub(super) fn storage() -> AnyView {
    let app = app();
    let usage = live(move || {
        let (used, share) = (app.used.get(), app.used.get() as f64 / CAPACITY as f64);
        let words = format!(
            "{}% full: {} of {} characters.",
            decimal(share * 100.0),
            grouped(used as i64),
            grouped(CAPACITY as i64)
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
    let offline = move || match app.offline.get() {
        Offline::Unavailable => {
            "Not available offline yet. That needs one full visit, over https or from this same machine."
        }
        _ => "Every screen works offline.",
    };
    let set_aside = live(move || block("stack", app.set_aside.get().into_iter().map(set_aside).collect()));
    card("", "Storage", vec![usage, persistence, hint(text(move || offline().to_owned())), set_aside])
}

fn set_aside(aside: SetAside) -> AnyView {
    let (words, kept) = (format!("{}: {}", aside.key, aside.why), aside.clone());
    let download = button("Download it", move || files::download(&kept.key, "json", &kept.text));
    let discard = Button::new("Discard it", move || app().discard(&aside)).danger().view();
    block("entry stack tight", vec![line("", words), row(vec![download, discard])])
}
