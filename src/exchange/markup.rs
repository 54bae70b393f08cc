//! A post in each forum's format, with all of its text made inert.

mod inert;

use super::post::{Post, PostBlock, PostPassage};
use crate::campaign::PostFormat;

pub(super) const DISCORD_LIMIT: usize = 2_000;
const REDDIT_LIMIT: usize = 10_000;
/// What XenForo allows a post unless its owner says otherwise.
const FORUM_LIMIT: usize = 10_000;

/// One message of a post.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    pub text: String,
    /// The ids of the log entries that it tells, in whole or in part.
    entries: Vec<u32>,
}

impl PostFormat {
    pub(crate) const ALL: [PostFormat; 4] =
        [PostFormat::Plain, PostFormat::BbCode, PostFormat::Discord, PostFormat::Reddit];

    pub(crate) fn label(self) -> &'static str {
        match self {
            PostFormat::Plain => "Plain text",
            PostFormat::BbCode => "BBCode",
            PostFormat::Discord => "Discord",
            PostFormat::Reddit => "Reddit",
        }
    }

    /// The characters in one message.
    pub(crate) fn message_limit(self) -> usize {
        match self {
            PostFormat::Plain => usize::MAX,
            PostFormat::BbCode => FORUM_LIMIT,
            PostFormat::Discord => DISCORD_LIMIT,
            PostFormat::Reddit => REDDIT_LIMIT,
        }
    }

    /// A text between two marks: as one line, or as several if it might not fit a message.
    fn lines(self, open: &str, text: &str, close: &str) -> Vec<String> {
        // Escaping can double a text, and an emoji counts twice.
        let longest = self.message_limit() / 2 - 50;
        let mut lines = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            // Between words, so that no address is cut in two.
            let end = rest
                .char_indices()
                .nth(longest)
                .map_or(rest.len(), |(most, _)| rest[..most].rfind(' ').map_or(most, |space| space + 1));
            lines.push(format!("{open}{}{close}", self.inert(&rest[..end])));
            rest = &rest[end..];
        }
        lines
    }

    /// One line, unless that would not fit a message.
    fn line_with_spoiler(self, text: &str, working: &str) -> Vec<String> {
        let (open, close) = match self {
            PostFormat::Plain => ("[", "]"),
            PostFormat::BbCode => ("[spoiler]", "[/spoiler]"),
            PostFormat::Discord => ("||", "||"),
            PostFormat::Reddit => (">!", "!<"),
        };
        let pieces = [self.lines("", text, ""), self.lines(open, working, close)].concat();
        let line = pieces.join(" ");
        if length(&line) < self.message_limit() - 2 { vec![line] } else { pieces }
    }

    fn block(self, block: &PostBlock) -> Vec<String> {
        let [strong, story, item] = match self {
            PostFormat::Plain => [("", ""), ("", ""), ("- ", "")],
            PostFormat::BbCode => [("[b]", "[/b]"), ("[i]", "[/i]"), ("[*]", "")],
            PostFormat::Discord | PostFormat::Reddit => [("**", "**"), ("> ", ""), ("- ", "")],
        };
        match block {
            PostBlock::Strong(text) => self.lines(strong.0, text, strong.1),
            PostBlock::Story(text) => self.lines(story.0, text, story.1),
            PostBlock::Text(text) => self.lines("", text, ""),
            PostBlock::Line(text, working) => self.line_with_spoiler(text, &working.join(" · ")),
            PostBlock::Items(items) => {
                let lines = items.iter().flat_map(|text| self.lines(item.0, text, item.1)).collect();
                if self == PostFormat::BbCode { in_list_tags(lines) } else { lines }
            }
        }
    }

    /// Each line of a passage, after the gap that goes before it.
    fn passage(self, passage: &PostPassage) -> Vec<String> {
        let mut lines = Vec::new();
        for block in &passage.blocks {
            let hangs = matches!(block, PostBlock::Items(_) | PostBlock::Line(..)) && self != PostFormat::Reddit;
            for (index, line) in self.block(block).into_iter().enumerate() {
                lines.push(format!("{}{line}", if index > 0 || hangs { "\n" } else { "\n\n" }));
            }
        }
        lines
    }
}

/// As many lists as it takes for each to open and close within one message.
fn in_list_tags(items: Vec<String>) -> Vec<String> {
    const ROOM: usize = FORUM_LIMIT - 20;
    let mut lists: Vec<String> = Vec::new();
    for item in items {
        match lists.last_mut().filter(|list| length(list) + length(&item) < ROOM) {
            Some(list) => *list += &format!("\n{item}"),
            None => lists.push(item),
        }
    }
    lists.iter().map(|list| format!("[list]\n{list}\n[/list]")).collect()
}

/// As Discord and Reddit count it.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

impl Post {
    /// As many messages as it takes, split between entries where that is possible. An empty post has none.
    pub(crate) fn messages(&self, format: PostFormat) -> Vec<Message> {
        let limit = format.message_limit();
        let mut messages = Vec::<Message>::new();
        let mut room = 0;
        for passage in &self.0 {
            let lines = format.passage(passage);
            let whole = lines.concat();
            for piece in if length(&whole) <= limit { vec![whole] } else { lines } {
                if length(&piece) > room {
                    messages.push(Message::default());
                    room = limit;
                }
                let Some(message) = messages.last_mut() else { continue };
                let piece = if message.text.is_empty() { piece.trim_start_matches('\n') } else { &piece };
                room = room.saturating_sub(length(piece));
                message.text.push_str(piece);
                message.entries.extend(&passage.entries);
            }
        }
        messages
    }

    /// The whole of it, for a format that has no limit.
    pub(crate) fn text(&self, format: PostFormat) -> String {
        self.messages(format).into_iter().map(|message| message.text).collect()
    }
}

/// The ids of the entries that are told in full once the messages at the places `copied` have been posted.
pub(crate) fn entries_told(messages: &[Message], copied: &[usize]) -> Vec<u32> {
    let entries = |is_copied: bool| -> Vec<u32> {
        let chosen = messages.iter().enumerate().filter(|(place, _)| copied.contains(place) == is_copied);
        chosen.flat_map(|(_, message)| message.entries.iter().copied()).collect()
    };
    let mut told = entries(true);
    let untold = entries(false);
    told.retain(|id| !untold.contains(id));
    told
}
