//! Notes what each name stands for, for an editor. A statement's names are taken from its tokens, so that a fault in it
//! hides none of them.

use super::Checker;
use super::calls::built_in;
use super::fields::holder;
use super::names::{Meaning, Owner};
use crate::dice::Role;
use crate::rulebook::fault::Span;
use crate::rulebook::glossary::{Definition, Glossary, Mention, Sense, Sighted, Thing};
use crate::rulebook::program::{Field, Holder};
use crate::rulebook::renaming::spelt;
use crate::rulebook::syntax::{Body, Loose, Name, Path, Section, Statement, key_of};

/// What an editor has asked for. A check for play has none.
#[derive(Default)]
pub(super) struct Notes {
    pub glossary: Glossary,
    /// A place in the text, and the names that can stand in the statement there.
    pub cursor: Option<usize>,
    pub in_sight: Vec<Sighted>,
}

impl Glossary {
    fn define(&mut self, name: &Name, section: Section, thing: Thing, parent: Option<usize>) -> usize {
        let place = self.definitions.len();
        let Name { span, key } = name.clone();
        self.definitions.push(Definition { span, key, section, thing, is_fixed: false, is_helper: false, parent });
        self.mentions.push(Mention { span, owners: Span::at(span.start), sense: Sense::Own(place) });
        place
    }

    fn option(&self, field: usize, key: &str) -> Option<usize> {
        self.options_of(field).find(|(_, option)| option.key == key).map(|(place, _)| place)
    }

    fn latest(&self, key: &str, fits: impl Fn(&Definition) -> bool) -> Option<usize> {
        self.definitions.iter().rposition(|definition| definition.key == key && fits(definition))
    }
}

impl Checker<'_> {
    /// `field` is the one that the statement declares, unless that is a counter.
    pub(super) fn note_declaration(&mut self, name: &Name, field: Option<usize>, statement: &Statement) {
        let Some(Notes { glossary, .. }) = &mut self.notes else { return };
        let section = statement.section;
        let thing = match holder(section) {
            _ if section == Section::Pools => Thing::Pool,
            Some(holder) => Thing::Field(holder),
            None => Thing::Counter,
        };
        let place = glossary.define(name, section, thing, None);
        let is_given = |field: &Field| field.is_maximum || field.is_the_bases;
        glossary.definitions[place].is_fixed =
            section == Section::Sheet && field.is_some_and(|field| is_given(&self.book.fields[field]));
        if let (Body::Options(_, options), Some(holder)) = (&statement.body, holder(section)) {
            for option in options {
                glossary.define(option, section, Thing::Option { holder, field: name.key.clone() }, Some(place));
            }
        }
    }

    /// A field with options is compared with one of them.
    pub(super) fn note_option(&mut self, field: usize, option: &Name) {
        let Some(field) = self.definition_of(field) else { return };
        let Some(Notes { glossary, .. }) = &mut self.notes else { return };
        let sense = glossary.option(field, &option.key).map_or(Sense::Unknown, Sense::Own);
        glossary.mentions.push(Mention { span: option.span, owners: Span::at(option.span.start), sense });
    }

    pub(super) fn note_compared(&mut self, fields: [usize; 2]) {
        if let ([Some(one), Some(other)], Some(notes)) =
            (fields.map(|field| self.definition_of(field)), &mut self.notes)
        {
            notes.glossary.compared.push([one, other]);
        }
    }

    /// Notes a statement's names in the scope that it was checked in. `line` is the line or helper that it defines.
    pub(super) fn note_statement(&mut self, statement: &Statement, line: Option<&Name>) {
        if self.notes.is_none() {
            return;
        }
        let names = statement.names(self.text);
        let defined = line.map(|line| self.note_line(line, statement.section, &names));
        let mut before = Sense::Unknown;
        for loose in &names {
            let Some(Notes { glossary, .. }) = &self.notes else { return };
            let is_here = |mention: &&Mention| mention.span.end == loose.path.span.end;
            if let Some(noted) = glossary.mentions.iter().rfind(is_here) {
                before = noted.sense;
                continue;
            }
            let option = match before {
                Sense::Own(field) if loose.is_compared && loose.path.owners.is_empty() => {
                    glossary.option(field, &loose.path.name.key)
                }
                _ => None,
            };
            let mention = match option {
                Some(option) => whole(&loose.path, Sense::Own(option)),
                None => self.mention(loose, glossary, defined),
            };
            before = mention.sense;
            self.notes.get_or_insert_default().glossary.mentions.push(mention);
        }
        let Span { start, end } = statement.span;
        let next = self.statements.iter().map(|other| other.span.start).find(|other| *other > end);
        let cursor = self.notes.as_ref().and_then(|notes| notes.cursor);
        if cursor.is_some_and(|cursor| (start..next.unwrap_or(usize::MAX)).contains(&cursor)) {
            self.notes.get_or_insert_default().in_sight = self.in_sight();
        }
        self.scope.values.clear();
    }

    /// Defines a line, or a helper with its values, which it brings into sight.
    fn note_line(&mut self, line: &Name, section: Section, names: &[Loose]) -> usize {
        let is_fixed = self.own_line(line).is_some() || self.step_named(line).is_some();
        let is_helper = names.first().is_some_and(|first| first.is_called && first.path.span == line.span);
        let asks = |loose: &Loose| loose.is_called && matches!(built_in(&loose.path), Some(("choice", _)));
        let thing = if names.iter().any(asks) { Thing::Choice } else { Thing::Line };
        let glossary = &mut self.notes.get_or_insert_default().glossary;
        let place = glossary.define(line, section, thing, None);
        glossary.definitions[place].is_fixed = is_fixed;
        glossary.definitions[place].is_helper = is_helper;
        for value in names.iter().skip(1).take_while(|loose| is_helper && loose.is_on_the_left) {
            glossary.define(&value.path.name, section, Thing::Line, Some(place));
            self.scope.values.push(value.path.name.key.clone());
        }
        place
    }

    /// `within` is the definition of the line that it is in, which it cannot see.
    fn mention(&self, Loose { path, is_called, .. }: &Loose, glossary: &Glossary, within: Option<usize>) -> Mention {
        if *is_called && self.built_in_call(path).is_some() {
            return whole(path, Sense::Given);
        }
        let Some((key, meaning)) = self.locate(path) else {
            return whole(path, if self.truth_named(path).is_some() { Sense::Given } else { Sense::Unknown });
        };
        let is_above = self.scope.above.iter().any(|(above, _)| above == key);
        let is_a_line = |other: &Definition| {
            other.section.runs()
                && other.parent.is_none()
                && within.is_none_or(|within| other.span != glossary.definitions[within].span)
        };
        let definition = match meaning {
            Meaning::Field(field, _) => self.definition_of(field),
            Meaning::State(..) => glossary.latest(key, |other| matches!(other.thing, Thing::Pool | Thing::Counter)),
            Meaning::Value(_) => glossary.latest(key, |other| other.parent.is_some() && other.parent == within),
            Meaning::Line(_) | Meaning::Helper(_) | Meaning::Faulty => {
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
        let line = self.book.fields[field].line;
        self.notes.as_ref()?.glossary.definitions.iter().position(|other| self.line_starts.line(other.span) == line)
    }

    /// The nearest and the latest first.
    fn in_sight(&self) -> Vec<Sighted> {
        let Some(Notes { glossary, .. }) = &self.notes else { return Vec::new() };
        let mut sighted = Vec::new();
        let in_scope = self.scope.values.iter().chain(self.scope.above.iter().rev().map(|(key, _)| key));
        for place in in_scope.filter_map(|key| glossary.latest(key, |other| other.section.runs())) {
            let Definition { span, is_helper, .. } = glossary.definitions[place];
            let words = format!("{}{}", span.of(self.text), if is_helper { "(" } else { "" });
            sighted.push(Sighted { words, is_further: false });
        }
        let held = |holder, is_maximum| {
            let fields =
                self.book.fields.iter().filter(move |field| (field.holder, field.is_maximum) == (holder, is_maximum));
            fields.map(|field| &field.label.text)
        };
        let nobody = [Owner::default()];
        let weapon = [Owner { role: None, weapon: true }];
        let fighters = [None, Some(Role::Attacker), Some(Role::Defender)].map(|role| Owner { role, weapon: false });
        let groups: [(Vec<&String>, &[Owner], bool); 6] = [
            (held(Holder::Switches, false).chain(held(Holder::Action, false)).collect(), &nobody, false),
            (held(Holder::Weapon, false).collect(), &weapon, false),
            (held(Holder::Sheet, false).rev().collect(), &fighters, true),
            (self.book.state.iter().map(|state| &state.label.text).collect(), &fighters, true),
            (held(Holder::Sheet, true).collect(), &fighters, true),
            (held(Holder::Attack, false).collect(), &nobody, true),
        ];
        for (labels, owners, is_further) in groups {
            for label in labels {
                let fitting = owners.iter().filter(|owner| self.look_up(**owner, &key_of(label)).is_some());
                sighted.extend(fitting.map(|owner| Sighted { words: owner.words() + &spelt(label), is_further }));
            }
        }
        sighted
    }
}

fn whole(path: &Path, sense: Sense) -> Mention {
    Mention { span: path.name.span, owners: Span { start: path.span.start, end: path.name.span.start }, sense }
}
