//! What a rulebook has anywhere in its text, so that a fight need not ask it about the rest.

use super::formula::{Formula, Op, Whose};
use super::occasion::Solo;
use super::program::{ATTACK, Action, Change, FieldKind, Holder, Rulebook};
use super::state::HP;

impl Rulebook {
    /// Whether it has any line of a section about one fighter.
    pub(crate) fn has(&self, section: Solo) -> bool {
        let block = match section {
            Solo::Order => &self.order,
            Solo::Round => &self.round,
            Solo::Dying => &self.dying,
            Solo::Turn => &self.turn,
            Solo::Condition(place) => &self.conditions[usize::from(place)].block,
            Solo::TurnEnd => &self.turn_end,
            Solo::Down => return self.down.is_some(),
            Solo::Dead => return self.dead.is_some(),
            Solo::AttacksPerTurn => {
                let is_set = |field: usize| self.fields[field].line > 0 || self.fields[field].moved_by != 0;
                return self.attacks_per_turn.is_some_and(is_set);
            }
        };
        !block.statements.is_empty()
    }

    pub(crate) fn sorts_each_round(&self) -> bool {
        self.round.result.is_some()
    }

    pub(crate) fn has_defeat(&self) -> bool {
        self.down.is_some() || self.dead.is_some() || self.damage_takes.iter().any(|state| *state != HP)
    }

    /// Whether it has a `gets`, a `loses` or a reply.
    pub(crate) fn has_happenings(&self) -> bool {
        self.changes_made().any(|change| !matches!(change, Change::Number { .. }))
    }

    /// Whether it reads or changes this one of a fighter's numbers.
    pub(crate) fn touches(&self, number: usize) -> bool {
        self.changes_made().any(|change| matches!(change, Change::Number { state, .. } if *state == number))
            || self.formulas().any(|formula| has(formula, &|op| matches!(op, Op::State(state, _) if *state == number)))
    }

    /// The keys of the sheet's numbers, other than maxima, that the lines of `Attack:` read of its target.
    pub(crate) fn defences(&self) -> Vec<String> {
        let lines = &self.statements[self.rules[ATTACK].statements.clone()];
        let is_read = |place: usize| {
            let reads_it = |op: &Op| matches!(*op, Op::Field(field, Whose::Defender) if field == place);
            lines.iter().flat_map(|line| line.action.formulas()).any(|formula| has(formula, &reads_it))
        };
        let is_a_number =
            |kind: &FieldKind| matches!(kind, FieldKind::Number(_) | FieldKind::Derived(_) | FieldKind::Given);
        let numbers = self
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| field.holder == Holder::Sheet && !field.is_maximum && is_a_number(&field.kind));
        numbers.filter(|(place, _)| is_read(*place)).map(|(_, field)| field.label.key.clone()).collect()
    }

    pub(crate) fn reads_the_crowd(&self) -> bool {
        self.formulas().any(|formula| has(formula, &|op| matches!(op, Op::Crowd { .. })))
    }

    /// Whether it may read a field of a move other than the one that is being made.
    pub(crate) fn reads_the_usual_move(&self) -> bool {
        let of_a_move = |op: &Op| match *op {
            Op::Field(field, who)
            | Op::Renumbered(field, who, _)
            | Op::DiceField(field, who)
            | Op::IsIn(field, who)
            | Op::Total { field, who, .. } => (self.fields[field].holder == Holder::Weapon).then_some(who),
            _ => None,
        };
        let blocks = [&self.order, &self.round, &self.turn, &self.turn_end, &self.dying].into_iter();
        let blocks = blocks.chain(self.conditions.iter().map(|condition| &condition.block));
        let alone = blocks.flat_map(|block| &self.statements[block.statements.clone()]);
        let has_helpers_for_one = alone
            .clone()
            .flat_map(|line| line.action.formulas())
            .any(|formula| has(formula, &|op| matches!(op, Op::Helper(_))));
        let helpers = self.helpers.iter().map(|helper| &helper.formula).filter(|_| has_helpers_for_one);
        let mut about_one = alone.flat_map(|line| line.action.formulas()).chain(helpers).chain(self.tests_of_defeat());
        about_one.any(|formula| has(formula, &|op| of_a_move(op).is_some()))
            || self
                .formulas()
                .any(|formula| has(formula, &|op| of_a_move(op).is_some_and(|who| who != Whose::Attacker)))
    }

    fn changes_made(&self) -> impl Iterator<Item = &Change> {
        self.statements
            .iter()
            .flat_map(|line| if let Action::Changes(_, changes) = &line.action { &changes[..] } else { &[] })
    }

    fn tests_of_defeat(&self) -> impl Iterator<Item = &Formula> {
        self.down.iter().chain(&self.dead).map(|query| &query.formula)
    }

    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let dice = self
            .fields
            .iter()
            .filter_map(|field| if let FieldKind::Dice(dice) = &field.kind { Some(dice.formula()) } else { None });
        let helpers = self.helpers.iter().map(|helper| &helper.formula);
        self.statements
            .iter()
            .flat_map(|line| line.action.formulas())
            .chain(helpers)
            .chain(dice)
            .chain(self.tests_of_defeat())
    }
}

fn has(formula: &Formula, is_it: &dyn Fn(&Op) -> bool) -> bool {
    is_it(&formula.op) || formula.parts.iter().any(|part| has(part, is_it))
}
