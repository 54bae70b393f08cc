//! A rulebook that is a whole system.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::about::bare;
use super::forms::Forms;
use super::running::{Opposed, Stats};
use super::{why_harmless, why_refused};
use crate::dice::{Listener, Role, Umpire};
use crate::rulebook::{Alone, Edits, Machine, Rulebook, Run};
use crate::rules::system::{AttackRules, SheetRules, TurnRules, Wording};
use crate::rules::{About, Blow, Combatant, Initiative, Line, Names, Pair, Refusal, Specials, Stop, Vitals};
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
    type Stats = Stats;
    type Attack = Opposed;

    fn about(&self) -> &Arc<About> {
        &self.about
    }

    fn stats(&self, rules: &Switches, combatant: &Combatant) -> Stats {
        self.forms.stats(rules, combatant)
    }

    fn declare(
        &self,
        _: &Switches,
        (attacker, action): (&Rc<Stats>, &Action),
        (defender, _): (&Rc<Stats>, &Action),
    ) -> Result<Opposed, Refusal> {
        self.forms.oppose(attacker, action, defender)
    }
}

impl AttackRules for Written {
    /// Whether it is the first target.
    type Opening = bool;
    /// All that `Attack:`, the damage and `After:` do to the two fighters.
    type Carry = Edits;

    #[inline(always)]
    fn allows(&self, attack: &Opposed, pair: &mut Pair, umpire: &mut impl Umpire) -> Result<bool, Stop> {
        attack.allows(pair, umpire, |_, _| {})
    }

    #[inline(always)]
    fn open(&self, _: &Opposed, first_target: bool, _: &mut Pair, _: &mut impl Listener) -> bool {
        first_target
    }

    #[inline(always)]
    fn number(&self, attack: &Opposed, first_target: bool, pair: &Pair) -> Option<u64> {
        attack.opening(pair).filter(|_| first_target)
    }

    #[inline(always)]
    fn strike(
        &self,
        attack: &Opposed,
        first_target: bool,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<Edits>, Stop> {
        let Some((random, program)) =
            umpire.unattended().and_then(|random| Some((random, attack.program(first_target)?)))
        else {
            return strike(attack.run(pair, first_target), umpire);
        };
        let mut machine = Machine::new(program);
        let damage = machine.finish(pair.numbers(), &mut Default::default(), random)?;
        let specials = Specials::from_bits_retain(machine.came_up);
        Ok(Blow { damage, hit: machine.hit, specials, carry: Edits::default() })
    }

    #[inline(always)]
    fn land(&self, _: &Opposed, blow: Blow<&Edits>, defender: &mut Vitals) {
        blow.carry.apply_to(Role::Defender, &mut defender.numbers);
    }

    #[inline(always)]
    fn follow_through(&self, _: &Opposed, blow: Blow<&Edits>, attacker: &mut Vitals, _: &mut impl Listener) {
        blow.carry.apply_to(Role::Attacker, &mut attacker.numbers);
    }
}

#[inline(never)]
fn strike(mut run: Run, umpire: &mut dyn Umpire) -> Result<Blow<Edits>, Stop> {
    run.counts = umpire.counts_specials();
    run.attack(&mut Alone(umpire))?;
    let progress = run.progress;
    let specials = Specials::from_bits_retain(progress.came_up);
    Ok(Blow { damage: progress.damage(), hit: progress.hit(), specials, carry: progress.edits })
}

impl TurnRules for Written {
    fn initiative(&self, stats: &Stats, vitals: &Vitals, umpire: &mut impl Umpire) -> Result<Initiative, Stop> {
        stats.initiative(vitals, umpire)
    }

    #[inline(always)]
    fn start_turn(&self, stats: &Stats, vitals: &mut Vitals, umpire: &mut impl Umpire) -> Result<bool, Stop> {
        stats.start_turn(vitals, umpire)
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
        why_refused(&attack.run(pair, true), names)
    }

    fn why_harmless(&self, _: &Opposed, can_hit: bool, names: Names) -> String {
        why_harmless(can_hit, names)
    }
}
