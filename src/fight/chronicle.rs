//! Puts what a `Combat` reports into the deeds of a log entry.

use super::{Cause, Cover, Deed, FighterId, Scene, What};
use crate::combat::{ChosenMove, Combat, Effect, Event, HeldCondition, MoveRule, Who};
use crate::rulebook::{HP, Solo};
use crate::rules::sheet;
use crate::rules::story::{Fact, FighterState, Made, Party, Reply};
use crate::rules::{About, Footing, Fraction, Vitals};
use crate::schema::{Sheet, so_many};

pub(super) struct Chronicle<'a> {
    /// As the step found it.
    scene: &'a Scene,
    /// The maker of a trap, who comes after the fighters.
    absent: Option<&'a Sheet>,
    deeds: Vec<Deed>,
    /// Those that are still under way, the innermost last.
    open: Vec<OpenDeed>,
    /// Each fighter as the deeds so far leave them.
    seen: Vec<FighterState>,
    round: u32,
    /// Those who have just been given an initiative, with its working.
    placed: Vec<(Who, String)>,
    /// The working of the formula that was last rolled.
    pub amount: String,
}

struct OpenDeed {
    place: usize,
    has_dice: bool,
    /// For a move.
    targets_left: usize,
}

impl<'a> Chronicle<'a> {
    pub(super) fn new(scene: &'a Scene, absent: Option<&'a Sheet>, combat: &Combat) -> Self {
        Chronicle {
            scene,
            absent,
            deeds: Vec::new(),
            open: Vec::new(),
            seen: combat.position.fighters.iter().map(|fighter| (fighter.vitals, fighter.footing)).collect(),
            round: scene.round.max(1),
            placed: Vec::new(),
            amount: String::new(),
        }
    }

    pub(super) fn finish(mut self, combat: &Combat) -> Vec<Deed> {
        self.tell_the_order(combat);
        self.deeds
    }

    /// A point between two turns, to `go_back` to.
    pub(super) fn mark(&mut self, combat: &Combat) -> usize {
        self.tell_the_order(combat);
        self.deeds.len()
    }

    pub(super) fn go_back(&mut self, mark: usize) {
        self.deeds.truncate(mark);
    }

    pub(super) fn party(&self, who: Who) -> Party {
        match self.scene.fighters.get(who) {
            Some(fighter) => fighter.party(FighterId(who)),
            None => Party { cover: Cover::Foe, ..Party::called(self.absent.map_or("", |maker| sheet::name(maker))) },
        }
    }

    /// Adds a deed of the step's own.
    pub(super) fn add(&mut self, deed: Deed) {
        self.deeds.push(deed);
    }

    /// Adds one that followed by itself.
    pub(super) fn add_later(&mut self, deed: Deed) {
        self.deeds.push(Deed { later: Some(self.round), ..deed });
    }

    /// Begins a deed of the step's own, which takes whatever happens until it ends.
    pub(super) fn begin(&mut self, who: Who, cause: Cause) {
        self.open.push(OpenDeed { place: self.deeds.len(), has_dice: false, targets_left: 0 });
        self.add(Deed::of(self.party(who), cause));
    }

    /// Begins the deed of a section that has been worked out, and whose effects are still to be heard.
    pub(super) fn begin_section(&mut self, who: Who, cause: Cause, working: String, has_dice: bool) {
        self.open.push(OpenDeed { place: self.deeds.len(), has_dice, targets_left: 0 });
        self.add_later(Deed::of(self.party(who), cause).worked(working));
    }

    /// Makes the deed under way the step's own, however little comes of it.
    pub(super) fn adopt(&mut self) {
        if let Some(open) = self.open.last_mut() {
            open.has_dice = true;
            self.deeds[open.place].later = None;
            self.deeds[open.place].working.clear();
        }
    }

    fn current(&mut self) -> Option<&mut Deed> {
        self.deeds.get_mut(self.open.last()?.place)
    }

    /// One that came to nothing, with no dice, is not worth a line.
    fn end(&mut self) {
        if let Some(open) = self.open.pop()
            && self.deeds[open.place].facts.is_empty()
            && !open.has_dice
        {
            self.deeds.remove(open.place);
        }
    }

    /// Adds to the move under way what its rule did to one target.
    pub(super) fn add_strike(&mut self, pair: [Who; 2], strike: &Deed) {
        let parties = pair.map(|who| self.party(who));
        let Some(Deed { cause: Cause::Move(made), facts, .. }) = self.current() else { return };
        if let Cause::Move(struck) = &strike.cause {
            made.manner.clone_from(&struck.manner);
            made.is_a_spell |= struck.is_a_spell;
            made.is_overruled |= struck.is_overruled;
        }
        // Conditions are heard as the fight gives them, with their durations.
        let own = strike.facts.iter().filter(|fact| !matches!(fact.what, What::Gains(_) | What::Loses(_)));
        facts.extend(own.map(|fact| parties[fact.who.id.unwrap_or(0).min(1)].fact(fact.what.clone())));
    }

    pub(super) fn overrule_the_move(&mut self) {
        if let Some(Deed { cause: Cause::Move(made), .. }) = self.current() {
            made.is_overruled = true;
        }
    }

    /// Tells of a built-in system's own start of a turn, where it has anything to say.
    pub(super) fn started_turn(&mut self, who: Who, vitals: Vitals, lost_turn: Option<&str>) {
        self.seen[who].0 = vitals;
        if let Some(predicate) = lost_turn {
            self.add_later(Deed::about(self.party(who), predicate));
        }
    }

    /// How a fighter has changed since this was last asked.
    fn changes(&mut self, combat: &Combat, who: Who) -> Vec<Fact> {
        let fighter = &combat.position.fighters[who];
        let now = (fighter.vitals, fighter.footing);
        let was = std::mem::replace(&mut self.seen[who], now);
        facts_between(&self.party(who), combat.roster.system.about(), &was, &now)
    }

    pub(super) fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        let about = combat.roster.system.about();
        let stored = |held: HeldCondition| combat.roster.stored(held, who);
        match event {
            Event::RoundBegins => {
                self.tell_the_order(combat);
                self.round = combat.position.round;
                for who in 0..self.scene.fighters.len() {
                    self.tell_any_fall(combat, who);
                }
            }
            Event::TurnComes => self.tell_the_order(combat),
            Event::Ran(section, value) => self.ran(combat, who, section, value),
            Event::Makes { choice, targets, is_reply } => self.begin_move(combat, choice, targets, is_reply),
            Event::Struck => self.struck(combat, who),
            Event::HasLeft(left) => self.add_working(format!("{} left", so_many(&left, "uses"))),

            Event::Pays => self.paid(combat, who),
            Event::Shifts(place, change) => self.shifted(combat, who, place, change),
            Event::Ticks(held, change) => {
                let facts = by_so_much(self.changes(combat, who), &self.party(who), change);
                let deed = Deed::of(self.party(who), Cause::Condition(stored(held).name().to_owned()));
                let working = std::mem::take(&mut self.amount);
                self.add_later(Deed { facts, working, ..deed });
            }
            Event::LosesTurn(held) => {
                let deed = Deed::of(self.party(who), Cause::Condition(stored(held).name().to_owned()));
                self.add_later(Deed { facts: vec![deed.who.fact(What::LosesTurn)], ..deed });
            }
            Event::Gains(held) => {
                let condition = stored(held);
                self.add_fact(who, What::Gains(condition.name().to_owned()), condition.describe(about));
            }
            Event::Loses(held) => {
                let condition = stored(held);
                let detail = if condition.name().is_empty() { condition.badge(about) } else { String::new() };
                self.add_fact(who, What::Loses(condition.name().to_owned()), detail);
                if self.open.is_empty() {
                    self.tell_any_fall(combat, who);
                }
            }
        }
    }

    /// With no deed under way, it is one that followed by itself.
    fn add_fact(&mut self, who: Who, what: What, detail: String) {
        let fact = Fact { detail, ..self.party(who).fact(what) };
        // What ends after a lost turn is no part of the deed that lost it.
        let is_overtaken = self.open.last().is_some_and(|open| open.place + 1 < self.deeds.len());
        match self.current().filter(|_| !(is_overtaken && matches!(fact.what, What::Loses(_)))) {
            Some(deed) => deed.facts.push(fact),
            None => self.add_later(Deed { who: fact.who.clone(), facts: vec![fact], ..Deed::default() }),
        }
    }

    fn add_facts(&mut self, facts: Vec<Fact>) {
        if let Some(deed) = self.current() {
            deed.facts.extend(facts);
        }
    }

    fn add_working(&mut self, working: String) {
        if let Some(deed) = self.current().filter(|_| !working.is_empty()) {
            deed.working = [deed.working.as_str(), &working].join("; ").trim_start_matches("; ").to_owned();
        }
    }

    /// `Down` may read a condition or the round, and so come true or false with no rule run.
    pub(super) fn tell_any_fall(&mut self, combat: &Combat, who: Who) {
        if self.seen[who].1 != combat.position.fighters[who].footing {
            for fact in self.changes(combat, who) {
                self.add_fact(who, fact.what, fact.detail);
            }
        }
    }

    fn ran(&mut self, combat: &Combat, who: Who, section: Solo, value: Fraction) {
        let mut facts = self.changes(combat, who);
        let can_lose_the_turn = matches!(section, Solo::Turn | Solo::Condition(_));
        if can_lose_the_turn && !value.is_yes() && self.seen[who].1 == Footing::Standing {
            facts.push(self.party(who).fact(What::LosesTurn));
        }
        self.add_facts(facts);
        let gives_a_place = match section {
            Solo::Order => combat.roster.system.about().has_initiative,
            Solo::Round => combat.roster.game().sorts_each_round,
            _ => false,
        };
        if let Some(open) = self.open.last_mut().filter(|_| gives_a_place) {
            open.has_dice = false;
            self.placed.push((who, std::mem::take(&mut self.deeds[open.place].working)));
        }
        self.end();
    }

    fn tell_the_order(&mut self, combat: &Combat) {
        let placed = std::mem::take(&mut self.placed);
        let fact = |who: &Who| {
            let (_, working) = placed.iter().find(|(other, _)| other == who)?;
            Some(Fact { detail: working.clone(), ..self.party(*who).fact(What::Placed) })
        };
        let facts: Vec<Fact> = combat.position.order.iter().filter_map(fact).collect();
        if !facts.is_empty() {
            self.add_later(Deed { cause: Cause::Initiative, facts, ..Deed::default() });
        }
    }

    fn begin_move(&mut self, combat: &Combat, choice: ChosenMove, targets: &[Who], is_reply: bool) {
        let (_, name) = combat.roster.character(combat.position.fighters[choice.user].kind).id_and_name(choice.place);
        let user = self.party(choice.user);
        let began = self.deeds.iter().find(|deed| matches!(deed.cause, Cause::Move(_)));
        let reply = if began.is_some_and(|first| first.who == user) { Reply::Again } else { Reply::Back };
        let made = Made {
            name: name.to_owned(),
            manner: format!("with {name}"),
            reply: is_reply.then_some(reply),
            ..Made::default()
        };
        self.open.push(OpenDeed { place: self.deeds.len(), has_dice: true, targets_left: targets.len() });
        self.add(Deed::of(user, Cause::Move(made)));
        // A written rule says for itself how it went on each target, and a wound is told with its amount.
        let rule = combat.move_at(choice.user, choice.place).rule;
        if !matches!(rule, MoveRule::Written | MoveRule::Effect(Effect::Shift { sign: ..0, .. }, _)) {
            self.add_facts(targets.iter().map(|target| self.party(*target).fact(What::Reached)).collect());
        }
    }

    /// An item's user has paid for it.
    fn paid(&mut self, combat: &Combat, user: Who) {
        for fact in self.changes(combat, user) {
            if let Some(Deed { cause: Cause::Move(made), .. }) = self.current() {
                made.is_a_spell |= fact.what.spends_magic();
            }
            self.add_working(match fact.what {
                What::Number(label, from, to) => format!("{label} {from} → {to}"),
                _ => fact.detail,
            });
        }
    }

    fn shifted(&mut self, combat: &Combat, who: Who, place: usize, change: i32) {
        let mut facts = self.changes(combat, who);
        let is_a_blow = self.current().is_some_and(|deed| deed.targets().all(|fact| fact.what != What::Reached));
        if place == HP {
            facts = by_so_much(facts, &self.party(who), change);
        }
        if let Some(fact) = facts.first_mut().filter(|_| is_a_blow) {
            fact.what = What::Hit((-change).into());
        }
        self.add_facts(facts);
    }

    fn struck(&mut self, combat: &Combat, target: Who) {
        let user = self.current().and_then(|deed| deed.who.id).unwrap_or(target);
        for who in [target, user] {
            let footing = self.changes(combat, who).into_iter().filter(|fact| is_of_footing(&fact.what));
            for fact in footing {
                if let Some(deed) = self.current().filter(|deed| !deed.facts.contains(&fact)) {
                    deed.facts.push(fact);
                }
            }
        }
        if let Some(open) = self.open.last_mut() {
            open.targets_left = open.targets_left.saturating_sub(1);
            if open.targets_left == 0 {
                self.end();
            }
        }
    }
}

pub(super) fn is_of_footing(what: &What) -> bool {
    matches!(what, What::Falls | What::Dies | What::Rises)
}

/// As `What::between`, with the HP that it left.
pub(super) fn facts_between(party: &Party, about: &About, was: &FighterState, now: &FighterState) -> Vec<Fact> {
    let fact = |what: What| match what {
        What::Hp(_) => Fact { detail: format!("HP {} → {}", was.0.hp(), now.0.hp()), ..party.fact(what) },
        _ => party.fact(what),
    };
    What::between(about, was, now).into_iter().map(fact).collect()
}

/// Has some facts start with a change of HP, even of none. A loss is told whole, though HP stops at 0
/// and a shield may take some of it.
pub(super) fn by_so_much(mut facts: Vec<Fact>, party: &Party, change: i32) -> Vec<Fact> {
    if !matches!(facts.first(), Some(Fact { what: What::Hp(_), .. })) {
        facts.insert(0, party.fact(What::Hp(0)));
    }
    if change < 0 {
        facts[0].what = What::Hp(change.into());
        for fact in &mut facts {
            if let What::Number(label, from, to) = &fact.what {
                fact.detail = format!("{label} {from} → {to}");
            }
        }
    }
    facts
}
