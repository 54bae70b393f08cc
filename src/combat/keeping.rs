//! Keeps up to date all that follows from a fighter's state: their footing, their kind, and what the rules see of them.

use super::{Combat, Footing, Side, Who};

use crate::rulebook::{self, CrowdMember, HERO, ROUND, Solo, USES_LEFT};
use crate::rules::Stop;
use crate::rules::moves::{MOST_ATTACKS, Refill, first_attack};

impl Combat {
    /// To be called after anything has been set from outside.
    pub(crate) fn take_stock(&mut self) {
        self.occasion.crowd.clear();
        self.show_the_round();
        for who in 0..self.position.fighters.len() {
            let fighter = &mut self.position.fighters[who];
            fighter.vitals.numbers[HERO] = (fighter.side == Side::Heroes).into();
            self.take_up_the_usual(who);
            self.follow_conditions(who);
        }
        self.position.list_the_standing();
        self.keep_the_crowd();
    }

    /// Whether `take_stock` has more to do than to list those who have HP.
    #[inline(always)]
    pub(crate) fn follows_more_than_hp(&self) -> bool {
        let roster = &self.roster;
        roster.looks_past_hp || roster.follows_uses || roster.sets_attacks || roster.game.reads_the_round
    }

    pub(super) fn show_the_round(&mut self) {
        if !self.roster.game.reads_the_round {
            return;
        }
        let round = self.position.round.saturating_add(self.earlier_rounds).max(1);
        for fighter in &mut self.position.fighters {
            fighter.vitals.numbers[ROUND] = round.try_into().unwrap_or(i32::MAX);
        }
    }

    /// The rules that read the crowd have it kept up to date.
    pub(super) fn keep_the_crowd(&mut self) {
        self.occasion.crowd.clear();
        if self.roster.game.reads_the_crowd {
            self.gather_the_crowd();
        }
    }

    /// For a standing order that reads the crowd, under rules that do not.
    #[inline(never)]
    pub(super) fn bring_the_crowd_up_to_date(&mut self) {
        if self.occasion.crowd.is_empty() {
            return self.gather_the_crowd();
        }
        for (member, fighter) in self.occasion.crowd.iter_mut().zip(&self.position.fighters) {
            member.take_in(fighter.stands(), &fighter.vitals.numbers);
        }
    }

    fn gather_the_crowd(&mut self) {
        for who in 0..self.position.fighters.len() {
            match self.member(who) {
                Ok(member) => self.occasion.crowd.push(member),
                Err(stop) => return self.halt(stop),
            }
        }
    }

    fn member(&self, who: Who) -> Result<CrowdMember, Stop> {
        let fighter = &self.position.fighters[who];
        let setting = self.roster.formulas_of(fighter.kind)?.setting()?;
        Ok(CrowdMember { stands: fighter.stands(), numbers: fighter.vitals.numbers, setting })
    }

    /// To be called after anything that may have changed this fighter's vitals.
    #[inline(always)]
    pub(super) fn check_on(&mut self, who: Who) {
        let fighter = &self.position.fighters[who];
        if self.roster.looks_past_hp {
            self.look_over(who);
        } else if fighter.vitals.stands() != (fighter.footing == Footing::Standing) {
            self.position.set_footing(who, if fighter.vitals.stands() { Footing::Standing } else { Footing::Down });
        }
    }

    #[inline(never)]
    fn look_over(&mut self, who: Who) {
        let fighter = &mut self.position.fighters[who];
        match self.roster.footing(fighter.kind, &mut fighter.vitals) {
            Ok(footing) => self.position.set_footing(who, footing),
            Err(stop) => self.halt(stop),
        }
        if self.roster.game.reads_the_crowd
            && let Some(member) = self.occasion.crowd.get_mut(who)
        {
            let fighter = &self.position.fighters[who];
            member.take_in(fighter.stands(), &fighter.vitals.numbers);
        }
    }

    /// To be called after a fighter's conditions, or their usual move, have changed.
    pub(crate) fn follow_conditions(&mut self, who: Who) {
        let fighter = &mut self.position.fighters[who];
        let conditions = &self.position.conditions[who];
        let written = self.roster.written_conditions;
        let bits = conditions.iter().filter(|held| held.id < written).fold(0, |bits, held| bits | 1 << held.id);
        fighter.vitals.numbers[rulebook::CONDITIONS] = bits;
        fighter.has_conditions = !conditions.is_empty();
        if self.roster.has_kinds {
            let kind = self.roster.kind_with(fighter.kind, conditions, fighter.usual);
            if kind != std::mem::replace(&mut fighter.kind, kind) && !self.occasion.crowd.is_empty() {
                self.keep_the_crowd();
            }
        }
        if self.roster.sets_attacks {
            self.count_attacks(who);
        }
        self.check_on(who);
    }

    /// `Attacks per turn` is a field of the sheet, so in a fight only conditions can move it.
    #[inline(never)]
    fn count_attacks(&mut self, who: Who) {
        let fighter = &mut self.position.fighters[who];
        let Some(sections) = self.roster.sections(fighter.kind).filter(|_| !fighter.is_passive) else { return };
        self.occasion.places = [who; 2];
        let count = sections.run_unattended(
            Solo::AttacksPerTurn,
            &mut fighter.vitals,
            &mut self.occasion,
            &mut self.roster.no_dice.borrow_mut(),
        );
        match count {
            Ok(count) => fighter.attacks_per_turn = count.floor().clamp(0, MOST_ATTACKS.into()) as u8,
            Err(stop) => self.halt(stop),
        }
    }

    /// The place of the move that a fighter's sheet picks, or else of their first attack that has a use left.
    pub(crate) fn usual_move(&self, who: Who) -> usize {
        let fighter = &self.position.fighters[who];
        let character = self.roster.character(fighter.kind);
        character.picked_by_the_sheet.unwrap_or_else(|| {
            let listed = &character.moves[character.items.len()..character.moves.len() - 1];
            let left = |place: usize| self.position.uses_left[fighter.first_use + place];
            character.items.len() + first_attack(listed.iter().map(|made| (made.targets, made.takes, left(made.place))))
        })
    }

    /// Has the rules read this move's uses as the fighter's `Uses left`.
    #[inline(always)]
    pub(super) fn hold(&mut self, who: Who, place: usize) {
        if self.roster.follows_uses {
            let fighter = &mut self.position.fighters[who];
            fighter.held = place;
            fighter.vitals.numbers[USES_LEFT] = self.position.uses_left[fighter.first_use + place];
        }
    }

    /// As `hold`, for as long as they are making the move.
    #[inline(always)]
    pub(super) fn take_in_hand(&mut self, who: Who, place: usize) {
        if self.roster.follows_uses {
            self.making = Some(who);
            self.hold(who, place);
        }
    }

    /// Undoes `take_in_hand`.
    #[inline(always)]
    pub(super) fn put_away(&mut self, who: Who) {
        if self.roster.follows_uses {
            self.making = None;
            self.take_up_the_usual(who);
        }
    }

    /// Undoes `hold`.
    #[inline(always)]
    pub(super) fn put_down(&mut self, who: Who) {
        if self.roster.follows_uses {
            self.hold(who, self.position.fighters[who].usual);
        }
    }

    /// To be called after a fighter's uses have changed, unless they are in the middle of a move.
    #[inline(never)]
    pub(super) fn take_up_the_usual(&mut self, who: Who) {
        let usual = self.usual_move(who);
        let was = std::mem::replace(&mut self.position.fighters[who].usual, usual);
        self.put_down(who);
        if was != usual {
            self.follow_conditions(who);
        }
    }

    /// Takes in what a rule has made of a user's and a target's `Uses left`.
    #[inline(never)]
    pub(super) fn take_in_uses(&mut self, pair: [Who; 2]) {
        for who in pair {
            let fighter = &self.position.fighters[who];
            let is_limited = self.move_at(who, fighter.held).uses.is_some();
            let left = &mut self.position.uses_left[fighter.first_use + fighter.held];
            if is_limited && *left != fighter.vitals.numbers[USES_LEFT] {
                *left = fighter.vitals.numbers[USES_LEFT];
                if self.making != Some(who) {
                    self.take_up_the_usual(who);
                }
            }
        }
    }

    /// Gives a fighter back the uses that come back at this point.
    #[inline(never)]
    pub(crate) fn refill_uses(&mut self, who: Who, at: Refill) {
        let fighter = &self.position.fighters[who];
        for made in &self.roster.character(fighter.kind).moves {
            if let Some(uses) = made.uses.filter(|uses| uses.refill >= at) {
                self.position.uses_left[fighter.first_use + made.place] = uses.most;
            }
        }
        if self.roster.follows_uses {
            self.take_up_the_usual(who);
        }
    }
}
