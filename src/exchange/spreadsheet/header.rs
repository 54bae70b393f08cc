//! Finding the header row, and settling the headings whose meaning depends on the others.

use super::column::{Column, is_rare, word_for};
use super::grid::Grid;
use super::heading::{ColumnHeading, as_key, folded, is_called};
use super::{Answers, ImportSetting};
use crate::rules::sheet::{NAME, PLAYER};
use crate::rules::{About, aid_fields};
use crate::schema::{Field, Kind, limits};

/// How many rows of titles and notes may come before the header.
const SEARCHED_ROWS: usize = 30;

/// What a bestiary calls its first column.
pub(super) const STAND_INS_FOR_NAME: [&str; 7] = ["monster", "creature", "enemy", "foe", "npc", "combatant", "unit"];

#[derive(Default)]
pub(super) struct Header {
    /// Its place among the grid's rows.
    pub place: usize,
    pub headings: Vec<ColumnHeading>,
    /// The file is an export or the template, give or take some columns.
    pub is_export: bool,
    /// The columns headed with a pool's bare name, which could be its maximum or what is left.
    pub bare_pools: Vec<usize>,
    /// The headings are the labels of stat blocks, and nobody has seen them as columns.
    pub is_of_stat_blocks: bool,
}

impl Header {
    /// The early row with a name column and the most headings that the system knows. The first wins a tie.
    pub(super) fn find(about: &About, grid: &Grid) -> Option<Header> {
        let could_be_name = |cell: &String| {
            cell.len() < limits::NAME
                && (is_called(&NAME, &folded(cell)) || STAND_INS_FOR_NAME.contains(&&*folded(cell)))
        };
        let rows =
            grid.rows.iter().take(SEARCHED_ROWS).enumerate().filter(|(_, row)| row.cells.iter().any(could_be_name));
        let headers = rows.filter_map(|(place, row)| {
            let headings = row.cells.iter().map(|cell| ColumnHeading::read(about, cell)).collect();
            let mut header = Header { place, headings, ..Header::default() };
            header.settle_name().then_some(header)
        });
        headers.rev().max_by_key(Header::known)
    }

    pub(super) fn known(&self) -> usize {
        self.columns().count()
    }

    /// The columns that have a meaning, each with its index.
    pub(super) fn columns(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.headings.iter().enumerate().filter_map(|(index, heading)| Some((index, heading.column.as_ref()?)))
    }

    pub(super) fn index_of(&self, field: &Field) -> Option<usize> {
        self.headings.iter().position(|heading| heading.is_whole(field))
    }

    pub(super) fn has(&self, field: &Field) -> bool {
        self.index_of(field).is_some()
    }

    pub(super) fn id_index(&self) -> Option<usize> {
        self.headings.iter().position(ColumnHeading::is_id)
    }

    /// Says whether there is a name column. "Character" beside "Name" is something else, such as a class.
    fn settle_name(&mut self) -> bool {
        if self.headings.iter().any(|heading| heading.says(&NAME.key)) {
            for other in self.headings.iter_mut().filter(|other| other.is_whole(&NAME) && !other.says(&NAME.key)) {
                other.column = None;
            }
        }
        // A lone "Monster" is more likely a title, or a cell under "Type".
        if !self.has(&NAME) && self.known() > 0 {
            let stands_in = |heading: &&mut ColumnHeading| {
                heading.column.is_none() && STAND_INS_FOR_NAME.contains(&&*folded(&heading.text))
            };
            if let Some(heading) = self.headings.iter_mut().find(stands_in) {
                heading.column = Some(Column::Whole(NAME.clone()));
            }
        }
        self.has(&NAME)
    }

    /// Settles the headings that have two meanings, with a note of each, and refuses two columns with one meaning.
    pub(super) fn settle(&mut self, about: &About, answers: &Answers) -> Result<Vec<String>, String> {
        self.is_export = !self.is_of_stat_blocks && self.looks_exported(about);
        let notes = about.pools().filter_map(|(pool, max)| self.settle_pool(about, pool, max, answers)).collect();
        self.settle_side();
        self.settle_guesses();
        self.check_columns()?;
        Ok(notes)
    }

    /// Exports did not always have ids, and people delete columns.
    fn looks_exported(&self, about: &About) -> bool {
        let mut fields = about.fields();
        fields.retain(|field| !aid_fields().contains(field) && !is_rare(field));
        let missing = fields.iter().filter(|field| !self.columns().any(|(_, column)| column.top() == **field)).count();
        let is_as_exported = self.columns().all(|(index, column)| self.headings[index].text == column.heading())
            && self.columns().any(|(_, column)| !matches!(column, Column::Whole(_)));
        self.id_index().is_some() || missing == 0 || (is_as_exported && missing * 4 <= fields.len())
    }

    fn settle_pool(&mut self, about: &About, pool: &Field, max: &Field, answers: &Answers) -> Option<String> {
        let is_bare = |heading: &ColumnHeading| {
            [pool.key.as_str()].iter().chain(pool.aliases).any(|name| heading.says(&folded(name)))
        };
        let index = self.headings.iter().position(|heading| heading.is_whole(pool) && is_bare(heading))?;
        // D10's "Stamina" is a stat, unless that stat has a column of its own.
        if let Some(stat) = about.stats.iter().find(|stat| *stat != pool && as_key(&stat.label) == pool.key) {
            if !self.has(stat) && !self.is_export {
                self.headings[index].column = Some(Column::Whole(stat.clone()));
            }
            return None;
        }
        let is_usually_typed = pool == about.hp() || matches!(max.kind, Kind::Number { .. });
        if !is_usually_typed || self.has(max) || self.is_export {
            return None;
        }
        if self.headings.iter().filter(|heading| heading.is_whole(pool)).count() == 1 {
            self.bare_pools.push(index);
        }
        if answers.has_flipped(ImportSetting::WhatIsLeft(index)) {
            return None;
        }
        self.headings[index].column = Some(Column::Whole(max.clone()));
        Some(format!("“{}” is read as {}.", self.headings[index].text, max.label))
    }

    /// "Player" beside "Side" is who plays the character.
    fn settle_side(&mut self) {
        let has_two = self.headings.iter().filter(|heading| heading.is_whole(&PLAYER)).count() > 1;
        if has_two && let Some(player) = self.headings.iter_mut().find(|heading| heading.says(&PLAYER.key)) {
            player.column = None;
        }
    }

    /// "Kind" is a weapon's only in a file that has weapons.
    fn settle_guesses(&mut self) {
        let sure: Vec<Field> = self
            .headings
            .iter()
            .filter(|heading| !heading.is_guessed)
            .filter_map(|heading| Some(heading.column.as_ref()?.top().clone()))
            .collect();
        for heading in self.headings.iter_mut().filter(|heading| heading.is_guessed) {
            heading
                .column
                .take_if(|column| matches!(column.field().kind, Kind::Choice(_)) && !sure.contains(column.top()));
        }
    }

    fn check_columns(&self) -> Result<(), String> {
        for (index, heading) in self.headings.iter().enumerate() {
            if let Some(Column::Entry(list, limits::LIST.., _)) = &heading.column {
                return Err(format!(
                    "Column “{}” is past the limit of {} {}.",
                    heading.text,
                    limits::LIST,
                    word_for(list)
                ));
            }
            let is_alike = |other: &ColumnHeading| match heading.column {
                Some(_) => other.column == heading.column && other.amount_type == heading.amount_type,
                None => heading.is_id() && other.is_id(),
            };
            if let Some(earlier) = self.headings[..index].iter().position(is_alike) {
                let first = self.title(earlier);
                let second = self.title(index);
                return Err(format!("Columns {first} and {second} mean the same thing. Remove or rename one."));
            }
        }
        Ok(())
    }

    /// `C (“Finesse”)`.
    pub(super) fn title(&self, index: usize) -> String {
        if self.is_of_stat_blocks {
            return format!("“{:.40}”", self.headings[index].text);
        }
        let letters = std::iter::successors(Some(index), |index| (index / 26).checked_sub(1));
        let letters =
            letters.fold(String::new(), |letters, index| format!("{}{letters}", char::from(b'A' + (index % 26) as u8)));
        match self.headings.get(index).filter(|heading| !heading.text.is_empty()) {
            Some(heading) => format!("{letters} (“{:.40}”)", heading.text),
            None => letters,
        }
    }
}
