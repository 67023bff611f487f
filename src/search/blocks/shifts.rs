//! Transitions as masks and rotations of a block.

use super::geometry::{BlockGrid, BlockPart};
use super::planes::PlaneSpecs;
use crate::model::{Automaton, Guard};
use crate::rules::{Offset, Turn};
use crate::search::decline::DeclineReason;

/// A destination with more terms is split in two, so that a loop's terms fit in registers. The
/// `robot` workloads bear on it: their three lengths of move share each destination.
pub(super) const MOST_TERMS: usize = 3;

/// For each mode, where its cells can go.
pub(super) struct Shifts {
    pub(super) of_mode: Vec<Vec<Destination>>,
    pub(super) is_backwards: bool,
}

/// All that one block gives to a mode of itself or of a neighbour.
pub(super) struct Destination {
    /// In blocks.
    pub(super) distance: isize,
    pub(super) mode: usize,
    /// What must hold where the action lands, which going backwards is where the cells are.
    pub(super) plane: usize,
    /// With none, all the cells stay where they are, as in a turn on the spot.
    pub(super) terms: Vec<ShiftTerm>,
}

/// The cells that one offset takes to a destination, and the rotation that puts them in place.
#[derive(Clone, Copy)]
pub(super) struct ShiftTerm {
    /// What must hold where the action begins.
    pub(super) plane: usize,
    pub(super) cells: u64,
    pub(super) rotation: u32,
}

/// The planes that must hold at the two ends of an action, whichever way it is followed.
#[derive(Clone, Copy)]
struct EndPlanes {
    origin: usize,
    landing: usize,
}

impl Shifts {
    /// Forwards, and backwards.
    ///
    /// The guard on the landing cell is tested there, and not as an offset from the origin. So the
    /// moves in all directions share one plane for it, and most rules need very few.
    pub(super) fn both_ways(
        automaton: &Automaton,
        geometry: BlockGrid,
        specs: &mut PlaneSpecs,
    ) -> Result<[Self; 2], DeclineReason> {
        let [mut forwards, mut backwards] = [false, true].map(|is_backwards| Self {
            of_mode: (0..automaton.mode_count()).map(|_| Vec::new()).collect(),
            is_backwards,
        });
        for transition in &automaton.transitions {
            let offset = transition.offset;
            if offset == Offset::STAY
                && transition.guards.is_empty()
                && transition.condition.is_none()
            {
                // A destination with no terms never reads its plane.
                let into = |mode| Destination {
                    distance: 0,
                    mode,
                    plane: 0,
                    terms: Vec::new(),
                };
                forwards.of_mode[transition.from].push(into(transition.to));
                backwards.of_mode[transition.to].push(into(transition.from));
                continue;
            }
            let others: Vec<Guard> = transition
                .guards
                .iter()
                .copied()
                .filter(|guard| guard.offset != offset)
                .collect();
            let own = Guard {
                offset: Offset::STAY,
                classes: automaton.classes_at(transition, offset),
            };
            let planes = EndPlanes {
                origin: specs.plane(&others, None)?,
                landing: specs.plane(&[own], transition.condition)?,
            };
            let back = offset.turned(Turn::Back);
            forwards.add(
                transition.from,
                transition.to,
                planes,
                geometry.parts(offset)?,
            );
            backwards.add(
                transition.to,
                transition.from,
                planes,
                geometry.parts(back)?,
            );
        }
        Ok([forwards, backwards])
    }

    /// Adds a move between two modes, as a term for each part of a block.
    fn add(&mut self, from: usize, to: usize, planes: EndPlanes, parts: Vec<BlockPart>) {
        let destinations = &mut self.of_mode[from];
        for BlockPart {
            cells,
            rotation,
            distance,
        } in parts
        {
            let term = ShiftTerm {
                plane: planes.origin,
                cells,
                rotation,
            };
            let shared = destinations.iter_mut().find(|known| {
                let is_same =
                    known.distance == distance && known.mode == to && known.plane == planes.landing;
                is_same && (1..MOST_TERMS).contains(&known.terms.len())
            });
            match shared {
                Some(destination) => destination.terms.push(term),
                None => destinations.push(Destination {
                    distance,
                    mode: to,
                    plane: planes.landing,
                    terms: vec![term],
                }),
            }
        }
    }
}
