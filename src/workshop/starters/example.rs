//! Puts an example's lines into a draft, each where it belongs. The draft may have faults, so this goes line by line.

use std::ops::Range;

use crate::rulebook::{Section, key_of};
use crate::workshop::Text;

/// These mean something only under their own names, so a new one takes the old one's place.
const OWN_LINES: [&str; 3] = ["allowed", "initiative", "acts"];

/// A few lines that work in any rulebook.
#[derive(Clone, Copy)]
pub(crate) struct Example {
    pub purpose: &'static str,
    /// Its lines under their headings. No name that it defines may be part of another word in it.
    pub text: &'static str,
}

impl Example {
    /// The draft with the example in it, and where the example's last line is, in bytes.
    ///
    /// A line that the draft has already is not added again, and a name that it uses otherwise gets a number.
    pub(crate) fn added_to(&self, draft: &str) -> (String, Range<usize>) {
        let mut draft = Lines::of(draft);
        let mut previous = None;
        for (section, line) in self.named_for(&draft) {
            let above = previous.filter(|&(its_section, _)| its_section == section).map(|(_, place)| place);
            let place = draft.find(section, &line).unwrap_or_else(|| draft.add(section, line, above));
            previous = Some((section, place));
        }
        let last = previous.map_or(0, |(_, place)| place);
        let start = draft.0[..last].iter().map(|line| line.len() + 1).sum();
        (draft.0.join("\n"), start..start + draft.0[last].trim_end().len())
    }

    /// Its statements, under names that clash with none of the draft's.
    fn named_for(&self, draft: &Lines) -> Vec<(Section, String)> {
        let own = Lines::of(self.text);
        let mut lines: Vec<_> = own.statements().map(|(_, section, code)| (section, code.to_owned())).collect();
        let mut settled = Vec::from(OWN_LINES.map(String::from));
        for index in 0..lines.len() {
            let (section, line) = lines[index].clone();
            let Some(name) = name_in(&line).filter(|name| !settled.contains(&key_of(name))) else { continue };
            let (mut free, mut number) = (name.to_owned(), 1);
            while draft.defines(&free) && draft.find(section, &line.replace(name, &free)).is_none() {
                number += 1;
                free = format!("{name} {number}");
            }
            for (_, line) in &mut lines[index..] {
                *line = line.replace(name, &free);
            }
            settled.push(key_of(&free));
        }
        lines
    }
}

struct Lines(Vec<String>);

impl Lines {
    fn of(text: &str) -> Self {
        Lines(text.split('\n').map(String::from).collect())
    }

    /// The place, section and code of each line that is neither blank, a note nor a heading.
    fn statements(&self) -> impl Iterator<Item = (usize, Section, &str)> {
        let mut section = None;
        self.0.iter().enumerate().filter_map(move |(place, line)| {
            if is_a_heading(line) {
                section = heading(line);
                return None;
            }
            Some((place, section?, code(line))).filter(|(.., code)| !code.is_empty())
        })
    }

    fn within(&self, section: Section) -> impl Iterator<Item = (usize, &str)> {
        self.statements().filter(move |(_, its, _)| *its == section).map(|(place, _, code)| (place, code))
    }

    fn defines(&self, name: &str) -> bool {
        let key = Some(key_of(name));
        self.0.iter().any(|line| titled(line).map_or_else(|| is_named(code(line), name), |(_, own)| own == key))
    }

    fn named(&self, section: Section, name: &str) -> Option<usize> {
        self.within(section).find(|(_, code)| is_named(code, name)).map(|(place, _)| place)
    }

    /// A line that serves as this one does: the same, or the same number field with another default.
    fn find(&self, section: Section, line: &str) -> Option<usize> {
        let number_field = |code: &str| {
            let (name, default) = code.split_once('=')?;
            (!section.runs() && default.trim().parse::<i32>().is_ok()).then(|| key_of(name))
        };
        let meaning = |code: &str| number_field(code).ok_or_else(|| key_of(code));
        self.within(section).find(|(_, code)| meaning(code) == meaning(line)).map(|(place, _)| place)
    }

    /// Returns the new line's place, which is below `above` so that it can read that line.
    fn add(&mut self, section: Section, line: String, above: Option<usize>) -> usize {
        let own_name = name_in(&line).filter(|name| OWN_LINES.contains(&key_of(name).as_str()));
        let place = match own_name.and_then(|name| self.named(section, name)) {
            Some(old) => self.turn_into_a_note(old),
            None => self.room_for(section, &line).max(above.map_or(0, |above| self.end_of(above))),
        };
        self.0.insert(place, line);
        place
    }

    /// Returns the place after it.
    fn turn_into_a_note(&mut self, statement: usize) -> usize {
        let end = self.end_of(statement);
        for line in self.0[statement..end].iter_mut().filter(|line| !code(line).is_empty()) {
            line.insert_str(0, "# Was: ");
        }
        end
    }

    /// The place after a statement and any lines that continue it.
    fn end_of(&self, statement: usize) -> usize {
        let text = Text::new(&self.0.join("\n"));
        let below = text.rows.iter().enumerate().skip(statement + 1).filter(|(_, row)| !row.code.is_empty());
        below.take_while(|(_, row)| row.continues).last().map_or(statement, |(place, _)| place) + 1
    }

    /// At its section's end. In `Attack:` that would be too late for `Hit` and `Damage` to read it.
    fn room_for(&mut self, section: Section, line: &str) -> usize {
        let top = self.below_heading(section);
        if is_named(line, "Allowed") {
            return top;
        }
        let is_a_verdict = |code| section == Section::Attack && (is_named(code, "Hit") || is_named(code, "Damage"));
        self.within(section).take_while(|(_, code)| !is_a_verdict(code)).last().map_or(top, |(place, _)| place + 1)
    }

    /// Adds the heading if there is none, above those that usually follow it.
    fn below_heading(&mut self, section: Section) -> usize {
        if let Some(place) = self.0.iter().position(|line| heading(line) == Some(section)) {
            return place + 1;
        }
        let is_later = |line: &String| heading(line).is_some_and(|other| other as usize > section as usize);
        let next = self.0.iter().position(is_later).unwrap_or(self.0.len());
        let end_above = self.0[..next].iter().rposition(|line| !line.trim().is_empty()).map_or(0, |place| place + 1);
        let mut added = vec![format!("{}:", section.title())];
        if end_above > 0 {
            added.insert(0, String::new());
        }
        let below = end_above + added.len();
        self.0.splice(end_above..end_above, added);
        below
    }
}

fn code(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code).trim()
}

fn titled(line: &str) -> Option<(Section, Option<String>)> {
    Section::titled_and_named(code(line).strip_suffix(':')?)
}

fn is_a_heading(line: &str) -> bool {
    titled(line).is_some()
}

/// A section with a name, such as `Rule Heal:`, is none that an example has lines for.
fn heading(line: &str) -> Option<Section> {
    titled(line).filter(|(_, name)| name.is_none()).map(|(section, _)| section)
}

/// The name that a statement starts with, unless it is plainly a change to a pool or a counter.
fn name_in(code: &str) -> Option<&str> {
    let name = code.split(['=', '(']).next()?.trim_end();
    let is_a_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == ' ' || letter == '_');
    (is_a_name && !name.starts_with("if ")).then_some(name)
}

fn is_named(code: &str, name: &str) -> bool {
    name_in(code).is_some_and(|own| key_of(own) == key_of(name))
}
