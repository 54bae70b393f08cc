use crate::analysis::Lever;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::rules::{SystemId, sheet};

#[test]
fn balanced_copies_go_back_to_the_fight_and_leave_the_originals() {
    let (mut campaign, random) = (Campaign::sample(SystemId::Xibalba), &mut Random::seeded(1));
    let (originals, id) = (campaign.sheets.clone(), campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random));
    campaign.take_to_the_lab(&id);
    for _ in 0..2 {
        campaign.adopt_foes(&Lever::Hp.pulled(&campaign.scenario(), 200), true, random).unwrap();
    }
    assert_eq!(campaign.sheets.len(), 12);
    assert_eq!(campaign.return_from_the_lab(), Some(id.clone()));
    assert!(originals.iter().all(|(id, sheet)| campaign.sheets[id] == *sheet));
    let nupi = &campaign.squads(&campaign.fights[&id].lineup)[4].sheet;
    assert_eq!((sheet::name(nupi), campaign.about().max_hp.number(nupi)), ("Nupi (balanced)", 36));
    campaign.start_fight(&id, random).unwrap();
    assert_eq!((campaign.return_from_the_lab(), campaign.fights[&id].scene.fighters[4].name()), (None, "Nupi"));
}

#[test]
fn balancing_the_sheets_themselves_adds_none() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    let fair = Lever::Hp.pulled(&campaign.scenario(), 200);
    campaign.adopt_foes(&fair, false, &mut Random::seeded(1)).unwrap();
    assert_eq!((campaign.scenario(), campaign.sheets.len()), (fair, 8));
}
