use serde_json::Value;

use super::{Field, Kind, Record, limits};

/// Refuses a record from outside the app that holds a value its fields do not allow, naming the field.
pub(crate) fn check<'a>(fields: impl IntoIterator<Item = &'a Field>, record: &Record) -> Result<(), String> {
    fields.into_iter().try_for_each(|field| match record.get(&field.key) {
        Some(value) => check_value(field, value, record).map_err(|fault| format!("{}: {fault}", field.label)),
        None => Ok(()),
    })
}

fn check_value(field: &Field, value: &Value, record: &Record) -> Result<(), String> {
    match (&field.kind, value) {
        // A pool above its maximum reads as full: that is how it is left when the maximum is lowered.
        (Kind::Pool { .. }, _) => number_within(value, 0, limits::POOL),
        _ if let Some((min, max)) = field.range(record) => number_within(value, min, max),
        (Kind::Flag { .. }, Value::Bool(_)) => Ok(()),
        (Kind::Text { limit }, Value::String(text)) => at_most(text.chars().count(), *limit, "characters"),
        // A formula is refused where it is typed or imported. One that is already stored stops the attack that uses it,
        // and must not shut its sheet.
        (Kind::Dice { .. }, Value::String(_) | Value::Number(_)) => {
            at_most(field.dice(record).chars().count(), limits::NAME, "characters")
        }
        (Kind::Choice(choices), _) if choices.iter().any(|choice| choice.is(value)) => Ok(()),
        (Kind::SomeOf(choices), Value::Array(keys)) => {
            at_most(keys.len(), limits::LIST, "entries")?;
            match keys.iter().find(|key| choices.iter().all(|choice| key.as_str() != Some(&choice.key))) {
                Some(unknown) => Err(format!("{:.40} is not one that it can have", unknown.to_string())),
                None => Ok(()),
            }
        }
        (Kind::Amounts { min, among, .. }, Value::Object(amounts)) => {
            at_most(amounts.len(), limits::LIST, "entries")?;
            amounts.iter().try_for_each(|(name, amount)| {
                at_most(name.chars().count(), limits::NAME, "characters")?;
                if !among.is_empty() && !among.iter().any(|field| field.key.eq_ignore_ascii_case(name)) {
                    return Err(format!("there is no “{name}”"));
                }
                number_within(amount, *min, limits::STAT)
            })
        }
        (Kind::List { fields, .. }, Value::Array(entries)) if entries.iter().all(Value::is_object) => {
            at_most(entries.len(), limits::LIST, "entries")?;
            entries.iter().try_for_each(|entry| check(fields, &entry.into()))
        }
        (Kind::Group(fields), Value::Object(_)) => check(fields, &value.into()),
        (Kind::Picks { .. }, Value::Array(names)) if names.iter().all(Value::is_string) => {
            at_most(names.len(), limits::DECLARED_SKILLS, "at once")
        }
        _ => Err(format!("{:.40} is not a value that it can have", value.to_string())),
    }
}

fn number_within(value: &Value, min: i32, max: i32) -> Result<(), String> {
    match value.as_i64() {
        Some(number) if (min.into()..=max.into()).contains(&number) => Ok(()),
        _ => Err(format!("{:.40} is not a whole number from {min} to {max}", value.to_string())),
    }
}

fn at_most(count: usize, limit: usize, unit: &str) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("{count} is past the limit of {limit} {unit}")) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::schema::ChoiceValue;

    fn worn() -> Field {
        let gear = ["Sword", "Mail", "Robe"].map(|name| ChoiceValue::new(&name.to_lowercase(), name, ""));
        Field::new("worn", "Worn", Kind::SomeOf(gear.into()))
    }

    #[test]
    fn some_of_holds_each_choice_once_in_the_order_of_the_choices() {
        let record = Record::from(&json!({"worn": ["robe", "sword", "robe"]}));
        assert_eq!(check([&worn()], &record), Ok(()));
        assert_eq!(worn().resolved(&record), json!(["sword", "robe"]));
        assert_eq!(worn().shown(&record), "Sword, Robe");
        assert_eq!(worn().shown(&Record::default()), "none");
    }

    #[test]
    fn some_of_refuses_what_is_not_a_list_of_its_keys() {
        let fault = |worn_value: Value| check([&worn()], &Record::default().with("worn", worn_value)).unwrap_err();
        assert_eq!(fault(json!(["sword", "cape"])), "Worn: \"cape\" is not one that it can have");
        assert_eq!(fault(json!("sword")), "Worn: \"sword\" is not a value that it can have");
    }
}
