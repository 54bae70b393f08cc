//! Notes what each name stands for, for an editor. A statement's names are taken from its tokens, so that a fault in it
//! hides none of them.

use rustc_hash::FxHashMap;

use super::Checker;
use super::calls::built_in;
use super::fields::holder;
use super::names::{Meaning, Owner, Visibility};
use super::words::{Sort, WordSet};
use crate::dice::Role;
use crate::rulebook::fault::Span;

use crate::rulebook::glossary::{Definition, Glossary, Mention, Sense, TableGap, Thing, VisibleName};
use crate::rulebook::program::{BookField, FieldKind, Holder, NONE};
use crate::rulebook::spelling::spelt;
use crate::rulebook::syntax::{Body, Name, ParsedStatement, Path, Section, WrittenName, key_of, written_names_at};
use crate::rulebook::wording::Referent;

/// What an editor has asked for. A check for play has none.
#[derive(Default)]
pub(super) struct Notes {
    pub glossary: Glossary,
    /// A place in the text, and the names that can stand in the statement there.
    cursor: Option<usize>,
    pub in_sight: Vec<VisibleName>,
    /// What each name stands for, in a formula that is read against a finished rulebook and so has no definitions.
    pub referents: Vec<Referent>,
    /// The place of each mention, by where it ends.
    ends: FxHashMap<usize, usize>,
    /// The first definition of each word, by its key.
    words: FxHashMap<String, usize>,
    /// The definition of each table and each condition, and of each field that has one.
    tables: Vec<usize>,
    conditions: Vec<usize>,
    fields: Vec<(usize, usize)>,
    /// What the statement that is being checked adds up over a side.
    crowds: Vec<Span>,
}

impl Notes {
    pub(super) fn at(cursor: Option<usize>) -> Notes {
        Notes { cursor, ..Notes::default() }
    }

    fn define(&mut self, name: &Name, section: Section, thing: Thing, parent: Option<usize>) -> usize {
        let place = self.glossary.definitions.len();
        let Name { span, key } = name.clone();
        if thing.is_a_word() && !self.words.contains_key(&key) {
            self.words.insert(key.clone(), place);
        }
        let is_fixed = thing == Thing::Word && key == "none";
        self.glossary.definitions.push(Definition { span, key, section, thing, is_fixed, is_helper: false, parent });
        self.mention(span, Sense::Own(place));
        place
    }

    /// Of a name with no owner.
    fn mention(&mut self, span: Span, sense: Sense) {
        self.add(Mention { span, owners: Span::at(span.start), sense });
    }

    /// Does nothing if the name has been noted.
    fn add(&mut self, mention: Mention) {
        if self.sense_at(mention.span).is_none() {
            self.ends.insert(mention.span.end, self.glossary.mentions.len());
            self.glossary.mentions.push(mention);
        }
    }

    fn sense_at(&self, name: Span) -> Option<Sense> {
        self.ends.get(&name.end).map(|mention| self.glossary.mentions[*mention].sense)
    }
}

impl Glossary {
    fn option(&self, field: usize, key: &str) -> Option<usize> {
        self.options_of(field).find(|(_, option)| option.key == key).map(|(place, _)| place)
    }

    /// Among the fields and the lines, which are defined after the tables' words.
    fn latest(&self, key: &str, fits: impl Fn(&Definition) -> bool) -> Option<usize> {
        let mut later =
            self.definitions.iter().enumerate().rev().take_while(|(_, definition)| !definition.section.has_rows());
        later.find(|(_, definition)| definition.key == key && fits(definition)).map(|(place, _)| place)
    }
}

impl Checker<'_> {
    /// `field` is the one that the statement declares, unless that is a counter.
    pub(super) fn note_declaration(&mut self, name: &Name, field: Option<usize>, statement: &ParsedStatement) {
        let Some(notes) = &mut self.notes else { return };
        let section = statement.section;
        let thing = match holder(section) {
            _ if section == Section::Pools => Thing::Pool,
            Some(holder) => Thing::Field(holder),
            None => Thing::Counter,
        };
        let place = notes.define(name, section, thing, None);
        notes.fields.extend(field.map(|field| (field, place)));
        let is_given = |field: &BookField| field.is_maximum || field.is_the_bases || field.is_the_apps;
        notes.glossary.definitions[place].is_fixed =
            section == Section::Sheet && field.is_some_and(|field| is_given(&self.book.fields[field]));
        if let (Body::Options(_, options), Some(holder)) = (&statement.body, holder(section)) {
            for option in options {
                notes.define(option, section, Thing::Option { holder, field: name.key.clone() }, Some(place));
            }
        }
    }

    pub(super) fn note_table(&mut self, name: &Name) {
        let Some(notes) = &mut self.notes else { return };
        let place = notes.define(name, Section::Table, Thing::Table, None);
        notes.tables.push(place);
    }

    pub(super) fn note_condition(&mut self, name: &Name) {
        let Some(notes) = &mut self.notes else { return };
        let place = notes.define(name, Section::Condition, Thing::Condition, None);
        notes.conditions.push(place);
    }

    pub(super) fn note_rule(&mut self, name: &Name) {
        if let Some(notes) = &mut self.notes {
            notes.define(name, Section::Attack, Thing::Rule, None);
        }
    }

    pub(super) fn note_move(&mut self, cell: Span) {
        if let Some(notes) = self.notes.as_mut().filter(|_| !cell.is_empty()) {
            notes.define(&Name::new(cell, self.text), Section::MoveList, Thing::Move, None);
        }
    }

    /// A cell that holds a word.
    pub(super) fn note_cell(&mut self, cell: Span) {
        let Some(notes) = self.notes.as_mut().filter(|_| !cell.is_empty()) else { return };
        let name = Name::new(cell, self.text);
        match notes.words.get(&name.key) {
            Some(known) => notes.mention(cell, Sense::Own(*known)),
            None => drop(notes.define(&name, Section::Table, Thing::Word, None)),
        }
    }

    /// A word in a formula or the move list. `field` is the one whose option it is taken as.
    pub(super) fn note_word(&mut self, span: Span, field: Option<usize>) {
        let definition = field.and_then(|field| self.definition_of(field));
        let Some(notes) = &mut self.notes else { return };
        let key = key_of(span.of(self.text));
        let is_the_apps = |field: usize| {
            self.book.fields[field].is_the_apps && (key == "attack" || self.book.fields[field].label.key == "targets")
        };
        let option = definition.and_then(|field| notes.glossary.option(field, &key));
        let word = notes.words.get(&key).copied().filter(|_| key != "none" && !field.is_some_and(is_the_apps));
        notes.mention(span, option.or(word).map_or(Sense::Given, Sense::Own));
        if self.statements.is_empty() && !field.is_some_and(is_the_apps) {
            let as_an_option =
                |field: &BookField| Thing::Option { holder: field.holder, field: field.label.key.clone() };
            notes.referents.push(Referent {
                span,
                thing: field.map_or(Thing::Word, |field| as_an_option(&self.book.fields[field])),
            });
        }
    }

    pub(super) fn note_words_travel(&mut self) {
        if let Some(notes) = &mut self.notes {
            notes.glossary.words_travel = true;
        }
    }

    /// `whole` is `one of Chart`, of which `name` is the table's.
    pub(super) fn note_source(&mut self, whole: &Name, name: Span, table: Option<usize>) {
        let Some(notes) = &mut self.notes else { return };
        let sense = table.map_or(Sense::Given, |table| Sense::Own(notes.tables[table]));
        notes.add(Mention { span: name, owners: whole.span.until_start_of(name), sense });
    }

    /// A heading of the move list.
    pub(super) fn note_field(&mut self, title: Span, field: usize) {
        let sense = self.definition_of(field).map_or(Sense::Given, Sense::Own);
        if let Some(notes) = &mut self.notes {
            notes.mention(title, sense);
        }
    }

    /// `asked` is what a formula gives for a row or a column of a table, which `has` these.
    pub(super) fn note_gaps(&mut self, table: usize, is_a_column: bool, asked: &Sort, has: &WordSet) {
        let (Some(notes), Sort::Word(asked)) = (&mut self.notes, asked) else { return };
        for word in asked.iter().filter(|word| *word != NONE && !has.has(*word)) {
            let table = self.book.tables[table].label.key.clone();
            notes.glossary.gaps.push(TableGap { table, is_a_column, word: self.book.words[word].text.clone() });
        }
    }

    pub(super) fn note_crowd(&mut self, each: Span) {
        if let Some(notes) = &mut self.notes {
            notes.crowds.push(each);
        }
    }

    /// A name that is only the end of what its tokens spell, as `Worn` is of `in Worn`.
    pub(super) fn note_path(&mut self, path: &Path) {
        if self.notes.is_some() {
            self.note_names(
                &[WrittenName { path: path.clone(), is_called: false, is_compared: false, is_on_the_left: false }],
                None,
            );
        }
    }

    /// A formula in a cell, in the scope that it was checked in.
    pub(super) fn note_formula(&mut self, cell: Span) {
        if self.notes.is_some() {
            self.note_names(&written_names_at(self.text, cell), None);
        }
    }

    pub(super) fn note_table_options(&mut self) {
        let Some(Notes { glossary, .. }) = &mut self.notes else { return };
        for field in &self.book.fields {
            let option = Thing::Option { holder: field.holder, field: field.label.key.clone() };
            let has_its_own = || glossary.definitions.iter().any(|definition| definition.thing == option);
            if matches!(field.kind, FieldKind::Options(_) | FieldKind::SomeOf(_))
                && !(field.is_the_apps && field.label.key == "targets")
                && !has_its_own()
            {
                glossary.table_options.push((option, field.words.clone()));
            }
        }
        glossary.word_places = std::mem::take(&mut self.book.word_places);
    }

    pub(super) fn note_compared(&mut self, fields: [usize; 2]) {
        if let ([Some(one), Some(other)], Some(notes)) =
            (fields.map(|field| self.definition_of(field)), &mut self.notes)
        {
            notes.glossary.compared.push([one, other]);
        }
    }

    /// Notes a statement's names in the scope that it was checked in. `line` is the line or helper that it defines.
    pub(super) fn note_statement(&mut self, statement: &ParsedStatement, line: Option<&Name>) {
        if self.notes.is_none() {
            return;
        }
        let names = statement.names(self.text);
        let defined = line.map(|line| self.note_line(line, statement.section, &names));
        self.note_names(&names, defined);
        let Span { start, end } = statement.span;
        let next = self.statements.iter().map(|other| other.span.start).find(|other| *other > end);
        let cursor = self.notes.as_ref().and_then(|notes| notes.cursor);
        if cursor.is_some_and(|cursor| (start..next.unwrap_or(usize::MAX)).contains(&cursor)) {
            self.notes.get_or_insert_default().in_sight = self.in_sight();
        }
        self.notes.get_or_insert_default().crowds.clear();
        self.scope.values.clear();
    }

    /// `within` is the definition of the line that they are in.
    fn note_names(&mut self, names: &[WrittenName], within: Option<usize>) {
        let was_in_a_crowd = self.scope.in_crowd;
        let mut before = Sense::Unknown;
        for written in names {
            let Some(notes) = &self.notes else { return };
            if let Some(noted) = notes.sense_at(written.path.span) {
                before = noted;
                continue;
            }
            let option = match before {
                Sense::Own(field) if written.is_compared && written.path.owners.is_empty() => {
                    notes.glossary.option(field, &written.path.name.key)
                }
                _ => None,
            };
            self.scope.in_crowd =
                was_in_a_crowd || notes.crowds.iter().any(|each| each.bytes().contains(&written.path.span.start));
            let mention = match option {
                Some(option) => whole(&written.path, Sense::Own(option)),
                None => self.mention(written, notes, within),
            };
            before = mention.sense;
            let thing = self.statements.is_empty().then(|| self.thing_named(written)).flatten();
            let notes = self.notes.get_or_insert_default();
            notes.referents.extend(thing.map(|thing| Referent { span: mention.span, thing }));
            notes.add(mention);
        }
        self.scope.in_crowd = was_in_a_crowd;
    }

    /// What a name is the name of, unless the language gives it.
    fn thing_named(&self, WrittenName { path, is_called, .. }: &WrittenName) -> Option<Thing> {
        if *is_called {
            return self.built_in_call(path).is_none().then_some(Thing::Table);
        }
        Some(match self.locate(path) {
            Some((_, Meaning::Field(field, _))) => Thing::Field(self.book.fields[field].holder),
            Some((_, Meaning::State(state, _))) => (state < self.book.state.len()).then_some(Thing::Counter)?,
            Some((_, Meaning::Bears(..))) => Thing::Condition,
            None if Owner::of(path)?.weapon => Thing::Field(Holder::Weapon),
            _ => Thing::Field(Holder::Sheet),
        })
    }

    /// Defines a line, or a helper with its values, which it brings into sight.
    fn note_line(&mut self, line: &Name, section: Section, names: &[WrittenName]) -> usize {
        let is_fixed = self.own_line(line).is_some() || self.step_named(line).is_some();
        let is_helper = names.first().is_some_and(|first| first.is_called && first.path.span == line.span);
        let asks = |written: &WrittenName| written.is_called && matches!(built_in(&written.path), Some(("choice", _)));
        let thing = if names.iter().any(asks) { Thing::Choice } else { Thing::Line };

        let notes = self.notes.get_or_insert_default();
        let place = notes.define(line, section, thing, None);

        notes.glossary.definitions[place].is_fixed = is_fixed;
        notes.glossary.definitions[place].is_helper = is_helper;
        for value in names.iter().skip(1).take_while(|written| is_helper && written.is_on_the_left) {
            notes.define(&value.path.name, section, Thing::Line, Some(place));
            self.scope.values.push(value.path.name.key.clone());
        }
        place
    }

    /// `within` is the definition of the line that it is in, which it cannot see.
    fn mention(
        &self,
        WrittenName { path, is_called, .. }: &WrittenName,
        notes: &Notes,
        within: Option<usize>,
    ) -> Mention {
        let glossary = &notes.glossary;
        if let Some(table) = self.table_called(path).filter(|_| *is_called) {
            return whole(path, notes.tables.get(table).copied().map_or(Sense::Given, Sense::Own));
        }
        if *is_called && (self.built_in_call(path).is_some() || self.crowd_called(path).is_some()) {
            return whole(path, Sense::Given);
        }
        let Some((key, meaning)) = self.locate(path) else {
            return whole(path, if self.truth_named(path).is_some() { Sense::Given } else { Sense::Unknown });
        };
        let is_above = self.scope.above.iter().any(|(above, _)| above == key);
        let is_a_line = |other: &Definition| {
            matches!(other.thing, Thing::Line | Thing::Choice)
                && other.parent.is_none()
                && within.is_none_or(|within| other.span != glossary.definitions[within].span)
        };
        let definition = match meaning {
            Meaning::Field(field, _) => self.definition_of(field),
            Meaning::Bears(condition, _) => notes.conditions.get(condition).copied(),
            Meaning::State(state, _) if state >= self.book.state.len() => None,
            Meaning::State(..) => glossary.latest(key, |other| matches!(other.thing, Thing::Pool | Thing::Counter)),
            Meaning::Value(_) => glossary.latest(key, |other| other.parent.is_some() && other.parent == within),
            Meaning::Line(_) | Meaning::Helper(_) | Meaning::Worked(_) | Meaning::Faulty => {
                glossary.latest(key, is_a_line).filter(|_| is_above)
            }
        };
        let peeled = path.name.key[..path.name.key.len() - key.len()].matches('_').count();
        let mut span = (0..peeled).fold(path.name.span, |span, _| span.after_first_word(self.text));
        let owners = Span { start: path.span.start, end: span.start };
        let is_a_pool = definition.is_some_and(|place| glossary.definitions[place].thing == Thing::Pool);
        if is_a_pool && matches!(meaning, Meaning::Field(..)) {
            span = span.after_first_word(self.text);
        }
        Mention { span, owners, sense: definition.map_or(Sense::Given, Sense::Own) }
    }

    fn definition_of(&self, field: usize) -> Option<usize> {
        self.notes.as_ref()?.fields.iter().find(|(own, _)| *own == field).map(|(_, definition)| *definition)
    }

    /// The nearest and the latest first.
    fn in_sight(&self) -> Vec<VisibleName> {
        let Some(Notes { glossary, .. }) = &self.notes else { return Vec::new() };
        let mut visible = Vec::new();
        let in_scope = self.scope.values.iter().chain(self.scope.above.iter().rev().map(|(key, _)| key));
        for place in
            in_scope.filter_map(|key| glossary.latest(key, |other| matches!(other.thing, Thing::Line | Thing::Choice)))
        {
            let Definition { span, is_helper, .. } = glossary.definitions[place];
            let words = format!("{}{}", span.of(self.text), if is_helper { "(" } else { "" });
            visible.push(VisibleName { words, is_further: false });
        }
        let held = |holder, is_maximum| {
            let fields =
                self.book.fields.iter().filter(move |field| {
                    (field.holder, field.is_maximum) == (holder, is_maximum) && !field.is_the_apps
                });
            fields.map(|field| &field.label.text)
        };
        let nobody = [Owner::default()];
        let weapon = [Owner { role: None, weapon: true }];
        let fighters = [None, Some(Role::Attacker), Some(Role::Defender)].map(|role| Owner { role, weapon: false });
        let groups: [(Vec<&String>, &[Owner], bool); 7] = [
            (held(Holder::Switches, false).chain(held(Holder::Action, false)).collect(), &nobody, false),
            (held(Holder::Weapon, false).collect(), &weapon, false),
            (held(Holder::Sheet, false).rev().collect(), &fighters, true),
            (self.book.state.iter().map(|state| &state.label.text).collect(), &fighters, true),
            (self.book.conditions.iter().map(|condition| &condition.label.text).collect(), &fighters, true),
            (held(Holder::Sheet, true).collect(), &fighters, true),
            (held(Holder::Attack, false).collect(), &nobody, true),
        ];
        for (labels, owners, is_further) in groups {
            for label in labels {
                let fitting = owners.iter().filter(|owner| self.look_up(**owner, &key_of(label)).is_some());
                visible.extend(
                    fitting.map(|owner| VisibleName { words: self.owner_words(*owner) + &spelt(label), is_further }),
                );
            }
        }
        let tables = self.book.tables.iter().filter(|_| self.scope.sight != Visibility::Nothing);
        visible.extend(
            tables.map(|table| VisibleName { words: format!("{}(", spelt(&table.label.text)), is_further: true }),
        );
        visible
    }
}

fn whole(path: &Path, sense: Sense) -> Mention {
    Mention { span: path.name.span, owners: Span { start: path.span.start, end: path.name.span.start }, sense }
}
