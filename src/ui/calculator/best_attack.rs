//! Every move and item open to the calculator's attacker, best first. The first screen reaches it only through `Later`.

use std::sync::Arc;

use crate::analysis::{Cost, Query, RankedAttack, Ranking};
use crate::dice::Role;
use crate::rules::aids::Item;
use crate::rules::moves::Takes;
use crate::rules::{About, Combatant};
use crate::schema::Sheet;
use crate::ui::figures::{counted, decimal, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

pub(in crate::ui) fn best_attack() -> AnyView {
    let answer = Answer::to(|| Some(Query::ranking(app().campaign.read().matchup())));
    // Choosing an attack asks again. The answer is the same, and the list must not be redrawn under the finger.
    let ranking = memo(move || answer.get());
    let count = move || ranking.read().as_ref().map_or(0, |ranking| ranking.attacks.len());
    let places = move || (0..count()).map(|place| place.to_string()).collect();
    let rows = each(places, move |place: String| {
        let place: usize = place.parse().unwrap_or_default();
        choice(memo(move || {
            ranking.read().as_ref().and_then(|ranking| ranking.attacks.get(place).cloned()).unwrap_or_default()
        }))
    });
    let summary = move || match (answer.study.fault.get(), &*ranking.read()) {
        (Some(fault), _) => fault,
        (_, Some(ranking)) => summary(ranking),
        (None, None) => "Ranking the attacks…".to_owned(),
    };
    let aids = live(move || ranking.read().as_ref().map_or_else(nothing, |ranking| aids(&ranking.aids)));
    block("stack tight", vec![hint(text(summary)), block("options ranked", vec![rows]), aids])
}

fn attacker() -> Combatant {
    app().campaign.read().combatant(Role::Attacker)
}

fn summary(Ranking { attacks, is_whole, .. }: &Ranking) -> String {
    let how =
        if attacks.iter().any(|attack| attack.runs.is_some()) { "average damage" } else { "exact average damage" };
    let count = counted(attacks.len(), "attack");
    match (attacks.len(), is_whole) {
        (0, true) => "They have no attack that can be made.".to_owned(),
        (1, true) => "There is only one way for them to attack.".to_owned(),
        (_, true) => format!("All {count}, by {how}. Tap one to choose it."),
        (_, false) => {
            format!("This list is not whole: there are too many to try. A search found these {count}, by {how}.")
        }
    }
}

/// An item is used in a fight, and not here, so it cannot be chosen.
fn choice(attack: Memo<RankedAttack>) -> AnyView {
    let app = app();
    let choose = move || app.edit(|campaign| campaign.choose_action(Role::Attacker, attack.get_untracked().action));
    let is_chosen = move || {
        let about = app.about();
        let Combatant { sheet, action, .. } = attacker();
        about.is_the_same_attack(&about.with_a_move(&sheet, &action), &attack.read().action)
    };
    let words = move || live(move || prospect(&attack.read(), true));
    let button =
        move || Button::around(vec![words()], Arc::new(choose)).class("button option").pressed(is_chosen).view();
    let is_an_item = memo(move || attack.read().item.is_some());
    live(move || if is_an_item.get() { words() } else { button() })
}

fn aids(aids: &[RankedAttack]) -> AnyView {
    if aids.is_empty() {
        return nothing();
    }
    let title = hint("For their own side, as made on someone like them who is badly hurt:");
    block("stack tight", vec![title, block("options ranked", aids.iter().map(|aid| prospect(aid, false)).collect())])
}

fn prospect(attack: &RankedAttack, is_hostile: bool) -> AnyView {
    let about = app().about();
    let sheet = attacker().sheet;
    let name = attack.item.clone().unwrap_or_else(|| about.attack_in_words(&attack.action, &sheet));
    let mut facts = effects(attack, is_hostile);
    match Item::all(&about, &sheet).into_iter().find(|item| Some(&item.name) == attack.item.as_ref()) {
        Some(item) => facts.push(format!("an item, for a fight: {}", item.describe(&about))),
        None => facts.extend(terms(&about, &sheet, attack)),
    }
    view! { <span class="prospect"><b>{name}</b>" "<small>{facts.join(" · ")}</small></span> }.into_any()
}

fn effects(attack: &RankedAttack, is_hostile: bool) -> Vec<String> {
    let average = if attack.runs.is_some() { "Estimated average" } else { "Average" };
    let chance = |chance| percent(chance, attack.runs);
    let mut facts = Vec::new();
    if is_hostile {
        facts.push(format!("{average} {}", decimal(attack.mean)));
        facts.push(format!("{} to hurt", chance(attack.hurt)));
        facts.push(format!("{} to defeat", chance(attack.stays_down)));
    } else if attack.mean_healing > 0.0 {
        facts.push(format!("{average} healing {}", decimal(attack.mean_healing)));
    }
    facts.extend(attack.conditions.iter().map(|(name, gets)| format!("{} to give {name}", chance(*gets))));
    facts
}

/// What a move's figures are for, and what it takes.
fn terms(about: &About, sheet: &Sheet, attack: &RankedAttack) -> Vec<String> {
    let made = about.move_of(sheet, &attack.action);
    let mut facts = Vec::new();
    if made.targets.is_several() {
        facts.push(made.terms.up_to.map_or("on each target".to_owned(), |most| format!("on each of up to {most}")));
    }
    facts.extend((made.terms.takes != Takes::ONE).then(|| made.terms.takes.words().to_lowercase()));
    let cost = |Cost { pool, least, most }: &Cost| {
        if least == most { format!("{least} {pool}") } else { format!("{least}–{most} {pool}") }
    };
    let a_use = made.uses.map(|_| format!("a use ({} left)", made.uses_left));
    let costs = attack.costs.iter().map(cost).chain(a_use).collect::<Vec<_>>().join(", ");
    facts.push(if costs.is_empty() { "no cost".to_owned() } else { format!("costs {costs}") });
    facts
}
