use proptest::prelude::*;
use serde_json::Value;

use super::{Cells, ODS, XLSX, applied, plan, preview, resolved};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::column::Column;
use crate::exchange::spreadsheet::{Answers, ImportPlan, grids, roster_csv};
use crate::fight::tests::{any_system, seeded};
use crate::rules::sheet::{self, NAME};
use crate::rules::tests::any_record;
use crate::rules::{About, Ruleset};
use crate::schema::{Field, Kind, Record, Sheet};

fn any_of<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.below(items.len() as u32) as usize]
}

fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for place in 1..items.len() {
        items.swap(place, random.below(place as u32 + 1) as usize);
    }
}

/// Sheets with any values, namesakes among them.
fn any_campaign(system: Ruleset, extreme: bool, random: &mut Random) -> Campaign {
    let mut campaign = Campaign::new(system, "Any", random);
    for _ in 0..6 {
        let sheet = any_record(&campaign.about().fields(), extreme, random);
        campaign.add_sheet(sheet.into(), random).unwrap();
    }
    campaign
}

/// Gives each entry of a list a name of its own, and stores a full pool as the app does.
fn make_ordinary(about: &About, sheet: &mut Record) {
    for list in about.fields().into_iter().filter(|field| matches!(field.kind, Kind::List { .. })) {
        let numbered = |(place, entry): (usize, Record)| {
            entry.clone().with(&NAME.key, format!("{} no. {place}", sheet::name(&entry)))
        };
        sheet.set(&list.key, list.entries(sheet).into_iter().enumerate().map(numbered).collect::<Vec<_>>());
    }
    for picks in about.attack.iter().chain(&about.defence).filter(|field| matches!(field.kind, Kind::Picks { .. })) {
        sheet.set(&about.usual.key, about.usual.group(sheet).with(&picks.key, sheet::offered(picks, sheet)));
    }
    for (pool, _) in about.pools() {
        let left = pool.number(sheet);
        pool.set_number(sheet, left);
    }
}

/// Rewrites a list as the entries that were at `places`, and keeps the usual weapon.
fn rearrange(about: &About, list: &Field, places: &[usize], sheet: &mut Record) {
    let entries = list.entries(sheet);
    sheet.set(&list.key, places.iter().map(|&place| entries[place].clone()).collect::<Vec<_>>());
    for pick in about.attack.iter().filter(|field| matches!(&field.kind, Kind::Pick { list: of, .. } if of == list)) {
        let usual = about.usual.group(sheet);
        if let Ok(picked) = usize::try_from(pick.number(&usual)) {
            sheet.set(&about.usual.key, usual.with(&pick.key, places.iter().position(|&place| place == picked)));
        }
    }
}

/// Makes one edit to a row's cells, and to its sheet what a person would mean by it. `columns` are the file's.
fn edit(about: &About, columns: &[Column], cells: &mut [String], sheet: &mut Sheet, random: &mut Random) {
    let index = random.below(columns.len() as u32) as usize;
    let of_entry = |list: &Field, place: usize| -> Vec<usize> {
        (0..columns.len())
            .filter(|&index| matches!(&columns[index], Column::Entry(of, at, _) if of == list && *at == place))
            .collect()
    };
    let has_names = |list: &Field| {
        (0..list.entries(sheet).len()).all(|place| columns.contains(&Column::Entry(list.clone(), place, NAME.clone())))
    };
    match (&columns[index], random.below(3)) {
        (Column::Whole(field), 0) if matches!(field.kind, Kind::Number { .. } | Kind::Derived { .. }) => {
            cells[index] = "17".to_owned();
            sheet.set(&field.key, 17);
        }
        (Column::Whole(_), 1) => {
            cells[0] = format!("Renamed {}", random.word());
            sheet.set(&NAME.key, cells[0].as_str());
        }
        (Column::Whole(field), _) if *field != *NAME => {
            cells[index].clear();
            sheet.set(&field.key, ());
        }
        (Column::Member(group, member), _) => {
            cells[index].clear();
            let cleared = group.group(sheet).with(&member.key, ());
            sheet.set(&group.key, cleared);
        }
        (Column::Entry(list, place, _), way) if *place < list.entries(sheet).len() && has_names(list) => {
            let own = of_entry(list, *place);
            let first = of_entry(list, 0);
            let mut places: Vec<usize> = (0..list.entries(sheet).len()).collect();
            if way == 0 {
                cells[own[0]] = "Renamed".to_owned();
                let renamed = list.entries(sheet)[*place].clone().with(&NAME.key, "Renamed");
                crate::rules::tests::replace_entry(about, list, *place, renamed, sheet);
            } else if way == 1 {
                for index in own {
                    cells[index].clear();
                }
                places.remove(*place);
            } else if own.len() == first.len() {
                for (own, first) in own.into_iter().zip(first) {
                    cells.swap(own, first);
                }
                places.swap(0, *place);
            }
            rearrange(about, list, &places, sheet);
        }
        _ => {}
    }
    about.tidy_sheet(sheet);
}

pub(super) fn an_export_imports_back_whole(system: Ruleset, extreme: bool, seed: u64) {
    let campaign = any_campaign(system.clone(), extreme, &mut Random::seeded(seed));
    let file = roster_csv(&campaign);
    let empty = Campaign::new(system, "Empty", &mut Random::seeded(0));
    assert_eq!(all_resolved(&applied(&empty, &plan(&empty, &file))), all_resolved(&campaign));
    assert_eq!(plan(&campaign, &file).unchanged, campaign.sheets.len());
}

fn all_resolved(campaign: &Campaign) -> Value {
    campaign.sheets.values().map(|sheet| resolved(campaign, sheet)).collect()
}

pub(super) fn an_edited_export_gives_what_it_shows(system: Ruleset, seed: u64) {
    let about = system.about();
    let random = &mut Random::seeded(seed);
    let mut campaign = any_campaign(system.clone(), false, random);
    for sheet in campaign.sheets.values_mut() {
        make_ordinary(about, sheet);
    }
    let mut columns = Column::all(about, &campaign.sheets.values().map(|sheet| &sheet.0).collect::<Vec<_>>());
    let mut cells = Cells::exported(&campaign);
    if random.below(2) == 0 {
        cells = cells.without(&columns.remove(1 + random.below(columns.len() as u32 - 1) as usize).heading());
    }
    let mut expected = campaign.clone();
    for (row, sheet) in cells.0[1..].iter_mut().zip(expected.sheets.values_mut()) {
        edit(about, &columns, row, sheet, random);
    }
    let mut order: Vec<usize> = (0..cells.0[0].len()).collect();
    shuffle(&mut order, random);
    shuffle(&mut cells.0[1..], random);
    let file =
        Cells(cells.0.iter().map(|row| order.iter().map(|&index| row[index].clone()).collect()).collect()).saved();

    let plan = plan(&campaign, &file);
    assert_eq!(plan.problems, [""; 0], "{file}");
    assert_eq!(all_resolved(&applied(&campaign, &plan)), all_resolved(&expected), "{file}");
    assert!(preview(&campaign, &plan).len() >= plan.updated(), "a change is missing from the preview: {file}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_exported_roster_imports_back_whole(system in any_system(), extreme: bool, seed: u64) {
        an_export_imports_back_whole(system.into(), extreme, seed);
    }

    #[test]
    fn an_export_with_ordinary_edits_gives_what_the_file_shows(system in any_system(), seed: u64) {
        an_edited_export_gives_what_it_shows(system.into(), seed);
    }

    #[test]
    fn a_damaged_spreadsheet_is_refused_or_gives_valid_sheets(system in any_system(), seed: u64) {
        let campaign = Campaign::sample(system);
        let random = &mut Random::seeded(seed);
        for mut file in [roster_csv(&campaign).into_bytes(), XLSX.to_vec(), ODS.to_vec()] {
            for _ in 0..4 {
                let place = random.below(file.len() as u32) as usize;
                file[place] = *any_of(b",;\"\n(9-{%# ", random);
            }
            let plan = grids(&file).and_then(|grids| ImportPlan::new(&grids, &campaign, &Answers::default()));
            if let Some(plan) = plan.ok().filter(|plan| plan.unanswered == 0) {
                for sheet in applied(&campaign, &plan).sheets.values() {
                    prop_assert_eq!(system.about().check_sheet(sheet), Ok(()));
                }
            }
        }
    }
}
