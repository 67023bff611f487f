//! Lists that take a pass over the grid.

use super::{Machine, Ran};
use crate::model::heap::{Finder, Heap};
use crate::model::word;
use crate::rules::tree::Operation;
use crate::rules::{NEVER, Span};

impl Machine<'_> {
    pub(super) fn survey(&mut self, operation: Operation, operands: &[i64], span: Span) -> Ran<i64> {
        let grid = &self.case.grid;
        let (rows, cols) = (grid.rows as i32, grid.cols as i32);
        self.burn(grid.area() as u64 / 16, span)?;
        let heap = &mut self.memory.heap;
        let within = |margin: i32| {
            (1 + margin..=rows - margin)
                .flat_map(move |row| (1 + margin..=cols - margin).map(move |col| word::place(row, col)))
        };
        let list = match (operation, operands) {
            (Operation::Cells, &[tiles]) => {
                let cells = grid.holding(heap.members(tiles)).into_iter().map(|index| grid.cell(index));
                heap.add(cells.map(|cell| word::place(cell.row, cell.col)))
            }
            (Operation::Everywhere, _) => heap.add(within(0)),
            (Operation::Inside, _) => heap.add(within(1)),
            (Operation::Border, _) => heap.add((1..=rows).flat_map(|row| {
                let gap = if row == 1 || row == rows { 1 } else { (grid.cols - 1).max(1) };
                (1..=cols).step_by(gap).map(move |col| word::place(row, col))
            })),
            (Operation::DistanceField, &[sources, moves, avoided]) => {
                self.burn((grid.area() * Heap::range(moves).len()) as u64 / 8, span)?;
                let distances = self.distances(sources, moves, avoided);
                self.memory.heap.add(distances)
            }
            _ => unreachable!("{operation:?} was lowered to other code"),
        };
        self.burn(Heap::range(list).len() as u64, span)?;
        Ok(list)
    }

    fn distances(&self, sources: i64, moves: i64, avoided: i64) -> Vec<i64> {
        let grid = &self.case.grid;
        let [sources, moves, avoided] = [sources, moves, avoided].map(|list| self.memory.heap.members(list));
        let finder = Finder::for_members(avoided);
        let mut distances = vec![NEVER; grid.area()];
        let (mut front, mut next) = (sources.to_vec(), Vec::new());
        for distance in 0.. {
            for cell in front.drain(..) {
                if let Some(index) = grid.index(word::cell(cell))
                    && distances[index] == NEVER
                    && (distance == 0 || finder.position(avoided, grid.code(index)) == 0)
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

    /// The cell itself, unless the edges wrap.
    #[inline]
    pub(super) fn wrapped(&self, cell: i64) -> i64 {
        if !self.problem.edges_wrap {
            return cell;
        }
        let (cell, grid) = (word::cell(cell), &self.case.grid);
        word::place((cell.row - 1).rem_euclid(grid.rows as i32) + 1, (cell.col - 1).rem_euclid(grid.cols as i32) + 1)
    }
}
