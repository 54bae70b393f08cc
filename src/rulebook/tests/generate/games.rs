//! Random whole games, which have every section, and whose formulas have every operator.

use super::{Writer, one_of};

const TABLES: &str = "\
Table Chart, blank 1:
      | Fire | Ice | Stone
Fire  | 0.5  | 2
Ice   | 3    |     | -1
Stone | 0    | 50%

Table Gear:
Name  | Edge | Spark | Heavy
Sword | 2    | d2    | yes
Mail  | -1   |       | yes
Ring  | 1    | 1

Table Ladder:
Score  | Bonus | Harm  | Luck
1-2    | -1    | Dazed
3 to 4 | 1.5   |       | d2
5+     | 3     | Weak  | 1
";

const FIELDS: &str = "\
Might = 2
Kin = Elf | Orc
Element = one of Chart
Worn = some of Gear
Sway = Might * 2 + Gear(Worn, Edge)
Attacks per turn = 1 + Might / 3
Move:
Blade = d2 + Might
Price = 1
Element = one of Chart
Inflicts = one of Conditions
Action:
Stance = Calm | Wild
Switches:
Gritty = no
Pools:
Mana = 6
Counters:
Poison
Stage = -2 to 2
Kept:
XP = 0
Move list:
Name | Rule | Targets | Uses | Blade          | Inflicts | Element | Everyone
Jab  |      |         |      |                |          |         | yes
Hew  |      | Enemies | 2    | d2 + Stage     | Weak     | Ice     | yes
Hex  | Hex  |         | 3    | Ladder(Mana)   | Dazed    | Stone   | yes
Mend | Mend | Ally    |      | Sway + Strong  | Strong   |         | yes
";

/// Whom the formulas of a section can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sight {
    Two,
    User,
    /// One fighter, or each of a crowd, by bare names.
    One,
    Each,
}

impl Writer {
    /// `base` is a house rule's system, with one of the numbers on its sheets.
    pub(crate) fn game(seed: u64, base: Option<(&'static str, &'static str)>) -> String {
        let mut writer = Writer::new(seed);
        writer.moved = base.map_or("Might", |(_, number)| number);
        let head = base.map_or(format!("{TABLES}Sheet:\nMax HP = 20\n"), |(base, _)| {
            format!("Based on: {base}\n{TABLES}Sheet:\n")
        });
        let mut text = head + FIELDS;
        let moved = writer.moved;
        for (heading, result) in [
            ("Condition Dazed:\nLasts = 2 turns".to_owned(), "Acts"),
            ("Condition Strong:\nLasts = 1 round\nMight += Might / 2 + 1\nAttacks per turn += 1".to_owned(), ""),
            (format!("Condition Weak:\n{moved} -= 2\nSway -= Gear(Worn, Edge) + 1"), ""),
            ("Round:".to_owned(), "Initiative"),
            ("Turn:".to_owned(), "Acts"),
            ("Turn end:".to_owned(), ""),
        ] {
            text += &writer.section(&heading, result);
        }
        writer.begin(Sight::One);
        text += &format!("Order:\nInitiative = {}\n", writer.number(2));
        if base.is_none() {
            text += &writer.section("Dying:", "");
            text += &writer.defeat();
        }
        text + &writer.moves(base.is_some())
    }

    fn begin(&mut self, sight: Sight) {
        self.sight = Some(sight);
        self.names = ["Gritty", "Round", "2", "1"].map(String::from).to_vec();
        self.dice_lines.clear();
        self.helpers.clear();
        self.harms.clear();
    }

    fn section(&mut self, heading: &str, result: &str) -> String {
        self.begin(Sight::One);
        let statements = self.statements("A");
        let result = match result {
            "Acts" => format!("Acts = {}\n", self.test(1)),
            "Initiative" => format!("Initiative = {}\n", self.number(1)),
            _ => self.change() + "\n",
        };
        format!("{heading}\n{statements}{result}")
    }

    fn defeat(&mut self) -> String {
        self.begin(Sight::Each);
        let takes = self.pick(&["HP", "HP", "Poison, HP", "HP, Mana", "Stage, Mana, HP", "HP, Stage"]);
        let [down, dead] = [(); 2].map(|()| self.without_dice(|writer| writer.test(0)));
        format!("Defeat:\nDamage takes = {takes}\nDown = HP is 0 or ({down}) and Poison > 1\nDead = {dead}\n")
    }

    fn moves(&mut self, has_a_base: bool) -> String {
        self.begin(Sight::User);
        let mut text = format!("Use:\n{}{}", self.allowed(), self.statements("U"));
        let of_use = (self.names.clone(), self.dice_lines.clone(), self.helpers.clone(), self.harms.clone());
        for (heading, after) in [("Attack:", "After:"), ("Rule Hex:", "After Hex:"), ("Rule Mend:", "After Mend:")] {
            self.begin(Sight::Two);
            text += &format!("{heading}\n{}", self.allowed());
            (self.names, self.dice_lines, self.helpers, self.harms) = of_use.clone();
            self.names.splice(..0, ["First target", "(Stance is Calm)", "Reply"].map(String::from));
            let turn = self.random.below(7) as usize;
            self.names[..7].rotate_left(turn);
            let book = if has_a_base && heading == "Attack:" { "book + " } else { "" };
            // Two rules that ask one question would share its standing order.
            let prefix = &heading[heading.len() - 3..heading.len() - 1];
            text += &self.statements(&format!("A{prefix}"));
            if self.random.below(3) > 0 {
                text += &format!("Hit = {}\n", self.test(2));
            }
            text += &self.statements(&format!("B{prefix}"));
            text += &if heading == "Rule Mend:" { self.change() } else { format!("Damage = {book}{}", self.number(2)) };
            self.names.extend(["Hit", "Damage"].map(String::from));
            text += &format!("\n{after}\n{}{}\n", self.statements(&format!("C{prefix}")), self.change());
        }
        text
    }

    fn allowed(&mut self) -> String {
        if self.random.below(2) == 0 {
            String::new()
        } else {
            format!("Allowed = {}\n", self.without_dice(|writer| writer.test(1)))
        }
    }

    fn without_dice(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let rolls = std::mem::replace(&mut self.rolls, false);
        let written = write(self);
        self.rolls = rolls;
        written
    }

    fn owner(&mut self) -> &'static str {
        match self.sight {
            Some(Sight::Two) => self.pick(&["user's ", "target's "]),
            Some(Sight::User) => "user's ",
            _ => "",
        }
    }

    /// Whether `move's` can be read.
    fn has_a_move(&self) -> bool {
        self.sight != Some(Sight::Each)
    }

    pub(super) fn state_in_a_game(&mut self) -> String {
        format!("{}{}", self.owner(), self.pick(&["HP", "Mana", "Poison", "Stage", "Stage", "XP"]))
    }

    pub(super) fn change_in_a_game(&mut self) -> String {
        let who = self.owner().replace("'s", "");
        match self.random.below(7) {
            0 | 1 => format!("{who}gets {}", self.condition()),
            2 => format!("{who}gets {} for {} {}", self.condition(), self.number(1), self.pick(&["turns", "rounds"])),
            3 | 4 => format!("{who}loses {}", self.condition()),
            5 if self.sight == Some(Sight::Two) => self.pick(&["target strikes back", "user strikes again"]).to_owned(),
            _ => format!("move's Uses left {} {}", self.pick(&["+=", "-="]), self.number(0)),
        }
    }

    pub(super) fn condition(&mut self) -> String {
        match self.random.below(7) {
            0 => "move's Inflicts".to_owned(),
            1 => format!("Ladder({}, Harm)", self.number(0)),
            2 => format!("(if {} then Strong else None)", self.test(0)),
            3 if !self.harms.is_empty() => one_of(&mut self.random, &self.harms).clone(),
            _ => self.pick(&["Dazed", "Strong", "Weak"]).to_owned(),
        }
    }

    /// A formula that gives a condition's name, and is not only that name.
    pub(super) fn harm(&mut self) -> String {
        format!("if {} then Ladder({}, Harm) else move's Inflicts", self.test(0), self.number(0))
    }

    fn element(&mut self) -> String {
        match self.random.below(6) {
            0 if self.has_a_move() => "move's Element".to_owned(),
            1 => self.pick(&["Fire", "Ice", "Stone"]).to_owned(),
            2 => format!("(if {} then Ice else {})", self.test(0), self.pick(&["Fire", "None"])),
            3 => format!("pick({}, Fire, Ice, Stone)", self.number(0)),
            _ => format!("{}Element", self.owner()),
        }
    }

    pub(super) fn test_in_a_game(&mut self) -> String {
        let owner = self.owner();
        match self.random.below(8) {
            0 => format!("{} is {}in {owner}Worn", self.pick(&["Sword", "Mail", "Ring"]), self.pick(&["", "not "])),
            1 => format!("pick({}, Sword, Ring) is in {owner}Worn", self.number(0)),
            2 => format!("{owner}Element is {}", self.element()),
            3 => format!("{owner}Hero"),
            4 if self.has_a_move() => {
                self.pick(&["move's Name is Hew", "move's Rule is not Hex", "move's Targets is Enemy"]).to_owned()
            }
            5 => format!("Gear(pick({}, Mail, Ring), Heavy)", self.number(0)),
            _ => format!("{owner}{}", self.pick(&["Dazed", "Strong", "Weak"])),
        }
    }

    pub(super) fn number_in_a_game(&mut self, depth: u32) -> String {
        let owner = self.owner();
        let inner = depth.saturating_sub(1);
        match self.random.below(if depth == 0 { 4 } else { 11 }) {
            0 if self.has_a_move() && self.rolls => "move's Blade".to_owned(),
            1 if self.has_a_move() => self.pick(&["move's Price", "move's Uses left"]).to_owned(),
            0..=3 => format!("{owner}{}", self.pick(&["Might", "Sway", "Attacks per turn", self.moved])),
            4 => format!("Chart({}, {})", self.element(), self.element()),
            5 if self.rolls => {
                format!("Ladder({}, {})", self.number(inner), self.pick(&["Luck", "pick(d2, Bonus, Luck)"]))
            }
            5 => format!("Ladder({})", self.number(inner)),
            6 => format!("Gear({owner}Worn, {})", if self.rolls { self.pick(&["Spark", "Edge"]) } else { "Edge" }),
            7 | 8 if self.sight != Some(Sight::Each) => {
                let sight = self.sight.replace(Sight::Each);
                let each = self.without_dice(|writer| writer.number(inner));
                self.sight = sight;
                format!("{}({each})", self.pick(&["allies", "enemies"]))
            }
            _ => format!("({} / {owner}{})", self.number(inner), self.pick(&["Might", "Sway"])),
        }
    }
}
