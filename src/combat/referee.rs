//! What a fight is played with.

use super::{AmountId, Borne, Combat, KindId, Participant, Roster, Side, Toss, Who};
use crate::rules::aids::Item;
use crate::rules::{Initiative, Pair, Stop, Vitals};

/// Runs the system's rules with its own dice, and hears what happens.
pub(crate) trait Referee: AsDyn {
    /// The face of a die with so many sides, for a toss or a choice of target.
    fn roll(&mut self, sides: i32) -> i32;

    fn toss(&mut self, _toss: Toss) -> Side {
        Toss::winner(self.roll(2))
    }

    fn initiative(&mut self, roster: &Roster, who: Who, fighter: &Participant) -> Result<Initiative, Stop>;

    /// Runs the system's start of a turn, and says whether it lets them act.
    fn start_turn(&mut self, roster: &Roster, who: Who, fighter: &mut Participant) -> Result<bool, Stop>;

    /// Runs the system's rule for a turn without an attack.
    fn idle(&mut self, roster: &Roster, vitals: &mut Vitals) {
        roster.system.idle(vitals);
    }

    /// Runs the system's attack on one target, and says whether it was made.
    fn attack(&mut self, roster: &Roster, meeting: Meeting, pair: &mut Pair) -> Result<bool, Stop>;

    /// Works a formula out with this fighter's numbers.
    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop>;

    /// A rule at the start of a turn has stopped. With `Ok`, the turn goes on without it.
    fn excuse(&mut self, _who: Who, stop: Stop) -> Result<(), Stop> {
        Err(stop)
    }

    fn hear(&mut self, _combat: &Combat, _who: Who, _event: Event) {}
}

/// Lets code that takes any referee, sized or not, call code that is compiled only once.
pub(crate) trait AsDyn {
    fn as_dyn(&mut self) -> &mut dyn Referee;
}

impl<R: Referee> AsDyn for R {
    fn as_dyn(&mut self) -> &mut dyn Referee {
        self
    }
}

/// One kind's attack on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Meeting {
    pub attacker: KindId,
    /// As `Participant::is_opening`.
    pub is_opening: bool,
    pub defender: KindId,
    /// The defender's place among the move's targets.
    pub nth: usize,
}

impl Meeting {
    /// Two small numbers that are the same wherever the attack is.
    #[inline(always)]
    pub(crate) fn place(self) -> [usize; 2] {
        [2 * self.attacker + usize::from(self.is_opening), self.defender]
    }
}

/// What has just happened to one fighter.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    TurnComes,
    /// So many of an item are left.
    HasLeft(i32),
    /// The pool or counter at this place in their vitals was this. One of the events below says why it changed.
    Was(usize, i32),
    /// It is paid for, and its amount is rolled.
    Uses(&'a Item),
    /// An item has changed the pool at this place by this amount, as far as the pool allows.
    Shifts(usize, i32),
    /// A condition has done the same to HP.
    Ticks(Borne, i32),
    LosesTurn(Borne),
    Gains(Borne),
    Loses(Borne),
}
