//! What a later hand-over does to a player's copy, in words, with the values.

use super::merging::under;
use super::{Handover, MergeSubject};
use crate::campaign::Campaign;
use crate::exchange::origin::Origin;
use crate::exchange::spreadsheet::{changes, values};
use crate::rules::aids::Condition;
use crate::rules::{About, Conversion, Ruleset, sheet};
use crate::schema::{Sheet, SortedSet, differences, same_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Review {
    pub subject: MergeSubject,
    pub title: String,
    /// What changes in the copy.
    pub news: Vec<String>,
    /// The player's edits that stand, each from the GM's value to theirs.
    pub own: Vec<String>,
}

impl Handover {
    /// The rules, each condition and each sheet, where there is anything to say of them.
    pub(crate) fn review(&self, from: &Origin, held: &Campaign) -> Result<Vec<Review>, String> {
        let kept = self.merged_into(from, held, &|_| false)?;
        let given_up = self.merged_into(from, held, &|_| true)?;
        let mut reviews = vec![Review {
            subject: MergeSubject::Rules,
            title: "The rules".to_owned(),
            news: rule_changes(held, &kept),
            own: rule_changes(&given_up, &kept),
        }];
        let [before, given_up] = [held.clone(), given_up].map(|version| under(&kept.system, self.edition, version));
        reviews.extend(condition_reviews([&before, &kept, &given_up]));
        let ids: SortedSet<_> = before.sheets.keys().chain(given_up.sheets.keys()).collect();
        for id in ids {
            let [before, kept_sheet, given_up] = [&before, &kept, &given_up].map(|version| version.sheets.get(id));
            let news = match (before, kept_sheet) {
                (Some(_), None) => vec!["It is removed, as the GM no longer shares it.".to_owned()],
                (before, after) => sheet_changes(kept.about(), before, after),
            };
            let own = match (given_up, kept_sheet) {
                (Some(_), None) => vec!["You deleted it.".to_owned()],
                (None, Some(_)) => vec!["You changed it, and the GM no longer shares it.".to_owned()],
                (theirs, ours) => sheet_changes(kept.about(), theirs, ours),
            };
            let title = before.or(given_up).map_or("", |sheet| sheet::name(sheet)).to_owned();
            reviews.push(Review { subject: MergeSubject::Sheet(id.clone()), title, news, own });
        }
        reviews.retain(|review| !review.news.is_empty() || !review.own.is_empty());
        Ok(reviews)
    }
}

/// From the copy as it is, as it would be with the player's edits, and as it would be without.
fn condition_reviews(versions: [&Campaign; 3]) -> Vec<Review> {
    let about = versions[1].about();
    let conditions = versions.map(Campaign::conditions);
    let change = |old: &Condition, new: &Condition| {
        let [old, new] = [old, new].map(|condition| condition.describe(about));
        (old != new).then(|| format!("“{old}” → “{new}”"))
    };
    let mut reviews: Vec<Review> = Vec::new();
    for condition in conditions.iter().flatten() {
        // A player's and a GM's of one name become one, under the GM's id.
        let [before, kept, given_up] = conditions.each_ref().map(|list| {
            let by_id = list.iter().find(|other| other.id() == condition.id());
            by_id.or_else(|| list.iter().find(|other| other.is(condition)))
        });
        let subject = MergeSubject::Condition(kept.or(given_up).unwrap_or(condition).id().unwrap_or_default());
        if reviews.iter().any(|review| review.subject == subject) {
            continue;
        }
        let news = match (before, kept) {
            (Some(old), Some(new)) => change(old, new),
            (None, Some(new)) => Some(format!("New: “{}”", new.describe(about))),
            (Some(_), None) => Some("It is removed, as the GM has deleted it.".to_owned()),
            (None, None) => None,
        };
        let own = match (given_up, kept) {
            (Some(theirs), Some(ours)) => change(theirs, ours),
            (None, Some(_)) => Some("You changed it, and the GM has deleted it.".to_owned()),
            (Some(_), None) => Some("You deleted it.".to_owned()),
            (None, None) => None,
        };
        let title = format!("The condition {}", condition.name());
        reviews.push(Review { subject, title, news: Vec::from_iter(news), own: Vec::from_iter(own) });
    }
    reviews
}

pub(super) fn sheet_changes(about: &About, before: Option<&Sheet>, after: Option<&Sheet>) -> Vec<String> {
    match (before, after) {
        (Some(before), Some(after)) => changes(about, before, after),
        (None, Some(new)) => [vec!["A new sheet.".to_owned()], values(about, new)].concat(),
        (_, None) => Vec::new(),
    }
}

fn rule_changes(before: &Campaign, after: &Campaign) -> Vec<String> {
    let mut lines = Vec::new();
    if before.name() != after.name() {
        lines.push(format!("Name “{}” → “{}”", before.name(), after.name()));
    }
    if before.system != after.system {
        lines.extend(rulebook_changes(&before.system, &after.system));
    }
    let old_rules = Conversion::between(before.about(), after.about()).switches(&before.head.rules);
    lines.extend(after.about().switches.iter().map(|switch| differences([switch], &old_rules, &after.head.rules)));
    lines.retain(|line| !line.is_empty());
    lines
}

/// The lines that only one of them has. Two that define one name are shown together.
fn rulebook_changes(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    fn only_in<'a>(one: &'a Ruleset, other: &Ruleset) -> Vec<&'a str> {
        let others: SortedSet<&str> = other.text().unwrap_or_default().lines().map(str::trim).collect();
        let lines = one.text().unwrap_or_default().lines().map(str::trim);
        lines.filter(|line| !line.is_empty() && !others.contains(line)).collect()
    }
    let name = |line: &str| line.split(['=', ':']).next().unwrap_or_default().to_owned();
    let mut gone = only_in(before, after);
    let mut lines = Vec::new();
    for new in only_in(after, before) {
        lines.push(match gone.iter().position(|old| same_name(&name(old), &name(new))) {
            Some(place) => format!("“{}” → “{new}”", gone.remove(place)),
            None => format!("The rulebook gains “{new}”"),
        });
    }
    lines.extend(gone.iter().map(|old| format!("The rulebook loses “{old}”")));
    match (before.about().name.as_str(), after.about().name.as_str()) {
        _ if !lines.is_empty() => lines,
        (old, new) if old != new => vec![format!("{old} → {new}")],
        _ => vec!["The rulebook has the same lines, set out differently.".to_owned()],
    }
}
