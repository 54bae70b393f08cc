use std::rc::Rc;

use super::blow_table::BlowTable;
use super::blows::blows;
use crate::dice::{Paths, Random};
use crate::rules::{Blow, System};

const TABLE_PATH_BUDGET: u64 = 400_000;

/// An opening, and every blow that can come of it.
type Table<S> = (<S as System>::Opening, BlowTable<<S as System>::Carry>);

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

    #[inline(always)]
    pub(super) fn table(&self, opening: S::Opening) -> Option<&BlowTable<S::Carry>> {
        self.tables.iter().find(|(tabled, _)| *tabled == opening).map(|(_, table)| table)
    }

    /// A blow from the opening's table, which is built on first use, or die by die if it can have none.
    #[inline(always)]
    pub(super) fn strike(&mut self, opening: S::Opening, random: &mut Random) -> Blow<S::Carry> {
        let table = match self.tables.iter().position(|(tabled, _)| *tabled == opening) {
            Some(place) => Some(&self.tables[place].1),
            None if self.untabled.is_some() => self.build_table(opening),
            None => None,
        };
        match table {
            Some(table) => table.unpacked(table.draw(random)),
            None => S::strike(&self.attack, opening, random),
        }
    }

    #[cold]
    fn build_table(&mut self, opening: S::Opening) -> Option<&BlowTable<S::Carry>> {
        let untabled = self.untabled.as_mut().filter(|untabled| !untabled.contains(&opening))?;
        let all = blows::<S>(&self.attack, opening, &mut Paths::with_budget(TABLE_PATH_BUDGET));
        let table = all.ok().and_then(|all| BlowTable::new(&all));
        untabled.extend(table.is_none().then_some(opening));
        Some(&self.tables.push_mut((opening, table?)).1)
    }
}
