use super::exchange::blows;
use crate::dice::{AliasTable, Paths, Random};
use crate::rules::{Blow, Specials, System, Vitals};

const TABLE_PATH_BUDGET: u64 = 400_000;
/// A table with more blows than this would cost more in memory than it saves in time.
const MOST_TABLE_BLOWS: usize = 2_048;

type Table<S> = AliasTable<Blow<<S as System>::Carry>>;

/// Makes one attack again and again. It can draw each blow from a table, built by enumerating the rules.
pub(super) struct Striker<S: System> {
    attack: S::Attack,
    tables: Vec<(S::Opening, Table<S>)>,
    /// The openings whose tables would be too large, or `None` if this attack is always rolled die by die.
    untabled: Option<Vec<S::Opening>>,
}

impl<S: System> Striker<S> {
    pub(super) fn new(attack: S::Attack, tabulate: bool) -> Self {
        Striker { attack, tables: Vec::new(), untabled: tabulate.then(Vec::new) }
    }

    pub(super) fn is_ready(&self, attacker: S::Condition) -> bool {
        S::ready(&self.attack, attacker).is_ok()
    }

    /// False only if it is certain that no state of the fight lets this attack do damage.
    pub(super) fn might_hurt(&self, paths: &mut Paths) -> bool {
        S::best_openings(&self.attack).into_iter().any(|opening| {
            blows::<S>(&self.attack, opening, paths).map_or(true, |blows| blows.iter().any(|(blow, _)| blow.damage > 0))
        })
    }

    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        attacker: &mut S::Condition,
        defender: &mut Vitals<S::Condition>,
        random: &mut Random,
    ) -> Specials {
        S::pay(&self.attack, attacker, random);
        let opening = S::open(&self.attack, *attacker, defender, random);
        // Each arm lands its own blow. Were they to share the call, the drawn one would go by way of memory.
        let (hit, specials) = match self.tables.iter().find(|(tabled, _)| *tabled == opening) {
            Some((_, table)) => self.land(table.draw(random), defender, random),
            None => {
                let blow = self.first_or_untabled(opening, random);
                self.land(blow, defender, random)
            }
        };
        S::follow_through(&self.attack, hit, attacker, random);
        specials
    }

    #[inline(always)]
    fn land(&self, blow: Blow<S::Carry>, defender: &mut Vitals<S::Condition>, random: &mut Random) -> (bool, Specials) {
        (blow.hit, S::land(&self.attack, blow, defender, random))
    }

    /// Kept out of line, so that the loop around `attack` stays small.
    #[cold]
    #[inline(never)]
    fn first_or_untabled(&mut self, opening: S::Opening, random: &mut Random) -> Blow<S::Carry> {
        if let Some(untabled) = self.untabled.as_mut().filter(|untabled| !untabled.contains(&opening)) {
            match blows::<S>(&self.attack, opening, &mut Paths::with_budget(TABLE_PATH_BUDGET)) {
                Ok(all) if all.len() <= MOST_TABLE_BLOWS => {
                    return self.tables.push_mut((opening, AliasTable::new(&all))).1.draw(random);
                }
                _ => untabled.push(opening),
            }
        }
        S::strike(&self.attack, opening, random)
    }
}
