//! A built-in system under a house rule: the system's own attack, with the rulebook's lines at its steps and after it.
//! A rule that the text names runs by itself, with no part for the system.

use std::rc::Rc;
use std::sync::Arc;

use super::compiled_hooks::CompiledHooks;
use super::line_hooks::LineHooks;
use crate::dice::{Listener, Role, Umpire};
use crate::rulebook::{Facts, Guard, HP, Machine, Paused, Rulebook, Run, Section, StateEdits, WholeSystemHost};
use crate::rules::hooks::Hooked;

use crate::rules::system::{AttackRules, SheetRules, TurnRules};
use crate::rules::written::forms::Forms;
use crate::rules::written::running::{self, Opposed};

use crate::rules::{About, Blow, Combatant, Pair, Refusal, Sections, Specials, Stop, Vitals};
use crate::schema::{Action, Switches};

/// Setting a run up takes as long as this many of its operations.
const LABOUR_OF_A_RUN: u32 = 8;

#[derive(Clone)]
pub(crate) struct HouseRuled<S> {
    pub(super) base: S,
    pub(super) forms: Arc<Forms>,
    about: Arc<About>,
    /// The lines meet the defender's state between the base's payments, so no two states give the same blows.
    follows_defender: bool,
    has_after: bool,
    /// How many specials are the base's. The rulebook's come after them.
    inherited_specials: usize,
}

pub(crate) struct HouseStats<S: Hooked> {
    base: Rc<S::Stats>,
    own: running::WrittenStats,
}

pub(crate) struct HouseAttack<S: Hooked> {
    /// A named rule has none.
    pub(super) base: Option<S::Attack>,
    /// A hazard has none, as house rules leave it alone.
    pub(super) own: Option<Opposed>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Carry<Base> {
    base: Option<Base>,
    /// As `Effects::wounds`, for a named rule.
    wounds: bool,
    first_target: bool,
    /// What the rule did, and what `After:` reads of it. A compiled attack has no need of them.
    lines: Option<Box<(StateEdits, Paused)>>,
}

impl<S: Hooked> HouseRuled<S> {
    pub(in crate::rules) fn new(book: Rulebook, base: S) -> Self {
        let inherited = base.about().clone();
        let reach = book.reach(&[Section::Attack])[Role::Defender as usize];
        let follows_defender =
            inherited.defence_uses_state && reach[HP + 1..][..book.inherited_state()].contains(&true);
        let has_after = book.has_after();
        let name = book.title.clone().unwrap_or_else(|| format!("Our {}", inherited.name));
        let forms = Arc::new(Forms::new(book, Some(&inherited)));
        let about = Arc::new(forms.added_to(About { name, ..About::clone(&inherited) }));
        HouseRuled { base, forms, about, follows_defender, has_after, inherited_specials: inherited.specials.len() }
    }

    #[inline(always)]
    fn specials(&self, came_up: u16) -> Specials {
        Specials::from_bits_retain(came_up << self.inherited_specials)
    }

    /// Whether the base makes the defender's payments as its attack goes, so that the lines meet their state between.
    #[inline(always)]
    fn follows_defender(&self, attack: &HouseAttack<S>) -> bool {
        self.follows_defender && attack.own.is_some()
    }

    #[inline(never)]
    fn strike_by_a_named_rule(
        &self,
        own: &Opposed,
        first_target: bool,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<Carry<S::Carry>>, Stop> {
        let Blow { damage, hit, specials, carry } = own.strike(first_target, pair, umpire)?;
        let lines = (carry.edits != StateEdits::default()).then(|| Box::new((carry.edits, Paused::default())));
        Ok(Blow {
            damage,
            hit,
            specials: self.specials(specials.bits()),
            carry: Carry { base: None, wounds: carry.wounds, first_target, lines },
        })
    }

    #[inline(never)]
    fn strike_by_lines(
        &self,
        attack: &HouseAttack<S>,
        (base, opening): (&S::Attack, S::Opening),
        first_target: bool,
        pair: &Pair,
        umpire: &mut dyn Umpire,
    ) -> Result<Blow<Carry<S::Carry>>, Stop> {
        umpire.labour(LABOUR_OF_A_RUN);
        let mut run = attack.run(pair, first_target);
        if let Some(run) = &mut run {
            run.counts = umpire.counts_specials();
        }
        let defender = self.follows_defender(attack).then_some(*pair.defender);
        let mut hooks = LineHooks::new(&self.forms.book, run.as_mut(), umpire, defender);
        let mut blow = S::strike_with(base, opening, &mut hooks);
        hooks.end(blow.hit)?;
        let lines = run.map(|mut run| {
            // `After:` sees the GM's figure.
            let paused = run.pause(blow.hit, umpire.damage(blow.damage));
            blow.specials |= self.specials(run.progress.came_up);
            Box::new((run.progress.edits, paused))
        });
        Ok(blow.carrying(Carry { base: Some(blow.carry.clone()), wounds: false, first_target, lines }))
    }

    #[inline(never)]
    fn after_by_lines(
        &self,
        own: &Opposed,
        paused: &Paused,
        pair: &mut Pair,
        umpire: &mut dyn Umpire,
    ) -> Result<Specials, Stop> {
        umpire.labour(LABOUR_OF_A_RUN);
        let mut run = own.run(pair, true);
        run.counts = umpire.counts_specials();
        run.after(paused, &mut WholeSystemHost(umpire))?;
        let progress = run.progress;
        let (fighters, occasion) = pair.parts();
        progress.edits.apply(fighters, &mut occasion.happenings);
        Ok(self.specials(progress.came_up))
    }
}

impl<S: Hooked> HouseAttack<S> {
    pub(super) fn introduce(&self, pair: &Pair, facts: &mut dyn Facts) {
        if let Some(base) = &self.base {
            S::introduce(base, [pair.attacker, pair.defender], facts);
        }
    }

    /// The base's attack and its share of a blow, if it has a part.
    #[inline(always)]
    fn by_the_book<'a>(&'a self, blow: Blow<&'a Carry<S::Carry>>) -> Option<(&'a S::Attack, Blow<&'a S::Carry>)> {
        Some((self.base.as_ref()?, blow.carrying(blow.carry.base.as_ref()?)))
    }

    fn run<'a>(&'a self, pair: &'a Pair, first_target: bool) -> Option<Run<'a>> {
        let mut run = self.own.as_ref()?.run(pair, first_target);
        self.introduce(pair, &mut run);
        Some(run)
    }
}

impl<S: Hooked> SheetRules for HouseRuled<S> {
    type Stats = HouseStats<S>;
    type Attack = HouseAttack<S>;

    fn about(&self) -> &Arc<About> {
        &self.about
    }

    fn stats(&self, rules: &Switches, combatant: &Combatant) -> HouseStats<S> {
        let (mut own, for_the_base) = self.forms.stats_and_base(rules, combatant);
        own.hazard = self.about.hazard.as_ref().map(|hazard| hazard.action.clone());
        HouseStats { base: Rc::new(self.base.stats(rules, &for_the_base)), own }
    }

    fn declare(
        &self,
        rules: &Switches,
        (attacker, action): (&Rc<HouseStats<S>>, &Action),
        (defender, defence): (&Rc<HouseStats<S>>, &Action),
    ) -> Result<HouseAttack<S>, Refusal> {
        let own = (!attacker.own.is_hazard(action)).then(|| self.forms.oppose(&attacker.own, action, &defender.own));
        let own = own.transpose()?;
        if own.as_ref().is_some_and(Opposed::has_a_named_rule) {
            return Ok(HouseAttack { base: None, own });
        }

        let base = self.base.declare(rules, (&attacker.base, action), (&defender.base, defence))?;
        Ok(HouseAttack { base: Some(base), own })
    }

    fn repeat(&self, action: &mut Action) {
        self.base.repeat(action);
    }

    fn strikes_first(&self, rules: &Switches, combatant: &Combatant) -> bool {
        self.base.strikes_first(rules, combatant)
    }
}

impl<S: Hooked> AttackRules for HouseRuled<S> {
    /// The base's, and whether it is the first target.
    type Opening = (Option<S::Opening>, bool);
    type Carry = Carry<S::Carry>;

    /// Each path runs the house rule line by line.
    const COST_OF_A_PATH: u64 = 400;

    fn guard(&self, attack: &HouseAttack<S>) -> Option<Guard> {
        let always = Some(Guard::fixed(true));
        let by_the_book = attack.base.as_ref().map_or(always, |base| self.base.guard(base));
        match attack.own.as_ref().map_or(always, Opposed::guard) {
            own if own == always => by_the_book,
            own => own.filter(|_| by_the_book == always),
        }
    }

    fn sufficient_guard(&self, attack: &HouseAttack<S>) -> Guard {
        let adds_nothing = attack.own.as_ref().is_none_or(|own| own.guard() == Some(Guard::fixed(true)));
        attack
            .base
            .as_ref()
            .filter(|_| adds_nothing)
            .map_or(Guard::fixed(false), |base| self.base.sufficient_guard(base))
    }

    #[inline(always)]
    fn prepare(&self, attack: &HouseAttack<S>, pair: &mut Pair, umpire: &mut impl Umpire) -> Result<Specials, Stop> {
        let came_up = attack.own.as_ref().map_or(Ok(0), |own| own.prepare(pair, umpire))?;
        Ok(self.specials(came_up))
    }

    #[inline(always)]
    fn allows(&self, attack: &HouseAttack<S>, pair: &mut Pair) -> Result<bool, Stop> {
        let by_the_book = attack.base.as_ref().map_or(Ok(true), |base| self.base.allows(base, pair))?;
        match (by_the_book, &attack.own) {
            (true, Some(own)) => own.allows(pair, |pair, facts| attack.introduce(pair, facts)),
            (by_the_book, _) => Ok(by_the_book),
        }
    }

    #[inline(always)]
    fn open(
        &self,
        attack: &HouseAttack<S>,
        first_target: bool,
        pair: &mut Pair,
        listener: &mut impl Listener,
    ) -> Self::Opening {
        (attack.base.as_ref().map(|base| self.base.open(base, first_target, pair, listener)), first_target)
    }

    #[inline(always)]
    fn number(&self, attack: &HouseAttack<S>, (opening, first_target): Self::Opening, pair: &Pair) -> Option<u64> {
        let Some((base, opening)) = attack.base.as_ref().zip(opening) else {
            return attack.own.as_ref()?.opening(pair, first_target);
        };
        let base = self.base.number(base, opening, pair)?;
        let Some(own) = &attack.own else { return Some(base) };
        own.opening(pair, first_target)
            .filter(|_| first_target && !self.follows_defender)?
            .checked_mul(S::OPENINGS)?
            .checked_add(base)
    }

    fn suits_tables(&self) -> bool {
        !self.forms.book.after_reads_the_attack()
    }

    #[inline(always)]
    fn strike(
        &self,
        attack: &HouseAttack<S>,
        opening: Self::Opening,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<Self::Carry>, Stop> {
        let (opening, first_target) = opening;
        let (base, opening) = match (attack.base.as_ref().zip(opening), &attack.own) {
            (Some(by_the_book), _) => by_the_book,
            (None, Some(own)) => return self.strike_by_a_named_rule(own, first_target, pair, umpire),
            (None, None) => unreachable!("only a named rule has no base, and only a hazard has no lines"),
        };
        let compiled =
            umpire.unattended().and_then(|random| Some((random, attack.own.as_ref()?.program(first_target)?)));
        let Some((random, program)) = compiled else {
            return self.strike_by_lines(attack, (base, opening), first_target, pair, umpire);
        };
        let mut machine = Machine::new(program);
        machine.tell(|facts| attack.introduce(pair, facts));
        let mut hooks = CompiledHooks::new(machine, pair, random, self.follows_defender(attack));
        let blow = S::strike_with(base, opening, &mut hooks);
        let specials = blow.specials | self.specials(hooks.end(blow.hit)?);
        Ok(Blow {
            damage: blow.damage,
            hit: blow.hit,
            specials,
            carry: Carry { base: Some(blow.carry), wounds: false, first_target, lines: None },
        })
    }

    #[inline(always)]
    fn land(&self, attack: &HouseAttack<S>, blow: Blow<&Self::Carry>, defender: &mut Vitals) {
        if let Some(lines) = &blow.carry.lines {
            lines.0.apply_to(Role::Defender, &mut defender.numbers);
        }
        match attack.by_the_book(blow) {
            Some(_) if self.follows_defender(attack) => defender.wound(blow.damage),
            Some((base, blow)) => self.base.land(base, blow, defender),
            None if blow.carry.wounds => defender.wound(blow.damage),
            None => {}
        }
    }

    #[inline(always)]
    fn follow_through(
        &self,
        attack: &HouseAttack<S>,
        blow: Blow<&Self::Carry>,
        attacker: &mut Vitals,
        listener: &mut impl Listener,
    ) {
        if let Some(lines) = &blow.carry.lines {
            lines.0.apply_to(Role::Attacker, &mut attacker.numbers);
        }

        if let Some((base, blow)) = attack.by_the_book(blow) {
            self.base.follow_through(base, blow, attacker, listener);
        }
    }

    #[inline(always)]
    fn sequel(
        &self,
        attack: &HouseAttack<S>,
        blow: Blow<&Self::Carry>,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Specials, Stop> {
        if let Some(lines) = &blow.carry.lines {
            let (fighters, occasion) = pair.parts();
            lines.0.happen(fighters, &mut occasion.happenings);
        }
        let Some((base, by_the_book)) = attack.by_the_book(blow) else { return Ok(Specials::empty()) };
        let specials = self.base.sequel(base, by_the_book, pair, umpire)?;
        let Some(own) = attack.own.as_ref().filter(|_| self.has_after) else { return Ok(specials) };
        // A blow from a table has `lines` too, but tables are made only where `After:` needs nothing of them.
        if let Some(random) = umpire.unattended()
            && let Some(program) = own.program(blow.carry.first_target)
        {
            let mut machine = Machine::after(program, blow.hit, blow.damage);
            let (fighters, occasion) = pair.parts();
            machine.finish(fighters, occasion, random)?;
            return Ok(specials | self.specials(machine.came_up));
        }
        let Some(lines) = &blow.carry.lines else { return Ok(specials) };
        Ok(specials | self.after_by_lines(own, &lines.1, pair, umpire)?)
    }
}

impl<S: Hooked> TurnRules for HouseRuled<S> {
    const IS_HOUSE_RULED: bool = true;
    const HAS_A_RULEBOOK: bool = true;

    fn sections(&self, rules: &Switches, combatant: &Combatant) -> Option<Rc<dyn Sections>> {
        Some(Rc::new(self.stats(rules, combatant).own))
    }

    #[inline(always)]
    fn start_turn(&self, stats: &HouseStats<S>, vitals: &mut Vitals, umpire: &mut impl Umpire) -> Result<bool, Stop> {
        self.base.start_turn(&stats.base, vitals, umpire)
    }

    #[inline(always)]
    fn idle(&self, vitals: &mut Vitals) {
        self.base.idle(vitals);
    }

    fn why_no_refill(&self, vitals: &Vitals) -> Option<&'static str> {
        self.base.why_no_refill(vitals)
    }
}
