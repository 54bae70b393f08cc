//! The questions without dice that are asked of a move: either `Allowed`, its standing order, and its worth. Each is read
//! once for each kind of user and target.

use super::grid::Grid;
use super::worth::Scales;
use super::{Choice, Combat, Lack, Manner, Meeting, Roster, Rule, Who};
use crate::dice::Role;
use crate::rulebook::{Guard, HP};
use crate::rules::moves::Targets;
use crate::rules::{AnyAttack, Pair, Refusal, Stop, Test};

/// Past this many, all are read anew as they come up, which bounds the memory.
const MOST_KEPT: usize = 20_000;

#[derive(Default)]
pub(super) struct Questions {
    /// By `Meeting::row`.
    use_allowed: Vec<Option<Question>>,
    /// These go by `Meeting::place`.
    allowed: Grid<Question>,
    orders: Grid<Question>,
    worths: Grid<f64>,
    kept: usize,
    scales: Scales,
}

enum Question {
    Guard(Guard),
    Test(Box<dyn Test>),
    Attack(Box<dyn AnyAttack>),
}

/// Why a fighter cannot make a move just now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Lack(Lack),
    /// It is their turn, and what is left of that has no room for it.
    NoRoom,
    /// A sentence.
    Refused(String),
}

impl Question {
    fn fixed(yes: bool) -> Self {
        Question::Guard(Guard::fixed(yes))
    }

    /// What the rules refuse whatever the state is a no.
    fn of(read: Result<Question, Refusal>) -> Result<Question, Stop> {
        read.or_else(|refusal| refusal.unless_stopped().map(|()| Question::fixed(false)))
    }

    fn test(test: Box<dyn Test>) -> Self {
        test.guard().map_or(Question::Test(test), Question::Guard)
    }

    #[inline(never)]
    fn run(&self, pair: &mut Pair) -> Result<bool, Stop> {
        match self {
            Question::Guard(guard) => Ok(guard.holds(&pair.attacker.numbers, &pair.defender.numbers)),
            Question::Test(test) => test.holds(pair),
            Question::Attack(attack) => attack.allows(pair),
        }
    }
}

/// The answer to a question that has been read, for a user and a target.
macro_rules! answer {
    ($combat:ident, $question:expr, $user:expr, $target:expr) => {
        match $question {
            Question::Guard(guard) => {
                let fighters = &$combat.position.fighters;
                Ok(guard.holds(&fighters[$user].vitals.numbers, &fighters[$target].vitals.numbers))
            }
            question => question.run(&mut $combat.position.pair(&mut $combat.occasion, $user, $target)),
        }
    };
}

impl Questions {
    pub(super) fn forget(&mut self) {
        *self = Questions { scales: std::mem::take(&mut self.scales), ..Questions::default() };
    }

    fn make_room(&mut self) {
        self.kept += 1;
        if self.kept > MOST_KEPT {
            self.forget();
        }
    }
}

impl Combat {
    /// Whether it has a use left, can be paid for, and passes the `Allowed` of `Use:`. The user then holds it.
    #[inline(always)]
    pub(super) fn can_begin(&mut self, choice: Choice) -> Result<bool, Stop> {
        let Choice { user, place, manner } = choice;
        let made = self.move_at(user, place);
        if made.is_flawed {
            return Err(self.flaw_of(choice));
        }
        if self.lack(user, made).is_some() {
            return Ok(false);
        }
        self.hold(user, place);
        let row = self.roster.row(self.position.fighters[user].kind, place, manner);
        loop {
            match self.questions.use_allowed.get(row) {
                Some(Some(question)) => return answer!(self, question, user, user),
                _ => self.read_use_allowed(choice, row)?,
            }
        }
    }

    #[cold]
    fn flaw_of(&self, Choice { user, place, .. }: Choice) -> Stop {
        let character = self.roster.character(self.position.fighters[user].kind);
        let (_, name) = character.id_and_name(place);
        Stop::Fault(format!("{name:.40} cannot be used. {}", character.flaw(place).unwrap_or_default()))
    }

    #[cold]
    #[inline(never)]
    fn read_use_allowed(&mut self, choice: Choice, row: usize) -> Result<(), Stop> {
        let read = self.use_allowed(choice).map(|test| test.map_or(Question::fixed(true), Question::test));
        let known = &mut self.questions.use_allowed;
        known.resize_with(known.len().max(row + 1), || None);
        known[row] = Some(Question::of(read)?);
        Ok(())
    }

    fn use_allowed(&self, Choice { user, place, manner }: Choice) -> Result<Option<Box<dyn Test>>, Refusal> {
        let kind = self.position.fighters[user].kind;
        let sections = self.roster.sections(kind).filter(|_| matches!(self.move_at(user, place).rule, Rule::Written));
        sections.map_or(Ok(None), |sections| sections.use_allowed(&self.roster.character(kind).action(place, manner)))
    }

    /// Whether its rule allows a move that its user holds on this target.
    #[inline(always)]
    pub(super) fn is_allowed(&mut self, choice: Choice, target: Who) -> Result<bool, Stop> {
        let meeting = self.meeting(choice, target, 0);
        loop {
            match self.questions.allowed.get(meeting.place()) {
                Some(question) => return answer!(self, question, choice.user, target),
                None => self.read_allowed(meeting)?,
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn read_allowed(&mut self, meeting: Meeting) -> Result<(), Stop> {
        let read =
            self.roster.declare(meeting).map(|attack| attack.guard().map_or(Question::Attack(attack), Question::Guard));
        self.questions.make_room();
        *self.questions.allowed.cell(meeting.place()) = Some(Question::of(read)?);
        Ok(())
    }

    /// Whether the standing order of a move that its user holds is met by this target.
    #[inline(always)]
    pub(super) fn order_holds(&mut self, choice: Choice, target: Who) -> Result<bool, Stop> {
        let meeting = self.meeting(choice, target, 0);
        loop {
            match self.questions.orders.get(meeting.place()) {
                Some(question) => return answer!(self, question, choice.user, target),
                None => self.read_order(meeting)?,
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn read_order(&mut self, meeting: Meeting) -> Result<(), Stop> {
        let read = standing_order(&self.roster, &mut self.questions.scales, meeting);
        self.questions.make_room();
        *self.questions.orders.cell(meeting.place()) = Some(Question::of(read)?);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn worth(&mut self, choice: Choice, target: Who) -> Result<f64, Stop> {
        let meeting = self.meeting(choice, target, 0);
        match self.questions.worths.get(meeting.place()) {
            Some(worth) => Ok(*worth),
            None => self.weigh(meeting),
        }
    }

    #[cold]
    #[inline(never)]
    fn weigh(&mut self, meeting: Meeting) -> Result<f64, Stop> {
        let worth = self.questions.scales.weigh(&self.roster, meeting)?.damage;
        self.questions.make_room();
        Ok(*self.questions.worths.cell(meeting.place()).insert(worth))
    }

    /// Why someone cannot make a move now, on any target or on this one.
    pub(crate) fn hindrance(&mut self, choice: Choice, target: Option<Who>) -> Result<Option<Hindrance>, Stop> {
        self.hold(choice.user, choice.place);
        let hindrance = self.find_hindrance(choice, target);
        self.put_down(choice.user);
        hindrance.or_else(|refusal| refusal.unless_stopped().map(|()| Some(Hindrance::Refused(refusal.to_string()))))
    }

    fn find_hindrance(&mut self, choice: Choice, target: Option<Who>) -> Result<Option<Hindrance>, Refusal> {
        let (user, made) = (choice.user, *self.move_at(choice.user, choice.place));
        if made.is_flawed {
            return Err(Refusal::Forbidden(self.flaw_of(choice).to_string()));
        }
        if let Some(lack) = self.lack(user, &made) {
            return Ok(Some(Hindrance::Lack(lack)));
        }
        if let Some(test) = self.use_allowed(choice)? {
            let pair = &mut self.position.pair(&mut self.occasion, user, user);
            if !test.holds(pair)? {
                return Err(Refusal::Forbidden(format!("{}.", test.why_not(pair))));
            }
        }
        if let Some(target) = target.filter(|_| matches!(made.rule, Rule::Written)) {
            let meeting = self.meeting(choice, target, 0);
            let (attack, parties) = (self.roster.declare(meeting)?, self.roster.parties(meeting));
            let names = crate::rules::Names { attacker: parties[0].name(), defender: parties[1].name() };
            let pair = &mut self.position.pair(&mut self.occasion, user, target);
            if !attack.allows(pair)? {
                return Err(Refusal::Forbidden(attack.why_refused(pair, names)));
            }
        }
        let turn = self.position.acting.filter(|acting| acting.who == user).map(|acting| acting.turn);
        let attacks = self.position.fighters[user].attacks_per_turn;
        Ok(turn.filter(|turn| !turn.has_room_for(&made, attacks)).map(|_| Hindrance::NoRoom))
    }
}

/// A move at allies that has none of its own raises the fallen, heals those below half, or is never made.
fn standing_order(roster: &Roster, scales: &mut Scales, meeting: Meeting) -> Result<Question, Refusal> {
    let character = roster.character(meeting.attacker);
    let text = character.listed_at(meeting.made).map_or_else(|| &character.items[meeting.made].when, |made| &made.when);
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

impl Combat {
    #[inline(always)]
    pub(super) fn meeting(&self, Choice { user, place, manner }: Choice, target: Who, nth: usize) -> Meeting {
        let [attacker, defender] = [user, target].map(|who| self.position.fighters[who].kind);
        Meeting { is_on_oneself: user == target, nth, ..self.roster.meeting(attacker, place, manner, defender) }
    }

    /// The manner in which a fighter makes their next move, unless they fall back on a plain one.
    pub(crate) fn manner_of(&self, who: Who) -> Manner {
        Manner::of(self.position.fighters[who].is_opening)
    }
}
