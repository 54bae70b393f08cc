use std::sync::{Arc, LazyLock};

use super::attack::FULLY_RESISTED;
use super::fighter::{ARMOR, FINESSE, KINETIC, LUCK, SKILLS, WEAPON, WEAPONS};
use super::switches::{LUCK_RULE, READING};
use crate::rules::Lore::{Rule, Ruling, Step, Switch};
use crate::rules::sheet::{self, MAX_HP};
use crate::rules::{About, ManualSection, SystemId, Topic};
use crate::schema::listed;

pub(super) static ABOUT: LazyLock<Arc<About>> = LazyLock::new(|| {
    Arc::new(About {
        key: SystemId::Xibalba.key().into(),
        name: "Xibalba".into(),
        hue: 175,
        credit: "From “Xibalba Combat Roll Syntax”, a game's design note.".into(),
        lore: lore(),
        switches: listed(&[&LUCK_RULE, &READING]),
        presets: Vec::new(),
        sections: vec![
            ManualSection::new("Stats", listed(&[&MAX_HP, &FINESSE, &KINETIC, &LUCK])),
            ManualSection::new("Kit", listed(&[&SKILLS, &WEAPONS, &ARMOR])),
        ],
        stats: listed(&[&FINESSE, &KINETIC, &LUCK]),
        max_hp: MAX_HP.clone(),
        state: listed(&[&sheet::hp(&MAX_HP)]),
        once_per_campaign: None,
        attack: listed(&[&WEAPON]),
        defence: Vec::new(),
        usual: sheet::usual(listed(&[&WEAPON])),
        orders: None,
        specials: vec![(FULLY_RESISTED, "Hit fully resisted".into())],
        has_initiative: false,
        game: Default::default(),
        defence_uses_state: false,
        turn_uses_own_hp: false,
        hazard: None,
        item_refills: None,
        new_sheet: r#"{"max_hp": 20, "finesse": 3, "kinetic": 3, "luck": 2}"#.into(),
        history: Default::default(),
        sample: include_str!("sample.json").into(),
    })
});

fn lore() -> Vec<Topic> {
    vec![
    Topic {
        title: "To hit".into(),
        lore: vec![
            Rule("Each side adds luck to its Finesse. The attacker's total less the defender's is the margin, and a \
                 margin of 1 or more hits. Otherwise nothing happens.".into()),
            Step("Margin"),
            Step("Hit"),
            Switch(LUCK_RULE.clone()),
        ],
    },
    Topic {
        title: "Damage".into(),
        lore: vec![
            Rule("A hit deals physical damage, less the defender's physical resistance. The text gives that damage in \
                 two ways that disagree, so the table picks one.".into()),
            Switch(READING.clone()),
            Rule("Each other type that the weapon deals is added, less the resistance to it. The sum comes off HP.".into()),
            Step("Damage"),
            Ruling("Each type stops at 0 by itself, and armor pieces add up.".into()),
            Ruling("A negative resistance is a weakness. It always counts for physical damage, and for another type only \
                 where the weapon deals some.".into()),
            Ruling("With no weapon, or without the weapon's skill, those terms are 0. Every hit has physical damage, \
                 whatever the weapon.".into()),
        ],
    },
    Topic {
        title: "The text's example".into(),
        lore: vec![
            Rule("The Warrior (Finesse 3, Kinetic 4, Luck 2, Swords 1) swings a sword of fire (4 physical, 1 fire) at a \
                 Nupi (9 HP, Finesse 2, Kinetic 1, Luck 1, physical resistance 2). With 4 against 3 the margin is 1, so \
                 physical damage is 4 + 1 + 1 − 2, fire adds 1, and the Nupi loses 5 HP.".into()),
            Ruling("The text gives the Warrior no HP. The sample's 20 is ours.".into()),
        ],
    },
]
}
