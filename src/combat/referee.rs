//! What a fight is played with.

use super::{AmountId, ChosenMove, Combat, HeldCondition, Meeting, Participant, Roster, Side, Toss, Who};
use crate::dice::{Random, Umpire};
use crate::rulebook::Solo;

use crate::rules::{Fraction, Pair, Stop, Vitals};

/// Runs the system's rules with its own dice, and hears what happens.
pub(crate) trait Referee {
    /// The face of a die with so many sides, for a toss or a choice of target.
    fn roll(&mut self, sides: i32) -> i32;

    fn toss(&mut self, _toss: Toss) -> Side {
        Toss::winner(self.roll(2))
    }

    /// Its dice, if nobody listens, overrules or answers.
    fn unattended(&mut self) -> Option<&mut Random> {
        None
    }

    /// Otherwise it lends its dice to a section about one fighter.
    fn attend(&mut self, who: Who, section: Solo, rule: SectionRule) -> Result<Fraction, Stop>;

    /// Runs the system's start of a turn, and says whether it lets them act.
    fn start_turn(&mut self, roster: &Roster, who: Who, fighter: &mut Participant) -> Result<bool, Stop>;

    /// Runs the system's rule for a turn without an attack.
    fn idle(&mut self, roster: &Roster, vitals: &mut Vitals) {
        roster.system.idle(vitals);
    }

    /// Runs a move's rule on one target. With no, the move goes no further, as when it waits for a die.
    fn attack(&mut self, roster: &Roster, meeting: &Meeting, pair: &mut Pair) -> Result<bool, Stop>;

    /// Works a formula out with this fighter's numbers.
    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop>;

    /// A rule that is no part of a move has stopped. With `Ok`, the fight goes on without it.
    fn excuse(&mut self, _who: Who, stop: Stop) -> Result<(), Stop> {
        Err(stop)
    }

    fn hear(&mut self, _combat: &Combat, _who: Who, _event: Event) {}
}

pub(crate) type SectionRule<'a> = &'a mut dyn FnMut(&mut dyn Umpire) -> Result<Fraction, Stop>;

/// What has just happened to one fighter.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    RoundBegins,
    TurnComes,
    /// A section about them has run, and all that it called for is done.
    Ran(Solo, Fraction),
    /// They are about to pay for a move and make it.
    Makes {
        choice: ChosenMove,
        targets: &'a [Who],
        is_reply: bool,
    },
    /// A move's rule has run on them, and all that it called for is done, but for replies.
    Struck,
    /// A move has so many uses left.
    HasLeft(i32),
    /// An item is paid for, and its amount is rolled.
    Pays,
    /// An item has changed the pool at this place by this amount, as far as the pool allows.
    Shifts(usize, i32),
    /// A condition has done the same to HP.
    Ticks(HeldCondition, i32),
    LosesTurn(HeldCondition),
    Gains(HeldCondition),
    Loses(HeldCondition),
}
