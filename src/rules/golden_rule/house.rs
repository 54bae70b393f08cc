//! Golden Rule as a house rule sees it.

use super::GoldenRule;
use super::attack::{Doublings, GoldenRuleAttack, GoldenRuleStep, doublings};
use super::fighter::{Streak, WeaponKind};
use super::places::{CRITICAL, DAMAGE, DODGES, HIT};
use super::switches::{GoldenRuleSwitches, Rounding};
use crate::rulebook::{BaseStep, Facts, Readable, WrittenOut};
use crate::rules::hooks::{Hooked, Hooks};
use crate::rules::{Blow, Vitals};
use crate::schema::Record;

impl Hooked for GoldenRule {
    type Step = GoldenRuleStep;

    const STEPS: &[BaseStep] =
        &[BaseStep::test("Dodges"), BaseStep::test("Hit"), BaseStep::test("Critical"), BaseStep::number("Damage")];
    const READABLE: &[Readable] =
        &[Readable::test("Ranged"), Readable::test("Berserker"), Readable::number("Multiplier")];
    const NEVER_NEGATIVE: &[&str] = &["attack"];

    fn introduce(attack: &GoldenRuleAttack, [attacker, _]: [&Vitals; 2], facts: &mut dyn Facts) {
        let [ranged, berserker] =
            [WeaponKind::Ranged, WeaponKind::Berserker].map(|kind| i64::from(attack.kind == kind));
        let multiplier = doublings(attack.switches, attack.kind, Streak::of(attacker)).multiplier();
        for (readable, number) in [ranged, berserker, multiplier].into_iter().enumerate() {
            facts.set_readable(readable, number);
        }
    }

    fn step_of(step: &GoldenRuleStep) -> Option<usize> {
        match step {
            GoldenRuleStep::CoinPicks { .. } => Some(DODGES),
            GoldenRuleStep::Reaction { .. } => Some(HIT),
            GoldenRuleStep::Crit { .. } => Some(CRITICAL),
            GoldenRuleStep::Damage { .. } => Some(DAMAGE),
            GoldenRuleStep::Streak { .. } => None,
        }
    }

    fn written_out(step: usize, rules: &Record) -> WrittenOut {
        let switches = GoldenRuleSwitches::read(rules);
        match step {
            DODGES => {
                ("book".into(), "Yes dodges, and no defends, by the defender's Reaction. The chances are in Hit.")
            }
            HIT => {
                let dodge = gets_past(switches.accurate_dodge, "Speed", "Speed");
                let defend = gets_past(switches.accurate_defend, "Defense", "Attack");
                (
                    format!("if Dodges then {dodge}\n  else {defend}"),
                    "It must get past a dodge, or else past defending. The rule options no longer change this line.",
                )
            }
            CRITICAL if switches.crits => ("d100 > 100 - attacker's Accuracy".into(), "Yes doubles the damage."),
            CRITICAL => ("no".into(), "Yes doubles the damage. Try “d20 is 20”."),
            _ => {
                let rounded = match switches.rounding {
                    Rounding::Nearest => "round",
                    Rounding::Down => "floor",
                    Rounding::Up => "ceil",
                };
                let damage =
                    "attacker's Attack * max(100% - defender's Defense%, 0) * (if Critical then 2 else 1) * Multiplier";
                (format!("{rounded}({damage})"), "Multiplier is a berserker's streak, and otherwise 1.")
            }
        }
    }

    #[inline(always)]
    fn strike_with(attack: &GoldenRuleAttack, doublings: Doublings, hooks: &mut impl Hooks) -> Blow<()> {
        attack.strike(doublings, hooks)
    }
}

/// The test that a reaction fails. Both of the base rules' chances are on a d100, so that each is one number.
fn gets_past(is_accurate: bool, own: &str, opposed: &str) -> String {
    if is_accurate {
        format!("defender's d100 >= 50 + defender's {own} - attacker's Accuracy")
    } else {
        format!("defender's d100% > (if defender's {own} > attacker's {opposed} then 50% else 10%)")
    }
}
