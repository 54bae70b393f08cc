//! Which line of a stat block is its name.

use super::lines::StatLine;
use crate::exchange::spreadsheet::heading::folded;
use crate::rules::About;
use crate::schema::limits;

const MOST_WORDS_IN_A_NAME: usize = 8;

/// What heads a part of a stat block.
const PARTS: &str = "abilities actions attacks attributes bonusactions combat defence defense description equipment \
    gear inventory items legendaryactions moves notes offence offense reactions skills spells statistics stats \
    traits weapons";

/// What starts the line under a name that says what sort of creature it is.
const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

/// The name that a text would be, unless it is a sentence, a label with a value, or the heading of a part.
pub(super) fn name<'t>(about: &About, text: &'t str) -> Option<&'t str> {
    let name = text.trim_end_matches(':').trim();
    let is_short = name.len() <= limits::NAME && name.split(' ').count() <= MOST_WORDS_IN_A_NAME;
    if !is_short || name.contains(':') || name.ends_with('.') {
        return None;
    }
    let word = folded(name);
    let heads_a_part =
        PARTS.split(' ').any(|part| part == word) || about.sections.iter().any(|part| folded(&part.title) == word);
    (!heads_a_part).then_some(name)
}

/// The place of the likeliest name among the lines that come before some facts. Where those facts could as well go on
/// with the block before, it must start a paragraph and have no number, as `Level 3` has.
pub(super) fn likeliest(about: &About, lines: &[&StatLine], must_be_new: bool) -> Option<usize> {
    let could_be = |&place: &usize| {
        let StatLine { text, starts_a_paragraph, .. } = lines[place];
        name(about, text).is_some() && (must_be_new || (*starts_a_paragraph && !text.contains(char::is_numeric)))
    };
    let likelihood = |&place: &usize| {
        let StatLine { text, starts_a_paragraph, .. } = lines[place];
        let first_word = text.split_once(' ').map(|(word, _)| folded(word)).unwrap_or_default();
        let describes = SIZES.contains(&first_word.as_str()) && (text.contains(',') || !starts_a_paragraph);
        let paragraph = lines[..=place].iter().rposition(|line| line.starts_a_paragraph);
        (!describes, paragraph, *starts_a_paragraph, !text.contains(char::is_numeric), place)
    };
    (0..lines.len()).filter(could_be).max_by_key(likelihood)
}
