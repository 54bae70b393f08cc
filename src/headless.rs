//! The engine without the page, for the rule cases and the `import` example.
//!
//! Sheets, actions and switches are JSON objects with the field names of docs/internals/formats.md. Errors are sentences.

mod skirmish;

use std::ops::Range;

use serde_json::Value;

pub use self::skirmish::{Forecast, Fought, Skirmish};
use crate::analysis::{Duel, OddsQuestion};
use crate::dice::{Face, Need, Random, Script, Typists};
use crate::rulebook::Fault;
use crate::rules::{Combatant, Matchup, Ruleset, SystemId};
use crate::schema::{Action, Field, Sheet, Switches, check};

/// Two fighters under one table's switches. The first attacks, or in a duel acts first.
#[derive(Clone, Debug)]
pub struct Encounter(Matchup);

/// What one attack did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The damage before HP stops at 0.
    pub damage: i64,
    /// Every field of the attacker's state afterwards.
    pub attacker: Value,
    /// Every field of the defender's state afterwards.
    pub defender: Value,
}

impl Encounter {
    /// Each fighter is a sheet and an action. An action's defence fields say how its target meets it.
    pub fn new(system: &str, rules: &Value, first: (&Value, &Value), second: (&Value, &Value)) -> Result<Self, String> {
        Encounter::under(SystemId::from_key(system)?.into(), rules, first, second)
    }

    /// As `new`, under the text of a rulebook or a house rule. The error for a faulty one is its first fault.
    pub fn with_rulebook(
        text: &str,
        rules: &Value,
        first: (&Value, &Value),
        second: (&Value, &Value),
    ) -> Result<Self, String> {
        Encounter::under(Ruleset::from_text(text).map_err(|faults| faults[0].to_string())?, rules, first, second)
    }

    fn under(
        system: Ruleset,
        rules: &Value,
        first: (&Value, &Value),
        second: (&Value, &Value),
    ) -> Result<Self, String> {
        let about = system.about();
        let combatant = |(sheet, own): (&Value, &Value), (_, incoming): (&Value, &Value)| {
            let meet = |action: Action, key: &str| action.with(key, incoming[key].clone());
            let action = about.defence.iter().map(|field| field.key.as_str()).fold(own.into(), meet);
            let combatant = Combatant { sheet: sheet.into(), action, one_offs: Vec::new() };
            combatant.check(about).map(|()| combatant)
        };
        let rules = Switches::from(rules);
        check(&about.switches, &rules)?;
        Ok(Encounter(Matchup {
            system: system.clone(),
            rules,
            attacker: combatant(first, second)?,
            defender: combatant(second, first)?,
            around: Default::default(),
        }))
    }

    /// Plays one attack with typed dice. `face` is given each die's lowest and highest face, in the rules' order.
    pub fn attack(&self, mut face: impl FnMut(i32, i32) -> Result<i32, String>) -> Result<Played, String> {
        let mut script = Script::default();
        let everyone = Typists { attacker: true, defender: true };
        loop {
            let played = self.0.play(&mut script, everyone, false, &mut Random::seeded(0));
            let resolution = played.map_err(|refusal| refusal.to_string())?;
            match resolution.after {
                Ok(vitals) => {
                    let [attacker, defender] = self.0.sheets_with(&vitals);
                    let damage = resolution.report.damage;
                    return Ok(Played { damage, attacker: self.state(&attacker), defender: self.state(&defender) });
                }
                Err(Need::Answer(question)) => {
                    return Err(format!("The attack waits for a choice: {}.", question.name));
                }
                Err(Need::Die(die)) => {
                    let sum = (0..die.count).map(|_| face(die.low, die.high).map(i64::from)).sum::<Result<i64, _>>()?;
                    script.faces.push(Face::retyped(&die, &sum.to_string())?);
                }
            }
        }
    }

    /// Every possible damage with its exact chance, least first. A miss is 0.
    pub fn damage_odds(&self) -> Result<Vec<(i64, f64)>, String> {
        let odds = OddsQuestion::from(self.0.clone()).answer().map_err(|refusal| refusal.to_string())?;
        exact(odds.runs, odds.damage)
    }

    /// The exact chances that the first wins, that the second wins, and that neither has after `rounds`. Each
    /// chooses their action anew every turn.
    pub fn duel_odds(&self, rounds: usize) -> Result<[f64; 3], String> {
        let odds = Duel { matchup: self.0.clone(), rounds, anew: true, start: None }
            .odds()
            .map_err(|refusal| refusal.to_string())?;
        exact(odds.runs, [odds.first, odds.second, odds.unfinished])
    }

    fn state(&self, sheet: &Sheet) -> Value {
        let fields = self.0.system.about().state.iter();
        fields
            .map(|field| {
                (
                    field.key.as_str(),
                    if field.range(sheet).is_some() { field.number(sheet).into() } else { field.resolved(sheet) },
                )
            })
            .collect()
    }
}

fn exact<T>(runs: Option<u32>, answer: T) -> Result<T, String> {
    runs.map_or(Ok(answer), |_| Err("That is past the budget for exact work.".to_owned()))
}

/// Something wrong with a rulebook's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulebookFault {
    /// From 1, or `None` where the fault is something missing.
    pub line: Option<usize>,
    /// The bytes of the text that it points at.
    pub place: Option<Range<usize>>,
    /// As the app shows it: "Line 12: there is no “Mihgt”. Did you mean “Might”?"
    pub message: String,
    /// A likely cure: some bytes of the text, and what to put in their place.
    pub mend: Option<(Range<usize>, String)>,
}

/// Every fault of a rulebook, in the order of its text. With none, it can be played.
pub fn rulebook_faults(text: &str) -> Vec<RulebookFault> {
    let public = |fault: Fault| RulebookFault {
        line: fault.place.map(|place| place.line),
        place: fault.place.map(|place| place.span.start..place.span.end),
        message: fault.to_string(),
        mend: fault.mend.map(|mend| (mend.span.start..mend.span.end, mend.text)),
    };
    Ruleset::from_text(text).err().into_iter().flatten().map(public).collect()
}

/// The rulebook in a file, read as the workshop reads one: plain text, a forum post or a link. It may have faults.
pub fn rulebook_from_file(file: &[u8]) -> Result<String, String> {
    crate::exchange::check_file_size(file.len())?;
    crate::exchange::rulebook_post::rulebook_in_file(crate::exchange::decoding::decode(file), file)
}

/// The rulebook with every mend made that only respells it, as the workshop's "Mend all" does.
pub fn mended_rulebook(text: &str) -> String {
    crate::rulebook::mended(text, Ruleset::bases()).0
}

/// The sheets in a spreadsheet.
#[cfg(feature = "workbook")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// An array of sheets with their defaults filled in, so that one roster gives one result from any file.
    pub sheets: Value,
    /// How the file was read, where there was a choice, and what was ignored.
    pub warnings: Vec<String>,
}

/// Reads a roster from CSV, TSV, xlsx or ods, as the Sheets page does. A problem in any row refuses the file.
#[cfg(feature = "workbook")]
pub fn import_sheets(system: &str, file: &[u8]) -> Result<Imported, String> {
    let system = SystemId::from_key(system)?;
    let roster = crate::exchange::spreadsheet::read(&system.into(), file)?;
    if !roster.problems.is_empty() {
        return Err(roster.problems.join("\n"));
    }
    let fields = system.about().fields();
    let sheets = roster.sheets.iter().map(|sheet| Field::resolve(fields.iter().copied(), sheet)).collect();
    Ok(Imported { sheets, warnings: roster.notes })
}
