//! Holds the docs to the truth: their links lead somewhere, and their rulebooks do what they say.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use reckoner::{Encounter, Skirmish, rulebook_faults};
use serde_json::json;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const RULEBOOKS: &str = include_str!("../docs/rulebooks.md");
const WHOLE_GAMES: &str = include_str!("../docs/games.md");
const RUN_A_GAME: &str = include_str!("../docs/guide.md");
const BUILD_A_GAME: &str = include_str!("../docs/build-a-game.md");

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let ours = paths.filter(|path| !path.ends_with("node_modules"));
    ours.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn pages() -> Vec<PathBuf> {
    let mut pages = files_under(&Path::new(ROOT).join("docs"));
    pages.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.push(Path::new(ROOT).join("README.md"));
    pages
}

/// Where a page's links and pictures point, but for those on the web.
fn links(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let targets = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    targets.filter(|target| !target.starts_with("https://")).collect()
}

/// What GitHub calls each of a page's headings after a `#`.
fn anchors(page: &Path) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut words = String::new();
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_between_docs_leads_to_a_file_and_a_heading_that_exist() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || anchors(&target).iter().any(|name| name == anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = Path::new(ROOT).join("README.md");
    let listed: Vec<PathBuf> = links(&readme).iter().map(|link| readme.with_file_name(link)).collect();
    let missing: Vec<PathBuf> = pages().into_iter().filter(|page| *page != readme && !listed.contains(page)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_page_that_the_code_names_exists() {
    for file in ["src", "tests"].iter().flat_map(|folder| files_under(&Path::new(ROOT).join(folder))) {
        let Ok(text) = fs::read_to_string(&file) else { continue };
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"/.-".contains(letter));
        for word in words.map(|word| word.trim_matches(['.', '/'])) {
            if word.starts_with("docs/") && word.ends_with(".md") {
                assert!(Path::new(ROOT).join(word).exists(), "{} names {word}", file.display());
            }
        }
    }
}

/// Each rulebook on a page, with all of the page that follows it.
fn rulebooks_in(page: &str) -> Vec<(&str, &str)> {
    page.split("```rulebook\n").skip(1).map(|rest| rest.split_once("```").unwrap()).collect()
}

/// The mean damage of an attack between two fighters with every field at its default.
fn mean_damage(text: &str) -> f64 {
    let none = json!({});
    let encounter = Encounter::with_rulebook(text, &none, (&none, &none), (&none, &none));
    let odds =
        encounter.and_then(|encounter| encounter.damage_odds()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    odds.iter().map(|(amount, chance)| *amount as f64 * chance).sum()
}

/// The number that `text` starts with after `words`.
fn figure_after(words: &str, text: &str) -> f64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("no “{words}” in {text}")).1.trim_start();
    rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .next()
        .unwrap()
        .trim_end_matches('.')
        .parse()
        .unwrap()
}

#[test]
fn the_manuals_rulebooks_deal_the_damage_that_it_says() {
    let examples = [RULEBOOKS, WHOLE_GAMES].map(rulebooks_in).concat();
    assert!(examples.len() >= 3);
    for (text, after) in examples {
        let (mean, said) = (mean_damage(text), figure_after("mean damage is", after));
        assert!((mean - said).abs() <= 0.005, "{mean}, not {said}:\n{text}");
    }
}

#[test]
fn the_manuals_formulas_have_the_means_that_it_says() {
    let rows = RULEBOOKS.lines().filter_map(|line| line.strip_suffix(" |")?.rsplit_once("` | "));
    let examples: Vec<(&str, f64)> =
        rows.filter_map(|(row, mean)| Some((row.rsplit_once('`')?.1, mean.parse().ok()?))).collect();
    assert!(examples.len() >= 20);
    for (formula, said) in examples {
        // Damage is whole and never below 0, so the formula is scaled up and shifted.
        let mean =
            mean_damage(&format!("Sheet:\nMax HP = 1\nAttack:\nDamage = 1000 * (100 + ({formula}))")) / 1000.0 - 100.0;
        assert!((mean - said).abs() <= 0.005, "{formula} has the mean {mean}, not {said}");
    }
}

#[test]
fn the_guides_house_rule_triples_a_critical_hit() {
    let (text, _) = rulebooks_in(RUN_A_GAME)[0];
    let fighter = (&json!({"attack": 10, "defense": 0, "accuracy": 50}), &json!({}));
    let odds =
        Encounter::with_rulebook(text, &json!({"crits": true}), fighter, fighter).unwrap().damage_odds().unwrap();
    assert_eq!(odds.iter().map(|(damage, _)| *damage).collect::<Vec<_>>(), [0, 10, 30]);
}

/// The sections of a text by their headings.
fn sections(text: &str) -> BTreeMap<&str, &str> {
    text.trim().split("\n\n").map(|section| (section.lines().next().unwrap(), section)).collect()
}

#[test]
fn each_step_of_building_a_game_has_no_fault_and_together_they_make_the_whole_rulebook() {
    let mut steps = rulebooks_in(BUILD_A_GAME);
    let (whole, _) = steps.pop().unwrap();
    let mut built = BTreeMap::new();
    for (step, _) in steps {
        built.extend(sections(step));
        let mut parts: Vec<&str> = built.values().copied().collect();
        parts.sort_by_key(|part| !part.starts_with("Rulebook:"));
        let faults: Vec<String> = rulebook_faults(&parts.join("\n\n")).into_iter().map(|fault| fault.message).collect();
        assert!(faults.is_empty(), "{faults:?} after:\n{step}");
    }
    assert_eq!(built, sections(whole));
}

#[test]
fn the_guides_game_charges_for_a_spell_doubles_fire_on_wood_and_poisons() {
    let (whole, _) = rulebooks_in(BUILD_A_GAME).pop().unwrap();
    let ash = json!([{"name": "Ash", "weapons": [{"name": "Flame"}]}]);
    let king =
        json!([{"name": "King", "max_hp": 70, "element": "wood", "weapons": [{"name": "Club"}, {"name": "Thorn"}]}]);
    let flame = [[1, 20, 6], [1, 6, 3], [1, 6, 4]];
    let thorn = [[1, 20, 6], [1, 4, 2]];
    let skirmish = Skirmish::with_rulebook(whole, &json!({}), &ash, &king).unwrap();
    let fought = skirmish.track(1, &[&flame[..], &thorn[..]].concat()).unwrap();
    assert_eq!(fought.fighters[0]["state"], json!({"hp": 18, "mana": 4}));
    assert_eq!(fought.fighters[0]["conditions"], json!({"poisoned": 3}));
    assert_eq!(fought.fighters[1]["state"]["hp"], 56);
}
