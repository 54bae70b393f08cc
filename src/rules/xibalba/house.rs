//! Xibalba as a house rule sees it.

use super::Xibalba;
use super::attack::{XibalbaAttack, XibalbaStep};
use super::places::{DAMAGE, HIT, MARGIN};
use super::switches::{LUCK_RULE, LuckRule, READING, Reading};
use crate::rulebook::{BaseStep, Facts, Readable, WrittenOut};
use crate::rules::hooks::{Hooked, Hooks};
use crate::rules::{Blow, Vitals};
use crate::schema::Record;

impl Hooked for Xibalba {
    type Step = XibalbaStep;

    const STEPS: &[BaseStep] = &[BaseStep::number("Margin"), BaseStep::test("Hit"), BaseStep::number("Damage")];
    const READABLE: &[Readable] = &[
        Readable::number("Weapon skill"),
        Readable::number("Weapon damage"),
        Readable::number("Resistance"),
        Readable::number("Other damage"),
    ];
    const NEVER_NEGATIVE: &[&str] = &["luck"];

    fn introduce(attack: &XibalbaAttack, _: [&Vitals; 2], facts: &mut dyn Facts) {
        let (skill, weapon) = attack.skill_and_weapon();
        let other = attack.other_types.iter().map(|total| total.max(&0)).sum();
        for (readable, number) in [skill, weapon, attack.physical_resistance, other].into_iter().enumerate() {
            facts.set_readable(readable, number.into());
        }
    }

    fn step_of(step: &XibalbaStep) -> Option<usize> {
        Some(match step {
            XibalbaStep::Margin { .. } | XibalbaStep::ToHit { luck: Some(_), .. } => MARGIN,
            XibalbaStep::ToHit { .. } => HIT,
            XibalbaStep::Physical { .. } | XibalbaStep::OtherType { .. } => DAMAGE,
        })
    }

    fn written_out(step: usize, rules: &Record) -> WrittenOut {
        match step {
            MARGIN => {
                let [ours, theirs] = match LUCK_RULE.chosen(rules) {
                    LuckRule::Rolled => ["roll(0, attacker's Luck)", "defender's roll(0, defender's Luck)"],
                    LuckRule::Average => ["ceil(attacker's Luck / 2)", "ceil(defender's Luck / 2)"],
                    LuckRule::Flat => ["attacker's Luck", "defender's Luck"],
                };
                (format!("(attacker's Finesse + {ours}) - (defender's Finesse + {theirs})"), "The attacker's lead.")
            }
            HIT => ("Margin >= 1".into(), "The least margin that hits."),
            _ => {
                let reading: Reading = READING.chosen(rules);
                let margin = if reading.counts_margin() { " + max(Margin, 1)" } else { "" };
                let weapon = if reading.counts_weapon() { " + Weapon damage" } else { "" };
                let physical = format!("attacker's Kinetic + Weapon skill{margin}{weapon} - Resistance");
                (format!("max({physical}, 0) + Other damage"), "Physical damage, and then every other type.")
            }
        }
    }

    #[inline(always)]
    fn strike_with(attack: &XibalbaAttack, (): (), hooks: &mut impl Hooks) -> Blow<()> {
        attack.strike(hooks)
    }
}
