//! From a `SystemId` to its system.

use std::sync::Arc;

use super::{About, D10, GoldenRule, SheetRules, SystemId, Xibalba};

/// Evaluates `$body` with `$system` bound to the built-in system of a `SystemId`.
macro_rules! with_built_in {
    ($id:expr, $system:ident => $body:expr) => {
        match $id {
            $crate::rules::SystemId::Xibalba => {
                let $system = $crate::rules::Xibalba;
                $body
            }
            $crate::rules::SystemId::D10 => {
                let $system = $crate::rules::D10;
                $body
            }
            $crate::rules::SystemId::GoldenRule => {
                let $system = $crate::rules::GoldenRule;
                $body
            }
        }
    };
}
pub(crate) use with_built_in;

impl SystemId {
    pub(crate) fn about(self) -> &'static Arc<About> {
        match self {
            SystemId::Xibalba => Xibalba.about(),
            SystemId::D10 => D10.about(),
            SystemId::GoldenRule => GoldenRule.about(),
        }
    }
}
