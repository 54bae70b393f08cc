//! Which of the built-in systems is meant.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SystemId {
    #[default]
    Xibalba,
    D10,
    GoldenRule,
}

impl SystemId {
    pub(crate) const ALL: [SystemId; 3] = [SystemId::Xibalba, SystemId::D10, SystemId::GoldenRule];

    /// What it is stored as.
    pub(crate) fn key(self) -> &'static str {
        match self {
            SystemId::Xibalba => "xibalba",
            SystemId::D10 => "d10",
            SystemId::GoldenRule => "golden-rule",
        }
    }

    pub(crate) fn from_key(key: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|system| system.key().eq_ignore_ascii_case(key));
        found.ok_or_else(|| format!("There is no system “{key}”. Use one of: {}.", Self::ALL.map(Self::key).join(", ")))
    }
}
