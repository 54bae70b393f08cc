//! Which options are never part of the best attack, and which always are.

use super::{RankedAttack, Ranking};
use crate::rules::{Matchup, sheet};
use crate::schema::{Kind, SortedMap};

/// For each option, such as "Approach: Sneak", the matchups in which it could be taken or left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usefulness(SortedMap<String, OptionUse>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct OptionUse {
    /// Some best attack has taken it, and some best attack has left it.
    taken: bool,
    left: bool,
}

impl Usefulness {
    /// A matchup in which nothing hurts has no best attack.
    pub(crate) fn count(&mut self, matchup: &Matchup, ranking: &Ranking) {
        let Some(best) = ranking.attacks.first().map(RankedAttack::level).filter(|best| *best > 0) else { return };
        let all: Vec<Vec<String>> = ranking.attacks.iter().map(|attack| options(matchup, attack)).collect();
        let bests = &all[..ranking.attacks.iter().take_while(|attack| attack.level() == best).count()];
        for option in all.iter().flatten().filter(|option| !all.iter().all(|other| other.contains(option))) {
            let showing = self.0.get_or_default(option.clone());
            showing.taken |= bests.iter().any(|best| best.contains(option));
            showing.left |= bests.iter().any(|best| !best.contains(option));
        }
    }

    pub(crate) fn never_best(&self) -> Vec<String> {
        self.0.iter().filter(|(_, showing)| !showing.taken).map(|(option, _)| option.clone()).collect()
    }

    pub(crate) fn always_best(&self) -> Vec<String> {
        self.0.iter().filter(|(_, showing)| !showing.left).map(|(option, _)| option.clone()).collect()
    }
}

fn options(matchup: &Matchup, attack: &RankedAttack) -> Vec<String> {
    let mut options = Vec::new();
    for field in &matchup.system.about().attack {
        let values = match field.kind {
            Kind::Picks { .. } => field.names(&attack.action).into_iter().map(String::from).collect(),
            Kind::Flag { .. } if !field.is_on(&attack.action) => Vec::new(),
            _ => vec![sheet::choice_in_words(field, &attack.action, &matchup.attacker.sheet)],
        };
        options.extend(values.iter().map(|value| format!("{}: {value}", field.label)));
    }
    options
}
