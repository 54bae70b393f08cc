use super::attack::FULLY_RESISTED;
use super::fighter::{ARMOR, FINESSE, KINETIC, LUCK, SKILLS, WEAPON, WEAPONS};
use super::switches::{LUCK_RULE, READING};
use crate::rules::Lore::{Rule, Ruling, Switch};
use crate::rules::sheet::{self, MAX_HP};
use crate::rules::{About, Section, Topic};

pub(super) static ABOUT: About = About {
    key: "xibalba",
    name: "Xibalba",
    hue: 175,
    credit: "From “Xibalba Combat Roll Syntax”, a game's design note.",
    lore: LORE,
    switches: &[LUCK_RULE, READING],
    presets: &[],
    sections: &[
        Section::new("Stats", &[MAX_HP, FINESSE, KINETIC, LUCK]),
        Section::new("Kit", &[SKILLS, WEAPONS, ARMOR]),
    ],
    stats: &[FINESSE, KINETIC, LUCK],
    max_hp: &MAX_HP,
    state: &[sheet::hp(&MAX_HP)],
    once_per_campaign: None,
    attack: &[WEAPON],
    defence: &[],
    usual: &sheet::usual(&[WEAPON]),
    orders: None,
    specials: &[(FULLY_RESISTED, "Hit fully resisted")],
    hazard: None,
    item_refills: None,
    new_sheet: r#"{"max_hp": 20, "finesse": 3, "kinetic": 3, "luck": 2}"#,
    sample: include_str!("sample.json"),
};

const LORE: &[Topic] = &[
    Topic {
        title: "To hit",
        lore: &[
            Rule(
                "Each side adds luck to its Finesse. The attacker's total less the defender's is the margin, and a \
                 margin of 1 or more hits. Otherwise nothing happens.",
            ),
            Switch(&LUCK_RULE),
        ],
    },
    Topic {
        title: "Damage",
        lore: &[
            Rule(
                "A hit deals physical damage, less the defender's physical resistance. The text gives that damage in \
                 two ways that disagree, so the table picks one.",
            ),
            Switch(&READING),
            Rule("Each other type that the weapon deals is added, less the resistance to it. The sum comes off HP."),
            Ruling("Each type stops at 0 by itself, and armor pieces add up."),
            Ruling(
                "A negative resistance is a weakness. It always counts for physical damage, and for another type only \
                 where the weapon deals some.",
            ),
            Ruling(
                "With no weapon, or without the weapon's skill, those terms are 0. Every hit has physical damage, \
                 whatever the weapon.",
            ),
        ],
    },
    Topic {
        title: "The text's example",
        lore: &[
            Rule(
                "The Warrior (Finesse 3, Kinetic 4, Luck 2, Swords 1) swings a sword of fire (4 physical, 1 fire) at a \
                 Nupi (9 HP, Finesse 2, Kinetic 1, Luck 1, physical resistance 2). With 4 against 3 the margin is 1, so \
                 physical damage is 4 + 1 + 1 − 2, fire adds 1, and the Nupi loses 5 HP.",
            ),
            Ruling("The text gives the Warrior no HP. The sample's 20 is ours."),
        ],
    },
];
