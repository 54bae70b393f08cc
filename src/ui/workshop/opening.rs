//! Reading a rulebook back into the draft from a post, a link or a file.

use std::sync::Arc;

use leptos::task::spawn_local;

use super::desk::replace_draft;
use crate::browser::files;
use crate::exchange::rulebook_post::{rulebook_in, rulebook_in_file};
use crate::schema::limits;
use crate::ui::prelude::*;

pub(super) fn open_opening() {
    app().open_dialog("Open a rulebook", || {
        let pasted = RwSignal::new(String::new());
        let picked = |bytes: Result<Vec<u8>, String>| {
            spawn_local(async { take(read_file(bytes).await) });
        };
        let read = Button::new("Put in the draft", move || take(rulebook_in(&pasted.get_untracked())));
        let parts = vec![
            block("cells", vec![text_area("Paste a post, a link or a rulebook", limits::FILE_BYTES, pasted.into())]),
            row(vec![
                read.primary().enabled(move || !pasted.read().trim().is_empty()).view(),
                file_input("Or choose a file", ".txt,text/plain", Arc::new(picked)),
            ]),
            hint("It takes the place of the draft, and that can be undone. Nothing is played until you put it to use."),
        ];
        block("stack", parts)
    });
}

async fn read_file(bytes: Result<Vec<u8>, String>) -> Result<String, String> {
    let bytes = bytes?;
    rulebook_in_file(files::decode(&bytes).await?, &bytes)
}

fn take(rulebook: Result<String, String>) {
    match rulebook {
        Ok(text) if text.trim().is_empty() => app().complain("There is no rulebook in that."),
        Ok(text) => replace_draft("That rulebook is now the draft.", &text),
        Err(refusal) => app().complain(&refusal),
    }
}
