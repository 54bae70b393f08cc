//! A link of turns goes on from a fight that the receiver holds, so its steps can be brought up to date only as they are
//! taken.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::place::DataPlace;
use super::walking::each;
use super::{FORMAT_VERSION, MigrationContext, upgrade};
use crate::fight::Fight;
use crate::schema::json::encode;

/// The format version in which a link's turns are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Turns(u64);

impl Default for Turns {
    fn default() -> Self {
        Turns(FORMAT_VERSION)
    }
}

impl Turns {
    pub(crate) fn is_current(&self) -> bool {
        self.0 >= FORMAT_VERSION
    }

    /// A step that goes on from `fight`, as it is written today.
    pub(crate) fn step(self, mut step: Value, fight: &Fight) -> Value {
        each(&mut step, "attack/1", &mut |attack| *attack = self.attack(attack.take(), fight));
        each(&mut step, "entry", &mut |entry| {
            let log = json!({"cursor": fight.log.cursor, "entries": [entry.take()]});
            *entry = self.upgraded_in(fight, "log", log)["entries"][0].take();
        });
        step
    }

    /// An attack that is declared in `fight`, as it is written today.
    pub(crate) fn attack(self, attack: Value, fight: &Fight) -> Value {
        self.upgraded_in(fight, "pending", attack)
    }

    /// One part of a fight, brought up to date beside that fight's scene.
    fn upgraded_in(self, fight: &Fight, key: &str, part: Value) -> Value {
        if self.is_current() {
            return part;
        }
        let mut written = json!({"scene": encode(&fight.scene), "log": {"cursor": fight.log.cursor, "entries": []}});
        written[key] = part;
        upgrade(self.0, DataPlace::Fight, &mut written, MigrationContext::under(&fight.system));
        written[key].take()
    }
}
