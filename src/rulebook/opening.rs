//! Works out from the formulas which of the fighters' state an attack reads, and how finely.
//!
//! An attack that asks only whether `HP <= 2` has the same outcomes at 3 HP as at 300, so one table of them serves both.

use super::formula::{Formula, Op};
use super::number::Number;
use super::operators::{Binary, Comparison, Unary, branch};
use super::program::{Action, DAMAGE, HIT, Rulebook, Statement};
use super::run::{NoDice, Run};
use super::setting::Setting;
use super::state::{HP, Numbers};
use super::syntax::Section;
use crate::dice::Role;
use crate::rulebook::NO_NUMBERS;

/// Sorts states into openings: those of one opening give an attack the same chance of each `Progress`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Openings {
    read: Vec<Bands>,
    /// There are too many to number.
    countless: bool,
}

/// How one pool or counter is read: below `exact` each value is a band, and from there on each cut starts one.
#[derive(Clone, Debug)]
struct Bands {
    owner: Role,
    state: usize,
    maximum: i32,
    exact: i32,
    cuts: Vec<i32>,
}

impl Bands {
    #[inline]
    fn band(&self, value: i32) -> u64 {
        value.min(self.exact) as u64 + self.cuts.iter().take_while(|cut| **cut <= value).count() as u64
    }

    #[inline]
    fn count(&self) -> u64 {
        self.exact as u64 + self.cuts.len() as u64 + 1
    }
}

impl Openings {
    /// Those of `Attack:` and `After:` for a first target, without `Allowed`. A house rule's `After:` is left out,
    /// because it runs by itself once the base has done.
    pub(crate) fn new(book: &Rulebook, setting: &Setting) -> Self {
        Reader::read(book, setting)
    }

    /// The number, below 2⁶³, of the opening that these two fighters are in.
    #[inline(always)]
    pub(crate) fn number(&self, fighters: [&Numbers; 2]) -> Option<u64> {
        if self.countless {
            return None;
        }
        let mut number = 0;
        for bands in &self.read {
            number = number * bands.count() + bands.band(fighters[bands.owner as usize][bands.state]);
        }
        Some(number)
    }
}

/// What is known of a value before any die is rolled.
#[derive(Clone, Copy)]
enum Known {
    Fixed(Number),
    /// `slope` times the value that one of `Reader::read` starts with, plus `offset`. How finely that value is read
    /// depends on what is done with this.
    Linear {
        bands: usize,
        slope: Number,
        offset: Number,
    },
    /// Whatever state it depends on is already noted as read.
    Unknown,
}

struct Reader<'a> {
    /// For the values of the fields.
    run: Run<'a>,
    read: Vec<Bands>,
    lines: Vec<Known>,
    changed: Vec<(Role, usize)>,
    /// The helpers that have been read since the last change.
    helpers: Vec<Option<Known>>,
}

impl<'a> Reader<'a> {
    fn read(book: &'a Rulebook, setting: &'a Setting) -> Openings {
        let run = Run::new(book, setting, [NO_NUMBERS; 2], true);
        let (lines, helpers) = (vec![Known::Unknown; book.lines.len()], vec![None; book.helpers.len()]);
        let mut reader = Reader { run, read: Vec::new(), lines, changed: Vec::new(), helpers };
        let end = if book.base.is_some() { book.attack.end } else { book.statements.len() };
        for statement in &book.statements[book.attack.start..end] {
            reader.statement(statement);
        }
        for line in &book.read_after.lines {
            reader.use_up(reader.lines[*line]);
        }
        for bands in &mut reader.read {
            bands.cuts.retain(|cut| *cut > bands.exact);
        }
        reader.read.retain(|bands| bands.count() > 1);
        let countless = reader
            .read
            .iter()
            .try_fold(1u64, |count, bands| count.checked_mul(bands.count()))
            .is_none_or(|count| count > 1 << 63);
        Openings { read: reader.read, countless }
    }

    fn statement(&mut self, statement: &'a Statement) {
        let book = self.run.book;
        match &statement.action {
            Action::Line(line, formula) => {
                let known = self.known(formula);
                let is_as_worked = *line > DAMAGE && !book.lines[*line].rounds_down;
                self.lines[*line] = if is_as_worked { known } else { self.use_up(known) };
            }
            Action::Changes(condition, changes) => {
                if condition.as_ref().and_then(|condition| self.test(condition)) == Some(false) {
                    return;
                }
                for change in changes {
                    self.use_all(std::slice::from_ref(&change.formula));
                    self.note_change(change.owner, change.state);
                }
            }
            Action::Land => {
                // After a miss, the lines below `Hit` read as 0 instead.
                let hit = book.lines[HIT].statement;
                for (place, line) in book.lines.iter().enumerate().filter(|_| book.lines[HIT].is_written) {
                    if line.statement > hit && book.statements[line.statement].section == Section::Attack {
                        self.lines[place] = self.use_up(self.lines[place]);
                    }
                }
                self.note_change(Role::Defender, HP);
            }
        }
    }

    fn note_change(&mut self, owner: Role, state: usize) {
        self.changed.push((owner, state));
        self.helpers.fill(None);
    }

    /// Notes that the whole of a value matters.
    fn use_up(&mut self, known: Known) -> Known {
        if let Known::Linear { bands, .. } = known {
            self.read[bands].exact = self.read[bands].maximum;
        }
        Known::Unknown
    }

    fn use_all(&mut self, parts: &'a [Formula]) -> Known {
        for part in parts {
            let known = self.known(part);
            self.use_up(known);
        }
        Known::Unknown
    }

    /// Notes that only a formula's being yes or no matters, and gives that if it is fixed.
    fn test(&mut self, formula: &'a Formula) -> Option<bool> {
        let known = self.known(formula);
        match self.binary(Binary::Compare(Comparison::IsNot), known, Known::Fixed(Number::ZERO)) {
            Known::Fixed(yes) => Some(yes.is_yes()),
            _ => None,
        }
    }

    fn known(&mut self, formula: &'a Formula) -> Known {
        let parts = formula.parts.as_slice();
        match &formula.op {
            Op::Field(field, _) if self.run.book.is_given_by_the_base(*field) => Known::Unknown,
            Op::Number(_) | Op::Option { .. } | Op::Field(..) | Op::Renumbered(..) => {
                self.run.work_out(formula, &mut NoDice::default()).map_or(Known::Unknown, Known::Fixed)
            }
            Op::State(state, owner) => self.state(*owner, *state),
            Op::Line(line) => self.lines[*line],
            Op::If | Op::Pick => self.branch(matches!(formula.op, Op::Pick), parts),
            Op::And | Op::Or => self.tests(matches!(formula.op, Op::Or), parts),
            Op::Unary(Unary::Not) => self.test(&parts[0]).map_or(Known::Unknown, |yes| Known::Fixed((!yes).into())),
            Op::Unary(sign) => match self.known(&parts[0]) {
                Known::Fixed(value) => sign.apply(value).map_or(Known::Unknown, Known::Fixed),
                known => self.use_up(known),
            },
            Op::Chain(signs) => {
                let mut so_far = self.known(&parts[0]);
                for (sign, part) in signs.iter().zip(&parts[1..]) {
                    let next = self.known(part);
                    so_far = self.binary(*sign, so_far, next);
                }
                so_far
            }
            Op::Helper(helper) => {
                self.use_all(parts);
                let known =
                    self.helpers[*helper].unwrap_or_else(|| self.known(&self.run.book.helpers[*helper].formula));
                *self.helpers[*helper].insert(known)
            }
            Op::Choice(_) => {
                self.test(&parts[0]);
                Known::Unknown
            }
            Op::DiceField(..) | Op::Value(_) | Op::Book | Op::Repeat | Op::Dice(..) | Op::DiceOf(..) => {
                self.use_all(parts)
            }
        }
    }

    fn state(&mut self, owner: Role, state: usize) -> Known {
        let bands =
            self.read.iter().position(|bands| (bands.owner, bands.state) == (owner, state)).unwrap_or_else(|| {
                let maximum = self.run.book.maximum(&self.run.numbers, owner, state);
                self.read.push(Bands { owner, state, maximum, exact: 0, cuts: Vec::new() });
                self.read.len() - 1
            });
        let known = Known::Linear { bands, slope: Number::ONE, offset: Number::ZERO };
        if self.changed.contains(&(owner, state)) { self.use_up(known) } else { known }
    }

    fn branch(&mut self, is_pick: bool, parts: &'a [Formula]) -> Known {
        let first = if is_pick {
            self.known(&parts[0])
        } else {
            self.test(&parts[0]).map_or(Known::Unknown, |yes| Known::Fixed(yes.into()))
        };
        if let Known::Fixed(first) = first {
            return self.known(&parts[branch(is_pick, first, parts.len())]);
        }
        self.use_up(first);
        self.use_all(&parts[1..])
    }

    fn tests(&mut self, deciding: bool, parts: &'a [Formula]) -> Known {
        let mut known = Known::Fixed((!deciding).into());
        for part in parts {
            match self.test(part) {
                Some(yes) if yes == deciding => return Known::Fixed(deciding.into()),
                Some(_) => {}
                None => known = Known::Unknown,
            }
        }
        known
    }

    fn binary(&mut self, sign: Binary, left: Known, right: Known) -> Known {
        let followed = match (left, right) {
            (Known::Fixed(left), Known::Fixed(right)) => sign.apply(left, right).ok().map(Known::Fixed),
            (Known::Linear { bands, slope, offset }, Known::Fixed(fixed)) => {
                self.with_fixed(sign, bands, [slope, offset], fixed, &|own| sign.apply(own, fixed).ok())
            }
            (Known::Fixed(fixed), Known::Linear { bands, slope, offset }) if sign != Binary::Divide => {
                self.with_fixed(sign, bands, [slope, offset], fixed, &|own| sign.apply(fixed, own).ok())
            }
            _ => None,
        };
        followed.unwrap_or_else(|| {
            self.use_up(left);
            self.use_up(right)
        })
    }

    /// A sign between a linear value and a `fixed` one, which `apply` applies to any value of the linear one.
    fn with_fixed(
        &mut self,
        sign: Binary,
        bands: usize,
        [slope, offset]: [Number; 2],
        fixed: Number,
        apply: &dyn Fn(Number) -> Option<Number>,
    ) -> Option<Known> {
        let at = |value: i64| apply(slope.times(Number::whole(value)).ok()?.plus(offset).ok()?);
        let meeting = || fixed.plus(offset.negated()).ok()?.over(slope).ok();
        let read = &mut self.read[bands];
        match sign {
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {
                let (offset, slope) = (at(0)?, at(1)?.plus(at(0)?.negated()).ok()?);
                // Whether a value passes the limit on numbers must not depend on the state either.
                (slope.is_modest() && offset.is_modest()).then_some(Known::Linear { bands, slope, offset })
            }
            Binary::Compare(_) => {
                let meeting = meeting()?;
                for cut in [meeting.ceil(), meeting.floor() + 1] {
                    if (1..=read.maximum.into()).contains(&cut)
                        && at(cut - 1)? != at(cut)?
                        && !read.cuts.contains(&(cut as i32))
                    {
                        read.cuts.insert(read.cuts.partition_point(|lower| i64::from(*lower) < cut), cut as i32);
                    }
                }
                Some(Known::Unknown)
            }
            Binary::Min | Binary::Max if (sign == Binary::Min) == (slope > Number::ZERO) => {
                read.exact = read.exact.max(meeting()?.ceil().clamp(0, read.maximum.into()) as i32);
                Some(Known::Unknown)
            }
            _ => None,
        }
    }
}
