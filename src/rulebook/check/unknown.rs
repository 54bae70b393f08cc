//! What to say about a name that stands for nothing where it is written.

use super::Checker;
use super::names::{Meaning, Owner, Sight};
use crate::dice::Role;
use crate::rulebook::fault::{Fault, Span, nearest};
use crate::rulebook::program::{FieldKind, Holder};
use crate::rulebook::syntax::{Name, Path, Piece, foreign_dice, key_of, loose_names, pieces};

impl Checker<'_> {
    pub(super) fn unknown(&self, path: &Path) -> Fault {
        if let Some(fault) = foreign_dice(self.text, path.span).or_else(|| self.times_in(path)) {
            return fault;
        }
        let Some(mut owner) = Owner::of(path) else { return self.unknown_owner(path) };
        let (mut key, mut span) = (path.name.key.as_str(), path.name.span);
        while !(owner == Owner::default() && self.is_a_name(key))
            && let Some((peeled, rest)) = owner.peel(key)
        {
            (owner, key, span) = (peeled, rest, span.after_first_word(self.text));
        }
        let written = span.of(self.text);
        let explained = match self.scope.sight {
            Sight::Nothing => {
                Some(Fault::new(path.span, format!("dice such as “2d6 + 1” have no names, and “{written}” is one.")))
            }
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
            let section = match owner {
                _ if meant.is_some() || self.scope.sight != Sight::TwoFighters => "",
                Owner { weapon: true, .. } => " Give it a line under “Weapon:”.",
                Owner { role: Some(_), .. } => " Give it a line under “Sheet:”, “Pools:” or “Counters:”.",
                _ => " Give it a line above this one, or under “Action:” if the attacker chooses it.",
            };
            Fault::new(span, format!("there is no “{written}”.{section}")).suggest_for(written, meant.as_deref())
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
            self.meaning(&loose_names(path.span.until_start_of(word).of(self.text)).first()?.path)?;
            is_a_sign.then(|| Fault::new(Span { end: word.start + 1, ..word }, "write “*” to multiply.").respell("*"))
        })
    }

    fn unknown_owner(&self, path: &Path) -> Fault {
        let is_known = |owner: &&Name| Owner::default().then(&owner.key).is_some();
        let Some(stranger) = path.owners.iter().find(|owner| !is_known(owner)) else {
            return Fault::new(path.span, "a name has one fighter at most before it, and then perhaps “weapon's”.");
        };
        let written = stranger.span.of(self.text);
        let meant = match stranger.key.as_str() {
            "target" | "enemy" | "foe" | "opponent" => Some("defender"),
            _ => nearest(written, &["attacker", "defender", "weapon"]),
        };
        let message = format!("a field is the attacker's, the defender's or the weapon's, not the “{written}”'s.");
        Fault::new(stranger.span, message).suggest(meant)
    }

    /// The fault for a bare name that is defined, but not where this line can see it.
    fn out_of_sight(&self, key: &str, span: Span) -> Option<Fault> {
        let written = span.of(self.text);
        let on_sheet = self.field_keyed(Holder::Sheet, key).is_some();
        let readable = self.field_keyed(Holder::Attack, key).map(|field| Meaning::Field(field, Role::Attacker));
        let is_step = self.base.is_some_and(|base| base.steps.iter().any(|step| key_of(step.name) == key));
        let is_own = self.scope.defining.as_ref().is_some_and(|name| name.key == key);
        let message = match self.scope.sight {
            Sight::SheetAbove if on_sheet || self.state_keyed(key).is_some() => {
                format!("a field follows only from the sheet's fields above it, and “{written}” is not one of those.")
            }
            Sight::SheetAbove => return None,
            Sight::OneFighter if self.of_fighter(key, Role::Attacker).is_some() => {
                format!("“{written}” is both a rule option and the fighter's own. Rename one of them.")
            }
            Sight::TwoFighters if self.of_fighter(key, Role::Attacker).is_some() => return None,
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
                    elsewhere.section.title()
                )
            }
            Sight::TwoFighters if is_step => {
                format!("a step can be read only below its line. Write “{written} = book” above this one.")
            }
            Sight::TwoFighters if let Some(step) = readable.and_then(|meaning| self.awaited_step(meaning)) => {
                format!("“{written}” is known only from the line for “{}” on.", self.base?.steps[step].name)
            }
            _ if readable.is_some() || self.field_keyed(Holder::Action, key).is_some() => {
                format!("“{written}” is known only in an attack.")
            }
            _ => return self.as_an_option(key, span),
        };
        Some(Fault::new(span, message))
    }

    fn as_an_option(&self, key: &str, span: Span) -> Option<Fault> {
        let offers =
            |kind: &FieldKind| matches!(kind, FieldKind::Options(all) if all.iter().any(|option| option.key == key));
        let field = self.book.fields.iter().find(|field| offers(&field.kind))?;
        let owner = match field.holder {
            Holder::Weapon => "weapon's ",
            Holder::Sheet if self.scope.sight == Sight::TwoFighters => "attacker's ",
            _ => "",
        };
        let (written, label) = (span.of(self.text), &field.label.text);
        let message = format!("“{written}” is an option of “{label}”, and can only be compared with that.");
        Some(Fault::new(span, message).suggest(Some(&format!("{owner}{label} is {written}"))))
    }

    /// The fault for a name that would be right with another owner, or with none.
    fn misowned(&self, owner: Owner, key: &str, span: Span, written: &str) -> Option<Fault> {
        let others = [(None, false), (Some(Role::Attacker), false), (owner.role, true), (None, true)];
        let mut others = others.into_iter().map(|(role, weapon)| Owner { role, weapon });
        let right = others.find(|other| self.look_up(*other, key).is_some())?;
        let mended = format!("{}{written}", right.words());
        let message = match (right.role, right.weapon) {
            (Some(_), false) => return Some(whose(span, written)),
            _ if owner.role.is_some() && self.scope.sight != Sight::TwoFighters => {
                format!("there is only one fighter here, and no attacker or defender. Write “{mended}”.")
            }
            (_, true) => format!("“{written}” is a weapon's field. Write “{mended}”."),
            (None, false) => format!("“{written}” has no owner. Write it alone."),
        };
        Some(Fault::new(span, message).mend(&mended))
    }

    /// The names that could stand after `owner`, each with any owner that it would still need.
    fn visible(&self, owner: Owner) -> Vec<(&str, String)> {
        let fields = self.book.fields.iter().map(|field| field.label.text.as_str());
        let state = self.book.state.iter().map(|state| state.label.text.as_str());
        let lines = self.book.lines.iter().map(|line| line.label.as_str());
        let helpers = self.book.helpers.iter().map(|helper| helper.label.as_str());
        let labels =
            self.scope.values.iter().map(String::as_str).chain(lines).chain(helpers).chain(fields).chain(state);
        let more = [owner, Owner { role: Some(Role::Attacker), ..owner }, Owner { weapon: true, ..owner }];
        let more = &more[..if owner == Owner::default() { 3 } else { 1 }];
        let with_owner = |label| {
            let key = key_of(label);
            let needed = more.iter().find(|other| self.look_up(**other, &key).is_some())?;
            Some((label, if *needed == owner { String::new() } else { needed.words() }))
        };
        labels.filter_map(with_owner).collect()
    }
}

pub(super) fn whose(span: Span, written: &str) -> Fault {
    let message = format!("whose “{written}”? Write “attacker's {written}” or “defender's {written}”.");
    Fault::new(span, message).mend(&format!("attacker's {written}"))
}
