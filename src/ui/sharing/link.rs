use std::sync::Arc;

use super::copyable;
use crate::browser::page;
use crate::exchange::link::Shared;
use crate::ui::figures::counted;
use crate::ui::prelude::*;

pub(in crate::ui) fn open_calculation_link() {
    open_link("It carries both fighters' stats, the switches and any dice rolled.", Shared::calculation(&app().now()));
}

/// `carries` tells the sender what they are about to give away.
pub(in crate::ui) fn open_link(carries: &'static str, shared: Shared) {
    app().open_dialog("Share a link", move || match shared.write() {
        Ok(contents) => {
            let address = page::address_of(&Route::Open(contents).hash());
            let length =
                hint(format!("{}. Nothing is uploaded: it is all in the link.", counted(address.len(), "character")));
            block("stack", vec![line("", carries), copyable("Link", "Copy link", address, 4, Arc::new(|| {})), length])
        }
        Err(refusal) => fault(&refusal.to_string()),
    });
}
