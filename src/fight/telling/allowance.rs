//! What the GM lets the players see of the foes, short of their numbers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Allowance {
    /// A rough word for each foe's health.
    pub health: bool,
    /// The foes' dice, whose names and ranges hint at their stats.
    pub dice: bool,
}

impl Allowance {
    pub(crate) fn is_nothing(&self) -> bool {
        *self == Allowance::default()
    }
}

/// How someone who is still standing looks.
pub(super) fn health_word(left: i32, max: i32) -> &'static str {
    let left = i64::from(left);
    let max = i64::from(max);
    match left {
        _ if left >= max => "unhurt",
        _ if left * 4 > max * 3 => "scratched",
        _ if left * 2 > max => "hurt",
        _ if left * 4 > max => "badly hurt",
        _ => "nearly down",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_quarter_of_health_has_its_word() {
        let words = [100, 99, 76, 75, 51, 50, 26, 25, 1].map(|left| health_word(left, 100)).join(", ");
        assert_eq!(words, "unhurt, scratched, scratched, hurt, hurt, badly hurt, badly hurt, nearly down, nearly down");
    }
}
