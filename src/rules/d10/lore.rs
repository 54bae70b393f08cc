use super::switches::{DAMAGE_DICE, LAST_STAND_LEAD, LOST_ADVANTAGE, NEGATIVE_POWER};
use crate::rules::Lore::{Rule, Ruling, Step, Switch};
use crate::rules::Topic;

pub(super) fn lore() -> Vec<Topic> {
    vec![
    Topic {
        title: "Stats and dice".into(),
        lore: vec![
            Rule("A character has fourteen stats, each rolled on a d20, then ATK and DEF. Max HP is Vitality × 20 + \
                 Endurance × 10, stamina is the Stamina stat × 30, and End Stamina is Endurance × 10.".into()),
            Rule("Every stat in an equation gets its own d10 and any skill boosts. Below, [A − B] means (A + d10) − (B + \
                 d10), with fresh dice. The attacker must also play the attack convincingly, which the table judges.".into()),
            Ruling("ATK, DEF and trap damage get no die, and the order of the steps is ours. The text's costs add to a \
                 base that it never gives, which we take as 0.".into()),
        ],
    },
    Topic {
        title: "Advantage".into(),
        lore: vec![
            Rule("The attacker declares an approach, a form and any skills, pays, and makes the skill checks. Then the \
                 defender does the same for their own skills.".into()),
            Rule("A direct attack rolls [Agility − Dexterity] for 5 stamina. A sneak, on a target who has not spotted \
                 the attacker, rolls [Agility − Perception] for 10. A seduction rolls [Charisma − Will], free. \
                 Advantage above 0 adds to ATK for this attack.".into()),
            Step("Advantage"),
            Ruling("Only a fighter's first attack of a fight is a sneak by itself. A repeat is direct unless chosen again.".into()),
        ],
    },
    Topic {
        title: "The three counters".into(),
        lore: vec![
            Rule("Instinctual Counter, for 10 stamina: after a sneak with Advantage above 0, the defender may put half \
                 of Instincts in place of Perception.".into()),
            Ruling("Boosts to Instincts count before halving, the half rounds down, boosts to Perception leave with it, \
                 and both dice stay. Advantage is then worked out again.".into()),
            Rule("Reflex Counter, free: with Advantage below 0, the defender gains DEF.".into()),
            Ruling("It is automatic, the gain is the defender's lead, for this attack, and ATK does not also fall.".into()),
            Switch(LOST_ADVANTAGE.clone()),
            Step("Hit"),
            Rule("Last Stand, for 5 stamina: below a third of max HP, against a physical attack, the defender may roll \
                 [the attacker's Strength − their own Constitution] for extra DEF.".into()),
            Switch(LAST_STAND_LEAD.clone()),
            Ruling("The extra DEF is never below 0, and adds to a Reflex Counter.".into()),
        ],
    },
    Topic {
        title: "Power and damage".into(),
        lore: vec![
            Rule("Power is [Strength − Endurance] for a physical attack, and [Intelligence − Wisdom] for energy.".into()),
            Step("Power"),
            Switch(NEGATIVE_POWER.clone()),
            Rule("Damage is Power × d10 + ATK × 5 − DEF × 5, at least 0. Power 0 rolls no die.".into()),
            Step("Damage"),
            Switch(DAMAGE_DICE.clone()),
        ],
    },
    Topic {
        title: "Last Chance".into(),
        lore: vec![
            Rule("Once in a campaign, a hero brought to 0 HP may make a saving throw. It takes more Will than the \
                 attacker has Endurance, and a full 50 stamina. They stand again with [Will − Endurance] × 5 HP.".into()),
            Ruling("The Will and Endurance that qualify are the sheet's, without dice, boosts or modifiers. HP counts from \
                 0, up to its maximum. A figure of 0 or less fails, and still spends the throw and the stamina. Each \
                 character has their own throw.".into()),
            Ruling("Only an attack or a trap gives a Last Chance. Poison, an item and the GM's own damage have no attacker \
                 whose Endurance could be rolled against.".into()),
        ],
    },
    Topic {
        title: "Traps".into(),
        lore: vec![
            Rule("A trap deals [its maker's Ingenuity − its victim's Wisdom] × its damage, at least 0. ATK does not apply.".into()),
            Ruling("Nor do DEF, Advantage or counters. The maker pays nothing, may be exhausted, and has only passive \
                 skills. The victim may use skills as a defender does, and Last Chance, against the maker's Endurance.".into()),
        ],
    },
    Topic {
        title: "Stamina".into(),
        lore: vec![
            Rule("A cost comes out of stamina, and the rest out of End Stamina. While End Stamina is in use, Strength \
                 and Intelligence are 1 lower.".into()),
            Ruling("We call that winded: stamina is 0 and End Stamina is not full. Costs are paid first, so the attack \
                 that dips in is already weakened.".into()),
            Rule("With both bars at 0 a fighter is exhausted: no attack, defense or skill check until a round's \
                 recovery, and no stamina from food or items.".into()),
            Ruling("A defender who is exhausted as an attack begins rolls no dice, has no counter and uses only passive \
                 skills. DEF stays. Negative Advantage counts as 0 against them, and never misses.".into()),
            Ruling("Anyone not exhausted may pay a cost that they cannot cover, Last Chance aside: both bars stop at 0 and \
                 all that was declared goes through. A defender exhausted during an attack still rolls and still gets a \
                 Reflex Counter, but no further counter that costs stamina.".into()),
            Ruling("At the start of their turn a fighter regains their Recovery, 2 by default: End Stamina first, then \
                 stamina. One who was exhausted loses that turn. Items refill stamina only.".into()),
        ],
    },
    Topic {
        title: "Skills".into(),
        lore: vec![
            Rule("Skills are active, reactant, support, passive or saving-throw. Active and reactant skills need a check.".into()),
            Ruling("Active skills are used in attack, reactant ones in defense, and support by either side; all three are \
                 paid for, pass or fail. Passive skills are always on. One saving-throw skill joins a Last Chance, free.".into()),
            Ruling("A check passes on a d10 of the skill's Check or more, or as the GM calls it. A failed skill gives no \
                 boost. Boosts hold for the whole attack, Last Chance included, and never move a pool's maximum.".into()),
            Ruling("For each value, the skills used give the larger of two figures: the sum of those that stack, and the \
                 best one that does not. Passive boosts and the saving-throw skill's boost to Will add on top.".into()),
        ],
    },
    Topic {
        title: "Standing orders".into(),
        lore: vec![Ruling("Each of the defender's three choices can be always, never or ask. Always takes a Last Stand or a Last Chance \
             whenever it is open, and an Instinctual Counter where half of Instincts is above Perception. A Last Chance \
             uses the saving-throw skill that boosts Will most. Odds and simulation play ask as always.".into())],
    },
]
}
