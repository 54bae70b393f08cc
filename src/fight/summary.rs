use serde::{Deserialize, Serialize};

use super::{Deed, Fight, FighterId, Log, Presence, Side, What};

/// The most points on the chart of HP. A longer fight is sampled evenly.
const CHART_POINTS: usize = 120;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub attacks: usize,
    pub scores: Vec<DamageTotals>,
    pub hp: Vec<HpTotals>,
}

/// The heroes' and the foes' total HP after an entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HpTotals {
    pub entry: u32,
    pub round: u32,
    pub hp: [i32; 2],
}

/// The damage that one fighter's attacks dealt, and that attacks dealt to them, before HP stops at 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DamageTotals {
    pub name: String,
    pub side: Side,
    pub dealt: i64,
    pub taken: i64,
}

/// A move that hit or missed one target.
struct HitOrMiss {
    attacker: Option<FighterId>,
    defender: FighterId,
    damage: i64,
}

fn blows_of(deed: &Deed) -> impl Iterator<Item = HitOrMiss> {
    deed.facts.iter().filter_map(|fact| {
        let damage = match fact.what {
            What::Hit(damage) => damage,
            What::Missed => 0,
            _ => return None,
        };
        Some(HitOrMiss { attacker: deed.who.id.map(FighterId), defender: FighterId(fact.who.id?), damage })
    })
}

impl Fight {
    pub(crate) fn summary(&self) -> Summary {
        if let Some(summary) = &self.kept_summary {
            return summary.clone();
        }
        let entries = self.log.done();
        let blows: Vec<HitOrMiss> = entries.iter().flat_map(|entry| &entry.deeds).flat_map(blows_of).collect();

        let total = |involves: &dyn Fn(Option<FighterId>, FighterId) -> bool| {
            let involved = blows.iter().filter(|blow| involves(blow.attacker, blow.defender));
            involved.fold(0i64, |total, blow| total.saturating_add(blow.damage))
        };
        // Someone who was removed keeps their place if they gave or took a blow.
        let took_part = |id| blows.iter().any(|blow| blow.attacker == Some(id) || blow.defender == id);
        let everyone = self.scene.order.iter().filter_map(|&id| Some((id, self.scene.fighter(id).ok()?)));
        let scores = everyone.filter(|(id, fighter)| fighter.presence != Presence::Removed || took_part(*id)).map(
            |(id, fighter)| DamageTotals {
                name: fighter.name().to_owned(),
                side: fighter.side,
                dealt: total(&|attacker, _| attacker == Some(id)),
                taken: total(&|_, defender| defender == id),
            },
        );
        let stride = entries.len().div_ceil(CHART_POINTS).max(1);
        let sampled = entries.iter().enumerate().filter(|(index, _)| index % stride == 0 || index + 1 == entries.len());
        let hp = sampled.map(|(_, entry)| HpTotals { entry: entry.number, round: entry.round, hp: entry.hp }).collect();
        Summary { attacks: blows.len(), scores: scores.collect(), hp }
    }

    /// Frees the storage that the log takes.
    pub(crate) fn cut_to_summary(&mut self) {
        self.kept_summary = Some(self.summary());
        self.log = Log { cursor: self.log.cursor, ..Log::default() };
    }
}
