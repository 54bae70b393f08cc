//! The rules that a campaign or a fight is played under, whether they are built in or written.

mod changing;
pub(super) mod history;
mod stored;
mod unplayable;
mod upgrade;

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use miniz_oxide::mz_adler32_oxide;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use self::history::History;

use super::any_system::{AnySystem, ErasedSystem};
use super::{About, System, SystemId, with_built_in};
use crate::schema::json;

/// What a campaign or a fight is played under. Copies are cheap.
///
/// The page reaches its system only through `AnySystem`, so that it loads no system's code before it needs it.
#[derive(Clone)]
pub(crate) struct Ruleset {
    system: Arc<dyn AnySystem>,
    /// The system's own, and for a rulebook with its history.
    about: Arc<About>,
    /// What it is saved as. For a built-in system, that is its key.
    stored: Arc<Value>,
    checksum: Option<u32>,
    /// Its rulebook in today's spelling, where that is not the text that is stored.
    respelt: Option<Arc<str>>,
}

impl Ruleset {
    fn new(system: impl System, stored: Value) -> Self {
        let ruleset = Ruleset::playing(Arc::new(ErasedSystem(system)), stored);
        let about = About { history: History::of(&ruleset).into(), ..About::clone(&ruleset.about) };
        let checksum = mz_adler32_oxide(1, ruleset.stored.to_string().as_bytes());
        Ruleset { about: Arc::new(about), checksum: Some(checksum), ..ruleset }
    }

    fn playing(system: Arc<dyn AnySystem>, stored: Value) -> Self {
        Ruleset { about: system.about().clone(), system, stored: Arc::new(stored), checksum: None, respelt: None }
    }

    pub(crate) fn about(&self) -> &Arc<About> {
        &self.about
    }

    /// Tells a playable rulebook from its other versions.
    pub(crate) fn checksum(&self) -> Option<u32> {
        self.checksum
    }

    /// A built-in system as a house rule that changes nothing. A rulebook is itself.
    pub(crate) fn as_a_rulebook(&self) -> Ruleset {
        if self.text().is_some() { self.clone() } else { Ruleset::keeping(&format!("Based on: {}", self.about.name)) }
    }

    fn stored(&self) -> &Value {
        &self.stored
    }

    /// Its system, if that is an `S`. `with_system!` tries each.
    pub(crate) fn get<S: System>(&self) -> Option<&S> {
        let system: &dyn Any = &*self.system;
        system.downcast_ref().map(|ErasedSystem(system)| system)
    }
}

/// Evaluates `$body` with `$system` bound to the ruleset's system, and gives a stop if it has none that can be played.
/// That compiles `$body` for every system, so only the workers' innermost loops use it.
macro_rules! with_system {
    ($ruleset:expr, $system:ident => $body:expr) => {{
        use $crate::rules::{D10, GoldenRule, HouseRuled, Written, Xibalba};
        with_system!($ruleset, $system => $body;
            Xibalba, D10, GoldenRule, Written, HouseRuled<Xibalba>, HouseRuled<D10>, HouseRuled<GoldenRule>)
    }};
    ($ruleset:expr, $system:ident => $body:expr; $($type:ty),*) => {
        $(if let Some($system) = $ruleset.get::<$type>() { Ok($body) } else)* {
            Err($crate::rules::Stop::Fault($ruleset.fault().unwrap_or_default().to_owned()))
        }
    };
}
pub(crate) use with_system;

impl From<SystemId> for Ruleset {
    fn from(system: SystemId) -> Self {
        let playing: Arc<dyn AnySystem> = with_built_in!(system, built_in => Arc::new(ErasedSystem(built_in)));
        Ruleset::playing(playing, json::encode(&system))
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        SystemId::default().into()
    }
}

impl Deref for Ruleset {
    type Target = dyn AnySystem;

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
            rulebook @ Value::Object(_) => Ok(stored::read_stored(rulebook)),
            key => json::decode::<SystemId>(key).map(Ruleset::from).map_err(serde::de::Error::custom),
        }
    }
}
