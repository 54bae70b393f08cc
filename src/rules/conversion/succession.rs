//! Settling, once, what a new text has renamed. This is the only place that guesses, and a person has the last word.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rename;
use super::named::{NamedThing, Roots};
use crate::rules::About;
use crate::rules::ruleset::history::{History, path};

/// Where more of one holder's names than this are gone or new, as when a table is replaced, none is asked about.
const MOST_IN_DOUBT: usize = 100;

/// A name that the new text lacks or has given to something else, with what it may have become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RenameDoubt {
    pub label: String,
    /// Each with the label that it gives.
    pub renames: Vec<(Rename, String)>,
    /// The one that was made in the workshop, or else is likely.
    pub offered: Option<Rename>,
    pub was_made: bool,
    /// It is a word, and so the same as any other with its key.
    pub is_a_word: bool,
}

impl RenameDoubt {
    /// Those about one word together, as that may be a row, a condition and an option of several fields.
    pub(crate) fn grouped(doubts: Vec<RenameDoubt>) -> Vec<Vec<RenameDoubt>> {
        let mut groups: Vec<Vec<RenameDoubt>> = Vec::new();
        for doubt in doubts {
            match groups.iter_mut().find(|group| group[0].asks_the_same(&doubt)) {
                Some(group) => group.push(doubt),
                None => groups.push(vec![doubt]),
            }
        }
        groups
    }

    fn asks_the_same(&self, other: &RenameDoubt) -> bool {
        let offers = |doubt: &RenameDoubt| {
            doubt
                .renames
                .iter()
                .map(|(rename, _)| (rename.to.clone(), doubt.offered.as_ref() == Some(rename)))
                .collect::<Vec<_>>()
        };
        self.is_a_word && other.is_a_word && self.label == other.label && offers(self) == offers(other)
    }

    /// Confirms the one of its renames at this place, or none.
    pub(crate) fn settle(&self, choice: Option<usize>, confirmed: &mut Vec<Rename>) {
        let choice = choice.map(|place| &self.renames[place].0);
        // Two names cannot become one, so the later choice stands.
        let takes_its_name =
            |other: &Rename| choice.is_some_and(|own| (&own.within, &own.to) == (&other.within, &other.to));
        confirmed.retain(|other| !other.is_of_the_same(&self.renames[0].0) && !takes_its_name(other));
        confirmed.extend(choice.cloned());
    }
}

/// The rules in play, and a text that is to follow them.
pub(crate) struct Succession<'a> {
    old: Roots<'a>,
    /// Its ids mean nothing yet.
    new: Roots<'a>,
}

type OldAndNew<'n, 'a> = (&'n NamedThing<'a>, &'n NamedThing<'a>);

impl<'a> Succession<'a> {
    pub(crate) fn new(old: &'a About, new: &'a About) -> Self {
        Succession {
            old: NamedThing::roots(old, &History::in_about(old)),
            new: NamedThing::roots(new, &History::default()),
        }
    }

    /// `made` are the renames that the workshop has made in the text, in order.
    pub(crate) fn doubts(&self, made: &[Rename]) -> Vec<RenameDoubt> {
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
fn pairs<'n, 'a>((old, new): OldAndNew<'n, 'a>, within: &str, renames: &[Rename]) -> Vec<OldAndNew<'n, 'a>> {
    let keyed = |from: &str, to: &str| old.keyed(from).zip(new.keyed(to));
    let own = renames.iter().filter(|rename| rename.within == within);
    let renamed: Vec<OldAndNew> = own.filter_map(|rename| keyed(&rename.from, &rename.to)).collect();
    let maxima = renamed.iter().filter_map(|(from, to)| keyed(from.maximum()?, to.maximum()?));
    let namesakes = old.members.iter().filter_map(|member| keyed(member.key, member.key));
    let mut olds = FxHashSet::default();
    let mut news = FxHashSet::default();
    let is_free =
        |(from, to): &OldAndNew<'n, 'a>| !news.contains(to.key) && olds.insert(from.key) && news.insert(to.key);
    renamed.iter().copied().chain(maxima).chain(namesakes).filter(is_free).collect()
}

/// The paths lead to the pair by its old keys, and by its ids.
fn record((old, new): OldAndNew, [within, ids]: [&str; 2], renames: &[Rename], history: &mut History) {
    let pairs = pairs((old, new), within, renames);
    let ids_by_key: FxHashMap<&str, &str> = pairs.iter().map(|(from, to)| (to.key, from.id.as_str())).collect();
    let living: FxHashSet<&str> = ids_by_key.values().copied().collect();
    for key in old.members.iter().chain(&new.members).map(|member| member.key) {
        let id = history.id(ids, key);
        match ids_by_key.get(key) {
            Some(own) if *own != id => history.set_id(ids, key, own),
            None if living.contains(id.as_str()) => history.free(ids, key),
            _ => {}
        }
    }
    for (from, to) in pairs {
        record((from, to), [&path(within, from.key), &path(ids, &from.id)], renames, history);
    }
}

/// The paths lead to the pair by its old keys, and by its new.
fn find_doubts((old, new): OldAndNew, [within, now]: [&str; 2], made: &[Rename], doubts: &mut Vec<RenameDoubt>) {
    let before = nameable(old);
    let after = nameable(new);
    let rename = |(from, to): OldAndNew| Rename::new(within, from.key, to.key);
    // A row's name may have a slash in it, which would be taken for one that parts a path.
    let traced = after.iter().filter(|to| !made.is_empty() && !to.key.contains('/')).filter_map(|&to| {
        let path = path(now, to.key);
        let from = old.keyed(Rename::first_key(made, &path)?)?;
        (from.key != to.key).then(|| rename((from, to)))
    });
    let mut offered: Vec<Rename> = traced.collect();
    let known = pairs((old, new), within, &offered);
    let (olds, news): (FxHashSet<&str>, FxHashSet<&str>) = known.iter().map(|(from, to)| (from.key, to.key)).unzip();
    let is_gone = |member: &NamedThing| !olds.contains(member.key);
    let is_new = |member: &NamedThing| !news.contains(member.key);
    let gone = old.members.len() - olds.len();
    let is_asked_about = gone.max(new.members.len() - news.len()) <= MOST_IN_DOUBT;
    if is_asked_about && gone > 0 {
        offered.extend(in_the_same_place(&before, &after, &known).into_iter().map(rename));
    }
    let is_in_doubt =
        |from: &&&NamedThing| (is_asked_about && is_gone(from)) || offered.iter().any(|rename| rename.from == from.key);
    for &from in before.iter().filter(is_in_doubt) {
        let offered = offered.iter().find(|rename| rename.from == from.key).cloned();
        let is_possible = |to: &&&NamedThing| match &offered {
            Some(offered) if offered.to == to.key => true,
            _ => is_asked_about && is_gone(from) && is_new(to) && from.is_like(to),
        };
        let renames: Vec<_> =
            after.iter().filter(is_possible).map(|&to| (rename((from, to)), to.label.into())).collect();
        if !renames.is_empty() {
            doubts.push(RenameDoubt {
                label: from.label.to_owned(),
                renames,
                is_a_word: from.field.is_none(),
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
fn nameable<'n, 'a>(holder: &'n NamedThing<'a>) -> Vec<&'n NamedThing<'a>> {
    holder.members.iter().filter(|member| !holder.has_as_maximum(member)).collect()
}

/// Above each member that is `known` in both, as many must come as go, and each is paired with one of its kind.
fn in_the_same_place<'n, 'a>(
    before: &[&'n NamedThing<'a>],
    after: &[&'n NamedThing<'a>],
    known: &[OldAndNew<'n, 'a>],
) -> Vec<OldAndNew<'n, 'a>> {
    let (old_places, new_places): (FxHashMap<&str, usize>, FxHashMap<&str, usize>) =
        known.iter().enumerate().map(|(place, (from, to))| ((from.key, place), (to.key, place))).unzip();
    let old_place = |member: &NamedThing| old_places.get(member.key).copied();
    let new_place = |member: &NamedThing| new_places.get(member.key).copied();
    let mut likely = Vec::new();
    let runs = before.split_inclusive(|member| old_place(member).is_some());
    for gone in runs.filter(|run| old_place(run[0]).is_none()) {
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
