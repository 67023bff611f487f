//! The tiles of a procedure's grid, where no tile is known to be floor or wall.

use hashbrown::HashSet;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::palette::Palette;
use super::texture::Texture;
use crate::generate::chance::{Amount, Random, one_of, percent};
use crate::generate::weights::{self, LandscapeKind};
use crate::input::Grid;

#[derive(Clone, Debug)]
pub(crate) enum Landscape {
    /// Each cell is one of these. One that is listed twice is twice as likely.
    Mixture(Vec<i64>),
    /// As a mixture, but a cell is often like its neighbour.
    Patches(Vec<i64>),
    /// The first tile fills the corridors of a texture, and the second is its wall.
    Corridors(Texture, [i64; 2]),
    Checkers([i64; 2]),
    Slope(Slope),
}

/// Tiles in order, from the top left onwards.
#[derive(Clone, Debug)]
pub(crate) struct Slope {
    tiles: Vec<i64>,
    /// Whether it runs along each row and back along the next, and not towards the far corner.
    is_winding: bool,
    /// The chance in a hundred that a cell is any of the tiles.
    noise: u32,
    /// Whether the far corner is like the near one again, so that the slope leads nowhere.
    is_dead_end: bool,
}

impl Landscape {
    pub(super) fn random(palette: &Palette, random: &mut Random) -> Self {
        let tiles = some_tiles(palette, random);
        let pair = [
            *one_of(&tiles, random),
            *one_of(&palette.in_order(), random),
        ];
        match one_of(weights::LANDSCAPES, random) {
            LandscapeKind::Mixture => Self::Mixture(tiles),
            LandscapeKind::Patches => Self::Patches(tiles),
            LandscapeKind::Corridors => Self::Corridors(Texture::random(random), pair),
            LandscapeKind::Slope => {
                let mut tiles = palette.in_order();
                // Most problems about heights go downhill.
                if percent(weights::FALLING_SLOPE_CHANCE, random) {
                    tiles.reverse();
                }
                Self::Slope(Slope {
                    tiles,
                    is_winding: percent(weights::WINDING_SLOPE_CHANCE, random),
                    noise: *one_of(weights::SLOPE_NOISES, random),
                    is_dead_end: percent(weights::DEAD_END_CHANCE, random),
                })
            }
        }
    }

    /// What a problem setter would think of first.
    pub(in crate::generate) fn classics(palette: &Palette) -> Vec<Self> {
        let all = palette.in_order();
        let mut ends = vec![palette.floor, all[all.len() - 1], all[0]];
        ends.extend(all.get(1));
        let mut seen = HashSet::new();
        ends.retain(|&tile| seen.insert(tile));

        let mut classics = vec![Self::Mixture(all.clone())];
        for &tile in &ends {
            classics.push(Self::Mixture(vec![tile]));
            for &other in ends.iter().filter(|&&other| other != tile) {
                let snake = Texture::Serpentine {
                    width: 1,
                    is_upright: false,
                };
                classics.extend([
                    Self::Checkers([tile, other]),
                    Self::Corridors(snake, [tile, other]),
                ]);
            }
        }
        let falling: Vec<i64> = all.iter().rev().copied().collect();
        for tiles in [falling, all] {
            for (is_winding, is_dead_end) in [(false, true), (false, false), (true, false)] {
                classics.push(Self::Slope(Slope {
                    tiles: tiles.clone(),
                    is_winding,
                    noise: 0,
                    is_dead_end,
                }));
            }
        }
        classics
    }

    pub(super) fn lay(&self, grid: &mut Grid, random: &mut Random) {
        let cols = grid.cols;
        let walls = match self {
            Self::Corridors(texture, _) => texture.walls(grid.rows, cols, &[], random),
            _ => Vec::new(),
        };
        for index in 0..grid.area() {
            let (row, col) = (index / cols, index % cols);
            let code = match self {
                Self::Patches(_) if index > 0 && percent(weights::PATCH_CHANCE, random) => {
                    let is_like_above = col == 0 || row > 0 && random.random();
                    grid.code(index - if is_like_above { cols } else { 1 })
                }
                Self::Mixture(tiles) | Self::Patches(tiles) => *one_of(tiles, random),
                Self::Corridors(_, pair) => pair[usize::from(walls[index])],
                Self::Checkers(pair) => pair[(row + col) % 2],
                Self::Slope(slope) => slope.tile_at(row, col, grid, random),
            };
            grid.set(index, code);
        }
    }
}

impl Slope {
    fn tile_at(&self, row: usize, col: usize, grid: &Grid, random: &mut Random) -> i64 {
        let is_last = row + 1 == grid.rows && col + 1 == grid.cols;
        if is_last && self.is_dead_end {
            return self.tiles[0];
        }
        if percent(self.noise, random) {
            return *one_of(&self.tiles, random);
        }
        let (steps, length) = if self.is_winding {
            let along = if row.is_multiple_of(2) {
                col
            } else {
                grid.cols - 1 - col
            };
            (row * grid.cols + along, grid.area())
        } else {
            (row + col, grid.rows + grid.cols - 1)
        };
        // With too few tiles, a winding slope keeps falling at every cell for as long as they last.
        let last = self.tiles.len() - 1;
        let is_stretched = length <= last || !self.is_winding;
        let position = if is_stretched {
            steps * self.tiles.len() / length
        } else {
            steps.min(last)
        };
        self.tiles[position]
    }
}

/// A few kinds of tile or many, some of them more often than others.
fn some_tiles(palette: &Palette, random: &mut Random) -> Vec<i64> {
    let mut all = palette.in_order();
    // Small numbers are often equal, or differ by one.
    let kept = one_of(weights::AMOUNTS, random).pick(1, all.len() as i64, random);
    if all.len() > weights::FEW_KINDS {
        all.truncate((kept as usize).max(2));
    }
    all.shuffle(random);
    all.truncate(*one_of(weights::LANDSCAPE_KINDS, random));
    let commonest = if percent(weights::MOSTLY_FLOOR_CHANCE, random) {
        palette.floor
    } else {
        all[0]
    };
    let copies_per_kind = Amount::Low.pick(0, weights::MOST_COMMONEST_COPIES, random);
    let copies = all.len() * copies_per_kind as usize;
    all.extend(std::iter::repeat_n(commonest, copies));
    all
}
