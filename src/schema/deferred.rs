//! Functions that the first screen has a call to, but makes only once a later part of the program has loaded.
//!
//! A release puts all that the first screen can reach into its first file. Decoding a save can reach the rulebook
//! language, though a first visit never does, and serde has no way to be handed a function. So such a call goes through
//! `if_loaded`, and the part that holds the function announces it with `load`. The pointer's type says which is meant.

use std::any::Any;
use std::cell::RefCell;

thread_local! {
    static LOADED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn load<Pointer: Copy + 'static>(function: Pointer) {
    if find::<Pointer>().is_none() {
        LOADED.with_borrow_mut(|loaded| loaded.push(Box::new(function)));
    }
}

/// Outside a browser the program is whole. Inside one the argument is unused, so the caller keeps no link to it.
#[inline(always)]
pub(crate) fn if_loaded<Pointer: Copy + 'static>(function: Pointer) -> Option<Pointer> {
    if cfg!(target_family = "wasm") { find() } else { Some(function) }
}

fn find<Pointer: Copy + 'static>() -> Option<Pointer> {
    LOADED.with_borrow(|loaded| loaded.iter().find_map(|function| function.downcast_ref().copied()))
}

#[test]
fn a_function_is_found_by_its_type_once_it_is_loaded() {
    type Signed = fn(i32) -> i32;
    load(u32::isqrt as fn(u32) -> u32);
    assert!(find::<Signed>().is_none());
    load(i32::abs as Signed);
    assert_eq!(find::<Signed>().map(|function| function(-4)), Some(4));
}
