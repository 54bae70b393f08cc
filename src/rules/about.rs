mod moves;
mod picks;
mod vitals;

use super::condition::{CONDITIONS, Condition};
use super::item_fields::ITEMS;
use super::moves::Refill;
use super::sheet::{ATTACKS_PER_TURN, NAME, NOTES, PLAYER, USUAL_KEY};
use super::{Game, Specials};
use crate::schema::{Action, Field, Kind, Record, Sheet, Switches, check, differences, json, same_name};

/// Everything that screens, spreadsheets and the lab need to know about a system.
#[derive(Clone)]
pub(crate) struct About {
    pub key: String,
    pub name: String,
    /// The hue of its accent colour, in OKLCH degrees.
    pub hue: u16,
    pub credit: String,
    pub lore: Vec<Topic>,
    pub switches: Vec<Field>,
    /// Named sets of switch values, as JSON. Switches that a preset does not name stay as they are.
    pub presets: Vec<(String, String)>,
    /// The sheet's own fields. Name, side, notes, state and the usual action are not among them.
    pub sections: Vec<ManualSection>,
    /// The numbers that a modifier or a sweep can move.
    pub stats: Vec<Field>,
    pub max_hp: Field,
    /// What changes in a fight, HP first.
    pub state: Vec<Field>,
    /// The state flag, if any, that lasts for the whole campaign.
    pub once_per_campaign: Option<Field>,
    /// What the attacker chooses.
    pub attack: Vec<Field>,
    /// What the defender chooses.
    pub defence: Vec<Field>,
    /// The sheet's usual action: a group of the `attack` and `defence` fields.
    pub usual: Field,
    pub orders: Option<Field>,
    /// The names of the bits in `Specials`.
    pub specials: Vec<(Specials, String)>,
    /// Whether its `Order:` gives an `Initiative`.
    pub has_initiative: bool,
    pub game: Game,
    /// Whether being attacked can read or change the defender's state, other than by taking their HP.
    pub defence_uses_state: bool,
    /// Whether a fighter's own turn or attack can read or change their HP.
    pub turn_uses_own_hp: bool,
    pub hazard: Option<Hazard>,
    /// The pool that an item refills.
    pub item_refills: Option<Field>,
    /// JSON: what a new sheet starts with.
    pub new_sheet: String,
    /// JSON: the sample campaign's `rules` and `sheets`. The first hero and the first foe open in the calculator.
    pub sample: String,
    /// What its rulebook records of renames. `History` reads it.
    pub history: Record,
}

#[derive(Clone)]
pub(crate) struct ManualSection {
    pub title: String,
    pub fields: Vec<Field>,
    /// The sides of the die on which its numbers can be rolled.
    pub rolled_on: Option<i32>,
}

/// An attack that needs no fighter present, such as a trap.
#[derive(Clone)]
pub(crate) struct Hazard {
    pub name: &'static str,
    /// The part of its maker's sheet that matters.
    pub maker: Vec<Field>,
    /// The action field that makes an attack one of these.
    pub action: Field,
}

#[derive(Clone)]
pub(crate) struct Topic {
    pub title: String,
    pub lore: Vec<Lore>,
}

#[derive(Clone)]
pub(crate) enum Lore {
    /// The author's rule, in our words.
    Rule(String),
    /// Our reading, where the author is silent or unclear.
    Ruling(String),
    Switch(Field),
    /// A statement of a rulebook, with its note.
    Line {
        statement: String,
        note: String,
        /// From 1.
        line: usize,
    },
    /// A rulebook's table: its headings, and then its rows, all of one length.
    Table(Vec<Vec<String>>),
    /// The name of the step that the paragraphs above describe, which a house rule can replace.
    Step(&'static str),
}

/// What the table's aids add to a sheet in every system.
pub(crate) fn aid_fields() -> [&'static Field; 3] {
    [&ATTACKS_PER_TURN, &ITEMS, &CONDITIONS]
}

impl ManualSection {
    pub(crate) fn new(title: &str, fields: Vec<Field>) -> Self {
        ManualSection { title: title.to_owned(), fields, rolled_on: None }
    }
}

impl About {
    /// Every field of a sheet, in the order of a spreadsheet's columns.
    pub(crate) fn fields(&self) -> Vec<&Field> {
        let own = self.sections.iter().flat_map(|section| &section.fields);
        [&*NAME, &PLAYER]
            .into_iter()
            .chain(own)
            .chain(&self.state)
            .chain([&self.usual])
            .chain(&self.orders)
            .chain(
                aid_fields()
                    .into_iter()
                    .filter(|aid| !self.sections.iter().any(|section| section.fields.contains(aid))),
            )
            .chain([&*NOTES])
            .collect()
    }

    pub(crate) fn check_sheet(&self, sheet: &Sheet) -> Result<(), String> {
        check(self.fields(), sheet).map_err(|fault| format!("{:.40}: {fault}.", super::sheet::name(sheet)))
    }

    pub(crate) fn hp(&self) -> &Field {
        &self.state[0]
    }

    /// "12/20 HP".
    pub(crate) fn hp_text(&self, sheet: &Sheet) -> String {
        format!("{}/{} HP", self.hp().number(sheet), self.max_hp.number(sheet))
    }

    pub(crate) fn pools(&self) -> impl Iterator<Item = (&Field, &Field)> {
        self.state
            .iter()
            .filter_map(|field| if let Kind::Pool { max } = &field.kind { Some((field, max)) } else { None })
    }

    pub(crate) fn stat(&self, key: &str) -> Option<&Field> {
        self.stats.iter().find(|field| field.key == key)
    }

    /// The counter that takes the place of any condition of this name.
    pub(crate) fn counter_called(&self, name: &str) -> Option<&Field> {
        self.state.iter().find(|field| self.is_a_counter(field) && same_name(&field.label, name))
    }

    pub(crate) fn blank_sheet(&self, name: &str) -> Sheet {
        Sheet::from(&json::parse(&self.new_sheet).unwrap_or_default()).with(&NAME.key, name)
    }

    /// Whether `TurnRules::why_no_refill` has a say in an item's refilling the pool at this place in `pools`.
    pub(crate) fn is_refilled_by_its_rules(&self, pool: usize) -> bool {
        self.item_refills.as_ref() == self.pools().nth(pool).map(|(pool, _)| pool)
    }

    /// Refills every pool, and ends the conditions that count turns. Kept numbers, and what lasts for the campaign, stay.
    pub(crate) fn rest(&self, sheet: &mut Sheet) {
        Condition::keep(sheet, |condition| condition.turns.is_none());
        for field in self.numbers().filter(|field| !self.game.kept.contains(&field.key)) {
            sheet.set(&field.key, ());
        }
        self.refill_uses(sheet, Refill::Rest);
    }

    /// Copies a fighter's state and conditions from one sheet to another.
    pub(crate) fn carry_state(&self, from: &Sheet, to: &mut Sheet) {
        for field in self.state.iter().chain([&*CONDITIONS]) {
            to.set(&field.key, from.get(&field.key).cloned());
        }
    }

    pub(crate) fn differences(&self, before: &Sheet, after: &Sheet) -> String {
        differences(self.fields(), before, after)
    }

    pub(crate) fn usual_action(&self, sheet: &Sheet) -> Action {
        Action(self.usual.group(sheet))
    }

    /// Drops from an action any weapon or skill that the sheet no longer offers.
    pub(crate) fn tidy_action(&self, sheet: &Sheet, action: &mut Action) {
        for field in self.attack.iter().chain(&self.defence) {
            match field.kind {
                Kind::Pick { ref list, .. } if field.given(action) >= Some(list.in_play(sheet).len() as i32) => {
                    action.set(&field.key, ());
                }
                Kind::Picks { .. } => {
                    let offered = super::sheet::offered(field, sheet);
                    let names = field.names(action);
                    let is_offered = |name: &&str| offered.iter().any(|other| same_name(name, other));
                    let kept: Vec<String> = names.iter().copied().filter(is_offered).map(String::from).collect();
                    if kept.len() < names.len() {
                        action.set(&field.key, kept);
                    }
                }
                _ => {}
            }
        }
    }

    pub(crate) fn tidy_sheet(&self, sheet: &mut Sheet) {
        let usual = self.usual_action(sheet);
        let mut tidied = usual.clone();
        self.tidy_action(sheet, &mut tidied);
        if tidied != usual {
            sheet.set(USUAL_KEY, tidied);
        }
    }

    /// Turns each "ask" among a sheet's standing orders into that order's default, as odds and simulation play it.
    pub(crate) fn stop_asking(&self, sheet: &mut Sheet) {
        for group in [&self.usual].into_iter().chain(&self.orders) {
            let orders = group.group(sheet);
            let asked = orders.iter().filter(|(_, order)| order.as_str() == Some("ask"));
            sheet.set(&group.key, asked.fold(orders.clone(), |orders, (key, _)| orders.with(key, ())));
        }
    }

    pub(crate) fn with_preset(&self, rules: &Switches, preset: &str) -> Switches {
        Switches(rules.0.clone().merged(&Record::from(&json::parse(preset).unwrap_or_default())))
    }

    /// "Luck: Average" for each switch that is off its default.
    pub(crate) fn changed_switches(&self, rules: &Switches) -> Vec<String> {
        let changed = self.switches.iter().filter(|switch| !switch.is_default(rules));
        changed.map(|switch| format!("{}: {}", switch.label, switch.shown(rules))).collect()
    }
}
