use super::Campaign;
use crate::dice::Random;
use crate::rules::Ruleset;
use crate::rules::sheet::NOTES;
use crate::schema::{Sheet, Switches, json};

const OURS: &str = "A sample: these values are Reckoner's, not the author's.";

impl Campaign {
    /// Its ids are fixed, so two tabs on a first visit agree.
    pub(crate) fn sample(system: impl Into<Ruleset>) -> Self {
        let system = system.into();
        let about = system.about();
        let random = &mut Random::seeded(0);
        let sample = json::parse(&about.sample).unwrap_or_default();
        let mut campaign = Campaign::new(system.clone(), &format!("{} sample", about.name), random);
        campaign.id = format!("{}.sample", about.key).into();
        campaign.head.rules = Switches::from(&sample["rules"]);
        for sheet in sample["sheets"].as_array().into_iter().flatten().map(Sheet::from) {
            let sheet = if NOTES.text(&sheet).is_empty() { sheet.with(&NOTES.key, OURS) } else { sheet };
            campaign.add_sheet(sheet, random).ok();
        }
        campaign
    }

    /// Whether it is a first visit's sample that holds nobody's work.
    pub(crate) fn is_untouched_sample(&self) -> bool {
        let sample = Campaign::sample(self.system.clone());
        self.id == sample.id && self.holdings() == sample.holdings()
    }
}
