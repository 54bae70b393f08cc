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
    /// Most tables have only a miss's and a hit's, and these are at hand.
    first_carries: [Carry; 2],
    carries: Vec<Carry>,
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
        let first_carries = [carries.first()?.clone(), carries[1 % carries.len()].clone()];
        Some(BlowTable { first_carries, blows: AliasTable::new(&packed), carries })
    }

    #[inline(always)]
    pub(super) fn draw(&self, random: &mut Random) -> Blow<&Carry> {
        let &Packed { damage, specials, carry_and_hit } = self.blows.draw(random);
        let place = usize::from(carry_and_hit / 2);
        // A look-up that cannot panic costs nothing where the carry is not read.
        let carry = if self.carries.len() <= 2 {
            &self.first_carries[place % 2]
        } else {
            self.carries.get(place).unwrap_or(&self.first_carries[0])
        };
        Blow { damage: damage.into(), hit: carry_and_hit % 2 == 1, specials, carry }
    }
}
