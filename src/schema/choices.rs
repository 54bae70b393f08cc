use serde_json::Value;

/// One value of a field that has a fixed few.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub key: &'static str,
    pub label: &'static str,
    pub explanation: &'static str,
}

impl Choice {
    /// Standing orders are `true`, `false` or `"ask"` in JSON, so those two keys are stored as booleans.
    pub(crate) fn value(&self) -> Value {
        self.key.parse::<bool>().map_or_else(|_| self.key.into(), Value::Bool)
    }

    pub(super) fn is(&self, value: &Value) -> bool {
        match value {
            Value::Bool(flag) => self.key.parse() == Ok(*flag),
            value => value.as_str() == Some(self.key),
        }
    }
}

/// An enum whose variants are a field's choices, in the same order. The first is the default.
pub(crate) trait Choices: Copy + 'static {
    const VARIANTS: &'static [Self];
    const CHOICES: &'static [Choice];

    fn choice(self) -> &'static Choice;
}

/// Declares a `Choices` enum: each variant with its stored key, its label and what it means.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $key:literal, $label:literal, $explanation:literal;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant),+ }

        impl $crate::schema::Choices for $name {
            const VARIANTS: &'static [Self] = &[$(Self::$variant),+];
            const CHOICES: &'static [$crate::schema::Choice] =
                &[$($crate::schema::Choice { key: $key, label: $label, explanation: $explanation }),+];

            fn choice(self) -> &'static $crate::schema::Choice {
                &Self::CHOICES[self as usize]
            }
        }
    };
}
pub(crate) use choices;
