//! The page's one state. Every change goes through here, and is saved at once.

mod editing;
mod following;
mod messages;
mod navigation;
mod saving;
mod undoing;
mod unsaved;

use std::cell::OnceCell;
use std::sync::Arc;

use leptos::prelude::*;
pub(super) use messages::{Toast, ToastButton};

use super::later;
use super::route::Route;
use super::widgets::View;
use crate::browser::offline::{self, Offline};
use crate::browser::page;
use crate::browser::storage::LocalShelf;
use crate::campaign::{Campaign, Library, SaveFault, Settings, Tab, UndoStep, UnreadDocument};
use crate::dice::Random;
use crate::rules::{About, Ruleset};
use crate::schema::CampaignId;

#[derive(Clone, Copy)]
pub(super) struct App {
    pub library: RwSignal<Library>,
    /// The id of this tab's campaign.
    pub current: RwSignal<CampaignId>,
    pub campaign: Memo<Arc<Campaign>>,
    /// The last campaign that another tab deleted while this one showed it.
    deleted: RwSignal<Option<Arc<Campaign>>>,
    pub settings: Memo<Settings>,
    pub route: RwSignal<Route>,
    pub unsaved: RwSignal<Option<SaveFault>>,
    pub unread: RwSignal<Vec<UnreadDocument>>,
    /// What can be undone or redone, oldest first.
    pub steps: RwSignal<Vec<UndoStep>>,
    /// The characters of localStorage in use.
    pub used: RwSignal<usize>,
    pub nearly_full: RwSignal<bool>,
    pub persistent: RwSignal<bool>,
    pub offline: RwSignal<Offline>,
    pub toast: RwSignal<Option<Toast>>,
    pub dialog: RwSignal<Option<(String, View)>>,
    pub announcement: RwSignal<String>,
    /// The rules in view: the campaign's, or on a fight's screen that fight's own.
    system: Memo<Ruleset>,
    /// Counts the changes to those, for a view that is drawn from them once.
    pub rules_changes: Memo<u32>,
    tab: StoredValue<Tab, LocalStorage>,
    saving: StoredValue<saving::Saving>,
    random: StoredValue<Random>,
}

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

pub(super) fn app() -> App {
    APP.with(|app| *app.get_or_init(App::open))
}

/// Opens the library, and starts following the address, other tabs and the service worker.
pub(super) fn start() {
    let app = app();
    app.follow_the_address();
    app.publish();
    app.follow_other_tabs();
    app.guard_unsaved_work();
    offline::install(move |state| app.offline.set(state));
}

impl App {
    fn open() -> App {
        let mut random = Random::seeded(page::random_seed());
        let tab = Tab::open(Box::new(LocalShelf::open(later::translator)), Random::seeded(random.word()));
        let library = RwSignal::new(tab.library().clone());
        let current = RwSignal::new(tab.library().settings.campaign.clone());
        let campaign =
            Memo::new(move |_| library.read().campaign_or_first(&current.read()).cloned().unwrap_or_default());
        let route = RwSignal::new(Route::parse(&page::hash()));
        let system = Memo::new(move |_| {
            let campaign = campaign.read();
            let fight = route.read().fight().and_then(|id| campaign.fights.get(id));
            fight.map_or(&campaign.system, |fight| &fight.system).clone()
        });
        App {
            library,
            current,
            campaign,
            deleted: RwSignal::default(),
            settings: Memo::new(move |_| library.read().settings.clone()),
            system,
            rules_changes: Memo::new(move |changes| system.with(|_| changes.map_or(0, |changes| changes + 1))),
            route,
            unsaved: RwSignal::default(),
            unread: RwSignal::default(),
            steps: RwSignal::default(),
            used: RwSignal::new(tab.shelf().used()),
            nearly_full: RwSignal::default(),
            persistent: RwSignal::default(),
            offline: RwSignal::default(),
            toast: RwSignal::default(),
            dialog: RwSignal::default(),
            announcement: RwSignal::default(),
            tab: StoredValue::new_local(tab),
            saving: StoredValue::default(),
            random: StoredValue::new(random),
        }
    }

    pub(super) fn about(self) -> Arc<About> {
        self.system.read().about().clone()
    }

    /// The campaign, for an event handler or a view that is drawn once.
    pub(super) fn now(self) -> Arc<Campaign> {
        self.campaign.get_untracked()
    }

    pub(super) fn dice(self) -> Random {
        Random::seeded(self.random.write_value().word())
    }
}
