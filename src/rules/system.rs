//! What a rule system must say, by job. Play, odds and simulation all run these steps, in the order that `run_attack`
//! and `combat` give them.

use std::any::Any;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::{About, Blow, Combatant, Line, Names, Pair, Refusal, Sections, Specials, Stop, Vitals};
use crate::dice::{Listener, Umpire};
use crate::rulebook::Guard;
use crate::schema::{Action, Switches};

pub(crate) trait System: AttackRules + TurnRules + Wording {}

impl<S: AttackRules + TurnRules + Wording> System for S {}

/// Reading sheets and actions into the system's own types, once.
pub(crate) trait SheetRules: Clone + Send + Sync + 'static {
    /// A sheet as its conditions leave it. It holds none of the sheet's state.
    type Stats;
    /// A declared action, with its two fighters' stats and the switches.
    type Attack;

    fn about(&self) -> &Arc<About>;

    fn stats(&self, rules: &Switches, combatant: &Combatant) -> Self::Stats;

    /// Each fighter comes with their action, of which the attack or the defence is read.
    fn declare(
        &self,
        rules: &Switches,
        attacker: (&Rc<Self::Stats>, &Action),
        defender: (&Rc<Self::Stats>, &Action),
    ) -> Result<Self::Attack, Refusal>;

    /// Turns an action that was just played into its repeat.
    fn repeat(&self, _action: &mut Action) {}

    /// Whether the fighter goes to the top of the order, unless surprised.
    fn strikes_first(&self, _rules: &Switches, _combatant: &Combatant) -> bool {
        false
    }
}

/// An attack on one target. A step that is handed only a listener cannot roll, so it can be run once for many blows.
pub(crate) trait AttackRules: SheetRules {
    /// What the dice need to know of the two fighters' vitals before they paid.
    type Opening: Copy;
    /// Whatever else the steps after `strike` need to know of a blow.
    type Carry: Clone + Eq + Hash;

    /// Roughly how many nanoseconds it takes to follow one path through the dice of `strike`.
    const COST_OF_A_PATH: u64 = 20;

    /// Whether its rule allows the move on this target, as the fighters stand. It changes nobody.
    #[inline(always)]
    fn allows(&self, _attack: &Self::Attack, _pair: &mut Pair) -> Result<bool, Stop> {
        Ok(true)
    }

    /// `allows`, where that comes down to a guard.
    fn guard(&self, _attack: &Self::Attack) -> Option<Guard> {
        Some(Guard::fixed(true))
    }

    /// Where it has no `guard`: one on the attacker that is enough for `allows` to say yes, and seldom fails.
    fn sufficient_guard(&self, _attack: &Self::Attack) -> Guard {
        Guard::fixed(false)
    }

    /// Runs a rulebook's `Use:`, before the first target. Gives the specials that came up.
    #[inline(always)]
    fn prepare(&self, _attack: &Self::Attack, _pair: &mut Pair, _umpire: &mut impl Umpire) -> Result<Specials, Stop> {
        Ok(Specials::empty())
    }

    /// Pays what both fighters owe before any die.
    fn open(
        &self,
        attack: &Self::Attack,
        first_target: bool,
        pair: &mut Pair,
        listener: &mut impl Listener,
    ) -> Self::Opening;

    /// A number that is the same wherever `strike` has the same blows, so that they can be worked out once and used
    /// again. `None` where that would not be worth it.
    fn number(&self, attack: &Self::Attack, opening: Self::Opening, pair: &Pair) -> Option<u64>;

    /// Whether `sequel` is as quick after a blow that was drawn from a table as after one that was rolled.
    fn suits_tables(&self) -> bool {
        true
    }

    /// Rolls. Only where the umpire is `unattended` may it change the pair at once, and leave that out of the carry.
    fn strike(
        &self,
        attack: &Self::Attack,
        opening: Self::Opening,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<Self::Carry>, Stop>;

    /// What a blow does to the defender.
    #[inline(always)]
    fn land(&self, _attack: &Self::Attack, blow: Blow<&Self::Carry>, defender: &mut Vitals) {
        defender.wound(blow.damage);
    }

    /// What a blow does to the attacker.
    #[inline(always)]
    fn follow_through(
        &self,
        _attack: &Self::Attack,
        _blow: Blow<&Self::Carry>,
        _attacker: &mut Vitals,
        _listener: &mut impl Listener,
    ) {
    }

    /// Dice and choices once the damage has come off, such as a saving throw. Gives the specials that came up.
    #[inline(always)]
    fn sequel(
        &self,
        _attack: &Self::Attack,
        _blow: Blow<&Self::Carry>,
        _pair: &mut Pair,
        _umpire: &mut impl Umpire,
    ) -> Result<Specials, Stop> {
        Ok(Specials::empty())
    }
}

/// The rules about one fighter. Their dice are the attacker's.
pub(crate) trait TurnRules: SheetRules {
    const IS_HOUSE_RULED: bool = false;

    /// Whether `sections` ever gives any.
    const HAS_A_RULEBOOK: bool = false;

    fn sections(&self, _rules: &Switches, _combatant: &Combatant) -> Option<Rc<dyn Sections>> {
        None
    }

    /// A built-in system's start of a fighter's turn. It says whether they get to act in it.
    #[inline(always)]
    fn start_turn(&self, _stats: &Self::Stats, _vitals: &mut Vitals, _umpire: &mut impl Umpire) -> Result<bool, Stop> {
        Ok(true)
    }

    /// A turn without an attack.
    #[inline(always)]
    fn idle(&self, _vitals: &mut Vitals) {}

    /// Why an item cannot refill `About::item_refills` just now, to follow the fighter's name.
    fn why_no_refill(&self, _vitals: &Vitals) -> Option<&'static str> {
        None
    }
}

/// What people are told.
pub(crate) trait Wording: SheetRules {
    /// Short words for a fighter's card.
    fn badges(&self, _rules: &Switches, _combatant: &Combatant, _vitals: &Vitals) -> Vec<String> {
        Vec::new()
    }

    /// What the attack is made with, to follow "hits": "with Sword of fire".
    fn manner(&self, attack: &Self::Attack) -> String;

    /// One of the steps that an attack noted.
    fn word(&self, attack: &Self::Attack, step: &dyn Any, names: Names) -> Option<Line>;

    /// One of the steps that a rule about one fighter noted.
    fn word_alone(&self, _step: &dyn Any) -> Option<Line> {
        None
    }

    /// What is said of one whom `start_turn` does not let act, to follow their name.
    fn lost_turn(&self) -> &'static str {
        "loses the turn"
    }

    /// Why `allows` said no.
    fn why_refused(&self, _attack: &Self::Attack, _pair: &mut Pair, names: Names) -> String {
        format!("{} cannot make that attack now.", names.attacker)
    }

    /// Why an attack that cannot hurt cannot.
    fn why_harmless(&self, attack: &Self::Attack, can_hit: bool, names: Names) -> String;
}
