//! Numbers, which are exact until they are too fine to hold. Nearly all are whole, and those never meet the
//! fractions' arithmetic.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use num_rational::Ratio;

use super::decimal::Decimal;
use super::limits::NUMBER;
use super::stop::HaltCause;

/// A fraction in its lowest terms, with neither part past the limit. Yes is 1 and no is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    above: i64,
    below: i64,
}

pub(super) type Worked = Result<Number, HaltCause>;

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Down,
    Nearest,
    Up,
}

impl Number {
    pub(crate) const ZERO: Number = Number::whole(0);
    pub(crate) const ONE: Number = Number::whole(1);
    pub(super) const HALF: Number = Number::in_lowest_terms(1, 2);

    /// For what `parts` gave.
    #[inline]
    pub(super) const fn in_lowest_terms(above: i64, below: i64) -> Self {
        Number { above, below }
    }

    /// For a number that is known to be within the limit.
    #[inline]
    pub(super) const fn whole(number: i64) -> Self {
        Number { above: number, below: 1 }
    }

    #[inline]
    fn checked(number: Option<i64>) -> Worked {
        match number {
            Some(number) if (-NUMBER..=NUMBER).contains(&number) => Ok(Number::whole(number)),
            _ => Err(HaltCause::TooLarge),
        }
    }

    fn fraction(above: i128, below: i128) -> Worked {
        if below == 0 {
            return Err(HaltCause::DividesByZero);
        }
        let (above, below) = Ratio::new(above, below).into_raw();
        if above.abs().max(below) <= NUMBER.into() {
            return Ok(Number { above: above as i64, below: below as i64 });
        }
        if (above.abs() - 1) / below >= NUMBER.into() {
            return Err(HaltCause::TooLarge);
        }
        Number::rounded(above < 0, Decimal::quotient(above.unsigned_abs(), below.unsigned_abs()))
    }

    #[cold]
    fn rounded(is_negative: bool, size: Decimal) -> Worked {
        let (above, below) = size.rounded().ok_or(HaltCause::TooLarge)?;
        Number::fraction(if is_negative { -above } else { above }, below)
    }

    /// Without its sign. It must not be 0.
    fn size(self) -> Decimal {
        Decimal::quotient(self.above.unsigned_abs().into(), self.below.unsigned_abs().into())
    }

    /// Reads `12` or `1.5`.
    pub(super) fn from_digits(digits: &str) -> Worked {
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let decimals = decimals.trim_end_matches('0');
        if decimals.is_empty() {
            return Number::checked(whole.parse().ok());
        }
        // Digits this far down cannot change what it is rounded to.
        let decimals = &decimals[..decimals.len().min(36usize.saturating_sub(whole.len()))];
        let push = |so_far: i128, digit: u8| so_far.checked_mul(10)?.checked_add((digit - b'0').into());
        match (whole.bytes().chain(decimals.bytes()).try_fold(0, push), 10i128.checked_pow(decimals.len() as u32)) {
            (Some(above), Some(below)) => Number::fraction(above, below),
            _ => Err(HaltCause::TooLarge),
        }
    }

    /// Its numerator and its denominator, which is above 0.
    pub(crate) fn parts(self) -> (i64, i64) {
        (self.above, self.below)
    }

    /// The two numerators over a common denominator, and that denominator.
    fn in_common(self, other: Number) -> (i128, i128, i128) {
        let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
        (times(self.above, other.below), times(other.above, self.below), times(self.below, other.below))
    }

    #[inline]
    pub(super) fn is_whole(self) -> bool {
        self.below == 1
    }

    #[inline]
    pub(crate) fn is_yes(self) -> bool {
        self.above != 0
    }

    /// Whether both of its parts are so far from the limit that no pool or counter can take it there.
    pub(super) fn is_modest(self) -> bool {
        self.above.abs().max(self.below) <= 100_000
    }

    #[inline]
    pub(super) fn plus(self, other: Number) -> Worked {
        if self.is_whole() && other.is_whole() {
            return Number::checked(Some(self.above + other.above));
        }
        let (left, right, below) = self.in_common(other);
        Number::fraction(left + right, below)
    }

    #[inline]
    pub(super) fn negated(self) -> Number {
        Number { above: -self.above, ..self }
    }

    #[inline]
    pub(super) fn times(self, other: Number) -> Worked {
        if self.is_whole() && other.is_whole() {
            return Number::checked(self.above.checked_mul(other.above));
        }
        Number::fraction(i128::from(self.above) * i128::from(other.above), self.in_common(other).2)
    }

    pub(super) fn over(self, other: Number) -> Worked {
        if self.is_whole() && other.is_whole() && other.is_yes() {
            let (above, below) = Ratio::new(self.above, other.above).into_raw();
            return Ok(Number { above, below });
        }
        let (left, right, _) = self.in_common(other);
        Number::fraction(left, right)
    }

    /// The remainder, with the sign of `other`.
    pub(super) fn modulo(self, other: Number) -> Worked {
        if self.is_whole() && other.is_whole() && other.above > 0 {
            return Ok(Number::whole(self.above.rem_euclid(other.above)));
        }
        let (left, right, below) = self.in_common(other);
        let rest = left.checked_rem_euclid(right).ok_or(HaltCause::DividesByZero)?;
        Number::fraction(if right < 0 && rest != 0 { rest + right } else { rest }, below)
    }

    pub(super) fn to_the(self, power: Number) -> Worked {
        if !power.is_whole() || power.above < 0 {
            return Err(HaltCause::Power);
        }
        // Only 0, 1 and −1 survive a power past 64, and for them only its being odd or even matters.
        let held = power.above.min(64 + power.above % 2) as u32;
        match [self.above, self.below].map(|part| Number::checked(part.checked_pow(held))) {
            [Ok(above), Ok(below)] => Ok(Number { above: above.above, below: below.above }),
            _ if self.is_whole() => Err(HaltCause::TooLarge),
            _ => Number::rounded(self.above < 0 && held % 2 == 1, self.size().to_the(power.above as u64)),
        }
    }

    pub(super) fn root(self) -> Worked {
        if self.above < 0 {
            return Err(HaltCause::Root);
        }
        let root = Number { above: self.above.isqrt(), below: self.below.isqrt() };
        if root.above.pow(2) == self.above && root.below.pow(2) == self.below {
            return Ok(root);
        }
        Number::rounded(false, self.size().root())
    }

    /// Rounds its size to so many decimal places, and keeps its sign, as a spreadsheet does. −1 place is tens.
    pub(super) fn to_places(self, places: Number, rounding: Rounding) -> Worked {
        let places = (places.above / places.below).clamp(-19, 18);
        let scale = 10i128.pow(places.unsigned_abs() as u32);
        let (unit_above, unit_below) = if places < 0 { (scale, 1) } else { (1, scale) };
        let above = i128::from(self.above.abs()) * unit_below;
        let below = i128::from(self.below) * unit_above;
        let units = match rounding {
            Rounding::Down => above / below,
            Rounding::Nearest => (above + below / 2) / below,
            Rounding::Up => (above + below - 1) / below,
        };
        Number::fraction(i128::from(self.above.signum()) * units * unit_above, unit_below)
    }

    #[inline]
    pub(crate) fn floor(self) -> i64 {
        if self.is_whole() { self.above } else { self.above.div_euclid(self.below) }
    }

    pub(super) fn ceil(self) -> i64 {
        -self.negated().floor()
    }

    /// Halves go up.
    pub(super) fn round(self) -> i64 {
        (2 * self.above + self.below).div_euclid(2 * self.below)
    }
}

impl From<i32> for Number {
    #[inline]
    fn from(number: i32) -> Self {
        Number::whole(number.into())
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(yes: bool) -> Self {
        Number::whole(yes.into())
    }
}

/// Exact odds hash every line of every path, so it goes in as one small word.
impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32((self.above ^ self.above >> 32 ^ self.below << 16) as u32);
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.below == other.below {
            return self.above.cmp(&other.above);
        }
        let (left, right, _) = self.in_common(*other);
        left.cmp(&right)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// "12", "−1.25", "10/3" where four decimals would not be exact, and "1.47745544379…" where a fraction would be long.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.above < 0 { "−" } else { "" };
        let above = self.above.abs();
        let below = self.below;
        if self.is_whole() {
            return write!(out, "{sign}{above}");
        }
        if below < 10_000 && 10_000 % below != 0 {
            return write!(out, "{sign}{above}/{below}");
        }
        let shown = match below {
            ..=10_000 => *self,
            _ => Number::rounded(false, self.size()).map_err(|_| fmt::Error)?,
        };
        let decimals = format!("{:018}", shown.above.abs() % shown.below * (NUMBER / shown.below));
        let point = if shown.is_whole() { "" } else { "." };
        let more = if (shown.above.abs(), shown.below) == (above, below) { "" } else { "…" };
        write!(out, "{sign}{}{point}{}{more}", shown.above.abs() / shown.below, decimals.trim_end_matches('0'))
    }
}
