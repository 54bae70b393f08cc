//! A fight as JSON, with its rules or without. Storage keeps a rulebook apart from the fights that are played under it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::Fight;
use crate::rules::Ruleset;
use crate::schema::json::decode;

/// All of a fight but its `system`, which is the default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct FightWithoutRules(#[serde(with = "Fight")] pub Fight);

impl FightWithoutRules {
    pub(crate) fn of(fight: Fight) -> Self {
        FightWithoutRules(Fight { system: Ruleset::default(), ..fight })
    }

    pub(crate) fn under(self, system: Ruleset) -> Fight {
        Fight { system, ..self.0 }
    }
}

// `remote = "Self"` makes the derived code functions of `Fight`, which leaves the traits to be written here.
impl Serialize for Fight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fight::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Fight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut data = Value::deserialize(deserializer)?;
        let system = data.as_object_mut().and_then(|data| data.remove("system"));
        let system = system.map(decode).transpose().map_err(D::Error::custom)?;
        let fight: FightWithoutRules = decode(data).map_err(D::Error::custom)?;
        Ok(fight.under(system.unwrap_or_default()))
    }
}

#[test]
fn a_fight_is_decoded_with_its_rulebook_unless_it_is_asked_for_without() {
    let fight = Fight { name: "Ambush".into(), system: Ruleset::default().as_a_rulebook(), ..Fight::default() };
    let encoded = crate::schema::json::encode(&fight);
    assert_eq!(decode::<Fight>(encoded.clone()).as_ref(), Ok(&fight));
    let FightWithoutRules(without) = decode(encoded).unwrap();
    assert_eq!(without, Fight { system: Ruleset::default(), ..fight });
}
