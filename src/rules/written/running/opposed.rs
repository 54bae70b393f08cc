//! One fighter's move on another: its `Allowed`, its `Use:` and its rule.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::dice::Umpire;
use crate::rulebook::{
    CONDITIONS, Facts, Guard, LazyProgram, Machine, Openings, Part, Program, Rulebook, Run, Setting, StateEdits,
    WholeSystemHost,
};
use crate::rules::{Blow, Names, Pair, Specials, Stop};

/// What a blow from a table needs comes last, in the order given, so that it lies beside that table.
#[repr(C)]
pub(crate) struct Opposed {
    book: Arc<Rulebook>,
    setting: Box<Setting>,
    allowed: LazyProgram,
    /// For a later target, and for the first.
    attack: [LazyProgram; 2],
    /// The name of the move, if it is worth telling.
    name: Option<String>,
    has_allowed: bool,
    has_use: bool,
    using: LazyProgram,
    openings: OnceCell<Openings>,
}

/// All that a rule, its damage and its `After` do to the two fighters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RuleEffects {
    /// The blow's damage comes off the defender's HP, which no edit touches.
    pub wounds: bool,
    pub edits: StateEdits,
    /// Unless it is busy, the edits do nothing but take these conditions from the defender.
    is_busy: bool,
    takes: i32,
}

impl RuleEffects {
    fn new(wounds: bool, edits: StateEdits) -> Self {
        let takes = edits.only_takes();
        RuleEffects { wounds, edits, is_busy: takes.is_none(), takes: takes.unwrap_or(0) }
    }

    /// Makes its edits. Most blows have none that would change anything, and then they are never read.
    #[inline(always)]
    pub(crate) fn edit(&self, pair: &mut Pair) {
        if self.is_busy || pair.defender.numbers[CONDITIONS] & self.takes != 0 {
            let (fighters, occasion) = pair.parts();
            self.edits.apply(fighters, &mut occasion.happenings);
        }
    }
}

impl Opposed {
    pub(crate) fn new(book: &Arc<Rulebook>, setting: Setting, name: Option<String>) -> Self {
        let (openings, allowed, using, attack) = Default::default();
        let has_allowed = book.rules[setting.rule].has_allowed();
        Opposed {
            book: book.clone(),
            setting: Box::new(setting),
            name,
            has_allowed,
            has_use: book.runs_use(),
            openings,
            allowed,
            using,
            attack,
        }
    }

    /// Whether its rule is one that the text names, and not `Attack`.
    pub(crate) fn has_a_named_rule(&self) -> bool {
        self.setting.rule > 0
    }

    /// A run of its rule by lines.
    pub(crate) fn run<'a>(&'a self, pair: &'a Pair, first_target: bool) -> Run<'a> {
        let mut run = pair.run(&self.book, &self.setting, first_target);
        if self.has_use {
            run.recall(self.openings().used(&pair.occasion.used));
        }
        run
    }

    #[inline(always)]
    pub(crate) fn program(&self, first_target: bool) -> Option<&Program> {
        self.attack[usize::from(first_target)].get(&self.book, &self.setting, Part::Attack { first_target })
    }

    /// For the rule's `Allowed`.
    pub(crate) fn guard(&self) -> Option<Guard> {
        if !self.has_allowed {
            return Some(Guard::fixed(true));
        }
        self.allowed.get(&self.book, &self.setting, Part::Allowed)?.guard()
    }

    /// Asks the rule's `Allowed`. `introduce` tells a house rule what its base knows.
    #[inline(always)]
    pub(crate) fn allows(&self, pair: &mut Pair, introduce: impl Fn(&Pair, &mut dyn Facts)) -> Result<bool, Stop> {
        if !self.has_allowed {
            return Ok(true);
        }
        if let Some(program) = self.allowed.get(&self.book, &self.setting, Part::Allowed) {
            let mut machine = Machine::new(program);
            machine.tell(|facts| introduce(pair, facts));
            let (fighters, occasion) = pair.parts();
            return Ok(machine.answer(fighters, occasion)?);
        }
        self.allows_by_lines(pair, &introduce)
    }

    #[inline(never)]
    pub(crate) fn allows_by_lines(&self, pair: &Pair, introduce: &dyn Fn(&Pair, &mut dyn Facts)) -> Result<bool, Stop> {
        let mut run = pair.run(&self.book, &self.setting, true);
        introduce(pair, &mut run);
        Ok(run.holds(Part::Allowed)?)
    }

    pub(crate) fn why_refused(&self, pair: &Pair, names: Names, introduce: &dyn Fn(&Pair, &mut dyn Facts)) -> String {
        let mut run = pair.run(&self.book, &self.setting, true);
        introduce(pair, &mut run);
        let what = if self.has_a_named_rule() { "move" } else { "attack" };
        format!("{} is not allowed that {what}: {}.", names.attacker, run.reasons(Part::Allowed))
    }

    /// Runs `Use:`, and gives the counted lines that came up.
    #[inline(always)]
    pub(crate) fn prepare(&self, pair: &mut Pair, umpire: &mut impl Umpire) -> Result<u16, Stop> {
        if !self.has_use {
            return Ok(0);
        }
        let Some(random) = umpire.unattended() else { return self.prepare_by_lines(pair, umpire) };
        match self.using.with_shortcut(&self.book, &self.setting, Part::Use) {
            (_, Some(shortcut)) => {
                shortcut.take(&mut pair.attacker.numbers, random);
                Ok(0)
            }
            (Some(program), None) => {
                let mut machine = Machine::new(program);
                let (fighters, occasion) = pair.parts();
                machine.finish(fighters, occasion, random)?;
                Ok(machine.came_up)
            }
            (None, None) => self.prepare_by_lines(pair, random),
        }
    }

    #[inline(never)]
    fn prepare_by_lines(&self, pair: &mut Pair, umpire: &mut dyn Umpire) -> Result<u16, Stop> {
        let mut run = pair.run(&self.book, &self.setting, true);
        run.counts = umpire.counts_specials();
        run.play(Part::Use, &mut WholeSystemHost(umpire))?;
        let used = run.used();
        let progress = run.progress;
        let (fighters, occasion) = pair.parts();
        progress.edits.apply(fighters, &mut occasion.happenings);
        occasion.used = used;
        Ok(progress.came_up)
    }

    /// Runs a rule that no base has a part in. Compiled, it changes the pair at once, and carries nothing.
    #[inline(always)]
    pub(crate) fn strike(
        &self,
        first_target: bool,
        pair: &mut Pair,
        umpire: &mut impl Umpire,
    ) -> Result<Blow<RuleEffects>, Stop> {
        let Some((random, program)) =
            umpire.unattended().and_then(|random| Some((random, self.program(first_target)?)))
        else {
            return self.strike_by_lines(first_target, pair, umpire);
        };
        let mut machine = Machine::new(program);
        let (fighters, occasion) = pair.parts();
        let damage = machine.finish(fighters, occasion, random)?;
        let specials = Specials::from_bits_retain(machine.came_up);
        Ok(Blow { damage, hit: machine.hit, specials, carry: RuleEffects::default() })
    }

    #[inline(never)]
    fn strike_by_lines(
        &self,
        first_target: bool,
        pair: &Pair,
        umpire: &mut dyn Umpire,
    ) -> Result<Blow<RuleEffects>, Stop> {
        let mut run = self.run(pair, first_target);
        run.counts = umpire.counts_specials();
        run.attack(&mut WholeSystemHost(umpire))?;
        let wounds = run.leave_the_wound();
        let progress = run.progress;
        let specials = Specials::from_bits_retain(progress.came_up);
        Ok(Blow {
            damage: progress.damage(),
            hit: progress.hit(),
            specials,
            carry: RuleEffects::new(wounds, progress.edits),
        })
    }

    #[inline(always)]
    fn openings(&self) -> &Openings {
        self.openings.get_or_init(|| Openings::new(&self.book, &self.setting))
    }

    /// The number of the opening in which it finds the two.
    #[inline(always)]
    pub(crate) fn opening(&self, pair: &Pair, first_target: bool) -> Option<u64> {
        self.openings().number([&pair.attacker.numbers, &pair.defender.numbers], first_target)
    }

    pub(crate) fn manner(&self) -> String {
        self.name.as_ref().map(|name| format!("with {name}")).unwrap_or_default()
    }

    pub(crate) fn why_harmless(&self, can_hit: bool, Names { attacker, defender }: Names) -> String {
        if !self.book.deals_damage(self.setting.rule) {
            format!("{attacker} cannot hurt {defender}: that move's rule has no Damage.")
        } else if can_hit {
            format!("{attacker} cannot hurt {defender}: Damage comes to 0 however the dice fall.")
        } else {
            format!("{attacker} cannot hit {defender}: Hit is no however the dice fall.")
        }
    }
}
