//! An author who changes a rulebook at random through the workshop, and keeps their own account of its names.

use std::collections::BTreeMap;

use super::table::draft;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::rulebook::{Holder, Thing, key_of};
use crate::workshop::{Renaming, Text};

pub(super) const RULEBOOK: &str = "Sheet:
Max HP = 60
Might = 1
Grace = 2
Guard = Grace + 1
Luck = 0
Fame = 0
Folk = Human | Elf | Orc
Blessed = no
Weapon:
Edge = 0
Blade = d4
Weight = 0
Action:
Stance = Calm | Wild
Effort = 0
Switches:
Grit = 0
Gore = 0
Pools:
Mana = 10
Breath = Might + 5
Counters:
Bleed
Rage
Turn:
HP -= Bleed
Attack:
Parries = defender's choice(defender's Breath > 2)
Ducks = defender's choice(yes)
Hit = d6 + attacker's Grace + Effort > defender's Guard + Parries + 2 * Ducks - attacker's Blessed
Damage = weapon's Blade + attacker's Might + weapon's Edge - weapon's Weight + Grit + 2 * Gore + attacker's Rage + pick(attacker's Folk, 0, 1, 3) + (if Stance is Wild then 2 else 0)
After:
defender's Breath -= Parries
if Hit then defender's Bleed = 1, attacker's Rage += 1";

/// Each can be removed, as no formula names it.
const SPARES: [&str; 2] = ["Luck", "Fame"];
const NEW_NAMES: [&str; 6] = ["Ash", "Birch bark", "Cedar", "Größe", "Ember 2", "Fern"];

/// What each thing is called, by the name that it had at first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Names(BTreeMap<String, String>);

impl Names {
    /// Nothing, if it was removed.
    pub(super) fn label(&self, first: &str) -> Option<&str> {
        self.0.get(first).map(String::as_str)
    }

    /// JSON with each `<Might>` as that thing's label, and each `$Might$` as its key.
    pub(super) fn filled_in(&self, template: &str) -> serde_json::Value {
        let fill = |text: String, (first, name): (&String, &String)| {
            text.replace(&format!("<{first}>"), name).replace(&format!("${first}$"), &key_of(name))
        };
        serde_json::from_str(&self.0.iter().fold(template.to_owned(), fill)).unwrap()
    }
}

pub(super) struct Author {
    /// `None` for one who changes nothing.
    random: Option<Random>,
    pub in_play: Names,
    in_draft: Names,
    things: BTreeMap<String, Thing>,
    /// To give a new field one of these would rightly bring back the values of the field that had it.
    removed: Vec<String>,
}

impl Author {
    pub(super) fn seeded(seed: u64) -> Author {
        let named = Text::new(RULEBOOK).renamings().into_iter();
        let things: BTreeMap<String, Thing> = named.map(|renaming| (renaming.name, renaming.thing)).collect();
        let names = Names(things.keys().map(|name| (name.clone(), name.clone())).collect());
        Author { random: Some(Random::seeded(seed)), in_play: names.clone(), in_draft: names, things, removed: vec![] }
    }

    /// One who had these names from the start.
    pub(super) fn content_with(names: Names) -> Author {
        Author { random: None, in_play: names.clone(), in_draft: names, ..Author::seeded(0) }
    }

    pub(super) fn revise(&mut self, campaign: &mut Campaign) {
        self.edit_the_draft(campaign);
        self.put_to_use(campaign);
    }

    pub(super) fn edit_the_draft(&mut self, campaign: &mut Campaign) {
        if self.random.is_none() {
            return;
        }
        for _ in 0..=self.below(4) {
            match self.below(6) {
                0 => self.add(campaign),
                1 => self.remove(campaign),
                2 | 3 => self.swap(campaign),
                _ => {
                    let thing = self.any_thing();
                    let name = self.any_name();
                    self.rename(campaign, &thing, &name);
                }
            }
        }
    }

    /// Any guess is a wrong one here, and is refused.
    pub(super) fn put_to_use(&mut self, campaign: &mut Campaign) {
        let made = campaign.doubts(&draft(campaign)).into_iter().filter(|doubt| doubt.was_made);
        campaign.put_to_use(draft(campaign), made.filter_map(|doubt| doubt.offered).collect(), 5);
        self.in_play = self.in_draft.clone();
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.as_mut().unwrap().below(count as u32) as usize
    }

    fn any_of(&mut self, names: Vec<String>) -> Option<String> {
        let place = self.below(names.len().max(1));
        names.into_iter().nth(place)
    }

    fn any_thing(&mut self) -> String {
        self.any_of(self.in_draft.0.keys().cloned().collect()).unwrap()
    }

    /// Often one that something has, or has had.
    fn any_name(&mut self) -> String {
        let first = Author::seeded(0).things.into_keys();
        self.any_of(NEW_NAMES.map(String::from).into_iter().chain(first).chain(self.removed.clone()).collect()).unwrap()
    }

    /// Says whether the workshop allowed it.
    fn rename(&mut self, campaign: &mut Campaign, first: &str, new: &str) -> bool {
        if self.in_play.label(first).is_none() && self.removed.iter().any(|name| name == new) {
            return false;
        }
        let text = Text::new(&campaign.draft());
        let is_it = |renaming: &Renaming| {
            let is_of_its_kind = match (&renaming.thing, &self.things[first]) {
                (Thing::Option { holder, .. }, Thing::Option { holder: own, .. }) => holder == own,
                (thing, own) => thing == own,
            };
            is_of_its_kind && Some(renaming.name.as_str()) == self.in_draft.label(first)
        };
        let Ok(renamed) = text.renamings().into_iter().find(is_it).unwrap().renamed(&text, new) else { return false };
        campaign.rename_in_draft(renamed);
        self.in_draft.0.insert(first.to_owned(), new.to_owned());
        true
    }

    fn swap(&mut self, campaign: &mut Campaign) {
        let one = self.any_thing();
        let is_its_like = |other: &&String| **other != one && self.things[*other] == self.things[&one];
        let Some(other) = self.any_of(self.in_draft.0.keys().filter(is_its_like).cloned().collect()) else { return };
        let [ones, others] = [&one, &other].map(|first| self.in_draft.0[first].clone());
        if self.rename(campaign, &one, "Third") && self.rename(campaign, &other, &ones) {
            self.rename(campaign, &one, &others);
        }
    }

    /// A number that no formula names, at the top of the sheet or the bottom.
    fn add(&mut self, campaign: &mut Campaign) {
        let name = self.any_name();
        if self.removed.contains(&name) || self.in_draft.0.values().any(|taken| *taken == name) {
            return;
        }
        let below = ["\nMax HP = 60", "\nWeapon:"][self.below(2)];
        campaign.set_draft(campaign.draft().replace(below, &format!("\n{name} = 0{below}")));
        let first = format!("Spare {}", self.things.len());
        self.things.insert(first.clone(), Thing::Field(Holder::Sheet));
        self.in_draft.0.insert(first, name);
    }

    fn remove(&mut self, campaign: &mut Campaign) {
        let is_spare = |first: &&String| SPARES.contains(&first.as_str()) || first.starts_with("Spare");
        let is_as_in_play = |first: &&String| self.in_draft.label(first) == self.in_play.label(first);
        let spares = self.in_draft.0.keys().filter(is_spare).filter(is_as_in_play).cloned().collect();
        let Some(name) = self.any_of(spares).and_then(|first| self.in_draft.0.remove(&first)) else { return };
        campaign.set_draft(campaign.draft().replacen(&format!("\n{name} = 0"), "", 1));
        self.removed.push(name);
    }
}
