//! Follows a fight of two exactly, by the chance of each position that it can be in.

mod chain;
mod packing;
mod referee;

pub(super) use self::chain::Chain;
pub(super) use self::packing::TAKES_NO_TURNS;
pub(super) use self::referee::Exact;
use crate::combat::{Combat, Outcome, Start};
use crate::dice::Paths;
use crate::rules::Stop;

/// What is known of a position without unpacking it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Going,
    /// It has come to what its follower counts, such as the end of a round.
    Paused,
    Decided(Outcome),
}

pub(super) struct ExactFight {
    pub combat: Combat,
    exact: Exact,
    /// Whether a step has come to a pause, given whether it was an attack.
    pauses: fn(&Combat, bool) -> bool,
    /// How many numbers a fighter's vitals have.
    width: usize,
    row: Vec<i32>,
}

impl ExactFight {
    pub(super) fn new(mut combat: Combat, pauses: fn(&Combat, bool) -> bool) -> Self {
        combat.is_heard = false;
        let width = combat.roster.system.about().numbers().count();
        ExactFight { combat, exact: Exact::default(), pauses, width, row: Vec::new() }
    }

    /// The fight as it now stands.
    pub(super) fn packed(&mut self) -> Box<[i32]> {
        self.pack(false);
        self.row.as_slice().into()
    }

    /// The chance that each of the two goes first.
    pub(super) fn leads(&mut self, start: Start, paths: &mut Paths) -> Result<[f64; 2], Stop> {
        let mut leads = [0.0; 2];
        let line_up = |paths: &mut Paths| {
            self.combat.position.order = vec![0, 1];
            self.combat.line_up(start, &mut self.exact.on(paths))?;
            Ok::<_, Stop>(self.combat.position.order[0])
        };
        paths.each(line_up, |leader, chance| leads[leader] += chance)?;
        Ok(leads)
    }

    /// One way that the next step from a position goes, packed.
    #[inline(always)]
    fn step(&mut self, from: &[i32], paths: &mut Paths) -> Result<&[i32], Stop> {
        self.unpack(from);
        let mut referee = self.exact.on(paths);
        self.combat.step(&mut referee)?;
        let has_attacked = referee.has_attacked;
        self.pack(has_attacked);
        Ok(&self.row)
    }
}
