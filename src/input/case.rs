//! One case of an input.

use super::Grid;
use crate::rules::Value;

/// One grid, and the fields that come with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(crate) grid: Grid,
    /// A value for each field of the layout, sizes included. Cells count from 1, whatever the input does.
    pub(crate) fields: Vec<Value>,
}

impl Case {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.grid.cols
    }
}
