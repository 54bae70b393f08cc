//! Runs a rulebook's sections about one fighter, and does what any of its rules leave for the fight to do.

use super::making::{CalledReply, MOST_REPLIES};
use super::{Combat, Event, HeldCondition, Participant, Referee, Roster, Who};
use crate::dice::{Random, Umpire};
use crate::rulebook::{Happening, Solo};
use crate::rules::{Fraction, Stop};

impl Combat {
    /// Gives what the section comes to, unless it has stopped.
    pub(super) fn run_section(&mut self, who: Who, section: Solo, referee: &mut dyn Referee) -> Option<Fraction> {
        let Combat { roster, position, occasion, .. } = self;
        let fighter = &mut position.fighters[who];
        let sections = roster.sections(fighter.kind)?;
        occasion.places = [who; 2];
        let ran = match referee.unattended() {
            Some(random) => sections.run_unattended(section, &mut fighter.vitals, occasion, random),
            None => {
                let before = fighter.vitals;
                let rule = &mut |umpire: &mut dyn Umpire| sections.run(section, &mut fighter.vitals, occasion, umpire);
                referee.attend(who, section, rule).inspect_err(|_| {
                    position.fighters[who].vitals = before;
                    occasion.happenings.clear();
                })
            }
        };
        let holder = (!matches!(section, Solo::Order | Solo::Round)).then_some(who);
        match ran {
            Ok(value) => {
                if self.roster.follows_uses || !self.occasion.happenings.is_empty() {
                    self.follow_up(who, who, holder, referee);
                } else {
                    self.check_on(who);
                }
                self.tell(referee, who, Event::Ran(section, value));
                Some(value)
            }
            Err(stop) => {
                self.unless_excused(who, stop, referee);
                None
            }
        }
    }

    /// Runs `Round:` for each who stands, and if it `sorts`, keeps their initiatives.
    pub(super) fn run_the_round(&mut self, sorts: bool, referee: &mut dyn Referee) {
        let mut nth = 0;
        // Most are a number and a die, which change nobody and need no more than the dice.
        if let Some(random) = referee.unattended().filter(|_| sorts && !self.is_heard) {
            nth = roll_plain_initiatives(&self.roster, &mut self.position.fighters, &self.listed, random);
        }
        for nth in nth..self.listed.len() {
            let who = self.listed[nth];
            if self.position.fighters[who].stands()
                && let Some(initiative) = self.run_section(who, Solo::Round, referee).filter(|_| sorts)
            {
                self.position.fighters[who].initiative = initiative;
            }
        }
    }

    #[cold]
    pub(super) fn unless_excused(&mut self, who: Who, stop: Stop, referee: &mut dyn Referee) {
        if let Err(stop) = referee.excuse(who, stop) {
            self.halt(stop);
        }
    }

    /// To be called after any rule has run on a user and a target, in the turn of the `holder`.
    #[inline(never)]
    pub(super) fn follow_up(&mut self, user: Who, target: Who, holder: Option<Who>, referee: &mut dyn Referee) {
        if self.roster.follows_uses {
            self.take_in_uses([user, target]);
        }
        if !self.occasion.happenings.is_empty() {
            self.follow_happenings(user, target, holder, referee);
        }
        self.check_on(target);
        if user != target {
            self.check_on(user);
        }
    }

    #[inline(never)]
    fn follow_happenings(&mut self, user: Who, target: Who, holder: Option<Who>, referee: &mut dyn Referee) {
        let pair = [user, target];
        let mut happenings = std::mem::take(&mut self.occasion.happenings);
        for happening in happenings.drain(..) {
            match happening {
                Happening::Gets { owner, condition, lasts } => {
                    let bearer = pair[owner as usize];
                    let held = HeldCondition {
                        id: condition.into(),
                        left: lasts.map(|lasts| lasts.count),
                        counts_rounds: lasts.is_some_and(|lasts| lasts.in_rounds),
                        giver: user,
                        is_fresh: holder == Some(bearer),
                    };
                    self.give(bearer, held, referee);
                }
                Happening::Loses { owner, condition } => {
                    let bearer = pair[owner as usize];
                    let held = self.position.conditions[bearer].iter().find(|held| held.id == usize::from(condition));
                    if let Some(&held) = held {
                        self.remove(bearer, held, referee);
                    }
                }
                _ if self.replies.len() >= MOST_REPLIES => {}
                Happening::StrikesBack => self.replies.push(CalledReply::Back(target)),
                Happening::StrikesAgain => self.replies.push(CalledReply::Again(target)),
            }
        }
        self.occasion.happenings = happenings;
    }
}

/// Goes down the list for as long as each one's `Round:` is a number and a die, and says how far that was.
#[inline]
fn roll_plain_initiatives(roster: &Roster, fighters: &mut [Participant], listed: &[Who], random: &mut Random) -> usize {
    for (nth, &who) in listed.iter().enumerate() {
        let fighter = &mut fighters[who];
        if fighter.stands() {
            let Some(roll) = roster.initiative_roll(fighter.kind) else { return nth };
            fighter.initiative = Fraction::whole(roll.result(random));
        }
    }
    listed.len()
}
