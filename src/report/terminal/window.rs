//! The part of the grid that a picture shows, and at what scale.

use std::ops::Range;

use crate::input::Grid;

/// The most that a picture takes, in characters and lines.
const WIDEST: usize = 104;
const HIGHEST: usize = 60;
/// A grid with no more rows is shown whole in every picture.
const ALWAYS_WHOLE: usize = 12;
/// The most squares across and down in a picture that is scaled down.
const OVERVIEW: (usize, usize) = (36, 24);

/// Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
    /// Each square of the picture stands for this many rows and columns.
    pub(super) scale: usize,
}

impl Window {
    /// The whole grid if that is wanted and fits; else the surroundings of some cells, scaled down if need be.
    /// `pitch` is the characters and the lines that a square takes at full scale.
    pub(super) fn around(grid: &Grid, cells: &[usize], wants_whole: bool, pitch: (usize, usize)) -> Self {
        let fits = |window: &Self| window.cols.len() * pitch.0 <= WIDEST && window.rows.len() * pitch.1 <= HIGHEST;
        let whole = Self { rows: 0..grid.rows, cols: 0..grid.cols, scale: 1 };
        if fits(&whole) && (wants_whole || grid.rows <= ALWAYS_WHOLE) {
            return whole;
        }
        let extent = |part: &dyn Fn(&usize) -> usize, size: usize| {
            let (least, most) = (cells.iter().map(part).min().unwrap_or(0), cells.iter().map(part).max().unwrap_or(0));
            least.saturating_sub(1)..size.min(most + 2)
        };
        let rows = extent(&|cell| cell / grid.cols, grid.rows);
        let near = Self { rows, cols: extent(&|cell| cell % grid.cols, grid.cols), scale: 1 };
        if fits(&near) {
            return near;
        }
        Self { scale: near.cols.len().div_ceil(OVERVIEW.0).max(near.rows.len().div_ceil(OVERVIEW.1)).max(2), ..near }
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len().div_ceil(self.scale)
    }

    pub(super) fn width(&self) -> usize {
        self.cols.len().div_ceil(self.scale)
    }

    /// The row and the column of the square that a cell lies in, if it is in view.
    pub(super) fn square(&self, grid: &Grid, cell: usize) -> Option<(usize, usize)> {
        let (row, col) = (cell / grid.cols, cell % grid.cols);
        (self.rows.contains(&row) && self.cols.contains(&col))
            .then(|| ((row - self.rows.start) / self.scale, (col - self.cols.start) / self.scale))
    }

    /// The first cell of a square.
    pub(super) fn cell(&self, grid: &Grid, (row, col): (usize, usize)) -> usize {
        (self.rows.start + row * self.scale) * grid.cols + self.cols.start + col * self.scale
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |col| (row, col)))
    }
}
