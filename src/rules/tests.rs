use serde_json::{Map, Value, json};

use super::*;
use crate::dice::{Die, Face, Need, Random, Role, Script, Typists};
use crate::rules::aid_fields;
use crate::rules::aids::Condition;
use crate::schema::{Field, Kind, Record, Sheet, limits};

pub(crate) fn matchup(system: SystemId, rules: &Value, attacker: &Value, defender: &Value) -> Matchup {
    let [attacker, defender] = [attacker, defender].map(|sheet| Combatant::new(sheet.into()));
    Matchup { system: system.into(), rules: rules.into(), attacker, defender, around: Default::default() }
}

/// Any values that the fields allow. `extreme` numbers are often at their limits, and the others are small.
pub(crate) fn any_record(fields: &[&Field], extreme: bool, random: &mut Random) -> Record {
    const NAMES: [&str; 9] =
        ["physical", "Fire", "A/B: C (2)", "D'Arc \"Ñ\" 🐉", "[b]x[/b]", "<i>y", "=1+1", "a, b; 3", "'#1"];
    let mut record = Record::default();
    // Any text is no formula, so items and conditions have tests of their own.
    for &field in fields.iter().filter(|field| !aid_fields().contains(field)) {
        let number = |(min, max): (i32, i32), random: &mut Random| match random.below(4) {
            0 if extreme => min,
            1 if extreme => max,
            _ if extreme => random.between(min, max),
            _ => random.between(min.max(-3), max.min(24).max(min)),
        };
        let count = random.below(4);
        let value = match field.kind {
            _ if field.is_standard && random.below(4) > 0 => Value::Null,
            Kind::Text { .. } if field.is_standard => {
                ["no", "Round is 1", "target's HP < target's Max HP", "allies(1) > 1"][count as usize].into()
            }
            Kind::Optional { .. } | Kind::Derived { .. } | Kind::Pool { .. } if count < 3 => Value::Null,
            Kind::Pick { .. } | Kind::Picks { .. } => Value::Null,
            Kind::Flag { .. } => (count < 2).into(),
            Kind::Dice { .. } if field.is_standard => ["1", "0", "2", "3"][count as usize].into(),
            Kind::Dice { .. } => ["2d6 + 1", "3", "d8!", "4dF"][count as usize].into(),
            Kind::Text { .. } => NAMES[random.below(9) as usize].into(),
            Kind::Choice(ref choices) => choices[random.below(choices.len() as u32) as usize].value(),
            Kind::SomeOf(ref choices) => {
                field.keys_at(&(0..count).map(|_| random.below(choices.len() as u32) as usize).collect::<Vec<_>>())
            }
            Kind::Amounts { min, ref among, .. } => {
                let amount = |_| {
                    let name = among
                        .get(random.below(16) as usize)
                        .map_or(NAMES[random.below(9) as usize], |known| &known.key);
                    (name.to_owned(), number((min, limits::STAT), random).into())
                };
                (0..count).map(amount).collect::<Map<_, _>>().into()
            }
            Kind::List { ref fields, .. } => {
                (0..count).map(|_| any_record(&fields.iter().collect::<Vec<_>>(), extreme, random)).collect()
            }
            Kind::Group(ref members) => {
                let mut group = any_record(&members.iter().collect::<Vec<_>>(), extreme, random);
                for member in members {
                    let offered = sheet::offered(member, &record);
                    match member.kind {
                        Kind::Pick { .. } => group.set(&member.key, random.between(-1, offered.len() as i32 - 1)),
                        Kind::Picks { .. } => group.set(&member.key, offered),
                        _ => {}
                    }
                }
                group.into()
            }
            _ => number(field.range(&record).unwrap(), random).into(),
        };
        record.set(&field.key, value);
    }
    record
}

pub(crate) fn any_matchup(system: SystemId, extreme: bool, seed: u64) -> Matchup {
    let about = system.about();
    let random = &mut Random::seeded(seed);
    let [attacker, defender] = [(); 2].map(|()| {
        let mut sheet = Sheet(any_record(&about.fields(), extreme, random));
        about.stop_asking(&mut sheet);
        let mut combatant = Combatant::new(sheet);
        let stat = about.stats[random.below(about.stats.len() as u32) as usize].key.to_owned();
        let amount =
            if extreme { [-limits::STAT, limits::STAT][random.below(2) as usize] } else { random.between(-3, 3) };
        combatant.one_offs.push(Condition::moving(&stat, amount));
        combatant
    });
    Matchup {
        system: system.into(),
        rules: any_record(&about.switches.iter().collect::<Vec<_>>(), extreme, random).into(),
        attacker,
        defender,
        around: Default::default(),
    }
}

/// Counts a property's cases, so that it cannot pass by skipping them.
#[derive(Default)]
pub(crate) struct Cases {
    checked: u32,
    skipped: u32,
}

impl Cases {
    /// Checks so many seeds in each built-in system. `None` is a case that was skipped.
    pub(crate) fn in_each_system(seeds: u64, mut check: impl FnMut(SystemId, u64) -> Option<()>) {
        for system in SystemId::ALL {
            let mut cases = Cases::default();
            (0..seeds).for_each(|seed| cases.count(check(system, seed)));
            cases.assert_most_were_checked();
        }
    }

    pub(crate) fn count(&mut self, checked: Option<()>) {
        *if checked.is_some() { &mut self.checked } else { &mut self.skipped } += 1;
    }

    pub(crate) fn assert_most_were_checked(&self) {
        assert!(self.checked > self.skipped, "{} cases were skipped, and {} checked", self.skipped, self.checked);
    }
}

/// Plays an attack on typed faces, and gives its headline and working as a user reads them.
pub(super) fn worded(matchup: &Matchup, faces: &[i32]) -> Vec<String> {
    let mut script = Script::default();
    let mut faces = faces.iter();
    loop {
        let played =
            matchup.play(&mut script, Typists { attacker: true, defender: true }, false, &mut Random::seeded(0));
        let Resolution { report, after, .. } = played.unwrap();
        match after {
            Err(Need::Die(face)) => script.faces.push(Face { value: *faces.next().unwrap(), ..face }),
            _ => {
                return [report.headline]
                    .into_iter()
                    .chain(report.lines.iter().map(|line| format!("{}: {}", line.result, line.working)))
                    .collect();
            }
        }
    }
}

fn refusal(attacker: &Value) -> String {
    let matchup = matchup(SystemId::D10, &json!({}), attacker, &json!({}));
    matchup.play(&mut Script::default(), Typists::default(), false, &mut Random::seeded(0)).unwrap_err().to_string()
}

#[test]
fn the_texts_example_is_worded_with_every_term() {
    let lines = [
        "Warrior hits Nupi with Sword of fire for 5 damage.",
        "Hit by 1: (Finesse 3 + luck 1) − (Finesse 2 + luck 1)",
        "Physical 4: Kinetic 4 + Swords 1 + margin 1 − Hide 2. The 4 physical of Sword of fire goes unused under this rule option",
        "Fire 1: Sword of fire 1",
    ];
    assert_eq!(worded(&crate::campaign::Campaign::sample(SystemId::Xibalba).matchup(), &[1, 1]), lines);
}

#[test]
fn a_d10_attack_for_nothing_gives_the_reason() {
    let lines = [
        "A hits B for no damage.",
        "A pays 5 stamina: direct 5, leaving 0 and 97 End Stamina, winded",
        "Advantage −3: (Agility 10 + die 2) − (Dexterity 10 + die 5)",
        "Reflex Counter, DEF +3: B's lead",
        "Power 1: (Strength 10 − winded 1 + die 6) − (Endurance 10 + die 4)",
        "Damage 0: Power 1 × die 9 + (ATK 0) × 5 − (DEF 0 + Reflex Counter 3) × 5 = −6, which stops at 0",
    ];
    assert_eq!(
        worded(
            &matchup(SystemId::D10, &json!({}), &json!({"name": "A", "stamina": 2}), &json!({"name": "B"})),
            &[2, 5, 6, 4, 9]
        ),
        lines
    );
}

#[test]
fn a_forbidden_action_is_refused_with_the_reason() {
    assert_eq!(
        refusal(&json!({"name": "A", "stamina": 0, "end_stamina": 0})),
        "A is exhausted, and cannot attack until a round's recovery."
    );
    let parry = json!({"skills": [{"name": "Parry", "category": "reactant"}], "usual": {"skills": ["PARRY"]}});
    assert_eq!(refusal(&parry), "“Parry” cannot be used in attack: its category is reactant.");
    assert_eq!(refusal(&json!({"name": "A", "hp": 0})), "A is down, and cannot attack.");
}

#[test]
fn a_modifier_never_moves_a_pool_or_takes_luck_below_zero() {
    let modifier = |stat: &str, amount| vec![Condition::moving(stat, amount)];
    let mut luckless = matchup(SystemId::Xibalba, &json!({}), &json!({"luck": 2, "finesse": 1}), &json!({}));
    luckless.attacker.one_offs = modifier("luck", -5);
    assert_eq!(worded(&luckless, &[])[1], "Hit by 1: (Finesse 1 + luck 0) − (Finesse 0 + luck 0)");
    let mut vital = matchup(SystemId::D10, &json!({}), &json!({}), &json!({"hp": 100}));
    vital.defender.one_offs = modifier("vit", 50);
    assert!(!worded(&vital, &[5; 4]).concat().contains("Last Stand"), "100 is a third of 300, whatever the modifier");
}

#[test]
fn a_pool_of_over_30_dice_is_one_sum() {
    let giant = matchup(SystemId::D10, &json!({"damage_dice": "pool"}), &json!({"str": 41}), &json!({}));
    assert!(worded(&giant, &[5, 5, 5, 5, 170]).last().unwrap().starts_with("Damage 170: 31d10 pool 170"));
}

#[test]
fn typed_faces_are_read_as_real_dice_print_them() {
    let typed = |low, high, text| {
        let die = Die { owner: Role::Attacker, stage: "", purpose: "", low, high };
        Face::of(die, 1, low).retyped(text).map(|face| face.value)
    };
    assert_eq!(
        [typed(1, 100, "00"), typed(1, 10, "0"), typed(0, 10, "0"), typed(1, 10, " 7 ")],
        [Ok(100), Ok(10), Ok(0), Ok(7)]
    );
    for text in ["11", "-1", "2.5", ""] {
        assert_eq!(typed(1, 10, text), Err("Type a whole number from 1 to 10.".to_owned()));
    }
    assert_eq!(typed(1, 2, "3"), Err("Type a whole number from 1 to 2.".to_owned()));
}

/// Tests are built with overflow checks, so the extreme sheets also show that nothing overflows at the limits.
#[test]
fn damage_never_heals_and_pools_stay_in_range() {
    Cases::in_each_system(200, |system, seed| {
        let matchup = any_matchup(system, seed % 2 == 0, seed);
        let about = system.about();
        let played = matchup.play(&mut Script::default(), Typists::default(), false, &mut Random::seeded(seed));
        let resolution = played.ok()?;
        let after = matchup.sheets_with(&resolution.after.unwrap());
        let hp = i64::from(about.hp().number(&matchup.defender.sheet));
        let damage = resolution.report.damage;
        let threw = about
            .once_per_campaign
            .as_ref()
            .is_some_and(|flag| flag.is_on(&after[1]) != flag.is_on(&matchup.defender.sheet));
        assert!(damage >= 0);
        assert!(threw || i64::from(about.hp().number(&after[1])) == (hp - damage).max(0));
        for (before, after) in [&matchup.attacker.sheet, &matchup.defender.sheet].into_iter().zip(&after) {
            assert_eq!(about.check_sheet(after), Ok(()));
            assert!(about.pools().skip(1).all(|(pool, _)| pool.number(after) <= pool.number(before)));
        }
        Some(())
    });
}

#[test]
fn a_renamed_skill_stays_in_the_usual_action() {
    let about = SystemId::D10.about();
    let skills = about.fields().into_iter().find(|field| field.key == "skills").unwrap();
    let mut sheet = Sheet::from(&json!({"skills": [{"name": "Jab"}, {"name": "Cut"}], "usual": {"skills": ["cut"]}}));
    for name in ["Cu", "", "Cleave"] {
        replace_entry(about, skills, 1, Record::default().with("name", name), &mut sheet);
        about.tidy_sheet(&mut sheet);
    }
    assert_eq!(sheet.get("usual"), Some(&json!({"skills": ["Cleave"]})));
}

/// Its turns roll and wound, its attacks can be refused or heal, and an attacker can fall.
pub(crate) fn perilous() -> Ruleset {
    Ruleset::from_text(include_str!("../../tests/samples/perilous.txt")).unwrap()
}

/// Replaces the values of one entry of a list. It is still the same entry, even under another name.
pub(crate) fn replace_entry(about: &About, list: &Field, index: usize, entry: Record, sheet: &mut Record) {
    about.edit_list(list, sheet, |entries| {
        if let Some((_, values)) = entries.get_mut(index) {
            *values = entry;
        }
    });
}
