//! What every link's screen says first, since whoever opens it may never have heard of Reckoner.

use crate::exchange::origin::Origin;
use crate::exchange::post::rules_named;
use crate::rules::Ruleset;
use crate::ui::prelude::*;
use crate::ui::shell::PURPOSE;

/// `what` is the part of a campaign that the link holds, such as "a fight". `offer` says what can be done with it.
pub(super) fn greeting(what: &str, from: &Origin, system: &Ruleset, mut offer: Vec<AnyView>) -> AnyView {
    offer.insert(0, unplayable(system));
    greeting_in_words(format!("This is {what} from {}, played under {}.", from.whose(), rules_named(system)), offer)
}

pub(super) fn greeting_in_words(whose: String, offer: Vec<AnyView>) -> AnyView {
    let mut parts = vec![line("purpose", PURPOSE), line("whose", whose)];
    parts.extend(offer);
    block("greeting no-print", parts)
}

/// Names a rulebook that is faulty, too large or from a newer version.
pub(super) fn unplayable(system: &Ruleset) -> AnyView {
    let Some(why) = system.fault() else { return nothing() };
    fault(&format!("The rulebook “{}” cannot be played, and is kept as it came. {why}", system.about().name))
}
