//! Bytes to [`Case`]s and back, as the problem's input section says.

mod case;
mod grid;

pub use case::Case;
pub(crate) use grid::{Grid, MOST_CELLS, Tiles};
