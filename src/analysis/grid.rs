/// Things that are made when they are first needed, by two small numbers.
pub(super) struct Grid<T>(Vec<Vec<Option<T>>>);

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Grid(Vec::new())
    }
}

impl<T> Grid<T> {
    #[inline(always)]
    pub(super) fn get(&self, [row, column]: [usize; 2]) -> Option<&T> {
        self.0.get(row)?.get(column)?.as_ref()
    }

    pub(super) fn cell(&mut self, [row, column]: [usize; 2]) -> &mut Option<T> {
        if self.0.len() <= row {
            self.0.resize_with(row + 1, Vec::new);
        }
        let cells = &mut self.0[row];
        if cells.len() <= column {
            cells.resize_with(column + 1, || None);
        }
        &mut cells[column]
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&T) -> bool) {
        for cell in self.0.iter_mut().flatten() {
            cell.take_if(|thing| !keeps(thing));
        }
    }
}
