//! Written rulebooks in posts, files and links.

use proptest::prelude::*;
use serde_json::json;

use super::fight_links::Device;
use super::handovers::{Gm, get, send_back, set};
use crate::campaign::{Campaign, Library, PostFormat};
use crate::dice::{Random, Script, Typists};
use crate::exchange::envelope;
use crate::exchange::fight_link::PlayersLink;
use crate::exchange::fight_post::PostExtent;
use crate::exchange::handover::MergeSubject;
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;
use crate::exchange::post::Post;
use crate::exchange::rulebook_post::{holds_a_rulebook, messages, rulebook_in};
use crate::fight::Audience;
use crate::fight::tests::seeded;
use crate::rules::Ruleset;
use crate::schema::{Sheet, Switches};

const SORCERY: &str = include_str!("../../../tests/rulebook-cases/sorcery.txt");
const AWKWARD: &str =
    "\n  Rulebook: ``` [/CODE] @everyone\n\n```\n[code]\n# End of the rulebook\n> x = `\u{2060}` \t\n\n";

fn campaign_under(text: &str) -> Campaign {
    let random = &mut Random::seeded(0);
    let mut campaign = Campaign::new(Ruleset::from_text(text).unwrap(), "The Tower", random);
    for (name, player, mind) in [("Ada", true, 3), ("Bo", true, 2), ("Imp", false, 2), ("Lich", false, 4)] {
        let sheet = json!({"name": name, "player": player, "mind": mind, "max_hp": 7, "usual": {"spell": "venom"}});
        campaign.add_sheet(Sheet::from(&sheet), random).unwrap();
    }
    campaign
}

pub(super) fn sorcery() -> Campaign {
    campaign_under(SORCERY)
}

fn change_rules(campaign: &mut Campaign, text: &str) {
    let system = Ruleset::from_text(text).unwrap();
    let renames = campaign.offered_renames(&system);
    campaign.put_to_use(system, renames, 0);
}

fn address(shared: &Shared) -> String {
    format!("https://example.org/#/open/{}", shared.write().unwrap())
}

fn quoted(post: &str) -> String {
    post.lines().map(|line| format!("> {line}").trim_end_matches("> ").to_owned() + "\r\n").collect()
}

#[test]
fn nothing_in_a_rulebook_ends_its_code_block_or_mentions_anyone() {
    let post = |format| messages(AWKWARD, format).concat().to_lowercase();
    assert_eq!(
        (post(PostFormat::Discord).matches("```").count(), post(PostFormat::BbCode).matches("[/code]").count()),
        (2, 1)
    );
    assert!(!post(PostFormat::Plain).contains("@everyone"));
    assert!(post(PostFormat::Reddit).lines().all(|line| line.starts_with("    ")));
}

#[test]
fn a_post_is_read_however_it_was_copied() {
    let long = format!("{SORCERY}# {}\n{SORCERY}{AWKWARD}", "🐉 long note ".repeat(300));
    let parts = messages(&long, PostFormat::Discord);
    assert!(parts.len() > 3);
    let backwards: Vec<String> = parts.iter().rev().cloned().collect();
    let rendered = parts.iter().map(|part| part.trim_matches('`')).collect::<Vec<_>>().join("Ines, today at 12:01");
    for pasted in [format!("New rules!\n{}\nHave fun.", backwards.join("\n")), rendered, quoted(&parts.join("\n"))] {
        assert_eq!(rulebook_in(&pasted).as_ref(), Ok(&long));
    }
    assert_eq!(rulebook_in(messages(SORCERY, PostFormat::Reddit)[0].trim_start()).unwrap(), SORCERY);
    assert!(rulebook_in(&parts[1..].join("\n")).unwrap_err().contains("part 1 is missing"));
    assert!(rulebook_in(&parts[0][..500]).unwrap_err().contains("cut short"));
}

#[test]
fn a_post_that_is_pasted_as_it_stands_still_plays() {
    let post = Ruleset::from_text(&messages(SORCERY, PostFormat::Plain)[0]).unwrap();
    assert_eq!(post.about().name, "Mana and venom");
}

#[test]
fn a_file_a_hand_made_code_block_and_any_link_give_their_rulebook() {
    let campaign = sorcery();
    let noted = format!("# From {}\n```\n{SORCERY}```\nA = 1", address(&Shared::lab(&campaign)));
    assert_eq!(rulebook_in(&noted).unwrap(), noted);
    assert_eq!(rulebook_in(&format!("\u{feff}{}", SORCERY.replace('\n', "\r\n"))).unwrap(), SORCERY);
    for block in [format!("Mine:\n```text\n{SORCERY}```\nThoughts?"), format!("[CODE=rich]{SORCERY}[/CODE]")] {
        assert_eq!(rulebook_in(&block).unwrap(), SORCERY.trim_end());
    }
    for shared in [Shared::Rulebook(campaign.system.clone()), Shared::calculation(&campaign)] {
        let message = format!("Here: [url={}]rules[/url]", address(&shared));
        assert_eq!((rulebook_in(&message).unwrap().as_str(), holds_a_rulebook(&message)), (SORCERY, false));
        assert!(rulebook_in(&message[..200]).unwrap_err().contains("cut short"));
    }
    assert!(rulebook_in(&address(&Shared::lab(&Campaign::default()))).unwrap_err().contains("no rulebook"));
    assert!(holds_a_rulebook(SORCERY));
}

#[test]
fn a_message_with_a_link_is_no_rulebook_though_it_has_a_line_attack() {
    let link = address(&Shared::lab(&Campaign::default()));
    assert!(!holds_a_rulebook(&format!("My turn.\nAttack:\nI swing.\n{link}")));
    assert!(holds_a_rulebook(&format!("# From {link}\n{SORCERY}")));
    assert!(holds_a_rulebook(&SORCERY.replace('\n', "\n> ")));
}

#[test]
fn a_rulebook_file_is_decoded_as_a_spreadsheet_is() {
    let notepad =
        crate::rulebook_from_file(include_bytes!("../../../tests/samples/rulebooks/notepad-utf16.txt")).unwrap();
    assert_eq!(Ruleset::from_text(&notepad).unwrap().about().name, "Ford");
    let word = crate::rulebook_from_file(include_bytes!("../../../tests/samples/rulebooks/word-ansi.txt")).unwrap_err();
    assert!(word.starts_with("That file's text is in an encoding other than UTF-8. Save it again"), "{word}");
    assert!(crate::rulebook_from_file(b"{\\rtf1 Attack:}").unwrap_err().contains("not plain text"));
}

#[test]
fn a_stored_dice_field_that_is_now_a_fault_stops_its_attack_and_leaves_its_sheet_readable() {
    let text = "Sheet:\nMax HP = 9\nWeapon:\nDice = d4\nAttack:\nDamage = weapon's Dice";
    let sheet = json!({"weapons": [{"name": "Claw", "dice": "1-6"}]});
    let none = json!({});
    let encounter = crate::Encounter::with_rulebook(text, &none, (&sheet, &none), (&none, &none)).unwrap();
    let stop = encounter.damage_odds().unwrap_err();
    assert!(stop.contains("Dice cannot be “1-6”") && stop.contains("roll(1, 6)"), "{stop}");
}

#[test]
fn every_kind_of_link_carries_the_rulebook() {
    let mut gm = Device::four_against_six(sorcery());
    gm.campaign.roll(Script::default(), Typists::default(), &mut Random::seeded(1)).unwrap();
    gm.turns(2);
    let campaign = gm.campaign.clone();
    let links = [
        Shared::calculation(&campaign),
        Shared::sheet(&campaign, campaign.sheets.keys().next().unwrap()),
        Shared::lab(&campaign),
        Shared::Players(PlayersLink::of(gm.fight())),
    ];
    for shared in links {
        let link = Link::of(&campaign, shared);
        assert_eq!((Link::read(&link.write().unwrap()).as_ref(), link.shared.rulebook()), (Ok(&link), Some(SORCERY)));
    }
    let Ok(Shared::Calculation(excerpt)) = Shared::read(&Shared::calculation(&campaign).write().unwrap()) else {
        panic!()
    };
    assert_eq!(excerpt.visiting_campaign("").rolled(), campaign.rolled());
}

#[test]
fn a_fight_under_a_rulebook_is_played_by_links_whatever_its_campaigns_come_to_play() {
    let mut gm = Device::four_against_six(sorcery());
    let mut player = gm.invite(2);
    player.campaign.system = Ruleset::default();
    gm.turns(4);
    let latest = gm.send();
    assert!(latest.needs.is_some());
    player.take(&latest.text);
    player.assert_agrees_with(&gm);

    change_rules(&mut gm.campaign, &SORCERY.replace("Mind", "Wits").replace("Roll = 2d6", "Roll = 2d4"));
    gm.campaign.take_in_edits(&gm.id, &mut Random::seeded(5)).unwrap();
    gm.turns(1);
    player.take(&gm.send().text);
    player.assert_agrees_with(&gm);
    assert_eq!(player.fight().system, gm.campaign.system);
}

#[test]
fn a_post_names_its_rulebook_as_text() {
    let mut gm = Device::four_against_six(campaign_under(&SORCERY.replace("Mana and venom", "[b]Mana[/b] @all")));
    gm.turns(1);
    let post = Post::fight(gm.fight(), PostExtent::Everything, Audience::Players).text(PostFormat::BbCode);
    assert!(post.replace('\u{2060}', "·").ends_with("Played under the rulebook “[·b]Mana[·/b] @·all”."), "{post}");
}

#[test]
fn a_sheet_or_fight_is_offered_to_other_versions_of_its_rulebook_and_to_no_other() {
    let mut library = Library::default();
    let random = &mut Random::seeded(1);
    library.stock_if_empty();
    let later = campaign_under(&SORCERY.replace("Guard = 7", "Guard = 8")).with_new_id(random);
    library.put(later.clone());
    library.put(campaign_under(&SORCERY.replace("Mana and venom", "Another game")).with_new_id(random));
    let campaign = sorcery();
    let homes = Origin::of(&campaign).homes(&library, &campaign.system, &Switches::default());
    assert_eq!((homes.own.len(), homes.others.iter().map(|home| &home.id).collect()), (0, vec![&later.id]));
}

#[test]
fn a_linked_rulebook_that_is_faulty_too_large_or_newer_is_kept_and_named() {
    let mut gm = Device::four_against_six(sorcery());
    gm.turns(3);
    let campaign = &gm.campaign;
    let open = |text: String| envelope::open(&text).unwrap();
    let links = [
        (open(Shared::calculation(campaign).write().unwrap()), "/calculation/system"),
        (open(Shared::lab(campaign).write().unwrap()), "/lab/system"),
        (open(gm.file()), "/fight/fight/system"),
        (open(Link::handover(&Gm::of(sorcery()).campaign, 1).write().unwrap()), "/campaign/system"),
        (json!({"rulebook": null}), "/rulebook"),
    ];
    let unplayable = [
        json!({"version": 1, "text": SORCERY.replace("Roll = 2d6", "Roll = Mihgt")}),
        json!({"version": 1, "text": format!("{SORCERY}# {}", "x".repeat(100_000))}),
        json!({"version": 99, "text": SORCERY, "more": true}),
    ];
    for (mut value, place) in links {
        for stored in &unplayable {
            *value.pointer_mut(place).unwrap() = stored.clone();
            let link = Link::read(&envelope::seal(&value).unwrap()).unwrap();
            let system = link.shared.system().unwrap();
            assert_eq!((system.fault().is_some(), system.about().name.as_str()), (true, "Mana and venom"));
            assert_eq!(open(link.write().unwrap()).pointer(place), Some(stored));
        }
    }
}

#[test]
fn a_players_edits_follow_a_renamed_field_both_ways() {
    let mut gm = Gm::of(sorcery());
    let mut player = gm.share().join(1);
    set(&mut player, "Ada", "mind", 5);
    change_rules(&mut gm.campaign, &SORCERY.replace("Mind", "Wits").replace("Roll = 2d6", "Roll = 2d8"));
    let later = gm.share();
    let review = later.review(&player);
    assert!(review[0].contains("“Roll = 2d6” → “Roll = 2d8”"), "{review:?}");
    assert_eq!(review[1..], ["Ada:  | Wits 3 → 5; Max Mana 6 → 10"]);
    let updated = later.update(&player);
    assert_eq!((&updated.system, get(&updated, "Ada", "wits")), (&gm.campaign.system, json!(5)));
    assert_eq!(gm.take(&send_back(&player, "Ada"))[0], "Wits 3 → 5");
    set(&mut gm.campaign, "Ada", "wits", 4);
    change_rules(&mut gm.campaign, &SORCERY.replace("Mind", "Lore"));
    assert_eq!(get(&gm.share().update(&updated), "Ada", "lore"), 4);
}

#[test]
fn a_players_own_rulebook_stands_until_they_give_it_up() {
    let mut gm = Gm::of(sorcery());
    let mut player = gm.share().join(1);
    change_rules(&mut player, &SORCERY.replace("Roll = 2d6", "Roll = 3d6"));
    let later = gm.share();
    assert_eq!(later.review(&player), ["The rules:  | “Roll = 2d6” → “Roll = 3d6”"]);
    assert_eq!(later.update(&player).system, player.system);
    assert_eq!(later.giving_up(&player, &[MergeSubject::Rules]).system, gm.campaign.system);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_text_comes_back_unchanged_from_a_post_that_fits_and_from_a_link(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "`", "``", "[", "/code]", "[CODE]", "@", "\u{2060}", "\n", "\n\n", " ", "> ", "#", "🐉", "Hit = d20 >= 11",
                "# End of this part", "# Rulebook for Reckoner", ", part 2 of 2", ", in the middle of a line",
            ]),
            0..60,
        ),
        repeats in prop::sample::select(vec![1, 12, 60]),
        on_one_line: bool,
    ) {
        let text = pieces.concat().repeat(repeats).replace('\n', if on_one_line { "" } else { "\n" });
        for format in PostFormat::ALL {
            let messages = messages(&text, format);
            prop_assert!(messages.iter().all(|message| message.encode_utf16().count() <= format.message_limit()));
            prop_assert_eq!(&rulebook_in(&messages.join("\n")).unwrap(), &text);
        }
        prop_assert_eq!(rulebook_in(&address(&Shared::Rulebook(Ruleset::keeping(&text)))), Ok(text));
    }
}
