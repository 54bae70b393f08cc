use std::any::Any;

use serde::{Deserialize, Serialize};

use super::reading::{ScriptReader, verdict_key};
use super::script::LARGEST_SHOWN_POOL;
use super::{Die, Face, Listener, Mark, Question, Random, Role, Script, Source, Umpire};

/// Who types their own dice instead of having them rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Typists {
    pub attacker: bool,
    pub defender: bool,
}

/// What an attack waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Die(Face),
    Answer(OpenQuestion),
}

/// A `Question` that waits for its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenQuestion {
    pub owner: Role,
    pub key: String,
    pub name: String,
    pub explanation: String,
    pub yes: String,
    pub no: String,
    /// What a yes costs, in words.
    pub cost: Option<String>,
}

impl From<&Question<'_>> for OpenQuestion {
    fn from(question: &Question) -> Self {
        OpenQuestion {
            owner: question.owner,
            key: question.key.to_owned(),
            name: question.name.to_owned(),
            explanation: question.explanation.to_owned(),
            yes: question.yes.to_owned(),
            no: question.no.to_owned(),
            cost: question.cost.map(|(amount, of)| format!("{amount} {of}")),
        }
    }
}

/// A pass or a fail that the GM may overrule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub owner: Role,
    pub subject: String,
    pub by_rule: bool,
    pub overruled: Option<bool>,
}

impl Verdict {
    pub(crate) fn key(&self) -> String {
        verdict_key(self.owner, &self.subject)
    }
}

/// The source for play. It follows a script, rolls what the script lacks, and keeps everything that happened.
///
/// Where it needs a person it records the need and goes deaf: the rule runs on with stand-in answers, and the caller
/// discards the result. That keeps pausing out of the rules.
pub(crate) struct Recorder<'a> {
    reading: ScriptReader<'a>,
    typists: Typists,
    random: &'a mut Random,
    pub faces: Vec<Face>,
    pub steps: Vec<Box<dyn Any>>,
    pub verdicts: Vec<Verdict>,
    /// Where the GM overruled the damage: what the rules gave, and what it is.
    pub damage_by_rule: Option<[i64; 2]>,
    pub need: Option<Need>,
    /// If the die needed is the first of several that are only added up: all of them as one, so that their total can be
    /// typed.
    pub total: Option<Face>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(script: &'a Script, typists: Typists, random: &'a mut Random) -> Self {
        let (faces, steps, verdicts) = Default::default();
        Recorder {
            reading: ScriptReader::new(script),
            typists,
            random,
            faces,
            steps,
            verdicts,
            damage_by_rule: None,
            need: None,
            total: None,
        }
    }

    /// The script's faces that the attack did not reach, which a correction may need again.
    pub(crate) fn spare_faces(&self) -> Vec<Face> {
        self.reading.unused().cloned().collect()
    }

    fn is_typed(&self, die: Die) -> bool {
        match die.owner {
            Role::Attacker => self.typists.attacker,
            Role::Defender => self.typists.defender,
        }
    }

    fn draw(&mut self, die: Die, count: i32) -> i32 {
        let stand_in = die.low * count;

        if self.need.is_some() {
            return stand_in;
        }
        let face = match self.reading.take(die, count) {
            Some(face) => Face { dropped: false, exploded: false, ..face.clone() },
            None if self.is_typed(die) => {
                self.need = Some(Need::Die(Face::of(die, count, stand_in)));
                return stand_in;
            }
            None => Face::of(die, count, self.random.total(die, count)),
        };
        let value = face.value;
        self.faces.push(face);
        value
    }
}

impl Source for Recorder<'_> {
    fn roll(&mut self, die: Die) -> i32 {
        self.draw(die, 1)
    }

    fn pool(&mut self, die: Die, count: i32) -> i32 {
        if count > LARGEST_SHOWN_POOL {
            return self.draw(die, count);
        }
        self.given_total(die, count).unwrap_or_else(|| (0..count).map(|_| self.draw(die, 1)).sum())
    }

    fn given_total(&mut self, die: Die, count: i32) -> Option<i32> {
        if count < 2 || self.need.is_some() {
            return None;
        }
        if self.reading.has(die, count) {
            return Some(self.draw(die, count));
        }
        if self.is_typed(die) && !self.reading.has(die, 1) {
            self.total = Some(Face::of(die, count, die.low * count));
        }
        None
    }

    fn ask(&mut self, question: &Question) -> Option<bool> {
        let answer = self.reading.answer(question);
        if answer.is_none() {
            self.need.get_or_insert(Need::Answer(question.into()));
        }
        answer
    }

    fn mark(&mut self, back: usize, mark: Mark) {
        match (self.faces.iter_mut().rev().nth(back), mark) {
            _ if self.need.is_some() => {}
            (Some(face), Mark::Dropped) => face.dropped = true,
            (Some(face), Mark::Exploded) => face.exploded = true,
            (None, _) => {}
        }
    }
}

impl Umpire for Recorder<'_> {
    fn verdict(&mut self, owner: Role, subject: &str, by_rule: bool) -> bool {
        let overruled = self.reading.verdict(owner, subject);
        if self.need.is_none() {
            self.verdicts.push(Verdict { owner, subject: subject.to_owned(), by_rule, overruled });
        }
        overruled.unwrap_or(by_rule)
    }

    fn damage(&mut self, by_rule: i64) -> i64 {
        let overruled = self.reading.damage();
        self.damage_by_rule = self.damage_by_rule.or(overruled.map(|ruled| [by_rule, ruled]));
        overruled.unwrap_or(by_rule)
    }
}

impl Listener for Recorder<'_> {
    fn listens(&self) -> bool {
        self.need.is_none()
    }

    fn hear(&mut self, step: Box<dyn Any>) {
        // A step that was under way when a die was needed has a stand-in for it.
        if self.listens() {
            self.steps.push(step);
        }
    }
}
