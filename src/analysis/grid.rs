/// Things that are made when they are first needed, by two small numbers.
pub(super) struct Grid<T>(Vec<Vec<Option<T>>>);

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Grid(Vec::new())
    }
}

impl<T> Grid<T> {
    #[inline(always)]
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
}
