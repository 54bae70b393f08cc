//! Whether a fighter stands, is down or is dead.

use serde::{Deserialize, Serialize};

use super::{Combatant, Ruleset, Sections, Stop, Vitals};
use crate::dice::{Random, Role};
use crate::rulebook::{Guard, HP, Occasion, Solo};
use crate::schema::{Sheet, Switches};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Footing {
    #[default]
    Standing,
    Down,
    Dead,
}

/// One fighter's `Dead` and `Down`.
pub(crate) struct Defeat {
    guards: Vec<Guard>,
    /// For each way that the guards can come out, of which the last one's answer is the lowest digit. It is empty if
    /// either test needs more than guards.
    footings: Vec<Footing>,
}

impl Defeat {
    /// `sections` are those of a rulebook that has a `Defeat:`. Without one, whoever is at 0 HP is down.
    pub(crate) fn new(sections: Option<&dyn Sections>) -> Self {
        let Some(sections) = sections else {
            return Defeat {
                guards: vec![Guard::within(Role::Attacker, HP, 0, 0)],
                footings: vec![Footing::Standing, Footing::Down],
            };
        };
        let Some((dead, down)) = sections.guards(Solo::Dead).zip(sections.guards(Solo::Down)) else {
            return Defeat { guards: Vec::new(), footings: Vec::new() };
        };
        let mut guards = dead.each.clone();
        guards.extend(down.each.iter().filter(|guard| !dead.each.contains(guard)));
        let footing = |way: usize| {
            let holds = |guard: &Guard| {
                guards.iter().rev().position(|own| own == guard).is_some_and(|digit| way >> digit & 1 == 1)
            };
            Footing::of(dead.answer(holds), down.answer(holds))
        };
        let footings = (0..1 << guards.len()).map(footing).collect();
        Defeat { guards, footings }
    }

    /// Their footing, if the guards are enough to tell it.
    #[inline(always)]
    pub(crate) fn by_guards(&self, vitals: &Vitals) -> Option<Footing> {
        let way = self.guards.iter().fold(0, |way, guard| 2 * way + usize::from(guard.holds_of(&vitals.numbers)));
        self.footings.get(way).copied()
    }

    pub(crate) fn footing(
        &self,
        sections: Option<&dyn Sections>,
        vitals: &mut Vitals,
        no_dice: &mut Random,
    ) -> Result<Footing, Stop> {
        match (self.by_guards(vitals), sections) {
            (Some(footing), _) => Ok(footing),
            (None, Some(sections)) => footing_by_the_tests(sections, vitals, no_dice),
            (None, None) => Ok(Footing::Standing),
        }
    }
}

impl Footing {
    fn of(is_dead: bool, is_down: bool) -> Self {
        match (is_dead, is_down) {
            (true, _) => Footing::Dead,
            (false, true) => Footing::Down,
            (false, false) => Footing::Standing,
        }
    }
}

#[inline(never)]
fn footing_by_the_tests(sections: &dyn Sections, vitals: &mut Vitals, no_dice: &mut Random) -> Result<Footing, Stop> {
    let mut holds =
        |test| Ok::<_, Stop>(sections.run_unattended(test, vitals, &mut Occasion::default(), no_dice)?.is_yes());
    let is_dead = holds(Solo::Dead)?;
    Ok(Footing::of(is_dead, is_dead || holds(Solo::Down)?))
}

impl Ruleset {
    /// A function from one fighter's vitals to their footing. It goes by HP if the rulebook's tests cannot be worked
    /// out.
    pub(crate) fn footing_of(&self, rules: &Switches, combatant: &Combatant) -> impl Fn(&Vitals) -> Footing + use<> {
        let sections = self.about().game.has_defeat.then(|| self.sections(rules, combatant)).flatten();
        let defeat = Defeat::new(sections.as_deref());
        move |vitals| {
            let by_hp = if vitals.stands() { Footing::Standing } else { Footing::Down };
            let Some(sections) = &sections else { return by_hp };
            defeat.footing(Some(&**sections), &mut { *vitals }, &mut Random::seeded(0)).unwrap_or(by_hp)
        }
    }

    /// Outside a fight, on the side that the sheet gives.
    pub(crate) fn is_down(&self, rules: &Switches, sheet: &Sheet) -> bool {
        self.footing_of(rules, &Combatant::new(sheet.clone()))(&self.about().vitals(sheet)) != Footing::Standing
    }
}
