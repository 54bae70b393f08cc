//! The referee of a tracked fight, who rolls at the table and puts what happens into the log's words.

use super::attack::UnderWay;
use super::{Cover, Entry, Fault, Fighter, FighterId, Remark, Scene};
use crate::combat::{AmountId, Combat, Event, Meeting, Participant, Referee, Roster, SectionRule, Side, Toss, Who};
use crate::dice::{Random, Recorder, Script, Typists};
use crate::rulebook::{HP, Solo};
use crate::rules::aids::{ReadyAmount, Rolled};
use crate::rules::{Fraction, Line, Pair, Ruleset, Stop};

pub(super) struct TableReferee<'a> {
    /// As the step found it.
    pub scene: &'a Scene,
    pub system: &'a Ruleset,
    pub dice: Random,
    /// The faces of the next formula's dice, or nothing to have them rolled.
    pub typed: String,
    pub attack: Option<UnderWay<'a>>,
    /// Who may know of a toss for the first shot.
    pub shot_cover: Cover,
    pub remarks: Vec<Remark>,
    /// Whoever has used an item.
    user: Option<FighterId>,
    /// The figures that the next remark will give.
    details: Vec<String>,
    /// Whether the last section rolled dice, and its working.
    worked: Option<(bool, String)>,
}

/// What a rule about one fighter came to.
struct Worked<T> {
    value: T,
    rolled_dice: bool,
    working: String,
}

impl Scene {
    /// Runs part of a step on the scene's typed state. If it fails, the scene is as it was. Its dice follow from the
    /// entry, whose id is random, and are loaded as `dice` are.
    pub(super) fn play<T>(
        &mut self,
        system: &Ruleset,
        entry: &mut Entry,
        dice: &Random,
        part: impl FnOnce(&mut Combat, &mut TableReferee) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut combat = self.combat(system, None);
        let before = combat.position.clone();
        let mut referee = TableReferee::new(self, system, dice.apart(entry.id, self.seed));
        let result = part(&mut combat, &mut referee)?;
        entry.user = referee.user.or(entry.user);
        entry.remarks.append(&mut referee.remarks);
        self.take_in(&combat, &before);
        Ok(result)
    }
}

impl<'a> TableReferee<'a> {
    pub(super) fn new(scene: &'a Scene, system: &'a Ruleset, dice: Random) -> Self {
        let (remarks, details) = Default::default();
        TableReferee {
            scene,
            system,
            dice,
            typed: String::new(),
            attack: None,
            shot_cover: Cover::Open,
            remarks,
            user: None,
            worked: None,
            details,
        }
    }

    fn fighter(&self, who: Who) -> &'a Fighter {
        &self.scene.fighters[who]
    }

    fn remark(&mut self, who: Who, predicate: &str, detail: String) {
        self.remarks.push(Remark::about(self.fighter(who), predicate).detailed(detail));
    }

    /// A fighter's dice outside an attack. They follow from the fight, so correcting an attack does not roll them again.
    pub(super) fn dice_for(&self, who: Who, round: u32) -> Random {
        self.dice.apart(self.scene.seed, round << 16 ^ who as u32)
    }

    fn work_out<T>(
        system: &Ruleset,
        dice: &mut Random,
        rule: impl FnOnce(&mut Recorder) -> Result<T, Stop>,
    ) -> Result<Worked<T>, Stop> {
        let script = Script::default();
        let mut recorder = Recorder::new(&script, Typists::default(), dice);
        let value = rule(&mut recorder)?;
        let lines: Vec<Line> = recorder.steps.iter().filter_map(|step| system.word_alone(&**step)).collect();
        let working = lines.iter().map(Line::text).collect::<Vec<_>>().join("; ");
        Ok(Worked { value, rolled_dice: !recorder.faces.is_empty(), working })
    }

    pub(super) fn rolled(&mut self, roster: &Roster, fighter: &Participant, formula: &str) -> Result<Rolled, Stop> {
        let amount = ReadyAmount::new(self.system.about(), roster.combatant(fighter.kind), formula)?;
        amount.roll(&fighter.vitals, &std::mem::take(&mut self.typed), &mut self.dice)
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
        self.remarks
            .push(Remark { cover, ..Remark::public(format!("The d2 shows {face}: the {} {verb}.", side.name())) });
        side
    }

    fn attend(&mut self, who: Who, section: Solo, rule: SectionRule) -> Result<Fraction, Stop> {
        let mut own_dice = (section == Solo::Order).then(|| self.dice_for(who, 0));
        let worked = Self::work_out(self.system, own_dice.as_mut().unwrap_or(&mut self.dice), |umpire| rule(umpire))?;
        self.worked = Some((worked.rolled_dice, worked.working));
        Ok(worked.value)
    }

    fn start_turn(&mut self, roster: &Roster, who: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        let stats = self.system.stats(&roster.rules, roster.combatant(fighter.kind));
        let before = fighter.vitals;
        let Worked { value: acts, rolled_dice, working } =
            Self::work_out(self.system, &mut self.dice, |umpire| stats.start_turn(&mut fighter.vitals, umpire))?;
        if !fighter.vitals.stands() {
            self.remark(who, "is down as their turn starts", working);
        } else if !acts {
            self.remark(who, self.system.lost_turn(), working);
        } else if (rolled_dice || before != fighter.vitals) && !working.is_empty() {
            self.remark(who, "starts their turn", working);
        }
        Ok(acts)
    }

    fn attack(&mut self, _: &Roster, meeting: Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        Ok(self.attack.as_mut().is_some_and(|attack| attack.play_on(self.scene, self.system, meeting.nth, pair)))
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        let Rolled { value, working, .. } = self.rolled(roster, fighter, &roster.formulas[amount])?;
        if working != value.to_string() {
            self.details.insert(0, working);
        }
        Ok(value)
    }

    /// A rule that stops must not undo the step before it.
    fn excuse(&mut self, who: Who, stop: Stop) -> Result<(), Stop> {
        self.remark(who, "starts the turn without one of its rules, which stopped", stop.to_string());
        Ok(())
    }

    /// A condition's name is among the details, which the players are not shown of a foe.
    fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        let about = self.system.about();
        let vitals = &combat.position.fighters[who].vitals;
        let down = if vitals.stands() { "" } else { ", and is down" };
        let label = |place| about.numbers().nth(place).map_or("", |field| field.label.trim_end_matches(" left"));
        let stored = |borne| combat.roster.stored(borne, who);
        let (predicate, cause) = match event {
            Event::TurnComes => return self.dice = self.dice_for(who, combat.position.round),
            Event::RoundBegins | Event::Makes { .. } | Event::Struck => return,
            Event::Ran(section, value) => {
                let (rolled_dice, working) = self.worked.take().unwrap_or_default();
                let predicate = match section {
                    Solo::Order => "takes a place in the order",
                    _ if !down.is_empty() => "is down as their turn starts",
                    Solo::Turn if !value.is_yes() => "loses the turn",
                    _ if rolled_dice || working.contains('→') => "starts their turn",
                    _ => return,
                };
                return self.remark(who, predicate, working);
            }
            Event::HasLeft(left) => return self.details.push(format!("{left} left")),
            Event::Was(place, was) => {
                return self.details.push(format!("{} {was} → {}", label(place), vitals.numbers[place]));
            }
            Event::Uses(item) => {
                self.user = Some(FighterId(who));
                (format!("uses {}", item.name), None)
            }
            Event::Shifts(HP, change @ ..0) => (format!("takes {} damage{down}", -change), None),
            Event::Shifts(_, 0) => ("is no different".to_owned(), None),
            Event::Shifts(HP, _) => ("is healed".to_owned(), None),
            Event::Shifts(place, _) => (format!("regains {}", label(place)), None),
            Event::Ticks(borne, change) => {
                let predicate = match change {
                    ..0 => format!("takes {} damage from a condition{down}", -change),
                    0 => "is no different for a condition".to_owned(),
                    1.. => "is healed by a condition".to_owned(),
                };
                (predicate, Some(stored(borne).name().to_owned()))
            }
            Event::LosesTurn(borne) => ("loses the turn".to_owned(), Some(stored(borne).name().to_owned())),
            Event::Gains(borne) => ("gains a condition".to_owned(), Some(stored(borne).describe(about))),
            Event::Loses(borne) => ("loses a condition".to_owned(), Some(stored(borne).badge(about))),
        };
        let details = cause.into_iter().filter(|cause| !cause.is_empty()).chain(std::mem::take(&mut self.details));
        self.remark(who, &predicate, details.collect::<Vec<_>>().join("; "));
    }
}
