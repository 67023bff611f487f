//! One way to make a case simpler.

use std::ops::Range;

use hashbrown::HashMap;

use crate::generate::edit;
use crate::input::{Case, Grid};
use crate::rules::{Cell, Problem, Value};

/// A tile is rare if it stands no more often than this.
const RARE_COUNT: usize = 2;
/// With more rare kinds than this, the grid is one of many numbers, and none of them is special.
const MOST_RARE_KINDS: usize = 64;
/// How many rows and columns a rescued tile may move.
const RESCUE_REACH: i32 = 2;

#[derive(Clone)]
pub(super) enum Change {
    /// Removes rows and columns, counted from 0. With `rescues`, their rare tiles move aside.
    Cut {
        rows: Range<usize>,
        cols: Range<usize>,
        rescues: bool,
    },
    CutLayer(usize),
    /// Turns these cells to floor, apart from rare tiles if there are several cells.
    Clear(Range<usize>),
    /// Replaces each first code by the second, everywhere and at once.
    Recode(Vec<(i64, i64)>),
    Tile(usize, i64),
    Swap(usize, usize),
    Field(usize, Value),
    Both(Box<[Change; 2]>),
}

impl Change {
    /// `None` if the change cannot be made to this case.
    pub(super) fn apply(&self, problem: &Problem, case: &Case, floor: i64) -> Option<Case> {
        match self {
            Self::Cut {
                rows,
                cols,
                rescues,
            } => {
                let mut cut = edit::without(problem, case, rows.clone(), cols.clone())?;
                if *rescues {
                    rescue(&case.grid, &mut cut.grid, rows, cols, floor)?;
                }
                Some(cut)
            }
            Self::CutLayer(layer) => edit::without_layer(problem, case, *layer),
            Self::Clear(cells) => edited(case, |case| clear(&mut case.grid, cells.clone(), floor)),
            Self::Recode(pairs) => edited(case, |case| recode(&mut case.grid, pairs)),
            Self::Tile(index, code) => edited(case, |case| case.grid.set(*index, *code)),
            Self::Swap(first, second) => edited(case, |swapped| {
                swapped.grid.set(*first, case.grid.code(*second));
                swapped.grid.set(*second, case.grid.code(*first));
            }),
            Self::Field(number, value) => edited(case, |case| case.fields[*number] = value.clone()),
            Self::Both(changes) => {
                let [first, second] = &**changes;
                second.apply(problem, &first.apply(problem, case, floor)?, floor)
            }
        }
    }
}

fn edited(case: &Case, edit: impl FnOnce(&mut Case)) -> Option<Case> {
    let mut case = case.clone();
    edit(&mut case);
    Some(case)
}

fn clear(grid: &mut Grid, cells: Range<usize>, floor: i64) {
    let spared = if cells.len() > 1 {
        rare_codes(grid, floor)
    } else {
        Vec::new()
    };
    for index in cells {
        if !spared.contains(&grid.code(index)) {
            grid.set(index, floor);
        }
    }
}

fn recode(grid: &mut Grid, pairs: &[(i64, i64)]) {
    let pairs: HashMap<i64, i64> = pairs.iter().copied().collect();
    for index in 0..grid.area() {
        if let Some(&code) = pairs.get(&grid.code(index)) {
            grid.set(index, code);
        }
    }
}

/// How often each code stands in the grid, in the order of the codes.
pub(super) fn tile_counts(grid: &Grid) -> Vec<(i64, usize)> {
    let mut counts = HashMap::<i64, usize>::new();
    for index in 0..grid.area() {
        *counts.entry(grid.code(index)).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    counts
}

pub(crate) fn commonest_tile(case: &Case) -> i64 {
    let commonest = tile_counts(&case.grid)
        .into_iter()
        .max_by_key(|&(_, count)| count);
    commonest.map_or(0, |(code, _)| code)
}

/// The tiles that are probably starts, goals or keys.
fn rare_codes(grid: &Grid, floor: i64) -> Vec<i64> {
    let rare = tile_counts(grid)
        .into_iter()
        .filter(|&(code, count)| code != floor && count <= RARE_COUNT);
    let rare: Vec<i64> = rare.map(|(code, _)| code).collect();
    if rare.len() > MOST_RARE_KINDS {
        Vec::new()
    } else {
        rare
    }
}

/// Puts the rare tiles of the removed rows and columns back, near where they stood.
fn rescue(
    whole: &Grid,
    cut: &mut Grid,
    rows: &Range<usize>,
    cols: &Range<usize>,
    floor: i64,
) -> Option<()> {
    let rare = rare_codes(whole, floor);
    for index in whole.holding(&rare) {
        let row = index / whole.cols;
        let col = index % whole.cols;
        if rows.contains(&row) || cols.contains(&col) {
            let nearest = Cell {
                row: after_cut(row, rows, cut.rows),
                col: after_cut(col, cols, cut.cols),
            };
            cut.set(free_place(cut, nearest, &rare, floor)?, whole.code(index));
        }
    }
    Some(())
}

/// Where a line, counted from 0, ends up among the lines that are left, counted from 1.
fn after_cut(line: usize, gone: &Range<usize>, left: usize) -> i32 {
    let gone_before = line.clamp(gone.start, gone.end) - gone.start;
    (line - gone_before).min(left - 1) as i32 + 1
}

/// The closest cell that holds no rare tile. Floor is preferred.
fn free_place(grid: &Grid, centre: Cell, rare: &[i64], floor: i64) -> Option<usize> {
    let mut places = Vec::new();
    for down in -RESCUE_REACH..=RESCUE_REACH {
        for right in -RESCUE_REACH..=RESCUE_REACH {
            let Some(place) = grid.index(Cell {
                row: centre.row + down,
                col: centre.col + right,
            }) else {
                continue;
            };
            let code = grid.code(place);
            if !rare.contains(&code) {
                let penalty = if code == floor { 0 } else { RESCUE_REACH };
                places.push((down.abs() + right.abs() + penalty, place));
            }
        }
    }
    places.into_iter().min().map(|(_, place)| place)
}
