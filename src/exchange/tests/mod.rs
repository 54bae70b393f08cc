mod aids;
mod backups;
mod fight_links;
mod handovers;
mod hidden;
mod holdings;
mod link_samples;
mod links;
mod markup;
mod players;
mod posts;
mod published;
mod rewording;
mod rulebooks;
mod saga;
mod secrets;
mod sent_moves;

use serde_json::Value;

use crate::dice::Random;
use crate::exchange::envelope::LinkFault;
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;

/// For tests in which it does not matter whose link it is.
impl Shared {
    pub(crate) fn write(&self) -> Result<String, LinkFault> {
        Link { from: Origin::default(), shared: self.clone() }.write()
    }

    pub(crate) fn read(text: &str) -> Result<Self, LinkFault> {
        Link::read(text).map(|link| link.shared)
    }
}

/// Replaces one value somewhere inside `value` with something that does not belong there.
fn spoil(value: &mut Value, random: &mut Random) {
    let children: Vec<&mut Value> = match value {
        Value::Object(map) => map.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    let place = random.below(children.len() as u32) as usize;
    match children.into_iter().nth(place) {
        Some(child) if random.below(12) > 0 => spoil(child, random),
        _ => {
            let junk =
                serde_json::json!([null, -1, 0, 1, 7, i32::MIN, i32::MAX, u32::MAX, "", "ask", true, [], {}, [[]]]);
            *value = junk[random.below(14) as usize].clone();
        }
    }
}
