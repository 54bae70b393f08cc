//! An attack as it is played at the table: dice from a script, and words for what happened.

use std::any::Any;

use super::aids::Condition;
use super::aids::condition::ROUNDS;
use super::moves::Targets;
use super::report::figure;
use super::sheet::UNARMED;
use super::story::{Cause, Deed, Fact, Made, Party, What};
use super::{Blow, Declared, Line, Matchup, Names, Pair, Refusal, Report, Stop, Vitals};
use crate::dice::{Face, Need, Random, Recorder, Script, Typists, Verdict};
use crate::rulebook::{CONDITIONS, Happening, USES_LEFT};
use crate::schema::Sheet;

const RULING: &str = "GM's ruling";

/// An attack as far as it has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Resolution {
    /// While there is a need, this has only the dice and the working so far.
    pub report: Report,
    pub verdicts: Vec<Verdict>,
    /// The attacker and the defender afterwards, or what the attack waits for.
    pub after: Result<[Vitals; 2], Need>,
    /// As `Recorder::total`.
    pub total: Option<Face>,
    pub happenings: Vec<Happening>,
    /// What it did, once it is over. The parties' ids are 0 for the attacker, and 1 for a defender who is another.
    pub deed: Deed,
}

impl Resolution {
    /// What a recorder has kept of a rule, which leaves these vitals unless it waits. `word` words each of its steps.
    /// With it come all the faces for its script, which include those that it did not reach.
    pub(crate) fn recorded(
        recorder: Recorder,
        names: Names,
        after: [Vitals; 2],
        word: &dyn Fn(&dyn Any) -> Option<Line>,
    ) -> (Self, Vec<Face>) {
        let spare_faces = recorder.spare_faces();
        let Recorder { faces, steps, verdicts, damage_by_rule, need, total, .. } = recorder;
        let mut lines: Vec<Line> = steps.iter().filter_map(|step| word(&**step)).collect();
        lines.retain(|line| !line.is_idle);
        lines.extend(overrulings(&verdicts, damage_by_rule).filter(|_| need.is_none()));
        let all_faces = [faces.clone(), spare_faces].concat();
        let report = Report {
            attacker: names.attacker.to_owned(),
            defender: names.defender.to_owned(),
            faces,
            lines,
            ..Report::default()
        };
        let after = need.map_or(Ok(after), Err);
        (Resolution { report, verdicts, after, total, happenings: Vec::new(), deed: Deed::default() }, all_faces)
    }

    pub(crate) fn is_overruled(&self) -> bool {
        self.report.lines.last().is_some_and(|line| line.result == RULING)
    }
}

impl Matchup {
    /// Plays the attack from `script`, and adds to the script any dice that it rolls.
    pub(crate) fn play(
        &self,
        script: &mut Script,
        typists: Typists,
        paid: bool,
        random: &mut Random,
    ) -> Result<Resolution, Refusal> {
        let declared = Declared::new(self, paid)?;
        declared.check()?;
        let mut vitals = declared.vitals;
        let mut occasion = declared.occasion.clone();
        Ok(declared.play(&mut Pair::of(&mut vitals, &mut occasion), script, typists, random)?)
    }

    /// The attacker's and the defender's sheets once a move has been played to its end.
    pub(crate) fn sheets_after(&self, vitals: &[Vitals; 2], happenings: &[Happening]) -> [Sheet; 2] {
        let about = self.system.about();
        let mut sheets = self.sheets_with(vitals);
        let made = about.move_of(&self.attacker.sheet, &self.attacker.action);
        let is_on_oneself = made.targets == Targets::User;
        if is_on_oneself {
            sheets[1] = self.defender.sheet.clone();
        }
        about.set_uses_left(&mut sheets[0], &|other, _| {
            if other.id == made.id { vitals[0].numbers[USES_LEFT] } else { other.uses_left }
        });
        for happening in happenings {
            let (Happening::Gets { owner, condition, .. } | Happening::Loses { owner, condition }) = *happening else {
                continue;
            };
            let sheet = &mut sheets[if is_on_oneself { 0 } else { owner as usize }];
            let condition = &about.game.conditions[usize::from(condition)];
            let mut borne = Condition::all(sheet);
            borne.retain(|other| !other.is_named(condition.name()));
            if let Happening::Gets { lasts, .. } = happening {
                let effects = condition
                    .effects
                    .clone()
                    .with(&ROUNDS.key, lasts.and_then(|lasts| lasts.in_rounds.then_some(true)));
                borne.push(Condition::lasting(effects, lasts.map(|lasts| lasts.count)));
            }
            Condition::store(&borne, sheet);
        }
        sheets
    }

    /// The attacker's and the defender's sheets with these vitals.
    pub(crate) fn sheets_with(&self, vitals: &[Vitals; 2]) -> [Sheet; 2] {
        let mut sheets = [self.attacker.sheet.clone(), self.defender.sheet.clone()];
        for (sheet, vitals) in sheets.iter_mut().zip(vitals) {
            self.system.about().store_vitals(vitals, sheet);
        }
        sheets
    }

    pub(crate) fn names(&self) -> Names<'_> {
        Names { attacker: self.attacker.name(), defender: self.defender.name() }
    }
}

impl Declared<'_> {
    /// Plays the move on this pair from `script`, and adds to the script any dice that it rolls. If it ends up waiting
    /// for a die or a choice, the caller must discard the pair.
    pub(crate) fn play(
        &self,
        pair: &mut Pair,
        script: &mut Script,
        typists: Typists,
        random: &mut Random,
    ) -> Result<Resolution, Stop> {
        let names = Names { attacker: self.parties[0].name(), defender: self.parties[1].name() };
        let before = pair.copied();
        let mut recorder = Recorder::new(script, typists, random);
        let blow = self.attack.run(self.first_target, pair, &mut recorder);
        let after = pair.copied();
        let (mut resolution, faces) =
            Resolution::recorded(recorder, names, after, &|step| self.attack.word(step, names));
        script.faces = faces;
        // Once it waits, the rule has run on with stand-in dice, so even a stop means nothing.
        if resolution.after.is_ok() {
            let blow = blow?;
            resolution.happenings.clone_from(&pair.occasion.happenings);
            resolution.deed = self.deed(blow, [before, after], &resolution);
            resolution.report.damage = blow.damage;
            let is_no_blow = resolution.deed.targets().all(|fact| fact.what == What::Reached);
            resolution.report.healing = is_no_blow.then(|| (after[self.target].hp() - before[self.target].hp()).max(0));
            resolution.report.aftermath = self.aftermath(&resolution.deed, [before, after]);
            // A headline gives away no number but HP.
            let mut told = resolution.deed.clone();
            told.facts.retain(|fact| !matches!(fact.what, What::Number(..)));
            resolution.report.headline = told.story();
        }
        Ok(resolution)
    }

    fn party(&self, which: usize) -> Party {
        Party { id: Some(which), ..Party::called(self.parties[which].name()) }
    }

    fn deed(&self, blow: Blow<()>, vitals: [[Vitals; 2]; 2], resolution: &Resolution) -> Deed {
        let [before, after] = vitals;
        let mut on_the_target = self.changes(self.target, vitals, &resolution.happenings);
        let outcome = match blow.damage {
            1.. => What::Hit(blow.damage),
            _ if !blow.hit => What::Missed,
            _ if self.made.targets.is_hostile() && !on_the_target.iter().any(is_worth_telling) => What::Hit(0),
            _ => What::Reached,
        };
        let hp_before = before[self.target].hp();
        let hp_after = after[self.target].hp();
        if blow.damage > 0 {
            on_the_target.retain(|what| !matches!(what, What::Hp(_)));
        }
        let has_defeat = self.matchup.system.about().game.has_defeat;
        if !has_defeat && hp_before > 0 && blow.damage >= hp_before.into() && hp_after > 0 {
            on_the_target.push(What::Rallies);
        }
        let on_the_user = if self.target == 0 { Vec::new() } else { self.changes(0, vitals, &resolution.happenings) };
        let made = Made {
            name: self.made.name.clone(),
            manner: self.manner(),
            is_a_spell: if self.target == 0 { &on_the_target } else { &on_the_user }.iter().any(What::spends_magic),
            is_overruled: resolution.is_overruled(),
            reply: None,
        };
        let user = self.party(0);
        let target = self.party(self.target);
        let mut facts: Vec<Fact> = [outcome].into_iter().chain(on_the_target).map(|what| target.fact(what)).collect();
        facts.extend(on_the_user.into_iter().map(|what| user.fact(what)));
        Deed { facts, ..Deed::of(user, Cause::Move(made)) }
    }

    /// What it changed of one of the two.
    fn changes(&self, which: usize, [before, after]: [[Vitals; 2]; 2], happenings: &[Happening]) -> Vec<What> {
        let about = self.matchup.system.about();
        let shape = |vitals: &[Vitals; 2]| (vitals[which], self.footing(which, vitals));
        let mut changes = What::between(about, &shape(&before), &shape(&after));
        for (place, condition) in about.game.conditions.iter().enumerate() {
            let bears = |vitals: &[Vitals; 2]| vitals[which].numbers[CONDITIONS] >> place & 1 == 1;
            let is_given = |happening: &Happening| {
                matches!(*happening, Happening::Gets { owner, condition, .. }
                    if usize::from(condition) == place && (owner as usize).min(self.target) == which)
            };
            if bears(&after) && happenings.iter().any(is_given) {
                changes.push(What::Gains(condition.name().to_owned()));
            } else if bears(&before) && !bears(&after) {
                changes.push(What::Loses(condition.name().to_owned()));
            }
        }
        changes
    }

    /// The system's own words for it, with the name of a move that those leave out.
    fn manner(&self) -> String {
        let manner = self.attack.manner();
        let name = self.made.name.as_str();
        match manner.as_str() {
            _ if manner.contains(name) || ["Attack", UNARMED].contains(&name) => manner,
            "" => format!("with {name}"),
            _ => format!("with {name} ({manner})"),
        }
    }

    fn aftermath(&self, deed: &Deed, vitals: [[Vitals; 2]; 2]) -> String {
        let target = self.party(self.target);
        let [before, after] = vitals.map(|vitals| vitals[self.target].hp());
        let numbers = deed.facts.iter().filter_map(|fact| match &fact.what {
            What::Number(label, from, to) if fact.who == target => {
                Some(format!("{label} {} → {}", figure(*from), figure(*to)))
            }
            _ => None,
        });
        let numbers = numbers.collect::<Vec<_>>().join(", ");
        let is_a_blow = deed.targets().any(|fact| fact.what != What::Reached);
        match before == after {
            false => format!("{} goes from {before} to {after} HP", target.name),
            true if is_a_blow || numbers.is_empty() => format!("{} stays at {before} HP", target.name),
            true => format!("{}: {numbers}", target.name),
        }
    }
}

/// Whether a move that did this and no damage is more than a blow that glanced off. A target's own counters and pools
/// move in many a system as they defend.
fn is_worth_telling(what: &What) -> bool {
    !matches!(what, What::Number(..))
}

/// `damage` is what the rules gave, and what the GM made it.
fn overrulings(verdicts: &[Verdict], damage: Option<[i64; 2]>) -> impl Iterator<Item = Line> {
    let calls = verdicts.iter().filter(|verdict| verdict.overruled == Some(!verdict.by_rule)).map(|verdict| {
        let (ruled, dice) = if verdict.by_rule { ("fails", "passed") } else { ("passes", "failed") };
        format!("“{}” {ruled}, where the dice {dice} it", verdict.subject)
    });
    let damage =
        damage.map(|[by_rule, ruled]| format!("the damage is {ruled}, where the rules gave {}", figure(by_rule)));
    calls.chain(damage).map(|call| Line::new(RULING, call))
}
