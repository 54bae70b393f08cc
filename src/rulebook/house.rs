//! Runs a house rule a piece at a time, as the system that it is based on comes to each step.

use super::handful::Thrown;
use super::limits;
use super::number::Number;
use super::program::{DAMAGE, HIT, Rulebook, Statement};
use super::run::{Host, Run};
use super::state::{HP, State};
use super::stop::{HaltCause, LineStop};
use crate::dice::Role;

/// As much of an attack as `After:` reads, so that attacks which differ in nothing else can merge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Paused {
    /// The values of the lines, and then of the fields, in `Rulebook::read_after`.
    numbers: Vec<Number>,
    dice: Vec<Vec<Thrown>>,
}

impl Rulebook {
    /// How many of the pools and counters after HP are the base's.
    pub(crate) fn inherited_state(&self) -> usize {
        self.state[HP + 1..].iter().take_while(|state| state.is_the_bases).count()
    }

    /// Holds the dice that the base rolls for a step's value to the limit, if a line gave that value.
    pub(crate) fn allow_dice(&self, step: usize, dice: i32) -> Result<(), LineStop> {
        let Some(line) = self.steps[step].filter(|_| dice as usize > limits::WORK) else { return Ok(()) };
        let Statement { line, name, .. } = &self.statements[self.lines[line].statement];
        Err(LineStop::Fault(format!("Line {line} ({name}) {}.", HaltCause::TooMuchWork)))
    }
}

/// What a base tells a house rule as its attack goes on.
pub(crate) trait Facts {
    /// Sets one of `Base::readable`. Yes is 1.
    fn set_readable(&mut self, readable: usize, number: i64);

    /// Asks for a new value of each of the base's numbers that the attack reads, by its place in `Base::numbers`.
    fn revise(&mut self, number: &dyn Fn(Role, usize) -> Option<i32>);
}

impl Facts for Run<'_> {
    fn set_readable(&mut self, readable: usize, number: i64) {
        self.set_number(Role::Attacker, self.book.readable + readable, number);
    }

    fn revise(&mut self, number: &dyn Fn(Role, usize) -> Option<i32>) {
        let book = self.book;
        for &(field, role) in book.read_in_attack.fields.iter().filter(|(field, _)| *field < book.readable) {
            if let Some(number) = number(role, field) {
                self.set_number(role, field, number.into());
            }
        }
    }
}

impl Run<'_> {
    /// Takes in what the base has done to the fighters.
    pub(crate) fn set_state(&mut self, state: &State) {
        for owner in Role::BOTH {
            for (place, value) in state[owner as usize][..self.book.state.len()].iter().enumerate() {
                if self.setting.keeper(owner, place) == owner && *value != self.current(owner, place) {
                    self.edit(owner, place, false, (*value).into());
                }
            }
        }
    }

    /// Runs `Attack:` down to the line for one of the base's steps, and gives its value if there is such a line.
    pub(crate) fn step(&mut self, step: usize, host: &mut dyn Host) -> Result<Option<i64>, LineStop> {
        let Some(line) = self.book.steps[step] else { return Ok(None) };
        self.run_attack_to(self.book.lines[line].statement + 1, host)?;
        Ok(Some(self.progress.lines[line].floor()))
    }

    /// Runs the rest of `Attack:`.
    pub(crate) fn finish(&mut self, host: &mut dyn Host) -> Result<(), LineStop> {
        self.run_attack_to(self.rule().statements.end, host)
    }

    fn run_attack_to(&mut self, end: usize, host: &mut dyn Host) -> Result<(), LineStop> {
        let start = self.next;
        self.next = start.max(end);
        self.statements(start..end, host)
    }

    /// Ends `Attack:` with what the attack came to.
    pub(crate) fn pause(&mut self, hit: bool, damage: i64) -> Paused {
        let read = &self.book.read_after;
        let progress = &mut self.progress;
        progress.lines[HIT] = hit.into();
        progress.lines[DAMAGE] = Number::whole(damage);
        let lines = read.lines.iter().map(|line| progress.lines[*line]);
        let numbers = lines.chain(read.fields.iter().map(|&(field, role)| self.numbers[field][role as usize]));
        let reads_dice = read.lines.iter().any(|line| self.book.lines[*line].dice.is_some());
        Paused { numbers: numbers.collect(), dice: if reads_dice { progress.dice.clone() } else { Vec::new() } }
    }

    /// Runs `After:`, once the base has taken the damage off.
    pub(crate) fn after(&mut self, paused: &Paused, host: &mut dyn Host) -> Result<(), LineStop> {
        let read = &self.book.read_after;
        let (lines, fields) = paused.numbers.split_at(read.lines.len());
        for (line, value) in read.lines.iter().zip(lines) {
            self.progress.lines[*line] = *value;
        }
        for (&(field, role), value) in read.fields.iter().zip(fields) {
            self.set_number(role, field, value.floor());
        }
        self.progress.dice.clone_from(&paused.dice);
        self.statements(self.rule().after.clone(), host)
    }
}
