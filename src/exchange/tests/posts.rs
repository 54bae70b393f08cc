use serde_json::json;

use crate::campaign::{Campaign, PostFormat};
use crate::dice::{Die, Face, Random, Role, Script, Typists};
use crate::exchange::fight_post::PostExtent;
use crate::exchange::markup::entries_told;
use crate::exchange::post::Post;
use crate::fight::tests::sample_in_a_fight;
use crate::fight::{Actor, Allowance, Audience, Fight, FighterId, Pending, TableAction};
use crate::rules::{Report, SystemId};

fn headline(words: &str, format: PostFormat) -> String {
    Post::attack("", &Report { headline: words.to_owned(), ..Report::default() }).text(format)
}

#[test]
fn a_post_has_the_narration_result_working_dice_and_changed_switches() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    campaign.head.rules.set("physical", "pseudocode");
    let luck = |owner, high| Face::of(Die { owner, stage: "To hit", purpose: "Luck", low: 0, high }, 1, 1);
    let faces = vec![Face { typed: true, ..luck(Role::Attacker, 2) }, luck(Role::Defender, 1)];
    campaign.roll(Script { faces, ..Script::default() }, Typists::default(), &mut Random::seeded(0)).unwrap();
    let post = Post::attack("He lunges.", &campaign.rolled().unwrap().1.unwrap().report)
        .under(&campaign.system, &campaign.head.rules);
    let expected = "[i]He lunges.[/i]\n\n[b]Warrior hits Nupi with Sword of fire for 8 damage.[/b]\n[list]\n\
        [*]Hit by 1: (Finesse 3 + luck 1) − (Finesse 2 + luck 1)\n\
        [*]Physical 7: Kinetic 4 + Swords 1 + Sword of fire 4 − Hide 2\n[*]Fire 1: Sword of fire 1\n\
        [*]Dice: Warrior's Luck 1 (0–2, typed); Nupi's Luck 1 (0–1, rolled)\n[*]Nupi goes from 9 to 1 HP\n[/list]\n\n\
        Xibalba rule options: Physical damage: Pseudo-code.";
    assert_eq!(post.text(PostFormat::BbCode), expected);
}

#[test]
fn no_tag_markup_or_mention_comes_alive() {
    let name = "[b]x[/b] <i>y @all *z* u/me";
    assert_eq!(headline(name, PostFormat::BbCode).replace('\u{2060}', "·"), "[b][·b]x[·/b] <·i>y @·all *z* u/me[/b]");
    assert_eq!(
        headline(name, PostFormat::Reddit).replace('\u{200b}', "·"),
        r"**\[b\]x\[/b\] \<i\>y @·all \*z\* u/·me**"
    );
    assert_eq!(headline("1. a\n# b :x: `c`", PostFormat::Discord), r"**1\. a \# b \:x: \`c\`**");
    assert_eq!(headline("A/B: C (2) D'Arc \"Ñ\" 🐉 =1+1", PostFormat::Plain), "A/B: C (2) D'Arc \"Ñ\" 🐉 =1+1");
}

#[test]
fn a_name_stays_inert_on_a_forum_that_strips_zero_width_spaces() {
    let cleaned = |format| headline("[url]x @name", format).replace(['\u{200b}', '\u{ad}', '\u{feff}'], "");
    assert!(!cleaned(PostFormat::BbCode).contains("[url") && !cleaned(PostFormat::BbCode).contains("@name"));
    assert!(!cleaned(PostFormat::Plain).contains("@name"));
}

#[test]
fn discord_and_reddit_get_messages_within_their_limits_that_lose_nothing() {
    let post = Post::attack(&"*🐉".repeat(5_000), &Report::default());
    for (format, limit) in [(PostFormat::Discord, 2_000), (PostFormat::Reddit, 10_000)] {
        assert!(post.messages(format).iter().all(|message| message.text.encode_utf16().count() <= limit));
        assert_eq!(post.text(format).matches("\\*🐉").count(), 5_000);
    }
}

fn d10_fight(turns: u64) -> Fight {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let mut fight = Fight::clone(&campaign.fights[&id]);
    (0..turns).for_each(|seed| fight.play_turn(&mut Random::seeded(seed)).unwrap());
    fight
}

fn unposted(fight: &Fight) -> String {
    Post::fight(fight, PostExtent::SinceLastCopy, Audience::Gm).text(PostFormat::Plain)
}

#[test]
fn only_the_messages_that_were_copied_are_marked_as_posted() {
    let mut fight = d10_fight(16);
    let messages = Post::fight(&fight, PostExtent::SinceLastCopy, Audience::Gm).messages(PostFormat::Discord);
    let attacks = |text: &str| text.matches("Dice rolled").count();
    assert!(messages.len() >= 3 && messages.iter().all(|message| message.text.matches("||").count() % 2 == 0));
    fight.mark_posted(&entries_told(&messages, &[1]));
    assert_eq!(attacks(&unposted(&fight)), 16 - attacks(&messages[1].text));
    fight.mark_posted(&entries_told(&messages, &Vec::from_iter(0..messages.len())));
    assert_eq!(unposted(&fight), "");
}

#[test]
fn an_entry_that_spans_messages_is_posted_only_with_all_of_them() {
    let mut fight = d10_fight(0);
    let attack = Pending { narration: "On and on. ".repeat(250), ..fight.next_attack(None) };
    fight.attack(attack, &mut Random::seeded(0)).unwrap();
    let messages = Post::fight(&fight, PostExtent::LastAttack, Audience::Gm).messages(PostFormat::Discord);
    let told = [&[0][..], &[1], &[0, 1]].map(|copied| !entries_told(&messages, copied).is_empty());
    assert_eq!((messages.len(), told), (2, [false, false, true]));
}

#[test]
fn copying_the_last_attack_marks_that_alone_and_one_played_in_its_place_is_new() {
    let mut fight = d10_fight(3);
    let messages = Post::fight(&fight, PostExtent::LastAttack, Audience::Gm).messages(PostFormat::Plain);
    fight.mark_posted(&entries_told(&messages, &[0]));
    assert_eq!((unposted(&fight).matches("Dice rolled").count(), unposted(&fight).contains("Mage hits")), (2, false));
    fight.undo().unwrap();
    fight.play_turn(&mut Random::seeded(9)).unwrap();
    fight.mark_posted(&entries_told(&messages, &[0]));
    assert_eq!(unposted(&fight).matches("Dice rolled").count(), 3);
}

/// The GM's and the players' post of an attack that waits for its defender to choose a Last Stand.
fn waiting_posts(attacker: usize, defender: usize, hidden: Option<usize>) -> [String; 2] {
    let mut fight = d10_fight(0);
    fight.posted = fight.log.cursor;
    let sheet = &mut fight.scene.fighters[defender].combatant.sheet;
    sheet.set("orders", json!({"instinct": "never", "last_stand": "ask"}));
    sheet.set("hp", 20);
    if let Some(hidden) = hidden {
        fight.scene.fighters[hidden].hidden = true;
    }
    let attack = Pending::new(Actor::Fighter(FighterId(attacker)), Default::default(), &[FighterId(defender)]);
    fight.attack(Pending { narration: "A great swing.".to_owned(), ..attack }, &mut Random::seeded(0)).unwrap();
    assert!(fight.pending.is_some());
    [Audience::Gm, Audience::Players]
        .map(|audience| Post::fight(&fight, PostExtent::SinceLastCopy, audience).text(PostFormat::Plain))
}

#[test]
fn a_waiting_attack_is_told_with_its_attacker_narration_and_dice_whoever_must_choose() {
    let [gm, players] = waiting_posts(4, 0, None);
    for post in [&gm, &players] {
        assert!(post.starts_with("Round 1\n\nA great swing.\nOgre attacks Knight. ["), "{post}");
        assert!(post.contains("Knight's Dexterity") && post.ends_with("Waiting for Knight's choice: Last Stand."));
    }
    assert!(gm.contains("Ogre's Agility") && !players.contains("Agility"));
    let [gm, players] = waiting_posts(0, 4, None);
    assert!(gm.contains("Ogre's Dexterity") && gm.ends_with("Waiting for Ogre's choice: Last Stand."));
    assert!(players.contains("Knight's Agility") && players.ends_with("Waiting for Ogre's choice."));
    assert!(!players.contains("Dexterity"));
}

#[test]
fn a_waiting_attack_gives_away_no_hidden_fighter() {
    let [_, by_hidden] = waiting_posts(4, 0, Some(4));
    assert!(by_hidden.contains("Something unseen attacks Knight.") && by_hidden.contains("Knight's choice"));
    assert!(!by_hidden.contains("Ogre") && !by_hidden.contains("swing"));
    assert_eq!(waiting_posts(0, 4, Some(4))[1], "");
}

#[test]
fn a_hidden_fighters_turn_changes_nothing_that_a_post_narrates() {
    let mut fight = d10_fight(4);
    fight.scene.fighters[4].hidden = true;
    let posts = |fight: &Fight| {
        [PostExtent::SinceLastCopy, PostExtent::LastAttack, PostExtent::LastRound]
            .map(|extent| Post::fight(fight, extent, Audience::Readers).text(PostFormat::Plain))
            // The standing has the stamina that a hero spent, whoever it was spent on.
            .map(|post| post.split("Heroes: ").next().unwrap().to_owned())
    };
    let before = posts(&fight);
    let random = &mut Random::seeded(7);
    fight.act(TableAction::Pass, "He lurks.", random).unwrap();
    fight.attack(Pending::new(Actor::Fighter(FighterId(0)), Default::default(), &[FighterId(4)]), random).unwrap();
    assert!(posts(&fight) == before && before[1].contains("Bard hits Ogre"));
}

#[test]
fn each_extent_posts_its_part_of_a_fight() {
    let (campaign, id) = sample_in_a_fight(SystemId::Xibalba);
    let mut fight = Fight::clone(&campaign.fights[&id]);
    while fight.scene.round < 2 || fight.log.last().unwrap().round < 2 {
        fight.attack(fight.next_attack(None), &mut Random::seeded(fight.log.cursor.into())).unwrap();
    }
    fight.posted = fight.log.cursor - 3;
    let post = |extent, audience| Post::fight(&fight, extent, audience).text(PostFormat::Plain);
    assert_eq!(
        PostExtent::ALL.map(|extent| post(extent, Audience::Gm).matches("Dice rolled").count()),
        [3, 1, 1, 1, fight.summary().attacks, 0]
    );
    assert!(post(PostExtent::Status, Audience::Gm).contains("Jaguar shade: HP"));
    assert!(
        !post(PostExtent::Status, Audience::Players).contains("Jaguar shade: HP")
            && !post(PostExtent::Everything, Audience::Players).contains("Finesse")
    );
}

#[test]
fn a_round_is_a_line_for_each_attack_then_the_standing_and_who_is_next() {
    let fight = d10_fight(8);
    let post = |format| Post::fight(&fight, PostExtent::LastRound, Audience::Readers).text(format);
    let text = post(PostFormat::BbCode);
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    let [round, _begins, attacks @ .., heroes, foes, next] = &lines[..] else { panic!("{text}") };
    assert_eq!((*round, attacks.len()), ("[b]Round 1[/b]", 8), "{text}");
    assert!(attacks.iter().all(|line| line.contains(". [spoiler]") && line.ends_with(" HP[/spoiler]")), "{text}");
    assert!(heroes.starts_with("Heroes: Knight (HP ") && foes.starts_with("Foes: Ogre (HP "), "{text}");
    assert_eq!(*next, format!("[b]Up next: {}.[/b]", fight.scene.fighter(fight.scene.turn.unwrap()).unwrap().name()));
    assert!(!text.contains("(d10, rolled)"), "each die is told once");
    assert_eq!(
        (post(PostFormat::Discord).matches("||").count(), post(PostFormat::Reddit).matches(">!").count()),
        (16, 8)
    );
}

#[test]
fn no_name_opens_or_closes_a_spoiler() {
    let mut fight = d10_fight(0);
    fight.scene.fighters[0].combatant.sheet.set("name", "a||b[/spoiler]!<>!\\");
    fight.play_turn(&mut Random::seeded(0)).unwrap();
    let marks = [(PostFormat::BbCode, "[/spoiler]"), (PostFormat::Discord, "||"), (PostFormat::Reddit, "!<")];
    let count =
        |(format, mark)| Post::fight(&fight, PostExtent::JustNow, Audience::Gm).text(format).matches(mark).count();
    assert_eq!(marks.map(count), [1, 2, 1]);
}

#[test]
fn the_rules_are_named_in_the_first_post_and_after_they_change() {
    let (mut campaign, id) = sample_in_a_fight(SystemId::D10);
    let random = &mut Random::seeded(0);
    let mut post_a_turn = |campaign: &mut Campaign| {
        let mut text = String::new();
        let turn = |fight: &mut Fight| {
            fight.play_turn(random)?;
            let messages = Post::fight(fight, PostExtent::JustNow, Audience::Gm).messages(PostFormat::Plain);
            fight.mark_posted(&entries_told(&messages, &[0]));
            text = messages[0].text.clone();
            Ok(())
        };
        campaign.play(&id, turn).unwrap();
        text.contains("D10 rule options: ")
    };
    for (key, value) in [("damage_dice", "pool"), ("negative_power", "zero")] {
        campaign.head.rules.set(key, value);
        campaign.take_in_edits(&id, &mut Random::seeded(value.len() as u64 + key.len() as u64)).unwrap();
        assert_eq!([post_a_turn(&mut campaign), post_a_turn(&mut campaign)], [true, false]);
    }
}

#[test]
fn what_has_just_happened_is_one_step_or_the_foes_attacks_in_a_row() {
    let attacks = |fight: &Fight| {
        Post::fight(fight, PostExtent::JustNow, Audience::Gm).text(PostFormat::Plain).matches("Dice rolled").count()
    };
    let mut fight = d10_fight(0);
    let heroes = fight.scene.standing(&fight.system, crate::fight::Side::Heroes).len() as u64;
    assert_eq!([heroes, heroes + 3].map(|turns| attacks(&d10_fight(turns))), [1, 3]);
    fight.act(TableAction::Narrate, "Rain falls.", &mut Random::seeded(0)).unwrap();
    let post = Post::fight(&fight, PostExtent::JustNow, Audience::Gm).text(PostFormat::Plain);
    assert!(post.starts_with("Round 1\n\nRain falls.\n\nHeroes: "), "{post}");
}

#[test]
fn the_players_get_a_word_for_the_foes_health_and_their_dice_only_if_the_gm_allows() {
    let mut fight = d10_fight(1);
    let post = |fight: &Fight| Post::fight(fight, PostExtent::JustNow, Audience::Players).text(PostFormat::Plain);
    assert!(!post(&fight).contains("hurt") && !post(&fight).contains("Ogre's"));
    fight.allowance = Allowance { health: true, dice: true };
    let post = post(&fight);
    assert!(post.contains("Hexer (unhurt)") && post.contains("Ogre's Dexterity"), "{post}");
    assert!(!post.contains("/370") && !post.contains("Advantage"), "{post}");
}
