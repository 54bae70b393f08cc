//! Checking a move's standing order, which takes the rulebook language even under a built-in system.

use super::moves::{COMMON_ORDERS, WHEN, unless_borne};
use super::{About, Ruleset, SystemId};
use crate::schema::{Field, Record};

impl About {
    /// The field of a standing order, which checks one under these rules. A built-in system reads one as its empty
    /// house rule would.
    pub(crate) fn when_field(&self) -> Field {
        let built_in = SystemId::from_key(&self.key).ok().filter(|_| self.history.is_empty());
        let house_rule = built_in.map(|system| Ruleset::from(system).as_a_rulebook());
        let about = house_rule.as_ref().map_or(self, |system| system.about());
        about.move_list().parts().iter().find(|part| **part == *WHEN && part.is_standard).unwrap_or(&WHEN).clone()
    }

    /// Each standing order that a form offers, as its formula and in words.
    pub(crate) fn common_orders(&self) -> Vec<(String, String)> {
        let when = self.when_field();
        let mut orders = COMMON_ORDERS.map(|(formula, words)| (formula.to_owned(), words.to_owned())).to_vec();
        let by_condition = self.game.conditions.iter().map(|condition| {
            (format!("not target's {}", condition.name()), unless_borne("the target", condition.name()))
        });
        orders.splice(orders.len() - 1..orders.len() - 1, by_condition);
        orders.retain(|(formula, _)| when.check_formula(formula).is_ok());
        orders
    }

    /// What is wrong with each formula that is typed in on an entry of a list, a sentence each.
    pub(crate) fn flaws_in(&self, list: &Field, entry: &Record) -> Vec<String> {
        let flaw = |part: &Field| {
            let text = entry.get(&part.key).map(|_| part.dice(entry)).filter(|text| !text.trim().is_empty())?;
            let part = if part.is_standard && *part == *WHEN { self.when_field() } else { part.clone() };
            Some(format!("{}: {}.", part.label, part.check_formula(&text).err()?))
        };
        list.parts().iter().filter_map(flaw).collect()
    }
}
