//! A matchup's move, ready to be run.

use super::moves::{ON_ONESELF, SheetMove, Targets};
use super::sheet::PLAYER;
use super::{AnyAttack, Blow, Combatant, Footing, Matchup, Pair, Refusal, Stop, Vitals};
use crate::dice::{Random, Umpire};
use crate::rulebook::{CrowdMember, HERO, Happening, Occasion, REPLY, ROUND, USES_LEFT};

pub(crate) struct Declared<'a> {
    pub matchup: &'a Matchup,
    /// The user, with the move picked, and the target. For a move on oneself, both are the user.
    pub parties: [Combatant; 2],
    pub made: SheetMove,
    pub attack: Box<dyn AnyAttack>,
    /// The attacker and the defender as its rule finds them, which is with a use spent.
    pub vitals: [Vitals; 2],
    pub occasion: Occasion,
    pub first_target: bool,
    /// Which of the two vitals is its target's.
    pub target: usize,
    footings: [FootingOf; 2],
}

type FootingOf = Box<dyn Fn(&Vitals) -> Footing>;

/// One way that a move goes on one target.
pub(crate) struct Ending {
    pub blow: Blow<()>,
    pub vitals: [Vitals; 2],
    pub happenings: Vec<Happening>,
}

impl<'a> Declared<'a> {
    /// An attacker who has `paid` against an earlier target goes on, whatever that left of them.
    pub(crate) fn new(matchup: &'a Matchup, paid: bool) -> Result<Self, Refusal> {
        let Matchup { system, rules, attacker, defender, around } = matchup;
        let about = system.about();
        let made = about.move_of(&attacker.sheet, &attacker.action);
        let is_in_a_fight = around.round > 0;
        let is_on_oneself =
            attacker.action.get(ON_ONESELF).is_some() || (made.targets == Targets::User && !is_in_a_fight);
        let action =
            about.with_a_move(&attacker.sheet, &attacker.action).with(ON_ONESELF, is_on_oneself.then_some(true));
        let parties =
            [Combatant { action, ..attacker.clone() }, if is_on_oneself { attacker } else { defender }.clone()];
        let attack = system.declare(rules, parties.each_ref())?;

        let mut vitals = parties.each_ref().map(|one| about.vitals(&one.sheet));
        if !is_in_a_fight {
            vitals[1].numbers[HERO] = vitals[0].numbers[HERO] ^ i32::from(made.targets.is_hostile());
        }
        for one in &mut vitals {
            one.numbers[ROUND] = around.round.clamp(1, i32::MAX as u32) as i32;
        }
        vitals[0].numbers[REPLY] = around.is_reply.into();
        vitals[0].numbers[USES_LEFT] = (made.uses_left - i32::from(made.uses.is_some() && !paid)).max(0);

        let footings = parties.each_ref().map(|one| Box::new(system.footing_of(rules, one)) as FootingOf);
        let first_target = !paid;
        let target = usize::from(!is_on_oneself);
        let occasion = Occasion::default();
        let mut declared =
            Declared { matchup, parties, made, attack, vitals, occasion, first_target, target, footings };
        let is_hazard = about.hazard.as_ref().is_some_and(|hazard| hazard.action.given(&attacker.action).is_some());
        if !declared.stands(0, &vitals) && !is_hazard && !paid {
            return Err(Refusal::AttackerDown(attacker.name().to_owned()));
        }
        if !declared.stands(target, &vitals) && declared.made.targets.is_hostile() && !paid && !is_in_a_fight {
            return Err(Refusal::DefenderDown(defender.name().to_owned()));
        }
        declared.gather_the_crowd()?;
        if paid && about.game.has_use {
            // What `Use:` rolled for the first target is not known here, so one throw of it stands in.
            declared.attack.prepare(&mut Pair::of(&mut vitals, &mut declared.occasion), &mut Random::seeded(0))?;
            declared.occasion.happenings.clear();
        }
        Ok(declared)
    }

    fn gather_the_crowd(&mut self) -> Result<(), Stop> {
        let Matchup { system, rules, around, .. } = self.matchup;
        if !system.about().game.reads_the_crowd || around.others.is_empty() {
            return Ok(());
        }
        let others = around.others.iter().map(|sheet| Combatant::new(sheet.clone()));
        for one in self.parties[..=self.target].iter().cloned().chain(others) {
            let Some(sections) = system.sections(rules, &one) else { continue };
            let mut numbers = system.about().vitals(&one.sheet).numbers;
            numbers[HERO] = PLAYER.is_on(&one.sheet).into();
            self.occasion.crowd.push(CrowdMember { stands: true, numbers, setting: sections.setting()? });
        }
        self.occasion.places = [0, self.target];
        Ok(())
    }

    /// Whether one of the two stands, where they have these vitals.
    #[inline]
    pub(crate) fn stands(&self, which: usize, vitals: &[Vitals; 2]) -> bool {
        self.footing(which, vitals) == Footing::Standing
    }

    #[inline]
    pub(crate) fn footing(&self, which: usize, vitals: &[Vitals; 2]) -> Footing {
        self.footings[which](&vitals[which])
    }

    /// Runs the move once with the umpire's dice, without asking whether it is allowed.
    pub(crate) fn run(&self, umpire: &mut dyn Umpire) -> Result<Ending, Stop> {
        let mut vitals = self.vitals;
        let mut occasion = self.occasion.clone();
        let blow = self.attack.run(self.first_target, &mut Pair::of(&mut vitals, &mut occasion), umpire)?;
        Ok(Ending { blow, vitals, happenings: occasion.happenings })
    }

    /// Refuses it if the rules do. Only its first target is asked about.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let Declared { matchup: Matchup { system, rules, .. }, parties: [user, _], made, .. } = self;
        let refuse =
            |why: &str| Err(Refusal::Forbidden(format!("{} cannot use {:.40}. {why}", user.name(), made.name)));
        if !self.first_target {
            return Ok(());
        }
        if let Some(flaw) = &made.terms.flaw {
            return refuse(flaw);
        }
        if made.uses_left == 0 {
            return refuse("It has no uses left.");
        }
        let mut vitals = self.vitals;
        let mut occasion = self.occasion.clone();
        vitals[0].numbers[USES_LEFT] = made.uses_left;
        let pair = &mut Pair::of(&mut vitals, &mut occasion);
        let sections = system.about().game.has_use.then(|| system.sections(rules, user)).flatten();
        if let Some(test) = sections.map_or(Ok(None), |sections| sections.use_allowed(&user.action))?
            && !test.holds(pair)?
        {
            return refuse(&format!("{}.", test.why_not(pair)));
        }
        if self.attack.allows(pair)? {
            Ok(())
        } else {
            Err(Refusal::Forbidden(self.attack.why_refused(pair, self.matchup.names())))
        }
    }
}
