//! The names, dice and signs that fit at the cursor.

use std::ops::Range;

use super::text::{Text, TextRow};
use crate::rulebook::{Base, Glossary, Mention, Piece, Section, Sense, TITLES, Thing, is_a_name, key_of};
use crate::rules::Ruleset;

const DICE: [&str; 8] = ["d6", "d20", "d4", "2d6", "d8", "d10", "d12", "d100"];
const WORDS: [&str; 14] = [
    "(", "if", "not", "yes", "no", "min(", "max(", "floor(", "ceil(", "round(", "count(", "highest(", "repeat(",
    "pick(",
];
const SIGNS: [&str; 13] = ["+", "-", "*", "/", ">=", ">", "<=", "<", "is", "and", "or", "%", ","];
const MOST_TAPS: usize = 120;

/// `written` in place of `bytes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TapEdit {
    pub bytes: Range<usize>,
    pub written: String,
}

impl TapEdit {
    pub(crate) fn made_in(&self, text: &str) -> String {
        [&text[..self.bytes.start], &self.written, &text[self.bytes.end..]].concat()
    }

    /// The one that makes `new` of `old`, from the first letter that differs to the last.
    pub(crate) fn between(old: &str, new: &str) -> TapEdit {
        let alike = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(old, new)| old == new).map(|(letter, _)| letter.len_utf8()).sum()
        };
        let start = alike(&mut old.chars().zip(new.chars()));
        let end = alike(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        TapEdit { bytes: start..old.len() - end, written: new[start..new.len() - end].to_owned() }
    }
}

/// The row that the cursor is on.
struct CursorRow<'a> {
    text: &'a Text,
    row: &'a TextRow,
    base: Option<&'a Base>,
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

impl Text {
    /// `base` is the system that the draft is a house rule on.
    pub(crate) fn taps(&self, cursor: usize, base: Option<&Base>) -> Vec<TapEdit> {
        let cursor = self.written.floor_char_boundary(cursor);
        let row = &self.rows[self.row_at(cursor)];
        if row.is_heading || self.of(&(row.bytes.start..cursor)).contains(['#', '\n']) {
            return Vec::new();
        }
        if row.is_in_a_table() && !row.code.is_empty() {
            return if self.of(&row.code).contains('\t') { Vec::new() } else { vec![self.tap(cursor..cursor, "|")] };
        }
        let around = row.names.iter().map(|name| name.owners.start..name.span.end);
        let mut around = around.chain(row.pieces.iter().map(|(_, bytes)| bytes.clone()));
        let cursor = around.find(|bytes| bytes.start < cursor && cursor < bytes.end).map_or(cursor, |bytes| bytes.end);
        let spot = CursorRow { text: self, row, base };
        let mut taps = spot.completions(cursor);
        taps.extend(spot.fitting(cursor).iter().map(|word| self.tap(cursor..cursor, word)));
        taps.truncate(MOST_TAPS);
        taps
    }

    /// With the spaces that a person would type around it.
    fn tap(&self, bytes: Range<usize>, word: &str) -> TapEdit {
        let before = &self.written[..bytes.start];
        let after = &self.written[bytes.end..];
        let touches = before.is_empty() || before.ends_with([' ', '\n', '(']) || word.starts_with([')', ',', '%']);
        let ending = match word {
            _ if word.ends_with(':') => "\n",
            _ if word.ends_with('(') || after.starts_with([' ', ')', ',']) => "",
            _ => " ",
        };
        let start =
            if touches && word.starts_with([')', ',', '%']) { before.trim_end_matches(' ').len() } else { bytes.start };
        TapEdit { bytes: start..bytes.end, written: format!("{}{word}{ending}", if touches { "" } else { " " }) }
    }
}

impl CursorRow<'_> {
    /// The words that finish the name just left of the cursor. "Mi" finishes as "attacker's Might" too.
    fn completions(&self, cursor: usize) -> Vec<TapEdit> {
        let is_last = |end: usize| end <= cursor && self.text.of(&(end..cursor)).trim().is_empty();
        let Some(name) = self.row.names.iter().find(|name| is_last(name.span.end)) else { return Vec::new() };
        let start = name.owners.start;
        let typed = self.text.of(&(start..cursor)).replace('’', "'").to_lowercase();
        let finishes = |word: &&String| {
            let word = word.to_lowercase();
            word != typed && (word.starts_with(&typed) || word.contains(&format!("'s {typed}")))
        };
        self.fitting(start).iter().filter(finishes).map(|word| self.text.tap(start..cursor, word)).collect()
    }

    fn fitting(&self, cursor: usize) -> Vec<String> {
        let before = &self.row.pieces[..self.row.pieces.partition_point(|(_, bytes)| bytes.end <= cursor)];
        let count =
            |word: &str| before.iter().filter(|(_, bytes)| self.text.of(bytes).eq_ignore_ascii_case(word)).count();
        let Some((piece, last)) = before.last() else { return self.starts() };
        let is_assigned =
            count("=") + count("+=") + count("-=") + count("if") + count("else") > 0 || self.row.continues;
        match (piece, self.text.of(last)) {
            (Piece::Owns, _) => Vec::new(),
            (Piece::Word, verb) if matches!(key_of(verb).as_str(), "gets" | "loses") && self.row.runs() => {
                self.conditions()
            }
            _ if self.row.section.is_none() => Vec::new(),
            _ if self.row.section == Some(Section::Counters) => owned(if is_assigned { &[] } else { &["= -3 to 3"] }),
            (Piece::Sign, "=") if self.is_own_line(Section::Condition, "lasts") => {
                owned(&["3 turns", "1 turn", "1 round"])
            }
            (Piece::Number, _) if self.is_own_line(Section::Condition, "lasts") => owned(&["turns", "rounds"]),
            (Piece::Sign, _) if self.is_own_line(Section::Defeat, "damage_takes") => self.state(),
            _ if is_assigned && self.is_own_line(Section::Defeat, "damage_takes") => owned(&[","]),
            (Piece::Word, _) if count("gets") > count("for") => owned(&["for 2 turns", "for 1 round", "for d3 turns"]),
            (Piece::Number | Piece::Dice, _) if count("gets") > 0 && count("for") > 0 => owned(&["turns", "rounds"]),
            (Piece::Keyword, _)
                if self.text.of(&before[0].1).eq_ignore_ascii_case("if")
                    && self.text.of(last).eq_ignore_ascii_case("then")
                    && !self.row.continues =>
            {
                self.changes()
            }
            _ if !is_assigned => owned(if self.row.runs() { &["=", "+=", "-="] } else { &["="] }),
            (Piece::Keyword, _) => self.values(cursor),
            (Piece::Sign, sign) if sign != ")" && sign != "%" => self.values(cursor),
            _ if self.row.section == Some(Section::Action) => owned(&["|", ", granted"]),
            _ if !self.row.runs() => owned(&["+", "-", "*", "/", "|"]),
            _ => {
                let is_change = self.text.of(&before[0].1).eq_ignore_ascii_case("if") && count("then") > 0;
                let is_an_else = self.text.of(&before[0].1).eq_ignore_ascii_case("else");
                let awaited: &[&str] = match () {
                    () if count("(") > count(")") => &[")"],
                    () if count("if") > count("then") => &["then"],
                    () if is_change => &["=", "+=", "-="],
                    () if count("then") + usize::from(is_an_else) > count("else") => &["else"],
                    () => &[],
                };
                owned(&[awaited, &SIGNS].concat())
            }
        }
    }

    /// What can start a row: its section's own lines, a change, or a heading.
    fn starts(&self) -> Vec<String> {
        let rows = &self.text.rows;
        let steps = self.base.filter(|_| self.row.section == Some(Section::Attack) && self.row.home.is_none());
        let mut own: Vec<&str> = match (self.row.section, steps) {
            (_, Some(base)) => base.steps.iter().map(|step| step.name).collect(),
            (Some(Section::Attack), _) => vec!["Hit", "Damage"],
            (section, _) => section.map_or(&[][..], Section::own_lines).to_vec(),
        };
        let is_alongside = |row: &&TextRow| (row.section, &row.home) == (self.row.section, &self.row.home);
        own.retain(|name| !rows.iter().filter(is_alongside).any(|row| row.key() == Some(&key_of(name))));
        let mut words: Vec<String> = own.iter().map(|name| format!("{name} =")).collect();
        if self.row.runs() && !matches!(self.row.section, Some(Section::Order | Section::Defeat)) {
            words.push("if".to_owned());
            words.extend(self.changes());
        }
        let is_new = |section: Section| {
            !rows.iter().any(|row| row.is_heading && row.section == Some(section) && row.home.is_none())
        };
        // A table's heading is a fault until it has rows, and a rule's until it has a name, so examples add those whole.
        let other_word = if self.says_move() { "Weapon" } else { "Move" };
        let titles =
            TITLES.iter().filter(|(title, section)| is_new(*section) && !section.has_rows() && *title != other_word);
        words.extend(titles.map(|(title, _)| format!("{title}:")));
        words.push("#".to_owned());
        words
    }

    fn is_own_line(&self, section: Section, key: &str) -> bool {
        self.row.section == Some(section)
            && self.text.of(&self.row.code).split('=').next().map(key_of).as_deref() == Some(key)
    }

    /// What a change can start with.
    fn changes(&self) -> Vec<String> {
        let has_a_target = matches!(self.row.section, Some(Section::Attack | Section::After));
        let replies: &[&str] = if has_a_target { &["target strikes back", "user strikes again"] } else { &[] };
        [self.of_fighters(self.state()), owned(self.verbs()), owned(replies)].concat()
    }

    fn conditions(&self) -> Vec<String> {
        self.text.names_of(&Thing::Condition)
    }

    /// The defaults that make a field hold a table's rows or a condition.
    fn rows_offered(&self) -> Vec<String> {
        let tables = self.text.names_of(&Thing::Table).into_iter();
        let conditions = self.conditions().first().map(|_| "one of Conditions".to_owned());
        tables.flat_map(|table| [format!("one of {table}"), format!("some of {table}")]).chain(conditions).collect()
    }

    /// What the fight tells a rule.
    fn of_the_fight(&self, section: Section) -> Vec<String> {
        let facts: &[&str] = match section {
            Section::Defeat => &["Round"],
            Section::Attack | Section::After | Section::Use => {
                &["Round", "Reply", "user's Hero", "move's Uses left", "allies(", "enemies("]
            }
            _ => &["Round", "Hero", "allies(", "enemies("],
        };
        owned(facts)
    }

    /// In a table's brackets, its rows, and after the comma its columns.
    fn cells_named(&self, cursor: usize) -> Option<Vec<String>> {
        let (before, inside) = self.text.of(&(self.row.code.start..cursor)).rsplit_once('(')?;
        let called =
            self.row.names.iter().find(|name| name.span.end == self.row.code.start + before.trim_end().len())?;
        let table = self.table_named(called).filter(|_| !inside.contains(')'))?;
        if inside.contains(',') {
            return Some(self.text.grid(table)?.rows.first()?.cells.get(1..)?.to_vec());
        }
        Some(self.names_of_rows(table))
    }

    /// A few, as the fields that hold one are offered after them.
    fn names_of_rows(&self, table: usize) -> Vec<String> {
        self.text.names_of_rows(table).into_iter().filter(|name| is_a_name(name)).take(12).collect()
    }

    fn table_named(&self, name: &Mention) -> Option<usize> {
        let Sense::Own(own) = name.sense else { return None };
        let definition = &self.text.glossary.definitions[own];
        self.text.table_at(self.text.row_at(definition.span.start)).filter(|_| definition.thing == Thing::Table)
    }

    fn says_move(&self) -> bool {
        self.text.rows.iter().any(|row| row.is_heading && key_of(self.text.of(&row.code)).starts_with("move"))
    }

    /// The ways to give and take a condition here, if the draft has any.
    fn verbs(&self) -> &'static [&'static str] {
        match self.row.section {
            _ if self.conditions().is_empty() => &[],
            Some(Section::Attack | Section::After) => &["target gets", "target loses", "user gets", "user loses"],
            Some(Section::Use) => &["user gets", "user loses"],
            _ => &["gets", "loses"],
        }
    }

    fn values(&self, cursor: usize) -> Vec<String> {
        let Some(section) = self.row.section else { return Vec::new() };
        let mut words = self.cells_named(cursor).unwrap_or_else(|| self.options_compared(cursor));
        if !section.runs() {
            words.extend(owned(&["0", "1", "10", "no", "yes", "d6", "d8", "2d6"]));
            if self.text.of(&(self.row.code.start..cursor)).trim_end().ends_with('=')
                && !matches!(section, Section::Pools | Section::Kept)
            {
                words.extend(self.rows_offered());
            }
        }
        if self.base.is_some_and(|base| base.steps.iter().any(|step| self.row.key() == Some(&key_of(step.name)))) {
            words.push("book".to_owned());
        }
        let dice: &[&str] = if section.runs() { &DICE[..2] } else { &[] };
        let sighted = Glossary::in_sight(&self.text.written, Ruleset::bases(), cursor);
        let (further, near): (Vec<_>, Vec<_>) = sighted.into_iter().partition(|name| name.is_further);
        words.extend(near.into_iter().map(|name| name.words));
        words.extend(owned(dice));
        words.extend(further.into_iter().map(|name| name.words));
        if section.runs() {
            words.extend(owned(&[&DICE[..], &WORDS].concat()));
            words.extend(self.of_the_fight(section));
        }
        let mut distinct = Vec::new();
        for word in words {
            if !distinct.contains(&word) {
                distinct.push(word);
            }
        }
        distinct
    }

    /// After `Stance is`, the stances.
    fn options_compared(&self, cursor: usize) -> Vec<String> {
        let Some(name) = self.row.names.iter().rfind(|name| name.span.end < cursor) else { return Vec::new() };
        let is_compared = matches!(key_of(self.text.of(&(name.span.end..cursor))).as_str(), "is" | "is_not");
        let (Sense::Own(field), true) = (name.sense, is_compared) else { return Vec::new() };
        let declaration = &self.text.rows[self.text.row_at(self.text.glossary.definitions[field].span.start)];
        match declaration.names.iter().find_map(|name| self.table_named(name)) {
            Some(table) if key_of(self.text.of(&declaration.code)).contains("one_of_") => self.names_of_rows(table),
            _ if key_of(self.text.of(&declaration.code)).ends_with("one_of_conditions") => self.conditions(),
            _ => self
                .text
                .glossary
                .options_of(field)
                .map(|(_, option)| option.span.of(&self.text.written).to_owned())
                .collect(),
        }
    }

    fn defined_in(&self, section: Section) -> Vec<String> {
        let rows = self.text.rows.iter().filter(|row| row.defined.is_some() && row.section == Some(section));
        rows.map(|row| self.text.title(row).to_owned()).collect()
    }

    fn state(&self) -> Vec<String> {
        let inherited = self.base.iter().flat_map(|base| &base.state).map(|state| state.label.clone()).collect();
        [
            owned(&["HP"]),
            inherited,
            self.defined_in(Section::Pools),
            self.defined_in(Section::Counters),
            self.defined_in(Section::Kept),
        ]
        .concat()
    }

    /// With an owner, where there are two fighters.
    fn of_fighters(&self, names: Vec<String>) -> Vec<String> {
        if self.row.section.is_some_and(Section::is_about_one_fighter) {
            return names;
        }
        let owners: &[&str] = match self.row.section {
            Some(Section::Use) => &["user"],
            _ if self.says_move() => &["user", "target"],
            _ => &["attacker", "defender"],
        };
        names.iter().flat_map(|name| owners.iter().map(move |owner| format!("{owner}'s {name}"))).collect()
    }
}
