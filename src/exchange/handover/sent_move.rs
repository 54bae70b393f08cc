//! A move that a player sends to the GM. It has no dice: those are rolled when the GM takes it.

use serde::{Deserialize, Serialize};

use super::news::moves_made;
use super::{News, PlayerOutlook};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::envelope::is_id;
use crate::fight::{Actor, Fight, FightFault, Fighter, FighterId, MoveId, Pending, PendingKind, Phase, TableAction};
use crate::rules::{About, Combatant};
use crate::schema::{Action, FightId, Kind, SheetId, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SentMove {
    pub fight: FightId,
    hero: SheetId,
    /// How many moves that hero had made, as far as the player knew.
    after: usize,
    /// `None` is a pass.
    made: Option<MoveId>,
    /// How it is made, with what it picks by id.
    action: Action,
    targets: Vec<String>,
    /// "Mina: Cure on Kite", for where it cannot be matched with a fight.
    pub words: String,
    pub narration: String,
}

impl SentMove {
    /// With no `pending` move, it is a pass. `None` if that hero is in no fight of the GM's.
    pub(crate) fn of(news: &News, outlook: &PlayerOutlook, pending: Option<&Pending>, narration: &str) -> Option<Self> {
        let fight = &outlook.fight;
        let hero = fight.scene.fighter(outlook.hero).ok()?;
        let mut sent = SentMove {
            fight: news.id.clone(),
            hero: hero.source.clone(),
            after: news.hero(&hero.source)?.moves?,
            words: format!("{}: Pass", hero.name()),
            narration: narration.trim().to_owned(),
            ..SentMove::default()
        };
        if let Some(pending) = pending {
            let name = |id| fight.scene.fighter(id).ok().map(|target| target.name().to_owned());
            sent.made = Some(fight.usable(pending)?.id());
            sent.action = fight.system.about().picks_by_id(&hero.combatant.sheet, &pending.action);
            sent.targets = pending.targets().into_iter().filter_map(name).collect();
            sent.words = format!("{}: {}", hero.name(), fight.move_in_words(pending));
        }
        Some(sent)
    }

    pub(in crate::exchange) fn check(&self) -> Result<(), String> {
        let is_long = |text: &str| text.chars().count() > limits::NOTE;
        if !is_id(&self.fight)
            || self.targets.len() > limits::FIGHTERS
            || is_long(&self.words)
            || is_long(&self.narration)
        {
            return Err("Its move has no proper fight, too many targets or too long a narration.".to_owned());
        }
        Ok(())
    }

    fn hero_in<'a>(&self, fight: &'a Fight) -> Option<(FighterId, &'a Fighter)> {
        fight.scene.in_order().find(|(_, fighter)| fighter.in_person && fighter.source == self.hero)
    }

    /// Whether the hero has moved since it was sent, as they have once it is taken.
    pub(crate) fn is_overtaken(&self, fight: &Fight) -> bool {
        self.hero_in(fight).is_some_and(|(id, _)| moves_made(fight, id) > self.after)
    }

    /// The move in the GM's own fight, if it is its hero's turn. `None` is a pass.
    pub(crate) fn declared_in(&self, fight: &Fight) -> Result<Option<Pending>, String> {
        let (id, hero) = self.hero_in(fight).ok_or("That hero is not in the fight.")?;
        check_the_turn(fight, id, hero)?;
        let Some(made) = &self.made else { return Ok(None) };
        let about = fight.system.about();
        let sheet = &hero.combatant.sheet;
        let does = if made.is_item { PendingKind::Item(made.id.clone()) } else { PendingKind::Move };
        let action = about.picks_by_place(sheet, &self.action);
        Combatant { action: action.clone(), ..hero.combatant.clone() }.check(about)?;
        let mut pending = Pending { does, ..Pending::new(Actor::Fighter(id), action, &[]) };
        let usable = fight.usable(&pending).filter(|usable| usable.id() == *made);
        if usable.is_none() || count_picked(about, &pending.action) != count_picked(about, &self.action) {
            let name = hero.name();
            return Err(format!(
                "{name} has no such move in this fight. Have them send their sheet, and update from it."
            ));
        }
        pending.aims = Pending::new(Actor::Fighter(id), Action::default(), &self.targets_in(fight, &pending)?).aims;
        pending.narration.clone_from(&self.narration);
        Ok(Some(pending))
    }

    /// Any who have since fallen or left are dropped, so long as someone remains.
    fn targets_in(&self, fight: &Fight, pending: &Pending) -> Result<Vec<FighterId>, String> {
        let meant = fight.meant_for(pending);
        let find = |name: &String| {
            let (id, target) = fight.scene.in_order().find(|(_, fighter)| fighter.name() == name && !fighter.hidden)?;
            (meant.contains(&id) || target.is_standing(&fight.system)).then_some(id)
        };
        let targets: Vec<FighterId> = self.targets.iter().filter_map(find).collect();
        if targets.is_empty() {
            return Err(format!("It is aimed at {}, whom it can no longer take.", self.targets.join(", ")));
        }
        Ok(targets)
    }

    /// Plays it. If it is refused, nothing has happened.
    pub(crate) fn take_into(&self, campaign: &mut Campaign, random: &mut Random) -> Result<(), String> {
        let fight = campaign.fights.get(&self.fight).ok_or("That fight is no longer here.")?;
        let declared = self.declared_in(fight)?;
        let play = |fight: &mut Fight| match declared {
            Some(pending) => fight.attack(pending, random),
            None => fight.act(TableAction::Pass, &self.narration, random),
        };
        campaign.play(&self.fight, play).map_err(|fault| fault.to_string())
    }
}

fn check_the_turn(fight: &Fight, id: FighterId, hero: &Fighter) -> Result<(), String> {
    let holder = fight.scene.holder(&fight.system).and_then(|holder| fight.scene.fighter(holder).ok());
    match (hero.absence(&fight.system), holder) {
        _ if fight.scene.phase != Phase::Running || fight.scene.outcome(&fight.system).is_some() => {
            Err("The fight is over.".to_owned())
        }
        _ if fight.pending.is_some() => Err(FightFault::AttackUnderWay.to_string()),
        (Some(absence), _) => Err(format!("{} is out of the fight: {absence}.", hero.name())),
        _ if fight.scene.awaited(&fight.system) == Some(id) => {
            Err(format!("{}'s turn begins with a roll. Make that first, then open this link again.", hero.name()))
        }
        _ if fight.has_turn(id) => Ok(()),
        (None, holder) => {
            let holder = holder.map_or("nobody", Fighter::name);
            Err(format!("It is {holder}'s turn. Open this link again on {}'s.", hero.name()))
        }
    }
}

/// How many skills and the like an action names. One that a sheet lacks is dropped as the action crosses to it.
fn count_picked(about: &About, action: &Action) -> usize {
    let lists = about.picks().filter(|(pick, _)| matches!(pick.kind, Kind::Picks { .. }));
    lists.map(|(pick, _)| pick.names(action).len()).sum()
}
