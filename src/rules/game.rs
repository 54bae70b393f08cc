//! What a rulebook adds to a fight besides its moves' rules. A built-in system has none of it.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::condition::Condition;
use super::{Fraction, Pair, Refusal, Stop, Vitals};
use crate::dice::{Random, Umpire};
use crate::rulebook::{BookWording, Guard, Guards, HP, Occasion, Setting, Shortcut, Solo};
use crate::schema::Action;

/// Plain facts about a rulebook, so that a fight asks nothing of one that has nothing to say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    /// In the order of the text, which is that of their bits. Each has its `Lasts`.
    pub conditions: Vec<Condition>,
    /// The conditions that have lines to run as their bearer's turn starts.
    pub start_turns: u32,
    /// The conditions that move a number of a house rule's base.
    pub moves_the_base: u32,
    /// The keys of the state that no rest or fight resets.
    pub kept: Vec<String>,
    /// The places among a fighter's vitals that damage comes off. With none, it comes off HP.
    pub damage_takes: Vec<usize>,
    pub has_use: bool,
    /// One of its rules has an `Allowed`.
    pub has_allowed: bool,
    pub has_order: bool,
    pub has_round: bool,
    /// `Round:` has an `Initiative`.
    pub sorts_each_round: bool,
    pub has_turn: bool,
    pub has_turn_end: bool,
    pub has_dying: bool,
    /// It has a `Defeat:`.
    pub has_defeat: bool,
    /// It gives `Attacks per turn` a default or a formula, or a condition moves that.
    pub sets_attacks: bool,
    /// It has a `gets`, a `loses` or a reply.
    pub has_happenings: bool,
    pub reads_the_crowd: bool,
    pub reads_the_round: bool,
    /// It reads a field of a fighter's usual move.
    pub reads_the_usual_move: bool,
    /// It reads or changes `Uses left`.
    pub touches_uses: bool,
    /// The keys of the sheet's numbers that `Attack` reads of its target, in the sheet's order.
    pub defences: Vec<String>,
    pub wording: Option<Arc<dyn BookWording>>,
}

impl Game {
    /// Whether a turn is only `Turn:` and attacks, which touch nothing but two fighters' numbers.
    pub(crate) fn is_plain(&self) -> bool {
        let needs = [
            !self.conditions.is_empty(),
            self.has_use,
            self.sets_attacks,
            self.reads_the_usual_move,
            self.has_round,
            self.has_turn_end,
            self.has_dying,
            self.has_defeat,
            self.has_happenings,
            self.reads_the_crowd,
            self.reads_the_round,
            self.touches_uses,
        ];
        !needs.contains(&true)
    }

    /// Deals damage that no rule dealt, such as an item's or the GM's. It takes each number to 0 in turn.
    pub(crate) fn wound(&self, vitals: &mut Vitals, mut damage: i32) {
        let places = if self.damage_takes.is_empty() { &[HP][..] } else { &self.damage_takes };
        for &place in places {
            let taken = damage.min(vitals.numbers[place]).max(0);
            vitals.numbers[place] -= taken;
            damage -= taken;
        }
    }

    /// The place of the condition of this name.
    pub(crate) fn condition_called(&self, name: &str) -> Option<usize> {
        self.conditions.iter().position(|condition| condition.is_named(name))
    }
}

/// A rulebook with one fighter's fields read in.
pub(crate) trait Sections: Any {
    /// Gives the section's `Initiative`, its `Acts`, or its one formula's value. With no `Acts` that is 1.
    fn run(
        &self,
        section: Solo,
        vitals: &mut Vitals,
        occasion: &mut Occasion,
        umpire: &mut dyn Umpire,
    ) -> Result<Fraction, Stop>;

    /// As `run`, in its compiled form.
    fn run_unattended(
        &self,
        section: Solo,
        vitals: &mut Vitals,
        occasion: &mut Occasion,
        random: &mut Random,
    ) -> Result<Fraction, Stop>;

    /// For `Solo::Down` and `Solo::Dead`.
    fn guards(&self, section: Solo) -> Option<Guards>;

    /// What a section comes to, if that is so little that it can be done in place of `run_unattended`.
    fn shortcut(&self, section: Solo) -> Option<Shortcut>;

    /// Whether a dice field of their sheet or of one of their moves names their state, which the text cannot foretell.
    fn names_state(&self) -> bool;

    /// The key of each of the sheet's numbers that the rulebook's conditions move, and how far.
    fn shifts(&self, vitals: &Vitals) -> Vec<(String, i32)>;

    /// What `allies(…)` and `enemies(…)` see of them.
    fn setting(&self) -> Result<Rc<Setting>, Stop>;

    /// The `Allowed` of `Use:` for an action, if there is one. It has no target, so it reads only the attacker.
    fn use_allowed(&self, action: &Action) -> Result<Option<Box<dyn Test>>, Refusal>;

    /// The text of a standing order for an action, on a target who may be themselves.
    fn when(&self, text: &str, action: &Action, target: &dyn Sections) -> Result<Box<dyn Test>, Refusal>;
}

/// A question with no dice.
pub(crate) trait Test {
    fn guard(&self) -> Option<Guard>;

    /// Where it has no `guard`: one that it asks first, and without which it is no.
    fn necessary_guard(&self) -> Option<Guard>;

    fn holds(&self, pair: &mut Pair) -> Result<bool, Stop>;

    /// The facts that make it no: "MP 3 < Cost 5".
    fn why_not(&self, pair: &mut Pair) -> String;
}
