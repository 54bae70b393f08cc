//! What a restore would add to a campaign that is held, or take from it, in words.

use crate::campaign::{Campaign, Holding};
use crate::rules::aids::Condition;
use crate::rules::sheet;
use crate::schema::{EntryId, Record};

/// What `restored` has that a held campaign lacks, a line each.
pub(crate) fn added(held: &Campaign, restored: &Campaign) -> Vec<String> {
    let mine = held.holdings();
    let new = restored.holdings().into_iter().filter(|holding| holding.version_in(&mine).is_none());
    new.filter_map(|holding| title(&holding)).collect()
}

/// What of a held campaign would be lost if `restored` took its place, a sentence each.
pub(crate) fn overwritten(held: &Campaign, restored: &Campaign) -> Vec<String> {
    let theirs = restored.holdings();
    let loss = |mine: Holding| {
        let version = mine.version_in(&theirs);
        let what = title(&mine).filter(|_| version != Some(&mine))?;
        Some(match (&mine, version) {
            (Holding::Name(_), _) => format!("Its name becomes “{}”.", restored.name()),
            (Holding::Condition(id, Some(record)), _) => condition_loss(&what, id, record, restored),
            (Holding::Sheet(_, mine, _), Some(Holding::Sheet(_, theirs, _))) => {
                let changes = held.about().differences(mine, theirs);
                format!("{what}: {}.", Some(changes).filter(|changes| !changes.is_empty())?)
            }
            (Holding::Fight(_, mine), Some(Holding::Fight(_, theirs))) => format!(
                "{what}, at entry {} of its log, becomes the backup's, at entry {}.",
                mine.log.cursor, theirs.log.cursor
            ),
            (_, Some(_)) => format!("{what} becomes the backup's."),
            (_, None) => format!("{what} is deleted."),
        })
    };
    held.holdings().into_iter().filter_map(loss).collect()
}

/// A starting condition is there even where a campaign holds no version of its own.
fn condition_loss(what: &str, id: &EntryId, record: &Record, restored: &Campaign) -> String {
    let is_it = |theirs: &Condition| theirs.id().as_ref() == Some(id) || theirs.is_named(record.name());
    match restored.conditions().into_iter().find(is_it) {
        Some(theirs) => format!("{what} becomes “{}”.", theirs.describe(restored.about())),
        None => format!("{what} is deleted."),
    }
}

/// What people call it. The lack of a condition is nothing to gain or lose.
fn title(holding: &Holding) -> Option<String> {
    Some(match holding {
        Holding::Name(_) => "Its name".into(),
        Holding::Rules(_) => "Its rulebook".into(),
        Holding::RuleOptions(_) => "Its choice of rule options".into(),
        Holding::Condition(_, record) => format!("The condition {}", record.as_ref()?.name()),
        Holding::Sheet(_, sheet, _) => sheet::name(sheet).into(),
        Holding::Fight(_, fight) => fight.name.clone(),
        Holding::Draft(..) => "The draft rulebook".into(),
        Holding::EarlierRulebook(_) => "An earlier version of the rules".into(),
        Holding::Given(_) => "Its link with the players' copies".into(),
        Holding::Taken(_) => "Its link with the GM's campaign".into(),
        Holding::Calculator(_) => "What is being tried in the calculator".into(),
        Holding::Lab(_) => "The lab's set-up".into(),
    })
}
