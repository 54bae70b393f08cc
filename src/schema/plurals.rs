//! An amount with the name of what it counts.

use std::fmt::Display;

/// How a plural may end, and how its singular then does. The first that fits holds.
const ENDINGS: [(&str, &str); 11] = [
    ("sses", "ss"),
    ("shes", "sh"),
    ("ches", "ch"),
    ("xes", "x"),
    ("ries", "ry"),
    ("ties", "ty"),
    ("Lives", "Life"),
    ("nives", "nife"),
    ("ss", "ss"),
    ("us", "us"),
    ("os", "os"),
];

/// "2 Slots", "1 Slot", "+1 Slot" or "1 Focus". It goes by the amount as shown, so 1.04 that is shown as 1 is one.
pub(crate) fn so_many(amount: &dyn Display, plural: &str) -> String {
    let amount = amount.to_string();
    if amount.trim_start_matches(['+', '−', '-']) != "1" {
        return format!("{amount} {plural}");
    }
    let ending = ENDINGS.iter().find(|(ending, _)| plural.ends_with(ending));
    let (many, one) = ending.copied().unwrap_or(("s", ""));
    match plural.strip_suffix(many) {
        Some(stem) => format!("{amount} {stem}{one}"),
        None => format!("{amount} {plural}"),
    }
}

#[cfg(test)]
mod tests {
    use super::so_many;

    #[test]
    fn one_of_anything_is_in_the_singular() {
        let one = ["Slots", "rounds", "Successes", "Parries", "Lives", "Explosives", "Focus", "Stress", "MP"]
            .map(|name| so_many(&1, name));
        assert_eq!(
            one,
            ["1 Slot", "1 round", "1 Success", "1 Parry", "1 Life", "1 Explosive", "1 Focus", "1 Stress", "1 MP"]
        );
        let others = ["+1", "−1", "1.5", "11", "0"].map(|amount| so_many(&amount, "Slots"));
        assert_eq!(others, ["+1 Slot", "−1 Slot", "1.5 Slots", "11 Slots", "0 Slots"]);
    }
}
