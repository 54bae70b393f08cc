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

/// One fighter's `Dead` and `Down`, where each comes down to a guard.
pub(crate) struct Defeat([Option<Guard>; 2]);

impl Defeat {
    /// `sections` are those of a rulebook that has a `Defeat:`. Without one, whoever is at 0 HP is down.
    pub(crate) fn new(sections: Option<&dyn Sections>) -> Self {
        Defeat(match sections {
            Some(sections) => [Solo::Dead, Solo::Down].map(|test| sections.guard(test)),
            None => [Some(Guard::fixed(false)), Some(Guard::within(Role::Attacker, HP, 0, 0))],
        })
    }

    #[inline(always)]
    pub(crate) fn footing(
        &self,
        sections: Option<&dyn Sections>,
        vitals: &mut Vitals,
        no_dice: &mut Random,
    ) -> Result<Footing, Stop> {
        for (guard, (test, footing)) in self.0.iter().zip([(Solo::Dead, Footing::Dead), (Solo::Down, Footing::Down)]) {
            let holds = match (guard, sections) {
                (Some(guard), _) => guard.holds(&vitals.numbers, &vitals.numbers),
                (None, Some(sections)) => {
                    sections.run_unattended(test, vitals, &mut Occasion::default(), no_dice)?.is_yes()
                }
                (None, None) => false,
            };
            if holds {
                return Ok(footing);
            }
        }
        Ok(Footing::Standing)
    }
}

impl Ruleset {
    /// What tells one fighter's footing from their vitals. Where the rules cannot say, their HP does.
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
