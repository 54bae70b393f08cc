use std::sync::Arc;

use crate::fight::FightFault;
use crate::rules::aids::Condition;
use crate::schema::limits;
use crate::ui::prelude::*;

/// Modifiers for one attack: those so far, and a form for one more.
pub(in crate::ui) fn modifiers(title: &'static str, list: &Bind<Vec<Condition>>) -> AnyView {
    let shown = list.clone().cached();
    let list = list.clone();
    let chips = live(move || {
        let chip = |modifier: &Condition| {
            let words = modifier.describe(&app().about());
            let list = shown.clone();
            let removed = modifier.clone();
            let remove = Arc::new(move || {
                list.update(|list| {
                    if let Some(place) = list.iter().position(|modifier| *modifier == removed) {
                        list.remove(place);
                    }
                });
            });
            Button::around(vec![words.clone().into_any(), Icon::CLOSE.view()], remove)
                .named(&format!("Remove {words}"))
                .class("button chip")
                .view()
        };
        row(shown.get().iter().map(chip).collect())
    });
    let adder = move || {
        let list = list.clone();
        modifier_form(move |modifier| match list.peek().len() {
            ..limits::LIST => list.update(|list| list.push(modifier)),
            _ => app().complain(&FightFault::TooManyModifiers.to_string()),
        })
    };
    block("stack tight", vec![chips, fold(title, adder)])
}

fn modifier_form(add: impl Fn(Condition) + Send + Sync + 'static) -> AnyView {
    let stats = app().about().stats.clone();
    let Some(first) = stats.first() else { return hint("These sheets have no number that a modifier can move.") };
    let stat = RwSignal::new(first.key.clone());
    let size = RwSignal::new(1);
    let options = move || stats.iter().map(|field| (field.key.to_owned(), field.label.to_owned())).collect();
    let controls =
        vec![select("Stat", options, stat.into()), amount("Amount", (-limits::STAT, limits::STAT), size.into())];
    let press = Button::new("Add modifier", move || {
        add(Condition::moving(&stat.get_untracked(), size.get_untracked()));
    });
    form("stack", vec![block("fields", controls), row(vec![press.submits().view()])])
}
