use std::sync::Arc;

use super::copying::{chosen_format, copyable, format_choice};
use super::qr_code::qr_code;
use crate::browser::{files, page};
use crate::campaign::PostFormat;
use crate::exchange::envelope::LinkFault;
use crate::exchange::link::Link;
use crate::ui::figures::counted;
use crate::ui::prelude::*;

/// A link that will not change, under what it `carries`, which tells the sender what they are about to give away.
pub(in crate::ui) fn explained_link(carries: &str, link: Link) -> AnyView {
    block("stack", vec![line("", carries.to_owned()), link_offer("Reckoner link".to_owned(), move || link.clone())])
}

/// The choice of format, and a link to copy or to save as a file with this `title`.
pub(super) fn link_offer(title: String, link: impl Fn() -> Link + Send + Sync + 'static) -> AnyView {
    let text = memo(move || link().write());
    let format = chosen_format();
    let offer = live(move || {
        let title = title.clone();
        let save = move || {
            save_as_file(&title, text.get_untracked());
        };
        offer(text.get(), format.get(), Arc::new(|| {}), Arc::new(save))
    });
    block("stack", vec![format_choice(), offer])
}

pub(super) fn address(text: &str) -> String {
    page::address_of(&format!("{}/{text}", Route::Open(String::new()).hash()))
}

/// Says whether there was a link to save.
pub(super) fn save_as_file(title: &str, text: Result<String, LinkFault>) -> bool {
    match &text {
        Ok(text) => files::download(title, "txt", &format!("{}\n", address(text))),
        Err(refusal) => app().complain(&refusal.to_string()),
    }
    text.is_ok()
}

/// A link to copy, scan or `save`, with a warning if it will not fit where it is going.
pub(super) fn offer(text: Result<String, LinkFault>, format: PostFormat, copied: Handler, save: Handler) -> AnyView {
    let address = match text {
        Ok(text) => address(&text),
        Err(refusal) => return fault(&refusal.to_string()),
    };
    let length = address.len();
    let limit = format.message_limit();
    let code = qr_code(&address);
    let copy = move |beside| copyable("Link", "Copy link", address.clone(), 2, copied.clone(), beside);
    let save = Button::new("Save as a file", move || save());
    if length <= limit {
        let size = hint(format!("{}. Nothing is uploaded: it is all in the link.", counted(length, "character")));
        return block("stack outgoing", vec![copy(save.view()), code, size]);
    }
    let place = if format == PostFormat::BbCode { "many forums" } else { format.label() };
    let warning = format!(
        "This link is too long for {place}: {}, where a message holds {}. Attach it as a file instead. \
         Whoever gets it opens it in Reckoner, from Campaigns.",
        counted(length, "character"),
        counted(limit, "character"),
    );
    block(
        "stack outgoing",
        vec![
            fault(&warning),
            row(vec![save.primary().view()]),
            fold("Copy it all the same", move || copy(nothing())),
            code,
        ],
    )
}
