//! The fast path: rows as a judge writes them are copied in blocks, and each block is checked while
//! it is in the cache.
//!
//! A row is copied if a line ends where it should. A line break or a space inside it is no tile, so
//! the check finds it.

use std::ops::Range;

use multiversion::multiversion;

use super::grid::{Tiles, has_all_codes};
use super::tile_set::TileSet;
use crate::bits::{Bitmap, WORD_BITS, ones_of};
use crate::rules::tree::Alphabet;

/// The most tiles in a block, unless one row has more.
const BLOCK: usize = 16 << 10;

/// The first block is small, so that little is copied in vain if every row needs care.
const FIRST_BLOCK: usize = 512;

/// Appends up to `most` rows from the start of the text, and stops before any line that needs care.
/// Returns the number of bytes that they took.
pub(super) fn copy_clean_rows(
    text: &[u8],
    tiles: &TileSet,
    cols: usize,
    most: usize,
    codes: &mut Vec<u8>,
) -> usize {
    let is_spaced = cols > 1 && text.get(1) == Some(&b' ');
    let width = if is_spaced { 2 * cols - 1 } else { cols };
    let mut taken = 0;
    let mut rows_left = most;
    let mut block = FIRST_BLOCK;
    while rows_left > 0 {
        let block_start = codes.len();
        let mut at = taken;
        while rows_left > 0 && codes.len() - block_start < block {
            let Some(ending) = text.get(at + width..).and_then(line_ending) else {
                break;
            };
            let row = &text[at..at + width];
            if is_spaced {
                copy_parted(row, b' ', tiles.bias, codes);
            } else if tiles.bias == 0 {
                codes.extend_from_slice(row);
            } else {
                codes.extend(row.iter().map(|byte| byte.wrapping_sub(tiles.bias)));
            }
            at += width + ending;
            rows_left -= 1;
        }
        if at == taken || !tiles.has_all(&codes[block_start..]) {
            codes.truncate(block_start);
            break;
        }
        taken = at;
        block = BLOCK;
    }
    taken
}

/// The length of the spaces and the line break with which a text starts.
fn line_ending(text: &[u8]) -> Option<usize> {
    if text.first() == Some(&b'\n') {
        return Some(1);
    }
    let spaces = text.iter().take_while(|&&byte| byte == b' ').count();
    match text[spaces..] {
        [] => Some(spaces),
        [b'\r', b'\n', ..] => Some(spaces + 2),
        [b'\n' | b'\r', ..] => Some(spaces + 1),
        _ => None,
    }
}

/// Reads a tile and the separator after it as one 16-bit number, which vector instructions can do.
/// Anything but the separator there gives the code 255, which is no tile.
fn copy_parted(row: &[u8], separator: u8, bias: u8, codes: &mut Vec<u8>) {
    let (pairs, last) = row.as_chunks::<2>();
    let zero = u16::from_le_bytes([bias, separator]);
    codes.extend(
        pairs
            .iter()
            .map(|&pair| u16::from_le_bytes(pair).wrapping_sub(zero).min(255) as u8),
    );
    codes.extend(last.iter().map(|byte| byte.wrapping_sub(bias)));
}

/// Appends one row of numbers parted by spaces, and returns the bytes that it took. If the line
/// needs care, it appends nothing.
pub(super) fn copy_row_of_numbers(
    text: &[u8],
    alphabet: &Alphabet,
    cols: usize,
    tiles: &mut Tiles,
) -> Option<usize> {
    let line_length = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let width = text[..line_length].iter().rposition(|&byte| byte != b' ')? + 1;
    let numbers = parted_numbers(text, width, b" ")?;
    let ending = line_ending(&text[width..])?;
    (numbers.len() == cols && has_all_codes(alphabet, &numbers)).then(|| {
        tiles.extend(&numbers);
        width + ending
    })
}

/// Appends the numbers before the next `]`, which commas part, and returns the bytes that they
/// took. If any of them needs care, it appends nothing.
pub(super) fn copy_listed_numbers(text: &[u8], set: &TileSet, tiles: &mut Tiles) -> Option<usize> {
    let width = memchr::memchr2(b']', b'}', text)?;
    let first_comma = memchr::memchr(b',', &text[..width])?;
    let is_spaced = text[first_comma + 1] == b' ';
    if let (Tiles::Narrow(codes), true, false) = (&mut *tiles, set.is_single_width, is_spaced) {
        let length_before = codes.len();
        copy_parted(&text[..width], b',', set.bias, codes);
        let is_clean = set.has_all(&codes[length_before..]);
        if !is_clean {
            codes.truncate(length_before);
        }
        return is_clean.then_some(width);
    }
    let separator: &[u8] = if is_spaced { b", " } else { b"," };
    let numbers = parted_numbers(text, width, separator)?;
    // Where each tile is one digit, `01` is none.
    let is_as_written =
        !set.is_single_width || width + separator.len() == numbers.len() * (1 + separator.len());
    (is_as_written && has_all_codes(set.alphabet, &numbers)).then(|| {
        tiles.extend(&numbers);
        width
    })
}

/// The numbers in the first bytes of a text, if those hold nothing else but a separator between
/// each two. The separators are found first, so no number has to wait for the one before it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn parted_numbers(text: &[u8], width: usize, separator: &[u8]) -> Option<Vec<i64>> {
    let (&mark, padding) = separator.split_first()?;
    let ends = Bitmap::of(&text[..width], |byte| byte == mark);
    let mut numbers = vec![0; ends.count() + 1];
    let mut start = 0;
    let mut count = 0;
    for (place, &word) in ends.words().iter().enumerate() {
        for bit in ones_of(word) {
            let end = place * WORD_BITS + bit;
            numbers[count] = number_at(text, start..end)?;
            count += 1;
            if !padding.is_empty() && !text[end + 1..width].starts_with(padding) {
                return None;
            }
            start = end + separator.len();
        }
    }
    numbers[count] = number_at(text, start..width)?;
    Some(numbers)
}

/// The number that a part of a text spells. Up to eight digits are read at once, as one word.
#[inline(always)]
fn number_at(text: &[u8], part: Range<usize>) -> Option<i64> {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let is_negative = *text.get(part.start)? == b'-';
    let first = part.start + usize::from(is_negative);
    let length = part.end.wrapping_sub(first);
    let (Some(&bytes), 1..=8) = (text[first..].first_chunk(), length) else {
        return str::from_utf8(&text[part]).ok()?.parse().ok();
    };
    // The bytes after the number fall off, and leading zeros come in.
    let digits = (u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'))) << (64 - 8 * length);
    // Adding 6 carries into the upper half of any byte that is above 9.
    if (digits | digits.wrapping_add(6 * EACH_BYTE)) & (0xF0 * EACH_BYTE) != 0 {
        return None;
    }
    // Each step joins neighbours: digits to pairs, pairs to fours, and fours to the number.
    let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    let number = i64::from((fours.wrapping_mul(10_000) + (fours >> 32)) as u32);
    Some(if is_negative { -number } else { number })
}
