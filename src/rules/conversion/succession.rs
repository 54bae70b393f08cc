//! Settling, once, what a new text has renamed. This is the only place that guesses, and a person has the last word.

use super::Rename;
use super::history::{History, path};
use super::named::Named;
use crate::rules::About;

/// A name that the new text lacks or has given to something else, with what it may have become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Doubt {
    pub label: String,
    /// Each with the label that it gives.
    pub renames: Vec<(Rename, String)>,
    /// The one that was made in the workshop, or else is likely.
    pub offered: Option<Rename>,
    pub was_made: bool,
}

/// The rules in play, and a text that is to follow them.
pub(crate) struct Succession<'a> {
    old: [Named<'a>; 2],
    /// Its ids mean nothing yet.
    new: [Named<'a>; 2],
}

type Pair<'n, 'a> = (&'n Named<'a>, &'n Named<'a>);

impl<'a> Succession<'a> {
    pub(crate) fn new(old: &'a About, new: &'a About) -> Self {
        Succession { old: Named::roots(old, &History::in_about(old)), new: Named::roots(new, &History::default()) }
    }

    /// `made` are the renames that the workshop has made in the text, in order.
    pub(crate) fn doubts(&self, made: &[Rename]) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (old, new) in self.old.iter().zip(&self.new) {
            find_doubts((old, new), [old.key, new.key], made, &mut doubts);
        }
        doubts
    }

    /// `history` with these renames, which hold all at once. Whatever else keeps its name stays what it was.
    pub(crate) fn record(&self, renames: &[Rename], mut history: History) -> History {
        for (old, new) in self.old.iter().zip(&self.new) {
            record((old, new), [old.key, &old.id], renames, &mut history);
        }
        history
    }
}

/// The members that are one thing in both. A pool's maximum goes with its pool.
fn pairs<'n, 'a>((old, new): Pair<'n, 'a>, within: &str, renames: &[Rename]) -> Vec<Pair<'n, 'a>> {
    let keyed = |from: &str, to: &str| old.keyed(from).zip(new.keyed(to));
    let own = renames.iter().filter(|rename| rename.within == within);
    let renamed: Vec<Pair> = own.filter_map(|rename| keyed(&rename.from, &rename.to)).collect();
    let maxima = renamed.iter().filter_map(|(from, to)| keyed(from.maximum()?, to.maximum()?));
    let namesakes = old.members.iter().filter_map(|member| keyed(member.key, member.key));
    let mut pairs: Vec<Pair> = Vec::new();
    for (from, to) in renamed.iter().copied().chain(maxima).chain(namesakes) {
        if pairs.iter().all(|(old, new)| old.key != from.key && new.key != to.key) {
            pairs.push((from, to));
        }
    }
    pairs
}

/// The paths lead to the pair by its old keys, and by its ids.
fn record((old, new): Pair, [within, ids]: [&str; 2], renames: &[Rename], history: &mut History) {
    let pairs = pairs((old, new), within, renames);
    for key in old.members.iter().chain(&new.members).map(|member| member.key) {
        let id = history.id(ids, key);
        match pairs.iter().find(|(_, to)| to.key == key) {
            Some((from, _)) => history.set_id(ids, key, &from.id),
            None if pairs.iter().any(|(from, _)| from.id == id) => history.free(ids, key),
            None => {}
        }
    }
    for (from, to) in pairs {
        record((from, to), [&path(within, from.key), &path(ids, &from.id)], renames, history);
    }
}

/// The paths lead to the pair by its old keys, and by its new.
fn find_doubts((old, new): Pair, [within, now]: [&str; 2], made: &[Rename], doubts: &mut Vec<Doubt>) {
    let (before, after) = (nameable(old), nameable(new));
    let rename = |(from, to): Pair| Rename::new(within, from.key, to.key);
    let traced = after.iter().filter_map(|&to| {
        let path = path(now, to.key);
        let from = old.keyed(Rename::first_key(made, &path)?)?;
        (from.key != to.key).then(|| rename((from, to)))
    });
    let mut offered: Vec<Rename> = traced.collect();
    let known = pairs((old, new), within, &offered);
    let is_gone = |member: &Named| known.iter().all(|(from, _)| from.key != member.key);
    let is_new = |member: &Named| known.iter().all(|(_, to)| to.key != member.key);
    offered.extend(in_the_same_place(&before, &after, &known).into_iter().map(rename));
    for &from in &before {
        let offered = offered.iter().find(|rename| rename.from == from.key).cloned();
        let is_possible = |to: &&&Named| match &offered {
            Some(offered) if offered.to == to.key => true,
            _ => is_gone(from) && is_new(to) && from.is_like(to),
        };
        let renames: Vec<_> =
            after.iter().filter(is_possible).map(|&to| (rename((from, to)), to.label.into())).collect();
        if !renames.is_empty() {
            doubts.push(Doubt {
                label: from.label.to_owned(),
                renames,
                was_made: offered.is_some() && !is_gone(from),
                offered,
            });
        }
    }
    for (from, to) in pairs((old, new), within, &offered) {
        find_doubts((from, to), [&path(within, from.key), &path(now, to.key)], made, doubts);
    }
}

/// Its members but the pools' maxima, which have no names of their own.
fn nameable<'n, 'a>(holder: &'n Named<'a>) -> Vec<&'n Named<'a>> {
    holder.members.iter().filter(|member| !holder.has_as_maximum(member)).collect()
}

/// Above each member that is `known` in both, as many must come as go, and each is paired with one of its kind.
fn in_the_same_place<'n, 'a>(
    before: &[&'n Named<'a>],
    after: &[&'n Named<'a>],
    known: &[Pair<'n, 'a>],
) -> Vec<Pair<'n, 'a>> {
    let old_place = |member: &Named| known.iter().position(|(from, _)| from.key == member.key);
    let new_place = |member: &Named| known.iter().position(|(_, to)| to.key == member.key);
    let mut likely = Vec::new();
    for gone in before.split_inclusive(|member| old_place(member).is_some()) {
        let anchor = gone.last().and_then(|member| old_place(member));
        let mut runs = after.split_inclusive(|member| new_place(member).is_some());
        let come = runs.find(|run| run.last().and_then(|member| new_place(member)) == anchor).unwrap_or_default();
        if come.len() == gone.len() {
            let pairs = gone.iter().copied().zip(come.iter().copied());
            likely.extend(pairs.filter(|(from, to)| old_place(from).is_none() && from.is_like(to)));
        }
    }
    likely
}
