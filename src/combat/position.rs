//! All that changes in a fight.

use super::sorting::{sort_eight, sort_sixteen};
use super::{Acting, BySide, FighterList, HeldCondition, KindId, Side, Targeting, Turn, Who};
use crate::rulebook::Occasion;
use crate::rules::moves::Targets;
use crate::rules::{Footing, Initiative, Pair, Vitals};
use crate::schema::sort_by;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Position {
    pub fighters: Vec<Participant>,
    /// By fighter.
    pub conditions: Vec<Vec<HeldCondition>>,
    /// For each fighter's each move. With no limit it is 1.
    pub uses_left: Vec<i32>,
    /// Those whose turns come, the fallen too.
    pub order: Vec<Who>,
    /// 0 before the fight begins.
    pub round: u32,
    /// A turn that has begun and not ended.
    pub acting: Option<Acting>,
    /// A side has nobody standing, or the last round has ended.
    pub is_over: bool,
    /// Everyone above this place in the order has had this round's turn.
    pub(super) next: usize,
    /// In the order of turns.
    pub(super) standing: BySide<FighterList>,
    /// It stands in for the defender where a move's target is its user, and no rule then reads it.
    spare: Vitals,
}

/// The alignment makes its size a power of two, so that finding one takes a shift and no multiplication.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Participant {
    pub vitals: Vitals,
    pub side: Side,
    pub kind: KindId,
    /// They have neither fled nor been removed.
    pub is_present: bool,
    /// Their next attack is their first, and is unlike the later ones.
    pub is_opening: bool,
    /// The round of their latest turn.
    pub last_turn: u32,
    pub last_target: Option<Who>,
    pub initiative: Initiative,
    /// A turn that they have begun, and put off until their new place in the order.
    pub delayed: Option<Turn>,
    /// Where their moves start in `Position::uses_left`.
    pub first_use: usize,
    pub attacks_per_turn: u8,
    /// They are only there to be attacked.
    pub is_passive: bool,
    /// These follow from the rest. Every turn asks them, so they are kept at hand.
    pub footing: Footing,
    pub(super) is_standing: bool,
    pub(super) has_conditions: bool,
    pub(super) refills_each_turn: bool,
    /// The places of their usual move, and of the one whose uses are in their vitals, where the rules read those.
    pub(super) usual: usize,
    pub(super) held: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Won(Side),
    NobodyStands,
}

impl Outcome {
    /// From whether any hero stands, and any foe.
    #[inline]
    pub(crate) fn of(stands: [bool; 2]) -> Option<Outcome> {
        match stands {
            [true, true] => None,
            [true, false] => Some(Outcome::Won(Side::Heroes)),
            [false, true] => Some(Outcome::Won(Side::Foes)),
            [false, false] => Some(Outcome::NobodyStands),
        }
    }

    pub(crate) fn sentence(self) -> String {
        match self {
            Outcome::Won(side) => format!("The {} win.", side.name()),
            Outcome::NobodyStands => "Nobody is left standing.".to_owned(),
        }
    }
}

impl Participant {
    #[inline(always)]
    pub(crate) fn stands(&self) -> bool {
        self.is_standing
    }

    #[inline(always)]
    fn can_stand(&self) -> bool {
        (self.footing == Footing::Standing) & self.is_present
    }
}

impl Position {
    /// As `clone_from`, which a derived `Clone` would answer with new allocations.
    pub(crate) fn reset(&mut self, start: &Position) {
        let Position { fighters, conditions, uses_left, order, round, acting, is_over, next, standing, spare: _ } =
            start;
        self.fighters.clone_from(fighters);
        self.conditions.clone_from(conditions);
        self.uses_left.clone_from(uses_left);
        self.order.clone_from(order);
        self.standing.heroes.set(&standing.heroes);
        self.standing.foes.set(&standing.foes);
        (self.round, self.acting, self.is_over, self.next) = (*round, *acting, *is_over, *next);
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        Outcome::of(Side::BOTH.map(|side| !self.standing[side].is_empty()))
    }

    /// To be called after anyone's latest turn has been set from outside.
    #[inline(always)]
    pub(crate) fn look_from_the_top(&mut self) {
        self.next = 0;
    }

    /// To be called after the order, or anyone's side, presence or footing, has been set from outside.
    pub(crate) fn list_the_standing(&mut self) {
        for &who in &self.order {
            let fighter = &mut self.fighters[who];
            fighter.is_standing = fighter.can_stand();
        }
        self.follow_the_order();
        self.is_over = self.outcome().is_some();
    }

    #[inline(always)]
    fn follow_the_order(&mut self) {
        self.look_from_the_top();
        let BySide { heroes, foes } = &mut self.standing;
        FighterList::share_out([heroes, foes], &self.order, |who| {
            let fighter = &self.fighters[who];
            Side::BOTH.map(|side| fighter.is_standing & (fighter.side == side))
        });
    }

    /// Those who tie stay as they are `listed`.
    #[inline(always)]
    pub(super) fn sort_by_initiative(&mut self, listed: &[Who]) {
        self.order.resize(listed.len(), 0);
        if !self.sort_a_few(listed, sort_eight) {
            self.sort_more(listed);
        }
        self.follow_the_order();
    }

    #[inline(never)]
    fn sort_more(&mut self, listed: &[Who]) {
        if !self.sort_a_few(listed, sort_sixteen) {
            self.order.copy_from_slice(listed);
            sort_by(&mut self.order, |one, other| {
                self.fighters[*other].initiative.cmp(&self.fighters[*one].initiative)
            });
        }
    }

    /// Sorts up to `MOST` fighters whose initiatives are small whole numbers, and says whether they were such.
    #[inline(always)]
    fn sort_a_few<const MOST: usize>(&mut self, listed: &[Who], sort: impl Fn(&mut [i32; MOST])) -> bool {
        if listed.len() > MOST {
            return false;
        }
        // The least key goes first. Its low byte is a place in `listed`.
        let mut keys = [i32::MAX; MOST];
        for (nth, key) in keys.iter_mut().enumerate() {
            let Some(who) = listed.get(nth) else { continue };
            let whole = self.fighters[*who].initiative.as_whole();
            let Some(small) = whole.and_then(|whole| i16::try_from(whole).ok()) else { return false };
            *key = -i32::from(small) << 8 | nth as i32;
        }
        sort(&mut keys);
        for (place, key) in self.order.iter_mut().zip(keys) {
            *place = listed[usize::from(key as u8)];
        }
        true
    }

    /// Those who stand on the other side, in the order of turns.
    #[inline(always)]
    pub(super) fn enemies_of(&self, who: Who) -> &[Who] {
        &self.standing[self.fighters[who].side.other()]
    }

    #[inline(always)]
    pub(super) fn list_those_meant(&self, user: Who, targets: Targets, list: &mut FighterList) {
        let ours = self.fighters[user].side;
        list.clear();
        match targets {
            Targets::User => list.push(user),
            Targets::Fallen => {
                for &who in &self.order {
                    let fighter = &self.fighters[who];
                    list.push_if(who, (fighter.footing == Footing::Down) & (fighter.side == ours) & fighter.is_present);
                }
            }
            _ => list.set(&self.standing[if targets.is_hostile() { ours.other() } else { ours }]),
        }
    }

    /// Which of some enemies this fighter aims at. `roll` is given a die's sides.
    #[inline(always)]
    pub(super) fn aim(
        &self,
        who: Who,
        enemies: &[Who],
        targeting: BySide<Targeting>,
        roll: impl FnOnce(i32) -> i32,
    ) -> Option<Who> {
        let fighter = &self.fighters[who];
        targeting[fighter.side].pick(enemies, fighter.last_target, |enemy| self.fighters[enemy].vitals.hp(), roll)
    }

    #[inline(always)]
    pub(crate) fn pair<'a>(&'a mut self, occasion: &'a mut Occasion, user: Who, target: Who) -> Pair<'a> {
        occasion.places = [user, target];
        if user == target {
            return Pair { attacker: &mut self.fighters[user].vitals, defender: &mut self.spare, occasion };
        }
        let Ok([attacker, defender]) = self.fighters.get_disjoint_mut([user, target]) else {
            unreachable!("both are in the fight")
        };
        Pair { attacker: &mut attacker.vitals, defender: &mut defender.vitals, occasion }
    }

    #[inline(always)]
    pub(super) fn set_footing(&mut self, who: Who, footing: Footing) {
        if std::mem::replace(&mut self.fighters[who].footing, footing) != footing {
            self.fall_or_rise(who);
        }
    }

    #[inline(never)]
    fn fall_or_rise(&mut self, who: Who) {
        let fighter = &mut self.fighters[who];
        if fighter.can_stand() {
            let next = self.next;
            self.list_the_standing();
            self.next = next;
        } else {
            fighter.is_standing = false;
            self.standing[fighter.side].retain(|other| other != who);
            self.is_over = self.outcome().is_some();
        }
    }
}
