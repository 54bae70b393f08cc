//! Which options of an action are never part of the best attack, and which always are.

use super::{RankedAttack, Ranking};
use crate::rules::{About, Matchup, sheet};
use crate::schema::{Field, Kind, SortedMap};

/// For each option, such as "Form: Energy", the matchups in which it could be taken or left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usefulness(SortedMap<String, OptionUse>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct OptionUse {
    /// Some best attack has taken it, and some best attack has left it.
    taken: bool,
    left: bool,
}

impl Usefulness {
    /// Whether these rules leave a fighter any option but the move.
    pub(crate) fn applies_to(about: &About) -> bool {
        own_options(about).next().is_some()
    }

    /// A matchup in which nothing hurts has no best attack.
    pub(crate) fn count(&mut self, matchup: &Matchup, ranking: &Ranking) {
        let attacks: Vec<&RankedAttack> = ranking.attacks.iter().filter(|attack| attack.item.is_none()).collect();
        let Some(best) = attacks.first().map(|attack| attack.level()).filter(|best| *best > 0) else { return };
        let all: Vec<Vec<String>> = attacks.iter().map(|attack| options(matchup, attack)).collect();
        let bests = &all[..attacks.iter().take_while(|attack| attack.level() == best).count()];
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

/// One attack's damage is no measure of a move, which `MoveReports` weighs by whole fights.
fn own_options(about: &About) -> impl Iterator<Item = &Field> {
    about.attack.iter().filter(|field| !field.is_granted && *field != about.move_pick())
}

fn options(matchup: &Matchup, attack: &RankedAttack) -> Vec<String> {
    let mut options = Vec::new();
    for field in own_options(matchup.system.about()) {
        let values = match field.kind {
            Kind::Picks { .. } => field.names(&attack.action).into_iter().map(String::from).collect(),
            Kind::Flag { .. } if !field.is_on(&attack.action) => Vec::new(),
            _ => vec![sheet::choice_in_words(field, &attack.action, &matchup.attacker.sheet)],
        };
        options.extend(values.iter().map(|value| format!("{}: {value}", field.label)));
    }
    options
}
