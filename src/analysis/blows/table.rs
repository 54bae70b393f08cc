//! Every blow from one opening, ready to be drawn with no dice.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::dice::{AliasTable, Distribution, Random};
use crate::rules::{Blow, Specials};

/// A table with more blows than this would cost more in memory than it saves in time.
const MOST_BLOWS: usize = 2_048;

pub(crate) struct BlowTable<Carry> {
    blows: AliasTable<Packed>,
    carries: Vec<Carry>,
    /// Never used, but with it a look-up cannot panic, and so costs nothing where the carry is not read.
    spare_carry: Carry,
}

/// A blow in eight bytes, because simulation spends much of its time waiting for these to load.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed {
    /// It stops at a figure far past any fighter's HP.
    damage: u32,
    specials: Specials,
    /// Twice the carry's place in `carries`, and one more for a hit.
    carry_and_hit: u16,
}

impl<Carry: Clone + Eq + Hash> BlowTable<Carry> {
    pub(super) fn new(blows: &Distribution<Blow<Carry>>) -> Option<Self> {
        if blows.len() > MOST_BLOWS {
            return None;
        }
        let mut packed = Distribution::default();
        let mut carries = IndexSet::<_, FxBuildHasher>::default();
        for (blow, chance) in blows.outcomes() {
            let carry_and_hit = 2 * carries.insert_full(&blow.carry).0 as u16 + u16::from(blow.hit);
            let damage = blow.damage.clamp(0, u32::MAX.into()) as u32;
            packed.add(Packed { damage, specials: blow.specials, carry_and_hit }, chance);
        }
        let carries: Vec<Carry> = carries.into_iter().cloned().collect();
        Some(BlowTable { spare_carry: carries.first()?.clone(), blows: AliasTable::new(&packed), carries })
    }

    #[inline(always)]
    pub(super) fn draw(&self, random: &mut Random) -> Blow<&Carry> {
        let &Packed { damage, specials, carry_and_hit } = self.blows.draw(random);
        let carry = self.carries.get(usize::from(carry_and_hit / 2)).unwrap_or(&self.spare_carry);
        Blow { damage: damage.into(), hit: carry_and_hit % 2 == 1, specials, carry }
    }
}
