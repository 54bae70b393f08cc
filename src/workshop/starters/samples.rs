//! Finds a starter's fighters among a campaign's sheets, and takes them out.

use std::sync::LazyLock;

use super::Starter;
use crate::campaign::Campaign;
use crate::fight::{Lineup, Phase};
use crate::rules::sheet::NOTES;
use crate::schema::Sheet;

/// Each with its name at hand, since every sheet of a roster is compared with all of them.
static SAMPLES: LazyLock<Vec<(String, Sheet)>> =
    LazyLock::new(|| Starter::all().flat_map(Starter::sheets).map(|sheet| (sheet.name().to_owned(), sheet)).collect());

/// A sheet is the table's own once its name or its notes have changed. Its numbers do not count, because wounds and
/// changes to the rulebook move them.
pub(crate) fn is_a_sample(sheet: &Sheet) -> bool {
    let name = sheet.name();
    SAMPLES.iter().any(|(known, sample)| known == name && NOTES.text(sample) == NOTES.text(sheet))
}

/// Removes the sample sheets, and any prepared fight that nobody else was in. The lab then starts afresh if it must.
pub(crate) fn remove_samples(campaign: &mut Campaign) {
    let sheets = &campaign.sheets;
    let is_all_samples = |lineup: &Lineup| {
        !lineup.picks.is_empty() && lineup.picks.iter().all(|pick| sheets.get(&pick.source).is_some_and(is_a_sample))
    };
    campaign.fights.retain(|_, fight| fight.scene.phase != Phase::Prepared || !is_all_samples(&fight.lineup));
    if campaign.lab.lineup.as_ref().is_some_and(is_all_samples) {
        campaign.lab = Default::default();
    }
    campaign.sheets.retain(|_, sheet| !is_a_sample(sheet));
}
