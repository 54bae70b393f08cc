//! The toast, the dialog, and what a screen reader is told.

use std::sync::Arc;

use leptos::prelude::*;

use super::App;
use crate::ui::widgets::Handler;

#[derive(Clone)]
pub(in crate::ui) struct Toast {
    pub text: String,
    pub is_fault: bool,
    pub offer: Option<ToastButton>,
}

/// A toast's button.
#[derive(Clone)]
pub(in crate::ui) struct ToastButton {
    pub label: &'static str,
    pub take: Handler,
}

impl App {
    pub(in crate::ui) fn tell(self, text: &str) {
        self.toast.set(Some(Toast { text: text.to_owned(), is_fault: false, offer: None }));
    }

    pub(in crate::ui) fn complain(self, text: &str) {
        self.toast.set(Some(Toast { text: text.to_owned(), is_fault: true, offer: None }));
    }

    /// Shows a toast with a button.
    pub(in crate::ui) fn ask(self, text: &str, label: &'static str, take: Handler) {
        self.toast.set(Some(Toast {
            text: text.to_owned(),
            is_fault: false,
            offer: Some(ToastButton { label, take }),
        }));
    }

    pub(in crate::ui) fn announce(self, text: &str) {
        // A screen reader skips a text that has not changed, and two rolls can read alike.
        let again = if *self.announcement.read_untracked() == text { "\u{a0}" } else { "" };
        self.announcement.set(format!("{text}{again}"));
    }

    /// A dialog's contents must not read the signals of the screen that opened it, which may go first.
    pub(in crate::ui) fn open_dialog(self, title: &str, contents: impl Fn() -> AnyView + Send + Sync + 'static) {
        self.toast.set(None);
        self.dialog.set(Some((title.to_owned(), Arc::new(contents))));
    }

    pub(in crate::ui) fn close_dialog(self) {
        self.dialog.set(None);
    }
}
