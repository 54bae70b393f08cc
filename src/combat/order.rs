//! The order of turns as a fight starts.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Side;
use crate::rules::{About, Initiative};

/// How a fight opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Start {
    #[default]
    Heroes,
    Foes,
    Spotted,
    HeroesAmbushed,
    FoesAmbushed,
    Coin,
    Initiative,
}

/// What a d2 is asked to settle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Toss {
    WhoStarts,
    WhoShootsFirst,
}

impl Toss {
    pub(crate) fn winner(face: i32) -> Side {
        if face == 1 { Side::Heroes } else { Side::Foes }
    }
}

/// What decides a fighter's place in the order.
#[derive(Clone, Copy)]
pub(crate) struct Rank {
    pub side: Side,
    pub first_strike: bool,
    pub initiative: Initiative,
}

impl Rank {
    /// By initiative. Ties go to the heroes.
    pub(crate) fn is_ahead_of(self, other: Rank) -> bool {
        (self.initiative, self.side == Side::Heroes) > (other.initiative, other.side == Side::Heroes)
    }
}

impl Start {
    /// The ways that a system's fights can open, its usual one first.
    pub(crate) fn offered(about: &About) -> impl Iterator<Item = Start> + use<> {
        let by_side = Start::VARIANTS.iter().copied().filter(|start| *start != Start::Initiative);
        about.has_initiative.then_some(Start::Initiative).into_iter().chain(by_side)
    }

    /// As `label`, but rules that roll for the order of every round leave it no say.
    pub(crate) fn under(self, about: &About) -> &'static str {
        if about.game.sorts_each_round { "Initiative decides each round" } else { self.label() }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Start::Heroes => "The heroes start",
            Start::Foes => "The foes start",
            Start::Spotted => "Foes spotted at a distance",
            Start::HeroesAmbushed => "The heroes are ambushed",
            Start::FoesAmbushed => "The foes are ambushed",
            Start::Coin => "A d2 decides",
            Start::Initiative => "Initiative decides",
        }
    }

    fn surprised(self) -> Option<Side> {
        match self {
            Start::HeroesAmbushed => Some(Side::Heroes),
            Start::FoesAmbushed => Some(Side::Foes),
            _ => None,
        }
    }
}

/// The order of turns, as places in `ranks`.
pub(super) fn turn_order(start: Start, ranks: &[Rank], toss: &mut dyn FnMut(Toss) -> Side) -> Vec<usize> {
    let starts = match start {
        Start::Heroes | Start::Spotted | Start::FoesAmbushed => Side::Heroes,
        Start::Foes | Start::HeroesAmbushed => Side::Foes,
        Start::Coin => toss(Toss::WhoStarts),
        Start::Initiative => return by_initiative(ranks),
    };
    let shoots = if both_shoot(start, ranks) { toss(Toss::WhoShootsFirst) } else { starts };
    let group = |place: usize| (ranks[place].side, is_early(start, &ranks[place]));
    [(shoots, true), (shoots.other(), true), (starts, false), (starts.other(), false)]
        .into_iter()
        .flat_map(|wanted| (0..ranks.len()).filter(move |&place| group(place) == wanted))
        .collect()
}

fn by_initiative(ranks: &[Rank]) -> Vec<usize> {
    let mut order: Vec<usize> = Vec::new();
    for (place, rank) in ranks.iter().enumerate() {
        order.insert(order.partition_point(|&other| !rank.is_ahead_of(ranks[other])), place);
    }
    order
}

fn is_early(start: Start, rank: &Rank) -> bool {
    rank.first_strike && start.surprised() != Some(rank.side)
}

pub(crate) fn both_shoot(start: Start, ranks: &[Rank]) -> bool {
    Side::BOTH.iter().all(|&side| ranks.iter().any(|rank| rank.side == side && is_early(start, rank)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::SystemId;

    fn ranks<const N: usize>(fighters: [(Side, bool); N]) -> [Rank; N] {
        fighters.map(|(side, first_strike)| Rank { side, first_strike, initiative: Initiative::default() })
    }

    #[test]
    fn a_1_wins_a_toss_for_the_heroes_and_only_two_sides_that_shoot_toss_for_that() {
        assert_eq!([1, 2].map(Toss::winner), [Side::Heroes, Side::Foes]);
        let both = ranks([(Side::Heroes, false), (Side::Heroes, true), (Side::Foes, true)]);
        assert_eq!(turn_order(Start::Heroes, &both, &mut |_| Side::Foes), [2, 1, 0]);
        let one = ranks([(Side::Heroes, true), (Side::Foes, false)]);
        assert_eq!(turn_order(Start::Heroes, &one, &mut |_| unreachable!()), [0, 1]);
    }

    #[test]
    fn ties_of_initiative_go_to_the_heroes_and_it_is_offered_only_where_the_rules_have_it() {
        let tied = ranks([Side::Foes, Side::Heroes, Side::Foes, Side::Heroes].map(|side| (side, false)));
        assert_eq!(turn_order(Start::Initiative, &tied, &mut |_| unreachable!()), [1, 3, 0, 2]);
        let offered: Vec<_> = Start::offered(SystemId::D10.about()).collect();
        assert!(offered.len() == 6 && !offered.contains(&Start::Initiative));
    }
}
