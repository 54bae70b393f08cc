use super::attack::{INSTINCT_COST, LAST_STAND_COST};
use super::declare::{Approach, D10Attack, Form};
use super::fighter::D10Stats;
use super::last_chance::LAST_CHANCE_COST;
use super::stamina::BarsLeft;
use super::stats::DEF;
use super::step::{Contest, D10Step, Damage, Score};
use super::switches::{DAMAGE_DICE, DamageDice, LAST_STAND_LEAD, LOST_ADVANTAGE, LastStandLead, NEGATIVE_POWER};
use crate::dice::Role;
use crate::rules::report::{extra, figure, floored, named, signed};
use crate::rules::{Line, Names, Vitals};
use crate::schema::Choices;

pub(super) fn line(attack: &D10Attack, step: D10Step, names: Names) -> Line {
    let sum = |Contest(first, second)| format!("({}) − ({})", term(attack, first), term(attack, second));
    let advantage = |contest: Contest| format!("Advantage {}", signed(contest.lead().into()));
    match step {
        D10Step::Pays { role, left } => payment(attack, role, left, names),
        D10Step::Helpless => {
            Line::new(format!("{} is exhausted", names.defender), "no dice, no counters, and passive skills only")
        }
        D10Step::Skill { role, index, face, works } => {
            let skill = &attack.party(role).skills[index];
            let check = face.map(|face| format!("d10 shows {face}, and needs {} or more", skill.check));
            let result = format!("{}'s {} {}", names.of(role), skill.name, if works { "works" } else { "fails" });
            Line::new(result, check.unwrap_or_else(|| "a support skill needs no check".to_owned()))
        }
        D10Step::Advantage(contest) => Line::new(advantage(contest), sum(contest)),
        D10Step::InstinctualCounter(contest) => Line::new(
            format!("Instinctual Counter, {}", advantage(contest)),
            format!("{}, for {} stamina", sum(contest), INSTINCT_COST),
        ),
        D10Step::ReflexCounter(gain) => {
            Line::new(format!("Reflex Counter, DEF +{gain}"), format!("{}'s lead", names.defender))
                .shaped_by(&LOST_ADVANTAGE)
        }
        D10Step::Missed { by_rule: true } => {
            Line::new("Miss", "a lost Advantage ends the attack").shaped_by(&LOST_ADVANTAGE)
        }
        D10Step::Missed { by_rule: false } => Line::new("Miss", "as the GM rules"),
        D10Step::LastStand { contest, gain } => {
            let ordered = match attack.switches.last_stand {
                LastStandLead::Constitution => Contest(contest.1, contest.0),
                LastStandLead::Strength => contest,
            };
            let working =
                format!("{}{}, for {} stamina", sum(ordered), floored(ordered.lead().into()), LAST_STAND_COST);
            Line::new(format!("Last Stand, DEF +{gain}"), working).shaped_by(&LAST_STAND_LEAD)
        }
        D10Step::Power { contest, power } => {
            let zeroed = if power == contest.lead() { String::new() } else { floored(contest.lead().into()) };
            Line::new(format!("Power {}", figure(power)), sum(contest) + &zeroed)
                .shaped_if(contest.lead() < 0, &NEGATIVE_POWER)
        }
        D10Step::Damage(damage) => damage_line(attack, damage),
        D10Step::Trap { contest, total } => Line::new(
            format!("Trap damage {}", total.max(0)),
            format!("[{}] × trap {}{}", sum(contest), attack.trap.unwrap_or(0), floored(total)),
        ),
        D10Step::LastChance { contest, hp } => {
            let result =
                if hp > 0 { format!("Last Chance, back with {hp} HP") } else { "Last Chance fails".to_owned() };
            let cost = LAST_CHANCE_COST;
            let figure = figure(contest.lead());
            Line::new(
                result,
                format!("{} = {figure}, at 5 HP a point, for {cost} stamina and the saving throw", sum(contest)),
            )
        }
    }
}

fn term(attack: &D10Attack, score: Score) -> String {
    let fighter = &attack.party(score.role).fighter;
    let stat = fighter.stats[score.attribute].term(score.attribute.label())
        + &extra("passive", fighter.passive[score.attribute].into())
        + &extra("skills", score.boost.into())
        + &extra("winded", -i64::from(score.winded));
    let stat = if score.halved { format!("half of [{stat}] {}", figure(score.value)) } else { stat };
    stat + &extra("die", score.die.unwrap_or(0).into())
}

fn payment(attack: &D10Attack, role: Role, left: BarsLeft, names: Names) -> Line {
    let party = attack.party(role);
    let approach =
        (role == Role::Attacker).then(|| format!("{} {}", attack.approach.choice().key, attack.approach.cost()));
    let skills = party.skills.iter().map(|skill| named(&skill.name, skill.cost));
    let costs: Vec<String> = approach.into_iter().chain(skills).collect();
    let state = tiredness(&party.fighter, left).map(|word| format!(", {word}")).unwrap_or_default();
    let working =
        format!("{}, leaving {} and {} End Stamina{state}", costs.join(" + "), left.stamina, left.end_stamina);
    Line::new(format!("{} pays {} stamina", names.of(role), party.cost), working)
}

fn damage_line(attack: &D10Attack, damage: Damage) -> Line {
    let Damage { power, rolled, total, .. } = damage;
    let pooled = attack.switches.damage_dice == DamageDice::Pool;
    let dice = match power {
        0 => "Power 0".to_owned(),
        _ if pooled => format!("{}d10 pool {}", power.abs(), figure(rolled * power.signum())),
        _ => format!("Power {} × die {rolled}", figure(power)),
    };
    let atk = term(attack, damage.atk) + &extra("Advantage", damage.advantage.into());
    let def = term(attack, damage.def)
        + &extra("Reflex Counter", damage.reflex.into())
        + &extra("Last Stand", damage.last_stand.into());
    Line::new(format!("Damage {}", total.max(0)), format!("{dice} + ({atk}) × 5 − ({def}) × 5{}", floored(total)))
        .shaped_if(pooled && power != 0, &DAMAGE_DICE)
}

fn tiredness(fighter: &D10Stats, state: BarsLeft) -> Option<&'static str> {
    if state.is_exhausted() { Some("exhausted") } else { state.is_winded(fighter.bars).then_some("winded") }
}

pub(super) fn badges(fighter: &D10Stats, vitals: &Vitals) -> Vec<String> {
    let throw = vitals.has_spent_throw.then_some("saving throw spent");
    tiredness(fighter, BarsLeft::of(vitals)).into_iter().chain(throw).map(String::from).collect()
}

pub(super) fn manner(attack: &D10Attack) -> &'static str {
    match (attack.approach, attack.form) {
        _ if attack.trap.is_some() => "with a trap",
        (Approach::Direct, Form::Physical) => "",
        (Approach::Direct, Form::Energy) => "with energy",
        (Approach::Sneak, Form::Physical) => "with a sneak attack",
        (Approach::Sneak, Form::Energy) => "with a sneak energy attack",
        (Approach::Seduction, Form::Physical) => "by seduction",
        (Approach::Seduction, Form::Energy) => "by seduction and energy",
    }
}

pub(super) fn why_harmless(attack: &D10Attack, can_hit: bool, Names { attacker, defender }: Names) -> String {
    match attack.trap {
        Some(0) => format!("The trap cannot hurt {defender}: its damage is 0."),
        Some(_) => {
            format!("The trap cannot hurt {defender}: {attacker}'s best Ingenuity roll never beats their Wisdom.")
        }
        None if !can_hit => {
            format!("{attacker} cannot hit {defender}: even the best dice lose the Advantage, which counts as a miss.")
        }
        None => format!(
            "{attacker} cannot hurt {defender}: even the best dice leave Power and ATK no greater than DEF {} and counters.",
            figure(attack.defender.without_skills().score(DEF).value)
        ),
    }
}
