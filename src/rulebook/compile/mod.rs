//! Compiles a rulebook's sections, for one pair of fighters, to a flat program over whole-number registers.
//!
//! The fighters' fields are folded in, so most branches fall away and most fractions have a fixed denominator. Whatever
//! is left goes through the same operators as the working does. A section that might pass the limit on work is not
//! compiled, as only a `Run` counts that.

mod arithmetic;
mod changes;
mod dice;
mod fighters;
mod formulas;
mod instruction;
mod machine;
mod ratios;
mod registers;
mod scaled;
mod shortcuts;
mod statements;
mod tables;

use std::cell::OnceCell;
use std::sync::Arc;

use self::instruction::{CodeLabel, Instruction, REGISTERS, Register};
pub(crate) use self::machine::{Machine, Pause};
use self::scaled::{CompiledValue, Scaled};
pub(crate) use self::shortcuts::Shortcut;
use super::limits;
use super::program::{ATTACK, Rulebook};
use super::run::evaluate::FighterView;
use super::run::{Part, PartJob};
use super::setting::Setting;
use super::stop::{Halt, LineStop};
use crate::dice::Role;

const MOST_INSTRUCTIONS: usize = 8_000;
/// The numbers that a program's look-ups hold between them.
const MOST_CELLS: usize = 16_000;
/// A level of a formula takes more stack to compile than to run, so deeper ones are left to a `Run`.
const MOST_DEPTH: usize = 120;

pub(crate) struct Program {
    book: Arc<Rulebook>,
    code: Box<[Instruction]>,
    /// Where each instruction comes from, for naming a stop.
    sites: Box<[Site]>,
    /// For one that is no statement's, its name and its line.
    test: (Box<str>, usize),

    inputs: Box<[BaseInput]>,
    /// A bit for each of the base's steps that has a line.
    steps: u8,
    has_lines_below_the_steps: bool,
    /// Where a house rule's `After:` starts after a miss, and after a hit.
    after: [usize; 2],
}

/// A program that is compiled when it is first needed, if it can be.
#[derive(Default)]
pub(crate) struct LazyProgram(OnceCell<(Option<Box<Program>>, Option<Shortcut>)>);

impl LazyProgram {
    #[inline(always)]
    pub(crate) fn get(&self, book: &Arc<Rulebook>, setting: &Setting, part: Part) -> Option<&Program> {
        self.with_shortcut(book, setting, part).0
    }

    /// The shortcut is kept beside the program, so that taking it reads nothing else.
    #[inline(always)]
    pub(crate) fn with_shortcut(
        &self,
        book: &Arc<Rulebook>,
        setting: &Setting,
        part: Part,
    ) -> (Option<&Program>, Option<&Shortcut>) {
        let (program, shortcut) = match self.0.get() {
            Some(compiled) => compiled,
            None => self.compile(book, setting, part),
        };
        (program.as_deref(), shortcut.as_ref())
    }

    #[cold]
    #[inline(never)]
    fn compile(
        &self,
        book: &Arc<Rulebook>,
        setting: &Setting,
        part: Part,
    ) -> &(Option<Box<Program>>, Option<Shortcut>) {
        self.0.get_or_init(|| {
            let program = Program::new(book, setting, part).map(Box::new);
            let shortcut = program.as_ref().and_then(|program| Shortcut::of(&program.code));
            (program, shortcut)
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Site {
    statement: Option<u16>,
    /// As `Halt::inside`.
    inside: Option<u32>,
}

/// A field to which a house rule's base gives a value as the attack goes on.
#[derive(Clone, Copy)]
struct BaseInput {
    field: usize,
    role: Role,
    register: Register,
    at_first: i64,
}

/// The section is past what a program can hold.
struct TooLarge;

type Compiled<T> = Result<T, TooLarge>;

struct Compiler<'a> {
    book: &'a Rulebook,
    setting: &'a Setting,
    first_target: bool,
    has_defender: bool,
    /// A house rule's base tells it things as it runs.
    has_base: bool,
    /// As a `Run` has them.
    owner: FighterView,
    each: FighterView,
    code: Vec<Instruction>,
    sites: Vec<Site>,
    site: Site,
    /// The instruction at which each label stands.
    labels: Vec<usize>,
    registers: usize,
    inputs: Vec<BaseInput>,
    lines: Vec<CompiledValue>,
    /// By line, where its dice are kept if they are read again.
    dice_of_lines: Vec<Option<dice::ThrownDice>>,
    throws: u16,
    cells: usize,
    depth: usize,
    /// The values of the helper that is being compiled.
    values: Vec<CompiledValue>,
    /// The most dice and operations that the code so far could take, and how often the next instruction could run.
    work: usize,
    repeats: usize,
}

impl Program {
    #[inline(never)]
    pub(super) fn new(book: &Arc<Rulebook>, setting: &Setting, part: Part) -> Option<Program> {
        let mut compiler = Compiler {
            book,
            setting,
            first_target: !matches!(part, Part::Attack { first_target: false }),
            has_defender: part.has_defender(),
            has_base: book.base.is_some()
                && setting.rule == ATTACK
                && matches!(part, Part::Allowed | Part::Attack { .. }),
            owner: FighterView::Party(Role::Attacker),
            each: FighterView::Party(Role::Attacker),
            code: Vec::new(),
            sites: Vec::new(),
            site: Site::default(),
            labels: Vec::new(),
            registers: instruction::FIRST_FREE,
            inputs: Vec::new(),
            lines: book.lines_at_first().into_iter().map(CompiledValue::fixed).collect(),
            dice_of_lines: vec![None; book.lines.len()],
            throws: 0,
            cells: 0,
            depth: 0,
            values: Vec::new(),
            work: 0,
            repeats: 1,
        };
        let after = compiler.part(part).ok()?;
        let Compiler { mut code, sites, labels, inputs, .. } = compiler;
        for label in code.iter_mut().filter_map(Instruction::label_mut) {
            *label = labels[usize::from(*label)] as CodeLabel;
        }
        let replaced = (0..book.steps.len()).filter(|step| book.replaces(*step));
        let last_step = book.steps.iter().flatten().next_back();
        let attack = &book.rules[ATTACK].statements;
        let test = if let PartJob::Test(test) = book.job(part, setting.rule) {
            (test.name.into(), test.line)
        } else {
            Default::default()
        };
        Some(Program {
            book: book.clone(),
            test,

            code: code.into(),
            sites: sites.into(),
            inputs: inputs.into(),
            steps: replaced.fold(0, |steps, step| steps | 1 << step),
            has_lines_below_the_steps: last_step.map_or(attack.start, |line| book.lines[*line].statement + 1)
                < attack.end,
            after,
        })
    }

    /// What a halt in one of its instructions is reported as.
    #[cold]
    fn stop(&self, instruction: usize, halt: Halt) -> LineStop {
        let Site { statement, inside } = self.sites[instruction];
        let halt = halt.inside(inside.unwrap_or(0) as usize);
        match (statement, &self.test) {
            (Some(statement), _) => self.book.stop_in(&self.book.statements[usize::from(statement)], halt),
            (None, (name, _)) if name.is_empty() => self.book.stop_on_a_sheet(halt),
            (None, (name, line)) => self.book.stop(halt, *line, name),
        }
    }
}

impl Compiler<'_> {
    /// Gives the instruction's place.
    fn emit(&mut self, instruction: Instruction) -> Compiled<usize> {
        if self.code.len() >= MOST_INSTRUCTIONS {
            return Err(TooLarge);
        }
        self.code.push(instruction);
        self.sites.push(self.site);
        Ok(self.code.len() - 1)
    }

    /// Drops the code from this place on.
    fn take_back(&mut self, place: usize) {
        self.code.truncate(place);
        self.sites.truncate(place);
    }

    /// The first of so many that nothing else uses.
    fn registers(&mut self, count: usize) -> Compiled<Register> {
        self.registers += count;
        if self.registers > REGISTERS { Err(TooLarge) } else { Ok((self.registers - count) as Register) }
    }

    /// Emits an instruction that writes a whole number within a range to a new register.
    fn produce(&mut self, range: (i64, i64), instruction: impl FnOnce(Register) -> Instruction) -> Compiled<Scaled> {
        let to = self.registers(1)?;
        self.emit(instruction(to))?;
        Ok(Scaled::whole(to, range))
    }

    fn label(&mut self) -> Compiled<CodeLabel> {
        self.labels.push(0);
        CodeLabel::try_from(self.labels.len() - 1).map_err(|_| TooLarge)
    }

    fn place(&mut self, label: CodeLabel) {
        self.labels[usize::from(label)] = self.code.len();
    }

    /// Makes room for the numbers of a look-up.
    fn hold_cells(&mut self, count: i64) -> Compiled<()> {
        self.cells = self.cells.saturating_add(count as usize);
        if self.cells > MOST_CELLS { Err(TooLarge) } else { Ok(()) }
    }

    /// Compiles something that is one level further into a formula.
    fn deeper<T>(&mut self, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        if self.depth == MOST_DEPTH {
            return Err(TooLarge);
        }
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        compiled
    }

    /// Counts no less than a `Run` would.
    fn spend(&mut self, work: usize) -> Compiled<()> {
        self.work = self.work.saturating_add(work.saturating_mul(self.repeats));
        if self.work > limits::WORK { Err(TooLarge) } else { Ok(()) }
    }
}
