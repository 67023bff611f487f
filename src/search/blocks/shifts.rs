//! Transitions as masks and rotations of a block.

use super::layout::{Layout, Part};
use super::planes::Recipes;
use crate::model::{Automaton, Guard};
use crate::rules::{Offset, Turn};

/// A destination with more is split in two.
pub(super) const MOST_TERMS: usize = 3;

/// For each mode, where its cells can go.
pub(super) struct Shifts {
    pub(super) of_mode: Vec<Vec<Destination>>,
    pub(super) is_backwards: bool,
}

/// All that one block gives to a mode of itself or of a neighbour.
pub(super) struct Destination {
    pub(super) distance: isize,
    pub(super) mode: usize,
    /// What must hold where the action lands, which going backwards is where the cells are.
    pub(super) plane: usize,
    /// With none, all the cells stay where they are, as in a turn on the spot.
    pub(super) terms: Vec<Term>,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    /// What must hold where the action begins.
    pub(super) plane: usize,
    pub(super) cells: u64,
    pub(super) rotation: u32,
}

impl Shifts {
    /// Forwards, and backwards. The guard on the landing cell is tested there, so most rules need very few planes.
    pub(super) fn both_ways(
        automaton: &Automaton,
        layout: Layout,
        recipes: &mut Recipes,
    ) -> Result<[Self; 2], &'static str> {
        let [mut forwards, mut backwards] = [false, true].map(|is_backwards| Self {
            of_mode: (0..automaton.mode_count()).map(|_| Vec::new()).collect(),
            is_backwards,
        });
        for transition in &automaton.transitions {
            let offset = transition.offset;
            if offset == Offset::STAY && transition.guards.is_empty() {
                let into = |mode| Destination { distance: 0, mode, plane: 0, terms: Vec::new() };
                forwards.of_mode[transition.from].push(into(transition.to));
                backwards.of_mode[transition.to].push(into(transition.from));
                continue;
            }
            let others: Vec<Guard> = transition.guards.iter().copied().filter(|guard| guard.offset != offset).collect();
            let origin = recipes.plane(&others)?;
            let landing =
                recipes.plane(&[Guard { offset: Offset::STAY, classes: automaton.classes_at(transition, offset) }])?;
            forwards.add((transition.from, origin), (transition.to, landing), layout.parts(offset)?);
            backwards.add(
                (transition.to, origin),
                (transition.from, landing),
                layout.parts(offset.turned(Turn::Back))?,
            );
        }
        Ok([forwards, backwards])
    }

    /// The mode to leave with the term's plane, and the mode to enter with the destination's.
    fn add(&mut self, from: (usize, usize), (mode, plane): (usize, usize), parts: Vec<Part>) {
        let destinations = &mut self.of_mode[from.0];
        for Part { cells, rotation, distance } in parts {
            let term = Term { plane: from.1, cells, rotation };
            let is_same = |known: &Destination| (known.distance, known.mode, known.plane) == (distance, mode, plane);
            match destinations.iter_mut().find(|known| is_same(known) && (1..MOST_TERMS).contains(&known.terms.len())) {
                Some(destination) => destination.terms.push(term),
                None => destinations.push(Destination { distance, mode, plane, terms: vec![term] }),
            }
        }
    }
}
