//! An order of functions in which gzip finds many repeats.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use wasm_encoder::Instruction;

use crate::module::Module;

/// The length of a run of bytes that is worth repeating.
const RUN: usize = 6;
/// How far back a repeat is counted on. Gzip sees 32 KB, some of which the next function itself takes.
const WINDOW: usize = 16_000;
/// A run that is in more functions than this is near at hand in any order.
const COMMON: usize = 60;
/// Keeps the tiniest functions from always coming first.
const HANDICAP: usize = 20;
/// Indices under this take one byte.
const SHORT_INDICES: u32 = 128;

/// The places of a module's functions: first the most called, while indices are short, and then the rest by likeness.
pub fn of(module: &Module) -> Vec<usize> {
    let mut calls = vec![0; module.imported as usize + module.functions.len()];
    for instruction in module.functions.iter().flat_map(|function| &function.code) {
        if let Instruction::Call(index) = instruction {
            calls[*index as usize] += 1;
        }
    }
    let mut places: Vec<usize> = (0..module.functions.len()).collect();
    places.sort_by_key(|place| Reverse(calls[module.imported as usize + place]));
    let short = places.len().min(SHORT_INDICES.saturating_sub(module.imported) as usize);
    let rest = places.split_off(short);
    let bodies: Vec<_> =
        rest.iter().map(|&place| module.functions[place].encoded(|index| index).into_raw_body()).collect();
    let bodies: Vec<&[u8]> = bodies.iter().map(Vec::as_slice).collect();
    places.extend(by_likeness(&bodies).into_iter().map(|body| rest[body]));
    places
}

/// Each function is the one, of those left, that has the greatest share of its runs in the bytes just before.
fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let mut window = Window::new(bodies);
    let (mut left, mut order): (Vec<usize>, _) = ((0..bodies.len()).collect(), Vec::new());
    let mut recent = VecDeque::new();
    let mut length = 0;
    while let Some(place) = (0..left.len()).max_by_key(|&place| window.likeness(left[place])) {
        let function = left.swap_remove(place);
        order.push(function);
        window.count(function, 1);
        length += bodies[function].len();
        while let Some(oldest) = recent.pop_front_if(|_| length > WINDOW) {
            window.count(oldest, -1);
            length -= bodies[oldest].len();
        }
        recent.push_back(function);
    }
    order
}

struct Window {
    /// By function: its runs.
    runs: Vec<Vec<usize>>,
    /// By run: the functions that have it, and how many of those are in the window.
    holders: Vec<(Vec<usize>, i32)>,
    /// By function: how many of its runs are in the window.
    shared: Vec<i32>,
}

impl Window {
    fn new(bodies: &[&[u8]]) -> Self {
        let mut numbers = FxHashMap::<&[u8], usize>::default();
        let mut runs = vec![Vec::new(); bodies.len()];
        let mut holders = Vec::<(Vec<usize>, i32)>::new();
        for (function, body) in bodies.iter().enumerate() {
            for bytes in body.windows(RUN) {
                let run = *numbers.entry(bytes).or_insert(holders.len());
                holders.resize_with(numbers.len(), Default::default);
                if holders[run].0.last() != Some(&function) {
                    holders[run].0.push(function);
                    runs[function].push(run);
                }
            }
        }
        Window { runs, holders, shared: vec![0; bodies.len()] }
    }

    fn likeness(&self, function: usize) -> usize {
        (self.shared[function] as usize) * 10_000 / (self.runs[function].len() + HANDICAP)
    }

    /// Counts a function's runs into the window with 1, or out of it with -1.
    fn count(&mut self, function: usize, change: i32) {
        for &run in &self.runs[function] {
            let (holders, present) = &mut self.holders[run];
            let was_present = *present > 0;
            *present += change;
            if was_present != (*present > 0) && holders.len() < COMMON {
                holders.iter().for_each(|&holder| self.shared[holder] += change);
            }
        }
    }
}

#[test]
fn like_functions_end_up_side_by_side_and_none_is_lost() {
    let bodies: [&[u8]; 4] =
        [b"alpha beta gamma 1", b"one two three four A", b"alpha beta gamma 2", b"one two three four B"];
    assert_eq!(by_likeness(&bodies), [3, 1, 2, 0]);
}
