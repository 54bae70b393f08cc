use super::bases;
use crate::rulebook::Rulebook;
use crate::rules::Ruleset;

const OPTIONS: &str = "Action:\nSneak = no, granted # From hiding.\nFooting = Even | High, Granted\nWild = no\n";

#[test]
fn an_option_that_ends_in_granted_is_the_gms_to_grant() {
    for rest in ["Sheet:\nMax HP = 9\nAttack:\nDamage = Sneak + Wild\n", "Based on: Golden Rule\n"] {
        let system = Ruleset::from_text(&format!("{rest}{OPTIONS}")).unwrap();
        let option = |key: &str| system.about().attack.iter().find(|field| field.key == key).unwrap().clone();
        assert!(option("sneak").is_granted);
        assert_eq!(option("sneak").hint, "From hiding.");
        assert!(option("footing").is_granted);
        assert_eq!(option("footing").choices().len(), 2);
        assert!(!option("wild").is_granted);
    }
}

#[test]
fn only_an_option_of_an_attack_can_be_granted() {
    let faults = Rulebook::read("Sheet:\nMax HP = 9\nLuck = 2, granted\nAttack:\nDamage = 1", &bases()).unwrap_err();
    assert_eq!(faults.len(), 1);
    assert_eq!(faults[0].message, "only an option under “Action:” can be the GM's to grant.");
}

#[test]
fn granted_is_still_free_as_a_name() {
    let text = "Sheet:\nMax HP = 9\nAction:\nGranted = no\nPlea = Refused | Granted\nAttack:\nDamage = max(1, Granted)";
    assert!(Rulebook::read(text, &bases()).unwrap().fields.iter().all(|field| !field.is_granted));
}
