//! Every blow from one opening, ready to be drawn with no dice.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::dice::{AliasTable, Distribution, Random};
use crate::rules::{Blow, Specials};

/// A table with more blows than this would cost more in memory than it saves in time.
const MOST_BLOWS: usize = 2_048;

pub(super) struct BlowTable<Carry> {
    blows: AliasTable<Packed>,
    carries: Vec<Carry>,
}

/// A carry's place in its table. Only a blow that fells needs the carry itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CarryPlace(u16);

/// A blow in a third of the room, because simulation spends much of its time waiting for these to load.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed {
    /// It stops at a figure far past any fighter's HP.
    damage: u32,
    carry: CarryPlace,
    hit: bool,
    specials: Specials,
}

impl<Carry: Copy + Eq + Hash> BlowTable<Carry> {
    pub(super) fn new(blows: &Distribution<Blow<Carry>>) -> Option<Self> {
        if blows.len() > MOST_BLOWS {
            return None;
        }
        let (mut packed, mut carries) = (Distribution::default(), IndexSet::<_, FxBuildHasher>::default());
        for (Blow { damage, hit, specials, carry }, chance) in blows.iter() {
            let carry = CarryPlace(carries.insert_full(carry).0 as u16);
            packed.add(Packed { damage: damage.clamp(0, u32::MAX.into()) as u32, carry, hit, specials }, chance);
        }
        Some(BlowTable { blows: AliasTable::new(&packed), carries: carries.into_iter().collect() })
    }

    #[inline(always)]
    pub(super) fn draw(&self, random: &mut Random) -> Blow<CarryPlace> {
        let Packed { damage, carry, hit, specials } = *self.blows.draw(random);
        Blow { damage: damage.into(), hit, specials, carry }
    }

    #[inline(always)]
    pub(super) fn unpacked(&self, blow: Blow<CarryPlace>) -> Blow<Carry> {
        let Blow { damage, hit, specials, carry: CarryPlace(place) } = blow;
        Blow { damage, hit, specials, carry: self.carries[usize::from(place)] }
    }
}
