//! Makes lists: of numbers, of cells, and from other lists.

use hashbrown::HashSet;

use super::lanes::tiles_as_numbers;
use super::runtime::{Runtime, Unstopped};
use super::terrain::Terrain;
use super::values::{Data, Numbers, PackedLists, cell_of, col_of, offset_in, pack, row_of};
use crate::bits::Bitmap;
use crate::outcome::Fault;
use crate::rules::{OUTSIDE, Span};

/// A list of no more members than this is searched without a hash set.
const SHORT_LIST: usize = 8;

pub(super) fn joined(lists: &[Data], runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let length = lists.iter().map(Data::len).sum();
    runtime.make_room(length, span)?;
    let mut whole = Data::of_words(Vec::with_capacity(length));
    lists.iter().for_each(|list| whole.append(list));
    Ok(whole)
}

pub(super) fn without(
    list: &Data,
    unwanted: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    runtime.make_room(list.len() + unwanted.len(), span)?;
    if unwanted.len() <= SHORT_LIST {
        return Ok(list
            .members()
            .filter(|member| unwanted.position_of(member).is_none())
            .collect());
    }
    let unwanted: HashSet<Data> = unwanted.members().collect();
    Ok(list
        .members()
        .filter(|member| !unwanted.contains(member))
        .collect())
}

/// `list[positions]`.
pub(super) fn members_at(
    list: &Data,
    positions: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    runtime.make_room(positions.len(), span)?;
    let all_positions = 1..=list.len() as i64;
    let is_in_list = |position| all_positions.contains(position);
    if let Some(words) = list.as_words()
        && positions.words().iter().all(is_in_list)
    {
        let member = |&position| words[position as usize - 1];
        return Ok(Data::of_words(
            positions.words().iter().map(member).collect(),
        ));
    }
    let member = |&position| Ok(list.get(offset_in(list.len(), position, span)?));
    positions.words().iter().map(member).collect()
}

pub(super) fn range(
    first: &Data,
    last: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    let length = last.word().saturating_sub(first.word()).max(0);
    runtime.make_room(length.try_into().unwrap_or(usize::MAX), span)?;
    Ok(Data::of_words((first.word()..=last.word()).collect()))
}

pub(super) fn range_of_tiles(
    first: &Data,
    last: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    if [first.word(), last.word()].contains(&(OUTSIDE as i64)) {
        return Err(Fault::not_a_tile(span).into());
    }
    range(first, last, runtime, span)
}

pub(super) fn around(reach: &Data, runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let reach = reach.word().max(0);
    let width = usize::try_from(reach).map_or(usize::MAX, |reach| {
        reach.saturating_mul(2).saturating_add(1)
    });
    runtime.make_room(width.saturating_pow(2), span)?;
    let square = (-reach..=reach).flat_map(|row| (-reach..=reach).map(move |col| pack(row, col)));
    Ok(Data::of_words(square.filter(|&step| step != 0).collect()))
}

pub(super) fn near(
    cell: &Data,
    moves: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    runtime.make_room(moves.len(), span)?;
    let mut cells = Vec::with_capacity(moves.len());
    let landing = |&step| runtime.terrain.landing(cell.word(), step);
    cells.extend(moves.words().iter().filter_map(landing));
    Ok(Data::of_words(cells))
}

pub(super) fn cells_holding(tiles: &Data, runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), span)?;
    let cells = runtime.case.grid.bitmap_of(tiles.words());
    Ok(Data::of_cells(cells, terrain.cols))
}

pub(super) fn everywhere(runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), span)?;
    let cells = Bitmap::filled(terrain.area(), true);
    Ok(Data::of_cells(cells, terrain.cols))
}

pub(super) fn border(runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), span)?;
    Ok(Data::of_cells(
        inner_cells(terrain).inverted(),
        terrain.cols,
    ))
}

pub(super) fn inside(runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), span)?;
    Ok(Data::of_cells(inner_cells(terrain), terrain.cols))
}

fn inner_cells(terrain: Terrain) -> Bitmap {
    let mut cells = Bitmap::filled(terrain.area(), false);
    for row in 1..terrain.rows - 1 {
        cells.insert_range(row * terrain.cols + 1..(row + 1) * terrain.cols - 1);
    }
    cells
}

pub(super) fn grid(runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let area = runtime.terrain.area();
    runtime.make_room(area, span)?;
    let tiles = &runtime.case.grid.tiles;
    Ok(Data::of_board(tiles_as_numbers(tiles, 0, area)))
}

pub(super) fn line(corners: &[Data], runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let mut cells = vec![corners[0].word()];
    for pair in corners.windows(2) {
        let (from, to) = (pair[0].word(), pair[1].word());
        let rows = row_of(to) - row_of(from);
        let cols = col_of(to) - col_of(from);
        if rows != 0 && cols != 0 && rows.abs() != cols.abs() {
            return Err(Fault::no_line(cell_of(from), cell_of(to), span).into());
        }
        let length = rows.abs().max(cols.abs());
        runtime.make_room(cells.len() + length as usize, span)?;
        let step = pack(rows.signum(), cols.signum());
        cells.extend((1..=length).map(|steps| from + steps * step));
    }
    Ok(Data::of_words(cells))
}

pub(super) fn rectangle(
    corner: &Data,
    opposite: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    let side = |coordinate: fn(i64) -> i64, length: usize| {
        let [one, other] = [corner.word(), opposite.word()].map(coordinate);
        one.min(other).max(1)..=one.max(other).min(length as i64)
    };
    let rows = side(row_of, runtime.terrain.rows);
    let cols = side(col_of, runtime.terrain.cols);
    let cells: Vec<i64> = rows
        .flat_map(|row| cols.clone().map(move |col| pack(row, col)))
        .collect();
    runtime.make_room(cells.len(), span)?;
    Ok(Data::of_words(cells))
}

pub(super) fn subsets(
    size: &Data,
    list: &Data,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<Data> {
    let size = usize::try_from(size.word()).unwrap_or(usize::MAX);
    if size > list.len() {
        return Ok(Data::of_words(Vec::new()));
    }
    if let Some(members) = list.as_words().filter(|_| size > 0) {
        let mut words = Vec::new();
        each_subset(size, list.len(), runtime, span, |offsets| {
            words.extend(offsets.iter().map(|&offset| members[offset]));
        })?;
        return Ok(Data::of_lists(PackedLists::Even {
            length: size,
            words,
        }));
    }
    let mut subsets: Vec<Data> = Vec::new();
    each_subset(size, list.len(), runtime, span, |offsets| {
        subsets.push(offsets.iter().map(|&offset| list.get(offset)).collect());
    })?;
    Ok(subsets.into_iter().collect())
}

/// Counts through the offsets of the members, the last one fastest.
fn each_subset(
    size: usize,
    members: usize,
    runtime: &mut Runtime,
    span: Span,
    mut take: impl FnMut(&[usize]),
) -> Unstopped<()> {
    let mut offsets: Vec<usize> = (0..size).collect();
    let mut taken = 0;
    loop {
        runtime.spend(1 + size, span)?;
        take(&offsets);
        taken += size;
        runtime.check_length(taken, span)?;
        let can_advance = |&place: &usize| offsets[place] < members - size + place;
        let Some(place) = (0..size).rfind(can_advance) else {
            return Ok(());
        };
        let first = offsets[place] + 1;
        offsets[place..]
            .iter_mut()
            .zip(first..)
            .for_each(|(offset, next)| *offset = next);
    }
}

pub(super) fn labels(regions: &Data, runtime: &mut Runtime, span: Span) -> Unstopped<Data> {
    let terrain = runtime.terrain;
    runtime.make_room(terrain.area(), span)?;
    let mut labels = vec![0; terrain.area()];
    for (region, position) in regions.members().zip(1..) {
        runtime.make_room(region.len(), span)?;
        for index in region
            .words()
            .iter()
            .filter_map(|&cell| terrain.index(cell))
        {
            labels[index] = position;
        }
    }
    Ok(Data::of_board(Numbers::Small(labels)))
}
