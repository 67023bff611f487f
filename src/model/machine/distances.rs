//! `distance from …`: a breadth-first search from all the sources at once.

use std::convert::Infallible;

use super::memory::Machine;
use crate::bits::spread_by_compass;
use crate::model::word;
use crate::rules::{NEVER, Offset};

const UNREACHED: i32 = i32::MAX;

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn distance(&self, board: i64, cell: i64) -> i64 {
        let index = self.case.grid.index(word::cell(cell));
        match index.map(|index| self.memory.boards[board as usize][index]) {
            None | Some(UNREACHED) => NEVER,
            Some(distance) => distance.into(),
        }
    }

    pub(super) fn distances(&self, sources: i64, moves: i64, avoided: i64) -> Vec<i32> {
        let grid = &self.case.grid;
        let [sources, moves, avoided] =
            [sources, moves, avoided].map(|list| self.memory.heap.members(list));
        let open = grid.bitmap_of(avoided).inverted();
        let mut distances = vec![UNREACHED; grid.area()];
        if !self.problem.edges_wrap && Offset::are_compass(moves.iter().copied().map(word::offset))
        {
            let indices = sources
                .iter()
                .filter_map(|&cell| grid.index(word::cell(cell)));
            let sources: Vec<u32> = indices.map(|index| index as u32).collect();
            let go_on = |_, _| Ok::<(), Infallible>(());
            let Ok(()) = spread_by_compass(grid.cols, &open, &sources, &mut distances, go_on);
            return distances;
        }

        let mut front = sources.to_vec();
        let mut next = Vec::new();
        for distance in 0.. {
            for cell in front.drain(..) {
                if let Some(index) = grid.index(word::cell(cell))
                    && distances[index] == UNREACHED
                    && (distance == 0 || open.has(index))
                {
                    distances[index] = distance;
                    next.extend(moves.iter().map(|offset| self.wrapped(cell + offset)));
                }
            }
            if next.is_empty() {
                break;
            }
            std::mem::swap(&mut front, &mut next);
        }
        distances
    }
}
