use std::sync::LazyLock;

use crate::rules::combatant::Stat;
use crate::rules::moves;
use crate::rules::sheet;
use crate::rules::{Combatant, Vitals};
use crate::schema::{Field, choices, limits, listed};

choices! {
    WeaponKind {
        Melee = "melee", "Melee", "";
        Berserker = "berserker", "Berserker", "A melee weapon whose consecutive hits double.";
        Ranged = "ranged", "Ranged", "";
    }
}

choices! {
    /// How a fighter meets an attack.
    ReactionOrder {
        Auto = "auto", "Best", "Takes the better chance.";
        Dodge = "dodge", "Dodge", "";
        Defend = "defend", "Defend", "";
        Ask = "ask", "Ask", "The attack waits for the choice.";
    }
}

pub(super) static ATTACK: LazyLock<Field> =
    LazyLock::new(|| Field::stat("attack", "Attack", 0).aliases(&["atk", "att"]));
pub(super) static DEFENSE: LazyLock<Field> =
    LazyLock::new(|| Field::stat("defense", "Defense %", 0).aliases(&["defence", "def"]));
pub(super) static SPEED: LazyLock<Field> = LazyLock::new(|| Field::stat("speed", "Speed", 0).aliases(&["spd"]));
pub(super) static ACCURACY: LazyLock<Field> =
    LazyLock::new(|| Field::stat("accuracy", "Accuracy %", 0).aliases(&["acc"]));
pub(super) static STREAK: LazyLock<Field> = LazyLock::new(|| Field::stat("streak", "Streak", 0));
static KIND: LazyLock<Field> = LazyLock::new(|| Field::one_of::<WeaponKind>("kind", "Kind").aliases(&["type"]));
pub(super) static WEAPONS: LazyLock<Field> = LazyLock::new(|| moves::list("weapon", listed(&[&KIND]), Vec::new()));
pub(super) static WEAPON: LazyLock<Field> = LazyLock::new(|| sheet::weapon(&WEAPONS));
pub(super) static REACTION: LazyLock<Field> = LazyLock::new(|| Field::one_of::<ReactionOrder>("reaction", "Reaction"));

/// Consecutive berserker hits so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Streak(pub(super) i32);

impl Streak {
    pub(super) const LONGEST: Streak = Streak(limits::STAT);
    /// Its place among a fighter's vitals.
    const PLACE: usize = 1;

    #[inline(always)]
    pub(super) fn of(vitals: &Vitals) -> Self {
        Streak(vitals.numbers[Streak::PLACE])
    }

    #[inline(always)]
    pub(super) fn store(self, vitals: &mut Vitals) {
        vitals.numbers[Streak::PLACE] = self.0;
    }
}

pub(crate) struct GoldenRuleStats {
    pub(super) name: String,
    pub(super) attack: Stat,
    pub(super) defense: Stat,
    pub(super) speed: Stat,
    pub(super) accuracy: Stat,
    pub(super) weapons: Vec<(String, WeaponKind)>,
}

impl GoldenRuleStats {
    pub(super) fn read(combatant: &Combatant) -> Self {
        let weapons = WEAPONS.entries(&combatant.sheet);
        GoldenRuleStats {
            name: combatant.name().to_owned(),
            attack: combatant.stat(&ATTACK, 0),
            defense: combatant.stat(&DEFENSE, Stat::SIGNED),
            speed: combatant.stat(&SPEED, Stat::SIGNED),
            accuracy: combatant.stat(&ACCURACY, Stat::SIGNED),
            weapons: weapons.iter().map(|weapon| (sheet::name(weapon).to_owned(), KIND.chosen(weapon))).collect(),
        }
    }

    pub(super) fn kind_in_hand(combatant: &Combatant) -> WeaponKind {
        let weapons = Self::read(combatant).weapons;
        kind_of(sheet::picked(&WEAPON, &combatant.action, &weapons, "").unwrap_or_default())
    }
}

/// Unarmed counts as melee.
pub(super) fn kind_of(weapon: Option<&(String, WeaponKind)>) -> WeaponKind {
    weapon.map_or(WeaponKind::Melee, |(_, kind)| *kind)
}
