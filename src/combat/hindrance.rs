//! Why a move that someone would choose cannot be made.

use super::{ChosenMove, Combat, MoveRule, Shortage, Who};
use crate::rules::{Names, Refusal, Stop, Test};

/// Why a fighter cannot make a move just now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Lack(Shortage),
    /// It is their turn, and what is left of that has no room for it.
    NoRoom,
    /// A sentence.
    Refused(String),
}

impl Combat {
    /// A sentence, if the move cannot be made as it is written.
    pub(super) fn flaw_of(&self, ChosenMove { user, place, .. }: ChosenMove) -> Option<String> {
        let character = self.roster.character(self.position.fighters[user].kind);
        Some(format!("{:.40} cannot be used. {}", character.id_and_name(place).1, character.flaw(place)?))
    }

    pub(super) fn use_allowed(
        &self,
        ChosenMove { user, place, manner }: ChosenMove,
    ) -> Result<Option<Box<dyn Test>>, Refusal> {
        let kind = self.position.fighters[user].kind;
        let sections =
            self.roster.sections(kind).filter(|_| matches!(self.move_at(user, place).rule, MoveRule::Written));
        sections.map_or(Ok(None), |sections| sections.use_allowed(&self.roster.character(kind).action(place, manner)))
    }

    /// Why someone cannot make a move now, on any target or on this one.
    pub(crate) fn hindrance(&mut self, choice: ChosenMove, target: Option<Who>) -> Result<Option<Hindrance>, Stop> {
        self.hold(choice.user, choice.place);
        let hindrance = self.find_hindrance(choice, target);
        self.put_down(choice.user);
        hindrance.or_else(|refusal| refusal.unless_stopped().map(|()| Some(Hindrance::Refused(refusal.to_string()))))
    }

    fn find_hindrance(&mut self, choice: ChosenMove, target: Option<Who>) -> Result<Option<Hindrance>, Refusal> {
        let user = choice.user;
        let made = *self.move_at(choice.user, choice.place);
        if let Some(flaw) = self.flaw_of(choice) {
            return Err(Refusal::Forbidden(flaw));
        }
        if let Some(lack) = self.lack(user, &made) {
            return Ok(Some(Hindrance::Lack(lack)));
        }
        if let Some(test) = self.use_allowed(choice)? {
            let pair = &mut self.position.pair(&mut self.occasion, user, user);
            if !test.holds(pair)? {
                return Err(Refusal::Forbidden(format!("{}.", test.why_not(pair))));
            }
        }
        if let Some(target) = target.filter(|_| matches!(made.rule, MoveRule::Written)) {
            let meeting = self.meeting(choice, target, 0);
            let attack = self.roster.declare(meeting)?;
            let parties = self.roster.parties(meeting);
            let names = Names { attacker: parties[0].name(), defender: parties[1].name() };
            let pair = &mut self.position.pair(&mut self.occasion, user, target);
            if !attack.allows(pair)? {
                return Err(Refusal::Forbidden(attack.why_refused(pair, names)));
            }
        }
        let turn = self.position.acting.filter(|acting| acting.who == user).map(|acting| acting.turn);
        let attacks = self.position.fighters[user].attacks_per_turn;
        Ok(turn.filter(|turn| !turn.has_room_for(&self.ready(choice).spending, attacks)).map(|_| Hindrance::NoRoom))
    }
}
