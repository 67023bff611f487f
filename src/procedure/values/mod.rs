//! Values as the compiled form holds them. `data` is any value, and the other files are its forms.

mod cell_set;
mod data;
mod numbers;
mod packed_lists;
mod runs;
mod word;

pub(super) use data::Data;
pub(super) use numbers::{Numbers, SMALL_NEVER, SmallRange, narrowed, widened};
pub(super) use packed_lists::PackedLists;
pub(super) use runs::{JoinedRuns, RegionLayout};
pub(super) use word::{
    cell_at, cell_of, checked_pack, col_of, offset_in, offset_of, outside_of, pack, row_of,
    turn_of, word_of,
};
