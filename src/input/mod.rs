//! Bytes to [`Case`]s and back, as the problem's input section says.
//!
//! Clean rows are copied in bulk. Everything else is read a line at a time, after the line has been
//! decoded and tidied, so an untidy input pays only for its untidy lines.
//!
//! Each group of modules uses only the groups above it.
//!
//! | modules | job |
//! |---|---|
//! | `case`, `grid`, `tile_set`, `words`, `fit`, `write` | a case, and how it is written |
//! | `decode`, `release` | the bytes: their encoding, and their memory |
//! | `paste` | tidy lines, and telling the data from the text around it |
//! | `clean_rows`, `rows`, `headerless`, `json`, `fields`, `call` | the parts of one case |
//! | `reader`, `compare` | a whole input |

mod call;
mod case;
mod clean_rows;
mod compare;
mod decode;
mod fields;
mod fit;
mod grid;
mod headerless;
mod json;
mod paste;
mod reader;
mod release;
mod rows;
mod tile_set;
mod words;
mod write;

pub use case::Case;
pub(crate) use compare::compare;
pub(crate) use decode::decode;
pub(crate) use fit::Fit;
pub(crate) use grid::{Grid, MOST_CELLS, Tiles};
pub(crate) use paste::decode_rules;
pub(crate) use reader::{MOST_INPUT_BYTES, Place, Reader, too_large};
pub(crate) use release::Release;
pub(crate) use write::{write, write_case, write_closing, write_opening};

#[cfg(test)]
mod tests;
