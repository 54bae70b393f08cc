//! The tests that are asked of a move before it is made: the `Allowed` of `Use:`, and its standing order.

use std::sync::Arc;

use crate::rulebook::{DicelessQuery, Guard, LazyProgram, Machine, Part, Program, Rulebook, Setting};
use crate::rules::{Pair, Stop, Test};

pub(super) struct WrittenTest {
    book: Arc<Rulebook>,
    setting: Setting,
    /// Without one, it is the `Allowed` of `Use:`.
    when: Option<DicelessQuery>,
    program: LazyProgram,
}

impl WrittenTest {
    pub(super) fn new(book: &Arc<Rulebook>, setting: Setting, when: Option<DicelessQuery>) -> Self {
        WrittenTest { book: book.clone(), setting, when, program: LazyProgram::default() }
    }

    fn part(&self) -> Part<'_> {
        self.when.as_ref().map_or(Part::UseAllowed, Part::When)
    }

    fn program(&self) -> Option<&Program> {
        self.program.get(&self.book, &self.setting, self.part())
    }

    #[inline(never)]
    fn holds_by_lines(&self, pair: &Pair) -> Result<bool, Stop> {
        Ok(pair.run(&self.book, &self.setting, true).holds(self.part())?)
    }
}

impl Test for WrittenTest {
    fn guard(&self) -> Option<Guard> {
        self.program()?.guard()
    }

    fn necessary_guard(&self) -> Option<Guard> {
        self.program()?.necessary_guard()
    }

    fn holds(&self, pair: &mut Pair) -> Result<bool, Stop> {
        let Some(program) = self.program() else { return self.holds_by_lines(pair) };
        let (fighters, occasion) = pair.parts();
        Ok(Machine::new(program).answer(fighters, occasion)?)
    }

    fn why_not(&self, pair: &mut Pair) -> String {
        pair.run(&self.book, &self.setting, true).reasons(self.part())
    }
}
