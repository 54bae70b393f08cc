//! A module's own functions, as lists of instructions. The rest of it is copied through.

use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{CodeSection, FunctionSection, Instruction, TypeSection, ValType};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionBody, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef, TypeSectionReader,
};

use crate::Fallible;

pub struct Module<'a> {
    bytes: &'a [u8],
    /// How many functions it imports. Its own are numbered after those.
    pub imported: u32,
    pub functions: Vec<Function<'a>>,
    /// The parameters of each function type. Those past `types_read` are added, and give no result.
    types: Vec<Vec<ValType>>,
    types_read: usize,
}

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    type_index: u32,
    pub parameters: u32,
    /// Those that are not parameters.
    pub locals: Vec<ValType>,
    pub code: Vec<Instruction<'a>>,
}

impl<'a> Module<'a> {
    pub fn read(bytes: &'a [u8]) -> Fallible<Self> {
        let mut module = Module { bytes, imported: 0, functions: Vec::new(), types: Vec::new(), types_read: 0 };
        let mut bodies_read = 0;
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::TypeSection(types) => {
                    for function_type in types.into_iter_err_on_gc_types() {
                        module.types.push(RoundtripReencoder.val_types(function_type?.params().to_vec())?);
                    }
                    module.types_read = module.types.len();
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        module.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(type_indices) => {
                    for type_index in type_indices {
                        module.declare(type_index?, Vec::new());
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    module.functions[bodies_read].read(&body)?;
                    bodies_read += 1;
                }
                Payload::CustomSection(section) => module.read_names(&section)?,
                _ => {}
            }
        }
        Ok(module)
    }

    fn read_names(&mut self, section: &CustomSectionReader<'a>) -> Fallible<()> {
        let KnownCustom::Name(lists) = section.as_known() else { return Ok(()) };
        for list in lists {
            let Name::Function(names) = list? else { continue };
            for naming in names {
                let naming = naming?;
                if let Some(place) = naming.index.checked_sub(self.imported) {
                    self.functions[place as usize].name = naming.name;
                }
            }
        }
        Ok(())
    }

    fn declare(&mut self, type_index: u32, code: Vec<Instruction<'a>>) {
        let parameters = self.types[type_index as usize].len() as u32;
        self.functions.push(Function { type_index, parameters, code, ..Function::default() });
    }

    /// Adds a function that gives no result, and returns its index.
    pub fn add(&mut self, parameters: Vec<ValType>, code: Vec<Instruction<'a>>) -> u32 {
        self.types.push(parameters);
        self.declare(self.types.len() as u32 - 1, code);
        self.imported + self.functions.len() as u32 - 1
    }

    /// `order` has the place in `functions` of each one to be written.
    pub fn write(&self, order: &[usize]) -> Fallible<Vec<u8>> {
        let mut indices: Vec<u32> = (0..self.imported + self.functions.len() as u32).collect();
        for (index, &place) in (self.imported..).zip(order) {
            indices[self.imported as usize + place] = index;
        }
        let mut output = wasm_encoder::Module::new();
        Writer { module: self, order, indices }.parse_core_module(&mut output, Parser::new(0), self.bytes)?;
        Ok(output.finish())
    }
}

impl<'a> Function<'a> {
    fn read(&mut self, body: &FunctionBody<'a>) -> Fallible<()> {
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            self.locals.extend(std::iter::repeat_n(RoundtripReencoder.val_type(kind)?, count as usize));
        }
        for operator in body.get_operators_reader()? {
            let mut instruction = RoundtripReencoder.instruction(operator?)?;
            if let Instruction::I64Load(place) | Instruction::I64Store(place) = &mut instruction {
                // Alignment is only a hint, and one hint everywhere compresses better than two.
                place.align = place.align.min(2);
            }
            self.code.push(instruction);
        }
        Ok(())
    }

    /// `index_of` gives the new index of each function that it names.
    pub fn encoded(&self, index_of: impl Fn(u32) -> u32) -> wasm_encoder::Function {
        let mut encoded = wasm_encoder::Function::new_with_locals_types(self.locals.iter().copied());
        for instruction in &self.code {
            match *instruction {
                Instruction::Call(index) => encoded.instruction(&Instruction::Call(index_of(index))),
                Instruction::ReturnCall(index) => encoded.instruction(&Instruction::ReturnCall(index_of(index))),
                Instruction::RefFunc(index) => encoded.instruction(&Instruction::RefFunc(index_of(index))),
                _ => encoded.instruction(instruction),
            };
        }
        encoded
    }
}

struct Writer<'a> {
    module: &'a Module<'a>,
    order: &'a [usize],
    /// The new index of each function, the imported first.
    indices: Vec<u32>,
}

type Reencoded<T = ()> = Result<T, reencode::Error>;

impl Reencode for Writer<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.indices[old as usize])
    }

    /// These hold names, which the browser does not need.
    fn parse_custom_section(&mut self, _: &mut wasm_encoder::Module, _: CustomSectionReader) -> Reencoded {
        Ok(())
    }

    fn parse_type_section(&mut self, types: &mut TypeSection, section: TypeSectionReader) -> Reencoded {
        reencode::utils::parse_type_section(self, types, section)?;
        for parameters in &self.module.types[self.module.types_read..] {
            types.ty().function(parameters.iter().copied(), []);
        }
        Ok(())
    }

    fn parse_function_section(&mut self, functions: &mut FunctionSection, _: FunctionSectionReader) -> Reencoded {
        for &place in self.order {
            functions.function(self.module.functions[place].type_index);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, _: CodeSectionReader) -> Reencoded {
        for &place in self.order {
            code.function(&self.module.functions[place].encoded(|old| self.indices[old as usize]));
        }
        Ok(())
    }
}
