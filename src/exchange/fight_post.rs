//! What a post says of a fight.

use std::sync::Arc;

use super::post::{Post, PostBlock, PostPassage, story_blocks, told_blocks, working_of};
use crate::dice::{Need, Role};
use crate::fight::{Audience, Cover, Entry, Fight, FighterId, LogRow, Side, Status, StatusRow};
use crate::rules::Report;

/// How much of a fight a post tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PostExtent {
    SinceLastCopy,
    /// The latest step, or all of the foes' attacks in a row.
    JustNow,
    LastAttack,
    LastRound,
    Everything,
    Status,
}

impl PostExtent {
    pub(crate) const ALL: [PostExtent; 6] = [
        PostExtent::SinceLastCopy,
        PostExtent::JustNow,
        PostExtent::LastAttack,
        PostExtent::LastRound,
        PostExtent::Everything,
        PostExtent::Status,
    ];

    pub(crate) fn label(self) -> &'static str {
        match self {
            PostExtent::SinceLastCopy => "Everything since the last copy",
            PostExtent::JustNow => "What has just happened",
            PostExtent::LastAttack => "The last attack",
            PostExtent::LastRound => "The latest round",
            PostExtent::Everything => "The whole fight",
            PostExtent::Status => "Where everyone stands",
        }
    }

    /// The steps to post. They are picked from the log as the audience sees it, so hidden fighters' turns do not affect
    /// which.
    fn told(self, fight: &Fight, audience: Audience) -> Vec<StepRows> {
        let mut entries = fight.as_seen_by(audience).log.done().to_vec();
        if self == PostExtent::SinceLastCopy {
            // What a hidden fighter's pass set off was told in advance, with the entry before it.
            let mut is_posted = false;
            entries.retain(|entry| {
                is_posted = fight.is_posted(entry) || (is_posted && entry.is_aside(audience));
                !is_posted
            });
        }
        let mut told = told_with_entries(fight, &entries, audience);
        let last_round = told.last().map(|(rows, _)| rows[0].round);
        match self {
            PostExtent::JustNow => {
                let by_a_foe = |entry: &Entry| {
                    entry
                        .deeds
                        .first()
                        .is_some_and(|deed| deed.targets().next().is_some() && deed.who.cover != Cover::Open)
                };
                let in_a_row = told.iter().rev().take_while(|(_, run)| by_a_foe(&run[0])).count();
                told.drain(..told.len().saturating_sub(in_a_row.max(1)));
            }
            PostExtent::LastAttack => {
                told = Vec::from_iter(told.into_iter().rfind(|(rows, _)| !rows[0].reports.is_empty()))
            }
            PostExtent::LastRound => told.retain(|(rows, _)| Some(rows[0].round) == last_round),
            PostExtent::SinceLastCopy | PostExtent::Everything | PostExtent::Status => {}
        }
        told
    }
}

/// A step's rows, with the entries behind them: its own, and the secret ones that follow.
type StepRows = (Vec<LogRow>, Vec<Arc<Entry>>);

fn told_with_entries(fight: &Fight, entries: &[Arc<Entry>], audience: Audience) -> Vec<StepRows> {
    let mut runs: Vec<StepRows> = Vec::new();
    for entry in entries {
        let rows = fight.tell(std::slice::from_ref(entry), audience);
        match runs.last_mut() {
            Some((earlier, run)) if rows.is_empty() || entry.is_aside(audience) => {
                earlier.extend(rows);
                run.push(entry.clone());
            }
            None if rows.is_empty() => {}
            _ => runs.push((rows, vec![entry.clone()])),
        }
    }
    runs
}

impl Post {
    pub(crate) fn fight(fight: &Fight, extent: PostExtent, audience: Audience) -> Self {
        let post = match extent {
            PostExtent::Status => Post::status(&fight.status(audience)),
            _ => Post::turns(fight, extent, audience),
        };
        if extent == PostExtent::Everything || has_unposted_rules(fight) {
            post.under(&fight.system, &fight.scene.rules)
        } else {
            post
        }
    }

    fn turns(fight: &Fight, extent: PostExtent, audience: Audience) -> Self {
        let mut passages = Vec::new();
        let mut last_round = None;
        let mut add = |round: u32, entries: Vec<u32>, mut blocks: Vec<PostBlock>| {
            if last_round.replace(round) != Some(round) {
                blocks.insert(0, PostBlock::Strong(format!("Round {round}")));
            }
            passages.push(PostPassage { entries, blocks });
        };
        for (rows, entries) in extent.told(fight, audience) {
            let mut ids: Vec<u32> = entries.iter().map(|entry| entry.id).collect();
            for (place, told) in rows.iter().enumerate() {
                let blocks = told_blocks(told);
                add(told.round, if place + 1 == rows.len() { std::mem::take(&mut ids) } else { Vec::new() }, blocks);
            }
        }
        let mut waiting = None;
        if let Some((blocks, need)) = waiting_attack(fight, audience) {
            add(fight.scene.round, Vec::new(), blocks);
            waiting = need;
        }
        if !passages.is_empty() {
            passages.push(PostPassage { entries: Vec::new(), blocks: standing(&fight.status(audience), waiting) });
        }
        Post(passages)
    }

    fn status(status: &Status) -> Self {
        let rows = status.rows.iter().map(|row| {
            let gauges = row.gauges.iter().map(|gauge| format!("{} {}/{}", gauge.label, gauge.left, gauge.max));
            let facts: Vec<String> =
                gauges.chain(badges(row)).chain(row.has_turn.then(|| "to act".to_owned())).collect();
            if facts.is_empty() { row.name.clone() } else { format!("{}: {}", row.name, facts.join(", ")) }
        });
        Post::from(vec![
            PostBlock::Strong(format!("{} · {}", status.name, status.stage)),
            PostBlock::Items(rows.collect()),
        ])
    }
}

/// Whether nothing has been posted since the fight began, or since its rules last changed.
fn has_unposted_rules(fight: &Fight) -> bool {
    let sets_rules = |entry: &Entry| {
        entry.number == 1 || entry.rulesets.is_some() || entry.changes.iter().any(|change| change.is_of_the_switches())
    };
    fight.log.done().iter().rev().take_while(|entry| !fight.is_posted(entry)).any(|entry| sets_rules(entry))
}

/// A line for each side, and then who is awaited.
fn standing(status: &Status, waiting: Option<String>) -> Vec<PostBlock> {
    let [heroes, foes] = Side::BOTH.map(|side| {
        let fighters: Vec<String> = status.rows.iter().filter(|row| row.side == side).map(briefly).collect();
        format!("{}: {}", side.title(), if fighters.is_empty() { "none".to_owned() } else { fighters.join(" · ") })
    });
    let up_next = status.rows.iter().find(|row| row.has_turn).map(|row| format!("Up next: {}.", row.name));
    let next = waiting.or(up_next).unwrap_or_else(|| format!("{}.", status.stage));
    vec![PostBlock::Text(heroes), PostBlock::Line(foes, Vec::new()), PostBlock::Strong(next)]
}

/// "Mage (HP 90/190, Stamina 5/40, winded)". A full pool is left out, but for HP.
fn briefly(row: &StatusRow) -> String {
    let gauges = row.gauges.iter().enumerate();
    let told = gauges.filter(|(place, gauge)| row.standing && (*place == 0 || gauge.left < gauge.max));
    let facts: Vec<String> =
        told.map(|(_, gauge)| format!("{} {}/{}", gauge.label, gauge.left, gauge.max)).chain(badges(row)).collect();
    if facts.is_empty() { row.name.clone() } else { format!("{} ({})", row.name, facts.join(", ")) }
}

/// "Poisoned 2 turns", since commas part one from the next.
fn badges(row: &StatusRow) -> impl Iterator<Item = String> {
    row.badges.iter().map(|badge| badge.replace(", ", " "))
}

/// The attack under way as far as it has got, and whom it waits for. `None` if none of it is for this audience.
fn waiting_attack(fight: &Fight, audience: Audience) -> Option<(Vec<PostBlock>, Option<String>)> {
    let pending = fight.pending.as_ref().filter(|pending| !pending.held)?;
    let cover = |id: Option<FighterId>| {
        let fighter = id.and_then(|id| fight.scene.fighter(id).ok());
        audience.sees(fighter.map_or(Cover::Foe, |fighter| fighter.cover()))
    };
    let attacker = cover(pending.attacker());
    let mut blocks = Vec::new();
    let mut waiting = None;
    for progress in fight.progress().ok()? {
        let covers = [progress.attacker, Some(progress.defender)].map(cover);
        let Some(mut report) = progress.resolution.report.covered(covers) else { continue };
        let need = progress.resolution.after.err();
        if need.is_some() {
            report.headline = match progress.matchup {
                Some(_) => format!("{} attacks {}.", report.attacker, report.defender),
                None => format!("{} rolls.", report.attacker),
            };
        }
        blocks.push(PostBlock::Line(report.headline.clone(), vec![working_of(&report)]));
        waiting = need.map(|need| waiting_for(&need, &report, covers));
    }
    let is_secret =
        attacker == Cover::Hidden || pending.aims.iter().any(|aim| cover(Some(aim.target)) == Cover::Hidden);
    let narration = if is_secret { "" } else { &pending.narration };
    (!blocks.is_empty()).then(|| ([story_blocks(narration), blocks].concat(), waiting))
}

/// Which die or choice a foe has would give away their skills or their state.
fn waiting_for(need: &Need, report: &Report, covers: [Cover; 2]) -> String {
    let (owner, what, which) = match need {
        Need::Die(face) => (face.owner, "die", format!("{} ({})", face.purpose, face.kind())),
        Need::Answer(question) => (Role::Defender, "choice", question.name.to_string()),
    };
    let name = report.names().of(owner);
    match covers[owner as usize] {
        Cover::Open => format!("Waiting for {name}'s {what}: {which}."),
        Cover::Foe => format!("Waiting for {name}'s {what}."),
        Cover::Hidden => "Waiting for the GM.".to_owned(),
    }
}
