//! Goes through a rule with no dice, noting what it reads of the two fighters.

use super::{Bands, Bits, Openings};
use crate::dice::Role;
use crate::rulebook::formula::{Formula, Op, Whose};
use crate::rulebook::number::Number;
use crate::rulebook::occasion::UseResults;
use crate::rulebook::operators::{Binary, Comparison, Unary, branch};
use crate::rulebook::program::{ATTACK, Action, Change, NONE, Rulebook, Statement};
use crate::rulebook::run::evaluate::Cell;
use crate::rulebook::run::{NoDice, Run};
use crate::rulebook::setting::Setting;
use crate::rulebook::state::{CONDITIONS, NO_NUMBERS};

/// What is known of a value before any die is rolled.
#[derive(Clone, Copy)]
enum KnownValue {
    Fixed(Number),
    /// `slope` times how far one of `OpeningReader::read` starts above its least, plus `offset`. How finely that is read depends
    /// on what is done with this.
    Linear {
        bands: usize,
        slope: Number,
        offset: Number,
    },
    /// Whatever state it depends on is already noted as read.
    Unknown,
}

pub(super) struct OpeningReader<'a> {
    /// For the values of the fields.
    run: Run<'a>,
    read: Vec<Bands>,
    lines: Vec<KnownValue>,
    changed: Vec<(Role, usize)>,
    /// The helpers that have been read since the last change, and the dice fields, by role.
    helpers: Vec<Option<KnownValue>>,
    dice_fields: Vec<[Option<KnownValue>; 2]>,
    /// By role.
    conditions: [u32; 2],
    /// The lines of `Use:` that can differ from one use to the next.
    unsure: Vec<usize>,
    /// It reads one of those, or the crowd.
    reads_beyond_the_two: bool,
    reads_first_target: bool,
}

impl<'a> OpeningReader<'a> {
    fn new(book: &'a Rulebook, setting: &'a Setting) -> Self {
        OpeningReader {
            run: Run::new(book, setting, [NO_NUMBERS; 2], true),
            read: Vec::new(),
            lines: vec![KnownValue::Unknown; book.lines.len()],
            changed: Vec::new(),
            helpers: vec![None; book.helpers.len()],
            dice_fields: vec![[None; 2]; book.fields.len()],
            conditions: [0; 2],
            unsure: Vec::new(),
            reads_beyond_the_two: false,
            reads_first_target: false,
        }
    }

    pub(super) fn read(book: &'a Rulebook, setting: &'a Setting) -> Openings {
        let mut reader = OpeningReader::new(book, setting);
        let used = reader.recall_use();
        let rule = reader.run.rule();
        let has_base = book.base.is_some() && setting.rule == ATTACK;
        for statement in
            &book.statements[rule.statements.start..if has_base { rule.statements.end } else { rule.end() }]
        {
            reader.statement(statement);
        }
        for line in book.read_after.lines.iter().filter(|_| has_base) {
            let known = reader.line(*line);
            reader.use_up(known);
        }
        for bands in &mut reader.read {
            bands.cuts.retain(|cut| *cut > bands.exact);
        }
        reader.read.retain(|bands| bands.count() > 1);
        let conditions = reader.conditions.map(Bits::new);
        let count = reader.read.iter().fold(1u128 << (conditions[0].width + conditions[1].width), |count, bands| {
            count.saturating_mul(bands.count().into())
        });
        let is_numbered = count <= 1 << 63 && !reader.reads_beyond_the_two;
        let are_numbered = [is_numbered && !reader.reads_first_target, is_numbered];
        Openings { conditions, read: reader.read, are_numbered, used }
    }

    /// Takes in what is sure of the lines of `Use:` that the rule reads. What `Use:` itself reads is no part of an opening.
    fn recall_use(&mut self) -> UseResults {
        let book = self.run.book;
        let mut used = UseResults::default();
        let lines = &self.run.rule().read_of_use;
        if lines.is_empty() {
            return used;
        }
        let mut of_use = OpeningReader::new(book, self.run.setting);
        for statement in &book.statements[book.using.statements.clone()] {
            of_use.statement(statement);
        }
        for &line in lines {
            if let KnownValue::Fixed(value) = of_use.lines[line] {
                self.lines[line] = KnownValue::Fixed(value);
                used.lines.push(value);
            } else {
                self.unsure.push(line);
                used.lines.push(Number::ZERO);
            }
        }
        used
    }

    fn line(&mut self, line: usize) -> KnownValue {
        self.reads_beyond_the_two |= self.unsure.contains(&line);
        self.lines[line]
    }

    fn statement(&mut self, statement: &'a Statement) {
        let book = self.run.book;
        match &statement.action {
            Action::Line(line, formula) => {
                let known = self.known(formula);
                let is_as_worked = !book.is_an_outcome(*line) && !book.lines[*line].rounds_down;
                self.lines[*line] = if is_as_worked { known } else { self.use_up(known) };
            }
            Action::Changes(condition, changes) => {
                if condition.as_ref().and_then(|condition| self.test(condition)) == Some(false) {
                    return;
                }
                for change in changes {
                    self.change(change);
                }
            }
            Action::Land => {
                // After a miss, the lines below `Hit` read as 0 instead.
                let rule = self.run.rule();
                let hit = &book.lines[rule.hit];
                for (place, line) in book.lines.iter().enumerate().filter(|_| hit.is_written) {
                    if (hit.statement + 1..rule.statements.end).contains(&line.statement) {
                        self.lines[place] = self.use_up(self.lines[place]);
                    }
                }
                for (state, is_read) in book.takers().filter(|_| book.lines[rule.damage].is_written) {
                    if is_read {
                        let known = self.state(Role::Defender, state);
                        self.use_up(known);
                    }
                    self.note_change(Role::Defender, state);
                }
            }
        }
    }

    fn change(&mut self, change: &'a Change) {
        for formula in change.formulas() {
            let known = self.known(formula);
            self.use_up(known);
            let gives_none = matches!(known, KnownValue::Fixed(word) if word.floor() == NONE as i64);
            if gives_none {
                break;
            }
        }
        if let Change::Number { owner, state, .. } = *change {
            self.note_change(owner, state);
        }
    }

    fn note_change(&mut self, owner: Role, state: usize) {
        self.changed.push((self.run.setting.keeper(owner, state), state));
        self.helpers.fill(None);
        self.dice_fields.fill([None; 2]);
    }

    fn note_conditions(&mut self, who: Whose, conditions: u32) -> KnownValue {
        self.conditions[self.run.setting.keeper(self.run.whom(who).role(), CONDITIONS) as usize] |= conditions;
        KnownValue::Unknown
    }

    /// Notes that the whole of a value matters.
    fn use_up(&mut self, known: KnownValue) -> KnownValue {
        if let KnownValue::Linear { bands, .. } = known {
            self.read[bands].exact = self.read[bands].maximum;
        }
        KnownValue::Unknown
    }

    fn use_all(&mut self, parts: &'a [Formula]) -> KnownValue {
        for part in parts {
            let known = self.known(part);
            self.use_up(known);
        }
        KnownValue::Unknown
    }

    /// Notes that only a formula's being yes or no matters, and gives that if it is fixed.
    fn test(&mut self, formula: &'a Formula) -> Option<bool> {
        let known = self.known(formula);
        match self.binary(Binary::Compare(Comparison::IsNot), known, KnownValue::Fixed(Number::ZERO)) {
            KnownValue::Fixed(yes) => Some(yes.is_yes()),
            _ => None,
        }
    }

    fn known(&mut self, formula: &'a Formula) -> KnownValue {
        let book = self.run.book;
        let parts = formula.parts.as_slice();
        match &formula.op {
            Op::Field(field, who) if book.fields[*field].moved_by != 0 => {
                self.note_conditions(*who, book.fields[*field].moved_by)
            }
            Op::Field(field, _) if book.is_given_by_the_base(*field) => KnownValue::Unknown,
            Op::Number(_) | Op::Word(_) | Op::Field(..) | Op::Renumbered(..) => {
                self.reads_first_target |= matches!(formula.op, Op::Field(field, _) if field == book.first_target);
                self.run.work_out(formula, &mut NoDice).map_or(KnownValue::Unknown, KnownValue::Fixed)
            }
            Op::State(state, who) => self.state(self.run.whom(*who).role(), *state),
            Op::Bears(condition, who) => self.note_conditions(*who, 1 << condition),
            Op::DiceField(field, who) => self.dice_field(*field, *who),
            Op::IsIn(field, who) => match self.known(&parts[0]) {
                KnownValue::Fixed(word) => KnownValue::Fixed(self.run.is_in(word, *field, *who)),
                known => self.use_up(known),
            },
            Op::Cell(table) => self.cell(*table, formula),
            Op::Crowd { .. } => {
                self.reads_beyond_the_two = true;
                KnownValue::Unknown
            }
            Op::Line(line) => self.line(*line),
            Op::DiceOf(line, _) => {
                self.line(*line);
                self.use_all(parts)
            }
            Op::If | Op::Pick => self.branch(matches!(formula.op, Op::Pick), parts),
            Op::And | Op::Or => self.tests(matches!(formula.op, Op::Or), parts),
            Op::Unary(Unary::Not) => {
                self.test(&parts[0]).map_or(KnownValue::Unknown, |yes| KnownValue::Fixed((!yes).into()))
            }
            Op::Unary(sign) => match self.known(&parts[0]) {
                KnownValue::Fixed(value) => sign.apply(value).map_or(KnownValue::Unknown, KnownValue::Fixed),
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
                KnownValue::Unknown
            }
            Op::Total { .. } | Op::Value(_) | Op::Book | Op::Repeat | Op::Dice(..) => self.use_all(parts),
        }
    }

    fn dice_field(&mut self, field: usize, who: Whose) -> KnownValue {
        let (owner, formula) = self.run.dice_of(field, who);
        if let Some(known) = self.dice_fields[field][owner.role() as usize] {
            return known;
        }
        let outer = std::mem::replace(&mut self.run.owner, owner);
        let known = self.known(formula);
        self.run.owner = outer;
        *self.dice_fields[field][owner.role() as usize].insert(known)
    }

    fn cell(&mut self, table: usize, formula: &'a Formula) -> KnownValue {
        let book = self.run.book;
        let row = self.known(&formula.parts[0]);
        let column = self.known(&formula.parts[1]);
        let (KnownValue::Fixed(row), KnownValue::Fixed(column)) = (row, column) else {
            self.use_up(row);
            return self.use_up(column);
        };
        match book.cell(table, [row, column], formula.traits) {
            Ok(Cell::Written(formula)) => self.known(formula),
            Ok(Cell::Blank(blank)) => KnownValue::Fixed(blank),
            Err(_) => KnownValue::Unknown,
        }
    }

    fn state(&mut self, role: Role, state: usize) -> KnownValue {
        let owner = self.run.setting.keeper(role, state);
        let (least, most) = self.run.setting.range(self.run.book, owner, state);
        let found = self.read.iter().position(|bands| (bands.owner, bands.state) == (owner, state as u8));
        let bands = found.unwrap_or_else(|| {
            self.read.push(Bands {
                owner,
                state: state as u8,
                least,
                maximum: most - least,
                exact: 0,
                cuts: Vec::new(),
            });
            self.read.len() - 1
        });
        let known = KnownValue::Linear { bands, slope: Number::ONE, offset: least.into() };
        if self.changed.contains(&(owner, state)) { self.use_up(known) } else { known }
    }

    fn branch(&mut self, is_pick: bool, parts: &'a [Formula]) -> KnownValue {
        let first = if is_pick {
            self.known(&parts[0])
        } else {
            self.test(&parts[0]).map_or(KnownValue::Unknown, |yes| KnownValue::Fixed(yes.into()))
        };
        if let KnownValue::Fixed(first) = first {
            return self.known(&parts[branch(is_pick, first, parts.len())]);
        }
        self.use_up(first);
        self.use_all(&parts[1..])
    }

    fn tests(&mut self, deciding: bool, parts: &'a [Formula]) -> KnownValue {
        let mut known = KnownValue::Fixed((!deciding).into());
        for part in parts {
            match self.test(part) {
                Some(yes) if yes == deciding => return KnownValue::Fixed(deciding.into()),
                Some(_) => {}
                None => known = KnownValue::Unknown,
            }
        }
        known
    }

    fn binary(&mut self, sign: Binary, left: KnownValue, right: KnownValue) -> KnownValue {
        let followed = match (left, right) {
            (KnownValue::Fixed(left), KnownValue::Fixed(right)) => sign.apply(left, right).ok().map(KnownValue::Fixed),
            (KnownValue::Linear { bands, slope, offset }, KnownValue::Fixed(fixed)) => {
                self.with_fixed(sign, bands, [slope, offset], fixed, &|own| sign.apply(own, fixed).ok())
            }
            (KnownValue::Fixed(fixed), KnownValue::Linear { bands, slope, offset }) if sign != Binary::Divide => {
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
    ) -> Option<KnownValue> {
        let at = |value: i64| apply(slope.times(Number::whole(value)).ok()?.plus(offset).ok()?);
        let meeting = || fixed.plus(offset.negated()).ok()?.over(slope).ok();
        let read = &mut self.read[bands];
        match sign {
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {
                let offset = at(0)?;
                let slope = at(1)?.plus(at(0)?.negated()).ok()?;
                // Whether a value passes the limit on numbers must not depend on the state either.
                (slope.is_modest() && offset.is_modest()).then_some(KnownValue::Linear { bands, slope, offset })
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
                Some(KnownValue::Unknown)
            }
            Binary::Min | Binary::Max if (sign == Binary::Min) == (slope > Number::ZERO) => {
                read.exact = read.exact.max(meeting()?.ceil().clamp(0, read.maximum.into()) as i32);
                Some(KnownValue::Unknown)
            }
            _ => None,
        }
    }
}
