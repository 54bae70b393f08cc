//! What an attack takes from the attacker's own pools.

use serde::{Deserialize, Serialize};

use crate::dice::Random;
use crate::rules::aids::item::pool_label;
use crate::rules::{Declared, Matchup, Refusal};

/// Most costs are the same every time. One that the dice decide is shown as its range over this many attacks.
const TRIALS: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub pool: String,
    pub least: i32,
    pub most: i32,
}

impl Cost {
    pub(crate) fn of(matchup: &Matchup, random: &mut Random) -> Result<Vec<Cost>, Refusal> {
        let about = matchup.system.about();
        let declared = Declared::new(matchup, false)?;
        declared.check()?;
        let afterwards =
            (0..TRIALS).map(|_| Ok(declared.run(random)?.vitals[0])).collect::<Result<Vec<_>, Refusal>>()?;
        let cost = |pool: usize| {
            let place = about.place_of_pool(pool);
            let losses =
                afterwards.iter().map(|after| (declared.vitals[0].numbers[place] - after.numbers[place]).max(0));
            let least = losses.clone().min()?;
            let most = losses.max()?;
            (most > 0).then(|| Cost { pool: pool_label(about, pool).to_owned(), least, most })
        };
        Ok((0..about.pools().count()).filter_map(cost).collect())
    }
}
