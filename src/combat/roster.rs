//! What a fight's sheets come to, read once.

use super::conditions::{Borne, ConditionId, ConditionRule};
use super::{Meeting, Move, Side, Who};
use crate::rulebook::Numbers;
use crate::rules::aids::condition::{LOSES_TURN, ROUNDS, STATS};
use crate::rules::aids::{Condition, Item, Trigger};
use crate::rules::sheet::NAME;
use crate::rules::{Combatant, Ruleset};
use crate::schema::{Action, Sheet, Switches};

/// A place in `Roster::kinds`.
pub(crate) type KindId = usize;
/// A place in `Roster::formulas`.
pub(crate) type AmountId = usize;

/// A fighter on their way into a fight.
pub(crate) struct Entrant {
    /// With the action of their first attack, and how they meet any.
    pub combatant: Combatant,
    pub side: Side,
    /// The action of their later attacks.
    pub later: Action,
    /// For their first attack alone: their own conditions, and their target's.
    pub one_offs: [Vec<Condition>; 2],
}

pub(crate) struct Roster {
    pub system: Ruleset,
    pub rules: Switches,
    /// The amounts of items and conditions.
    pub formulas: Vec<String>,
    /// Whether any condition counts its giver's rounds.
    pub(super) counts_rounds: bool,
    characters: Vec<Character>,
    conditions: Vec<ConditionRule>,
    kinds: Vec<Kind>,
    /// It is kept so that finding a kind allocates nothing.
    moving: Vec<ConditionId>,
}

/// Fighters who differ only in name and state. Six ogres are one character.
pub(crate) struct Character {
    /// Without a name or any state.
    sheet: Sheet,
    /// For their later attacks, and their first.
    actions: [Action; 2],
    one_offs: [Vec<Condition>; 2],
    pub items: Vec<Item>,
    /// One for each item.
    pub moves: Vec<Move>,
    pub maxima: Numbers,
    pub attacks_per_turn: u8,
    pub has_orders: bool,
    pub strikes_first: bool,
    /// The first is how they are with no condition.
    kinds: Vec<KindId>,
}

/// A character as some conditions leave them.
struct Kind {
    character: usize,
    /// Those that move a stat, in rising order.
    moving: Vec<ConditionId>,
    combatant: Combatant,
}

impl Entrant {
    /// One who plays their usual action, and repeats it by the rules.
    pub(crate) fn usual(system: &Ruleset, sheet: &Sheet, side: Side) -> Self {
        Entrant::repeating(system, Combatant::new(sheet.clone()), side)
    }

    pub(crate) fn repeating(system: &Ruleset, combatant: Combatant, side: Side) -> Self {
        let mut later = combatant.action.clone();
        system.repeat(&mut later);
        Entrant { combatant, side, later, one_offs: Default::default() }
    }
}

impl Character {
    pub(super) fn opens_differently(&self) -> bool {
        self.actions[0] != self.actions[1] || self.one_offs.iter().any(|list| !list.is_empty())
    }
}

impl Roster {
    pub(super) fn new(system: &Ruleset, rules: &Switches) -> Self {
        let (formulas, characters, conditions, kinds, moving) = Default::default();
        Roster {
            system: system.clone(),
            rules: rules.clone(),
            formulas,
            counts_rounds: false,
            characters,
            conditions,
            kinds,
            moving,
        }
    }

    /// Gives their kind without conditions.
    pub(super) fn enter(&mut self, Entrant { combatant, later, one_offs, .. }: &Entrant) -> KindId {
        let about = self.system.about().clone();
        let mut sheet = combatant.sheet.clone().with(&NAME.key, ());
        about.carry_state(&Sheet::default(), &mut sheet);
        let actions = [later.clone(), combatant.action.clone()];
        let is_alike =
            |known: &&Character| known.sheet == sheet && known.actions == actions && known.one_offs == *one_offs;
        if let Some(known) = self.characters.iter().find(is_alike) {
            return known.kinds[0];
        }
        let items = Item::all(&about, &sheet);
        let moves = items.iter().enumerate().map(|(place, item)| Move::of_item(self, place, item)).collect();
        let named = sheet.clone().with(&NAME.key, combatant.name());
        let plain = Combatant { sheet: named, action: combatant.action.clone(), one_offs: Vec::new() };
        self.characters.push(Character {
            maxima: about.maxima(&sheet),
            attacks_per_turn: combatant.attacks_per_turn(),
            has_orders: items.iter().any(|item| item.order != Trigger::Never),
            strikes_first: self.system.strikes_first(&self.rules, &plain),
            one_offs: one_offs.clone(),
            kinds: vec![self.kinds.len()],
            sheet,
            actions,
            items,
            moves,
        });
        self.kinds.push(Kind { character: self.characters.len() - 1, moving: Vec::new(), combatant: plain });
        self.kinds.len() - 1
    }

    pub(crate) fn kind_count(&self) -> usize {
        self.kinds.len()
    }

    #[inline]
    pub(crate) fn character(&self, kind: KindId) -> &Character {
        &self.characters[self.kinds[kind].character]
    }

    /// All that the rules see of a kind. It has none of its fighters' state.
    pub(crate) fn combatant(&self, kind: KindId) -> &Combatant {
        &self.kinds[kind].combatant
    }

    /// The attacker and the defender, with their actions.
    pub(crate) fn parties(&self, meeting: Meeting) -> [Combatant; 2] {
        let character = self.character(meeting.attacker);
        let [mut attacker, mut defender] =
            [meeting.attacker, meeting.defender].map(|kind| self.combatant(kind).clone());
        attacker.action = character.actions[usize::from(meeting.is_opening)].clone();
        if meeting.is_opening {
            [attacker.one_offs, defender.one_offs] = character.one_offs.clone();
        }
        [attacker, defender]
    }

    /// The kind that a fighter of this one is with these conditions, which may be a new one.
    pub(super) fn kind_with(&mut self, kind: KindId, conditions: &[Borne]) -> KindId {
        self.moving.clear();
        for borne in conditions.iter().filter(|borne| self.conditions[borne.id].moves_stats) {
            self.moving.insert(self.moving.partition_point(|id| *id < borne.id), borne.id);
        }
        let character = self.kinds[kind].character;
        let known = &mut self.characters[character].kinds;
        if let Some(kind) = known.iter().find(|kind| self.kinds[**kind].moving == self.moving) {
            return *kind;
        }
        let mut combatant = self.kinds[known[0]].combatant.clone();
        let conditions: Vec<Condition> = self.moving.iter().map(|id| self.conditions[*id].condition.clone()).collect();
        combatant.set_conditions(&conditions);
        known.push(self.kinds.len());
        self.kinds.push(Kind { character, moving: self.moving.clone(), combatant });
        self.kinds.len() - 1
    }

    /// Forgets all but the first so many kinds, of which every fighter must be one.
    pub(crate) fn keep_kinds(&mut self, count: usize) {
        self.kinds.truncate(count);
        for character in &mut self.characters {
            character.kinds.retain(|kind| *kind < count);
        }
    }

    #[inline]
    pub(crate) fn condition(&self, id: ConditionId) -> &ConditionRule {
        &self.conditions[id]
    }

    /// Whether it takes or gives HP, or moves a stat for only a while.
    pub(crate) fn changes_the_odds(&self, borne: Borne) -> bool {
        let rule = self.condition(borne.id);
        rule.hp_changes != [None; 2] || (rule.moves_stats && borne.left.is_some())
    }

    /// A stored condition as a fighter bears it. One that names no giver is their own.
    pub(crate) fn borne(&mut self, condition: &Condition, bearer: Who) -> Borne {
        let known = self.conditions.iter().position(|known| known.condition.effects == condition.effects);
        let id = known.unwrap_or_else(|| self.read_condition(condition));
        Borne { id, left: condition.turns, giver: condition.giver.unwrap_or(bearer), is_fresh: condition.is_fresh }
    }

    /// A borne condition as it is stored and shown.
    pub(crate) fn stored(&self, borne: Borne, bearer: Who) -> Condition {
        let rule = self.condition(borne.id);
        let giver = Some(borne.giver).filter(|giver| rule.counts_rounds && *giver != bearer);
        Condition { turns: borne.left, giver, is_fresh: borne.is_fresh, ..rule.condition.clone() }
    }

    fn read_condition(&mut self, condition: &Condition) -> ConditionId {
        let id = self.conditions.len();
        let about = self.system.about();
        let counter = about.counter_called(condition.name());
        let namesake = self.conditions.iter().find(|known| known.condition.is(condition));
        let rule = ConditionRule {
            condition: match counter {
                Some(_) => Condition::label(condition.name()),
                None => Condition::lasting(condition.effects.clone(), None),
            },
            counter: counter.and_then(|counter| about.numbers().position(|field| field == counter)),
            name: namesake.map_or(condition.is(condition).then_some(id), |known| known.name),
            loses_turn: LOSES_TURN.is_on(&condition.effects),
            moves_stats: !STATS.amounts(&condition.effects).is_empty(),
            counts_rounds: ROUNDS.is_on(&condition.effects),
            outlasts_the_fight: condition.outlasts_the_fight(),
            hp_changes: condition.hp_changes().map(|formula| (!formula.is_empty()).then(|| self.amount(formula))),
        };
        self.counts_rounds |= rule.counts_rounds;
        self.conditions.push(rule);
        id
    }

    pub(super) fn amount(&mut self, formula: &str) -> AmountId {
        self.formulas.iter().position(|known| known == formula).unwrap_or_else(|| {
            self.formulas.push(formula.to_owned());
            self.formulas.len() - 1
        })
    }
}
