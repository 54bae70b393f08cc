//! Numbers each function's locals alike, so that the same work is the same bytes whatever function it is in.

use std::cmp::Reverse;

use wasm_encoder::Instruction::{self, LocalGet, LocalSet, LocalTee};
use wasm_encoder::ValType;

use crate::module::Function;

/// The number of the most used local, which is nearly always the address of the stack frame. Few functions have more
/// parameters than this, and those with fewer get unused locals to fill the gap.
const FIRST: u32 = 6;

fn local_in<'a>(instruction: &'a mut Instruction) -> Option<&'a mut u32> {
    match instruction {
        LocalGet(local) | LocalSet(local) | LocalTee(local) => Some(local),
        _ => None,
    }
}

pub fn renumber(function: &mut Function) {
    let Function { parameters, locals, code, .. } = function;
    if locals.is_empty() {
        return;
    }
    let mut numbers: Vec<u32> = (0..*parameters + locals.len() as u32).collect();
    let mut uses = vec![0; numbers.len()];
    for local in code.iter_mut().filter_map(local_in) {
        uses[*local as usize] += 1;
    }
    let mut ranked: Vec<(usize, ValType)> = (*parameters as usize..).zip(locals.drain(..)).collect();
    // Locals of one type are declared together.
    ranked.sort_by_key(|&(local, kind)| (kind, Reverse(uses[local])));
    locals.resize(FIRST.saturating_sub(*parameters) as usize, ValType::I32);
    for (local, kind) in ranked {
        numbers[local] = *parameters + locals.len() as u32;
        locals.push(kind);
    }
    for local in code.iter_mut().filter_map(local_in) {
        *local = numbers[*local as usize];
    }
}

#[test]
fn the_most_used_local_comes_first_and_each_keeps_its_type() {
    let mut function = Function::default();
    function.parameters = 1;
    function.locals = vec![ValType::F64, ValType::I32, ValType::I32];
    function.code = vec![LocalGet(0), LocalSet(1), LocalTee(2), LocalGet(3), LocalSet(3)];
    renumber(&mut function);
    let numbers: Vec<u32> = function.code.iter_mut().filter_map(local_in).map(|local| *local).collect();
    assert_eq!(numbers, [0, 8, 7, 6, 6]);
    assert_eq!(function.locals[5..], [ValType::I32, ValType::I32, ValType::F64]);
}
