//! Regions as the search for them leaves them: *runs* of cells side by side in a row, joined in trees.

use std::mem;
use std::ops::Range;

use super::word::cell_at;
use crate::bits::Bitmap;

#[derive(Debug)]
pub(crate) struct JoinedRuns {
    pub(crate) cols: usize,
    /// The first cell of each run, and the last.
    pub(crate) firsts: Bitmap,
    pub(crate) lasts: Bitmap,
    /// For each run, an earlier one of its region. The first run of a region is its own parent.
    pub(crate) parents: Vec<u32>,
    pub(crate) regions: usize,
}

/// The cells of all regions in one list, a region after another.
#[derive(Debug)]
pub(crate) struct RegionLayout {
    /// Where each region starts in it, and then where the last ends.
    pub(super) bounds: Vec<u32>,
    /// For each run, its region, its first cell and its last. Regions are numbered in the order of
    /// their first cells.
    labels: Vec<u32>,
    firsts: Vec<u32>,
    lasts: Vec<u32>,
}

impl JoinedRuns {
    pub(super) fn layout(&self) -> RegionLayout {
        let (firsts, lasts) = (self.firsts.list_ones(), self.lasts.list_ones());
        let mut labels = self.parents.clone();
        let mut bounds = vec![0; self.regions + 1];
        let mut next_label = 0;
        for (run, (first, last)) in firsts.iter().zip(&lasts).enumerate() {
            // A run that is its own parent reads back the new label.
            let parent = mem::replace(&mut labels[run], next_label) as usize;
            labels[run] = labels[parent];
            next_label += u32::from(parent == run);
            bounds[labels[run] as usize + 1] += last + 1 - first;
        }
        let mut total = 0;
        for bound in &mut bounds {
            total += *bound;
            *bound = total;
        }
        RegionLayout {
            bounds,
            labels,
            firsts,
            lasts,
        }
    }
}

impl RegionLayout {
    /// The region of each run, and the indices of its cells.
    #[inline]
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let ends = self.firsts.iter().zip(&self.lasts);
        let indices = ends.map(|(&first, &last)| first as usize..last as usize + 1);
        self.labels.iter().map(|&label| label as usize).zip(indices)
    }

    pub(crate) fn sizes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.bounds.windows(2).map(|ends| ends[1] - ends[0])
    }

    pub(super) fn cells(&self, cols: usize) -> Vec<i64> {
        let mut next_places = self.bounds.clone();
        let mut cells = vec![0; next_places.pop().unwrap_or(0) as usize];
        for (region, run) in self.runs() {
            let place = next_places[region] as usize;
            next_places[region] += run.len() as u32;
            let run_cells = cell_at(run.start, cols)..;
            for (own, cell) in cells[place..place + run.len()].iter_mut().zip(run_cells) {
                *own = cell;
            }
        }
        cells
    }
}
