//! A list of cells in reading order, as a bit for each cell of the grid.

use std::cell::OnceCell;

use super::word::cell_at;
use crate::bits::Bitmap;

/// A sweep or a count needs only the bits. The cells are listed once something asks for them.
#[derive(Debug)]
pub(crate) struct CellSet {
    pub(crate) bits: Bitmap,
    pub(crate) count: usize,
    cols: usize,
    cells: OnceCell<Vec<i64>>,
}

impl CellSet {
    pub(crate) fn new(bits: Bitmap, cols: usize) -> Self {
        Self {
            count: bits.count(),
            bits,
            cols,
            cells: OnceCell::new(),
        }
    }

    #[inline]
    pub(super) fn cells(&self) -> &[i64] {
        self.cells.get_or_init(|| {
            let mut cells = Vec::with_capacity(self.count);
            let indices = self.bits.ones();
            indices.for_each(|index| cells.push(cell_at(index, self.cols)));
            cells
        })
    }
}
