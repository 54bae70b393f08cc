//! A kind's moves, in the order that automatic play tries them, with all that it asks of each. A question is read when it
//! first comes up for a kind of target, and most then cost one comparison.

use super::making::ReadyMove;
use super::worth::WorthCache;
use super::{ChosenMove, Combat, KindId, Manner, Meeting, Move, MoveRule, Roster, Who};
use crate::dice::Role;
use crate::rulebook::{Guard, HP, USES_LEFT};
use crate::rules::moves::{Takes, Targets};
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
    /// The moves at enemies that have none: the free ones, the picked one, and then the others.
    pub attacks: Vec<PlannedMove>,
    /// Any more that a reply has asked about.
    rest: Vec<PlannedMove>,
}

/// One move of a plan.
pub(super) struct PlannedMove {
    pub made: Move,
    pub ready: ReadyMove,
    /// Its standing order says nothing of a target, so it is asked once for them all.
    pub has_one_order: bool,
    /// It is an attack that is made whenever it can be, whatever the others are worth.
    pub is_preferred: bool,
    /// What it is known to need of its user, by the `Allowed` of `Use:` and by its one order. Most moves that are passed over
    /// fail one of these, and nothing else is then asked.
    pub use_guard: Guard,
    pub order_guard: Guard,
    /// It takes one attack, and is known to need no more than its `use_guard`.
    pub needs_only_its_guard: bool,
    /// Its standing order reads the crowd, and the rules do not, so nothing else keeps that up to date.
    needs_the_crowd: bool,
    use_allowed: PlanTest,
    /// By the second number of `Meeting::place`.
    meetings: Vec<MeetingPlan>,
}

/// A fighter on the other side, with the place of their `MeetingPlan`.
#[derive(Clone, Copy)]
pub(super) struct Enemy {
    pub who: Who,
    column: usize,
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
    /// With its `sufficient_guard`.
    Attack(Box<dyn AnyAttack>, Guard),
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
        let planned = |places: &[usize], is_preferred| -> Vec<_> {
            places
                .iter()
                .map(|place| PlannedMove { is_preferred, ..PlannedMove::new(roster, kind, *place, manner) })
                .collect()
        };
        let mut attacks = planned(&character.attacks[manner as usize].preferred, true);
        attacks.extend(planned(&character.attacks[manner as usize].others, false));
        MovePlan { ordered: planned(&character.ordered, false), attacks, rest: Vec::new() }
    }
}

impl PlannedMove {
    fn new(roster: &Roster, kind: KindId, place: usize, manner: Manner) -> Self {
        let character = roster.character(kind);
        let order = character.standing_order(place).to_lowercase();
        let has_one_order = !order.is_empty() && !order.contains("target") && !order.contains("defender");
        PlannedMove {
            made: character.moves[place],
            ready: ReadyMove::new(roster, kind, place, manner),
            has_one_order,
            needs_the_crowd: !roster.game.reads_the_crowd && (order.contains("allies") || order.contains("enemies")),
            is_preferred: false,
            use_guard: Guard::fixed(true),
            order_guard: Guard::fixed(true),
            needs_only_its_guard: false,
            use_allowed: PlanTest::Unread,
            meetings: Vec::new(),
        }
    }

    #[inline(always)]
    fn question(&mut self, asked: TestPurpose, column: usize) -> &mut PlanTest {
        match asked {
            TestPurpose::UseAllowed => &mut self.use_allowed,
            _ => self.meeting_plan(column).question(asked),
        }
    }

    #[inline(always)]
    fn meeting_plan(&mut self, column: usize) -> &mut MeetingPlan {
        if self.meetings.len() <= column {
            self.make_room(column);
        }
        &mut self.meetings[column]
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, column: usize) {
        self.meetings.resize_with(column + 1, || MeetingPlan {
            allowed: PlanTest::Unread,
            order: PlanTest::Unread,
            worth: None,
        });
    }
}

impl MeetingPlan {
    #[inline(always)]
    fn question(&mut self, asked: TestPurpose) -> &mut PlanTest {
        if matches!(asked, TestPurpose::Order) { &mut self.order } else { &mut self.allowed }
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
    pub(super) fn with_planned_move<T>(
        &mut self,
        choice: ChosenMove,
        work: impl FnOnce(&mut Combat, &mut PlannedMove) -> T,
    ) -> T {
        let ChosenMove { user, place, manner } = choice;
        self.with_plan(user, manner, |combat, MovePlan { ordered, attacks, rest }| {
            let known =
                [ordered, attacks, &mut *rest].into_iter().flatten().find(|planned| planned.made.place == place);
            match known {
                Some(planned) => work(combat, planned),
                None => {
                    let planned = PlannedMove::new(&combat.roster, combat.position.fighters[user].kind, place, manner);
                    work(combat, rest.push_mut(planned))
                }
            }
        })
    }

    /// Whether a move has a use left, can be paid for, and passes the `Allowed` of `Use:`. Its user then holds it.
    #[inline(always)]
    pub(super) fn can_begin(&mut self, user: Who, planned: &mut PlannedMove) -> bool {
        if planned.ready.has_a_price && self.lack(user, &planned.made).is_some() {
            return false;
        }
        self.hold(user, planned.made.place);
        match &planned.use_allowed {
            // It has no target, so it reads only its user.
            PlanTest::Guard(guard) => guard.holds_of(&self.position.fighters[user].vitals.numbers),
            _ => self.ask_at_length(user, planned, TestPurpose::UseAllowed, user),
        }
    }

    /// Whether its rule allows a move that its user holds on this target.
    #[inline(always)]
    pub(super) fn is_allowed(&mut self, user: Who, planned: &mut PlannedMove, target: Who) -> bool {
        !self.roster.can_refuse || self.ask(user, planned, TestPurpose::Allowed, target)
    }

    /// Whether the standing order of a move that its user holds is met by this target.
    #[inline(always)]
    pub(super) fn order_holds(&mut self, user: Who, planned: &mut PlannedMove, target: Who) -> bool {
        self.ask(user, planned, TestPurpose::Order, target)
    }

    #[inline(always)]
    pub(super) fn enemy(&self, who: Who) -> Enemy {
        Enemy { who, column: Meeting::column(self.position.fighters[who].kind, false) }
    }

    #[inline(always)]
    pub(super) fn worth(&mut self, user: Who, planned: &mut PlannedMove, enemy: Enemy) -> f64 {
        match planned.meetings.get(enemy.column) {
            Some(MeetingPlan { worth: Some(worth), .. }) => *worth,
            _ => self.weigh(user, planned, enemy),
        }
    }

    #[cold]
    #[inline(never)]
    fn weigh(&mut self, user: Who, planned: &mut PlannedMove, enemy: Enemy) -> f64 {
        self.plans.labour += LABOUR_OF_READING;
        let meeting = self.meeting(planned.ready.by(user), enemy.who, 0);
        let weight = self.plans.worths.weigh(&self.roster, meeting).map_err(|stop| self.halt(stop));
        *planned.meeting_plan(enemy.column).worth.insert(weight.unwrap_or_default().damage)
    }

    #[inline(always)]
    fn column(&self, user: Who, target: Who) -> usize {
        Meeting::column(self.position.fighters[target].kind, user == target)
    }

    /// Asks something about a target.
    #[inline(always)]
    fn ask(&mut self, user: Who, planned: &mut PlannedMove, asked: TestPurpose, target: Who) -> bool {
        let column = self.column(user, target);
        match planned.meetings.get_mut(column).map(|meeting_plan| meeting_plan.question(asked)) {
            Some(PlanTest::Guard(guard)) => {
                let owner = if guard.owner == Role::Attacker { user } else { target };
                guard.holds_of(&self.position.fighters[owner].vitals.numbers)
            }
            Some(PlanTest::Attack(_, sufficient))
                if sufficient.holds_of(&self.position.fighters[user].vitals.numbers) =>
            {
                true
            }
            _ => self.ask_at_length(user, planned, asked, target),
        }
    }

    #[inline(never)]
    fn ask_at_length(&mut self, user: Who, planned: &mut PlannedMove, asked: TestPurpose, target: Who) -> bool {
        let column = self.column(user, target);
        if let PlanTest::Unread = planned.question(asked, column) {
            self.read_into(planned, asked, [user, target]);
        }
        if planned.needs_the_crowd && matches!(asked, TestPurpose::Order) {
            self.bring_the_crowd_up_to_date();
        }
        self.plans.labour += 1 + self.occasion.crowd.len() as u64;
        let pair = &mut self.position.pair(&mut self.occasion, user, target);
        let answer = match planned.question(asked, column) {
            PlanTest::Guard(guard) if user == target => Ok(guard.holds_of(&pair.attacker.numbers)),
            PlanTest::Guard(guard) => Ok(guard.holds(&pair.attacker.numbers, &pair.defender.numbers)),
            PlanTest::Unread => Ok(false),
            PlanTest::Test(test) => test.holds(pair),
            PlanTest::Attack(attack, _) => attack.allows(pair),
        };

        answer.map_err(|stop| self.halt(stop)).unwrap_or(false)
    }

    #[cold]
    #[inline(never)]
    fn read_into(&mut self, planned: &mut PlannedMove, asked: TestPurpose, [user, target]: [Who; 2]) {
        let question = match self.read(asked, planned.ready.by(user), target) {
            Ok(question) => question,
            Err(Refusal::Stopped(stop)) => return self.halt(stop),
            // What the rules refuse whatever the state is a no.
            Err(_) => PlanTest::fixed(false),
        };
        // The uses that are in a fighter's vitals are this move's only once they hold it.
        let needed = match &question {
            PlanTest::Guard(guard) => Some(*guard),
            PlanTest::Test(test) => test.necessary_guard(),
            _ => None,
        };
        if let Some(guard) = needed.filter(|guard| usize::from(guard.state) != USES_LEFT) {
            match asked {
                TestPurpose::UseAllowed => {
                    planned.use_guard = guard;
                    planned.needs_only_its_guard = matches!(question, PlanTest::Guard(_))
                        && planned.made.takes == Takes::ONE
                        && !planned.ready.has_a_price
                        && !self.roster.follows_uses;
                }
                TestPurpose::Order if planned.has_one_order => planned.order_guard = guard,
                TestPurpose::Order | TestPurpose::Allowed => {}
            }
        }
        *planned.question(asked, self.column(user, target)) = question;
    }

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
                let sufficient = attack.sufficient_guard();
                attack.guard().map_or(PlanTest::Attack(attack, sufficient), PlanTest::Guard)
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
        let test = ours?.when(text, &roster.parties(meeting)[0].action, theirs?).map_err(|refusal| match refusal {
            Refusal::Stopped(Stop::Fault(fault)) => {
                let owner = roster.combatant(meeting.attacker).name();
                let (_, name) = character.id_and_name(meeting.made);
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
