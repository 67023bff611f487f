//! Sweeps as people get them wrong. Only mutants run these.

use std::collections::VecDeque;

use super::links::Links;
use super::nearest::nearest_as_queued;
use super::routes::RouteSweep;
use super::spreading::spread;
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::procedure::values::{Data, Numbers, SMALL_NEVER};
use crate::rules::tree::SweepSlip;

pub(super) fn sweep(
    slip: SweepSlip,
    links: &Links,
    cells: Vec<u32>,
    runtime: &mut Runtime,
) -> Unstopped<Data> {
    match slip {
        SweepSlip::SourcesInTurn => sources_in_turn(links, &cells, runtime),
        SweepSlip::DepthFirst => depth_first(links, &cells, runtime),
        SweepSlip::FirstFound => Ok(nearest_as_queued(links, &cells, runtime)?
            .into_iter()
            .take(1)
            .collect()),
        SweepSlip::ReadingOrder => in_reading_order(links, &cells, runtime),
        SweepSlip::VisitsOnce => visiting_once(links, &cells, runtime),
        SweepSlip::ComparesWithSeed | SweepSlip::OneWay | SweepSlip::SeedUnmarked => {
            flood(slip, links, cells, runtime)
        }
    }
}

/// The distances before a search begins: 0 at the sources, and `never` elsewhere.
fn initial_distances(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Vec<i32>> {
    links.charge(runtime.terrain.area(), runtime)?;
    let mut distances = vec![SMALL_NEVER; runtime.terrain.area()];
    for &source in sources {
        distances[source as usize] = 0;
    }
    Ok(distances)
}

fn sources_in_turn(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut distances = initial_distances(links, sources, runtime)?;
    for &source in sources {
        distances[source as usize] = SMALL_NEVER;
        spread(links, &[source], &mut distances, runtime)?;
    }
    Ok(Data::of_board(Numbers::Small(distances)))
}

fn depth_first(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut distances = initial_distances(links, sources, runtime)?;
    let mut path: Vec<usize> = sources
        .iter()
        .rev()
        .map(|&source| source as usize)
        .collect();
    let mut targets = Vec::new();
    while let Some(&from) = path.last() {
        links.targets(runtime, from, &mut targets)?;
        match targets.iter().find(|&&to| distances[to] == SMALL_NEVER) {
            Some(&to) => {
                distances[to] = distances[from] + 1;
                path.push(to);
            }
            None => drop(path.pop()),
        }
    }
    Ok(Data::of_board(Numbers::Small(distances)))
}

fn in_reading_order(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut table = RouteSweep::new(links, sources, runtime)?;
    let mut targets = Vec::new();
    for from in 0..runtime.terrain.area() {
        if table.is_reached[from] {
            links.targets(runtime, from, &mut targets)?;
            for &to in &targets {
                table.pass_on(from, to, links, runtime)?;
            }
        }
    }
    Ok(table.into_board(runtime))
}

fn visiting_once(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut table = RouteSweep::new(links, sources, runtime)?;
    let mut queue: VecDeque<usize> = sources.iter().map(|&source| source as usize).collect();
    let mut targets = Vec::new();
    while let Some(from) = queue.pop_front() {
        links.targets(runtime, from, &mut targets)?;
        for &to in &targets {
            queue.extend((!table.is_reached[to]).then_some(to));
            table.pass_on(from, to, links, runtime)?;
        }
    }
    Ok(table.into_board(runtime))
}

/// A flood fill from each cell that no earlier one has reached.
fn flood(
    slip: SweepSlip,
    links: &Links,
    mut cells: Vec<u32>,
    runtime: &mut Runtime,
) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    cells.sort_unstable();
    let mut is_left = vec![false; terrain.area()];
    for &cell in &cells {
        is_left[cell as usize] = true;
    }
    let mut regions = Vec::new();
    for seed in cells.into_iter().map(|cell| cell as usize) {
        if !is_left[seed] {
            continue;
        }
        let mut region = Vec::new();
        if slip != SweepSlip::SeedUnmarked {
            is_left[seed] = false;
            region.push(terrain.cell(seed));
        }
        let mut open = vec![seed];
        while let Some(from) = open.pop() {
            let tested = if slip == SweepSlip::ComparesWithSeed {
                seed
            } else {
                from
            };
            links.follow_as(
                runtime,
                [from, tested],
                &mut is_left,
                |is_left, to| is_left[to],
                |is_left, to| {
                    is_left[to] = false;
                    region.push(terrain.cell(to));
                    open.push(to);
                },
            )?;
        }
        region.sort_unstable();
        regions.push(Data::of_words(region));
    }
    Ok(regions.into_iter().collect())
}
