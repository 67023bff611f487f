//! A bit for each cell, and the loops that work on 64 cells at a time.
//!
//! A hot loop, here or elsewhere, is marked with `#[multiversion]`. It is then compiled twice, and
//! the copy with AVX2 is chosen when the program runs on a processor that has it.

mod bitmap;
mod distances;
mod rings_in_blocks;
mod rings_in_words;
#[cfg(test)]
mod tests;
mod zeros;

pub(crate) use bitmap::{Bitmap, WORD_BITS, bits_as_bytes, ones_of};
pub(crate) use distances::spread_by_compass;
pub(crate) use zeros::zeros;
