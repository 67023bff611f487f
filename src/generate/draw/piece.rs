//! Lays the tiles of a `piece` afresh, in one of its shapes.

use rand::seq::SliceRandom;

use super::evaluate;
use super::palette::Palette;
use crate::generate::chance::{Random, one_of};
use crate::input::Case;
use crate::rules::tree::Expression;
use crate::rules::{Cell, Problem, Value};

/// The parts are the tiles, the shapes and the places. `None` if no shape fits anywhere.
pub(super) fn lay(
    problem: &Problem,
    palette: &Palette,
    parts: [&Expression; 3],
    case: &mut Case,
    random: &mut Random,
) -> Option<()> {
    let [tiles, shapes, places] = parts.map(|part| evaluate::value(problem, part, case));
    let tiles = evaluate::tile_codes(problem, &tiles?);
    let [mut shapes, mut places] = [shapes?, places?].map(|list| list.members().to_vec());
    shapes.shuffle(random);
    places.shuffle(random);

    let grid = &mut case.grid;
    let old_cells = grid.holding(&tiles);
    let is_free = |index: &usize| {
        tiles.contains(&grid.code(*index)) || !palette.scarce.contains(&grid.code(*index))
    };
    let cells_of = |shape: &Value, place: Cell| -> Option<Vec<usize>> {
        let offsets = shape.members().iter().map(Value::direction);
        let cells = offsets.map(|offset| Cell {
            row: place.row + offset.row,
            col: place.col + offset.col,
        });
        cells.map(|cell| grid.index(cell).filter(is_free)).collect()
    };
    let cells = places.iter().find_map(|place| {
        shapes
            .iter()
            .find_map(|shape| cells_of(shape, place.cell()))
    })?;
    if tiles.is_empty() {
        return None;
    }
    for index in old_cells {
        grid.set(index, palette.floor);
    }
    for index in cells {
        grid.set(index, *one_of(&tiles, random));
    }
    Some(())
}
