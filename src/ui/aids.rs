//! The Rules page's word on the table's own aids, with the campaign's conditions.

use super::forms::campaign_conditions;
use super::prelude::*;
use crate::rules::Vitals;
use crate::rules::aids::{ReadyAmount, RolledAmount};

const WORDS: [&str; 4] = [
    "Items, abilities, conditions and extra attacks are your table's own aids. They are no part of any author's rules, \
     and work the same in every system.",
    "An item or ability is on a sheet, and is one of its owner's moves. It takes the turn unless it says otherwise. Its \
     amount is rolled once for all its targets, and its damage comes straight off HP, with no defense. Automatic turns \
     and forecasts use it only by its standing order.",
    "A condition takes or gives HP as its bearer's turn starts, and counts down as that turn ends, or if it counts \
     rounds, as its giver's turn comes. Given again, it \
     starts afresh. It ends with the fight unless it outlasts it, and then a rest ends it if it counts turns.",
    "A fighter with several attacks a turn pays for each, and aims each, separately.",
];

pub(super) fn aids_card() -> AnyView {
    let paragraphs = WORDS.into_iter().map(|words| line("", words));
    card("", "The table's own aids", paragraphs.chain([campaign_conditions()]).collect())
}

/// For the free roller, whose formulas name nothing.
pub(super) fn roll_formula(formula: &str) -> Result<RolledAmount, String> {
    ReadyAmount::of_nobody(formula)
        .and_then(|amount| amount.roll(&Vitals::default(), &mut app().dice()))
        .map_err(|stop| stop.to_string())
}
