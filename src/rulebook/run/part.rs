//! The parts of a rulebook that can be run by themselves, by lines or compiled.

use std::ops::Range;
use std::sync::LazyLock;

use crate::rulebook::formula::{Formula, Op, Query, Traits, Who};
use crate::rulebook::number::Number;
use crate::rulebook::occasion::Solo;
use crate::rulebook::operators::Unary;
use crate::rulebook::program::{ATTACK, Action, Block, Rule, Rulebook};
use crate::rulebook::state::HP;

/// What `Down` is unless the text says otherwise.
static HAS_NO_HP: LazyLock<Formula> = LazyLock::new(|| {
    let hp = Formula::leaf(Op::State(HP, Who::Attacker), Traits::empty());
    Formula::new(Op::Unary(Unary::Not), vec![hp], Traits::empty())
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
    When(&'a Query),
    /// An amount's one formula.
    Amount,
}

/// What running a part comes down to.
pub(in crate::rulebook) enum Job<'a> {
    Fixed(Number),
    Test(Test<'a>),
    /// The attacker's.
    Field(usize),
    /// The result is a line, or else a number.
    Statements(Range<usize>, Result<usize, Number>),
}

/// A formula with no dice that is asked by itself.
#[derive(Clone, Copy)]
pub(in crate::rulebook) struct Test<'a> {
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

impl Query {
    fn test(&self) -> Test<'_> {
        Test { name: &self.name, line: self.line, formula: &self.formula }
    }
}

impl Rulebook {
    pub(in crate::rulebook) fn job<'a>(&'a self, part: Part<'a>, rule: usize) -> Job<'a> {
        let block = |block: &Block, otherwise| Job::Statements(block.statements.clone(), block.result.ok_or(otherwise));
        match part {
            Part::Solo(Solo::Order) => block(&self.order, Number::ZERO),
            Part::Solo(Solo::Round) => block(&self.round, Number::ZERO),
            Part::Solo(Solo::Dying) => block(&self.dying, Number::ONE),
            Part::Solo(Solo::Turn) => block(&self.turn, Number::ONE),
            Part::Solo(Solo::Condition(place)) => block(&self.conditions[usize::from(place)].block, Number::ONE),
            Part::Solo(Solo::TurnEnd) => block(&self.turn_end, Number::ONE),
            Part::Solo(Solo::Down) => Job::Test(self.down()),
            Part::Solo(Solo::Dead) => {
                self.dead.as_ref().map_or(Job::Fixed(Number::ZERO), |dead| Job::Test(dead.test()))
            }
            Part::Solo(Solo::AttacksPerTurn) => self.attacks_per_turn.map_or(Job::Fixed(Number::ONE), Job::Field),
            Part::UseAllowed => self.allowed(self.using.result),
            Part::Use => Job::Statements(self.using.statements.clone(), Err(Number::ONE)),
            Part::Allowed => self.allowed(self.rules[rule].allowed),
            Part::Attack { .. } => {
                let rule = &self.rules[rule];
                Job::Statements(rule.statements.start..rule.end(), Ok(rule.damage))
            }
            Part::When(query) => Job::Test(query.test()),
            Part::Amount => Job::Statements(0..self.statements.len(), self.amount.ok_or(Number::ZERO)),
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
    pub(in crate::rulebook) fn defeats(&self) -> impl Iterator<Item = Test<'_>> {
        [self.down()].into_iter().chain(self.dead.as_ref().map(Query::test))
    }

    fn down(&self) -> Test<'_> {
        self.down.as_ref().map_or_else(|| Test { name: "Down", line: 0, formula: &HAS_NO_HP }, Query::test)
    }

    fn allowed(&self, line: Option<usize>) -> Job<'_> {
        let statement = line.map(|line| &self.statements[self.lines[line].statement]);
        match statement.map(|statement| (statement, &statement.action)) {
            Some((statement, Action::Line(_, formula))) => {
                Job::Test(Test { name: &statement.name, line: statement.line, formula })
            }
            _ => Job::Fixed(Number::ONE),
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
