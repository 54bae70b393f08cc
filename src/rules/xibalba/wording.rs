use super::attack::{XibalbaAttack, XibalbaStep};
use super::fighter::{PHYSICAL, XibalbaStats};
use super::switches::{LUCK_RULE, LuckRule, READING};
use crate::rules::report::{extra, figure, floored, named};
use crate::rules::{Line, Names};

pub(super) fn line(attack: &XibalbaAttack, step: XibalbaStep) -> Line {
    match step {
        XibalbaStep::Margin { luck, margin } => {
            Line::new(format!("Margin {}", figure(margin)), margin_sum(attack, luck))
                .shaped_if(attack.luck != LuckRule::Rolled, &LUCK_RULE)
        }
        XibalbaStep::ToHit { luck: None, margin, hit } => Line::new(
            if hit { "Hit" } else { "Miss" },
            format!("the margin is {}, and a hit needs 1 or more", figure(margin)),
        ),
        XibalbaStep::ToHit { luck: Some(luck), margin, hit } => {
            let sum = margin_sum(attack, luck);
            let line = match (hit, margin) {
                (true, 1..) => Line::new(format!("Hit by {margin}"), sum),
                (true, _) => Line::new("Hit", format!("{sum} = {}", figure(margin))),
                (false, _) => Line::new("Miss", format!("{sum} = {}, and a hit needs 1 or more", figure(margin))),
            };
            line.shaped_if(attack.luck != LuckRule::Rolled, &LUCK_RULE)
        }
        XibalbaStep::Physical { margin, total } => {
            Line::new(format!("Physical {}", total.max(0)), physical(attack, margin, total)).shaped_by(&READING)
        }
        XibalbaStep::OtherType { index, total } => {
            let Some(weapon) = &attack.weapon else { return Line::default() };
            let (name, amount) = &weapon.others[index];
            let working =
                format!("{}{}{}", named(&weapon.name, *amount), armor(&attack.defender, name), floored(total.into()));
            Line::new(named(&capitalised(name), total.max(0)), working)
        }
    }
}

fn margin_sum(attack: &XibalbaAttack, luck: (i32, i32)) -> String {
    let side = |fighter: &XibalbaStats, luck| format!("({} + luck {luck})", fighter.finesse.term("Finesse"));
    format!("{} − {}", side(&attack.attacker, luck.0), side(&attack.defender, luck.1))
}

fn physical(attack: &XibalbaAttack, margin: i32, total: i32) -> String {
    let mut sum = attack.attacker.kinetic.term("Kinetic");
    let mut unused = String::new();
    if let Some(weapon) = attack.weapon.as_ref().filter(|weapon| !weapon.skill.is_empty()) {
        sum += &format!(" + {}", named(&capitalised(&weapon.skill), weapon.level));
    }
    if attack.reading.counts_margin() {
        sum += &format!(" + margin {margin}");
    }
    match &attack.weapon {
        Some(weapon) if attack.reading.counts_weapon() => {
            sum += &format!(" + {}", named(&weapon.name, weapon.physical))
        }
        Some(weapon) if weapon.physical > 0 => {
            unused =
                format!(". The {} physical of {} goes unused under this rule option", weapon.physical, weapon.name);
        }
        _ => {}
    }
    format!("{sum}{}{}{unused}", armor(&attack.defender, PHYSICAL), floored(total.into()))
}

fn armor(defender: &XibalbaStats, damage_type: &str) -> String {
    let term = |name: &str, resist: i32| match resist {
        0.. => extra(name, (-resist).into()),
        _ => extra(&format!("{name} weakness"), (-resist).into()),
    };
    defender.armor.iter().filter_map(|(name, resist)| Some(term(name, *resist.get(damage_type)?))).collect()
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn why_harmless(attack: &XibalbaAttack, can_hit: bool, Names { attacker, defender }: Names) -> String {
    if can_hit {
        return format!("{attacker} cannot hurt {defender}: even the best hit leaves nothing once armor is taken off.");
    }
    let best = attack.attacker.finesse.value + attack.luck_range(&attack.attacker).1;
    let worst = attack.defender.finesse.value + attack.luck_range(&attack.defender).0;
    let comparison = match best == worst {
        true => format!("only ties {defender}'s worst"),
        false => format!("is below {defender}'s worst, {}", figure(worst)),
    };
    format!("{attacker} cannot hit {defender}: its best roll, {}, {comparison}.", figure(best))
}
