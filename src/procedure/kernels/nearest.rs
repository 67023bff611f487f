//! Breadth-first search that stops at the first ring with a wanted cell.
//!
//! It takes time only for the cells that it sees, since a run may ask again in every round.

use std::mem;
use std::ops::Range;

use super::links::Links;
use super::range_test::RangeTest;
use crate::procedure::marks::VisitMarks;
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::procedure::terrain::Terrain;
use crate::procedure::values::{Data, col_of, row_of};

pub(super) fn nearest(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut found = nearest_as_queued(links, sources, runtime)?;
    found.sort_unstable();
    runtime.activity.ties += usize::from(found.len() > 1);
    Ok(found.into_iter().collect())
}

/// The nearest wanted cells with their moves, in the order in which the search came to them.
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
    sources.iter().for_each(|&source| seen.add(source as usize));
    let steps = links.moves.words();
    let clear_moves = moves_clear_of_edges(sources, steps, terrain);
    let strides = steps.iter().map(|&step| (step, terrain.stride(step)));
    let steps: Vec<(i64, isize)> = strides.collect();
    let mut found = Vec::new();
    let mut ring = 0..seen.count;
    let mut moves = 0;
    while !ring.is_empty() {
        runtime.activity.note_ring(moves, ring.len());
        let wants = quick.as_ref().map(|(_, wants)| wants.as_function());
        for index in seen.queue[ring.clone()].iter().map(|&index| index as usize) {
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
        if let Some((allows, _)) = &quick {
            links.charge(ring.len() * steps.len(), runtime)?;
            let edges = (moves > clear_moves).then_some(terrain);
            // Where the number of moves is known, the loop over them is unrolled.
            match <[_; 4]>::try_from(&steps[..]) {
                Ok(four) => spread_by_range(ring.clone(), four, allows, edges, &mut seen),
                Err(_) => spread_by_range(ring.clone(), &steps, allows, edges, &mut seen),
            }
        } else {
            for place in ring.clone() {
                let from = seen.queue[place] as usize;
                let is_new = |seen: &VisitMarks, to: usize| !seen.is_seen[to];
                links.follow(runtime, from, &mut seen, is_new, VisitMarks::add)?;
            }
        }
        ring = ring.end..seen.count;
    }
    runtime.marks = seen;
    Ok(found)
}

/// Each move comes with what it adds to an index. The edges are given if a move may cross one.
#[inline(never)]
fn spread_by_range(
    ring: Range<usize>,
    steps: impl AsRef<[(i64, isize)]>,
    allows: &RangeTest,
    edges: Option<Terrain>,
    seen: &mut VisitMarks,
) {
    let steps = steps.as_ref();
    seen.make_room(ring.len() * steps.len());
    let is_open = allows.as_function();
    let is_seen = &mut seen.is_seen[..];
    let (earlier, next) = seen.queue.split_at_mut(ring.end);
    let mut count = 0;
    let mut visit = |to: usize| {
        if !is_seen[to] && is_open(to) {
            is_seen[to] = true;
            next[count] = to as u32;
            count += 1;
        }
    };
    let ring = earlier[ring.start..].iter().map(|&from| from as usize);
    match edges {
        None => {
            for from in ring {
                for &(_, stride) in steps {
                    visit(from.wrapping_add_signed(stride));
                }
            }
        }
        Some(terrain) => {
            for from in ring {
                let cell = terrain.cell(from);
                for &(step, _) in steps {
                    if let Some(to) = terrain.index(cell + step) {
                        visit(to);
                    }
                }
            }
        }
    }
    seen.count += count;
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
