//! A lower bound on the steps that are left: the best chain of events, with every door open.

use super::moves::LandingMoves;
use crate::model::{Board, ClassSet};
use crate::outcome::{GaveUp, Meter};
use crate::search::task::BoardState;
use crate::threads;

/// How many floods each thread runs between looks at the clock.
const FLOODS_PER_CHECK: usize = 4;
/// The searches back from the goal may together visit one in this many of the board's spots, so
/// that they cost less than a flood. The `keys` workloads bear on it.
const BACKWARD_SHARE: usize = 2;
/// Each of them may visit this many spots beside its share.
const BACKWARD_EXTRA_SPOTS: usize = 64;

const UNREACHED: u16 = u16::MAX;

pub(super) struct EventBound {
    /// One flood for each event, and then one for the goal.
    floods: Vec<OpenFlood>,
    /// For each mode, where it can head next.
    targets: Vec<Vec<NextTarget>>,
}

/// An event or the goal.
#[derive(Clone, Copy)]
struct NextTarget {
    flood: usize,
    /// The bound from there onwards.
    left: i64,
}

/// A flood that is yet to run, or has run.
struct FloodJob {
    sources: Vec<u32>,
    flood: OpenFlood,
}

impl EventBound {
    pub(super) fn work_out(
        moves: &LandingMoves,
        board: &Board,
        events: &[usize],
        starts: &[BoardState],
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let start_classes: ClassSet = starts
            .iter()
            .fold(0, |all, start| all | 1 << board.classes[start.spot]);
        let goal_classes = moves
            .goal_classes
            .iter()
            .fold(0, |all, classes| all | classes);
        let open = moves.open_classes | start_classes;
        let goals: Vec<u32> = board
            .spots_of(goal_classes & open)
            .map(|spot| spot as u32)
            .collect();
        let distances: Vec<isize> = moves
            .offsets
            .iter()
            .map(|&offset| board.distance(offset))
            .collect();

        let goal = NextTarget {
            flood: events.len(),
            left: 0,
        };
        let targets =
            possible_last_modes(moves, board, &goals, moves.event_classes | start_classes)
                .into_iter()
                .map(|may_be_last| if may_be_last { vec![goal] } else { Vec::new() })
                .collect();

        let sources = events
            .iter()
            .map(|&event| vec![event as u32])
            .chain([goals]);
        let mut jobs: Vec<FloodJob> = sources
            .map(|sources| FloodJob {
                sources,
                flood: OpenFlood::default(),
            })
            .collect();
        for jobs in jobs.chunks_mut(FLOODS_PER_CHECK * threads) {
            threads::for_each(threads, jobs, |job| {
                job.flood = OpenFlood::run(board, open, &distances, &job.sources)
            });
            meter.advance(0, 0)?;
        }
        let floods = jobs.into_iter().map(|job| job.flood).collect();

        let mut bound = Self { floods, targets };
        while bound.improve(moves, board, events) {}
        Ok(bound)
    }

    /// One round of Bellman and Ford's algorithm over events and modes.
    ///
    /// It tells whether anything changed.
    fn improve(&mut self, moves: &LandingMoves, board: &Board, events: &[usize]) -> bool {
        let mut has_changed = false;
        for (mode, of_mode) in moves.of_mode.iter().enumerate().rev() {
            for (event, &spot) in events.iter().enumerate() {
                let next_modes = of_mode
                    .iter()
                    .filter_map(|step| step.leads_to[usize::from(board.classes[spot])]);
                let changed = next_modes.map(usize::from).filter(|&next| next != mode);
                let Some(left) = changed.filter_map(|next| self.at(spot, next)).min() else {
                    continue;
                };
                match self.targets[mode]
                    .iter_mut()
                    .find(|target| target.flood == event)
                {
                    Some(known) if known.left <= left => continue,
                    Some(known) => known.left = left,
                    None => self.targets[mode].push(NextTarget { flood: event, left }),
                }
                has_changed = true;
            }
        }
        has_changed
    }

    /// `None` if the goal cannot be reached.
    #[inline(always)]
    pub(super) fn at(&self, spot: usize, mode: usize) -> Option<i64> {
        self.targets[mode]
            .iter()
            .filter_map(|target| Some(self.floods[target.flood].at(spot)? + target.left))
            .min()
    }
}

/// For each mode, whether a route might end in it.
///
/// A route enters its last mode on a start or an event, whose classes are the `beginnings`. If no
/// such cell leads to the goal in a mode, the mode is ruled out. That is how the bound learns which
/// keys are needed. A search that would take too long says yes, which only weakens the bound.
fn possible_last_modes(
    moves: &LandingMoves,
    board: &Board,
    goals: &[u32],
    beginnings: ClassSet,
) -> Vec<bool> {
    let modes = moves.of_mode.len();
    let mut search = BackwardSearch {
        moves,
        board,
        goals,
        beginnings,
        most_spots: BACKWARD_EXTRA_SPOTS + board.classes.len() / modes.max(1) / BACKWARD_SHARE,
        stamps: vec![0; board.classes.len()],
    };
    (0..modes).map(|mode| search.may_end_in(mode)).collect()
}

/// What the searches back from the goal share.
struct BackwardSearch<'a> {
    moves: &'a LandingMoves,
    board: &'a Board,
    goals: &'a [u32],
    beginnings: ClassSet,
    most_spots: usize,
    /// For each spot, one more than the last mode whose search came there.
    stamps: Vec<u16>,
}

impl BackwardSearch<'_> {
    fn may_end_in(&mut self, mode: usize) -> bool {
        let board = self.board;
        let goal_classes = self.moves.goal_classes[mode];
        if goal_classes == 0 {
            return false;
        }
        let stamp = mode as u16 + 1;
        let mut queue: Vec<usize> = self
            .goals
            .iter()
            .map(|&spot| spot as usize)
            .filter(|&spot| goal_classes >> board.classes[spot] & 1 != 0)
            .take(self.most_spots + 1)
            .collect();
        let mut next = 0;
        while let Some(&spot) = queue.get(next) {
            let class = board.classes[spot];
            if self.beginnings >> class & 1 != 0 || queue.len() > self.most_spots {
                return true;
            }
            for step in self.moves.of_mode[mode]
                .iter()
                .filter(|step| step.leads_to[usize::from(class)].is_some())
            {
                let before = spot.wrapping_add_signed(-board.distance(step.offset));
                if std::mem::replace(&mut self.stamps[before], stamp) != stamp {
                    queue.push(before);
                }
            }
            next += 1;
        }
        false
    }
}

/// The fewest steps from every spot to some sources, with every door open.
#[derive(Default)]
struct OpenFlood {
    steps: Vec<u16>,
    /// The count of steps ran out, so a spot that was not reached may merely be far.
    was_cut_off: bool,
}

impl OpenFlood {
    /// Floods backwards from the sources, over the open classes, by moves of these distances.
    fn run(board: &Board, open: ClassSet, distances: &[isize], sources: &[u32]) -> Self {
        // What is closed counts as reached, so the flood needs no second array.
        // With an entry for every byte, looking up a class needs no check of bounds.
        let initial: [u16; 256] = std::array::from_fn(|class| {
            let is_open = class < ClassSet::BITS as usize && open >> class & 1 != 0;
            if is_open { UNREACHED } else { 0 }
        });
        let mut steps: Vec<u16> = board
            .classes
            .iter()
            .map(|&class| initial[usize::from(class)])
            .collect();
        sources
            .iter()
            .for_each(|&source| steps[source as usize] = 0);
        let mut level = sources.to_vec();
        let mut next = Vec::new();
        for depth in 1..UNREACHED {
            if level.is_empty() {
                break;
            }
            next.clear();
            // Testing 64 spots into a word, and then acting on its bits, leaves few branches to
            // mispredict.
            for spots in level.chunks(64) {
                for &distance in distances {
                    let before = |spot: u32| spot.wrapping_sub(distance as u32);
                    let mut fresh = spots.iter().rfold(0_u64, |bits, &spot| {
                        2 * bits + u64::from(steps[before(spot) as usize] == UNREACHED)
                    });
                    next.extend((0..fresh.count_ones()).map(|_| {
                        let spot = before(spots[fresh.trailing_zeros() as usize]);
                        fresh &= fresh - 1;
                        steps[spot as usize] = depth;
                        spot
                    }));
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Self {
            steps,
            was_cut_off: !level.is_empty(),
        }
    }

    /// A lower bound, or `None` if no source can be reached.
    #[inline(always)]
    fn at(&self, spot: usize) -> Option<i64> {
        Some(self.steps[spot])
            .filter(|&steps| steps != UNREACHED || self.was_cut_off)
            .map(i64::from)
    }
}
