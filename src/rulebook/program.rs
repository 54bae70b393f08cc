//! A rulebook that has no fault, with every name resolved to a place in one of its lists.

use std::ops::Range;

use super::formula::{Dice, Formula, Traits};
use super::handful::Asked;
use super::number::Number;
use super::reach::Reads;
use super::syntax::{Passage, Section, Sign};
use crate::dice::Role;
use crate::schema::limits::STAT;

/// The first two lines are there even where the text has neither, because `After:` can always read them.
pub(super) const HIT: usize = 0;
pub(super) const DAMAGE: usize = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rulebook {
    pub title: Option<String>,
    /// For a house rule, its system's place among the bases that it was read with.
    pub base: Option<usize>,
    /// The base's numbers, its readable names, `First target`, and then the rulebook's own.
    pub fields: Vec<Field>,
    /// HP, the base's state, and then the rulebook's own.
    pub state: Vec<StateField>,
    pub choices: Vec<Choice>,
    /// The yes-or-no lines that simulation counts. Their places are the bits of `Progress::came_up`.
    pub counted: Vec<String>,
    pub passages: Vec<Passage>,
    /// The sheet's fields that the text has a line for, each after any that it may follow from.
    pub(super) sheet: Vec<usize>,
    /// The place of the first readable name among the fields, and of `First target`.
    pub(super) readable: usize,
    pub(super) first_target: usize,
    pub(super) lines: Vec<Line>,
    pub(super) helpers: Vec<Helper>,
    /// `Order:`, `Turn:`, `Attack:`, the landing of the damage, and `After:`.
    pub(super) statements: Vec<Statement>,
    pub(super) order: Range<usize>,
    pub(super) turn: Range<usize>,
    /// Without `Allowed`. The landing is at its end.
    pub(super) attack: Range<usize>,
    pub(super) allowed: Option<usize>,
    pub(super) initiative: Option<usize>,
    pub(super) acts: Option<usize>,
    /// The line for each of the base's steps.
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

/// A name as it is shown, and as it is stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub text: String,
    pub key: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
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
    /// It is one of the base's numbers, for which the rulebook can at most give a new default.
    pub is_the_bases: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldKind {
    Number(i32),
    Tick(bool),
    Options(Vec<Label>),
    Dice(Dice),
    /// It follows from the fields above it, unless it is typed in.
    Derived(Formula),
    /// The base gives its value.
    Given,
}

/// A pool or a counter.
#[derive(Clone, Debug)]
pub(crate) struct StateField {
    pub label: Label,
    pub note: String,
    /// For a pool, the field that is its maximum.
    pub maximum: Option<usize>,
    pub is_the_bases: bool,
}

/// A question for one of the fighters, named after its line.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub owner: Role,
    pub label: Label,
    pub note: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub label: String,
    pub statement: usize,
    pub traits: Traits,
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
    pub questions: Option<Vec<(Asked, Vec<Formula>)>>,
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
    pub section: Section,
    pub action: Action,
    pub traits: Traits,
    /// The choice that it may ask.
    pub choice: Option<usize>,
    /// The lines that nothing reads after it, so that paths which differ only in them can merge.
    pub forgets: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Line(usize, Formula),
    Changes(Option<Formula>, Vec<Change>),
    /// The damage comes off the defender's HP.
    Land,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub owner: Role,
    pub state: usize,
    pub sign: Sign,
    pub formula: Formula,
}

impl Action {
    pub(super) fn formulas(&self) -> Vec<&Formula> {
        match self {
            Action::Line(_, formula) => vec![formula],
            Action::Changes(condition, changes) => {
                condition.iter().chain(changes.iter().map(|change| &change.formula)).collect()
            }
            Action::Land => Vec::new(),
        }
    }
}

impl Rulebook {
    /// The fields that the rulebook adds to one holder, each with its place among them all.
    pub(crate) fn own_fields(&self, holder: Holder) -> impl Iterator<Item = (usize, &Field)> {
        self.fields.iter().enumerate().filter(move |(_, field)| field.holder == holder && !field.is_the_bases)
    }

    /// The sheet's fields that the text has a line for, each after any that it may follow from.
    pub(crate) fn sheet_in_order(&self) -> &[usize] {
        &self.sheet
    }

    /// The most that a fighter's pool or counter can hold, given the values of the fields.
    #[inline]
    pub(super) fn maximum(&self, numbers: &[[Number; 2]], owner: Role, state: usize) -> i32 {
        self.state[state].maximum.map_or(STAT, |field| numbers[field][owner as usize].floor().max(0) as i32)
    }

    /// What each line reads as until it is worked out.
    pub(super) fn lines_at_first(&self) -> Vec<Number> {
        (0..self.lines.len()).map(|line| (line == HIT || Some(line) == self.allowed).into()).collect()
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
        self.initiative.is_some()
    }

    pub(crate) fn has_turn(&self) -> bool {
        !self.turn.is_empty()
    }

    pub(crate) fn has_allowed(&self) -> bool {
        self.allowed.is_some()
    }

    pub(crate) fn has_acts(&self) -> bool {
        self.acts.is_some()
    }

    pub(crate) fn has_after(&self) -> bool {
        self.statements.len() > self.attack.end + 1
    }

    pub(crate) fn replaces_any(&self) -> bool {
        self.steps.iter().any(Option::is_some)
    }

    /// Whether `Attack:` has a line for this one of the base's steps.
    pub(crate) fn replaces(&self, step: usize) -> bool {
        self.steps[step].is_some()
    }
}
