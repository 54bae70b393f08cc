//! One fighter under a rulebook, and the sections that are about them alone.

use std::rc::Rc;
use std::sync::Arc;

use super::question::WrittenTest;
use crate::dice::{Random, Umpire};
use crate::rulebook::{
    CONDITIONS, Guards, LazyProgram, Machine, NO_NUMBERS, Occasion, Part, Program, Run, Setting, Shortcut, Solo,
    WholeSystemHost,
};
use crate::rules::moves::SheetMove;
use crate::rules::written::forms::Forms;
use crate::rules::{Fraction, Refusal, Sections, Stop, Test, Vitals};
use crate::schema::{Action, Field};

/// One fighter under one table's switches.
pub(crate) struct WrittenStats {
    pub(crate) name: String,
    forms: Arc<Forms>,
    /// With the fighter, and their usual move, in the attacker's place.
    alone: Result<Rc<Setting>, Stop>,
    pub(crate) moves: Vec<SheetMove>,
    /// The pick of the usual one.
    pub(crate) usual: i32,
    /// The field that makes an action a hazard of a house rule's base, which the rulebook leaves alone.
    pub(crate) hazard: Option<Field>,
    /// By `place`.
    programs: Box<[LazyProgram]>,
}

#[inline(always)]
fn place(section: Solo) -> usize {
    match section {
        Solo::Order => 0,
        Solo::Round => 1,
        Solo::Dying => 2,
        Solo::Turn => 3,
        Solo::TurnEnd => 4,
        Solo::Down => 5,
        Solo::Dead => 6,
        Solo::AttacksPerTurn => 7,
        Solo::Condition(condition) => 8 + usize::from(condition),
    }
}

impl WrittenStats {
    pub(crate) fn new(
        forms: &Arc<Forms>,
        name: String,
        alone: Result<Rc<Setting>, Stop>,
        moves: Vec<SheetMove>,
        usual: i32,
    ) -> Self {
        let count = place(Solo::Condition(0)) + forms.book.conditions.len();
        let programs = (0..count).map(|_| LazyProgram::default()).collect();
        WrittenStats { name, forms: forms.clone(), alone, moves, usual, hazard: None, programs }
    }

    pub(crate) fn alone(&self) -> Result<&Rc<Setting>, Stop> {
        self.alone.as_ref().map_err(Stop::clone)
    }

    pub(crate) fn is_hazard(&self, action: &Action) -> bool {
        self.hazard.as_ref().is_some_and(|hazard| hazard.given(action).is_some())
    }

    #[inline(always)]
    pub(crate) fn program(&self, section: Solo) -> (Option<&Program>, Option<&Shortcut>) {
        let Ok(alone) = &self.alone else { return (None, None) };
        self.programs[place(section)].with_shortcut(&self.forms.book, alone, Part::Solo(section))
    }

    #[inline(never)]
    fn by_lines(
        &self,
        section: Solo,
        vitals: &mut Vitals,
        occasion: &mut Occasion,
        umpire: &mut dyn Umpire,
    ) -> Result<Fraction, Stop> {
        let mut run = Run::new(&self.forms.book, self.alone()?, [vitals.numbers, NO_NUMBERS], true).on(occasion);
        let result = run.play(Part::Solo(section), &mut WholeSystemHost(umpire))?;
        let edits = run.progress.edits;
        edits.apply([&mut vitals.numbers, &mut { NO_NUMBERS }], &mut occasion.happenings);
        Ok(result.into())
    }
}

impl Sections for WrittenStats {
    fn run(
        &self,
        section: Solo,
        vitals: &mut Vitals,
        occasion: &mut Occasion,
        umpire: &mut dyn Umpire,
    ) -> Result<Fraction, Stop> {
        match umpire.unattended() {
            Some(random) => self.run_unattended(section, vitals, occasion, random),
            None => self.by_lines(section, vitals, occasion, umpire),
        }
    }

    fn run_unattended(
        &self,
        section: Solo,
        vitals: &mut Vitals,
        occasion: &mut Occasion,
        random: &mut Random,
    ) -> Result<Fraction, Stop> {
        let program = match self.program(section) {
            (_, Some(shortcut)) => return Ok(Fraction::new(shortcut.take(&mut vitals.numbers, random), 1)),
            (Some(program), None) => program,
            (None, None) => return self.by_lines(section, vitals, occasion, random),
        };
        let mut machine = Machine::new(program);
        let above = machine.finish_alone(&mut vitals.numbers, occasion, random)?;
        Ok(Fraction::new(above, machine.below))
    }

    fn guards(&self, section: Solo) -> Option<Guards> {
        self.program(section).0?.guards()
    }

    fn shortcut(&self, section: Solo) -> Option<Shortcut> {
        self.program(section).1.copied()
    }

    fn shifts(&self, vitals: &Vitals) -> Vec<(String, i32)> {
        let Ok(alone) = &self.alone else { return Vec::new() };
        let fields = self.forms.book.fields.iter().enumerate();
        let shifts = fields.map(|(place, field)| (field, alone.shift(place, vitals.numbers[CONDITIONS])));
        shifts.filter(|(_, amount)| *amount != 0).map(|(field, amount)| (field.label.key.clone(), amount)).collect()
    }

    fn setting(&self) -> Result<Rc<Setting>, Stop> {
        self.alone.clone()
    }

    fn names_state(&self) -> bool {
        let Ok(alone) = &self.alone else { return false };
        let mut setting = Setting::clone(alone);
        alone.names_state()
            || self.moves.iter().any(|made| self.forms.read_move(made, &mut setting).is_ok() && setting.names_state())
    }

    fn use_allowed(&self, action: &Action) -> Result<Option<Box<dyn Test>>, Refusal> {
        if !self.forms.book.has_use_allowed() || self.is_hazard(action) {
            return Ok(None);
        }
        let (setting, _) = self.forms.acting(self, action)?;
        Ok(Some(Box::new(WrittenTest::new(&self.forms.book, setting, None))))
    }

    fn when(&self, text: &str, action: &Action, target: &dyn Sections) -> Result<Box<dyn Test>, Refusal> {
        let book = &self.forms.book;
        let query = book.read_when(text).map_err(|fault| Stop::Fault(format!("In “{text:.40}”, {}", fault.message)))?;
        let (mut setting, _) = self.forms.acting(self, action)?;
        setting.oppose(book, &*target.setting()?);
        Ok(Box::new(WrittenTest::new(book, setting, Some(query))))
    }
}
