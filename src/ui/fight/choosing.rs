//! Picking a move and its targets. It needs only a fight and a draft, so a player's page can use it too.

use std::sync::Arc;

use crate::analysis::{AttackOdds, FormulaOdds, FormulaQuestion, Query};
use crate::fight::{Aim, Draft, Fight, Fighter, FighterId, MoveOffer, Pending, Usable};
use crate::rules::aids::item::pool_label;
use crate::rules::aids::{Effect, Item};
use crate::schema::so_many;
use crate::ui::attack::{brief_odds, briefest_odds, span};
use crate::ui::prelude::*;
use crate::ui::questions::Answer;

/// How much of a fighter whoever chooses may know.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ui) enum Knowledge {
    Name,
    /// Enough for the odds against them.
    Sheet,
    /// Their HP too.
    All,
}

type KnowledgeOf = Arc<dyn Fn(FighterId) -> Knowledge + Send + Sync>;

#[derive(Clone)]
pub(in crate::ui) struct Chooser {
    fight: Memo<Arc<Fight>>,
    draft: Bind<Draft>,

    knows: KnowledgeOf,
    attack: Memo<Pending>,
    usable: Memo<Option<Usable>>,
}

impl Chooser {
    pub(in crate::ui) fn new(fight: Memo<Arc<Fight>>, draft: &Bind<Draft>, knows: KnowledgeOf) -> Self {
        let drafted = draft.clone();
        // Narrating changes no odds.
        let attack = memo(move || Pending { narration: String::new(), ..drafted.get().attack });
        let usable = memo(move || fight.read().usable(&attack.read()));
        Chooser { fight, draft: draft.clone(), knows, attack, usable }
    }

    /// "Cure on Kite", for the button that makes the move.
    pub(in crate::ui) fn label(&self) -> String {
        self.fight.read().move_in_words(&self.attack.read())
    }

    fn fighter(&self, id: FighterId) -> Fighter {
        self.fight.read().scene.fighter(id).cloned().unwrap_or_default()
    }

    /// The odds of the move that `pending` gives, on one target.
    fn odds(&self, aimed: impl Fn() -> Option<(Pending, FighterId)> + Send + Sync + 'static) -> Answer<AttackOdds> {
        let fight = self.fight;
        let knows = self.knows.clone();
        Answer::to(move || {
            let (attack, target) = aimed().filter(|(_, target)| knows(*target) >= Knowledge::Sheet)?;
            let aim = attack.aims.iter().find(|aim| aim.target == target).cloned();
            let aim = aim.unwrap_or(Aim { target, ..Aim::default() });
            Some(Query::odds(fight.read().matchup(&attack, &aim).ok()?.into()))
        })
    }

    /// A button for each weapon, spell and item. One who has only the one attack gets none.
    pub(in crate::ui) fn moves(&self) -> AnyView {
        let fight = self.fight;
        let attack = self.attack;
        let chooser = self.clone();
        let offers = memo(move || fight.read().offers(&attack.read()));
        let keys = move || {
            let user = attack.read().attacker().unwrap_or_default().0;
            let key = |(place, offer): (usize, &MoveOffer)| format!("{place} {user} {:?}", offer.usable.id());
            offers.read().iter().enumerate().map(key).collect()
        };
        let one = move |key: String| {
            let place: usize = key.split(' ').next().and_then(|place| place.parse().ok()).unwrap_or(0);
            let Some(first) = offers.read().get(place).cloned() else { return nothing() };
            chooser.move_button(memo(move || offers.read().get(place).cloned().unwrap_or_else(|| first.clone())))
        };
        when(
            move || !offers.read().is_empty(),
            move || {
                view! { <div class="options moves" role="group" aria-label="Moves">{each(keys, one.clone())}</div> }
                    .into_any()
            },
        )
    }

    fn move_button(&self, offer: Memo<MoveOffer>) -> AnyView {
        let Chooser { fight, attack, usable, .. } = *self;
        let is_chosen = memo(move || usable.read().as_ref().map(Usable::id) == Some(offer.read().usable.id()));
        let made = memo(move || {
            if is_chosen.get() { attack.get() } else { fight.read().with_move(&attack.read(), &offer.read().usable) }
        });
        let outlook: Getter<String> = match offer.get_untracked().usable {
            Usable::Item(_) => self.item_outlook(offer),
            Usable::Move(_) => {
                let odds = self.odds(move || {
                    let target = made.read().aims.first().filter(|_| offer.read().hindrance.is_none())?.target;
                    Some((made.get(), target))
                });
                let knows = self.knows.clone();
                Arc::new(move || match made.read().aims.first() {
                    None => "nobody to use it on".to_owned(),
                    Some(aim) if knows(aim.target) == Knowledge::Name => String::new(),
                    Some(_) => briefest_odds(odds),
                })
            }
        };
        let words = live(move || {
            let MoveOffer { usable, price, hindrance } = offer.get();
            let reach = usable.targets().is_several().then(|| format!("×{}", made.read().aims.len()));
            let price: Vec<String> = reach.into_iter().chain(Some(price).filter(|price| !price.is_empty())).collect();
            // "Attack" alone is how the main button starts.
            let name = if usable.name() == "Attack" { "Plain attack" } else { usable.name() }.to_owned();
            let class = if hindrance.is_some() { "hindered" } else { "" };
            let below = hindrance.map_or_else(|| outlook(), |why| why.trim_end_matches('.').to_owned());
            view! { <span class=class><b>{name}</b>" "<small>{price.join(" · ")}</small></span>" "<small>{below}</small> }
                .into_any()
        });
        let draft = self.draft.clone();
        let choose = move || {
            let fight = fight.get_untracked();
            draft.set(fight.draft_of(fight.with_move(&draft.peek().attack, &offer.get_untracked().usable)));
        };
        Button::around(vec![words], Arc::new(choose)).class("button option").pressed(move || is_chosen.get()).view()
    }

    /// "heals 4–14".
    fn item_outlook(&self, offer: Memo<MoveOffer>) -> Getter<String> {
        let chooser = self.clone();
        let fight = self.fight;
        let item = memo(move || if let Usable::Item(item) = &offer.read().usable { Some(item.clone()) } else { None });
        let odds = Answer::to(move || {
            let formula = item.get()?.amount?;
            let roller = chooser.fighter(chooser.attack.read().attacker()?).combatant;
            let fight = fight.read();
            let system = fight.system.clone();
            let rules = fight.scene.rules.clone();
            Some(Query::formula(FormulaQuestion { system, rules, roller, formula }))
        });
        Arc::new(move || item.get().map(|item| item_in_words(&fight.read(), &item, odds.get())).unwrap_or_default())
    }

    /// Those whom the move is meant for, each with its odds, and then everyone else at whom it can be aimed.
    pub(in crate::ui) fn targets(&self) -> AnyView {
        let Chooser { fight, attack, usable, .. } = *self;
        let keys = |ids: Vec<FighterId>| ids.iter().map(|id| id.0.to_string()).collect::<Vec<String>>();
        let id_of = |key: String| FighterId(key.parse().unwrap_or(0));
        let first = self.clone();
        let second = self.clone();
        let meant = each(move || keys(fight.read().meant_for(&attack.read())), move |key| first.target(id_of(key)));
        let others =
            each(move || keys(fight.read().other_targets(&attack.read())), move |key| second.other(id_of(key)));
        let several = self.draft.part(
            |draft| draft.several_targets,
            |draft, several| {
                draft.several_targets = several;
                if !several {
                    draft.attack.aims.truncate(1);
                }
            },
        );
        let takes_one = move || usable.read().as_ref().is_none_or(|usable| !usable.targets().is_several());
        let several = when(takes_one, move || toggle("Several targets", several.clone()));
        let parts =
            vec![block("options targets", vec![meant]), block("row others", vec![others, several]), self.waste()];
        view! { <div class="stack tight" role="group" aria-label="Targets">{parts}</div> }.into_any()
    }

    fn is_aimed_at(&self, target: FighterId) -> Memo<bool> {
        let attack = self.attack;
        memo(move || attack.read().aims.iter().any(|aim| aim.target == target))
    }

    fn target_button(&self, target: FighterId, words: AnyView, class: &'static str) -> AnyView {
        let draft = self.draft.clone();
        let is_chosen = self.is_aimed_at(target);
        let choose = Arc::new(move || draft.update(|draft| draft.choose(target)));
        Button::around(vec![words], choose).class(class).pressed(move || is_chosen.get()).view()
    }

    fn target(&self, target: FighterId) -> AnyView {
        let chooser = self.clone();
        let named = self.clone();
        let attack = self.attack;
        let usable = self.usable;
        let has_odds = memo(move || !matches!(*usable.read(), Some(Usable::Item(_))));
        let odds = self.odds(move || has_odds.get().then(|| (attack.get(), target)));
        let name = memo(move || named.fighter(target).name().to_owned());
        let state = memo(move || chooser.state(target));
        let knows = self.knows.clone();
        let odds =
            text(
                move || {
                    if has_odds.get() && knows(target) >= Knowledge::Sheet { brief_odds(odds) } else { String::new() }
                },
            );
        let words = view! { <span><b>{text(move || name.get())}</b>" "<small>{text(move || state.get())}</small></span>" "<small>{odds}</small> };
        self.target_button(target, words.into_any(), "button option")
    }

    /// "12 HP, hidden". An ally's is out of their maximum, and is of the pool that an item refills.
    fn state(&self, target: FighterId) -> String {
        let fight = self.fight.read();
        let fighter = self.fighter(target);
        let usable = self.usable.read();
        let about = fight.system.about();
        let sheet = &fighter.combatant.sheet;
        let item = if let Some(Usable::Item(item)) = &*usable { Some(item) } else { None };
        let pool = item.map_or(0, |item| item.pool);
        let is_hostile = usable.as_ref().is_none_or(|usable| usable.targets().is_hostile());
        let figure = about.pools().nth(pool).filter(|_| (self.knows)(target) == Knowledge::All).map(|(left, most)| {
            let most = if is_hostile { String::new() } else { format!("/{}", most.number(sheet)) };
            so_many(&format!("{}{most}", left.number(sheet)), pool_label(about, pool))
        });
        let borne = item
            .map(|item| &item.condition)
            .filter(|named| fighter.combatant.conditions().iter().any(|it| it.is(named)));
        let words = figure.into_iter().chain(borne.map(|condition| condition.name().to_owned()));
        words.chain(fighter.hidden.then(|| "hidden".to_owned())).collect::<Vec<_>>().join(", ")
    }

    fn other(&self, target: FighterId) -> AnyView {
        let chooser = self.clone();
        let words = memo(move || {
            let fighter = chooser.fighter(target);
            let marks =
                fighter.absence(&chooser.fight.read().system).into_iter().chain(fighter.hidden.then_some("hidden"));
            [fighter.name()].into_iter().chain(marks).collect::<Vec<_>>().join(", ")
        });
        self.target_button(target, text(move || words.get()), "button other")
    }

    /// Names those whom an item would heal though they lack nothing, since it would still be spent.
    fn waste(&self) -> AnyView {
        let chooser = self.clone();
        let warnings = memo(move || {
            let Some(Usable::Item(Item { effect: Effect::Heal, .. })) = *chooser.usable.read() else {
                return Vec::new();
            };
            let about = chooser.fight.read().system.about().clone();
            let is_unhurt = |fighter: &Fighter| {
                about.hp().number(&fighter.combatant.sheet) >= about.max_hp.number(&fighter.combatant.sheet)
            };
            let known = chooser.attack.read().targets().into_iter().filter(|id| (chooser.knows)(*id) == Knowledge::All);
            let unhurt = known.map(|id| chooser.fighter(id)).filter(is_unhurt);
            unhurt
                .map(|fighter| format!("{} already has full HP, so this would give nothing.", fighter.name()))
                .collect()
        });
        live(move || bullets("warnings", warnings.get()))
    }
}

fn item_in_words(fight: &Fight, item: &Item, odds: Option<FormulaOdds>) -> String {
    let ends = odds.and_then(|odds| Some(span(odds.totals.first()?.0.max(0), odds.totals.last()?.0.max(0))));
    let amount = ends.or_else(|| item.amount.clone()).unwrap_or_default();
    match item.effect {
        Effect::Heal => format!("heals {amount}"),
        Effect::Damage => format!("{amount} damage"),
        Effect::Refill => format!("refills {}", so_many(&amount, pool_label(fight.system.about(), item.pool))),
        Effect::Grant | Effect::Inflict => format!("gives {}", item.condition.name()),
        Effect::Cure => format!("removes {}", item.condition.name()),
    }
}
