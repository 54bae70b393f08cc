use std::sync::Arc;

use proptest::prelude::*;

use super::spoil;
use crate::campaign::{Campaign, Library, MemoryShelf, Shelf, Store};
use crate::dice::Random;
use crate::exchange::backup::{self, Clash};
use crate::fight::Phase;
use crate::fight::tests::seeded;
use crate::rules::SystemId;

const VERSION_1: &str = include_str!("../../../tests/samples/backup-v1.json");

#[test]
fn a_version_1_backup_opens_whole_and_reads_back_equal() {
    let mut read = backup::read(VERSION_1.as_bytes()).unwrap();
    assert_eq!((read.campaigns.len(), read.problems.len()), (3, 0));
    assert_eq!(backup::read(backup::write(&read.campaigns).as_bytes()).as_ref(), Ok(&read));
    let d10 = Arc::make_mut(&mut read.campaigns[1]);
    let (id, fight) = d10
        .fights
        .iter()
        .find(|(_, fight)| fight.scene.phase == Phase::Running)
        .map(|(id, fight)| (id.clone(), fight.clone()))
        .unwrap();
    assert!(fight.progress().unwrap()[0].resolution.after.is_err(), "it was saved waiting for a die");
    while d10.step_back(&id).is_ok() {}
    assert!(fight.log.cursor > 8 && d10.fights[&id].log.cursor == 1);
}

#[test]
fn version_1_storage_opens_whole_and_is_not_rewritten() {
    let shelf = MemoryShelf::default();
    shelf.0.replace(serde_json::from_str(include_str!("../../../tests/samples/storage-v1.json")).unwrap());
    let before = shelf.0.borrow().clone();
    let (mut store, mut library) = Store::open(Box::new(shelf.clone()));
    store.save(&mut library).unwrap();
    assert_eq!(library.campaigns, backup::read(VERSION_1.as_bytes()).unwrap().campaigns);
    assert!(store.set_aside.is_empty() && *shelf.0.borrow() == before && shelf.keys().len() > 30);
}

#[test]
fn a_restore_overwrites_only_when_asked_and_only_if_it_fits() {
    let mut library = Library::default();
    library.put(Campaign::sample(SystemId::D10));
    let backup = backup::read(VERSION_1.as_bytes()).unwrap();
    let restore = |clash, room| backup.restored_into(&library, &[clash; 3], room, &mut Random::seeded(0));
    let holds_mine = |restored: Library| (restored.campaigns.len(), restored.campaigns.contains(&library.campaigns[0]));
    assert_eq!(
        Clash::ALL.map(|clash| holds_mine(restore(clash, usize::MAX).unwrap())),
        [(4, true), (3, false), (3, true)]
    );
    assert!(restore(Clash::KeepBoth, 100).unwrap_err().contains("100 are free"));
}

#[test]
fn a_file_that_is_no_backup_is_refused_with_the_cause() {
    let refusal = |text: &str| backup::read(text.as_bytes()).unwrap_err();
    assert!(refusal(&VERSION_1[..500]).starts_with("That is not a whole Reckoner backup"));
    assert!(refusal("{}").contains("not a Reckoner backup"));
    assert!(refusal(r#"{"format":"reckoner-backup","version":2}"#).starts_with("A newer version"));
    assert!(refusal(&" ".repeat(10_000_001)).contains("limit of 10 MB"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_backup_is_refused_or_gives_campaigns_that_save_and_open(seed: u64) {
        let (mut file, random) = (serde_json::from_str(VERSION_1).unwrap(), &mut Random::seeded(seed));
        (0..4).for_each(|_| spoil(&mut file, random));
        if let Ok(read) = backup::read(file.to_string().as_bytes()) {
            prop_assert_eq!(backup::read(backup::write(&read.campaigns).as_bytes()).map(|again| again.problems), Ok(Vec::new()));
        }
    }
}
