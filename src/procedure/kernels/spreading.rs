//! Breadth-first search from all sources at once, one ring of cells after another.

use std::mem;

use super::links::{AllowedMoves, Links};
use crate::bits::spread_by_compass;
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::procedure::values::{Data, Numbers, SMALL_NEVER, offset_of};
use crate::rules::Offset;

pub(super) fn distances(links: Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), links.code.span)?;
    let mut distances = vec![SMALL_NEVER; terrain.area()];
    let moves = links.moves.words().iter().map(|&step| offset_of(step));
    match &links.allowed {
        AllowedMoves::Into(open) if terrain.is_plain() && Offset::are_compass(moves) => {
            spread_by_compass(
                terrain.cols,
                open,
                sources,
                &mut distances,
                |moves, cells| {
                    runtime.activity.note_ring(moves.into(), cells);
                    links.charge(cells, runtime)
                },
            )?;
        }
        _ => spread(&links.with_masks(terrain), sources, &mut distances, runtime)?,
    }
    Ok(Data::of_board(Numbers::Small(distances)))
}

/// Spreads over the cells that have no distance yet.
pub(super) fn spread(
    links: &Links,
    sources: &[u32],
    distances: &mut [i32],
    runtime: &mut Runtime,
) -> Unstopped<()> {
    let mut ring = sources.to_vec();
    ring.retain(|&source| mem::replace(&mut distances[source as usize], 0) != 0);
    let mut next = Vec::new();
    let mut moves: i32 = 0;
    while !ring.is_empty() {
        runtime.activity.note_ring(moves.into(), ring.len());
        links.charge(ring.len(), runtime)?;
        moves += 1;
        for &from in &ring {
            let is_new = |distances: &[i32], to: usize| distances[to] == SMALL_NEVER;
            links.follow(
                runtime,
                from as usize,
                distances,
                is_new,
                |distances, to| {
                    distances[to] = moves;
                    next.push(to as u32);
                },
            )?;
        }
        mem::swap(&mut ring, &mut next);
        next.clear();
    }
    Ok(())
}
