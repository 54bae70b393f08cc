use crate::campaign::{Campaign, PostFormat};
use crate::dice::{Die, Face, Random, Role, Script, Typists};
use crate::exchange::post::{Extent, Post};
use crate::fight::tests::sample_in_a_fight;
use crate::fight::{Audience, Fight};
use crate::rules::{Report, SystemId};

fn headline(words: &str, format: PostFormat) -> String {
    Post::attack("", &Report { headline: words.to_owned(), ..Report::default() }).messages(format).concat()
}

#[test]
fn a_post_has_the_narration_result_working_dice_and_changed_switches() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    campaign.head.rules.set("physical", "pseudocode");
    let luck = |owner, high| Face::of(Die { owner, stage: "To hit", purpose: "Luck", low: 0, high }, 1, 1);
    let faces = vec![Face { typed: true, ..luck(Role::Attacker, 2) }, luck(Role::Defender, 1)];
    campaign.roll(Script { faces, ..Script::default() }, Typists::default(), &mut Random::seeded(0)).unwrap();
    let post = Post::attack("He lunges.", &campaign.rolled().unwrap().1.unwrap().report)
        .under(campaign.about(), &campaign.head.rules);
    let expected = "[i]He lunges.[/i]\n\n[b]Warrior hits Nupi with Sword of fire for 8 damage.[/b]\n[list]\n\
        [*]Hit by 1: (Finesse 3 + luck 1) − (Finesse 2 + luck 1)\n\
        [*]Physical 7: Kinetic 4 + Swords 1 + Sword of fire 4 − Hide 2\n[*]Fire 1: Sword of fire 1\n\
        [*]Dice: Warrior's Luck 1 (0–2, typed); Nupi's Luck 1 (0–1, rolled)\n[*]Nupi 9 → 1 HP\n[/list]\n\n\
        Xibalba switches: Physical damage: Pseudo-code.";
    assert_eq!(post.messages(PostFormat::BbCode), [expected]);
}

#[test]
fn no_tag_markup_or_mention_comes_alive() {
    let name = "[b]x[/b] <i>y @all *z* u/me";
    assert_eq!(headline(name, PostFormat::BbCode).replace('\u{200b}', "·"), "[b][·b]x[·/b] <·i>y @·all *z* u/me[/b]");
    assert_eq!(
        headline(name, PostFormat::Reddit).replace('\u{200b}', "·"),
        r"**\[b\]x\[/b\] \<i\>y @·all \*z\* u/·me**"
    );
    assert_eq!(headline("1. a\n# b :x: `c`", PostFormat::Discord), r"**1\. a \# b \:x: \`c\`**");
    assert_eq!(headline("A/B: C (2) D'Arc \"Ñ\" 🐉 =1+1", PostFormat::Plain), "A/B: C (2) D'Arc \"Ñ\" 🐉 =1+1");
}

#[test]
fn discord_gets_messages_within_its_limit_that_lose_nothing() {
    let story = "*🐉".repeat(5_000);
    let messages = Post::attack(&story, &Report::default()).messages(PostFormat::Discord);
    assert!(messages.iter().all(|message| message.encode_utf16().count() <= 2_000));
    assert_eq!(messages.concat().matches("\\*🐉").count(), 5_000);
}

#[test]
fn each_extent_posts_its_part_of_a_fight() {
    let (campaign, id) = sample_in_a_fight(SystemId::Xibalba);
    let mut fight = Fight::clone(&campaign.fights[&id]);
    while fight.scene.round < 2 || fight.log.last().unwrap().round < 2 {
        fight.attack(fight.next_attack(None), &mut Random::seeded(fight.log.cursor.into())).unwrap();
    }
    fight.posted = fight.log.cursor - 3;
    let post = |extent, audience| Post::fight(&fight, extent, audience).messages(PostFormat::Plain).concat();
    assert_eq!(
        Extent::ALL.map(|extent| post(extent, Audience::Gm).matches("- Dice").count()),
        [3, 1, 1, fight.summary().attacks, 0]
    );
    assert!(post(Extent::Status, Audience::Gm).contains("Jaguar shade: HP"));
    assert!(
        !post(Extent::Status, Audience::Players).contains("Jaguar shade: HP")
            && !post(Extent::Everything, Audience::Players).contains("Finesse")
    );
}
