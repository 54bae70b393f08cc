//! A post in each forum's format, with all of its text made inert.

use super::post::{Block, Post};
use crate::campaign::PostFormat;

const DISCORD_LIMIT: usize = 2_000;
/// Escaping can double a text, and an emoji counts twice, so a piece this long always fits a message.
const DISCORD_PIECE: usize = 950;
/// Invisible, and enough to stop a tag or a mention from being recognised. BBCode has no escape that all forums know.
const BREAK: char = '\u{200b}';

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

    fn is_markdown(self) -> bool {
        matches!(self, PostFormat::Discord | PostFormat::Reddit)
    }

    fn inert(self, text: &str) -> String {
        let letters: Vec<char> =
            text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let digits = letters.iter().take_while(|letter| letter.is_ascii_digit()).count();
        let mut inert = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let joined = letters.get(index + 1).is_some_and(|next| !next.is_whitespace());
            let starts_list =
                (index == 0 && "-+=".contains(letter)) || (index == digits && index > 0 && ".)".contains(letter));
            if self.is_markdown() && ("\\`*_~|[]<>#^&".contains(letter) || starts_list || (letter == ':' && joined)) {
                inert.push('\\');
            }
            inert.push(letter);
            let breaks = match letter {
                '@' => true,
                '[' | '<' => self == PostFormat::BbCode,
                '/' => self == PostFormat::Reddit && index > 0 && "uUrR".contains(letters[index - 1]),
                _ => false,
            };
            inert.extend(breaks.then_some(BREAK));
        }
        inert
    }

    /// A text between two marks: as one line, or for Discord as several if it is long.
    fn lines(self, open: &str, text: &str, close: &str) -> Vec<String> {
        let letters: Vec<char> = text.chars().collect();
        let pieces = letters.chunks(if self == PostFormat::Discord { DISCORD_PIECE } else { usize::MAX });
        pieces.map(|piece| format!("{open}{}{close}", self.inert(&piece.iter().collect::<String>()))).collect()
    }

    fn block(self, block: &Block) -> Vec<String> {
        let [strong, story, item] = match self {
            PostFormat::Plain => [("", ""), ("", ""), ("- ", "")],
            PostFormat::BbCode => [("[b]", "[/b]"), ("[i]", "[/i]"), ("[*]", "")],
            PostFormat::Discord | PostFormat::Reddit => [("**", "**"), ("> ", ""), ("- ", "")],
        };
        match block {
            Block::Strong(text) => self.lines(strong.0, text, strong.1),
            Block::Story(text) => self.lines(story.0, text, story.1),
            Block::Text(text) => self.lines("", text, ""),
            Block::Items(items) => {
                let lines = items.iter().flat_map(|text| self.lines(item.0, text, item.1));
                let tag = |tag: &str| (self == PostFormat::BbCode).then(|| tag.to_owned());
                tag("[list]").into_iter().chain(lines).chain(tag("[/list]")).collect()
            }
        }
    }
}

impl Post {
    /// One message, or for Discord as many as it takes. An empty post has none.
    pub(crate) fn messages(&self, format: PostFormat) -> Vec<String> {
        let mut messages: Vec<String> = Vec::new();
        let length = |text: &str| text.encode_utf16().count();
        for block in &self.0 {
            let hangs = matches!(block, Block::Items(_)) && format != PostFormat::Reddit;
            for (index, line) in format.block(block).into_iter().enumerate() {
                let gap = if index > 0 || hangs { "\n" } else { "\n\n" };
                let has_room = |message: &&mut String| {
                    format != PostFormat::Discord || length(message) + gap.len() + length(&line) <= DISCORD_LIMIT
                };
                match messages.last_mut().filter(has_room) {
                    Some(message) => message.extend([gap, &line]),
                    None => messages.push(line),
                }
            }
        }
        messages
    }
}
