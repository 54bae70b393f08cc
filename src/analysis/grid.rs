/// Things that are made when they are first needed, by two small numbers.
pub(super) struct LazyGrid<T>(Vec<Vec<Option<T>>>);

impl<T> Default for LazyGrid<T> {
    fn default() -> Self {
        LazyGrid(Vec::new())
    }
}

impl<T> LazyGrid<T> {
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
