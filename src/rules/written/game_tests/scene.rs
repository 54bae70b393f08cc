//! Random fighters part-way through a fight.

use crate::dice::Random;
use crate::rulebook::{CONDITIONS, CrowdMember, HERO, Occasion, REPLY, ROUND, USES_LEFT};
use crate::rules::moves::{LIST_KEY, ON_ONESELF, PICK_KEY};
use crate::rules::tests::any_record;
use crate::rules::{Combatant, Refusal, Ruleset, Stop, System, Vitals, declare};
use crate::schema::{Sheet, Switches};

/// The first of them acts.
#[derive(Clone)]
pub(super) struct Scene {
    pub rules: Switches,
    pub fighters: [Combatant; 4],
    pub vitals: [Vitals; 4],
    pub has_a_crowd: bool,
}

impl Scene {
    /// With `types_moves` they have moves of their own, whose dice may be too many to walk face by face.
    pub(super) fn new(system: &Ruleset, seed: u64, types_moves: bool) -> Self {
        let about = system.about();
        let random = &mut Random::seeded(seed);
        let is_extreme = types_moves && seed.is_multiple_of(5);
        let fighters = [(); 4].map(|()| {
            let sheet = Sheet(any_record(&about.fields(), is_extreme, random));
            let sheet = if types_moves { sheet } else { sheet.with(LIST_KEY, ()) };
            // Each makes their usual move, so one count of its uses serves their sections and their move.
            let pick = random.below(about.moves(&sheet).len() as u32);
            let usual = about.usual.group(&sheet).with(PICK_KEY, pick);
            Combatant::new(sheet.with(&about.usual.key, usual))
        });

        let vitals = fighters.each_ref().map(|fighter| about.vitals(&fighter.sheet));
        let rules = any_record(&about.switches.iter().collect::<Vec<_>>(), is_extreme, random).into();
        let mut scene = Scene { rules, fighters, vitals, has_a_crowd: random.below(4) > 0 };
        scene.shuffle(system, random);
        scene
    }

    /// Gives them other conditions, sides and uses, in another round.
    pub(super) fn shuffle(&mut self, system: &Ruleset, random: &mut Random) {
        let about = system.about();
        let round = random.between(1, 3);
        let is_reply = random.below(4) == 0;
        for (fighter, Vitals { numbers, .. }) in self.fighters.iter().zip(&mut self.vitals) {
            let uses = about.move_of(&fighter.sheet, &fighter.action).uses;
            numbers[USES_LEFT] = uses.map_or(1, |uses| random.between(0, uses.most));
            numbers[CONDITIONS] = random.below(1 << about.game.conditions.len()) as i32;
            numbers[HERO] = random.between(0, 1);
            numbers[ROUND] = round;
            numbers[REPLY] = is_reply.into();
        }
    }

    /// For a move on one of them.
    pub(super) fn occasion<S: System>(&self, system: &S, target: usize) -> Result<Occasion, Stop> {
        let mut occasion = Occasion { places: [0, target], ..Occasion::default() };
        for (fighter, vitals) in self.fighters.iter().zip(self.vitals).filter(|_| self.has_a_crowd) {
            let setting = system.sections(&self.rules, fighter).unwrap().setting()?;
            occasion.crowd.push(CrowdMember { stands: vitals.hp() > 0, numbers: vitals.numbers, setting });
        }
        Ok(occasion)
    }

    pub(super) fn declare<S: System>(&self, system: &S, target: usize) -> Result<S::Attack, Refusal> {
        let mut user = self.fighters[0].clone();
        user.action.set(ON_ONESELF, (target == 0).then_some(true));
        declare(system, &self.rules, [&user, &self.fighters[target]])
    }
}
