use std::rc::Rc;
use std::sync::LazyLock;

use super::skill::{Category, SKILLS, Skill};
use super::stamina::{Bars, MAX_END_STAMINA, MAX_STAMINA};
use super::stats::{END, PerAttribute, VIT, WIL};
use crate::dice::{Question, Umpire};
use crate::rules::Combatant;
use crate::rules::combatant::Stat;
use crate::rules::sheet::{self, PLAYER};
use crate::schema::{Field, FieldFormula, Kind, Record, choices, limits, listed};

choices! {
    /// A standing order for one of the defender's choices.
    Order {
        Always = "true", "Always", "";
        Never = "false", "Never", "";
        Ask = "ask", "Ask", "";
    }
}

pub(super) static MAX_HP: LazyLock<Field> = LazyLock::new(|| {
    sheet::max_hp(Kind::Derived { min: 1, max: limits::POOL, formula: FieldFormula::new(hp_from_stats) })
        .hint("Vit × 20 + End × 10")
});
pub(super) static RECOVERY: LazyLock<Field> = LazyLock::new(|| Field::stat("recovery", "Recovery", 2));
static INSTINCT: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Order>("instinct", "Instinctual Counter"));
static LAST_STAND: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Order>("last_stand", "Last Stand"));
static LAST_CHANCE: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Order>("last_chance", "Last Chance"));
pub(super) static ORDERS: LazyLock<Field> = LazyLock::new(|| {
    Field::new("orders", "Standing orders", Kind::Group(listed(&[&INSTINCT, &LAST_STAND, &LAST_CHANCE])))
        .hint("“Always” takes an Instinctual Counter only where half of Instincts beats Perception.")
});

fn hp_from_stats(sheet: &Record) -> i32 {
    VIT.field().number(sheet) * 20 + END.field().number(sheet) * 10
}

impl Order {
    /// Whether the defender takes a choice that is open. With nobody to ask, "ask" plays as "always".
    #[inline]
    pub(super) fn takes(self, question: &Question, helps: bool, source: &mut impl Umpire) -> bool {
        match self {
            Order::Always => helps,
            Order::Never => false,
            Order::Ask => source.ask(question).unwrap_or(helps),
        }
    }
}

pub(crate) struct D10Stats {
    pub(super) name: String,
    pub(super) stats: PerAttribute<Stat>,
    /// The boosts of all passive skills together.
    pub(super) passive: PerAttribute<i32>,
    pub(super) skills: Vec<Rc<Skill>>,
    /// The saving-throw skill that boosts Will most.
    pub(super) saving_skill: Option<Rc<Skill>>,
    pub(super) max_hp: i32,
    pub(super) bars: Bars,
    pub(super) recovery: i32,
    pub(super) player: bool,
    pub(super) instinct: Order,
    pub(super) last_stand: Order,
    pub(super) last_chance: Order,
}

impl D10Stats {
    pub(super) fn read(combatant: &Combatant) -> Self {
        let sheet = &combatant.sheet;
        let skills: Vec<_> = SKILLS.entries(sheet).iter().map(|entry| Rc::new(Skill::read(entry))).collect();
        let of_category = |category| skills.iter().filter(move |skill| skill.category == category);
        let orders = ORDERS.group(sheet);
        D10Stats {
            name: combatant.name().to_owned(),
            stats: PerAttribute::from_fn(|attribute| combatant.stat(attribute.field(), Stat::SIGNED)),
            passive: PerAttribute::from_fn(|stat| of_category(Category::Passive).map(|skill| skill.boosts[stat]).sum()),
            saving_skill: of_category(Category::SavingThrow).max_by_key(|skill| skill.boosts[WIL]).cloned(),
            max_hp: MAX_HP.number(sheet),
            bars: Bars { stamina: MAX_STAMINA.number(sheet), end_stamina: MAX_END_STAMINA.number(sheet) },
            recovery: RECOVERY.number(sheet),
            player: PLAYER.is_on(sheet),
            instinct: INSTINCT.chosen(&orders),
            last_stand: LAST_STAND.chosen(&orders),
            last_chance: LAST_CHANCE.chosen(&orders),
            skills,
        }
    }
}
