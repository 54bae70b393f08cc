//! Finds names that are defined twice, or that the app or the base has taken. A clash is the later line's fault.

use super::Checker;
use super::calls::CALLS;
use super::fields::{ATTACKS_PER_TURN, holder};
use crate::rulebook::fault::Fault;
use crate::rulebook::program::Holder;
use crate::rulebook::syntax::{Body, Name, Section, key_of};

const THE_APPS: [&str; 11] = [
    "name",
    "player",
    "notes",
    "hp",
    "usual",
    "orders",
    "weapon",
    "weapons",
    "items",
    "conditions",
    "attacks_per_turn",
];

/// Where a name is defined, as far as that tells which others it must differ from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Namespace<'a> {
    /// Among a fighter's fields, state and conditions.
    Fighter,
    Weapon,
    Switches,
    Action,
    Table,
    Use,
    /// In the rule with this key, or its `After`.
    Rule(Option<&'a str>),
    /// In the section about one fighter whose heading has this place.
    Solo(usize),
}

impl Namespace<'_> {
    /// Whether a rule reads it with no owner.
    fn is_bare(self) -> bool {
        matches!(self, Namespace::Switches | Namespace::Action | Namespace::Use | Namespace::Rule(_))
    }
}

/// A name that the text defines.
struct DefinedName<'a> {
    name: &'a Name,
    section: Section,
    home: Namespace<'a>,
    is_a_helper: bool,
}

impl DefinedName<'_> {
    /// Whether the two cannot have one name.
    fn meets(&self, other: &DefinedName) -> bool {
        match (self.home, other.home) {
            (one, other) if one == other => true,
            (Namespace::Table, _) | (_, Namespace::Table) => self.is_a_helper || other.is_a_helper,
            (Namespace::Solo(_), Namespace::Fighter | Namespace::Switches) => !self.is_never_read(),
            (Namespace::Fighter | Namespace::Switches, Namespace::Solo(_)) => !other.is_never_read(),
            (Namespace::Rule(_), Namespace::Rule(_)) => false,
            (Namespace::Use, Namespace::Rule(_)) | (Namespace::Rule(_), Namespace::Use) => self.name.key != "allowed",
            (one, other) => one.is_bare() && other.is_bare(),
        }
    }

    /// Whether it only tells the app something, so that a counter `Dead` can stand beside `Dead = …`.
    fn is_never_read(&self) -> bool {
        let is_own = self.section.own_lines().iter().any(|own| key_of(own) == self.name.key);
        is_own && matches!(self.section, Section::Defeat | Section::Condition) && self.name.key != "acts"
    }
}

impl<'a> Checker<'a> {
    pub(super) fn clashes(&mut self) {
        let all = self.all_defined();
        let mut earlier: Vec<(String, &DefinedName)> = Vec::new();
        for defined in &all {
            let DefinedName { name, section, .. } = *defined;
            let maximum = (section == Section::Pools).then(|| (format!("max_{}", name.key), "Max "));
            for (key, prefix) in [(self.stored_key(name, section), "")].into_iter().chain(maximum) {
                let namesake = earlier.iter().find(|(own, other)| *own == key && other.meets(defined));
                let line = namesake.map(|(_, other)| self.line_starts.line(other.name.span));
                let reason = self.why_taken(&key, defined).or_else(|| {
                    line.map(|line| format!("is already defined on line {line}. Give this one another name."))
                });
                earlier.push((key, defined));
                if let Some(reason) = reason {
                    self.faults.push(clash(defined, &format!("“{prefix}{}” {reason}", self.label(name))));
                    break;
                }
            }
        }
    }

    /// In the order of the text.
    fn all_defined(&self) -> Vec<DefinedName<'a>> {
        let of_statements = self.statements.iter().filter_map(|statement| {
            let home = match statement.section {
                Section::Weapon => Namespace::Weapon,
                Section::Switches => Namespace::Switches,
                Section::Action => Namespace::Action,
                Section::Use => Namespace::Use,
                Section::Attack | Section::After => Namespace::Rule(self.headings[statement.heading].key()),
                section if section.runs() => Namespace::Solo(statement.heading),
                _ => Namespace::Fighter,
            };
            let is_a_helper = matches!(statement.body, Body::Helper { .. });
            Some(DefinedName { name: self.defined(statement)?, section: statement.section, home, is_a_helper })
        });
        let of_headings = self.headings.iter().filter_map(|heading| {
            let home = match heading.section {
                Section::Table => Namespace::Table,
                Section::Condition => Namespace::Fighter,
                _ => return None,
            };
            Some(DefinedName { name: heading.name.as_ref()?, section: heading.section, home, is_a_helper: false })
        });
        let mut all: Vec<DefinedName> = of_statements.chain(of_headings).collect();
        crate::schema::sort_by_key(&mut all, |defined| defined.name.span.start);
        all
    }

    /// One of the base's numbers may go by its label or by its key.
    fn stored_key(&self, name: &Name, section: Section) -> String {
        let field = self.field_keyed(Holder::Sheet, &name.key).filter(|_| section == Section::Sheet);
        field.map_or(&name.key, |field| &self.book.fields[field].label.key).clone()
    }

    fn why_taken(&self, key: &str, defined: &DefinedName) -> Option<String> {
        let DefinedName { section, home, is_a_helper, .. } = *defined;
        let is_in_a_rule =
            || self.section(Section::Attack).any(|line| self.defined(line).is_some_and(|name| name.key == key));
        let is_given_a_default = key == ATTACKS_PER_TURN && section == Section::Sheet;
        let reason = if home == Namespace::Table {
            CALLS.contains(&key).then_some("is a built-in call, so a table cannot have its name.")?
        } else if key == "hp" && section == Section::Pools {
            "is always a pool. Give its maximum under “Sheet:”, as in “Max HP = 20”."
        } else if (THE_APPS.contains(&key) && !is_given_a_default) || (home.is_bare() && key == "first_target") {
            "is a name that the app uses. Pick another."
        } else if is_a_helper && CALLS.contains(&key) {
            "is a built-in call, so a helper cannot have its name."
        } else if home.is_bare()
            && section != Section::Attack
            && matches!(key, "hit" | "damage")
            && (section == Section::After || !is_in_a_rule())
        {
            "is a line of “Attack:” or another rule, and cannot be defined anywhere else."
        } else if self.is_the_bases(key, defined) {
            return Some(format!("is a name that {} uses. Pick another.", self.base?.name));
        } else {
            return None;
        };
        Some(reason.to_owned())
    }

    fn is_the_bases(&self, key: &str, &DefinedName { section, home, .. }: &DefinedName) -> bool {
        let Some(base) = self.base else { return false };
        let is_named = |name: &str| key_of(name) == key;
        let is_seen_in_attack = home.is_bare() && !matches!(home, Namespace::Rule(Some(_)));
        let is_step = base.steps.iter().any(|step| is_named(step.name)) && section != Section::Attack;
        if is_seen_in_attack && (is_step || base.readable.iter().any(|readable| is_named(readable.name))) {
            return true;
        }
        let is_number = self.field_keyed(Holder::Sheet, key).is_some_and(|field| self.book.fields[field].is_the_bases);
        let is_state = base.state.iter().any(|state| state.key == key || is_named(&state.label));
        if matches!(home, Namespace::Fighter | Namespace::Solo(_)) && (is_number || is_state) {
            return !(is_number && section == Section::Sheet);
        }
        let holder = holder(section).or(matches!(section, Section::Counters | Section::Kept).then_some(Holder::Sheet));
        base.taken.iter().any(|(theirs, taken)| Some(*theirs) == holder && taken == key)
    }
}

fn clash(&DefinedName { name, section, .. }: &DefinedName, message: &str) -> Fault {
    if name.key == "hp" && section == Section::Sheet {
        return Fault::new(name.span, "every fighter has HP already, and the sheet gives only its maximum.")
            .suggest(Some("Max HP"));
    }
    Fault::new(name.span, message)
}
