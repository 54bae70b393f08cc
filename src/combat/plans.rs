//! A kind's moves, in the order that automatic play tries them, with all that it asks of each. A question is read when it
//! first comes up for a kind of target, and most then cost one comparison.

use super::moves::Readied;
use super::worth::Scales;
use super::{Choice, Combat, KindId, Manner, Meeting, Move, Roster, Rule, Who};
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
    all: Vec<[Option<Box<Plan>>; Manner::COUNT]>,
    kept: usize,
    scales: Scales,
    labour: u64,
}

pub(super) struct Plan {
    /// The moves that have a standing order.
    pub ordered: Vec<Play>,
    /// The free attacks and then the picked one. The first that can be made is made.
    pub preferred: Vec<Play>,
    /// The other attacks, which are chosen among by their worth.
    pub others: Vec<Play>,
    /// Any more that a reply has asked about.
    rest: Vec<Play>,
    pub has_a_fallback: bool,
}

/// One move of a plan.
pub(super) struct Play {
    pub made: Move,
    pub readied: Readied,
    /// Its standing order says nothing of a target, so it is asked once for them all.
    pub has_one_order: bool,
    use_allowed: Question,
    /// By the second number of `Meeting::place`.
    prospects: Vec<Prospect>,
}

struct Prospect {
    allowed: Question,
    order: Question,
    worth: Option<f64>,
}

enum Question {
    Guard(Guard),
    Unread,
    Test(Box<dyn Test>),
    Attack(Box<dyn AnyAttack>),
}

#[derive(Clone, Copy)]
enum Asked {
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

impl Plan {
    fn new(roster: &Roster, kind: KindId, manner: Manner) -> Self {
        let character = roster.character(kind);
        let plays = |places: &[usize]| places.iter().map(|place| Play::new(roster, kind, *place, manner)).collect();
        let attacks = &character.attacks[manner as usize];
        Plan {
            ordered: plays(&character.ordered),
            preferred: plays(&attacks.preferred),
            others: plays(&attacks.others),
            rest: Vec::new(),
            has_a_fallback: character.has_a_fallback[manner as usize],
        }
    }
}

impl Play {
    fn new(roster: &Roster, kind: KindId, place: usize, manner: Manner) -> Self {
        let character = roster.character(kind);
        let order = character.standing_order(place).to_lowercase();
        let has_one_order = !order.is_empty() && !order.contains("target") && !order.contains("defender");
        Play {
            made: character.moves[place],
            readied: Readied::new(roster, kind, place, manner),
            has_one_order,
            use_allowed: Question::Unread,
            prospects: Vec::new(),
        }
    }

    #[inline(always)]
    fn prospect(&mut self, column: usize) -> &mut Prospect {
        if self.prospects.len() <= column {
            self.make_room(column);
        }
        &mut self.prospects[column]
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, column: usize) {
        self.prospects.resize_with(column + 1, || Prospect {
            allowed: Question::Unread,
            order: Question::Unread,
            worth: None,
        });
    }
}

impl Question {
    fn fixed(yes: bool) -> Self {
        Question::Guard(Guard::fixed(yes))
    }

    fn test(test: Box<dyn Test>) -> Self {
        test.guard().map_or(Question::Test(test), Question::Guard)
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
        work: impl FnOnce(&mut Combat, &mut Plan) -> T,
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
    fn make_a_plan(&mut self, kind: KindId, manner: Manner) -> Box<Plan> {
        self.plans.all.resize_with(self.plans.all.len().max(kind + 1), Default::default);
        Box::new(Plan::new(&self.roster, kind, manner))
    }

    /// Lends `work` one move of a fighter's plan.
    pub(super) fn with_play<T>(&mut self, choice: Choice, work: impl FnOnce(&mut Combat, &mut Play) -> T) -> T {
        let Choice { user, place, manner } = choice;
        self.with_plan(user, manner, |combat, Plan { ordered, preferred, others, rest, .. }| {
            let known =
                [ordered, preferred, others, &mut *rest].into_iter().flatten().find(|play| play.made.place == place);
            match known {
                Some(play) => work(combat, play),
                None => {
                    let play = Play::new(&combat.roster, combat.position.fighters[user].kind, place, manner);
                    work(combat, rest.push_mut(play))
                }
            }
        })
    }

    /// Whether a move has a use left, can be paid for, and passes the `Allowed` of `Use:`. Its user then holds it.
    #[inline(always)]
    pub(super) fn can_begin(&mut self, user: Who, play: &mut Play) -> bool {
        if play.readied.has_a_price && self.lack(user, &play.made).is_some() {
            return false;
        }
        self.hold(user, play.made.place);
        let choice = play.readied.by(user);
        self.ask(&mut play.use_allowed, Asked::UseAllowed, choice, user)
    }

    /// Whether its rule allows a move that its user holds on this target.
    #[inline(always)]
    pub(super) fn is_allowed(&mut self, user: Who, play: &mut Play, target: Who) -> bool {
        let choice = play.readied.by(user);
        !self.roster.can_refuse
            || self.ask(&mut play.prospect(self.column(user, target)).allowed, Asked::Allowed, choice, target)
    }

    /// Whether the standing order of a move that its user holds is met by this target.
    #[inline(always)]
    pub(super) fn order_holds(&mut self, user: Who, play: &mut Play, target: Who) -> bool {
        let choice = play.readied.by(user);
        self.ask(&mut play.prospect(self.column(user, target)).order, Asked::Order, choice, target)
    }

    #[inline(always)]
    pub(super) fn worth(&mut self, user: Who, play: &mut Play, target: Who) -> f64 {
        let choice = play.readied.by(user);
        *play.prospect(self.column(user, target)).worth.get_or_insert_with(|| self.weigh(choice, target))
    }

    #[cold]
    #[inline(never)]
    fn weigh(&mut self, choice: Choice, target: Who) -> f64 {
        self.plans.labour += LABOUR_OF_READING;
        let meeting = self.meeting(choice, target, 0);
        self.plans.scales.weigh(&self.roster, meeting).map_err(|stop| self.halt(stop)).unwrap_or_default().damage
    }

    #[inline(always)]
    fn column(&self, user: Who, target: Who) -> usize {
        Meeting::column(self.position.fighters[target].kind, user == target)
    }

    #[inline(always)]
    fn ask(&mut self, question: &mut Question, asked: Asked, choice: Choice, target: Who) -> bool {
        let Question::Guard(guard) = question else {
            return self.ask_at_length(question, asked, choice.user, (choice.place, choice.manner), target);
        };
        let owner = if guard.owner == Role::Attacker { choice.user } else { target };
        guard.holds_of(&self.position.fighters[owner].vitals.numbers)
    }

    #[inline(never)]
    fn ask_at_length(
        &mut self,
        question: &mut Question,
        asked: Asked,
        user: Who,
        (place, manner): (usize, Manner),
        target: Who,
    ) -> bool {
        if let Question::Unread = question {
            // What the rules refuse whatever the state is a no.
            match self.read(asked, Choice { user, place, manner }, target) {
                Ok(read) => *question = read,
                Err(Refusal::Stopped(stop)) => self.halt(stop),
                Err(_) => *question = Question::fixed(false),
            }
        }
        self.plans.labour += 1 + self.occasion.crowd.len() as u64;
        let pair = &mut self.position.pair(&mut self.occasion, user, target);
        let answer = match question {
            Question::Guard(guard) if user == target => Ok(guard.holds_of(&pair.attacker.numbers)),
            Question::Guard(guard) => Ok(guard.holds(&pair.attacker.numbers, &pair.defender.numbers)),
            Question::Unread => Ok(false),
            Question::Test(test) => test.holds(pair),
            Question::Attack(attack) => attack.allows(pair),
        };
        answer.map_err(|stop| self.halt(stop)).unwrap_or(false)
    }

    #[cold]
    #[inline(never)]
    fn read(&mut self, asked: Asked, choice: Choice, target: Who) -> Result<Question, Refusal> {
        self.plans.labour += LABOUR_OF_READING;
        self.plans.kept += 1;
        if self.plans.kept > MOST_KEPT {
            self.plans.forget();
        }
        let meeting = self.meeting(choice, target, 0);
        Ok(match asked {
            Asked::UseAllowed if let Some(flaw) = self.flaw_of(choice) => return Err(Stop::Fault(flaw).into()),
            Asked::UseAllowed => self.use_allowed(choice)?.map_or(Question::fixed(true), Question::test),
            Asked::Allowed if matches!(self.move_at(choice.user, choice.place).rule, Rule::Effect(..)) => {
                Question::fixed(true)
            }
            Asked::Allowed => {
                let attack = self.roster.declare(meeting)?;
                attack.guard().map_or(Question::Attack(attack), Question::Guard)
            }
            Asked::Order => standing_order(&self.roster, &mut self.plans.scales, meeting)?,
        })
    }
}

/// A move at allies that has none of its own raises the fallen, heals those below half, or is never made.
fn standing_order(roster: &Roster, scales: &mut Scales, meeting: Meeting) -> Result<Question, Refusal> {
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
        return Ok(Question::test(test));
    }
    let on_oneself = Meeting { defender: meeting.attacker, is_on_oneself: true, ..meeting };
    Ok(match character.moves[meeting.made] {
        made if matches!(made.rule, Rule::Effect(..)) => Question::fixed(false),
        made if made.targets == Targets::Fallen => Question::fixed(true),
        _ if scales.weigh(roster, on_oneself)?.can_heal => {
            let below_half = (roster.character(meeting.defender).maxima[HP] - 1) / 2;
            Question::Guard(Guard::within(Role::Defender, HP, 0, below_half))
        }
        _ => Question::fixed(false),
    })
}
