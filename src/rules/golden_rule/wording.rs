use super::attack::{Avoidance, Doublings, GoldenRuleAttack, GoldenRuleStep, MOST_DAMAGE, Reaction, doublings};
use super::switches::{ACCURATE_DEFEND, ACCURATE_DODGE, BERSERKER, BERSERKER_CAP, CRITS, ROUNDING, Rounding};
use crate::rules::report::figure;
use crate::rules::{Line, Names};

pub(super) fn line(attack: &GoldenRuleAttack, step: GoldenRuleStep, names: Names) -> Line {
    match step {
        GoldenRuleStep::CoinPicks { face, reaction } => {
            let verb = if reaction == Reaction::Dodge { "dodges" } else { "defends" };
            let working = format!("neither reaction has an edge, so a d2 picks, and shows {face}");
            Line::new(format!("{} {verb}", names.defender), working)
        }
        GoldenRuleStep::Reaction { reaction, avoidance, face, hit } => {
            reaction_line(attack, reaction, avoidance, face, hit)
        }
        GoldenRuleStep::Crit { face, above, critical } => {
            let accuracy = attack.attacker.accuracy.factor("Accuracy");
            let working = format!("d100 shows {face}, and needs above {} (100 − {accuracy})", figure(above));
            Line::new(if critical { "Critical hit" } else { "No critical hit" }, working).shaped_by(&CRITS)
        }
        GoldenRuleStep::Damage { doublings, critical, hundredths, damage } => {
            damage_line(attack, doublings, critical, hundredths, damage)
        }
        GoldenRuleStep::Streak { before, after } if after.0 == 0 => {
            Line::new("Streak ends", format!("it stood at {}", before.0)).shaped_by(&BERSERKER)
        }
        GoldenRuleStep::Streak { after, .. } => {
            let next = doublings(attack.switches, attack.kind, after).multiplier();
            Line::new(format!("Streak {}", after.0), format!("the next hit is ×{next}")).shaped_by(&BERSERKER)
        }
    }
}

fn reaction_line(attack: &GoldenRuleAttack, reaction: Reaction, avoidance: Avoidance, face: i32, hit: bool) -> Line {
    let attacker = &attack.attacker;
    let defender = &attack.defender;
    let (name, own, opposed, switch) = match reaction {
        Reaction::Dodge => ("Dodge", defender.speed.term("Speed"), attacker.speed.term("Speed"), &ACCURATE_DODGE),
        Reaction::Defend => {
            ("Defense", defender.defense.term("Defense"), attacker.attack.term("Attack"), &ACCURATE_DEFEND)
        }
    };
    let need = match avoidance {
        Avoidance::WithEdge => format!("a 1 (50%, as {own} is above {opposed})"),
        Avoidance::WithoutEdge => format!("a 1 (10%, as {own} is not above {opposed})"),
        Avoidance::Below(target) => {
            format!("below {} (50 + {own} − {})", figure(target), attacker.accuracy.factor("Accuracy"))
        }
    };
    let working = format!("d{} shows {face}, and needs {need}", avoidance.die().0);
    Line::new(format!("{name} {}", if hit { "fails" } else { "works" }), working)
        .shaped_if(matches!(avoidance, Avoidance::Below(_)), switch)
}

fn damage_line(attack: &GoldenRuleAttack, doublings: Doublings, critical: bool, hundredths: i64, damage: i64) -> Line {
    let offence = attack.attacker.attack;
    let defense = attack.defender.defense;
    let mut working = format!("{} × (100 − {})%", offence.factor("Attack"), defense.factor("Defense"));
    if doublings.0 > 0 {
        working += &format!(" × streak {}", doublings.multiplier());
    }
    if critical {
        working += " × crit 2";
    }
    let rounded = hundredths % 100 != 0 && damage < MOST_DAMAGE;
    if defense.value >= 100 {
        working += ": Defense of 100 or more lets nothing through";
    } else if damage == MOST_DAMAGE {
        working += ", held at the limit";
    } else if rounded {
        let way = match attack.switches.rounding {
            Rounding::Nearest => "to the nearest",
            Rounding::Down => "down",
            Rounding::Up => "up",
        };
        let exact = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        working += &format!(" = {}, rounded {way}", exact.trim_end_matches('0'));
    }
    Line::new(format!("Damage {damage}"), working)
        .shaped_if(rounded, &ROUNDING)
        .shaped_if(doublings.0 > 0, &BERSERKER)
        .shaped_if(attack.switches.berserker && attack.switches.berserker_cap == Some(doublings.0), &BERSERKER_CAP)
}

pub(super) fn why_harmless(attack: &GoldenRuleAttack, can_hit: bool, Names { attacker, defender }: Names) -> String {
    let offence = attack.attacker.attack.value;
    let defense = attack.defender.defense.value;
    if !can_hit {
        let accuracy = figure(attack.attacker.accuracy.value);
        format!(
            "{attacker} cannot hit {defender}: against Accuracy {accuracy}, every face of the d100 avoids the attack."
        )
    } else if defense >= 100 {
        format!("{attacker} cannot hurt {defender}: Defense {defense} lets nothing through.")
    } else {
        format!("{attacker} cannot hurt {defender}: {}% of Attack {offence} comes to 0.", 100 - defense)
    }
}
