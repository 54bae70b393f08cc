//! What someone may know of a deed. Their story is worded from that alone.

use super::Audience;
use crate::dice::Role;
use crate::fight::{Cause, Cover, Deed, What};
use crate::rules::Report;
use crate::rules::story::{Fact, Made, Party};

const UNSEEN: &str = "Something unseen";

/// `None` if they may know nothing of it.
pub(super) fn known(deed: &Deed, audience: Audience) -> Option<Deed> {
    let cover = audience.sees(deed.who.cover);
    let facts: Vec<Fact> = deed.facts.iter().filter_map(|fact| known_fact(fact, audience)).collect();
    let has_only_hidden_targets =
        deed.targets().next().is_some() && deed.targets().all(|fact| known_fact(fact, audience).is_none());
    let is_all_unknown = has_only_hidden_targets || (facts.is_empty() && !deed.facts.is_empty());
    let is_told = match (&deed.cause, cover) {
        _ if is_all_unknown => deed.cause == Cause::Dying && cover == Cover::Foe,
        (_, Cover::Open) => true,
        // What the hidden do is felt by those to whom they do it.
        (Cause::Move(_) | Cause::Said(_), Cover::Hidden) => return unseen(facts),
        (_, Cover::Hidden) | (Cause::Aside(_), Cover::Foe) => false,
        (Cause::Move(_) | Cause::Said(_) | Cause::Dying | Cause::Initiative, Cover::Foe) => true,
        (Cause::Unsaid | Cause::Condition(_) | Cause::Upkeep, Cover::Foe) => !facts.is_empty(),
    };
    let working = if cover == Cover::Open { deed.working.clone() } else { String::new() };
    is_told.then(|| Deed { who: deed.who.clone(), cause: deed.cause.clone(), facts, working, later: deed.later })
}

fn unseen(facts: Vec<Fact>) -> Option<Deed> {
    let deed = Deed { facts, ..Deed::of(Party::called(UNSEEN), Cause::Move(Made::default())) };
    deed.targets().next().is_some().then(|| deed.clone())
}

fn known_fact(fact: &Fact, audience: Audience) -> Option<Fact> {
    let is_plain_to_see = match fact.what {
        What::Hit(_) | What::Missed | What::Reached | What::Hp(_) => true,
        What::Gains(_) | What::Loses(_) | What::LosesTurn | What::Placed => true,
        What::Falls | What::Dies | What::Rises | What::Rallies => true,
        What::Number(..) => false,
    };
    match audience.sees(fact.who.cover) {
        Cover::Open => Some(fact.clone()),
        Cover::Foe => is_plain_to_see.then(|| fact.who.fact(fact.what.clone())),
        Cover::Hidden => None,
    }
}

impl Report {
    /// What is left of it under the attacker's and the defender's covers.
    pub(crate) fn covered(&self, [attacker, defender]: [Cover; 2]) -> Option<Report> {
        let mut report = self.clone();
        if attacker == Cover::Hidden {
            report.attacker = UNSEEN.to_owned();
            report.headline = format!("{UNSEEN} acts on {}.", report.defender);
        }
        if [attacker, defender] != [Cover::Open; 2] {
            report.lines.clear();
        }
        if defender != Cover::Open {
            report.aftermath.clear();
        }
        // A die's range or its name can give away a foe's Luck or skill.
        report.faces.retain(|face| Cover::Open == if face.owner == Role::Attacker { attacker } else { defender });
        (defender != Cover::Hidden).then_some(report)
    }
}
