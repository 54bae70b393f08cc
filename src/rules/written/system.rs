//! A rulebook that is a whole system.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::about::bare;
use super::forms::Forms;
use super::running::{Opposed, RuleEffects, WrittenStats};

use crate::dice::{Listener, Umpire};
use crate::rulebook::{Guard, Rulebook};
use crate::rules::system::{AttackRules, SheetRules, TurnRules, Wording};
use crate::rules::{About, Blow, Combatant, Line, Names, Pair, Refusal, Sections, Specials, Stop, Vitals};
use crate::schema::{Action, Switches};

#[derive(Clone)]
pub(crate) struct Written {
    forms: Arc<Forms>,
    about: Arc<About>,
}

impl Written {
    pub(super) fn new(book: Rulebook) -> Self {
        let forms = Arc::new(Forms::new(book, None));
        let about = Arc::new(forms.added_to(bare(forms.book.title.as_deref())));
        Written { forms, about }
    }
}

impl SheetRules for Written {
    type Stats = WrittenStats;
    type Attack = Opposed;

    fn about(&self) -> &Arc<About> {
        &self.about
    }

    fn stats(&self, rules: &Switches, combatant: &Combatant) -> WrittenStats {
        self.forms.stats(rules, combatant)
    }

    fn declare(
        &self,
        _: &Switches,
        (attacker, action): (&Rc<WrittenStats>, &Action),
        (defender, _): (&Rc<WrittenStats>, &Action),
    ) -> Result<Opposed, Refusal> {
        self.forms.oppose(attacker, action, defender)
    }
}

impl AttackRules for Written {
    /// Whether it is the first target.
    type Opening = bool;
    type Carry = RuleEffects;

    fn guard(&self, attack: &Opposed) -> Option<Guard> {
        attack.guard()
    }

    #[inline(always)]
    fn allows(&self, attack: &Opposed, pair: &mut Pair) -> Result<bool, Stop> {
        attack.allows(pair, |_, _| {})
    }

    #[inline(always)]
    fn prepare(&self, attack: &Opposed, pair: &mut Pair, umpire: &mut impl Umpire) -> Result<Specials, Stop> {
        attack.prepare(pair, umpire).map(Specials::from_bits_retain)
    }

    #[inline(always)]
    fn open(&self, _: &Opposed, first_target: bool, _: &mut Pair, _: &mut impl Listener) -> bool {
        first_target
    }

    #[inline(always)]
    fn number(&self, attack: &Opposed, first_target: bool, pair: &Pair) -> Option<u64> {
        attack.opening(pair, first_target)
    }

    #[inline(always)]
    fn strike(
        &self,
        attack: &Opposed,
        first_target: bool,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<RuleEffects>, Stop> {
        attack.strike(first_target, pair, umpire)
    }

    #[inline(always)]
    fn land(&self, _: &Opposed, blow: Blow<&RuleEffects>, defender: &mut Vitals) {
        defender.wound(if blow.carry.wounds { blow.damage } else { 0 });
    }

    #[inline(always)]
    fn sequel(
        &self,
        _: &Opposed,
        blow: Blow<&RuleEffects>,
        pair: &mut Pair,
        _: &mut impl Umpire,
    ) -> Result<Specials, Stop> {
        blow.carry.edit(pair);
        Ok(Specials::empty())
    }
}

impl TurnRules for Written {
    const HAS_A_RULEBOOK: bool = true;

    fn sections(&self, rules: &Switches, combatant: &Combatant) -> Option<Rc<dyn Sections>> {
        Some(Rc::new(self.stats(rules, combatant)))
    }
}

impl Wording for Written {
    fn badges(&self, _: &Switches, combatant: &Combatant, _: &Vitals) -> Vec<String> {
        self.forms.badges(&combatant.sheet)
    }

    fn manner(&self, attack: &Opposed) -> String {
        attack.manner()
    }

    fn word(&self, _: &Opposed, step: &dyn Any, names: Names) -> Option<Line> {
        Some(Line::of_working(step.downcast_ref()?, Some(names)))
    }

    fn word_alone(&self, step: &dyn Any) -> Option<Line> {
        Some(Line::of_working(step.downcast_ref()?, None))
    }

    fn why_refused(&self, attack: &Opposed, pair: &mut Pair, names: Names) -> String {
        attack.why_refused(pair, names, &|_, _| {})
    }

    fn why_harmless(&self, attack: &Opposed, can_hit: bool, names: Names) -> String {
        attack.why_harmless(can_hit, names)
    }
}
