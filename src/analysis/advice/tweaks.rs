//! The single changes that could be made to how a side plays automatically.

use serde_json::Value;
use strum::VariantArray;

use super::options::{moves_on_offer, other_values};
use super::{Ranking, Workers};

use crate::analysis::Scenario;
use crate::fight::{MoveId, Side, Targeting};
use crate::rules::aids::item::ORDER;
use crate::rules::aids::{ITEMS, Item, Trigger};
use crate::rules::moves::{PICK_KEY, SheetMove, Takes, Targets, WHEN};
use crate::rules::{About, sheet};
use crate::schema::{EntryId, Field, Kind, Record, Sheet};

/// An attack with no standing order is made when it does the most damage.
const BY_ITS_WORTH: &str = "";
const ALWAYS: &str = "yes";
const NEVER: &str = "no";
const AS_AN_OPENER: &str = "Round is 1";
const BELOW_HALF: &str = "target's HP < target's Max HP / 2";
const BELOW_A_QUARTER: &str = "target's HP < target's Max HP / 4";
/// By the fewest enemies that each asks for.
const ON_A_CROWD: [(usize, &str); 2] = [(2, "enemies(1) >= 2"), (3, "enemies(1) >= 3")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Tweak {
    Aim(Targeting),
    /// To the sheet of the squad at this place.
    Sheet(usize, SheetTweak),
}

/// It names moves by their ids, so it means the same after any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SheetTweak {
    /// A field of the usual action or of the sheet's standing orders, by the keys of its group and its own.
    Choose {
        group: String,
        field: String,
        value: Value,
    },
    /// The usual action picks this move, or leaves the choice open.
    Prefer(Option<EntryId>),
    /// A move's `When`. An empty one leaves it to automatic play.
    MoveOrder(EntryId, String),
    ItemOrder(EntryId, Value),
    /// The first is tried just before the second.
    PutBefore(MoveId, EntryId),
    /// The sheet does without it.
    Forgo(MoveId),
}

impl Tweak {
    pub(super) fn applied(&self, scenario: &Scenario, side: Side) -> Scenario {
        let mut tweaked = scenario.clone();
        match self {
            Tweak::Aim(targeting) => tweaked.targeting[side] = *targeting,
            Tweak::Sheet(squad, tweak) => tweak.apply(scenario.system.about(), &mut tweaked.squads[*squad].sheet),
        }
        tweaked
    }
}

impl SheetTweak {
    pub(super) fn apply(&self, about: &About, sheet: &mut Sheet) {
        let moves = about.move_list();
        let list_of = |made: &MoveId| if made.is_item { &*ITEMS } else { moves };
        match self {
            SheetTweak::Choose { group, field, value } => choose(sheet, group, field, value.clone()),
            SheetTweak::Prefer(id) => {
                let picked = moves_on_offer(about, sheet).into_iter().find(|made| Some(&made.id) == id.as_ref());
                choose(sheet, &about.usual.key, PICK_KEY, picked.map(|made| made.pick).into());
            }
            SheetTweak::MoveOrder(id, formula) => edit_entry(about, moves, id, sheet, &|entry| {
                // Only a blank can stand in the way of a row's own order.
                let is_needed = !formula.is_empty() || moves.row_called(entry.name()).is_some();
                entry.set(&WHEN.key, is_needed.then(|| formula.clone()));
            }),
            SheetTweak::ItemOrder(id, order) => {
                edit_entry(about, &ITEMS, id, sheet, &|entry| entry.set(&ORDER.key, order.clone()));
            }
            SheetTweak::PutBefore(made, other) => {
                // A move that everyone has gets a place by being listed.
                edit_entry(about, list_of(made), &made.id, sheet, &|_| {});
                about.edit_list(list_of(made), sheet, |entries| {
                    let Some(from) = entries.iter().position(|(id, _)| *id == made.id) else { return };
                    let entry = entries.remove(from);
                    entries.insert(entries.iter().position(|(id, _)| id == other).unwrap_or(entries.len()), entry);
                });
            }
            SheetTweak::Forgo(made) => {
                let list = list_of(made);
                let name = list.in_play(sheet).into_iter().find(|(id, _)| *id == made.id);
                if name.is_some_and(|(_, entry)| list.row_called(entry.name()).is_some_and(|row| row.is_everyones)) {
                    SheetTweak::MoveOrder(made.id.clone(), NEVER.to_owned()).apply(about, sheet);
                } else {
                    about.edit_list(list, sheet, |entries| entries.retain(|(id, _)| *id != made.id));
                }
            }
        }
    }

    /// Whether it could have this move made, or made at other times.
    pub(super) fn makes_use_of(&self, made: &MoveId) -> bool {
        match self {
            SheetTweak::Prefer(Some(id)) => !made.is_item && *id == made.id,
            SheetTweak::MoveOrder(id, formula) => !made.is_item && *id == made.id && formula != NEVER,
            SheetTweak::ItemOrder(id, _) => made.is_item && *id == made.id,
            SheetTweak::PutBefore(moved, _) => moved == made,
            _ => false,
        }
    }
}

fn choose(sheet: &mut Sheet, group: &str, field: &str, value: Value) {
    let chosen = sheet.get(group).map(Record::from).unwrap_or_default().with(field, value);
    sheet.set(group, Some(chosen).filter(|chosen| !chosen.is_empty()));
}

/// `edit` is given the entry with its row's values.
fn edit_entry(about: &About, list: &Field, id: &EntryId, sheet: &mut Sheet, edit: &dyn Fn(&mut Record)) {
    let Some((_, stored)) = list.stored_entry(sheet, id) else { return };
    let mut edited = list.with_row(&stored);
    edit(&mut edited);
    about.put_entry(list, id, list.without_row(&stored, &edited), sheet);
}

/// The usual action and the standing orders, each with the fields that are searched. A number is left alone, since it
/// may be the GM's to set.
fn groups(about: &About) -> impl Iterator<Item = (&Field, &Field)> {
    let groups = [&about.usual].into_iter().chain(&about.orders);
    let fields = groups.flat_map(|group| group.parts().iter().map(move |field| (group, field)));
    fields.filter(|(_, field)| !matches!(field.kind, Kind::Number { .. } | Kind::Pick { .. }))
}

/// Lists the tweaks that are worth trying for one side of a fight.
pub(super) struct TweakLister {
    side: Side,
    /// The standing orders that these rules can read.
    readable_orders: Vec<String>,
    /// For each squad with a choice of moves, what they do.
    squads: Vec<(usize, Vec<(EntryId, MovePurpose)>)>,
}

/// What a move was seen to do besides damage.
#[derive(Clone, Default)]
struct MovePurpose {
    heals: bool,
    conditions: Vec<String>,
}

impl TweakLister {
    pub(super) async fn new(scenario: &Scenario, side: Side, workers: &impl Workers) -> Self {
        let about = scenario.system.about();
        let mut squads = Vec::new();
        for (place, squad) in scenario.squads.iter().enumerate() {
            if squad.pick.side != side || squad.pick.count == 0 {
                continue;
            }
            let moves = about.moves(&squad.sheet);
            // What a move does is best seen when it can be paid for.
            let mut rested = squad.clone();
            about.rest(&mut rested.sheet);
            let ranking = match scenario.standing(side.other()).next().filter(|_| moves.len() > 1) {
                Some(enemy) => workers.ranking(scenario.matchup(&rested, enemy)).await.unwrap_or_default(),
                None => Ranking::default(),
            };
            let purpose = |made: SheetMove| {
                let way = ranking.ways_to_make(made.pick).next()?;
                let conditions = way.conditions.iter().map(|(name, _)| name.clone()).collect();
                Some((made.id, MovePurpose { heals: way.mean_healing > 0.0, conditions }))
            };
            squads.push((place, moves.into_iter().filter_map(purpose).collect()));
        }
        let has_orders = about.move_list().offers(&WHEN);
        let common = about.common_orders().into_iter().map(|(formula, _)| formula);
        let readable_orders = common.chain([BY_ITS_WORTH.to_owned()]).filter(|_| has_orders).collect();
        TweakLister { side, readable_orders, squads }
    }

    /// `scenario` is the one that it was made for, after any tweaks.
    pub(super) fn list(&self, scenario: &Scenario) -> Vec<Tweak> {
        let about = scenario.system.about();
        let enemies = scenario.fighters(self.side.other());
        let aims = Targeting::VARIANTS.iter().filter(|aim| enemies > 1 && **aim != scenario.targeting[self.side]);
        let mut all: Vec<Tweak> = aims.copied().map(Tweak::Aim).collect();
        for (squad, purposes) in &self.squads {
            let sheet = &scenario.squads[*squad].sheet;
            let moves = about.moves(sheet);
            let mut tweaks = of_the_usual_action(about, sheet);
            for made in &moves {
                let purpose = purposes.iter().find(|(id, _)| *id == made.id).map(|(_, purpose)| purpose);
                let mut orders = orders_for(made, &moves, purpose, enemies);
                orders.retain(|order| *order != made.terms.when && self.readable_orders.contains(order));
                tweaks.extend(orders.into_iter().map(|order| SheetTweak::MoveOrder(made.id.clone(), order)));
            }
            for (id, item) in ITEMS.identified(sheet) {
                let mut orders = other_values(&ORDER, &item, sheet);
                orders.retain(|order| Trigger::of(&item.clone().with(&ORDER.key, order.clone())) != Trigger::Formula);
                tweaks.extend(orders.into_iter().map(|order| SheetTweak::ItemOrder(id.clone(), order)));
            }
            tweaks.extend(reorderings(tried_in_turn(about, sheet)));
            all.extend(tweaks.into_iter().map(|tweak| Tweak::Sheet(*squad, tweak)));
        }
        all
    }
}

fn of_the_usual_action(about: &About, sheet: &Sheet) -> Vec<SheetTweak> {
    let mut tweaks = Vec::new();
    for (group, field) in groups(about) {
        let choose = |value| SheetTweak::Choose { group: group.key.clone(), field: field.key.clone(), value };
        tweaks.extend(other_values(field, &group.group(sheet), sheet).into_iter().map(choose));
    }
    let picked = about.move_pick().given(&about.usual_action(sheet));
    let mut attacks = moves_on_offer(about, sheet);
    attacks.retain(|made| made.targets.is_hostile() && made.terms.when.is_empty() && made.terms.takes != Takes::FREE);
    if attacks.len() > 1 && about.usual.parts().contains(about.move_pick()) {
        let others = attacks.into_iter().filter(|made| Some(made.pick) != picked);
        tweaks.extend(others.map(|made| SheetTweak::Prefer(Some(made.id))));
    }
    tweaks.extend(picked.map(|_| SheetTweak::Prefer(None)));
    tweaks
}

/// Whether a sheet would have no attack left without this move.
pub(super) fn is_the_only_attack(made: &SheetMove, moves: &[SheetMove]) -> bool {
    made.targets.is_hostile() && moves.iter().filter(|other| other.targets.is_hostile()).count() == 1
}

/// The standing orders that could suit a move. It has no `purpose` if it could not be tried.
fn orders_for(made: &SheetMove, moves: &[SheetMove], purpose: Option<&MovePurpose>, enemies: usize) -> Vec<String> {
    if is_the_only_attack(made, moves) || moves.len() == 1 {
        return vec![BY_ITS_WORTH.to_owned()];
    }
    let mut orders = vec![NEVER];
    match made.targets {
        Targets::Enemy => orders.extend([BY_ITS_WORTH, AS_AN_OPENER, BELOW_HALF]),
        Targets::Enemies => {
            orders.extend([BY_ITS_WORTH, AS_AN_OPENER]);
            orders.extend(ON_A_CROWD.iter().filter(|(fewest, _)| enemies >= *fewest).map(|(_, order)| order));
        }
        Targets::Fallen => orders.push(ALWAYS),
        Targets::Ally | Targets::Allies | Targets::User => {
            orders.extend([ALWAYS, BELOW_HALF, BELOW_A_QUARTER]);
            orders.extend(purpose.is_none_or(|purpose| !purpose.heals).then_some(AS_AN_OPENER));
        }
    }
    let conditions = purpose.into_iter().flat_map(|purpose| &purpose.conditions);
    orders.into_iter().map(String::from).chain(conditions.map(|name| format!("not target's {name}"))).collect()
}

/// The items and then the moves whose place on the sheet says when they are tried, with their names.
fn tried_in_turn(about: &About, sheet: &Sheet) -> Vec<(MoveId, String)> {
    let items = Item::all(about, sheet).into_iter().filter(|item| item.order != Trigger::Never);
    let is_tried_in_turn = |made: &SheetMove| {
        made.terms.when != NEVER
            && (!made.terms.when.is_empty() || !made.targets.is_hostile() || made.terms.takes == Takes::FREE)
    };
    let moves = about.moves(sheet).into_iter().filter(is_tried_in_turn);
    let items = items.map(|item| (MoveId { id: item.id, is_item: true }, item.name));
    items.chain(moves.map(|made| (MoveId { id: made.id, is_item: false }, made.name))).collect()
}

/// Each goes up one place, or to the top. Items always come before moves.
fn reorderings(in_turn: Vec<(MoveId, String)>) -> Vec<SheetTweak> {
    let mut tweaks = Vec::new();
    for list in in_turn.chunk_by(|one, other| one.0.is_item == other.0.is_item) {
        for (place, (made, _)) in list.iter().enumerate().skip(1) {
            let above = [place - 1].into_iter().chain((place > 1).then_some(0));
            tweaks.extend(above.map(|above| SheetTweak::PutBefore(made.clone(), list[above].0.id.clone())));
        }
    }
    tweaks
}

/// A sentence, with no full stop, for each way in which automatic play goes by one version of a sheet otherwise than by another.
pub(super) fn differences(about: &About, before: &Sheet, after: &Sheet) -> Vec<String> {
    let earlier = habits(about, before);
    let new = habits(about, after).into_iter().filter(|habit| !earlier.contains(habit));
    let mut lines: Vec<String> = new.map(|habit| format!("{} {habit}", sheet::name(after))).collect();
    let in_turn = tried_in_turn(about, after);
    let ids = |sheet| {
        let moves = about.moves(sheet).into_iter().map(|made| MoveId { id: made.id, is_item: false });
        let all = Item::all(about, sheet).into_iter().map(|item| MoveId { id: item.id, is_item: true }).chain(moves);
        all.filter(|id| in_turn.iter().any(|(other, _)| other == id)).collect::<Vec<_>>()
    };
    if ids(before) != ids(after) {
        let names: Vec<&str> = in_turn.iter().map(|(_, name)| name.as_str()).collect();
        lines.push(format!("{} tries {}", sheet::name(after), names.join(", then ")));
    }
    lines
}

/// Each thing that a tweak can set, in words that follow the fighter's name: "makes Cure in the first round".
fn habits(about: &About, sheet: &Sheet) -> Vec<String> {
    let option = |(group, field): (&Field, &Field)| {
        format!("sets {} to {}", field.label, sheet::choice_in_words(field, &group.group(sheet), sheet))
    };
    let mut habits: Vec<String> = groups(about).map(option).collect();
    let list = about.move_list();
    let usual = about.usual_action(sheet);
    habits.push(match about.move_pick().given(&usual) {
        Some(_) => format!("attacks with {} whenever they can", about.move_of(sheet, &usual).name),
        None => "makes whichever attack does the most damage".to_owned(),
    });
    let uses = |name: &str, order: &str| {
        let (first, rest) = order.split_at(order.ceil_char_boundary(1));
        format!("uses {name} {}{rest}", first.to_lowercase())
    };
    for made in about.moves(sheet) {
        habits.push(match list.standard_facts(&made.values).into_iter().find(|(field, _)| **field == *WHEN) {
            _ if made.terms.when == NEVER => format!("stops using {}", made.name),
            Some((_, order)) => uses(&made.name, &order),
            None => uses(&made.name, "only when it does the most damage"),
        });
    }
    habits.extend(ITEMS.entries(sheet).iter().map(|item| match Trigger::of(item) {
        Trigger::Never => format!("stops using {}", sheet::name(item)),
        Trigger::Formula => uses(sheet::name(item), &format!("when {}", WHEN.shown(item))),
        _ => uses(sheet::name(item), &ORDER.shown(item)),
    }));
    habits
}
