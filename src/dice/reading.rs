//! Following a script.

use std::cmp::Ordering;

use super::{Die, Face, Listener, Paths, Question, Role, Script, Source, Umpire, Watch};
use crate::schema::sort_by;

/// Reads through a script, giving each face once.
pub(super) struct ScriptReader<'a> {
    script: &'a Script,
    /// The faces that are possible, sorted by die. Those of one die keep the script's order.
    faces: Vec<&'a Face>,
    /// At the first of each die's faces: how many of them have been given.
    given: Vec<usize>,
}

/// Compares a face's die with `count` of another.
fn compare(face: &Face, die: Die, count: i32) -> Ordering {
    let ours = (face.owner, face.low, face.high, face.count, face.stage.as_str(), face.purpose.as_str());
    ours.cmp(&(die.owner, die.low, die.high, count, die.stage, die.purpose))
}

impl<'a> ScriptReader<'a> {
    pub(super) fn new(script: &'a Script) -> Self {
        let is_possible = |face: &&Face| (face.range().0..=face.range().1).contains(&face.value);
        let mut faces: Vec<&Face> = script.faces.iter().filter(is_possible).collect();
        sort_by(&mut faces, |face, other| compare(face, other.die(), other.count));
        ScriptReader { script, given: vec![0; faces.len()], faces }
    }

    /// The place of the die's first face, and its next face to give.
    fn find(&self, die: Die, count: i32) -> Option<(usize, &'a Face)> {
        let first = self.faces.partition_point(|face| compare(face, die, count).is_lt());
        let next = *self.faces.get(first + self.given.get(first)?)?;
        compare(next, die, count).is_eq().then_some((first, next))
    }

    pub(super) fn has(&self, die: Die, count: i32) -> bool {
        self.find(die, count).is_some()
    }

    pub(super) fn take(&mut self, die: Die, count: i32) -> Option<&'a Face> {
        let (first, face) = self.find(die, count)?;
        self.given[first] += 1;
        Some(face)
    }

    pub(super) fn unused(&self) -> impl Iterator<Item = &'a Face> {
        let mut used_until = 0;
        self.faces.iter().zip(&self.given).enumerate().filter_map(move |(place, (&face, given))| {
            used_until = used_until.max(place + given);
            (place >= used_until).then_some(face)
        })
    }

    pub(super) fn answer(&self, question: &Question) -> Option<bool> {
        self.script.answers.get(question.key).copied()
    }

    pub(super) fn verdict(&self, owner: Role, subject: &str) -> Option<bool> {
        let verdicts = &self.script.verdicts;
        if verdicts.is_empty() { None } else { verdicts.get(&verdict_key(owner, subject)).copied() }
    }

    pub(super) fn damage(&self) -> Option<i64> {
        self.script.damage.map(|damage| damage.max(0).into())
    }

    /// Whether it still has anything to say about this stage of the attack.
    fn settles(&self, stage: &str) -> bool {
        self.unused().any(|face| face.stage == stage)
            || Role::BOTH.into_iter().any(|owner| self.verdict(owner, stage).is_some())
            || (stage == "Damage" && self.script.damage.is_some())
    }
}

pub(super) fn verdict_key(owner: Role, subject: &str) -> String {
    match owner {
        Role::Attacker => format!("attacker:{subject}"),
        Role::Defender => format!("defender:{subject}"),
    }
}

/// A script first and another source for the rest, which gives the odds of an attack that is part-way through.
pub(crate) struct ScriptThenSource<'a> {
    reading: ScriptReader<'a>,
    rest: &'a mut dyn Source,
    watch: Option<&'a mut Watch>,
}

impl<'a> ScriptThenSource<'a> {
    pub(crate) fn new(script: &'a Script, rest: &'a mut dyn Source) -> Self {
        rest.labour(script.faces.len() as u32);
        ScriptThenSource { reading: ScriptReader::new(script), rest, watch: None }
    }

    pub(crate) fn watched_by(self, watch: &'a mut Watch) -> Self {
        ScriptThenSource { watch: Some(watch), ..self }
    }
}

impl Source for ScriptThenSource<'_> {
    fn roll(&mut self, die: Die) -> i32 {
        self.reading.take(die, 1).map_or_else(|| self.rest.roll(die), |face| face.value)
    }

    fn contest(&mut self, first: Die, second: Die) -> (i32, i32) {
        match self.reading.find(first, 1).or(self.reading.find(second, 1)) {
            Some(_) => (self.roll(first), self.roll(second)),
            None => self.rest.contest(first, second),
        }
    }

    fn check(&mut self, die: Die, threshold: i32) -> i32 {
        self.reading.take(die, 1).map_or_else(|| self.rest.check(die, threshold), |face| face.value)
    }

    fn pool(&mut self, die: Die, count: i32) -> i32 {
        if let Some(total) = self.given_total(die, count) {
            return total;
        }
        let known = (0..count).map_while(|_| self.reading.take(die, 1));
        let (found, sum) = known.fold((0, 0), |(found, sum), face| (found + 1, sum + face.value));
        sum + self.rest.pool(die, count - found)
    }

    fn given_total(&mut self, die: Die, count: i32) -> Option<i32> {
        self.reading.take(die, count).map(|face| face.value)
    }

    fn ask(&mut self, question: &Question) -> Option<bool> {
        self.reading.answer(question)
    }

    fn labour(&mut self, work: u32) {
        self.rest.labour(work);
    }

    fn paths(&mut self, stage: &str) -> Option<&mut Paths> {
        if self.reading.settles(stage) { None } else { self.rest.paths(stage) }
    }
}

impl Listener for ScriptThenSource<'_> {
    fn watch(&mut self) -> Option<&mut Watch> {
        self.watch.as_deref_mut()
    }
}

impl Umpire for ScriptThenSource<'_> {
    fn verdict(&mut self, owner: Role, subject: &str, by_rule: bool) -> bool {
        self.reading.verdict(owner, subject).unwrap_or(by_rule)
    }

    fn damage(&mut self, by_rule: i64) -> i64 {
        self.reading.damage().unwrap_or(by_rule)
    }
}
