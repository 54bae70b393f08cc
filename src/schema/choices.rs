use serde_json::Value;

/// One value of a field that has a fixed few.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChoiceValue {
    pub key: String,
    pub label: String,
    pub explanation: String,
}

impl ChoiceValue {
    pub(crate) fn new(key: &str, label: &str, explanation: &str) -> Self {
        ChoiceValue { key: key.to_owned(), label: label.to_owned(), explanation: explanation.to_owned() }
    }

    /// Standing orders are `true`, `false` or `"ask"` in JSON, so those two keys are stored as booleans.
    pub(crate) fn value(&self) -> Value {
        self.key.parse::<bool>().map_or_else(|_| self.key.as_str().into(), Value::Bool)
    }

    pub(super) fn is(&self, value: &Value) -> bool {
        match value {
            Value::Bool(flag) => self.key.parse() == Ok(*flag),
            value => value.as_str() == Some(&self.key),
        }
    }
}

/// An enum whose variants are a field's choices, in the same order. The first is the default.
pub(crate) trait Choices: Copy + 'static {
    const VARIANTS: &'static [Self];

    fn choice(self) -> ChoiceValue;
}

/// Declares a `Choices` enum: each variant with its stored key, its label and what it means.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $key:literal, $label:literal, $explanation:literal;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant),+ }

        impl $crate::schema::Choices for $name {
            const VARIANTS: &'static [Self] = &[$(Self::$variant),+];

            fn choice(self) -> $crate::schema::ChoiceValue {
                let (key, label, explanation) = [$(($key, $label, $explanation)),+][self as usize];
                $crate::schema::ChoiceValue::new(key, label, explanation)
            }
        }
    };
}
pub(crate) use choices;
