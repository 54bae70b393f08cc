//! What a fight's sheets come to, read once.

mod conditions;
mod items;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub(crate) use self::conditions::ConditionRule;
use super::character::{Character, CharacterKey};
use super::{AmountId, ConditionId, Entrant, HeldCondition, KindId, Manner, Meeting};
use crate::dice::Random;
use crate::rulebook::{Shortcut, Solo};
use crate::rules::aids::{Condition, Item};
use crate::rules::moves::{ON_ONESELF, PICK_KEY};
use crate::rules::sheet::NAME;
use crate::rules::{AnyAttack, AnyStats, Combatant, Defeat, Footing, Game, Refusal, Ruleset, Sections, Stop, Vitals};
use crate::schema::Switches;

pub(crate) struct Roster {
    pub system: Ruleset,
    pub rules: Switches,
    /// The amounts of items and conditions.
    pub formulas: Vec<String>,
    /// Whether any condition counts its giver's rounds.
    pub(super) counts_rounds: bool,
    /// The rest of these follow from the rules and the sheets. Every turn asks them, so they are kept at hand.
    pub(super) game: Game,
    pub(super) written_conditions: usize,
    pub(super) conditions_that_start_turns: u32,
    /// It is a built-in system, or a house rule on one.
    pub(super) has_a_base: bool,
    pub(super) can_refuse: bool,
    pub(super) sets_attacks: bool,
    /// A fighter's footing, or what the others see of them, hangs on more than their HP.
    pub(super) looks_past_hp: bool,
    /// The rules read uses, or a usual move that may change with them.
    pub(super) follows_uses: bool,
    /// A character may be of more than one kind.
    pub(super) has_kinds: bool,
    /// Everyone has one steady move, which needs nothing of the fight around it.
    pub(super) is_plain: bool,
    /// For formulas that have none.
    pub(super) no_dice: RefCell<Random>,
    /// The rules by which standing orders are read.
    language: OnceCell<Ruleset>,
    rows: usize,
    characters: Vec<Character>,
    conditions: Vec<ConditionRule>,
    kinds: Vec<FighterKind>,
    /// It is kept so that finding a kind allocates nothing.
    moving: Vec<ConditionId>,
}

/// A character as some conditions, and the uses that they have left, leave them.
struct FighterKind {
    character: usize,
    /// Those that move a stat, in rising order.
    moving: Vec<ConditionId>,
    /// The place of their usual move, if the rules read that.
    usual: Option<usize>,
    /// The first `Meeting::row` of its moves.
    first_row: usize,
    combatant: Combatant,
    sections: OnceCell<Option<Rc<dyn Sections>>>,
    /// What stands in for those under a built-in system.
    formulas: OnceCell<Option<Rc<dyn Sections>>>,
    stats: OnceCell<Box<dyn AnyStats>>,
    defeat: OnceCell<Defeat>,
    initiative_roll: OnceCell<Option<Shortcut>>,
}

impl Roster {
    pub(super) fn new(system: &Ruleset, rules: &Switches) -> Self {
        let game = system.about().game.clone();
        let mut roster = Roster {
            system: system.clone(),
            rules: rules.clone(),
            formulas: Vec::new(),
            counts_rounds: false,
            written_conditions: game.conditions.len(),
            conditions_that_start_turns: game.start_turns,
            has_a_base: system.base().is_some(),
            can_refuse: game.has_allowed || system.base().is_some(),
            sets_attacks: game.sets_attacks,
            looks_past_hp: game.has_defeat || game.reads_the_crowd,
            follows_uses: game.touches_uses || game.reads_the_usual_move,
            has_kinds: game.reads_the_usual_move || game.moves_the_base != 0,
            is_plain: game.is_plain(),
            game,
            no_dice: RefCell::new(Random::seeded(0)),
            language: OnceCell::new(),
            rows: 0,
            characters: Vec::new(),
            conditions: Vec::new(),
            kinds: Vec::new(),
            moving: Vec::new(),
        };
        roster.read_the_rulebooks_conditions();
        roster
    }

    /// Gives their kind without conditions.
    pub(crate) fn enter(&mut self, entrant: &Entrant) -> KindId {
        let likeness = CharacterKey::of(self.system.about(), entrant);
        if let Some(known) = self.characters.iter().find(|known| known.likeness == likeness) {
            return known.kinds[0];
        }
        let sheet = likeness.sheet.clone().with(&NAME.key, entrant.combatant.name());
        let action = self.system.about().with_a_move(&sheet, &entrant.combatant.action);
        let plain = Combatant { sheet, action, one_offs: Vec::new() };
        let items = Item::all(self.system.about(), &likeness.sheet);
        let item_moves = items.iter().enumerate().map(|(place, item)| self.read_item(place, item)).collect();
        let mut character = Character::new(self.system.about(), likeness, entrant, items, item_moves);
        character.strikes_first = self.system.strikes_first(&self.rules, &plain);
        self.is_plain &=
            [Manner::Usual, Manner::Opening].into_iter().all(|manner| character.steady_move(manner).is_some());
        // A standing order may read anything that a rule can.
        let reads = |word: &str| character.mentions(word);

        self.game.reads_the_round |= reads("round");

        self.game.reads_the_usual_move |= reads("target") && (reads("move") || reads("weapon"));
        self.has_kinds |= self.game.reads_the_usual_move;
        self.follows_uses |= reads("left") || self.game.reads_the_usual_move;

        let usual = character.place_of_pick(self.system.about().usual_move(&plain.sheet));
        self.characters.push(character);
        self.add_kind(self.characters.len() - 1, Vec::new(), usual, plain)
    }

    fn add_kind(
        &mut self,
        character: usize,
        moving: Vec<ConditionId>,
        usual: Option<usize>,
        combatant: Combatant,
    ) -> KindId {
        let first_row = self.rows;
        self.rows += Manner::COUNT * self.characters[character].moves.len();
        self.characters[character].kinds.push(self.kinds.len());
        self.kinds.push(FighterKind {
            character,
            moving,
            usual,
            first_row,
            combatant,
            sections: OnceCell::new(),
            formulas: OnceCell::new(),
            stats: OnceCell::new(),
            defeat: OnceCell::new(),
            initiative_roll: OnceCell::new(),
        });
        self.kinds.len() - 1
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The rulebook, if there is one, with a kind's fields read in.
    #[inline(always)]
    pub(crate) fn sections(&self, kind: KindId) -> Option<&dyn Sections> {
        let kind = &self.kinds[kind];
        kind.sections.get_or_init(|| self.system.sections(&self.rules, &kind.combatant)).as_deref()
    }

    /// A kind's `Round:`, if that is no more than a number and a die.
    #[inline(always)]
    pub(super) fn initiative_roll(&self, kind: KindId) -> Option<&Shortcut> {
        let read = || self.sections(kind)?.shortcut(Solo::Round).filter(Shortcut::changes_nothing);
        self.kinds[kind].initiative_roll.get_or_init(read).as_ref()
    }

    /// Whether a dice field on anyone's sheet reads state, so that the rules read more than `About` says.
    pub(crate) fn names_state(&self) -> bool {
        (0..self.kinds.len()).any(|kind| self.sections(kind).is_some_and(Sections::names_state))
    }

    /// As `sections`. A built-in system has those of a house rule that changes nothing.
    pub(super) fn formulas_of(&self, kind: KindId) -> Result<&dyn Sections, Stop> {
        if let Some(own) = self.sections(kind) {
            return Ok(own);
        }
        let language = self.language.get_or_init(|| self.system.as_a_rulebook());
        let formulas = self.kinds[kind].formulas.get_or_init(|| language.sections(&self.rules, self.combatant(kind)));
        formulas.as_deref().ok_or_else(|| Stop::Fault(language.fault().unwrap_or_default().to_owned()))
    }

    #[inline(always)]
    pub(super) fn footing(&self, kind: KindId, vitals: &mut Vitals) -> Result<Footing, Stop> {
        let by_guards = self.kinds[kind].defeat.get().and_then(|defeat| defeat.by_guards(vitals));
        by_guards.map_or_else(|| self.work_out_footing(kind, vitals), Ok)
    }

    #[inline(never)]
    fn work_out_footing(&self, kind: KindId, vitals: &mut Vitals) -> Result<Footing, Stop> {
        let sections = self.sections(kind).filter(|_| self.game.has_defeat);
        let defeat = self.kinds[kind].defeat.get_or_init(|| Defeat::new(sections));
        defeat.footing(sections, vitals, &mut self.no_dice.borrow_mut())
    }

    #[inline(always)]
    pub(super) fn row(&self, kind: KindId, place: usize, manner: Manner) -> usize {
        self.kinds[kind].first_row + Manner::COUNT * place + manner as usize
    }

    /// One kind's move on a first target of another.
    #[inline(always)]
    pub(crate) fn meeting(&self, attacker: KindId, made: usize, manner: Manner, defender: KindId) -> Meeting {
        Meeting {
            attacker,
            made,
            manner,
            row: self.row(attacker, made, manner),
            defender,
            is_on_oneself: false,
            nth: 0,
        }
    }

    pub(crate) fn declare(&self, meeting: Meeting) -> Result<Box<dyn AnyAttack>, Refusal> {
        let parties @ [attacker, defender] = &self.parties(meeting);
        let is_as_read = !meeting.is_on_oneself && attacker.one_offs.is_empty() && defender.one_offs.is_empty();
        let [ours, theirs] = [meeting.attacker, meeting.defender].map(|kind| self.stats(kind));
        let declared = is_as_read.then(|| ours.declare(&self.rules, &attacker.action, (theirs, &defender.action)));
        declared.flatten().unwrap_or_else(|| self.system.declare(&self.rules, parties.each_ref()))
    }

    pub(crate) fn stats(&self, kind: KindId) -> &dyn AnyStats {
        let kind = &self.kinds[kind];
        &**kind.stats.get_or_init(|| self.system.stats(&self.rules, &kind.combatant))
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
        attacker.action =
            character.action(meeting.made, meeting.manner).with(ON_ONESELF, meeting.is_on_oneself.then_some(true));
        [attacker.one_offs, defender.one_offs] = character.one_offs(meeting.manner);
        [attacker, defender]
    }

    /// The kind that a fighter of this one is with these conditions and this usual move, which may be a new one.
    pub(super) fn kind_with(&mut self, kind: KindId, conditions: &[HeldCondition], usual: usize) -> KindId {
        self.moving.clear();
        for held in conditions.iter().filter(|held| self.conditions[held.id].moves_stats) {
            self.moving.insert(self.moving.partition_point(|id| *id < held.id), held.id);
        }
        let character = self.kinds[kind].character;
        let known = &self.characters[character].kinds;
        let first = &self.kinds[known[0]];
        let usual = if self.game.reads_the_usual_move { Some(usual) } else { first.usual };
        if let Some(kind) =
            known.iter().find(|kind| self.kinds[**kind].moving == self.moving && self.kinds[**kind].usual == usual)
        {
            return *kind;
        }
        let mut combatant = first.combatant.clone();
        let conditions: Vec<Condition> = self.moving.iter().map(|id| self.conditions[*id].condition.clone()).collect();
        combatant.set_conditions(&conditions);
        if let Some(made) =
            usual.filter(|_| usual != first.usual).and_then(|place| self.characters[character].listed_at(place))
        {
            let about = self.system.about();
            let action = about.usual_action(&combatant.sheet).with(PICK_KEY, made.pick);
            combatant.sheet.set(&about.usual.key, action);
        }
        self.add_kind(character, self.moving.clone(), usual, combatant)
    }

    /// Forgets all but the first so many kinds, of which every fighter must be one.
    pub(super) fn keep_kinds(&mut self, count: usize) {
        self.rows = self.kinds.get(count).map_or(self.rows, |kind| kind.first_row);
        self.kinds.truncate(count);
        for character in &mut self.characters {
            character.kinds.retain(|kind| *kind < count);
        }
    }

    pub(super) fn amount(&mut self, formula: &str) -> AmountId {
        self.formulas.iter().position(|known| known == formula).unwrap_or_else(|| {
            self.formulas.push(formula.to_owned());
            self.formulas.len() - 1
        })
    }
}
