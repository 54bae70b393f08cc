//! A rulebook that has no fault, with every name resolved to a place in one of its lists.

use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

use super::formula::{Dice, DicelessQuery, Formula, FormulaTraits};
use super::handful::DiceQuestion;
use super::happening::Lasts;
use super::label::Label;
use super::number::Number;

use super::state::{HERO, REPLY, ROUND, USES_LEFT};
use super::syntax::{Passage, Section, Sign};
use super::table::Table;
use crate::dice::Role;
use crate::schema::Row;

/// The place of `Attack` among the rules.
pub(super) const ATTACK: usize = 0;
/// The place of `None` among the words.
pub(super) const NONE: usize = 0;
/// The first two lines are `Attack`'s. Every rule has both even where the text has neither, for its `After` to read.
pub(super) const HIT: usize = 0;
pub(super) const DAMAGE: usize = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rulebook {
    pub title: Option<String>,
    /// For a house rule, its system's place among the bases that it was read with.
    pub base: Option<usize>,
    /// The base's numbers, its readable names, `First target`, and then the rulebook's own.
    pub fields: Vec<BookField>,
    /// HP, the base's state, and then the rulebook's own.
    pub state: Vec<StateField>,
    pub choices: Vec<BookChoice>,
    /// The yes-or-no lines that simulation counts. Their places are the bits of `Progress::came_up`.
    pub counted: Vec<String>,
    pub passages: Vec<Passage>,
    /// The rows of `Move list:`.
    pub moves: Vec<Row>,
    pub(super) move_names: Vec<Label>,
    /// Whether its headings say `Move` or `Weapon`, if they say either. Where they differ, the list's word stands.
    pub says_move: Option<bool>,

    /// The key of each field's label, which for one of the base's may not be the field's key.
    pub(super) label_keys: Vec<String>,
    /// The sheet's fields that the text has a line for, each after any that it may follow from.
    pub(super) sheet: Vec<usize>,
    /// The place of the first readable name among the fields, and of `First target`.
    pub(super) readable: usize,
    pub(super) first_target: usize,
    pub(super) lines: Vec<BookLine>,
    pub(super) helpers: Vec<Helper>,
    /// Every option, row, heading and condition, once for each key. `None` is first.
    pub(super) words: Vec<Label>,
    /// Each word's place, by its key.
    pub(super) word_places: FxHashMap<String, usize>,
    pub(super) tables: Vec<Table>,
    pub conditions: Vec<BookCondition>,
    /// Those of the sections about one fighter, then of `Use:`, then of each rule with its landing and its `After`.
    pub(super) statements: Vec<Statement>,
    /// The result of these two is an `Initiative`.
    pub(super) order: Block,
    pub(super) round: Block,
    /// Its result is `Acts`.
    pub(super) turn: Block,
    pub(super) turn_end: Block,
    pub(super) dying: Block,
    /// `Use:`. Its result is `Allowed`, whose statement is not among the others.
    pub(super) using: Block,
    /// `Attack` is always there.
    pub rules: Vec<Rule>,
    pub(super) down: Option<DicelessQuery>,
    pub(super) dead: Option<DicelessQuery>,
    /// The helpers that stand for the lines of `Defeat:`.
    pub(super) defeat_lines: Vec<usize>,
    /// The defender's state that damage comes off, each to 0 in turn.
    pub(crate) damage_takes: Vec<usize>,
    /// The app's own field of that name. Only an `Amount` has none.
    pub attacks_per_turn: Option<usize>,
    /// The line of `Attack:` for each of the base's steps.
    pub(super) steps: Vec<Option<usize>>,
    /// The place of `Hit` among them.
    pub(super) hit_step: usize,
    /// As `Base::boosts_numbers`.
    pub(super) has_boosts: bool,
    /// The only line of one that is an `Amount`.
    pub(super) amount: Option<usize>,
    /// What `Attack:` and `After:` read, and what `After:` alone does.
    pub(super) read_in_attack: Reads,
    pub(super) read_after: Reads,
}

/// Some lines, and some of the fields that can differ from one attack to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    pub lines: Vec<usize>,
    pub fields: Vec<(usize, Role)>,
}

/// Where a field's value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Sheet,
    Weapon,
    Action,
    Switches,
    /// A sheet's standing orders.
    Orders,
    /// Nowhere: it is a fact about the attack.
    Attack,
}

#[derive(Clone, Debug)]
pub(crate) struct BookField {
    pub holder: Holder,
    pub label: Label,
    /// Its note, after the formula that it follows if it follows one.
    pub hint: String,
    /// The line of the text that gives its default, or 0.
    pub line: usize,
    pub kind: FieldKind,
    /// What it may be, if it is a number.
    pub range: (i32, i32),
    /// The least that modifiers can make it.
    pub floor: i32,
    pub is_maximum: bool,
    /// It is an option of an attack that the GM grants, so advice leaves it as it is set.
    pub is_granted: bool,
    /// It is one of the base's numbers, for which the rulebook can at most give a new default.
    pub is_the_bases: bool,
    /// It is the app's in every system, and here for formulas to read: `Attacks per turn`, or a move's `Name`, `Rule`
    /// or `Targets`.
    pub is_the_apps: bool,
    /// It is a dice field that is read where nothing is rolled, so it may hold no dice.
    pub is_steady: bool,
    /// The word of each of its options.
    pub words: Arc<[i64]>,
    /// The conditions that move it, or a field that it follows from.
    pub(super) moved_by: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldKind {
    Number(i32),
    Tick(bool),
    Options(Vec<Label>),
    /// Any number of a table's rows.
    SomeOf(Vec<Label>),
    /// A move's name, as a word.
    Name,
    Dice(Dice),
    /// It follows from the fields above it, unless it is typed in.
    Derived(Formula),
    /// The base gives its value.
    Given,
}

/// A pool, a counter or a kept number.
#[derive(Clone, Debug)]
pub(crate) struct StateField {
    pub label: Label,
    pub note: String,
    /// For a pool, the field that is its maximum.
    pub maximum: Option<usize>,
    /// What it may be, if it is not a pool.
    pub range: (i32, i32),
    /// For a kept number, what it starts at.
    pub kept: Option<i32>,
    pub is_the_bases: bool,
}

/// The statements of a section that runs from top to bottom.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub statements: Range<usize>,
    /// The line that is its answer, if it has one.
    pub result: Option<usize>,
}

/// `Attack:` or a `Rule NAME:`, with its `After`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rule {
    pub label: Label,
    pub(super) allowed: Option<usize>,
    /// Without `Allowed`. The landing stands just past their end.
    pub(super) statements: Range<usize>,
    pub(super) after: Range<usize>,
    pub(super) hit: usize,
    pub(super) damage: usize,
    /// The lines of `Use:` that it reads.
    pub(super) read_of_use: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BookCondition {
    pub label: Label,
    pub lasts: Option<Lasts>,
    pub outlasts: bool,
    pub(super) word: usize,
    pub(super) shifts: Vec<Shift>,
    /// What runs as its bearer's turn starts. Its result is `Acts`.
    pub(super) block: Block,
}

/// How a condition moves one of a sheet's numbers. The formula reads only the sheet's fields, without conditions.
#[derive(Clone, Debug)]
pub(super) struct Shift {
    pub field: usize,
    pub sign: Sign,
    pub formula: Formula,
    pub line: usize,
}

/// A question for one of the fighters, named after its line.
#[derive(Clone, Debug)]
pub(crate) struct BookChoice {
    pub owner: Role,
    pub label: Label,
    pub note: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BookLine {
    pub label: String,
    pub statement: usize,
    pub traits: FormulaTraits,
    /// Only `Hit` and `Damage` can be lines that the text does not have.
    pub is_written: bool,
    pub rounds_down: bool,
    /// Whether the GM may overrule it.
    pub is_verdict: bool,
    /// Its bit in `Progress::came_up`, or 0.
    pub bit: u16,
    /// Where `count` or `highest` reads its dice, how.
    pub dice: Option<LineDice>,
}

#[derive(Clone, Debug)]
pub(super) struct LineDice {
    /// Their place in `Progress::dice`.
    pub place: usize,
    /// All that will be asked of them, if the numbers of each question can be known before they are rolled.
    pub questions: Option<Vec<(DiceQuestion, Vec<Formula>)>>,
}

#[derive(Clone, Debug)]
pub(super) struct Helper {
    pub label: String,
    pub line: usize,
    pub values: Vec<String>,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// What its dice are named after. No two in an attack share one.
    pub name: String,
    /// From 1.
    pub line: usize,
    /// `Attack` for any rule's own lines, and `After` for its landing and its `After`.
    pub section: Section,
    pub action: Action,
    pub traits: FormulaTraits,
    /// The choice that it may ask.
    pub choice: Option<usize>,
    /// The lines that nothing reads after it, so that paths which differ only in them can merge.
    pub forgets: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Line(usize, Formula),
    Changes(Option<Formula>, Vec<Change>),
    /// The damage comes off the defender.
    Land,
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    Number {
        owner: Role,
        state: usize,
        sign: Sign,
        formula: Formula,
    },
    /// `condition` gives a word, which may not be a condition's.
    Gets {
        owner: Role,
        condition: Formula,
        lasts: Option<Duration>,
    },
    Loses {
        owner: Role,
        condition: Formula,
    },
    StrikesBack,
    StrikesAgain,
}

/// What follows `for`.
#[derive(Clone, Debug)]
pub(super) struct Duration {
    pub count: Formula,
    pub in_rounds: bool,
}

impl Change {
    pub(super) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let formulas = match self {
            Change::Number { formula, .. } | Change::Loses { condition: formula, .. } => [Some(formula), None],
            Change::Gets { condition, lasts, .. } => [Some(condition), lasts.as_ref().map(|lasts| &lasts.count)],
            Change::StrikesBack | Change::StrikesAgain => [None, None],
        };
        formulas.into_iter().flatten()
    }
}

impl Action {
    pub(super) fn formulas(&self) -> Vec<&Formula> {
        match self {
            Action::Line(_, formula) => vec![formula],
            Action::Changes(condition, changes) => {
                condition.iter().chain(changes.iter().flat_map(Change::formulas)).collect()
            }
            Action::Land => Vec::new(),
        }
    }
}

impl Rulebook {
    /// The fields that the rulebook adds to one holder, each with its place among them all.
    pub(crate) fn own_fields(&self, holder: Holder) -> impl Iterator<Item = (usize, &BookField)> {
        self.fields
            .iter()
            .enumerate()
            .filter(move |(_, field)| field.holder == holder && !field.is_the_bases && !field.is_the_apps)
    }

    /// The word with this key.
    pub(crate) fn word(&self, key: &str) -> Option<usize> {
        self.word_places.get(key).copied()
    }

    /// The sheet's fields that the text has a line for, each after any that it may follow from.
    pub(crate) fn sheet_in_order(&self) -> &[usize] {
        &self.sheet
    }

    pub(super) fn state_label(&self, state: usize) -> &str {
        match state {
            USES_LEFT => "Uses left",
            HERO => "Hero",
            ROUND => "Round",
            REPLY => "Reply",
            _ => &self.state[state].label.text,
        }
    }

    /// Whether something other than a formula reads a line.
    pub(super) fn is_a_result(&self, line: usize) -> bool {
        let conditions = self.conditions.iter().map(|condition| &condition.block);
        let mut blocks = [&self.order, &self.round, &self.turn].into_iter().chain(conditions);
        blocks.any(|block| block.result == Some(line)) || self.is_an_outcome(line) || self.steps.contains(&Some(line))
    }

    /// Whether a line is a rule's `Hit` or `Damage`.
    pub(super) fn is_an_outcome(&self, line: usize) -> bool {
        self.rules.iter().any(|rule| line == rule.hit || line == rule.damage)
    }

    /// What each line reads as until it is worked out.
    pub(super) fn lines_at_first(&self) -> Vec<Number> {
        let mut lines = vec![Number::ZERO; self.lines.len()];
        let of_rules = self.rules.iter().flat_map(|rule| [Some(rule.hit), rule.allowed]);
        for line in of_rules.chain([self.using.result]).flatten() {
            lines[line] = Number::ONE;
        }
        lines
    }

    /// Whether a house rule's base gives this field a value as an attack goes on.
    pub(super) fn is_given_by_the_base(&self, field: usize) -> bool {
        let is_boosted = self.has_boosts && field < self.readable && !self.fields[field].is_maximum;
        is_boosted || (self.base.is_some() && (self.readable..self.first_target).contains(&field))
    }

    /// Whether a house rule's `After:` reads more of the attack than `Hit` and `Damage`.
    pub(crate) fn after_reads_the_attack(&self) -> bool {
        let Reads { lines, fields } = &self.read_after;
        lines.iter().any(|line| *line > DAMAGE) || fields.iter().any(|(field, _)| self.is_given_by_the_base(*field))
    }

    pub(crate) fn has_initiative(&self) -> bool {
        self.order.result.is_some()
    }

    pub(crate) fn has_acts(&self) -> bool {
        self.turn.result.is_some()
    }

    pub(crate) fn has_after(&self) -> bool {
        !self.rules[ATTACK].after.is_empty()
    }

    pub(crate) fn replaces_any(&self) -> bool {
        self.steps.iter().any(Option::is_some)
    }

    /// Whether `Attack:` has a line for this one of the base's steps.
    pub(crate) fn replaces(&self, step: usize) -> bool {
        self.steps[step].is_some()
    }
}
