use std::sync::Arc;

use super::{Chooser, Knowledge};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{Audience, Draft, Fight, FightFault, Fighter, FighterId, TableAction};
use crate::schema::{FightId, limits};
use crate::ui::prelude::*;

/// One fight of this tab's campaign. It lives as long as the view that made it.
#[derive(Clone, Copy)]
pub(in crate::ui) struct FightHandle {
    id: StoredValue<FightId>,
    fight: Memo<Option<Arc<Fight>>>,
}

impl FightHandle {
    pub(in crate::ui) fn new(id: &FightId) -> Self {
        let id = StoredValue::new(id.to_owned());
        FightHandle { id, fight: memo(move || app().campaign.read().fights.get(&*id.read_value()).cloned()) }
    }

    /// As `new`, switching to the campaign that holds the fight.
    pub(super) fn find(id: &FightId) -> Self {
        let app = app();
        let current = app.now().id.clone();
        let holder = app.library.read_untracked().holder_of(id, &current).map(|campaign| campaign.id.clone());
        if let Some(holder) = holder.filter(|holder| *holder != current) {
            app.current.set(holder);
        }
        Self::new(id)
    }

    pub(in crate::ui) fn id(self) -> FightId {
        self.id.get_value()
    }

    pub(super) fn exists(self) -> bool {
        self.fight.read().is_some()
    }

    pub(in crate::ui) fn get(self) -> Arc<Fight> {
        self.fight.get().unwrap_or_default()
    }

    pub(in crate::ui) fn now(self) -> Arc<Fight> {
        untrack(|| self.get())
    }

    /// For the GM, who knows everyone's numbers.
    pub(super) fn chooser(self, draft: &Bind<Draft>) -> Chooser {
        Chooser::new(memo(move || self.get()), draft, Arc::new(|_| Knowledge::All))
    }

    pub(super) fn fighter(self, id: FighterId) -> Fighter {
        self.get().scene.fighter(id).cloned().unwrap_or_default()
    }

    /// Edits what the log does not record, such as the name.
    pub(in crate::ui) fn edit(self, edit: impl FnOnce(&mut Fight)) {
        app().edit(|campaign| campaign.fights.get_mut(&self.id()).map(Arc::make_mut).map(edit));
    }

    pub(super) fn name_input(self) -> AnyView {
        let name = Bind::new(move || self.get().name.clone(), move |name| self.edit(|fight| fight.name = name));
        text_input("Name", limits::NAME, name)
    }

    /// Takes a step, and announces what happened or shows why it was refused.
    pub(super) fn step(self, step: impl FnOnce(&mut Campaign, &FightId, &mut Random) -> Result<(), FightFault>) {
        self.try_step(step);
    }

    /// As `step`, and says whether it was taken.
    pub(super) fn try_step(
        self,
        step: impl FnOnce(&mut Campaign, &FightId, &mut Random) -> Result<(), FightFault>,
    ) -> bool {
        let app = app();
        let cursor = self.now().log.cursor;
        app.toast.set(None);
        let taken = app.attempt(|campaign| step(campaign, &self.id(), &mut app.dice())).is_some();
        self.announce_since(cursor);
        taken
    }

    fn announce_since(self, cursor: u32) {
        let fight = self.now();
        let told =
            fight.log.done().iter().filter(|entry| entry.number > cursor).flat_map(|entry| entry.told(Audience::Gm));
        let mut sentences: Vec<String> = told.flat_map(|told| told.story).collect();
        sentences.push(match fight.scene.holder(&fight.system).and_then(|id| fight.scene.fighter(id).ok()) {
            _ if fight.pending.is_some() => "The move waits for a die or a choice.".to_owned(),
            Some(fighter) if fight.scene.outcome(&fight.system).is_none() => format!("{}'s turn.", fighter.name()),
            _ => fight.stage(),
        });
        app().announce(&sentences.join(" "));
    }

    pub(super) fn play(self, step: impl FnOnce(&mut Fight, &mut Random) -> Result<(), FightFault>) {
        self.try_play(step);
    }

    pub(super) fn try_play(self, step: impl FnOnce(&mut Fight, &mut Random) -> Result<(), FightFault>) -> bool {
        self.try_step(|campaign, id, random| campaign.play(id, |fight| step(fight, random)))
    }

    pub(super) fn act(self, action: TableAction, note: &str) {
        self.try_act(action, note);
    }

    pub(super) fn try_act(self, action: TableAction, note: &str) -> bool {
        self.try_play(|fight, random| fight.act(action, note, random))
    }

    /// Undoing an attack that is under way cancels it.
    pub(super) fn undo(self) {
        self.step(|campaign, id, _| campaign.step_back(id));
    }

    pub(super) fn redo(self) {
        self.step(|campaign, id, _| campaign.step_forward(id));
    }
}
