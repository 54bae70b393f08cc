//! Cuts the program at the functions that src/main.rs marks: `split PROGRAM FOLDER`.
//!
//! The first screen becomes `reckoner.wasm`. Every other file is named after the parts that use it.
//! wasm-split's own command has no option to name the loader, and does not say which parts use a file.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use wasm_split_cli_support::{Options, transform};

/// What the program imports its loader from. public/split.js replaces the one that is generated.
const LOADER: &str = "./split.js";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else { return Err("Usage: split PROGRAM FOLDER".into()) };
    let program = fs::read(program)?;
    let first_screen = folder.join("reckoner.wasm");
    let mut options = Options::new(&program);
    options.output_dir = folder;
    options.main_out_path = &first_screen;
    options.link_name = LOADER;
    let files_by_part = transform(options)?.prefetch_map;
    fs::remove_file(folder.join(LOADER))?;

    let mut parts_by_file = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (part, files) in &files_by_part {
        for file in files {
            parts_by_file.entry(file).or_default().insert(part);
        }
    }
    for (file, parts) in parts_by_file {
        let name = Vec::from_iter(parts).join("-");
        fs::rename(folder.join(format!("{file}.wasm")), folder.join(format!("{name}.wasm")))?;
    }
    Ok(())
}
