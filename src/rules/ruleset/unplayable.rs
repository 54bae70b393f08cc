//! Stands in for a stored rulebook that cannot be read, so that the campaign around it opens and is saved unharmed.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use crate::dice::Umpire;
use crate::rules::any_system::{AnyAttack, AnyStats, AnySystem};
use crate::rules::sheet::{self, max_hp};
use crate::rules::written::bare;
use crate::rules::{About, Combatant, Line, Refusal, Ruleset, Sections, Stop, Vitals};
use crate::schema::{Action, Kind, Switches, limits};

pub(super) struct Unplayable {
    about: Arc<About>,
    fault: String,
}

impl Unplayable {
    pub(super) fn ruleset(stored: Value, title: Option<&str>, fault: String) -> Ruleset {
        // The default that the rulebook gives Max HP is not known, and a low one would cut a wounded fighter's HP.
        let max_hp = max_hp(Kind::Number { min: 1, max: limits::POOL, default: limits::POOL });
        let about = About { credit: fault.clone(), state: vec![sheet::hp(&max_hp)], max_hp, ..bare(title) };
        Ruleset::playing(Arc::new(Unplayable { about: Arc::new(about), fault }), stored)
    }

    pub(super) fn fault(&self) -> &str {
        &self.fault
    }

    fn stop(&self) -> Stop {
        Stop::Fault(self.fault.clone())
    }
}

impl AnySystem for Unplayable {
    fn about(&self) -> &Arc<About> {
        &self.about
    }

    fn stats(&self, _: &Switches, _: &Combatant) -> Box<dyn AnyStats> {
        Box::new(self.stop())
    }

    fn declare(&self, _: &Switches, _: [&Combatant; 2]) -> Result<Box<dyn AnyAttack>, Refusal> {
        Err(self.stop().into())
    }

    fn sections(&self, _: &Switches, _: &Combatant) -> Option<Rc<dyn Sections>> {
        None
    }

    fn repeat(&self, _: &mut Action) {}

    fn strikes_first(&self, _: &Switches, _: &Combatant) -> bool {
        false
    }

    fn idle(&self, _: &mut Vitals) {}

    fn why_no_refill(&self, _: &Vitals) -> Option<&'static str> {
        None
    }

    fn badges(&self, _: &Switches, _: &Combatant) -> Vec<String> {
        Vec::new()
    }

    fn word_alone(&self, _: &dyn Any) -> Option<Line> {
        None
    }

    fn lost_turn(&self) -> &'static str {
        "cannot act"
    }
}

impl AnyStats for Stop {
    fn declare(
        &self,
        _: &Switches,
        _: &Action,
        _: (&dyn AnyStats, &Action),
    ) -> Option<Result<Box<dyn AnyAttack>, Refusal>> {
        None
    }

    fn start_turn(&self, _: &mut Vitals, _: &mut dyn Umpire) -> Result<bool, Stop> {
        Err(self.clone())
    }
}
