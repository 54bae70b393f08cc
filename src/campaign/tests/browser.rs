//! A browser's storage as its tabs see it: each has a copy of its own, which hears of the others' writes late.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::Value;

use crate::campaign::{BuiltInOnly, FullTranslator, Translator};
use crate::campaign::{Campaign, Library, MemoryShelf, Reversed, SaveFault, Shelf, Store, Tab};
use crate::dice::Random;
use crate::rules::sheet;
use crate::schema::{CampaignId, FightId, Sheet, SheetId, SortedMap, SortedSet};

type Texts = SortedMap<String, String>;

#[derive(Default)]
struct View {
    texts: Texts,
    /// Other tabs' writes and removals that have not reached it yet.
    on_the_way: VecDeque<(String, Option<String>)>,
    /// Those that have, but that its tab has not been told of.
    arrived: SortedSet<String>,
    stalled: bool,
    /// Room that it has just made, which it can use however full storage is.
    freed: usize,
    /// Its tab is killed after this many writes and removals, so no later one happens.
    steps_to_live: Option<usize>,
    lacks_the_second_file: bool,
}

#[derive(Default)]
struct Origin {
    texts: Texts,
    views: Vec<View>,
    capacity: usize,
    /// It claims its capacity, but is full after this many writes.
    writes_left: Option<usize>,
    /// It refuses every write after this many, even one that needs no room.
    writes_until_broken: Option<usize>,
    written: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Browser(Rc<RefCell<Origin>>);

struct TabShelf(Browser, usize);

/// A tab, with its campaign.
pub(crate) struct Session {
    pub tab: Tab,
    pub campaign: CampaignId,
    pub random: Random,
    shelf: TabShelf,
}

fn put(texts: &mut Texts, name: &str, text: Option<String>) {
    texts.remove(name);
    texts.extend(text.map(|text| (name.to_owned(), text)));
}

impl View {
    fn receive(&mut self, count: usize) {
        for (name, text) in self.on_the_way.drain(..count.min(self.on_the_way.len())) {
            put(&mut self.texts, &name, text);
            self.arrived.insert(name);
            self.freed = 0;
        }
    }
}

impl Browser {
    pub(crate) fn holding(campaigns: Vec<Campaign>) -> Self {
        let mut library = Library::default();
        campaigns.into_iter().for_each(|campaign| library.put(campaign));
        let shelf = MemoryShelf::holding(&library);
        Self::with_texts(
            shelf.names().into_iter().filter_map(|name| Some((name.clone(), shelf.read(&name)?))).collect(),
        )
    }

    pub(crate) fn with_texts(texts: Texts) -> Self {
        Browser(Rc::new(RefCell::new(Origin { texts, capacity: 5 << 20, ..Origin::default() })))
    }

    pub(crate) fn open(&self) -> Session {
        let number = self.0.borrow().views.len();
        let view = View { texts: self.texts(), ..View::default() };
        self.0.borrow_mut().views.push(view);
        let mut random = Random::seeded(number as u64 + 100);
        let tab = Tab::open(Box::new(TabShelf(self.clone(), number)), Random::seeded(random.word()));
        Session { campaign: tab.library().campaigns[0].id.clone(), tab, random, shelf: TabShelf(self.clone(), number) }
    }

    pub(crate) fn texts(&self) -> Texts {
        self.0.borrow().texts.clone()
    }

    /// What a new tab would read, all of which must be readable.
    pub(crate) fn stored(&self) -> Library {
        let shelf = MemoryShelf::default();
        shelf.0.replace(self.texts().into_iter().map(|(name, text)| (name, text.into())).collect());
        let (store, library) = Store::open(Box::new(shelf), Random::seeded(0));
        assert_eq!(store.unread(), []);
        library
    }

    pub(crate) fn used(&self) -> usize {
        self.0.borrow().texts.iter().map(|(name, text)| name.len() + text.encode_utf16().count()).sum()
    }

    pub(crate) fn leave_room(&self, characters: usize) {
        let capacity = self.used() + characters;
        self.limit(|origin| origin.capacity = capacity);
    }

    pub(crate) fn fail_after(&self, writes: Option<usize>) {
        self.limit(|origin| origin.writes_left = writes);
    }

    pub(crate) fn break_after(&self, writes: Option<usize>) {
        self.limit(|origin| origin.writes_until_broken = writes);
    }

    fn limit(&self, set: impl FnOnce(&mut Origin)) {
        let origin = &mut *self.0.borrow_mut();
        origin.views.iter_mut().for_each(|view| view.freed = 0);
        set(origin);
    }

    /// The names written under since this was last asked.
    pub(crate) fn written(&self) -> Vec<String> {
        std::mem::take(&mut self.0.borrow_mut().written)
    }

    /// As the browser's own settings do: no tab is told.
    pub(crate) fn clear(&self) {
        let origin = &mut *self.0.borrow_mut();
        origin.texts.clear();
        origin.views.iter_mut().for_each(|view| *view = View::default());
    }
}

impl TabShelf {
    fn view<T>(&self, act: impl FnOnce(&mut View) -> T) -> T {
        act(&mut self.0.0.borrow_mut().views[self.1])
    }

    fn set(&self, name: &str, text: Option<String>) {
        if self.view(|view| view.steps_to_live == Some(0)) {
            return;
        }
        self.view(|view| view.steps_to_live = view.steps_to_live.map(|steps| steps - 1));
        let origin = &mut *self.0.0.borrow_mut();
        put(&mut origin.texts, name, text.clone());
        for (number, view) in origin.views.iter_mut().enumerate() {
            if number == self.1 {
                // Writes that were made before this one never show through it.
                view.on_the_way.retain(|(other, _)| other != name);
                put(&mut view.texts, name, text.clone());
            } else {
                view.on_the_way.push_back((name.to_owned(), text.clone()));
                view.receive(if view.stalled { 0 } else { usize::MAX });
            }
        }
    }
}

impl Shelf for TabShelf {
    fn names(&self) -> Vec<String> {
        self.view(|view| view.texts.keys().cloned().collect())
    }

    fn read(&self, name: &str) -> Option<String> {
        self.view(|view| view.texts.get(name).cloned())
    }

    fn write(&self, name: &str, value: &Value) -> Result<(), SaveFault> {
        if let Some(left) = &mut self.0.0.borrow_mut().writes_until_broken {
            *left = left.checked_sub(1).ok_or(SaveFault::Full)?;
        }
        let text = value.to_string();
        let size = name.len() + text.encode_utf16().count();
        let old = self.size_of(name);
        if let Some(left) = self.view(|view| view.freed).checked_sub(size.saturating_sub(old)) {
            self.view(|view| view.freed = left);
        } else if self.used() + size - old > self.capacity() {
            return Err(SaveFault::Full);
        } else if let Some(left) = &mut self.0.0.borrow_mut().writes_left {
            *left = left.checked_sub(1).ok_or(SaveFault::Full)?;
        }
        self.0.0.borrow_mut().written.push(name.to_owned());
        self.set(name, Some(text));
        Ok(())
    }

    fn remove(&self, name: &str) {
        if self.read(name).is_some() {
            let size = self.size_of(name);
            self.view(|view| view.freed += size);
            self.set(name, None);
        }
    }

    fn capacity(&self) -> usize {
        self.0.0.borrow().capacity
    }

    fn translator(&self) -> &'static dyn Translator {
        if self.view(|view| view.lacks_the_second_file) { &BuiltInOnly } else { &FullTranslator }
    }
}

impl Session {
    pub(crate) fn now(&self) -> Campaign {
        Campaign::clone(self.tab.library().campaign(&self.campaign).unwrap())
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Library, &mut Random) -> T) -> T {
        let mut library = self.tab.library().clone();
        let result = change(&mut library, &mut self.random);
        self.tab.commit(library, 1);
        result
    }

    pub(crate) fn edit<T>(&mut self, edit: impl FnOnce(&mut Campaign, &mut Random) -> T) -> T {
        let id = self.campaign.clone();
        self.change(|library, random| edit(library.campaign_mut(&id).unwrap(), random))
    }

    /// Gives the number of the step.
    pub(crate) fn undoably<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> u32 {
        self.tab.begin_step();
        act(self);
        self.tab.end_step("Done.").unwrap()
    }

    pub(crate) fn reverse(&mut self, step: u32) -> Reversed {
        self.tab.reverse(step, 1)
    }

    pub(crate) fn id_of(&self, name: &str) -> SheetId {
        self.now().sheets.into_iter().find(|(_, sheet)| sheet::name(sheet) == name).unwrap().0
    }

    pub(crate) fn sheet(&self, id: &SheetId) -> Sheet {
        self.now().sheets[id].clone()
    }

    pub(crate) fn set(&mut self, id: &SheetId, key: &str, value: impl Into<Value>) {
        self.edit(|campaign, _| campaign.put_sheet(id, campaign.sheets[id].clone().with(key, value)));
    }

    /// Plays turns, saving after each, for as long as the fight lasts.
    pub(crate) fn play(&mut self, id: &FightId, turns: usize) {
        for _ in 0..turns {
            self.edit(|campaign, random| campaign.play(id, |fight| fight.play_turn(random)).ok());
        }
    }

    pub(crate) fn die_after(&self, steps: usize) {
        self.shelf.view(|view| view.steps_to_live = Some(steps));
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.shelf.view(|view| view.steps_to_live == Some(0))
    }

    pub(crate) fn lack_the_second_file(&self, lacks: bool) {
        self.shelf.view(|view| view.lacks_the_second_file = lacks);
    }

    /// From now on it sees nothing that other tabs write, until it wakes.
    pub(crate) fn stall(&self) {
        self.shelf.view(|view| view.stalled = true);
    }

    /// Takes in some of the writes that are on their way to a stalled tab.
    pub(crate) fn hear(&mut self, writes: usize) {
        let names = self.shelf.view(|view| {
            view.receive(writes);
            std::mem::take(&mut view.arrived)
        });
        self.tab.follow(&names);
    }

    /// Takes in all that other tabs have written, and says whether there was any.
    pub(crate) fn wake(&mut self) -> bool {
        let has_news = self.shelf.view(|view| {
            view.stalled = false;
            !view.on_the_way.is_empty() || !view.arrived.is_empty()
        });
        self.hear(usize::MAX);
        has_news
    }
}

/// Lets tabs hear each other until none has more to say.
pub(crate) fn settle(mut tabs: Vec<&mut Session>) {
    for _ in 0..10 {
        if tabs.iter_mut().map(|tab| usize::from(tab.wake())).sum::<usize>() == 0 && !tabs[0].wake() {
            return;
        }
    }
    panic!("the tabs never stop writing");
}
