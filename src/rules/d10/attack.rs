//! Steps 2 to 7 of an attack, and traps.

use super::declare::{Approach, CheckedParty, D10Attack, Form};
use super::last_chance::Boosts;
use super::places::{ADVANTAGE, DAMAGE, EXHAUSTED_DEFENDER, EXTRA_DEF, HIT, POWER};
use super::stamina::BarsLeft;
use super::stats::Attribute;
use super::stats::{AGI, ATK, CHA, CON, DEF, DEX, END, ING, INS, INT, PER, STR, WIL, WIS};
use super::step::{Contest, D10Step, Damage, Score};
use super::switches::{DamageDice, LastStandLead, LostAdvantage, NegativePower};
use crate::dice::{Die, Listener, Question, Role, Source, Umpire};
use crate::rulebook::Facts;
use crate::rules::hooks::Hooks;
use crate::rules::{Blow, Specials, Vitals};

pub(super) const REFLEX_COUNTER: Specials = Specials::nth(0);
pub(super) const INSTINCTUAL_COUNTER: Specials = Specials::nth(1);
pub(super) const LAST_STAND: Specials = Specials::nth(2);
pub(super) const LAST_CHANCE: Specials = Specials::nth(3);
pub(super) const WINDED: Specials = Specials::nth(4);
pub(super) const HELPLESS: Specials = Specials::nth(5);

pub(super) const INSTINCT_COST: i32 = 10;
const TAKE_INSTINCT: Question = Question {
    owner: Role::Defender,
    key: "instinct",
    name: "Instinctual Counter",
    explanation: "Half of Instincts takes the place of Perception, and both dice stay.",
    yes: "Counter",
    no: "Do not counter",
    cost: Some((INSTINCT_COST, "stamina")),
};

pub(super) const LAST_STAND_COST: i32 = 5;
const TAKE_LAST_STAND: Question = Question {
    owner: Role::Defender,
    key: "last_stand",
    name: "Last Stand",
    explanation: "Below a third of max HP, Constitution and the attacker's Strength are rolled for extra DEF.",
    yes: "Make a Last Stand",
    no: "Take the blow",
    cost: Some((LAST_STAND_COST, "stamina")),
};

/// All that the dice need to know about the fighters' state, as bits: the guard, then winded, then desperate.
#[derive(Clone, Copy)]
pub(crate) struct Opening(u32);

/// What the defender's stamina allows, once their skills are paid for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Defence {
    /// Exhausted as the attack began: no dice, counters or declared skills.
    Helpless,
    /// Exhausted by their own skills: no counter that costs stamina.
    Spent,
    /// An Instinctual Counter would exhaust them, and leave no Last Stand.
    OneCounter,
    BothCounters,
}

impl Opening {
    #[inline(always)]
    fn new(guard: Defence, winded: bool, desperate: bool) -> Self {
        Opening((guard as u32) << 2 | u32::from(winded) << 1 | u32::from(desperate))
    }

    #[inline(always)]
    pub(super) fn number(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    fn guard(self) -> Defence {
        [Defence::Helpless, Defence::Spent, Defence::OneCounter, Defence::BothCounters][self.0 as usize >> 2 & 3]
    }

    /// The attacker is winded.
    #[inline(always)]
    fn winded(self) -> bool {
        self.0 & 2 != 0
    }

    /// The defender is below a third of max HP.
    #[inline(always)]
    fn desperate(self) -> bool {
        self.0 & 1 != 0
    }
}

/// An attack once its skill checks are made.
struct Exchange<'a> {
    attack: &'a D10Attack,
    opening: Opening,
    attacker: CheckedParty<'a>,
    defender: CheckedParty<'a>,
}

impl D10Attack {
    #[inline(always)]
    pub(super) fn open(&self, attacker: BarsLeft, defender: &mut Vitals, listener: &mut impl Listener) -> Opening {
        let guard = if BarsLeft::of(defender).is_exhausted() {
            listener.note(D10Step::Helpless);
            Defence::Helpless
        } else {
            self.defender.pay(defender, listener);
            match BarsLeft::of(defender).total() {
                left if left > INSTINCT_COST => Defence::BothCounters,
                0 => Defence::Spent,
                _ => Defence::OneCounter,
            }
        };
        let winded = attacker.is_winded(self.attacker.fighter.bars);
        Opening::new(guard, winded, 3 * defender.hp() < self.defender.fighter.max_hp)
    }

    #[inline(always)]
    pub(super) fn strike(&self, opening: Opening, hooks: &mut impl Hooks) -> Blow<Boosts> {
        let helpless = opening.guard() == Defence::Helpless;
        let source = hooks.dice();
        let attacker = self.attacker.check_skills(source);
        let defender = if helpless { self.defender.without_skills() } else { self.defender.check_skills(source) };
        hooks.tell(|facts| tell_of_skills(facts, [attacker, defender], helpless));
        let exchange = Exchange { attack: self, opening, attacker, defender };
        let (damage, specials) = match self.trap {
            Some(trap) => (Some(exchange.trap(trap, hooks.dice())), Specials::empty()),
            None => exchange.blow(hooks),
        };
        Blow {
            damage: damage.unwrap_or(0).max(0),
            hit: damage.is_some(),
            specials: specials.and_if(helpless, HELPLESS),
            carry: Boosts { will: defender.boost(WIL), endurance: attacker.boost(END) },
        }
    }
}

#[inline(always)]
pub(super) fn pay_for_counters(taken: Specials, defender: &mut Vitals) {
    let cost = |counter, cost| if taken.contains(counter) { cost } else { 0 };
    if taken.intersects(INSTINCTUAL_COUNTER | LAST_STAND) {
        BarsLeft::of(defender)
            .paying(cost(INSTINCTUAL_COUNTER, INSTINCT_COST) + cost(LAST_STAND, LAST_STAND_COST))
            .store(defender);
    }
}

/// Pays for a counter as it is taken, where a house rule would see the difference. Otherwise that waits for the blow to land.
#[inline(always)]
fn pay_at_once(counter: Specials, hooks: &mut impl Hooks) {
    if let Some(defender) = hooks.defender() {
        pay_for_counters(counter, defender);
    }
}

impl Exchange<'_> {
    /// The damage before it stops at 0, or `None` for a miss.
    #[inline(always)]
    fn blow(&self, hooks: &mut impl Hooks) -> (Option<i64>, Specials) {
        let mut countered = false;
        let advantage = hooks.step(
            ADVANTAGE,
            #[inline(always)]
            |hooks| {
                let first = self.advantage(hooks.dice());
                let again = self.instinctual_counter(first, hooks);
                countered = again.is_some();
                again.unwrap_or(first).lead()
            },
        );
        let reflex = if self.is_helpless() { 0 } else { (-advantage).max(0) };
        let specials = Specials::empty().and_if(countered, INSTINCTUAL_COUNTER).and_if(self.opening.winded(), WINDED);
        if !hooks.step(HIT, |hooks| self.hits(reflex, hooks.dice())) {
            return (None, specials);
        }
        if reflex > 0 {
            hooks.dice().note(D10Step::ReflexCounter(reflex));
        }
        let last_stand = self.last_stand(countered, hooks);
        let gain = last_stand.unwrap_or(0);
        hooks.tell(|facts| facts.set_readable(EXTRA_DEF, (reflex + gain).into()));
        let power = hooks.step(
            POWER,
            #[inline(always)]
            |hooks| self.power(hooks.dice()),
        );
        let damage = hooks.step(
            DAMAGE,
            #[inline(always)]
            |hooks| self.damage(power, advantage.max(0), reflex, gain, hooks),
        );
        // Where nobody counts Reflex Counters, blows that differ in nothing else can merge.
        let specials = specials.and_if(reflex > 0 && hooks.dice().counts_specials(), REFLEX_COUNTER);
        (Some(damage), specials.and_if(last_stand.is_some(), LAST_STAND))
    }

    #[inline(always)]
    fn hits(&self, reflex: i32, source: &mut impl Umpire) -> bool {
        let missed = reflex > 0 && self.attack.switches.lost_advantage == LostAdvantage::Miss;
        let hit = source.verdict(Role::Attacker, "To hit", !missed);
        if !hit {
            source.note(D10Step::Missed { by_rule: missed });
        }
        hit
    }

    /// Whether the defender has stamina left for a counter, having `countered` already or not.
    #[inline(always)]
    fn can_pay(&self, countered: bool, hooks: &mut impl Hooks) -> bool {
        match (self.opening.guard(), hooks.defender()) {
            (Defence::Helpless, _) | (Defence::Spent, None) => false,
            (_, Some(defender)) => !BarsLeft::of(defender).is_exhausted(),
            (Defence::OneCounter, None) => !countered,
            (Defence::BothCounters, None) => true,
        }
    }

    #[inline]
    fn is_helpless(&self) -> bool {
        self.opening.guard() == Defence::Helpless
    }

    #[inline(always)]
    fn contest(&self, stage: &str, ours: Score, theirs: Score, source: &mut impl Umpire) -> Contest {
        Contest::roll(stage, ours, theirs, self.is_helpless(), source)
    }

    #[inline(always)]
    fn advantage(&self, source: &mut impl Umpire) -> Contest {
        let (ours, theirs) = match self.attack.approach {
            Approach::Direct => (AGI, DEX),
            Approach::Sneak => (AGI, PER),
            Approach::Seduction => (CHA, WIL),
        };
        let contest = self.contest("Advantage", self.attacker.score(ours), self.defender.score(theirs), source);
        source.note(D10Step::Advantage(contest));
        contest
    }

    /// The Advantage worked out again, if the defender counters.
    #[inline(always)]
    fn instinctual_counter(&self, advantage: Contest, hooks: &mut impl Hooks) -> Option<Contest> {
        if self.attack.approach != Approach::Sneak || advantage.lead() <= 0 || !self.can_pay(false, hooks) {
            return None;
        }
        let Contest(agility, perception) = advantage;
        let instinct = Score { die: perception.die, ..self.defender.score(INS).half() };
        let order = self.attack.defender.fighter.instinct;
        order.takes(&TAKE_INSTINCT, instinct.value > perception.value, hooks.dice()).then(|| {
            pay_at_once(INSTINCTUAL_COUNTER, hooks);
            hooks.dice().note(D10Step::InstinctualCounter(Contest(agility, instinct)));
            Contest(agility, instinct)
        })
    }

    /// The extra DEF, if the defender makes a Last Stand.
    #[inline(always)]
    fn last_stand(&self, countered: bool, hooks: &mut impl Hooks) -> Option<i32> {
        let desperate = self.opening.desperate();
        let winded = self.opening.winded();
        let open = desperate && self.can_pay(countered, hooks) && self.attack.form == Form::Physical;
        if !open || !self.attack.defender.fighter.last_stand.takes(&TAKE_LAST_STAND, true, hooks.dice()) {
            return None;
        }
        pay_at_once(LAST_STAND, hooks);
        let source = hooks.dice();
        let strength = self.attacker.score(STR).weakened_if(winded);
        let contest = self.contest("Last Stand", strength, self.defender.score(CON), source);
        let gain = match self.attack.switches.last_stand {
            LastStandLead::Constitution => (-contest.lead()).max(0),
            LastStandLead::Strength => contest.lead().max(0),
        };
        source.note(D10Step::LastStand { contest, gain });
        Some(gain)
    }

    #[inline(always)]
    fn power(&self, source: &mut impl Umpire) -> i32 {
        let (ours, theirs) = match self.attack.form {
            Form::Physical => (STR, END),
            Form::Energy => (INT, WIS),
        };
        let ours = self.attacker.score(ours).weakened_if(self.opening.winded());
        let contest = self.contest("Power", ours, self.defender.score(theirs), source);
        let power = match self.attack.switches.negative_power {
            NegativePower::Subtracts => contest.lead(),
            NegativePower::Zero => contest.lead().max(0),
        };
        source.note(D10Step::Power { contest, power });
        power
    }

    #[inline(always)]
    fn damage(&self, power: i32, advantage: i32, reflex: i32, last_stand: i32, hooks: &mut impl Hooks) -> i64 {
        let die = Die::new(Role::Attacker, "Damage", "Damage", 10);
        let (rolled, times) = match self.attack.switches.damage_dice {
            _ if power == 0 => (0, 0),
            DamageDice::Multiply => (hooks.dice().roll(die), power),
            DamageDice::Pool if !hooks.allows_dice(POWER, power.abs()) => (0, 0),
            DamageDice::Pool => (hooks.dice().pool(die, power.abs()), power.signum()),
        };
        let atk = self.attacker.score(ATK);
        let def = self.defender.score(DEF);
        let lead = (atk.value + advantage) - (def.value + reflex + last_stand);
        let total = i64::from(rolled) * i64::from(times) + i64::from(lead) * 5;
        hooks.dice().note(D10Step::Damage(Damage { power, rolled, atk, advantage, def, reflex, last_stand, total }));
        total
    }

    fn trap(&self, trap: i32, source: &mut impl Umpire) -> i64 {
        let contest = self.contest("Trap", self.attacker.score(ING), self.defender.score(WIS), source);
        let total = i64::from(contest.lead()) * i64::from(trap);
        source.note(D10Step::Trap { contest, total });
        total
    }
}

/// Gives the stats their boosts, and says whether the defender was too exhausted for any.
pub(super) fn tell_of_skills(facts: &mut dyn Facts, parties: [CheckedParty; 2], helpless: bool) {
    facts.set_readable(EXHAUSTED_DEFENDER, helpless.into());
    facts.revise(&|role, place| Some(parties[role as usize].score(Attribute::nth(place)?).value));
}
