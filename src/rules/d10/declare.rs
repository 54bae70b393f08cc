//! Step 1 of an attack: what each side declares, what it costs, and the skill checks.

use std::rc::Rc;
use std::sync::LazyLock;

use super::fighter::D10Stats;
use super::skill::{CATEGORY, Category, SKILLS, Skill, combined_boost};
use super::stamina::BarsLeft;
use super::stats::{Attribute, PerAttribute};
use super::step::{D10Step, Score};
use super::switches::D10Switches;
use crate::dice::{Die, Listener, Role, Umpire};
use crate::rules::{Refusal, Vitals};
use crate::schema::{Action, Choices, Field, Kind, Record, choices, limits, same_name};

choices! {
    Approach {
        Direct = "direct", "Direct", "Agility against Dexterity, for 5 stamina.";
        Sneak = "sneak", "Sneak", "Agility against Perception, for 10 stamina.";
        Seduction = "seduction", "Seduction", "Charisma against Will, free.";
    }
}

choices! {
    Form {
        Physical = "physical", "Physical", "Strength against Endurance.";
        Energy = "energy", "Energy", "Intelligence against Wisdom.";
    }
}

pub(super) static TRAP: LazyLock<Field> =
    LazyLock::new(|| Field::new("trap", "Trap damage", Kind::Optional { max: limits::STAT, blank: "no trap" }));
pub(super) static APPROACH: LazyLock<Field> =
    LazyLock::new(|| Field::one_of::<Approach>("approach", "Approach").when(is_no_trap).granted());
pub(super) static FORM: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Form>("form", "Form").when(is_no_trap));
pub(super) static ATTACK_SKILLS: LazyLock<Field> = LazyLock::new(|| {
    Field::new(
        "skills",
        "Skills in attack",
        Kind::Picks {
            list: SKILLS.clone(),
            eligible: |skill| CATEGORY.chosen::<Category>(skill).can_be_declared_by(Role::Attacker),
        },
    )
    .when(is_no_trap)
});
pub(super) static DEFENCE_SKILLS: LazyLock<Field> = LazyLock::new(|| {
    Field::new(
        "defender_skills",
        "Skills in defense",
        Kind::Picks {
            list: SKILLS.clone(),
            eligible: |skill| CATEGORY.chosen::<Category>(skill).can_be_declared_by(Role::Defender),
        },
    )
    .aliases(&["skills in defence"])
});

fn is_no_trap(action: &Record) -> bool {
    TRAP.given(action).is_none()
}

impl Approach {
    pub(super) fn cost(self) -> i32 {
        match self {
            Approach::Direct => 5,
            Approach::Sneak => 10,
            Approach::Seduction => 0,
        }
    }
}

pub(crate) struct D10Attack {
    pub(super) switches: D10Switches,
    pub(super) approach: Approach,
    pub(super) form: Form,
    pub(super) trap: Option<i32>,
    pub(super) attacker: D10Party,
    pub(super) defender: D10Party,
}

/// One side of an attack, with the skills that it declared.
pub(super) struct D10Party {
    pub role: Role,
    pub fighter: Rc<D10Stats>,
    pub skills: Vec<Rc<Skill>>,
    /// Each attribute with its modifiers and passive boosts.
    standing: PerAttribute<i32>,
    pub cost: i32,
}

/// A party once its skill checks are made.
#[derive(Clone, Copy)]
pub(super) struct CheckedParty<'a> {
    party: &'a D10Party,
    /// A bit for each declared skill that works.
    working: u8,
}

impl D10Attack {
    pub(super) fn declare(
        rules: &Record,
        (attacker, action): (&Rc<D10Stats>, &Action),
        (defender, defence): (&Rc<D10Stats>, &Action),
    ) -> Result<Self, Refusal> {
        let approach = APPROACH.chosen::<Approach>(action);
        let trap = TRAP.given(action);
        // A trap's maker pays nothing, and has only passive skills.
        let (skills, cost) =
            if trap.is_some() { (Vec::new(), 0) } else { (ATTACK_SKILLS.names(action), approach.cost()) };
        Ok(D10Attack {
            switches: D10Switches::read(rules),
            approach,
            form: FORM.chosen(action),
            trap,
            attacker: D10Party::declare(Role::Attacker, attacker, &skills, cost)?,
            defender: D10Party::declare(Role::Defender, defender, &DEFENCE_SKILLS.names(defence), 0)?,
        })
    }

    pub(super) fn party(&self, role: Role) -> &D10Party {
        if role == Role::Attacker { &self.attacker } else { &self.defender }
    }
}

impl D10Party {
    fn declare(role: Role, fighter: &Rc<D10Stats>, names: &[&str], base_cost: i32) -> Result<Self, Refusal> {
        if names.len() > limits::DECLARED_SKILLS {
            return Err(Refusal::TooManySkills(limits::DECLARED_SKILLS));
        }
        let mut skills: Vec<Rc<Skill>> = Vec::new();
        for &name in names {
            let named = || fighter.skills.iter().filter(|skill| same_name(&skill.name, name));
            let Some(skill) = named().find(|skill| skill.category.can_be_declared_by(role)) else {
                let when = if role == Role::Attacker { "in attack" } else { "in defense" };
                return Err(Refusal::Forbidden(match named().next().map(Rc::as_ref) {
                    None => format!("{} has no skill named “{name}”.", fighter.name),
                    Some(Skill { name, category, .. }) => {
                        format!("“{name}” cannot be used {when}: its category is {}.", category.choice().key)
                    }
                }));
            };
            if !skills.iter().any(|declared| Rc::ptr_eq(declared, skill)) {
                skills.push(skill.clone());
            }
        }
        Ok(D10Party {
            role,
            fighter: fighter.clone(),
            standing: PerAttribute::from_fn(|stat| fighter.stats[stat].value + fighter.passive[stat]),
            cost: base_cost + skills.iter().map(|skill| skill.cost).sum::<i32>(),
            skills,
        })
    }

    #[inline(always)]
    pub(super) fn pay(&self, vitals: &mut Vitals, listener: &mut impl Listener) {
        if self.cost > 0 {
            let left = BarsLeft::of(vitals).paying(self.cost);
            left.store(vitals);
            listener.note(D10Step::Pays { role: self.role, left });
        }
    }

    #[inline]
    pub(super) fn check_skills(&self, source: &mut impl Umpire) -> CheckedParty<'_> {
        let mut working = 0;
        for (index, skill) in self.skills.iter().enumerate() {
            let die = Die::new(self.role, "Skill check", &skill.name, 10);
            let face = skill.category.needs_check().then(|| source.check(die, skill.check));
            let works = face.is_none_or(|face| source.verdict(self.role, &skill.name, face >= skill.check));
            source.note(D10Step::Skill { role: self.role, index, face, works });
            working |= u8::from(works) << index;
        }
        CheckedParty { party: self, working }
    }

    /// The party with its passive skills alone.
    #[inline]
    pub(super) fn without_skills(&self) -> CheckedParty<'_> {
        CheckedParty { party: self, working: 0 }
    }
}

impl CheckedParty<'_> {
    #[inline]
    pub(super) fn boost(self, attribute: Attribute) -> i32 {
        if self.working == 0 {
            return 0;
        }
        let skills = self.party.skills.iter().enumerate().filter(|(index, _)| self.working >> index & 1 == 1);
        combined_boost(skills.map(|(_, skill)| &**skill), attribute)
    }

    #[inline]
    pub(super) fn score(self, attribute: Attribute) -> Score {
        self.boosted(attribute, self.boost(attribute))
    }

    #[inline]
    pub(super) fn boosted(self, attribute: Attribute, boost: i32) -> Score {
        let value = self.party.standing[attribute] + boost;
        Score { role: self.party.role, attribute, boost, value, winded: false, halved: false, die: None }
    }
}
