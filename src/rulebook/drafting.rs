//! Finds a rule in a text that is being written, and writes a base's step into one. The text may have faults.

use super::base::Base;
use super::fault::{LineStarts, Span};
use super::syntax::{Form, Outline, ParsedStatement, Section, key_of, outline};

/// One of a base's steps as a line could give it: its formula and its note.
pub(crate) type WrittenOut = (String, &'static str);

fn outlined(text: &str) -> Option<Outline> {
    outline(text, &LineStarts::of(text)).ok()
}

fn name_of(statement: &ParsedStatement) -> Option<&str> {
    statement.first_name().map(|name| name.key.as_str())
}

/// Where the statement on this line of `played` is in `draft`: one with its words, or failing that one with its name.
pub(crate) fn counterpart(played: &str, line: usize, draft: &str) -> Option<Span> {
    let starts = LineStarts::of(played);
    let before = outlined(played)?;
    let now = outlined(draft)?;
    let sought = before.statements.iter().find(|statement| starts.line(statement.span) == line)?;
    let home = &before.headings[sought.heading];
    let is_alongside = |statement: &&ParsedStatement| {
        statement.section == home.section && now.headings[statement.heading].key() == home.key()
    };
    let alongside = || now.statements.iter().filter(is_alongside);
    let same = alongside().find(|statement| statement.span.of(draft) == sought.span.of(played));
    Some(same.or_else(|| alongside().find(|statement| name_of(statement) == name_of(sought)))?.span)
}

/// The text with a line for the step, and where that is. A line that says more than `book` stays as it is, and so does
/// a text that is not a house rule on this base.
pub(crate) fn with_step(text: &str, base: &Base, step: usize, (formula, note): WrittenOut) -> Option<(String, Span)> {
    let mut text = with_headings(text, base)?;
    let outline = outlined(&text)?;
    match line_for(&outline, base, step) {
        Some(line) => match line.lone_assignment() {
            Some(only) if matches!(only.formula.form, Form::Book) => {
                let Span { start, end } = only.formula.span;
                text.replace_range(start..end, &formula);
            }
            _ => return Some((text, line.span)),
        },
        None => insert(&mut text, base, step, &format!("{formula}    # {note}"))?,
    }
    // A step can be read only below its line.
    for earlier in (0..step).filter(|earlier| formula.contains(base.steps[*earlier].name)) {
        if line_for(&outlined(&text)?, base, earlier).is_none() {
            insert(&mut text, base, earlier, "book")?;
        }
    }
    let span = line_for(&outlined(&text)?, base, step)?.span;
    Some((text, span))
}

fn with_headings(text: &str, base: &Base) -> Option<String> {
    let outline = outlined(text)?;
    let mut text = text.to_owned();
    match outline.based_on {
        Some(written) if base.is_named(written.of(&text)) => {}
        None if outline.statements.is_empty() => text.insert_str(0, &format!("Based on: {}\n", base.name)),
        _ => return None,
    }
    if attack_heading(&outline).is_none() {
        text = format!("{}\n\nAttack:\n", text.trim_end());
    }
    Some(text)
}

fn attack_heading(outline: &Outline) -> Option<usize> {
    outline.headings.iter().position(|heading| heading.section == Section::Attack && heading.name.is_none())
}

fn in_attack<'a>(outline: &'a Outline, key: &str) -> Option<&'a ParsedStatement> {
    let heading = attack_heading(outline)?;
    outline.statements.iter().find(|statement| statement.heading == heading && name_of(statement) == Some(key))
}

fn line_for<'a>(outline: &'a Outline, base: &Base, step: usize) -> Option<&'a ParsedStatement> {
    in_attack(outline, &key_of(base.steps[step].name))
}

/// The line goes as high as it can, so that every other line still runs when it did.
fn insert(text: &mut String, base: &Base, step: usize, formula: &str) -> Option<()> {
    let outline = outlined(text)?;
    let above = (0..step).rev().find_map(|earlier| line_for(&outline, base, earlier));
    let above = above
        .or_else(|| in_attack(&outline, "allowed"))
        .map(|line| line.span)
        .or(attack_heading(&outline).map(|heading| outline.headings[heading].span))?;
    let end = text[above.end..].find(['\r', '\n']).map_or(text.len(), |rest| above.end + rest);
    text.insert_str(end, &format!("\n{} = {formula}", base.steps[step].name));
    Some(())
}
