use super::stamina::BarsLeft;
use super::stats::Attribute;
use crate::dice::{Die, Role, Umpire};

/// One stat in an equation, with all that went into it.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(super) role: Role,
    pub(super) attribute: Attribute,
    /// What the skills used add. Passive skills are apart.
    pub(super) boost: i32,
    pub(super) winded: bool,
    pub(super) halved: bool,
    /// The stat before its die.
    pub(super) value: i32,
    pub(super) die: Option<i32>,
}

/// `[A − B]`: each stat with its own d10.
#[derive(Clone, Copy)]
pub(crate) struct Contest(pub(super) Score, pub(super) Score);

#[derive(Clone, Copy)]
pub(crate) enum D10Step {
    Pays { role: Role, left: BarsLeft },
    Helpless,
    Skill { role: Role, index: usize, face: Option<i32>, works: bool },
    Advantage(Contest),
    InstinctualCounter(Contest),
    ReflexCounter(i32),
    Missed { by_rule: bool },
    LastStand { contest: Contest, gain: i32 },
    Power { contest: Contest, power: i32 },
    Damage(Damage),
    Trap { contest: Contest, total: i64 },
    LastChance { contest: Contest, hp: i32 },
}

/// The terms of Power × d10 + ATK × 5 − DEF × 5.
#[derive(Clone, Copy)]
pub(crate) struct Damage {
    pub(super) power: i32,
    /// The die, or the pool's sum.
    pub(super) rolled: i32,
    pub(super) atk: Score,
    pub(super) advantage: i32,
    pub(super) def: Score,
    pub(super) reflex: i32,
    pub(super) last_stand: i32,
    pub(super) total: i64,
}

impl Score {
    #[inline]
    pub(super) fn weakened_if(self, winded: bool) -> Self {
        Score { winded, value: self.value - i32::from(winded), ..self }
    }

    #[inline]
    pub(super) fn half(self) -> Self {
        Score { halved: true, value: self.value.div_euclid(2), ..self }
    }

    #[inline]
    fn total(self) -> i32 {
        self.value + self.die.unwrap_or(0)
    }
}

impl Contest {
    /// A `helpless` second stat stays bare.
    #[inline(always)]
    pub(super) fn roll(stage: &str, first: Score, second: Score, helpless: bool, source: &mut impl Umpire) -> Self {
        let d10 = |score: Score| Die::new(score.role, stage, score.attribute.label(), 10);
        let (ours, theirs) = if helpless {
            (source.roll(d10(first)), None)
        } else {
            let (ours, theirs) = source.contest(d10(first), d10(second));
            (ours, Some(theirs))
        };
        Contest(Score { die: Some(ours), ..first }, Score { die: theirs, ..second })
    }

    #[inline]
    pub(super) fn lead(self) -> i32 {
        self.0.total() - self.1.total()
    }
}
