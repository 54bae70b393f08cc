use std::sync::{Arc, LazyLock};

use super::attack::{HELPLESS, INSTINCTUAL_COUNTER, LAST_CHANCE, LAST_STAND, REFLEX_COUNTER, WINDED};
use super::declare::{APPROACH, ATTACK_SKILLS, DEFENCE_SKILLS, FORM, TRAP};
use super::fighter::{MAX_HP, ORDERS, RECOVERY};
use super::lore::lore;
use super::skill::SKILLS;
use super::stamina::{END_STAMINA, MAX_END_STAMINA, MAX_STAMINA, SAVING_THROW_USED, STAMINA};
use super::stats::{ATK, ATTRIBUTES, DEF, END, ING};
use super::switches::{DAMAGE_DICE, LAST_STAND_LEAD, LOST_ADVANTAGE, NEGATIVE_POWER};
use crate::rules::moves::{PLAIN_LIST, PLAIN_PICK};
use crate::rules::{About, Hazard, ManualSection, SystemId, sheet};
use crate::schema::listed;

pub(super) static ABOUT: LazyLock<Arc<About>> = LazyLock::new(|| {
    Arc::new(About {
        key: SystemId::D10.key().into(),
        name: "D10".into(),
        hue: 290,
        credit: "From chapter 3, “Combat Rules”, of the web novel “D&D Based Game Rule/Stats”. The pools are from its \
             chapter 2."
            .into(),
        lore: lore(),
        switches: listed(&[&LOST_ADVANTAGE, &LAST_STAND_LEAD, &NEGATIVE_POWER, &DAMAGE_DICE]),
        presets: Vec::new(),
        sections: vec![
            ManualSection { title: "Stats".into(), fields: ATTRIBUTES[..14].to_vec(), rolled_on: Some(20) },
            ManualSection::new("Combat", listed(&[ATK.field(), DEF.field(), &RECOVERY])),
            ManualSection::new("Pools", listed(&[&MAX_HP, &MAX_STAMINA, &MAX_END_STAMINA])),
            ManualSection::new("Training", listed(&[&SKILLS, &PLAIN_LIST])),
        ],
        stats: ATTRIBUTES.clone(),
        max_hp: MAX_HP.clone(),
        state: listed(&[&sheet::hp(&MAX_HP), &STAMINA, &END_STAMINA, &SAVING_THROW_USED]),
        once_per_campaign: Some(SAVING_THROW_USED.clone()),
        attack: listed(&[&PLAIN_PICK, &APPROACH, &FORM, &ATTACK_SKILLS, &TRAP]),
        defence: listed(&[&DEFENCE_SKILLS]),
        usual: sheet::usual(listed(&[&PLAIN_PICK, &APPROACH, &FORM, &ATTACK_SKILLS, &TRAP, &DEFENCE_SKILLS])),
        orders: Some(ORDERS.clone()),
        specials: vec![
            (REFLEX_COUNTER, "Reflex Counter".into()),
            (INSTINCTUAL_COUNTER, "Instinctual Counter".into()),
            (LAST_STAND, "Last Stand".into()),
            (LAST_CHANCE, "Last Chance".into()),
            (WINDED, "Winded attack".into()),
            (HELPLESS, "Exhausted defender".into()),
        ],
        has_initiative: false,
        game: Default::default(),
        defence_uses_state: true,
        turn_uses_own_hp: false,
        hazard: Some(Hazard { name: "Trap", maker: listed(&[ING.field(), END.field()]), action: TRAP.clone() }),
        item_refills: Some(STAMINA.clone()),
        new_sheet: "{}".into(),
        history: Default::default(),
        sample: include_str!("sample.json").into(),
    })
});
