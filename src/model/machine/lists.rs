//! Operations that make or read lists.

use hashbrown::HashSet;

use super::memory::{Machine, Ran};
use crate::model::code::{Code, GridPass, ListOperation};
use crate::model::heap::{Finder, Heap};
use crate::model::word;
use crate::outcome::Fault;
use crate::rules::tree::Type;
use crate::rules::{OUTSIDE, Span};

/// Up to so many operands need no allocation.
const FEW_OPERANDS: usize = 4;

// How much of each kind of work takes about as long as a round of a loop, which is a unit of fuel.
pub(super) const MEMBERS_COPIED_PER_FUEL: u64 = 8;
const MEMBERS_SCANNED_PER_FUEL: u64 = 64;
const CELLS_SCANNED_PER_FUEL: u64 = 16;
const MOVES_TRIED_PER_FUEL: u64 = 8;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn on_lists<const TRACED: bool>(
        &mut self,
        operation: ListOperation,
        operands: &[Code],
        last_type: &Type,
        span: Span,
    ) -> Ran<i64> {
        if operands.len() > FEW_OPERANDS {
            let many: Vec<i64> = operands
                .iter()
                .map(|operand| self.value::<TRACED>(operand))
                .collect::<Ran<_>>()?;
            return self.on_words(operation, &many, last_type, span);
        }
        let mut few = [0; FEW_OPERANDS];
        for (word, operand) in few.iter_mut().zip(operands) {
            *word = self.value::<TRACED>(operand)?;
        }
        self.on_words(operation, &few[..operands.len()], last_type, span)
    }

    fn on_words(
        &mut self,
        operation: ListOperation,
        operands: &[i64],
        last_type: &Type,
        span: Span,
    ) -> Ran<i64> {
        self.burn(fuel_needed(operation, operands, last_type), span)?;
        let heap = &mut self.memory.heap;
        Ok(match operation {
            ListOperation::MakeList => heap.add(operands.iter().copied()),
            ListOperation::Join => {
                let lists: Vec<&[i64]> = operands.iter().map(|&list| heap.members(list)).collect();
                heap.add(lists.concat())
            }
            ListOperation::Without => {
                let [all, unwanted] = exactly(operands);
                let unwanted = as_set(heap.members(unwanted));
                let mut kept = heap.members(all).to_vec();
                kept.retain(|member| !unwanted.contains(member));
                heap.add(kept)
            }
            ListOperation::SameMembers => {
                let [left, right] = exactly(operands);
                (as_set(heap.members(left)) == as_set(heap.members(right))).into()
            }
            ListOperation::Range => {
                let [first, last] = exactly(operands);
                if *last_type == Type::Tile && first.max(last) == OUTSIDE as i64 {
                    return Err(Some(Fault::not_a_tile(span)));
                }
                heap.add(first..=last)
            }
            ListOperation::Around => {
                let reach = operands[0].max(0) as i32;
                let square = (-reach..=reach)
                    .flat_map(|row| (-reach..=reach).map(move |col| word::place(row, col)));
                heap.add(square.filter(|&offset| offset != word::place(0, 0)))
            }
            ListOperation::Length => Heap::length(operands[0]) as i64,
            ListOperation::In => {
                let [value, list] = exactly(operands);
                heap.members(list).contains(&value).into()
            }
            ListOperation::Position => {
                let [value, list] = exactly(operands);
                Finder::Scan.position(heap.members(list), value)
            }
            ListOperation::Index => {
                let [list, position] = exactly(operands);
                let members = heap.members(list);
                let index = usize::try_from(position.wrapping_sub(1)).ok();
                let member = index.and_then(|index| members.get(index));
                *member.ok_or_else(|| Fault::no_such_position(position, members.len(), span))?
            }
            ListOperation::Lookup => {
                let [table, key] = exactly(operands);
                let [keys, values] = exactly(heap.members(table)).map(|list| heap.members(list));
                let index = keys.iter().position(|&known| known == key);
                values[index
                    .ok_or_else(|| Fault::no_such_key(&word::decode(key, last_type), span))?]
            }
            ListOperation::DistanceAt => {
                let [board, cell] = exactly(operands);
                self.distance(board, cell)
            }
            ListOperation::GridPass(pass) => self.pass_over_grid(pass, operands, span)?,
        })
    }

    /// A list without its repeated members.
    #[inline(never)]
    pub(super) fn distinct(&mut self, list: i64) -> i64 {
        let mut members = self.memory.heap.members(list).to_vec();
        let mut seen = HashSet::new();
        members.retain(|&member| seen.insert(member));
        self.memory.heap.add(members)
    }

    fn pass_over_grid(&mut self, pass: GridPass, operands: &[i64], span: Span) -> Ran<i64> {
        let grid = &self.case.grid;
        let rows = grid.rows as i32;
        let cols = grid.cols as i32;
        self.burn(grid.area() as u64 / CELLS_SCANNED_PER_FUEL, span)?;
        let heap = &mut self.memory.heap;
        let list = match pass {
            GridPass::Cells => {
                let indexes = grid.holding(heap.members(operands[0]));
                let cells = indexes.into_iter().map(|index| grid.cell(index));
                heap.add(cells.map(|cell| word::place(cell.row, cell.col)))
            }
            GridPass::Everywhere => heap.add(cells_within(rows, cols, 0)),
            GridPass::Inside => heap.add(cells_within(rows, cols, 1)),
            GridPass::Border => heap.add(border_cells(rows, cols)),
            GridPass::DistanceField => {
                let [sources, moves, avoided] = exactly(operands);
                let moves_tried = grid.area() * Heap::length(moves);
                self.burn(moves_tried as u64 / MOVES_TRIED_PER_FUEL, span)?;
                let distances = self.distances(sources, moves, avoided);
                self.burn(grid.area() as u64, span)?;
                self.memory.boards.push(distances);
                return Ok(self.memory.boards.len() as i64 - 1);
            }
        };
        self.burn(Heap::length(list) as u64, span)?;
        Ok(list)
    }
}

/// What is burnt before an operation starts, so that a huge list is never built.
fn fuel_needed(operation: ListOperation, operands: &[i64], last_type: &Type) -> u64 {
    let length = |list: i64| Heap::length(list) as u64;
    match operation {
        ListOperation::Join | ListOperation::Without | ListOperation::SameMembers => {
            operands.iter().copied().map(length).sum()
        }
        ListOperation::In | ListOperation::Position => {
            length(operands[1]) / MEMBERS_SCANNED_PER_FUEL
        }
        ListOperation::MakeList => operands.len() as u64 / MEMBERS_COPIED_PER_FUEL,
        ListOperation::Range if *last_type == Type::Integer => {
            let [first, last] = exactly(operands);
            last.saturating_sub(first).max(0) as u64
        }
        ListOperation::Around => {
            let side = operands[0].max(0) as u64 * 2 + 1;
            side.saturating_pow(2)
        }
        // A range of tiles is short, and a pass over the grid burns its own.
        ListOperation::Range
        | ListOperation::GridPass(_)
        | ListOperation::Length
        | ListOperation::Index
        | ListOperation::Lookup
        | ListOperation::DistanceAt => 0,
    }
}

fn exactly<const COUNT: usize>(words: &[i64]) -> [i64; COUNT] {
    words.try_into().expect("their number was checked")
}

fn as_set(members: &[i64]) -> HashSet<i64> {
    members.iter().copied().collect()
}

/// The cells of a grid without so many rings around its edge, in reading order.
fn cells_within(rows: i32, cols: i32, rings: i32) -> impl Iterator<Item = i64> {
    (1 + rings..=rows - rings)
        .flat_map(move |row| (1 + rings..=cols - rings).map(move |col| word::place(row, col)))
}

fn border_cells(rows: i32, cols: i32) -> impl Iterator<Item = i64> {
    (1..=rows).flat_map(move |row| {
        let is_whole_row = row == 1 || row == rows;
        let gap = if is_whole_row { 1 } else { (cols - 1).max(1) };
        (1..=cols)
            .step_by(gap as usize)
            .map(move |col| word::place(row, col))
    })
}
