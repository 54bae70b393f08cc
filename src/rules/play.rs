//! An attack as it is played at the table: dice from a script, and words for what happened.

use super::aids::Condition;
use super::aids::condition::ROUNDS;
use super::moves::Targets;
use super::report::figure;
use super::{Blow, Declared, Line, Matchup, Names, Pair, Refusal, Report, Stop, Vitals};
use crate::dice::{Need, Random, Recorder, Script, Typists, Verdict};
use crate::rulebook::{Happening, USES_LEFT};
use crate::schema::Sheet;

/// An attack as far as it has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Resolution {
    /// While there is a need, this has only the dice and the working so far.
    pub report: Report,
    pub verdicts: Vec<Verdict>,
    /// The attacker and the defender afterwards, or what the attack waits for.
    pub after: Result<[Vitals; 2], Need>,
    pub happenings: Vec<Happening>,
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
        let (mut vitals, mut occasion) = (declared.vitals, declared.occasion.clone());
        Ok(declared.play(&mut Pair::of(&mut vitals, &mut occasion), script, typists, random)?)
    }

    /// The attacker's and the defender's sheets once a move has been played to its end.
    pub(crate) fn sheets_after(&self, vitals: &[Vitals; 2], happenings: &[Happening]) -> [Sheet; 2] {
        let (about, mut sheets) = (self.system.about(), self.sheets_with(vitals));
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
            let (sheet, condition) = (
                &mut sheets[if is_on_oneself { 0 } else { owner as usize }],
                &about.game.conditions[usize::from(condition)],
            );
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
    /// Plays it on these two from `script`, and adds to the script any dice that it rolls. While it waits, they are of no use.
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
        let spare_faces = recorder.spare_faces();
        let Recorder { faces, steps, verdicts, damage_by_rule, need, .. } = recorder;
        let mut report = Report {
            attacker: names.attacker.to_owned(),
            defender: names.defender.to_owned(),
            faces,
            lines: steps.iter().filter_map(|step| self.attack.word(&**step, names)).collect(),
            ..Report::default()
        };
        // Once it waits, the rule has run on with stand-in dice, so even a stop means nothing.
        let after = match need {
            Some(need) => Err(need),
            None => {
                let (blow, after) = (blow?, pair.copied());
                let ending = Ending {
                    blow,
                    hp: [before, after].map(|vitals| vitals[self.target].hp()),
                    defender_falls: !self.stands(self.target, &after),
                    attacker_falls: self.target != 0 && self.stands(0, &before) && !self.stands(0, &after),
                };
                let rulings = overrulings(&verdicts, damage_by_rule.map(|by_rule| (by_rule, blow.damage)));
                ending.report(&self.attack.manner(), rulings, &mut report);
                Ok(after)
            }
        };
        script.faces = [report.faces.clone(), spare_faces].concat();
        Ok(Resolution { report, verdicts, after, happenings: pair.occasion.happenings.clone() })
    }
}

/// How an attack ended.
struct Ending {
    blow: Blow<()>,
    /// The defender's, before and after.
    hp: [i32; 2],
    defender_falls: bool,
    attacker_falls: bool,
}

impl Ending {
    fn report(&self, manner: &str, rulings: Vec<Line>, report: &mut Report) {
        report.damage = self.blow.damage;
        report.headline = self.headline(report.names(), manner);
        if !rulings.is_empty() {
            report.headline += " (GM's ruling)";
        }
        report.lines.extend(rulings);
        report.aftermath = match self.hp {
            [before, after] if before == after && self.blow.damage == 0 => {
                format!("{} stays at {before} HP", report.defender)
            }
            [before, after] => format!("{} goes from {before} to {after} HP", report.defender),
        };
    }

    fn headline(&self, Names { attacker, defender }: Names, manner: &str) -> String {
        let (Blow { damage, hit, .. }, [before, _]) = (self.blow, self.hp);
        let target = format!("{defender} {manner}");
        let target = target.trim_end();
        let mut headline = match damage {
            1.. => format!("{attacker} hits {target} for {damage} damage."),
            _ if hit => format!("{attacker} hits {target} for no damage."),
            _ => format!("{attacker} misses {target}."),
        };
        if self.defender_falls {
            headline += &format!(" {defender} is down.");
        } else if damage >= before.into() {
            headline += &format!(" {defender} falls, and stands again.");
        }
        if self.attacker_falls {
            headline += &format!(" {attacker} is down.");
        }
        headline
    }
}

fn overrulings(verdicts: &[Verdict], damage: Option<(i64, i64)>) -> Vec<Line> {
    let calls = verdicts.iter().filter(|verdict| verdict.overruled == Some(!verdict.by_rule)).map(|verdict| {
        let (ruled, dice) = if verdict.by_rule { ("fails", "passed") } else { ("passes", "failed") };
        format!("“{}” {ruled}, where the dice {dice} it", verdict.subject)
    });
    let damage =
        damage.map(|(by_rule, ruled)| format!("the damage is {ruled}, where the rules gave {}", figure(by_rule)));
    calls.chain(damage).map(|call| Line::new("GM's ruling", call)).collect()
}
