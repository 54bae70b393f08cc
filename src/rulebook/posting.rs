//! Forums turn tabs into spaces, which would run a table's cells together. So a post has bars in their place.

use super::fault::{LineStarts, Span, rewritten};
use super::syntax::outline;

/// Its space of no width means nothing in a rulebook, and tells it from a bar that the author wrote.
const BAR_FOR_A_TAB: &str = " \u{200b}| ";

/// The text with a bar for each tab that parts two cells. It means the same.
pub(crate) fn with_bars_for_tabs(text: &str) -> String {
    let Ok(outline) = outline(text, &LineStarts::of(text)) else { return text.to_owned() };
    let pairs = outline.headings.iter().flat_map(|heading| &heading.rows).flat_map(|cells| cells.windows(2));
    let tabs = pairs.filter_map(|pair| {
        let between = pair[0].until(pair[1]);
        let start = between.start + between.of(text).find('\t').filter(|_| !between.of(text).contains('|'))?;
        Some((Span { start, end: start + 1 }, BAR_FOR_A_TAB))
    });
    rewritten(text, tabs)
}

/// Undoes `with_bars_for_tabs` on each line whose every bar is still one of those.
pub(crate) fn with_tabs_again(text: &str) -> String {
    let restored = |line: &str| {
        let restored = line.replace(BAR_FOR_A_TAB, "\t");
        if restored.split('#').next().is_some_and(|code| code.contains('|')) { line.to_owned() } else { restored }
    };
    text.split_inclusive('\n').map(restored).collect()
}
