//! The usual action and the standing orders. What they pick in a list stays picked when it is renamed or moved.

use super::{CellEdit, RowReader};
use crate::exchange::spreadsheet::parse;
use crate::rules::sheet;
use crate::schema::{Field, Kind, Record, same_name};

impl RowReader<'_> {
    /// Where the entry that was at `place` now is, unless it is gone.
    fn new_place(&self, list: &Field, place: i32) -> Option<i32> {
        let Ok(place) = usize::try_from(place) else { return Some(place) };
        let (id, _) = list.in_play(self.old?).into_iter().nth(place)?;
        list.in_play(&self.reading.sheet).iter().position(|(other, _)| *other == id).map(|place| place as i32)
    }

    /// What the entry that has or had this name is now called, unless there is none.
    fn new_name(&self, list: &Field, name: &str) -> Option<String> {
        let place_in = |sheet| list.entries(sheet).iter().position(|entry| same_name(sheet::name(entry), name));
        if place_in(&self.reading.sheet).is_some() {
            return Some(name.to_owned());
        }
        let place = self.new_place(list, place_in(self.old?)? as i32)?;
        list.entries(&self.reading.sheet).get(place as usize).map(|entry| sheet::name(entry).to_owned())
    }

    pub(super) fn read_member(&mut self, index: usize, group: &Field, member: &Field) {
        let mut values = group.group(&self.reading.sheet);
        let old = self.old.map(|sheet| group.group(sheet));
        match (self.says(index, member, old.as_ref()), &member.kind) {
            (CellEdit::Nothing, _) => return,
            (CellEdit::Clear, _) => values.set(&member.key, ()),
            (CellEdit::Text(text), Kind::Pick { list, .. }) => self.read_pick(index, member, list, &text, &mut values),
            (CellEdit::Text(text), Kind::Picks { list, .. }) => {
                self.read_picks(index, member, list, &text, &mut values)
            }
            (CellEdit::Text(text), _) => self.read_value(index, member, &text, &mut values),
        }
        self.reading.sheet.set(&group.key, values);
    }

    fn read_pick(&mut self, index: usize, pick: &Field, list: &Field, text: &str, values: &mut Record) {
        if let Some(place) = parse::pick(pick, text, &self.reading.sheet) {
            values.set(&pick.key, place);
        } else if let Some(place) = self.old.and_then(|old| parse::pick(pick, text, old)) {
            values.set(&pick.key, self.new_place(list, place));
        } else {
            self.meet_unknown(index, list, text);
        }
    }

    fn read_picks(&mut self, index: usize, picks: &Field, list: &Field, text: &str, values: &mut Record) {
        let offered = sheet::offered(picks, &self.reading.sheet);
        let mut names = Vec::new();
        let mut any_unknown = false;
        for written in parse::items(text).into_iter().map(parse::unquoted) {
            match self.new_name(list, &written) {
                Some(name) if offered.iter().any(|other| same_name(other, &name)) => names.push(name),
                Some(name) => {
                    self.refuse(index, &format!("“{name:.40}” cannot be among the {}", picks.label.to_lowercase()))
                }
                None => {
                    any_unknown = true;
                    self.meet_unknown(index, list, &written);
                }
            }
        }
        // The unknown name may be an old one for something that is picked now.
        for picked in picks.names(values).into_iter().filter(|_| any_unknown) {
            if !names.iter().any(|name| same_name(name, picked)) {
                names.push(picked.to_owned());
            }
        }
        self.store(index, picks, parse::checked(picks, names.into()), values);
    }

    /// An edited export still picks by the old name, though the sheet may have taken the new one or be in another
    /// campaign. In any other file the name is a slip.
    fn meet_unknown(&mut self, index: usize, list: &Field, name: &str) {
        let Kind::List { item, .. } = &list.kind else { return };
        let fault = format!("this character has no {item} called “{name:.40}”");
        if self.header.is_export {
            self.note(index, &format!("{fault}, so that name is ignored"));
        } else {
            self.refuse(index, &fault);
        }
    }
}
