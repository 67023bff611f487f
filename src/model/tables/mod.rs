//! Moves as lookups: the class at an offset leads to a successor, and perhaps to further lookups.

mod found;
mod linker;

use std::ops::Range;

use super::{Board, Effect, Graph, Move, Packing};
pub(crate) use found::Found;
use linker::Linker;

/// Tracing a mode takes about as long as running this many of its states.
const RUNS_BEFORE_TRACING: u32 = 24;
const MOST_ENTRIES: usize = 1 << 20;
/// An entry's cost from here on is the number of an unusual effect.
const UNUSUAL: u32 = 1 << 30;

#[derive(Clone, Copy)]
struct Probe {
    distance: i32,
    /// Where the entries for its classes begin.
    entries: u32,
}

/// Where nothing can be done, an entry leads to the state itself: that is always visited, and spares a branch.
#[derive(Clone, Default)]
struct Entry {
    change: i64,
    cost: u32,
    /// Further probes, as an index into `groups`, or 0.
    more: u32,
}

#[derive(Clone)]
enum Table {
    /// It has been run so many times.
    Pending(u32),
    Ready(Range<u32>),
}

#[derive(Default)]
pub(crate) struct Tables {
    /// The generation, the stride and the packing that they were made for.
    made_for: (u64, usize, Packing),
    of_mode: Vec<Table>,
    groups: Vec<Range<u32>>,
    probes: Vec<Probe>,
    entries: Vec<Entry>,
    unusual: Vec<Effect>,
}

impl Tables {
    pub(crate) fn prepare(&mut self, graph: &Graph, board: &Board, packing: Packing) {
        let made_for = (graph.generation(), board.stride, packing);
        if self.made_for != made_for {
            *self = Self { made_for, groups: vec![0..0; 1], ..Self::default() };
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Entry>() * self.entries.capacity() + size_of::<Table>() * self.of_mode.capacity()
    }

    /// Reports successors, each with its cost on arrival. It may report the state itself.
    #[inline(always)]
    pub(crate) fn look_up(&self, board: &Board, state: u64, cost: i64, report: &mut impl FnMut(u64, i64)) -> Found {
        let packing = self.made_for.2;
        // So near to overflow, only the code can say which rule is at fault.
        let (Some(Table::Ready(probes)), true) = (self.of_mode.get(packing.mode(state) as usize), cost < i64::MAX / 2)
        else {
            return Found::NO_TABLE;
        };
        self.walk(probes, board, state, cost, report)
    }

    #[inline(always)]
    fn walk(
        &self,
        probes: &Range<u32>,
        board: &Board,
        state: u64,
        cost: i64,
        report: &mut impl FnMut(u64, i64),
    ) -> Found {
        let packing = self.made_for.2;
        let (spot, mut found) = (packing.spot(state), Found::default());
        for mut probe in &self.probes[probes.start as usize..probes.end as usize] {
            loop {
                let class = board.classes[spot.wrapping_add_signed(probe.distance as isize)];
                let entry = &self.entries[probe.entries as usize + usize::from(class)];
                let mut next = state.wrapping_add_signed(entry.change);
                if let Some(&wrapped) = board.wrapped.get(packing.spot(next)) {
                    next = u64::from(wrapped) << packing.mode_bits | u64::from(packing.mode(next));
                }
                match entry.cost.checked_sub(UNUSUAL).map(|index| &self.unusual[index as usize]) {
                    None => report(next, cost + i64::from(entry.cost)),
                    Some(Effect::Go { toll, .. }) if cost > toll.latest => {}
                    Some(Effect::Go { toll, .. }) => report(next, toll.floor.max(cost + toll.amount)),
                    Some(Effect::Goal) => found.0 |= Found::GOAL,
                    Some(Effect::RunGoal) => found.0 |= Found::MAYBE_GOAL,
                    Some(Effect::RunAction(action)) => found.0 |= Found::bit(*action),
                }
                if entry.more == 0 {
                    break;
                }
                let more = &self.groups[entry.more as usize];
                if more.len() > 1 {
                    found.0 |= self.walk_further(more, board, state, cost, report).0;
                    break;
                }
                probe = &self.probes[more.start as usize];
            }
        }
        found
    }

    #[inline(never)]
    fn walk_further(
        &self,
        probes: &Range<u32>,
        board: &Board,
        state: u64,
        cost: i64,
        report: &mut impl FnMut(u64, i64),
    ) -> Found {
        self.walk(probes, board, state, cost, report)
    }

    /// Notes that a state was run as code, and makes the table of its mode once that has happened often enough.
    pub(crate) fn note_run(&mut self, graph: &mut Graph, board: &Board, mode: u32) {
        let Some(classes) = graph.classes().map(super::Classes::count).filter(|_| self.entries.len() < MOST_ENTRIES)
        else {
            return;
        };
        if self.of_mode.len() <= mode as usize {
            self.of_mode.resize(mode as usize + 1, Table::Pending(0));
        }
        match &mut self.of_mode[mode as usize] {
            Table::Pending(runs) if *runs < RUNS_BEFORE_TRACING => *runs += 1,
            Table::Pending(_) => {
                let moves = graph.trace(mode);
                let moves = moves.iter().map(|Move { guards, effect }| (&guards[..], *effect)).collect();
                let probes = Linker { tables: self, board, classes, mode }.probes(moves);
                self.of_mode[mode as usize] = Table::Ready(probes);
            }
            Table::Ready(_) => {}
        }
    }
}
