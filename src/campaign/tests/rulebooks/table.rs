//! What people do at a table, for the tests of renames.

use serde_json::Value;

use crate::campaign::{Campaign, GmOffer};
use crate::dice::Random;
use crate::exchange::handover::Handover;
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;
use crate::fight::{FighterAction, FighterId, TableAction};
use crate::rules::{Ruleset, sheet};
use crate::schema::{FightId, Sheet, SheetId, SortedSet, json};
use crate::workshop::Text;

pub(super) fn campaign_of(rulebook: &str, sheets: &[Value]) -> Campaign {
    let random = &mut Random::seeded(3);
    let mut campaign = Campaign::new(Ruleset::from_text(rulebook).unwrap(), "Test", random);
    for sheet in sheets {
        campaign.add_sheet(Sheet::from(sheet), random).unwrap();
    }
    campaign.set_given(&GmOffer::new(random));
    campaign
}

/// As the workshop's Rename does.
pub(super) fn rename(campaign: &mut Campaign, old: &str, new: &str) {
    let text = Text::new(&campaign.draft());
    let renaming = text.renamings().into_iter().find(|renaming| renaming.name == old).unwrap();
    campaign.rename_in_draft(renaming.renamed(&text, new).unwrap());
}

pub(super) fn swap(campaign: &mut Campaign, one: &str, other: &str) {
    for (old, new) in [(one, "Third"), (other, one), ("Third", other)] {
        rename(campaign, old, new);
    }
}

/// Types over every place that has these letters.
pub(super) fn retype(campaign: &mut Campaign, old: &str, new: &str) {
    assert!(campaign.draft().contains(old), "{old}");
    campaign.set_draft(campaign.draft().replace(old, new));
}

pub(super) fn draft(campaign: &Campaign) -> Ruleset {
    Ruleset::from_text(&campaign.draft()).unwrap()
}

/// Confirms all that the preview offers.
pub(super) fn play_by(campaign: &mut Campaign, system: Ruleset) {
    let renames = campaign.offered_renames(&system);
    campaign.put_to_use(system, renames, 5);
}

pub(super) fn use_draft(campaign: &mut Campaign) {
    play_by(campaign, draft(campaign));
}

pub(super) fn restore(campaign: &mut Campaign, text: &str) {
    play_by(campaign, campaign.rules_of(text));
}

pub(super) fn id_of(campaign: &Campaign, name: &str) -> SheetId {
    campaign.sheets.iter().find(|(_, sheet)| sheet::name(sheet) == name).unwrap().0.clone()
}

pub(super) fn set(campaign: &mut Campaign, name: &str, key: &str, value: impl Into<Value>) {
    let id = id_of(campaign, name);
    campaign.put_sheet(&id, campaign.sheets[&id].clone().with(key, value));
}

/// What these fields read as on a sheet, defaults included.
pub(super) fn shown(campaign: &Campaign, name: &str, keys: &[&str]) -> String {
    let sheet = &campaign.sheets[&id_of(campaign, name)];
    let fields = campaign.about().fields();
    let value = |key: &&str| fields.iter().find(|field| field.key == *key).unwrap().shown(sheet);
    keys.iter().map(value).collect::<Vec<_>>().join(" ")
}

pub(super) fn start_fight(campaign: &mut Campaign) -> FightId {
    let random = &mut Random::seeded(4);
    let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
    campaign.start_fight(&id, random).unwrap();
    id
}

pub(super) fn act(campaign: &mut Campaign, id: &FightId, action: TableAction) {
    campaign.play(id, |fight| fight.act(action, "", &mut Random::seeded(5))).unwrap();
}

/// The GM sets a value of the first fighter's.
pub(super) fn overrule(campaign: &mut Campaign, id: &FightId, key: &str, value: i32) {
    let sheet = fighter(campaign, id, 0).with(key, value);
    act(campaign, id, TableAction::On(FighterId(0), FighterAction::Overrule(sheet)));
}

pub(super) fn fighter(campaign: &Campaign, id: &FightId, place: usize) -> Sheet {
    campaign.fights[id].scene.fighters[place].combatant.sheet.clone()
}

fn handover(gm: &Campaign, now: u64) -> (Origin, Handover) {
    let link = Link::read(&Link::handover(gm, now).write().unwrap()).unwrap();
    let Shared::Campaign(handover) = link.shared else { panic!() };
    (link.from, handover)
}

pub(super) fn players_copy(gm: &Campaign) -> Campaign {
    let (from, handover) = handover(gm, 1);
    handover.copy(&from, &mut Random::seeded(6))
}

pub(super) fn share_again(gm: &Campaign, player: &mut Campaign, now: u64) {
    let (from, handover) = handover(gm, now);
    *player = handover.update(&from, player, &SortedSet::new()).unwrap();
}

pub(super) fn send_back(player: &Campaign, name: &str, gm: &mut Campaign, now: u64) {
    let text = Link::of(player, Shared::sheet(player, &id_of(player, name))).write().unwrap();
    let Shared::Sheet(excerpt) = Link::read(&text).unwrap().shared else { panic!() };
    excerpt.take_back_into(gm, now).unwrap();
}

/// What Ana's sheet stores at a JSON pointer.
pub(super) fn anas(campaign: &Campaign, path: &str) -> Value {
    json::encode(&campaign.sheets[&id_of(campaign, "Ana")]).pointer(path).cloned().into()
}

/// The effects and the warnings of putting the draft to use.
pub(super) fn preview(campaign: &Campaign) -> [Vec<String>; 2] {
    let preview = campaign.preview(&draft(campaign), &campaign.offered_renames(&draft(campaign)));
    [preview.effects, preview.warnings]
}
