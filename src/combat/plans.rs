//! A kind's moves, in the order that automatic play tries them, with all that it asks of each. A question is read when it
//! first comes up for a kind of target, and most then cost one comparison.

use super::moves::ReadyMove;
use super::worth::WorthCache;
use super::{ChosenMove, Combat, KindId, Manner, Meeting, Move, MoveRule, Roster, Who};
use crate::dice::Role;
use crate::rulebook::{Guard, HP};
use crate::rules::moves::Targets;
use crate::rules::{AnyAttack, Refusal, Stop, Test};

/// Past this many questions, all are read anew as they come up, which bounds the memory.
const MOST_KEPT: usize = 20_000;

/// Reading a question or weighing a move takes about as long as this many of a rulebook's operations.
const LABOUR_OF_READING: u64 = 3_000;

#[derive(Default)]
pub(super) struct Plans {
    /// By kind, and then by `Manner`. One that is in use is missing.
    all: Vec<[Option<Box<MovePlan>>; Manner::COUNT]>,
    kept: usize,
    worths: WorthCache,
    labour: u64,
}

pub(super) struct MovePlan {
    /// The moves that have a standing order.
    pub ordered: Vec<PlannedMove>,
    /// The free attacks and then the picked one. The first that can be made is made.
    pub preferred: Vec<PlannedMove>,
    /// The other attacks, which are chosen among by their worth.
    pub others: Vec<PlannedMove>,
    /// Any more that a reply has asked about.
    rest: Vec<PlannedMove>,
    pub has_a_fallback: bool,
}

/// One move of a plan.
pub(super) struct PlannedMove {
    pub made: Move,
    pub readied: ReadyMove,
    /// Its standing order says nothing of a target, so it is asked once for them all.
    pub has_one_order: bool,
    use_allowed: PlanTest,
    /// By the second number of `Meeting::place`.
    prospects: Vec<MeetingPlan>,
}

struct MeetingPlan {
    allowed: PlanTest,
    order: PlanTest,
    worth: Option<f64>,
}

enum PlanTest {
    Guard(Guard),
    Unread,
    Test(Box<dyn Test>),
    Attack(Box<dyn AnyAttack>),
}

#[derive(Clone, Copy)]
enum TestPurpose {
    UseAllowed,
    Allowed,
    Order,
}

impl Plans {
    pub(super) fn forget(&mut self) {
        self.all.clear();
        self.kept = 0;
    }
}

impl MovePlan {
    fn new(roster: &Roster, kind: KindId, manner: Manner) -> Self {
        let character = roster.character(kind);
        let plays =
            |places: &[usize]| places.iter().map(|place| PlannedMove::new(roster, kind, *place, manner)).collect();
        let attacks = &character.attacks[manner as usize];
        MovePlan {
            ordered: plays(&character.ordered),
            preferred: plays(&attacks.preferred),
            others: plays(&attacks.others),
            rest: Vec::new(),
            has_a_fallback: character.has_a_fallback[manner as usize],
        }
    }
}

impl PlannedMove {
    fn new(roster: &Roster, kind: KindId, place: usize, manner: Manner) -> Self {
        let character = roster.character(kind);
        let order = character.standing_order(place).to_lowercase();
        let has_one_order = !order.is_empty() && !order.contains("target") && !order.contains("defender");
        PlannedMove {
            made: character.moves[place],
            readied: ReadyMove::new(roster, kind, place, manner),
            has_one_order,
            use_allowed: PlanTest::Unread,
            prospects: Vec::new(),
        }
    }

    #[inline(always)]
    fn prospect(&mut self, column: usize) -> &mut MeetingPlan {
        if self.prospects.len() <= column {
            self.make_room(column);
        }
        &mut self.prospects[column]
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, column: usize) {
        self.prospects.resize_with(column + 1, || MeetingPlan {
            allowed: PlanTest::Unread,
            order: PlanTest::Unread,
            worth: None,
        });
    }
}

impl PlanTest {
    fn fixed(yes: bool) -> Self {
        PlanTest::Guard(Guard::fixed(yes))
    }

    fn test(test: Box<dyn Test>) -> Self {
        test.guard().map_or(PlanTest::Test(test), PlanTest::Guard)
    }
}

/// A question that stops is a no, and halts the fight.
impl Combat {
    /// The work that choosing has taken since this was last asked, where that has no small bound.
    pub(crate) fn take_labour(&mut self) -> u64 {
        std::mem::take(&mut self.plans.labour)
    }

    /// Lends `work` a fighter's plan.
    #[inline(always)]
    pub(super) fn with_plan<T>(
        &mut self,
        who: Who,
        manner: Manner,
        work: impl FnOnce(&mut Combat, &mut MovePlan) -> T,
    ) -> T {
        let kind = self.position.fighters[who].kind;
        let known = self.plans.all.get_mut(kind).and_then(|plans| plans[manner as usize].take());
        let mut plan = known.unwrap_or_else(|| self.make_a_plan(kind, manner));
        let result = work(self, &mut plan);
        if let Some(plans) = self.plans.all.get_mut(kind) {
            plans[manner as usize].get_or_insert(plan);
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn make_a_plan(&mut self, kind: KindId, manner: Manner) -> Box<MovePlan> {
        self.plans.all.resize_with(self.plans.all.len().max(kind + 1), Default::default);
        Box::new(MovePlan::new(&self.roster, kind, manner))
    }

    /// Lends `work` one move of a fighter's plan.
    pub(super) fn with_play<T>(
        &mut self,
        choice: ChosenMove,
        work: impl FnOnce(&mut Combat, &mut PlannedMove) -> T,
    ) -> T {
        let ChosenMove { user, place, manner } = choice;
        self.with_plan(user, manner, |combat, MovePlan { ordered, preferred, others, rest, .. }| {
            let known =
                [ordered, preferred, others, &mut *rest].into_iter().flatten().find(|play| play.made.place == place);
            match known {
                Some(play) => work(combat, play),
                None => {
                    let play = PlannedMove::new(&combat.roster, combat.position.fighters[user].kind, place, manner);
                    work(combat, rest.push_mut(play))
                }
            }
        })
    }

    /// Whether a move has a use left, can be paid for, and passes the `Allowed` of `Use:`. Its user then holds it.
    #[inline(always)]
    pub(super) fn can_begin(&mut self, user: Who, play: &mut PlannedMove) -> bool {
        if play.readied.has_a_price && self.lack(user, &play.made).is_some() {
            return false;
        }
        self.hold(user, play.made.place);
        let choice = play.readied.by(user);
        self.ask(&mut play.use_allowed, TestPurpose::UseAllowed, choice, user)
    }

    /// Whether its rule allows a move that its user holds on this target.
    #[inline(always)]
    pub(super) fn is_allowed(&mut self, user: Who, play: &mut PlannedMove, target: Who) -> bool {
        let choice = play.readied.by(user);
        !self.roster.can_refuse
            || self.ask(&mut play.prospect(self.column(user, target)).allowed, TestPurpose::Allowed, choice, target)
    }

    /// Whether the standing order of a move that its user holds is met by this target.
    #[inline(always)]
    pub(super) fn order_holds(&mut self, user: Who, play: &mut PlannedMove, target: Who) -> bool {
        let choice = play.readied.by(user);
        self.ask(&mut play.prospect(self.column(user, target)).order, TestPurpose::Order, choice, target)
    }

    #[inline(always)]
    pub(super) fn worth(&mut self, user: Who, play: &mut PlannedMove, target: Who) -> f64 {
        let choice = play.readied.by(user);
        *play.prospect(self.column(user, target)).worth.get_or_insert_with(|| self.weigh(choice, target))
    }

    #[cold]
    #[inline(never)]
    fn weigh(&mut self, choice: ChosenMove, target: Who) -> f64 {
        self.plans.labour += LABOUR_OF_READING;
        let meeting = self.meeting(choice, target, 0);
        self.plans.worths.weigh(&self.roster, meeting).map_err(|stop| self.halt(stop)).unwrap_or_default().damage
    }

    #[inline(always)]
    fn column(&self, user: Who, target: Who) -> usize {
        Meeting::column(self.position.fighters[target].kind, user == target)
    }

    #[inline(always)]
    fn ask(&mut self, question: &mut PlanTest, asked: TestPurpose, choice: ChosenMove, target: Who) -> bool {
        let PlanTest::Guard(guard) = question else {
            return self.ask_at_length(question, asked, choice.user, (choice.place, choice.manner), target);
        };
        let owner = if guard.owner == Role::Attacker { choice.user } else { target };
        guard.holds_of(&self.position.fighters[owner].vitals.numbers)
    }

    #[inline(never)]
    fn ask_at_length(
        &mut self,
        question: &mut PlanTest,
        asked: TestPurpose,
        user: Who,
        (place, manner): (usize, Manner),
        target: Who,
    ) -> bool {
        if let PlanTest::Unread = question {
            // What the rules refuse whatever the state is a no.
            match self.read(asked, ChosenMove { user, place, manner }, target) {
                Ok(read) => *question = read,
                Err(Refusal::Stopped(stop)) => self.halt(stop),
                Err(_) => *question = PlanTest::fixed(false),
            }
        }
        self.plans.labour += 1 + self.occasion.crowd.len() as u64;
        let pair = &mut self.position.pair(&mut self.occasion, user, target);
        let answer = match question {
            PlanTest::Guard(guard) if user == target => Ok(guard.holds_of(&pair.attacker.numbers)),
            PlanTest::Guard(guard) => Ok(guard.holds(&pair.attacker.numbers, &pair.defender.numbers)),
            PlanTest::Unread => Ok(false),
            PlanTest::Test(test) => test.holds(pair),
            PlanTest::Attack(attack) => attack.allows(pair),
        };
        answer.map_err(|stop| self.halt(stop)).unwrap_or(false)
    }

    #[cold]
    #[inline(never)]
    fn read(&mut self, asked: TestPurpose, choice: ChosenMove, target: Who) -> Result<PlanTest, Refusal> {
        self.plans.labour += LABOUR_OF_READING;
        self.plans.kept += 1;
        if self.plans.kept > MOST_KEPT {
            self.plans.forget();
        }
        let meeting = self.meeting(choice, target, 0);
        Ok(match asked {
            TestPurpose::UseAllowed if let Some(flaw) = self.flaw_of(choice) => return Err(Stop::Fault(flaw).into()),
            TestPurpose::UseAllowed => self.use_allowed(choice)?.map_or(PlanTest::fixed(true), PlanTest::test),
            TestPurpose::Allowed if matches!(self.move_at(choice.user, choice.place).rule, MoveRule::Effect(..)) => {
                PlanTest::fixed(true)
            }
            TestPurpose::Allowed => {
                let attack = self.roster.declare(meeting)?;
                attack.guard().map_or(PlanTest::Attack(attack), PlanTest::Guard)
            }
            TestPurpose::Order => standing_order(&self.roster, &mut self.plans.worths, meeting)?,
        })
    }
}

/// A move at allies that has none of its own raises the fallen, heals those below half, or is never made.
fn standing_order(roster: &Roster, worths: &mut WorthCache, meeting: Meeting) -> Result<PlanTest, Refusal> {
    let character = roster.character(meeting.attacker);
    let text = character.standing_order(meeting.made);
    if !text.is_empty() {
        let [ours, theirs] = [meeting.attacker, meeting.defender].map(|kind| roster.formulas_of(kind));
        let test =
            ours?.when(text, &roster.parties(meeting)[0].action, &*theirs?).map_err(|refusal| match refusal {
                Refusal::Stopped(Stop::Fault(fault)) => {
                    let (owner, (_, name)) =
                        (roster.combatant(meeting.attacker).name(), character.id_and_name(meeting.made));
                    Stop::Fault(format!("The standing order of {owner:.40}'s {name:.40} cannot be followed. {fault}"))
                        .into()
                }
                other => other,
            })?;
        return Ok(PlanTest::test(test));
    }
    let on_oneself = Meeting { defender: meeting.attacker, is_on_oneself: true, ..meeting };
    Ok(match character.moves[meeting.made] {
        made if matches!(made.rule, MoveRule::Effect(..)) => PlanTest::fixed(false),
        made if made.targets == Targets::Fallen => PlanTest::fixed(true),
        _ if worths.weigh(roster, on_oneself)?.can_heal => {
            let below_half = (roster.character(meeting.defender).maxima[HP] - 1) / 2;
            PlanTest::Guard(Guard::within(Role::Defender, HP, 0, below_half))
        }
        _ => PlanTest::fixed(false),
    })
}
