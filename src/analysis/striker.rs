use std::rc::Rc;

use super::blows::blows;
use crate::dice::{AliasTable, Paths, Random};
use crate::rules::{Blow, System};

const TABLE_PATH_BUDGET: u64 = 400_000;
/// A table with more blows than this would cost more in memory than it saves in time.
const MOST_TABLE_BLOWS: usize = 2_048;

/// An opening, and every blow that can come of it.
type Table<S> = (<S as System>::Opening, AliasTable<Blow<<S as System>::Carry>>);

/// Makes one attack again and again. It can draw each blow from a table, built by enumerating the rules.
pub(super) struct Striker<S: System> {
    pub fighter: Rc<S::Fighter>,
    pub attack: S::Attack,
    tables: Vec<Table<S>>,
    /// The openings whose tables would be too large, or `None` if this attack is always rolled die by die.
    untabled: Option<Vec<S::Opening>>,
}

impl<S: System> Striker<S> {
    pub(super) fn new(fighter: Rc<S::Fighter>, attack: S::Attack, tabulate: bool) -> Self {
        Striker { fighter, attack, tables: Vec::new(), untabled: tabulate.then(Vec::new) }
    }

    /// False only if it is certain that no state of the fight lets this attack do damage.
    pub(super) fn might_hurt(&self, paths: &mut Paths) -> bool {
        S::best_openings(&self.attack).into_iter().any(|opening| {
            blows::<S>(&self.attack, opening, paths).map_or(true, |blows| blows.iter().any(|(blow, _)| blow.damage > 0))
        })
    }

    /// A blow, if the opening has a table.
    #[inline(always)]
    pub(super) fn draw(&self, opening: S::Opening, random: &mut Random) -> Option<&Blow<S::Carry>> {
        self.tables.iter().find(|(tabled, _)| *tabled == opening).map(|(_, table)| table.draw(random))
    }

    /// A blow from the opening's table, which is built on first use, or die by die if it can have none.
    #[inline(always)]
    pub(super) fn strike(&mut self, opening: S::Opening, random: &mut Random) -> Blow<S::Carry> {
        match self.draw(opening, random).copied() {
            Some(blow) => blow,
            None if self.untabled.is_some() && self.build_table(opening).is_some() => {
                *self.tables[self.tables.len() - 1].1.draw(random)
            }
            None => S::strike(&self.attack, opening, random),
        }
    }

    #[cold]
    fn build_table(&mut self, opening: S::Opening) -> Option<()> {
        let untabled = self.untabled.as_mut().filter(|untabled| !untabled.contains(&opening))?;
        let all = blows::<S>(&self.attack, opening, &mut Paths::with_budget(TABLE_PATH_BUDGET));
        let table = all.ok().filter(|all| all.len() <= MOST_TABLE_BLOWS).map(|all| AliasTable::new(&all));
        untabled.extend(table.is_none().then_some(opening));
        table.map(|table| self.tables.push((opening, table)))
    }
}
