//! Which sheet a row stands for, and which old entry a list's entry does.

use crate::rules::sheet;
use crate::schema::{Record, SortedMap, pair_up, same_name};

/// Each try reads the whole row, so a row is tried against only so many namesakes.
pub(super) const MOST_TRIED: usize = 12;

/// What a row says about itself. Sheets are known here by their place in the campaign.
pub(super) struct Claim {
    /// As `match_name` gives it.
    pub name: String,
    /// The sheet that has the row's id.
    pub sheet: Option<usize>,
    /// Its id is of a sheet that has since been deleted, so a namesake may well be someone else.
    pub is_of_deleted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Match {
    Sheet(usize),
    New,
    /// It could be any of these.
    Among(Vec<usize>),
}

/// Letter case, spacing and the shape of an apostrophe do not make another character.
pub(super) fn match_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'")
}

pub(super) struct Matcher<'a> {
    claims: &'a [Claim],
    /// Each sheet's, as `match_name` gives it.
    names: &'a [String],
    /// Whether a row says nothing new about a sheet.
    fits: &'a dyn Fn(usize, usize) -> bool,
    matches: Vec<Option<Match>>,
    is_taken: Vec<bool>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(claims: &'a [Claim], names: &'a [String], fits: &'a dyn Fn(usize, usize) -> bool) -> Self {
        Matcher { claims, names, fits, matches: vec![None; claims.len()], is_taken: vec![false; names.len()] }
    }

    /// A match for each row. No two have one sheet.
    pub(super) fn matches(mut self, namesakes_in_order: bool) -> Vec<Match> {
        self.match_by_id_and_name();
        self.match_renamed();
        let mut namesakes: SortedMap<&str, Vec<usize>> = SortedMap::new();
        for row in self.open_rows() {
            namesakes.get_or_default(&self.claims[row].name).push(row);
        }
        for (name, rows) in namesakes {
            self.match_namesakes(name, &rows, namesakes_in_order);
        }
        let settled = |found| match found {
            Some(Match::Among(sheets)) => {
                Match::Among(sheets.into_iter().filter(|&sheet| !self.is_taken[sheet]).collect())
            }
            found => found.unwrap_or(Match::New),
        };
        self.matches.into_iter().map(settled).collect()
    }

    fn open_rows(&self) -> Vec<usize> {
        (0..self.claims.len()).filter(|&row| self.matches[row].is_none()).collect()
    }

    fn free_sheets(&self, name: &str) -> Vec<usize> {
        (0..self.names.len()).filter(|&sheet| !self.is_taken[sheet] && self.names[sheet] == name).collect()
    }

    fn take(&mut self, row: usize, sheet: usize) {
        self.matches[row] = Some(Match::Sheet(sheet));
        self.is_taken[sheet] = true;
    }

    /// A row that was copied to make another character has the id too. The one that kept the name is the original.
    fn match_by_id_and_name(&mut self) {
        for (row, claim) in self.claims.iter().enumerate() {
            if let Some(sheet) = claim.sheet.filter(|&sheet| !self.is_taken[sheet] && self.names[sheet] == claim.name) {
                self.take(row, sheet);
            }
        }
    }

    /// One sheet's id beside another's name may come of sorting only some of the columns.
    fn match_renamed(&mut self) {
        let open = self.open_rows();
        let mut found = Vec::new();
        for &row in &open {
            let claim = &self.claims[row];
            let Some(sheet) = claim.sheet.filter(|&sheet| !self.is_taken[sheet]) else { continue };
            let has_rival = open.iter().any(|&other| other != row && self.claims[other].sheet == claim.sheet);
            found.push((row, sheet, has_rival, self.free_sheets(&claim.name)));
        }
        for (row, sheet, has_rival, namesakes) in found {
            if has_rival || !namesakes.is_empty() {
                self.matches[row] = Some(Match::Among([vec![sheet], namesakes].concat()));
            } else {
                self.take(row, sheet);
            }
        }
    }

    fn match_namesakes(&mut self, name: &str, rows: &[usize], in_order: bool) {
        let is_plain = |rows: &[usize], sheets: &[usize]| {
            rows.len() == 1 && sheets.len() == 1 && !self.claims[rows[0]].is_of_deleted
        };
        let mut rows = rows.to_vec();
        let mut sheets = self.free_sheets(name);
        let mut pairs = Vec::new();
        if !in_order && !is_plain(&rows, &sheets) {
            rows.retain(|&row| {
                let place = sheets.iter().take(MOST_TRIED).position(|&sheet| (self.fits)(row, sheet));
                pairs.extend(place.map(|place| (row, sheets.remove(place))));
                place.is_none()
            });
        }
        if in_order || is_plain(&rows, &sheets) {
            pairs.extend(rows.into_iter().zip(sheets));
        } else if !sheets.is_empty() {
            for row in rows {
                self.matches[row] = Some(Match::Among(sheets.clone()));
            }
        }
        for (row, sheet) in pairs {
            self.take(row, sheet);
        }
    }
}

/// Matches each new entry, given as its place and any name, to the place of an old one: by name, or else by place.
pub(super) fn origins(old: &[Record], new: &[(usize, Option<&str>)]) -> Vec<Option<usize>> {
    let has_name = |from: usize, name: &str| same_name(sheet::name(&old[from]), name);
    let likenesses: [&dyn Fn(usize, usize) -> bool; 3] = [
        &|from, to| from == new[to].0 && new[to].1.is_none_or(|name| has_name(from, name)),
        &|from, to| new[to].1.is_some_and(|name| has_name(from, name)),
        &|from, to| from == new[to].0,
    ];
    pair_up(old.len(), new.len(), &likenesses)
}
