//! Random rulebooks with no fault, small enough to walk face by face, and random damage to a text.

mod games;

use self::games::Sight;
use super::with_fields;
use crate::dice::Random;

pub(crate) struct Writer {
    random: Random,
    /// What a formula can read so far.
    names: Vec<String>,
    dice_lines: Vec<String>,
    helpers: Vec<String>,
    /// The lines that give a condition's name.
    harms: Vec<String>,
    /// Whether the formula that is being written may have dice.
    rolls: bool,
    /// In a whole game, whom the section can read, and a number that a condition moves.
    sight: Option<Sight>,
    moved: &'static str,
}

const STATE: [&str; 6] =
    ["attacker's HP", "defender's HP", "attacker's Mana", "defender's Mana", "attacker's Poison", "defender's Poison"];

/// So many, times any `RULEBOOK_TRIALS`.
pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("RULEBOOK_TRIALS").map_or(1, |times| times.parse().unwrap())
}

pub(super) fn one_of<'a, T>(random: &mut Random, all: &'a [T]) -> &'a T {
    &all[random.below(all.len() as u32) as usize]
}

impl Writer {
    fn new(seed: u64) -> Self {
        let names = ["attacker's Might", "Gritty", "(Stance is Calm)", "First target"].map(String::from).to_vec();
        let (dice_lines, helpers, harms) = Default::default();
        Writer { random: Random::seeded(seed), names, dice_lines, helpers, harms, rolls: true, sight: None, moved: "" }
    }

    /// One that has only an attack.
    pub(crate) fn rulebook(seed: u64) -> String {
        let mut writer = Writer::new(seed);
        let mut text = writer.statements("A");
        if writer.random.below(3) > 0 {
            text += &format!("Hit = {}\n", writer.test(2));
        }
        text += &writer.statements("B");
        text += &format!("Damage = {}\nAfter:\n", writer.number(3));
        writer.names.extend(["Hit", "Damage"].map(String::from));
        with_fields(&(text + &writer.statements("C")))
    }

    fn pick(&mut self, all: &[&'static str]) -> &'static str {
        one_of::<&str>(&mut self.random, all)
    }

    /// One time in so many, if it is writing a whole game.
    fn in_a_game(&mut self, times: u32) -> bool {
        self.sight.is_some() && self.random.below(times) == 0
    }

    fn state(&mut self) -> String {
        if self.sight.is_some() { self.state_in_a_game() } else { self.pick(&STATE).to_owned() }
    }

    fn statements(&mut self, prefix: &str) -> String {
        (0..self.random.below(3)).map(|place| self.statement(format!("{prefix}{place}")) + "\n").collect()
    }

    fn statement(&mut self, name: String) -> String {
        if self.in_a_game(10) {
            let formula = self.harm();
            self.harms.push(name.clone());
            return format!("{name} = {formula}");
        }
        let formula = match self.random.below(8) {
            0 => return self.change(),
            1 => return format!("if {} then {}, {}", self.test(1), self.change(), self.change()),
            2 if self.random.below(2) == 0 => {
                let formula = self.number(2);
                self.names.push(format!("{name}()"));
                return format!("{name}() = {formula}");
            }
            2 => {
                self.names.push("N".to_owned());
                let formula = self.number(2);
                self.names.pop();
                self.helpers.push(name.clone());
                return format!("{name}(N) = {formula}");
            }
            3 | 4 => {
                let dice = self.dice();
                self.dice_lines.push(name.clone());
                dice
            }
            5 if matches!(self.sight, None | Some(Sight::Two)) && self.random.below(4) == 0 => {
                format!("({}) and defender's choice({} > 2)", self.test(1), self.state())
            }
            5 => self.test(2),
            _ => self.number(2),
        };
        self.names.push(name.clone());
        format!("{name} = {formula}")
    }

    fn change(&mut self) -> String {
        if self.in_a_game(2) {
            return self.change_in_a_game();
        }
        format!("{} {} {}", self.state(), self.pick(&["=", "+=", "-="]), self.number(1))
    }

    fn dice(&mut self) -> String {
        let kinds = [
            "d2",
            "d3",
            "d4",
            "2d3",
            "3d2",
            "2dF",
            "3d3kh2",
            "3d3kl2",
            "2d4kl",
            "3d3kh",
            "(d3 - 1)d2",
            "d(d3)",
            "roll(-1, 2)",
            "d2!",
            "dF!",
        ];
        self.pick(&kinds).to_owned()
    }

    fn test(&mut self, depth: u32) -> String {
        if self.in_a_game(3) {
            return self.test_in_a_game();
        }
        match self.random.below(if depth == 0 { 2 } else { 6 }) {
            0 => {
                format!("{} * 2 - 1 {} {}", self.state(), self.pick(&["<", "<=", "is", ">"]), self.random.below(9))
            }
            2 => format!("({}) {} ({})", self.test(depth - 1), self.pick(&["and", "or"]), self.test(depth - 1)),
            3 => format!("not ({})", self.test(depth - 1)),
            _ => {
                format!("{} {} {}", self.number(depth), self.pick(&["<", "<=", "is", "<>", ">", ">="]), self.number(0))
            }
        }
    }

    fn number(&mut self, depth: u32) -> String {
        if self.in_a_game(3) {
            return self.number_in_a_game(depth);
        }
        let inner = depth.saturating_sub(1);
        match self.random.below(if depth == 0 { 6 } else { 18 }) {
            0 => self.pick(&["0", "1", "2", "3", "1.5", "(1 * 50%)"]).to_owned(),
            1 | 2 if self.rolls => self.dice(),
            1..=4 => {
                let name = one_of(&mut self.random, &self.names[self.names.len() - 4..]).clone();
                if self.rolls || !name.ends_with("()") { name } else { self.state() }
            }
            5 => self.state(),
            6 | 7 => format!(
                "({} {} {})",
                self.number(inner),
                self.pick(&["+", "+", "-", "-", "*", "*", "/"]),
                self.number(inner)
            ),
            8 => format!("(if {} then {} else {})", self.test(inner), self.number(inner), self.number(inner)),
            9 => format!(
                "{}({}, {})",
                self.pick(&["min", "max", "min", "max", "mod"]),
                self.number(inner),
                self.number(inner)
            ),
            10 => format!("{}({} / 2)", self.pick(&["floor", "ceil", "round", "abs", "-"]), self.number(inner)),
            11 => format!("pick({}, {}, {}, 4)", self.number(0), self.number(inner), self.number(inner)),
            12 => format!("repeat({}, {})", self.pick(&["2", "d3 - 1"][..=self.rolls.into()]), self.number(inner)),
            13 => format!("({})", self.test(inner)),
            _ if !self.rolls => self.state(),
            14 if !self.helpers.is_empty() => {
                format!("{}({})", one_of(&mut self.random, &self.helpers).clone(), self.number(inner))
            }
            kind => {
                let dice = if self.dice_lines.is_empty() {
                    self.dice()
                } else {
                    one_of(&mut self.random, &self.dice_lines).clone()
                };
                let number = if self.random.below(2) == 0 { "2".to_owned() } else { self.number(0) };
                if kind % 2 == 0 { format!("highest({dice}, {number})") } else { format!("count({dice}, {number}, 3)") }
            }
        }
    }
}

/// `text` after a few slips of the kinds that typing, pasting and forums make.
pub(super) fn mutated(text: &str, random: &mut Random) -> String {
    const PIECES: [&str; 48] = [
        "(",
        ")",
        ",",
        "=",
        "+=",
        "-",
        "*",
        "/",
        "^",
        "%",
        "!",
        "|",
        ":",
        "#",
        "'s ",
        "’",
        "\n",
        "\r",
        " ",
        "\u{a0}",
        "d",
        "d6",
        "kh",
        "dF",
        "0",
        "1000",
        "999999999999999999",
        ".",
        " if ",
        " then ",
        "\nelse ",
        " and ",
        " not ",
        " is ",
        " no ",
        "book",
        "İ",
        "😀",
        "\u{301}",
        "attacker",
        "defender's ",
        "weapon ",
        "HP",
        "Hit",
        "count(",
        "choice(",
        "\nPools:\n",
        "Based on: Old Way\n",
    ];
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(4) {
        let start = random.below(letters.len() as u32 + 1) as usize;
        let end = letters.len().min(start + *one_of(random, &[0, 1, 1, 3, 8, 40]));
        let piece: Vec<char> = match random.below(4) {
            0 => Vec::new(),
            1 => letters
                .iter()
                .skip(random.below(letters.len() as u32 + 1) as usize)
                .take(random.below(30) as usize)
                .copied()
                .collect(),
            _ => one_of(random, &PIECES).chars().collect(),
        };
        letters.splice(start..end, piece);
    }
    letters.into_iter().collect()
}
