use std::sync::{Arc, LazyLock};

use super::attack::{CRITICAL, DEFENDED, DODGED, DOUBLED};
use super::fighter::{ACCURACY, ATTACK, DEFENSE, REACTION, SPEED, STREAK, WEAPON, WEAPONS};
use super::switches::{ACCURATE_DEFEND, ACCURATE_DODGE, BERSERKER, BERSERKER_CAP, CRITS, FIRST_STRIKE, ROUNDING};
use crate::rules::Lore::{Rule, Ruling, Step, Switch};
use crate::rules::sheet::{self, MAX_HP};
use crate::rules::{About, ManualSection, SystemId, Topic};
use crate::schema::listed;

pub(super) static ABOUT: LazyLock<Arc<About>> = LazyLock::new(|| {
    Arc::new(About {
    key: SystemId::GoldenRule.key().into(),
    name: "Golden Rule".into(),
    hue: 72,
    credit: "From a play-by-post forum post whose author promised a spreadsheet battle calculator. Its golden rule: \
             when unsure, follow the story.".into(),
    lore: lore(),
    switches: listed(&[&CRITS, &ACCURATE_DEFEND, &ACCURATE_DODGE, &FIRST_STRIKE, &BERSERKER, &BERSERKER_CAP, &ROUNDING]),
    presets: vec![
        (
            "Base rules".into(),
            r#"{"crits":false,"accurate_defend":false,"accurate_dodge":false,"first_strike":false,"berserker":false}"#.into(),
        ),
        (
            "With all suggestions".into(),
            r#"{"crits":true,"accurate_defend":true,"accurate_dodge":true,"first_strike":true,"berserker":true}"#.into(),
        ),
    ],
    sections: vec![ManualSection::new("Stats", listed(&[&MAX_HP, &ATTACK, &DEFENSE, &SPEED, &ACCURACY])), ManualSection::new("Kit", listed(&[&WEAPONS]))],
    stats: listed(&[&ATTACK, &DEFENSE, &SPEED, &ACCURACY]),
    max_hp: MAX_HP.clone(),
    state: listed(&[&sheet::hp(&MAX_HP), &STREAK]),
    once_per_campaign: None,
    attack: listed(&[&WEAPON]),
    defence: listed(&[&REACTION]),
    usual: sheet::usual(listed(&[&WEAPON, &REACTION])),
    orders: None,
    specials: vec![
        (DODGED, "Dodged".into()),
        (DEFENDED, "Defended".into()),
        (CRITICAL, "Critical hit".into()),
        (DOUBLED, "Berserker doubling".into()),
    ],
    has_initiative: false,
    game: Default::default(),
    defence_uses_state: false,
        turn_uses_own_hp: false,
    hazard: None,
    item_refills: None,
    new_sheet: r#"{"max_hp": 100, "attack": 20, "defense": 10, "speed": 10, "accuracy": 10}"#.into(),
    history: Default::default(),
    sample: include_str!("sample.json").into(),
})
});

fn lore() -> Vec<Topic> {
    vec![
    Topic {
        title: "Who starts".into(),
        lore: vec![
            Rule("Follow the story. If the heroes are ambushed, the enemy starts. If they spot the enemy at a distance, \
                 they start.".into()),
            Ruling("Otherwise the GM picks, or rolls a d2, on which 1 is the heroes.".into()),
        ],
    },
    Topic {
        title: "Dodge or defend".into(),
        lore: vec![
            Rule("The defender chooses. A dodge works half the time with more Speed than the attacker. Defending works \
                 half the time with more Defense than the attacker's Attack, and otherwise one time in ten.".into()),
            Step("Hit"),
            Rule("The author advises the reaction with the edge, and a d2 against someone both faster and stronger.".into()),
            Ruling("A dodge without its edge is also one in ten, and a tie is no edge. Half is a 1 on a d2, and one in ten \
                 a 1 on a d10. Either success avoids all damage.".into()),
            Ruling("The order “Best” takes the better chance. Where both are the base rules' one in ten, a d2 picks: 1 \
                 dodges and 2 defends. On any other tie it defends.".into()),
            Step("Dodges"),
        ],
    },
    Topic {
        title: "Damage".into(),
        lore: vec![
            Rule("Whichever reaction failed, the damage is Attack × (100 − Defense)%, at least 0. Attacks go on until \
                 one side is finished.".into()),
            Step("Damage"),
            Switch(ROUNDING.clone()),
        ],
    },
    Topic {
        title: "The author's five suggestions".into(),
        lore: vec![
            Switch(CRITS.clone()),
            Step("Critical"),
            Switch(ACCURATE_DEFEND.clone()),
            Switch(ACCURATE_DODGE.clone()),
            Ruling("A d100 runs from 1 to 100 and “below” is strict, so even stats avoid 49% of attacks. The die is rolled \
                 even where the outcome is certain.".into()),
            Switch(FIRST_STRIKE.clone()),
            Ruling("First strike moves the ranged fighters of a side that is not surprised to the top of the order for \
                 the whole fight. It gives no extra attack. Only an ambush surprises.".into()),
            Switch(BERSERKER.clone()),
            Ruling("The streak counts consecutive berserker hits, those for 0 damage included, and a hit doubles once for \
                 each before it. An avoided attack, another weapon, a turn without an attack or the fight's end sets \
                 it to 0; a change of target does not. Crit and streak multiply, and damage stops at 1,000,000,000.".into()),
            Switch(BERSERKER_CAP.clone()),
        ],
    },
]
}
