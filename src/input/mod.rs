//! Bytes to [`Case`]s and back, as the problem's input section says.
//!
//! Clean rows are copied in bulk. Everything else is read a line at a time, after the line has been decoded and
//! tidied, so an untidy input pays only for its untidy lines.

mod bare;
mod call;
mod case;
mod clean_rows;
mod compare;
mod cursor;
mod decode;
mod fields;
mod fit;
mod framing;
mod grid;
mod json;
mod likeness;
mod look_alike;
mod prose;
mod reader;
mod records;
mod rows;
mod tidy;
mod tile_set;
mod titles;
mod trailer;
mod write;

pub use case::Case;
pub(crate) use compare::compare;
pub(crate) use decode::{decode, decode_rules};
pub(crate) use fit::Fit;
pub(crate) use grid::{Grid, MOST_CELLS, Tiles};
pub(crate) use reader::{MOST_INPUT_BYTES, Place, Reader, Release, too_large};
pub(crate) use write::{write, write_case, write_closing, write_opening};

#[cfg(test)]
mod tests;
