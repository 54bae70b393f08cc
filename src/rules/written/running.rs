//! Runs a rulebook's sections on fighters: compiled where nobody attends, and otherwise line by line.

use crate::rulebook::NO_NUMBERS;
use std::cell::OnceCell;
use std::sync::Arc;

use crate::dice::{Role, Umpire};
use crate::rulebook::{
    Alone, Facts, LazyProgram, Machine, Numbers, Openings, Part, Program, Rulebook, Run, Setting, Solo,
};
use crate::rules::{Initiative, Pair, Stop, Vitals};
use crate::schema::Record;

/// One fighter under one table's switches.
pub(crate) struct Stats {
    pub(super) name: String,
    book: Arc<Rulebook>,
    /// With the fighter, and their usual weapon, in the attacker's place.
    alone: Result<Setting, Stop>,
    pub(super) weapons: Vec<Record>,
    has_turn: bool,
    order: LazyProgram,
    turn: LazyProgram,
}

/// An action against one defender.
pub(crate) struct Opposed {
    book: Arc<Rulebook>,
    setting: Setting,
    /// The name of the weapon, if there is one.
    weapon: Option<String>,
    has_allowed: bool,
    openings: OnceCell<Openings>,
    allowed: LazyProgram,
    /// For a later target, and for the first.
    attack: [LazyProgram; 2],
}

impl Stats {
    pub(super) fn new(book: &Arc<Rulebook>, name: String, alone: Result<Setting, Stop>, weapons: Vec<Record>) -> Self {
        let (order, turn) = Default::default();
        Stats { name, book: book.clone(), alone, weapons, has_turn: book.has_turn(), order, turn }
    }

    /// What `Order:` and `Turn:` see.
    pub(super) fn alone(&self) -> Result<&Setting, Stop> {
        self.alone.as_ref().map_err(Stop::clone)
    }

    pub(super) fn initiative(&self, vitals: &Vitals, umpire: &mut impl Umpire) -> Result<Initiative, Stop> {
        let setting = self.alone()?;
        if let Some(random) = umpire.unattended()
            && let Some(program) = self.order.get(&self.book, setting, Part::Solo(Solo::Order))
        {
            let mut machine = Machine::new(program);
            let above = machine.finish(vitals.alone().each_mut(), &mut Default::default(), random)?;
            return Ok(Initiative::new(above, machine.below));
        }
        Ok(Run::new(&self.book, setting, vitals.alone(), true)
            .play(Part::Solo(Solo::Order), &mut Alone(umpire))?
            .into())
    }

    /// Runs `Turn:`, and says whether it lets them act.
    #[inline(always)]
    pub(super) fn start_turn(&self, vitals: &mut Vitals, umpire: &mut impl Umpire) -> Result<bool, Stop> {
        if !self.has_turn {
            return Ok(true);
        }
        let setting = self.alone()?;
        if let Some(random) = umpire.unattended()
            && let Some(program) = self.turn.get(&self.book, setting, Part::Solo(Solo::Turn))
        {
            return Ok(Machine::new(program).finish_alone(&mut vitals.numbers, &mut Default::default(), random)? != 0);
        }
        self.turn_by_lines(setting, &mut vitals.numbers, umpire)
    }

    #[inline(never)]
    fn turn_by_lines(&self, setting: &Setting, numbers: &mut Numbers, umpire: &mut dyn Umpire) -> Result<bool, Stop> {
        let mut run = Run::new(&self.book, setting, [*numbers, NO_NUMBERS], true);
        let acts = run.play(Part::Solo(Solo::Turn), &mut Alone(umpire))?.is_yes();
        run.progress.edits.apply_to(Role::Attacker, numbers);
        Ok(acts)
    }
}

impl Opposed {
    pub(super) fn new(book: &Arc<Rulebook>, setting: Setting, weapon: Option<String>) -> Self {
        let (openings, allowed, attack) = Default::default();
        Opposed { book: book.clone(), setting, weapon, has_allowed: book.has_allowed(), openings, allowed, attack }
    }

    pub(super) fn run(&self, pair: &Pair, first_target: bool) -> Run<'_> {
        Run::new(&self.book, &self.setting, pair.state(), first_target)
    }

    #[inline(always)]
    pub(super) fn program(&self, first_target: bool) -> Option<&Program> {
        self.attack[usize::from(first_target)].get(&self.book, &self.setting, Part::Attack { first_target })
    }

    /// Asks `Allowed`. `introduce` tells a house rule what its base knows.
    #[inline(always)]
    pub(super) fn allows(
        &self,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
        introduce: impl Fn(&Pair, &mut dyn Facts),
    ) -> Result<bool, Stop> {
        if !self.has_allowed {
            return Ok(true);
        }
        if let Some(random) = umpire.unattended()
            && let Some(program) = self.allowed.get(&self.book, &self.setting, Part::Allowed)
        {
            let mut machine = Machine::new(program);
            machine.tell(|facts| introduce(pair, facts));
            return Ok(machine.finish(pair.numbers(), &mut Default::default(), random)? != 0);
        }
        self.allows_by_lines(pair, &introduce)
    }

    #[inline(never)]
    fn allows_by_lines(&self, pair: &Pair, introduce: &dyn Fn(&Pair, &mut dyn Facts)) -> Result<bool, Stop> {
        let mut run = self.run(pair, true);
        introduce(pair, &mut run);
        Ok(run.holds(crate::rulebook::Part::Allowed)?)
    }

    /// The number of the opening in which it finds the two.
    #[inline(always)]
    pub(super) fn opening(&self, pair: &Pair) -> Option<u64> {
        let openings = self.openings.get_or_init(|| Openings::new(&self.book, &self.setting));
        openings.number([&pair.attacker.numbers, &pair.defender.numbers], true)
    }

    pub(super) fn manner(&self) -> String {
        self.weapon.as_ref().map(|weapon| format!("with {weapon}")).unwrap_or_default()
    }
}
