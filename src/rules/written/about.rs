//! All that screens, spreadsheets and the lab know of a rulebook.

use serde_json::Value;

use super::forms::Forms;
use crate::dice::Role;
use crate::rulebook::{self, HP, Holder, Passage};
use crate::rules::sheet::{self, MAX_HP};
use crate::rules::{About, Lore, ManualSection, Specials, Topic};
use crate::schema::{Field, Kind, Record, json};

pub(super) const ORDERS: &str = "orders";

/// A system with nothing but HP, which a whole rulebook adds to.
pub(in crate::rules) fn bare(title: Option<&str>) -> About {
    About {
        key: "rulebook".into(),
        name: title.unwrap_or("Rulebook").into(),
        hue: 245,
        credit: "Your table's own rules, as its rulebook gives them.".into(),
        lore: Vec::new(),
        switches: Vec::new(),
        presets: Vec::new(),
        sections: Vec::new(),
        stats: Vec::new(),
        max_hp: MAX_HP.clone(),
        state: vec![sheet::hp(&MAX_HP)],
        once_per_campaign: None,
        attack: Vec::new(),
        defence: Vec::new(),
        usual: sheet::usual(Vec::new()),
        orders: None,
        specials: Vec::new(),
        has_initiative: false,
        game: Default::default(),
        defence_uses_state: false,
        turn_uses_own_hp: false,
        hazard: None,
        item_refills: None,
        new_sheet: "{}".into(),
        history: Default::default(),
        sample: r#"{"sheets": [{"name": "Hero", "player": true}, {"name": "Foe"}]}"#.into(),
    }
}

impl Forms {
    /// `about` with the rulebook's fields, state, lines and notes. Its counted lines follow `about`'s own specials.
    pub(crate) fn added_to(&self, mut about: About) -> About {
        self.replace_defaults(&mut about);
        let mut new_sheet = Record::from(&json::parse(&about.new_sheet).unwrap_or_default());
        for field in self.book.fields.iter().filter(|field| field.is_the_bases && field.line > 0) {
            new_sheet.set(&field.label.key, ());
        }
        about.new_sheet = Value::from(new_sheet).to_string();
        let own = |holder| self.own(holder).map(|(_, field)| field.clone());
        let attacks = self.book.attacks_per_turn.filter(|place| self.book.fields[*place].line > 0);
        let on_the_sheet: Vec<Field> =
            own(Holder::Sheet).chain(attacks.and_then(|place| self.fields[place].clone())).collect();
        if !on_the_sheet.is_empty() {
            let title = if self.book.base.is_some() { "House rules" } else { "Stats" };
            about.sections.push(ManualSection::new(title, on_the_sheet));
        }
        let is_stat = |(place, field): &(usize, &Field)| {
            !self.book.fields[*place].is_maximum && matches!(field.kind, Kind::Number { .. } | Kind::Derived { .. })
        };
        about.stats.extend(self.own(Holder::Sheet).filter(is_stat).map(|(_, field)| field.clone()));
        about.state.extend(self.state.iter().cloned());
        self.add_weapons(&mut about);
        about.attack.extend(own(Holder::Action));
        about.usual = sheet::usual(about.attack.iter().chain(&about.defence).cloned().collect());
        self.add_orders(&mut about);
        about.switches.extend(own(Holder::Switches));
        let counted = (about.specials.len()..).map(Specials::nth).zip(self.book.counted.iter().cloned());
        about.specials.extend(counted.filter(|(special, _)| !special.is_empty()));
        about.has_initiative = self.book.has_initiative();
        about.game = crate::rules::Game::of(&self.book);
        let attack = [rulebook::Section::Attack, rulebook::Section::After];
        about.defence_uses_state |= self.book.reach(&attack)[Role::Defender as usize][HP + 1..].contains(&true);
        let turn = [rulebook::Section::Turn, rulebook::Section::Attack, rulebook::Section::After];
        about.turn_uses_own_hp = self.book.reach(&turn)[Role::Attacker as usize][HP];
        about.lore.splice(..0, self.topics());
        about
    }

    /// Puts the rulebook's version of each of the base's numbers, and of Max HP, wherever `about` has one.
    fn replace_defaults(&self, about: &mut About) {
        let is_replacement =
            |place: &usize| self.book.fields[*place].is_the_bases || self.book.state[HP].maximum == Some(*place);
        let ours: Vec<&Field> =
            (0..self.fields.len()).filter(is_replacement).filter_map(|place| self.fields[place].as_ref()).collect();
        let ours = |field: &Field| ours.iter().find(|own| **own == field).map(|&own| own.clone());
        let in_sections = about.sections.iter_mut().flat_map(|section| &mut section.fields);
        let of_hazard = about.hazard.iter_mut().flat_map(|hazard| &mut hazard.maker);
        let numbers = in_sections.chain(of_hazard).chain(&mut about.stats).chain([&mut about.max_hp]);
        for field in numbers.chain(&mut about.state).chain(&mut about.item_refills) {
            let replacement = match &field.kind {
                Kind::Pool { max } => ours(max).map(|max| field.clone().of_kind(Kind::Pool { max })),
                _ => ours(field),
            };
            if let Some(replacement) = replacement {
                *field = replacement;
            }
        }
    }

    fn add_weapons(&self, about: &mut About) {
        let Some((list, pick)) = &self.weapons else { return };
        match about.sections.iter_mut().flat_map(|section| &mut section.fields).find(|field| *field == list) {
            Some(inherited) => *inherited = list.clone(),
            None => about.sections.push(ManualSection::new("Kit", vec![list.clone()])),
        }
        match about.attack.iter_mut().find(|field| *field == pick) {
            Some(inherited) => *inherited = pick.clone(),
            None => about.attack.insert(0, pick.clone()),
        }
    }

    fn add_orders(&self, about: &mut About) {
        if self.orders.is_empty() {
            return;
        }
        let group =
            about.orders.take().unwrap_or_else(|| Field::new(ORDERS, "Standing orders", Kind::Group(Vec::new())));
        let inherited = if let Kind::Group(orders) = &group.kind { orders.clone() } else { Vec::new() };
        about.orders = Some(group.of_kind(Kind::Group([inherited, self.orders.clone()].concat())));
    }

    /// A topic for each section, in the order of the text.
    fn topics(&self) -> Vec<Topic> {
        let topic = |passages: &[Passage]| {
            let section = passages[0].section;
            let title = if section.is_some() { &passages[0].title } else { "Notes" };
            let title = if self.book.base.is_some() { format!("House rule: {title}") } else { title.to_owned() };
            if section.is_some_and(rulebook::Section::has_rows) {
                return Topic { title, lore: table_lore(passages) };
            }
            if section != Some(rulebook::Section::Switches) {
                let said = passages.iter().filter(|passage| !passage.statement.is_empty() || !passage.note.is_empty());
                let mut lore: Vec<Lore> = said.map(lore).collect();
                if lore.is_empty() {
                    lore.push(Lore::Rule("It does nothing itself, but other rules can ask who bears it.".to_owned()));
                }
                return Topic { title, lore };
            }
            let mut switches = self.switch_lore();
            let as_switch =
                |passage: &Passage| if passage.statement.is_empty() { Some(lore(passage)) } else { switches.next() };
            Topic { title, lore: passages.iter().filter_map(as_switch).collect() }
        };
        self.book.passages.chunk_by(|one, next| one.title == next.title).map(topic).collect()
    }
}

fn lore(Passage { statement, note, line, .. }: &Passage) -> Lore {
    if statement.is_empty() {
        Lore::Rule(note.clone())
    } else {
        Lore::Line { statement: statement.clone(), note: note.clone(), line: *line }
    }
}

/// The table, and then its notes, each after the name of any row that it stands on.
fn table_lore(passages: &[Passage]) -> Vec<Lore> {
    let mut rows: Vec<Vec<String>> =
        passages.iter().map(|row| row.cells.clone()).filter(|cells| !cells.is_empty()).collect();
    let columns = rows.first().map_or(0, Vec::len);
    rows.iter_mut().for_each(|cells| cells.resize(columns, String::new()));
    let note = |Passage { cells, note, .. }: &Passage| match cells.first().filter(|name| !name.is_empty()) {
        Some(name) => Lore::Rule(format!("{name}: {note}")),
        None => Lore::Rule(note.clone()),
    };
    let notes = passages.iter().filter(|passage| !passage.note.is_empty()).map(note);
    [Lore::Table(rows)].into_iter().chain(notes).collect()
}
