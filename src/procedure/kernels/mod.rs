//! The sweeps, as loops over arrays.

mod links;
mod nearest;
mod range_test;
mod regions;
mod routes;
mod slips;
mod spreading;

pub(super) use links::SweepCode;
pub(super) use range_test::RangeTestCode;

use super::runtime::{Runtime, Unstopped};
use super::values::Data;
use crate::bits::Bitmap;
use crate::rules::tree::SweepKind;
use links::Links;

pub(super) fn sweep(code: &SweepCode, runtime: &mut Runtime) -> Unstopped<Data> {
    let listed = (code.cells)(runtime)?;
    let terrain = runtime.terrain;
    let indices = || -> Vec<u32> {
        let cells = listed.words().iter();
        let indices = cells.filter_map(|&cell| terrain.index(cell));
        let mut all = Vec::with_capacity(listed.len());
        all.extend(indices.map(|index| index as u32));
        all
    };
    let links = Links::new(code, runtime)?;
    match (code.kind, code.slip) {
        (_, Some(slip)) => slips::sweep(slip, &links.with_masks(terrain), indices(), runtime),
        (SweepKind::Distance, None) => spreading::distances(links, &indices(), runtime),
        (SweepKind::Nearest, None) => nearest::nearest(&links, &indices(), runtime),
        (SweepKind::Ways | SweepKind::Longest, None) => {
            routes::routes(&links.with_masks(terrain), &indices(), runtime)
        }
        (SweepKind::Regions, None) => match &listed {
            Data::Cells(set) => regions::regions(links, &set.bits, runtime),
            _ => {
                let members = indices().into_iter().map(|index| index as usize);
                regions::regions(links, &Bitmap::with_ones(terrain.area(), members), runtime)
            }
        },
    }
}
