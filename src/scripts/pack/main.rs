//! Rewrites WebAssembly modules so that gzip makes them smaller: `pack SMALL_CSV MODULE...`.
//!
//! Names are dropped, numbers that the linker padded are written short, like functions are put side by side, and what
//! is written out in thousands of places becomes a call.

mod locals;
mod module;
mod order;
mod stores;

use std::error::Error;
use std::fs;

use rustc_hash::FxHashSet;

use module::Module;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let mut paths = std::env::args_os().skip(1);
    // rustc-wrapper.sh lists the functions that are built for size. Without its list, none of ours is taken to be.
    let list = fs::read_to_string(paths.next().ok_or("Usage: pack SMALL_CSV MODULE...")?).unwrap_or_default();
    let small = list.lines().filter_map(|line| line.strip_suffix(",minsize")).collect();
    for path in paths {
        fs::write(&path, packed(&fs::read(&path)?, &small)?)?;
    }
    Ok(())
}

/// The allocator, and those of our own functions that are not listed. Other crates are built for size.
fn is_for_speed(name: &str, small: &FxHashSet<&str>) -> bool {
    // The optimiser numbers its copies of a function after a dot.
    let original = name.split('.').next().unwrap_or(name);
    name.is_empty() || name.contains("dlmalloc") || name.contains("reckoner") && !small.contains(original)
}

fn packed(bytes: &[u8], small: &FxHashSet<&str>) -> Fallible<Vec<u8>> {
    let mut module = Module::read(bytes)?;
    stores::share(&mut module, |name| !is_for_speed(name, small));
    for function in &mut module.functions {
        locals::renumber(function);
    }
    module.write(&order::of(&module))
}
