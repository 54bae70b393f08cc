//! Items and conditions. These forms check formulas, so the first screen must not call them.

use std::sync::Arc;

use super::entries::List;
use super::field::field;
use super::moves::{takes, up_to, when_formula};
use super::parts::bound;
use crate::rules::aids::condition::{HP_GAINED, HP_LOST, LOSES_TURN, OUTLASTS, ROUNDS, STATS, TURNS};
use crate::rules::aids::item::{
    self, AMOUNT, CONDITION, COST, COST_POOL, EFFECT, FREE, ORDER, POOL, QUANTITY, REACH, TAKES, UP_TO, WHEN,
};
use crate::rules::aids::{self, CONDITIONS, Condition, ITEMS, Item, Trigger, copies};
use crate::rules::sheet::ATTACKS_PER_TURN;
use crate::schema::typed::Unread;
use crate::schema::{EntryId, Field, Kind, Record, limits};
use crate::ui::prelude::*;

const ABOUT_FORMULAS: &str = "An amount is a number, or dice and the sheet's numbers, such as 2d6 + Max HP / 10.";
const ABOUT_ROUNDS: &str = "Turns count down as its bearer's turn ends. Rounds count down as its giver's turn comes, so 1 \
    is “until my next turn”. If the GM gives it, that is its bearer's turn.";

/// All that a sheet has of the table's aids.
pub(in crate::ui) fn aids_form(sheet: &Bind<Record>) -> AnyView {
    let about = app().about();
    let checked = sheet.clone();
    let is_among_the_stats = about.sections.iter().any(|section| section.fields.contains(&ATTACKS_PER_TURN));
    let body = vec![
        if is_among_the_stats { nothing() } else { block("fields", vec![field(&ATTACKS_PER_TURN, sheet, sheet)]) },
        List::new(&ITEMS, sheet).view(Arc::new(item_form)),
        live(move || block("", aids::flaws(&about, &checked.get()).iter().map(|flaw| fault(flaw)).collect())),
        borne_conditions(sheet),
    ];
    block("stack tight", body)
}

pub(in crate::ui) fn borne_conditions(sheet: &Bind<Record>) -> AnyView {
    let read = sheet.clone();
    let written = sheet.clone();
    let toggle = move |condition: Condition, on: bool| {
        let mut conditions = Condition::all(&written.peek());
        conditions.retain(|borne| *borne != condition);
        conditions.extend(on.then_some(condition));
        written.update(|sheet| Condition::store(&conditions, sheet));
    };
    let body = vec![
        subheading(&CONDITIONS.label),
        condition_buttons(Arc::new(move || Condition::all(&read.get())), Arc::new(toggle)),
        hint("They start their next fight with those that are marked."),
    ];
    block("stack tight", body)
}

/// A button for each of the campaign's conditions, and for any other that is borne. A tap gives or removes it.
pub(in crate::ui) fn condition_buttons(
    borne: Getter<Vec<Condition>>,
    toggle: Arc<dyn Fn(Condition, bool) + Send + Sync>,
) -> AnyView {
    let offered = memo(move || {
        let mut borne = borne();
        let mut offered = Vec::new();
        for kept in app().campaign.read().conditions_on_offer() {
            let place = borne.iter().position(|borne| borne.is(&kept));
            offered.push(place.map_or((kept, false), |place| (borne.remove(place), true)));
        }
        offered.extend(borne.into_iter().map(|borne| (borne, true)));
        offered
    });
    let one = move |key: String| {
        let place = key.parse().unwrap_or(0);
        let toggle = toggle.clone();
        let shown = move || offered.read().get::<usize>(place).cloned().unwrap_or_default();
        let press = move || {
            let (condition, is_borne) = untrack(shown);
            toggle(condition, !is_borne);
        };
        let label = move || match shown() {
            (condition, false) if !condition.name().is_empty() => condition.name().to_owned(),
            (condition, _) => condition.badge(&app().about()),
        };
        Button::labelled(label, press).class("button chip").pressed(move || shown().1).never_held().view()
    };
    let buttons = each(move || (0..offered.read().len()).map(|place| place.to_string()).collect(), one);
    block("row conditions", vec![buttons])
}

/// The campaign's own, to edit.
pub(in crate::ui) fn campaign_conditions() -> AnyView {
    let aids = app().bind(|campaign| campaign.aids(), |campaign, aids| campaign.set_aids(aids)).cached();
    let form = |condition: &Bind<Record>| {
        let described = condition.clone();
        let condition = condition.clone();
        let summary = text(move || {
            let about = app().about();
            let condition = Condition::from(described.get());
            match about.counter_called(condition.name()) {
                Some(counter) => format!("The counter {} takes its place.", counter.label),
                None if about.game.condition_called(condition.name()).is_some() => {
                    "The rulebook's condition of this name takes its place.".to_owned()
                }
                None => condition.describe(&about),
            }
        });
        fold(summary, move || condition_form(&condition))
    };
    let reach = hint("A change reaches the sheets at once, and a running fight when you update it from the sheets.");
    block("stack tight", vec![List::new(&CONDITIONS, &aids).view(Arc::new(form)), reach])
}

/// All of a condition but its name.
pub(in crate::ui) fn condition_form(condition: &Bind<Record>) -> AnyView {
    let among = app().about().stats.clone();
    let stats = (!among.is_empty())
        .then(|| STATS.clone().of_kind(Kind::Amounts { min: -limits::STAT, item: "stat", among, first: "" }));
    let key = TURNS.key.clone();
    let checked = condition.clone();
    let turns = condition.part(|condition| TURNS.given(condition), move |condition, turns| condition.set(&key, turns));
    let controls = vec![
        stats.map_or_else(nothing, |stats| field(&stats, condition, condition)),
        formula(&HP_LOST, condition),
        formula(&HP_GAINED, condition),
        NumberInput::new(&TURNS.label, (1, limits::STAT), turns).or_blank("no end").view(),
        field(&ROUNDS, condition, condition),
        field(&LOSES_TURN, condition, condition),
        field(&OUTLASTS, condition, condition),
    ];
    let flaw = live(move || {
        let about = app().about();
        Condition::from(checked.get()).check(&about).map_or_else(|flaw| fault(&flaw), |()| nothing())
    });
    let counted = condition.clone();
    let about_rounds = when(move || (ROUNDS.applies)(&counted.get()), || hint(ABOUT_ROUNDS));
    block("stack tight", vec![block("fields", controls), flaw, about_rounds, hint(ABOUT_FORMULAS)])
}

fn item_form(item: &Bind<Record>) -> AnyView {
    let described = item.clone();
    let item = item.clone();
    let summary = text(move || {
        let about = app().about();
        let record = described.get();
        let item = Item::read(&about, EntryId::default(), &record);
        let quantity = item.quantity.map(|quantity| format!("; {quantity} left")).unwrap_or_default();
        if item.amount.as_deref() == Some("") {
            "Say what it does".to_owned()
        } else {
            item.describe(&about) + &quantity
        }
    });
    fold(summary, move || item_controls(&item))
}

pub(super) fn item_controls(item: &Bind<Record>) -> AnyView {
    let applying = |field: &'static Field, control: fn(&'static Field, &Bind<Record>) -> AnyView| {
        let watched = item.clone();
        let item = item.clone();
        when(move || (field.applies)(&watched.get()), move || control(field, &item))
    };
    let effect = vec![
        field(&EFFECT, item, item),
        applying(&AMOUNT, formula),
        applying(&POOL, pool),
        applying(&CONDITION, condition),
        field(&REACH, item, item),
        applying(&UP_TO, up_to),
    ];
    let price = vec![field(&QUANTITY, item, item), field(&COST, item, item), applying(&COST_POOL, pool)];
    let orders = "Automatic turns and forecasts follow a standing order. “Below” is of HP, or of the pool refilled.";
    let usage = vec![order(item), applying(&WHEN, when_formula), field(&FREE, item, item), applying(&TAKES, takes)];
    let usage = block("fields", usage);
    block("stack", vec![block("fields", effect), hint(ABOUT_FORMULAS), block("fields", price), usage, hint(orders)])
}

/// An imported item may have a formula and no order beside it.
fn order(item: &Bind<Record>) -> AnyView {
    let options = ORDER.choices().iter().map(|choice| choice.label.clone()).enumerate().collect();
    let chosen = item
        .part(|item| Trigger::of(item) as usize, |item, place| item.set(&ORDER.key, ORDER.choices()[place].value()));
    select_among(&ORDER.label, options, chosen)
}

/// Says what is wrong with a formula under the campaign's system.
pub(in crate::ui) fn check_formula(text: &str) -> Result<(), Unread> {
    app().about().check_amount(text).map_err(Unread::Unfinished)
}

/// It may be left empty.
fn formula(field: &Field, record: &Bind<Record>) -> AnyView {
    let text = bound(field, record, |field, record| field.text(record).to_owned());
    let check = |text: &str| if text.trim().is_empty() { Ok(()) } else { check_formula(text) };
    checked_input(&field.label, text, Arc::new(check))
}

fn pool(field: &'static Field, item: &Bind<Record>) -> AnyView {
    let key_at = |place| app().about().pools().nth(place).map(|(pool, _)| pool.key.clone()).unwrap_or_default();
    let chosen = item.part(
        move |item| item::pool_named(&app().about(), field, item).map(key_at).unwrap_or_default(),
        |item, key| item.set(&field.key, key),
    );
    let shown = chosen.clone();
    let options = move || {
        let about = app().about();
        let option = |place| (key_at(place), item::pool_label(&about, place).to_owned());
        let unknown = shown.get().is_empty().then(|| (String::new(), "Choose…".to_owned()));
        unknown.into_iter().chain(item::pools_offered(&about, field).into_iter().map(option)).collect()
    };
    select(&field.label, options, chosen)
}

/// Picks an item's condition from those on offer. The empty option stands for one that is not among them.
fn condition(field: &'static Field, item: &Bind<Record>) -> AnyView {
    let known = memo(|| app().campaign.read().conditions_on_offer());
    let place_of = move |item: &Record| {
        let known = known.read();
        let of_the_rulebook = app().about().game.condition_called(field.text(item));
        of_the_rulebook.or_else(|| known.iter().position(|other| Some(other) == copies::named_by(item, &known)))
    };
    let chosen = item.part(
        move |item| place_of(item).map(|place| place.to_string()).unwrap_or_default(),
        move |item, place| {
            if let Some(condition) =
                place.parse().ok().and_then(|place: usize| known.get_untracked().get(place).cloned())
            {
                copies::enclose(&condition, item);
            }
        },
    );
    let shown = chosen.clone();
    let item = item.clone();
    let options = move || {
        let other = shown.get().is_empty().then(|| match field.text(&item.get()) {
            "" => (String::new(), "Choose…".to_owned()),
            name => (String::new(), format!("{name} (not one of the campaign's)")),
        });
        let option = |(place, kept): (usize, &Condition)| (place.to_string(), kept.effects.name().to_owned());
        other.into_iter().chain(known.read().iter().enumerate().map(option)).collect()
    };
    select(&field.label, options, chosen)
}
