use std::ops::Index;

use crate::schema::Field;

/// A value that skills can boost: the fourteen stats, then ATK and DEF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attribute(usize);

pub(super) const STR: Attribute = Attribute(0);
pub(super) const AGI: Attribute = Attribute(1);
pub(super) const DEX: Attribute = Attribute(2);
pub(super) const VIT: Attribute = Attribute(3);
pub(super) const END: Attribute = Attribute(4);
pub(super) const CON: Attribute = Attribute(5);
pub(super) const STA: Attribute = Attribute(6);
pub(super) const INT: Attribute = Attribute(7);
pub(super) const WIS: Attribute = Attribute(8);
pub(super) const ING: Attribute = Attribute(9);
pub(super) const PER: Attribute = Attribute(10);
pub(super) const INS: Attribute = Attribute(11);
pub(super) const CHA: Attribute = Attribute(12);
pub(super) const WIL: Attribute = Attribute(13);
pub(super) const ATK: Attribute = Attribute(14);
pub(super) const DEF: Attribute = Attribute(15);

pub(super) static ATTRIBUTES: [Field; 16] = [
    Field::stat("str", "Strength", 10),
    Field::stat("agi", "Agility", 10),
    Field::stat("dex", "Dexterity", 10),
    Field::stat("vit", "Vitality", 10),
    Field::stat("end", "Endurance", 10),
    Field::stat("con", "Constitution", 10),
    Field::stat("sta", "Stamina", 10).aliases(&["stamina stat"]),
    Field::stat("int", "Intelligence", 10),
    Field::stat("wis", "Wisdom", 10),
    Field::stat("ing", "Ingenuity", 10),
    Field::stat("per", "Perception", 10),
    Field::stat("ins", "Instincts", 10).aliases(&["instinct"]),
    Field::stat("cha", "Charisma", 10),
    Field::stat("wil", "Will", 10).aliases(&["willpower"]),
    Field::stat("atk", "ATK", 0).aliases(&["attack"]),
    Field::stat("def", "DEF", 0).aliases(&["defense", "defence"]),
];

impl Attribute {
    #[inline]
    pub(super) const fn field(self) -> &'static Field {
        &ATTRIBUTES[self.0]
    }
}

/// One `T` for each attribute.
#[derive(Clone, Copy, Default)]
pub(super) struct PerAttribute<T>([T; 16]);

impl<T> PerAttribute<T> {
    pub(super) fn from_fn(mut value: impl FnMut(Attribute) -> T) -> Self {
        PerAttribute(std::array::from_fn(|index| value(Attribute(index))))
    }
}

impl<T> Index<Attribute> for PerAttribute<T> {
    type Output = T;

    #[inline]
    fn index(&self, attribute: Attribute) -> &T {
        &self.0[attribute.0]
    }
}
