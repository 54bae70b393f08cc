use std::rc::Rc;
use std::sync::LazyLock;

use crate::rules::combatant::Stat;
use crate::rules::sheet::{self, NAME};
use crate::rules::{Combatant, moves};
use crate::schema::{Field, Kind, Record, SortedMap, limits, listed};

pub(super) const PHYSICAL: &str = "physical";

pub(super) static FINESSE: LazyLock<Field> = LazyLock::new(|| Field::stat("finesse", "Finesse", 0).aliases(&["fin"]));
pub(super) static KINETIC: LazyLock<Field> = LazyLock::new(|| Field::stat("kinetic", "Kinetic", 0).aliases(&["kin"]));
pub(super) static LUCK: LazyLock<Field> =
    LazyLock::new(|| Field::new("luck", "Luck", Kind::Number { min: 0, max: 999, default: 0 }));
pub(super) static SKILLS: LazyLock<Field> = LazyLock::new(|| {
    Field::new("skills", "Skills", Kind::Amounts { min: 0, item: "skill", among: Vec::new(), first: "" })
        .aliases(&["skill"])
});
static SKILL_USED: LazyLock<Field> = LazyLock::new(|| Field::name("skill", "Skill it uses"));
static DAMAGE: LazyLock<Field> = LazyLock::new(|| Field::new("damage", "Damage", by_type(0)));
static RESIST: LazyLock<Field> = LazyLock::new(|| {
    Field::new("resist", "Resists", by_type(-limits::STAT))
        .hint("A negative resistance is a weakness.")
        .aliases(&["resistance"])
});
pub(super) static WEAPONS: LazyLock<Field> =
    LazyLock::new(|| moves::list("weapon", listed(&[&SKILL_USED, &DAMAGE]), Vec::new()));
pub(super) static ARMOR: LazyLock<Field> = LazyLock::new(|| {
    Field::new("armor", "Armor", Kind::List { item: "armor piece", fields: listed(&[&NAME, &RESIST]) })
        .aliases(&["armour"])
});
pub(super) static WEAPON: LazyLock<Field> = LazyLock::new(|| sheet::weapon(&WEAPONS));

fn by_type(min: i32) -> Kind {
    Kind::Amounts { min, item: "type", among: Vec::new(), first: PHYSICAL }
}

pub(crate) struct XibalbaStats {
    pub(super) name: String,
    pub(super) finesse: Stat,
    pub(super) kinetic: Stat,
    pub(super) luck: Stat,
    pub(super) weapons: Vec<Rc<Weapon>>,
    pub(super) armor: Vec<(String, ByName)>,
    resistances: ByName,
}

pub(super) struct Weapon {
    pub name: String,
    pub skill: String,
    /// Its owner's level in its skill.
    pub level: i32,
    pub physical: i32,
    /// The other types of which it deals more than 0.
    pub others: Vec<(String, i32)>,
}

/// Amounts by lower-case name.
type ByName = SortedMap<String, i32>;

fn by_name<'a>(amounts: impl IntoIterator<Item = (&'a str, i32)>) -> ByName {
    let mut totals = ByName::new();
    for (name, amount) in amounts {
        *totals.get_or_default(name.trim().to_lowercase()) += amount;
    }
    totals
}

impl XibalbaStats {
    pub(super) fn read(combatant: &Combatant) -> Self {
        let skills = by_name(SKILLS.amounts(&combatant.sheet));
        let pieces = ARMOR.entries(&combatant.sheet);
        XibalbaStats {
            name: combatant.name().to_owned(),
            finesse: combatant.stat(&FINESSE, Stat::SIGNED),
            kinetic: combatant.stat(&KINETIC, Stat::SIGNED),
            luck: combatant.stat(&LUCK, 0),
            weapons: WEAPONS
                .entries(&combatant.sheet)
                .iter()
                .map(|entry| Weapon::read(entry, &skills).into())
                .collect(),
            armor: pieces.iter().map(|piece| (sheet::name(piece).to_owned(), by_name(RESIST.amounts(piece)))).collect(),
            resistances: by_name(pieces.iter().flat_map(|piece| RESIST.amounts(piece))),
        }
    }

    /// Armor pieces add up.
    pub(super) fn resistance(&self, damage_type: &str) -> i32 {
        self.resistances.get(damage_type).copied().unwrap_or(0)
    }
}

impl Weapon {
    fn read(entry: &Record, skills: &ByName) -> Self {
        let skill = SKILL_USED.text(entry).trim();
        let mut damage = by_name(DAMAGE.amounts(entry));
        Weapon {
            name: sheet::name(entry).to_owned(),
            skill: skill.to_owned(),
            level: skills.get(&skill.to_lowercase()).copied().unwrap_or(0),
            physical: damage.remove(PHYSICAL).unwrap_or(0),
            others: damage.into_iter().filter(|(_, amount)| *amount > 0).collect(),
        }
    }
}
