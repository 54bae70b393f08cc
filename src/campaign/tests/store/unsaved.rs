//! Work that did not fit in storage, carried across a reload.

use crate::campaign::SaveFault;
use crate::campaign::tests::{Browser, Session};
use crate::fight::tests::sample_in_a_fight;
use crate::rules::SystemId;
use crate::schema::Sheet;

fn carried(tab: &Session) -> String {
    assert_eq!(tab.tab.fault(), Some(SaveFault::Full));
    tab.tab.library().unsaved_work(tab.tab.shelf())
}

fn reloaded(browser: &Browser, work: &str) -> Session {
    let mut tab = browser.open();
    let mut library = tab.tab.library().clone();
    library.resume(work, tab.tab.shelf()).unwrap();
    tab.tab.commit(library, 1);
    tab
}

#[test]
fn work_that_was_not_saved_is_all_there_after_a_reload_and_is_saved_once_there_is_room() {
    let (campaign, fight) = sample_in_a_fight(SystemId::D10);
    let browser = Browser::holding(vec![campaign]);
    let mut tab = browser.open();
    browser.leave_room(0);
    tab.play(&fight, 30);
    tab.edit(|campaign, random| campaign.add_sheet(Sheet::default(), random)).unwrap();
    tab.change(|library, random| library.put(sample_in_a_fight(SystemId::Xibalba).0.with_new_id(random)));
    let mut again = reloaded(&browser, &carried(&tab));
    assert_eq!((again.tab.library(), again.tab.fault()), (tab.tab.library(), Some(SaveFault::Full)));
    browser.leave_room(1_000_000);
    again.change(|_, _| {});
    assert_eq!(&browser.stored(), tab.tab.library());
}

#[test]
fn unsaved_work_on_a_sheet_that_was_saved_meanwhile_is_set_aside() {
    let browser = Browser::holding(vec![sample_in_a_fight(SystemId::D10).0]);
    let mut tab = browser.open();
    let knight = tab.id_of("Knight");
    browser.leave_room(0);
    tab.set(&knight, "notes", "Carried. ".repeat(20));
    let work = carried(&tab);
    browser.leave_room(1_000_000);
    browser.open().set(&knight, "notes", "Stored");
    let stored = reloaded(&browser, &work).tab.library().clone();
    let aside = stored.set_aside().next().unwrap();
    assert_eq!(aside.sheets[&knight], tab.sheet(&knight));
    assert_eq!(stored.campaign(&tab.campaign).unwrap().sheets[&knight].get("notes"), Some(&"Stored".into()));
}

#[test]
fn carried_work_that_is_damaged_is_refused_and_changes_nothing() {
    let tab = Browser::holding(Vec::new()).open().tab;
    let mut library = tab.library().clone();
    assert!(library.resume("junk", tab.shelf()).unwrap_err().contains("damaged"));
    assert_eq!(&library, tab.library());
}
