use std::sync::LazyLock;

use crate::schema::{Field, Record, choices};

choices! {
    LostAdvantage {
        Counter = "counter", "Reflex Counter", "The attack goes on, and the defender adds their lead to DEF.";
        Miss = "miss", "Miss", "Where there would be a Reflex Counter, the attack ends with 0 damage.";
    }
}

choices! {
    LastStandLead {
        Constitution = "con-minus-str", "Con − Str", "The extra DEF is Constitution's lead, so toughness helps.";
        Strength = "str-minus-con", "Str − Con",
            "The extra DEF is Strength's lead, as written, so it helps most against the strongest attackers.";
    }
}

choices! {
    NegativePower {
        Subtracts = "subtracts", "Subtracts", "Power keeps its sign, and eats into the damage from ATK.";
        Zero = "zero", "Counts as 0", "Negative Power adds nothing and takes nothing away.";
    }
}

choices! {
    DamageDice {
        Multiply = "multiply", "One die × Power", "One d10, multiplied by Power.";
        Pool = "pool", "A pool", "One d10 for each point of Power, summed, with Power's sign. Damage varies less.";
    }
}

pub(super) static LOST_ADVANTAGE: LazyLock<Field> =
    LazyLock::new(|| Field::one_of::<LostAdvantage>("lost_advantage", "Lost Advantage"));
pub(super) static LAST_STAND_LEAD: LazyLock<Field> =
    LazyLock::new(|| Field::one_of::<LastStandLead>("last_stand", "Last Stand"));
pub(super) static NEGATIVE_POWER: LazyLock<Field> =
    LazyLock::new(|| Field::one_of::<NegativePower>("negative_power", "Negative Power"));
pub(super) static DAMAGE_DICE: LazyLock<Field> =
    LazyLock::new(|| Field::one_of::<DamageDice>("damage_dice", "Damage dice"));

#[derive(Clone, Copy)]
pub(super) struct D10Switches {
    pub lost_advantage: LostAdvantage,
    pub last_stand: LastStandLead,
    pub negative_power: NegativePower,
    pub damage_dice: DamageDice,
}

impl D10Switches {
    pub(super) fn read(rules: &Record) -> Self {
        D10Switches {
            lost_advantage: LOST_ADVANTAGE.chosen(rules),
            last_stand: LAST_STAND_LEAD.chosen(rules),
            negative_power: NEGATIVE_POWER.chosen(rules),
            damage_dice: DAMAGE_DICE.chosen(rules),
        }
    }
}
