//! A sheet as something to read.

use std::sync::Arc;

use crate::rules::aids::item::pool_label;
use crate::rules::aids::{CONDITIONS, Condition, ITEMS, Item};
use crate::rules::moves::{USES_LEFT, picked_by};
use crate::rules::sheet::{ATTACKS_PER_TURN, NOTES};
use crate::rules::{About, Combatant};
use crate::schema::{EntryId, Field, Kind, Record};
use crate::ui::prelude::*;

/// What a tap on a number, or on some dice, does.
pub(in crate::ui) type OnNumber = Arc<dyn Fn(&Field) + Send + Sync>;

/// A place on a sheet that can be tapped.
#[derive(Clone)]
pub(super) enum SheetSpot {
    Value(Field),
    /// In a list.
    Entry(Field, EntryId),
    /// The end of a list.
    NewEntry(Field),
}

#[derive(Clone)]
enum Taps {
    Nowhere,
    Numbers(OnNumber),
    Everywhere(Arc<dyn Fn(SheetSpot) + Send + Sync>),
}

#[derive(Clone)]
struct SheetPage {
    fighter: Memo<Combatant>,
    /// How far the rulebook's conditions move each number, by its key.
    shifts: Memo<Vec<(String, i32)>>,
    taps: Taps,
}

/// All of a sheet but its name and its moves, for a screen that shows those in its own way.
pub(in crate::ui) fn reading_without_moves(fighter: Getter<Combatant>, on_number: Option<OnNumber>) -> AnyView {
    SheetPage::new(fighter, on_number).view(false)
}

/// A sheet's own values, with what its conditions add.
pub(in crate::ui) fn numbers(fighter: Getter<Combatant>, on_number: Option<OnNumber>) -> AnyView {
    SheetPage::new(fighter, on_number).values(&app().about())
}

/// All of a sheet but its name, where anything can be tapped.
pub(super) fn reading_to_edit(fighter: Getter<Combatant>, edit: Arc<dyn Fn(SheetSpot) + Send + Sync>) -> AnyView {
    SheetPage { taps: Taps::Everywhere(edit), ..SheetPage::new(fighter, None) }.view(true)
}

impl SheetPage {
    fn new(fighter: Getter<Combatant>, on_number: Option<OnNumber>) -> Self {
        let fighter = memo(move || fighter());
        let shifts = memo(move || {
            app().campaign.with(|campaign| campaign.system.as_conditions_leave(&campaign.head.rules, &fighter.read()))
        });
        SheetPage { fighter, shifts, taps: on_number.map_or(Taps::Nowhere, Taps::Numbers) }
    }

    fn view(&self, has_moves: bool) -> AnyView {
        let about = app().about();
        let mut parts = vec![self.state(&about), self.values(&about)];
        let own = about.sections.iter().flat_map(|section| &section.fields);
        let lists = own.filter(|field| matches!(field.kind, Kind::List { .. })).chain([&*ITEMS]);
        parts.extend(lists.filter(|list| has_moves || *list != about.move_list()).map(|list| self.list(list)));
        let notes = |sheet: &Record| NOTES.text(sheet).trim().to_owned();
        parts.push(self.unless_blank(&NOTES, "noted", notes));
        block("reading-sheet", parts)
    }

    /// Text that follows the sheet.
    fn words(&self, words: impl Fn(&Combatant) -> String + Send + Sync + 'static) -> AnyView {
        let fighter = self.fighter;
        let words = memo(move || words(&fighter.read()));
        text(move || words.get())
    }

    /// A button, if a tap there does anything.
    fn spot(&self, spot: SheetSpot, class: &'static str, contents: Vec<AnyView>) -> AnyView {
        let can_be_rolled =
            |field: &Field| matches!(field.kind, Kind::Number { .. } | Kind::Derived { .. } | Kind::Dice { .. });
        let press: Handler = match (self.taps.clone(), spot) {
            (Taps::Everywhere(edit), spot) => Arc::new(move || edit(spot.clone())),
            (Taps::Numbers(roll), SheetSpot::Value(field)) if can_be_rolled(&field) => Arc::new(move || roll(&field)),
            _ => return block(class, contents),
        };
        Button::around(contents, press).class(class).never_held().view()
    }

    fn labelled(&self, field: &Field, class: &'static str, label: &str, value: AnyView, more: AnyView) -> AnyView {
        let words = view! { <small>{label.to_owned()}</small>" "<b>{value}</b> }.into_any();
        self.spot(SheetSpot::Value(field.clone()), class, vec![words, more])
    }

    fn while_it_holds(
        &self,
        test: impl Fn(&Record) -> bool + Send + Sync + 'static,
        view: impl Fn(&SheetPage) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        let fighter = self.fighter;
        let page = self.clone();
        when(move || test(&fighter.read().sheet), move || view(&page))
    }

    fn unless_blank(&self, field: &'static Field, class: &'static str, words: fn(&Record) -> String) -> AnyView {
        self.while_it_holds(
            move |sheet| !words(sheet).is_empty(),
            move |page| {
                page.labelled(field, class, &field.label, page.words(move |fighter| words(&fighter.sheet)), nothing())
            },
        )
    }

    /// Tiles for the fighter's pools, and for any other state that is not at its default.
    fn state(&self, about: &About) -> AnyView {
        let pools =
            about.pools().enumerate().map(|(place, (pool, max))| self.pool(pool, max, pool_label(about, place)));
        let others = about.state.iter().filter(|field| !matches!(field.kind, Kind::Pool { .. }));
        let mut tiles: Vec<AnyView> = pools.chain(others.map(|field| self.unless_default(field))).collect();
        tiles.push(self.unless_blank(&CONDITIONS, "tile worded", |sheet| {
            let about = app().about();
            let borne = Condition::all(sheet);
            borne.iter().map(|condition| condition.badge(&about)).collect::<Vec<_>>().join(" · ")
        }));
        block("tiles", tiles)
    }

    fn pool(&self, pool: &Field, max: &Field, label: &str) -> AnyView {
        let pool = pool.clone();
        let limit = max.clone();
        let max = max.clone();
        let label = label.to_owned();
        let tile = move |page: &SheetPage| {
            let fighter = page.fighter;
            let left = pool.clone();
            let max = max.clone();
            let filled =
                memo(move || fighter.with(|fighter| (left.number(&fighter.sheet), max.number(&fighter.sheet))));
            let figure = text(move || format!("{}/{}", filled.get().0, filled.get().1));
            let bar = live(move || meter(f64::from(filled.get().0) / f64::from(filled.get().1.max(1))));
            page.labelled(&pool, "tile pool", &label, figure, bar)
        };
        self.while_it_holds(move |sheet| limit.number(sheet) > 0, tile)
    }

    fn values(&self, about: &About) -> AnyView {
        let is_shown =
            |field: &&Field| !matches!(field.kind, Kind::List { .. }) && about.pools().all(|(_, max)| max != *field);
        let mut own: Vec<&Field> = about.sections.iter().flat_map(|section| &section.fields).filter(is_shown).collect();
        let attacks = (!own.contains(&&*ATTACKS_PER_TURN)).then(|| self.unless_default(&ATTACKS_PER_TURN));
        let worded: Vec<&Field> = own.extract_if(.., |field| is_worded(field)).collect();
        let is_tapped_to_edit = matches!(self.taps, Taps::Everywhere(_));
        let worded_tile = |field: &Field| if is_tapped_to_edit { self.tile(field) } else { self.unless_default(field) };
        let tiles = own.into_iter().map(|field| self.tile(field)).chain(attacks);
        block("tiles", tiles.chain(worded.into_iter().map(worded_tile)).collect())
    }

    fn unless_default(&self, field: &Field) -> AnyView {
        let tested = field.clone();
        let field = field.clone();
        self.while_it_holds(move |sheet| !tested.is_default(sheet), move |page| page.tile(&field))
    }

    fn tile(&self, field: &Field) -> AnyView {
        let read = field.clone();
        let shifts = self.shifts;
        let value = self.words(move |fighter| {
            let shift = shifts.read().iter().find(|(key, _)| *key == read.key).map_or(0, |(_, shift)| *shift);
            let figure = match fighter.change_to(&read).saturating_add(shift) {
                0 => Some(read.in_words(&fighter.sheet))
                    .filter(|words| !words.is_empty())
                    .unwrap_or_else(|| "none".to_owned()),
                change => format!("{} ({change:+})", read.in_words(&fighter.sheet)),
            };
            if read.range(&fighter.sheet).is_some() { figure.replace('-', "−") } else { figure }
        });
        self.labelled(field, if is_worded(field) { "tile worded" } else { "tile" }, &field.label, value, nothing())
    }

    /// An empty list is left out, but for the moves of a sheet that can be given some here.
    fn list(&self, list: &Field) -> AnyView {
        let is_of_moves = list == app().about().move_list();
        let takes_more = is_of_moves && matches!(self.taps, Taps::Everywhere(_));
        let is_expected = takes_more && (list.has_own_parts() || !list.rows.is_empty());
        let tested = list.clone();
        let list = list.clone();
        let whole = move |page: &SheetPage| {
            let mut head = vec![subheading(&list.label)];
            if let (true, Taps::Everywhere(edit)) = (takes_more, page.taps.clone()) {
                let name = format!("Add {}", list.item());
                let list = list.clone();
                let add = Arc::new(move || edit(SheetSpot::NewEntry(list.clone())));
                head.push(
                    Button::around(vec![Icon::PLUS.view(), "Add".into_any()], add).named(&name).class("add").view(),
                );
            }
            let fighter = page.fighter;
            let listed = list.clone();
            let list = list.clone();
            let page = page.clone();
            let ids = move || listed.in_play(&fighter.read().sheet).into_iter().map(|(id, _)| id).collect();
            block("", vec![block("list-head", head), each(ids, move |id| page.entry(&list, id))])
        };
        self.while_it_holds(move |sheet| is_expected || !tested.in_play(sheet).is_empty(), whole)
    }

    fn entry(&self, list: &Field, id: EntryId) -> AnyView {
        let fighter = self.fighter;
        let spot = SheetSpot::Entry(list.clone(), id.clone());
        let list = list.clone();
        let words = memo(move || entry_words(&app().about(), &list, &id, &fighter.read().sheet).unwrap_or_default());
        let contents = live(move || {
            let [name, facts, remark] = words.get();
            let remark = (!remark.is_empty()).then(|| view! { " "<small class="remark-on">{remark}</small> });
            view! { <span><b>{name}</b>" "<small>{facts}</small>{remark}</span> }.into_any()
        });
        self.spot(spot, "written", vec![contents])
    }
}

/// Whether its value is words that need a line of their own.
fn is_worded(field: &Field) -> bool {
    matches!(field.kind, Kind::SomeOf(_) | Kind::Amounts { .. } | Kind::Text { .. })
}

/// Its name, its values, and anything that is amiss.
fn entry_words(about: &About, list: &Field, id: &EntryId, sheet: &Record) -> Option<[String; 3]> {
    let (place, (_, mut entry)) = list.in_play(sheet).into_iter().enumerate().find(|(_, (other, _))| other == id)?;
    let name = entry.name().to_owned();
    if *list == *ITEMS {
        let item = Item::read(about, id.clone(), &entry);
        let left = item.quantity.map(|left| format!("; {left} left")).unwrap_or_default();
        let flaws: Vec<String> = item.check(about).err().into_iter().chain(about.flaws_in(list, &entry)).collect();
        return Some([name, item.describe(about) + &left, flaws.join(" ")]);
    }
    let mut facts = Vec::new();
    let mut remarks = Vec::new();
    if list == about.move_list() {
        let made = list.moves(sheet).swap_remove(place);
        if made.uses.is_some() && list.offers(&USES_LEFT) {
            entry.set(&USES_LEFT.key, made.uses_left);
        }
        let has_a_choice = list.in_play(sheet).len() > 1;
        facts.extend((has_a_choice && picked_by(sheet) == Some(made.pick)).then(|| "Usual".to_owned()));
    }
    facts.extend(Some(list.entry_in_words(&entry)).filter(|words| !words.is_empty()));
    if let Some(stored) = list.entries(sheet).get(place) {
        let listing = list.listing(stored);
        if listing.is_a_slip() {
            remarks.push(listing.sentence(list.item()));
        } else if listing.is_unlisted() {
            facts.push(listing.sentence(list.item()));
        }
        remarks.extend(about.flaws_in(list, stored));
    }
    Some([name, facts.join(" · "), remarks.join(" ")])
}
