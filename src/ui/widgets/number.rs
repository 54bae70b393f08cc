use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::prelude::*;
use leptos::web_sys::HtmlInputElement;

use super::typing::{TextReading, Typing};
use super::{Bind, Button, Getter, Handler, Icon, following, unique_id};
use crate::schema::typed::{self, Entered, Signs, Unread};

/// A box for a whole number, between a − and a +.
pub(in crate::ui) struct NumberInput {
    label: String,
    value: Bind<Option<i32>>,
    range: Getter<(i32, i32)>,
    blank: Blank,
    signs: Signs,
    hint: String,
    settle: Handler,
    has_steps: bool,
    /// It was last seen typed in at the very number that it would follow, so coming back to that is no reason to follow.
    was_fixed: AtomicBool,
}

/// What an empty box means.
enum Blank {
    Refused,
    Means(&'static str),
    /// A number that follows from others.
    Follows(Getter<i32>),
}

/// A number that stands until it is changed: `+2` raises it. Where it can be negative, signs are its own.
pub(in crate::ui) fn number(label: &str, range: (i32, i32), value: Bind<i32>) -> AnyView {
    NumberInput::required(label, range, &value).view()
}

/// A number that is typed afresh for each use, such as damage to deal: `+2` is 2.
pub(in crate::ui) fn amount(label: &str, range: (i32, i32), value: Bind<i32>) -> AnyView {
    NumberInput::required(label, range, &value).signs(Signs::Literal).view()
}

impl NumberInput {
    pub(in crate::ui) fn new(label: &str, range: (i32, i32), value: Bind<Option<i32>>) -> Self {
        NumberInput {
            label: label.to_owned(),
            value,
            range: Arc::new(move || range),
            blank: Blank::Refused,
            signs: if range.0 < 0 { Signs::Literal } else { Signs::Change },
            hint: String::new(),
            settle: Arc::new(|| {}),
            has_steps: true,
            was_fixed: AtomicBool::new(false),
        }
    }

    pub(in crate::ui) fn required(label: &str, range: (i32, i32), value: &Bind<i32>) -> Self {
        Self::new(label, range, value.part(|value| Some(*value), |value, typed| *value = typed.unwrap_or(*value)))
    }

    pub(in crate::ui) fn or_blank(self, meaning: &'static str) -> Self {
        NumberInput { blank: Blank::Means(meaning), ..self }
    }

    /// Left empty, it is this number.
    pub(in crate::ui) fn or_following(self, number: Getter<i32>) -> Self {
        NumberInput { blank: Blank::Follows(number), ..self }
    }

    /// For a range that changes.
    pub(in crate::ui) fn within(self, range: Getter<(i32, i32)>) -> Self {
        NumberInput { range, ..self }
    }

    pub(in crate::ui) fn signs(self, signs: Signs) -> Self {
        NumberInput { signs, ..self }
    }

    pub(in crate::ui) fn hint(self, hint: &str) -> Self {
        NumberInput { hint: hint.to_owned(), ..self }
    }

    /// For what should follow from the number that is meant, and not from those that its typing passes through.
    pub(in crate::ui) fn settling(self, settle: Handler) -> Self {
        NumberInput { settle, ..self }
    }

    /// For a box that has a − and a + of its own.
    pub(in crate::ui) fn without_steps(self) -> Self {
        NumberInput { has_steps: false, ..self }
    }

    /// The number in force where the box holds `value`.
    fn in_force(&self, value: Option<i32>) -> Option<i32> {
        match &self.blank {
            Blank::Follows(number) => value.or_else(|| Some(number())),
            _ => value,
        }
    }

    /// What the box holds once it has been changed `from` one value `to` another. A number that is put back to the one
    /// that it follows, follows again.
    fn arrived(&self, from: Option<i32>, to: Option<i32>) -> Option<i32> {
        let Blank::Follows(number) = &self.blank else { return to };
        let followed = Some(number());
        if from.is_none() || from == followed {
            self.was_fixed.store(from.is_some(), Ordering::Relaxed);
        }
        to.filter(|_| to != followed || from.is_none() || self.was_fixed.load(Ordering::Relaxed))
    }

    /// Ends the typing. Only now can a number be known to be back: on the way to 3000, a box holds 300.
    fn finish(&self, typing: &Typing) {
        let Some(before) = typing.finish() else { return };
        let typed = self.value.peek();
        let meant = untrack(|| self.arrived(before.parse().ok(), typed));
        if meant != typed {
            self.value.set(meant);
        }
    }

    fn read(&self, text: &str, before: &str) -> Result<TextReading, Unread> {
        if text.trim().is_empty() && !matches!(self.blank, Blank::Refused) {
            return Ok(TextReading { value: String::new(), note: String::new() });
        }
        let before = self.in_force(before.parse().ok());
        let Entered { value, change } = typed::number(text, (self.range)(), self.signs, before)?;
        let note = change.and(before).map(|before| format!("{before} → {value}"));
        Ok(TextReading { value: value.to_string(), note: note.unwrap_or_default() })
    }

    /// A box that may be empty is so one step below its least number.
    fn stepped(&self, by: i32) -> Option<i32> {
        let (min, max) = (self.range)();
        match self.in_force(self.value.get()) {
            Some(value) if by < 0 && value <= min && matches!(self.blank, Blank::Means(_)) => None,
            Some(value) => Some(value.saturating_add(by).min(max).max(min)),
            None => (by > 0).then_some(min),
        }
    }

    fn negated(&self) -> Option<i32> {
        let (min, max) = (self.range)();
        self.in_force(self.value.get()).map(|value| value.saturating_neg().min(max).max(min))
    }

    fn placeholder(&self) -> Option<String> {
        match &self.blank {
            Blank::Refused => None,
            Blank::Means(meaning) => Some((*meaning).to_owned()),
            Blank::Follows(number) => Some(number().to_string()),
        }
    }

    pub(in crate::ui) fn view(self) -> AnyView {
        let id = unique_id();
        let input = Arc::new(self);
        let reader = input.clone();
        let read = input.value.clone();
        let written = input.value.clone();
        let typing = Typing::new(
            Bind::new(move || digits(read.get()), move |digits| written.set(digits.parse().ok())),
            Arc::new(move |text, before| reader.read(text, before)),
            false,
            input.settle.clone(),
        );
        let changing = |change: fn(&NumberInput) -> Option<i32>| -> Handler {
            let input = input.clone();
            let typing = typing.clone();
            Arc::new(move || {
                input.finish(&typing);
                let value = input.value.peek();
                let changed = untrack(|| change(&input));
                let is_same = changed == untrack(|| input.in_force(value));
                typing.replace(digits(if is_same { value } else { untrack(|| input.arrived(value, changed)) }));
            })
        };
        let lower = changing(|input| input.stepped(-1));
        let raise = changing(|input| input.stepped(1));
        let step = |icon: Icon, verb: &str, press: &Handler| {
            let button = Button::around(vec![icon.view()], press.clone()).named(&format!("{verb} {}", input.label));
            input.has_steps.then(|| button.class("step").beside_a_box().view())
        };
        let minus = step(Icon::MINUS, "Lower", &lower);
        let plus = step(Icon::PLUS, "Raise", &raise);
        // An iPhone's number pad has no minus.
        let flip = (untrack(|| (input.range)()).0 < 0).then(|| {
            let class = if input.signs == Signs::Literal { "button square" } else { "button square while-typing" };
            let button = Button::around(vec!["±".into_any()], changing(NumberInput::negated));
            button.named(&format!("Change the sign of {}", input.label)).class(class).beside_a_box().view()
        });
        let control = control(&id, &input, &typing, [lower, raise]);
        view! {
            <div class="field number">
                <label for=id.clone()>{input.label.clone()}</label>
                <div class="joined"><div class="stepper">{minus}{control}{plus}</div>{flip}</div>
                <p class="hint">{input.hint.clone()}</p>
                {typing.message(format!("{id}-fault"))}
            </div>
        }
        .into_any()
    }
}

fn digits(value: Option<i32>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn control(id: &str, input: &Arc<NumberInput>, typing: &Arc<Typing>, [lower, raise]: [Handler; 2]) -> AnyView {
    let [shown, sized, judged, typed, keyed, left, pointed] = std::array::from_fn(|_| typing.clone());
    let [entered, finished] = [input.clone(), input.clone()];
    let key = move |event: KeyboardEvent| match event.key().as_str() {
        key @ ("ArrowDown" | "ArrowUp") if !event.is_composing() => {
            event.prevent_default();
            if key == "ArrowUp" { raise() } else { lower() }
        }
        "Enter" => {
            entered.finish(&keyed);
            keyed.point_out();
        }
        _ => {}
    };
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let input = input.clone();
    let is_long = move || sized.shown().len() > 4;
    view! {
        <input
            id=id.to_owned()
            type="text"
            inputmode="numeric"
            autocomplete="off"
            class:long=following(is_long)
            placeholder=following(move || input.placeholder())
            aria-describedby=format!("{id}-fault")
            aria-invalid=following(move || judged.is_invalid().to_string())
            prop:value=following(move || shown.shown())
            on:focus=select_all
            on:input=move |event| typed.take(event_target_value(&event))
            on:keydown=key
            on:blur=move |_| finished.finish(&left)
            on:invalid=move |_| pointed.point_out()
        />
    }
    .into_any()
}
