//! The parts of a rulebook that can be run by themselves, by lines or compiled.

use std::ops::Range;
use std::sync::LazyLock;

use crate::rulebook::formula::{DicelessQuery, Formula, FormulaTraits, Op, Whose};
use crate::rulebook::number::Number;
use crate::rulebook::occasion::Solo;
use crate::rulebook::operators::Unary;
use crate::rulebook::program::{ATTACK, Action, Block, Rule, Rulebook};
use crate::rulebook::state::HP;

/// What `Down` is unless the text says otherwise.
static HAS_NO_HP: LazyLock<Formula> = LazyLock::new(|| {
    let hp = Formula::leaf(Op::State(HP, Whose::Attacker), FormulaTraits::empty());
    Formula::new(Op::Unary(Unary::Not), vec![hp], FormulaTraits::empty())
});

#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Solo(Solo),
    /// The `Allowed` of `Use:`, and the rest of it.
    UseAllowed,
    Use,
    /// The `Allowed` of the setting's rule, and the rest of it down to the end of its `After`.
    Allowed,
    Attack {
        first_target: bool,
    },
    When(&'a DicelessQuery),
    /// An amount's one formula.
    Amount,
}

/// What running a part comes down to.
pub(in crate::rulebook) enum PartJob<'a> {
    Fixed(Number),
    Test(LoneTest<'a>),
    /// The attacker's.
    Field(usize),
    /// The result is a line, or else a number.
    Statements(Range<usize>, Result<usize, Number>),
}

/// A formula with no dice that is asked by itself.
#[derive(Clone, Copy)]
pub(in crate::rulebook) struct LoneTest<'a> {
    pub name: &'a str,
    /// 0 if it is not in the text.
    pub line: usize,
    pub formula: &'a Formula,
}

impl Part<'_> {
    /// Whether there is a defender to read.
    pub(in crate::rulebook) fn has_defender(self) -> bool {
        !matches!(self, Part::Solo(_) | Part::UseAllowed | Part::Amount)
    }
}

impl DicelessQuery {
    fn test(&self) -> LoneTest<'_> {
        LoneTest { name: &self.name, line: self.line, formula: &self.formula }
    }
}

impl Rulebook {
    pub(in crate::rulebook) fn job<'a>(&'a self, part: Part<'a>, rule: usize) -> PartJob<'a> {
        let block =
            |block: &Block, otherwise| PartJob::Statements(block.statements.clone(), block.result.ok_or(otherwise));
        match part {
            Part::Solo(Solo::Order) => block(&self.order, Number::ZERO),
            Part::Solo(Solo::Round) => block(&self.round, Number::ZERO),
            Part::Solo(Solo::Dying) => block(&self.dying, Number::ONE),
            Part::Solo(Solo::Turn) => block(&self.turn, Number::ONE),
            Part::Solo(Solo::Condition(place)) => block(&self.conditions[usize::from(place)].block, Number::ONE),
            Part::Solo(Solo::TurnEnd) => block(&self.turn_end, Number::ONE),
            Part::Solo(Solo::Down) => PartJob::Test(self.down()),
            Part::Solo(Solo::Dead) => {
                self.dead.as_ref().map_or(PartJob::Fixed(Number::ZERO), |dead| PartJob::Test(dead.test()))
            }
            Part::Solo(Solo::AttacksPerTurn) => {
                self.attacks_per_turn.map_or(PartJob::Fixed(Number::ONE), PartJob::Field)
            }
            Part::UseAllowed => self.allowed(self.using.result),
            Part::Use => PartJob::Statements(self.using.statements.clone(), Err(Number::ONE)),
            Part::Allowed => self.allowed(self.rules[rule].allowed),
            Part::Attack { .. } => {
                let rule = &self.rules[rule];
                PartJob::Statements(rule.statements.start..rule.end(), Ok(rule.damage))
            }
            Part::When(query) => PartJob::Test(query.test()),
            Part::Amount => PartJob::Statements(0..self.statements.len(), self.amount.ok_or(Number::ZERO)),
        }
    }

    pub(crate) fn has_use_allowed(&self) -> bool {
        self.using.result.is_some()
    }

    /// Whether `Use:` has any line but `Allowed`.
    pub(crate) fn runs_use(&self) -> bool {
        !self.using.statements.is_empty()
    }

    /// Whether a rule has a `Damage`, or a base to give it one.
    pub(crate) fn deals_damage(&self, rule: usize) -> bool {
        self.lines[self.rules[rule].damage].is_written || (self.base.is_some() && rule == ATTACK)
    }

    /// The tests that put a fighter down: `Down`, and `Dead` if there is one.
    pub(in crate::rulebook) fn defeats(&self) -> impl Iterator<Item = LoneTest<'_>> {
        [self.down()].into_iter().chain(self.dead.as_ref().map(DicelessQuery::test))
    }

    fn down(&self) -> LoneTest<'_> {
        self.down.as_ref().map_or_else(|| LoneTest { name: "Down", line: 0, formula: &HAS_NO_HP }, DicelessQuery::test)
    }

    fn allowed(&self, line: Option<usize>) -> PartJob<'_> {
        let statement = line.map(|line| &self.statements[self.lines[line].statement]);
        match statement.map(|statement| (statement, &statement.action)) {
            Some((statement, Action::Line(_, formula))) => {
                PartJob::Test(LoneTest { name: &statement.name, line: statement.line, formula })
            }
            _ => PartJob::Fixed(Number::ONE),
        }
    }
}

impl Rule {
    pub(crate) fn has_allowed(&self) -> bool {
        self.allowed.is_some()
    }

    /// Where its statements, its landing and its `After` end.
    pub(in crate::rulebook) fn end(&self) -> usize {
        self.after.end.max(self.statements.end + 1)
    }
}
