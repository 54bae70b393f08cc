//! Puts an example's lines into a draft, each where it belongs. The draft may have faults, so this goes line by line.

use std::ops::Range;

use crate::rulebook::{Section, key_of};
use crate::workshop::{Pasted, Text};

/// These mean something only under their own names, so a new one takes the old one's place.
const OWN_LINES: [&str; 6] = ["allowed", "initiative", "acts", "down", "dead", "damage_takes"];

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
        let own = Lines::of(&self.named_for(draft));
        let mut draft = Lines::of(draft);
        if own.0.iter().any(|line| line == "Move:") {
            draft.below_heading(Section::Weapon, "Move");
        }
        let mut previous = None;
        for (_, section, line) in own.statements() {
            let above = previous.filter(|&(its_section, _)| its_section == section).map(|(_, place)| place);
            let place = draft.find(section, line).unwrap_or_else(|| draft.add(section, line.to_owned(), above));
            previous = Some((section, place));
        }
        let mut last = previous.map_or(0, |(_, place)| place);
        for lines in own
            .0
            .chunk_by(|_, next| !is_a_heading(next))
            .filter(|lines| heading(&lines[0]).is_none_or(Section::has_rows))
        {
            last = draft.add_whole(lines);
        }
        let start = draft.0[..last].iter().map(|line| line.len() + 1).sum();
        (draft.0.join("\n"), start..start + draft.0[last].trim_end().len())
    }

    /// Under a house rule, the system says who is down.
    pub(crate) fn suits_a_house_rule(&self) -> bool {
        !self.text.lines().any(|line| matches!(heading(line), Some(Section::Defeat | Section::Dying)))
    }

    /// Its text, with names that clash with none of the draft's.
    fn named_for(&self, draft: &str) -> String {
        let mut text = self.text.to_owned();
        let own = Text::new(self.text);
        let theirs = Text::new(draft);
        let titles =
            own.rows.iter().filter(|row| row.is_heading && row.key().is_some()).map(|row| own.title(row).to_owned());
        for name in titles.chain(own.moves_from(0).into_iter().map(|(_, name)| name)) {
            text = text.replace(&name, &theirs.free_name(&name));
        }
        let draft = Lines::of(draft);
        let mut settled = Vec::from(OWN_LINES.map(String::from));
        for place in 0.. {
            let lines = Lines::of(&text);
            let Some((_, section, line)) = lines.statements().nth(place) else { break };
            let Some(name) = name_in(line).filter(|name| !settled.contains(&key_of(name))) else { continue };
            let is_free =
                |free: &String| !draft.defines(free) || draft.find(section, &line.replace(name, free)).is_some();
            let numbered = (2..).map(|number| format!("{name} {number}"));
            let free = [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
            text = text.replace(name, &free);
            settled.push(key_of(&free));
        }
        text
    }
}

impl Text {
    /// The whole text with some more lines at the end of a section, which is added if it is missing.
    pub(in crate::workshop) fn with_lines(&self, section: Section, lines: Vec<String>) -> String {
        let mut draft = Lines::of(&self.written);
        for line in lines {
            draft.add(section, line, None);
        }
        draft.0.join("\n")
    }
}

struct Lines(Vec<String>);

impl Lines {
    fn of(text: &str) -> Self {
        Lines(text.split('\n').map(String::from).collect())
    }

    /// The place, section and code of each line that is neither blank, a note, a heading nor a row.
    fn statements(&self) -> impl Iterator<Item = (usize, Section, &str)> {
        let mut section = None;
        self.0.iter().enumerate().filter_map(move |(place, line)| {
            if is_a_heading(line) {
                section = heading(line).filter(|section| !section.has_rows());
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
        let has_moves = self.0.iter().any(|line| key_of(code(line)) == "move_list:");
        let top =
            self.below_heading(section, if section == Section::Weapon && has_moves { "Move" } else { section.title() });
        if is_named(line, "Allowed") {
            return top;
        }
        let is_a_verdict = |code| section == Section::Attack && (is_named(code, "Hit") || is_named(code, "Damage"));
        self.within(section).take_while(|(_, code)| !is_a_verdict(code)).last().map_or(top, |(place, _)| place + 1)
    }

    /// Adds the heading, with this title, if there is none.
    fn below_heading(&mut self, section: Section, title: &str) -> usize {
        let known = self.0.iter().position(|line| heading(line) == Some(section));
        known.unwrap_or_else(|| self.insert_section(section, &[format!("{title}:")])) + 1
    }

    /// Puts it above the sections that usually follow it, and gives the place of its last line.
    fn insert_section(&mut self, section: Section, lines: &[String]) -> usize {
        // A rule of one's own comes after `Attack:` and its `After:`.
        let rank = |section: Section, is_named: bool| if is_named && section == Section::Attack { Section::After } else { section } as usize;
        let own = rank(section, heading(&lines[0]).is_none());
        let is_later = |line: &String| titled(line).is_some_and(|(other, _)| other as usize > own);
        let next = self.0.iter().position(is_later).unwrap_or(self.0.len());
        let end_above = self.0[..next].iter().rposition(|line| !line.trim().is_empty()).map_or(0, |place| place + 1);
        let gap = usize::from(end_above > 0);
        self.0.splice(end_above..end_above, [&vec![String::new(); gap], lines].concat());
        end_above + gap + lines.len() - 1
    }

    /// Adds a section that has a name or rows, and gives the place of its last line. Moves join any move list.
    fn add_whole(&mut self, lines: &[String]) -> usize {
        let section = titled(&lines[0]).map_or(Section::After, |(section, _)| section);
        let text = Text::new(&self.0.join("\n"));
        let list = text.move_list().filter(|_| section == Section::MoveList);
        let (Some(mut grid), Ok(rows)) = (list.and_then(|list| text.grid(list)), Pasted::read(&lines[1..].join("\n")))
        else {
            return self.insert_section(section, lines);
        };
        grid.merge(&rows);
        let merged = Text::new(&grid.written_into(&text.written));
        *self = Lines::of(&merged.written);
        list.and_then(|list| Some(merged.grid(list)?.rows.last()?.line)).unwrap_or(0)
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

/// A section with a name, such as `Rule Heal:`, is added whole, and never has lines put into it.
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
