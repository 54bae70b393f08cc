//! The rounding of a fraction that is too fine to hold. It uses whole numbers alone, so every device agrees.

use super::limits::SIGNIFICANT_DIGITS;

/// The most for which the product of two still fits.
const DIGITS: u32 = 19;
/// No denominator is past 10¹⁸, so nothing finer than this power of ten can be held.
const FINEST: i64 = -18;

/// A number above 0, cut off after 19 digits: `digits` times ten to the `exponent`.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    digits: u128,
    exponent: i64,
}

impl Decimal {
    /// Both are above 0, and `below` is at most 10³⁶.
    pub(super) fn quotient(above: u128, below: u128) -> Decimal {
        let mut quotient = Decimal { digits: above / below, exponent: 0 };
        let mut rest = above % below;
        while quotient.digits < 10u128.pow(DIGITS - 1) {
            rest *= 10;
            quotient = Decimal { digits: quotient.digits * 10 + rest / below, exponent: quotient.exponent - 1 };
            rest %= below;
        }
        quotient.cut_off()
    }

    fn cut_off(self) -> Decimal {
        let spare = self.digits.ilog10() + 1 - DIGITS;
        Decimal { digits: self.digits / 10u128.pow(spare), exponent: self.exponent.saturating_add(spare.into()) }
    }

    fn times(self, other: Decimal) -> Decimal {
        Decimal { digits: self.digits * other.digits, exponent: self.exponent.saturating_add(other.exponent) }.cut_off()
    }

    /// `power` is above 0.
    pub(super) fn to_the(self, power: u64) -> Decimal {
        let mut product = self;
        for bit in (0..power.ilog2()).rev() {
            product = product.times(product);
            if power >> bit & 1 == 1 {
                product = product.times(self);
            }
        }
        product
    }

    pub(super) fn root(self) -> Decimal {
        let shift = DIGITS - 1 + u32::from(self.exponent % 2 != 0);
        Decimal { digits: (self.digits * 10u128.pow(shift)).isqrt(), exponent: (self.exponent - i64::from(shift)) / 2 }
    }

    /// Its numerator and denominator at twelve significant digits, with a half going up. `None` if it is vast.
    pub(super) fn rounded(self) -> Option<(i128, i128)> {
        let exponent = self.exponent.saturating_add((DIGITS - SIGNIFICANT_DIGITS).into()).max(FINEST);
        let unit = power_of_ten(exponent.saturating_sub(self.exponent));
        let digits = unit.map_or(0, |unit| (self.digits as i128 + unit / 2) / unit);
        let scale = power_of_ten(exponent.abs())?;
        if exponent < 0 { Some((digits, scale)) } else { Some((digits.checked_mul(scale)?, 1)) }
    }
}

fn power_of_ten(exponent: i64) -> Option<i128> {
    10i128.checked_pow(exponent.try_into().ok()?)
}
