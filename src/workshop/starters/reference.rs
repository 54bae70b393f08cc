//! The language in brief. docs/rulebooks.md and docs/games.md have all of it.

use super::Example;

pub(crate) struct ReferenceTopic {
    pub title: &'static str,
    pub introduction: &'static str,
    /// Some sections to read, where an example could not simply be added to any draft.
    pub sample: &'static str,
    /// What can be written, and what that means.
    pub terms: &'static [(&'static str, &'static str)],
    pub examples: &'static [Example],
    /// Examples that start a section which a small rulebook lacks. The workshop also offers these together.
    pub sections: &'static [Example],
}

const fn example(purpose: &'static str, text: &'static str) -> Example {
    Example { purpose, text }
}

pub(crate) static TOPICS: [ReferenceTopic; 13] =
    [LINES, FIELDS, DICE, ARITHMETIC, TESTS, STATE, TURNS, TABLES, MOVES, CONDITIONS, ROUNDS, DEFEAT, HOUSE_RULES];

const LINES: ReferenceTopic = ReferenceTopic {
    title: "An attack, line by line",
    introduction: "Under “Attack:”, each line gives a name to a result, as a spreadsheet's cell does. Lines run once \
                   each, from the top, and can use the names above them. A line of your own changes nothing until \
                   Hit, Damage or a change uses its name.",
    sample: "",
    terms: &[
        ("Hit = Roll >= 4", "If it comes to no, the rest of “Attack:” is skipped. With no Hit, every attack hits."),
        ("Damage = d6 + 1", "What comes off the defender's HP. It rounds down, and is never below 0."),
        ("Allowed = attacker's HP > 1", "If it comes to no, the attack is refused. It comes before any dice."),
        ("# A note", "Words for people. The Rules page shows them."),
    ],
    examples: &[
        example("Name a roll, to read it twice", "Attack:\nThrow = d20\nFumble = Throw is 1"),
        example(
            "A helper, worked out afresh at each use",
            "Attack:\nVolley(N) = repeat(N, d6 >= 4)\nLanded = Volley(3)",
        ),
    ],
    sections: &[],
};

const FIELDS: ReferenceTopic = ReferenceTopic {
    title: "Sheets, weapons and options",
    introduction: "Each line under “Sheet:”, “Weapon:”, “Action:” or “Switches:” makes a box to fill in. What follows \
                   the = is its starting value, and decides what kind of box it is. Every sheet needs Max HP.",
    sample: "",
    terms: &[
        ("attacker's Might", "A box on the attacker's sheet."),
        ("defender's Might", "A box on the defender's."),
        ("weapon's Dice", "A box on the weapon that is attacking."),
        ("defender's weapon's Dice", "A box on the defender's usual weapon."),
    ],
    examples: &[
        example("A number on each sheet", "Sheet:\nCunning = 2\nAttack:\nFeint = d6 + attacker's Cunning"),
        example("A number that follows from another", "Sheet:\nVigor = 3\nResolve = 10 + Vigor * 2"),
        example("Dice on each weapon", "Weapon:\nFlame = d4\nAttack:\nBurn = weapon's Flame"),
        example("A tick on each weapon", "Weapon:\nSilver = no\nAttack:\nBane = if weapon's Silver then 3 else 0"),
        example(
            "Options for the attacker to pick from",
            "Action:\nSwing = Steady | Wild\nAttack:\nForce = if Swing is Wild then 2 else 0",
        ),
        example(
            "An option that is the GM's to grant, which advice leaves as set",
            "Action:\nAmbush = no, granted\nAttack:\nSurprise = if Ambush then d6 else 0",
        ),
        example("A rule option", "Switches:\nGritty = no\nAttack:\nScale = if Gritty then 2 else 1"),
    ],
    sections: &[],
};

const DICE: ReferenceTopic = ReferenceTopic {
    title: "Dice",
    introduction: "Write dice with no spaces. They are the attacker's unless you say otherwise.",
    sample: "",
    terms: &[
        ("3d6", "Three six-sided dice, added up."),
        ("d%", "1 to 100."),
        ("4dF", "Four dice that each show −1, 0 or 1."),
        ("roll(0, 3)", "A die with the faces 0 to 3."),
        ("d6!", "It explodes: on its top face it is rolled again and added."),
        ("4d6kh3", "Keeps the highest three. kl keeps the lowest."),
        ("(Might)d6", "As many dice as the brackets come to."),
        ("2d(Might)", "Dice with that many faces."),
        ("highest(3d6, 2)", "The second highest die."),
    ],
    examples: &[
        example("The better of two d20s", "Attack:\nBest = 2d20kh"),
        example("Count the dice that show 8 to 10", "Attack:\nGood rolls = count(5d10, 8, 10)"),
        example("A roll against the defender's", "Attack:\nOutdone = d20 > defender's d20"),
        example("Doubles on two dice", "Attack:\nPair = 2d6\nDoubles = highest(Pair, 1) is highest(Pair, 2)"),
    ],
    sections: &[],
};

const ARITHMETIC: ReferenceTopic = ReferenceTopic {
    title: "Arithmetic",
    introduction: "Use + - * / ^ and brackets as in a spreadsheet. Fractions are kept exactly until you round them.",
    sample: "",
    terms: &[
        ("Might * 50%", "Half of it."),
        ("min(Roll, 6)", "The smallest, so 6 at most."),
        ("max(Roll, 1)", "The largest, so 1 at least."),
        ("floor(Roll / 2)", "Rounds down. ceil rounds up, and round to the nearest."),
        ("abs(Roll - 4)", "Drops a minus sign."),
        ("ROUNDDOWN(Roll / 3, 1)", "As in a spreadsheet. So are SUM, IFS, INT, SIGN, SQRT, AND, OR and more."),
        ("mod(Roll, 10)", "What is left over after dividing by 10."),
    ],
    examples: &[
        example("Look a roll up in a table", "Attack:\nSeverity = pick(d6, 1, 1, 2, 2, 3, 5)"),
        example("Roll many times, and add up", "Attack:\nBarrage = repeat(3, max(d6 - 2, 0))"),
    ],
    sections: &[],
};

const TESTS: ReferenceTopic = ReferenceTopic {
    title: "Yes, no and if",
    introduction: "A comparison comes to yes or no. In arithmetic, yes counts as 1 and no as 0.",
    sample: "",
    terms: &[
        ("Roll >= 4", "At least 4. There are also <, <= and >."),
        ("Roll is 6", "Exactly 6. Its opposite is “is not”."),
        ("Roll is 1 or Roll is 6", "Either. Write each side in full. There are also “and” and “not”."),
        ("if Roll is 6 then 2 else 1", "One value or the other. The then and the else may start new lines."),
    ],
    examples: &[
        example("A chance of 15 in 100", "Attack:\nLucky = d% <= 15"),
        example("At half HP or less", "Attack:\nBloodied = attacker's HP <= attacker's Max HP / 2"),
        example("Three outcomes", "Attack:\nOmen = 2d6\nBoon = if Omen > 9 then 3 else if Omen > 6 then 1 else 0"),
        example(
            "Ask the defender; the brackets answer if nobody does",
            "Attack:\nBrace = defender's choice(defender's HP < 5)",
        ),
    ],
    sections: &[],
};

const STATE: ReferenceTopic = ReferenceTopic {
    title: "Pools and counters",
    introduction: "A pool, such as HP, starts full and is refilled by a rest. A counter starts each fight at 0. Lines \
                   can change both. “After:” runs once the damage is done, hit or miss.",
    sample: "",
    terms: &[
        ("attacker's HP += 2", "Adds, up to the maximum. -= takes away, down to 0, and = sets."),
        ("if Hit then attacker's HP -= 1", "A change that is made only sometimes. It has no else."),
        ("First target", "No for an attack's later targets, so that a cost can be paid once."),
    ],
    examples: &[
        example("Experience that no rest resets", "Kept:\nRenown = 0\nAfter:\nattacker's Renown += Hit"),
        example("A counter that can go below 0", "Counters:\nMorale = -3 to 3\nAfter:\ndefender's Morale -= Hit"),
        example("Heal by half the damage done", "After:\nattacker's HP += Damage / 2"),
        example(
            "Each attack uses an arrow",
            "Pools:\nArrows = 12\nAttack:\nAllowed = attacker's Arrows > 0\nAfter:\nattacker's Arrows -= 1",
        ),
        example(
            "A choice that costs, and is skipped once the pool is empty",
            "Pools:\nVigor = 3\nAction:\nPush = no\nAttack:\nPushes = Push and attacker's Vigor > 0\n\
             After:\nif Pushes then attacker's Vigor -= 1",
        ),
        example(
            "A hit bleeds for three turns",
            "Counters:\nBleeding\nTurn:\nif Bleeding then HP -= 1\nBleeding -= 1\n\
             After:\nif Hit then defender's Bleeding = 3",
        ),
    ],
    sections: &[],
};

const TURNS: ReferenceTopic = ReferenceTopic {
    title: "Initiative and turns",
    introduction: "“Order:” runs for each fighter as a fight starts, and “Turn:” as each of their turns does. There \
                   is only one fighter there, so leave out “attacker's”.",
    sample: "",
    terms: &[],
    examples: &[
        example("The highest roll goes first", "Sheet:\nAlertness = 1\nOrder:\nInitiative = d10 + Alertness"),
        example("Heal a little each turn", "Sheet:\nRegrowth = 1\nTurn:\nHP += Regrowth"),
        example(
            "A heavy blow costs them a turn",
            "Counters:\nStunned\nTurn:\nActs = Stunned is 0\nStunned = 0\n\
             After:\nif Damage >= 6 then defender's Stunned = 1",
        ),
    ],
    sections: &[],
};

const TABLES: ReferenceTopic = ReferenceTopic {
    title: "Tables",
    introduction: "A table has a row of headings and then its rows, with | between the cells. Tap its name above the \
                   text to edit it as a grid. Cells pasted from a spreadsheet land as rows. The first column names \
                   the rows, or numbers them.",
    sample: "Table Gear:\nName | Guard | Dice\nSword | | d8\nMail | 3\n\nTable Bonus:\nScore | Bonus\n1-9 | -1\n10+ | 1\n\n\
             Sheet:\nMax HP = 20\nHeld = one of Gear\nWorn = some of Gear\nGuard = Gear(Worn, Guard) + Bonus(12)",
    terms: &[
        ("Gear(Sword, Dice)", "That cell. A blank one is 0."),
        ("Bonus(12)", "The second column of the row that has 12."),
        ("Gear(user's Held, Dice)", "The row that a “one of” field holds."),
        ("Gear(user's Worn, Guard)", "The sum over the rows that a “some of” field holds."),
        ("Mail is in user's Worn", "Whether it holds that row."),
    ],
    examples: &[],
    sections: &[
        example(
            "A table of gear to wear. Add Boost to Damage",
            "Sheet:\nWorn = some of Gear\nAttack:\nBoost = Gear(user's Worn, Edge)\nTable Gear:\n\
             Name  | Edge\nSword | 2\nAxe   | 3",
        ),
        example(
            "A chart of weaknesses. Multiply Damage by Weakness",
            "Sheet:\nElement = one of Chart\nMove:\nElement = one of Chart\nAttack:\n\
             Weakness = Chart(move's Element, target's Element)\nTable Chart, blank 1:\n      | Plain | Fire | Ice\n\
             Plain | 1     | 1    | 1\nFire  | 1     | 0.5  | 2\nIce   | 1     | 2    | 0.5",
        ),
        example(
            "A table to roll on. Add Fortune to Damage",
            "Attack:\nFortune = Omens(d6)\nTable Omens:\nThrow | Amount\n1-2   | 0\n3-5   | 1\n6     | d6",
        ),
    ],
};

const MOVES: ReferenceTopic = ReferenceTopic {
    title: "Moves and their rules",
    introduction: "A move is a weapon, a spell or anything else done on a turn. A sheet gets one from the list by its \
                   name. “Use:” runs once as it is made, and then its rule runs for each target. user's, target's and \
                   move's mean attacker's, defender's and weapon's.",
    sample: "Pools:\nMana = 6\n\nMove:\nCost = 0\n\nMove list:\nName | Rule | Targets | Cost\nSlash\nBlast | | Enemies | 3\n\
             Cure | Heal | Ally | 2\n\nUse:\nAllowed = user's Mana >= move's Cost\nuser's Mana -= move's Cost\n\n\
             Rule Heal:\ntarget's HP += 2d6",
    terms: &[
        (
            "move's Targets is Enemies",
            "Targets is Enemy, Enemies, Ally, Allies, Self or Fallen. “Up to” limits how many.",
        ),
        ("move's Uses left", "A column “Uses” holds 3, or 3 per rest, fight or turn. “Takes” holds 1, 0 or all."),
        ("target's HP < 5", "In a column “When”, it tells automatic play when to make the move."),
        ("target strikes back", "After this move, they make their usual one on its user."),
        ("user strikes again", "This move is made once more on this target."),
        ("Reply", "Yes during either of those."),
        (
            "move's Name is Slash",
            "A rule can ask which move this is. With yes in a column “Everyone”, all sheets have it.",
        ),
    ],
    examples: &[],
    sections: &[
        example(
            "A move list. Put move's Power in Damage",
            "Move:\nPower = 4\nMove list:\nName  | Targets | Power\nSlash |         | 5\nBlast | Enemies | 3",
        ),
        example(
            "A cost for each move, paid in “Use:”",
            "Pools:\nMana = 10\nMove:\nCost = 0\nUse:\nAllowed = user's Mana >= move's Cost\n\
             user's Mana -= move's Cost",
        ),
        example(
            "A rule for moves that heal",
            "Move list:\nName | Rule | Targets\nCure | Heal | Ally\nRule Heal:\ntarget's HP += 2d6",
        ),
        example("A counter-attack after a miss", "After:\nif not Hit then target strikes back"),
    ],
};

const CONDITIONS: ReferenceTopic = ReferenceTopic {
    title: "Conditions",
    introduction: "A line that moves a sheet's number holds while the condition does. Any other runs as its bearer's \
                   turn starts. Turns are the bearer's, and 1 round lasts until the giver's next turn.",
    sample: "Condition Poisoned:\nLasts = 3 turns\nGuard -= 1\nHP -= 2\n\nCondition Asleep:\nActs = no\nOutlasts = yes",
    terms: &[
        ("target gets Poisoned", "For as long as it lasts."),
        ("target gets Asleep for d3 turns", "For that long instead."),
        ("target loses Asleep", "Ends it."),
        ("target's Poisoned", "Yes while they bear it."),
    ],
    examples: &[],
    sections: &[
        example(
            "A condition that hurts, and a column Inflicts to give it",
            "Move:\nInflicts = one of Conditions\nAfter:\nif Hit then target gets move's Inflicts\n\
             Condition Poisoned:\nLasts = 3 turns\nHP -= 2",
        ),
        example(
            "A condition that loses turns, until a blow ends it",
            "After:\nif Damage > 0 then target loses Asleep\nCondition Asleep:\nLasts = 2 turns\nActs = no",
        ),
    ],
};

const ROUNDS: ReferenceTopic = ReferenceTopic {
    title: "Rounds and sides",
    introduction: "“Round:” runs for each fighter as a round starts, and an Initiative there sets the order afresh. \
                   “Turn end:” runs as each turn ends.",
    sample: "Round:\nInitiative = d6\n\nTurn end:\nif d6 is 6 then loses Asleep",
    terms: &[
        ("Round", "The round's number, from 1."),
        ("user's Hero", "Yes on the heroes' side."),
        ("allies(1)", "How many stand on the user's side."),
        ("enemies(Poisoned)", "Adds up whatever is in the brackets, for each enemy who stands."),
    ],
    examples: &[],
    sections: &[
        example("A new order each round", "Round:\nInitiative = d20"),
        example("Something as each turn ends", "Turn end:\nif d6 is 6 then HP += 1"),
    ],
};

const DEFEAT: ReferenceTopic = ReferenceTopic {
    title: "Being down, and dying",
    introduction: "Without “Defeat:”, damage comes off HP and a fighter is down at 0. “Dying:” runs on the turns of one \
                   who is down and not dead. A house rule has neither.",
    sample: "Counters:\nShield\nFailures\n\nDefeat:\nDamage takes = Shield, HP\nDown = HP is 0\nDead = Failures >= 3\n\n\
             Dying:\nif d20 < 10 then Failures += 1",
    terms: &[
        (
            "target's HP is 0",
            "“Down” and “Dead” are tests with no dice, and hold whenever they are true. The dead are down.",
        ),
        ("target's Shield", "“Damage takes” lists the pools and counters that damage comes off, each to 0 in turn."),
    ],
    examples: &[],
    sections: &[
        example("A pool that takes damage before HP does", "Pools:\nWard = 5\nDefeat:\nDamage takes = Ward, HP"),
        example(
            "Dying, with a save each turn",
            "Counters:\nFailures\nDefeat:\nDead = Failures >= 3\nDying:\nDeath save = d20\n\
             if Death save < 10 then Failures += 1\nif Death save is 20 then HP = 1, Failures = 0",
        ),
    ],
};

const HOUSE_RULES: ReferenceTopic = ReferenceTopic {
    title: "House rules",
    introduction: "A house rule keeps a built-in system, and replaces only the steps that it has lines for. The \
                   quickest way to one is “Change this rule”, beside each step on the Rules page.",
    sample: "",
    terms: &[
        ("Based on: Golden Rule", "At the top, it names the system: Xibalba, D10 or Golden Rule."),
        ("Damage = book + 1", "book is what that step would have come to without the house rule."),
    ],
    examples: &[],
    sections: &[],
};
