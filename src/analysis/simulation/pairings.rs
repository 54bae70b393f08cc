//! Each kind's stats, and its attack on each other kind, made when they are first needed.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use crate::analysis::blows::Tables;
use crate::combat::{KindId, Meeting, Roster};
use crate::rules::{Refusal, Ruleset, System, declare};

/// Pairings grow with the square of the kinds. Past this many, all are declared anew as they come up.
const MOST_PAIRINGS: usize = 45_000;
/// A rulebook's pairing holds its programs, so it counts once more for each so many characters of the text.
const CHARACTERS_IN_A_PAIRING: usize = 400;

pub(super) struct Pairings<S: System> {
    pub system: S,
    /// By kind.
    stats: Vec<OnceCell<Rc<S::Stats>>>,
    /// By `Meeting::place`.
    rows: Vec<Vec<OnceCell<Box<Pairing<S>>>>>,
    made: Cell<usize>,
    most: usize,
}

/// One kind's attack on another.
#[repr(C)]
pub(super) struct Pairing<S: System> {
    /// Or why it cannot be made, whatever the fighters' state.
    pub attack: Result<S::Attack, Refusal>,
    pub tables: Tables<S::Carry>,
    pub place: [usize; 2],
}

impl<S: System> Pairings<S> {
    pub(super) fn new(system: &S, ruleset: &Ruleset) -> Self {
        let most = MOST_PAIRINGS / (1 + ruleset.text().map_or(0, str::len) / CHARACTERS_IN_A_PAIRING);
        Pairings { system: system.clone(), stats: Vec::new(), rows: Vec::new(), made: Cell::new(0), most }
    }

    /// Makes room for this kind's stats.
    #[inline(always)]
    pub(super) fn admit(&mut self, kind: KindId) {
        if self.stats.len() <= kind {
            self.stats.resize_with(kind + 1, OnceCell::new);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn add(&mut self, roster: &Roster, meeting: &Meeting) {
        self.admit(meeting.attacker.max(meeting.defender));
        self.admit_pairing(meeting.place());
        self.pair(roster, *meeting);
    }

    /// Makes room for the pairing at this place.
    #[inline(always)]
    fn admit_pairing(&mut self, [row, column]: [usize; 2]) {
        if self.rows.get(row).is_none_or(|cells| cells.len() <= column) || self.made.get() > self.most {
            self.grow(row, column);
        }
    }

    /// Makes room for the pairings of these rows with so many kinds, and says whether all of them could be kept at once.
    pub(super) fn admit_all(&mut self, rows: impl Iterator<Item = usize>, kinds: usize) -> bool {
        let fits = kinds * kinds <= self.most;
        self.admit(kinds);
        rows.filter(|_| fits).for_each(|row| self.admit_pairing([row, kinds]));
        fits
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, row: usize, column: usize) {
        if self.made.get() > self.most {
            self.forget();
        }

        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let cells = &mut self.rows[row];
        cells.resize_with(cells.len().max(column + 1), OnceCell::new);
    }

    #[inline(always)]
    pub(super) fn stats(&self, roster: &Roster, kind: KindId) -> &Rc<S::Stats> {
        self.stats[kind].get_or_init(move || Rc::new(self.system.stats(&roster.rules, roster.combatant(kind))))
    }

    #[inline(always)]
    pub(super) fn get(&self, roster: &Roster, meeting: Meeting) -> &Pairing<S> {
        let [row, column] = meeting.place();
        match self.rows[row][column].get() {
            Some(pairing) => pairing,
            None => self.pair(roster, meeting),
        }
    }

    #[cold]
    #[inline(never)]
    fn pair(&self, roster: &Roster, meeting: Meeting) -> &Pairing<S> {
        let parties @ [attacker, defender] = &roster.parties(meeting);
        let attack = if attacker.one_offs.is_empty() && defender.one_offs.is_empty() {
            let [ours, theirs] = [meeting.attacker, meeting.defender].map(|kind| self.stats(roster, kind));
            self.system.declare(&roster.rules, (ours, &attacker.action), (theirs, &defender.action))
        } else {
            declare(&self.system, &roster.rules, parties.each_ref())
        };
        self.made.set(self.made.get() + 1);
        let [row, column] = meeting.place();
        self.rows[row][column]
            .get_or_init(|| Box::new(Pairing { attack, tables: Tables::default(), place: [row, column] }))
    }

    #[inline(always)]
    pub(super) fn at(&self, [row, column]: [usize; 2]) -> Option<&Pairing<S>> {
        self.rows.get(row)?.get(column)?.get().map(Box::as_ref)
    }

    pub(super) fn at_mut(&mut self, [row, column]: [usize; 2]) -> Option<&mut Pairing<S>> {
        self.rows.get_mut(row)?.get_mut(column)?.get_mut().map(Box::as_mut)
    }

    /// Drops all but the pairings that have tables.
    pub(super) fn forget(&mut self) {
        for cell in
            self.rows.iter_mut().flatten().filter(|cell| cell.get().is_some_and(|pairing| pairing.tables.is_empty()))
        {
            cell.take();
        }
        self.stats.fill_with(OnceCell::new);
        self.made.set(0);
    }
}
