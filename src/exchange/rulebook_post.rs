//! A rulebook as a forum post, and back from a post, a file or a link.
//!
//! Each message holds its part of the text between two notes. They are inside the code block, so they survive however
//! the post is copied, and a post that is pasted as it stands still plays.

use super::decoding::text_of;
use super::envelope::{LinkFault, links_in};
use super::link::Link;
use crate::campaign::PostFormat;
use crate::rulebook::{with_bars_for_tabs, with_tabs_again};
use crate::schema::SortedMap;

const OPENING: &str = "# Rulebook for Reckoner";
const CLOSING: &str = "# End of this part";
const LAST_CLOSING: &str = "# End of the rulebook";
/// Follows a closing note where a line was too long for one message.
const MID_LINE: &str = ", in the middle of a line";
/// Room in a message for the two notes and the code block's marks.
const FRAME: usize = 150;
/// Old Reddit knows no fences, and reads an indented line as code.
const INDENT: &str = "    ";

/// Invisible. It goes between the two halves of anything in `BREAKS`, which would end the block or mention someone.
const JOINER: char = '\u{2060}';
const BREAKS: [(char, &str); 6] =
    [('`', "`"), ('[', "code"), ('[', "/code"), ('@', ""), ('#', " rulebook for"), ('#', " end of")];

/// Whether `letter` and what follows it are one of `BREAKS`, whatever joiners are between them already.
fn is_break(letter: char, rest: &str) -> bool {
    let starts = |second: &str| {
        let start = rest.trim_start_matches(JOINER).get(..second.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(second))
    };
    BREAKS.iter().any(|(first, second)| letter == *first && starts(second))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (place, letter) in text.char_indices() {
        escaped.push(letter);
        if is_break(letter, &text[place + letter.len_utf8()..]) {
            escaped.push(JOINER);
        }
    }
    escaped
}

fn unescaped(text: &str) -> String {
    let was_added = |place: usize| text[..place].chars().next_back().is_some_and(|last| is_break(last, &text[place..]));
    text.char_indices()
        .filter(|&(place, letter)| letter != JOINER || !was_added(place))
        .map(|(_, letter)| letter)
        .collect()
}

/// As many messages as it takes, split between lines where that is possible.
pub(crate) fn messages(text: &str, format: PostFormat) -> Vec<String> {
    let text = escaped(&with_bars_for_tabs(text));
    let mut parts = Vec::new();
    let mut rest = text.as_str();
    while let Some(cut) = overflow(rest, format) {
        let line_end = rest[..cut].rfind('\n');
        parts.push(match line_end {
            Some(end) => (&rest[..end], CLOSING.to_owned()),
            None => (&rest[..cut], format!("{CLOSING}{MID_LINE}")),
        });
        rest = &rest[line_end.map_or(cut, |end| end + 1)..];
    }
    parts.push((rest, LAST_CLOSING.to_owned()));
    let count = parts.len();
    let message = |((part, closing), number): ((&str, String), usize)| {
        let place = if count == 1 { String::new() } else { format!(", part {number} of {count}") };
        let body = format!("{OPENING}{place}\n{part}\n{closing}");
        match format {
            PostFormat::Plain => body,
            PostFormat::BbCode => format!("[code]\n{body}\n[/code]"),
            PostFormat::Discord => format!("```\n{body}\n```"),
            PostFormat::Reddit => format!("{INDENT}{}", body.replace('\n', &format!("\n{INDENT}"))),
        }
    };
    parts.into_iter().zip(1..).map(message).collect()
}

/// The place of the first character that does not fit a message.
fn overflow(text: &str, format: PostFormat) -> Option<usize> {
    let mut length = FRAME;
    let is_past = |(_, letter): &(usize, char)| {
        length += letter.len_utf16() + if *letter == '\n' && format == PostFormat::Reddit { INDENT.len() } else { 0 };
        length > format.message_limit()
    };
    text.char_indices().find(is_past).map(|(place, _)| place)
}

/// The rulebook in a pasted post, a message with a link, or a file. Any other text is taken to be the rulebook itself.
pub(crate) fn rulebook_in(pasted: &str) -> Result<String, String> {
    let text = pasted.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if let Some(posted) = posted_rulebook(&text)? {
        return Ok(posted);
    }
    match links_outside_notes(&text) {
        Ok(links) => linked_rulebook(links.last().map_or("", String::as_str)),
        Err(LinkFault::NoLink) => Ok(code_block(&text).unwrap_or(&text).to_owned()),
        Err(fault) => Err(fault.to_string()),
    }
}

/// The rulebook in a file, from its bytes and what they were decoded to.
pub(crate) fn rulebook_in_file(decoded: String, bytes: &[u8]) -> Result<String, String> {
    rulebook_in(&text_of_file(decoded, bytes)?)
}

/// Refuses a file that could not be decoded, and says how to save it.
pub(crate) fn text_of_file(decoded: String, bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"{\\rtf") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("That is a document, not plain text. Copy its text and paste it here.".to_owned());
    }
    if decoded.trim().is_empty() {
        return Err("That file is empty.".to_owned());
    }
    text_of(decoded, bytes).map_err(|cause| {
        format!(
            "That file's text {cause}. Save it again with the encoding “UTF-8”, or copy its text and paste it here."
        )
    })
}

/// A rulebook may give a link in a note.
fn links_outside_notes(text: &str) -> Result<Vec<String>, LinkFault> {
    let is_address = |line: &&str| line.split_once('#').is_none_or(|(_, rest)| rest.starts_with('/'));
    links_in(&text.split_inclusive('\n').filter(is_address).collect::<String>())
}

/// Whether a text has one of our posts in it, or has a rulebook's heading and no link. A turn's narration may well have
/// a line `Attack:`.
pub(crate) fn holds_a_rulebook(text: &str) -> bool {
    let is_heading = |line: &str| {
        let line = line.split('#').next().unwrap_or_default();
        let line = line.trim_start_matches(|letter: char| !letter.is_alphanumeric()).trim_end().to_lowercase();
        line == "attack:" || line == "move list:" || line.starts_with("based on:")
    };
    text.contains(OPENING)
        || (text.split(['\n', '\r']).any(is_heading) && links_outside_notes(text) == Err(LinkFault::NoLink))
}

fn linked_rulebook(link: &str) -> Result<String, String> {
    let link = Link::read(link).map_err(|fault| fault.to_string())?;
    link.shared.rulebook().map(str::to_owned).ok_or_else(|| "That link holds no rulebook.".to_owned())
}

/// `None` if the text has no post of ours. Of two posts, as when a reply quotes the one that it answers, the later.
fn posted_rulebook(text: &str) -> Result<Option<String>, String> {
    let mut parts = SortedMap::new();
    let mut count = 0;
    let mut lines = text.split('\n');
    while let Some(line) = lines.next() {
        let Some((_, place)) = line.split_once(OPENING) else { continue };
        let mut numbers = place.split(|letter: char| !letter.is_ascii_digit()).filter_map(|number| number.parse().ok());
        let (number, of): (usize, usize) = (numbers.next().unwrap_or(1), numbers.next().unwrap_or(1));
        if of != count {
            parts.clear();
            count = of;
        }
        let part = part_up_to_closing(&mut lines);
        parts.insert(number, part.ok_or("That post is cut short. Copy it down to the line that starts “# End of”.")?);
    }
    if let Some(missing) = (1..=count).find(|number| !parts.contains_key(number)) {
        return Err(format!(
            "That rulebook was posted in {count} parts, and part {missing} is missing. Paste them all together."
        ));
    }
    Ok((count > 0).then(|| with_tabs_again(&unescaped(&parts.into_values().collect::<String>()))))
}

/// With the line break that follows it, if one does.
fn part_up_to_closing<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<String> {
    let mut part = Vec::new();
    for line in lines {
        let Some((margin, closing)) =
            [CLOSING, LAST_CLOSING].into_iter().find_map(|note| line.find(note)).map(|place| line.split_at(place))
        else {
            if line.contains(OPENING) {
                return None;
            }
            part.push(line);
            continue;
        };
        // Whatever a quote or an indent put before the closing note, it put before every line.
        let bare = |line: &'a str| line.strip_prefix(margin).or(line.strip_prefix(margin.trim_end())).unwrap_or(line);
        let ends_a_line = closing.starts_with(CLOSING) && !closing.contains(MID_LINE);
        return Some(part.into_iter().map(bare).chain(ends_a_line.then_some("")).collect::<Vec<_>>().join("\n"));
    }
    None
}

/// A code block that someone made by hand, unless there are formulas outside it too.
fn code_block(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    [("```", "```"), ("[code", "[/code]")].into_iter().find_map(|(open, close)| {
        let opening = lower
            .match_indices(open)
            .map(|(place, _)| place)
            .find(|&place| place == 0 || lower[..place].ends_with('\n'))?;
        let start = opening + lower[opening..].find(if open == close { '\n' } else { ']' })? + 1;
        let end = start + lower[start..].rfind(close)?;
        let has_formulas_outside = text[..opening].contains('=') || text[end..].contains('=');
        (!has_formulas_outside).then(|| text[start..end].trim_matches('\n'))
    })
}
