//! What each forum does with a post.

use crate::campaign::PostFormat;
use crate::exchange::post::{Post, PostBlock};

fn line(words: &str, format: PostFormat) -> String {
    Post::from(vec![PostBlock::Text(words.to_owned())]).text(format)
}

#[test]
fn an_address_in_a_narration_still_works_in_every_format() {
    let address = "https://www.reddit.com/r/rpg/u/a_b_(c)/@map?x=1&y=2#top";
    for format in PostFormat::ALL {
        let shown = match format {
            PostFormat::Discord | PostFormat::Reddit => format!("<{address}>"),
            PostFormat::Plain | PostFormat::BbCode => address.to_owned(),
        };
        assert_eq!(line(&format!("The map (see {address})."), format), format!("The map (see {shown})."));
    }
}

#[test]
fn an_address_smuggles_in_no_mark_and_no_mention() {
    assert_eq!(line("http://a.b/@everyone||x*", PostFormat::Discord), r"<http://a.b/%40everyone>\|\|x\*");
    assert_eq!(line("http://a.b[/i]", PostFormat::BbCode), "http://a.b[\u{2060}/i]");
}

#[test]
fn reddit_gets_an_invisible_space_only_in_a_mention() {
    let words = "r/rpg, either/or, you/me, at 10:30, u/me";
    assert_eq!(line(words, PostFormat::Reddit).replace('\u{200b}', "·"), "r/rpg, either/or, you/me, at 10:30, u/·me");
}

#[test]
fn a_long_narration_is_never_cut_inside_an_address() {
    let address = "https://example.org/maps/the_sunken_keep.png";
    let text = line(&format!("{address} ").repeat(100), PostFormat::Discord);
    assert_eq!(text.matches(&format!("<{address}>")).count(), 100);
}

#[test]
fn a_long_bbcode_post_is_split_at_10_000_characters_with_every_tag_closed() {
    let items = (0..900).map(|number| format!("Row number {number} of a long table")).collect();
    let post = Post::from(vec![PostBlock::Story("On and on. ".repeat(1_800)), PostBlock::Items(items)]);
    let messages = post.messages(PostFormat::BbCode);
    assert!(messages.len() > 4);
    for text in messages.iter().map(|message| &message.text) {
        assert!(text.chars().count() <= 10_000, "{}", text.len());
        for tag in ["i", "list"] {
            assert_eq!(text.matches(&format!("[{tag}]")).count(), text.matches(&format!("[/{tag}]")).count());
        }
    }
    let whole = post.text(PostFormat::BbCode);
    assert_eq!((whole.matches("[*]Row").count(), whole.matches("on.").count()), (900, 1_800));
}
