use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use miniz_oxide::mz_adler32_oxide;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::play::{Play, Playing};
use super::{About, D10, GoldenRule, History, System, SystemId, Xibalba};
use crate::schema::json;

/// What a campaign or a fight is played under. Copies are cheap.
///
/// The page reaches its system only through `Play`, so that it loads no system's code before it needs it.
#[derive(Clone)]
pub(crate) struct Ruleset {
    system: Arc<dyn Play>,
    /// The system's own, and for a rulebook with its history.
    about: Arc<About>,
    /// What it is saved as. For a built-in system, that is its key.
    stored: Arc<Value>,
    checksum: Option<u32>,
    /// Its rulebook in today's spelling, where that is not the text that is stored.
    pub(super) respelt: Option<Arc<str>>,
}

impl Ruleset {
    pub(super) fn new(system: impl System + Send + Sync, stored: Value) -> Self {
        let ruleset = Ruleset::playing(Arc::new(Playing(system)), stored);
        let about = About { history: History::of(&ruleset).into(), ..About::clone(&ruleset.about) };
        let checksum = mz_adler32_oxide(1, ruleset.stored.to_string().as_bytes());
        Ruleset { about: Arc::new(about), checksum: Some(checksum), ..ruleset }
    }

    pub(super) fn playing(system: Arc<dyn Play>, stored: Value) -> Self {
        Ruleset { about: system.about().clone(), system, stored: Arc::new(stored), checksum: None, respelt: None }
    }

    pub(crate) fn about(&self) -> &Arc<About> {
        &self.about
    }

    /// Tells a playable rulebook from its other versions.
    pub(crate) fn checksum(&self) -> Option<u32> {
        self.checksum
    }

    pub(super) fn stored(&self) -> &Value {
        &self.stored
    }

    /// Its system, if that is an `S`. `with_system!` tries each.
    pub(crate) fn get<S: System>(&self) -> Option<&S> {
        let system: &dyn Any = &*self.system;
        system.downcast_ref().map(|Playing(system)| system)
    }
}

/// Evaluates `$body` with `$system` bound to the ruleset's built-in system, or else `$otherwise`.
macro_rules! with_built_in {
    ($ruleset:expr, $system:ident => $body:expr, else $otherwise:expr) => {
        if let Some($system) = $ruleset.get::<$crate::rules::Xibalba>() {
            $body
        } else if let Some($system) = $ruleset.get::<$crate::rules::D10>() {
            $body
        } else if let Some($system) = $ruleset.get::<$crate::rules::GoldenRule>() {
            $body
        } else {
            $otherwise
        }
    };
}
pub(crate) use with_built_in;

/// Evaluates `$body`, a `Result<_, Refusal>`, with `$system` bound to the ruleset's system. Only workers may reach this.
macro_rules! with_system {
    ($ruleset:expr, $system:ident => $body:expr) => {
        $crate::rules::with_built_in!($ruleset, $system => $body, else {
            if let Some($system) = $ruleset.get::<$crate::rules::Written>() {
                $body
            } else if let Some($system) = $ruleset.get::<$crate::rules::HouseRuled>() {
                $body
            } else {
                Err($crate::rules::Stop::Fault($ruleset.fault().unwrap_or_default().to_owned()).into())
            }
        })
    };
}
pub(crate) use with_system;

impl From<SystemId> for Ruleset {
    fn from(system: SystemId) -> Self {
        let playing: Arc<dyn Play> = match system {
            SystemId::Xibalba => Arc::new(Playing(Xibalba)),
            SystemId::D10 => Arc::new(Playing(D10)),
            SystemId::GoldenRule => Arc::new(Playing(GoldenRule)),
        };
        Ruleset::playing(playing, json::encode(&system))
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        SystemId::default().into()
    }
}

impl Deref for Ruleset {
    type Target = dyn Play;

    fn deref(&self) -> &Self::Target {
        &*self.system
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stored, &other.stored) || self.stored == other.stored
    }
}

impl Eq for Ruleset {}

impl fmt::Debug for Ruleset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.about().name)
    }
}

impl Serialize for Ruleset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ruleset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            rulebook @ Value::Object(_) => Ok(super::written::read_stored(rulebook)),
            key => json::decode::<SystemId>(key).map(Ruleset::from).map_err(serde::de::Error::custom),
        }
    }
}
