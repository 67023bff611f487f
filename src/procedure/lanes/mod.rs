//! Values for a batch of cells at once: one *lane* for each cell of some whole rows, as in SIMD.
//! A loop over regions has a lane for each region.
//!
//! Both sides of every `if`, `and` and `or` are evaluated in all lanes, and loops are never left
//! early, so lanes may fail where the rules do not. A fault here therefore only means that the
//! work is to be done cell by cell.
//!
//! Booleans are bits. Other values take 32 bits, and vector instructions, for as long as they fit;
//! an operation that cannot vouch for that is done again on whole words.

mod adding;
mod batch;
mod small;
mod values;

pub(super) use adding::Addition;
pub(super) use batch::{
    CellBatch, LaneClosure, flags_of_grid, for_each_region, in_batches, tiles_as_numbers,
};
pub(super) use small::apply_to_small;
pub(super) use values::{Lanes, fall_back};
