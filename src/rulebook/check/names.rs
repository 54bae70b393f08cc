//! What a name stands for where it is written.

use super::Checker;
use crate::dice::Role;
use crate::rulebook::formula::Whose;
use crate::rulebook::program::{ATTACK, FieldKind, Holder};
use crate::rulebook::state::{HERO, REPLY, ROUND, USES_LEFT};
use crate::rulebook::syntax::{Body, Name, ParsedStatement, Path, Section, Sign, key_of, owner_named, role_named};

/// Which names a formula can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Visibility {
    /// In a table's cell.
    #[default]
    Nothing,
    /// In a switch that holds dice.
    Tables,
    /// In a default that follows from the sheet.
    SheetAbove,
    /// In what a condition moves a number by.
    Sheet,
    /// In a dice field, which sees its owner's state too.
    Owner,
    /// In `Turn:` and the like.
    OneFighter,
    /// In `Use:`.
    User,
    /// In a rule, its `After`, and a `When`.
    TwoFighters,
}

#[derive(Default)]
pub(super) struct Scope {
    pub sight: Visibility,
    pub section: Option<Section>,
    /// The place of the section's heading, and of the rule or the condition that it belongs to.
    pub heading: Option<usize>,
    pub rule: Option<usize>,
    pub condition: Option<usize>,
    /// Where the section's statements and helpers start.
    pub first_statement: usize,
    pub first_helper: usize,
    /// The section's `Initiative`, `Acts` or `Allowed`.
    pub result: Option<usize>,
    /// The lines and helpers above, by key.
    pub above: Vec<(String, Meaning)>,
    /// In a helper, the keys of its values.
    pub values: Vec<String>,
    /// Whether each of those is a word, once its use has shown that.
    pub are_words: Vec<Option<bool>>,
    /// The line that is being checked.
    pub defining: Option<Name>,
    pub in_helper: bool,
    pub in_repeat: bool,
    pub in_crowd: bool,
    /// The base's step that the line replaces, and the latest step that has had a line.
    pub step: Option<usize>,
    pub latest_step: Option<usize>,
    /// The choice that the line asks.
    pub choice: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Value(usize),
    Line(usize),
    Helper(usize),
    /// A line of `Defeat:`, which is kept as this helper.
    Worked(usize),
    Field(usize, Whose),
    State(usize, Whose),
    /// A condition, as a test.
    Bears(usize, Whose),
    /// Whatever a faulty line meant.
    Faulty,
}

/// Whose a name is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Owner {
    pub role: Option<Role>,
    pub weapon: bool,
}

impl Scope {
    pub(super) fn new(sight: Visibility) -> Self {
        Scope { sight, ..Scope::default() }
    }
}

impl Owner {
    pub(super) fn then(self, word: &str) -> Option<Owner> {
        match role_named(word) {
            Some(role) => (self == Owner::default()).then_some(Owner { role: Some(role), weapon: false }),
            None => (word == "weapon" && !self.weapon).then_some(Owner { weapon: true, ..self }),
        }
    }

    /// The owners that are written with `'s`.
    pub(super) fn of(path: &Path) -> Option<Owner> {
        let mut words = path.owners.iter().flat_map(|owner| {
            let (before, last) = owner.key.rsplit_once('_').unwrap_or(("", &owner.key));
            before.split_terminator('_').chain([Owner::in_full(last)])
        });
        words.try_fold(Owner::default(), Owner::then)
    }

    /// The word that one before `'s` stands for. Only there do `user`, `target` and `move` mean owners.
    pub(super) fn in_full(word: &str) -> &str {
        match owner_named(word) {
            Some(Role::Attacker) => "attacker",
            Some(Role::Defender) => "defender",
            None if word == "move" => "weapon",
            None => word,
        }
    }

    /// Takes a key's first word as one more owner, whose `'s` was left out.
    pub(super) fn peel(self, key: &str) -> Option<(Owner, &str)> {
        let (word, rest) = key.split_once('_')?;
        Some((self.then(word)?, rest))
    }
}

impl<'a> Checker<'a> {
    /// The name that a statement defines. A change defines none.
    pub(super) fn defined(&self, statement: &'a ParsedStatement) -> Option<&'a Name> {
        let name = statement.first_name()?;
        match (&statement.body, statement.lone_assignment()) {
            (Body::Assignments { .. }, Some(only)) if only.sign == Sign::Set && only.target.owners.is_empty() => {}
            (Body::Assignments { .. }, _) => return None,
            (Body::Faulty(_), _) => {}
            _ => return Some(name),
        }
        let is_state = |key: &str| self.state_keyed(key).is_some();
        let is_change = match statement.section {
            Section::Defeat if matches!(name.key.as_str(), "down" | "dead") => false,
            Section::Condition => is_state(&name.key) || self.field_keyed(Holder::Sheet, &name.key).is_some(),
            section if section.is_about_one_fighter() => is_state(&name.key),
            section if section.runs() => {
                let owned = Owner::default().peel(&name.key).filter(|(owner, _)| !owner.weapon);
                name.key == "hp" || owned.is_some_and(|(_, key)| is_state(key))
            }
            _ => false,
        };
        (!is_change).then_some(name)
    }

    /// Whether faults should say `user`, `target` and `move`, as the author does.
    fn speaks_of_moves(&self) -> bool {
        self.book
            .says_move
            .unwrap_or(self.book.rules.len() > 1 || self.scope.sight == Visibility::User || self.statements.is_empty())
    }

    pub(super) fn weapon_word(&self) -> &'static str {
        if self.speaks_of_moves() { "move" } else { "weapon" }
    }

    pub(super) fn weapon_title(&self) -> &'static str {
        if self.speaks_of_moves() { "Move" } else { "Weapon" }
    }

    pub(super) fn role_word(&self, role: Role) -> &'static str {
        let words = if self.speaks_of_moves() { ["user", "target"] } else { ["attacker", "defender"] };
        words[role as usize]
    }

    /// What is written before a name of this owner's.
    pub(super) fn owner_words(&self, owner: Owner) -> String {
        let words =
            owner.role.map(|role| self.role_word(role)).into_iter().chain(owner.weapon.then(|| self.weapon_word()));
        words.map(|word| format!("{word}'s ")).collect()
    }

    /// By its label, or failing that by its key.
    pub(super) fn field_keyed(&self, holder: Holder, key: &str) -> Option<usize> {
        let fields = &self.book.fields;
        let held = || (0..fields.len()).filter(|field| fields[*field].holder == holder);
        held()
            .find(|field| self.book.label_keys[*field] == key)
            .or_else(|| held().find(|field| fields[*field].label.key == key))
    }

    pub(super) fn state_keyed(&self, key: &str) -> Option<usize> {
        let mut state = self.book.state.iter();
        state.position(
            |state| if state.is_the_bases { key_of(&state.label.text) == key } else { state.label.key == key },
        )
    }

    /// A fighter's state, field or condition.
    pub(super) fn of_fighter(&self, key: &str, who: Whose) -> Option<Meaning> {
        let state = self.state_keyed(key).map(|state| Meaning::State(state, who));
        let field = || Some(Meaning::Field(self.field_keyed(Holder::Sheet, key)?, who));
        state.or_else(field).or_else(|| Some(Meaning::Bears(self.condition_keyed(key)?, who)))
    }

    /// As `of_fighter`, or else `Hero`.
    fn of_any_fighter(&self, key: &str, who: Whose) -> Option<Meaning> {
        self.of_fighter(key, who).or((key == "hero").then_some(Meaning::State(HERO, who)))
    }

    fn of_weapon(&self, key: &str, who: Whose) -> Option<Meaning> {
        let field = self.field_keyed(Holder::Weapon, key).map(|field| Meaning::Field(field, who));
        let has_our_uses = || key == "uses_left" && self.field_keyed(Holder::Weapon, "uses").is_none();
        field.or_else(|| has_our_uses().then_some(Meaning::State(USES_LEFT, who)))
    }

    /// A bare name that the fight gives, unless a line here has taken it.
    fn of_the_fight(&self, key: &str) -> Option<Meaning> {
        let state = match (key, self.scope.sight) {
            ("round", _) => ROUND,
            ("hero", Visibility::OneFighter) if self.of_fighter(key, Whose::Attacker).is_none() => HERO,
            ("reply", Visibility::User | Visibility::TwoFighters) => REPLY,
            _ => return None,
        };
        (self.book.amount.is_none() && self.definition(key, true).is_none())
            .then_some(Meaning::State(state, Whose::Attacker))
    }

    /// Reports a fault if the name stands for nothing here.
    pub(super) fn resolve(&mut self, path: &Path) -> Meaning {
        self.meaning(path).unwrap_or_else(|| {
            self.faults.push(self.unknown(path));
            Meaning::Faulty
        })
    }

    pub(super) fn meaning(&self, path: &Path) -> Option<Meaning> {
        Some(match self.locate(path)?.1 {
            Meaning::Field(field, _) if self.faulty.contains(&field) => Meaning::Faulty,
            meaning => meaning,
        })
    }

    /// The name's key without any owners whose `'s` was left out, and what that stands for.
    pub(super) fn locate<'p>(&self, path: &'p Path) -> Option<(&'p str, Meaning)> {
        let mut owner = Owner::of(path)?;
        let mut key = path.name.key.as_str();
        loop {
            match self.look_up(owner, key) {
                Some(meaning) => return Some((key, meaning)),
                None if owner == Owner::default() && self.is_a_name(key) => return None,
                None => (owner, key) = owner.peel(key)?,
            }
        }
    }

    /// Whether these words are a name, though not one that can stand here.
    pub(super) fn is_a_name(&self, key: &str) -> bool {
        self.of_fighter(key, Whose::Attacker).is_some() || self.definition(key, true).is_some()
    }

    pub(super) fn look_up(&self, owner: Owner, key: &str) -> Option<Meaning> {
        let who = Whose::from(owner.role.unwrap_or_default());
        let own = |holder| self.field_keyed(holder, key).map(|field| Meaning::Field(field, who));
        let above = || {
            let value = self.scope.values.iter().position(|value| value == key).map(Meaning::Value);
            let of_each = || self.scope.in_crowd.then(|| self.of_any_fighter(key, Whose::Each)).flatten();
            let line = || self.scope.above.iter().rev().find(|(line, _)| line == key).map(|(_, meaning)| *meaning);
            value.or_else(of_each).or_else(line)
        };
        let is_plain = |meaning: &Meaning| !self.is_dice(*meaning);
        match (self.scope.sight, owner.role, owner.weapon) {
            (Visibility::SheetAbove, None, false) => {
                own(Holder::Sheet).filter(|meaning| self.is_settled(*meaning)).filter(is_plain)
            }
            (Visibility::Sheet, None, false) => own(Holder::Sheet).filter(is_plain),
            (Visibility::Owner, None, false) => self.of_any_fighter(key, who).filter(is_plain),
            (Visibility::OneFighter, None, false) => above()
                .or_else(|| self.of_fighter(key, who).xor(own(Holder::Switches)))
                .or_else(|| self.of_the_fight(key)),
            (Visibility::OneFighter, None, true) if self.book.amount.is_none() => self.of_weapon(key, who),
            (Visibility::User, Some(Role::Defender), _) => None,
            (Visibility::User | Visibility::TwoFighters, _, true) => self.of_weapon(key, who),
            (Visibility::User | Visibility::TwoFighters, Some(_), false) => self.of_any_fighter(key, who),
            (Visibility::User | Visibility::TwoFighters, None, false) => above()
                .or_else(|| own(Holder::Action).or_else(|| own(Holder::Switches)))
                .or_else(|| own(Holder::Attack).filter(|meaning| self.is_known_in_this_rule(*meaning)))
                .or_else(|| self.outcome(key))
                .or_else(|| self.of_the_fight(key)),
            _ => None,
        }
    }

    pub(super) fn is_dice(&self, meaning: Meaning) -> bool {
        let Meaning::Field(field, _) = meaning else { return false };
        self.dice_fields.contains(&field) || matches!(self.book.fields[field].kind, FieldKind::Dice(_))
    }

    /// For a fact about the attack. Those that a base gives come of its own attack, which no other rule makes.
    fn is_known_in_this_rule(&self, meaning: Meaning) -> bool {
        match self.scope.rule {
            Some(ATTACK) => self.awaited_step(meaning).is_none(),
            Some(_) => meaning == Meaning::Field(self.book.first_target, Whose::Attacker),
            None => false,
        }
    }

    /// Whether a sheet's field has its value by the time that the one being checked needs it.
    fn is_settled(&self, meaning: Meaning) -> bool {
        matches!(meaning, Meaning::Field(field, _) if self.book.fields[field].line == 0 || self.book.sheet.contains(&field))
    }

    /// The step before whose line one of the base's readable names is not yet known.
    pub(super) fn awaited_step(&self, meaning: Meaning) -> Option<usize> {
        let Meaning::Field(field, _) = meaning else { return None };
        let step = self.base?.readable.get(field - self.book.readable)?.from_step?;
        (self.scope.latest_step < Some(step) && self.scope.section != Some(Section::After)).then_some(step)
    }

    fn outcome(&self, key: &str) -> Option<Meaning> {
        let rule = &self.book.rules[self.scope.rule.filter(|_| self.scope.section == Some(Section::After))?];
        match key {
            "hit" => Some(Meaning::Line(rule.hit)),
            "damage" => Some(Meaning::Line(rule.damage)),
            _ => None,
        }
    }

    /// The line or helper of this name: one that runs `alongside` the line being checked, or one that does not.
    pub(super) fn definition(&self, key: &str, alongside: bool) -> Option<&'a ParsedStatement> {
        self.statements.iter().find(|statement| {
            statement.first_name().is_some_and(|name| name.key == key)
                && statement.section.runs()
                && self.runs_alongside(statement) == alongside
                && self.defined(statement).is_some()
        })
    }

    fn runs_alongside(&self, statement: &ParsedStatement) -> bool {
        let Some(rule) = self.scope.rule else { return Some(statement.heading) == self.scope.heading };
        match statement.section {
            Section::Use => true,
            Section::Attack | Section::After => {
                self.headings[statement.heading].key().unwrap_or("attack") == self.book.rules[rule].label.key
            }
            _ => false,
        }
    }
}
