//! The page as a release ships it: src/scripts/finish-build.sh cuts it in two at `load`.

use reckoner::entry::{Later, later, page};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[wasm_split(later, fallible)]
fn load() -> Result<Later, SplitLoaderError> {
    Ok(later())
}

fn main() {
    page(|| Box::pin(async { load().await.ok() }));
}
