//! A link as a QR code, for a phone across the table.

use qrcodegen::{QrCode, QrCodeEcc};

use crate::ui::prelude::*;

/// The white margin that a reader needs, in modules.
const MARGIN: i32 = 4;
/// A whole number of pixels keeps every module the same size.
const PIXELS: i32 = 3;
const LEAST_WIDTH: i32 = 240;

/// It corrects few errors, since a screen has no smudges, and so holds the longest link that any code can.
pub(super) fn qr_code(address: &str) -> AnyView {
    let Ok(code) = QrCode::encode_text(address, QrCodeEcc::Low) else {
        return hint("It is too long for a QR code.");
    };
    let side = code.size() + 2 * MARGIN;
    let width = side * PIXELS.max(LEAST_WIDTH / side);
    let bounds = format!("-{MARGIN} -{MARGIN} {side} {side}");
    view! {
        <svg class="qr-code" role="img" aria-label="QR code of the link" viewBox=bounds width=width.to_string()>
            <path d=dark_modules(&code) />
        </svg>
    }
    .into_any()
}

/// An SVG path, with a rectangle for each run of them in a row.
fn dark_modules(code: &QrCode) -> String {
    let mut path = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y) && !code.get_module(x - 1, y)) {
            let length = (x..).take_while(|&x| code.get_module(x, y)).count();
            path += &format!("M{x} {y}h{length}v1h-{length}z");
        }
    }
    path
}
