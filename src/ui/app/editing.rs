//! Edits, each made on the library as it stands at that moment.

use leptos::prelude::*;

use super::App;
use crate::browser::page;
use crate::campaign::{Campaign, Library, Settings};
use crate::schema::CampaignId;
use crate::ui::widgets::Bind;

impl App {
    pub(in crate::ui) fn change<T>(self, change: impl FnOnce(&mut Library) -> T) -> T {
        let mut library = self.library.get_untracked();
        let result = change(&mut library);
        self.commit(library);
        result
    }

    fn commit(self, library: Library) {
        // Saving takes in what other tabs have done, which may be to delete this campaign.
        let shown = library.campaign(&self.current.read_untracked()).cloned();
        self.tab.write_value().commit(library, page::now());
        self.publish();
        self.notice_deletion(shown);
    }

    /// The library with this campaign in it.
    pub(super) fn library_with(self, campaign: Campaign) -> Library {
        let mut library = self.library.get_untracked();
        library.put(campaign);
        library
    }

    /// Edits this tab's campaign.
    pub(in crate::ui) fn edit<T>(self, edit: impl FnOnce(&mut Campaign) -> T) -> T {
        let mut campaign = Campaign::clone(&self.now());
        let result = edit(&mut campaign);
        self.commit(self.library_with(campaign));
        result
    }

    /// Edits the campaign, or if the edit is refused, changes nothing and shows why.
    pub(in crate::ui) fn attempt<T, E: ToString>(self, edit: impl FnOnce(&mut Campaign) -> Result<T, E>) -> Option<T> {
        let mut campaign = Campaign::clone(&self.now());
        let result = edit(&mut campaign).map_err(|fault| self.complain(&fault.to_string())).ok()?;
        self.commit(self.library_with(campaign));
        Some(result)
    }

    pub(in crate::ui) fn bind<T: 'static>(
        self,
        get: impl Fn(&Campaign) -> T + Send + Sync + 'static,
        set: impl Fn(&mut Campaign, T) + Send + Sync + 'static,
    ) -> Bind<T> {
        Bind::new(move || get(&self.campaign.read()), move |value| self.edit(|campaign| set(campaign, value)))
    }

    pub(in crate::ui) fn setting<T: 'static>(self, get: fn(&Settings) -> T, set: fn(&mut Settings, T)) -> Bind<T> {
        Bind::new(
            move || get(&self.settings.read()),
            move |value| self.change(|library| set(&mut library.settings, value)),
        )
    }

    pub(in crate::ui) fn switch_to(self, id: &CampaignId) {
        self.current.set(id.clone());
        if !self.now().visiting {
            self.change(|library| library.settings.campaign = id.clone());
        }
    }

    /// Adds a campaign, or replaces the one with its id, and switches to it. One from a link replaces nothing.
    pub(in crate::ui) fn adopt(self, campaign: Campaign) {
        let id = campaign.id.clone();
        self.change(|library| if campaign.visiting { library.visit(campaign) } else { library.put(campaign) });
        self.switch_to(&id);
    }
}
