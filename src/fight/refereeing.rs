//! The referee of a tracked fight, who rolls at the table and keeps the chronicle.

use super::chronicle::Chronicle;
use super::under_way::UnderWay;
use super::{Cause, Cover, Deed, Entry, FightFault, Fighter, Scene};
use crate::combat::{AmountId, Combat, Event, Meeting, Participant, Referee, Roster, SectionRule, Side, Toss, Who};
use crate::dice::{Random, Recorder, Script, Typists};
use crate::rulebook::Solo;
use crate::rules::aids::{ReadyAmount, RolledAmount};
use crate::rules::{Fraction, Line, Pair, Ruleset, Stop};
use crate::schema::Sheet;

pub(super) struct TableReferee<'a> {
    /// As the step found it.
    pub scene: &'a Scene,
    pub system: &'a Ruleset,
    pub dice: Random,
    pub chronicle: Chronicle<'a>,
    pub under_way: Option<UnderWay<'a>>,
    /// Who may know of a toss for the first shot.
    pub shot_cover: Cover,
    /// Whose turn has come in this step. If it has dice to wait for, it is interrupted, and is then a step of its own.
    turn_of: Option<Who>,
    round: u32,
}

impl Scene {
    /// Runs part of a step on the scene's typed state. If it fails, the scene is as it was. Its dice follow from the
    /// entry, whose id is random, and are loaded as `dice` are.
    pub(super) fn play<T>(
        &mut self,
        system: &Ruleset,
        entry: &mut Entry,
        dice: &Random,
        part: impl FnOnce(&mut Combat, &mut TableReferee) -> Result<T, FightFault>,
    ) -> Result<T, FightFault> {
        let mut combat = self.combat(system, None);
        let before = combat.position.clone();
        let mut referee = TableReferee::new(self, system, None, &combat, dice.apart(entry.id, self.seed));
        let result = part(&mut combat, &mut referee)?;
        entry.deeds.extend(referee.chronicle.finish(&combat));
        self.take_in(&combat, &before);
        Ok(result)
    }
}

impl<'a> TableReferee<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        system: &'a Ruleset,
        absent: Option<&'a Sheet>,
        combat: &Combat,
        dice: Random,
    ) -> Self {
        TableReferee {
            scene,
            system,
            dice,
            chronicle: Chronicle::new(scene, absent, combat),
            under_way: None,
            shot_cover: Cover::Open,
            turn_of: None,
            round: scene.round,
        }
    }

    /// A fighter's dice outside a move. They follow from the fight, so correcting a move does not roll them again.
    pub(super) fn dice_for(&self, who: Who, round: u32) -> Random {
        self.dice.apart(self.scene.seed, round << 16 ^ who as u32)
    }

    /// The dice of a section that does not run as its fighter's turn starts. No fighter's place has these bits.
    fn own_dice(&self, who: Who, section: Solo) -> Option<Random> {
        match section {
            Solo::Order => Some(self.dice_for(who, 0)),
            Solo::Round => Some(self.dice_for(who | 1 << 15, self.round)),
            Solo::TurnEnd => Some(self.dice_for(who | 1 << 14, self.round)),
            _ => None,
        }
    }

    pub(super) fn rolled(
        &mut self,
        roster: &Roster,
        fighter: &Participant,
        formula: &str,
    ) -> Result<RolledAmount, Stop> {
        ReadyAmount::new(self.system.about(), roster.combatant(fighter.kind), formula)?
            .roll(&fighter.vitals, &mut self.dice)
    }

    fn types_turn_dice(&self, who: Who) -> bool {
        self.scene.fighters.get(who).is_some_and(Fighter::types_turn_dice)
    }

    fn cause_of(&self, section: Solo) -> Cause {
        match section {
            Solo::Dying => Cause::Dying,
            Solo::Condition(place) => {
                Cause::Condition(self.system.about().game.conditions[usize::from(place)].name().to_owned())
            }
            _ => Cause::Upkeep,
        }
    }
}

impl Referee for TableReferee<'_> {
    fn roll(&mut self, sides: i32) -> i32 {
        self.dice.between(1, sides)
    }

    fn toss(&mut self, toss: Toss) -> Side {
        let face = self.roll(2);
        let side = Toss::winner(face);
        let (verb, cover) = match toss {
            Toss::WhoStarts => ("start", Cover::Open),
            Toss::WhoShootsFirst => ("shoot first", self.shot_cover),
        };
        self.chronicle.add(Deed::public(format!("The d2 shows {face}: the {} {verb}.", side.name())).under(cover));
        side
    }

    fn attend(&mut self, who: Who, section: Solo, rule: SectionRule) -> Result<Fraction, Stop> {
        let is_dying = section == Solo::Dying;
        let is_typed = matches!(section, Solo::Turn | Solo::Condition(_) | Solo::TurnEnd) && self.types_turn_dice(who);
        let cause = self.cause_of(section);
        if let Some(under_way) = self.under_way.as_mut().filter(|_| is_dying || is_typed) {
            let value = under_way.section(who, rule);
            let diceless = if is_dying { None } else { under_way.drop_if_diceless() };
            let value = value?;
            self.chronicle.begin_section(
                who,
                cause,
                in_one_line(diceless.as_deref().unwrap_or_default()),
                diceless.is_none(),
            );
            if is_dying {
                self.chronicle.adopt();
            }
            return Ok(value);
        }
        // No step waits for the hidden, as the wait would give them away.
        let waits = self.turn_of == Some(who) && (is_typed || (is_dying && !self.scene.fighters[who].hidden));
        let script = Script::default();
        let mut own_dice = self.own_dice(who, section);
        let typists = Typists { attacker: waits, defender: waits };
        let mut recorder = Recorder::new(&script, typists, own_dice.as_mut().unwrap_or(&mut self.dice));
        let value = rule(&mut recorder);
        if waits && recorder.need.is_some() {
            return Err(Stop::Interrupted);
        }
        let lines = recorder.steps.iter().filter_map(|step| self.system.word_alone(&**step));
        let lines: Vec<Line> = lines.filter(|line| !line.is_idle).collect();
        let has_dice = !recorder.faces.is_empty();
        let value = value?;
        self.chronicle.begin_section(who, cause, in_one_line(&lines), has_dice);
        Ok(value)
    }

    fn start_turn(&mut self, roster: &Roster, who: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        let stats = self.system.stats(&roster.rules, roster.combatant(fighter.kind));
        let script = Script::default();
        let recorder = &mut Recorder::new(&script, Typists::default(), &mut self.dice);
        let acts = stats.start_turn(&mut fighter.vitals, recorder)?;
        self.chronicle.started_turn(who, fighter.vitals, (!acts).then(|| self.system.lost_turn()));
        Ok(acts)
    }

    fn attack(&mut self, roster: &Roster, &meeting: &Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        let struck = self.under_way.as_mut().and_then(|under_way| under_way.strike(roster, meeting, pair));
        Ok(struck.map(|(parties, deed)| self.chronicle.add_strike(parties, deed)).is_some())
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        let formula = &roster.formulas[amount];
        if let Some(under_way) = self.under_way.as_mut().filter(|under_way| under_way.awaits_an_amount) {
            let (value, is_overruled) = under_way.amount(roster.combatant(fighter.kind), &fighter.vitals, formula)?;
            if is_overruled {
                self.chronicle.overrule_the_move();
            }
            return Ok(value);
        }
        let typist = self.turn_of.filter(|who| self.types_turn_dice(*who));
        let RolledAmount { value, working, faces } = self.rolled(roster, fighter, formula)?;
        if let Some(who) = typist.filter(|_| !faces.is_empty()) {
            let amount = ReadyAmount::new(self.system.about(), roster.combatant(fighter.kind), formula)?;
            self.chronicle.amount.clear();
            return self.under_way.as_mut().ok_or(Stop::Interrupted)?.tick(who, &amount, &fighter.vitals);
        }
        self.chronicle.amount = if working == value.to_string() { String::new() } else { working };
        Ok(value)
    }

    /// A rule that stops must not undo the step before it.
    fn excuse(&mut self, who: Who, stop: Stop) -> Result<(), Stop> {
        if stop == Stop::Interrupted {
            return Err(stop);
        }
        let deed = Deed::aside(self.chronicle.party(who), "goes on without one of their rules, which stopped");
        self.chronicle.add_later(deed.worked(stop.to_string()));
        Ok(())
    }

    fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        match event {
            Event::RoundBegins => self.round = combat.position.round,
            Event::TurnComes => {
                self.turn_of = Some(who);
                self.dice = self.dice_for(who, combat.position.round);
            }
            _ => {}
        }
        if let Some(under_way) = &mut self.under_way {
            under_way.hear(combat, who, event);
        }
        self.chronicle.hear(combat, who, event);
    }
}

fn in_one_line(working: &[Line]) -> String {
    working.iter().map(Line::text).collect::<Vec<_>>().join("; ")
}
