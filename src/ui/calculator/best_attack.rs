//! Every move and item open to the calculator's attacker, best first. The first screen reaches it only through `Later`.

use std::sync::Arc;

use super::bring_in;
use crate::analysis::{Cost, Query, RankedAttack, Ranking, patient};
use crate::campaign::Slot;
use crate::dice::Role;
use crate::fight::Side;
use crate::rules::aids::{Item, ReadyAmount};
use crate::rules::moves::{Takes, Targets};
use crate::rules::{About, Combatant, Matchup};
use crate::schema::{Action, Sheet, so_many};
use crate::ui::figures::{counted, decimal, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

pub(in crate::ui) fn best_attack() -> AnyView {
    let answer = Answer::to(|| Some(Query::ranking(app().campaign.read().matchup())));
    // Choosing an attack asks again. The answer is the same, and the list must not be redrawn under the finger.
    let ranking = memo(move || answer.get());
    let summary = move || match (answer.study.fault.get(), &*ranking.read()) {
        (Some(fault), _) => fault,
        (_, Some(ranking)) => summary(ranking),
        (None, None) => "Ranking the attacks…".to_owned(),
    };
    let attacks = memo(move || ranking.get().unwrap_or_default().attacks);
    let aids = memo(move || ranking.get().unwrap_or_default().aids);
    let for_friends = when(
        move || !aids.read().is_empty(),
        move || {
            let title = hint("For their own side, as made on someone like them who is badly hurt:");
            block("stack tight", vec![title, choices(aids, false)])
        },
    );
    block("stack tight", vec![hint(text(summary)), choices(attacks, true), for_friends])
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

fn choices(ranked: Memo<Vec<RankedAttack>>, is_hostile: bool) -> AnyView {
    let places = move || (0..ranked.read().len()).map(|place| place.to_string()).collect();
    let rows = each(places, move |place: String| {
        let place: usize = place.parse().unwrap_or_default();
        choice(memo(move || ranked.read().get(place).cloned().unwrap_or_default()), is_hostile)
    });
    block("options ranked", vec![rows])
}

fn choice(attack: Memo<RankedAttack>, is_hostile: bool) -> AnyView {
    let app = app();
    let choose = move || match attack.get_untracked() {
        RankedAttack { item: Some(name), .. } => untrack(|| roll_item(&name)),
        RankedAttack { action, .. } if is_hostile => {
            app.edit(|campaign| campaign.choose_action(Role::Attacker, action))
        }
        RankedAttack { action, mean_healing, .. } => choose_for_a_friend(action, mean_healing > 0.0),
    };
    let is_chosen = move || {
        let about = app.about();
        let Combatant { sheet, action, .. } = attacker();
        let attack = attack.read();
        attack.item.is_none() && about.is_the_same_attack(&about.with_a_move(&sheet, &action), &attack.action)
    };
    let words = live(move || prospect(&attack.read(), is_hostile));
    Button::around(vec![words], Arc::new(choose)).class("button option").pressed(is_chosen).view()
}

/// Nobody means to heal the enemy, so the friend who is hurt worst takes the defender's place. If they are unhurt,
/// they are tried as badly hurt, which is what the list's figures are for.
fn choose_for_a_friend(action: Action, heals: bool) {
    let app = app();
    app.edit(|campaign| campaign.choose_action(Role::Attacker, action));
    let campaign = app.now();
    let about = campaign.about();
    let Matchup { attacker, defender, .. } = campaign.matchup();
    let targets = about.move_of(&attacker.sheet, &attacker.action).targets;
    let side = Side::of(&attacker.sheet);
    if Side::of(&defender.sheet) == side || targets == Targets::User {
        return;
    }
    let per_mille =
        |sheet: &Sheet| 1_000 * i64::from(about.hp().number(sheet)) / i64::from(about.max_hp.number(sheet).max(1));
    let neediest = campaign.side(side).min_by_key(|(_, sheet)| (per_mille(sheet), sheet.name() == attacker.name()));
    let Some((id, friend)) = neediest else { return };
    bring_in(vec![(Role::Defender, Slot::of(id))]);
    if heals && per_mille(friend) >= 1_000 && app.now().slot(Role::Defender).source == *id {
        let done = format!("{} is tried as badly hurt, here in the calculator. No sheet has changed.", friend.name());
        app.edit_undoably(&done, |campaign| campaign.try_sheet(Role::Defender, patient(about, friend, targets)));
    }
}

/// Only a fight spends an item, so here it is only rolled.
fn roll_item(name: &str) {
    let app = app();
    let Matchup { system, rules, attacker, .. } = app.now().matchup();
    let item = Item::all(system.about(), &attacker.sheet).into_iter().find(|item| item.name == name);
    let Some(formula) = item.and_then(|item| item.amount) else {
        return app.tell(&format!("{name} has nothing to roll. Use it in a fight."));
    };
    let vitals = system.about().vitals(&attacker.sheet);
    match ReadyAmount::in_play(&system, &rules, &attacker, &formula)
        .and_then(|amount| amount.roll(&vitals, &mut app.dice()))
    {
        Ok(rolled) => app.tell(&format!("{name} rolls {}: {}. Only a fight spends it.", rolled.value, rolled.working)),
        Err(stop) => app.complain(&stop.to_string()),
    }
}

fn prospect(attack: &RankedAttack, is_hostile: bool) -> AnyView {
    let about = app().about();
    let sheet = attacker().sheet;
    let name = attack.item.clone().unwrap_or_else(|| about.attack_in_words(&attack.action, &sheet));
    let mut facts = effects(attack, is_hostile);
    match Item::all(&about, &sheet).into_iter().find(|item| Some(&item.name) == attack.item.as_ref()) {
        Some(item) => facts.push(format!("an item: {}", item.describe(&about))),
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
        if least == most { so_many(least, pool) } else { format!("{least}–{most} {pool}") }
    };
    let a_use = made.uses.map(|_| format!("a use ({} left)", made.uses_left));
    let costs = attack.costs.iter().map(cost).chain(a_use).collect::<Vec<_>>().join(", ");
    facts.push(if costs.is_empty() { "no cost".to_owned() } else { format!("costs {costs}") });
    facts
}
