//! The role of each tile of a problem, and random picks among the tiles.
//!
//! A *marker* is a tile that the conditions count, such as a start. A tile's *twin* is the same
//! letter in the other case, as a door is to its key.

use rand::RngExt;

use crate::generate::chance::{Amount, Random, one_of, percent};
use crate::generate::weights::{self, RunMember};
use crate::rules::Offset;
use crate::rules::tree::Alphabet;

/// An alphabet of integers with more tiles than this is sampled.
const MOST_LISTED: i64 = 128;
/// The sample cuts the range into this many equal steps.
const SAMPLE_STEPS: i128 = 8;
const FINE_SAMPLE_STEPS: u64 = 10_000;

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    alphabet: Alphabet,
    /// The tile that hinders least.
    pub(crate) floor: i64,
    /// The tile that hinders most, if any does.
    pub(crate) wall: Option<i64>,
    /// Tiles that end the run wherever they stand.
    pub(crate) exits: Vec<i64>,
    /// Tiles whose number has an upper limit.
    pub(super) scarce: Vec<i64>,
    /// Tiles of which a grid must have some.
    pub(super) needed: Vec<i64>,
    /// The moves, if some of them can leap over a wall.
    pub(super) leaps: Vec<Offset>,
}

impl Palette {
    pub(super) fn new(alphabet: &Alphabet, scarce: Vec<i64>, needed: Vec<i64>) -> Self {
        let mut palette = Self {
            alphabet: alphabet.clone(),
            floor: 0,
            wall: None,
            exits: Vec::new(),
            scarce,
            needed,
            leaps: Vec::new(),
        };
        palette.floor = palette
            .plentiful()
            .first()
            .copied()
            .unwrap_or(palette.listed()[0]);
        palette
    }

    /// Every tile, or an even sample of a long range with both its ends.
    pub(crate) fn listed(&self) -> Vec<i64> {
        match self.alphabet {
            Alphabet::Characters(ref tiles) => tiles.iter().map(|&tile| tile.into()).collect(),
            Alphabet::Integers {
                listed: Some(ref listed),
                ..
            } => listed.clone(),
            Alphabet::Integers { least, most, .. } if is_sampled(least, most) => {
                let width = i128::from(most.abs_diff(least));
                let steps = (1..=SAMPLE_STEPS)
                    .map(|step| (i128::from(least) + width * step / SAMPLE_STEPS) as i64);
                [least, least + 1].into_iter().chain(steps).collect()
            }
            Alphabet::Integers { least, most, .. } => (least..=most).collect(),
        }
    }

    /// The tiles that may fill a grid.
    pub(crate) fn plentiful(&self) -> Vec<i64> {
        self.listed()
            .into_iter()
            .filter(|code| !self.scarce.contains(code))
            .collect()
    }

    /// The tiles that may fill a grid, rising, with a far finer sample of a long range. There is at
    /// least one.
    pub(super) fn in_order(&self) -> Vec<i64> {
        let mut tiles = match self.alphabet {
            Alphabet::Integers {
                least,
                most,
                listed: None,
            } => {
                let step = most.abs_diff(least).div_ceil(FINE_SAMPLE_STEPS).max(1);
                let mut tiles: Vec<i64> = (least..most).step_by(step as usize).collect();
                tiles.push(most);
                tiles
            }
            _ => self.listed(),
        };
        tiles.sort_unstable();
        if tiles.iter().any(|tile| !self.scarce.contains(tile)) {
            tiles.retain(|tile| !self.scarce.contains(tile));
        }
        tiles
    }

    /// Where no agent shows what tiles do: 0 or `.` is the floor, and the last other tile the wall.
    pub(super) fn guess_roles(&mut self) {
        let plentiful = self.plentiful();
        let usual = match self.alphabet {
            Alphabet::Characters(_) => b'.'.into(),
            Alphabet::Integers { .. } => 0,
        };
        if self.alphabet.contains(usual) && !self.scarce.contains(&usual) {
            self.floor = usual;
        }
        self.wall = plentiful.into_iter().rfind(|&code| code != self.floor);
    }

    /// The floor, and then the wall if there is one.
    pub(super) fn plain(&self) -> impl Iterator<Item = i64> {
        [self.floor].into_iter().chain(self.wall)
    }

    pub(crate) fn is_plain(&self, code: i64) -> bool {
        code == self.floor || Some(code) == self.wall
    }

    pub(crate) fn twin(&self, code: i64) -> Option<i64> {
        self.alphabet.twin(code)
    }

    pub(super) fn any_tile(&self, random: &mut Random) -> i64 {
        match self.alphabet {
            Alphabet::Characters(_) => self.pick_by_run(&self.listed(), random),
            Alphabet::Integers {
                listed: Some(ref listed),
                ..
            } => *one_of(listed, random),
            Alphabet::Integers { least, most, .. } if is_sampled(least, most) => {
                one_of(weights::AMOUNTS, random).pick(least, most, random)
            }
            Alphabet::Integers { least, most, .. } => random.random_range(least..=most),
        }
    }

    /// One of the tiles, picked so that a run such as `a..z` does not crowd out a lone `#`.
    ///
    /// Two runs are drawn, and a tile is taken from the longer.
    fn pick_by_run(&self, codes: &[i64], random: &mut Random) -> i64 {
        let has_characters = matches!(self.alphabet, Alphabet::Characters(_));
        let continues_run = |&code: &i64, &next: &i64| {
            has_characters && (code as u8).is_ascii_alphanumeric() && next == code + 1
        };
        let runs: Vec<&[i64]> = codes.chunk_by(continues_run).collect();
        let first = *one_of(&runs, random);
        let second = *one_of(&runs, random);
        let run = std::cmp::max_by_key(first, second, |run| run.len().min(weights::LONG_RUN));
        let any_member = *one_of(run, random);
        match one_of(weights::RUN_MEMBERS, random) {
            RunMember::First => run[0],
            RunMember::Last => run[run.len() - 1],
            RunMember::Any => any_member,
        }
    }

    /// Some plentiful tiles. One that is listed twice will be scattered twice as often.
    pub(super) fn tiles_to_scatter(&self, random: &mut Random) -> Vec<i64> {
        if let Alphabet::Integers {
            least,
            most,
            listed: None,
        } = self.alphabet
            && is_sampled(least, most)
        {
            return integers_to_scatter(least, most, random);
        }
        let plentiful = self.plentiful();
        let special: Vec<i64> = plentiful
            .iter()
            .copied()
            .filter(|&code| !self.is_plain(code))
            .collect();
        if special.is_empty() {
            return Vec::new();
        }
        let mut tiles = match *one_of(weights::SCATTERED_KINDS, random) {
            weights::EVERY_KIND => plentiful,
            kinds => (0..kinds)
                .map(|_| self.pick_by_run(&special, random))
                .collect(),
        };
        let twins: Vec<i64> = tiles.iter().filter_map(|&code| self.twin(code)).collect();
        for twin in twins {
            if !self.scarce.contains(&twin) && percent(weights::SCATTERED_TWIN_CHANCE, random) {
                tiles.push(twin);
            }
        }
        if percent(weights::NO_SCATTERED_EXIT_CHANCE, random) {
            tiles.retain(|code| !self.exits.contains(code));
        }
        tiles
    }
}

fn is_sampled(least: i64, most: i64) -> bool {
    most.saturating_sub(least) >= MOST_LISTED
}

fn integers_to_scatter(least: i64, most: i64, random: &mut Random) -> Vec<i64> {
    let top = if percent(weights::WHOLE_RANGE_CHANCE, random) {
        most
    } else {
        Amount::Any.pick(least + weights::LEAST_INTEGER_WIDTH, most, random)
    };
    let count = *one_of(weights::SCATTERED_INTEGERS, random);
    (0..count)
        .map(|_| random.random_range(least..=top))
        .collect()
}
