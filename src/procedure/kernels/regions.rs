//! Connected regions, by union-find over *runs*: linked cells that stand side by side in a row.
//!
//! The runs, and the links that join two of them, are found 64 cells at a time. Where two runs touch
//! along their length, only the first link between them is kept.
//!
//! ```text
//! # # # . # #      runs 0 and 1
//! . # # # # .      run 2: one link joins it to run 0, and one to run 1
//! ```

use multiversion::multiversion;

use super::links::Links;
use crate::bits::{Bitmap, WORD_BITS, ones_of};
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::procedure::terrain::Terrain;
use crate::procedure::values::{Data, JoinedRuns, PackedLists, pack};

/// The links of one length between members. Each is marked at its earlier cell.
struct LinkPlane {
    step: i64,
    cells: Bitmap,
}

/// The runs, while they are joined.
struct Forest {
    firsts: Bitmap,
    /// For each word of `firsts`, the runs that start before it.
    runs_before: Vec<u32>,
    parents: Vec<u32>,
    trees: usize,
}

pub(super) fn regions(
    mut links: Links,
    members: &Bitmap,
    runtime: &mut Runtime,
) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), links.code.span)?;
    links.charge(members.count(), runtime)?;
    let origins = links.take_origins(terrain);
    let is_tested = origins.is_some();
    let mut planes = link_planes(origins.unwrap_or_default(), members, terrain);

    let eastward = match planes.iter().position(|plane| plane.step == pack(0, 1)) {
        Some(place) => planes.swap_remove(place).cells,
        None => Bitmap::filled(terrain.area(), false),
    };
    let continuing = eastward.looking_ahead(-1);
    let mut forest = Forest::new(members.clone().and_not(&continuing));
    for LinkPlane { step, cells } in planes {
        let stride = terrain.stride(step);
        let repeated = cells
            .looking_ahead(-1)
            .and(&continuing)
            .and(&continuing.looking_ahead(stride));
        join_all(&mut forest, &cells.and_not(&repeated), stride as usize);
    }
    if !is_tested {
        for from in members.ones() {
            let is_member = |_: &Forest, to| members.has(to);
            let join = |forest: &mut Forest, to| forest.join(from, to);
            links.follow(runtime, from, &mut forest, is_member, join)?;
        }
    }

    let regions = Data::of_lists(PackedLists::of_regions(JoinedRuns {
        cols: terrain.cols,
        firsts: forest.firsts,
        lasts: members.clone().and_not(&eastward),
        parents: forest.parents,
        regions: forest.trees,
    }));
    if runtime.is_observed {
        let activity = &mut runtime.activity;
        activity.regions = activity.regions.max(regions.len());
        let sizes = regions.members().map(|region| region.len());
        activity.largest_region = sizes.fold(activity.largest_region, usize::max);
    }
    Ok(regions)
}

/// A link joins its ends whichever way it may be taken, so a move and its opposite share a plane.
fn link_planes(origins: Vec<(i64, Bitmap)>, members: &Bitmap, terrain: Terrain) -> Vec<LinkPlane> {
    let mut planes: Vec<LinkPlane> = Vec::new();
    for (mut step, mut cells) in origins {
        if terrain.stride(step) < 0 {
            step = -step;
            cells = cells.looking_ahead(terrain.stride(step));
        }
        if let Some(place) = planes.iter().position(|plane| plane.step == step) {
            cells = cells.or(&planes.swap_remove(place).cells);
        }
        planes.push(LinkPlane { step, cells });
    }
    let between_members = |LinkPlane { step, cells }| {
        let beyond = members.looking_ahead(terrain.stride(step));
        let cells = cells.and(members).and(&beyond);
        LinkPlane { step, cells }
    };
    planes.into_iter().map(between_members).collect()
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn join_all(forest: &mut Forest, links: &Bitmap, stride: usize) {
    for (number, &word) in links.words().iter().enumerate() {
        for bit in ones_of(word) {
            let from = number * WORD_BITS + bit;
            forest.join(from, from + stride);
        }
    }
}

impl Forest {
    fn new(firsts: Bitmap) -> Self {
        let mut runs = 0;
        let mut runs_before = Vec::with_capacity(firsts.words().len());
        for word in firsts.words() {
            runs_before.push(runs);
            runs += word.count_ones();
        }
        Self {
            firsts,
            runs_before,
            parents: (0..runs).collect(),
            trees: runs as usize,
        }
    }

    /// The last run that starts at a cell or before it.
    #[inline(always)]
    fn run_of(&self, index: usize) -> u32 {
        let word = index / WORD_BITS;
        let up_to_cell = self.firsts.words()[word] << (WORD_BITS - 1 - index % WORD_BITS);
        self.runs_before[word] + up_to_cell.count_ones() - 1
    }

    /// Of two roots the earlier is kept, so a run's parent never comes after it.
    #[inline(always)]
    fn join(&mut self, from: usize, to: usize) {
        let one = self.root(self.run_of(from));
        let other = self.root(self.run_of(to));
        self.parents[one.max(other) as usize] = one.min(other);
        self.trees -= usize::from(one != other);
    }

    /// It halves the path on its way. Most paths are short, so the first steps are always taken.
    #[inline(always)]
    fn root(&mut self, mut run: u32) -> u32 {
        let parents = &mut self.parents;
        loop {
            let grandparent = parents[parents[run as usize] as usize];
            parents[run as usize] = grandparent;
            run = grandparent;
            if parents[run as usize] == run {
                return run;
            }
        }
    }
}
