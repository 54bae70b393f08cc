use super::attack::{HELPLESS, INSTINCTUAL_COUNTER, LAST_CHANCE, LAST_STAND, REFLEX_COUNTER, WINDED};
use super::declare::{APPROACH, ATTACK_SKILLS, DEFENCE_SKILLS, FORM, TRAP};
use super::fighter::{MAX_HP, ORDERS, RECOVERY};
use super::lore::LORE;
use super::skill::SKILLS;
use super::stamina::{END_STAMINA, MAX_END_STAMINA, MAX_STAMINA, SAVING_THROW_USED, STAMINA};
use super::stats::{ATK, ATTRIBUTES, DEF, END, ING};
use super::switches::{DAMAGE_DICE, LAST_STAND_LEAD, LOST_ADVANTAGE, NEGATIVE_POWER};
use crate::rules::{About, Hazard, Section, sheet};
use crate::schema::Field;

static COMBAT: [Field; 3] = [*ATK.field(), *DEF.field(), RECOVERY];
static TRAP_MAKER: [Field; 2] = [*ING.field(), *END.field()];

pub(super) static ABOUT: About = About {
    key: "d10",
    name: "D10",
    hue: 290,
    credit: "From chapter 3, “Combat Rules”, of the web novel “D&D Based Game Rule/Stats”. The pools are from its \
             chapter 2.",
    lore: LORE,
    switches: &[LOST_ADVANTAGE, LAST_STAND_LEAD, NEGATIVE_POWER, DAMAGE_DICE],
    presets: &[],
    sections: &[
        Section { title: "Stats", fields: ATTRIBUTES.split_at(14).0, rolled_on: Some(20) },
        Section::new("Combat", &COMBAT),
        Section::new("Pools", &[MAX_HP, MAX_STAMINA, MAX_END_STAMINA]),
        Section::new("Training", &[SKILLS]),
    ],
    stats: &ATTRIBUTES,
    max_hp: &MAX_HP,
    state: &[sheet::hp(&MAX_HP), STAMINA, END_STAMINA, SAVING_THROW_USED],
    once_per_campaign: Some(&SAVING_THROW_USED),
    attack: &[APPROACH, FORM, ATTACK_SKILLS, TRAP],
    defence: &[DEFENCE_SKILLS],
    usual: &sheet::usual(&[APPROACH, FORM, ATTACK_SKILLS, TRAP, DEFENCE_SKILLS]),
    orders: Some(&ORDERS),
    specials: &[
        (REFLEX_COUNTER, "Reflex Counter"),
        (INSTINCTUAL_COUNTER, "Instinctual Counter"),
        (LAST_STAND, "Last Stand"),
        (LAST_CHANCE, "Last Chance"),
        (WINDED, "Winded attack"),
        (HELPLESS, "Exhausted defender"),
    ],
    hazard: Some(Hazard { name: "Trap", maker: &TRAP_MAKER, action: &TRAP }),
    item_refills: Some(&STAMINA),
    new_sheet: "{}",
    sample: include_str!("sample.json"),
};
