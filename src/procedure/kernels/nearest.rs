//! Breadth-first search that stops at the first ring with a wanted cell.
//!
//! It takes time only for the cells that it sees, since a run may ask again in every round.

use std::mem;

use super::links::Links;
use super::range_test::RangeTest;
use crate::procedure::runtime::{Runtime, Unstopped, VisitMarks};
use crate::procedure::terrain::Terrain;
use crate::procedure::values::{Data, col_of, row_of};

/// With room for so many cells, the list of a ring seldom has to grow.
const USUAL_RING: usize = 256;

pub(super) fn nearest(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut found = nearest_as_queued(links, sources, runtime)?;
    found.sort_unstable();
    runtime.activity.ties += usize::from(found.len() > 1);
    Ok(found.into_iter().collect())
}

pub(super) fn nearest_as_queued(
    links: &Links,
    sources: &[u32],
    runtime: &mut Runtime,
) -> Unstopped<Vec<Data>> {
    let terrain = runtime.terrain;
    let quick = match &links.code.range_tests {
        Some([allows, wants]) if terrain.is_plain() => {
            allows.prepare(runtime)?.zip(wants.prepare(runtime)?)
        }
        _ => None,
    };
    // A test may hold a search of its own, which then gets other marks.
    let mut seen = mem::take(&mut runtime.marks);
    seen.begin(terrain.area());
    let mut ring = Vec::with_capacity(USUAL_RING);
    ring.extend_from_slice(sources);
    ring.retain(|&source| seen.add(source as usize));
    let mut next = Vec::with_capacity(USUAL_RING);
    let mut found = Vec::new();
    let clear_moves = moves_clear_of_edges(sources, links.moves.words(), terrain);
    let mut moves = 0;
    while !ring.is_empty() {
        runtime.activity.note_ring(moves, ring.len());
        let wants = quick.as_ref().map(|(_, wants)| wants.as_function());
        for index in ring.iter().map(|&index| index as usize) {
            let is_wanted = match &wants {
                Some(wants) => wants(index),
                None => links.extra(index, index, runtime)? != 0,
            };
            if is_wanted {
                found.push(Data::of_words(vec![terrain.cell(index), moves]));
            }
        }
        if !found.is_empty() {
            break;
        }
        moves += 1;
        next.clear();
        if let Some((allows, _)) = &quick {
            let steps = links.moves.words();
            links.charge(ring.len() * steps.len(), runtime)?;
            spread_by_range(
                &ring,
                steps,
                allows,
                (terrain, moves > clear_moves),
                &mut seen,
                &mut next,
            );
        } else {
            for &from in &ring {
                let is_new = |seen: &VisitMarks, to| !seen.has(to);
                links.follow(runtime, from as usize, &mut seen, is_new, |seen, to| {
                    seen.add(to);
                    next.push(to as u32);
                })?;
            }
        }
        mem::swap(&mut ring, &mut next);
    }
    runtime.marks = seen;
    Ok(found)
}

/// The edges are tested only if `is_near_edge`.
///
/// A cell is marked even if it is closed, since it is closed from every side. Every cell is
/// listed, and stays only if the count moves on, so there is no branch to guess.
#[inline(never)]
fn spread_by_range(
    ring: &[u32],
    steps: &[i64],
    allows: &RangeTest,
    (terrain, is_near_edge): (Terrain, bool),
    seen: &mut VisitMarks,
    next: &mut Vec<u32>,
) {
    next.resize(ring.len() * steps.len(), 0);
    let (is_open, mut add) = (allows.as_function(), seen.adder());
    let mut count = 0;
    let places = &mut next[..];
    let mut enter = |to: usize| {
        places[count] = to as u32;
        count += usize::from(add(to) & is_open(to));
    };
    if is_near_edge {
        for cell in ring.iter().map(|&from| terrain.cell(from as usize)) {
            let landings = steps.iter().filter_map(|step| terrain.index(cell + step));
            landings.for_each(&mut enter);
        }
    } else {
        // The order of a ring matters to no caller that has range tests.
        for stride in steps.iter().map(|&step| terrain.stride(step)) {
            for &from in ring {
                enter((from as usize).wrapping_add_signed(stride));
            }
        }
    }
    next.truncate(count);
}

/// How many moves from the sources surely stay on the grid.
fn moves_clear_of_edges(sources: &[u32], steps: &[i64], terrain: Terrain) -> i64 {
    let room = |&source: &u32| {
        let cell = terrain.cell(source as usize);
        let (row, col) = (row_of(cell), col_of(cell));
        (row.min(col) - 1)
            .min(terrain.rows as i64 - row)
            .min(terrain.cols as i64 - col)
    };
    let length = |&step: &i64| row_of(step).abs().max(col_of(step).abs());
    sources.iter().map(room).min().unwrap_or(0) / steps.iter().map(length).fold(1, i64::max)
}
