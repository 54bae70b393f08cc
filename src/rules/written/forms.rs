//! A rulebook's fields as the forms, spreadsheets and checks of the rest of the app know fields.

use std::sync::Arc;

use super::sheets::Sheets;
use crate::rulebook::{self, Dice, FieldKind, HP, Holder, Label, Rulebook};
use crate::rules::sheet::{self, NAME};
use crate::rules::{About, Lore, moves};
use crate::schema::{ChoiceValue, Field, FieldFormula, Kind, Record, Refers};

/// A checked rulebook, with the fields in which its values are stored. Whole systems and house rules both have one.
pub(crate) struct Forms {
    pub book: Arc<Rulebook>,
    pub(super) sheets: Arc<Sheets>,
    /// By the rulebook's field. Facts about an attack have none.
    pub(super) fields: Vec<Option<Field>>,
    /// The pools and counters that it adds.
    pub(super) state: Vec<Field>,
    /// The sheet's list of weapons and the action's pick among them, if there are any.
    pub(super) weapons: Option<(Field, Field)>,
    /// The sheet's standing orders, with one for each of the rulebook's choices.
    pub(super) orders: Vec<Field>,
}

impl Forms {
    /// `base` is the system that a house rule is based on.
    pub(crate) fn new(book: Rulebook, base: Option<&About>) -> Self {
        let book = Arc::new(book);
        let inherited = base.map(About::fields).unwrap_or_default();
        let typed: Vec<Option<Field>> = (0..book.fields.len()).map(|place| typed(&book, place, &inherited)).collect();
        let sheets = Arc::new(Sheets::new(book.clone(), typed.clone()));
        let following = |(place, typed): (usize, Option<Field>)| {
            let field = &book.fields[place];
            let typed = typed?;
            if !matches!(field.kind, FieldKind::Derived(_)) && !matches!(typed.kind, Kind::Derived { .. }) {
                return Some(typed);
            }
            let sheets = sheets.clone();
            let (min, max) = field.range;
            Some(typed.of_kind(Kind::Derived {
                min,
                max,
                formula: FieldFormula::new(move |sheet| sheets.plain(sheet).values[place]),
            }))
        };
        let fields = typed.into_iter().enumerate().map(following).collect();
        let mut forms = Forms { orders: orders(&book), book, sheets, fields, state: Vec::new(), weapons: None };
        forms.state = forms.book.state[HP + 1..]
            .iter()
            .filter(|state| !state.is_the_bases)
            .map(|state| forms.state_field(state))
            .collect();
        forms.weapons = forms.weapons(inherited.into_iter().find(|field| field.key == "weapons"));
        forms
    }

    fn state_field(&self, state: &rulebook::StateField) -> Field {
        let key = &state.label.key;
        let label = &state.label.text;
        match state.maximum.and_then(|maximum| self.fields[maximum].clone()) {
            Some(max) => Field::new(key, label, Kind::Pool { max }),
            None => {
                let (min, max) = state.range;
                Field::new(key, label, Kind::Number { min, max, default: state.kept.unwrap_or(0) }).hint(&state.note)
            }
        }
    }

    fn weapons(&self, inherited: Option<&Field>) -> Option<(Field, Field)> {
        let of_the_base =
            inherited.iter().flat_map(|list| list.parts()).filter(|field| !field.is_standard && **field != *NAME);
        let own: Vec<Field> = of_the_base.chain(self.own(Holder::Weapon).map(|(_, field)| field)).cloned().collect();
        let says_move = self.book.says_move.unwrap_or(own.is_empty());
        let rules =
            self.book.rules[1..].iter().map(|rule| ChoiceValue::new(&rule.label.key, &rule.label.text, "")).collect();
        let list = moves::list(if says_move { "move" } else { "weapon" }, own, rules);
        let list = self.checking_orders(list).with_rows(self.book.moves.clone());
        let pick = sheet::weapon(&list);
        Some((list, pick))
    }

    /// A list of moves whose `When` is checked against the rulebook.
    fn checking_orders(&self, list: Field) -> Field {
        let Kind::List { item, mut fields } = list.kind.clone() else { return list };
        for when in fields.iter_mut().filter(|field| field.is_standard && **field == *moves::WHEN) {
            let book = self.book.clone();
            let check = move |text: &str| {
                if text.trim().is_empty() {
                    Ok(())
                } else {
                    book.read_when(text).map(drop).map_err(|fault| fault.message)
                }
            };
            *when = when.clone().checked_by(Arc::new(check));
        }
        list.of_kind(Kind::List { item, fields })
    }

    /// The fields that the rulebook adds to one holder, each with its place in the rulebook.
    pub(super) fn own(&self, holder: Holder) -> impl Iterator<Item = (usize, &Field)> {
        self.book.own_fields(holder).filter_map(|(place, _)| Some((place, self.fields[place].as_ref()?)))
    }

    pub(super) fn switch_lore(&self) -> impl Iterator<Item = Lore> {
        self.own(Holder::Switches).map(|(_, switch)| Lore::Switch(switch.clone()))
    }

    /// "Poison 2" for each counter that is not 0.
    pub(crate) fn badges(&self, sheet: &Record) -> Vec<String> {
        let is_kept =
            |field: &Field| self.book.state.iter().any(|state| state.kept.is_some() && state.label.key == field.key);
        let counting =
            self.state.iter().filter(|field| is_counter(field) && !is_kept(field) && field.number(sheet) != 0);
        counting.map(|field| format!("{} {}", field.label, field.number(sheet))).collect()
    }
}

fn is_counter(field: &Field) -> bool {
    !matches!(field.kind, Kind::Pool { .. })
}

/// The field that reads what is typed in. One that follows from others is a plain number here.
fn typed(book: &Arc<Rulebook>, place: usize, inherited: &[&Field]) -> Option<Field> {
    let field = &book.fields[place];
    let choices =
        |options: &[Label]| options.iter().map(|option| ChoiceValue::new(&option.key, &option.text, "")).collect();
    let key = &field.label.key;
    let (min, max) = field.range;
    let inherited = inherited.iter().find(|own| field.is_the_bases && own.key == *key).map(|&own| own.clone());
    let kind = match &field.kind {
        _ if field.holder == Holder::Attack => return None,
        _ if field.holder == Holder::Weapon && field.is_the_apps => return None,
        FieldKind::Given | FieldKind::Name => return inherited,
        FieldKind::Number(default) => Kind::Number { min, max, default: *default },
        FieldKind::Derived(_) => Kind::Number { min, max, default: min },
        FieldKind::Tick(default) => Kind::Flag { default: *default },
        FieldKind::Options(options) => Kind::Choice(choices(options)),
        FieldKind::SomeOf(options) => Kind::SomeOf(choices(options)),
        FieldKind::Dice(dice) => Kind::Dice { default: dice.text().to_owned(), check: check_dice },
    };
    let typed = match inherited {
        Some(inherited) => inherited.of_kind(kind),
        None if field.holder == Holder::Sheet && key == "max_hp" => sheet::max_hp(kind),
        None => Field::new(key, &field.label.text, kind),
    };
    let mut typed = typed.hint(&field.hint);
    if field.is_granted {
        typed = typed.granted();
    }
    if !matches!(field.kind, FieldKind::Dice(_)) {
        return Some(typed);
    }
    let book = book.clone();
    let check = move |text: &str| book.read_dice(place, text).map(drop).map_err(|fault| fault.message);
    Some(typed.checked_by(Arc::new(check)).referring_to(Refers::Formula))
}

fn check_dice(text: &str) -> Result<(), String> {
    Dice::read(text).map(drop).map_err(|fault| fault.message.trim_end_matches('.').to_owned())
}

fn orders(book: &Rulebook) -> Vec<Field> {
    let answers = || {
        vec![
            ChoiceValue::new("true", "As the rule says", ""),
            ChoiceValue::new("false", "Never", ""),
            ChoiceValue::new("ask", "Ask", ""),
        ]
    };
    let order = |choice: &rulebook::BookChoice| {
        Field::new(&choice.label.key, &choice.label.text, Kind::Choice(answers())).hint(&choice.note)
    };
    book.choices.iter().map(order).collect()
}
