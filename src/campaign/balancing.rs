//! Taking a prepared fight's sides to the lab, making them fair, and taking them back.

use std::sync::Arc;

use super::{Campaign, FAIR_FOE, SWEPT, suffixed};
use crate::analysis::{Scenario, Sweep, SweepSubject, TableCell};
use crate::dice::Random;
use crate::fight::{Fight, Phase, Pick, Side, Squad};
use crate::rules::sheet::{self, BALANCED_KEY, NAME, PLAYER};
use crate::schema::{FightId, Sheet, SheetId};

const BALANCED: &str = " (balanced)";

/// What a change to the foes' stats is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Onto {
    Copies,
    Sheets,
}

impl Campaign {
    pub(crate) fn take_to_the_lab(&mut self, id: &FightId) {
        self.lab.lineup = self.fights.get(id).map(|fight| fight.lineup.clone());
        self.lab.taken = self.lab.lineup.clone();
        self.lab.fight = Some(id.clone());
        self.lab.copies.clear();
    }

    /// The fight whose sides were brought to the lab, with its id, until it starts.
    pub(crate) fn fight_in_the_lab(&self) -> Option<(&FightId, &Arc<Fight>)> {
        let id = self.lab.fight.as_ref()?;
        Some((id, self.fights.get(id).filter(|fight| fight.scene.phase == Phase::Prepared)?))
    }

    pub(crate) fn lab_has_a_running_fight(&self) -> bool {
        let origin = self.lab.fight.as_ref().and_then(|id| self.fights.get(id));
        origin.is_some_and(|fight| fight.scene.phase == Phase::Running)
    }

    /// The latest running fight, or else the next prepared one, if the lab has other sides. Sides that came from a
    /// prepared fight were chosen, so no other prepared one is offered in their place.
    pub(crate) fn fight_to_offer(&self) -> Option<(&FightId, &Arc<Fight>)> {
        let running = self.fights.iter().filter(|(_, fight)| fight.scene.phase == Phase::Running);
        let waiting = || self.waiting_fight().filter(|_| self.fight_in_the_lab().is_none());
        let (id, fight) = running.max_by_key(|(_, fight)| fight.created).or_else(waiting)?;
        let is_here = self.lab.fight.as_ref() == Some(id) || fight.lineup == self.lab_lineup();
        (!is_here && self.scenario_of(&fight.lineup).check().is_ok()).then_some((id, fight))
    }

    /// Gives that fight the lab's sides, and returns its id.
    pub(crate) fn return_from_the_lab(&mut self) -> Option<FightId> {
        let id = self.fight_in_the_lab()?.0.clone();
        let lineup = self.lab_lineup();
        Arc::make_mut(self.fights.get_mut(&id)?).lineup = lineup;
        self.take_to_the_lab(&id);
        Some(id)
    }

    /// The squads to which `scenario` gives other stats or maxima, each with what its saved sheet would become.
    fn changed_squads(&self, scenario: &Scenario) -> Vec<Squad> {
        let about = self.about();
        let changed = scenario.squads.iter().filter_map(|squad| {
            let saved = self.sheets.get(&squad.pick.source)?;
            let mut sheet = saved.clone();
            for field in Sweep::stats(about) {
                sheet.set(&field.key, squad.sheet.get(&field.key).cloned());
            }
            (!about.differences(saved, &sheet).is_empty()).then(|| Squad { pick: squad.pick.clone(), sheet })
        });
        changed.collect()
    }

    /// A line for each difference between the lab's sides and `scenario`.
    pub(crate) fn changes_to(&self, scenario: &Scenario) -> Vec<String> {
        let lineup = self.lab_lineup();
        let mut lines = Vec::new();
        for Squad { pick, sheet } in &scenario.squads {
            let was = lineup.pick(&pick.source, pick.side).map_or(0, |pick| pick.count);
            lines.extend(
                (was != pick.count).then(|| format!("How many {}: {was} → {}", sheet::name(sheet), pick.count)),
            );
        }
        for squad in self.changed_squads(scenario) {
            let differences = self.about().differences(&self.sheets[&squad.pick.source], &squad.sheet);
            let copy = if self.is_copied(&squad, Onto::Sheets) { ", on a copy" } else { "" };
            lines.push(format!("{}: {differences}{copy}", sheet::name(&squad.sheet)));
        }
        lines
    }

    /// Whether there is a choice of what to apply `scenario` to.
    pub(crate) fn offers_copies(&self, scenario: &Scenario) -> bool {
        let is_optional = |squad: &Squad| squad.pick.side == Side::Foes && !self.is_copied(squad, Onto::Sheets);
        self.changed_squads(scenario).iter().any(is_optional)
    }

    /// The names of the prepared fights, other than the lab's own, that have a sheet which `scenario` would rewrite.
    pub(crate) fn fights_changed_by(&self, scenario: &Scenario, onto: Onto) -> Vec<String> {
        let mut rewritten = self.changed_squads(scenario);
        rewritten.retain(|squad| !self.is_copied(squad, onto));
        self.other_prepared_fights(&|pick| rewritten.iter().any(|squad| squad.pick.source == pick.source))
    }

    /// As `fights_changed_by`, for a change to a cell of the rules.
    pub(crate) fn fights_reached_by(&self, cell: &TableCell) -> Vec<String> {
        self.other_prepared_fights(&|pick| {
            self.sheets.get(&pick.source).is_some_and(|sheet| cell.reaches(self.about(), sheet))
        })
    }

    /// Plays by the rules with this value in the cell. A draft gets it too, unless it has changed that cell itself, or
    /// putting the draft to use would take it back.
    pub(crate) fn adopt_cell(&mut self, cell: &TableCell, value: &str, now: u64) -> Result<(), String> {
        let rules = cell.rules_with(value)?;
        let drafted =
            self.workshop.draft.as_ref().and_then(|draft| TableCell::named(draft, self.about(), &cell.names()));
        if let Some(drafted) = drafted.filter(|drafted| drafted.names() == cell.names() && drafted.value == cell.value)
        {
            self.workshop.draft = Some(drafted.text_with(value));
        }
        self.put_to_use(rules, Vec::new(), now);
        Ok(())
    }

    /// The names of the prepared fights, other than the lab's own, that have such a pick.
    fn other_prepared_fights(&self, is_such: &dyn Fn(&Pick) -> bool) -> Vec<String> {
        let others = self.playing_order().into_iter().filter(|(id, _)| Some(*id) != self.lab.fight.as_ref());
        others
            .filter(|(_, fight)| fight.lineup.picks.iter().any(is_such))
            .map(|(_, fight)| fight.name.clone())
            .collect()
    }

    /// A change to one side never reaches a sheet that is on the other, nor a hero's own sheet by way of the foes.
    fn is_copied(&self, Squad { pick, sheet }: &Squad, onto: Onto) -> bool {
        let is_on_both = self.lab_lineup().pick(&pick.source, pick.side.other()).is_some();
        let is_wanted = onto == Onto::Copies && !self.is_spare_copy(&pick.source);
        is_on_both || (pick.side == Side::Foes && (is_wanted || Side::of(sheet) == Side::Heroes))
    }

    /// Gives the lab's sides the numbers, stats and maxima that they have in `scenario`.
    pub(crate) fn adopt_sides(&mut self, scenario: &Scenario, onto: Onto, random: &mut Random) -> Result<(), String> {
        let mut adopted = self.clone();
        let mut lineup = self.lab_lineup();
        scenario.squads.iter().for_each(|squad| lineup.set(squad.pick.clone()));
        for squad in self.changed_squads(scenario) {
            if !self.is_copied(&squad, onto) {
                adopted.put_sheet(&squad.pick.source, squad.sheet);
                continue;
            }
            let original = SweepSubject::of(&squad);
            let copy = adopted.add_balanced_copy(squad.sheet, random)?;
            lineup.picks.iter_mut().filter(|pick| **pick == squad.pick).for_each(|pick| pick.source.clone_from(&copy));
            for question in [FAIR_FOE, SWEPT] {
                if self.lab.asked.get(question).is_some_and(|key| *key == original.key()) {
                    adopted.lab.asked.set(question, SweepSubject { sheet: Some(copy.clone()), ..original }.key());
                }
            }
        }
        adopted.set_lab_lineup(lineup);
        *self = adopted;
        Ok(())
    }

    /// A copy that the lab made for these sides and that no fight uses, which can be balanced again in place.
    fn is_spare_copy(&self, id: &SheetId) -> bool {
        let uses_it = |fight: &Arc<Fight>| {
            fight.lineup.picks.iter().any(|pick| pick.source == *id)
                || fight.scene.fighters.iter().any(|fighter| fighter.source == *id)
        };
        self.lab.copies.contains(id) && !self.fights.values().any(uses_it)
    }

    fn add_balanced_copy(&mut self, sheet: Sheet, random: &mut Random) -> Result<SheetId, String> {
        let named = |suffix: &str| suffixed(sheet::name_in_play(&sheet), suffix);
        let is_free = |suffix: &String| self.sheets.values().all(|other| sheet::name(other) != named(suffix));
        let numbered = (2..).map(|number| format!(" (balanced {number})"));
        let suffix = std::iter::once(BALANCED.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        let copy = sheet.clone().with(&NAME.key, named(&suffix)).with(BALANCED_KEY, suffix).with(&PLAYER.key, ());
        let id = self.add_sheet(copy, random)?;
        self.lab.copies.push(id.clone());
        Ok(id)
    }
}
