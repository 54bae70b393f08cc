//! A sheet's moves, and the fields that a move has in every system.

mod listing;
#[cfg(test)]
mod listing_tests;
mod words;

use std::sync::LazyLock;

pub(crate) use super::sheet::PICK_KEY;
use super::sheet::{self, NAME, USUAL_KEY};
use crate::schema::{ChoiceValue, EntryId, Field, Kind, Record, Refers, limits};

pub(crate) use listing::Listing;
pub(super) use words::{COMMON_ORDERS, unless_borne};

pub(crate) use crate::rulebook::move_terms::{MOST_ATTACKS, RULE_KEY, Refill, TARGETS, Takes, Targets, Uses};

pub(crate) const LIST_KEY: &str = "weapons";

/// Set on an action whose target is its user. No field's key has a space.
pub(crate) const ON_ONESELF: &str = "on oneself";

/// Where a sheet keeps what is left of the moves that it has without listing them, by their ids.
pub(super) const UNLISTED_USES: &str = "uses left";

pub(crate) static UP_TO: LazyLock<Field> = LazyLock::new(|| {
    Field::new("up_to", "Up to", Kind::Optional { max: limits::FIGHTERS as i32, blank: "all" })
        .when(|entry| TARGETS.chosen::<Targets>(entry).is_several())
        .standard()
});
pub(crate) static TAKES: LazyLock<Field> = LazyLock::new(|| {
    Field::new("takes", "Takes", Kind::Dice { default: "1".into(), check: |text| Takes::read(text).map(drop) })
        .hint("How many of the turn's attacks it spends: a number, 0 for a free move, or “all”.")
        .standard()
});
pub(crate) static USES: LazyLock<Field> = LazyLock::new(|| {
    Field::new("uses", "Uses", Kind::Dice { default: String::new(), check: |text| Uses::read(text).map(drop) })
        .hint("Such as 3, “3 per rest”, “1 per fight” or “1 per turn”. Blank is no limit.")
        .standard()
});
pub(crate) static USES_LEFT: LazyLock<Field> = LazyLock::new(|| {
    Field::new("uses_left", "Uses left", Kind::Optional { max: limits::STAT, blank: "all" })
        .when(|entry| !USES.dice(entry).trim().is_empty())
        .standard()
});
pub(crate) static WHEN: LazyLock<Field> = LazyLock::new(|| {
    Field::new("when", "When", Kind::Text { limit: limits::NOTE })
        .hint("Automatic play makes it first whenever this holds.")
        .referring_to(Refers::StandingOrder)
        .standard()
});

/// How a move is made, whether it is a rule's or an item's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveTerms {
    pub takes: Takes,
    /// The most targets that it has, if it is for several.
    pub up_to: Option<usize>,
    /// The formula of its standing order, or nothing.
    pub when: String,
    /// Why it cannot be made as it is written.
    pub flaw: Option<String>,
}

/// One of a sheet's moves, read once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SheetMove {
    pub id: EntryId,
    pub name: String,
    /// What an action's `weapon` is for it.
    pub pick: i32,
    /// With those of its row.
    pub values: Record,
    pub targets: Targets,
    pub uses: Option<Uses>,
    /// 1 with no limit.
    pub uses_left: i32,
    pub terms: MoveTerms,
}

impl MoveTerms {
    pub(super) fn new(takes: Takes, up_to: Option<i32>, when: &str, flaw: Option<String>) -> Self {
        MoveTerms { takes, up_to: up_to.map(|most| most.max(1) as usize), when: when.trim().to_owned(), flaw }
    }
}

/// The list of a sheet's moves. To its system's `own` fields it adds those of ours whose names they leave free. `rules`
/// are the rulebook's, after `Attack`.
pub(crate) fn list(item: &'static str, own: Vec<Field>, rules: Vec<ChoiceValue>) -> Field {
    let rule = (!rules.is_empty()).then(|| {
        let choices = [ChoiceValue::new("attack", "Attack", "")].into_iter().chain(rules).collect();
        Field::new(RULE_KEY, "Rule", Kind::Choice(choices)).standard()
    });
    let ours =
        rule.into_iter().chain([&TARGETS, &UP_TO, &TAKES, &USES, &USES_LEFT, &WHEN].map(|field| Field::clone(field)));
    let is_taken = |field: &Field| own.contains(field) || (*field == *USES_LEFT && own.contains(&USES));
    let fields =
        [NAME.clone()].into_iter().chain(own.iter().cloned()).chain(ours.filter(|field| !is_taken(field))).collect();
    let (label, aliases): (_, &[&str]) = if item == "weapon" {
        ("Weapons", &["weapon", "moves", "move"])
    } else {
        ("Moves", &["move", "weapons", "weapon"])
    };
    Field::new(LIST_KEY, label, Kind::List { item, fields }).aliases(aliases)
}

impl Field {
    /// For a list of moves: whether its entries have this field of ours, and not a rulebook's of that name.
    pub(crate) fn offers(&self, standard: &Field) -> bool {
        self.parts().iter().any(|field| field == standard && field.is_standard)
    }

    /// For a list of moves: a sheet's own, and then those that everyone has. With none, it has a plain attack.
    pub(crate) fn moves(&self, sheet: &Record) -> Vec<SheetMove> {
        let mut moves: Vec<SheetMove> = self.read_moves(sheet).collect();
        if moves.is_empty() {
            moves.push(self.bare_move("Attack", 0));
        }
        moves
    }

    /// Each is read only when it is reached.
    fn read_moves(&self, sheet: &Record) -> impl Iterator<Item = SheetMove> {
        (0..).zip(self.in_play(sheet)).map(|(pick, (id, values))| self.read_move(sheet, pick, id, values))
    }

    /// One with every default.
    pub(crate) fn bare_move(&self, name: &str, pick: i32) -> SheetMove {
        self.read_move(&Record::default(), pick, name.into(), Record::default().with(&NAME.key, name))
    }

    fn read_move(&self, sheet: &Record, pick: i32, id: EntryId, values: Record) -> SheetMove {
        let blank = Record::default();
        let ours = |field: &Field| if self.offers(field) { &values } else { &blank };
        let mut flaw = None;
        let mut note = |field: &Field, fault: String| flaw = Some(format!("{}: {fault}.", field.label));
        let takes = Takes::read(&TAKES.dice(ours(&TAKES))).map_err(|fault| note(&TAKES, fault)).unwrap_or(Takes::ONE);
        let uses = Uses::read(&USES.dice(ours(&USES))).map_err(|fault| note(&USES, fault)).unwrap_or_default();
        let unlisted = sheet.get(UNLISTED_USES).and_then(|left| left.get(&*id)?.as_i64()?.try_into().ok());
        let left = USES_LEFT.given(ours(&USES_LEFT)).or(unlisted);
        SheetMove {
            name: sheet::name(&values).to_owned(),
            targets: TARGETS.chosen(ours(&TARGETS)),

            uses_left: uses.map_or(1, |uses| left.unwrap_or(uses.most).clamp(0, uses.most)),
            terms: MoveTerms::new(takes, UP_TO.given(ours(&UP_TO)), WHEN.text(ours(&WHEN)), flaw),
            id,
            pick,
            uses,
            values,
        }
    }

    /// For a list of moves: the pick of the sheet's usual one, as its uses now stand.
    pub(crate) fn usual_move(&self, sheet: &Record) -> i32 {
        picked_by(sheet).unwrap_or_else(|| {
            first_attack(self.read_moves(sheet).map(|made| (made.targets, made.terms.takes, made.uses_left))) as i32
        })
    }
}

/// What the sheet's usual action picks, if it picks a move.
pub(crate) fn picked_by(sheet: &Record) -> Option<i32> {
    sheet.get(USUAL_KEY)?.get(PICK_KEY)?.as_i64()?.try_into().ok()
}

/// The place of the usual move where none is picked, from each move's targets, what it takes and its uses left.
pub(crate) fn first_attack(mut moves: impl Iterator<Item = (Targets, Takes, i32)>) -> usize {
    moves.position(|(targets, takes, left)| targets.is_hostile() && takes != Takes::FREE && left > 0).unwrap_or(0)
}

/// The moves of a system that has no fields of its own for them.
pub(super) static PLAIN_LIST: LazyLock<Field> = LazyLock::new(|| list("move", Vec::new(), Vec::new()));
pub(super) static PLAIN_PICK: LazyLock<Field> = LazyLock::new(|| sheet::weapon(&PLAIN_LIST));
