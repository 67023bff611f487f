//! Many lists of single values in one block of memory.

use std::cell::OnceCell;
use std::ops::Range;

use super::runs::{JoinedRuns, RegionLayout};

#[derive(Debug)]
pub(crate) enum PackedLists {
    /// Lists of one length, which is not 0.
    Even { length: usize, words: Vec<i64> },
    /// Often only their number is needed, or their sizes, so the rest is worked out when asked for.
    Regions {
        runs: JoinedRuns,
        layout: OnceCell<RegionLayout>,
        cells: OnceCell<Vec<i64>>,
    },
}

impl PackedLists {
    pub(crate) fn of_regions(runs: JoinedRuns) -> Self {
        Self::Regions {
            runs,
            layout: OnceCell::new(),
            cells: OnceCell::new(),
        }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Even { length, words } => words.len() / length,
            Self::Regions { runs, .. } => runs.regions,
        }
    }

    /// `None` unless these are regions.
    pub(super) fn as_regions(&self) -> Option<&RegionLayout> {
        match self {
            Self::Even { .. } => None,
            Self::Regions { runs, layout, .. } => Some(layout.get_or_init(|| runs.layout())),
        }
    }

    /// Where a list stands in the block.
    #[inline]
    pub(super) fn range(&self, number: usize) -> Range<usize> {
        match self {
            Self::Even { length, .. } => number * length..(number + 1) * length,
            Self::Regions { runs, layout, .. } => {
                let bounds = &layout.get_or_init(|| runs.layout()).bounds;
                bounds[number] as usize..bounds[number + 1] as usize
            }
        }
    }

    #[inline]
    pub(super) fn list(&self, number: usize) -> &[i64] {
        let block = match self {
            Self::Even { words, .. } => words,
            Self::Regions {
                runs,
                layout,
                cells,
            } => cells.get_or_init(|| layout.get_or_init(|| runs.layout()).cells(runs.cols)),
        };
        &block[self.range(number)]
    }
}
