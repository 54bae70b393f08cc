//! The compiler writes out each move of a struct, word by word. This makes one function for each common run of such
//! stores, and calls it instead. LLVM's outliner would do the same, if it worked on WebAssembly.

use std::collections::BTreeMap;

use wasm_encoder::Instruction::{self, *};
use wasm_encoder::{MemArg, ValType};

use crate::module::Module;

/// A run that is in fewer places than this does not pay for its function.
const FEWEST_USES: usize = 8;
const MOST_STORES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Byte,
    Short,
    Word,
    Long,
}

/// Some bytes, by their offset from an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Extent {
    offset: u64,
    width: Width,
}

/// What a shared function does, to each extent in turn. Its first parameter is the address to write to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// The second is the address to read from.
    Copy(Vec<Extent>),
    /// The rest are the values.
    Fill(Vec<Extent>),
}

/// Neighbouring stores, and the call that could stand for them.
struct StoreRun<'a> {
    length: usize,
    shape: Shape,
    arguments: Vec<Instruction<'a>>,
}

/// Changes only the functions whose names `may_change` accepts, since a call takes longer than the stores.
pub fn share(module: &mut Module, may_change: impl Fn(&str) -> bool) {
    let places: Vec<usize> = (0..module.functions.len()).filter(|&at| may_change(module.functions[at].name)).collect();
    let mut uses = BTreeMap::<Shape, usize>::new();
    for &place in &places {
        with_calls(&module.functions[place].code, |shape| {
            *uses.entry(shape).or_default() += 1;
            None
        });
    }
    uses.retain(|_, uses| *uses >= FEWEST_USES);
    let shared: BTreeMap<Shape, u32> = uses.into_keys().map(|shape| (shape.clone(), shape.add_to(module))).collect();
    for place in places {
        let function = &mut module.functions[place];
        function.code = with_calls(&function.code, |shape| shared.get(&shape).copied());
    }
}

/// The code, with a call in place of each run for which `function_for` gives one.
fn with_calls<'a>(
    mut code: &[Instruction<'a>],
    mut function_for: impl FnMut(Shape) -> Option<u32>,
) -> Vec<Instruction<'a>> {
    let mut output = Vec::new();
    while !code.is_empty() {
        let run = copy_at(code).or_else(|| fill_at(code));
        let (first, rest) = code.split_at(run.as_ref().map_or(1, |run| run.length));
        match run.and_then(|run| Some((run.arguments, function_for(run.shape)?))) {
            Some((arguments, function)) => output.extend(arguments.into_iter().chain([Call(function)])),
            None => output.extend_from_slice(first),
        }
        code = rest;
    }
    output
}

/// Two or more stores of what has just been loaded, each as far from its source as the first is.
fn copy_at<'a>(code: &[Instruction<'a>]) -> Option<StoreRun<'a>> {
    let one = |four: &[Instruction]| {
        let [LocalGet(to), LocalGet(from), load, store] = four else { return None };
        let read = Extent::loaded_by(load)?;
        let written = Extent::stored_by(store)?;
        let route = (*to, *from, read.offset.wrapping_sub(written.offset));
        (read.width == written.width).then_some((route, written))
    };
    let (route @ (to, from, distance), _) = one(code.get(..4)?)?;
    let alike = code.chunks(4).map_while(one).take_while(|(other, _)| *other == route);
    let mut extents: Vec<Extent> = alike.map(|(_, extent)| extent).take(MOST_STORES).collect();
    let start = start_of(&mut extents)?;
    let arguments = [address(to, start), address(from, start.wrapping_add(distance))].concat();
    Some(StoreRun { length: 4 * extents.len(), shape: Shape::Copy(extents), arguments })
}

/// Two or more stores through one address, of values that no store can change.
fn fill_at<'a>(code: &[Instruction<'a>]) -> Option<StoreRun<'a>> {
    let &LocalGet(to) = code.first()? else { return None };
    let mut stores = Vec::new();
    let mut length = 0;
    while stores.len() < MOST_STORES {
        let value_length = match code[length..] {
            [LocalGet(other), ..] if other != to => break,
            [LocalGet(_), LocalGet(_), I32Const(_), I32Add, _, ..] => 3,
            [LocalGet(_), LocalGet(_) | I32Const(_) | I64Const(_), _, ..] => 1,
            _ => break,
        };
        let Some(extent) = Extent::stored_by(&code[length + 1 + value_length]) else { break };
        stores.push((extent, &code[length + 1..][..value_length]));
        length += value_length + 2;
    }
    // Runs that differ only in their order share a function. That is sound if no two of the stores overlap.
    stores.sort_by_key(|(extent, _)| *extent);
    let mut extents: Vec<Extent> = stores.iter().map(|(extent, _)| *extent).collect();
    if extents.windows(2).any(|pair| pair[0].offset + (1 << pair[0].width as u8) > pair[1].offset) {
        return None;
    }
    let mut arguments = address(to, start_of(&mut extents)?);
    arguments.extend(stores.into_iter().flat_map(|(_, value)| value.to_vec()));
    Some(StoreRun { length, shape: Shape::Fill(extents), arguments })
}

/// Takes the least offset away from them all, and gives it. One extent alone is not a run.
fn start_of(extents: &mut [Extent]) -> Option<u64> {
    let start = extents.iter().map(|extent| extent.offset).min().filter(|_| extents.len() > 1)?;
    extents.iter_mut().for_each(|extent| extent.offset -= start);
    Some(start)
}

fn address<'a>(local: u32, offset: u64) -> Vec<Instruction<'a>> {
    if offset == 0 { vec![LocalGet(local)] } else { vec![LocalGet(local), I32Const(offset as i32), I32Add] }
}

impl Extent {
    fn loaded_by(instruction: &Instruction) -> Option<Extent> {
        let (place, width) = match instruction {
            I32Load8U(place) => (place, Width::Byte),
            I32Load16U(place) => (place, Width::Short),
            I32Load(place) => (place, Width::Word),
            I64Load(place) => (place, Width::Long),
            _ => return None,
        };
        Some(Extent { offset: place.offset, width })
    }

    fn stored_by(instruction: &Instruction) -> Option<Extent> {
        let (place, width) = match instruction {
            I32Store8(place) => (place, Width::Byte),
            I32Store16(place) => (place, Width::Short),
            I32Store(place) => (place, Width::Word),
            I64Store(place) => (place, Width::Long),
            _ => return None,
        };
        Some(Extent { offset: place.offset, width })
    }

    /// The type of its value, its load and its store. They promise no alignment, since their callers differ in it.
    fn access<'a>(self) -> (ValType, Instruction<'a>, Instruction<'a>) {
        let place = MemArg { offset: self.offset, align: 0, memory_index: 0 };
        match self.width {
            Width::Byte => (ValType::I32, I32Load8U(place), I32Store8(place)),
            Width::Short => (ValType::I32, I32Load16U(place), I32Store16(place)),
            Width::Word => (ValType::I32, I32Load(place), I32Store(place)),
            Width::Long => (ValType::I64, I64Load(place), I64Store(place)),
        }
    }
}

impl Shape {
    /// Gives the new function's index.
    fn add_to(&self, module: &mut Module) -> u32 {
        let mut parameters = vec![ValType::I32];
        let mut code = Vec::new();
        match self {
            Shape::Copy(extents) => {
                parameters.push(ValType::I32);
                for (_, load, store) in extents.iter().map(|extent| extent.access()) {
                    code.extend([LocalGet(0), LocalGet(1), load, store]);
                }
            }
            Shape::Fill(extents) => {
                for (kind, _, store) in extents.iter().map(|extent| extent.access()) {
                    code.extend([LocalGet(0), LocalGet(parameters.len() as u32), store]);
                    parameters.push(kind);
                }
            }
        }
        code.push(End);
        module.add(parameters, code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(offset: u64) -> MemArg {
        MemArg { offset, align: 0, memory_index: 0 }
    }

    /// The code with every run replaced, and the runs' shapes.
    fn shared(code: &[Instruction]) -> (String, Vec<Shape>) {
        let mut shapes = Vec::new();
        let code = with_calls(code, |shape| {
            shapes.push(shape);
            Some(9)
        });
        (format!("{code:?}"), shapes)
    }

    #[test]
    fn a_copy_keeps_its_order_and_ends_where_its_distance_changes() {
        let copy = |from, to| [LocalGet(1), LocalGet(2), I32Load(at(from)), I32Store(at(to))];
        let (code, shapes) = shared(&[copy(4, 24), copy(0, 20), copy(8, 40)].concat());
        let call = [LocalGet(1), I32Const(20), I32Add, LocalGet(2), Call(9)];
        assert_eq!(code, format!("{:?}", [&call[..], &copy(8, 40)].concat()));
        assert_eq!(shapes, [Shape::Copy([4, 0].map(|offset| Extent { offset, width: Width::Word }).into())]);
    }

    #[test]
    fn each_value_goes_with_its_slot_and_stores_that_overlap_are_left() {
        let fill = |offset| [LocalGet(1), I32Const(7), I32Store(at(offset)), LocalGet(1), LocalGet(3), I64Store(at(0))];
        assert_eq!(shared(&fill(8)).0, format!("{:?}", [LocalGet(1), LocalGet(3), I32Const(7), Call(9)]));
        assert_eq!(shared(&fill(4)).1, []);
    }
}
