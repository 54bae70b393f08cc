//! People's text in a post, so that no tag, mark or mention in it comes alive, and any address still works.

use std::ops::Range;

use crate::campaign::PostFormat;

impl PostFormat {
    pub(super) fn inert(self, text: &str) -> String {
        let text = text.trim().replace(char::is_control, " ");
        let mut inert = String::new();
        let mut rest = text.as_str();
        while let Some(address) = first_address(rest) {
            inert += &self.inert_words(&rest[..address.start]);
            inert += &self.address(&rest[address.clone()]);
            rest = &rest[address.end..];
        }
        inert + &self.inert_words(rest)
    }

    /// Markdown reads no marks between angle brackets. Discord looks for its two mentions even there.
    fn address(self, address: &str) -> String {
        let address = address.replace("@everyone", "%40everyone").replace("@here", "%40here");
        if self.is_markdown() { format!("<{address}>") } else { address }
    }

    fn inert_words(self, words: &str) -> String {
        let letters: Vec<char> = words.chars().collect();
        let digits = letters.iter().take_while(|letter| letter.is_ascii_digit()).count();
        let mut inert = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let is_joined = letters.get(index + 1).is_some_and(|next| !next.is_whitespace());
            let starts_emoji = self == PostFormat::Discord && letter == ':' && is_joined;
            let starts_list =
                (index == 0 && "-+=".contains(letter)) || (index == digits && index > 0 && ".)".contains(letter));
            if self.is_markdown() && ("\\`*_~|[]<>#^&".contains(letter) || starts_list || starts_emoji) {
                inert.push('\\');
            }
            inert.push(letter);
            let breaks = match letter {
                '@' => true,
                '[' | '<' => self == PostFormat::BbCode,
                '/' => self == PostFormat::Reddit && ends_with_a_lone_u(&letters[..index]),
                _ => false,
            };
            if breaks {
                inert.push(self.invisible_break());
            }
        }
        inert
    }

    /// Invisible, and enough to stop a tag or a mention from being recognised. BBCode has no escape that all forums
    /// know, and XenForo strips zero-width spaces, so forums get a word joiner.
    fn invisible_break(self) -> char {
        if self.is_markdown() { '\u{200b}' } else { '\u{2060}' }
    }

    fn is_markdown(self) -> bool {
        matches!(self, PostFormat::Discord | PostFormat::Reddit)
    }
}

/// On Reddit, `u/name` is a mention.
fn ends_with_a_lone_u(letters: &[char]) -> bool {
    match letters {
        [before @ .., 'u' | 'U'] => !before.last().is_some_and(|letter| letter.is_alphanumeric()),
        _ => false,
    }
}

/// It ends at anything that could close a tag or a mark, and before the punctuation of the sentence that it is in.
fn first_address(text: &str) -> Option<Range<usize>> {
    let start = ["https://", "http://"].iter().filter_map(|scheme| text.find(scheme)).min()?;
    let ends = |letter: char| !letter.is_alphanumeric() && !"-._~:/?#@!$&'()+,;=%".contains(letter);
    let mut address = text[start..].split(ends).next()?;
    loop {
        let closes_a_bracket = address.ends_with(')') && address.matches(')').count() > address.matches('(').count();
        if !closes_a_bracket && !address.ends_with(['.', ',', ':', ';', '!', '?', '\'']) {
            return Some(start..start + address.len());
        }
        address = &address[..address.len() - 1];
    }
}
