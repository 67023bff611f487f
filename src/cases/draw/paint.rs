//! Turns a recipe into a case that is nearly legal.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::chance::{Random, one_of, percent};
use super::fields;
use super::palette::Palette;
use super::recipe::{Density, Recipe};
use super::shape::Shape;
use super::texture::Texture;
use crate::input::{Case, Grid};
use crate::reference::Interpreter;
use crate::rules::tree::{ConditionKind, FieldKind};
use crate::rules::{NEVER, Problem, Value};

/// A grid of one tile, with size fields and zeros for the others.
pub(super) fn blank(problem: &Problem, shape: Shape, code: i64) -> Case {
    let mut fields = vec![Value::Integer(0); problem.layout.fields.len()];
    shape.state(&problem.layout, &mut fields);
    Case { grid: Grid::filled(shape.rows(), shape.cols(), &problem.layout.grid.alphabet, code), fields }
}

pub(super) struct Painter<'a> {
    pub(super) problem: &'a Problem,
    pub(super) palette: &'a Palette,
    pub(super) recipe: &'a Recipe,
    /// Whether the conditions will wall the border, so that the texture belongs inside it.
    pub(super) is_framed: bool,
}

impl Painter<'_> {
    pub(super) fn paint(&self, shape: Shape, random: &mut Random) -> Case {
        let mut case = blank(self.problem, shape, self.palette.floor);
        let open = self.lay_walls(&mut case.grid, random);
        if self.recipe.is_ramp {
            let mut steps = self.palette.plentiful();
            steps.sort_unstable();
            let depth = open.last().map_or(1, |&(_, distance)| distance as usize + 1);
            for &(index, distance) in open.iter().filter(|_| !steps.is_empty()) {
                case.grid.set(index as usize, steps[distance as usize * steps.len() / depth]);
            }
        }
        let mut open: Vec<usize> = open.into_iter().map(|(index, _)| index as usize).collect();
        self.scatter(&mut case.grid, &open, random);
        if let (true, Some(wall), Some(&end)) = (self.recipe.is_sealed, self.palette.wall, open.last()) {
            let (end, grid) = (case.grid.cell(end), &mut case.grid);
            open.retain(|&index| {
                let cell = grid.cell(index);
                let is_seal = matches!((cell.row - end.row).abs().max((cell.col - end.col).abs()), 1 | 2);
                if is_seal {
                    grid.set(index, wall);
                }
                !is_seal
            });
        }
        fields::draw_all(self.problem, &mut case, self.recipe.fields, random);
        self.place_markers(&mut case, open, random);
        case
    }

    /// Returns the open cells with their distances, nearest to the top left first if the recipe cares.
    fn lay_walls(&self, grid: &mut Grid, random: &mut Random) -> Vec<(u32, u32)> {
        let margin = usize::from(self.is_framed && grid.rows > 2 && grid.cols > 2);
        let (rows, cols, stride) = (grid.rows - 2 * margin, grid.cols - 2 * margin, grid.cols);
        let place = |index: usize| if margin == 0 { index } else { (index / cols + 1) * stride + index % cols + 1 };
        let texture = if self.palette.wall.is_some() { self.recipe.texture } else { Texture::Open };
        let mut walls = texture.walls(rows, cols, random);
        if !walls.contains(&false) {
            walls[0] = false;
        }
        for index in (0..walls.len()).filter(|&index| walls[index]) {
            grid.set(place(index), self.palette.wall.unwrap_or(self.palette.floor));
        }
        let open = if self.recipe.is_ramp && texture == Texture::Open && (rows + cols < 30 || percent(30, random)) {
            let snake =
                |step: usize| if (step / cols).is_multiple_of(2) { step } else { step + cols - 1 - 2 * (step % cols) };
            (0..walls.len()).map(|step| (snake(step) as u32, step as u32)).collect()
        } else if self.recipe.is_spread {
            flood(walls, cols)
        } else {
            (0..walls.len()).filter(|&index| !walls[index]).map(|index| (index as u32, 0)).collect()
        };
        open.into_iter().map(|(index, distance)| (place(index as usize) as u32, distance)).collect()
    }

    fn scatter(&self, grid: &mut Grid, open: &[usize], random: &mut Random) {
        let tiles = &self.recipe.scattered;
        match self.recipe.density {
            _ if tiles.is_empty() => {}
            Density::Count(count) => (0..count).for_each(|_| grid.set(*one_of(open, random), *one_of(tiles, random))),
            Density::Each => tiles.iter().take(open.len()).for_each(|&code| grid.set(*one_of(open, random), code)),
            Density::Percent(chance) => {
                for &index in open {
                    if percent(chance, random) {
                        grid.set(index, *one_of(tiles, random));
                    }
                }
            }
        }
    }

    /// Places the counted tiles and the cell fields on open cells.
    fn place_markers(&self, case: &mut Case, mut open: Vec<usize>, random: &mut Random) {
        let (mut needed, mut optional) = self.counted_tiles(case, open.len(), random);
        let layout = &self.problem.layout;
        let is_cell = |field: &usize| matches!(layout.fields[*field].kind, FieldKind::Cell(_));
        let mut ends = if self.recipe.is_spread && open.len() > 1 {
            vec![open.remove(open.len() - 1), open.remove(0)]
        } else {
            vec![]
        };
        if percent(15, random) && !self.recipe.is_ramp {
            ends.reverse();
        }
        for field in (0..layout.fields.len()).filter(is_cell) {
            if let Some(index) = ends.pop().or_else(|| (!open.is_empty()).then(|| *one_of(&open, random))) {
                case.fields[field] = Value::Cell(case.grid.cell(index));
            }
        }
        if percent(if self.recipe.is_ramp { 15 } else { 50 }, random) {
            needed.shuffle(random);
        }
        while let (false, Some(index)) = (needed.is_empty(), ends.pop()) {
            case.grid.set(index, needed.remove(if ends.is_empty() { needed.len() - 1 } else { 0 }));
        }
        optional.splice(0..0, needed);
        let mut places = rand::seq::index::sample(random, open.len(), optional.len().min(open.len())).into_vec();
        // In the order of the rules along the corridors, keys tend to come before their doors.
        if self.recipe.is_spread && percent(50, random) {
            let listed = self.palette.listed();
            optional.sort_by_key(|code| listed.iter().position(|other| other == code));
            places.sort_unstable();
        }
        places.into_iter().zip(optional).for_each(|(place, code)| case.grid.set(open[place], code));
    }

    /// The tiles that the counts demand, and as many more as the recipe asks for.
    fn counted_tiles(&self, case: &Case, room: usize, random: &mut Random) -> (Vec<i64>, Vec<i64>) {
        let mut interpreter = Interpreter::new(self.problem, case);
        let (mut needed, mut optional, mut kinds) = (Vec::new(), Vec::new(), None);
        for condition in &self.problem.conditions {
            let ConditionKind::TileCount { tiles, each, least, most } = &condition.kind else { continue };
            let [Ok(tiles), Ok(least), Ok(most)] = [tiles, least, most].map(|part| interpreter.evaluate(part)) else {
                continue;
            };
            let is_tile = |code: &i64| self.problem.layout.grid.alphabet.contains(*code);
            let tiles: Vec<i64> = tiles.members().iter().map(Value::integer).filter(is_tile).collect();
            let (least, most) = (least.integer().min(room as i64), most.integer());
            let spare = if most == NEVER { least } else { most.min(room as i64 * 2 / 3) };
            let groups: Vec<&[i64]> = if *each { tiles.chunks(1).collect() } else { vec![&tiles] };
            // The same first few of `a..f` and of `A..F`, so that they pair up.
            let cycle = if self.has_twins(&tiles) { tiles.len().div_ceil(2) } else { tiles.len() };
            let most_kinds = cycle.min(room / 3).max(1) as i64;
            let kinds = if tiles.len() > 1 {
                *kinds.get_or_insert_with(|| self.recipe.counts.pick(1, most_kinds, random))
            } else {
                1
            };
            for (number, group) in groups.into_iter().enumerate().filter(|(_, group)| !group.is_empty()) {
                let held = needed.iter().chain(&optional).filter(|code| group.contains(code)).count() as i64;
                let wanted = match (*each, ((number % cycle) as i64) < kinds) {
                    (true, true) => self.recipe.counts.pick(least.max(1).min(most), spare, random),
                    (true, false) => least,
                    (false, _) => self.recipe.counts.pick(least, spare, random),
                };
                for count in held..wanted {
                    let kind = random.random_range(0..kinds as usize) + cycle * random.random_range(0..2);
                    let code = group[if count == 0 { 0 } else { kind % group.len() }];
                    if count < least { &mut needed } else { &mut optional }.push(code);
                }
            }
        }
        (needed, optional)
    }

    fn has_twins(&self, tiles: &[i64]) -> bool {
        tiles.iter().any(|&code| self.palette.twin(code).is_some_and(|twin| tiles.contains(&twin)))
    }
}

/// The cells of the largest open pocket, by their distance from its first.
fn flood(mut is_closed: Vec<bool>, cols: usize) -> Vec<(u32, u32)> {
    let (mut order, mut head): (Vec<(u32, u32)>, usize) = (Vec::new(), 0);
    let mut largest = 0..0;
    for first in 0..is_closed.len() {
        if std::mem::replace(&mut is_closed[first], true) {
            continue;
        }
        let pocket = order.len();
        order.push((first as u32, 0));
        while let Some(&(index, distance)) = order.get(head) {
            let (index, col) = (index as usize, index as usize % cols);
            let across = [(col > 0).then(|| index - 1), (col + 1 < cols).then_some(index + 1)];
            for next in across.into_iter().chain([index.checked_sub(cols), Some(index + cols)]).flatten() {
                if is_closed.get_mut(next).is_some_and(|is_closed| !std::mem::replace(is_closed, true)) {
                    order.push((next as u32, distance + 1));
                }
            }
            head += 1;
        }
        if order.len() - pocket > largest.len() {
            largest = pocket..order.len();
        }
    }
    order[largest].to_vec()
}
