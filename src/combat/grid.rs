/// Things that are made when they are first needed, by two small numbers.
pub(crate) struct Grid<T>(Vec<Vec<Option<T>>>);

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Grid(Vec::new())
    }
}

impl<T> Grid<T> {
    #[inline(always)]
    pub(crate) fn get(&self, [row, column]: [usize; 2]) -> Option<&T> {
        self.0.get(row)?.get(column)?.as_ref()
    }

    #[inline(always)]
    pub(crate) fn cell(&mut self, [row, column]: [usize; 2]) -> &mut Option<T> {
        if self.0.len() <= row {
            self.0.resize_with(row + 1, Vec::new);
        }
        let cells = &mut self.0[row];
        if cells.len() <= column {
            cells.resize_with(column + 1, || None);
        }
        &mut cells[column]
    }
}
