//! A `System` with its types hidden, for all work whose speed does not hang on them. Each method is the system's own of
//! that name.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::{
    About, Blow, Combatant, Line, Names, Pair, Refusal, RolledBlows, Sections, Stop, System, Vitals, declare,
    run_attack,
};
use crate::dice::{AnyUmpire, Umpire};
use crate::rulebook::Guard;
use crate::schema::{Action, Switches};

pub(crate) trait AnySystem: Any + Send + Sync {
    fn about(&self) -> &Arc<About>;
    fn stats(&self, rules: &Switches, combatant: &Combatant) -> Box<dyn AnyStats>;
    fn declare(&self, rules: &Switches, parties: [&Combatant; 2]) -> Result<Box<dyn AnyAttack>, Refusal>;
    fn sections(&self, rules: &Switches, combatant: &Combatant) -> Option<Rc<dyn Sections>>;
    fn repeat(&self, action: &mut Action);
    fn strikes_first(&self, rules: &Switches, combatant: &Combatant) -> bool;
    fn idle(&self, vitals: &mut Vitals);
    fn why_no_refill(&self, vitals: &Vitals) -> Option<&'static str>;
    fn badges(&self, rules: &Switches, combatant: &Combatant) -> Vec<String>;
    fn word_alone(&self, step: &dyn Any) -> Option<Line>;
    fn lost_turn(&self) -> &'static str;
}

pub(crate) trait AnyStats: Any {
    /// As `AnySystem::declare`, for two whose stats have been read. The action picks a move, and is not on oneself.
    fn declare(&self, rules: &Switches, action: &Action, defender: (&dyn AnyStats, &Action)) -> Option<Declaration>;
    fn start_turn(&self, vitals: &mut Vitals, umpire: &mut dyn Umpire) -> Result<bool, Stop>;
}

pub(crate) trait AnyAttack {
    fn allows(&self, pair: &mut Pair) -> Result<bool, Stop>;
    fn guard(&self) -> Option<Guard>;
    fn sufficient_guard(&self) -> Guard;
    fn prepare(&self, pair: &mut Pair, umpire: &mut dyn Umpire) -> Result<(), Stop>;
    /// As `run_attack`, die by die.
    fn run(&self, first_target: bool, pair: &mut Pair, umpire: &mut dyn Umpire) -> Result<Blow<()>, Stop>;
    fn manner(&self) -> String;
    fn word(&self, step: &dyn Any, names: Names) -> Option<Line>;
    fn why_refused(&self, pair: &mut Pair, names: Names) -> String;
    fn why_harmless(&self, can_hit: bool, names: Names) -> String;
}

type Declaration = Result<Box<dyn AnyAttack>, Refusal>;

pub(super) struct ErasedSystem<S>(pub S);

struct ErasedStats<S: System>(S, Rc<S::Stats>);

struct ErasedAttack<S: System>(S, S::Attack);

impl<S: System> AnySystem for ErasedSystem<S> {
    fn about(&self) -> &Arc<About> {
        self.0.about()
    }

    fn stats(&self, rules: &Switches, combatant: &Combatant) -> Box<dyn AnyStats> {
        Box::new(ErasedStats(self.0.clone(), Rc::new(self.0.stats(rules, combatant))))
    }

    fn declare(&self, rules: &Switches, parties: [&Combatant; 2]) -> Result<Box<dyn AnyAttack>, Refusal> {
        Ok(Box::new(ErasedAttack(self.0.clone(), declare(&self.0, rules, parties)?)))
    }

    fn sections(&self, rules: &Switches, combatant: &Combatant) -> Option<Rc<dyn Sections>> {
        self.0.sections(rules, combatant)
    }

    fn repeat(&self, action: &mut Action) {
        self.0.repeat(action);
    }

    fn strikes_first(&self, rules: &Switches, combatant: &Combatant) -> bool {
        self.0.strikes_first(rules, combatant)
    }

    fn idle(&self, vitals: &mut Vitals) {
        self.0.idle(vitals);
    }

    fn why_no_refill(&self, vitals: &Vitals) -> Option<&'static str> {
        self.0.why_no_refill(vitals)
    }

    fn badges(&self, rules: &Switches, combatant: &Combatant) -> Vec<String> {
        self.0.badges(rules, combatant, &self.0.about().vitals(&combatant.sheet))
    }

    fn word_alone(&self, step: &dyn Any) -> Option<Line> {
        self.0.word_alone(step)
    }

    fn lost_turn(&self) -> &'static str {
        self.0.lost_turn()
    }
}

impl<S: System> AnyStats for ErasedStats<S> {
    fn declare(
        &self,
        rules: &Switches,
        action: &Action,
        (defender, defence): (&dyn AnyStats, &Action),
    ) -> Option<Declaration> {
        let ErasedStats(_, theirs) = (defender as &dyn Any).downcast_ref::<Self>()?;
        let attack = self.0.declare(rules, (&self.1, action), (theirs, defence));
        Some(attack.map(|attack| Box::new(ErasedAttack(self.0.clone(), attack)) as Box<dyn AnyAttack>))
    }

    fn start_turn(&self, vitals: &mut Vitals, umpire: &mut dyn Umpire) -> Result<bool, Stop> {
        self.0.start_turn(&self.1, vitals, &mut AnyUmpire(umpire))
    }
}

impl<S: System> AnyAttack for ErasedAttack<S> {
    fn allows(&self, pair: &mut Pair) -> Result<bool, Stop> {
        self.0.allows(&self.1, pair)
    }

    fn guard(&self) -> Option<Guard> {
        self.0.guard(&self.1)
    }

    fn sufficient_guard(&self) -> Guard {
        self.0.sufficient_guard(&self.1)
    }

    fn prepare(&self, pair: &mut Pair, umpire: &mut dyn Umpire) -> Result<(), Stop> {
        self.0.prepare(&self.1, pair, &mut AnyUmpire(umpire)).map(drop)
    }

    fn run(&self, first_target: bool, pair: &mut Pair, umpire: &mut dyn Umpire) -> Result<Blow<()>, Stop> {
        run_attack(&self.0, &self.1, first_target, pair, &mut RolledBlows::default(), &mut AnyUmpire(umpire))
    }

    fn manner(&self) -> String {
        self.0.manner(&self.1)
    }

    fn word(&self, step: &dyn Any, names: Names) -> Option<Line> {
        self.0.word(&self.1, step, names)
    }

    fn why_refused(&self, pair: &mut Pair, names: Names) -> String {
        self.0.why_refused(&self.1, pair, names)
    }

    fn why_harmless(&self, can_hit: bool, names: Names) -> String {
        self.0.why_harmless(&self.1, can_hit, names)
    }
}
