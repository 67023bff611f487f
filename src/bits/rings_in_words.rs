//! Rings on a grid so small that it fits in four words, which a run may search a million times.
//!
//! A whole ring moves at once. The distances are kept in *digit planes*: plane `k` holds the cells
//! whose ring, counted from 1, has bit `k` in its number. They become numbers only at the end.

use std::array;

use multiversion::multiversion;

use super::bitmap::{Bitmap, WORD_BITS, bits_as_bytes};

const WORDS: usize = 4;
const CELLS: usize = WORDS * WORD_BITS;

type Plane = [u64; WORDS];

/// The number of a ring, and its size, must fit in a byte.
pub(super) fn suits(cols: usize, area: usize) -> bool {
    cols < WORD_BITS && area < CELLS
}

/// Gives the size of each ring, and then zeros.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn spread(
    cols: usize,
    open: &Bitmap,
    sources: &[u32],
    distances: &mut [i32],
) -> [u8; CELLS] {
    let first_column = plane_of((0..open.len()).step_by(cols));
    let mut open: Plane = array::from_fn(|word| open.words().get(word).copied().unwrap_or(0));
    let mut ring = plane_of(sources.iter().map(|&source| source as usize));
    let mut digits = [[0; WORDS]; u8::BITS as usize];
    let mut sizes = [0; CELLS];
    let mut rings = 0;
    while ring != [0; WORDS] {
        sizes[rings] = ring.iter().map(|word| word.count_ones() as u8).sum();
        rings += 1;
        for (bit, digit) in digits.iter_mut().enumerate() {
            let has_bit = (rings as u64 >> bit & 1).wrapping_neg();
            *digit = array::from_fn(|word| digit[word] | ring[word] & has_bit);
        }
        let east = later(ring, 1);
        let west = earlier(array::from_fn(|word| ring[word] & !first_column[word]), 1);
        let (south, north) = (later(ring, cols), earlier(ring, cols));
        for word in 0..WORDS {
            open[word] &= !ring[word];
            let reached = east[word] & !first_column[word] | west[word] | south[word] | north[word];
            ring[word] = reached & open[word];
        }
    }

    let mut numbers = [0; CELLS / 8];
    for (bit, digit) in digits
        .iter()
        .enumerate()
        .take_while(|(bit, _)| rings >> bit != 0)
    {
        let bytes = digit.map(u64::to_le_bytes);
        for (eight, &byte) in numbers.iter_mut().zip(bytes.as_flattened()) {
            *eight |= bits_as_bytes(byte) << bit;
        }
    }
    let numbers = numbers.map(u64::to_le_bytes);
    for (distance, &number) in distances.iter_mut().zip(numbers.as_flattened()) {
        *distance = if number == 0 {
            *distance
        } else {
            i32::from(number) - 1
        };
    }
    sizes
}

#[inline(always)]
fn plane_of(cells: impl Iterator<Item = usize>) -> Plane {
    let mut plane = [0; WORDS];
    cells.for_each(|cell| plane[cell / WORD_BITS] |= 1 << (cell % WORD_BITS));
    plane
}

/// Each cell moved so many places on in reading order.
#[inline(always)]
fn later([a, b, c, d]: Plane, places: usize) -> Plane {
    let shifted = |word: u64, before: u64| word << places | before >> (WORD_BITS - places);
    [shifted(a, 0), shifted(b, a), shifted(c, b), shifted(d, c)]
}

/// Each cell moved so many places back.
#[inline(always)]
fn earlier([a, b, c, d]: Plane, places: usize) -> Plane {
    let shifted = |word: u64, after: u64| word >> places | after << (WORD_BITS - places);
    [shifted(a, b), shifted(b, c), shifted(c, d), shifted(d, 0)]
}
