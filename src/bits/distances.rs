//! Breadth-first search by the four moves of the compass. A *ring* is the cells at one distance.

use super::bitmap::Bitmap;
use super::rings_in_blocks::RingSearch;
use super::rings_in_words;

/// Writes the distance of each cell that the sources reach, and leaves the others as they are.
///
/// Cells are numbered in reading order, and a source need not be open. `note_ring` is told each
/// distance with the number of its cells, and may stop the search.
pub(crate) fn spread_by_compass<E>(
    cols: usize,
    open: &Bitmap,
    sources: &[u32],
    distances: &mut [i32],
    mut note_ring: impl FnMut(i32, usize) -> Result<(), E>,
) -> Result<(), E> {
    if rings_in_words::suits(cols, open.len()) {
        let sizes = rings_in_words::spread(cols, open, sources, distances);
        let mut rings = (0..).zip(sizes).take_while(|&(_, cells)| cells > 0);
        return rings.try_for_each(|(distance, cells)| note_ring(distance, cells.into()));
    }
    let mut search = RingSearch::new(cols, open, sources);
    for distance in 0.. {
        match search.write_ring(distances, distance) {
            0 => break,
            cells => note_ring(distance, cells)?,
        }
    }
    Ok(())
}
