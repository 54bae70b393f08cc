//! Two tabs at work at once, against a model that knows only which pieces of work were shown as saved.
//!
//! Each piece of work is a word that is written nowhere else, such as `work17x`.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;

use super::browser::settle;
use super::{Browser, Session};
use crate::campaign::{Campaign, Library};
use crate::dice::Random;
use crate::exchange::backup::{self, RestoreAction};
use crate::exchange::fight_link::FightLink;
use crate::exchange::link::Shared;
use crate::exchange::spreadsheet::{self, Answers, ImportPlan};
use crate::fight::tests::{sample_in_a_fight, seeded};
use crate::fight::{Fight, TableAction};
use crate::rules::SystemId;
use crate::schema::json::encode;

type Work = BTreeSet<String>;

fn work_in<'a>(campaigns: impl IntoIterator<Item = &'a Arc<Campaign>>) -> Work {
    let mut work = Work::new();
    for campaign in campaigns {
        let fights = campaign.fights.values().map(|fight| (&fight.name, fight.log.done()));
        let text = encode(&(&campaign.head.name, &campaign.sheets, fights.collect::<Vec<_>>())).to_string();
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        work.extend(words.filter(|word| word.starts_with("work") && word.ends_with('x')).map(String::from));
    }
    work
}

fn any<T: Clone>(items: impl IntoIterator<Item = T>, random: &mut Random) -> Option<T> {
    let items: Vec<T> = items.into_iter().collect();
    items.get(random.below(items.len().max(1) as u32) as usize).cloned()
}

struct Model {
    browser: Browser,
    tabs: [Session; 2],
    /// For each tab's steps: the number, and all the work that undoing or redoing it is meant to touch.
    steps: [Vec<(u32, Work)>; 2],
    shown_as_saved: Work,
    /// Someone who could see it overwrote it, deleted it or undid it.
    given_up: Work,
    backups: Vec<String>,
    random: Random,
    words: u32,
}

impl Model {
    fn new(seed: u64) -> Self {
        let browser = Browser::holding(vec![sample_in_a_fight(SystemId::Xibalba).0]);
        Model {
            tabs: [browser.open(), browser.open()],
            browser,
            steps: Default::default(),
            shown_as_saved: Work::new(),
            given_up: Work::new(),
            backups: Vec::new(),
            random: Random::seeded(seed),
            words: 0,
        }
    }

    fn act(&mut self) {
        let who = self.random.below(2) as usize;
        let tab = &mut self.tabs[who];
        match self.random.below(20) {
            0 | 1 => tab.stall(),
            2 => tab.hear(self.random.below(5) as usize),
            3 | 4 => drop(tab.wake()),
            5 => self.browser.fail_after((self.random.below(2) == 0).then(|| self.random.below(4) as usize)),
            6 => self.browser.leave_room([0, 600, 1_000_000, 1_000_000][self.random.below(4) as usize]),
            7 => self.backups.push(backup::write(&tab.tab.library().campaigns)),
            8 | 9 => {
                if let Some((step, work)) = any(self.steps[who].clone(), &mut self.random) {
                    tab.reverse(step);
                    self.given_up.extend(work);
                }
            }
            _ => self.edit(who),
        }
        if self.tabs[who].tab.fault().is_none() {
            self.shown_as_saved.extend(work_in(&self.tabs[who].tab.library().campaigns));
        }
    }

    fn edit(&mut self, who: usize) {
        let before = self.tabs[who].tab.library().clone();
        let mut after = before.clone();
        let is_all_or_nothing = self.change(&mut after);
        let tab = &mut self.tabs[who].tab;
        tab.begin_step();
        let mut is_made = true;
        if is_all_or_nothing {
            is_made = tab.commit_if_it_fits(after.clone(), 1).is_ok();
        } else {
            tab.commit(after.clone(), 1);
        }
        let mut touched = Work::new();
        for key in after.keys_unlike(&before).iter() {
            let [old, new] = [&before, &after].map(|library| {
                let mut alone = Library::default();
                alone.set_document(key, library.document(key));
                work_in(&alone.campaigns)
            });
            if is_made {
                self.given_up.extend(&old - &new);
            }
            touched.extend(old.symmetric_difference(&new).cloned());
        }
        self.steps[who].extend(tab.end_step("Done.").map(|step| (step, touched)));
    }

    /// Makes one change of any kind, and says whether it is of a kind that is refused where it does not fit.
    fn change(&mut self, library: &mut Library) -> bool {
        self.words += 1;
        let word = format!("work{}x", self.words);
        let random = &mut self.random;
        let in_use = library.campaigns.iter().filter(|campaign| campaign.is_in_use());
        let id = any(in_use.map(|campaign| campaign.id.clone()), random).unwrap();
        let campaign = library.campaign_mut(&id).unwrap();
        // Few sheets are edited, so that the tabs often meet on one.
        let sheet = any(campaign.sheets.keys().rev().take(3).cloned(), random);
        let fight = any(campaign.fights.keys().cloned(), random);
        match (random.below(24), sheet, fight) {
            (0..=7, Some(id), _) => {
                let key = ["name", "notes"][random.below(2) as usize];
                campaign.put_sheet(&id, campaign.sheets[&id].clone().with(key, word));
            }
            (8, Some(id), _) => drop(campaign.sheets.remove(&id)),
            (9..=14, _, Some(id)) => campaign.play(&id, |fight| fight.act(TableAction::Pass, &word, random)).unwrap(),
            (15, _, Some(id)) => drop(campaign.fights.remove(&id)),
            (16 | 17, _, Some(id)) => {
                let mut elsewhere = Fight::clone(&campaign.fights[&id]);
                elsewhere.act(TableAction::Pass, "", random).unwrap();
                elsewhere.name = word;
                let text = Shared::Fight(Box::new(FightLink::of(&id, &elsewhere))).write().unwrap();
                let Ok(Shared::Fight(link)) = Shared::read(&text) else { panic!("the link does not open") };
                link.take_into(campaign, 1, random).unwrap();
                return true;
            }
            (18 | 19, ..) => {
                let file = format!("Name,Notes\nNew {},{word}\nWarrior,{word}", random.word());
                let plan =
                    ImportPlan::new(&spreadsheet::grids(file.as_bytes()).unwrap(), campaign, &Answers::default());
                if let Ok(plan) = plan {
                    plan.apply(campaign, random).ok();
                }
                return true;
            }
            (20 | 21, ..) => {
                if let Some(file) = any(&self.backups, random) {
                    let backup = backup::read(file.as_bytes()).unwrap();
                    let mut choices = backup.suggestions(library);
                    choices[0].fate = [choices[0].fate, RestoreAction::Replace][random.below(2) as usize];
                    *library = backup.restored_into(library, &choices, random).unwrap();
                }
                return true;
            }
            (22, ..) if random.below(3) == 0 => library.remove(&id),
            _ => campaign.head.name = word,
        }
        false
    }

    /// With room again and every tab awake, the tabs agree, and no work that was shown as saved is missing.
    fn check(mut self) {
        self.browser.fail_after(None);
        self.browser.leave_room(10_000_000);
        settle(self.tabs.iter_mut().collect());
        let mut stored = self.browser.stored();
        for tab in &self.tabs {
            assert_eq!((tab.tab.fault(), tab.tab.library().keys_unlike(&stored)), (None, Vec::new()));
        }
        let mut found = work_in(stored.campaigns.iter().filter(|campaign| campaign.is_in_use()));
        for aside in stored.clone().set_aside() {
            let downloaded = backup::read(backup::write(std::slice::from_ref(aside)).as_bytes()).unwrap();
            stored.put(Campaign::clone(&downloaded.campaigns[0]));
            stored.put_back(&aside.id, &mut self.random).unwrap();
            found.extend(work_in(stored.campaigns.iter().filter(|campaign| campaign.is_in_use())));
        }
        let lost: Vec<_> =
            self.shown_as_saved.difference(&self.given_up).filter(|work| !found.contains(*work)).collect();
        assert!(lost.is_empty(), "{lost:?} had been shown as saved");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(150) })]

    #[test]
    fn whatever_was_shown_as_saved_is_there_at_the_end_or_was_set_aside_and_restores(seed in 0..u64::MAX) {
        let mut model = Model::new(seed);
        (0..60).for_each(|_| model.act());
        model.check();
    }
}
