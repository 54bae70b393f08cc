//! The values of a rulebook's fields for two fighters, read once for any number of attacks.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::formula::{Dice, Op};
use super::number::Number;
use super::program::{ATTACK, FieldKind, Rulebook};
use super::state::{HERO, REPLY, ROUND, USES_LEFT};
use super::stop::Halt;
use super::syntax::key_of;
use crate::dice::Role;

/// The names of moves that the rulebook does not list are spread over this many numbers.
pub(super) const UNLISTED_WORDS: i32 = 1 << 30;
/// No fight comes near this round.
const LAST_ROUND: i32 = 1_000_000;
/// How many sets of conditions a fighter's sheet is kept worked out for.
const MOST_SHEETS: usize = 256;

/// How a fighter answers a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    /// With the choice's own test.
    #[default]
    ByTheTest,
    Never,
    Ask,
}

/// A field that only one fighter has, such as a switch, is the attacker's. So is the one fighter of `Turn:`.
#[derive(Clone)]
pub(crate) struct Setting {
    /// By field, then by role. An option is its number, from 1.
    pub(super) numbers: Vec<[Number; 2]>,
    /// By role.
    own: [FighterExtras; 2],
    /// By choice.
    pub orders: Vec<Order>,
    /// The rule of the attacker's move.
    pub rule: usize,
    /// The defender is the attacker.
    pub is_on_oneself: bool,
    /// How many pools, counters and kept numbers each fighter has.
    pub(super) state_length: usize,
}

/// All of one fighter's that is not a number.
#[derive(Clone, Default)]
struct FighterExtras {
    /// A dice field that is not here is at its default.
    dice: Vec<(usize, Dice)>,
    /// The words that each `some of` field holds, in order.
    held: Vec<(usize, Rc<[i64]>)>,
    /// How far modifiers have moved some of the numbers, for the working to show.
    modifiers: Vec<(usize, i32)>,
    shifts: Option<Rc<Shifts>>,
    /// Their move's.
    name: Rc<str>,
    uses: Option<i32>,
}

/// What the rulebook's conditions make of one fighter's sheet.
pub(crate) struct Shifts {
    /// The conditions that move any number, and those of them that the setting's numbers already allow for.
    moving: i32,
    held: i32,
    work_out: Box<dyn Fn(i32) -> Result<Vec<i32>, Halt>>,
    known: RefCell<FxHashMap<i32, Result<Vec<i32>, Halt>>>,
}

impl Shifts {
    /// `work_out` gives the value of each field under a set of conditions.
    pub(crate) fn new(book: &Rulebook, held: i32, work_out: Box<dyn Fn(i32) -> Result<Vec<i32>, Halt>>) -> Self {
        let moving = book.moving_conditions();
        Shifts { moving, held: held & moving, work_out, known: RefCell::default() }
    }

    /// How far these conditions put a field from its number in the setting. Only those in `moved_by` can.
    #[inline(always)]
    pub(super) fn of(&self, field: usize, moved_by: i32, conditions: i32) -> Result<i32, Halt> {
        if (conditions ^ self.held) & moved_by == 0 { Ok(0) } else { self.between(field, self.held, conditions) }
    }

    #[inline(never)]
    pub(super) fn between(&self, field: usize, before: i32, after: i32) -> Result<i32, Halt> {
        Ok(self.value(field, after)? - self.value(field, before)?)
    }

    fn value(&self, field: usize, conditions: i32) -> Result<i32, Halt> {
        let mut known = self.known.borrow_mut();
        if known.len() >= MOST_SHEETS {
            known.clear();
        }
        let conditions = conditions & self.moving;
        let sheet = known.entry(conditions).or_insert_with(|| (self.work_out)(conditions));
        sheet.as_ref().map(|values| values[field]).map_err(|halt| *halt)
    }
}

impl Setting {
    /// Every field at its default, and those that have none of their own at 0.
    pub(crate) fn new(book: &Rulebook) -> Self {
        let default = |kind: &FieldKind| match kind {
            FieldKind::Number(number) => Number::from(*number),
            FieldKind::Tick(yes) => Number::from(*yes),
            FieldKind::Options(_) => Number::ONE,
            _ => Number::ZERO,
        };
        Setting {
            numbers: book.fields.iter().map(|field| [default(&field.kind); 2]).collect(),
            own: Default::default(),
            orders: vec![Order::default(); book.choices.len()],
            rule: ATTACK,
            is_on_oneself: false,
            state_length: book.state.len(),
        }
    }

    /// A tick is 1 or 0, and an option is its number, from 1.
    pub(crate) fn set(&mut self, field: usize, role: Role, number: i32) {
        self.numbers[field][role as usize] = number.into();
    }

    /// Gives the attacker's dice field a formula.
    pub(crate) fn set_dice(&mut self, field: usize, dice: Dice) {
        replace(&mut self.own[0].dice, field, dice);
    }

    /// Has the attacker's `some of` field hold the options at these places.
    pub(crate) fn set_held(&mut self, book: &Rulebook, field: usize, options: &[usize]) {
        let mut words: Vec<i64> = Vec::new();
        for word in options.iter().map(|option| book.fields[field].words[*option]) {
            if let Err(place) = words.binary_search(&word) {
                words.insert(place, word);
            }
        }
        replace(&mut self.own[0].held, field, words.into());
    }

    /// Names the attacker's move. A name that is no word of the rulebook's is a word past them all.
    pub(crate) fn set_name(&mut self, book: &Rulebook, field: usize, name: &str) {
        let key = key_of(name);
        let unlisted = || book.words.len() + (FxBuildHasher.hash_one(&key) % UNLISTED_WORDS as u64) as usize;
        self.set(field, Role::Attacker, book.word(&key).unwrap_or_else(unlisted) as i32);
        self.own[0].name = name.into();
    }

    /// The most uses that the attacker's move can have, if it has a limit.
    pub(crate) fn set_uses(&mut self, most: Option<i32>) {
        self.own[0].uses = most;
    }

    pub(crate) fn set_shifts(&mut self, shifts: Shifts) {
        self.own[0].shifts = Some(Rc::new(shifts));
    }

    /// Notes that this much of the attacker's number, as it was set, comes of modifiers.
    pub(crate) fn note_modifier(&mut self, field: usize, amount: i32) {
        if amount != 0 {
            self.own[0].modifiers.push((field, amount));
        }
    }

    /// Makes the attacker of `other`, with their weapon and their standing orders, the defender here.
    pub(crate) fn oppose(&mut self, book: &Rulebook, other: &Setting) {
        for (numbers, theirs) in self.numbers.iter_mut().zip(&other.numbers) {
            numbers[Role::Defender as usize] = theirs[Role::Attacker as usize];
        }
        self.own[Role::Defender as usize] = other.own[0].clone();
        for (place, _) in book.choices.iter().enumerate().filter(|(_, choice)| choice.owner == Role::Defender) {
            self.orders[place] = other.orders[place];
        }
    }

    /// How far some conditions move one of the attacker's fields. It is 0 where they leave the sheet with no answer.
    pub(crate) fn shift(&self, field: usize, conditions: i32) -> i32 {
        self.shifts(Role::Attacker).and_then(|shifts| shifts.between(field, 0, conditions).ok()).unwrap_or(0)
    }

    /// Whether any of the attacker's dice fields reads their state or their conditions.
    pub(crate) fn names_state(&self) -> bool {
        let mut names_state = false;
        for (_, dice) in &self.own[0].dice {
            dice.formula().visit(&mut |part| names_state |= matches!(part.op, Op::State(..) | Op::Bears(..)));
        }
        names_state
    }

    /// The fighter in whose numbers `role`'s state is kept.
    #[inline]
    pub(super) fn keeper(&self, role: Role, state: usize) -> Role {
        if self.is_on_oneself || state == ROUND || state == REPLY { Role::Attacker } else { role }
    }

    /// The least and the most that some of a fighter's state can be.
    pub(super) fn range(&self, book: &Rulebook, role: Role, state: usize) -> (i32, i32) {
        match book.state.get(state).and_then(|field| field.maximum) {
            Some(maximum) => (0, self.numbers[maximum][role as usize].floor().max(0) as i32),
            None if state == USES_LEFT => self.own[role as usize].uses.map_or((1, 1), |most| (0, most)),
            None => book.anyones_range(state),
        }
    }

    pub(super) fn modifier(&self, field: usize, role: Role) -> i32 {
        find(&self.own[role as usize].modifiers, field).copied().unwrap_or(0)
    }

    pub(super) fn shifts(&self, role: Role) -> Option<&Rc<Shifts>> {
        self.own[role as usize].shifts.as_ref()
    }

    pub(super) fn held(&self, field: usize, role: Role) -> &[i64] {
        find(&self.own[role as usize].held, field).map_or(&[], |words| words)
    }

    pub(super) fn holds(&self, field: usize, role: Role, word: i64) -> bool {
        self.held(field, role).binary_search(&word).is_ok()
    }

    pub(super) fn move_name(&self, role: Role) -> &str {
        &self.own[role as usize].name
    }

    pub(super) fn dice<'a>(&'a self, book: &'a Rulebook, field: usize, role: Role) -> &'a Dice {
        match (find(&self.own[role as usize].dice, field), &book.fields[field].kind) {
            (Some(dice), _) | (None, FieldKind::Dice(dice)) => dice,
            _ => unreachable!("the checker reads only dice fields as dice"),
        }
    }
}

impl Rulebook {
    /// The least and the most that some state can be, whatever the sheet.
    pub(super) fn anyones_range(&self, state: usize) -> (i32, i32) {
        match state {
            USES_LEFT => (0, crate::schema::limits::STAT),
            HERO | REPLY => (0, 1),
            ROUND => (0, LAST_ROUND),
            _ => self.state[state].maximum.map_or(self.state[state].range, |most| (0, self.fields[most].range.1)),
        }
    }
}

fn find<T>(by_field: &[(usize, T)], field: usize) -> Option<&T> {
    by_field.iter().find(|(own, _)| *own == field).map(|(_, value)| value)
}

fn replace<T>(by_field: &mut Vec<(usize, T)>, field: usize, value: T) {
    by_field.retain(|(own, _)| *own != field);
    by_field.push((field, value));
}
