use serde::{Deserialize, Serialize};

use super::Side;

/// How a fight opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Start {
    #[default]
    Heroes,
    Foes,
    Spotted,
    HeroesAmbushed,
    FoesAmbushed,
    Coin,
}

/// What a d2 is asked to settle. A 1 is the heroes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Toss {
    WhoStarts,
    WhoShootsFirst,
}

impl Start {
    pub(crate) const ALL: [Start; 6] =
        [Start::Heroes, Start::Foes, Start::Spotted, Start::HeroesAmbushed, Start::FoesAmbushed, Start::Coin];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Start::Heroes => "The heroes start",
            Start::Foes => "The foes start",
            Start::Spotted => "Foes spotted at a distance",
            Start::HeroesAmbushed => "The heroes are ambushed",
            Start::FoesAmbushed => "The foes are ambushed",
            Start::Coin => "A d2 decides",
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

/// The order of turns, as positions in `fighters`: each one's side, and whether they have first strike.
pub(crate) fn turn_order(start: Start, fighters: &[(Side, bool)], toss: &mut dyn FnMut(Toss) -> Side) -> Vec<usize> {
    let starts = match start {
        Start::Heroes | Start::Spotted | Start::FoesAmbushed => Side::Heroes,
        Start::Foes | Start::HeroesAmbushed => Side::Foes,
        Start::Coin => toss(Toss::WhoStarts),
    };
    let early = |(side, first_strike): (Side, bool)| first_strike && start.surprised() != Some(side);
    let both_shoot = Side::BOTH.iter().all(|&side| fighters.iter().any(|&fighter| fighter.0 == side && early(fighter)));
    let shoots = if both_shoot { toss(Toss::WhoShootsFirst) } else { starts };
    [(shoots, true), (shoots.other(), true), (starts, false), (starts.other(), false)]
        .into_iter()
        .flat_map(|rank| (0..fighters.len()).filter(move |&index| (fighters[index].0, early(fighters[index])) == rank))
        .collect()
}
