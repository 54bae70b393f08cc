//! D10 as a house rule sees it.

use super::D10;
use super::attack::{Opening, tell_of_skills};
use super::declare::{Approach, D10Attack, Form};
use super::last_chance::Boosts;
use super::places::{ADVANTAGE, DAMAGE, HIT, POWER};
use super::stamina::BarsLeft;

use super::step::D10Step;
use super::switches::{D10Switches, DamageDice, LostAdvantage, NegativePower};
use crate::rulebook::{BaseStep, Facts, Readable, WrittenOut};
use crate::rules::hooks::{Hooked, Hooks};
use crate::rules::{Blow, Vitals};
use crate::schema::Record;

impl Hooked for D10 {
    type Step = D10Step;

    const STEPS: &[BaseStep] =
        &[BaseStep::number("Advantage"), BaseStep::test("Hit"), BaseStep::number("Power"), BaseStep::number("Damage")];
    const READABLE: &[Readable] = &[
        Readable::test("Sneak"),
        Readable::test("Seduction"),
        Readable::test("Energy"),
        Readable::test("Winded"),
        Readable::test("Exhausted defender"),
        Readable { from_step: Some(POWER), ..Readable::number("Extra DEF") },
    ];
    const NEVER_NEGATIVE: &[&str] = &[];

    const BOOSTS_NUMBERS: bool = true;

    fn introduce(attack: &D10Attack, [attacker, defender]: [&Vitals; 2], facts: &mut dyn Facts) {
        let [sneak, seduction] = [Approach::Sneak, Approach::Seduction].map(|approach| attack.approach == approach);
        let winded = BarsLeft::of(attacker).is_winded(attack.attacker.fighter.bars);
        for (readable, yes) in [sneak, seduction, attack.form == Form::Energy, winded].into_iter().enumerate() {
            facts.set_readable(readable, yes.into());
        }
        let parties = [attack.attacker.without_skills(), attack.defender.without_skills()];
        tell_of_skills(facts, parties, BarsLeft::of(defender).is_exhausted());
    }

    fn step_of(step: &D10Step) -> Option<usize> {
        match step {
            D10Step::Advantage(_) | D10Step::InstinctualCounter(_) => Some(ADVANTAGE),
            D10Step::ReflexCounter(_) | D10Step::Missed { .. } => Some(HIT),
            D10Step::Power { .. } => Some(POWER),
            D10Step::Damage(_) => Some(DAMAGE),
            _ => None,
        }
    }

    fn written_out(step: usize, rules: &Record) -> WrittenOut {
        let switches = D10Switches::read(rules);
        let contest =
            |ours: &str, theirs: &str| format!("(attacker's {ours} + d10) - (defender's {theirs} + defender's d10)");
        match step {
            ADVANTAGE => {
                let seduction = contest("Charisma", "Will");
                let direct = contest("Agility", "Dexterity");
                let formula = format!(
                    "if Sneak or Exhausted defender then book\n  else if Seduction then {seduction}\n  else {direct}"
                );
                (formula, "Only the book can offer an Instinctual Counter against a sneak.")
            }
            HIT if switches.lost_advantage == LostAdvantage::Counter => {
                ("yes".into(), "Try “Advantage >= -5”, below “Advantage = book”.")
            }
            HIT => ("Advantage >= 0 or Exhausted defender".into(), "A lost Advantage is a miss."),
            POWER => {
                let [energy, physical] =
                    [contest("Intelligence - Winded", "Wisdom"), contest("Strength - Winded", "Endurance")].map(
                        |lead| {
                            if switches.negative_power == NegativePower::Zero {
                                format!("max({lead}, 0)")
                            } else {
                                lead
                            }
                        },
                    );
                let formula =
                    format!("if Exhausted defender then book\n  else if Energy then {energy}\n  else {physical}");
                (formula, "Winded counts as 1.")
            }
            _ => {
                let dice = match switches.damage_dice {
                    DamageDice::Multiply => "Power * d10",
                    DamageDice::Pool => "(Power)d10 - (-Power)d10",
                };
                let formula =
                    format!("{dice} + (attacker's ATK + max(Advantage, 0)) * 5 - (defender's DEF + Extra DEF) * 5");
                (formula, "Extra DEF is from a Reflex Counter and a Last Stand.")
            }
        }
    }

    #[inline(always)]
    fn strike_with(attack: &D10Attack, opening: Opening, hooks: &mut impl Hooks) -> Blow<Boosts> {
        attack.strike(opening, hooks)
    }
}
