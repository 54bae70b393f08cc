//! The values of a rulebook's fields for two fighters, read once for any number of attacks.

use super::formula::Dice;
use super::number::Number;
use super::program::{FieldKind, Rulebook};
use crate::dice::Role;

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
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    /// By field, then by role. An option is its number, from 1.
    pub(super) numbers: Vec<[Number; 2]>,
    /// A dice field that is not here is at its default.
    dice: Vec<(usize, Role, Dice)>,
    /// How far modifiers have moved some of the numbers, for the working to show.
    modifiers: Vec<(usize, Role, i32)>,
    /// By choice.
    pub orders: Vec<Order>,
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
            dice: Vec::new(),
            modifiers: Vec::new(),
            orders: vec![Order::default(); book.choices.len()],
        }
    }

    /// A tick is 1 or 0, and an option is its number, from 1.
    pub(crate) fn set(&mut self, field: usize, role: Role, number: i32) {
        self.numbers[field][role as usize] = number.into();
    }

    /// Gives the attacker's dice field a formula.
    pub(crate) fn set_dice(&mut self, field: usize, dice: Dice) {
        self.dice.retain(|(set, role, _)| (*set, *role) != (field, Role::Attacker));
        self.dice.push((field, Role::Attacker, dice));
    }

    /// Notes that this much of a number, as it was set, comes of modifiers.
    pub(crate) fn note_modifier(&mut self, field: usize, role: Role, amount: i32) {
        if amount != 0 {
            self.modifiers.push((field, role, amount));
        }
    }

    /// Makes the attacker of `other`, with their weapon and their standing orders, the defender here.
    pub(crate) fn oppose(&mut self, book: &Rulebook, other: &Setting) {
        for (numbers, theirs) in self.numbers.iter_mut().zip(&other.numbers) {
            numbers[Role::Defender as usize] = theirs[Role::Attacker as usize];
        }
        self.dice.extend(other.dice.iter().map(|(field, _, dice)| (*field, Role::Defender, dice.clone())));
        self.modifiers.extend(other.modifiers.iter().map(|&(field, _, amount)| (field, Role::Defender, amount)));
        for (place, _) in book.choices.iter().enumerate().filter(|(_, choice)| choice.owner == Role::Defender) {
            self.orders[place] = other.orders[place];
        }
    }

    /// A field's option, by the numbers of the field that it is compared with.
    pub(super) fn renumbered(&self, field: usize, role: Role, numbers: &[i64]) -> Number {
        Number::whole(numbers[self.numbers[field][role as usize].floor() as usize - 1])
    }

    pub(super) fn modifier(&self, field: usize, role: Role) -> i32 {
        self.modifiers.iter().find(|noted| (noted.0, noted.1) == (field, role)).map_or(0, |noted| noted.2)
    }

    pub(super) fn dice<'a>(&'a self, book: &'a Rulebook, field: usize, role: Role) -> &'a Dice {
        match (self.dice.iter().find(|set| (set.0, set.1) == (field, role)), &book.fields[field].kind) {
            (Some((.., dice)), _) | (None, FieldKind::Dice(dice)) => dice,
            _ => unreachable!("the checker reads only dice fields as dice"),
        }
    }
}
