//! Turns a recipe into a case that is nearly legal: walls, scattered tiles, fields, then markers.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::palette::Palette;
use super::recipe::{Density, Recipe};
use super::shape::Shape;
use super::texture::Texture;
use super::{evaluate, fields};
use crate::generate::chance::{Random, one_of, percent};
use crate::generate::weights;
use crate::input::{Case, Grid};
use crate::reference::Interpreter;
use crate::rules::tree::{Condition, ConditionKind, FieldKind};
use crate::rules::{NEVER, Problem, Value};

/// How thick the walls around a sealed end are.
const SEAL_THICKNESS: i32 = 2;

/// A grid of one tile, with size fields and zeros for the others.
pub(super) fn blank(problem: &Problem, shape: Shape, code: i64) -> Case {
    let layout = &problem.layout;
    let mut fields = vec![Value::Integer(0); layout.fields.len()];
    shape.write_into(layout, &mut fields);
    let grid = Grid::filled(shape.rows(), shape.cols(), &layout.grid.alphabet, code);
    Case { grid, fields }
}

pub(super) struct Painter<'a> {
    pub(super) problem: &'a Problem,
    pub(super) palette: &'a Palette,
    pub(super) recipe: &'a Recipe,
    /// Whether the conditions will wall the border, so that the texture belongs inside it.
    pub(super) is_framed: bool,
}

/// A cell that is no wall.
#[derive(Clone, Copy)]
struct OpenCell {
    index: u32,
    /// From the near end of the corridors, or 0 if the recipe does not care.
    distance: u32,
}

/// The markers that are to be placed.
#[derive(Default)]
struct Markers {
    /// Those that the conditions demand.
    needed: Vec<i64>,
    /// Those that the recipe asks for besides.
    optional: Vec<i64>,
}

/// A condition on how many cells hold some tiles, evaluated for the case that is being painted.
struct Quota {
    tiles: Vec<i64>,
    /// Whether each tile is counted on its own.
    is_of_each: bool,
    least: i64,
    most: i64,
    /// The most that the recipe may ask for, which leaves room to walk.
    most_wanted: i64,
}

impl Painter<'_> {
    pub(super) fn paint(&self, shape: Shape, random: &mut Random) -> Case {
        let mut case = blank(self.problem, shape, self.palette.floor);
        let open = match &self.recipe.landscape {
            Some(landscape) => {
                landscape.lay(&mut case.grid, random);
                (0..shape.area()).collect()
            }
            None => self.lay_corridors(&mut case.grid, random),
        };
        fields::draw_all(self.problem, &mut case, self.recipe.fields, random);
        self.place_markers(&mut case, open, random);
        case
    }

    /// Returns the cells on which markers may stand.
    fn lay_corridors(&self, grid: &mut Grid, random: &mut Random) -> Vec<usize> {
        let open = self.lay_walls(grid, random);
        if self.recipe.is_ramp {
            self.lay_ramp(grid, &open);
        }
        let mut open: Vec<usize> = open.into_iter().map(|cell| cell.index as usize).collect();
        self.scatter(grid, &open, random);
        if self.recipe.is_sealed {
            self.seal_far_end(grid, &mut open);
        }
        open
    }

    /// Returns the open cells, nearest to the top left first if the recipe cares.
    fn lay_walls(&self, grid: &mut Grid, random: &mut Random) -> Vec<OpenCell> {
        let margin = usize::from(self.is_framed && grid.rows > 2 && grid.cols > 2);
        let rows = grid.rows - 2 * margin;
        let cols = grid.cols - 2 * margin;
        let stride = grid.cols;
        let on_grid = |inner: usize| {
            if margin == 0 {
                inner
            } else {
                (inner / cols + 1) * stride + inner % cols + 1
            }
        };

        let texture = if self.palette.wall.is_some() {
            self.recipe.texture
        } else {
            Texture::Open
        };
        let mut walls = texture.walls(rows, cols, &self.palette.leaps, random);
        if !walls.contains(&false) {
            walls[0] = false;
        }
        let wall = self.palette.wall.unwrap_or(self.palette.floor);
        for index in (0..walls.len()).filter(|&index| walls[index]) {
            grid.set(on_grid(index), wall);
        }

        let is_open_ramp = self.recipe.is_ramp && texture == Texture::Open;
        let is_short = rows + cols < weights::LEAST_STRAIGHT_RAMP;
        let mut open =
            if is_open_ramp && (is_short || percent(weights::WINDING_RAMP_CHANCE, random)) {
                winding_order(rows, cols)
            } else if self.recipe.is_spread {
                largest_component(walls, cols)
            } else {
                let indices = (0..walls.len()).filter(|&index| !walls[index]);
                indices
                    .map(|index| OpenCell {
                        index: index as u32,
                        distance: 0,
                    })
                    .collect()
            };
        for cell in &mut open {
            cell.index = on_grid(cell.index as usize) as u32;
        }
        open
    }

    fn lay_ramp(&self, grid: &mut Grid, open: &[OpenCell]) {
        let mut heights = self.palette.plentiful();
        if heights.is_empty() {
            return;
        }
        heights.sort_unstable();
        let length = open
            .last()
            .map_or(1, |farthest| farthest.distance as usize + 1);
        for cell in open {
            let height = heights[cell.distance as usize * heights.len() / length];
            grid.set(cell.index as usize, height);
        }
    }

    fn scatter(&self, grid: &mut Grid, open: &[usize], random: &mut Random) {
        let tiles = &self.recipe.scattered;
        if tiles.is_empty() {
            return;
        }
        match self.recipe.density {
            Density::Count(count) => {
                for _ in 0..count {
                    grid.set(*one_of(open, random), *one_of(tiles, random));
                }
            }
            Density::Each => {
                for &code in tiles.iter().take(open.len()) {
                    grid.set(*one_of(open, random), code);
                }
            }
            Density::Percent(chance) => {
                for &index in open {
                    if percent(chance, random) {
                        grid.set(index, *one_of(tiles, random));
                    }
                }
            }
        }
    }

    /// Walls in the last open cell, and drops the new walls from the list.
    fn seal_far_end(&self, grid: &mut Grid, open: &mut Vec<usize>) {
        let Some(wall) = self.palette.wall else {
            return;
        };
        let Some(&last) = open.last() else { return };
        let end = grid.cell(last);
        open.retain(|&index| {
            let cell = grid.cell(index);
            let distance = (cell.row - end.row).abs().max((cell.col - end.col).abs());
            let is_seal = (1..=SEAL_THICKNESS).contains(&distance);
            if is_seal {
                grid.set(index, wall);
            }
            !is_seal
        });
    }

    /// Places the counted tiles and the cell fields on open cells.
    fn place_markers(&self, case: &mut Case, mut open: Vec<usize>, random: &mut Random) {
        let Markers {
            mut needed,
            optional,
        } = self.choose_markers(case, open.len(), random);
        let mut ends = self.take_ends(&mut open, random);
        self.place_cell_fields(case, &mut ends, &open, random);

        let shuffle_chance = if self.recipe.is_ramp {
            weights::SHUFFLE_MARKERS_ON_RAMP_CHANCE
        } else {
            weights::SHUFFLE_MARKERS_CHANCE
        };
        if percent(shuffle_chance, random) {
            needed.shuffle(random);
        }
        // The first and the last marker are most often the start and the goal.
        while !needed.is_empty()
            && let Some(end) = ends.pop()
        {
            let position = if ends.is_empty() { needed.len() - 1 } else { 0 };
            case.grid.set(end, needed.remove(position));
        }

        let mut rest = [needed, optional].concat();
        let count = rest.len().min(open.len());
        let mut places = rand::seq::index::sample(random, open.len(), count).into_vec();
        // In the order of the alphabet along the corridors, keys tend to come before their doors.
        if self.recipe.is_spread && percent(weights::MARKERS_IN_ORDER_CHANCE, random) {
            let alphabet = self.palette.listed();
            rest.sort_by_key(|code| alphabet.iter().position(|other| other == code));
            places.sort_unstable();
        }
        for (place, code) in places.into_iter().zip(rest) {
            case.grid.set(open[place], code);
        }
    }

    /// Takes the two ends of the corridors out of `open`, if the recipe spreads its markers.
    ///
    /// They are a stack, usually with the near end on top.
    fn take_ends(&self, open: &mut Vec<usize>, random: &mut Random) -> Vec<usize> {
        let mut ends = Vec::new();
        if self.recipe.is_spread && open.len() > 1 {
            ends.extend(open.pop());
            ends.push(open.remove(0));
        }
        if percent(weights::SWAP_ENDS_CHANCE, random) && !self.recipe.is_ramp {
            ends.reverse();
        }
        ends
    }

    fn place_cell_fields(
        &self,
        case: &mut Case,
        ends: &mut Vec<usize>,
        open: &[usize],
        random: &mut Random,
    ) {
        for (field, declared) in self.problem.layout.fields.iter().enumerate() {
            if !matches!(declared.kind, FieldKind::Cell(_)) {
                continue;
            }
            let index = match ends.pop() {
                Some(end) => end,
                None if open.is_empty() => continue,
                None => *one_of(open, random),
            };
            case.fields[field] = Value::Cell(case.grid.cell(index));
        }
    }

    /// The markers for a grid with so many open cells.
    fn choose_markers(&self, case: &Case, room: usize, random: &mut Random) -> Markers {
        let mut interpreter = Interpreter::new(self.problem, case);
        let mut markers = Markers::default();
        // All conditions use as many kinds, so that the keys of one and the doors of another match.
        let mut shared_kinds = None;
        for condition in &self.problem.conditions {
            let Some(quota) = self.quota(condition, &mut interpreter, room) else {
                continue;
            };
            let kinds = if quota.tiles.len() > 1 {
                let most_kinds = self
                    .kinds_among(&quota.tiles)
                    .min(room / weights::CELLS_PER_MARKER_KIND);
                *shared_kinds.get_or_insert_with(|| {
                    self.recipe.counts.pick(1, most_kinds.max(1) as i64, random)
                })
            } else {
                1
            };
            self.fill_quota(&quota, kinds as usize, &mut markers, random);
        }
        markers
    }

    fn quota(
        &self,
        condition: &Condition,
        interpreter: &mut Interpreter,
        room: usize,
    ) -> Option<Quota> {
        let ConditionKind::TileCount {
            tiles,
            each,
            least,
            most,
        } = &condition.kind
        else {
            return None;
        };
        let [tiles, least, most] = [tiles, least, most].map(|part| interpreter.evaluate(part).ok());
        let tiles = evaluate::tile_codes(self.problem, &tiles?);
        let least = least?.integer().min(room as i64);
        let most = most?.integer();
        let most_wanted = if most == NEVER {
            least
        } else {
            most.min(room as i64 * weights::MARKED_THIRDS / 3)
        };
        Some(Quota {
            tiles,
            is_of_each: *each,
            least,
            most,
            most_wanted,
        })
    }

    /// Adds markers of the first so many kinds, and of the others only what is demanded.
    fn fill_quota(&self, quota: &Quota, kinds: usize, markers: &mut Markers, random: &mut Random) {
        let all_kinds = self.kinds_among(&quota.tiles);
        let group_size = if quota.is_of_each {
            1
        } else {
            quota.tiles.len().max(1)
        };
        for (number, group) in quota.tiles.chunks(group_size).enumerate() {
            let wanted = if !quota.is_of_each {
                self.recipe
                    .counts
                    .pick(quota.least, quota.most_wanted, random)
            } else if number % all_kinds < kinds {
                let least = quota.least.max(1).min(quota.most);
                self.recipe.counts.pick(least, quota.most_wanted, random)
            } else {
                quota.least
            };
            let chosen = markers.needed.iter().chain(&markers.optional);
            let held = chosen.filter(|code| group.contains(code)).count() as i64;
            for count in held..wanted {
                let kind = random.random_range(0..kinds);
                let half: usize = random.random_range(0..2);
                let position = if count == 0 {
                    0
                } else {
                    (half * all_kinds + kind) % group.len()
                };
                if count < quota.least {
                    markers.needed.push(group[position]);
                } else {
                    markers.optional.push(group[position]);
                }
            }
        }
    }

    /// How many kinds of tile there are, where twins are one kind: `a..f` and `A..F` make six.
    fn kinds_among(&self, tiles: &[i64]) -> usize {
        let mut twins = tiles.iter().filter_map(|&code| self.palette.twin(code));
        if twins.any(|twin| tiles.contains(&twin)) {
            tiles.len().div_ceil(2)
        } else {
            tiles.len()
        }
    }
}

/// All cells row by row, with every other row from right to left.
fn winding_order(rows: usize, cols: usize) -> Vec<OpenCell> {
    let cell_at = |step: usize| {
        let (row, along) = (step / cols, step % cols);
        let col = if row.is_multiple_of(2) {
            along
        } else {
            cols - 1 - along
        };
        OpenCell {
            index: (row * cols + col) as u32,
            distance: step as u32,
        }
    };
    (0..rows * cols).map(cell_at).collect()
}

/// The cells of the largest connected open area, in breadth-first order from its first cell.
fn largest_component(walls: Vec<bool>, cols: usize) -> Vec<OpenCell> {
    let mut is_closed = walls;
    // The components follow each other in this list, whose end is also the queue.
    let mut order: Vec<OpenCell> = Vec::new();
    let mut head = 0;
    let mut largest = 0..0;
    for first in 0..is_closed.len() {
        if is_closed[first] {
            continue;
        }
        is_closed[first] = true;
        let component_start = order.len();
        order.push(OpenCell {
            index: first as u32,
            distance: 0,
        });
        while let Some(&cell) = order.get(head) {
            head += 1;
            for next in neighbours(cell.index as usize, cols) {
                if is_closed.get(next) == Some(&false) {
                    is_closed[next] = true;
                    order.push(OpenCell {
                        index: next as u32,
                        distance: cell.distance + 1,
                    });
                }
            }
        }
        if order.len() - component_start > largest.len() {
            largest = component_start..order.len();
        }
    }
    order[largest].to_vec()
}

/// The cells beside a cell. The last of them may lie below the grid.
fn neighbours(index: usize, cols: usize) -> impl Iterator<Item = usize> {
    let col = index % cols;
    let left = (col > 0).then(|| index - 1);
    let right = (col + 1 < cols).then_some(index + 1);
    [left, right, index.checked_sub(cols), Some(index + cols)]
        .into_iter()
        .flatten()
}
