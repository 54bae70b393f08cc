//! The one program that the page and its workers all run. With the `split` feature, src/scripts/finish-build.sh cuts
//! it into parts at these functions, so that each thread loads only what it calls.

use reckoner::entry::{self, Later, Links, Loaders};
use wasm_bindgen_futures::spawn_local;

/// The part could not be downloaded.
struct NotLoaded;

#[cfg(feature = "split")]
impl From<wasm_split_helpers::SplitLoaderError> for NotLoaded {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        NotLoaded
    }
}

/// Defines an async function that loads its part, if the program is split, and then calls an entry.
macro_rules! part {
    ($name:ident, $entry:path, $output:ty) => {
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn $name() -> Result<$output, NotLoaded> {
            Ok($entry())
        }

        #[cfg(not(feature = "split"))]
        async fn $name() -> Result<$output, NotLoaded> {
            Ok($entry())
        }
    };
}

part!(links, entry::links, Links);
part!(later, entry::later, Later);
part!(worker, entry::analysis_worker, ());
part!(reader, entry::reader_worker, ());

fn main() {
    let Some(name) = entry::worker_name() else {
        return entry::page(Loaders {
            later: || Box::pin(async { later().await.ok() }),
            links: || Box::pin(async { links().await.ok() }),
        });
    };
    spawn_local(async move {
        let started = if name == "reader" { reader().await } else { worker().await };
        assert!(started.is_ok(), "a worker is given its part's files");
    });
}
