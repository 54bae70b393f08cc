//! The ways in which Make it fair can change the foes.

use super::{Scenario, SweepSubject};
use crate::fight::{Side, Squad};
use crate::rules::{About, sheet};
use crate::schema::{Field, Record, limits};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lever {
    /// Max HP, as a percentage of what it is.
    Hp,
    /// An amount added to this stat.
    Stat(Field),
    /// How many there are of one foe.
    Number,
}

/// A lever, with the foes whom it changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adjustment {
    pub lever: Lever,
    pub whose: SweepSubject,
}

impl Lever {
    /// Each lever that a system has, with the key that it is saved as and its label.
    pub(crate) fn offered(about: &About) -> Vec<(Lever, String, String)> {
        let mut levers = vec![
            (Lever::Hp, "hp".to_owned(), "Their HP".to_owned()),
            (Lever::Number, "number".to_owned(), "Their number".to_owned()),
        ];
        for stat in &about.stats {
            levers.push((Lever::Stat(stat.clone()), format!("stat/{}", stat.key), format!("Their {}", stat.label)));
        }
        levers
    }

    /// The foes whom it can change, with their names. A number is always of one foe.
    pub(crate) fn subjects(&self, scenario: &Scenario) -> Vec<(SweepSubject, String)> {
        let mut subjects = scenario.subjects();
        subjects.retain(|(whose, _)| whose.side == Side::Foes && (whose.sheet.is_some() || *self != Lever::Number));
        subjects
    }

    /// On the foe with this key, or if there is none, on all of them. A number is then of the rank and file, and `None`
    /// where it is not plain who they are.
    pub(crate) fn on(self, scenario: &Scenario, key: &str) -> Option<Adjustment> {
        let chosen = self.subjects(scenario).into_iter().map(|(whose, _)| whose).find(|whose| whose.key() == key);
        let whose = match chosen {
            Some(whose) => whose,
            None if self == Lever::Number => SweepSubject::of(rank_and_file(scenario)?),
            None => SweepSubject::all(Side::Foes),
        };
        Some(Adjustment { lever: self, whose })
    }
}

/// The most numerous foe, and of those the frailest, unless that is the toughest of several and so may be the boss.
fn rank_and_file(scenario: &Scenario) -> Option<&Squad> {
    let hp = |squad: &Squad| scenario.system.about().max_hp.number(&squad.sheet);
    let foes = || scenario.standing(Side::Foes);
    let commonest = foes().min_by_key(|squad| (-i32::from(squad.pick.count), hp(squad)))?;
    let is_the_toughest = foes().all(|other| hp(other) <= hp(commonest));
    let is_the_frailest = foes().all(|other| hp(other) >= hp(commonest));
    (is_the_frailest || !is_the_toughest).then_some(commonest)
}

impl Adjustment {
    /// Why it does less than it seems to, where the foes start wounded.
    pub(crate) fn caution(&self, scenario: &Scenario) -> Option<String> {
        let field = match &self.lever {
            Lever::Hp => &scenario.system.about().max_hp,
            Lever::Stat(field) => field,
            Lever::Number => return None,
        };
        scenario.unfilled(&self.whose, field)
    }

    pub(super) fn range(&self, scenario: &Scenario) -> (i32, i32) {
        match &self.lever {
            Lever::Hp => (1, 2_000),
            Lever::Stat(field) => {
                let highest = scenario.covered(&self.whose).map(|squad| field.number(&squad.sheet)).max().unwrap_or(0);
                (-highest.max(0), (3 * highest).max(100))
            }
            Lever::Number => {
                let present = self.present(scenario);
                let heroes = scenario.fighters(Side::Heroes) as i32;
                let room = limits::FIGHTERS as i32 - heroes - scenario.fighters(Side::Foes) as i32;
                let are_alone = scenario.standing(Side::Foes).all(|squad| self.whose.covers(squad));
                (are_alone.into(), (20 * heroes).max(2 * present).min(present + room))
            }
        }
    }

    /// A setting below its range, for a stat that can be negative. Many rules make no sense there, so it is a last resort.
    pub(super) fn below_zero(&self, scenario: &Scenario) -> Option<i32> {
        let Lever::Stat(field) = &self.lever else { return None };
        let (min, _) = field.range(&Record::default()).filter(|(min, _)| *min < 0)?;
        Some(self.range(scenario).0 + min.max(-100))
    }

    /// The setting that changes nothing.
    pub(super) fn present(&self, scenario: &Scenario) -> i32 {
        match self.lever {
            Lever::Hp => 100,
            Lever::Stat(_) => 0,
            Lever::Number => scenario.covered(&self.whose).map(|squad| i32::from(squad.pick.count)).sum(),
        }
    }

    pub(crate) fn applied(&self, scenario: &Scenario, setting: i32) -> Scenario {
        match &self.lever {
            Lever::Hp => {
                let scale = |hp: i32| ((i64::from(hp) * i64::from(setting) + 50) / 100) as i32;
                scenario.adjusted(&self.whose, &scenario.system.about().max_hp, &scale)
            }
            Lever::Stat(field) => scenario.adjusted(&self.whose, field, &|value| value + setting),
            Lever::Number => {
                let mut changed = scenario.clone();
                for squad in changed.squads.iter_mut().filter(|squad| self.whose.covers(squad)) {
                    squad.pick.count = setting as u8;
                }
                changed
            }
        }
    }

    /// "the foes' max HP at 80%", "Lich's Mind +2", "6 × Rat".
    pub(crate) fn describe(&self, scenario: &Scenario, setting: i32) -> String {
        let one = scenario.covered(&self.whose).next().filter(|_| self.whose.sheet.is_some());
        let name = one.map(|squad| sheet::name(&squad.sheet));
        let owner = name.map_or("the foes'".to_owned(), |name| format!("{name}'s"));
        match &self.lever {
            Lever::Hp => format!("{owner} max HP at {setting}%"),
            Lever::Stat(field) => format!("{owner} {} {}", field.label, format!("{setting:+}").replace('-', "−")),
            Lever::Number if setting == 0 => format!("no {}", name.unwrap_or_default()),
            Lever::Number => format!("{setting} × {}", name.unwrap_or_default()),
        }
    }
}
