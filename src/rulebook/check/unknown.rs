//! What to say about a name that stands for nothing where it is written.

use super::Checker;
use super::formulas::NO_TARGET;
use super::names::{Meaning, Owner, Visibility};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span, nearest};
use crate::rulebook::formula::Whose;
use crate::rulebook::program::{ATTACK, FieldKind, Holder};
use crate::rulebook::syntax::{Name, Path, Piece, foreign_dice, key_of, pieces, written_names};

impl Checker<'_> {
    pub(super) fn unknown(&self, path: &Path) -> Fault {
        if self.faults.len() >= super::MOST_MENDED {
            return Fault::new(path.span, format!("there is no “{}” here.", path.span.of(self.text)));
        }
        if let Some(fault) = foreign_dice(self.text, path.span).or_else(|| self.times_in(path)) {
            return fault;
        }
        let Some(mut owner) = Owner::of(path) else { return self.unknown_owner(path) };
        let mut key = path.name.key.as_str();
        let mut span = path.name.span;
        while !(owner == Owner::default() && self.is_a_name(key))
            && let Some((peeled, rest)) = owner.peel(key)
        {
            (owner, key, span) = (peeled, rest, span.after_first_word(self.text));
        }
        let written = span.of(self.text);
        let explained = match self.scope.sight {
            Visibility::Nothing | Visibility::Tables => {
                let place = if self.scope.sight == Visibility::Nothing && !self.headings.is_empty() {
                    "a table's numbers and dice"
                } else {
                    "dice such as “2d6 + 1”"
                };
                Some(Fault::new(path.span, format!("{place} have no names, and “{written}” is one.")))
            }
            Visibility::User if owner.role == Some(Role::Defender) => Some(Fault::new(path.span, NO_TARGET)),
            _ if owner == Owner::default() => {
                self.out_of_sight(key, span).or_else(|| self.misowned(owner, key, path.span, written))
            }
            _ => self.misowned(owner, key, path.span, written),
        };
        explained.unwrap_or_else(|| {
            let visible = self.visible(owner);
            let meant = nearest(written, &visible.iter().map(|(label, _)| *label).collect::<Vec<_>>());
            let meant =
                visible.iter().find(|(label, _)| Some(*label) == meant).map(|(label, owner)| format!("{owner}{label}"));
            let advice = match (self.scope.sight, owner) {
                _ if meant.is_some() => String::new(),
                (Visibility::Owner, _) if !self.statements.is_empty() => " A default is a number, yes or no, dice, a formula of the sheet's fields, or options such as “Light | Heavy”.".to_owned(),
                _ if self.scope.section.is_none() || self.scope.sight == Visibility::OneFighter => String::new(),
                (_, Owner { weapon: true, .. }) => format!(" Give it a line under “{}:”.", self.weapon_title()),
                (_, Owner { role: Some(_), .. }) => " Give it a line under “Sheet:”, “Pools:” or “Counters:”.".to_owned(),
                _ => format!(" Give it a line above this one, or under “Action:” if the {} chooses it.", self.role_word(Role::Attacker)),
            };
            Fault::new(span, format!("there is no “{written}”.{advice}")).suggest_for(written, meant.as_deref())
        })
    }

    /// `Blow x 2`, which reads as one long name.
    fn times_in(&self, path: &Path) -> Option<Fault> {
        let words = pieces(self.text, path.span.bytes()).into_iter().skip(1).filter(|(piece, _)| *piece == Piece::Word);
        words.map(|(_, word)| Span { start: word.start, end: word.end }).find_map(|word| {
            let digits = word.of(self.text).strip_prefix(['x', 'X'])?;
            let is_followed =
                word.end < path.span.end || self.text[word.end..].trim_start_matches(' ').starts_with('(');
            let is_a_sign = if digits.is_empty() { is_followed } else { digits.parse::<u32>().is_ok() };
            self.meaning(&written_names(path.span.until_start_of(word).of(self.text)).first()?.path)?;
            is_a_sign.then(|| Fault::new(Span { end: word.start + 1, ..word }, "write “*” to multiply.").respell("*"))
        })
    }

    fn unknown_owner(&self, path: &Path) -> Fault {
        let is_known = |owner: &&Name| Owner::default().then(Owner::in_full(&owner.key)).is_some();
        let Some(stranger) = path.owners.iter().find(|owner| !is_known(owner)) else {
            return Fault::new(path.span, "a name has one fighter at most before it, and then perhaps “weapon's”.");
        };
        let written = stranger.span.of(self.text);
        let [user, target] = Role::BOTH.map(|role| self.role_word(role));
        let meant = match stranger.key.as_str() {
            "enemy" | "foe" | "opponent" | "ally" => Some(target),
            "caster" | "self" => Some(user),
            "spell" => Some(self.weapon_word()),
            _ => nearest(written, &["attacker", "defender", "weapon", "user", "target", "move"]),
        };
        let message =
            format!("a field is the {user}'s, the {target}'s or the {}'s, not the “{written}”'s.", self.weapon_word());
        Fault::new(stranger.span, message).suggest(meant)
    }

    /// The fault for a bare name that is defined, but not where this line can see it.
    fn out_of_sight(&self, key: &str, span: Span) -> Option<Fault> {
        let written = span.of(self.text);
        let on_sheet = self.field_keyed(Holder::Sheet, key).is_some();
        let readable = self.field_keyed(Holder::Attack, key).map(|field| Meaning::Field(field, Whose::Attacker));
        let is_step = self.scope.rule == Some(ATTACK)
            && self.base.is_some_and(|base| base.steps.iter().any(|step| key_of(step.name) == key));
        let is_own = self.scope.defining.as_ref().is_some_and(|name| name.key == key);
        let of_fighter = self.of_fighter(key, Whose::Attacker);
        let message = match self.scope.sight {
            Visibility::SheetAbove | Visibility::Sheet | Visibility::Owner
                if of_fighter.is_some_and(|meaning| self.is_dice(meaning)) =>
            {
                format!(
                    "“{written}” is worked out afresh at each use, so only the lines of a section such as “Attack:” can name it."
                )
            }
            Visibility::Sheet
                if of_fighter.is_none() && self.field_keyed(Holder::Switches, key).is_none() && key != "round" =>
            {
                return None;
            }
            Visibility::Sheet => format!(
                "a condition moves a number by a formula of the sheet's own fields, and “{written}” is not one of those."
            ),
            Visibility::Owner if self.field_keyed(Holder::Weapon, key).is_some() => {
                format!(
                    "this can name its owner's fields and state, and “{written}” is a {}'s field.",
                    self.weapon_word()
                )
            }
            Visibility::Owner => return None,
            Visibility::SheetAbove if on_sheet || of_fighter.is_some() => {
                format!("a field follows only from the sheet's fields above it, and “{written}” is not one of those.")
            }
            Visibility::SheetAbove => return None,
            Visibility::OneFighter if of_fighter.is_some() => {
                format!("“{written}” is both a rule option and the fighter's own. Rename one of them.")
            }
            Visibility::User | Visibility::TwoFighters if of_fighter.is_some() => return None,
            _ if is_own && self.scope.in_helper => format!("the helper “{written}” cannot use itself."),
            _ if is_own && is_step => {
                let message = format!("“{written}” is not known until this line is done.");
                return Some(Fault::new(span, message).suggest(Some("book")));
            }
            _ if is_own && self.field_keyed(Holder::Weapon, key).is_some() => return None,
            _ if is_own => format!("“{written}” is not known until this line is done, so the line cannot use it."),
            _ if let Some(below) = self.definition(key, true) => format!(
                "a line sees only the lines that run before it, and “{written}” is on line {}. Move that one up.",
                self.line_starts.line(below.span)
            ),
            _ if let Some(elsewhere) = self.definition(key, false) => {
                format!(
                    "“{written}” belongs to “{}:”, whose lines cannot be seen from here.",
                    self.headings[elsewhere.heading].title
                )
            }
            Visibility::TwoFighters if is_step => {
                format!("a step can be read only below its line. Write “{written} = book” above this one.")
            }
            Visibility::TwoFighters if let Some(step) = readable.and_then(|meaning| self.awaited_step(meaning)) => {
                format!("“{written}” is known only from the line for “{}” on.", self.base?.steps[step].name)
            }
            _ if self.table_keyed(key).is_some() => {
                format!("“{written}” is a table. Read a cell with “{written}(Row, Column)”.")
            }
            _ if readable.is_some() && key != "first_target" => {
                format!("“{written}” is known only in “Attack:” and “After:”.")
            }
            _ if readable.is_some() || key == "reply" || self.field_keyed(Holder::Action, key).is_some() => {
                format!("“{written}” is known only in an attack.")
            }
            _ => return self.as_an_option(key, span),
        };
        Some(Fault::new(span, message))
    }

    fn as_an_option(&self, key: &str, span: Span) -> Option<Fault> {
        let offers =
            |kind: &FieldKind| matches!(kind, FieldKind::Options(all) if all.iter().any(|option| option.key == key));
        self.book.word(key)?;
        let Some(field) = self.book.fields.iter().find(|field| offers(&field.kind) && !field.is_the_apps) else {
            let is_written = self.headings.iter().any(|heading| heading.section.has_rows());
            let message = format!("“{}” is a word, and a number is needed here.", span.of(self.text));
            return (is_written && self.field_keyed(Holder::Weapon, key).is_none()).then(|| Fault::new(span, message));
        };
        let needs_a_role = field.holder == Holder::Sheet && self.scope.sight != Visibility::OneFighter;
        let owner = self.owner_words(Owner {
            role: needs_a_role.then_some(Role::Attacker),
            weapon: field.holder == Holder::Weapon,
        });
        let written = span.of(self.text);
        let label = &field.label.text;
        let message = format!("“{written}” is an option of “{label}”, and can only be compared with that.");
        Some(Fault::new(span, message).suggest(Some(&format!("{owner}{label} is {written}"))))
    }

    /// The fault for a name that would be right with another owner, or with none.
    fn misowned(&self, owner: Owner, key: &str, span: Span, written: &str) -> Option<Fault> {
        let others = [(None, false), (Some(Role::Attacker), false), (owner.role, true), (None, true)];
        let mut others = others.into_iter().map(|(role, weapon)| Owner { role, weapon });
        let right = others.find(|other| self.look_up(*other, key).is_some())?;
        let mended = format!("{}{written}", self.owner_words(right));
        let message = match (right.role, right.weapon) {
            (Some(_), false) => return Some(self.whose(span, written)),
            _ if owner.role.is_some() && !matches!(self.scope.sight, Visibility::User | Visibility::TwoFighters) => {
                format!("there is only one fighter here, and no attacker or defender. Write “{mended}”.")
            }
            (_, true) => format!("“{written}” is a {}'s field. Write “{mended}”.", self.weapon_word()),
            (None, false) => format!("“{written}” has no owner. Write it alone."),
        };
        Some(Fault::new(span, message).mend(&mended))
    }

    pub(super) fn whose(&self, span: Span, written: &str) -> Fault {
        let [user, target] = Role::BOTH.map(|role| format!("{}'s {written}", self.role_word(role)));
        let either = if self.scope.sight == Visibility::User { String::new() } else { format!(" or “{target}”") };
        Fault::new(span, format!("whose “{written}”? Write “{user}”{either}.")).mend(&user)
    }

    /// The names that could stand after `owner`, each with any owner that it would still need.
    fn visible(&self, owner: Owner) -> Vec<(&str, String)> {
        let fields = self.book.fields.iter().map(|field| field.label.text.as_str());
        let state = self.book.state.iter().map(|state| state.label.text.as_str());
        let lines = self.book.lines.iter().map(|line| line.label.as_str());
        let conditions = self.book.conditions.iter().map(|condition| condition.label.text.as_str());
        let helpers = self.book.helpers.iter().map(|helper| helper.label.as_str());
        let labels = self
            .scope
            .values
            .iter()
            .map(String::as_str)
            .chain(lines)
            .chain(helpers)
            .chain(fields)
            .chain(state)
            .chain(conditions)
            .chain(["Round", "Reply", "Hero", "Uses left"]);
        let more = [owner, Owner { role: Some(Role::Attacker), ..owner }, Owner { weapon: true, ..owner }];
        let more = &more[..if owner == Owner::default() { 3 } else { 1 }];
        let with_owner = |label| {
            let key = key_of(label);
            let needed = more.iter().find(|other| self.look_up(**other, &key).is_some())?;
            Some((label, if *needed == owner { String::new() } else { self.owner_words(*needed) }))
        };
        labels.filter_map(with_owner).collect()
    }
}
