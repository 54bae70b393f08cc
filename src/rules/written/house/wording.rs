//! What people are told under a house rule: its own lines, and otherwise the base's words.

use std::any::Any;

use super::system::{HouseAttack, HouseRuled};
use crate::rulebook::Facts;
use crate::rules::hooks::Hooked;
use crate::rules::system::Wording;
use crate::rules::{Combatant, Line, Names, Pair, Vitals};
use crate::schema::Switches;

fn house_line(step: &dyn Any, names: Option<Names>) -> Option<Line> {
    Some(Line { house_rule: true, ..Line::of_working(step.downcast_ref()?, names) })
}

impl<S: Hooked> Wording for HouseRuled<S> {
    fn badges(&self, rules: &Switches, combatant: &Combatant, vitals: &Vitals) -> Vec<String> {
        let filled = Combatant { sheet: self.forms.filled(&combatant.sheet), ..combatant.clone() };
        [self.base.badges(rules, &filled, vitals), self.forms.badges(&combatant.sheet)].concat()
    }

    fn manner(&self, attack: &HouseAttack<S>) -> String {
        match (attack.base.as_ref().map(|base| self.base.manner(base)).unwrap_or_default(), &attack.own) {
            (manner, Some(own)) if manner.is_empty() => own.manner(),
            (manner, _) => manner,
        }
    }

    fn word(&self, attack: &HouseAttack<S>, step: &dyn Any, names: Names) -> Option<Line> {
        house_line(step, Some(names)).or_else(|| self.base.word(attack.base.as_ref()?, step, names))
    }

    fn word_alone(&self, step: &dyn Any) -> Option<Line> {
        house_line(step, None)
    }

    fn lost_turn(&self) -> &'static str {
        if self.forms.book.has_acts() { "loses the turn" } else { self.base.lost_turn() }
    }

    fn why_refused(&self, attack: &HouseAttack<S>, pair: &mut Pair, names: Names) -> String {
        let introduce = |pair: &Pair, facts: &mut dyn Facts| attack.introduce(pair, facts);
        match (&attack.own, &attack.base) {
            (Some(own), _) if own.allows_by_lines(pair, &introduce) == Ok(false) => {
                own.why_refused(pair, names, &introduce)
            }
            (_, base) => base.as_ref().map(|base| self.base.why_refused(base, pair, names)).unwrap_or_default(),
        }
    }

    fn why_harmless(&self, attack: &HouseAttack<S>, can_hit: bool, names: Names) -> String {
        match (&attack.own, &attack.base) {
            (Some(own), base) if base.is_none() || self.forms.book.replaces_any() => own.why_harmless(can_hit, names),
            (_, base) => base.as_ref().map(|base| self.base.why_harmless(base, can_hit, names)).unwrap_or_default(),
        }
    }
}
