use super::super::Fault;
use super::spellings::faults;
use super::*;

fn lines(text: &str) -> Vec<Option<usize>> {
    faults(text).iter().map(|fault| fault.place.map(|place| place.line)).collect()
}

#[test]
fn a_fault_gives_its_line_its_place_and_plain_words() {
    let text = with_fields("Damage = attacker's Mihgt");
    let [fault] = &faults(&text)[..] else { panic!() };
    assert_eq!(fault.to_string(), "Line 17: there is no “Mihgt”. Did you mean “Might”?");
    assert_eq!(fault.place.unwrap().span.of(&text), "Mihgt");
}

#[test]
fn a_likely_mend_is_offered_and_leaves_no_fault() {
    for (written, mended) in [
        ("Damage = Attacker Mihgt", "Damage = Attacker Might"),
        ("Damage = Might", "Damage = attacker's Might"),
        ("Damage = Mihgt", "Damage = attacker's Might"),
        ("Damage = Blade", "Damage = weapon's Blade"),
        ("Damage = attacker's Gritty", "Damage = Gritty"),
        ("Damage = foe's Might", "Damage = defender's Might"),
        ("Damage = d20 is 19 or 20", "Damage = d20 is 19 or d20 is 20"),
        ("Damage = d6 != 1", "Damage = d6 <> 1"),
        ("Damage = d6 == 1", "Damage = d6 = 1"),
        ("Damage = 1,000", "Damage = 1000"),
        ("Damage = max(1,000)", "Damage = max(1000)"),
        ("Damage = 007", "Damage = 7"),
        ("Damage = .5", "Damage = 0.5"),
        ("Damage = 5d10>=8", "Damage = count(5d10, 8, 10)"),
        ("Damage = 2d6<5", "Damage = 2d6 <5"),
        ("Damage = d6!!", "Damage = d6!"),
        ("Damage = d6x", "Damage = d6!"),
        ("Damage = 4d6k3", "Damage = 4d6kh3"),
        ("Damage = 2d6 x 2", "Damage = 2d6 * 2"),
        ("Damage = (1 + 2", "Damage = (1 + 2)"),
        ("Damage = if Gritty then 2", "Damage = if Gritty then 2 else 0"),
        ("Damage = 1 < 2 < 3", "Damage = 1 < 2 and 2 < 3"),
        ("Damage = Stance is Wlid", "Damage = Stance is Wild"),
        ("Damage = Stance is Calm or Wild", "Damage = Stance is Calm or Stance is Wild"),
        ("Damage = flor(2)", "Damage = floor(2)"),
        ("Damage: 3", "Damage = 3"),
        ("Damage = choice(yes)", "Damage = attacker's choice(yes)"),
        ("No armor = 1\nDamage = 1", "No_armor = 1\nDamage = 1"),
        ("Two-handed = 1\nDamage = Two handed", "Two handed = 1\nDamage = Two handed"),
        ("Damage = 1\nAfter:\nPoison = 2", "Damage = 1\nAfter:\nattacker's Poison = 2"),
        ("Damage = 1\nAfter:\nHP -= 2", "Damage = 1\nAfter:\nattacker's HP -= 2"),
        ("Damage = 1\nTurn:\nattacker's HP -= 2", "Damage = 1\nTurn:\nHP -= 2"),
        ("Damage = 1\nAftre:\nX = Damage", "Damage = 1\nAfter:\nX = Damage"),
        ("Damage = 1\nAfter\nX = Damage", "Damage = 1\nAfter:\nX = Damage"),
    ] {
        let mut text = with_fields(written);
        let [Fault { mend: Some(mend), .. }] = &faults(&text)[..] else { panic!("{written}: {:?}", faults(&text)) };
        text.replace_range(mend.span.start..mend.span.end, &mend.text);
        assert_eq!(text, with_fields(mended));
        assert_eq!(faults(&text), []);
    }
}

#[test]
fn each_rule_of_an_attacks_lines_is_enforced_on_the_line_that_breaks_it() {
    for (attack, line, words) in [
        ("Damage = 2d6r1", 0, "tools disagree"),
        ("Damage = 5d10cs", 0, "count successes"),
        ("Damage = 2 d6", 0, "no space"),
        ("Damage = 1001d6", 0, "1,000 dice"),
        ("Damage = Stance", 0, "one of some options"),
        ("Damage = Stance > Calm", 0, "not larger or smaller"),
        ("Damage = count(d6 + 1, 1, 2)", 0, "must be dice"),
        ("Damage = mod(1)", 0, "takes 2 values"),
        ("Damage = Damage + 1", 0, "not known until"),
        ("Damage = Hit", 0, "there is no"),
        ("Damage = 1\nHit = yes", 1, "goes above"),
        ("Hit = if Gritty then yes else 1\nDamage = 1", 0, "must be yes or no"),
        ("X = d2\nAllowed = yes\nDamage = 1", 1, "goes above line 17"),
        ("Allowed = weapon's Blade > 1\nDamage = 1", 0, "no dice"),
        ("Gritty = 1\nDamage = 1", 0, "already defined on line 11"),
        ("Items = 1\nDamage = 1", 0, "the app uses"),
        ("Min(X) = X\nDamage = 1", 0, "built-in call"),
        ("Damage(X) = X", 0, "cannot be a helper"),
        ("Ask() = attacker's choice(yes)\nDamage = 1", 0, "named line"),
        ("Damage = repeat(2, attacker's choice(yes))", 0, "named line"),
        ("Damage = attacker's choice(yes) + defender's choice(no)", 0, "one choice"),
        ("Damage = attacker's choice(d6 > 3)", 0, "has no dice"),
        ("Damage = 1\nDamage += 1", 1, "cannot change"),
        ("Damage = 1\nif yes then attacker's Mana = 1\n\nelse attacker's Mana = 2", 3, "no “else”"),
        ("Damage = 1\nAfter:\nHit = yes", 2, "a line of “Attack:”"),
        ("Damage = 1\nOrder:\nMana = 1", 2, "changes nothing"),
        ("Damage = 1\nTurn:\nMight = 1", 2, "already defined"),
        ("Damage = 1\nTurn:\nX = Damage", 2, "belongs to “Attack:”"),
        ("Damage = 1\nTurn:\nX = defender's d6", 2, "only in"),
        ("Damage = 1\nSheet:", 1, "already a section"),
        ("Damage = 1\nRulebook: Late", 1, "at the top"),
    ] {
        let faults = faults(&with_fields(attack));
        let [fault] = &faults[..] else { panic!("{attack}: {faults:?}") };
        assert!(fault.place.unwrap().line == FIRST_LINE + line && fault.message.contains(words), "{attack}: {fault}");
    }
}

#[test]
fn each_rule_of_fields_and_house_rules_is_enforced_on_the_line_that_breaks_it() {
    let whole = |fields: &str| format!("Attack:\nDamage = 1\nSheet:\nMax HP = 5\n{fields}");
    let house = |rest: &str| format!("Based on: Old Way\n\n\n{rest}");
    for (text, line, words) in [
        (whole("Gold = 1000001"), 5, "from -1000000 to 1000000"),
        (whole("A = B\nB = 1"), 5, "above it"),
        (whole("A = d4\nB = A + d6"), 6, "afresh at each use"),
        (whole("Kin = Elf | elf"), 5, "twice"),
        (whole("Max Mana = 1\nPools:\nMana = 1"), 7, "“Max Mana” is already"),
        (whole("Pools:\nMana = d6"), 6, "no dice"),
        (whole("Pools:\nMana = yes"), 6, "is a number"),
        (whole("Counters:\nRage = 0"), 6, "only a name"),
        (whole("Weapon:\nKind = Sword"), 6, "options such as"),
        (whole("Switches:\nDamage = no"), 6, "already defined on line 2"),
        (house("Weapon:\nKind = 1"), 5, "Old Way uses"),
        (house("Counters:\nStrength"), 5, "Old Way uses"),
        (house("Switches:\nPower = no"), 5, "Old Way uses"),
        (house("Sheet:\nstr = 1\nStrength = 2"), 6, "already defined"),
        (house("Sheet:\nGuard = d6"), 5, "no dice"),
        (house("Attack:\nDamage = Power"), 5, "Power = book"),
        (house("Attack:\nHit = Parried"), 5, "from the line for “Power”"),
        (house("Attack:\nLuck = book"), 5, "only in the line for a step"),
        ("Based on: Old Wya".to_owned(), 1, "Did you mean “Old Way”?"),
    ] {
        let faults = faults(&text);
        let [fault] = &faults[..] else { panic!("{text}: {faults:?}") };
        assert!(fault.place.unwrap().line == line && fault.message.contains(words), "{text}: {fault}");
    }
}

#[test]
fn one_faulty_line_neither_hides_the_faults_of_others_nor_causes_any() {
    let text = "Attack:\r\nRoll = d20 +\r\nHit = Roll > defender's Guard and Stance is Wild\r\nDamage = Rol\r\n\
                Sheet:\r\nGuard = 1 2\r\nAction:\r\nStance = Calm | Two-handed | Wild";
    assert_eq!(lines(text), [Some(2), Some(4), Some(6), Some(8), None]);
    assert_eq!(lines(""), [None, None]);
}

#[test]
fn names_that_the_language_lets_stand_together_do() {
    let text = "\u{feff}Sheet:\nMax HP = Level 2 # Later.\nAttack = 1\nLevel 2 = 3\nशक्ति = 1\nd20bonus = 0\nWeapon:\nDamage = d6\n\
                Counters:\nStreak\nAttack:\nRoll = roll(1, 2)\nStreak = attacker's Streak\nMax(N) is = 1\n\
                Damage = weapon Damage + attacker's Attack + Roll + Streak + attacker's शक्ति";
    assert_eq!(lines(text), [Some(2), Some(14)]);
}

#[test]
fn a_text_is_accepted_at_each_limit_and_refused_just_past_it() {
    let base = "Attack:\nDamage = 1\nSheet:\nMax HP = 1\n";
    let numbered =
        |count: usize, line: &str| (0..count).map(|n| line.replace('N', &format!("A{n}"))).collect::<String>();
    let texts: [(&dyn Fn(usize) -> String, usize); 7] = [
        (&|count| format!("{base}#{}", "é".repeat(count - base.len() - 1)), 100_000),
        (&|count| format!("{base}After:\n{}", numbered(count - 5, "N = 1\n\n# A note.\n")), 300),
        (&|count| format!("{base}After:\nX = {}1{}", "(".repeat(count), ")".repeat(count)), 40),
        (&|count| format!("{base}After:\nX = {}1", "if no then 0 else ".repeat(count)), 40),
        (&|count| format!("{base}After:\nX = {}1", "-".repeat(count)), 60),
        (&|count| format!("{base}{}", numbered(count - 1, "N = 1\n")), 100),
        (&|count| format!("{base}Pools:\nMana = 1\nCounters:\n{}", numbered(count - 1, "N\n")), 32),
    ];
    for (text, limit) in texts {
        assert_eq!((faults(&text(limit)).len(), faults(&text(limit + 1)).len()), (0, 1), "{limit}");
    }
    for opening in ["(", "-", "not ", "2^", "if ", "min(", "d(", "1%"] {
        assert!(!faults(&with_fields(&format!("Damage = {}", opening.repeat(4_000)))).is_empty());
    }
}
