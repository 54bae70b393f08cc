//! Fighters who differ only in name and state. Six ogres are one character.

use super::{Entrant, KindId, Manner, Move, Side};
use crate::rulebook::{self, HERO, Numbers};
use crate::rules::aids::{Condition, Item};
use crate::rules::moves::{MoveTerms, PICK_KEY, Refill, SheetMove, Takes, Targets, picked_by};
use crate::rules::sheet::{NAME, PLAYER, UNARMED};
use crate::rules::{About, Rest, Vitals};
use crate::schema::{Action, EntryId, Sheet};

/// What makes two entrants one character.
#[derive(PartialEq)]
pub(super) struct CharacterKey {
    /// Without a name or any state but the kept numbers that they began with. It says which side they are on.
    pub sheet: Sheet,
    /// By `Manner`.
    actions: [Action; 3],
    one_offs: [Vec<Condition>; 2],
    repeats_one_move: bool,
}

pub(crate) struct Character {
    pub(super) likeness: CharacterKey,
    pub items: Vec<Item>,
    /// The sheet's moves, and last, fighting unarmed.
    pub listed: Vec<SheetMove>,
    /// One for each item, and then for each of those listed.
    pub moves: Vec<Move>,
    /// The places of the moves that have a standing order.
    pub(super) ordered: Vec<usize>,
    /// By `Manner`.
    pub(super) attacks: [Attacks; 3],
    /// The places of the moves that the sheet and the usual action pick.
    pub(super) picked_by_the_sheet: Option<usize>,
    pub(super) picked: Option<usize>,
    /// By `Manner`: whether the plain action is any different.
    pub(super) has_a_fallback: [bool; 3],
    pub(super) refills_each_turn: bool,
    /// As they are when a move's worth is worked out.
    pub(super) fresh: Vitals,
    pub maxima: Numbers,
    pub attacks_per_turn: u8,
    pub strikes_first: bool,
    /// The first is how they are with no condition, and all their uses.
    pub(super) kinds: Vec<KindId>,
}

/// The places of the moves at enemies that have no standing order.
pub(super) struct Attacks {
    /// The free ones and then the picked one. The first that can be made is made.
    pub preferred: Vec<usize>,
    /// These are chosen among by their worth.
    pub others: Vec<usize>,
}

impl CharacterKey {
    pub(super) fn of(about: &About, entrant: &Entrant) -> Self {
        let mut sheet =
            entrant.combatant.sheet.clone().with(&NAME.key, ()).with(&PLAYER.key, entrant.side == Side::Heroes);
        about.carry_state(&Sheet::default(), &mut sheet);
        about.refill_uses(&mut sheet, Refill::Never);
        let began_with = entrant.began_with.as_ref().unwrap_or(&entrant.combatant.sheet);
        for key in &about.game.kept {
            sheet.set(key, began_with.get(key).cloned());
        }
        let plain = Action::default().with(PICK_KEY, entrant.later.get(PICK_KEY).cloned());
        CharacterKey {
            sheet,
            actions: [entrant.later.clone(), entrant.combatant.action.clone(), plain],
            one_offs: entrant.one_offs.clone(),
            repeats_one_move: entrant.repeats_one_move,
        }
    }
}

impl Character {
    /// `moves` has one for each of the items.
    pub(super) fn new(
        about: &About,
        likeness: CharacterKey,
        entrant: &Entrant,
        items: Vec<Item>,
        mut moves: Vec<Move>,
    ) -> Self {
        let mut listed = about.moves(&likeness.sheet);
        listed.push(about.move_list().bare_move(UNARMED, -1));

        for made in &listed {
            let free_before = moves[items.len()..].iter().filter(|made| made.takes == Takes::FREE).count();
            moves.push(Move::of_listed(moves.len(), free_before, made));
        }

        let place_of = |pick: Option<i32>| Some(items.len() + listed.iter().position(|made| Some(made.pick) == pick)?);
        let picks = likeness.actions.each_ref().map(|action| place_of(about.move_pick().given(action)));
        let is_played = |made: &&Move| !likeness.repeats_one_move && made.place + 1 < moves.len();
        let played: Vec<&Move> = moves.iter().filter(is_played).collect();
        let attacks = picks.map(|picked| {
            let picked = picked.filter(|place| likeness.repeats_one_move || !moves[*place].has_an_order);
            let unordered = played.iter().filter(|made| !made.has_an_order && made.place >= items.len());
            let (free, others): (Vec<usize>, Vec<usize>) =
                unordered.map(|made| made.place).partition(|place| moves[*place].takes == Takes::FREE);
            Attacks {
                preferred: free.into_iter().chain(picked).collect(),
                others: others.into_iter().filter(|place| Some(*place) != picked).collect(),
            }
        });
        let differs =
            |action: &Action| about.attack.iter().any(|field| field.key != PICK_KEY && !field.is_default(action));

        let mut fresh = about.vitals(&likeness.sheet);
        Rest::FULL.refill(about, &about.maxima(&likeness.sheet), &mut fresh);
        fresh.numbers[rulebook::CONDITIONS] = 0;
        fresh.numbers[HERO] = (entrant.side == Side::Heroes).into();
        Character {
            ordered: played.iter().filter(|made| made.has_an_order).map(|made| made.place).collect(),
            attacks,
            picked_by_the_sheet: place_of(picked_by(&likeness.sheet)),
            picked: picks[Manner::Usual as usize],
            has_a_fallback: likeness.actions.each_ref().map(|action| !likeness.repeats_one_move && differs(action)),
            refills_each_turn: moves.iter().any(|made| made.uses.is_some_and(|uses| uses.refill == Refill::Turn)),
            fresh,
            maxima: about.maxima(&likeness.sheet),
            attacks_per_turn: entrant.combatant.attacks_per_turn(),
            strikes_first: false,
            kinds: Vec::new(),
            likeness,
            items,
            listed,
            moves,
        }
    }

    pub(super) fn opens_differently(&self) -> bool {
        let CharacterKey { actions, one_offs, .. } = &self.likeness;
        actions[0] != actions[1] || one_offs.iter().any(|list| !list.is_empty())
    }

    /// Fighting unarmed counts only where they pick that.
    pub(crate) fn has_move(&self, place: usize) -> bool {
        place + 1 < self.moves.len() || self.picked == Some(place)
    }

    /// The move at a place, unless that is an item.
    pub(crate) fn listed_at(&self, place: usize) -> Option<&SheetMove> {
        self.listed.get(place.checked_sub(self.items.len())?)
    }

    /// The place of the move that an action's `weapon` picks.
    pub(crate) fn place_of_pick(&self, pick: i32) -> Option<usize> {
        Some(self.items.len() + self.listed.iter().position(|made| made.pick == pick)?)
    }

    /// An item and a move may share an id.
    pub(crate) fn id_and_name(&self, place: usize) -> (&EntryId, &str) {
        match self.listed_at(place) {
            Some(made) => (&made.id, &made.name),
            None => (&self.items[place].id, &self.items[place].name),
        }
    }

    /// Why the move at a place cannot be made as it is written.
    pub(crate) fn flaw(&self, place: usize) -> Option<&str> {
        self.terms(place).flaw.as_deref()
    }

    fn terms(&self, place: usize) -> &MoveTerms {
        self.listed_at(place).map_or_else(|| &self.items[place].terms, |made| &made.terms)
    }

    /// An item is used with no move picked.
    pub(crate) fn action(&self, place: usize, manner: Manner) -> Action {
        self.likeness.actions[manner as usize]
            .clone()
            .with(PICK_KEY, self.listed_at(place).map_or(-1, |made| made.pick))
    }

    /// Their own and their target's.
    pub(super) fn one_offs(&self, manner: Manner) -> [Vec<Condition>; 2] {
        if manner == Manner::Opening { self.likeness.one_offs.clone() } else { Default::default() }
    }

    /// The one move that they make with each of their attacks for as long as the rules allow it, if there is one.
    pub(crate) fn steady_move(&self, manner: Manner) -> Option<usize> {
        let Attacks { preferred, others } = &self.attacks[manner as usize];
        let (([place], _) | ([], [place])) = (&preferred[..], &others[..]) else { return None };
        let made = &self.moves[*place];
        let is_single = made.targets == Targets::Enemy && made.takes == Takes::ONE && made.uses.is_none();
        (is_single && self.flaw(*place).is_none() && self.ordered.is_empty()).then_some(*place)
    }

    /// Every move that automatic play might choose for them, and the manner in which it would be made.
    pub(crate) fn automatic_moves(&self, manner: Manner) -> impl Iterator<Item = (&Move, Manner)> {
        let manners = [manner].into_iter().chain(self.has_a_fallback[manner as usize].then_some(Manner::Plain));
        manners.flat_map(move |manner| {
            let Attacks { preferred, others } = &self.attacks[manner as usize];
            self.ordered.iter().chain(preferred).chain(others).map(move |place| (&self.moves[*place], manner))
        })
    }

    pub(crate) fn has_orders(&self) -> bool {
        !self.ordered.is_empty()
    }

    /// The `When` of the move at a place, or nothing.
    pub(super) fn standing_order(&self, place: usize) -> &str {
        &self.terms(place).when
    }

    /// Whether any of their standing orders has this in it, and so may read what it names.
    pub(super) fn mentions(&self, word: &str) -> bool {
        (0..self.moves.len()).any(|place| self.standing_order(place).to_lowercase().contains(word))
    }

    /// Whether they have anything else to try when that move is refused.
    pub(crate) fn has_alternatives(&self) -> bool {
        self.has_a_fallback.contains(&true)
            || self.attacks.iter().any(|attacks| attacks.preferred.len() + attacks.others.len() > 1)
    }
}
